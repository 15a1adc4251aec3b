package svg

import (
	"math"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// lose warns of something valid that an editor shows and this package does not.
func (r *report) lose(line int, code diag.Code, remedy, format string, args ...any) {
	r.warn(line, code, remedy, format, args...)
	r.lost.add(newWarning(line, code, remedy, format, args...))
}

// text warns of the text e. Its node paints nothing, and holds all that the text
// might cover, since notes that lie beside the page are no loss.
func (b *builder) text(e *element, s *style) *node {
	const remedy, cause = "convert the text to outlines before exporting", "<%s> is not drawn"
	b.warn(e.line, CodeUnsupported, remedy, cause, e.tag)
	n := emptyNode(e.line)
	n.lacks = new(newWarning(e.line, CodeUnsupported, remedy, cause, e.tag))
	size := 0.0
	var visit func(e *element, s *style)
	visit = func(e *element, s *style) {
		size = max(size, s.fontSize)
		x, hasX := parseLength(e.attr("x"))
		y, hasY := parseLength(e.attr("y"))
		if hasX && hasY {
			n.extent = n.extent.Extend(point{X: x.resolve(b.viewport.X, s.fontSize), Y: y.resolve(b.viewport.Y, s.fontSize)})
		} else if e.tag == "textPath" || e.tag == "tref" || e.attr("x")+e.attr("y")+e.attr("dx")+e.attr("dy") != "" {
			size = math.MaxFloat32
		}
		for _, c := range e.children {
			if b.spend(c.line, nodeCost) {
				visit(c, b.compute(c, s))
			}
		}
	}
	if visit(e, s); e.tag == "text" && e.attr("x") == "" || !n.extent.Valid() {
		n.extent = n.extent.Extend(point{})
	}
	n.extent = n.extent.Grow(float64(size * float64(e.textSize+1)))
	return n
}

// findLosses records what is lacking from n within the part shown of the drawing,
// to which m maps the space of its parent.
func (b *builder) findLosses(n *node, m matrix, shown rect) {
	if n == nil || n.opacity == 0 {
		return
	}
	if m = m.Mul(n.transform); intersect(m.ApplyRect(n.extent), shown).Empty() {
		return
	}
	if n.lacks != nil {
		b.lost.add(*n.lacks)
	}
	if s := n.shape; s != nil {
		if s.fixedStroke && (math.Abs(m.Stretch()-1) > 0.01 || math.Abs(math.Abs(m.Det())-1) > 0.02) {
			b.lose(n.line, CodeUnsupported, "convert the stroke to a path before exporting", "non-scaling-stroke is not applied: the stroke scales with its shape")
		}
		for _, p := range [2]*pattern{s.fill.pattern, s.stroke.pattern} {
			if p != nil {
				b.findLosses(p.content, outline.Identity(), rect{Max: p.size})
			}
		}
	}
	for _, c := range n.children {
		b.findLosses(c, m, shown)
	}
	b.findLosses(n.clip, m, shown)
	b.findLosses(n.mask, m, shown)
}
