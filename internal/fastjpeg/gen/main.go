// Command gen writes the kernels of package fastjpeg.
package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/lanes"
)

func main() {
	lanes.Main("fastjpeg", "kernels",
		lanes.Func{Name: "transform", Doc: "turns n blocks of coefficients into a row of 8×8 samples each. A step is stored in the half of its word that its coefficient has.", Body: transform},
		lanes.Func{Name: "widen", Doc: "makes two chroma samples of each of n, by a triangle filter. Its rows start one sample early.", Body: widen},
		lanes.Func{Name: "toRGBA", Doc: "applies JFIF's matrix to n pixels.", Body: toRGBA},
		lanes.Func{Name: "grayToRGBA", Doc: "expands n grey pixels.", Body: grayToRGBA},
	)
}

func transform(k *lanes.Kernel) {
	samples, stride := k.Bytes("samples"), k.Int("stride")
	block := lanes.Slice[int16](k, "blocks").Record(k.N(0), k.N(128), 128)
	steps := lanes.Slice[uint32](k, "steps").Record(k.N(0), k.N(0), 256)
	var v [8][8]lanes.I32
	for y := range v {
		words := block.Load(16*y, 4)
		for x := range v[y] {
			v[y][x] = words[x/2].MulAdd16(steps.Load(4*(8*y+x), 1)[0])
		}
		v[y] = across(k, v[y])
	}
	var halves [8][2]lanes.I32 // of each row, the saturated pairs of the columns done so far
	var packed [8][]lanes.I32
	for x := 0; x < 8; x += 2 {
		var columns [2][8]lanes.I32
		for i := range columns {
			for y := range v {
				columns[i][y] = v[y][x+i]
			}
			columns[i] = down(k, columns[i])
		}
		for y := range v {
			// Fourteen bits remain of each word, so the shift of one can also place it.
			halves[y][x/2%2] = columns[0][y].Shr(16).Halves(columns[1][y]).Sar16(2).Add16(k.I16(128, 128))
			if x%4 == 2 {
				packed[y] = append(packed[y], halves[y][0].PackSatU8(halves[y][1]))
			}
		}
	}
	for y, words := range packed {
		samples.Record(stride.Times(y), k.N(8), 8).Store(0, words...)
	}
}

// The inverse DCT is that of Loeffler, Ligtenberg and Moschytz (ICASSP 1989) in 32-bit fixed point.
// Each constant's precision and each shift must be what image/jpeg uses, or the pixels would differ.

// fixed returns v with so many bits of fraction.
func fixed(v float64, bits int) int { return int(math.Round(math.Ldexp(v, bits))) }

// rotate turns (a, b) by sixteenths of π and scales it, in three products.
func rotate(k *lanes.Kernel, a, b lanes.I32, sixteenths, scale float64, bits int) (lanes.I32, lanes.I32) {
	sine, cosine := math.Sincos(sixteenths * math.Pi / 16)
	s, c := fixed(scale*sine, bits), fixed(scale*cosine, bits)
	shared := a.Add(b).Mul(k.I(c))
	return shared.Sub(b.Mul(k.I(s + c))), shared.Add(a.Mul(k.I(s - c)))
}

func butterfly(a, b lanes.I32) (sum, difference lanes.I32) { return a.Add(b), a.Sub(b) }

// across transforms a row of coefficients.
func across(k *lanes.Kernel, f [8]lanes.I32) [8]lanes.I32 {
	var even, odd [4]lanes.I32
	even[0], even[1] = butterfly(f[0].Shl(17), f[4].Shl(17))
	even[2], even[3] = rotate(k, f[2], f[6], 6, math.Sqrt2/2, 18)
	odd[0], odd[1] = butterfly(f[1].Shl(7), f[7].Shl(7))
	root := k.I(fixed(math.Sqrt2/2, 8))
	odd[2], odd[3] = f[3].Mul(root), f[5].Mul(root)
	return combine(k, even, odd, 2)
}

