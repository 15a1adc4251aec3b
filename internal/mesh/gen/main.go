// Command gen writes package mesh's vector kernel.
package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/lanes"
)

func main() {
	lanes.Main("mesh", "kernels", lanes.Func{Name: "cornerShares", Body: cornerShares,
		Doc: "turns each face (three positions, three unit normals and a direction) into what its corners add to their tangents."})
}

type vec [3]lanes.F32

func (a vec) sub(b vec) vec         { return vec{a[0].Sub(b[0]), a[1].Sub(b[1]), a[2].Sub(b[2])} }
func (a vec) scale(s lanes.F32) vec { return vec{a[0].Mul(s), a[1].Mul(s), a[2].Mul(s)} }
func (a vec) dot(b vec) lanes.F32   { return a[0].Mul(b[0]).Add(a[1].Mul(b[1])).Add(a[2].Mul(b[2])) }

// flatten projects a onto the plane of a unit normal.
func (a vec) flatten(normal vec) vec { return a.sub(normal.scale(a.dot(normal))) }

// cornerShares gives each corner the direction at length one times the corner's
// angle, both in the plane of its normal, or zero where there is no direction.
func cornerShares(k *lanes.Kernel) {
	shares, faces := lanes.Slice[float32](k, "shares"), lanes.Slice[float32](k, "faces")
	words := faces.Record(k.N(0), k.N(21*4), 21*4).Load(0, 21)
	at := func(i int) vec { return vec{words[3*i].AsFloat(), words[3*i+1].AsFloat(), words[3*i+2].AsFloat()} }
	var out []lanes.I32
	for corner := range 3 {
		normal := at(3 + corner)
		a, b := at((corner+1)%3).sub(at(corner)).flatten(normal), at((corner+2)%3).sub(at(corner)).flatten(normal)
		lengths := a.dot(a).Sqrt().Mul(b.dot(b).Sqrt())
		cosine := lanes.Select(lengths.Greater(k.F(0)), a.dot(b).Div(lengths), k.F(0))
		direction := at(6).flatten(normal)
		scale := acos(k, cosine).Div(direction.dot(direction).Sqrt())
		for _, x := range direction.scale(scale) {
			out = append(out, lanes.Select(x.Abs().Less(k.F(4)), x, k.F(0)).Bits()) // Drops what is not finite.
		}
	}
	shares.Record(k.N(0), k.N(9*4), 9*4).Store(0, out...)
}

// acos is within 1e-6 of the arc cosine, and clamps its argument: Abramowitz and
// Stegun, "Handbook of Mathematical Functions", 4.4.46.
func acos(k *lanes.Kernel, cosine lanes.F32) lanes.F32 {
	x := cosine.Abs().Min(k.F(1))
	sum := k.F(-0.0012624911)
	for _, c := range []float32{0.0066700901, -0.0170881256, 0.0308918810, -0.0501743046, 0.0889789874, -0.2145988016, 1.5707963050} {
		sum = sum.Mul(x).Add(k.F(c))
	}
	angle := k.F(1).Sub(x).Sqrt().Mul(sum)
	return lanes.Select(cosine.Less(k.F(0)), k.F(math.Pi).Sub(angle), angle)
}
