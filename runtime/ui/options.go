package ui

import (
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// An Option sets something on the widget that it is given to.
type Option func(w *Widget)

func (o Option) applyTo(w *Widget) {
	if o != nil {
		o(w)
		w.Redraw()
	}
}

// Parts returns several parts as one.
func Parts(parts ...Part) Option { return func(w *Widget) { w.Add(parts...) } }

// Auto stands for a length that is not given. It is NaN, and is never assigned.
var Auto = flex.Unbounded()

// Layout changes any part of the flexbox style.
func Layout(edit func(s *flex.Style)) Option {
	return func(w *Widget) {
		old := w.node.Style
		if edit(&w.node.Style); old != w.node.Style {
			w.Relayout()
		}
	}
}

// Grow gives the widget a share of its parent's length, whatever it holds, as CSS's `flex` does.
func Grow(share float32) Option {
	return Layout(func(s *flex.Style) { s.Grow, s.Shrink, s.Basis = share, 1, flex.Units(0) })
}

// Shrink sets how readily the widget gives way where there is too little room.
func Shrink(share float32) Option { return Layout(func(s *flex.Style) { s.Shrink = share }) }

// Width fixes the width.
func Width(x float32) Option { return Layout(func(s *flex.Style) { s.Size[flex.X] = flex.Units(x) }) }

// Height fixes the height.
func Height(x float32) Option { return Layout(func(s *flex.Style) { s.Size[flex.Y] = flex.Units(x) }) }

// Size fixes both.
func Size(width, height float32) Option {
	return Layout(func(s *flex.Style) { s.Size = [2]flex.Length{flex.Units(width), flex.Units(height)} })
}

// MinWidth sets the least width.
func MinWidth(x float32) Option { return Layout(func(s *flex.Style) { s.Min[flex.X] = flex.Units(x) }) }

// MinHeight sets the least height.
func MinHeight(x float32) Option {
	return Layout(func(s *flex.Style) { s.Min[flex.Y] = flex.Units(x) })
}

// MaxWidth sets the greatest width.
func MaxWidth(x float32) Option { return Layout(func(s *flex.Style) { s.Max[flex.X] = flex.Units(x) }) }

// MaxHeight sets the greatest height.
func MaxHeight(x float32) Option {
	return Layout(func(s *flex.Style) { s.Max[flex.Y] = flex.Units(x) })
}

// Sides reads lengths as CSS does: all sides; vertical and horizontal; top,
// horizontal and bottom; or top, right, bottom and left.
func Sides(x ...float32) flex.Edges {
	switch len(x) {
	case 0:
		return flex.Edges{}
	case 1:
		return flex.Edges{x[0], x[0], x[0], x[0]}
	case 2:
		return flex.Edges{x[1], x[0], x[1], x[0]}
	case 3:
		return flex.Edges{x[1], x[0], x[1], x[2]}
	}
	return flex.Edges{x[3], x[0], x[1], x[2]}
}

// Pad sets the room inside the edges, as [Sides] reads it.
func Pad(x ...float32) Option { return Layout(func(s *flex.Style) { s.Padding = Sides(x...) }) }

// Margin sets the room outside the edges, as [Sides] reads it.
func Margin(x ...float32) Option { return Layout(func(s *flex.Style) { s.Margin = Sides(x...) }) }

// Gap sets the room between children.
func Gap(x float32) Option { return Layout(func(s *flex.Style) { s.Gap = [2]float32{x, x} }) }

// Wrap starts a new line where children do not fit.
func Wrap() Option { return Layout(func(s *flex.Style) { s.Wrap = flex.Wrap }) }

// Justify places the children along the direction.
func Justify(how flex.Align) Option { return Layout(func(s *flex.Style) { s.Justify = how }) }

// AlignItems places the children across the direction.
func AlignItems(how flex.Align) Option { return Layout(func(s *flex.Style) { s.AlignItems = how }) }

// AlignSelf overrides the parent's AlignItems.
func AlignSelf(how flex.Align) Option { return Layout(func(s *flex.Style) { s.AlignSelf = how }) }

// Absolute takes the widget out of the flow, to these distances from its parent's edges. Any may be [Auto].
func Absolute(top, right, bottom, left float32) Option {
	return Layout(func(s *flex.Style) {
		s.Absolute, s.Inset = true, [4]flex.Length{flex.Units(left), flex.Units(top), flex.Units(right), flex.Units(bottom)}
	})
}

// Fill makes the widget cover its parent, out of the flow.
func Fill() Option { return Absolute(0, 0, 0, 0) }

type measureFunc func(width, height float32) (w, h float32)

func (f measureFunc) Measure(width, height float32) (w, h float32) { return f(width, height) }

// Arrange replaces flexbox for the widget's children: once its own box is known,
// f calls [Widget.Place] on each visible one. They do not add to its size.
func Arrange(f func()) Option {
	return func(w *Widget) {
		w.arrange, w.node.Content = f, measureFunc(func(_, _ float32) (w, h float32) { return 0, 0 })
		w.Relayout()
	}
}

// Background fills the widget.
func Background(ink Ink) Option { return func(w *Widget) { w.look.background = ink } }

// Gradient makes the background turn into another ink, along a row or down a column.
func Gradient(to Ink, along flex.Direction) Option {
	return func(w *Widget) { w.look.gradient, w.look.across = to, along.Axis() == flex.X }
}

// HoverBackground is laid over the background while the pointer is on the widget.
func HoverBackground(ink Ink) Option { return func(w *Widget) { w.look.hover, w.reactive = ink, true } }

// Border draws a line inside the edges. It takes no room.
func Border(width float32, ink Ink) Option {
	return func(w *Widget) { w.look.borderWidth, w.look.border = width, ink }
}

// Radius rounds the corners.
func Radius(r float32) Option { return func(w *Widget) { w.look.radius = r } }

// Shadow casts a soft shadow that reaches that far.
func Shadow(blur float32) Option { return func(w *Widget) { w.look.shadow = blur } }

// Blur blurs what lies behind the widget, with that standard deviation.
func Blur(r float32) Option { return func(w *Widget) { w.look.blur = r } }

// Opacity fades each thing that the widget and its children draw.
func Opacity(a float32) Option {
	return func(w *Widget) { w.look.transparency = 1 - min(max(a, 0), 1) }
}

// Clip hides what reaches outside the widget.
func Clip() Option { return func(w *Widget) { w.look.clip = true } }

// Hidden is [Widget.SetVisible] with false.
func Hidden() Option { return func(w *Widget) { w.SetVisible(false) } }

// Disabled is [Widget.SetEnabled] with false.
func Disabled() Option { return func(w *Widget) { w.SetEnabled(false) } }

// Name is [Widget.SetName].
func Name(name string) Option { return func(w *Widget) { w.name = name } }

// Tip is [Widget.SetTip].
func Tip(tip string) Option { return func(w *Widget) { w.tip = tip } }

// Focusable lets the widget take the keyboard.
func Focusable() Option { return func(w *Widget) { w.focusable = true } }

// Passive lets the pointer through the widget, though not through its children.
func Passive() Option { return func(w *Widget) { w.passive = true } }

// Cursor sets the pointer's shape over the widget.
func Cursor(c input.Cursor) Option { return func(w *Widget) { w.cursor = c } }

// OnPaint draws over the widget's background, under its children.
func OnPaint(f func(p *Painter)) Option { return func(w *Widget) { w.paint = f } }

// OnPaintOver draws over the widget's children.
func OnPaintOver(f func(p *Painter)) Option { return func(w *Widget) { w.over = f } }

// TextColor sets the colour of text and icons at and below the widget.
func TextColor(ink Ink) Option { return func(w *Widget) { w.text.color = ink } }

// TextShadow sets text at and below the widget off from what is behind it. Nil inherits it.
func TextShadow(ink Ink) Option { return func(w *Widget) { w.text.shadow = ink } }

func textOption(edit func(t *textStyle)) Option {
	return func(w *Widget) {
		old := w.text
		if edit(&w.text); old != w.text {
			w.restyle()
		}
	}
}

// TextSize sets the length of an em at and below the widget. Zero inherits it.
func TextSize(size float32) Option { return textOption(func(t *textStyle) { t.size = size }) }

// Bold chooses the theme's bold typeface at and below the widget.
func Bold() Option { return Weight(true) }

// Weight is [Bold], or with false undoes it.
func Weight(heavy bool) Option {
	return textOption(func(t *textStyle) {
		if t.weight = inherited; heavy {
			t.weight = bold
		}
	})
}

// Font chooses a typeface at and below the widget. Nil inherits it.
func Font(face *Typeface) Option { return textOption(func(t *textStyle) { t.face = face }) }

// WrapText makes a label break its lines, where it would end in an ellipsis.
func WrapText() Option {
	return func(w *Widget) {
		w.hints.wrap = true
		w.Relayout()
	}
}

// TextAlign places a label's lines at its start, centre or end. The start of a
// paragraph that runs from right to left is on the right, where it is wrapped.
func TextAlign(how flex.Align) Option { return func(w *Widget) { w.hints.align = how } }

// WithIcon puts an icon at the start of a button or a text field that is being made.
func WithIcon(g Glyph) Option { return func(w *Widget) { w.hints.glyph = g } }

// Tinted gives a button, a slider or a progress bar a strong colour.
func Tinted(ink Ink) Option { return func(w *Widget) { w.hints.fill = ink } }

// Primary marks a button as the main action.
func Primary() Option { return Tinted(Accent) }

// Destructive marks a button as one that loses something.
func Destructive() Option { return Tinted(Danger) }

// Flat leaves out a button's or a text field's own box.
func Flat() Option { return func(w *Widget) { w.hints.flat = true } }

// Stretch makes an image fill its widget, whatever its proportions.
func Stretch() Option { return func(w *Widget) { w.hints.stretch = true } }
