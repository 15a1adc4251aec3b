package outline

import "math"

// maxSteps bounds the lines that one curve becomes. It keeps a tolerance of a
// twentieth of a pixel on a curve across a 16K image.
const maxSteps = 1024

// A Segment is one step of a path. P[0] is where it starts, and its control
// points and end follow.
type Segment struct {
	Verb Verb
	P    [4]Point
}

// Degree returns the index in P of the end: 0 for a Move, 1 for a line, 2 or 3
// for a curve.
func (s *Segment) Degree() int {
	if s.Verb == Close {
		return 1
	}
	return int(s.Verb)
}

// End returns the point at which s ends.
func (s *Segment) End() Point { return s.P[s.Degree()] }

// At returns the point of s at parameter t in [0, 1].
func (s *Segment) At(t float64) Point {
	head, _ := s.Split(t)
	return head.End()
}

// Split returns the parts of s before and after parameter t.
func (s *Segment) Split(t float64) (head, tail Segment) {
	head.Verb, tail.Verb = s.Verb, s.Verb
	p, n := s.P, s.Degree()
	for i := 0; i <= n; i++ {
		head.P[i], tail.P[n-i] = p[0], p[n-i]
		for j := range n - i {
			p[j] = p[j].Lerp(p[j+1], t)
		}
	}
	return head, tail
}

// Tangents returns the directions, of any length, in which s starts and ends.
// They are zero only if all its points coincide.
func (s *Segment) Tangents() (start, end Point) {
	n := s.Degree()
	for i := 1; i <= n && start == (Point{}); i++ {
		start = s.P[i].Sub(s.P[0])
	}
	for i := n - 1; i >= 0 && end == (Point{}); i-- {
		end = s.P[n].Sub(s.P[i])
	}
	return start, end
}

// powers returns the coefficients of s as P[0] + a·t + b·t² + c·t³.
func (s *Segment) powers() (a, b, c Point) {
	d0, d1 := s.P[1].Sub(s.P[0]), s.P[2].Sub(s.P[1])
	switch s.Verb {
	case Quad:
		return d0.Mul(2), d1.Sub(d0), Point{}
	case Cubic:
		return d0.Mul(3), d1.Sub(d0).Mul(3), s.P[3].Sub(s.P[0]).Sub(d1.Mul(3))
	default:
		return d0, Point{}, Point{}
	}
}

// Bounds returns the smallest box that holds s.
func (s *Segment) Bounds() Rect {
	r := Rect{s.P[0], s.P[0]}.Extend(s.End())
	if s.Degree() < 2 {
		return r
	}
	a, b, c := s.powers()
	for _, k := range [2][3]float64{{a.X, b.X, c.X}, {a.Y, b.Y, c.Y}} {
		// The roots of k0 + 2·k1·t + 3·k2·t², in the form that stays exact as k2
		// vanishes. Those that do not exist come out infinite or NaN.
		k2 := float64(3 * k[2])
		q := -(k[1] + math.Copysign(math.Sqrt(float64(k[1]*k[1])-float64(k2*k[0])), k[1]))
		for _, t := range [2]float64{q / k2, k[0] / q} {
			if t > 0 && t < 1 {
				r = r.Extend(s.At(t))
			}
		}
	}
	return r
}

// steps returns how many equal steps of the parameter keep lines within
// tolerance of s, by Wang's bound on the second differences.
func (s *Segment) steps(tolerance float64) int {
	if s.Degree() < 2 {
		return 1
	}
	d := s.P[0].Sub(s.P[1]).Add(s.P[2].Sub(s.P[1]))
	bend, factor := d.Dot(d), 0.25
	if s.Verb == Cubic {
		d = s.P[1].Sub(s.P[2]).Add(s.P[3].Sub(s.P[2]))
		bend, factor = max(bend, d.Dot(d)), 0.75
	}
	n := math.Sqrt(factor * math.Sqrt(bend) / tolerance)
	if n < maxSteps {
		return int(n) + 1
	}
	return maxSteps
}

// Flatten appends to line the points after P[0] of a polyline that strays from
// s by at most tolerance.
func (s *Segment) Flatten(line []Point, tolerance float64) []Point {
	if n := s.steps(tolerance); n > 1 {
		a, b, c := s.powers()
		dt := 1 / float64(n)
		for i := 1; i < n; i++ {
			t := float64(float64(i) * dt)
			line = append(line, c.Mul(t).Add(b).Mul(t).Add(a).Mul(t).Add(s.P[0]))
		}
	}
	return append(line, s.End())
}
