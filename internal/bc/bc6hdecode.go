package bc

import (
	"github.com/gibbon-engine/gibbon/internal/bc/bc6mode"
	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/half"
)

// DecodeBC6H decodes 16-byte unsigned BC6H blocks to RGBA floats with an alpha of 1. A block of a
// reserved mode gives black.
func DecodeBC6H(rgba []float32, blocks []byte, width, height int) {
	decodeFloatImage(rgba, blocks, width, height, false)
}

// DecodeSignedBC6H is DecodeBC6H for the signed format.
func DecodeSignedBC6H(rgba []float32, blocks []byte, width, height int) {
	decodeFloatImage(rgba, blocks, width, height, true)
}

func decodeFloatImage(rgba []float32, blocks []byte, width, height int, signed bool) {
	modes, across := bc6mode.Modes(), (width+3)/4
	for n := range Blocks(width, height) {
		var halves [16][3]uint16
		if m := modes[blocks[16*n]&31]; m != nil {
			halves = decodeBC6HBlock(m, newBlockBits(blocks[16*n:]), signed)
		}
		for i, h := range halves {
			if x, y := n%across*4+i%4, n/across*4+i/4; x < width && y < height {
				*(*[4]float32)(rgba[4*(y*width+x):]) = [4]float32{half.ToFloat32(h[0]), half.ToFloat32(h[1]), half.ToFloat32(h[2]), 1}
			}
		}
	}
}

func decodeBC6HBlock(m *bc6mode.Mode, b blockBits, signed bool) (halves [16][3]uint16) {
	b.take(m.NumberBits)
	ends := bc6hEndpoints(m, &b, signed)
	indexBits, second, anchors := uint(4), uint16(0), uint16(1)
	if m.Subsets == 2 {
		partition := b.take(5)
		indexBits, second, anchors = 3, bptc.Partitions2[partition], 1|1<<bptc.Anchors2[partition]
	}
	indices := b.takeIndices(indexBits, anchors)
	for i := range halves {
		pair, w := ends[second>>i&1*2:], bptc.Weights[indexBits][indices>>(indexBits*uint(i))&(1<<indexBits-1)]
		for c := range 3 {
			switch v := (pair[0][c]*int32(64-w) + pair[1][c]*int32(w) + 32) >> 6; {
			case !signed:
				halves[i][c] = uint16(v * 31 >> 6)
			case v < 0:
				halves[i][c] = uint16(-v*31>>5) | 0x8000
			default:
				halves[i][c] = uint16(v * 31 >> 5)
			}
		}
	}
	return halves
}

// bc6hEndpoints reads the endpoints and widens them to sixteen bits.
func bc6hEndpoints(m *bc6mode.Mode, b *blockBits, signed bool) (ends [4][3]int32) {
	for _, r := range m.Runs {
		ends[r.Endpoint][r.Channel] |= int32(b.take(r.Count) << r.Low)
	}
	extend := func(v int32, bits uint) int32 { return v << (32 - bits) >> (32 - bits) }
	for c, delta := range m.Delta {
		first := ends[0][c]
		for e := range 2 * m.Subsets {
			v := ends[e][c]
			if e > 0 && delta < m.Precision {
				v = (first + extend(v, delta)) & (1<<m.Precision - 1)
			}
			if !signed {
				v = widenBC6H(v, m.Precision, 16)
			} else if v = extend(v, m.Precision); v < 0 {
				v = -widenBC6H(-v, m.Precision-1, 15)
			} else {
				v = widenBC6H(v, m.Precision-1, 15)
			}
			ends[e][c] = v
		}
	}
	return ends
}

// widenBC6H takes a magnitude to the middle of its step, but keeps the ends of the range.
func widenBC6H(v int32, from, to uint) int32 {
	switch {
	case from == to || v == 0:
		return v
	case v >= 1<<from-1:
		return 1<<to - 1
	}
	return (2*v + 1) << (to - from - 1)
}
