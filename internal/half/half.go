// Package half converts between float32 and IEEE 754 half precision. The
// results are the same on every machine, and there is no state.
package half

import "math"

// Max is the largest finite half.
const Max = 65504

// ToFloat32 returns the value of a half's bits. It is exact.
func ToFloat32(h uint16) float32 {
	sign, rest := uint32(h&0x8000)<<16, uint32(h&0x7fff)
	switch {
	case rest >= 0x7c00:
		return math.Float32frombits(sign | 0x7f800000 | rest<<13)
	case rest < 0x400:
		return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
	}
	return math.Float32frombits(sign | (rest<<13 + (127-15)<<23))
}

// FromFloat32 returns the bits of the half nearest to f, ties to even. What is
// too large becomes infinite, and any NaN becomes the same quiet one.
func FromFloat32(f float32) uint16 {
	bits := math.Float32bits(f)
	sign, rest := uint16(bits>>16)&0x8000, bits&0x7fffffff
	switch {
	case rest > 0x7f800000:
		return 0x7e00
	case rest >= (127+16)<<23:
		return sign | 0x7c00
	case rest < (127-14)<<23:
		// Floats from 0.5 up are spaced as subnormal halves are, so the sum rounds.
		return sign | uint16(math.Float32bits(math.Float32frombits(rest)+0.5))
	}
	return sign | uint16((rest-(127-15)<<23+0xfff+rest>>13&1)>>13)
}
