package texture

import (
	"fmt"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// TestOutputIsPinnedToVersion keeps caches from serving what an older cooker made.
func TestOutputIsPinnedToVersion(t *testing.T) {
	outputs := map[string][]byte{}
	pin := func(name string, m *pixel.Image, use string, quality cooker.Quality, settings Settings) {
		c := opener(t)(Encode(t.Context(), &cooker.Job{Variant: variant(t, use), Quality: quality}, m, settings))
		outputs[fmt.Sprintf("%s %s %s %s", name, use, c.Format, quality)] = c.data
	}
	m := mottled(140, 76)
	for _, use := range []string{"color", "color.opaque", "color.mask128", "color.data", "data", "normal", "gray", "ui"} {
		for name, image := range []*pixel.Image{m, deepen(m, pixel.U16), deepen(m, pixel.F32)} {
			pin(fmt.Sprint(8<<name, "-bit"), image, use, cooker.Default, Settings{})
			pin(fmt.Sprint(8<<name, "-bit"), image, use, cooker.Default, Settings{Compress: "false"})
		}
	}
	for _, use := range []string{"color", "color.opaque"} {
		pin("8-bit", m, use, cooker.Fast, Settings{})
		pin("8-bit", m, use, cooker.Best, Settings{})
	}
	sky, err := encodeSky(t.Context(), new(cooker.Job), sunlit(), Settings{})
	if outputs["sky"] = sky; err != nil {
		t.Fatal(err)
	}
	cookertest.Pin(t, Version, outputs)
}
