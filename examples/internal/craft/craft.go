// Package craft is what the examples' generators share: a glTF file being built,
// surfaces from formulas, and a few helps for colour and chance. Nothing in it is
// safe for use by several goroutines at once.
package craft

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

// Vec makes a vector.
func Vec(x, y, z float64) space.Vec { return space.Vec{float32(x), float32(y), float32(z)} }

// Turn returns the sine and cosine of a number of whole turns.
func Turn(turns float64) (sin, cos float64) { return math.Sincos(2 * math.Pi * turns) }

// RGB returns the channels of 0xRRGGBB, from 0 to 1.
func RGB(hex int) space.Vec {
	return Vec(float64(hex>>16), float64(hex>>8&255), float64(hex&255)).Scale(1.0 / 255)
}

// Blend returns a at 0 and b at 1.
func Blend(a, b space.Vec, t float64) space.Vec { return a.Lerp(b, float32(t)) }

// Level returns the byte for a number from 0 to 1.
func Level(v float32) uint8 { return uint8(min(max(v, 0), 1)*255 + 0.5) }

// Ramp rises smoothly from 0 at from to 1 at to.
func Ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// Random returns a number from 0 to 1 that depends only on its arguments.
func Random(x, y, z int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca6b + uint32(z)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}
