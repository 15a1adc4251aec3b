package ui

import (
	"math"
	"time"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/wire"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

// A Painter draws one widget, in points from its corner. Boxes are moved to whole
// pixels. A nil ink for text or an icon is the inherited colour.
type Painter struct {
	surface       *Surface
	list          *canvas.List
	theme         *Theme
	current       *Widget
	opacity       float32
	color, shadow Color // of text
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }

// snap returns the whole pixels of a box in points.
func snap(r Rect, scale float32) Rect {
	x, y := round(r.X*scale), round(r.Y*scale)
	return Rect{X: x, Y: y, W: round((r.X+r.W)*scale) - x, H: round((r.Y+r.H)*scale) - y}
}

func (p *Painter) pixels(r Rect) Rect {
	px := snap(r.Add(p.current.rect.Min()), p.surface.scale)
	// A hairline is equally thick wherever it lies.
	if r.W > 0 && r.W <= 2 {
		px.W = p.stroke(r.W)
	}
	if r.H > 0 && r.H <= 2 {
		px.H = p.stroke(r.H)
	}
	return px
}

func (p *Painter) stroke(width float32) float32 {
	if width <= 0 {
		return 0
	}
	return max(1, round(width*p.surface.scale-0.01))
}

func (p *Painter) fade(c Color) canvas.Color { return canvas.Color(c).Fade(p.opacity) }

func (p *Painter) begin(w *Widget) { p.current = w }

// widget draws w and all below it.
func (p *Painter) widget(w *Widget) {
	l := &w.look
	p.begin(w)
	box := p.pixels(p.Bounds())
	seen := !box.Inset(-2 * (l.shadow + 4) * p.surface.scale).Intersect(p.list.Clip).Empty()
	if !w.Visible() || l.transparency == 1 || !seen && (l.clip || len(w.children) == 0) {
		return
	}
	opacity, color, shadow, clip := p.opacity, p.color, p.shadow, p.list.Clip
	if p.opacity *= 1 - l.transparency; w.disabled {
		p.opacity *= 0.45
	}
	if w.text.color != nil {
		p.color = p.Color(w.text.color)
	}
	if w.text.shadow != nil {
		p.shadow = p.Color(w.text.shadow)
	}
	p.ground(w, box)
	inside := clip
	if l.clip {
		inside = clip.Intersect(box)
	}
	if p.list.Clip = inside; w.paint != nil && seen {
		w.paint(p)
	}
	for _, child := range w.children {
		p.list.Clip = inside
		p.widget(child)
	}
	p.begin(w)
	if p.list.Clip = inside; w.over != nil && seen {
		w.over(p)
	}
	if p.list.Clip = clip; w.Focused() && p.surface.ring && w.reactive && w.caret == nil {
		p.ring(box, max(l.radius, p.theme.Radius))
	}
	p.opacity, p.color, p.shadow = opacity, color, shadow
}

// ring marks the focus around a box of pixels. A game's is seen from afar, so is bolder.
func (p *Painter) ring(box Rect, radius float32) {
	width, ink := p.stroke(1.5), Accent
	if p.surface.Arrows {
		width, ink = p.stroke(2.5), Text
	}
	out := width + p.stroke(1)
	p.list.Box(box.Inset(-out), canvas.Box{Radius: radius*p.surface.scale + out, BorderWidth: width, Border: p.fade(p.Color(ink))})
}

// ground draws what the options say of a widget's box.
func (p *Painter) ground(w *Widget, box Rect) {
	l, scale := &w.look, p.surface.scale
	if l.blur > 0 {
		p.list.Backdrop(box, l.radius*scale, l.blur*scale, p.opacity)
	}
	if l.shadow > 0 {
		p.list.Shadow(box.Add(Point{Y: round(l.shadow * scale / 3)}), l.radius*scale, l.shadow*scale, p.fade(p.Color(Shade)))
	}
	if l.background != nil || l.border != nil {
		p.list.Box(box, canvas.Box{
			Fill: p.fade(p.Color(l.background)), Gradient: l.gradient != nil, Across: l.across, To: p.fade(p.Color(l.gradient)),
			Radius: l.radius * scale, BorderWidth: p.stroke(l.borderWidth), Border: p.fade(p.Color(l.border)),
		})
	}
	if w.hovered && l.hover != nil && w.Enabled() {
		p.RoundRect(p.Bounds(), l.radius, l.hover)
	}
}

// Size returns the widget's size.
func (p *Painter) Size() Point { return Point{X: p.current.rect.W, Y: p.current.rect.H} }

// Bounds returns the widget's box, from its own corner.
func (p *Painter) Bounds() Rect { return Rect{W: p.current.rect.W, H: p.current.rect.H} }

// Scale returns the pixels for each point.
func (p *Painter) Scale() float32 { return p.surface.scale }

// Color returns the colour of an ink in the theme.
func (p *Painter) Color(ink Ink) Color { return p.theme.Color(ink) }

func (p *Painter) textColor(ink Ink) Color {
	if ink == nil {
		return p.color
	}
	return p.Color(ink)
}

// Again has the surface drawn again after d, for something that moves.
func (p *Painter) Again(d time.Duration) {
	p.surface.drawAt = min(p.surface.drawAt, p.surface.ui.now+max(d, 1))
}

// ClipTo narrows what the rest of this painting can reach.
func (p *Painter) ClipTo(r Rect) { p.list.Clip = p.list.Clip.Intersect(p.pixels(r)) }

func (p *Painter) box(r Rect, radius float32, fill Color, width float32, border Color) {
	px := p.pixels(r)
	if r.W == r.H && 2*radius >= r.W {
		px.W = px.H // A circle stays round.
	}
	p.list.Box(px, canvas.Box{Fill: p.fade(fill), Radius: radius * p.surface.scale, BorderWidth: p.stroke(width), Border: p.fade(border)})
}

func (p *Painter) fill(r Rect, radius float32, c Color) { p.box(r, radius, c, 0, Color{}) }

// Rect fills a box.
func (p *Painter) Rect(r Rect, ink Ink) { p.fill(r, 0, p.Color(ink)) }

// RoundRect fills a box with round corners.
func (p *Painter) RoundRect(r Rect, radius float32, ink Ink) { p.fill(r, radius, p.Color(ink)) }

// Outline draws a line inside a box's edges.
func (p *Painter) Outline(r Rect, radius, width float32, ink Ink) {
	p.box(r, radius, Color{}, width, p.Color(ink))
}

// Gradient fills a box with one colour turning into another, across it or down it.
func (p *Painter) Gradient(r Rect, radius float32, from, to Color, across bool) {
	p.list.Box(p.pixels(r), canvas.Box{Fill: p.fade(from), Gradient: true, Across: across, To: p.fade(to), Radius: radius * p.surface.scale})
}

// Line draws a line with round ends.
func (p *Painter) Line(from, to Point, width float32, ink Ink) {
	origin, scale := p.current.rect.Min(), p.surface.scale
	p.list.Line(from.Add(origin).Mul(scale), to.Add(origin).Mul(scale), width*scale, p.fade(p.Color(ink)))
}

// Wire returns a pen for lines of a world, whose picture by a camera fills the widget. Its widths are in pixels.
func (p *Painter) Wire(camera render.Camera) wire.Pen {
	return wire.New(p.list, camera, p.pixels(p.Bounds()))
}

// Image draws all of an image.
func (p *Painter) Image(src canvas.Source, r Rect) { p.ImageView(src, r, canvas.View{}) }

// ImageView draws all of an image, shown in a certain way.
func (p *Painter) ImageView(src canvas.Source, r Rect, view canvas.View) {
	p.list.Image(p.pixels(r), src, view, p.current.look.radius*p.surface.scale, p.fade(Hex(0xffffff)))
}

// Icon draws an icon as large as fits in the middle of a box.
func (p *Painter) Icon(g Glyph, r Rect, ink Ink) { p.icon(g, r, p.textColor(ink)) }

func (p *Painter) icon(g Glyph, r Rect, c Color) {
	side := min(round(min(r.W, r.H)*p.surface.scale), maxIconSide)
	if g == "" || !(side > 0) {
		return
	}
	if s := p.surface.ui.sprites.icon(iconKey{g, int(side)}); s.page != nil {
		centre := r.Center().Add(p.current.rect.Min()).Mul(p.surface.scale)
		p.list.Mask(Point{X: round(centre.X - side/2), Y: round(centre.Y - side/2)}, s.page, s.texels, p.fade(c))
	}
}

func (p *Painter) font(size float32) font {
	f := p.current.font
	if size > 0 {
		f.size = size
	}
	return f
}

// TextSize returns the room that [Painter.Text] takes.
func (p *Painter) TextSize(s string, size float32) Point {
	f := p.font(size)
	layout := p.surface.ui.texts.set(s, f, 0)
	return Point{X: layout.Width, Y: float32(len(layout.Lines)) * f.lineHeight()}
}

// Text draws text in the widget's typeface from a top left corner. A size of zero is the widget's.
func (p *Painter) Text(s string, at Point, size float32, ink Ink) {
	f := p.font(size)
	p.lines(p.surface.ui.texts.set(s, f, 0), f, at, p.textColor(ink))
}

func (p *Painter) lines(layout *text.Layout, f font, at Point, c Color) {
	for i := range layout.Lines {
		line := &layout.Lines[i]
		p.glyphs(line.Glyphs, f, Point{X: at.X, Y: at.Y + f.baseline(i)}, line.Baseline, c)
	}
}

// glyphs draws some of a line, whose baseline goes through at.
func (p *Painter) glyphs(glyphs []text.Glyph, f font, at Point, baseline float32, c Color) {
	if p.shadow.A > 0 {
		d := p.stroke(f.size/16) / p.surface.scale
		p.run(glyphs, f, at.Add(Point{X: d, Y: d}), baseline, p.shadow)
	}
	p.run(glyphs, f, at, baseline, c)
}

func (p *Painter) run(glyphs []text.Glyph, f font, at Point, baseline float32, c Color) {
	scale, sprites, color := p.surface.scale, &p.surface.ui.sprites, p.fade(c)
	at = at.Add(p.current.rect.Min()).Mul(scale)
	at = Point{X: round(at.X), Y: round(at.Y)}
	size := f.size * scale
	maskSize := max(round(size*8), 1) / 8 // so that a size that is animated makes few
	reach := p.list.Clip.Inset(-4 * size)
	if at.Y < reach.Y || at.Y > reach.Max().Y {
		return
	}
	for i := range glyphs {
		g := &glyphs[i]
		x, y := at.X+g.X*scale, at.Y+(g.Y-baseline)*scale
		if x < reach.X || x > reach.Max().X {
			continue
		}
		if size <= maxMaskSize {
			step := int(round(x * phases))
			phase := step & (phases - 1)
			if s := sprites.glyph(glyphKey{g.Font, g.ID, uint16(phase), maskSize}); s.page != nil {
				p.list.Mask(s.offset.Add(Point{X: float32((step - phase) / phases), Y: round(y)}), s.page, s.texels, color)
			}
		} else if s := sprites.glyph(glyphKey{font: g.Font, id: g.ID}); s.page != nil {
			em, span := g.Font.FieldScale()
			k := size / em
			p.list.Field(Rect{X: x + s.offset.X*k, Y: y + s.offset.Y*k, W: s.texels.W * k, H: s.texels.H * k}, s.page, s.texels, span, color)
		}
	}
}

// note draws a little box of text near a point of the surface, and wholly on it.
func (p *Painter) note(s string, at Point) {
	p.begin(p.surface.Root)
	f := p.font(p.theme.TextSize - 1)
	layout := p.surface.ui.texts.set(s, f, 360)
	r := keepInside(Rect{X: at.X, Y: at.Y, W: layout.Width + 16, H: float32(len(layout.Lines))*f.lineHeight() + 8}, p.surface.Bounds().Inset(4))
	p.list.Shadow(p.pixels(r.Add(Point{Y: 2})), p.theme.Radius, 6*p.surface.scale, p.fade(p.Color(Shade)))
	p.box(r, p.theme.Radius, p.Color(Overlay), 1, p.Color(Line).Mix(p.Color(Faint), 0.25))
	p.lines(layout, f, r.Min().Add(Point{X: 8, Y: 4}), p.Color(Text))
}

func keepInside(r, bounds Rect) Rect {
	r.X, r.Y = max(min(r.X, bounds.Max().X-r.W), bounds.X), max(min(r.Y, bounds.Max().Y-r.H), bounds.Y)
	return r
}
