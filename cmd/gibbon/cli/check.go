package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) checkCommand() *cobra.Command {
	var fix bool
	cmd := command("check [--fix [COPY...]]", "Find dangling references, duplicate guids, case collisions, stale sources and probes, errors in scripts and shaders, and unused resources", cobra.ArbitraryArgs, func(args []string) error {
		if len(args) > 0 && !fix {
			return usagef("paths are taken only with --fix, to say which files are the copies")
		}
		return a.locked(func(s *project.Session) error {
			changes := new(project.Changes)
			if fix {
				changes, _ = s.Fix(a.ctx, a.dir, args) // Its failures are among its diagnostics.
			}
			problems, err := s.Check(a.ctx)
			if err != nil {
				return err
			}
			compiled, err := cook.CheckTexts(a.ctx, s.State, cook.Options{Cookers: a.Cookers})
			if err != nil {
				return err
			}
			changes.Diagnostics = diag.Sorted(slices.Concat(problems, compiled, changes.Diagnostics))
			// The worst come last, where a terminal still shows them after hundreds of notes.
			rank := map[diag.Severity]int{diag.Warning: 1, diag.Error: 2}
			slices.SortStableFunc(changes.Diagnostics, func(a, b diag.Diagnostic) int { return rank[a.Severity] - rank[b.Severity] })
			err = a.finish(changes.Diagnostics, diag.Failures(changes.Diagnostics))
			a.print(changes, func() {
				count := map[diag.Severity]int{}
				for _, d := range changes.Diagnostics {
					count[d.Severity]++
				}
				a.listChanges(changes, false)
				a.line("checked %s: %s, %s, %s", plural(len(s.Index.Entries), "resource"),
					plural(count[diag.Error], "error"), plural(count[diag.Warning], "warning"), plural(count[diag.Note], "note"))
			})
			return err
		})
	})
	cmd.Flags().BoolVar(&fix, "fix", false, "give copies new guids, rename case collisions and import stale sources")
	return cmd
}
