package bc

import (
	"math"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/simd"
)

// The BC7 encoder gives each block a vector lane. A first pass encodes all blocks in mode 6. Other
// modes are forecast from a block's statistics, and tried only where the forecast beats the error
// so far. The blocks are sorted into a list of jobs for each mode, so that lanes stay full however
// the modes are scattered over the image. The kernels are described in ./gen.

// EncodeBC7 writes 16 bytes for each block to dst. It minimises the squared error of all four
// channels alike. Solid blocks are exact, opaque blocks stay opaque, and clear texels stay clear.
func EncodeBC7(dst, rgba []byte, width, height int, q Quality) {
	encodeBC7(simd.Best(), dst, rgba, width, height, q)
}

func encodeBC7(level simd.Level, dst, rgba []byte, width, height int, q Quality) {
	e, _ := bc7Encoders.Get().(*bc7Encoder)
	e.effort = efforts[q]
	eachRun(level, dst, rgba, width, height, 16, e.shortest, func(r run) {
		e.run = r
		e.encode(q)
	})
	e.run = run{}
	bc7Encoders.Put(e)
}

// An effort is how hard a quality tries. The figures are where, on the corpus, more stops paying.
type effort struct {
	shortest            int     // blocks in a run, so that lists of jobs are long enough to fill lanes
	firstTrials, trials int     // fits of each line, in the first pass and after it
	ranks               int     // candidates tried from each ranking; bc7Split gives only one
	alphaRanks          int     // the same for bc7RankAlpha, whose forecasts are the least sure
	hope                float32 // a candidate is tried if its forecast is under the error so far times this
	enough2, enough3    float32 // errors that are not worth a search for two subsets, and for three
}

var efforts = [...]effort{
	Fast:    {shortest: 16, trials: 1, alphaRanks: 1, hope: 1},
	Default: {shortest: 256, firstTrials: 1, trials: 1, ranks: 1, alphaRanks: 2, hope: 1, enough2: 32},
	Best:    {shortest: 256, firstTrials: 16, trials: 12, ranks: 3, alphaRanks: 3, hope: 1.75, enough2: 3, enough3: 96},
}

// jobs is a list of blocks for a kernel.
type jobs struct {
	n    int
	list [bptc.Batch]uint32
}

// padded repeats the last job until the list fills whole registers. A job done twice changes nothing.
func (j *jobs) padded(level simd.Level) int {
	n := padded(level, j.n)
	for i := j.n; i < n; i++ {
		j.list[i] = j.list[j.n-1]
	}
	return n
}

// A bc7Encoder is the working memory for one run at a time.
type bc7Encoder struct {
	run
	effort
	errs          [bptc.Batch]uint32
	keys          [bptc.Ranked * bptc.Batch]uint32
	opaque, alpha jobs
	sorted        [bptc.Variants]jobs
}

var bc7Encoders = sync.Pool{New: func() any { return new(bc7Encoder) }}

// A ranker is a kernel that writes keys for a list of blocks.
type ranker func(level simd.Level, n int, jobs []uint32, src []byte, stride int, keys []uint32)

var bc7Variants = [bptc.Variants]func(level simd.Level, n int, dst []byte, errs, jobs []uint32, src []byte, stride, trials int){
	bc7Mode0, bc7Mode1, bc7Mode2, bc7Mode3, bc7Mode4, bc7Mode5, bc7Mode6, bc7Mode7, bc7Mode4Swapped,
}

func (e *bc7Encoder) encode(q Quality) {
	if q == Fast {
		bc7Quick(e.level, e.blocks, e.dst, e.errs[:], e.src, e.stride)
	} else {
		bc7First(e.level, e.blocks, e.dst, e.errs[:], e.src, e.stride, e.firstTrials, e.keys[:])
	}
	e.separate()
	switch q {
	case Fast:
		e.encodeAlpha(nil)
	case Default:
		e.tryRanked(&e.opaque, e.ranks, true)
		e.improve(&e.opaque, e.enough2, bc7Split, e.ranks)
		e.encodeAlpha(bc7SplitAlpha)
	case Best:
		e.tryRanked(&e.opaque, e.ranks, true)
		e.improve(&e.opaque, e.enough2, bc7Search2, e.ranks)
		e.improve(&e.opaque, e.enough3, bc7Search3, e.ranks)
		e.encodeAlpha(bc7SearchAlpha)
	}
}

// separate lists the blocks that have alpha, and the opaque ones that are not yet exact.
func (e *bc7Encoder) separate() {
	opaque, alpha := 0, 0
	for block, err := range e.errs[:e.blocks] {
		job := uint32(block) << bptc.ChoiceBits
		if err == math.Float32bits(bptc.HasAlpha) {
			e.alpha.list[alpha] = job
			alpha++
			continue
		}
		e.opaque.list[opaque] = job
		opaque += int(-err >> 31)
	}
	e.opaque.n, e.alpha.n = opaque, alpha
}

func (e *bc7Encoder) encodeAlpha(partitions ranker) {
	e.improve(&e.alpha, 0, bc7RankAlpha, e.alphaRanks)
	if partitions != nil {
		e.improve(&e.alpha, e.enough2, partitions, e.ranks)
	}
	// Mode 5 without a rotation always keeps clear texels clear.
	e.keep(&e.alpha, bptc.Unusable-16)
	bc7Mode5(e.level, e.alpha.padded(e.level), e.dst, e.errs[:], e.alpha.list[:], e.src, e.stride, e.trials)
}

// keep drops from blocks those whose error is not above enough.
func (e *bc7Encoder) keep(blocks *jobs, enough float32) {
	n := 0
	for _, job := range blocks.list[:blocks.n] {
		blocks.list[n] = job
		n += int((math.Float32bits(enough) - e.errs[job>>bptc.ChoiceBits]) >> 31)
	}
	blocks.n = n
}

// improve ranks candidates for the blocks whose error is above enough, and tries the best.
func (e *bc7Encoder) improve(blocks *jobs, enough float32, rank ranker, ranks int) {
	if e.keep(blocks, enough); blocks.n > 0 {
		rank(e.level, blocks.padded(e.level), blocks.list[:], e.src, e.stride, e.keys[:])
		e.tryRanked(blocks, ranks, false)
	}
}

// tryRanked tries the hopeful keys, best first. They are in the order of blocks, or else by block number.
func (e *bc7Encoder) tryRanked(blocks *jobs, ranks int, byNumber bool) {
	// Adding to the bits of a float multiplies it, near enough.
	hope := int32(math.Float32bits(e.hope) - math.Float32bits(1))
	for rank := range ranks {
		keys := e.keys[rank*bptc.Batch:][:bptc.Batch]
		for i, job := range blocks.list[:blocks.n] {
			block := job >> bptc.ChoiceBits
			if byNumber {
				i = int(block)
			}
			key := keys[i]
			to := &e.sorted[min(key&(1<<bptc.CandidateBits-1)>>bptc.ChoiceBits, bptc.Variants-1)]
			to.list[to.n] = job | key&(1<<bptc.ChoiceBits-1)
			to.n += int(uint64(int64(key)-int64(e.errs[block])-int64(hope)) >> 63)
		}
		for v, try := range bc7Variants {
			if j := &e.sorted[v]; j.n > 0 {
				try(e.level, j.padded(e.level), e.dst, e.errs[:], j.list[:], e.src, e.stride, e.trials)
				j.n = 0
			}
		}
	}
}
