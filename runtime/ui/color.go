package ui

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A ColorField shows a colour, and opens a picker when it is pressed. Colours are
// sRGB components and an alpha, from 0 to 1.
type ColorField struct {
	*Widget
	// OnChange is as for a [Number].
	OnChange func(c [4]float32, done bool)
	// Opaque leaves the alpha out of the picker.
	Opaque bool
	value  [4]float32
	label  *Label
	mixed  bool
}

// NewColorField returns a colour field.
func NewColorField(c [4]float32, onChange func(c [4]float32, done bool), parts ...Part) *ColorField {
	f := &ColorField{OnChange: onChange, label: NewLabel("")}
	f.Widget = Row(MinHeight(ControlHeight), Pad(0, 8, 0, 4), Gap(8), pressable(f.open), OnPaint(func(p *Painter) { p.field(f.Widget, false) }),
		Column(Size(30, 18), OnPaint(func(p *Painter) {
			if !f.mixed {
				p.swatch(p.Bounds(), FromFloats(f.value))
			}
		})), f.label)
	f.SetValue(c)
	f.Add(parts...)
	return f
}

// Value returns the colour.
func (f *ColorField) Value() [4]float32 { return f.value }

// SetValue changes the colour, without calling OnChange.
func (f *ColorField) SetValue(c [4]float32) {
	change(f.Widget, &f.value, c)
	f.mixed = false
	f.label.SetText(FromFloats(c).String())
}

// SetMixed shows that the field stands for colours that differ.
func (f *ColorField) SetMixed() {
	f.mixed = true
	f.label.SetText(mixedText)
}

func (f *ColorField) open() {
	picker := NewColorPicker(f.value, func(c [4]float32, done bool) {
		if f.SetValue(c); f.OnChange != nil {
			f.OnChange(c, done)
		}
	}, Pad(10))
	picker.alpha.SetVisible(!f.Opaque)
	f.surface.ShowPopup(picker, f.rect.Inset(-2))
}

