// Package player plays a scene: in a window, into a PNG file, or without drawing.
// It is all of gibbon-player, as a library for `gibbon run` and for games that
// build a player of their own: see [Game].
//
// Without a window nothing depends on a clock. Each frame is one fixed step and
// waits for all that is loading, so the same assets on the same driver give the
// same capture. Runs share no state, but one with a window needs the main goroutine
// on macOS.
package player

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/window"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Run plays a scene of a catalog. Cancelling ctx closes a window as the user
// would, and is an error anywhere else. An asset that is missing or damaged is
// played without. A window logs it; with none, it is in the run's error,
// as is a script's fault.
func Run(ctx context.Context, catalog vfs.Catalog, o Options) error {
	o.types = o.Game.Types
	return play(ctx, catalog, o)
}

func play(ctx context.Context, catalog vfs.Catalog, o Options) (err error) {
	if err := o.Validate(); err != nil {
		return err
	}
	s := &Session{options: o, catalog: catalog, size: o.Size.orDefault()}
	s.Log = newLog(io.MultiWriter(o.Crash, cmp.Or[io.Writer](o.Log, os.Stderr)))
	if s.scene, err = chooseScene(catalog, o.Scene); err != nil {
		return err
	}
	o.Crash.Note("scene", s.scene.String())
	if err = s.openFiles(); err == nil {
		err = s.run(ctx)
	}
	// Not deferred: after a panic, taking a driver apart could hide the cause.
	return errors.Join(err, s.close())
}

func (s *Session) run(ctx context.Context) (err error) {
	switch o := &s.options; {
	case o.NoRender:
	case o.Capture == "" && window.HasDisplay():
		return s.playInWindow(ctx)
	case o.Capture == "" && o.Frames == 0 && o.Replay == "":
		return diag.Errorf("player.display", "there is no display to open a window on").Fix("use --capture FILE.png, or --no-render")
	default:
		if err := s.openRenderer(render.New(nil)); err != nil {
			return err
		}
	}
	return s.playHeadless(ctx)
}

func graphicsFault(err error) error {
	if err == nil {
		return nil
	}
	return diag.Failures(diag.List(err, "player.graphics"))
}

func chooseScene(catalog vfs.Catalog, name string) (resource.GUID, error) {
	if name != "" {
		a, err := vfs.Lookup(catalog, name)
		return a.Ref.GUID, err
	}
	if start := catalog.Start(); !start.IsZero() {
		return start, nil
	}
	return resource.GUID{}, diag.Errorf("player.start", "what is mounted has no start scene").
		Fix("choose one with --scene, or run `gibbon set project start=REF` and cook again")
}

// openFiles prepares the replay, the recording and the trace.
func (s *Session) openFiles() error {
	o := &s.options
	if o.Replay != "" {
		text, err := os.ReadFile(o.Replay)
		if err == nil && bytes.HasPrefix(bytes.TrimLeft(text, "\ufeff "), []byte("{")) {
			s.replay, err = input.ReadRecording(bytes.NewReader(text))
		} else if err == nil {
			s.replay, err = input.ParseWritten(string(text), o.Game.step())
		}
		if err != nil {
			return diag.In(o.Replay, "io", err)
		}
	}
	if o.Record != "" {
		file, err := os.Create(o.Record)
		if err != nil {
			return err
		}
		s.recorder = input.NewRecorder(file)
		s.atEnd(file.Close)
	}
	if o.Trace != "" {
		if old, _ := os.ReadFile(o.Trace); len(old) > 0 && !profile.IsTrace(old) { // Settings and manifests end in .json too.
			return diag.Errorf("path.destination", "it holds something other than a trace, so it is not replaced").In(o.Trace).Fix("give --trace another name")
		}
		s.Profiler = profile.New()
		write := func() error {
			var trace bytes.Buffer
			return diag.In(o.Trace, "io", cmp.Or(s.Profiler.WriteTrace(&trace), disk.Replace(disk.OS{}, o.Trace, trace.Bytes())))
		}
		if err := write(); err != nil { // now, so that a wrong path costs no session of play
			return err
		}
		s.atEnd(write)
	}
	return nil
}

func (s *Session) playHeadless(ctx context.Context) error {
	s.headless = true
	// The run's error lists the assets that failed, so only a crash report needs their lines.
	if err := s.load(ctx, newLog(s.options.Crash)); err != nil {
		return err
	}
	return errors.Join(s.playFrames(ctx), s.Assets.Faults())
}

func (s *Session) playFrames(ctx context.Context) error {
	if err := s.World.Wait(ctx); err != nil {
		return err
	}
	if s.options.Replay == "" {
		s.options.Frames = max(s.options.Frames, 1)
	}
	for !s.over() {
		scope := s.Profiler.Begin("frame")
		err := s.advance(input.Frame{Nanoseconds: int64(s.options.Game.step())})
		if err = cmp.Or(err, s.World.Wait(ctx), ctx.Err()); err == nil && s.unseen() {
			err = s.snap()
		} else if err == nil && (!s.over() || s.options.Capture == "") {
			err = s.draw()
		}
		if scope.End(); err != nil {
			return err
		}
	}
	if s.options.Capture != "" {
		return s.capture(ctx)
	}
	return nil
}

// unseen reports whether a frame comes so long before the capture that drawing it
// would change nothing. A trace is of whole frames, so it has them all drawn.
func (s *Session) unseen() bool {
	const drawn = 4
	o, last := &s.options, s.options.Frames
	if o.Replay != "" && (last == 0 || last > len(s.replay)) {
		last = len(s.replay)
	}
	return o.Capture != "" && o.Trace == "" && !s.ended && s.frames <= last-drawn
}
