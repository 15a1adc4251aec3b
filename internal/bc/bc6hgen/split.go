package main

import (
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

const partitions = 32

// A split divides a block's texels into subsets. The zero split has just one.
type split struct {
	two               bool
	partition, anchor lanes.I32
	second            lanes.Array[lanes.Mask] // whether each texel is in the second subset
}

func (s split) subsets() int {
	if s.two {
		return 2
	}
	return 1
}

// indexBits returns the width of an index.
func (s split) indexBits() int { return 5 - s.subsets() }

// last returns the largest index.
func (s split) last() float32 { return float32(int(1)<<s.indexBits() - 1) }

// pick returns the value for the subset of texel i.
func (s split) pick(i lanes.Scalar, of []lanes.F32) lanes.F32 {
	if !s.two {
		return of[0]
	}
	return lanes.Select(s.second.Get(i), of[1], of[0])
}

func (s split) pickVec(i lanes.Scalar, of []vec) vec {
	if !s.two {
		return of[0]
	}
	return choose(s.second.Get(i), of[1], of[0])
}

// inSecond returns v for a texel of the second subset, and otherwise 0.
func (s split) inSecond(i lanes.Scalar, v lanes.F32) lanes.F32 {
	return s.second.Get(i).Int().And(v.Bits()).AsFloat()
}

// bestSplit returns the partition whose subsets' means lie furthest apart. Distance along the
// block's axis counts for less, since a single line already follows it.
func (b *block) bestSplit(axis vec) split {
	k := b.k
	const alongAxis = 0.17 // On photographs this comes within 0.6 dB of fitting all partitions.
	var flattened [3]lanes.Array[lanes.F32]
	for c := range flattened {
		flattened[c] = lanes.NewArray[lanes.F32](k, 16)
	}
	shrink := axis.times(k.F(1 - alongAxis))
	b.each(func(i lanes.Scalar, x vec) {
		for c, v := range x.sub(shrink.times(x.dot(axis))) {
			flattened[c].Set(i, v)
		}
	})
	var distance [partitions]lanes.F32
	for c, plane := range flattened {
		// Partitions share runs of texels, so each sum is built from those of its halves.
		known := map[uint16]lanes.F32{}
		var sum func(set uint16, width int) lanes.F32
		sum = func(set uint16, width int) lanes.F32 {
			if bits.OnesCount16(set) == 1 {
				return plane.Get(k.N(bits.TrailingZeros16(set)))
			}
			if _, ok := known[set]; !ok {
				low := set & (1<<(bits.TrailingZeros16(set)/width*width+width/2) - 1)
				if low == 0 || low == set {
					return sum(set, width/2)
				}
				known[set] = sum(low, width/2).Add(sum(set&^low, width/2))
			}
			return known[set]
		}
		for p, set := range bptc.Partitions2[:partitions] {
			if bits.OnesCount16(set) > 8 {
				set = ^set // The texels sum to zero, so either subset will do.
			}
			total := sum(set, 16)
			if c == 0 {
				distance[p] = total.Mul(total)
			} else {
				distance[p] = distance[p].Add(total.Mul(total))
			}
		}
	}
	best := k.I(0)
	var sets []uint32
	for p, set := range bptc.Partitions2[:partitions] {
		n := bits.OnesCount16(set)
		score := distance[p].Mul(k.F(1 / float32(n*(16-n))))
		best = best.Max(score.Bits().And(k.I(-partitions)).Or(k.I(p)))
		sets = append(sets, uint32(set)|uint32(bptc.Anchors2[p])<<16)
	}
	s := split{two: true, partition: best.And(k.I(partitions - 1)), second: lanes.NewArray[lanes.Mask](k, 16)}
	set := k.Table(sets...).Lookup(s.partition)
	s.anchor = set.Shr(16)
	for i := range 16 {
		s.second.Set(k.N(i), set.Shl(31-i).Less(k.I(0)))
	}
	return s
}

// moments returns those of both subsets. The first's are what the second's leave of the block's.
func (b *block) moments(s split) []moments {
	k := b.k
	first, products := zeros(k, 4), zeros(k, 6)
	b.each(func(i lanes.Scalar, x vec) {
		for c := range x {
			x[c] = s.inSecond(i, x[c])
			add(first[c], x[c])
		}
		add(first[3], s.inSecond(i, k.F(1)))
		add6(products, x, x)
	})
	sum, count := vec(values(first[:3])), first[3].Get()
	parts := []moments{{count: k.F(16).Sub(count)}, {count: count}}
	parts[0].mean, parts[1].mean = sum.times(k.F(-1).Div(parts[0].count)), sum.times(k.F(1).Div(count))
	for i, p := range pairs {
		parts[0].scatter[i] = b.all.scatter[i].Sub(products[i].Get()).Add(parts[0].mean[p[0]].Mul(sum[p[1]]))
		parts[1].scatter[i] = products[i].Get().Sub(parts[1].mean[p[0]].Mul(sum[p[1]]))
	}
	return parts
}
