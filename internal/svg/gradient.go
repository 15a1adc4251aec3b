package svg

import (
	"image/color"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A stop is a gradient's colour at one offset.
type stop struct {
	offset  float64
	color   color.NRGBA
	opacity float64
}

type spread uint8

const (
	padSpread spread = iota
	reflectSpread
	repeatSpread
)

// A gradient runs from 0 to 1. A linear one does so along the x axis of its
// space; a radial one from the focal circle to the unit circle.
type gradient struct {
	stops       []stop
	spread      spread
	radial      bool
	focus       point
	focalRadius float64
}

// paint resolves the fill or the stroke of an element with the given bounds.
func (b *builder) paint(e *element, s *style, property string, v paintValue, opacity float64, bounds rect) paint {
	if v.context != "" {
		if b.context == nil {
			return paint{}
		}
		if s = b.context; v.context == "fill" {
			v = s.fill
		} else {
			v = s.stroke
		}
		if v.server != "" || v.context != "" {
			b.lose(e.line, CodeUnsupported, "give it a paint of its own", "the %s comes from a context whose own is not a colour, and is not drawn", property)
			return paint{}
		}
	}
	var plain paint
	if v.hasColor {
		plain = paint{color: s.resolve(v.color), opacity: opacity}
	}
	if v.server == "" {
		return plain
	}
	switch server := b.target(e, property, v.server); {
	case server == nil:
	case isGradient(server) || server.tag == "pattern":
		read, kind := b.gradient, "gradient"
		if server.tag == "pattern" {
			read, kind = b.pattern, server.tag
		}
		if p, ok := read(server, bounds); ok {
			p.opacity = float64(p.opacity * opacity)
			return p
		}
		if property == "stroke" && !v.hasColor {
			b.warn(e.line, CodeValue, "give the "+kind+" user-space units", "the stroke is not drawn: its %s is relative to a box that has no area", kind)
		}
	case slices.Contains([]string{"meshgradient", "hatch", "solidcolor"}, strings.ToLower(server.tag)):
		b.lose(e.line, CodeUnsupported, "expand it to plain shapes before exporting", "the %s refers to a <%s>, which is not drawn", property, server.tag)
	default:
		b.warn(e.line, CodeReference, "correct the reference or remove it", "the %s refers to a <%.40s>, which is no paint", property, server.tag)
	}
	return plain
}

func isGradient(e *element) bool { return e.tag == "linearGradient" || e.tag == "radialGradient" }

// A lineage is an element and those from which it takes, through href, what it
// does not say itself.
type lineage []*element

func (b *builder) lineage(e *element, related func(*element) bool) lineage {
	const maxLinks = 32
	l := lineage{e}
	for address := trim(e.attr("href")); address != "" && b.spend(e.line, 16+8*len(e.attrs)); address = trim(e.attr("href")) {
		next := b.target(e, "href", address)
		if next == nil || !related(next) {
			break
		}
		if slices.Contains(l, next) || len(l) == maxLinks {
			b.warn(e.line, CodeReference, "shorten the chain", "href leads in a circle or through more than %d elements", maxLinks)
			break
		}
		e, l = next, append(l, next)
	}
	return l
}

// owner returns the first element that has an attribute, or else the first of all.
func (l lineage) owner(name string) *element {
	for _, e := range l {
		if e.attr(name) != "" {
			return e
		}
	}
	return l[0]
}

func (l lineage) attr(name string) string { return trim(l.owner(name).attr(name)) }

// gradient returns the paint of e, or false if it needs bounds that have no area.
func (b *builder) gradient(e *element, bounds rect) (paint, bool) {
	l := b.lineage(e, isGradient)
	g := &gradient{radial: e.tag == "radialGradient"}
	for _, from := range l {
		if g.stops = b.stops(from); len(g.stops) > 0 {
			break
		}
	}
	if len(g.stops) == 0 {
		return paint{}, true
	}
	last := g.stops[len(g.stops)-1]
	flat := paint{color: last.color, opacity: last.opacity}
	space, frame := outline.Identity(), b.viewport
	if l.attr("gradientUnits") != "userSpaceOnUse" {
		if bounds.Empty() {
			return paint{}, false
		}
		space, frame = fromUnit(bounds), point{X: 1, Y: 1}
	}
	if len(g.stops) == 1 {
		return flat, true
	}
	g.spread = spread(max(slices.Index([]string{"pad", "reflect", "repeat"}, l.attr("spreadMethod")), 0))
	// Coordinates pass only between gradients of one kind.
	s, kin := b.styleOf(e), slices.DeleteFunc(slices.Clone(l), func(from *element) bool { return from.tag != e.tag })
	get := func(name string, whole, otherwise float64) float64 {
		return b.length(kin.owner(name), s, name, whole, otherwise)
	}
	var unit matrix
	if g.radial {
		half := frame.Mul(0.5)
		centre := point{X: get("cx", frame.X, half.X), Y: get("cy", frame.Y, half.Y)}
		r := get("r", diagonal(frame), diagonal(half))
		if !(r > 0) {
			return flat, true
		}
		g.focus = point{X: get("fx", frame.X, centre.X), Y: get("fy", frame.Y, centre.Y)}.Sub(centre).Mul(1 / r)
		g.focalRadius = max(get("fr", diagonal(frame), 0)/r, 0)
		unit = matrix{A: r, D: r, E: centre.X, F: centre.Y}
	} else {
		from := point{X: get("x1", frame.X, 0), Y: get("y1", frame.Y, 0)}
		d := point{X: get("x2", frame.X, frame.X), Y: get("y2", frame.Y, 0)}.Sub(from)
		if d == (point{}) {
			return flat, true
		}
		unit = matrix{A: d.X, B: d.Y, C: -d.Y, D: d.X, E: from.X, F: from.Y}
	}
	space = space.Mul(b.styleOf(l.owner("gradientTransform")).transformIn(rect{Max: frame})).Mul(unit)
	return paint{gradient: g, space: space, opacity: 1}, true
}

func (b *builder) stops(e *element) []stop {
	if e.stops != nil {
		return e.stops
	}
	e.stops = []stop{}
	least := 0.0
	for _, c := range e.children {
		if c.tag != "stop" {
			continue
		}
		offset, ok := parseFraction(c.attr("offset"))
		if !ok {
			b.badAttr(c, "offset", c.attr("offset"))
			offset = 0
		}
		least = max(least, offset)
		s := b.styleOf(c)
		e.stops = append(e.stops, stop{least, s.resolve(s.stopColor), s.stopOpacity})
	}
	return e.stops
}
