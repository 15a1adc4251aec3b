// Package astc decodes two-dimensional ASTC blocks of low dynamic range, as the
// Khronos Data Format Specification defines them. Decode may be called
// concurrently.
package astc

import (
	"encoding/binary"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// BlockSize is the bytes of a block.
const BlockSize = 16

// Footprint is the texels that a block covers, from 4 to 12 on a side.
type Footprint struct{ Width, Height int }

// Decode fills the 8-bit image m from blocks, which must be enough to cover it.
// Where a GPU would show the error colour, it returns an error.
func Decode(m *pixel.Image, blocks []byte, f Footprint, srgb bool) error {
	for y := 0; y < m.Height; y += f.Height {
		for x := 0; x < m.Width; x += f.Width {
			var b block
			if err := b.read(word{binary.LittleEndian.Uint64(blocks), binary.LittleEndian.Uint64(blocks[8:])}, f); err != nil {
				return err
			}
			blocks = blocks[BlockSize:]
			for j := range min(f.Height, m.Height-y) {
				for i := range min(f.Width, m.Width-x) {
					*(*[4]uint8)(m.U8[4*((y+j)*m.Width+x+i):]) = b.texel(i, j, f, srgb)
				}
			}
		}
	}
	return nil
}

// word is the 128 bits of a block.
type word struct{ lo, hi uint64 }

// field returns n bits from bit at up.
func (w word) field(at, n int) int {
	v := w.hi >> max(at-64, 0)
	if at < 64 {
		v = w.lo>>at | w.hi<<(64-at)
	}
	return int(v & (1<<n - 1))
}

const maxWeights = 64

// block is a block with its fields unpacked.
type block struct {
	grid       Footprint // of the weights; zero in a block of one colour
	planes     int
	second     int // the channel that follows the second plane
	partitions int
	seed       int
	ends       [4][2]colour
	// weights has room past the grid, which infill reads with a factor of zero.
	weights [maxWeights + 2*13]int
}

func illegal() error { return raster.Damaged("an ASTC block has an illegal encoding") }

func highRange() error { return raster.Unsupported("ASTC with high dynamic range") }

func (b *block) read(w word, f Footprint) error {
	if w.field(0, 9) == 0x1fc {
		if w.field(9, 1) != 0 {
			return highRange()
		}
		for c := range 4 {
			b.ends[0][0][c] = w.field(72+16*c, 8)
		}
		return nil
	}
	weightRange, ok := b.readMode(w)
	b.partitions = 1 + w.field(11, 2)
	count := b.grid.Width * b.grid.Height * b.planes
	if !ok || count > maxWeights || b.grid.Width > f.Width || b.grid.Height > f.Height || b.planes*b.partitions == 8 {
		return illegal()
	}
	weightBits := weightRange.size(count)
	if weightBits < 24 || weightBits > 96 {
		return illegal()
	}
	weightRange.read(b.weights[:count], word{bits.Reverse64(w.hi), bits.Reverse64(w.lo)}, 0)
	for i, v := range b.weights[:count] {
		b.weights[i] = weightRange.weight(v)
	}
	return b.readColours(w, 128-weightBits)
}

// readMode reads the size of the weight grid, and returns the weights' range.
func (b *block) readMode(w word) (valueRange, bool) {
	p, q := w.field(5, 2), w.field(7, 2)
	level, fine, dual := w.field(0, 2)<<1|w.field(4, 1), w.field(9, 1), w.field(10, 1)
	if level >= 2 {
		b.grid = [4]Footprint{{q + 4, p + 2}, {q + 8, p + 2}, {p + 2, q + 8}, {p + 2, q + 6}}[w.field(2, 2)]
		if w.field(2, 2) == 3 && q >= 2 {
			b.grid = Footprint{q, p + 2}
		}
	} else {
		level |= w.field(2, 2) << 1
		if level < 2 || q == 3 && p >= 2 {
			return valueRange{}, false
		}
		b.grid = [4]Footprint{{12, p + 2}, {p + 2, 12}, {p + 6, w.field(9, 2) + 6}, {6 + 4*p, 10 - 4*p}}[q]
		if q == 2 {
			fine, dual = 0, 0
		}
	}
	b.planes = 1 + dual
	return ranges[level-2+6*fine], true
}

// readColours reads the endpoints, which lie between the head and bit end.
func (b *block) readColours(w word, end int) error {
	start, modes := 17, [4]int{w.field(13, 4)}
	if b.partitions > 1 {
		start, b.seed = 29, w.field(13, 10)
		class, code := w.field(23, 2), w.field(25, 4)
		modes = [4]int{code, code, code, code}
		if class != 0 {
			extra := 3*b.partitions - 4
			end -= extra
			code |= w.field(end, extra) << 4
			for i := range b.partitions {
				modes[i] = (class-1+code>>i&1)<<2 | code>>(b.partitions+2*i)&3
			}
		}
	}
	b.second = -1
	if b.planes == 2 {
		end -= 2
		b.second = w.field(end, 2)
	}
	count := 0
	for _, mode := range modes[:b.partitions] {
		count += 2 + mode>>2*2
	}
	level := len(ranges) - 1
	for level >= coarsestColour && ranges[level].size(count) > end-start {
		level--
	}
	var values [18]int
	if level < coarsestColour || count > len(values) {
		return illegal()
	}
	ranges[level].read(values[:count], w, start)
	rest := values[:]
	for i, mode := range modes[:b.partitions] {
		var v [8]int
		n := 2 + mode>>2*2
		for k, stored := range rest[:n] {
			v[k] = ranges[level].colour(stored)
		}
		rest = rest[n:]
		var ok bool
		if b.ends[i], ok = endpoints(mode, v); !ok {
			return highRange()
		}
	}
	return nil
}

func (b *block) texel(x, y int, f Footprint, srgb bool) (t [4]uint8) {
	if b.planes == 0 {
		c := b.ends[0][0]
		return [4]uint8{uint8(c[0]), uint8(c[1]), uint8(c[2]), uint8(c[3])}
	}
	onGrid := func(at, side, grid int) int { return ((1024+side/2)/(side-1)*at*(grid-1) + 32) >> 6 }
	gx, gy := onGrid(x, f.Width, b.grid.Width), onGrid(y, f.Height, b.grid.Height)
	fx, fy := gx&15, gy&15
	both := (fx*fy + 8) >> 4
	var weight [2]int
	for p := range b.planes {
		top := b.weights[(gy>>4*b.grid.Width+gx>>4)*b.planes+p:]
		below := top[b.grid.Width*b.planes:]
		weight[p] = (top[0]*(16-fx-fy+both) + top[b.planes]*(fx-both) + below[0]*(fy-both) + below[b.planes]*both + 8) >> 4
	}
	ends := &b.ends[b.partition(x, y, f)]
	for c := range t {
		w := weight[0]
		if c == b.second {
			w = weight[1]
		}
		mix := ends[0][c]*(64-w) + ends[1][c]*w
		if srgb {
			t[c] = uint8((mix + 32) >> 6)
		} else {
			t[c] = uint8((mix*257 + 32) >> 14)
		}
	}
	return t
}

// partition is the specification's procedural pattern: the highest of up to four ramps wins.
func (b *block) partition(x, y int, f Footprint) int {
	if b.partitions == 1 {
		return 0
	}
	if f.Width*f.Height < 31 {
		x, y = 2*x, 2*y
	}
	h := uint32(b.seed + (b.partitions-1)<<10)
	h ^= h >> 15
	h *= 0xeede0891
	h ^= h >> 5
	h += h << 16
	h ^= h >> 7
	h ^= h >> 3
	h ^= h << 6
	h ^= h >> 17
	shiftX, shiftY := 5-b.seed>>1&1, 5+b.partitions&1
	if b.seed&1 == 0 {
		shiftX, shiftY = shiftY, shiftX
	}
	best, highest := 0, -1
	for p := range b.partitions {
		sx, sy := int(h>>(8*p)&15), int(h>>(8*p+4)&15)
		if ramp := (sx*sx>>shiftX*x + sy*sy>>shiftY*y + int(h>>(14-4*p))) & 63; ramp > highest {
			best, highest = p, ramp
		}
	}
	return best
}
