package ui

import (
	"time"

	"github.com/gibbon-engine/gibbon/runtime/text"
)

// The caret blinks for a while after it moves, and then stays on, so that an idle program draws nothing.
const (
	blinkPeriod = 500 * time.Millisecond
	blinkFor    = 10 * blinkPeriod
)

// layout returns the text as it shows, with what an input method is composing.
func (t *TextField) layout() *text.Layout {
	s, width := t.buffer.text, float32(0)
	if t.composing != "" {
		s = t.shown
	}
	if t.multiline {
		width = t.view.rect.W - 2
	}
	return t.set(s, width)
}

// origin returns the text's corner from the view's.
func (t *TextField) origin() Point {
	if t.multiline {
		return t.scroll.Mul(-1)
	}
	return Point{X: -t.scroll.X, Y: (t.view.rect.H - t.font.lineHeight()) / 2}
}

// caretBox returns the caret from the text's corner.
func (t *TextField) caretBox() Rect {
	offset, layout := t.buffer.caret, t.layout()
	if t.composing != "" {
		offset = min(t.buffer.caret, t.buffer.anchor) + t.composingCaret
	}
	row, height := layout.LineOf(offset), t.font.lineHeight()
	return Rect{X: layout.Lines[row].Caret(offset), Y: float32(row) * height, W: 1, H: height}
}

func (t *TextField) caretRect() Rect { return t.caretBox().Add(t.origin()).Add(t.view.rect.Min()) }

func (t *TextField) wheel(e *Event) {
	old := t.scroll
	t.scroll.Y -= e.Delta.Y * wheelStep
	if t.limitScroll(); t.multiline && t.scroll != old {
		e.Accept()
		t.Redraw()
	}
}

func (t *TextField) limitScroll() {
	layout, room := t.layout(), t.view.rect
	t.scroll.X = max(min(t.scroll.X, layout.Width+2-room.W), 0)
	t.scroll.Y = max(min(t.scroll.Y, float32(len(layout.Lines))*t.font.lineHeight()-room.H), 0)
}

// field draws the box of something that values are typed into.
func (p *Painter) field(w *Widget, active bool) {
	border, radius := p.lit(w, p.Color(Line)), p.theme.Radius
	if active {
		border = p.Color(Accent)
	}
	if w.look.radius > 0 {
		radius = w.look.radius
	}
	if !w.hints.flat && w.look.background == nil {
		p.box(p.Bounds(), radius, p.Color(Field), 1, border)
	} else if active && !w.hints.flat {
		p.Outline(p.Bounds(), w.look.radius, 1, Accent)
	}
}

func (t *TextField) drawBox(p *Painter) { p.field(t.Widget, t.Focused()) }

func (t *TextField) drawText(p *Painter) {
	layout, caret, focused := t.layout(), t.caretBox(), t.Focused()
	if t.follow && focused {
		t.scroll.X = min(max(t.scroll.X, caret.X+2-t.view.rect.W), caret.X)
		t.scroll.Y = min(max(t.scroll.Y, caret.Max().Y-t.view.rect.H), caret.Y)
		t.follow = false
	}
	t.limitScroll()
	origin := t.origin()
	start, end := t.buffer.selection()
	if t.composing != "" {
		end = start + len(t.composing)
	}
	for i := 0; i < len(layout.Lines) && focused && start < end; i++ {
		layout.Lines[i].Spans(start, end, func(left, right float32) {
			r := Rect{X: left, Y: float32(i) * caret.H, W: right - left, H: caret.H}.Add(origin)
			if t.composing != "" {
				p.fill(Rect{X: r.X, Y: r.Max().Y - 1, W: r.W, H: 1}, 0, p.color)
			} else {
				p.fill(r, 0, p.Color(Selection).Mix(p.Color(Accent), 0.25))
			}
		})
	}
	if t.buffer.text == "" && t.composing == "" {
		p.Text(t.placeholder, origin, 0, Faint)
	}
	p.lines(layout, t.font, origin, p.color)
	if !focused || p.surface.inactive || t.ReadOnly {
		return
	}
	age := p.surface.ui.now - t.since
	if age < blinkFor {
		p.Again(blinkPeriod - age%blinkPeriod)
	}
	if age >= blinkFor || age/blinkPeriod%2 == 0 {
		p.fill(caret.Add(origin), 0, p.color)
	}
}
