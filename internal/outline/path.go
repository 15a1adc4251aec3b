// Package outline holds the one path type that SVG drawings, glyphs and
// distance fields share, and turns paths into strokes and pixel coverage.
//
// Filling is ours rather than golang.org/x/image/vector's because that package
// sums signed areas: it has no even-odd rule, it is wrong in every pixel where
// contours overlap or windings of opposite sign meet (which is every join of a
// stroke), and its assembly and portable paths round differently. [Filler]
// resolves the winding number before it sums, in integers.
//
// Results are the same bits on every CPU: each product is rounded before it is
// added. Values share nothing; one Path, Filler or Stroker must not be changed
// by two goroutines at once.
package outline

import "iter"

// A FillRule says which winding numbers are inside a path.
type FillRule uint8

// The fill rules.
const (
	NonZero FillRule = iota
	EvenOdd
)

// Inside reports whether a point of the given winding number is filled.
func (r FillRule) Inside(winding int) bool {
	if r == EvenOdd {
		return winding&1 != 0
	}
	return winding != 0
}

// A Verb is one step of a path.
type Verb uint8

// The verbs. Move, Line, Quad and Cubic take 1, 1, 2 and 3 points; Close none.
const (
	Move Verb = iota
	Line
	Quad
	Cubic
	Close
)

// A Path is a list of contours, each of which starts with a Move. The zero
// value is empty. For filling, a contour without a Close ends with a line back
// to its start.
type Path struct {
	Verbs  []Verb
	Points []Point

	start int // index in Points of the last Move
}

// Reset empties p and keeps its memory.
func (p *Path) Reset() { *p = Path{Verbs: p.Verbs[:0], Points: p.Points[:0]} }

// Pen returns the point from which the next segment starts.
func (p *Path) Pen() Point {
	switch {
	case len(p.Verbs) == 0:
		return Point{}
	case p.Verbs[len(p.Verbs)-1] == Close:
		return p.Points[p.start]
	}
	return p.Points[len(p.Points)-1]
}

// MoveTo starts a contour at a.
func (p *Path) MoveTo(a Point) {
	if n := len(p.Verbs); n > 0 && p.Verbs[n-1] == Move {
		p.Points[p.start] = a
		return
	}
	p.start = len(p.Points)
	p.Verbs, p.Points = append(p.Verbs, Move), append(p.Points, a)
}

// open starts a contour at the pen unless one is being drawn.
func (p *Path) open() {
	if n := len(p.Verbs); n == 0 || p.Verbs[n-1] == Close {
		p.MoveTo(p.Pen())
	}
}

// LineTo adds a line to a.
func (p *Path) LineTo(a Point) {
	p.open()
	p.Verbs, p.Points = append(p.Verbs, Line), append(p.Points, a)
}

// QuadTo adds a quadratic Bézier curve with control point a that ends at b.
func (p *Path) QuadTo(a, b Point) {
	p.open()
	p.Verbs, p.Points = append(p.Verbs, Quad), append(p.Points, a, b)
}

// CubicTo adds a cubic Bézier curve with control points a and b that ends at c.
func (p *Path) CubicTo(a, b, c Point) {
	p.open()
	p.Verbs, p.Points = append(p.Verbs, Cubic), append(p.Points, a, b, c)
}

// Close ends the contour with a line back to its start.
func (p *Path) Close() {
	if n := len(p.Verbs); n > 0 && p.Verbs[n-1] != Close {
		p.Verbs = append(p.Verbs, Close)
	}
}

// Rect adds r as a closed contour.
func (p *Path) Rect(r Rect) {
	p.MoveTo(r.Min)
	p.LineTo(Point{r.Max.X, r.Min.Y})
	p.LineTo(r.Max)
	p.LineTo(Point{r.Min.X, r.Max.Y})
	p.Close()
}

// Append adds the contours of q, mapped by m.
func (p *Path) Append(q *Path, m Matrix) {
	if len(q.Verbs) == 0 {
		return
	}
	p.start = len(p.Points) + q.start
	p.Verbs = append(p.Verbs, q.Verbs...)
	for _, a := range q.Points {
		p.Points = append(p.Points, m.Apply(a))
	}
}

// Transform maps p by m in place.
func (p *Path) Transform(m Matrix) {
	for i, a := range p.Points {
		p.Points[i] = m.Apply(a)
	}
}

// Segments yields each step of p together with the point that it starts from.
// A Move holds its point in P[0]; a Close is the line from P[0] to P[1], which
// may have no length.
func (p *Path) Segments() iter.Seq[Segment] {
	return func(yield func(Segment) bool) {
		var start, pen Point
		pts := p.Points
		for _, v := range p.Verbs {
			s := Segment{Verb: v}
			s.P[0] = pen
			switch v {
			case Move:
				start, pts = pts[0], pts[1:]
				s.P[0] = start
			case Close:
				s.P[1] = start
			case Line:
				s.P[1], pts = pts[0], pts[1:]
			case Quad:
				s.P[1], s.P[2], pts = pts[0], pts[1], pts[2:]
			case Cubic:
				s.P[1], s.P[2], s.P[3], pts = pts[0], pts[1], pts[2], pts[3:]
			}
			pen = s.End()
			if !yield(s) {
				return
			}
		}
	}
}

// Hull returns the box around all points of p, control points included. It
// holds [Path.Bounds] and is cheaper.
func (p *Path) Hull() Rect {
	r := NoRect()
	for _, a := range p.Points {
		r = r.Extend(a)
	}
	return r
}

// Bounds returns the smallest box that holds the segments of p, or [NoRect].
func (p *Path) Bounds() Rect {
	r := NoRect()
	for s := range p.Segments() {
		if s.Verb != Move {
			r = r.Union(s.Bounds())
		}
	}
	return r
}

// Flatten yields the contours of p as polylines that stray from it by at most
// tolerance, and whether each ends with a Close. The closing line is implied.
// The slice is reused from one contour to the next.
func (p *Path) Flatten(tolerance float64) iter.Seq2[[]Point, bool] {
	return func(yield func([]Point, bool) bool) {
		var line []Point
		for s := range p.Segments() {
			switch s.Verb {
			case Move:
				if len(line) > 1 && !yield(line, false) {
					return
				}
				line = append(line[:0], s.P[0])
			case Close:
				if !yield(line, true) {
					return
				}
				line = line[:0]
			default:
				line = s.Flatten(line, tolerance)
			}
		}
		if len(line) > 1 {
			yield(line, false)
		}
	}
}
