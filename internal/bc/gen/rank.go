package main

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/lanes"
)

// The error of a way to encode a block is forecast from scatter matrices: all that lies off the
// lines, a share of what lies along them, and noise from rounding the endpoints. The constants
// gave the best PSNR on the corpus's benchmark textures, where small changes to them matter little.

// loss is the share of the scatter along a line that indices of a given width fail to express.
var loss = [5]float32{2: 0.038, 3: 0.009, 4: 0.0025}

// noise is the squared error that a variant adds to a block by rounding.
var noise = [variants]float32{0: 100, 1: 16, 2: 70, 3: 1, 4: 60, 5: 4, 6: 5, 7: 20, mode4Swapped: 60}

// A ranking keeps the few best candidates of each item, in order.
type ranking struct {
	k    *lanes.Kernel
	best lanes.Array[i32]
	size int
	// noisy is the share of the noise that applies: less where a constant alpha fills a channel.
	noisy float32
}

func newRanking(k *lanes.Kernel, size int) ranking {
	return ranking{k, lanes.ArrayOf(each(size, func(int) i32 { return k.I(math.MaxInt32) })...), size, 1}
}

// candidate returns the key of v with a choice, given the part of its error that is not noise.
func (r ranking) candidate(v variant, choice i32, err f32) i32 {
	k := r.k
	bits := err.Max(k.F(0)).Add(k.F(noise[v] * r.noisy)).Bits()
	return bits.And(k.I(-1 << bptc.CandidateBits)).Or(choice.Or(k.I(int(v) << bptc.ChoiceBits)))
}

func (r ranking) offer(key i32) {
	for i := range r.size {
		held := r.best.Get(r.k.N(i))
		r.best.Set(r.k.N(i), held.Min(key))
		key = held.Max(key)
	}
}

// shared returns the key of a variant whose channels share their indices.
func (r ranking) shared(v variant, choice i32, s spread) i32 {
	return r.candidate(v, choice, s.off.Add(s.along.Mul(r.k.F(loss[v.mode().Index]))))
}

// slack returns, for each channel, the scatter that counts against indices. That is the scatter itself
// for evenly spread values, but far less for values that sit at the extremes, as at a sprite's edge.
func slack(g *group, scatter matrix) []f32 {
	k := g.k
	return each(len(scatter), func(c int) f32 {
		least, most := g.planes[c].extreme(k, i32.MinU8).Float(), g.planes[c].extreme(k, i32.MaxU8).Float()
		room := most.Sub(g.mean[c]).Mul(g.mean[c].Sub(least)).Mul(k.F(16)).Sub(scatter[c][c])
		return room.Mul(k.F(0.6)).Add(scatter[c][c].Mul(k.F(0.05)))
	})
}

// offerDual offers modes 4 and 5 with one channel on its own, except where barred is all ones.
func (r ranking) offerDual(scatter matrix, slack []f32, channel int, rotation, barred i32) {
	k, others := r.k, slices.Delete(slices.Clone(slack), channel, channel+1)
	off, along := scatter.without(channel).spread(k).off, sum(len(others), func(c int) f32 { return others[c] })
	for _, v := range []variant{4, 5, mode4Swapped} {
		colour, lone := v.fitters()
		err := off.Add(along.Mul(k.F(loss[colour.indexBits]))).Add(slack[channel].Mul(k.F(loss[lone.indexBits])))
		r.offer(r.candidate(v, rotation, err).Or(barred.Shr(1)))
	}
}

func (r ranking) keys() []i32 { return elements(r.k, r.best, 0, r.size) }

// storeKeys declares the slice of keys, and writes each rank to its own row.
func storeKeys(k *lanes.Kernel, ranked []i32) {
	keys := lanes.Slice[uint32](k, "keys")
	for i, key := range ranked {
		keys.Record(k.N(4*bptc.Batch*i), k.N(4), 4).Store(0, key)
	}
}

func rankAlpha(k *lanes.Kernel) {
	_, _, planes := loadJobs(k)
	// Alpha that is rotated into the colour line cannot be pinned to 0.
	least, most := planes[3].extreme(k, i32.MinU8), planes[3].extreme(k, i32.MaxU8)
	pinned := least.Equal(k.I(0)).AndNot(most.Equal(k.I(0)))
	whole, r := newGroup(k, planes, nil), newRanking(k, bptc.Ranked)
	scatter := whole.widen()
	slack := slack(whole, scatter)
	r.offer(r.shared(6, k.I(0), spread{sum(4, func(c int) f32 { return slack[c] }), scatter.spread(k).off}))
	r.offerDual(scatter, slack, 3, k.I(0), k.I(0))
	for c := range 3 {
		r.offerDual(scatter, slack, c, k.I(c+1), pinned.Int())
	}
	storeKeys(k, r.keys())
}
