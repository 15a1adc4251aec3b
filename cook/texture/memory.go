package texture

import (
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	// workingMemory covers the decoders' and encoders' own tables and stacks.
	workingMemory = 512 << 10
	// streamRows is more than a stream's buffers come to in rows of RGBA, besides the strips fetched.
	streamRows = 80
)

// memory bounds a cook's needs over every variant, since it is not told which one will be cooked.
func memory(properties resource.Value, payloadSize int64) int64 {
	var t resource.Texture
	if err := resource.Decode(properties, &t); err != nil {
		return payloadSize // The cook stops at the same error.
	}
	side := func(n int) int { return min(max(n, 1), pixel.MaxSide) }
	source := shape{width: side(t.Width), height: side(t.Height), faces: side(t.Faces), layers: side(t.Layers), mips: 1}
	source.opaque = t.Opaque || t.Container == "jpeg"
	source.depth = pixel.Depth(min(max(t.Bits/16, 0), 2))

	var most int64
	for _, variant := range [...]resource.Variant{
		resource.TextureVariant(resource.UsageColor, resource.AlphaMask, 128),
		resource.TextureVariant(resource.UsageData, resource.AlphaBlend, 0),
		resource.TextureVariant(resource.UsageUI, resource.AlphaBlend, 0),
	} {
		p := newPlan(settingsOf(&t), variant, source)
		rings := int64(p.ringChannels(0, p.levels()))
		if p.float {
			rings *= 4
		}
		most, t.Streams = max(most, rings+p.layout.BodySize()), t.Streams && !p.needsWhole()
	}
	if most += workingMemory + payloadSize; source.depth == pixel.F32 {
		most += skyMemory
	}
	if t.Streams {
		return most + int64(streamRows+fetchAhead*min(stripRows(source.width), source.height))*4*int64(source.width)<<source.depth
	}
	// A decoder holds the image, and may hold another to convert or turn it. For a progressive JPEG
	// it also holds four bytes for each sample. The payload may be copied; see decode.
	copies := int64(2)
	if t.Container == "jpeg" {
		copies = 6
	}
	return most + payloadSize + copies*int64(source.width)*int64(source.height)*int64(source.faces*source.layers)*4<<source.depth
}
