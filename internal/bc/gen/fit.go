package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// Every mode is made of fits of one line to one group. The first indices spread the texels evenly
// along their principal axis. A trial then solves for the endpoints by least squares, rounds them to
// what the mode can store, and picks the indices again.

// parity says where the lowest bit of an endpoint's channels comes from.
type parity uint8

const (
	noParity     parity = iota
	ownParity           // a p-bit for each endpoint
	sharedParity        // one for both
	oddParity           // always 1, so that an alpha that is not fitted is 255
)

// A fitter fits lines in one format.
type fitter struct {
	*group
	indexBits int
	bits      int // of an endpoint's channel, with its p-bit
	parity    parity
	// Where the last channel is alpha that reaches 0 or 255, an endpoint is pinned there.
	pinned        bool
	clear, opaque lanes.Mask
}

// A line is a fit.
type line struct {
	ends    [2]i32 // a byte for each channel
	indices plane  // zero outside the subset
	err     i32    // squared
}

// pin makes the fit keep the extremes of its last channel, for the items where isAlpha holds.
func (f *fitter) pin(isAlpha lanes.Mask) {
	k, alpha := f.k, f.planes[len(f.planes)-1]
	has := func(v int) lanes.Mask {
		matches := f.within(each(4, func(r int) i32 { return alpha[r].Equal8(bytesOf(k, v)) }))
		return isAlpha.AndNot(fold(4, i32.Or, func(r int) i32 { return matches[r] }).Equal(k.I(0)))
	}
	f.pinned, f.clear, f.opaque = true, has(0), has(255)
}

func (f *fitter) last() int { return 1<<f.indexBits - 1 }

// quantize turns positions from the first endpoint's into indices, given the second's.
func (f *fitter) quantize(length f32, position func(i int) i32) plane {
	k := f.k
	// Half steps are rounded down, and then halved rounding up.
	scale := both(k.F(float32(f.last() << 17)).Div(length.Max(k.F(float32(4*f.last() + 1)))).Int())
	return f.within(each(4, func(r int) i32 {
		halves := position(2 * r).MulHigh16(scale).PackSatU8(position(2*r + 1).MulHigh16(scale))
		return halves.AvgU8(k.I(0)).MinU8(bytesOf(k, f.last()))
	}))
}

// start returns the first indices.
func (f *fitter) start(scatter matrix) plane {
	k, direction := f.k, []f32{f.k.F(1)}
	if len(scatter) > 1 {
		direction = scatter.axis()
	}
	t := f.ruler(direction).centred()
	extreme := func(combine func(a, b i32) i32) f32 {
		v := fold(8, combine, func(i int) i32 { return t[i] })
		return combine(v, v.Shl(16)).Sar(16).Float()
	}
	lo, hi := extreme(i32.Min16), extreme(i32.Max16)
	// Texels within two steps of the endpoints' precision go well between them, where there are finer values.
	length := hi.Sub(lo).Max(k.F(float32(int(2*128*256) >> f.bits)))
	origin := both(lo.Add(hi).Sub(length).Mul(k.F(0.5)).Int())
	return f.quantize(length, func(i int) i32 { return t[i].Sub16(origin) })
}

// A nudge moves a trial away from the least-squares answer, to look for luckier rounding.
type nudge struct {
	stretch [2]f32 // of each endpoint, outward, as a share of the line
	flip    [2]i32 // 1 to take the p-bit that looks worse
}

// solve returns the endpoints that suit indices best, and how far the second should move to make up
// for a move of the first.
func (f *fitter) solve(indices plane, n *nudge) (ends [2][]f32, coupling f32) {
	k, last := f.k, f.k.F(float32(f.last()))
	plain, squares := indices.sum(k).Float(), indices.dot(k, indices).Float()
	centre := plain.Mul(f.share)
	inverse := k.F(1).Div(squares.Sub(plain.Mul(centre)).Max(k.F(0.25)))
	slope := each(len(f.planes), func(c int) f32 { return f.planes[c].dot(k, indices).Float().Sub(plain.Mul(f.mean[c])) })
	reach := [2]f32{centre.Neg(), last.Sub(centre)}
	if n != nil {
		reach = [2]f32{reach[0].Sub(n.stretch[0]), reach[1].Add(n.stretch[1])}
	}
	for e := range ends {
		by := reach[e].Mul(inverse)
		ends[e] = each(len(slope), func(c int) f32 { return f.mean[c].Add(slope[c].Mul(by)) })
	}
	return ends, plain.Mul(last).Sub(squares).Div(squares.Max(k.F(1))).Min(k.F(1))
}

