package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) newCommand() *cobra.Command {
	types := strings.Join(project.NewTypes(), ", ")
	return command("new TYPE NAME", "Make a new "+types, cobra.ExactArgs(2), func(args []string) error {
		typ := strings.NewReplacer("-", "", "_", "", " ", "").Replace(args[0])
		if !slices.Contains(project.NewTypes(), typ) {
			return usagef("the type %q is not one of %s", args[0], types)
		}
		return a.change(func(s *project.Session) (*project.Changes, error) { return s.New(a.ctx, a.dir, typ, args[1]) })
	})
}
