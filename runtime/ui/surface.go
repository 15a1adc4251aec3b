package ui

import (
	"image"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A Surface is the widgets of one window, with their own pointer and focus.
type Surface struct {
	// Root fills the surface. It lets the pointer through.
	Root *Widget
	// Arrows lets the arrow keys move the focus, as the gamepad's always do. It is
	// for games, and leaves them all keys while no widget has the focus.
	Arrows bool
	// Owner, if set, is offered the keys that no widget takes, as a floating
	// panel offers them to the main window's shortcuts.
	Owner *Widget
	// Scope, if set, is the only part of Root that keys can reach.
	Scope *Widget

	ui     *UI
	size   Rect // in pixels
	scale  float32
	popups []*Popup

	unplaced, stale bool
	drawAt          time.Duration
	resized         []*Widget
	painter         Painter
	list            canvas.List

	pointer pointer
	tip     tooltip
	files   Files // of a drop from another program

	focus    *Widget
	touched  *Widget // takes keys while nothing has the focus
	ring     bool    // the keyboard moved the focus
	inactive bool    // another window has the keyboard
	stick    [2]int  // which way the gamepad's stick leans
	repeat   *Timer  // of the gamepad's held direction
}

// NewSurface returns an empty surface. It needs a [Surface.Resize].
func (u *UI) NewSurface() *Surface {
	s := &Surface{Root: Column(Passive()), ui: u, scale: 1, drawAt: never}
	s.Root.attach(s)
	u.surfaces = append(u.surfaces, s)
	return s
}

// Close ends the surface. Its root's children can go on another.
func (s *Surface) Close() {
	for len(s.popups) > 0 {
		s.popups[0].Close()
	}
	if d := &s.ui.drag; !d.ending && (d.origin == s || d.over == s) {
		s.ui.endDrag(Event{}, true)
	}
	s.Root.Clear()
	s.hideTip()
	s.repeat.Stop()
	s.ui.surfaces = without(s.ui.surfaces, s)
}

// UI returns what the surface belongs to.
func (s *Surface) UI() *UI { return s.ui }

// Resize sets the size in pixels, and the pixels for each point.
func (s *Surface) Resize(width, height int, scale float32) {
	size := Rect{W: float32(width), H: float32(height)}
	if scale > 0 && (size != s.size || scale != s.scale) {
		s.size, s.scale, s.unplaced = size, scale, true
	}
}

// Scale returns the pixels for each point.
func (s *Surface) Scale() float32 { return s.scale }

// Bounds returns the surface's box in points.
func (s *Surface) Bounds() Rect { return Rect{W: s.size.W / s.scale, H: s.size.H / s.scale} }

// Pixels returns the pixels that a box in points is drawn on.
func (s *Surface) Pixels(r Rect) image.Rectangle {
	r = snap(r, s.scale)
	return image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))
}

// Find returns a visible widget by its name, looking in the topmost popup first, or nil.
func (s *Surface) Find(name string) *Widget {
	s.Layout()
	for _, p := range slices.Backward(s.popups) {
		if w := p.Find(name); w != nil {
			return w
		}
	}
	return s.Root.Find(name)
}

// Layout brings every [Widget.Rect] up to date. Input and drawing do so themselves.
func (s *Surface) Layout() {
	// Binding rows and handling Resized change the tree again, though seldom twice.
	for pass := 0; pass < 4 && s.unplaced && !s.size.Empty(); pass++ {
		s.unplaced, s.stale = false, true
		s.Root.Place(s.Bounds())
		s.Root.place(Point{})
		for _, p := range s.popups {
			p.layout()
		}
		for len(s.resized) > 0 {
			w := s.resized[0]
			s.resized = slices.Delete(s.resized, 0, 1)
			w.notify(Event{Kind: Resized})
		}
		s.updateHover()
	}
}

