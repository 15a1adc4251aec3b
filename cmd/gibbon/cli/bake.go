package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/bake"
	"github.com/gibbon-engine/gibbon/cook"
)

func (a *app) bakeCommand() *cobra.Command {
	var o bake.Options
	cmd := command("bake [SCENE...]", "Trace the bounce light of scenes whose probes are missing or stale, and save it", cobra.ArbitraryArgs, func(args []string) error {
		p, err := a.project()
		if err != nil {
			return err
		}
		o.Scenes, o.Dir, o.Cook = args, a.dir, cook.Options{Cookers: a.Cookers, Quality: cook.LastQuality(p)}
		changes, err := bake.Run(a.ctx, p, o)
		if errors.Is(err, context.Canceled) {
			return err
		}
		err = a.finish(changes.Diagnostics, err)
		a.print(changes, func() { a.listChanges(changes, err == nil) })
		return err
	})
	cmd.Flags().BoolVar(&o.Force, "force", false, "bake even where the probes are up to date")
	return cmd
}
