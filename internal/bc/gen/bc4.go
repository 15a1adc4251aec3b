package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

// channelBlocks describes BC4 for one channel, and BC5 for two.
func channelBlocks(channels int) func(k *lanes.Kernel) {
	return func(k *lanes.Kernel) {
		dst := k.Bytes("dst")
		var words []i32
		for _, p := range loadRun(k)[:channels] {
			words = append(words, channelBlock(k, p)...)
		}
		dst.Record(k.N(0), k.N(8*channels), 8*channels).Store(0, words...)
	}
}

// channelBlock spreads eight values from the least texel to the greatest, and gives each texel the
// nearest. A range under 7 is widened to 7, where the values are whole numbers, and so is exact.
func channelBlock(k *lanes.Kernel, p plane) []i32 {
	lo := p.extreme(k, i32.MinU8).Min(k.I(255 - 7))
	hi := p.extreme(k, i32.MaxU8).Max(lo.Add(k.I(7)))
	// A step is (texel - lo) × scale >> 15, rounded: texels 0 and 2 first, then 1 and 3.
	scale, base := both(k.F(7*32767).Div(hi.Sub(lo).Float()).Int()), lo.Shuffle8(0, 0, 0, 0)
	indices := each(4, func(r int) i32 {
		above := p[r].Sub8(base)
		even, odd := above.And(k.I16(255, 255)).MulRound16(scale), above.Shr16(8).MulRound16(scale)
		return even.Or(odd.Shl(8)).Lookup8([16]byte{1, 7, 6, 5, 4, 3, 2, 0})
	})
	var s bitString
	s.put(hi, 8)
	s.put(lo, 8)
	s.putIndices(k, indices, 3)
	return s.words
}
