package assettest

import "github.com/gibbon-engine/gibbon/resource"

// Sound adds a sound of floating-point samples, which are interleaved. Of its layout,
// the rate is 48 kHz, the channels are one and the loop is all of it unless they are set.
func (b *Bundle) Sound(name string, a resource.CookedAudio, samples []float32) {
	a.Codec, a.Bits, a.Float, a.Channels = resource.CodecPCM, 32, true, max(a.Channels, 1)
	if a.Frames = int64(len(samples) / a.Channels); a.LoopEnd == 0 {
		a.LoopEnd = a.Frames
	}
	if a.Rate == 0 {
		a.Rate = 48000
	}
	Add(b, name, resource.TypeAudio, a, resource.Array[float32](samples).Bytes()...)
}
