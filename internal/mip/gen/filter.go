package main

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// filter describes a family of kernels whose item is one texel of the smaller level.
type filter struct {
	float  bool // channels are floats, not bytes
	srgb   bool // colour is decoded to linear light and encoded again
	cutout bool // colour is weighted by alpha
	normal bool // red and green are a unit vector
}

// texel holds red, green, blue and alpha.
type texel [4]lanes.F32

func (f filter) even(k *lanes.Kernel) {
	dst := k.Bytes("dst")
	var m mean
	for _, row := range []lanes.Buffer{k.Bytes("row0"), k.Bytes("row1")} {
		for _, t := range f.decode(k, f.pair(k, row, k.N(0))...) {
			m.add(k, f, t, nil)
		}
	}
	f.store(k, dst, m.finish(k, f))
}

func (f filter) odd(k *lanes.Kernel) {
	dst, rows := k.Bytes("dst"), []lanes.Buffer{k.Bytes("row0"), k.Bytes("row1"), k.Bytes("row2")}
	shift, middle, slope := k.Int("odd").Times(f.size()), k.Float("middle"), k.Float("slope")
	down := []lanes.F32{k.Float("weight0"), k.Float("weight1"), k.Float("weight2")}
	x := k.Item().Float()
	across := []lanes.F32{middle.Sub(x.Mul(slope)), middle, x.Add(k.F(1)).Mul(slope)}
	m := mean{weighted: true}
	for j, row := range rows {
		// Where the width is even, the third texel is the second again, with no weight.
		for i, t := range f.decode(k, append(f.pair(k, row, k.N(0)), f.pair(k, row, shift)[1])...) {
			m.add(k, f, t, new(across[i].Mul(down[j])))
		}
	}
	f.store(k, dst, m.finish(k, f))
}

// size returns the bytes in a texel.
func (f filter) size() int {
	if f.float {
		return 16
	}
	return 4
}

// one returns the channel value that means one.
func (f filter) one() float32 {
	if f.float {
		return 1
	}
	return 255
}

// pair loads the words of each item's two texels.
func (f filter) pair(k *lanes.Kernel, row lanes.Buffer, offset lanes.Scalar) [][]lanes.I32 {
	words := row.Record(offset, k.N(2*f.size()), 2*f.size()).Load(0, f.size()/2)
	return [][]lanes.I32{words[:len(words)/2], words[len(words)/2:]}
}

// decode turns the words of texels into values that can be averaged.
func (f filter) decode(k *lanes.Kernel, words ...[]lanes.I32) []texel {
	texels := make([]texel, len(words))
	var codes []lanes.I32
	for i := range texels {
		t := &texels[i]
		for c := range t {
			switch {
			case f.float:
				t[c] = words[i][c].AsFloat()
			case f.srgb && c < 3:
				codes = append(codes, words[i][0].Shuffle8(c, -1, -1, -1))
			default:
				t[c] = words[i][0].Shuffle8(c, -1, -1, -1).Float()
			}
		}
		if f.normal {
			// Blue is not trusted: the shader derives it too, and two-channel maps leave it empty.
			half := f.one() / 2
			t[0], t[1] = t[0].Sub(k.F(half)), t[1].Sub(k.F(half))
			t[2] = k.F(half * half).Sub(t[0].Mul(t[0])).Sub(t[1].Mul(t[1])).Max(k.F(tiny)).Sqrt()
		}
	}
	for i, light := range lanes.Either(k, lookUpLinear, toLinear)(k, codes) {
		texels[i/3][i%3] = light
	}
	return texels
}

// words is what stores t. No mean strays half a step outside the range of its terms, so nothing
// needs clamping.
func (f filter) words(t texel) []lanes.I32 {
	if f.float {
		return []lanes.I32{t[0].Bits(), t[1].Bits(), t[2].Bits(), t[3].Bits()}
	}
	return []lanes.I32{t[0].Int().Or(t[1].Int().Shl(8)).Or(t[2].Int().Shl(16).Or(t[3].Int().Shl(24)))}
}

func (f filter) store(k *lanes.Kernel, dst lanes.Buffer, t texel) {
	dst.Record(k.N(0), k.N(f.size()), f.size()).Store(0, f.words(t)...)
}

// tiny keeps divisors above zero, and is lost in any sum that is not zero.
const tiny = 1e-18