// parities chooses the p-bits: 1 where odd values are nearer on the whole.
func (f *fitter) parities(ends [2][]f32, n *nudge) (p [2]i32) {
	k := f.k
	if f.parity == oddParity {
		return [2]i32{k.I(1), k.I(1)}
	}
	var odd [2]f32
	for e, end := range ends {
		odd[e] = sum(len(end), func(c int) f32 {
			x := end[c].Max(k.F(0)).Min(k.F(255)).Mul(k.F(float32(int(1)<<f.bits-1) / 510))
			return x.Sub(x.Round()).Abs()
		})
	}
	if f.parity == sharedParity {
		odd[0] = odd[0].Add(odd[1]).Mul(k.F(0.5))
	}
	for e := range p {
		p[e] = odd[e].Greater(k.F(float32(len(f.planes)) / 4)).Int().Shr(31)
		if n != nil {
			p[e] = p[e].Xor(n.flip[e])
		}
	}
	if f.parity == sharedParity {
		p[1] = p[0]
	}
	return p
}

// pins returns, for each endpoint, whether its alpha must be 0 and whether it must be 255.
func (f *fitter) pins(ends [2][]f32) (zero, full [2]lanes.Mask) {
	k, c := f.k, len(f.planes)-1
	if c == 0 {
		never := k.True().Not()
		return [2]lanes.Mask{f.clear, never}, [2]lanes.Mask{never, f.opaque}
	}
	for e := range ends {
		zero[e] = f.clear.And(ends[e][c].LessEqual(ends[1-e][c].Add(k.F(0.25))))
		full[e] = f.opaque.And(ends[1-e][c].LessEqual(ends[e][c].Add(k.F(0.25))))
	}
	return zero, full
}

// round returns the endpoints as stored, and as they decode.
func (f *fitter) round(ends [2][]f32, coupling f32, n *nudge) (stored [2]i32, decoded [2][]i32) {
	k, top := f.k, 1<<f.bits-1
	var p [2]i32
	var zero, full [2]lanes.Mask
	if f.parity != noParity {
		p = f.parities(ends, n)
	}
	if f.pinned {
		zero, full = f.pins(ends)
	}
	for e := range ends {
		if f.pinned && f.parity != noParity {
			p[e] = p[e].Or(full[e].Int().Shr(31)).AndNot(zero[e].Int())
		}
		for c, x := range ends[e] {
			if e == 1 {
				x = x.Add(ends[0][c].Sub(decoded[0][c].Float()).Mul(coupling))
			}
			if f.pinned && c == len(ends[e])-1 {
				x = lanes.Select(zero[e], k.F(0), lanes.Select(full[e], k.F(255), x))
			}
			var v i32
			if f.parity == noParity {
				v = x.Mul(k.F(float32(top) / 255)).Int().Max(k.I(0)).Min(k.I(top))
			} else { // of the whole numbers on either side, the one with the right p-bit
				v = x.Mul(k.F(float32(top) / 255)).Trunc().Add(k.I(1)).Sub(p[e]).Max(k.I(0)).Min(k.I(top)).AndNot(k.I(1)).Or(p[e])
			}
			if c == 0 {
				stored[e] = v
			} else {
				stored[e] = stored[e].Or(v.Shl(8 * c))
			}
			if f.bits < 8 {
				v = v.Mul16(k.I(1<<f.bits + 1)).Shr(2*f.bits - 8)
			}
			decoded[e] = append(decoded[e], v)
		}
	}
	return stored, decoded
}

