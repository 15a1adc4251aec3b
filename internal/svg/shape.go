package svg

import (
	"image/color"

	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/svg/syntax"
)

// A geometry is a path with what is known of it. Instances of an element share one.
type geometry struct {
	path   outline.Path
	bounds rect
	isRect bool // the path is exactly its bounds
}

// A shape is a geometry and how it is painted.
type shape struct {
	*geometry
	fill, stroke paint
	rule         outline.FillRule
	pen          outline.Stroke
	strokeFirst  bool
	crisp        bool
	fixedStroke  bool // it should keep its width however it is scaled
}

// A paint is a gradient, a bitmap, a pattern or else a colour. The zero value paints nothing.
type paint struct {
	color    color.NRGBA
	gradient *gradient
	bitmap   *bitmap
	pattern  *pattern
	tile     layer  // the pattern's pixels, while it is being drawn
	space    matrix // from the space of any of those to user space
	opacity  float64
	nearest  bool
}

func (p *paint) solid() bool { return p.gradient == nil && p.bitmap == nil && p.pattern == nil }

func (p *paint) visible() bool { return p.opacity > 0 && (p.color.A > 0 || !p.solid()) }

func shapeNode(line int, s *shape) *node {
	n := &node{line: line, transform: outline.Identity(), opacity: 1, shape: s, bounds: s.bounds, extent: outline.NoRect()}
	if s.stroke.visible() {
		n.extent = s.bounds.Grow(s.pen.Reach())
	} else if s.fill.visible() {
		n.extent = s.bounds
	}
	return n
}

func rectNode(line int, r rect, fill paint) *node {
	g := &geometry{bounds: r, isRect: true}
	g.path.Rect(r)
	return shapeNode(line, &shape{geometry: g, fill: fill})
}

func (b *builder) shape(e *element, s *style) *node {
	g := b.geometry(e, s)
	if !g.bounds.Valid() {
		return nil
	}
	sh := &shape{geometry: g, rule: s.fillRule, strokeFirst: s.order.strokeFirst, crisp: s.crisp}
	switch {
	case s.invisible: // It still counts for its group's bounds.
	case b.clipping:
		sh.fill, sh.rule = paint{color: black, opacity: 1}, s.clipRule
	default:
		sh.fill = b.paint(e, s, "fill", s.fill, s.fillOpacity, g.bounds)
		if width := s.strokeWidth.resolve(diagonal(b.viewport), s.fontSize); width > 0 {
			if sh.stroke = b.paint(e, s, "stroke", s.stroke, s.strokeOpacity, g.bounds); sh.stroke.visible() {
				sh.pen, sh.fixedStroke = b.pen(e, s, g, width), s.fixedStroke
			}
		}
		if s.markers != [3]string{} && e.tag != "rect" && e.tag != "circle" && e.tag != "ellipse" {
			return b.marked(shapeNode(e.line, sh), e, s)
		}
	}
	return shapeNode(e.line, sh)
}

func (b *builder) pen(e *element, s *style, g *geometry, width float64) outline.Stroke {
	pen := outline.Stroke{Width: width, Cap: s.lineCap, Join: s.lineJoin, MiterLimit: s.miterLimit}
	if len(s.dashes) == 0 || !b.spend(e.line, 32*len(s.dashes)+4*len(g.path.Points)) {
		return pen
	}
	scale := 1.0
	if stated := b.number(e, "pathLength", 0); stated > 0 {
		scale = b.pathLength(e, g) / stated
	}
	resolve := func(l length) float64 { return float64(l.resolve(diagonal(b.viewport), s.fontSize) * scale) }
	pen.DashOffset = resolve(s.dashOffset)
	for _, l := range s.dashes {
		pen.Dashes = append(pen.Dashes, resolve(l))
	}
	if !(pen.DashCount(&g.path) <= maxDashes) {
		b.lose(e.line, CodeLimit, "use longer dashes", "the stroke has more than %d dashes, and is drawn solid", maxDashes)
		pen.Dashes = nil
	}
	return pen
}

func (b *builder) pathLength(e *element, g *geometry) float64 {
	var line []point
	sum := 0.0
	for seg := range g.path.Segments() {
		from := seg.P[0]
		if line = seg.Flatten(line[:0], max(diagonal(g.bounds.Size())/4096, 1e-9)); !b.spend(e.line, len(line)) {
			break
		}
		for _, to := range line {
			sum, from = sum+to.Sub(from).Len(), to
		}
	}
	return sum
}

