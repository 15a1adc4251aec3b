package cli

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gibbon-engine/gibbon/cook"
)

// Farm is what gibbon-farm adds to the toolchain. It is an interface so that gibbon links none of it.
type Farm interface {
	cook.Dispatcher
	// AddFlags adds its own flags to the command that cooks, or else to the worker's.
	AddFlags(flags *pflag.FlagSet, cooking bool)
	// Check fails if its settings cannot work.
	Check() error
	// Serve fills orders, so many at once, until ctx ends.
	Serve(ctx context.Context, w *cook.Worker, slots int, log *slog.Logger) error
	// Close ends what the Dispatcher began.
	Close()
}

// farmRoot makes root, which has no commands yet, that of gibbon-farm.
func (a *app) farmRoot(root *cobra.Command) *cobra.Command {
	root.Use, root.Short = "gibbon-farm", "Cook on many machines"
	root.Long = `Gibbon-farm spreads a cook over machines that each run a worker. Temporal hands out
the work, the team cache carries the data, and the bundles are those of a local cook.`
	root.AddCommand(a.farmCookCommand(), a.workerCommand())
	return root
}

func (a *app) farmCookCommand() *cobra.Command {
	farm := &cook.Farm{Dispatcher: a.Farm}
	cmd := a.cookCommandOn(farm)
	cmd.Short = "Cook as gibbon cook does, with the workers running the actions"
	cmd.Example = "  gibbon-farm cook --quality best --temporal HOST:7233 --remote-cache https://HOST/gibbon"
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if farm.Batch <= 0 {
			return usagef("--batch must be a positive time")
		}
		if err := a.Farm.Check(); err != nil {
			return err
		}
		defer a.Farm.Close()
		return run(cmd, args)
	}
	cmd.Flags().DurationVar(&farm.Batch, "batch", cook.DefaultBatch, "gather small actions into orders of about `TIME` on one core")
	a.Farm.AddFlags(cmd.Flags(), true)
	return cmd
}

func (a *app) workerCommand() *cobra.Command {
	options := cook.WorkerOptions{Cookers: a.Cookers}
	var slots int
	cmd := command("worker", "Take orders from Temporal and cook them, until stopped", cobra.NoArgs, func([]string) error {
		if a.workers < 0 || slots < 0 {
			return usagef("-j and --slots must be positive numbers")
		}
		// One order's transfers overlap another's cooking, and not every action can use many cores.
		options.Cores = cmp.Or(a.workers, runtime.GOMAXPROCS(0))
		slots = cmp.Or(slots, max(2, options.Cores/4))
		options.Memory = int64(a.memory)
		w, err := cook.NewWorker(options)
		if err = cmp.Or(err, a.Farm.Check()); err != nil {
			return err
		}
		var logs slog.Handler = slog.NewTextHandler(a.console, nil)
		if a.json {
			logs = slog.NewJSONHandler(a.console, nil)
		}
		return a.Farm.Serve(a.ctx, w, slots, slog.New(logs))
	})
	cmd.Flags().IntVar(&slots, "slots", 0, "fill `N` orders at once (default one for four cores, and at least 2)")
	addTeamFlags(cmd, &options.Remote)
	a.Farm.AddFlags(cmd.Flags(), false)
	a.addJobFlags(cmd)
	return cmd
}
