package ui

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// Focus gives the keyboard to w, or to the first widget below it that can take
// it. It does nothing unless w is shown and enabled.
func (w *Widget) Focus() {
	if !w.Shown() || !w.Enabled() {
		return
	}
	if w.focusable {
		w.surface.setFocus(w)
	} else if stops := w.stops(); len(stops) > 0 {
		w.surface.setFocus(stops[0])
	}
}

// Focused reports whether w has the keyboard.
func (w *Widget) Focused() bool { return w.surface != nil && w.surface.focus == w }

// Focused returns the widget that has the keyboard, or nil.
func (s *Surface) Focused() *Widget { return s.focus }

// ShowFocus rings the focused widget until the next click, as moving the focus by key does.
func (s *Surface) ShowFocus() { s.ring, s.stale = true, true }

// Blur takes the keyboard from the widget that has it, which commits what was typed.
func (s *Surface) Blur() { s.setFocus(nil) }

// TextCaret returns the caret's pixels, for an input method, if the focused widget takes text.
func (s *Surface) TextCaret() (image.Rectangle, bool) {
	if s.focus == nil || s.focus.caret == nil {
		return image.Rectangle{}, false
	}
	return s.Pixels(s.focus.caret()), true
}

func (s *Surface) setFocus(w *Widget) {
	old := s.focus
	if old == w {
		return
	}
	s.focus, s.stale = w, true
	if old != nil {
		s.touched = old.parent
		route(old, Event{Kind: FocusOut})
	}
	if w != nil && s.focus == w {
		route(w, Event{Kind: FocusIn})
	}
}

func (s *Surface) focusByPointer(target *Widget) {
	if s.ring {
		s.ring, s.stale = false, true
	}
	w := target
	for w != nil && (!w.focusable || !w.Enabled()) {
		w = w.parent
	}
	// A toolbar's button leaves the keyboard where it is, unless text is being typed there.
	if w != nil && w.hints.flat && w.caret == nil && s.focus != nil && s.focus.caret == nil {
		return
	}
	if s.setFocus(w); target != nil && target.surface == s {
		s.touched = target
	}
}

// scope returns the part of the surface that the keyboard may reach.
func (s *Surface) scope() *Widget {
	if n := len(s.popups); n > 0 {
		return s.popups[n-1].Widget
	}
	return cmp.Or(s.Scope, s.Root)
}

func (s *Surface) keyTarget() *Widget {
	scope := s.scope()
	for _, w := range [...]*Widget{s.focus, s.touched} {
		if scope.Contains(w) {
			return w
		}
	}
	return scope
}

// stops returns the widgets at and below w that keys can move the focus to.
func (w *Widget) stops() (stops []*Widget) {
	w.Walk(func(v *Widget) bool {
		if v.focusable && !v.disabled && !v.skipped {
			stops = append(stops, v)
		}
		return !v.disabled
	})
	return stops
}

func (s *Surface) key(in input.Event) bool {
	e := Event{Kind: KeyDown, Key: in.Key, Mods: in.Mods, Repeat: in.Repeat, Pos: s.pointer.at}
	if e.Key == input.KeyNumpadEnter {
		e.Key = input.KeyEnter
	}
	if in.Kind == input.KeyUp {
		e.Kind = KeyUp
		return route(s.keyTarget(), e) != nil
	}
	return s.press(e)
}

func (s *Surface) press(e Event) bool {
	s.hideTip()
	if e.Key == input.KeyEscape && s.ui.drag.origin != nil {
		s.ui.endDrag(e, true)
		return true
	}
	target := s.keyTarget()
	if route(target, e) != nil {
		return true
	}
	switch step, isArrow := arrow(e.Key); {
	case e.presses(input.KeyTab, 0):
		return s.cycle(1)
	case e.presses(input.KeyTab, input.Shift):
		return s.cycle(-1)
	case isArrow && e.Mods == 0 && (s.Arrows || e.fromPad) && s.step(step):
		return true
	case e.presses(input.KeyMenu, 0) || e.presses(input.KeyF10, input.Shift):
		return route(target, Event{Kind: ContextMenu, Pos: target.rect.Center()}) != nil
	case len(s.popups) > 0:
		if top := s.popups[len(s.popups)-1]; e.Key == input.KeyEscape && !top.Sticky {
			top.Close()
		}
		return true
	}
	return route(s.Owner, e) != nil
}

