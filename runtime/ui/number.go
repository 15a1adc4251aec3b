package ui

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A Number is a field for a number. Dragging it sideways changes the value, ten
// times more slowly with Shift. A click or Enter lets one be typed, or a sum such as 3*1.5.
type Number struct {
	*Widget
	// OnChange is called with done false during a drag, and with done true once
	// at its end, or for a value that was typed.
	OnChange func(value float64, done bool)
	// Min and Max bound the value if Min is below Max.
	Min, Max float64
	// Step is what the arrow keys add, and what a drag moves by. Zero picks one.
	Step    float64
	Integer bool
	// Room, where set, is how many characters fit. Decimals give way to it, except while one is typed.
	Room int

	value, dragged float64
	mixed, moving  bool
	prefix, label  *Label
	editor         *TextField
}

// NewNumber returns a number field.
func NewNumber(value float64, onChange func(value float64, done bool), parts ...Part) *Number {
	n := &Number{OnChange: onChange, prefix: NewLabel("", Hidden(), Shrink(0), Bold(), TextSize(11)), label: NewLabel("")}
	n.editor = NewTextField("", Hidden(), Flat(), Grow(1), Pad(0), MinWidth(0), MinHeight(0), On(FocusOut, func(*Event) { n.finish(true) }))
	n.Widget = Row(MinHeight(ControlHeight), MinWidth(40), Pad(0, 8), Gap(6), Focusable(), Cursor(input.CursorResizeEW), n.prefix, n.label, n.editor,
		onDrag(n.drag), On(KeyDown, n.key), OnPaint(func(p *Painter) { p.field(n.Widget, n.editor.Visible() || n.moving || n.Focused()) }),
		On(FocusIn, func(e *Event) {
			if e.Target == n.Widget && n.surface.ring && !n.skipped && !n.surface.Arrows {
				n.edit()
			}
		}))
	n.reactive = true
	n.SetValue(value)
	n.Add(parts...)
	return n
}

// Value returns the value.
func (n *Number) Value() float64 { return n.value }

// SetValue changes the value, without calling OnChange.
func (n *Number) SetValue(value float64) {
	n.value, n.mixed = value, false
	decimals := 4
	for n.Room > 0 && decimals > 0 && utf8.RuneCountInString(formatNumber(value, decimals)) > n.Room {
		decimals--
	}
	if decimals == 0 && math.Abs(value) >= 10 {
		value = math.Round(value)
	}
	n.label.SetText(formatNumber(value, decimals))
}

// SetMixed shows that the field stands for values that differ.
func (n *Number) SetMixed() {
	n.mixed = true
	n.label.SetText(mixedText)
}

// SetPrefix puts a short label, such as an axis, before the value.
func (n *Number) SetPrefix(text string, ink Ink) {
	n.prefix.SetText(text)
	n.prefix.SetColor(ink)
	n.prefix.SetVisible(text != "")
}

// formatNumber writes at most that many decimals, unless they would hide a small value.
func formatNumber(x float64, decimals int) string {
	if size := math.Abs(x); size >= 1e15 || size > 0 && size < math.Pow10(1-decimals) {
		return strconv.FormatFloat(x, 'g', max(decimals, 1), 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x+0, 'f', max(decimals, 1), 64), "0"), ".")
}

func (n *Number) step() float64 {
	switch {
	case n.Step > 0:
		return n.Step
	case n.Integer:
		return 1
	}
	return 0.01
}

func (n *Number) limit(x float64) float64 {
	if n.Min < n.Max {
		return min(max(x, n.Min), n.Max)
	}
	return x
}

func (n *Number) set(x float64, done bool) {
	if n.Integer {
		x = math.Round(x)
	}
	if x = n.limit(x); x == n.value && !n.mixed && (!done || !n.moving) {
		return
	}
	if n.SetValue(x); n.OnChange != nil {
		n.OnChange(x, done)
	}
}

// roundTo returns the nearest multiple of step, without the noise of binary fractions.
func roundTo(x, step float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(x/step)*step, 'g', 14, 64), 64)
	return x
}

func (n *Number) drag(e *Event) {
	switch {
	case e.Kind == PointerDown:
		n.dragged = n.value
	case e.Kind == PointerMove && n.surface.pointer.far:
		step := n.step()
		speed := step
		if n.Step > 0 || n.Integer {
			speed /= 4
		}
		if e.Mods&input.Shift != 0 {
			if speed /= 10; n.Step == 0 {
				step /= 10
			}
		}
		n.moving, n.dragged = true, n.limit(n.dragged+float64(e.Delta.X)*speed)
		n.set(roundTo(n.dragged, step), false)
	case e.Kind == PointerUp && n.moving:
		n.set(n.value, true)
		n.moving = false
	case e.Kind == PointerUp && !e.Cancelled:
		n.edit()
	}
}

func (n *Number) edit() {
	if !n.Shown() {
		return
	}
	if n.editor.SetText(""); !n.mixed {
		n.editor.SetText(formatNumber(n.value, 6))
	}
	n.skipped = true // The editor stands for it, so Shift+Tab leaves.
	n.label.SetVisible(false)
	n.editor.SetVisible(true)
	n.editor.Focus()
	n.editor.SelectAll()
}

// finish ends typing. What is not a number changes nothing.
func (n *Number) finish(keep bool) {
	if n.label.Visible() {
		return
	}
	typed, changed := n.editor.Text(), n.editor.Text() != n.editor.committed
	n.label.SetVisible(true)
	if n.editor.Focused() {
		n.Focus()
	}
	n.editor.SetVisible(false)
	n.skipped = false
	if x, ok := calculate(typed); ok && keep && (changed || n.mixed || typed != formatNumber(n.value, 6)) {
		n.set(x, true)
	}
}

