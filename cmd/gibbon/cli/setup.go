package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/project"
)

// gitSetup is the one thing that setup does besides add-ons.
const gitSetup = "git"

func (a *app) setupCommand() *cobra.Command {
	return command("setup [ADD-ON...|git]", "Install add-ons, and give this clone readable diffs and better merges; with no argument, all of that", cobra.ArbitraryArgs, func(args []string) error {
		known, all := []string{gitSetup}, []string{gitSetup}
		for _, s := range addon.List() {
			if known = append(known, s.Name); s.Installable {
				all = append(all, s.Name)
			}
		}
		if i := slices.IndexFunc(args, func(name string) bool { return !slices.Contains(known, name) }); i >= 0 {
			return usagef("%q is not one of %s", args[i], strings.Join(known, ", "))
		}
		asked := len(args) > 0
		if !asked {
			args = all
		}
		var out struct {
			Ready       []string          `json:"ready"`
			Diagnostics []diag.Diagnostic `json:"diagnostics"`
		}
		for _, name := range args {
			var err error
			if name != gitSetup {
				err = addon.Install(a.ctx, name, a.console)
			} else if err = a.setupGit(); !asked && errors.Is(err, project.ErrNoClone) {
				continue
			}
			if out.Diagnostics = append(out.Diagnostics, diag.List(err, "setup")...); err == nil {
				out.Ready = append(out.Ready, name)
			}
		}
		err := a.finish(out.Diagnostics, diag.Failures(out.Diagnostics))
		a.print(out, func() {
			for _, name := range out.Ready {
				a.line("%s is set up", name)
			}
		})
		return err
	})
}
