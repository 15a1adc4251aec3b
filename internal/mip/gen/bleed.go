package main

import "github.com/gibbon-engine/gibbon/internal/lanes"

// single loads the words of each item's one texel, from so many texels into a row.
func (f filter) single(k *lanes.Kernel, row lanes.Buffer, texels int) []lanes.I32 {
	return row.Record(k.N(texels*f.size()), k.N(f.size()), f.size()).Load(0, f.size()/4)
}

func (f filter) double(k *lanes.Kernel) {
	dst := k.Bytes("dst").Record(k.N(0), k.N(2*f.size()), 2*f.size())
	words := f.single(k, k.Bytes("src"), 0)
	dst.Store(0, append(words, words...)...)
}

func (f filter) bleed(k *lanes.Kernel) {
	dst, rows, far := k.Bytes("dst"), []lanes.Buffer{k.Bytes("above"), k.Bytes("row"), k.Bytes("below")}, k.Bytes("far")
	last := f.size()/4 - 1 // the word that holds alpha
	// As integers, such words are ordered as their alphas are.
	hidden := func(word lanes.I32) lanes.Mask {
		if f.float {
			return word.Less(k.I(1))
		}
		return word.Shr(24).Equal(k.I(0))
	}
	own := f.single(k, rows[1], 1)
	result := lanes.ArrayOf(own...)
	recolour := func(words []lanes.I32) {
		if !f.float {
			result.Set(k.N(0), words[0].And(k.I8(255, 255, 255, 0)))
		}
		for c := range last {
			result.Set(k.N(c), words[c])
		}
	}
	k.If(hidden(own[last]), func() {
		recolour(f.single(k, far, 0))
		most := k.I(0)
		for i := range 9 {
			if word := f.single(k, rows[i/3], i%3)[last]; f.float {
				most = most.Max(word)
			} else {
				most = most.MaxU(word)
			}
		}
		k.If(hidden(most).Not(), func() {
			var sums [4]sum
			for _, i := range []int{0, 1, 2, 3, 5, 6, 7, 8} {
				t := f.decode(k, f.single(k, rows[i/3], i%3))[0]
				sums[3].add(t[3])
				for c := range 3 {
					sums[c].add(t[c].Mul(t[3]))
				}
			}
			mean := texel{3: k.F(0)}
			for c := range 3 {
				mean[c] = sums[c].Div(sums[3].F32)
			}
			recolour(f.words(mean))
		})
	})
	for c := range own {
		own[c] = result.Get(k.N(c))
	}
	dst.Record(k.N(0), k.N(f.size()), f.size()).Store(0, own...)
}
