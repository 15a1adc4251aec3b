package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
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

func (a *app) setupGit() error {
	p, err := a.project()
	if err != nil {
		return diag.Errorf("setup.git", "%w: there is no project here", project.ErrNoClone).In(a.dir)
	}
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	return p.ConfigureGit(a.ctx, exe)
}

func (a *app) headerCommand() *cobra.Command {
	return command("header FILE", "Print the text of a resource file, as git's diffs show it", cobra.ExactArgs(1), func(args []string) error {
		data, err := os.ReadFile(a.abs(args[0]))
		if err != nil {
			return err
		}
		text := resource.HeaderText(data)
		if !a.json {
			_, err = a.out.Write(text)
			return err
		}
		v, err := resource.ParseText(text)
		if err == nil {
			a.print(v, nil)
		}
		return diag.In(args[0], "resource.damaged", err)
	})
}

func (a *app) mergeCommand() *cobra.Command {
	return command("merge BASE OURS THEIRS", "Merge three copies of a scene into OURS, as git's merge driver; all three are overwritten", cobra.ExactArgs(3), func(args []string) error {
		return project.MergeFiles(a.ctx, a.abs(args[0]), a.abs(args[1]), a.abs(args[2]))
	})
}
