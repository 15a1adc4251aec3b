package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/export"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func (a *app) exportCommand() *cobra.Command {
	options := export.Options{Cook: cook.Options{Cookers: a.Cookers}}
	var quality string
	cmd := command("export", "Cook, and make a folder that plays by itself", cobra.NoArgs, func([]string) (err error) {
		_, wrongTarget := export.ParseTarget(options.OS, options.Arch)
		if options.Cook.Quality, err = cooker.ParseQuality(quality); err != nil || wrongTarget != nil {
			return usageError{errors.Join(wrongTarget, err)}
		}
		if options.Out == "" {
			return usagef("-o must name the folder to export to")
		}
		options.Out, options.Player, options.Libraries = a.abs(options.Out), a.abs(options.Player), a.abs(options.Libraries)
		options.Log = func(line string) { a.console.progress(project.Progress{Verb: "export", Name: line}) }
		p, err := a.project()
		if err != nil {
			return err
		}
		if options.Cook.Frozen {
			p.Locked = nil
		}
		result, err := export.Run(a.ctx, p, options)
		if errors.Is(err, context.Canceled) {
			return err
		}
		err = a.finish(result.Diagnostics, err)
		a.print(result, func() {
			if result.Executable == "" {
				a.line("the export failed, and its folder is as it was")
				return
			}
			a.line("exported %s (%s) for %s: %s", plural(len(result.Files), "file"), resource.Size(result.Bytes), result.Target, result.Executable)
		})
		return err
	})
	flags := cmd.Flags()
	flags.StringVar(&options.OS, "os", "", "the `SYSTEM`: linux, windows or macos (default this one)")
	flags.StringVar(&options.Arch, "arch", "", "the `PROCESSOR`: amd64 or arm64")
	flags.StringVarP(&options.Out, "output", "o", "", "write into `DIR`")
	flags.StringVar(&options.Player, "player", "", "use the executable `FILE` as the player")
	flags.StringVar(&options.Libraries, "libraries", "", "put the files of `DIR` beside the player, and not those of "+export.LibrariesDir+"/OS-ARCH")
	flags.BoolVar(&options.Headless, "headless", false, "leave out the libraries for windows and drawing, for a game that runs with --no-render")
	flags.BoolVar(&options.Cook.All, "all", false, "make every resource a root")
	flags.BoolVar(&options.Cook.Frozen, "frozen", false, "fail where the project would have to change")
	flags.StringVar(&quality, "quality", "default", "the texture `QUALITY`: fast, default or best")
	cmd.Example = "  gibbon export --os windows -o ../shipped"
	a.addJobFlags(cmd)
	return cmd
}
