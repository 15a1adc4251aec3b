// Package cli is the gibbon command line, a file for each command. It parses and
// prints; the logic lives in the packages below it.
//
// A game with Go types of its own builds its toolchain from it:
//
//	func main() {
//		cli.Toolchain{Game: mygame.Game}.Main()
//	}
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/player"
)

// Toolchain is what the command line works with. The zero value has the stock parts.
type Toolchain struct {
	// Game is what run plays. The resources and components that it registers are the toolchain's too.
	Game      player.Game
	Importers []importer.Importer
	Cookers   []cooker.Cooker
	// Farm, where set, makes the command line that of gibbon-farm.
	Farm Farm

	// program is the process's executable, where that is this toolchain.
	program string
	// registry holds the game's types, and is nil for the stock ones.
	registry *resource.Registry
}

// Main runs the process's command line and exits.
func (t Toolchain) Main() {
	// The collector paces itself by the live heap, and would run a dozen times
	// while a short command's heap grows from nothing. Untouched, this costs no memory.
	ballast := make([]byte, 24<<20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl+C ends the process at once, which is safe too.
	if t.Farm == nil {
		t.program, _ = os.Executable() // Without it, clones are left as they are.
	}
	status := t.Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// Run runs a command line, without the program's name, and returns the exit
// status: 0 for success, 1 for failure and 2 for wrong usage.
func (t Toolchain) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if t.Game.Register != nil {
		t.registry = t.Game.Types().Registry()
	}
	a := &app{Toolchain: t, ctx: ctx, out: bufio.NewWriterSize(stdout, 64<<10), console: newConsole(stderr)}
	root := a.root()
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		a.completeAll(root)
	}
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.out)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	status := 1
	switch _, isUsage := errors.AsType[usageError](err); {
	case err == nil:
		status = 0
	case isUsage || !a.started:
		// The flags may not have been read.
		end := slices.Index(append(slices.Clip(args), "--"), "--")
		a.json = slices.Contains(args[:end], "--json")
		status, err = 2, diag.Errorf("usage", "%s", oneLine(err)).Fix("see `%s --help`", cmd.CommandPath())
	case errors.Is(err, context.Canceled):
		err = diag.Errorf("cancelled", "stopped; nothing is left half done")
	}
	if !errors.Is(err, errReported) {
		list := diag.List(err, "failed")
		if a.console.report(list); a.json && !a.printed && err != nil {
			a.print(failure{list}, nil)
		}
	}
	a.console.clear()
	if err := a.out.Flush(); err != nil {
		a.console.report(diag.List(err, "io"))
		return 1
	}
	return status
}

// failure is the JSON of a command that has no result to give.
type failure struct {
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
}

// usageError is a command line that makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported ends a command whose failures have been printed.
var errReported = errors.New("failed")

// app is one run of the command line.
type app struct {
	Toolchain
	ctx     context.Context
	out     *bufio.Writer
	console *console

	// dir is the absolute working folder, once the flags have been read.
	dir     string
	json    bool
	workers int
	memory  resource.Size

	started, printed bool
}

