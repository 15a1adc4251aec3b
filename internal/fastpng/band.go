package fastpng

import (
	"slices"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// The filters.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
)

// lag is the pixels by which the kernels let a row trail the one above it.
const lag = 8

// A band is as many rows as a register has lanes, which the kernels unfilter together.
//
// Each row trails the one above, so the kernels run off both ends of the rows. Hence their input has
// slack at either end, and out has a gap before each row. No kernel writes anything but zero colour
// to the part of a gap that is left of a row. Before the band's own rows, out holds the row above them.
type band struct {
	level       simd.Level
	width, size int // pixels in a row, and bytes in a stored pixel
	lanes, rows int // how many rows it can hold, and holds
	out         []byte
	inStride    int
	outStride   int
	gap         int // in bytes, and also the slack
}

func (b *band) reset(level simd.Level, width, size int) {
	b.level, b.width, b.size, b.rows = level, width, size, 0
	b.lanes = [...]int{simd.Portable: 8, simd.AVX2: 8, simd.AVX512: 16}[level]
	b.gap = 4 * lag * (b.lanes + 2)
	b.inStride, b.outStride = 1+width*size, b.gap+4*((width+lag-1)/lag*lag)
	b.out = resize(b.out, (b.lanes+1)*b.outStride+b.gap)
	clear(b.out)
}

// row returns the RGBA of a row. Row -1 is the last of the previous band.
func (b *band) row(y int) []byte { return b.out[b.gap+(y+1)*b.outStride:][:4*b.width] }

func resize(s []byte, n int) []byte { return slices.Grow(s[:0], n)[:n] }

// inputSize returns the size of an input whose rows are stride apart, slack included.
func (b *band) inputSize(stride int) int { return b.lanes*stride + 2*b.gap }

// unfilter moves on to the next rows, and reports whether their filters exist.
func (b *band) unfilter(in []byte, rows int) bool {
	if b.rows > 0 {
		copy(b.row(-1), b.row(b.rows-1))
	}
	b.rows = rows
	for y := range b.rows {
		if in[b.gap+y*b.inStride] > filterPaeth {
			return false
		}
	}
	if b.level == simd.Portable {
		// One lane at a time, the kernels would compute every filter for every row.
		for y := range b.rows {
			row := in[b.gap+y*b.inStride:][:b.inStride]
			unfilterRow(b.row(y), b.row(y-1), row[1:], row[0], b.size)
		}
		return true
	}
	kernel := [...]func(level simd.Level, n int, out, in []byte, outStride, inStride, rounds, outStart, inStart int){
		1: unfilterGray, 2: unfilterGrayAlpha, 3: unfilterRGB, 4: unfilterRGBA,
	}[b.size]
	kernel(b.level, b.lanes, b.out, in, b.outStride, b.inStride, (b.width+lag-1)/lag+b.rows-1, b.gap, b.gap)
	return true
}

// unfilterRow reconstructs one row as RGBA, a channel at a time.
func unfilterRow(out, above, in []byte, filter uint8, size int) {
	for c := range size {
		to := c
		if size == 2 {
			to = 3 * c
		}
		unfilterChannel(out[to:], above[to:], in[c:], filter, size)
	}
	for i := 0; i < len(out) && size < 4; i += 4 {
		pixel := out[i : i+4 : i+4]
		if size < 3 {
			pixel[1], pixel[2] = pixel[0], pixel[0]
		}
		if size != 2 {
			pixel[3] = 255
		}
	}
}

// unfilterChannel reconstructs every fourth byte of out from every size-th of in.
func unfilterChannel(out, above, in []byte, filter uint8, size int) {
	above = above[:len(out)]
	var left, corner int
	for i, j := 0, 0; i < len(out); i, j = i+4, j+size {
		up := int(above[i])
		switch filter {
		case filterNone:
			left = 0
		case filterUp:
			left = up
		case filterAverage:
			left = (left + up) >> 1
		case filterPaeth:
			low, high := min(left, up), max(left, up)
			rise, fall := corner-low, high-corner
			// Signs become masks, since branches here would be guessed wrongly half the time.
			left = low + rise&((rise-2*fall)>>63)
			left = high + (left-high)&((fall-2*rise)>>63)
		}
		left, corner = (left+int(in[j]))&255, up
		out[i] = uint8(left)
	}
}
