package audiofile

import (
	"bytes"
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// flacBlock is the number of frames in the FLAC frames that Compress writes.
const flacBlock = 4096

// Compress turns PCM into FLAC, calling parallel to spread the work. Samples of
// up to 24 bits are kept exactly, and wider ones are rounded to 24 with a note.
// What FLAC cannot hold stays PCM, with a warning. Other codecs are left alone.
func (s *Sound) Compress(ctx context.Context, parallel func(n int, do func(i int))) error {
	if s.Codec != resource.CodecPCM {
		return nil
	}
	if s.Channels > 8 {
		s.Notes = append(s.Notes, diag.Warningf("audio.raw", "FLAC holds at most 8 channels, so the sound ships uncompressed"))
		return nil
	}
	blocks := make([]flacBlockResult, (s.Frames+flacBlock-1)/flacBlock)
	parallel(len(blocks), func(i int) {
		if blocks[i].err = ctx.Err(); blocks[i].err == nil {
			blocks[i] = s.encodeBlock(i)
		}
	})
	var all flacBlockResult
	for _, b := range blocks {
		all.err, all.rounded, all.clipped = cmp.Or(all.err, b.err), all.rounded || b.rounded, all.clipped || b.clipped
	}
	switch {
	case all.err != nil:
		return all.err
	case all.clipped:
		s.Notes = append(s.Notes, diag.Warningf("audio.raw", "the sound goes past full scale, which FLAC would clip, so it ships uncompressed").
			Fix("lower its level and export it again"))
		return nil
	case all.rounded:
		s.Notes = append(s.Notes, diag.Notef("audio.rounded", "the %d-bit samples are rounded to 24 bits for streaming", s.Bits).
			Fix("set stream=false to keep them"))
	}
	for i, b := range blocks {
		s.mark(int64(i) * flacBlock)
		s.add(b.packet)
	}
	s.Codec, s.Bits, s.Float, s.pcm = resource.CodecFLAC, min(s.Bits, 24), false, nil
	return nil
}

type flacBlockResult struct {
	packet           []byte
	rounded, clipped bool
	err              error
}

func (s *Sound) encodeBlock(index int) (result flacBlockResult) {
	n, depth := int(min(s.Frames-int64(index)*flacBlock, flacBlock)), min(s.Bits, 24)
	pcm := s.pcm[index*flacBlock*s.FrameBytes():]
	samples := make([]float32, n*s.Channels)
	decodePCM(samples, pcm, &s.CookedAudio)
	f := &frame.Frame{Header: frame.Header{
		HasFixedBlockSize: true, BlockSize: uint16(n), Channels: frame.Channels(s.Channels - 1), BitsPerSample: uint8(depth),
	}}
	scratch := make([]int32, n)
	var costs []int
	for c := range s.Channels {
		sub := &frame.Subframe{Samples: make([]int32, n), NSamples: n}
		for i := range n {
			at := i*s.Channels + c
			x := samples[at]
			sub.Samples[i] = quantize(x, depth)
			if s.Bits > 24 {
				result.clipped = result.clipped || x > 1 || x < -1
				// Decoding to float32 has already dropped the low bits of wider samples.
				low := s.Bits == 64 && le.Uint32(pcm[8*at:])<<3 != 0 || !s.Float && pcm[4*at] != 0
				result.rounded = result.rounded || low || float32(sub.Samples[i])/(1<<23) != x
			}
		}
		var cost int
		sub.SubHeader, cost = planSubframe(sub.Samples, depth, scratch)
		f.Subframes, costs = append(f.Subframes, sub), append(costs, cost)
	}
	if s.Channels == 2 {
		chooseStereo(f, costs[0], costs[1], scratch)
	}
	var out bytes.Buffer
	encoder, err := flac.NewEncoder(&out, &meta.StreamInfo{NChannels: uint8(s.Channels), BitsPerSample: uint8(depth)})
	if err == nil {
		out.Reset()
		encoder.EnablePredictionAnalysis(false)
		err = encoder.WriteFrame(f)
	}
	result.packet, result.err = slices.Clone(out.Bytes()), err
	return result
}

// chooseStereo picks the cheapest pair of left, right, mid and side. The
// library derives the pair's samples from left and right.
func chooseStereo(f *frame.Frame, left, right int, scratch []int32) {
	l, r := f.Subframes[0], f.Subframes[1]
	mids, sides := make([]int32, l.NSamples), make([]int32, l.NSamples)
	for i, x := range l.Samples {
		mids[i], sides[i] = (x+r.Samples[i])>>1, x-r.Samples[i]
	}
	midPlan, mid := planSubframe(mids, int(f.BitsPerSample), scratch)
	sidePlan, side := planSubframe(sides, int(f.BitsPerSample)+1, scratch)
	switch min(left+right, mid+side, left+side, side+right) {
	case left + right:
	case mid + side:
		f.Channels, l.SubHeader, r.SubHeader = frame.ChannelsMidSide, midPlan, sidePlan
	case left + side:
		f.Channels, r.SubHeader = frame.ChannelsLeftSide, sidePlan
	default:
		f.Channels, l.SubHeader = frame.ChannelsSideRight, sidePlan
	}
}

// planSubframe chooses a fixed predictor and its Rice parameters, and estimates
// the bits that they take. The library's own analysis tries every parameter on
// every order, and has none large enough for 24-bit samples.
func planSubframe(samples []int32, depth int, residual []int32) (frame.SubHeader, int) {
	var used, varying int32
	for _, x := range samples {
		used, varying = used|x, varying|(x^samples[0])
	}
	if varying == 0 {
		return frame.SubHeader{Pred: frame.PredConstant}, depth
	}
	wasted := uint(bits.TrailingZeros32(uint32(used)))
	depth -= int(wasted)
	best, bestCost := frame.SubHeader{Pred: frame.PredVerbatim, Wasted: wasted}, depth*len(samples)
	for i, x := range samples {
		residual[i] = x >> wasted
	}
	partOrder := 0
	if len(samples) == flacBlock {
		partOrder = 4
	}
	length := len(samples) >> partOrder
	for order := range min(5, length) {
		var partitions [16]frame.RicePartition
		cost := order*depth + 6
		for p := range 1 << partOrder {
			part := residual[max(p*length, order) : (p+1)*length]
			sum := 0
			for _, x := range part {
				sum += int(uint32(x<<1 ^ x>>31))
			}
			k := min(bits.Len(uint(sum/len(part)*3/4)), 30)
			partitions[p].Param = uint(k)
			cost += 5 + len(part)*(k+1) + sum>>k - len(part)*min(k, 1)/2
		}
		if cost < bestCost {
			best.Pred, best.Order, best.ResidualCodingMethod = frame.PredFixed, order, frame.ResidualCodingMethodRice2
			best.RiceSubframe = &frame.RiceSubframe{PartOrder: partOrder, Partitions: slices.Clone(partitions[:1<<partOrder])}
			bestCost = cost
		}
		// The residual of the next order is the difference of this one's.
		for i := len(samples) - 1; i > order; i-- {
			residual[i] -= residual[i-1]
		}
	}
	return best, bestCost
}
