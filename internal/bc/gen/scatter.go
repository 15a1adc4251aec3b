package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

// tiny keeps a divisor from being zero, and is far from the denormal range even when squared.
const tiny = 1e-9

// A matrix is symmetric, with a row for each channel. A scatter matrix holds the sums of products of
// the texels' deviations from their mean, so its trace is the squared error of one flat colour.
type matrix [][]f32

// symmetric calls f only for i <= j.
func symmetric(n int, f func(i, j int) f32) matrix {
	m := each(n, func(int) []f32 { return make([]f32, n) })
	for i := range n {
		for j := i; j < n; j++ {
			m[i][j] = f(i, j)
			m[j][i] = m[i][j]
		}
	}
	return m
}

// without returns m less one channel.
func (m matrix) without(channel int) matrix {
	skip := func(i int) int {
		if i >= channel {
			return i + 1
		}
		return i
	}
	return symmetric(len(m)-1, func(i, j int) f32 { return m[skip(i)][skip(j)] })
}

func dot(a, b []f32) f32 { return sum(len(a), func(c int) f32 { return a[c].Mul(b[c]) }) }

func scaled(v []f32, by f32) []f32 { return each(len(v), func(c int) f32 { return v[c].Mul(by) }) }

// axis returns roughly the direction of greatest scatter, at no particular length: one step of power
// iteration from the row of the channel that varies most.
func (m matrix) axis() []f32 {
	row, most := m[0], m[0][0]
	for i := 1; i < len(m); i++ {
		more := m[i][i].Greater(most)
		row, most = each(len(m), func(c int) f32 { return lanes.Select(more, m[i][c], row[c]) }), most.Max(m[i][i])
	}
	return each(len(m), func(c int) f32 { return dot(m[c], row) })
}

// A spread divides the scatter of texels into the part along their best line and the part off it.
type spread struct{ along, off f32 }

// spread needs no eigenvector: the sum of the principal 2×2 minors is about along × off.
func (m matrix) spread(k *lanes.Kernel) spread {
	trace, minors := m[0][0], k.F(0)
	for i := 1; i < len(m); i++ {
		minor := m[i][i].Mul(trace).Sub(dot(m[i][:i], m[i][:i]))
		if i > 1 {
			minor = minor.Add(minors)
		}
		trace, minors = trace.Add(m[i][i]), minor
	}
	inverse := k.F(1).Div(trace.Max(k.F(1.0 / 16)))
	off := minors.Mul(inverse)
	off = off.Add(off.Mul(off).Mul(inverse.Add(inverse))) // exact for one channel off the line, at both extremes
	return spread{trace.Sub(off), off}
}

func (s spread) add(t spread) spread { return spread{s.along.Add(t.along), s.off.Add(t.off)} }

// A group is the texels that share two endpoints: a subset of the block, in some of its channels.
type group struct {
	k      *lanes.Kernel
	planes []plane // zero outside the subset
	member plane   // 255 inside the subset; nil for the whole block
	halves [][]i32 // the planes, two texels to a word
	pairs  [][]i32 // the same with two channels in each half, for project

	count, share f32 // the number of texels, and its inverse
	sums, mean   []f32
}

func newGroup(k *lanes.Kernel, planes []plane, member plane) *group {
	g := &group{k: k, planes: planes, member: member, count: k.F(16), share: k.F(1.0 / 16)}
	if member != nil {
		g.count = total(k, fold(4, i32.Add8, func(r int) i32 { return member[r].And(bytesOf(k, 1)) }).MulAdd8(bytesOf(k, 1))).Float()
		g.share = k.F(1).Div(g.count)
		g.planes = each(len(planes), func(c int) plane { return g.within(planes[c]) })
	}
	g.sums = each(len(planes), func(c int) f32 { return g.planes[c].sum(k).Float() })
	g.mean = scaled(g.sums, g.share)
	return g
}

// within clears the texels of p that are outside the subset.
func (g *group) within(p plane) plane {
	if g.member == nil {
		return p
	}
	return each(4, func(r int) i32 { return p[r].And(g.member[r]) })
}

// widen fills in halves and pairs, and returns the scatter matrix.
func (g *group) widen() matrix {
	n := len(g.planes)
	g.halves, g.pairs = make([][]i32, n), make([][]i32, n/2)
	products := each(n, func(int) []i32 { return make([]i32, n) })
	for i := range 8 {
		for c := range n {
			g.halves[c] = append(g.halves[c], g.planes[c].half(i))
			for d := range c + 1 {
				p := g.halves[c][i].MulAdd16(g.halves[d][i])
				if i > 0 {
					p = p.Add(products[d][c])
				}
				products[d][c] = p
			}
			if c%2 == 1 {
				g.pairs[c/2] = append(g.pairs[c/2], g.halves[c-1][i].Or(g.halves[c][i].Shl(8)))
			}
		}
	}
	return symmetric(n, func(c, d int) f32 { return products[c][d].Float().Sub(g.sums[c].Mul(g.mean[d])) })
}

// A ruler measures texels along a direction, in signed halves.
type ruler struct {
	g       *group
	weights []f32 // whole numbers whose magnitudes sum to at most 128, so that nothing overflows
	packed  []i32
}

func (g *group) ruler(direction []f32) ruler {
	k, n := g.k, len(direction)
	length := sum(n, func(c int) f32 { return direction[c].Abs() })
	scale := k.F(126).Div(length.Max(k.F(tiny)))
	weights := each(n, func(c int) i32 { return direction[c].Mul(scale).Int() })
	return ruler{g, each(n, func(c int) f32 { return weights[c].Float() }), each((n+1)/2, func(p int) i32 {
		if 2*p+1 == n {
			return both(weights[2*p])
		}
		return weights[2*p].Pack16(weights[2*p+1]).Shuffle8(0, 2, 0, 2)
	})}
}

// at returns the position of a colour.
func (r ruler) at(colour []f32) i32 { return both(dot(r.weights, colour).Int()) }

// project returns the positions of texels 2i and 2i+1.
func (r ruler) project(i int) i32 {
	return fold(len(r.packed), i32.Add16, func(p int) i32 {
		if p == len(r.g.pairs) {
			return r.g.halves[2*p][i].Mul16(r.packed[p])
		}
		return mulAdd8(r.g.pairs[p][i], r.packed[p])
	})
}

// centred returns the positions of all texels from the mean's, with zero for those outside the subset.
func (r ruler) centred() []i32 {
	origin := r.at(r.g.mean)
	return each(8, func(i int) i32 {
		t := r.project(i).Sub16(origin)
		if r.g.member == nil {
			return t
		}
		return t.And(r.g.member[i/2].Shuffle8(i%2*2, i%2*2, i%2*2+1, i%2*2+1))
	})
}
