package player

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/anim"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/controls"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/window"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// longestFrame is the most time that one frame plays. A slower machine plays in
// slow motion, where catching up would make each frame slower than the last.
const longestFrame = 250 * time.Millisecond

// A Session is one run of a game. It is a service of its world, as are its Actions,
// Log and Profiler, and it serves that world's goroutine.
type Session struct {
	World   *world.World
	Stage   *stage.Stage
	Assets  *asset.Library
	Actions *input.Actions
	Log     *slog.Logger
	// Profiler is nil without a trace, which is safe to use.
	Profiler *profile.Profiler
	// Renderer is nil with NoRender, and Windows and Window are nil without a window. A [Guest] has no Window.
	Renderer *render.Renderer
	Windows  *window.System
	Window   *window.Window
	// FreePointer shows the pointer even where the game has captured it.
	FreePointer bool

	options  Options
	catalog  vfs.Catalog
	scene    resource.GUID
	systems  []System
	cleanup  []func() error
	recorder *input.Recorder
	replay   []input.Frame
	headless bool
	size     Size
	viewer   viewer
	sound    *soundtrack
	// passes is set where the renderer draws more than the game.
	passes *render.FrameTimes

	frames int
	behind time.Duration // played by frames, and not yet by steps
	ended  bool
	inMenu bool // a modal screen needs the pointer
	err    error
}

// A System is a part of a game that belongs to no node. Any of its functions may be nil.
type System struct {
	// Name names its scopes in a trace.
	Name string
	// Event is offered each event, latest system first. Returning true takes it: no
	// other system sees it, and it starts no action.
	Event func(input.Event) (taken bool)
	// Update runs in each frame, after the world's.
	Update func(dt float32)
	// Draw adds to a snapshot that holds the world and one view. It must not advance
	// time, since a capture draws its frame several times. It runs without a renderer too.
	Draw func(*render.Snapshot) error
	// Close runs after the world's components have stopped, and before the assets go.
	Close func()
}

// Add adds a system, after the others.
func (s *Session) Add(system System) { s.systems = append(s.systems, system) }

// Size returns the size of the picture, in pixels.
func (s *Session) Size() Size { return s.size }

// Scale returns the pixels for each point.
func (s *Session) Scale() float32 { return s.Actions.Scale }

// Lead returns how far the frame's time is past the last fixed step, as a share of
// a step. Blending the last two steps' poses by it gives smooth motion.
func (s *Session) Lead() float32 { return float32(s.behind) / float32(s.options.Game.step()) }

// Captures reports whether the game wants the pointer hidden and kept in its picture.
func (s *Session) Captures() bool { return s.Actions.RelativeMouse && !s.inMenu && !s.FreePointer }

// Quit ends the run after this frame.
func (s *Session) Quit() { s.ended = true }

// Fail is Quit, with an error for the run to return.
func (s *Session) Fail(err error) { s.ended, s.err = true, errors.Join(s.err, err) }

func (s *Session) atEnd(undo func() error) { s.cleanup = append(s.cleanup, undo) }

func (s *Session) close() error {
	for _, undo := range slices.Backward(s.cleanup) {
		s.Fail(undo())
	}
	return s.err
}

// load makes the world, and the scene's nodes. Their assets may still be on the
// way; those that fail are told to faults.
func (s *Session) load(ctx context.Context, faults *slog.Logger) error {
	defer s.Profiler.Begin("load").End()
	if err := s.makeWorld(faults); err != nil {
		return err
	}
	return s.place(ctx)
}

func (s *Session) makeWorld(faults *slog.Logger) error {
	o := &s.options
	s.Assets = asset.New(s.catalog, asset.Options{
		Renderer: s.Renderer, Log: faults, Profiler: s.Profiler, Budget: int64(o.Memory), Repeatable: s.headless,
	})
	if o.Assets != nil {
		o.Assets(s.Assets)
	}
	s.Actions = &input.Actions{Scale: 1, Unknown: func(name string) { s.Log.Warn("no input map has this action", "action", name) }}
	s.World = world.New(o.types(), s.Assets)
	world.Provide(s.World, s)
	world.Provide(s.World, s.Actions)
	world.Provide(s.World, s.Log)
	world.Provide(s.World, s.Profiler)
	s.Stage = stage.New(s.World)
	s.atEnd(func() error {
		s.World.Close()
		for _, system := range slices.Backward(s.systems) {
			if system.Close != nil {
				system.Close()
			}
		}
		s.Stage.Close()
		s.Assets.Close()
		return nil
	})
	err := setupStock(s)
	if err == nil && o.Game.Setup != nil {
		err = o.Game.Setup(s)
	}
	if err == nil && o.Tool != nil {
		o.Tool(s)
	}
	return err
}

func (s *Session) place(ctx context.Context) error {
	root, err := s.World.Load(ctx, resource.Ref{GUID: s.scene}, world.LoadOptions{})
	if err != nil {
		return err
	}
	loaded := func(world.Signal) {
		s.viewer.stale, s.viewer.nodes = true, 0
		anim.Preview(root, s.options.Animation)
	}
	loaded(world.Signal{})
	root.Connect(world.Loaded, loaded)
	return nil
}

// over reports whether there are no more frames to play.
func (s *Session) over() bool {
	o := &s.options
	return s.ended || o.Frames > 0 && s.frames >= o.Frames || o.Replay != "" && s.frames >= len(s.replay)
}

// advance plays one frame, or in a replay the recorded one in its place.
func (s *Session) advance(f input.Frame) error {
	if s.options.Replay != "" {
		f = s.replay[s.frames]
	}
	if s.frames++; s.recorder != nil {
		if err := s.recorder.Add(f); err != nil {
			return err
		}
	}
	scope := s.Profiler.Begin("assets")
	s.Assets.Update()
	controls.Bind(s.World)
	scope.End()
	for _, e := range f.Events {
		s.dispatch(e)
	}
	elapsed, step := min(f.Elapsed(), max(longestFrame, s.options.Game.step())), s.options.Game.step()
	if s.World.Paused() {
		s.Actions.BeginStep() // What is pressed in a pause is not kept for the step after it.
	} else {
		s.behind += elapsed
	}
	for ; s.behind >= step; s.behind -= step {
		scope = s.Profiler.Begin("step")
		s.Actions.BeginStep()
		s.World.FixedUpdate(float32(step.Seconds()))
		scope.End()
	}
	defer s.Profiler.Begin("update").End()
	dt := float32(elapsed.Seconds())
	s.Actions.BeginFrame()
	s.World.Update(dt)
	for _, system := range s.systems {
		if system.Update != nil {
			scope = s.Profiler.Begin(system.Name)
			system.Update(dt)
			scope.End()
		}
	}
	s.steer(dt)
	s.ended = s.ended || s.Actions.Pressed("quit")
	return nil
}

func (s *Session) dispatch(e input.Event) {
	switch size := (Size{int(e.X), int(e.Y)}); {
	case e.Kind == input.Scaled && e.Value > 0:
		s.Actions.Scale = e.Value
	case e.Kind == input.Resized && size.valid() && s.Window == nil && s.options.Size == Size{}:
		s.size = size // as it was when recorded
	}
	for _, system := range slices.Backward(s.systems) {
		if system.Event != nil && system.Event(e) {
			s.Actions.HandleTaken(e)
			return
		}
	}
	s.Actions.Handle(e)
	s.ended = s.ended || e.Kind == input.Close || e.Kind == input.Quit
}
