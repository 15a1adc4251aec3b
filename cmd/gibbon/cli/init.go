package cli

import (
	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
)

func (a *app) initCommand() *cobra.Command {
	var options project.InitOptions
	cmd := command("init [DIR]", "Make a new project", cobra.MaximumNArgs(1), func(args []string) error {
		p, err := project.Init(a.abs(append(args, ".")[0]), a.options(), options)
		if err != nil {
			return err
		}
		a.print(map[string]string{"root": p.Root}, func() {
			a.line("made a project in %s", p.Root)
			a.line("next: put files in its %s/ or run `gibbon import PATH`, then `gibbon cook`", project.SourceDir)
		})
		return nil
	})
	cmd.Flags().BoolVar(&options.LFS, "lfs", false, "have git keep sources and binary resources in Git LFS")
	return cmd
}
