package outline

import (
	"math"
	"slices"
)

// A Cap is the shape of a stroke's open end.
type Cap uint8

// The caps.
const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// A Join is the shape of a stroke's corner.
type Join uint8

// The joins.
const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// A Stroke says how a path is traced, with the meanings that SVG gives.
type Stroke struct {
	Width float64
	Cap   Cap
	Join  Join
	// MiterLimit is the longest miter, in widths, that is not bevelled.
	MiterLimit float64
	// Dashes holds lengths that are drawn and skipped in turn. An odd number of
	// them repeats. Without a positive sum, or with a negative one, the stroke is solid.
	Dashes     []float64
	DashOffset float64
}

// Reach returns how far from its path the stroke can paint.
func (s *Stroke) Reach() float64 {
	factor := 1.0
	if s.Cap == SquareCap {
		factor = math.Sqrt2
	}
	if s.Join == MiterJoin {
		factor = max(factor, s.MiterLimit)
	}
	return float64(s.Width / 2 * factor)
}

// A Stroker turns strokes into outlines. It sweeps a rib, the pen's diameter,
// along the path. Each step of the sweep, join and cap winds the same way, so
// the non-zero rule gives their union however they overlap. The zero value is
// ready, and keeps its memory from path to path.
type Stroker struct {
	// Work counts the points made and measured, for callers that bound their time.
	Work int64

	style     Stroke
	radius    float64
	tolerance float64
	straight  float64 // the cosine of the largest turn that one step may make
	limit     int64   // the Work at which the path is too complex

	out         *Path
	at, dir     Point   // the rib's centre, and the unit direction of travel
	left, right []Point // the rib's ends so far

	contour, dash, firstDash []Segment
	line                     []Point
}

// Stroke adds to out the polygons whose non-zero fill is the stroke of p, to
// within tolerance.
func (s *Stroker) Stroke(out, p *Path, style Stroke, tolerance float64) error {
	if !(style.Width > 0) {
		return nil
	}
	s.out, s.style, s.radius, s.tolerance = out, style, float64(style.Width/2), tolerance
	s.straight = Clamp(1-4*tolerance/s.radius, 0.8, 1-2e-5)
	s.limit = s.Work + MaxLines
	s.contour = s.contour[:0]
	var start Point
	drawn := false
	finish := func(closed bool) {
		if drawn {
			s.traceContour(start, closed)
		}
		s.contour, drawn = s.contour[:0], false
	}
	for seg := range p.Segments() {
		if seg.Verb == Move {
			finish(false)
			start = seg.P[0]
			continue
		}
		drawn = true
		// A segment too short to see has no direction worth a join.
		if size := hullSize(&seg); size > tolerance*1e-4 {
			s.contour = append(s.contour, seg)
		}
		if seg.Verb == Close {
			finish(true)
		}
	}
	finish(false)
	s.out = nil
	if s.spent() {
		return ErrTooComplex
	}
	return nil
}

func (s *Stroker) spent() bool { return s.Work > s.limit }

// hullSize returns the length of the control polygon, which is at least that of seg.
func hullSize(seg *Segment) float64 {
	size := 0.0
	for i := range seg.Degree() {
		size += seg.P[i+1].Sub(seg.P[i]).Len()
	}
	return size
}

// normal returns d turned by a right angle towards the left side.
func normal(d Point) Point { return Point{d.Y, -d.X} }

// trace strokes one run of segments. Without any, it draws the caps of a dot at
// start that faces dir.
func (s *Stroker) trace(run []Segment, closed bool, start, dir Point) {
	if len(run) > 0 {
		dir, _ = run[0].Tangents()
		start = run[0].P[0]
	} else if closed = false; s.style.Cap == ButtCap {
		return
	}
	if dir = dir.Unit(); dir == (Point{}) {
		dir = Point{1, 0}
	}
	s.left, s.right = s.left[:0], s.right[:0]
	s.rib(start, dir)
	for i := range run {
		if s.spent() {
			return
		}
		s.sweep(&run[i])
	}
	if closed {
		s.turn(dir, s.style.Join)
	}
	slices.Reverse(s.right)
	if closed {
		s.polygon(s.left)
		s.polygon(s.right)
		return
	}
	s.left = append(s.cap(s.left, s.at, s.dir), s.right...)
	s.left = s.cap(s.left, start, dir.Mul(-1))
	s.polygon(s.left)
}

func (s *Stroker) polygon(points []Point) {
	s.out.MoveTo(points[0])
	for _, p := range points[1:] {
		if p != s.out.Pen() {
			s.out.LineTo(p)
		}
	}
	s.out.Close()
}

// rib puts the rib at a new place.
func (s *Stroker) rib(at, dir Point) {
	n := normal(dir).Mul(s.radius)
	s.at, s.dir = at, dir
	s.left, s.right = append(s.left, at.Add(n)), append(s.right, at.Sub(n))
	s.Work += 2
}

