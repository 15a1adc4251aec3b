package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

// vec is red, green and blue.
type vec [3]lanes.F32

func splat(f lanes.F32) vec { return vec{f, f, f} }

func (a vec) zip(b vec, op func(x, y lanes.F32) lanes.F32) vec {
	return vec{op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2])}
}

func (a vec) add(b vec) vec         { return a.zip(b, lanes.F32.Add) }
func (a vec) sub(b vec) vec         { return a.zip(b, lanes.F32.Sub) }
func (a vec) mul(b vec) vec         { return a.zip(b, lanes.F32.Mul) }
func (a vec) times(f lanes.F32) vec { return a.mul(splat(f)) }
func (a vec) dot(b vec) lanes.F32   { return a[0].Mul(b[0]).Add(a[1].Mul(b[1])).Add(a[2].Mul(b[2])) }

func choose(m lanes.Mask, a, b vec) vec {
	return a.zip(b, func(x, y lanes.F32) lanes.F32 { return lanes.Select(m, x, y) })
}

// sums is values that a loop accumulates.
type sums []lanes.Var[lanes.F32]

func zeros(k *lanes.Kernel, n int) (s sums) {
	for range n {
		s = append(s, lanes.NewVar(k.F(0)))
	}
	return s
}

func values(s sums) (v []lanes.F32) {
	for _, sum := range s {
		v = append(v, sum.Get())
	}
	return v
}

func add(sum lanes.Var[lanes.F32], v lanes.F32) { sum.Set(sum.Get().Add(v)) }

// pairs gives the row and column of each stored element of a symmetric matrix.
var pairs = [6][2]int{{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}}

// add6 adds the outer product of a and b, which must be symmetric.
func add6(s sums, a, b vec) {
	for i, p := range pairs {
		add(s[i], a[p[0]].Mul(b[p[1]]))
	}
}

// moments describes a set of texels.
type moments struct {
	count   lanes.F32
	mean    vec
	scatter [6]lanes.F32 // about the mean
}

// axis returns the unit direction of the greatest spread, or zero if there is none. It iterates
// from the matrix's row of the widest channel.
func (m moments) axis(k *lanes.Kernel) vec {
	s := m.scatter
	rows := [3]vec{{s[0], s[3], s[4]}, {s[3], s[1], s[5]}, {s[4], s[5], s[2]}}
	v := choose(s[2].Greater(s[0].Max(s[1])), rows[2], choose(s[1].Greater(s[0]), rows[1], rows[0]))
	// Dividing by the trace keeps the products from overflowing.
	shrink := k.F(1).Div(s[0].Add(s[1]).Add(s[2]).Abs().Add(k.F(1)))
	for range 2 {
		v = v.times(shrink)
		v = vec{rows[0].dot(v), rows[1].dot(v), rows[2].dot(v)}
	}
	return v.times(k.F(1).Div(v.dot(v).Max(k.F(1e-20)).Sqrt()))
}
