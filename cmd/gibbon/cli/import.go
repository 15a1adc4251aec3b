package cli

import (
	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func (a *app) importCommand() *cobra.Command {
	var options project.ImportOptions
	var settings []string
	cmd := command("import [PATH...]", "Import files or folders; with none, all that is new or changed in source/", cobra.ArbitraryArgs, func(args []string) error {
		assignments, err := parseAssignments(settings)
		if err != nil {
			return err
		}
		if len(args) == 0 && (options.To != "" || options.Replace) {
			return usagef("--to and --replace need a PATH")
		}
		for _, s := range assignments {
			options.Set = options.Set.With(s.Key, resource.Text(s.Value))
		}
		for _, arg := range args {
			options.Paths = append(options.Paths, a.abs(arg))
		}
		return a.change(func(s *project.Session) (*project.Changes, error) { return s.Import(a.ctx, options) })
	})
	cmd.Flags().StringVar(&options.To, "to", "", "put new resources below `DIR` in content/")
	cmd.Flags().BoolVar(&options.Replace, "replace", false, "take a file as the new version of the one imported under its name, and bring back what was removed from it")
	cmd.Flags().StringArrayVar(&settings, "set", nil, "an import setting as `KEY=VALUE`, such as usage=normal or width=64")
	cmd.Example = `  gibbon import ~/models/chair.glb
  gibbon import ~/art/icons --to ui --set width=64`
	a.addJobFlags(cmd)
	return cmd
}