// number returns an attribute that is a plain number.
func (b *builder) number(e *element, name string, otherwise float64) float64 {
	s := syntax.Scan(e.attr(name))
	if x, ok := s.Number(); ok && s == "" {
		return x
	}
	b.badAttr(e, name, e.attr(name))
	return otherwise
}

func (b *builder) geometry(e *element, s *style) *geometry {
	if e.geometry != nil {
		return e.geometry
	}
	g := new(geometry)
	p := &g.path
	var unread string
	switch e.tag {
	case "path":
		data := e.attr("d")
		p.Verbs, p.Points = make([]outline.Verb, 0, len(data)/16+4), make([]point, 0, len(data)/7+4)
		unread, e.geometry = syntax.ReadPath(p, data), g
	case "polyline", "polygon":
		unread, e.geometry = syntax.ReadPoints(p, e.attr("points")), g
		if e.tag == "polygon" && len(p.Points) > 1 {
			p.Close()
		}
	case "line":
		p.MoveTo(b.position(e, s, "x1", "y1"))
		p.LineTo(b.position(e, s, "x2", "y2"))
	case "rect":
		at, size := b.position(e, s, "x", "y"), b.position(e, s, "width", "height")
		if size.X < 0 || size.Y < 0 {
			b.warn(e.line, CodeValue, "make it positive", "<rect> has a negative size and is not drawn")
		}
		g.isRect = roundedRect(p, rect{Min: at, Max: at.Add(size)}, b.radii(e, s))
	case "circle":
		r := b.length(e, s, "r", diagonal(b.viewport), 0)
		if r < 0 {
			b.warn(e.line, CodeValue, "make it positive", "<circle> has a negative radius and is not drawn")
		}
		ellipse(p, b.position(e, s, "cx", "cy"), point{X: r, Y: r})
	case "ellipse":
		ellipse(p, b.position(e, s, "cx", "cy"), b.radii(e, s))
	}
	if unread != "" {
		b.warn(e.line, CodeValue, "correct it", "<%s> is drawn only up to %.24q, which cannot be read", e.tag, unread)
	}
	g.bounds = p.Bounds()
	b.spend(e.line, 4*len(p.Points))
	return g
}

// radii returns rx and ry, each of which stands in for the other.
func (b *builder) radii(e *element, s *style) point {
	r := point{X: b.length(e, s, "rx", b.viewport.X, -1), Y: b.length(e, s, "ry", b.viewport.Y, -1)}
	if r.X < 0 {
		r.X = r.Y
	}
	if r.Y < 0 {
		r.Y = r.X
	}
	return r
}

func ellipse(p *outline.Path, centre, radii point) {
	if radii.X > 0 && radii.Y > 0 {
		p.MoveTo(centre.Add(point{X: radii.X}))
		for _, to := range [4]point{{Y: radii.Y}, {X: -radii.X}, {Y: -radii.Y}, {X: radii.X}} {
			p.ArcTo(radii, 0, false, true, centre.Add(to))
		}
		p.Close()
	}
}

// roundedRect adds r to p, and reports whether its corners are sharp.
func roundedRect(p *outline.Path, r rect, radii point) bool {
	if r.Empty() {
		return false
	}
	if radii.X <= 0 || radii.Y <= 0 {
		p.Rect(r)
		return true
	}
	half := r.Size().Mul(0.5)
	radii = point{X: min(radii.X, half.X), Y: min(radii.Y, half.Y)}
	lo, hi := r.Min.Add(radii), r.Max.Sub(radii)
	p.MoveTo(point{X: lo.X, Y: r.Min.Y})
	for _, corner := range [4][2]point{
		{{X: hi.X, Y: r.Min.Y}, {X: r.Max.X, Y: lo.Y}},
		{{X: r.Max.X, Y: hi.Y}, {X: hi.X, Y: r.Max.Y}},
		{{X: lo.X, Y: r.Max.Y}, {X: r.Min.X, Y: hi.Y}},
		{{X: r.Min.X, Y: lo.Y}, {X: lo.X, Y: r.Min.Y}},
	} {
		p.LineTo(corner[0])
		p.ArcTo(radii, 0, false, true, corner[1])
	}
	p.Close()
	return false
}
