package editor

import (
	"context"
	"image"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
)

const (
	crate  = "content/props/yard/Crate.material.gres"
	barrel = "content/props/yard/Barrel.material.gres"
	wood   = "content/props/wood.texture.gres"
)

// sitting is someone at an editor without a window. Widgets are laid out and
// painted, but nothing goes to the GPU unless the test takes a step of the app.
type sitting struct {
	*uitest.User
	*editor
	tb     testing.TB
	began  time.Time
	closed bool
}

func blank(context.Context, thumbnail.Request) (*image.NRGBA, error) {
	return image.NewNRGBA(image.Rect(0, 0, thumbnail.Side, thumbnail.Side)), nil
}

func sit(tb testing.TB, path string, home string) *sitting {
	tb.Helper()
	rendertest.Use(tb)
	return sitWith(tb, Options{Path: path, Prefs: prefs.Folder(home), Width: 1440, Height: 1100}, mode{headless: true, paint: blank})
}

func sitWith(tb testing.TB, options Options, m mode) *sitting {
	tb.Helper()
	e, err := newEditor(context.Background(), options, m)
	fixture.Check(tb, err)
	s := &sitting{User: uitest.On(tb, e.surface()), editor: e, tb: tb, began: time.Now()}
	tb.Cleanup(s.leave)
	e.start()
	s.rest()
	return s
}

// leave ends the editor without asking, as a signal does.
func (s *sitting) leave() {
	if !s.closed {
		s.closed = true
		fixture.Check(s.tb, s.close())
	}
}

func (s *sitting) until(what string, holds func() bool) {
	s.tb.Helper()
	for patience := time.Now().Add(2 * time.Minute); ; time.Sleep(time.Millisecond) {
		s.ui.Tick(time.Since(s.began))
		if s.Draw(); holds() {
			return
		}
		if time.Now().After(patience) {
			s.tb.Fatalf("waiting for %s; the log is %v", what, s.log.Lines)
		}
	}
}

// rest waits for all tasks.
func (s *sitting) rest() {
	s.tb.Helper()
	s.until("the tasks", func() bool { return s.tasks.Idle() && (s.session == nil || s.session.ws.Tasks.Idle()) })
}

// click clicks widgets in turn, scrolling each into view and waiting for what it starts.
func (s *sitting) click(names ...string) {
	s.tb.Helper()
	for _, name := range names {
		s.Widget(name).Reveal()
		s.Click(name)
		s.rest()
	}
}

func (s *sitting) rightClick(name string) { s.ClickAt(s.At(name), input.ButtonRight, 1) }

// enter types text and presses Enter.
func (s *sitting) enter(text string) {
	s.Type(text)
	s.Press("Enter")
	s.rest()
}

// run does something through the palette.
func (s *sitting) run(query string) {
	s.Press("Ctrl+K")
	s.enter(query)
}

func (s *sitting) pick(path string) {
	s.tb.Helper()
	fixture.Check(s.tb, s.session.revealNamed(path))
	s.rest()
}

func (s *sitting) dropFiles(at ui.Point, files ...string) {
	for _, file := range files {
		s.Send(input.Event{Kind: input.DropFile, Text: file, X: at.X, Y: at.Y})
	}
	s.Send(input.Event{Kind: input.DropEnd, X: at.X, Y: at.Y})
	s.rest()
}
