package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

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

// adoptClone has the project's clone merge scenes through this toolchain.
func (a *app) adoptClone(p *project.Project) {
	if a.program == "" {
		return
	}
	if adopted, err := p.AdoptClone(a.ctx, a.program); adopted {
		a.console.report([]diag.Diagnostic{diag.Notef("setup.git", "this git clone now merges scenes with `gibbon merge`")})
	} else if err != nil && a.ctx.Err() == nil {
		a.console.report([]diag.Diagnostic{diag.Warningf("setup.git", "this git clone merges scenes by lines, which can bring deleted nodes back: %v", err).Fix("run `gibbon setup git`")})
	}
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
	return command("merge BASE OURS THEIRS", "Merge three copies of a scene, material or input map into OURS, as git's merge driver; all three are overwritten", cobra.ExactArgs(3), func(args []string) error {
		err := project.MergeFiles(a.ctx, a.abs(args[0]), a.abs(args[1]), a.abs(args[2]))
		if err == nil {
			a.print(map[string]string{"path": args[1]}, func() {})
		}
		return err
	})
}
