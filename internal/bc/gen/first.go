package main

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// firstPass encodes the solid blocks in mode 5 and the other opaque ones in mode 6, and stores their
// errors, or HasAlpha. It returns the further results of fit, of which there are extras.
func firstPass(k *lanes.Kernel, extras int, fit func(f *fitter, scatter matrix) (line, []i32)) []i32 {
	dst, errs := k.Bytes("dst"), lanes.Slice[uint32](k, "errs")
	planes := loadRun(k)
	differences := fold(4, i32.Or, func(c int) i32 {
		corner := planes[c][0].Shuffle8(0, 0, 0, 0)
		return fold(4, i32.Or, func(r int) i32 { return planes[c][r].Xor(corner) })
	})
	solid := differences.Equal(k.I(0))
	opaque := fold(4, i32.And, func(r int) i32 { return planes[3][r] }).Equal(k.I(-1))
	corner := fold(4, i32.Or, func(c int) i32 { return planes[c][0].And(k.I(255)).Shl(8 * c) })
	err := k.I(int(math.Float32bits(bptc.HasAlpha))).AndNot(solid.Int())
	results := lanes.ArrayOf(slices.Concat(packSolid(k, corner), []i32{err}, slices.Repeat([]i32{k.I(0)}, extras))...)
	k.If(opaque.AndNot(solid), func() {
		f, _ := variant(6).fitters()
		f.group, f.parity = newGroup(k, planes[:3], nil), oddParity
		l, more := fit(&f, f.widen())
		l = f.anchored(l)
		words := variant(6).pack(k, k.I(0), []i32{l.ends[0].Or(k.I(255 << 24)), l.ends[1].Or(k.I(255 << 24))}, l.indices, nil)
		for i, v := range slices.Concat(words, []i32{l.err.Float().Bits()}, more) {
			results.Set(k.N(i), v)
		}
	})
	dst.Record(k.N(0), k.N(16), 16).Store(0, elements(k, results, 0, 4)...)
	errs.Record(k.N(0), k.N(4), 4).Store(0, results.Get(k.N(4)))
	return elements(k, results, 5, extras)
}

// quick makes one trial, and does not measure it.
func quick(k *lanes.Kernel) {
	firstPass(k, 0, func(f *fitter, scatter matrix) (line, []i32) {
		l := f.trial(f.start(scatter), nil)
		l.err = k.I(0)
		return l, nil
	})
}

func first(k *lanes.Kernel) {
	storeKeys(k, firstPass(k, bptc.Ranked, func(f *fitter, scatter matrix) (line, []i32) {
		r, slack := newRanking(k, bptc.Ranked), slack(f.group, scatter)
		r.noisy = 0.5
		for c := range 3 {
			r.offerDual(scatter, slack, c, k.I(c+1), k.I(0))
		}
		keys := r.keys()
		return f.best(scatter, k.Int("trials")), keys
	}))
}
