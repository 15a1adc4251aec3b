package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// firstPass encodes every block as if it were opaque, in mode 6, or in mode 5 if it is solid. It
// stores the bits of the float that fit reports as the error, or of HasAlpha.
func firstPass(k *lanes.Kernel, fit func(f *fitter, scatter matrix) line) {
	dst, errs := k.Bytes("dst"), lanes.Slice[uint32](k, "errs")
	planes := loadRun(k)
	differences := fold(4, i32.Or, func(c int) i32 {
		corner := planes[c][0].Shuffle8(0, 0, 0, 0)
		return fold(4, i32.Or, func(r int) i32 { return planes[c][r].Xor(corner) })
	})
	solid := differences.Equal(k.I(0))
	opaque := fold(4, i32.And, func(r int) i32 { return planes[3][r] }).Equal(k.I(-1))
	corner := fold(4, i32.Or, func(c int) i32 { return planes[c][0].And(k.I(255)).Shl(8 * c) })
	exact := packSolid(k, corner)

	f, _ := variant(6).fitters()
	f.group, f.parity = newGroup(k, planes[:3], nil), oddParity
	l := f.anchored(fit(&f, f.widen()))
	words := variant(6).pack(k, k.I(0), []i32{l.ends[0].Or(k.I(255 << 24)), l.ends[1].Or(k.I(255 << 24))}, l.indices, nil)
	dst.Record(k.N(0), k.N(16), 16).Store(0, each(4, func(i int) i32 { return lanes.Select(solid, exact[i], words[i]) })...)
	err := lanes.Select(opaque, l.err.Float().Bits(), k.I(int(math.Float32bits(bptc.HasAlpha))))
	errs.Record(k.N(0), k.N(4), 4).Store(0, err.AndNot(solid.Int()))
}

// quick makes one trial, and does not measure it.
func quick(k *lanes.Kernel) {
	firstPass(k, func(f *fitter, scatter matrix) line {
		l := f.trial(f.start(scatter), nil)
		l.err = k.I(0)
		return l
	})
}

func first(k *lanes.Kernel) {
	firstPass(k, func(f *fitter, scatter matrix) line {
		r, slack := newRanking(k), slack(f.group, scatter)
		r.noisy = 0.5
		for c := range 3 {
			r.offerDual(scatter, slack, c, k.I(c+1), k.I(0))
		}
		r.store()
		return f.best(scatter, k.Int("trials"))
	})
}
