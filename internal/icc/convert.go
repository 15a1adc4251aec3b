package icc

import (
	"math"
	"sync"
)

// encode takes linear light to sRGB.
func encode(x float64) float64 {
	if x <= 0.0031308 {
		return float64(12.92 * x)
	}
	return float64(1.055*power(x, 1/2.4)) - 0.055
}

const (
	// steps of linear light are a fifth of an 8-bit step of sRGB where that is steepest.
	steps = 1 << 14
	// fine is the further bits that sums are made with.
	fine = 8
)

// encoded holds 16-bit sRGB for each step of linear light, and repeats the last.
var encoded = sync.OnceValue(func() *[steps + 2]uint16 {
	table := new([steps + 2]uint16)
	for i := range table {
		table[i] = uint16(math.Round(0xffff * encode(min(float64(i)/steps, 1))))
	}
	return table
})

// shares returns, for each channel and each of its values up to top, what that adds to linear sRGB.
func (s *Space) shares(top int) (tables [3][][3]int32) {
	for c := range tables {
		tables[c] = make([][3]int32, top+1)
		for v := range tables[c] {
			light := s.curves[c](float64(v) / float64(top))
			for to, weight := range s.matrix[c] {
				tables[c][v][to] = int32(math.Round(min(max(light*weight, -64), 64) * (steps << fine)))
			}
		}
	}
	return tables
}

// Converter returns a function that converts RGBA pixels in place, leaving their alpha.
func Converter[T uint8 | uint16](s *Space) func(rgba []T) {
	const top = 0xffff
	one := uint32(^T(0))
	shares, table := s.shares(int(one)), encoded()
	return func(rgba []T) {
		for ; len(rgba) >= 4; rgba = rgba[4:] {
			r, g, b := &shares[0][rgba[0]], &shares[1][rgba[1]], &shares[2][rgba[2]]
			for c := range r {
				light := uint32(min(max(r[c]+g[c]+b[c], 0), steps<<fine))
				low, high := uint32(table[light>>fine]), uint32(table[light>>fine+1])
				v := low + ((high-low)*(light%(1<<fine))+1<<(fine-1))>>fine
				rgba[c] = T((v*one + top/2) / top)
			}
		}
	}
}
