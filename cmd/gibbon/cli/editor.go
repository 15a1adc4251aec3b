package cli

import (
	"bytes"
	"image/png"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/editor"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/runtime/player"
)

func (a *app) editorCommand() *cobra.Command {
	var picture player.Options
	var options editor.Options
	cmd := command("editor [PROJECT or PKG]", "Browse, preview and edit a project, or look into a bundle", cobra.MaximumNArgs(1), func(args []string) error {
		if err := picture.Validate(); err != nil {
			return usageError{err}
		}
		options.Project, options.Cook = project.Options{Registry: a.registry, Importers: a.Importers}, cook.Options{Cookers: a.Cookers}
		options.Game, options.Width, options.Height = a.Game, picture.Size.Width, picture.Size.Height
		if len(args) > 0 {
			options.Path = a.abs(args[0])
		} else if p, err := a.project(); err == nil {
			options.Path = p.Root
		}
		var err error
		if picture.Capture == "" {
			err = editor.Run(a.ctx, options)
		} else {
			err = a.captureEditor(options, picture.Capture)
		}
		if err == nil {
			a.print(map[string]string{"path": options.Path}, func() {})
		}
		return err
	})
	flags := cmd.Flags()
	flags.StringVar(&picture.Capture, "capture", "", "write a picture of the editor to `FILE.png`, with no window")
	flags.Var(&picture.Size, "size", "the window's or the picture's size as `WxH` (default "+player.Size{Width: editor.DefaultWidth, Height: editor.DefaultHeight}.String()+")")
	flags.StringVar(&options.Select, "select", "", "start with `REF` selected")
	return cmd
}

func (a *app) captureEditor(options editor.Options, file string) error {
	if err := a.spareSources(file); err != nil {
		return err
	}
	picture, err := editor.Capture(a.ctx, options)
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	return diag.In(file, "io", disk.Replace(disk.OS{}, a.abs(file), data.Bytes()))
}
