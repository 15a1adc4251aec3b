package main

import (
	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// A variant is a mode, or mode4Swapped. Each has a kernel.
type variant int

const (
	mode4Swapped = bptc.Mode4Swapped
	variants     = bptc.Variants
	unusable     = bptc.Unusable
)

func (v variant) number() int {
	if v == mode4Swapped {
		return 4
	}
	return int(v)
}

func (v variant) mode() *bptc.Mode { return &bptc.Modes[v.number()] }

// fitters returns the formats of v's lines: of colour, and of the channel that has its own indices.
func (v variant) fitters() (colour, lone fitter) {
	m := v.mode()
	colour = fitter{indexBits: int(m.Index), bits: int(m.Colour + m.EndpointP + m.SubsetP), parity: parity(m.EndpointP + 2*m.SubsetP)}
	lone = fitter{indexBits: int(m.Index2), bits: int(m.Alpha)}
	if v == mode4Swapped {
		colour.indexBits, lone.indexBits = lone.indexBits, colour.indexBits
	}
	return colour, lone
}

// loadJobs declares a list of jobs and the source image. It returns each item's block number and
// choice, and the block's texels.
func loadJobs(k *lanes.Kernel) (block, choice i32, planes []plane) {
	job := lanes.Slice[uint32](k, "jobs").Record(k.N(0), k.N(4), 4).Load(0, 1)[0]
	src, stride := k.Bytes("src"), k.Int("stride")
	block = job.Shr(bptc.ChoiceBits)
	offset := block.Shl(4)
	planes = loadPlanes(func(r int) lanes.Record { return src.RecordAt(offset.Add(stride.Times(r).Splat()), 16) })
	return block, job.And(k.I(1<<bptc.ChoiceBits - 1)), planes
}

// try describes v's kernel. A job's choice is the partition or the rotation.
func (v variant) try(k *lanes.Kernel) {
	dst, errs := k.Bytes("dst"), lanes.Slice[uint32](k, "errs")
	block, choice, planes := loadJobs(k)
	encode := v.subsets
	if v.mode().Rotation != 0 {
		encode = v.dual
	}
	words, err := encode(k, planes, choice, k.Int("trials"))
	out, record := dst.RecordAt(block.Shl(4), 16), errs.RecordAt(block.Shl(2), 4)
	now, before := err.Float().Bits(), record.Load(0, 1)[0]
	better, old := now.Less(before), out.Load(0, 4)
	record.Store(0, now.Min(before))
	out.Store(0, each(4, func(i int) i32 { return lanes.Select(better, words[i], old[i]) })...)
}

// dual encodes mode 4 or 5, in which the rotation exchanges alpha with a channel and alpha has its own indices.
func (v variant) dual(k *lanes.Kernel, planes []plane, rotation i32, trials lanes.Scalar) (words []i32, err i32) {
	alone := planes[3]
	rotated := each(3, func(c int) plane {
		swap := rotation.Equal(k.I(c + 1))
		alone = each(4, func(r int) i32 { return lanes.Select(swap, planes[c][r], alone[r]) })
		return each(4, func(r int) i32 { return lanes.Select(swap, planes[3][r], planes[c][r]) })
	})
	colour, lone := v.fitters()
	colour.group = newGroup(k, rotated, nil)
	a := colour.best(colour.widen(), trials)
	lone.group = newGroup(k, []plane{alone}, nil)
	lone.pin(rotation.Equal(k.I(0)))
	b := lone.best(lone.widen(), trials)
	return v.packDual(k, rotation, colour.anchored(a), lone.anchored(b)), a.err.Add(b.err)
}

// anchored reverses l if its first index has the top bit set.
func (f *fitter) anchored(l line) line {
	return f.reversed(l, l.indices[0].And(f.k.I(255)).Greater(f.k.I(f.last()/2)))
}

// reversed exchanges the endpoints of l where flip holds.
func (f *fitter) reversed(l line, flip lanes.Mask) line {
	ends, mirror := l.ends[0].Xor(l.ends[1]).And(flip.Int()), bytesOf(f.k, f.last()).And(flip.Int())
	indices := f.within(each(4, func(r int) i32 { return l.indices[r].Xor(mirror) }))
	return line{[2]i32{l.ends[0].Xor(ends), l.ends[1].Xor(ends)}, indices, l.err}
}

// layouts returns each item's subsets, as bptc.Mode.Layout does, and its anchors in bytes.
func (v variant) layouts(k *lanes.Kernel, partition i32) (subsets, anchors i32) {
	m := v.mode()
	var words [2][]uint32
	for p := range uint(1) << m.Partition {
		s, a := m.Layout(p)
		words[0], words[1] = append(words[0], s), append(words[1], uint32(a[1])<<8|uint32(a[2])<<16)
	}
	return k.Table(words[0]...).Lookup(partition), k.Table(words[1]...).Lookup(partition)
}

// members returns the texels of one subset of a layout.
func members(k *lanes.Kernel, subsets i32, subset lanes.Scalar) plane {
	want := k.Table(0, 0x40100401, 0x80200802).At(subset)
	return each(4, func(r int) i32 { return subsets.Shuffle8(r, r, r, r).And(k.I8(3, 12, 48, 192)).Equal8(want) })
}

// subsets encodes a mode in which all channels share their indices.
func (v variant) subsets(k *lanes.Kernel, planes []plane, partition i32, trials lanes.Scalar) (words []i32, err i32) {
	m := v.mode()
	f, _ := v.fitters()
	fit := func(member plane) line {
		if m.Alpha == 0 {
			f.group = newGroup(k, planes[:3], member)
		} else {
			f.group = newGroup(k, planes, member)
			f.pin(k.True())
		}
		return f.best(f.widen(), trials)
	}
	if m.Subsets == 1 {
		l := fit(nil)
		l = f.anchored(l)
		return v.pack(k, partition, l.ends[:], l.indices, nil), l.err
	}
	count := int(m.Subsets)
	subsets, anchors := v.layouts(k, partition)
	ends, sums := lanes.NewArray[i32](k, 2*count), lanes.ArrayOf(k.I(0), k.I(0), k.I(0), k.I(0), k.I(0))
	k.Loop(k.N(count), func(s lanes.Scalar) {
		l := fit(members(k, subsets, s))
		anchor := anchors.ShrBy(s.Times(8).Splat()).Shuffle8(0, 0, 0, 0)
		index := fold(4, i32.Or, func(r int) i32 { return l.indices[r].And(anchor.Equal8(k.I8(4*r, 4*r+1, 4*r+2, 4*r+3))) })
		l = f.reversed(l, index.And(bytesOf(k, f.last()/2+1)).Greater(k.I(0)))
		for e, end := range l.ends {
			ends.Set(s.Times(2).Plus(e), end)
		}
		for i, part := range append([]i32{l.err}, l.indices...) {
			sums.Set(k.N(i), sums.Get(k.N(i)).Add(part))
		}
	})
	later := []i32{anchors.Shuffle8(1, -1, -1, -1)}
	if third := anchors.Shr(16); count == 3 {
		later = []i32{later[0].Max(third), later[0].Min(third)}
	}
	return v.pack(k, partition, elements(k, ends, 0, 2*count), elements(k, sums, 1, 4), later), sums.Get(k.N(0))
}
