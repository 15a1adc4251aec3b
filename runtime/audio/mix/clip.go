package mix

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A Clip is a cooked sound that is ready to play. It never changes, and any number of
// voices and mixers may share it.
type Clip struct {
	resource.CookedAudio
	asset   vfs.Asset
	samples []float32 // mono or stereo; nil for one that streams
}

// Load decodes a cooked sound or, for one that streams, checks its start. The asset
// must then stay readable while it plays. An error names its file.
func Load(ctx context.Context, a vfs.Asset) (*Clip, error) {
	r, err := audiofile.Open(a, a.Size)
	if err != nil {
		return nil, a.Fault(err)
	}
	c := &Clip{CookedAudio: r.Layout(), asset: a}
	if c.Stream {
		_, err = r.Read(make([]float32, c.Channels))
	} else if c.samples, err = r.ReadAll(ctx); err == nil {
		c.samples = slices.Clone(c.fold(c.samples)) // without the room to spare
	}
	if err != nil {
		return nil, a.Fault(err)
	}
	return c, nil
}

// Duration returns the length in seconds.
func (c *Clip) Duration() float64 { return float64(c.Frames) / float64(c.Rate) }

// Wrap returns where in the clip a voice that loops is, so many seconds after its start.
func (c *Clip) Wrap(seconds float64) float64 {
	start, end := float64(c.LoopStart)/float64(c.Rate), float64(c.LoopEnd)/float64(c.Rate)
	if seconds < end {
		return seconds
	}
	return start + math.Mod(seconds-start, end-start)
}

// width returns the channels that are played.
func (c *Clip) width() int { return min(c.Channels, 2) }

// fold mixes more than two channels down in place, as ITU-R BS.775 does: the front
// pair as it is, the others 3 dB down, and the low-frequency channel not at all.
func (c *Clip) fold(samples []float32) []float32 {
	if c.Channels <= 2 {
		return samples
	}
	// The bits of WAV's channel mask.
	const pair, low, lefts, rights = 0b11, 0b1000, 0x9251, 0x244a2
	speakers := c.Speakers
	if usual := [...]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}; speakers == 0 {
		speakers = usual[min(c.Channels, len(usual)-1)]
	}
	var weights [32][2]float32
	for i := range c.Channels {
		speaker, weight := uint32(1)<<bits.TrailingZeros32(speakers), float32(math.Sqrt2/2)
		if speakers &^= speaker; speaker&pair != 0 {
			weight = 1
		}
		if speaker&(rights|low) == 0 {
			weights[i][0] = weight
		}
		if speaker&(lefts|low) == 0 {
			weights[i][1] = weight
		}
	}
	frames := len(samples) / c.Channels
	for f := range frames {
		var left, right float32
		for i, x := range samples[f*c.Channels:][:c.Channels] {
			left, right = left+x*weights[i][0], right+x*weights[i][1]
		}
		samples[2*f], samples[2*f+1] = left, right
	}
	return samples[:2*frames]
}
