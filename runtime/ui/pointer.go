package ui

import (
	"slices"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// pointer is the mouse's state on a surface.
type pointer struct {
	at     Point
	inside bool
	over   *Widget

	button  input.Button // the one that began the press
	from    Point
	clicks  int
	pressed *Widget // where it began
	captor  *Widget // who accepted it
	lifted  bool    // the captor has been told of the release
	far     bool    // it has moved too far to be a click
	used    bool    // it began on the widgets, and not on the game behind
}

// dragDistance is how far the pointer moves before a press is a drag.
const dragDistance = 4

// WidgetAt returns the widget that the pointer would be over at a point, or nil.
func (s *Surface) WidgetAt(at Point) *Widget {
	for _, p := range slices.Backward(s.popups) {
		if w := p.hit(at); w != nil {
			return w
		}
	}
	return s.Root.hit(at)
}

// Cursor returns the shape that the pointer should have.
func (s *Surface) Cursor() input.Cursor {
	w := s.pointer.captor
	if w == nil {
		w = s.pointer.over
	}
	for ; w != nil && s.ui.drag.payload == nil; w = w.parent {
		if w.cursor != input.CursorArrow && w.Enabled() {
			return w.cursor
		}
	}
	return input.CursorArrow
}

func (s *Surface) updateHover() {
	p := &s.pointer
	var w *Widget
	if p.inside && s.ui.drag.payload == nil {
		w = s.WidgetAt(p.at)
	}
	if p.captor != nil && !p.captor.Contains(w) {
		w = nil
	}
	s.hover(w)
}

// hover makes w the widget under the pointer, and tells those that it enters and leaves.
func (s *Surface) hover(w *Widget) {
	old := s.pointer.over
	if old == w {
		return
	}
	s.pointer.over = w
	mark := func(v *Widget, kind Kind) {
		v.hovered, s.stale = kind == PointerEnter, s.stale || v.reactive
		v.notify(Event{Kind: kind, Pos: s.pointer.at})
	}
	for ; old != nil && !old.Contains(w); old = old.parent {
		mark(old, PointerLeave)
	}
	for v := w; v != nil && !v.hovered && s.pointer.over == w; v = v.parent {
		mark(v, PointerEnter)
	}
	s.watchTip(s.pointer.over)
}

// solid reports whether w or something above it hides what is behind the surface from the pointer.
func (w *Widget) solid() bool {
	return w != nil && (w.focusable || w.look.background != nil || w.look.blur > 0 || w.parent.solid())
}

func (s *Surface) pointerTarget() *Widget {
	if s.pointer.captor != nil {
		return s.pointer.captor
	}
	return s.pointer.over
}

func (s *Surface) track(at Point) {
	s.pointer.at, s.pointer.inside = at, true
	s.updateHover()
}

func (s *Surface) pointerMoved(e Event) bool {
	p := &s.pointer
	e.Kind, e.Delta = PointerMove, e.Pos.Sub(p.at)
	s.track(e.Pos)
	if d := e.Pos.Sub(p.from); p.button != 0 && !p.far && d.X*d.X+d.Y*d.Y > dragDistance*dragDistance {
		if p.far = true; p.button == input.ButtonLeft {
			s.startDrag()
		}
	}
	if s.ui.drag.origin == s {
		s.moveDrag(e)
		return true
	}
	return route(s.pointerTarget(), e) != nil || p.used
}

func (s *Surface) pointerDown(e Event) bool {
	p := &s.pointer
	e.Kind = PointerDown
	s.track(e.Pos)
	s.hideTip()
	if p.button != 0 && p.button != e.Button {
		return route(s.pointerTarget(), e) != nil || p.used
	}
	target := p.over
	*p = pointer{at: e.Pos, inside: true, over: target, button: e.Button, from: e.Pos, clicks: e.Clicks, used: true}
	if s.dismiss(target) && e.Button == input.ButtonLeft {
		return true
	}
	s.focusByPointer(target)
	if target == nil || target.surface != s {
		p.used = false
		return false
	}
	p.pressed = target
	captor := route(target, e)
	if captor != nil && captor.surface == s && captor.Shown() {
		p.captor = captor
		s.stale = s.stale || captor.reactive
	}
	p.used = captor != nil || target.solid()
	return p.used
}

func (s *Surface) pointerUp(e Event) bool {
	p := &s.pointer
	e.Kind = PointerUp
	s.track(e.Pos)
	if e.Button != p.button {
		return route(s.pointerTarget(), e) != nil
	}
	dragged := s.ui.drag.origin == s
	if dragged {
		s.moveDrag(e)
		s.ui.endDrag(e, false)
	} else {
		p.lifted = true
		route(s.pointerTarget(), e)
	}
	pressed, captor, far, used := p.pressed, p.captor, p.far, p.used
	e.Clicks = max(p.clicks, 1)
	*p = pointer{at: p.at, inside: true, over: p.over}
	s.stale = s.stale || captor != nil && captor.reactive
	s.updateHover()
	// The click goes to the deepest widget that holds both ends of the press.
	for pressed != nil && !pressed.Contains(p.over) {
		pressed = pressed.parent
	}
	switch {
	case dragged || captor != nil && !captor.Contains(pressed):
	case e.Button == input.ButtonLeft && (!far || captor != nil && captor.reactive):
		e.Kind = Click
		route(pressed, e)
	case e.Button == input.ButtonRight && !far:
		e.Kind = ContextMenu
		route(pressed, e)
	}
	return used
}

func (s *Surface) wheel(e Event) bool {
	e.Kind = Wheel
	s.track(e.Pos)
	s.hideTip()
	target := s.pointerTarget()
	if d := &s.ui.drag; d.over == s {
		target = s.WidgetAt(e.Pos)
	}
	return route(target, e) != nil || target.solid()
}

// onDrag follows a press of the left button: f is called when it starts, as it moves and when it ends.
func onDrag(f func(e *Event)) Option {
	return func(w *Widget) {
		follow := func(e *Event) {
			if e.Kind == PointerDown && e.Button == input.ButtonLeft || w.Captured() && (e.Kind == PointerMove || e.Button == input.ButtonLeft) {
				e.Accept()
				f(e)
			}
		}
		w.Add(On(PointerDown, follow), On(PointerMove, follow), On(PointerUp, follow))
	}
}
