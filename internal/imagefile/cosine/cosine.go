// Package cosine is the inverse 8×8 cosine transform that JPEG and EXR's DWA
// share. It gives the same floats on every machine, and is safe for concurrent use.
package cosine

import (
	"math"
	"math/bits"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

type tables struct {
	zigzag [64]uint8
	basis  [8][8]float32 // by frequency and position
}

var shared = sync.OnceValue(func() *tables {
	t := new(tables)
	k := 0
	for diagonal := range 15 {
		for i := max(diagonal-7, 0); i <= min(diagonal, 7); i, k = i+1, k+1 {
			if t.zigzag[k] = uint8(8*i + diagonal - i); diagonal%2 == 0 {
				t.zigzag[k] = uint8(8*(diagonal-i) + i)
			}
		}
	}
	for u := range 8 {
		for x := range 8 {
			if t.basis[u][x] = float32(exact.Cos(float64((2*x+1)*u)*(math.Pi/16)) / 2); u == 0 {
				t.basis[u][x] = math.Sqrt2 / 4
			}
		}
	}
	return t
})

// Inverse replaces coefficients in zigzag order by their samples, row by row.
// Its time follows the number of coefficients that are not zero.
func Inverse(block *[64]float32) {
	t := shared()
	var rows [8][8]float32 // each vertical frequency, transformed across
	used := uint8(0)
	for k, v := range block {
		if v != 0 {
			at := t.zigzag[k]
			addScaled(&rows[at>>3&7], &t.basis[at&7], v)
			used |= 1 << (at >> 3)
		}
	}
	*block = [64]float32{}
	for ; used != 0; used &= used - 1 {
		u := bits.TrailingZeros8(used) & 7
		for y, b := range &t.basis[u] {
			addScaled((*[8]float32)(block[8*y:]), &rows[u], b)
		}
	}
}

func addScaled(sum, row *[8]float32, by float32) {
	sum[0] += float32(row[0] * by)
	sum[1] += float32(row[1] * by)
	sum[2] += float32(row[2] * by)
	sum[3] += float32(row[3] * by)
	sum[4] += float32(row[4] * by)
	sum[5] += float32(row[5] * by)
	sum[6] += float32(row[6] * by)
	sum[7] += float32(row[7] * by)
}
