package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

// header starts a block with v's mode, followed by fields of a given width.
func (v variant) header(k *lanes.Kernel, fields i32, bits uint) *bitString {
	s := &bitString{}
	s.put(k.I(1<<v.number()), v.number()+1)
	s.put(fields, int(bits))
	return s
}

// putEndpoints appends the first channels of ends, channel by channel, less the p-bits.
func (s *bitString) putEndpoints(k *lanes.Kernel, ends []i32, channels int, bits, parityBits uint) {
	for c := range channels {
		for _, end := range ends {
			s.put(end.Shr(8*c+int(parityBits)).And(k.I(1<<bits-1)), int(bits))
		}
	}
}

// putAnchored appends indices without the top bits of texel 0 and of the later anchors, which are
// given in descending order.
func (s *bitString) putAnchored(k *lanes.Kernel, indices plane, bits int, later []i32) {
	var all bitString
	all.putIndices(k, indices, bits)
	w := all.words
	// drop removes a bit, given the masks of the bits from there up.
	drop := func(above ...i32) {
		for i := range w {
			down := w[i].Shr(1)
			if i+1 < len(w) {
				down = down.Or(w[i+1].Shl(31))
			}
			w[i] = above[i].Blend(down, w[i])
		}
	}
	for _, anchor := range later {
		at := anchor.Mul16(k.I(bits)).Add(k.I(bits - 1))
		drop(k.I(-1).ShlBy(at), k.I(-1).ShlBy(at.SubSatU16(k.I(32))))
	}
	s.put(w[0].And(k.I(1<<(bits-1)-1)), bits-1)
	s.put(w[0].Shr(bits), min(32, all.bits-len(later))-bits)
	if len(w) > 1 {
		s.put(w[1], all.bits-len(later)-32)
	}
}

// pack returns a block of a mode without a rotation.
func (v variant) pack(k *lanes.Kernel, partition i32, ends []i32, indices plane, anchors []i32) []i32 {
	m := v.mode()
	s := v.header(k, partition, m.Partition)
	s.putEndpoints(k, ends, 3+min(int(m.Alpha), 1), m.Colour, m.EndpointP+m.SubsetP)
	for e, end := range ends {
		if m.EndpointP != 0 || m.SubsetP != 0 && e%2 == 0 {
			s.put(end.And(k.I(1)), 1)
		}
	}
	s.putAnchored(k, indices, int(m.Index), anchors)
	return s.words
}

// packDual returns a block of mode 4 or 5.
func (v variant) packDual(k *lanes.Kernel, rotation i32, colour, lone line) []i32 {
	m, coarse, fine := v.mode(), colour, lone
	if v == mode4Swapped {
		rotation, coarse, fine = rotation.Or(k.I(4)), lone, colour
	}
	s := v.header(k, rotation, m.Rotation+m.Selector)
	s.putEndpoints(k, colour.ends[:], 3, m.Colour, 0)
	s.putEndpoints(k, lone.ends[:], 1, m.Alpha, 0)
	s.putAnchored(k, coarse.indices, int(m.Index), nil)
	s.putAnchored(k, fine.indices, int(m.Index2), nil)
	return s.words
}

// packSolid returns a block of one colour, exactly. Mode 5 stores alpha whole. It stores seven bits of
// the others; where they decode one off, index 1 goes a third of the way to the next value, which is two off.
func packSolid(k *lanes.Kernel, colour i32) []i32 {
	ones := k.I8(1, 1, 1, 0)
	near := colour.Shr(1).And(k.I8(127, 127, 127, 0))
	far := near.Add8(colour.And(ones)).Sub8(near.Shr(6).And(ones))
	s := variant(5).header(k, k.I(0), 2)
	s.putEndpoints(k, []i32{near, far}, 3, 7, 0)
	s.put(colour.Shuffle8(3, 3, -1, -1), 16)
	s.put(k.I(0x2aaaaaab), 31)
	s.put(k.I(0), 31)
	return s.words
}