// mean is a running sum of texels.
type mean struct {
	weighted bool // or else it has four terms of equal weight
	sum      [4]sum
	weight   sum // of the colour channels
}

type sum struct {
	lanes.F32
	started bool
}

func (s *sum) add(term lanes.F32) {
	if s.started {
		term = s.Add(term)
	}
	*s = sum{term, true}
}

func (m *mean) add(k *lanes.Kernel, f filter, t texel, weight *lanes.F32) {
	scale := func(v lanes.F32, by *lanes.F32) lanes.F32 {
		if by == nil {
			return v
		}
		return v.Mul(*by)
	}
	m.sum[3].add(scale(t[3], weight))
	if f.cutout {
		// Opaque gives exactly one. Where all is clear, tiny makes it a plain mean.
		weight = new(scale(t[3].Mul(k.F(1/f.one())).Max(k.F(tiny)), weight))
	}
	for c := range 3 {
		m.sum[c].add(scale(t[c], weight))
	}
	if weight != nil {
		m.weight.add(*weight)
	}
}

func (m *mean) finish(k *lanes.Kernel, f filter) (t texel) {
	scale := k.F(0.25)
	half := k.F(f.one() / 2)
	switch x, y, z := m.sum[0].F32, m.sum[1].F32, m.sum[2].F32; {
	case f.normal:
		scale = half.Div(x.Mul(x).Add(y.Mul(y)).Add(z.Mul(z)).Sqrt())
	case m.weight.started:
		scale = k.F(1).Div(m.weight.F32)
	}
	for c := range 3 {
		t[c] = m.sum[c].Mul(scale)
		if f.normal {
			t[c] = t[c].Add(half)
		}
	}
	if f.srgb {
		fromLinear(k, t[:3])
	}
	t[3] = m.sum[3].F32
	if !m.weighted {
		t[3] = t[3].Mul(k.F(0.25))
	}
	if f.cutout && !f.float {
		t[3] = lanes.Select(t[3].Greater(k.F(0)), t[3].Max(k.F(1)), t[3])
	}
	return t
}

// Linear light is scaled here so that sRGB's straight toe is the identity. The two curves are
// minimax fits, within 0.06 and 0.12 of a step of the standard's. In vectors, tables would need
// gathers, which cost more on most CPUs.
const toe = 10.31

// decoding is the polynomial past the toe, from its highest power.
var decoding = []float32{-8.5778123e-08, 0.00010254369, 0.028639882, 0.35709906, 3.5541753}

// toLinear decodes codes. Like fromLinear, it takes each step for all of them before the next, since
// a CPU looks too few instructions ahead to overlap the chains by itself.
func toLinear(k *lanes.Kernel, codes []lanes.I32) []lanes.F32 {
	var values []lanes.F32
	for _, code := range codes {
		values = append(values, code.Float())
	}
	lights := slices.Repeat([]lanes.F32{k.F(decoding[0])}, len(codes))
	for _, c := range decoding[1:] {
		for i, v := range values {
			lights[i] = lights[i].Mul(v).Add(k.F(c))
		}
	}
	for i, v := range values {
		lights[i] = lanes.Select(v.Less(k.F(toe)), v, lights[i])
	}
	return lights
}

// lookUpLinear gives the same bits as toLinear, and is faster one value at a time.
func lookUpLinear(k *lanes.Kernel, codes []lanes.I32) (lights []lanes.F32) {
	table := make([]uint32, 256)
	for i := range table {
		light := float32(i)
		if light >= toe {
			light = decoding[0]
			for _, c := range decoding[1:] {
				light = float32(light*float32(i)) + c
			}
		}
		table[i] = math.Float32bits(light)
	}
	for _, code := range codes {
		lights = append(lights, k.Table(table...).Lookup(code).AsFloat())
	}
	return lights
}

func fromLinear(k *lanes.Kernel, lights []lanes.F32) {
	var roots, fourths []lanes.F32
	for _, light := range lights {
		roots = append(roots, light.Sqrt())
	}
	for _, root := range roots {
		fourths = append(fourths, root.Sqrt())
	}
	for i, light := range lights {
		curve := light.Mul(k.F(-0.0039904404)).Add(k.F(-19.889905)).Add(roots[i].Mul(k.F(3.6633184))).Add(fourths[i].Mul(k.F(10.249944)))
		lights[i] = lanes.Select(light.Less(k.F(toe)), light, curve)
	}
}