// down transforms a column of what across gave. The results have 18 bits of fraction.
func down(k *lanes.Kernel, f [8]lanes.I32) [8]lanes.I32 {
	var even, odd [4]lanes.I32
	even[0], even[1] = butterfly(f[0].Add(k.I(1<<19)), f[4])
	even[0], even[1] = even[0].Sar(2), even[1].Sar(2)
	even[2], even[3] = rotate(k, f[2].Sar(13), f[6].Sar(13), 6, math.Sqrt2/2, 12)
	odd[0], odd[1] = butterfly(f[1], f[7])
	root := k.I(fixed(math.Sqrt2/2, 14))
	odd[2], odd[3] = f[3].Sar(13).Mul(root), f[5].Sar(13).Mul(root)
	return combine(k, even, odd, 14)
}

// combine does the stages that both directions share. The odd terms lose shift bits before they turn.
func combine(k *lanes.Kernel, even, odd [4]lanes.I32, shift int) (out [8]lanes.I32) {
	even[0], even[3] = butterfly(even[0], even[3])
	even[1], even[2] = butterfly(even[1], even[2])
	outerSum, outerDifference := butterfly(odd[0], odd[2])
	innerSum, innerDifference := butterfly(odd[1], odd[3])
	odd[3], odd[0] = rotate(k, innerSum.Sar(shift), outerSum.Sar(shift), 3, 1, 12)
	odd[2], odd[1] = rotate(k, outerDifference.Sar(shift), innerDifference.Sar(shift), 1, 1, 12)
	for i := range even {
		out[i], out[7-i] = butterfly(even[i], odd[i])
	}
	return out
}

func widen(k *lanes.Kernel) {
	dst := k.Bytes("dst").Record(k.N(0), k.N(2), 2)
	near, far := k.Bytes("near").Record(k.N(0), k.N(1), 3), k.Bytes("far").Record(k.N(0), k.N(1), 3)
	bias := k.Int("bias").Splat() // for the left sample in the low half, and the right in the high
	thrice := func(v lanes.I32) lanes.I32 { return v.Add(v).Add(v) }
	pair := func(r lanes.Record) lanes.I32 {
		middle := r.LoadU8(1)
		return thrice(middle.Pack16(middle)).Add(r.LoadU8(0).Pack16(r.LoadU8(2)))
	}
	dst.StoreU16(0, thrice(pair(near)).Add(pair(far)).Add(bias).Shr16(4).Shuffle8(0, 2, -1, -1))
}

func toRGBA(k *lanes.Kernel) {
	dst := k.Bytes("rgba").Record(k.N(0), k.N(4), 4)
	sample := func(name string) lanes.I32 { return k.Bytes(name).Record(k.N(0), k.N(1), 1).LoadU8(0) }
	luma, blue, red := sample("luma"), sample("blue").Sub(k.I(128)), sample("red").Sub(k.I(128))
	// Each factor is a whole multiple of 65536 plus a part that fits a signed half.
	chroma := blue.Pack16(red)
	channel := func(whole lanes.I32, ofBlue, ofRed int) lanes.I32 {
		return whole.Add(chroma.MulAdd16(k.I16(ofBlue, ofRed)).Add(k.I(1 << 15)).Sar(16))
	}
	r := channel(luma.Add(red), 0, 91881-1<<16)
	g := channel(luma.Sub(red), -22554, 1<<16-46802)
	b := channel(luma.Add(blue).Add(blue), 116130-2<<16, 0)
	dst.Store(0, r.Pack16(g).PackSatU8(b.Halves(k.I16(0, 255))))
}

func grayToRGBA(k *lanes.Kernel) {
	dst := k.Bytes("rgba").Record(k.N(0), k.N(4), 4)
	dst.Store(0, k.Bytes("luma").Record(k.N(0), k.N(1), 1).LoadU8(0).Shuffle8(0, 0, 0, -1).Or(k.I8(0, 0, 0, 255)))
}
