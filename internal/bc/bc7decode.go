package bc

import (
	"encoding/binary"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
)

// DecodeBC7 decodes 16-byte BC7 blocks. A block of the reserved mode gives clear black.
func DecodeBC7(rgba, blocks []byte, width, height int) {
	decodeImage(rgba, blocks, width, height, 16, decodeBC7Block)
}

// blockBits reads the fields of a 16-byte block, from its lowest bit up.
type blockBits struct{ lo, hi uint64 }

func newBlockBits(block []byte) blockBits {
	return blockBits{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])}
}

// take removes and returns the next n bits, at most 32.
func (b *blockBits) take(n uint) uint {
	v := b.lo & (1<<n - 1)
	b.lo = b.lo>>n | b.hi<<(64-n)
	b.hi >>= n
	return uint(v)
}

func decodeBC7Block(block []byte) (t texels) {
	if block[0] == 0 {
		return t
	}
	number := uint(bits.TrailingZeros8(block[0]))
	m, b := &bptc.Modes[number], newBlockBits(block)
	b.take(number + 1)
	partition, rotation, selector := b.take(m.Partition), b.take(m.Rotation), b.take(m.Selector)
	ends := takeEndpoints(m, &b)
	subsets, anchor := m.Layout(partition)
	anchors := uint(1 | 1<<anchor[1] | 1<<anchor[2])
	colour := takeWeights(&b, m.Index, anchors)
	alpha := colour
	if m.Index2 != 0 {
		alpha = takeWeights(&b, m.Index2, anchors)
	}
	if selector != 0 {
		colour, alpha = alpha, colour
	}
	for i := range t {
		subset := subsets >> (2 * i) & 3
		e0, e1 := &ends[2*subset], &ends[2*subset+1]
		for c, w := range [4]uint{colour[i], colour[i], colour[i], alpha[i]} {
			t[i][c] = uint8((e0[c]*(64-w) + e1[c]*w + 32) >> 6)
		}
		if rotation != 0 {
			t[i][3], t[i][rotation-1] = t[i][rotation-1], t[i][3]
		}
	}
	return t
}

// takeEndpoints reads two endpoints for each subset and widens them to eight bits.
func takeEndpoints(m *bptc.Mode, b *blockBits) (ends [6][4]uint) {
	widths := [4]uint{m.Colour, m.Colour, m.Colour, m.Alpha}
	for c, n := range widths {
		for e := range 2 * m.Subsets {
			ends[e][c] = b.take(n)
		}
	}
	var p uint
	extra := m.EndpointP + m.SubsetP
	for e := range 2 * m.Subsets {
		if m.EndpointP != 0 || e%2 == 0 {
			p = b.take(extra)
		}
		for c, n := range widths {
			if n == 0 {
				ends[e][c] = 255
				continue
			}
			v := (ends[e][c]<<extra | p) << (8 - n - extra)
			ends[e][c] = v | v>>(n+extra)
		}
	}
	return ends
}

// takeWeights reads sixteen indices of n bits and returns their weights.
func takeWeights(b *blockBits, n, anchors uint) (w [16]uint) {
	for i := range w {
		w[i] = uint(bptc.Weights[n][b.take(n-anchors>>i&1)])
	}
	return w
}
