package ui

import (
	"cmp"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A Popup is a layer over a surface's root. The topmost has the keyboard. Escape
// closes it, as does a click outside it, and the focus then goes back.
type Popup struct {
	*Widget
	// OnClose is called once it has closed, for whatever reason.
	OnClose func()
	// Sticky keeps it open until Close is called.
	Sticky bool

	anchor        Rect
	beside, modal bool
	opener        *Widget // a click on it is not outside
	previous      *Widget // had the focus
}

// floating is the look of a box over the others.
func floating(radius, shadow float32) Option {
	return func(w *Widget) { w.Add(Background(Overlay), Border(1, Hover), Radius(radius), Shadow(shadow)) }
}

func (s *Surface) show(p *Popup) *Popup {
	p.previous = s.focus
	s.popups, s.unplaced = append(s.popups, p), true
	s.hideTip()
	p.attach(s)
	if p.Focus(); !p.Contains(s.focus) {
		s.setFocus(nil)
	}
	return p
}

// ShowPopup shows content in a box under an anchor, or over it where there is more room.
func (s *Surface) ShowPopup(content Element, anchor Rect) *Popup {
	return s.show(&Popup{Widget: Column(floating(8, 12), content), anchor: anchor})
}

// ShowModal shows content in a box near the top, over a blurred veil that keeps the pointer from all else.
func (s *Surface) ShowModal(content Element) *Popup {
	p := &Popup{modal: true}
	box := Column(floating(10, 28), Shrink(1), Layout(func(s *flex.Style) { s.Max[flex.X] = flex.Percent(100) }), content)
	above := Column(Passive(), Layout(func(s *flex.Style) { s.Size[flex.Y], s.Shrink = flex.Percent(16), 100 }))
	p.Widget = Column(Background(Shade), Blur(5), Pad(16), AlignItems(flex.Center), above, box,
		onlyIf(PointerDown, func(e *Event) bool { return e.Target == p.Widget && !p.Sticky }, p.Close))
	return s.show(p)
}

// Popups returns how many popups are open.
func (s *Surface) Popups() int { return len(s.popups) }

// Open reports whether the popup is still shown.
func (p *Popup) Open() bool { return p.surface != nil }

// Close closes the popup, and the menus over it. It may be called again.
func (p *Popup) Close() {
	s := p.surface
	if s == nil || !slices.Contains(s.popups, p) {
		return
	}
	for i := slices.Index(s.popups, p) + 1; i < len(s.popups) && !s.popups[i].modal; {
		s.popups[i].Close()
	}
	s.popups, s.unplaced = without(s.popups, p), true
	s.release(p.Widget)
	p.attach(nil)
	if p.previous != nil && p.previous.surface == s && s.focus == nil {
		p.previous.Focus()
	}
	call(p.OnClose)
}

// dismiss closes the popups that a press on target is outside of, and reports whether there were any.
func (s *Surface) dismiss(target *Widget) (closed bool) {
	for len(s.popups) > 0 {
		top := s.popups[len(s.popups)-1]
		if top.Contains(target) {
			return false
		}
		if top.modal || top.Sticky || top.opener != nil && top.opener.Contains(target) {
			break
		}
		top.Close()
		closed = true
	}
	return closed
}

func (p *Popup) layout() {
	r := p.surface.Bounds()
	if p.modal {
		p.Place(r)
		p.place(Point{})
		return
	}
	room := r.Inset(4)
	p.node.Layout(Auto, Auto)
	r = Rect{X: p.anchor.X, Y: p.anchor.Max().Y, W: min(p.node.Size[flex.X], room.W), H: min(p.node.Size[flex.Y], room.H)}
	if p.beside {
		if r.X, r.Y = p.anchor.Max().X, p.anchor.Y; r.Max().X > room.Max().X {
			r.X = p.anchor.X - r.W
		}
	} else if r.Max().Y > room.Max().Y && p.anchor.Y-r.H >= room.Y {
		r.Y = p.anchor.Y - r.H
	}
	p.Place(keepInside(r, room))
	p.place(Point{})
}

// A Choice is a button of a [Dialog]. Pressing it closes the dialog, and then calls Do if that is set.
type Choice struct {
	Text string
	Do   func()
	// Enter presses the Primary choice.
	Primary, Destructive bool
}

// A Dialog asks a question. Escape closes it with no choice made.
type Dialog struct {
	Title, Text string
	// Body, if set, goes under the text.
	Body    Element
	Choices []Choice
	// Width is 420 if it is zero.
	Width float32
}

// ShowDialog shows a dialog that keeps all input from the rest of the surface.
func (s *Surface) ShowDialog(d Dialog) *Popup {
	var p *Popup
	buttons := Row(Gap(8), Justify(flex.End), Margin(8, 0, 0))
	content := Column(Width(max(d.Width, 420)), Pad(20), Gap(12), Shrink(1), Layout(func(s *flex.Style) { s.Max[flex.X] = flex.Percent(100) }),
		NewLabel(d.Title, Bold(), TextSize(s.ui.theme.TextSize+3), WrapText(), Shrink(0)))
	if d.Text != "" {
		content.Add(NewScroll(Shrink(1), NewLabel(d.Text, WrapText(), TextColor(Muted))))
	}
	if d.Body != nil {
		content.Add(d.Body)
	}
	var primary *Button
	for _, c := range d.Choices {
		b := NewButton(c.Text, func() {
			if p.Open() {
				p.Close()
				call(c.Do)
			}
		}, MinWidth(76), MinHeight(ControlHeight+2))
		if buttons.Add(b); c.Primary {
			primary = b
			b.Add(Primary())
		}
		if c.Destructive {
			b.Add(Destructive())
		}
	}
	p = s.ShowModal(content.Add(buttons))
	p.Add(onlyIf(PointerDown, func(*Event) bool { return true }, nil))
	if primary != nil {
		p.Add(onlyIf(KeyDown, func(e *Event) bool { return !e.Repeat && e.presses(input.KeyEnter, 0) }, primary.OnPress))
		if buttons.Contains(s.focus) {
			primary.Focus()
		}
	}
	return p
}

// tooltip is the tip that a surface shows, or is waiting to.
type tooltip struct {
	owner *Widget
	timer *Timer
	shown bool
	at    Point
}

const tipDelay = 550 * time.Millisecond

// watchTip starts the wait for the tip of the widget under the pointer.
func (s *Surface) watchTip(under *Widget) {
	w := under
	for w != nil && w.tip == "" {
		w = w.parent
	}
	if w == nil && under != nil && under.shortened != "" {
		w = under
	}
	if w == s.tip.owner {
		return
	}
	delay := tipDelay
	if s.tip.shown {
		delay = 0
	}
	s.hideTip()
	if s.tip.owner = w; w != nil && s.pointer.button == 0 {
		s.tip.timer = s.ui.After(delay, func() {
			s.tip.shown, s.tip.at, s.stale = true, s.pointer.at.Add(Point{X: 4, Y: 20}), true
			if s.tip.at.Y+28 > s.Bounds().H {
				s.tip.at.Y -= 52
			}
		})
	}
}

func (s *Surface) hideTip() {
	s.tip.timer.Stop()
	s.stale = s.stale || s.tip.shown
	s.tip.timer, s.tip.shown = nil, false
}

// Tip returns the text of the tip that is showing, if any.
func (s *Surface) Tip() string {
	if !s.tip.shown {
		return ""
	}
	return cmp.Or(s.tip.owner.tip, s.tip.owner.shortened)
}

func (s *Surface) paintTip() {
	if tip := s.Tip(); tip != "" {
		s.painter.note(tip, s.tip.at)
	}
}
