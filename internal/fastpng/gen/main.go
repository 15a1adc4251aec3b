// Command gen writes the kernels of package fastpng.
package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

func main() {
	funcs := []lanes.Func{
		{Name: "sumBytes", Doc: "takes Adler-32's sums of tiles of 256 bytes, a word in 16 for each of 16 items.", Body: sumBytes},
		{Name: "splitBytes", Doc: "parts n times four big-endian channels into their high and their low bytes.", Body: splitBytes},
		{Name: "joinBytes", Doc: "makes n pixels of 16 bits a channel from their high and their low bytes.", Body: joinBytes},
		{Name: "roundBytes", Doc: "is joinBytes that then gives the nearest of 8 bits.", Body: roundBytes},
	}
	for i, name := range []string{"unfilterGray", "unfilterGrayAlpha", "unfilterRGB", "unfilterRGBA"} {
		funcs = append(funcs, lanes.Func{
			Name: name, Doc: "reconstructs n filtered rows as RGBA, in the layout that band describes.",
			Body: func(k *lanes.Kernel) { unfilter(k, i+1) },
		})
	}
	lanes.Main("fastpng", "kernels", funcs...)
}

// sumBytes stores for each item the sum of its bytes, the sum of that running sum before each of its
// words, and the sum of each byte times its place in its word.
func sumBytes(k *lanes.Kernel) {
	sums, data, tiles := lanes.Slice[uint32](k, "sums"), k.Bytes("data"), k.Int("tiles")
	state := []lanes.Var[lanes.I32]{lanes.NewVar(k.I(0)), lanes.NewVar(k.I(0)), lanes.NewVar(k.I(0))}
	k.Loop(tiles, func(tile lanes.Scalar) {
		column := data.Record(tile.Times(256), k.N(4), 3*64+4)
		plain, running, placed := state[0].Get(), state[1].Get(), state[2].Get()
		for i := range 4 {
			word := column.Load(64*i, 1)[0]
			running = running.Add(plain)
			plain = plain.Add(word.MulAdd8(k.I8(1, 1, 1, 1)).MulAdd16(k.I16(1, 1)))
			placed = placed.Add(word.MulAdd8(k.I8(0, 1, 2, 3)).MulAdd16(k.I16(1, 1)))
		}
		for i, v := range []lanes.I32{plain, running, placed} {
			state[i].Set(v)
		}
	})
	for i, v := range state {
		sums.Record(k.N(64*i), k.N(4), 4).Store(0, v.Get())
	}
}

func splitBytes(k *lanes.Kernel) {
	high, low, in := k.Bytes("high"), k.Bytes("low"), k.Bytes("in")
	w := in.Record(k.N(0), k.N(8), 8).Load(0, 2)
	for i, out := range []lanes.Buffer{high, low} {
		out.Record(k.N(0), k.N(4), 4).Store(0, w[0].Shuffle8(i, i+2, -1, -1).Or(w[1].Shuffle8(-1, -1, i, i+2)))
	}
}

// pixelOf declares a parameter that has a word for each item.
func pixelOf(k *lanes.Kernel, name string) lanes.I32 {
	return k.Bytes(name).Record(k.N(0), k.N(4), 4).Load(0, 1)[0]
}

func joinBytes(k *lanes.Kernel) {
	out, high, low := lanes.Slice[uint16](k, "out"), pixelOf(k, "high"), pixelOf(k, "low")
	pair := func(i int) lanes.I32 { return low.Shuffle8(i, -1, i+1, -1).Or(high.Shuffle8(-1, i, -1, i+1)) }
	out.Record(k.N(0), k.N(8), 8).Store(0, pair(0), pair(2))
}

// roundBytes divides by 257. A channel is 257 times its high byte, plus the low byte less the high.
func roundBytes(k *lanes.Kernel) {
	out, high, low := k.Bytes("out"), pixelOf(k, "high"), pixelOf(k, "low")
	overHalf := func(a, b lanes.I32) lanes.I32 {
		return a.SubSatU8(b).SubSatU8(k.I8(128, 128, 128, 128)).MinU8(k.I8(1, 1, 1, 1))
	}
	out.Record(k.N(0), k.N(4), 4).Store(0, high.Add8(overHalf(low, high)).Sub8(overHalf(high, low)))
}

// lag is the pixels that a row does in one round, and so how far it runs behind the row above.
const lag = 8

