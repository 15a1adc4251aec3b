// Package cosine is the inverse 8×8 cosine transform that JPEG and EXR's DWA
// share. It gives the same floats on every machine, and is safe for concurrent use.
package cosine

import (
	"math"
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

// Inverse returns the samples, row by row, of coefficients in zigzag order.
func Inverse(coefficients *[64]float32) [64]float32 {
	t := shared()
	var block [64]float32
	for k, at := range &t.zigzag {
		block[at] = coefficients[k]
	}
	block = t.rows(&block)
	return t.rows(&block)
}

// rows transforms each row, and returns the transpose.
func (t *tables) rows(in *[64]float32) (out [64]float32) {
	for i, v := range in {
		if v != 0 {
			for x, b := range &t.basis[i%8] {
				out[8*x+i/8] += float32(v * b)
			}
		}
	}
	return out
}
