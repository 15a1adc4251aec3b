package msdf

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

const (
	// flatness is how far, in texels, lines stray from a curve.
	flatness = 1.0 / 64
	// touching is the distance below which two things count as one. It is above
	// flatness, so that a curve which two shapes share leaves no seam.
	touching = 1.0 / 48
	// farthest bounds coordinates, so that products of them stay precise.
	farthest = 1 << 20
	// cornerCos is the cosine of the least turn that makes a corner, 12°.
	cornerCos = 0.978
)

// A line is part of a flattened contour.
type line struct {
	a, b point
	box  outline.Rect // grown by touching
	// next is the line that follows in the contour.
	next  int32
	shape int32
	// band is the first band that holds the line.
	band int32
	// smooth is set where the outline has no corner at a.
	smooth bool
	// broken is set where something else touches a.
	broken bool
}

// flatten makes the lines of all shapes, contour by contour.
func (g *Generator) flatten(shapes []Shape) error {
	g.lines, g.rules, g.cuts = g.lines[:0], g.rules[:0], g.cuts[:0]
	for _, shape := range shapes {
		c := contour{g: g, first: len(g.lines)}
		for s := range shape.Path.Segments() {
			for i := range s.Degree() + 1 {
				p := shape.Matrix.Apply(s.P[i])
				if !(math.Abs(p.X) < farthest && math.Abs(p.Y) < farthest) {
					return errors.New("the outline reaches more than a million texels away")
				}
				s.P[i] = p
			}
			if s.Verb == outline.Move {
				c.close()
				c = contour{g: g, first: len(g.lines), start: s.P[0], pen: s.P[0]}
			} else if c.add(&s); g.spent() {
				return ErrTooComplex
			}
		}
		c.close()
		g.rules = append(g.rules, shape.Rule)
	}
	return nil
}

// contour is one being flattened. It merges points that touch.
type contour struct {
	g          *Generator
	first      int
	start, pen point
	// setOut and heading are the tangents at the start and at the pen.
	setOut, heading point
}

func (c *contour) add(s *outline.Segment) {
	g := c.g
	from, to := s.Tangents()
	from = from.Unit()
	smooth := c.heading.Dot(from) > cornerCos
	g.flat = s.Flatten(g.flat[:0], flatness)
	for _, p := range g.flat {
		if near(p, c.pen, 2*touching) {
			continue
		}
		if len(g.lines) == c.first {
			c.setOut = from
		}
		g.lines = append(g.lines, line{a: c.pen, b: p, next: int32(len(g.lines) + 1), shape: int32(len(g.rules)), smooth: smooth})
		c.pen, smooth = p, true
	}
	if c.pen != s.P[0] {
		c.heading = to.Unit()
	}
}

func (c *contour) close() {
	g := c.g
	c.add(&outline.Segment{Verb: outline.Line, P: [4]point{c.pen, c.start}})
	if len(g.lines)-c.first < 3 {
		g.lines = g.lines[:c.first]
		return
	}
	last := &g.lines[len(g.lines)-1]
	last.b, last.next = c.start, int32(c.first)
	g.lines[c.first].smooth = c.heading.Dot(c.setOut) > cornerCos
}

func near(p, q point, distance float64) bool {
	d := p.Sub(q)
	return d.Dot(d) <= distance*distance
}

// bandOf returns the band of a height. Each row of texels is one, and what lies
// above and below the field are two more.
func (g *Generator) bandOf(y float64) int { return int(outline.Clamp(y+1, 0, float64(g.height+1))) }

func (g *Generator) linesIn(band int) []int32 {
	return g.rowLines[g.rowStart[band]:g.rowStart[band+1]]
}

// band lists, in order, the lines that reach each band.
func (g *Generator) band() {
	g.rowStart = resize(g.rowStart, g.height+4)
	clear(g.rowStart)
	counts := g.rowStart[2:]
	for i := range g.lines {
		l := &g.lines[i]
		l.box = outline.Rect{Min: l.a, Max: l.a}.Extend(l.b).Grow(touching)
		l.band = int32(g.bandOf(l.box.Min.Y))
		for b, last := int(l.band), g.bandOf(l.box.Max.Y); b <= last; b++ {
			counts[b]++
			g.work += 64 // So that the lists stay within 64 MiB.
		}
		if g.spent() {
			return
		}
	}
	for b := 1; b < len(counts); b++ {
		counts[b] += counts[b-1]
	}
	g.rowLines = resize(g.rowLines, int(counts[len(counts)-1]))
	cursors := g.rowStart[1:]
	for i := range g.lines {
		l := &g.lines[i]
		for b, last := int(l.band), g.bandOf(l.box.Max.Y); b <= last; b++ {
			g.rowLines[cursors[b]] = int32(i)
			cursors[b]++
		}
	}
}

// A crossing is where a line meets a horizontal one.
type crossing struct {
	x       float64
	winding int // zero where they do not meet
}

func (l *line) crossing(y float64) crossing {
	if l.a.Y <= y == (l.b.Y <= y) {
		return crossing{}
	}
	// Work from the upper end, so that a line and its reverse agree exactly.
	a, b, winding := l.a, l.b, 1
	if a.Y > b.Y {
		a, b, winding = b, a, -1
	}
	return crossing{lerp(a.X, b.X, (y-a.Y)/(b.Y-a.Y)), winding}
}

// filled reports whether any shape covers p.
func (g *Generator) filled(p point) bool {
	list := g.linesIn(g.bandOf(p.Y))
	g.work += 2 * len(list)
	winding, shape := 0, int32(0)
	for _, i := range list {
		l := &g.lines[i]
		if l.shape != shape {
			if g.rules[shape].Inside(winding) {
				return true
			}
			winding, shape = 0, l.shape
		}
		if c := l.crossing(p.Y); c.x <= p.X {
			winding += c.winding
		}
	}
	return g.rules[shape].Inside(winding)
}

// fill applies the fill rules at the centre of every texel.
func (g *Generator) fill() {
	g.inside = resize(g.inside, g.width*g.height)
	clear(g.inside)
	for y := 0; y < g.height && !g.spent(); y++ {
		row := g.inside[y*g.width:][:g.width]
		for list := g.linesIn(y + 1); len(list) > 0; {
			shape := g.lines[list[0]].shape
			g.xs = g.xs[:0]
			for ; len(list) > 0 && g.lines[list[0]].shape == shape; list = list[1:] {
				if c := g.lines[list[0]].crossing(float64(y) + 0.5); c.winding != 0 {
					g.xs = append(g.xs, c)
				}
			}
			slices.SortFunc(g.xs, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
			winding, from := 0, 0
			for _, c := range g.xs {
				to, _ := centres(c.x, c.x, g.width)
				if g.rules[shape].Inside(winding) {
					for x := from; x < to; x++ {
						row[x] = true
					}
					g.work += (to - from) / 4
				}
				winding, from = winding+c.winding, to
			}
		}
	}
}
