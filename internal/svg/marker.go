package svg

import (
	"cmp"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/svg/syntax"
)

// A vertex is where a path command ends, with the directions in which the path
// arrives and leaves. Either may be zero.
type vertex struct{ at, in, out point }

// direction returns the unit vector halfway between the two.
func (v vertex) direction() point {
	in, out := v.in.Unit(), v.out.Unit()
	if sum := in.Add(out); sum.Len() > 1e-9 {
		return sum.Unit()
	}
	return cmp.Or(point{X: -in.Y, Y: in.X}, point{X: 1})
}

// vertices returns those of a path, a line, a polyline or a polygon.
func vertices(e *element, p *outline.Path) (list []vertex) {
	// An arc is one command and several segments.
	var ends []int
	if e.tag == "path" {
		var again outline.Path
		syntax.ReadCommands(&again, e.attr("d"), func() { ends = append(ends, len(again.Verbs)) })
	}
	count, start, leaving := 0, 0, false
	for s := range p.Segments() {
		count++
		_, isEnd := slices.BinarySearch(ends, count)
		isEnd = isEnd || e.tag != "path"
		if s.Verb == outline.Move {
			if isEnd {
				list = append(list, vertex{at: s.P[0]})
			}
			start, leaving = len(list)-1, true
			continue
		}
		first, final := s.Tangents()
		last := &list[len(list)-1]
		if leaving {
			last.out = first
		}
		if leaving = isEnd; isEnd {
			v := vertex{at: s.End(), in: cmp.Or(final, last.in)}
			if s.Verb == outline.Close {
				list[start].in, v.out = v.in, list[start].out
			}
			list = append(list, v)
		}
	}
	return list
}

// marked returns n, the node of the shape e, together with its markers.
func (b *builder) marked(n *node, e *element, s *style) *node {
	path := &n.shape.path
	if !b.spend(e.line, 64*len(path.Verbs)+len(e.attr("d"))) {
		return nil
	}
	defer func(outer *style) { b.context = outer }(b.context)
	b.context = s
	var parts []*node
	list := vertices(e, path)
	for kind, on := range [3][]vertex{list[:1], list[1:max(len(list)-1, 1)], list[len(list)-1:]} {
		if source := b.linked(e, "marker", s.markers[kind], "marker"); source != nil {
			for _, v := range on {
				parts = append(parts, b.marker(source, v, kind == 0, s.strokeWidth.resolve(diagonal(b.viewport), s.fontSize)))
			}
		}
	}
	var below, above *node
	switch s.order.aboveMarkers {
	case 0:
		below = n
	case 1:
		fill, stroke := *n.shape, *n.shape
		fill.stroke, stroke.fill = paint{}, paint{}
		if below, above = shapeNode(e.line, &fill), shapeNode(e.line, &stroke); s.order.strokeFirst {
			below, above = above, below
		}
	default:
		above = n
	}
	all := group(e.line, slices.Concat([]*node{below}, parts, []*node{above})...)
	all.bounds = n.bounds
	return all
}

// marker builds one instance of the marker e.
func (b *builder) marker(e *element, v vertex, start bool, strokeWidth float64) *node {
	if !b.enter(e) {
		return nil
	}
	defer b.leave(e)
	s := b.styleOf(e)
	port := box(0, 0, b.length(e, s, "markerWidth", b.viewport.X, 3), b.length(e, s, "markerHeight", b.viewport.Y, 3))
	anchor := b.position(e, s, "refX", "refY")
	if view, ok := b.viewBox(e); ok && !view.Empty() {
		anchor = fit(view, port, e.attr("preserveAspectRatio")).Apply(anchor)
	}
	turn := outline.Identity()
	switch orient := trim(e.attr("orient")); orient {
	case "auto", "auto-start-reverse":
		d := v.direction()
		if start && orient != "auto" {
			d = d.Mul(-1)
		}
		turn = matrix{A: d.X, B: d.Y, C: -d.Y, D: d.X}
	default:
		if m, ok := parseTransform("rotate(" + orient + ")"); ok {
			turn = m
		} else {
			b.badAttr(e, "orient", orient)
		}
	}
	if trim(e.attr("markerUnits")) != "userSpaceOnUse" {
		turn = turn.Mul(outline.Scale(strokeWidth, strokeWidth))
	}
	if _, ok := turn.Invert(); !ok || port.Empty() {
		return nil
	}
	n := b.viewContent(e, s, port)
	if !s.overflows {
		n = cropped(n, port)
	}
	return transformed(n, outline.Translate(v.at.X, v.at.Y).Mul(turn).Mul(outline.Translate(-anchor.X, -anchor.Y)))
}