// NeedsDrawing reports whether the picture has changed since the last [Surface.Draw].
func (s *Surface) NeedsDrawing() bool {
	return !s.size.Empty() && (s.unplaced || s.stale || s.drawAt <= s.ui.now)
}

// Redraw makes the surface need drawing.
func (s *Surface) Redraw() { s.stale = true }

// Draw returns the surface's picture, which lasts until the next call. If nothing
// has changed it is the last one, and costs nothing.
func (s *Surface) Draw() *canvas.List {
	if !s.NeedsDrawing() {
		return &s.list
	}
	s.Layout()
	s.stale, s.drawAt = false, never
	s.list.Reset(int(s.size.W), int(s.size.H))
	s.painter = Painter{surface: s, list: &s.list, theme: &s.ui.theme, opacity: 1, color: s.ui.theme.Colors[Text]}
	s.painter.widget(s.Root)
	for _, p := range s.popups {
		s.painter.widget(p.Widget)
	}
	s.paintTip()
	s.paintDrag()
	return &s.list
}

// Handle routes an event of the surface's window, or of a gamepad. It reports
// whether the widgets used it, so that a game should not.
func (s *Surface) Handle(in input.Event) (used bool) {
	if s.Layout(); s.focus != nil && s.focus.raw != nil && s.focus.raw(in) {
		return true
	}
	e := Event{Pos: Point{X: in.X, Y: in.Y}.Mul(1 / s.scale), Mods: in.Mods, Button: in.Button, Clicks: in.Clicks}
	switch in.Kind {
	case input.MouseMove:
		e.Button = in.Held
		return s.pointerMoved(e)
	case input.MouseDown:
		return s.pointerDown(e)
	case input.MouseUp:
		return s.pointerUp(e)
	case input.Wheel:
		e.Delta = Point{X: in.DX, Y: in.DY}
		return s.wheel(e)
	case input.MouseLeave:
		s.pointer.inside = false
		s.updateHover()
	case input.KeyDown, input.KeyUp:
		return s.key(in)
	case input.Text:
		return route(s.keyTarget(), Event{Kind: TextInput, Text: in.Text}) != nil
	case input.Compose:
		return route(s.keyTarget(), Event{Kind: Compose, Text: in.Text, composeCaret: in.Start + in.Length}) != nil
	case input.PadDown, input.PadUp, input.PadMove, input.PadRemoved:
		return s.pad(in)
	case input.DropMove, input.DropFile, input.DropEnd:
		s.dropFiles(in, e.Pos)
	case input.Focus, input.Blur:
		if s.inactive = in.Kind == input.Blur; s.inactive {
			s.hideTip()
			s.dismiss(nil)
		}
		s.stale = true
	case input.Exposed:
		s.stale = true
	}
	return false
}

// Raw offers the window's events to f first while the widget has the keyboard, as a
// game inside a tool needs. The widgets do not hear those that it takes.
func Raw(f func(input.Event) (taken bool)) Option { return func(w *Widget) { w.raw = f } }

// SetCaret has a widget with [Raw] ask for text, at a box of the surface. Nil ends that.
func (w *Widget) SetCaret(caret func() Rect) { w.caret = caret }

// release takes the pointer and the focus from a widget that can no longer have them.
func (s *Surface) release(w *Widget) {
	p := &s.pointer
	if w.Contains(p.captor) {
		// Whatever was being dragged is finished where it is.
		if !p.lifted {
			p.lifted = true
			p.captor.notify(Event{Kind: PointerUp, Pos: p.at, Button: p.button, Cancelled: true})
		}
		p.captor = nil
	}
	if w.Contains(s.focus) {
		s.setFocus(nil)
		s.touched = w.parent
	}
	if w.Contains(s.touched) {
		s.touched = w.parent
	}
	if w.Contains(s.tip.owner) {
		s.hideTip()
	}
	if w.Contains(p.pressed) {
		p.pressed = nil
	}
	if w.Contains(p.over) {
		s.hover(w.parent)
	}
}