// String returns #RRGGBB, with AA if it is not opaque.
func (c Color) String() string {
	if c.A == 255 {
		return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02X%02X%02X%02X", c.R, c.G, c.B, c.A)
}

func (p *Painter) checker(r Rect) {
	const side = 6
	p.fill(r, 0, Hex(0xc8c8c8))
	for row := 0; float32(row*side) < r.H; row++ {
		for x := float32(row % 2 * side); x < r.W; x += 2 * side {
			p.fill(Rect{X: r.X + x, Y: r.Y + float32(row*side), W: side, H: side}.Intersect(r), 0, Hex(0x8c8c8c))
		}
	}
}

func (p *Painter) swatch(r Rect, c Color) {
	if c.A < 255 {
		p.checker(r.Inset(1))
	}
	p.box(r, 3, c, 1, p.Color(Hover))
}

// A ColorPicker picks a colour by hue, saturation and value, or by its hexadecimal digits.
type ColorPicker struct {
	*Widget
	// OnChange is as for a [Number].
	OnChange func(c [4]float32, done bool)
	hsva     [4]float32 // kept, since grey has no hue
	value    [4]float32
	alpha    *Widget
	digits   *TextField
}

// NewColorPicker returns a colour picker.
func NewColorPicker(c [4]float32, onChange func(c [4]float32, done bool), parts ...Part) *ColorPicker {
	k := &ColorPicker{OnChange: onChange, digits: NewTextField("", Grow(1), Name("hex"))}
	k.digits.OnCommit = k.typed
	k.alpha = k.pad(3, -1, Name("alpha"), Height(12), OnPaint(k.drawAlpha))
	k.Widget = Column(Width(236), Gap(10), k.pad(1, 2, Name("shade"), Height(140), OnPaint(k.drawShades)), k.pad(0, -1, Name("hue"), Height(12), OnPaint(k.drawHues)), k.alpha,
		Row(Gap(8), Column(Size(44, ControlHeight), OnPaint(func(p *Painter) { p.swatch(p.Bounds(), FromFloats(k.value)) })), k.digits))
	k.SetValue(c)
	k.Add(parts...)
	return k
}

// pad returns a widget that sets one component from left to right and, unless it is -1, another from the bottom up.
func (k *ColorPicker) pad(across, up int, parts ...Part) *Widget {
	move := func(x, y float32, done bool) {
		if k.hsva[across] = share(float64(x)); up >= 0 {
			k.hsva[up] = share(float64(y))
		}
		k.show(fromHSV(k.hsva))
		k.report(done)
	}
	w := Column(Focusable(), Cursor(input.CursorCrosshair), onDrag(func(e *Event) {
		move(e.Local.X/e.Current.rect.W, 1-e.Local.Y/e.Current.rect.H, e.Kind == PointerUp)
	}), On(KeyDown, func(e *Event) {
		if step, _ := arrow(e.Key); step.X != 0 || step.Y != 0 && up >= 0 {
			e.Accept()
			move(k.hsva[across]+step.X/50, k.hsva[max(up, 0)]-step.Y/50, true)
		}
	}))
	w.reactive = true
	return w.Add(parts...)
}

func (k *ColorPicker) show(c [4]float32) {
	k.value = c
	k.digits.SetText(FromFloats(c).String())
	k.Redraw()
}

func (k *ColorPicker) report(done bool) {
	if k.OnChange != nil {
		k.OnChange(k.value, done)
	}
}

// SetValue changes the colour, without calling OnChange.
func (k *ColorPicker) SetValue(c [4]float32) {
	most, least := max(c[0], c[1], c[2]), min(c[0], c[1], c[2])
	if span := most - least; span > 0 {
		for i := range 3 {
			if c[i] == most {
				k.hsva[0] = float32(math.Mod(float64(2*float32(i)+(c[(i+1)%3]-c[(i+2)%3])/span)+6, 6) / 6)
			}
		}
	}
	k.hsva[1], k.hsva[2], k.hsva[3] = share(float64(1-least/most)), share(float64(most)), c[3]
	k.show(c)
}

func fromHSV(hsva [4]float32) (c [4]float32) {
	for i, turn := range [...]float64{5, 3, 1} {
		x := float32(math.Mod(turn+float64(hsva[0])*6, 6))
		c[i] = hsva[2] * (1 - hsva[1]*max(0, min(x, 4-x, 1)))
	}
	c[3] = hsva[3]
	return c
}

func (k *ColorPicker) typed(s string) {
	if s = strings.TrimPrefix(strings.TrimSpace(s), "#"); len(s) == 3 {
		s = string([]byte{s[0], s[0], s[1], s[1], s[2], s[2]})
	}
	bytes, err := hex.DecodeString(s)
	if err != nil || len(bytes) != 3 && len(bytes) != 4 {
		k.show(k.value)
		return
	}
	c := [4]float32{3: 1}
	for i, b := range bytes {
		c[i] = float32(b) / 255
	}
	if !k.alpha.Visible() {
		c[3] = k.value[3]
	}
	k.SetValue(c)
	k.report(true)
}

func hue(h float32) Color { return FromFloats(fromHSV([4]float32{h, 1, 1, 1})) }

func (p *Painter) marker(x, y float32, c Color) {
	r := Rect{X: round(x * p.Size().X), Y: round(y * p.Size().Y)}.Inset(-7)
	p.fill(r.Inset(-1), 8, Hex(0).Fade(0.4))
	p.box(r, 7, c, 2, Hex(0xffffff))
}

func (k *ColorPicker) drawShades(p *Painter) {
	p.Gradient(p.Bounds(), 4, Hex(0xffffff), hue(k.hsva[0]), true)
	p.Gradient(p.Bounds(), 3, Color{}, Hex(0), false)
	p.marker(k.hsva[1], 1-k.hsva[2], FromFloats([4]float32{k.value[0], k.value[1], k.value[2], 1}))
}

func (k *ColorPicker) drawHues(p *Painter) {
	size := p.Size()
	for i := range 6 {
		from := float32(i) / 6
		p.Gradient(Rect{X: from * size.X, W: size.X / 6, H: size.Y}, 0, hue(from), hue(from+1.0/6), true)
	}
	p.marker(k.hsva[0], 0.5, hue(k.hsva[0]))
}

func (k *ColorPicker) drawAlpha(p *Painter) {
	c := FromFloats([4]float32{k.value[0], k.value[1], k.value[2], 1})
	p.checker(p.Bounds())
	p.Gradient(p.Bounds(), 0, c.Fade(0), c, true)
	p.marker(k.hsva[3], 0.5, c)
}
