package mip

import (
	"slices"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// Bleed gives a colour to the clear texels in the rows from from up to to, so that sampling never
// mixes in what was hidden there. One that touches visible texels gets their mean. Any other gets
// the colour above it in smaller, the next level, which must be bled already; if smaller is the
// zero Level, it is left alone.
//
// Both levels must hold all their rows. A call also reads the row on either side of its own, so
// calls may run at once only if some row lies between them. Their order changes nothing.
func Bleed[T Channel](l, smaller Level[T], from, to int) { bleed(simd.Best(), l, smaller, from, to) }

var scratchRows = sync.Pool{New: func() any { return new([]byte) }}

func bleed[T Channel](level simd.Level, l, smaller Level[T], from, to int) {
	kernel, double, size := bleedBytes, doubleBytes, 4*Size[T]()
	if isFloat[T]() {
		kernel, double = bleedFloats, doubleFloats
	}
	// The scratch holds three rows with a clear texel at each end, and one of smaller at full width.
	stride := (l.Width + 2) * size
	scratch, _ := scratchRows.Get().(*[]byte) // The pool holds nothing else.
	defer scratchRows.Put(scratch)
	*scratch = slices.Grow((*scratch)[:0], 4*stride)
	padded := func(y int) []byte { return (*scratch)[(y+3)%3*stride : 4*stride][:stride] }
	for y := from - 1; y <= to; y++ {
		row := padded(y)
		if y < 0 || y == l.Height {
			clear(row)
		} else {
			clear(row[:size])
			clear(row[size+copy(row[size:], Bytes(l.Rows(y, 1))):])
		}
		if y <= from {
			continue
		}
		far := padded(y - 1)[size:]
		if smaller.Pix != nil {
			far = (*scratch)[3*stride : 4*stride]
			double(level, smaller.Width, far, Bytes(smaller.Rows(min((y-1)/2, smaller.Height-1), 1)))
			copy(far[2*smaller.Width*size:][:size], far[(2*smaller.Width-1)*size:]) // for an odd width
		}
		kernel(level, l.Width, Bytes(l.Rows(y-1, 1)), padded(y-2), padded(y-1), row, far)
	}
}