func arrow(key input.Key) (Point, bool) {
	switch key {
	case input.KeyArrowLeft:
		return Point{X: -1}, true
	case input.KeyArrowRight:
		return Point{X: 1}, true
	case input.KeyArrowUp:
		return Point{Y: -1}, true
	case input.KeyArrowDown:
		return Point{Y: 1}, true
	}
	return Point{}, false
}

func (s *Surface) navigateTo(w *Widget) {
	s.ShowFocus()
	s.setFocus(w)
	w.Reveal()
}

// cycle moves the focus to the next or the previous widget in the tree's order.
func (s *Surface) cycle(by int) bool {
	stops := s.scope().stops()
	if len(stops) == 0 || s.Arrows && s.focus == nil {
		return false
	}
	i := slices.Index(stops, s.focus)
	if i < 0 && by < 0 {
		i = 0
	}
	s.navigateTo(stops[(i+by+len(stops))%len(stops)])
	return true
}

// step moves the focus to the nearest widget in a direction, preferring those in line.
func (s *Surface) step(toward Point) bool {
	stops := s.scope().stops()
	if !slices.Contains(stops, s.focus) {
		return s.cycle(1)
	}
	from, best, least := s.focus.rect, s.focus, float32(math.Inf(1))
	for _, w := range stops {
		d, shared := w.rect.Center().Sub(from.Center()), w.rect.Intersect(from)
		along, gap, aside := d.X*toward.X+d.Y*toward.Y, -shared.H, -shared.W
		if toward.X != 0 {
			gap, aside = aside, gap
		}
		if cost := gap + 3*max(aside, 0) + 0.01*abs(d.X*toward.Y+d.Y*toward.X); along > 1 && gap > -2 && cost < least {
			best, least = w, cost
		}
	}
	s.navigateTo(best)
	return true
}

func abs(x float32) float32 { return max(x, -x) }

// pad turns a gamepad's buttons and left stick into keys.
func (s *Surface) pad(in input.Event) bool {
	var key input.Key
	switch {
	case in.Kind == input.PadDown:
		key = map[input.PadButton]input.Key{
			input.PadSouth: input.KeyEnter, input.PadEast: input.KeyEscape, input.DPadUp: input.KeyArrowUp,
			input.DPadDown: input.KeyArrowDown, input.DPadLeft: input.KeyArrowLeft, input.DPadRight: input.KeyArrowRight,
		}[in.PadButton]
	case in.Kind == input.PadMove && in.PadAxis > input.PadLeftY:
		return false
	case in.Kind == input.PadMove:
		// Leaning starts at 0.6 and ends at 0.4, so that a trembling stick steps once.
		lean, was := 0, s.stick[in.PadAxis]
		if abs(in.Value) > 0.6 || in.Value*float32(was) > 0.4 {
			lean = int(math.Copysign(1, float64(in.Value)))
		}
		if s.stick[in.PadAxis] = lean; lean == was {
			return false
		}
		key = [2][3]input.Key{{input.KeyArrowLeft, 0, input.KeyArrowRight}, {input.KeyArrowDown, 0, input.KeyArrowUp}}[in.PadAxis][lean+1]
	}
	s.repeat.Stop()
	return key != 0 && s.padPress(Event{Kind: KeyDown, Key: key, fromPad: true}, 400*time.Millisecond)
}

func (s *Surface) padPress(e Event, repeatAfter time.Duration) bool {
	used := s.press(e)
	if _, isArrow := arrow(e.Key); isArrow && used {
		e.Repeat = true
		s.repeat = s.ui.After(repeatAfter, func() { s.padPress(e, 100*time.Millisecond) })
	}
	return used
}
