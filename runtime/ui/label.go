package ui

import (
	"image"
	"math"

	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A Label shows text. A line that does not fit ends in an ellipsis, unless it has
// [WrapText], and the whole text is then its tip.
type Label struct {
	*Widget
	content string
}

// NewLabel returns a label.
func NewLabel(text string, parts ...Part) *Label {
	l := &Label{Widget: new(Widget), content: text}
	l.node.Style.Shrink, l.node.Content, l.paint = 1, measureFunc(l.measure), l.draw
	l.Add(parts...)
	return l
}

// Text returns the text.
func (l *Label) Text() string { return l.content }

// SetText changes the text.
func (l *Label) SetText(text string) {
	if change(l.Widget, &l.content, text) {
		l.Relayout()
	}
}

// SetWrap turns [WrapText] on or off.
func (l *Label) SetWrap(on bool) {
	if change(l.Widget, &l.hints.wrap, on) {
		l.Relayout()
	}
}

// SetColor sets the colour of text and icons at and below w. Nil inherits it.
func (w *Widget) SetColor(ink Ink) { change(w, &w.text.color, ink) }

// slack keeps rounding from breaking or cutting a line that just fits.
const slack = 0.05

func (l *Label) layout(width float32) *text.Layout {
	if !l.hints.wrap {
		return l.set(l.content, 0)
	}
	return l.set(l.content, max(width, 1)+slack)
}

func ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

func (l *Label) measure(width, _ float32) (w, h float32) {
	layout := l.layout(width)
	if w = ceil(layout.Width); w > width {
		w = width
	}
	return w, round(float32(len(layout.Lines)) * l.font.lineHeight())
}

func (l *Label) draw(p *Painter) {
	room := l.inner()
	layout, height := l.layout(room.W), l.font.lineHeight()
	lines := layout.Lines[:min(len(layout.Lines), max(1, int(room.H/height+0.3)))]
	top := room.Y
	l.shortened = ""
	if !l.hints.wrap || l.hints.align == flex.Center {
		top += (room.H - float32(len(lines))*height) / 2
	}
	for i := range lines {
		line := &lines[i]
		at := Point{X: room.X, Y: top + l.font.baseline(i)}
		if cut := i == len(lines)-1 && len(lines) < len(layout.Lines); cut || line.Width > room.W+slack {
			l.shortened = l.content
			p.shortened(line, l.font, at, room.W, p.color)
			continue
		}
		switch how := l.hints.align; {
		case how == flex.Center:
			at.X += (room.W - line.Width) / 2
		case (how == flex.End) != (line.RightToLeft && l.hints.wrap):
			at.X += room.W - line.Width
		}
		p.glyphs(line.Glyphs, l.font, at, line.Baseline, p.color)
	}
}

// shortened draws as much of a line as fits with an ellipsis at its end.
func (p *Painter) shortened(line *text.Line, f font, at Point, width float32, c Color) {
	dots := &p.surface.ui.texts.set("…", f, 0).Lines[0]
	if width < dots.Width {
		return
	}
	glyphs, used := line.Glyphs, float32(0)
	for _, g := range glyphs {
		used += g.Advance
	}
	whole := used
	// Glyphs leave by clusters, so that no mark stays without its letter.
	for last := -1; len(glyphs) > 0; {
		end, rest := glyphs[len(glyphs)-1], glyphs[:len(glyphs)-1]
		if line.RightToLeft {
			end, rest = glyphs[0], glyphs[1:]
		}
		if used+dots.Width <= width && end.Offset != last {
			break
		}
		glyphs, used, last = rest, used-end.Advance, end.Offset
	}
	dotsAt := at.Add(Point{X: used})
	if line.RightToLeft {
		dotsAt, at.X = at, at.X+dots.Width-(whole-used)
	}
	p.glyphs(glyphs, f, at, line.Baseline, c)
	p.glyphs(dots.Glyphs, f, dotsAt, dots.Baseline, c)
}

// An Icon shows a [Glyph] in the colour of text. It is 16 points a side unless given a size.
type Icon struct {
	*Widget
	glyph Glyph
}

// NewIcon returns an icon.
func NewIcon(g Glyph, parts ...Part) *Icon {
	i := &Icon{Widget: Column(Size(16, 16)), glyph: g}
	i.paint = func(p *Painter) { p.Icon(i.glyph, i.inner(), nil) }
	i.Add(parts...)
	return i
}

// SetGlyph changes the drawing. An empty one draws nothing.
func (i *Icon) SetGlyph(g Glyph) { change(i.Widget, &i.glyph, g) }

// An Image shows a picture, as large as fits with its proportions kept unless it
// has [Stretch]. It takes no size from the picture, and may have children.
type Image struct {
	*Widget
	source canvas.Source
	view   canvas.View
	tint   Color
	span   float32
	slice  float32
}

// NewImage returns an image. The source may be nil.
func NewImage(source canvas.Source, parts ...Part) *Image {
	m := &Image{Widget: new(Widget), source: source, tint: Hex(0xffffff)}
	m.paint = m.draw
	m.Add(parts...)
	return m
}

// SetSource changes the picture. For new contents of the same source, call [Widget.Redraw].
func (m *Image) SetSource(source canvas.Source) { change(m.Widget, &m.source, source) }

// SetView chooses the mip, the channel and the filter.
func (m *Image) SetView(view canvas.View) { change(m.Widget, &m.view, view) }

// SetSlice makes the picture a frame around the widget's children: its corners of
// that many texels are drawn as so many points, and the rest stretches. Zero undoes it.
func (m *Image) SetSlice(corner float32) { change(m.Widget, &m.slice, corner) }

// SetStretch turns [Stretch] on or off.
func (m *Image) SetStretch(on bool) { change(m.Widget, &m.hints.stretch, on) }

// SetTint multiplies the picture by a colour.
func (m *Image) SetTint(c Color) { change(m.Widget, &m.tint, c) }

// SetField says that the picture is a distance field whose values span that many
// texels, to be filled with the tint. Zero says that it is not.
func (m *Image) SetField(span float32) { change(m.Widget, &m.span, span) }

// PixelSize returns the size that a picture should have to fill the widget exactly.
func (m *Image) PixelSize() (width, height int) {
	var r image.Rectangle
	if m.surface != nil {
		r = m.surface.Pixels(m.inner().Add(m.rect.Min()))
	}
	return r.Dx(), r.Dy()
}

func (m *Image) draw(p *Painter) {
	if m.source == nil {
		return
	}
	if m.slice > 0 {
		p.list.Frame(p.pixels(p.Bounds()), m.source, m.view, m.slice, m.slice*p.Scale(), p.fade(m.tint))
		return
	}
	r := m.inner()
	width, height := m.source.Size()
	whole := Rect{W: float32(width), H: float32(height)}
	if !m.hints.stretch {
		k := min(r.W/whole.W, r.H/whole.H)
		r = Rect{X: r.Center().X - whole.W*k/2, Y: r.Center().Y - whole.H*k/2, W: whole.W * k, H: whole.H * k}
	}
	if m.span > 0 {
		p.list.Field(p.pixels(r), m.source, whole, m.span, p.fade(m.tint))
	} else {
		p.list.Image(p.pixels(r), m.source, m.view, m.look.radius*p.Scale(), p.fade(m.tint))
	}
}