func (s *Stroker) sweep(seg *Segment) {
	start, end := seg.Tangents()
	if start == (Point{}) {
		return
	}
	s.turn(start.Unit(), s.style.Join)
	if seg.Degree() == 1 {
		s.rib(seg.End(), s.dir)
		return
	}
	c := curve{origin: seg.P[0]}
	c.a, c.b, c.c = seg.powers()
	n := seg.steps(s.tolerance)
	for i := 1; i <= n && !s.spent(); i++ {
		t0, t1 := float64(i-1)/float64(n), float64(i)/float64(n)
		at, dir := seg.End(), end.Unit()
		if i < n {
			at, dir = c.at(t1)
		}
		s.bend(&c, t0, t1, at, dir, 0)
	}
}

// A curve is a segment in powers of its parameter.
type curve struct{ origin, a, b, c Point }

func (c *curve) at(t float64) (at, dir Point) {
	return c.c.Mul(t).Add(c.b).Mul(t).Add(c.a).Mul(t).Add(c.origin),
		c.c.Mul(1.5 * t).Add(c.b).Mul(2 * t).Add(c.a).Unit()
}

// bend moves the rib along c from t0 to t1, where it is to be at and face dir.
func (s *Stroker) bend(c *curve, t0, t1 float64, at, dir Point, depth int) {
	const maxDepth = 10
	if dir == (Point{}) {
		dir = s.dir
	}
	if s.dir.Dot(dir) < s.straight {
		if depth == maxDepth {
			s.turn(dir, RoundJoin) // a cusp
			s.rib(at, dir)
			return
		}
		mid := float64((t0 + t1) / 2)
		midAt, midDir := c.at(mid)
		s.bend(c, t0, mid, midAt, midDir, depth+1)
		s.bend(c, mid, t1, at, dir, depth+1)
		return
	}
	// Where the curve is tighter than the pen, the two ribs cross and their inner
	// ends move backwards. Going round that triangle the other way keeps it from
	// cancelling what it overlaps.
	n0, n1 := normal(s.dir), normal(dir)
	if k := at.Sub(s.at).Cross(n1) / n0.Cross(n1); math.Abs(k) < s.radius {
		side, r := &s.left, s.radius
		if s.dir.Cross(dir) > 0 {
			side, r = &s.right, -r
		}
		crossing := s.at.Add(n0.Mul(k))
		*side = append(*side, crossing, at.Add(n1.Mul(r)), s.at.Add(n0.Mul(r)), crossing)
		s.Work += 4
	}
	s.rib(at, dir)
}

// turn swings the rib about its centre to face dir.
func (s *Stroker) turn(dir Point, join Join) {
	sin, cos := s.dir.Cross(dir), s.dir.Dot(dir)
	if cos > 0 && math.Abs(sin)*s.radius < s.tolerance/4 {
		s.dir = dir
		return
	}
	outer, inner, from, to := &s.left, &s.right, normal(s.dir), normal(dir)
	if sin < 0 {
		outer, inner, from, to = inner, outer, from.Mul(-1), to.Mul(-1)
	}
	*inner = append(*inner, s.at)
	switch limit := s.style.MiterLimit; {
	case join == RoundJoin && cos < 0:
		mid := s.dir.Sub(dir).Unit()
		*outer = s.arc(append(s.arc(*outer, s.at, from, mid), s.at.Add(mid.Mul(s.radius))), s.at, mid, to)
	case join == RoundJoin:
		*outer = s.arc(*outer, s.at, from, to)
	case join == MiterJoin && limit*limit*(1+cos) >= 2:
		*outer = append(*outer, s.at.Add(from.Add(to).Mul(s.radius/(1+cos))))
	}
	s.rib(s.at, dir)
}

// arc appends the points of the pen's circle strictly between two unit
// directions that are at most a right angle apart.
func (s *Stroker) arc(points []Point, centre, from, to Point) []Point {
	mid := from.Add(to).Unit()
	if !(from.Dot(to) < s.straight) || mid == from || mid == to {
		return points
	}
	s.Work++
	return s.arc(append(s.arc(points, centre, from, mid), centre.Add(mid.Mul(s.radius))), centre, mid, to)
}

// cap appends the points between the left and the right end of a rib.
func (s *Stroker) cap(points []Point, at, dir Point) []Point {
	n, tip := normal(dir), at.Add(dir.Mul(s.radius))
	switch s.style.Cap {
	case RoundCap:
		return s.arc(append(s.arc(points, at, n, dir), tip), at, dir, n.Mul(-1))
	case SquareCap:
		return append(points, tip.Add(n.Mul(s.radius)), tip.Sub(n.Mul(s.radius)))
	default:
		return points
	}
}
