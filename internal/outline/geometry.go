package outline

import "math"

// A Point is a position or a direction. Its methods round every product, so
// expressions built from them give the same bits on every CPU.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by s.
func (p Point) Mul(s float64) Point { return Point{float64(p.X * s), float64(p.Y * s)} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) }

// Cross returns the signed area of the parallelogram of p and q.
func (p Point) Cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }

// Len returns the length of p.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Unit returns p scaled to length one, or the zero Point if p has no length.
func (p Point) Unit() Point {
	l := p.Len()
	if l == 0 {
		return Point{}
	}
	return Point{p.X / l, p.Y / l}
}

// Lerp returns the point at fraction t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// A Rect is an axis-aligned box that includes its edges.
type Rect struct{ Min, Max Point }

// NoRect returns the box that holds no point: the identity of [Rect.Union].
func NoRect() Rect {
	inf := math.Inf(1)
	return Rect{Point{inf, inf}, Point{-inf, -inf}}
}

// Size returns the width and height of r.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Valid reports whether r holds at least one point.
func (r Rect) Valid() bool { return r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Extend returns the smallest box that holds r and p.
func (r Rect) Extend(p Point) Rect { return r.Union(Rect{p, p}) }

// Union returns the smallest box that holds r and s.
func (r Rect) Union(s Rect) Rect {
	if s.Min.X < r.Min.X {
		r.Min.X = s.Min.X
	}
	if s.Min.Y < r.Min.Y {
		r.Min.Y = s.Min.Y
	}
	if s.Max.X > r.Max.X {
		r.Max.X = s.Max.X
	}
	if s.Max.Y > r.Max.Y {
		r.Max.Y = s.Max.Y
	}
	return r
}

// Grow returns r with each side moved outwards by d.
func (r Rect) Grow(d float64) Rect {
	return Rect{r.Min.Sub(Point{d, d}), r.Max.Add(Point{d, d})}
}

// A Matrix is the affine map (x, y) → (A·x + C·y + E, B·x + D·y + F).
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity returns the map that moves nothing.
func Identity() Matrix { return Matrix{A: 1, D: 1} }

// Translate returns the map that adds (x, y).
func Translate(x, y float64) Matrix { return Matrix{A: 1, D: 1, E: x, F: y} }

// Scale returns the map that multiplies by (x, y).
func Scale(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Apply maps the position p.
func (m Matrix) Apply(p Point) Point { return m.ApplyVector(p).Add(Point{m.E, m.F}) }

// ApplyVector maps the direction p, which translation does not affect.
func (m Matrix) ApplyVector(p Point) Point {
	return Point{float64(m.A*p.X) + float64(m.C*p.Y), float64(m.B*p.X) + float64(m.D*p.Y)}
}

// ApplyRect returns the box around the image of r.
func (m Matrix) ApplyRect(r Rect) Rect {
	if !r.Valid() {
		return NoRect()
	}
	return NoRect().Extend(m.Apply(r.Min)).Extend(m.Apply(r.Max)).
		Extend(m.Apply(Point{r.Min.X, r.Max.Y})).Extend(m.Apply(Point{r.Max.X, r.Min.Y}))
}

// Mul returns the map that applies n first and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	x, y, o := m.ApplyVector(Point{n.A, n.B}), m.ApplyVector(Point{n.C, n.D}), m.Apply(Point{n.E, n.F})
	return Matrix{x.X, x.Y, y.X, y.Y, o.X, o.Y}
}

// Det returns the signed factor by which m scales areas.
func (m Matrix) Det() float64 { return Point{m.A, m.B}.Cross(Point{m.C, m.D}) }

// Invert returns the inverse of m, and whether there is a finite one.
func (m Matrix) Invert() (Matrix, bool) {
	d := m.Det()
	if !(math.Abs(d) > 1e-200 && math.Abs(d) < 1e200) {
		return Matrix{}, false
	}
	n := Matrix{A: m.D / d, B: -m.B / d, C: -m.C / d, D: m.A / d}
	o := n.ApplyVector(Point{-m.E, -m.F})
	n.E, n.F = o.X, o.Y
	return n, o.Dot(o) <= math.MaxFloat64
}

// Stretch returns the largest factor by which m scales a length.
func (m Matrix) Stretch() float64 {
	return float64((Point{m.A + m.D, m.B - m.C}.Len() + Point{m.A - m.D, m.B + m.C}.Len()) / 2)
}
