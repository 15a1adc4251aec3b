package ui

import "github.com/gibbon-engine/gibbon/runtime/input"

// Files are the paths that another program drops on a window. While they are
// only held over it, the list is empty.
type Files []string

// drag is the one thing that is being dragged among a UI's surfaces.
type drag struct {
	payload any // of the type that its Draggable and its DropTarget agree on
	label   string
	source  *Widget
	origin  *Surface // which has the pointer; nil for Files
	over    *Surface
	at      Point
	target  *Widget
	marked  bool // the target draws its own mark
	ending  bool // it is being dropped
}

// Draggable lets the widget be dragged. When a press has moved a little, start
// gives what is carried and a label for it, or false.
func Draggable[T any](start func() (payload T, label string, ok bool)) Option {
	return On(dragStart, func(e *Event) {
		if payload, label, ok := start(); ok {
			e.Accept()
			e.Current.surface.ui.drag = drag{payload: payload, label: label, source: e.Current, origin: e.Current.surface}
		}
	})
}

// DropTarget lets things of type T be dropped on the widget, if accept is nil or
// agrees. The widget is outlined while one is held over it.
func DropTarget[T any](accept func(T) bool, dropped func(T, *Event)) Option {
	return dropZone(func(payload T, _ *Event) bool { return accept == nil || accept(payload) }, dropped, false)
}

// DropZone is a [DropTarget] that draws its own mark: over is called at each move,
// and [DragLeave] follows the last.
func DropZone[T any](over func(T, *Event) bool, dropped func(T, *Event)) Option {
	return dropZone(over, dropped, true)
}

func dropZone[T any](over func(T, *Event) bool, dropped func(T, *Event), marked bool) Option {
	handle := func(e *Event) {
		d := &e.Current.surface.ui.drag
		if payload, ok := d.payload.(T); ok && over(payload, e) {
			e.Accept()
			if d.marked = marked; e.Kind == drop {
				dropped(payload, e)
			}
		}
	}
	return func(w *Widget) { w.Add(On(dragOver, handle), On(drop, handle)) }
}

func (s *Surface) startDrag() {
	p := &s.pointer
	// A control that has the pointer, such as a slider in a row, keeps it.
	if p.captor != nil && !p.captor.listens(dragStart) {
		return
	}
	if route(p.pressed, Event{Kind: dragStart, Pos: p.from}) != nil {
		p.captor, p.pressed = nil, nil
		s.updateHover()
	}
}

func (s *Surface) moveDrag(e Event) {
	over := s
	if locate := s.ui.options.Locate; locate != nil {
		over, e.Pos = locate(s, e.Pos)
	}
	s.ui.dragOver(over, e)
}

func (u *UI) dragOver(over *Surface, e Event) {
	d := &u.drag
	var target *Widget
	if d.over != nil {
		d.over.stale = true
	}
	if d.over, d.at = over, e.Pos; over != nil {
		e.Kind, over.stale = dragOver, true
		target = route(over.WidgetAt(e.Pos), e)
	}
	if old := d.target; old != target {
		d.target = target
		old.notify(Event{Kind: DragLeave})
	}
}

// endDrag drops what is carried, unless it is cancelled. The event is the origin's.
func (u *UI) endDrag(e Event, cancelled bool) {
	u.drag.ending = true
	d := u.drag
	if d.over != nil {
		d.over.stale = true
		if !cancelled && d.target != nil {
			e.Dropped = route(d.over.WidgetAt(d.at), Event{Kind: drop, Pos: d.at, Mods: e.Mods}) != nil
		}
	}
	u.drag = drag{}
	d.target.notify(Event{Kind: DragLeave})
	e.Kind, e.Cancelled = DragEnd, cancelled
	d.source.notify(e)
}

func (s *Surface) dropFiles(in input.Event, at Point) {
	u := s.ui
	if in.Kind == input.DropEnd {
		u.drag.payload = s.files
		u.endDrag(Event{}, len(s.files) == 0)
		s.files = nil
		return
	}
	if in.Kind == input.DropFile {
		s.files = append(s.files, in.Text)
	}
	u.drag.payload = s.files
	u.dragOver(s, Event{Pos: at})
}

func (s *Surface) paintDrag() {
	d, p := &s.ui.drag, &s.painter
	if d.over != s {
		return
	}
	p.begin(s.Root)
	if d.target != nil && !d.marked {
		p.box(d.target.rect, p.theme.Radius, p.Color(Selection).Fade(0.4), 2, p.Color(Accent))
	}
	if d.label != "" {
		p.note(d.label, d.at.Add(Point{X: 12, Y: 14}))
	}
}
