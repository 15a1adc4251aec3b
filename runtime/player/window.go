package player

import (
	"context"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// patience is the longest that a window goes without answering while the scene
// loads, and the length of a frame while it is minimized.
const patience = 50 * time.Millisecond

func (s *Session) openWindow() (err error) {
	defer s.Profiler.Begin("open window").End()
	if s.Windows, err = window.Open(window.Game); err != nil {
		return diag.Errorf("player.display", "%w", err).Fix("without a window, use --capture FILE.png")
	}
	s.atEnd(func() error { s.Windows.Close(); return nil })
	if err := s.Windows.EnableGamepads(); err != nil {
		s.Log.Warn(err.Error())
	}
	s.Window, err = s.Windows.NewWindow(window.Options{
		Title: s.options.Game.title(), Width: s.size.Width, Height: s.size.Height, Fullscreen: s.options.Fullscreen,
	})
	if err != nil {
		// SDL also fails here for want of Vulkan, which the probe explains better.
		if _, missing := render.Probe(); missing != nil {
			err = missing
		}
		return graphicsFault(err)
	}
	if err := s.openRenderer(render.New(s.Window)); err != nil {
		return err
	}
	if s.viewer.view.Window, err = s.Renderer.NewWindow(s.Window); err != nil {
		return graphicsFault(err)
	}
	s.atEnd(func() error { return graphicsFault(s.viewer.view.Window.Destroy()) })
	return nil
}

func (s *Session) playInWindow(ctx context.Context) error {
	if err := s.openWindow(); err != nil {
		return err
	}
	if err := s.load(ctx, s.Log); err != nil && ctx.Err() == nil {
		return err
	}
	events := []input.Event{{Kind: input.Scaled, Window: s.Window.ID(), Value: s.Window.Scale()}}
	for loaded := false; !loaded && !s.ended && ctx.Err() == nil; events = s.poll(events, 0, true) {
		slice, cancel := context.WithTimeout(ctx, patience)
		loaded = s.World.Wait(slice) == nil
		cancel()
	}
	relative := false
	for last := time.Now().Add(-s.options.Game.step()); !s.over() && ctx.Err() == nil; events = events[:0] {
		scope := s.Profiler.Begin("frame")
		var size Size
		var wait time.Duration
		if size.Width, size.Height = s.Window.PixelSize(); !size.valid() {
			wait = patience
		}
		events = s.poll(events, wait, s.options.Replay != "")
		if size.Width, size.Height = s.Window.PixelSize(); size.valid() {
			s.size = size
		}
		now := time.Now()
		err := s.advance(input.Frame{Nanoseconds: int64(now.Sub(last)), Events: events})
		if last = now; err == nil && size.valid() {
			err = s.draw()
		}
		if scope.End(); err != nil {
			return err
		}
		if s.Actions.Pressed("fullscreen") {
			s.Window.SetFullscreen(!s.Window.Fullscreen())
		}
		if relative != s.Captures() {
			relative = !relative
			s.Window.SetRelativeMouse(relative)
		}
	}
	return nil
}

// poll appends the pending events. While the game is deaf to them, a request to
// close is obeyed at once.
func (s *Session) poll(events []input.Event, wait time.Duration, deaf bool) []input.Event {
	for e, ok := s.Windows.Next(wait); ok; e, ok = s.Windows.Next(0) {
		events = append(events, e)
		s.ended = s.ended || deaf && (e.Kind == input.Close || e.Kind == input.Quit)
	}
	return events
}
