package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) initCommand() *cobra.Command {
	var options project.InitOptions
	cmd := command("init [DIR]", "Make a new project", cobra.MaximumNArgs(1), func(args []string) error {
		dir := a.abs(append(args, ".")[0])
		p, err := project.Init(dir, a.options(), options)
		if d, _ := errors.AsType[diag.Diagnostic](err); options.LFS && d.Code == "project.exists" {
			return a.useLFS(dir)
		} else if err != nil {
			return err
		}
		a.print(map[string]string{"root": p.Root}, func() {
			a.line("made a project in %s", p.Root)
			a.line("next: put files in its %s/ or run `gibbon import PATH`, then `gibbon cook`", project.SourceDir)
		})
		return nil
	})
	cmd.Flags().BoolVar(&options.LFS, "lfs", false, "have git keep sources and binary resources in Git LFS, also in a project that exists")
	return cmd
}

func (a *app) useLFS(dir string) error {
	p, err := project.Open(dir, a.options())
	if err == nil {
		err = p.UseLFS()
	}
	if err == nil {
		a.print(map[string]string{"root": p.Root}, func() {
			a.line("the project in %s now keeps binary files in Git LFS", p.Root)
			a.line("next: run `git lfs install`, and `git add --renormalize .` for those that are committed already")
		})
	}
	return err
}
