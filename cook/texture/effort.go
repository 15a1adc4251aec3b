package texture

import (
	"time"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/resource"
)

// Effort estimates the time to make mips of so many pixels and encode them all,
// from the benchmarks' rows for BC7.
func Effort(pixels int64, quality cooker.Quality) time.Duration {
	return time.Duration(pixels) * [...]time.Duration{cooker.Fast: 10, cooker.Default: 20, cooker.Best: 90}[quality]
}

func effort(payloadSize int64, quality cooker.Quality, properties func() resource.Value) time.Duration {
	var t resource.Texture
	if resource.Decode(properties(), &t) != nil {
		return 0
	}
	var sky time.Duration
	if t.Bits == 32 && t.Width == 2*t.Height { // Most likely it is prefiltered too.
		sky = skyEffort
	}
	return sky + time.Duration(5*payloadSize) + Effort(int64(t.Width)*int64(t.Height)*int64(max(t.Faces, 1)*max(t.Layers, 1)), quality)
}