func (n *Number) key(e *Event) {
	typing := n.editor.Visible()
	switch step, _ := arrow(e.Key); {
	case typing && (e.Key == input.KeyEnter || e.Key == input.KeyEscape):
		n.finish(e.Key == input.KeyEnter)
	case !typing && e.presses(input.KeyEnter, 0):
		n.edit()
	case step.Y != 0 && !e.fromPad && !n.surface.Arrows || step.X != 0 && !typing:
		n.finish(true)
		n.set(roundTo(n.value+float64(step.X-step.Y)*n.step(), n.step()), true)
	default:
		return
	}
	e.Accept()
}

// calculate reads numbers joined by + - * and /. A comma is a decimal point.
func calculate(s string) (sum float64, ok bool) {
	s = strings.NewReplacer(" ", "", ",", ".").Replace(strings.ToLower(s))
	term, operator := 0.0, byte('+')
	for {
		end := min(1, len(s))
		for end < len(s) && (!strings.ContainsAny(s[end:end+1], "+-*/") || s[end-1] == 'e') {
			end++
		}
		x, err := strconv.ParseFloat(s[:end], 64)
		if err != nil {
			return 0, false
		}
		switch operator {
		case '+':
			sum, term = sum+term, x
		case '-':
			sum, term = sum+term, -x
		case '*':
			term *= x
		default:
			term /= x
		}
		if end == len(s) {
			sum += term
			return sum, !math.IsNaN(sum) && !math.IsInf(sum, 0)
		}
		operator, s = s[end], s[end+1:]
	}
}

// A Slider picks a number in a range.
type Slider struct {
	*Widget
	// OnChange is as for a [Number].
	OnChange func(value float64, done bool)
	Min, Max float64
	// Step, if above zero, is the distance between values.
	Step  float64
	value float64
}

// NewSlider returns a slider.
func NewSlider(value, least, most float64, onChange func(value float64, done bool), parts ...Part) *Slider {
	s := &Slider{OnChange: onChange, Min: least, Max: most, value: value}
	s.Widget = Column(MinHeight(ControlHeight-4), MinWidth(60), Focusable(), OnPaint(s.draw), On(KeyDown, s.key), onDrag(func(e *Event) {
		knob := s.knob()
		s.set(s.Min+(s.Max-s.Min)*float64((e.Local.X-knob/2)/max(s.rect.W-knob, 1)), e.Kind == PointerUp)
	}))
	s.reactive = true
	s.Add(parts...)
	return s
}

// Value returns the value.
func (s *Slider) Value() float64 { return s.value }

// SetValue changes the value, without calling OnChange.
func (s *Slider) SetValue(value float64) { change(s.Widget, &s.value, value) }

func (s *Slider) set(x float64, done bool) {
	if s.Step > 0 {
		x = s.Min + roundTo(x-s.Min, s.Step)
	}
	if (change(s.Widget, &s.value, min(max(x, s.Min), s.Max)) || done) && s.OnChange != nil {
		s.OnChange(s.value, done)
	}
}

func (s *Slider) key(e *Event) {
	if direction, _ := arrow(e.Key); direction.X != 0 {
		step := s.Step
		if step <= 0 {
			step = (s.Max - s.Min) / 20
		}
		e.Accept()
		s.set(s.value+float64(direction.X)*step, true)
	}
}

func (s *Slider) knob() float32 { return 2 * round(s.font.size*7/13) }

// share returns x held within 0 to 1, with NaN as 0.
func share(x float64) float32 { return float32(outline.Clamp(x, 0, 1)) }

func (s *Slider) draw(p *Painter) {
	size, knob := p.Size(), s.knob()
	x, thickness := share((s.value-s.Min)/(s.Max-s.Min))*(size.X-knob), 2*round(knob/7)
	track := Rect{Y: (size.Y - thickness) / 2, W: size.X, H: thickness}
	p.RoundRect(track, thickness, Line)
	track.W = x + knob/2
	p.RoundRect(track, thickness, s.accent())
	box := Rect{X: round(x*p.Scale()) / p.Scale(), Y: (size.Y - knob) / 2, W: knob, H: knob}
	if s.hovered && s.Enabled() || s.Captured() {
		p.RoundRect(box.Inset(-3), knob, Selection)
	}
	p.box(box, knob, p.Color(OnAccent), 1, p.Color(Shade).Fade(0.7))
}

// A Progress is a bar that fills.
type Progress struct {
	*Widget
	value float64
}

// NewProgress returns an empty bar.
func NewProgress(parts ...Part) *Progress {
	b := new(Progress)
	b.Widget = Column(Height(6), MinWidth(40), OnPaint(b.draw)).Add(parts...)
	return b
}

// SetValue fills the bar, from 0 to 1. Below zero it moves to and fro, for work of unknown length.
func (b *Progress) SetValue(value float64) { change(b.Widget, &b.value, value) }

func (b *Progress) draw(p *Painter) {
	bar, radius := p.Bounds(), b.look.radius
	if b.look.background == nil {
		radius = bar.H
		p.RoundRect(bar, radius, Line)
	}
	if b.value < 0 {
		bar.X, bar.W = bar.W*0.35*float32(1-math.Cos(p.surface.ui.now.Seconds()*3)), bar.W*0.3
		p.Again(time.Second / 30)
	} else {
		bar.W *= share(b.value)
	}
	p.RoundRect(bar, radius, b.accent())
}
