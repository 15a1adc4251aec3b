package main

import (
	"math"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// split describes a quick guess at two subsets. For the block's first two principal axes, it finds
// the partition whose subsets' means lie furthest apart along the axis, and forecasts only those two.
func split(channels int) func(k *lanes.Kernel) {
	return func(k *lanes.Kernel) {
		_, _, planes := loadJobs(k)
		whole := newGroup(k, planes[:channels], nil)
		scatter := whole.widen()
		guesses := separate(k, principalPositions(whole, scatter))
		r := newRanking(k, 1)
		k.Loop(k.N(2), func(i lanes.Scalar) {
			partition := guesses.ShrBy(i.Times(16).Splat()).And(k.I(63))
			subsets, _ := variant(1).layouts(k, partition)
			part := newGroup(k, planes[:channels], members(k, subsets, k.N(1)))
			inside := part.widen()
			// The whole scatter is that of the two subsets, and that between their means.
			weight := part.count.Mul(k.F(16)).Div(k.F(16).Sub(part.count))
			apart := each(channels, func(c int) f32 { return part.mean[c].Sub(whole.mean[c]) })
			weighted := scaled(apart, weight)
			outside := symmetric(channels, func(c, d int) f32 { return scatter[c][d].Sub(inside[c][d]).Sub(apart[c].Mul(weighted[d])) })
			s := inside.spread(k).add(outside.spread(k))
			if channels == 4 {
				r.offer(r.shared(7, partition, s))
			} else {
				r.offer(r.shared(1, partition, s).Min(r.shared(3, partition, s)))
			}
		})
		storeKeys(k, r.keys())
	}
}

// principalPositions returns, for each texel, its place along the first principal axis in the low
// half and along the second in the high half. The sum of any texels' places fits in a half.
func principalPositions(g *group, scatter matrix) []i32 {
	k, n := g.k, len(scatter)
	major := scatter.axis()
	major = scaled(major, k.F(1).Div(sum(n, func(c int) f32 { return major[c].Abs() }).Max(k.F(tiny))))
	pulled := each(n, func(c int) f32 { return dot(scatter[c], major) })
	removed := scaled(pulled, k.F(1).Div(dot(pulled, major).Max(k.F(tiny))))
	minor := symmetric(n, func(c, d int) f32 { return scatter[c][d].Sub(pulled[c].Mul(removed[d])) }).axis()
	places := each(2, func(a int) []i32 {
		t := g.ruler([][]f32{major, minor}[a]).centred()
		// Eight texels sum to at most twice the root of the sum of squares.
		squares := fold(8, i32.Add, func(i int) i32 { small := t[i].Sar16(2); return small.MulAdd16(small) })
		scale := k.F(4000).Div(squares.Float().Add(k.F(64)).Sqrt())
		up := scale.Floor().Add(k.F(1))
		grow, shrink := both(up.Int()), both(scale.Div(up).Mul(k.F(32767)).Int())
		return each(8, func(i int) i32 { return t[i].Mul16(grow).MulRound16(shrink) })
	})
	return each(16, func(i int) i32 {
		u, v := places[0][i/2], places[1][i/2]
		if i%2 == 0 {
			return u.Pack16(v)
		}
		return u.Shr(16).Halves(v)
	})
}

// separate returns, in the low six bits of each half, the partition that best separates places.
func separate(k *lanes.Kernel, places []i32) i32 {
	known := map[uint16]i32{}
	for i, p := range places {
		known[1<<i] = p
	}
	// add sums the places in a set, by halves of the block, of its rows, and so on, sharing the parts.
	var add func(set uint16, span int) i32
	add = func(set uint16, span int) i32 {
		if _, ok := known[set]; !ok {
			low := set & ((1<<(span/2) - 1) << (bits.TrailingZeros16(set) / span * span))
			if low == 0 || low == set {
				return add(set, span/2)
			}
			known[set] = add(low, span/2).Add16(add(set&^low, span/2))
		}
		return known[set]
	}
	// The places sum to zero, so either subset will do. Scores of equal sizes compare without scaling.
	best := k.I(0)
	for size := 1; size <= 8; size++ {
		var top *i32
		for p, set := range bptc.Partitions2 {
			if bits.OnesCount16(set) > 8 {
				set = ^set
			}
			if bits.OnesCount16(set) == size {
				score := add(set, 16).Abs16().And(k.I16(-64, -64)).Or(k.I16(p, p))
				if top != nil {
					score = score.MaxU16(*top)
				}
				top = &score
			}
		}
		if top != nil {
			weight := int(65535 * math.Sqrt(15/float64(size*(16-size))))
			best = best.MaxU16(k.I16(63, 63).Blend(*top, top.MulHighU16(k.I16(weight, weight))))
		}
	}
	return best
}

// search describes the forecast of every partition, for modes with the same number of subsets. The
// sums and products of each set of texels within a row are tabled, so a subset's take four look-ups.
func search(channels int, modes ...variant) func(k *lanes.Kernel) {
	return func(k *lanes.Kernel) {
		_, _, planes := loadJobs(k)
		moments := channels + channels*(channels+1)/2
		table := tableMoments(k, planes[:channels], moments)
		entries := func(row func(r int) lanes.Scalar) []f32 {
			at := each(4, func(r int) lanes.Scalar { return row(r).Plus(16 * r).Times(moments) })
			return each(moments, func(i int) f32 { return sum(4, func(r int) f32 { return table.Get(at[r].Plus(i)) }) })
		}
		all := entries(func(int) lanes.Scalar { return k.N(15) })
		m, r := modes[len(modes)-1].mode(), newRanking(k, bptc.Ranked)
		k.Loop(k.N(64), func(p lanes.Scalar) {
			rest := all
			s := fold(int(m.Subsets), spread.add, func(subset int) spread {
				sets := each(64, func(p int) uint32 { return subsetOf(m, p, subset) })
				shares := each(64, func(p int) uint32 { return math.Float32bits(1 / float32(bits.OnesCount32(sets[p]))) })
				own := rest
				if subset+1 < int(m.Subsets) {
					set := k.Table(sets...).Scalar(p)
					own = entries(func(r int) lanes.Scalar { return set.Sar(4 * r).And(k.N(15)) })
					rest = each(moments, func(i int) f32 { return rest[i].Sub(own[i]) })
				}
				mean, next := scaled(own[:channels], k.Table(shares...).At(p).AsFloat()), channels-1
				return symmetric(channels, func(c, d int) f32 { next++; return own[next].Sub(own[c].Mul(mean[d])) }).spread(k)
			})
			partition := p.Splat()
			for _, v := range modes {
				key := r.shared(v, partition, s)
				if count := 1 << v.mode().Partition; count < 64 {
					key = key.Or(partition.Greater(k.I(count - 1)).Int().Shr(1))
				}
				r.offer(key)
			}
		})
		storeKeys(k, r.keys())
	}
}

// subsetOf returns a bit for each texel of a subset.
func subsetOf(m *bptc.Mode, partition, subset int) (set uint32) {
	subsets, _ := m.Layout(uint(partition))
	for i := range 16 {
		if int(subsets>>(2*i)&3) == subset {
			set |= 1 << i
		}
	}
	return set
}

// tableMoments returns, for each row and each set of its texels, the sums of the channels and then
// of their products. They are taken from the block's first texel, to keep their differences precise.
func tableMoments(k *lanes.Kernel, planes []plane, moments int) lanes.Array[f32] {
	n, table := len(planes), lanes.NewArray[f32](k, 4*16*moments)
	origin := each(n, func(c int) i32 { return planes[c][0].And(k.I(255)) })
	rows := each(n, func(c int) lanes.Array[i32] { return lanes.ArrayOf(planes[c]...) })
	k.Loop(k.N(4), func(r lanes.Scalar) {
		first := r.Times(16 * moments)
		for i := range moments {
			table.Set(first.Plus(i), k.F(0))
		}
		k.Loop(k.N(4), func(x lanes.Scalar) {
			own := each(n, func(c int) f32 { return rows[c].Get(r).ShrBy(x.Times(8).Splat()).And(k.I(255)).Sub(origin[c]).Float() })
			symmetric(n, func(c, d int) f32 { own = append(own, own[c].Mul(own[d])); return own[c] })
			sets := k.Table(1, 2, 4, 8).Scalar(x)
			k.Loop(sets, func(set lanes.Scalar) {
				from := first.Add(set.Times(moments))
				for i, v := range own {
					table.Set(from.Add(sets.Times(moments)).Plus(i), table.Get(from.Plus(i)).Add(v))
				}
			})
		})
	})
	return table
}
