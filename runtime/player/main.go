package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/vfs"
)

const usage = `Usage: gibbon-player [PKG or DIR...] [flags]

Plays a cooked game. Bundles and folders are mounted in order, and the later
wins. With none, the manifest beside the executable says what to mount.

Flags:
`

// Main is the player's command line. It takes the arguments after the program's
// name, and returns the exit status: 0, 1 for a failure, or 2 for wrong usage.
// Call it from the main goroutine.
func Main(args []string, stdout, stderr io.Writer) int {
	var o Options
	flags := pflag.NewFlagSet("gibbon-player", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.AddFlags(flags)
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		_, _ = io.WriteString(stdout, usage+flags.FlagUsages()) // with no output there is nobody to tell
		return 0
	}
	if err = errors.Join(err, o.Validate()); err != nil {
		report(stderr, diag.Errorf("usage", "%w", err).Fix("see gibbon-player --help"))
		return 2
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := mountAndRun(ctx, flags.Args(), o); err != nil {
		if ctx.Err() != nil {
			err = diag.Errorf("interrupted", "the player was interrupted")
		}
		report(stderr, err)
		return 1
	}
	return 0
}

func report(w io.Writer, err error) {
	for _, d := range diag.List(err, "player") {
		_, _ = fmt.Fprintln(w, d.Report()) // the exit status still tells
	}
}

func mountAndRun(ctx context.Context, names []string, o Options) error {
	if len(names) == 0 {
		exe, err := os.Executable()
		if err != nil {
			return err
		}
		names = []string{filepath.Dir(exe)}
		if !gpkg.IsBuild(names[0]) {
			return diag.Errorf("player.nothing", "there is no %s beside the player", gpkg.ManifestName).In(names[0]).
				Fix("name what to play, as in gibbon-player build/game.gpkg")
		}
	}
	mount, err := vfs.Open(names...)
	if err != nil {
		return err
	}
	return errors.Join(Run(ctx, mount, o), mount.Close())
}
