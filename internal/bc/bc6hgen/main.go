// Command bc6hgen writes the kernel of the BC6H encoder.
//
// BC6H interpolates the bits of half floats, which are close to a logarithm, so the encoder works
// on that scale and minimises relative error. Each block gets a line through all its texels and,
// unless that is already good, a line through each subset of the most promising partition. The
// mode is never searched: it is the most precise one whose differences reach the endpoints.
package main

import (
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

func main() {
	lanes.Main("bc", "bc6h", lanes.Func{
		Name: "encodeBC6HBlocks",
		Doc:  "encodes a row of blocks, whose rows of texels are pitch bytes apart.",
		Body: encode,
	})
}

// toEndpoint is the ratio of the scale of 16-bit endpoints to that of half bits.
const toEndpoint = 64.0 / 31

// goodEnough is the squared error of a block, on the scale of endpoints, below which one subset
// is kept. It is about 0.3% a channel, and costs 0.01 dB on a clear sky.
const goodEnough = 48 * 8 * 8

// A block holds the texels in the space where errors are measured: on the scale of endpoints,
// less their mean, times each channel's weight.
type block struct {
	k            *lanes.Kernel
	texels       [3]lanes.Array[lanes.F32]
	mean, weight vec
	all          moments
}

func encode(k *lanes.Kernel) {
	dst, src, pitch := k.Bytes("dst"), lanes.Slice[float32](k, "src"), k.Int("pitch")
	b := load(k, src, pitch)
	axis := b.all.axis(k)
	whole := split{}
	one := b.quantize(whole, b.refine(whole, b.span(whole, []vec{axis}), []moments{b.all}))
	words := lanes.ArrayOf(one.pack(k)...)
	k.If(one.error.Greater(k.F(goodEnough)), func() {
		s := b.bestSplit(axis)
		parts := b.moments(s)
		two := b.quantize(s, b.refine(s, b.span(s, []vec{parts[0].axis(k), parts[1].axis(k)}), parts))
		k.If(two.error.Less(one.error), func() {
			for i, w := range two.pack(k) {
				words.Set(k.N(i), w)
			}
		})
	})
	dst.Record(k.N(0), k.N(16), 16).Store(0, words.Get(k.N(0)), words.Get(k.N(1)), words.Get(k.N(2)), words.Get(k.N(3)))
}

func load(k *lanes.Kernel, src lanes.Buffer, pitch lanes.Scalar) *block {
	b := &block{k: k}
	for c := range b.texels {
		b.texels[c] = lanes.NewArray[lanes.F32](k, 16)
	}
	sum, top := zeros(k, 3), zeros(k, 3)
	k.Loop(k.N(4), func(y lanes.Scalar) {
		row := src.Record(y.Mul(pitch), k.N(64), 64)
		for x := range 4 {
			for c, word := range row.Load(16*x, 4)[:3] {
				v := halfBits(k, word.AsFloat())
				b.texels[c].Set(y.Times(4).Plus(x), v)
				add(sum[c], v)
				top[c].Set(top[c].Get().Max(v))
			}
		}
	})
	// An error in a channel that is dim beside the others shows less. Weighting by the fourth root
	// of their ratio keeps noise near zero, where the logarithm is steep, from ruling the fit.
	brightest := top[0].Get().Max(top[1].Get()).Max(top[2].Get())
	var mean, scale vec
	for c := range 3 {
		stops := top[c].Get().Sub(brightest).Max(k.F(-16 * 1024))
		b.weight[c] = stops.Mul(k.F(1 << 13 / 4)).Int().Add(k.F(1).Bits()).AsFloat()
		mean[c], scale[c] = sum[c].Get().Mul(k.F(1.0/16)), b.weight[c].Mul(k.F(toEndpoint))
		b.mean[c] = mean[c].Add(k.F(0.5)).Mul(k.F(toEndpoint)) // The decoder rounds down.
	}
	products := zeros(k, 6)
	b.each(func(i lanes.Scalar, x vec) {
		x = x.sub(mean).mul(scale)
		for c := range 3 {
			b.texels[c].Set(i, x[c])
		}
		add6(products, x, x)
	})
	b.all = moments{count: k.F(16), mean: splat(k.F(0)), scatter: [6]lanes.F32(values(products))}
	return b
}

// halfBits returns the bits of the half nearest to f, as a number. It takes NaN and negative
// values for 0, and stops at the largest finite half.
func halfBits(k *lanes.Kernel, f lanes.F32) lanes.F32 {
	f = f.Max(k.F(0x1p-40)).Min(k.F(half.Max))
	normal := f.Bits().Sub(k.I((127-15)<<23 - 1<<12)).Sar(13).Max(k.I(1024))
	return f.Mul(k.F(0x1p24)).Min(k.F(1 << 20)).Int().Min(normal).Float()
}

// each runs body for the number and the value of every texel.
func (b *block) each(body func(i lanes.Scalar, x vec)) {
	const unrolled = 4
	b.k.Loop(b.k.N(16/unrolled), func(group lanes.Scalar) {
		for n := range unrolled {
			i := group.Times(unrolled).Plus(n)
			body(i, b.texel(i))
		}
	})
}

func (b *block) texel(i lanes.Scalar) vec {
	return vec{b.texels[0].Get(i), b.texels[1].Get(i), b.texels[2].Get(i)}
}
