package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) newCommand() *cobra.Command {
	short := "Make a new " + strings.Join(project.NewTypes(), ", ") + ", or one of the game's own types"
	return command("new TYPE NAME", short, cobra.ExactArgs(2), func(args []string) error {
		types := project.Options{Registry: a.registry}.NewTypes()
		for _, typ := range []string{args[0], strings.NewReplacer("-", "", "_", "", " ", "").Replace(args[0])} {
			// A name with a capital may be a script's class, which only the project knows.
			if slices.Contains(types, typ) || typ != strings.ToLower(typ) {
				return a.change(func(s *project.Session) (*project.Changes, error) { return s.New(a.ctx, a.dir, typ, args[1]) })
			}
		}
		return usagef("the type %q is not one of %s", args[0], strings.Join(types, ", "))
	})
}
