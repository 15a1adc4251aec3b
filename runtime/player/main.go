package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/runtime/crash"
	"github.com/gibbon-engine/gibbon/vfs"
)

const usage = `Usage: gibbon-player [PKG or DIR...] [flags]

Plays a cooked game. Bundles and folders are mounted in order, and the later
wins. With none, the manifest beside the executable says what to mount.

Flags:
`

// Main is [Game.Run] for the stock player. It never reaches [Game.Types], so the
// linker can drop the methods that nothing calls: see [resource.Registry.OfferMethods].
func Main(args []string, stdout, stderr io.Writer) int {
	return command(Options{types: stockTypes}, args, stdout, stderr)
}

// Main runs the process's command line and exits. Call it from the main goroutine.
func (g Game) Main() { os.Exit(g.Run(os.Args[1:], os.Stdout, os.Stderr)) }

// Run is the player's command line. It takes the arguments after the program's
// name, and returns the exit status: 0, 1 for a failure, or 2 for wrong usage.
// Call it from the main goroutine. A crash meanwhile leaves a report.
func (g Game) Run(args []string, stdout, stderr io.Writer) int {
	return command(Options{Game: g, types: g.Types}, args, stdout, stderr)
}

func command(o Options, args []string, stdout, stderr io.Writer) int {
	o.Log = stderr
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
	err = Guard(stderr, func(report *crash.Report) error {
		o.Crash = report
		return mountAndRun(ctx, flags.Args(), o)
	})
	if err != nil {
		if ctx.Err() != nil {
			err = diag.Errorf("interrupted", "the player was interrupted")
		}
		report(stderr, err)
		return 1
	}
	return 0
}

func report(w io.Writer, err error) {
	var text strings.Builder
	for _, d := range diag.List(err, "player") {
		text.WriteString(d.Report() + "\n")
	}
	_, _ = io.WriteString(w, text.String()) // the exit status still tells
	alert(w, text.String())
}

// Guard calls play with a report that stays, in the folder "crashes" of the user's
// Gibbon folder, only if the process dies meanwhile. Where it cannot be written the
// report is nil.
func Guard(stderr io.Writer, play func(*crash.Report) error) error {
	var r *crash.Report
	if home, err := addon.Home(); err == nil {
		r, _ = crash.Start(filepath.Join(home, "crashes")) // a game must start from a read-only disk too
	}
	returned := false
	defer func() {
		if !returned && r != nil {
			_, _ = fmt.Fprintln(stderr, "the game has crashed; there is a report in", r.Name())
		}
	}()
	err := play(r)
	returned = true
	_ = r.Close() // one that stays says that it holds no crash
	return err
}

// identify notes in a report which bundles are played.
func identify(r *crash.Report, names []string) {
	for _, name := range names {
		build, err := gpkg.OpenBuild(name)
		if err != nil {
			r.Note("loose assets", filepath.Base(name))
			continue
		}
		for _, b := range build.Manifest.Bundles {
			r.Note("bundle", fmt.Sprintf("%s, id %s, %d bytes", b.File, b.ID, b.Size))
		}
		_ = build.Close() // it was only read
	}
}

func mountAndRun(ctx context.Context, names []string, o Options) error {
	if len(names) == 0 {
		names = []string{addon.ProgramFolder()}
		if !gpkg.IsBuild(names[0]) {
			return diag.Errorf("player.nothing", "there is no %s beside the player", gpkg.ManifestName).In(names[0]).
				Fix("name what to play, as in gibbon-player build/game.gpkg")
		}
	}
	mount, err := vfs.Open(names...)
	if err != nil {
		return err
	}
	identify(o.Crash, names)
	return errors.Join(play(ctx, mount, o), mount.Close())
}
