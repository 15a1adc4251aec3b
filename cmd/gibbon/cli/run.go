package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/crash"
	"github.com/gibbon-engine/gibbon/runtime/debug"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/vfs"
)

// playing is one run of the run command.
type playing struct {
	*app
	options player.Options
	quality string
	library atomic.Pointer[asset.Library]
}

func (a *app) runCommand() *cobra.Command {
	r := &playing{app: a}
	cmd := command("run [REF]", "Play the project, and show each change as it is saved", cobra.MaximumNArgs(1), func(args []string) error {
		if len(args) > 0 && r.options.Scene != "" {
			return usagef("name the scene once, as REF or with --scene")
		} else if len(args) > 0 {
			r.options.Scene = args[0]
		}
		if err := r.options.Validate(); err != nil {
			return usageError{err}
		}
		if err := a.spareSources(r.options.Capture, r.options.Audio); err != nil {
			return err
		}
		return r.run()
	})
	r.options.AddFlags(cmd.Flags())
	cmd.Flags().StringVar(&r.quality, "quality", "", "cook at `QUALITY` (default that of the last cook)")
	cmd.SuggestFor = []string{"play", "view"}
	return cmd
}

func (r *playing) run() error {
	p, err := r.project()
	if err != nil {
		return err
	}
	options := cook.Options{Cookers: r.Cookers, Quality: cook.LastQuality(p)}
	if r.quality != "" {
		if options.Quality, err = cooker.ParseQuality(r.quality); err != nil {
			return usageError{err}
		}
	}
	var watcher sync.WaitGroup
	defer watcher.Wait()
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	live, err := cook.NewLive(ctx, p, cook.LiveOptions{Options: options, Round: r.show, Note: func(d diag.Diagnostic) { r.say(d) }})
	if err != nil {
		return err
	}
	first, err := live.Refresh(ctx)
	if err != nil {
		return err
	}
	scene, err := r.scene(first.State)
	if err != nil {
		return err
	}
	live.CheckRoots(scene)
	for _, d := range first.State.StaleProbes([]*vfs.Entry{first.State.Index.Get(scene)}) {
		d.Severity = diag.Warning // A level that is being worked on must still play.
		r.say(d)
	}

	// A run without a window is a check, whose result must not depend on when a file is saved.
	check := r.options.NoRender || r.options.Capture != ""
	r.options.Scene, r.options.Game, r.options.Log = scene.String(), r.Game, r.console
	for _, file := range []*string{&r.options.Capture, &r.options.Audio, &r.options.Trace, &r.options.Record, &r.options.Replay} {
		*file = r.abs(*file)
	}
	r.options.Tool = func(s *player.Session) { debug.Add(s) }
	r.options.Assets = func(l *asset.Library) {
		r.library.Store(l)
		if l.Reload(live.Current().Catalog); check {
			return
		}
		watcher.Go(func() {
			if err := live.Watch(ctx); ctx.Err() == nil {
				r.say(diag.List(err, "watch")...)
				r.say(diag.Warningf("watch.ended", "saved files will no longer reach the game").Fix("start it again"))
			}
		})
	}
	if err := player.Guard(r.console, func(report *crash.Report) error {
		report.Note("project", p.Root)
		r.options.Crash = report
		return player.Run(ctx, first.Catalog, r.options)
	}); err != nil {
		return r.unsaid(err, live.Current().Diagnostics)
	}
	r.print(struct {
		Scene       resource.GUID     `json:"scene"`
		Diagnostics []diag.Diagnostic `json:"diagnostics"`
	}{scene, live.Current().Diagnostics}, func() {})
	if check && diag.Failures(first.Diagnostics) != nil {
		return errReported
	}
	return nil
}

// unsaid returns a run's error without what a round has printed already.
func (r *playing) unsaid(err error, said []diag.Diagnostic) error {
	if r.json || r.ctx.Err() != nil {
		return err
	}
	rest := slices.DeleteFunc(diag.List(err, "failed"), func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(said, func(s diag.Diagnostic) bool { return s.Error() == d.Error() })
	})
	return cmp.Or(diag.Failures(rest), errReported)
}

// scene returns the scene to play.
func (r *playing) scene(s *project.State) (resource.GUID, error) {
	if r.options.Scene == "" {
		start, _, problems := s.Roots()
		if start != nil {
			return start.GUID, nil
		}
		return resource.GUID{}, cmp.Or(diag.Failures(problems), error(diag.Errorf("player.start", "the project has no start scene").
			In(project.SettingsName).Fix("name a scene, or run `gibbon set project start=REF`")))
	}
	e, err := s.Resolve(r.dir, r.options.Scene)
	if err != nil {
		return resource.GUID{}, err
	}
	if e.Type != resource.TypeScene {
		err = diag.Errorf("ref.type", "it is a %s, not a scene", e.Type).In(e.Path).Fix("`gibbon ls --type scene` lists the scenes")
	}
	return e.GUID, err
}

func (r *playing) say(list ...diag.Diagnostic) { r.console.report(list) }

// show hands a round to the game, and says what happened.
func (r *playing) show(round *cook.Round) {
	library := r.library.Load()
	if r.say(round.New...); library == nil {
		return
	}
	library.Reload(round.Catalog, round.Changed...)
	if diag.Failures(round.New) != nil {
		r.say(diag.Notef("run.kept", "the game keeps the last good version"))
	}
	for _, guid := range round.Changed {
		if e := round.State.Index.Get(guid); e != nil {
			text := "changed"
			if others := len(round.Changed) - 1; others > 0 {
				text = fmt.Sprint("changed, with ", plural(others, "other resource"))
			}
			r.say(diag.Notef("run.changed", "%s", text).In(e.Path))
			return
		}
	}
}
