package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) lsCommand() *cobra.Command {
	var typ string
	cmd := command("ls", "List the resources", cobra.NoArgs, func([]string) error {
		return a.read(func(s *project.State) error {
			list := make([]project.Info, 0, len(s.Index.Entries))
			var problems []diag.Diagnostic
			for i := range s.Index.Entries {
				e := &s.Index.Entries[i]
				if e.Broken() {
					problems = append(problems, e.Problem())
				}
				if !e.GUID.IsZero() && (typ == "" || e.Type == typ) {
					list = append(list, project.InfoOf(e))
				}
			}
			if types := knownTypes(s); len(list) == 0 && typ != "" && !slices.Contains(types, typ) {
				return usagef("the type %q is not one of %s", typ, strings.Join(types, ", "))
			}
			a.infos(list)
			return diag.Failures(problems)
		})
	})
	cmd.Flags().StringVar(&typ, "type", "", "list only resources of type `T`")
	return cmd
}

func knownTypes(s *project.State) []string {
	types := s.Registry.Types()
	for _, l := range s.Languages {
		types = append(types, l.Type)
	}
	return types
}
