package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bc/bc6mode"
	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// A candidate is a block's fields, and its squared error.
type candidate struct {
	split
	mode    lanes.I32 // its number
	ends    [][3]lanes.I32
	indices lanes.Array[lanes.I32]
	error   lanes.F32
}

// modesOf returns the modes with so many subsets, from the coarsest to the finest.
func modesOf(subsets int) (list []*bc6mode.Mode) {
	for number, m := range bc6mode.Modes() {
		if m != nil && m.Number == uint(number) && m.Subsets == subsets {
			list = append(list, m)
		}
	}
	slices.SortStableFunc(list, func(a, b *bc6mode.Mode) int { return cmp.Compare(a.Precision, b.Precision) })
	return list
}

// quantize chooses the finest mode that can hold the endpoints, and then the indices.
func (b *block) quantize(s split, ends []vec) *candidate {
	k := b.k
	c := &candidate{split: s, ends: make([][3]lanes.I32, len(ends))}
	reach := [3]lanes.I32{k.I(0), k.I(0), k.I(0)}
	for ch := range 3 {
		unweight := k.F(1).Div(b.weight[ch])
		for e, end := range ends {
			c.ends[e][ch] = end[ch].Mul(unweight).Add(b.mean[ch]).Max(k.F(0)).Min(k.F(0xffff)).Trunc()
			reach[ch] = reach[ch].Max(c.ends[e][ch].Sub(c.ends[0][ch]).Abs())
		}
	}
	modes := modesOf(s.subsets())
	describe := func(m *bc6mode.Mode) lanes.I32 { return k.I(int(m.Number | (16-m.Precision)<<8)) }
	chosen := describe(modes[0]) // The coarsest stores no differences, so it holds anything.
	for _, m := range modes[1:] {
		beyond := func(ch int) lanes.Mask { return reach[ch].Greater(k.I((1<<(m.Delta[ch]-1) - 1) << (16 - m.Precision))) }
		chosen = lanes.Select(beyond(0).Or(beyond(1)).Or(beyond(2)), chosen, describe(m))
	}
	c.mode = chosen.And(k.I(0xff))
	dropped := chosen.Shr(8)
	halfStep, top := k.I(1).ShlBy(dropped).Shr(1), k.I(0xffff).ShrBy(dropped)
	decoded := make([]vec, len(ends))
	for e := range ends {
		for ch := range 3 {
			q := c.ends[e][ch].ShrBy(dropped)
			c.ends[e][ch] = q
			wide := lanes.Select(q.Equal(top), k.I(0xffff), q.ShlBy(dropped).Add(halfStep).AndNot(q.Equal(k.I(0)).Int()))
			decoded[e][ch] = wide.Float().Sub(b.mean[ch]).Mul(b.weight[ch])
		}
	}
	b.assign(c, decoded)
	return c
}

// assign gives each texel the index that is nearest to it between the decoded endpoints.
func (b *block) assign(c *candidate, ends []vec) {
	k := b.k
	var from, direction []vec
	var scale []lanes.F32
	for e := 0; e < len(ends); e += 2 {
		d := ends[e+1].sub(ends[e])
		from, direction = append(from, ends[e]), append(direction, d)
		scale = append(scale, k.F(c.last()).Div(d.dot(d).Max(k.F(1e-6))))
	}
	var shares []uint32
	for _, w := range bptc.Weights[c.indexBits()][:1<<c.indexBits()] {
		shares = append(shares, math.Float32bits(float32(w)/64))
	}
	// An anchor's index has no top bit.
	limits, last := lanes.NewArray[lanes.F32](k, 16), k.F(c.last())
	for i := range 16 {
		switch anchored := k.F(c.last()/2 - 0.5); {
		case i == 0:
			limits.Set(k.N(i), anchored)
		case c.two && slices.Contains(bptc.Anchors2[:partitions], uint8(i)):
			limits.Set(k.N(i), lanes.Select(c.anchor.Equal(k.I(i)), anchored, last))
		default:
			limits.Set(k.N(i), last)
		}
	}
	c.indices = lanes.NewArray[lanes.I32](k, 16)
	total, table := lanes.NewVar(k.F(0)), k.Table(shares...)
	b.each(func(i lanes.Scalar, x vec) {
		x, d := x.sub(c.pickVec(i, from)), c.pickVec(i, direction)
		index := x.dot(d).Mul(c.pick(i, scale)).Max(k.F(0)).Min(limits.Get(i)).Int()
		c.indices.Set(i, index)
		miss := x.sub(d.times(table.Lookup(index).AsFloat()))
		add(total, miss.dot(miss))
	})
	c.error = total.Get()
}

// words is the 128 bits of a block.
type words [4]lanes.I32

// put sets count bits from bit at to those of v from bit low.
func (w *words) put(k *lanes.Kernel, at, count int, v lanes.I32, low int) {
	for count > 0 {
		n, moved := min(count, 32-at%32), v
		if shift := at%32 - low; shift > 0 {
			moved = v.Shl(shift)
		} else if shift < 0 {
			moved = v.Shr(-shift)
		}
		w[at/32] = w[at/32].Or(moved.And(k.I((1<<n - 1) << (at % 32))))
		at, low, count = at+n, low+n, count-n
	}
}

func (c *candidate) pack(k *lanes.Kernel) []lanes.I32 {
	var head [3]lanes.Var[lanes.I32]
	for i := range head {
		head[i] = lanes.NewVar(k.I(0))
	}
	for _, m := range modesOf(c.subsets()) {
		k.If(c.mode.Equal(k.I(int(m.Number))), func() {
			stored := slices.Clone(c.ends)
			for ch, delta := range m.Delta {
				for e := 1; e < len(stored) && delta < m.Precision; e++ {
					stored[e][ch] = stored[e][ch].Sub(stored[0][ch])
				}
			}
			w, at := words{c.mode, k.I(0), k.I(0)}, int(m.NumberBits)
			for _, r := range m.Runs {
				w.put(k, at, int(r.Count), stored[r.Endpoint][r.Channel], int(r.Low))
				at += int(r.Count)
			}
			for i := range head {
				head[i].Set(w[i])
			}
		})
	}
	w := words{head[0].Get(), head[1].Get(), head[2].Get(), k.I(0)}
	// Each half of the indices fits a word. Dropping an anchor's top bit moves those above it down.
	width := c.indexBits()
	var halves [2]lanes.I32
	for h := range halves {
		halves[h] = c.indices.Get(k.N(8 * h))
		for i := 1; i < 8; i++ {
			halves[h] = halves[h].Or(c.indices.Get(k.N(8*h + i)).Shl(width * i))
		}
	}
	drop := func(v, bit lanes.I32) lanes.I32 { return k.I(-1).ShlBy(bit).Blend(v.Shr(1), v) }
	if !c.two {
		w.put(k, 65, 31, drop(halves[0], k.I(3)), 0)
		return []lanes.I32{w[0], w[1], w[2], halves[1]}
	}
	w.put(k, 77, 5, c.partition, 0)
	bit := c.anchor.Add(c.anchor.Shl(1)).Add(k.I(2))
	low, high := drop(drop(halves[0], bit), k.I(2)), drop(halves[1], bit.Sub(k.I(24)))
	w.put(k, 82, 23, low, 0)
	w[3] = w[3].Or(high.ShlBy(k.I(9).Add(c.anchor.Less(k.I(8)).Int())))
	return w[:]
}
