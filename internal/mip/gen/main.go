// Command gen writes the kernels of package mip.
package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

func main() {
	funcs := []lanes.Func{
		{Name: "fillAlpha", Doc: "makes n texels opaque.", Body: fillAlpha},
		{Name: "countAlpha", Doc: "counts the texels that reach cutoff in tiles of 128, spread over 16 items.", Body: countAlpha},
		{Name: "evenData", Doc: "averages 2×2 texels of bytes, rounding ties to even.", Body: evenData},
	}
	const even, odd = "averages 2×2 texels of bytes.", "averages up to 3×3 texels, with the weights that side describes."
	const double, bleed = "writes each of n texels twice.", "colours the clear ones of n texels, from rows that start a texel early, or else from far."
	for _, f := range []struct {
		name, doc string
		body      func(filter, *lanes.Kernel)
		filter    filter
	}{
		{"evenColor", even, filter.even, filter{srgb: true}},
		{"evenCutout", even, filter.even, filter{srgb: true, cutout: true}},
		{"evenNormal", even, filter.even, filter{normal: true}},
		{"oddData", odd, filter.odd, filter{}},
		{"oddColor", odd, filter.odd, filter{srgb: true}},
		{"oddCutout", odd, filter.odd, filter{srgb: true, cutout: true}},
		{"oddNormal", odd, filter.odd, filter{normal: true}},
		{"floatData", odd, filter.odd, filter{float: true}},
		{"floatCutout", odd, filter.odd, filter{float: true, cutout: true}},
		{"floatNormal", odd, filter.odd, filter{float: true, normal: true}},
		{"doubleBytes", double, filter.double, filter{}},
		{"doubleFloats", double, filter.double, filter{float: true}},
		{"bleedBytes", bleed, filter.bleed, filter{}},
		{"bleedFloats", bleed, filter.bleed, filter{float: true}},
	} {
		funcs = append(funcs, lanes.Func{Name: f.name, Doc: f.doc, Body: func(k *lanes.Kernel) { f.body(f.filter, k) }})
	}
	lanes.Main("mip", "kernels", funcs...)
}

func fillAlpha(k *lanes.Kernel) {
	texel := k.Bytes("pix").Record(k.N(0), k.N(4), 4)
	texel.Store(0, texel.Load(0, 1)[0].Or(k.I8(0, 0, 0, 255)))
}

func countAlpha(k *lanes.Kernel) {
	counts, pix, tiles, cutoff := lanes.Slice[int32](k, "counts"), k.Bytes("pix"), k.Int("tiles"), k.Int("cutoff")
	below := cutoff.Plus(-1).Splat()
	count := lanes.NewVar(k.I(0))
	k.Loop(tiles, func(tile lanes.Scalar) {
		column, sum := pix.Record(tile.Times(512), k.N(4), 7*64+4), count.Get()
		for i := range 8 {
			sum = sum.Sub(column.Load(64*i, 1)[0].Shr(24).Greater(below).Int())
		}
		count.Set(sum)
	})
	counts.Record(k.N(0), k.N(4), 4).Store(0, count.Get())
}

// evenData needs no floats. Rounding ties upward would brighten each level by an eighth of a step.
func evenData(k *lanes.Kernel) {
	dst := k.Bytes("dst")
	texels := append(k.Bytes("row0").Record(k.N(0), k.N(8), 8).Load(0, 2), k.Bytes("row1").Record(k.N(0), k.N(8), 8).Load(0, 2)...)
	one := k.I16(1, 1)
	mean := func(channels func(lanes.I32) lanes.I32) lanes.I32 {
		sum := channels(texels[0]).Add16(channels(texels[1])).Add16(channels(texels[2]).Add16(channels(texels[3])))
		return sum.Add16(one).Add16(sum.Shr16(2).And(one)).Shr16(2)
	}
	redBlue := mean(func(t lanes.I32) lanes.I32 { return t.And(k.I16(255, 255)) })
	greenAlpha := mean(func(t lanes.I32) lanes.I32 { return t.Shr16(8) })
	dst.Record(k.N(0), k.N(4), 4).Store(0, redBlue.Or(greenAlpha.Shl16(8)))
}