func (a *app) root() *cobra.Command {
	var dirs []string
	root := &cobra.Command{
		Use:   "gibbon",
		Short: "Import assets and cook them into bundles",
		Long: `Gibbon imports models, images, fonts, SVG and sounds into a project, and cooks
what the game needs into bundles.

REF is a guid or a resource's path. A source's path or a model's folder means its main resource.`,
		Version:       version(),
		SilenceErrors: true,
		Args:          knownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.json {
				return usagef("a command is needed")
			}
			return cmd.Help()
		},
		SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
				return err
			}
			a.started = true
			return errors.Join(a.enter(dirs), simd.EnvError())
		},
	}
	root.PersistentFlags().StringArrayVarP(&dirs, "directory", "C", nil, "run as if started in `DIR`")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "write one JSON value to standard output")
	if a.Farm != nil {
		return a.farmRoot(root)
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Make and change:", []*cobra.Command{a.initCommand(), a.editorCommand(), a.importCommand(), a.newCommand(), a.setCommand(), a.mvCommand(), a.cpCommand(), a.rmCommand()}},
		{"Ask:", []*cobra.Command{a.lsCommand(), a.inspectCommand(), a.depsCommand(), a.refsCommand(), a.whyCommand(), a.graphCommand(), a.checkCommand()}},
		{"Cook and ship:", []*cobra.Command{a.runCommand(), a.bakeCommand(), a.cookCommand(), a.exportCommand(), a.extractCommand(), a.pkgCommand()}},
		{"This machine:", []*cobra.Command{a.cacheCommand(), a.doctorCommand(), a.setupCommand(), a.headerCommand(), a.mergeCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	return root
}

// Command returns the tree of commands, for tools that describe it. To run one, use [Toolchain.Run].
func (t Toolchain) Command() *cobra.Command { return (&app{Toolchain: t}).root() }

// enter finds the working folder, after each -C in turn.
func (a *app) enter(dirs []string) (err error) {
	a.dir, err = os.Getwd()
	for _, dir := range dirs {
		a.dir = cmp.Or(a.abs(dir), a.dir)
		if info, err := os.Stat(a.dir); err != nil || !info.IsDir() {
			return diag.Errorf("io", "there is no such folder").In(dir).Fix("give -C a project's folder, or one inside it")
		}
	}
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// command returns a command that runs do on its arguments.
func command(use, short string, count cobra.PositionalArgs, do func(args []string) error) *cobra.Command {
	counted := func(cmd *cobra.Command, args []string) error {
		err := count(cmd, args)
		if err != nil && !cmd.HasSubCommands() {
			return usagef("wrong number of arguments for `%s %s`", cmd.Parent().CommandPath(), use)
		}
		return err
	}
	return &cobra.Command{Use: use, Short: short, Args: counted, RunE: func(_ *cobra.Command, args []string) error { return do(args) }}
}

// family returns a command that only holds others.
func family(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := command(use, short, knownCommand, func([]string) error { return usagef("%s needs a command after it", use) })
	cmd.AddCommand(commands...)
	return cmd
}

// knownCommand refuses a word that is none of cmd's commands, and names the likeliest one.
func knownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	for cmd.SuggestionsMinimumDistance = 1; cmd.SuggestionsMinimumDistance <= 2; cmd.SuggestionsMinimumDistance++ {
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return usagef("unknown command %q; did you mean `%s`?", args[0], strings.Join(near, "` or `"))
		}
	}
	return usagef("unknown command %q", args[0])
}

// abs returns a path from the command line as an absolute one. Empty stays empty.
func (a *app) abs(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(a.dir, name)
}

func (a *app) options() project.Options {
	return project.Options{Registry: a.registry, Importers: a.Importers, Workers: a.workers, Memory: int64(a.memory), Progress: a.console.progress, Locked: a.adoptClone}
}

func (a *app) project() (*project.Project, error) {
	if a.workers < 0 {
		return nil, usagef("-j must be a positive number")
	}
	return project.Open(a.dir, a.options())
}

func (a *app) addJobFlags(cmd *cobra.Command) {
	cmd.Flags().IntVarP(&a.workers, "jobs", "j", 0, "work on `N` cores (default all)")
	cmd.Flags().TextVar(&a.memory, "memory", resource.Size(project.DefaultMemory), "admit jobs within `SIZE` of memory")
}

// read runs do on the project as it is.
func (a *app) read(do func(*project.State) error) error {
	p, err := a.project()
	if err != nil {
		return err
	}
	state, err := p.Read(a.ctx)
	if err != nil {
		return err
	}
	return do(state)
}

// locked runs do with the project to itself.
func (a *app) locked(do func(*project.Session) error) error {
	p, err := a.project()
	if err != nil {
		return err
	}
	session, err := p.Lock(a.ctx)
	if err != nil {
		return err
	}
	if err := do(session); err != nil {
		_ = session.Close() // The first error is the one to tell.
		return err
	}
	return session.Close()
}

// spareSources fails if a file that is to be written is a source of the project round about.
func (a *app) spareSources(files ...string) error {
	for _, file := range files {
		if file == "" {
			continue
		}
		if p, err := a.project(); err == nil && p.IsSource(a.abs(file)) {
			return diag.Errorf("path.destination", "it is one of the project's sources, so it is not replaced").In(file).Fix("write to another file")
		}
	}
	return nil
}
