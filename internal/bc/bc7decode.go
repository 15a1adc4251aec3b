package bc

import (
	"encoding/binary"
	"math/bits"
)

// DecodeBC7 decodes 16-byte BC7 blocks. A block of the reserved mode gives clear black.
func DecodeBC7(rgba, blocks []byte, width, height int) {
	decodeImage(rgba, blocks, width, height, 16, decodeBC7Block)
}

// bc7Mode gives the number of subsets of a mode and the widths of its fields, in bits.
type bc7Mode struct {
	subsets, partition, rotation, selector uint
	colour, alpha                          uint
	endpointP, subsetP                     uint
	index, index2                          uint
}

var bc7Modes = [8]bc7Mode{
	{subsets: 3, partition: 4, colour: 4, endpointP: 1, index: 3},
	{subsets: 2, partition: 6, colour: 6, subsetP: 1, index: 3},
	{subsets: 3, partition: 6, colour: 5, index: 2},
	{subsets: 2, partition: 6, colour: 7, endpointP: 1, index: 2},
	{subsets: 1, rotation: 2, selector: 1, colour: 5, alpha: 6, index: 2, index2: 3},
	{subsets: 1, rotation: 2, colour: 7, alpha: 8, index: 2, index2: 2},
	{subsets: 1, colour: 7, alpha: 7, endpointP: 1, index: 4},
	{subsets: 2, partition: 6, colour: 5, alpha: 5, endpointP: 1, index: 2},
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
	m, b := &bc7Modes[number], newBlockBits(block)
	b.take(number + 1)
	partition, rotation, selector := b.take(m.partition), b.take(m.rotation), b.take(m.selector)
	ends := m.endpoints(&b)
	subset, anchors := m.layout(partition)
	colour := takeWeights(&b, m.index, anchors)
	alpha := colour
	if m.index2 != 0 {
		alpha = takeWeights(&b, m.index2, anchors)
	}
	if selector != 0 {
		colour, alpha = alpha, colour
	}
	for i := range t {
		e0, e1 := &ends[2*subset[i]], &ends[2*subset[i]+1]
		for c, w := range [4]uint{colour[i], colour[i], colour[i], alpha[i]} {
			t[i][c] = uint8((e0[c]*(64-w) + e1[c]*w + 32) >> 6)
		}
		if rotation != 0 {
			t[i][3], t[i][rotation-1] = t[i][rotation-1], t[i][3]
		}
	}
	return t
}

// endpoints reads two endpoints for each subset and widens them to eight bits.
func (m *bc7Mode) endpoints(b *blockBits) (ends [6][4]uint) {
	widths := [4]uint{m.colour, m.colour, m.colour, m.alpha}
	for c, n := range widths {
		for e := range 2 * m.subsets {
			ends[e][c] = b.take(n)
		}
	}
	var p uint
	extra := m.endpointP + m.subsetP
	for e := range 2 * m.subsets {
		if m.endpointP != 0 || e%2 == 0 {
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

// layout returns the subset of each texel, and a bit for each texel that is an anchor.
func (m *bc7Mode) layout(partition uint) (subset [16]uint8, anchors uint) {
	switch m.subsets {
	case 2:
		for i := range subset {
			subset[i] = uint8(partitions2[partition] >> i & 1)
		}
		anchors = 1 << anchors2[partition]
	case 3:
		for i := range subset {
			subset[i] = uint8(partitions3[partition] >> (2 * i) & 3)
		}
		anchors = 1<<anchors3[0][partition] | 1<<anchors3[1][partition]
	}
	return subset, anchors | 1
}

// takeWeights reads sixteen indices of n bits and returns their weights.
func takeWeights(b *blockBits, n, anchors uint) (w [16]uint) {
	for i := range w {
		w[i] = uint(weights[n][b.take(n-anchors>>i&1)])
	}
	return w
}