// unfilter gives each item a row. A pixel needs those to its left and above it, so the rows advance
// as a slanted front. Left of the image a row's input is masked, which keeps its output zero there.
func unfilter(k *lanes.Kernel, size int) {
	out, in := k.Bytes("out"), k.Bytes("in")
	outStride, inStride, rounds := k.Int("outStride"), k.Int("inStride"), k.Int("rounds")
	outStart, inStart := k.Int("outStart"), k.Int("inStart")

	// The other filters are Paeth with some neighbours taken as zero, except for the average.
	kind := in.Record(inStart, inStride, 1).LoadU8(0)
	is := func(filter int) lanes.I32 { return kind.Equal(k.I(filter)).Int() }
	useCorner, useAverage := is(4), is(3)
	useLeft, useUp := is(1).Or(useCorner), is(2).Or(useCorner)

	row := k.Item()
	lastLeft, lastUp := lanes.NewVar(k.I(0)), lanes.NewVar(k.I(0))
	k.Wavefront(rounds, func(round lanes.Scalar) {
		inside := round.Plus(1).Splat().Greater(row).Int()
		source := in.Record(inStart.Plus(1).Add(round.Times(lag*size)), inStride.Plus(-lag*size), 32)
		above := out.Record(outStart.Add(round.Times(4*lag)), outStride.Plus(-4*lag), 4*lag)
		target := out.Record(outStart.Add(outStride).Add(round.Times(4*lag)), outStride.Plus(-4*lag), 4*lag)
		left, corner := lastLeft.Get(), lastUp.Get()
		var words []lanes.I32
		for x := 0; x < lag; x += 4 {
			if len(words) < size {
				words = source.Load(x*size, []int{2, 4, 4, 4}[size-1])[:[]int{2, 4, 3, 4}[size-1]]
			}
			deltas, ups := spread(words, size), above.Load(4*x, 4)
			words = words[size:]
			var pixels []lanes.I32
			for i, up := range ups {
				average := left.AvgU8(up).Sub8(left.Xor(up).And(k.I8(1, 1, 1, 1))).And(useAverage)
				left = paeth(k, left.And(useLeft), up.And(useUp), corner.And(useCorner)).Add8(average.Add8(deltas[i].And(inside)))
				corner = up
				if size%2 == 1 {
					pixels = append(pixels, left.Or(k.I8(0, 0, 0, 255)))
				} else {
					pixels = append(pixels, left)
				}
			}
			target.Store(4*x, pixels...)
		}
		lastLeft.Set(left)
		lastUp.Set(corner)
	})
}

// spread turns the words that hold four pixels of size bytes into one word for each. Grey fills red,
// green and blue. Where there is no alpha, the fourth byte is arbitrary.
func spread(w []lanes.I32, size int) []lanes.I32 {
	switch size {
	case 1:
		return []lanes.I32{w[0].Shuffle8(0, 0, 0, 0), w[0].Shuffle8(1, 1, 1, 1), w[0].Shuffle8(2, 2, 2, 2), w[0].Shuffle8(3, 3, 3, 3)}
	case 2:
		return []lanes.I32{w[0].Shuffle8(0, 0, 0, 1), w[0].Shuffle8(2, 2, 2, 3), w[1].Shuffle8(0, 0, 0, 1), w[1].Shuffle8(2, 2, 2, 3)}
	case 3:
		return []lanes.I32{w[0], w[0].Shr(24).Or(w[1].Shl(8)), w[1].Shr(16).Or(w[2].Shl(16)), w[2].Shr(8)}
	}
	return w
}

// paeth predicts each byte without widening it. Of left and up, call one low and one high. The
// estimate is as far from high as the corner is above low, and the reverse, so high wins where the
// corner is in the lowest third of the way between them, low in the highest, and else the corner.
func paeth(k *lanes.Kernel, left, up, corner lanes.I32) lanes.I32 {
	low, high := left.MinU8(up), left.MaxU8(up)
	rise, fall := corner.SubSatU8(low), high.SubSatU8(corner)
	atMostHalf := func(a, b lanes.I32) lanes.I32 { return a.SubSatU8(b.SubSatU8(a)).Equal8(k.I(0)) }
	return select8(atMostHalf(rise, fall), high, select8(atMostHalf(fall, rise), low, corner))
}

// select8 returns a in the bytes where mask is all ones, and b where it is zero.
func select8(mask, a, b lanes.I32) lanes.I32 {
	return lanes.Apply[lanes.I32](lanes.Op{
		Go:     "{0}&{1} | {2}&^{0}",
		AVX2:   "VPBLENDVB {0}, {m1}, {2}, {d}",
		AVX512: "=VPTERNLOGD $0xca, {2}, {1}, {d}",
	}, mask, a, b)
}
