package cli

import (
	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) mvCommand() *cobra.Command {
	return command("mv FROM... TO", "Move or rename resources, sources and folders; nothing is overwritten", cobra.MinimumNArgs(2), func(args []string) error {
		last := len(args) - 1
		return a.change(func(s *project.Session) (*project.Changes, error) {
			return s.Move(a.ctx, a.dir, args[:last], args[last])
		})
	})
}

func (a *app) cpCommand() *cobra.Command {
	return command("cp FROM... TO", "Copy resources, sources and folders; the copies get new guids and refer to one another", cobra.MinimumNArgs(2), func(args []string) error {
		last := len(args) - 1
		return a.change(func(s *project.Session) (*project.Changes, error) {
			return s.Copy(a.ctx, a.dir, args[:last], args[last])
		})
	})
}

func (a *app) rmCommand() *cobra.Command {
	return command("rm PATH...", "Remove resources, sources and folders that are not in use; a source goes with its resources", cobra.MinimumNArgs(1), func(args []string) error {
		return a.change(func(s *project.Session) (*project.Changes, error) { return s.Remove(a.ctx, a.dir, args) })
	})
}
