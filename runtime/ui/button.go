package ui

import (
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// pressable makes a widget call f when it is clicked, or activated by key or gamepad.
func pressable(f func()) Option {
	return func(w *Widget) {
		w.focusable, w.reactive = true, true
		w.Add(OnClick(f), onlyIf(KeyDown, (*Event).activates, f), onlyIf(PointerDown, func(e *Event) bool { return e.Button == input.ButtonLeft }, nil))
	}
}

// A Button calls a function when it is pressed. With a [Background] it draws
// that and its [Border] instead of the theme's box.
type Button struct {
	*Widget
	OnPress func()
	icon    *Icon
	label   *Label
	active  bool
}

// NewButton returns a button, which is named by its text unless given a [Name].
func NewButton(text string, onPress func(), parts ...Part) *Button {
	b := &Button{OnPress: onPress, icon: NewIcon(""), label: NewLabel("")}
	b.Widget = Row(Name(text), MinHeight(ControlHeight), Pad(0, 12), Gap(6), Justify(flex.Center), b.icon, b.label,
		OnPaint(b.draw), pressable(func() { call(b.OnPress) }))
	b.Add(parts...)
	b.SetText(text)
	b.SetIcon(b.hints.glyph)
	return b
}

// NewIconButton returns a square, flat button, which is named by its tip.
func NewIconButton(g Glyph, tip string, onPress func(), parts ...Part) *Button {
	return NewButton("", onPress, append([]Part{WithIcon(g), Flat(), Tip(tip), Name(tip), Pad(0), MinHeight(0), Size(ControlHeight, ControlHeight)}, parts...)...)
}

// SetText changes the text.
func (b *Button) SetText(text string) {
	b.label.SetText(text)
	b.label.SetVisible(text != "")
}

// SetIcon changes the icon. An empty one takes no room.
func (b *Button) SetIcon(g Glyph) {
	b.icon.SetGlyph(g)
	b.icon.SetVisible(g != "")
}

// SetActive gives the button the look of being switched on.
func (b *Button) SetActive(on bool) { change(b.Widget, &b.active, on) }

func (b *Button) draw(p *Painter) {
	box, radius, lit := p.Bounds(), p.theme.Radius, b.hovered && b.Enabled()
	if b.look.radius > 0 || b.look.background != nil {
		radius = b.look.radius
	}
	ink := p.color
	switch {
	case b.look.background != nil:
	case b.hints.fill != nil:
		p.box(box, radius, p.Color(b.hints.fill), 1, p.Color(OnAccent).Fade(0.1))
		ink = p.Color(OnAccent)
	case b.active:
		p.RoundRect(box, radius, Selection)
		ink = p.Color(Accent).Mix(p.Color(Text), 0.6)
	case !b.hints.flat:
		p.box(box, radius, p.Color(Raised), 1, p.Color(Hover))
	case !lit && !b.label.Visible():
		ink = p.Color(Muted)
	}
	if b.text.color == nil {
		p.color = ink
	}
	if lit && b.Captured() {
		p.fill(box, radius, p.Color(Shade).Fade(0.35))
	} else if lit || b.Focused() && p.surface.ring {
		p.RoundRect(box, radius, Hover)
	}
}

// A Checkbox is a box to tick or a switch to flip, with a label.
type Checkbox struct {
	*Widget
	OnChange     func(bool)
	label        *Label
	value, mixed bool
}

// NewCheckbox returns a box to tick, which is named by its text.
func NewCheckbox(text string, value bool, onChange func(bool), parts ...Part) *Checkbox {
	c := new(Checkbox)
	return c.build(text, value, onChange, 16, c.drawBox, parts)
}

// NewToggle returns a switch, which is named by its text.
func NewToggle(text string, value bool, onChange func(bool), parts ...Part) *Checkbox {
	c := new(Checkbox)
	return c.build(text, value, onChange, 28, c.drawSwitch, parts)
}

func (c *Checkbox) build(text string, value bool, onChange func(bool), width float32, draw func(*Painter), parts []Part) *Checkbox {
	c.value, c.OnChange, c.label = value, onChange, NewLabel("")
	mark := Column(OnPaint(draw))
	// The mark grows with the text.
	mark.node.Content = measureFunc(func(_, _ float32) (w, h float32) {
		k := mark.font.size / 13
		return round(width * k), round(16 * k)
	})
	c.Widget = Row(Name(text), MinHeight(ControlHeight-4), Gap(8), mark, c.label, pressable(func() {
		c.SetValue(c.mixed || !c.value)
		tell(c.OnChange, c.value)
	}))
	c.SetText(text)
	c.Add(parts...)
	return c
}

// SetText changes the label.
func (c *Checkbox) SetText(text string) {
	c.label.SetText(text)
	c.label.SetVisible(text != "")
}

// Value reports whether it is on.
func (c *Checkbox) Value() bool { return c.value }

// SetValue turns it on or off, without calling OnChange.
func (c *Checkbox) SetValue(on bool) {
	change(c.Widget, &c.value, on)
	change(c.Widget, &c.mixed, false)
}

// SetMixed shows that it stands for values that differ.
func (c *Checkbox) SetMixed() { change(c.Widget, &c.mixed, true) }

// lit returns a colour, brightened while the pointer is on w.
func (p *Painter) lit(w *Widget, c Color) Color {
	if w.hovered && w.Enabled() || w.Captured() {
		return c.Mix(p.Color(Text), 0.14)
	}
	return c
}

func (w *Widget) accent() Ink {
	if w.hints.fill != nil {
		return w.hints.fill
	}
	return Accent
}

func (c *Checkbox) drawBox(p *Painter) {
	box := p.Bounds()
	if !c.value && !c.mixed {
		p.box(box, box.H/4, p.Color(Field), 1, p.lit(c.Widget, p.Color(Line).Mix(p.Color(Faint), 0.5)))
		return
	}
	p.fill(box, box.H/4, p.lit(c.Widget, p.Color(c.accent())))
	if c.mixed {
		p.RoundRect(Rect{X: box.W / 4, Y: box.H * 7 / 16, W: box.W / 2, H: box.H / 8}, 1, OnAccent)
		return
	}
	corner := Point{X: box.W * 0.43, Y: box.H * 0.69}
	p.Line(Point{X: box.W * 0.26, Y: box.H * 0.52}, corner, box.H*0.11, OnAccent)
	p.Line(corner, Point{X: box.W * 0.75, Y: box.H * 0.33}, box.H*0.11, OnAccent)
}

func (c *Checkbox) drawSwitch(p *Painter) {
	box, track := p.Bounds(), p.Color(Line).Mix(p.Color(Faint), 0.4)
	knob := Rect{W: box.H, H: box.H}
	switch {
	case c.mixed:
		knob.X = (box.W - box.H) / 2
	case c.value:
		knob.X, track = box.W-box.H, p.Color(c.accent())
	}
	p.fill(box, box.H, p.lit(c.Widget, track))
	p.RoundRect(knob.Inset(box.H/8), box.H, OnAccent)
}

// A Dropdown shows one of several choices, and a menu of them when it is pressed.
type Dropdown struct {
	*Widget
	OnChange func(index int)
	label    *Label
	options  []string
	selected int
}

// NewDropdown returns a dropdown.
func NewDropdown(options []string, selected int, onChange func(index int), parts ...Part) *Dropdown {
	d := &Dropdown{OnChange: onChange, label: NewLabel(""), options: options}
	d.Widget = Row(MinHeight(ControlHeight), Pad(0, 5, 0, 9), Gap(6), Justify(flex.SpaceBetween), d.label, NewIcon(IconChevronDown, TextColor(Muted)),
		pressable(d.open), OnPaint(func(p *Painter) {
			p.box(p.Bounds(), p.theme.Radius, p.Color(Raised), 1, p.Color(Hover))
			if d.hovered && d.Enabled() {
				p.RoundRect(p.Bounds(), p.theme.Radius, Hover)
			}
		}))
	d.SetSelected(selected)
	d.Add(parts...)
	return d
}

// Selected returns the index of the choice, or -1.
func (d *Dropdown) Selected() int { return d.selected }

// SetOptions changes the choices.
func (d *Dropdown) SetOptions(options []string) {
	d.options = options
	d.SetSelected(d.selected)
}

// mixedText stands for values that differ.
const mixedText = "—"

// SetSelected changes the choice, without calling OnChange. An index that is
// out of range shows that it stands for values that differ.
func (d *Dropdown) SetSelected(index int) {
	if d.selected = index; index < 0 || index >= len(d.options) {
		d.selected = -1
		d.label.SetText(mixedText)
	} else {
		d.label.SetText(d.options[index])
	}
}

func (d *Dropdown) open() {
	items := make([]MenuItem, len(d.options))
	for i, option := range d.options {
		items[i] = MenuItem{Text: option, Checked: i == d.selected, Do: func() {
			if i != d.selected {
				d.SetSelected(i)
				tell(d.OnChange, i)
			}
		}}
	}
	m := d.surface.showMenu(items, d.rect.Inset(-2), nil)
	m.Add(MinWidth(d.rect.W+4), Font(d.font.face), TextSize(d.font.size))
	d.surface.Layout()
	m.highlight(d.selected, true)
}
