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

// take removes and returns the next n bits, at most 63.
func (b *blockBits) take(n uint) uint64 {
	n &= 63
	v := b.lo & (1<<n - 1)
	b.lo = b.lo>>n | b.hi<<1<<(63-n)
	b.hi >>= n
	return v
}

// takeIndices reads sixteen indices of n bits. The anchors, a bit for each, get back the top bit that they lack.
func (b *blockBits) takeIndices(n uint, anchors uint16) uint64 {
	indices := b.take(16*n - uint(bits.OnesCount16(anchors)))
	for ; anchors != 0; anchors &= anchors - 1 {
		below := uint64(1)<<((n*uint(bits.TrailingZeros16(anchors))+n-1)&63) - 1
		indices = indices&below | indices&^below<<1
	}
	return indices
}

// A wide texel has 16 bits for each channel, so that one product blends all four. They lie in the
// order that one shift packs.
const (
	wideRed, wideBlue, wideGreen, wideAlpha = 0, 16, 32, 48

	wideOnes  = 1<<wideRed | 1<<wideGreen | 1<<wideBlue | 1<<wideAlpha
	wideBytes = 0xff * wideOnes
)

// putWide stores a wide texel of 64ths, rounded.
func putWide(texel *[4]uint8, wide uint64) {
	wide = (wide + 32*wideOnes) >> 6 & wideBytes
	binary.LittleEndian.PutUint32(texel[:], uint32(wide|wide>>24))
}

func decodeBC7Block(t *texels, block []byte) {
	if block[0] == 0 {
		*t = texels{}
		return
	}
	number := uint(bits.TrailingZeros8(block[0]))
	m, b := &bptc.Modes[number], newBlockBits(block)
	b.take(number + 1)
	partition, rotation, selector := b.take(m.Partition), b.take(m.Rotation), b.take(m.Selector)
	var ends [8]uint64
	takeEndpoints(&ends, m, &b)
	subsets, anchor := m.Layout(uint(partition))
	n := m.Index & 7
	indices, weights := b.takeIndices(n, 1|1<<anchor[1]|1<<anchor[2]), &bptc.Weights[n]
	if m.Index2 == 0 {
		for i := range t {
			e0, e1 := ends[subsets&3*2], ends[subsets&3*2+1]
			putWide(&t[i], e0<<6+(e1-e0)*uint64(weights[indices&(1<<n-1)&15]))
			subsets, indices = subsets>>2, indices>>n
		}
		return
	}
	// The second indices are for alpha, which then changes places with another channel.
	lane := [4]uint{wideAlpha, wideRed, wideGreen, wideBlue}[rotation&3] & 63
	for e, end := range ends[:2] {
		swap := (end>>lane ^ end>>wideAlpha) & 0xff
		ends[e] = end ^ swap<<lane ^ swap<<wideAlpha
	}
	second := uint64(0xff) << lane
	if selector != 0 {
		second ^= wideBytes
	}
	n2 := m.Index2 & 7
	indices2, weights2 := b.takeIndices(n2, 1), &bptc.Weights[n2]
	step, step2 := ends[1]&^second-ends[0]&^second, ends[1]&second-ends[0]&second
	for i := range t {
		putWide(&t[i], ends[0]<<6+step*uint64(weights[indices&(1<<n-1)&15])+step2*uint64(weights2[indices2&(1<<n2-1)&15]))
		indices, indices2 = indices>>n, indices2>>n2
	}
}

// takeEndpoints reads two endpoints for each subset, as wide texels of eight bits.
func takeEndpoints(ends *[8]uint64, m *bptc.Mode, b *blockBits) {
	count, colour, alpha, extra := 2*m.Subsets, m.Colour&15, m.Alpha&15, (m.EndpointP+m.SubsetP)&1
	reds, greens, blues, alphas := b.take(count*colour), b.take(count*colour), b.take(count*colour), b.take(count*alpha)
	lows := b.take(count * extra >> (m.SubsetP & 1))
	widen := func(fields, low uint64, n uint) uint64 {
		v := (fields<<extra | low) << ((8 - n - extra) & 7)
		return (v | v>>(n+extra)) & wideBytes
	}
	for e := range ends[:count] {
		low, mask := lows>>(e>>(m.SubsetP&1)&7)&1, uint64(1)<<colour-1
		rgb := widen(reds&mask<<wideRed|greens&mask<<wideGreen|blues&mask<<wideBlue, low*wideOnes, colour)
		opacity := uint64(0xff)
		if alpha != 0 {
			opacity = widen(alphas&(1<<alpha-1), low, alpha)
		}
		ends[e] = rgb&(1<<wideAlpha-1) | opacity<<wideAlpha
		reds, greens, blues, alphas = reds>>colour, greens>>colour, blues>>colour, alphas>>alpha
	}
}
