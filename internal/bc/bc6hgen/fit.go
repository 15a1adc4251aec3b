package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

// span returns a first index for each texel, spreading each subset's extent along its axis evenly.
func (b *block) span(s split, axes []vec) func(i lanes.Scalar) lanes.F32 {
	k := b.k
	const far = 1e9
	along := lanes.NewArray[lanes.F32](k, 16)
	var low, high sums
	for range axes {
		low, high = append(low, lanes.NewVar(k.F(far))), append(high, lanes.NewVar(k.F(-far)))
	}
	b.each(func(i lanes.Scalar, x vec) {
		t := x.dot(s.pickVec(i, axes))
		along.Set(i, t)
		for subset := range axes {
			own := func(otherwise lanes.F32) lanes.F32 {
				of := [2]lanes.F32{otherwise, otherwise}
				of[subset] = t
				return s.pick(i, of[:])
			}
			low[subset].Set(low[subset].Get().Min(own(k.F(far))))
			high[subset].Set(high[subset].Get().Max(own(k.F(-far))))
		}
	})
	start, scale := values(low), values(high)
	for subset := range scale {
		scale[subset] = k.F(s.last()).Div(scale[subset].Sub(start[subset]).Max(k.F(0.5)))
	}
	return func(i lanes.Scalar) lanes.F32 {
		t := along.Get(i).Sub(s.pick(i, start))
		return t.Mul(s.pick(i, scale)).Round()
	}
}

// refine returns two endpoints for each subset, those of the least squared error for the given
// indices. They are ordered so that the subset's anchor is nearer to the first.
func (b *block) refine(s split, index func(i lanes.Scalar) lanes.F32, parts []moments) (ends []vec) {
	k := b.k
	// The sums of the index times red, green, blue, itself and 1: over the block, and over the second subset.
	all, second := zeros(k, 5), zeros(k, 5)
	b.each(func(i lanes.Scalar, x vec) {
		n := index(i)
		for j, v := range []lanes.F32{n.Mul(x[0]), n.Mul(x[1]), n.Mul(x[2]), n.Mul(n), n} {
			if add(all[j], v); s.two {
				add(second[j], s.inSecond(i, v))
			}
		}
	})
	totals := [][]lanes.F32{values(all), values(second)}
	anchors := []lanes.F32{index(k.N(0)), {}}
	if s.two {
		for j, v := range totals[1] {
			totals[0][j] = totals[0][j].Sub(v)
		}
		anchors[1] = lanes.Select(s.anchor.Equal(k.I(2)), index(k.N(2)), lanes.Select(s.anchor.Equal(k.I(8)), index(k.N(8)), index(k.N(15))))
	}
	for subset, part := range parts {
		t := totals[subset]
		middle := t[4].Div(part.count)
		// Indices that are not all equal have a scatter of at least a half.
		slope := vec(t[:3]).sub(part.mean.times(t[4])).times(k.F(1).Div(t[3].Sub(middle.Mul(t[4])).Max(k.F(0.5))))
		from := part.mean.sub(slope.times(middle))
		to := from.add(slope.times(k.F(s.last())))
		swap := anchors[subset].Greater(k.F(s.last() / 2))
		ends = append(ends, choose(swap, to, from), choose(swap, from, to))
	}
	return ends
}
