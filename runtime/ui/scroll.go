package ui

import (
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A scroller is the position and the bar of something that scrolls vertically.
// It counts in float64, since a million rows pass what a float32 holds exactly.
type scroller struct {
	owner          *Widget
	bar            *Widget
	offset, length float64
	grip           float32 // where the thumb is held
}

const (
	barWidth  = 10
	wheelStep = 56
)

// init adds the bar to a widget that arranges its children.
func (s *scroller) init(owner *Widget) {
	s.owner, s.bar = owner, Column(OnPaint(s.draw), onDrag(s.drag), OnClick(nil))
	s.bar.reactive = true
	owner.Add(Clip(), s.bar, On(Wheel, func(e *Event) {
		if e.Mods&input.Shortcut() == 0 && s.scrollTo(s.offset-float64(e.Delta.Y)*wheelStep) {
			e.Accept()
		}
	}))
}

func (s *scroller) height() float64 { return float64(s.owner.rect.H) }

func (s *scroller) end() float64 { return max(s.length-s.height(), 0) }

// scrollTo reports whether it moved.
func (s *scroller) scrollTo(offset float64) bool {
	if offset = min(max(offset, 0), s.end()); offset == s.offset {
		return false
	}
	s.offset = offset
	s.owner.rearrange()
	return true
}

// show scrolls no further than is needed to show a stretch of the content.
func (s *scroller) show(top, bottom float64) {
	s.scrollTo(min(max(s.offset, bottom-s.height()), top))
}

// settle takes the content's length, and places the bar.
func (s *scroller) settle(length float64) {
	s.length = length
	s.offset = min(s.offset, s.end())
	s.bar.node.Style.Hidden = s.end() < 0.5
	s.bar.Place(Rect{X: s.owner.rect.W - barWidth, Y: 2, W: barWidth, H: max(s.owner.rect.H-4, 0)})
}

func (s *scroller) thumb() Rect {
	track := s.bar.rect.H
	h := min(max(track*float32(s.height()/s.length), 24), track)
	return Rect{Y: (track - h) * float32(s.offset/s.end()), W: barWidth, H: h}
}

func (s *scroller) draw(p *Painter) {
	r, c := s.thumb(), p.Color(Faint).Fade(0.55)
	if r.X, r.W = 4, 4; s.bar.hovered || s.bar.Captured() {
		r.X, r.W, c = 2, 6, p.Color(Faint)
	}
	p.fill(r, 3, c)
}

func (s *scroller) drag(e *Event) {
	thumb := s.thumb()
	if e.Kind == PointerDown {
		if s.grip = e.Local.Y - thumb.Y; !thumb.Contains(e.Local) {
			s.grip = thumb.H / 2
		}
	}
	if travel := s.bar.rect.H - thumb.H; travel > 0 {
		s.scrollTo(float64((e.Local.Y-s.grip)/travel) * s.end())
	}
}

// A Scroll is a column that scrolls vertically where its children do not fit. Its
// padding and gap go to the content. Without a size or [Grow] it fits its content.
type Scroll struct {
	*Widget
	// Content holds the children.
	Content  *Widget
	scroller scroller
	wanted   *Widget // to be revealed by the next layout
}

// revealing is the event by which [Widget.Reveal] reaches the scroll views above it.
const revealing = DragEnd + 1

// NewScroll returns a scroll view.
func NewScroll(parts ...Part) *Scroll {
	s := &Scroll{Content: Column()}
	s.Widget = Column(Arrange(s.arrangeContent), Shrink(1), s.Content, On(revealing, func(e *Event) {
		s.wanted = e.Target
		s.rearrange()
	}))
	s.node.Content = measureFunc(s.measure)
	s.scroller.init(s.Widget)
	s.slot = s.Content
	s.Add(parts...)
	return s
}

func (s *Scroll) layOutContent(width float32) {
	own, content := &s.node.Style, &s.Content.node
	if own.Gap != [2]float32{} && content.Style.Gap != own.Gap {
		content.Style.Gap = own.Gap
		content.Changed()
	}
	content.Layout(width, Auto)
}

func (s *Scroll) measure(width, height float32) (w, h float32) {
	if s.layOutContent(Auto); s.Content.node.Size[flex.X] > width {
		s.layOutContent(width)
	}
	if w, h = s.Content.node.Size[flex.X], s.Content.node.Size[flex.Y]; h > height {
		h = height
	}
	return w, h
}

func (s *Scroll) arrangeContent() {
	room := s.inner()
	s.layOutContent(max(room.W, 0))
	s.scroller.settle(float64(s.Content.node.Size[flex.Y] + s.rect.H - room.H))
	place := func() {
		s.Content.Place(Rect{X: room.X, Y: room.Y - round(float32(s.scroller.offset)*s.surface.scale)/s.surface.scale, W: max(room.W, 0), H: Auto})
	}
	place()
	if w := s.wanted; s.Content.Contains(w) {
		s.Content.place(s.rect.Min())
		top := s.scroller.offset + float64(w.rect.Y-s.rect.Y)
		s.scroller.show(top-4, top+float64(w.rect.H)+4)
		place()
	}
	s.wanted = nil
}

// Offset returns how far the content is scrolled.
func (s *Scroll) Offset() float32 { return float32(s.scroller.offset) }

// ScrollTo scrolls to an offset, which the next layout holds within the content.
func (s *Scroll) ScrollTo(offset float32) {
	s.scroller.offset = float64(max(offset, 0))
	s.rearrange()
}

// ScrollToEnd scrolls as far as the content will then go.
func (s *Scroll) ScrollToEnd() { s.ScrollTo(1e30) }

// Reveal scrolls the scroll views above w until it shows.
func (w *Widget) Reveal() { route(w, Event{Kind: revealing}) }