// trial fits a line that starts from indices.
func (f *fitter) trial(indices plane, n *nudge) line {
	ends, coupling := f.solve(indices, n)
	stored, decoded := f.round(ends, coupling, n)
	channels := len(f.planes)
	delta := each(channels, func(c int) i32 { return decoded[1][c].Sub(decoded[0][c]) })
	direction := each(channels, func(c int) f32 { return delta[c].Float() })
	r := f.ruler(direction)
	origin := r.at(each(channels, func(c int) f32 { return decoded[0][c].Float() }))
	indices = f.quantize(dot(r.weights, direction), func(i int) i32 { return r.project(i).Sub16(origin) })
	return line{stored, indices, f.measure(decoded[0], delta, indices)}
}

// measure returns the exact squared error of a line, or unusable if a clear texel would show.
func (f *fitter) measure(start, delta []i32, indices plane) i32 {
	k, channels := f.k, len(f.planes)
	from := each(channels, func(c int) i32 { return both(start[c]) })
	twice := each(channels, func(c int) i32 { return both(delta[c].Shl(1)) })
	var weights i32
	shown := k.I(0)
	err := fold(8, i32.Add, func(i int) i32 {
		if i%2 == 0 {
			weights = indices[i/2].Lookup8(bptc.Weights[f.indexBits])
		}
		weight := weights.Shuffle8(-1, i%2*2, -1, i%2*2+1)
		return fold(channels, i32.Add, func(c int) i32 {
			miss := twice[c].MulRound16(weight).Add16(from[c]).Sub16(f.halves[c][i])
			if f.pinned && c == 3 {
				bare := f.halves[c][i].Equal16(k.I(0))
				if f.member != nil {
					bare = bare.And(f.member[i/2].Shuffle8(i%2*2, -1, i%2*2+1, -1))
				}
				shown = shown.Or(miss.And(bare))
			}
			return miss.MulAdd16(miss)
		})
	})
	if f.member != nil { // each other texel was 0, and decoded to the first endpoint
		squared := fold(channels, i32.Add, func(c int) i32 { return start[c].MulAdd16(start[c]) })
		err = err.Sub(squared.Mul(k.I(16).Sub(f.count.Int())))
	}
	if f.pinned && channels == 4 {
		err = lanes.Select(shown.Equal(k.I(0)), err, k.I(unusable))
	}
	return err
}

// nudges lists each trial's stretches, in steps of an index, and its flips. Hill climbing on samples of
// the corpus's benchmark textures found them. The long stretches at the end suit mode 6.
var nudges = [][4]float32{
	{}, {-0.25, 0}, {0.4, 1}, {0, 0, 0, 1}, {-0.4, 0, 1, 1}, {}, {0.75, -1}, {},
	{0.75, 1.5, 1, 0}, {}, {-1, 0.75, 1, 1}, {}, {0.8, 4}, {-1.5, -0.75}, {3, 1}, {0, -1},
}

// best returns the best line of a number of trials, each starting from the one before.
func (f *fitter) best(scatter matrix, trials lanes.Scalar) line {
	k := f.k
	indices := lanes.ArrayOf(f.start(scatter)...)
	kept := lanes.ArrayOf(k.I(math.MaxInt32), k.I(0), k.I(0), k.I(0), k.I(0), k.I(0), k.I(0))
	k.Loop(trials, func(t lanes.Scalar) {
		column := func(c int, bits func(float32) uint32) i32 {
			return k.Table(each(len(nudges), func(i int) uint32 { return bits(nudges[i][c]) })...).At(t)
		}
		var n nudge
		for e := range 2 {
			n.stretch[e] = column(e, math.Float32bits).AsFloat()
			n.flip[e] = column(2+e, func(v float32) uint32 { return uint32(v) })
		}
		l := f.trial(elements(k, indices, 0, 4), &n)
		better := l.err.Less(kept.Get(k.N(0)))
		for i, v := range append([]i32{l.err, l.ends[0], l.ends[1]}, l.indices...) {
			kept.Set(k.N(i), lanes.Select(better, v, kept.Get(k.N(i))))
		}
		for r, v := range l.indices {
			indices.Set(k.N(r), v)
		}
	})
	v := elements(k, kept, 0, 7)
	return line{[2]i32{v[1], v[2]}, v[3:], v[0]}
}

func elements[T lanes.Value](k *lanes.Kernel, a lanes.Array[T], from, count int) []T {
	return each(count, func(i int) T { return a.Get(k.N(from + i)) })
}
