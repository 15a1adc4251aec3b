// Package mip makes the levels of a mip chain, each from the one above it.
//
// A texel is the mean of the area that it covers in the larger level. Along an odd side that area
// spans three texels with shifting weights, so nothing moves and no edge is dropped. A flat image
// stays exactly flat under every filter.
//
// The results are the same on every CPU and however the rows are divided among calls. Functions
// run on the calling goroutine; each says which calls may run at once.
package mip

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

//go:generate go run ./gen

// Channel is the type of one channel: a byte, where 255 means one, or a finite float whose
// alpha is not negative where it means opacity.
type Channel interface{ uint8 | float32 }

// Level is tightly packed RGBA with straight alpha. Pix may hold fewer rows than Height. It is then
// a ring through which the rows pass, with row y at y modulo the number that it holds.
type Level[T Channel] struct {
	Width, Height int
	Pix           []T
}

// Rows returns count rows from row y on, which must not wrap around the ring.
func (l Level[T]) Rows(y, count int) []T {
	stride := 4 * l.Width
	return l.Pix[y*stride%len(l.Pix):][:count*stride]
}

// Filter says what the channels mean, and so how they are averaged.
type Filter uint8

// The filters. Colour is sRGB in bytes and linear in floats, and is averaged in linear light.
const (
	// Data averages four independent channels.
	Data Filter = iota
	// Color averages colour, and alpha apart from it.
	Color
	// Cutout weights colour by alpha. A texel comes out clear only if all that it covers is clear.
	// On opaque texels it equals Color.
	Cutout
	// Normal averages the unit vectors that red and green give, and stores the mean at unit length.
	Normal
)

// Reduce fills the rows of dst from from up to to, out of the next larger level. Row y reads rows
// 2y and 2y+1 of src, and also 2y+2 if its height is odd. Calls on different rows may run at once.
func Reduce[T Channel](dst, src Level[T], from, to int, filter Filter) {
	reduce(simd.Best(), dst, src, from, to, filter)
}

func reduce[T Channel](level simd.Level, dst, src Level[T], from, to int, filter Filter) {
	across, down := sideOf(src.Width), sideOf(src.Height)
	even, odd := [...]evenKernel{evenData, evenColor, evenCutout, evenNormal}[filter], [...]oddKernel{oddData, oddColor, oddCutout, oddNormal}[filter]
	if isFloat[T]() {
		even, odd = nil, [...]oddKernel{floatData, floatData, floatCutout, floatNormal}[filter]
	}
	for y := from; y < to; y++ {
		var rows [3][]byte
		for i := range rows {
			row := src.Rows(min(2*y+min(i, 1+down.odd), src.Height-1), 1)
			if src.Width == 1 {
				row = append(row[:4:4], row...)
			}
			rows[i] = Bytes(row)
		}
		out := Bytes(dst.Rows(y, 1))
		if even != nil && across.odd+down.odd == 0 {
			even(level, dst.Width, out, rows[0], rows[1])
			continue
		}
		top, bottom := down.middle-float32(float32(y)*down.slope), float32(y+1)*down.slope
		odd(level, dst.Width, out, rows[0], rows[1], rows[2], across.odd, across.middle, across.slope, top, down.middle, bottom)
	}
}

type (
	evenKernel func(level simd.Level, n int, dst, row0, row1 []byte)
	oddKernel  func(level simd.Level, n int, dst, row0, row1, row2 []byte, odd int, middle, slope, weight0, weight1, weight2 float32)
)

// side is how one side is halved. Texel i takes from texels 2i, 2i+1 and 2i+2 the shares
// middle - i×slope, middle and (i+1)×slope. A side of one texel counts as two equal ones.
type side struct {
	odd           int
	middle, slope float32
}

func sideOf(size int) side {
	if size%2 == 0 || size == 1 {
		return side{middle: 0.5}
	}
	return side{odd: 1, middle: float32(size/2) / float32(size), slope: 1 / float32(size)}
}

// Size returns the bytes in one channel.
func Size[T Channel]() int {
	var channel T
	return int(unsafe.Sizeof(channel))
}

func isFloat[T Channel]() bool { return Size[T]() > 1 }

// Bytes returns the memory of pix.
func Bytes[T Channel](pix []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pix))), len(pix)*Size[T]())
}

// Channels is the inverse of Bytes. The memory must be aligned for T.
func Channels[T Channel](memory []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/Size[T]())
}
