package texture

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// sunlit returns a grey sky with a sun, far too bright for a half, in one texel on the horizon.
func sunlit() *imagefile.Picture {
	m := pixel.New(510, 255, pixel.F32)
	for i := range m.F32 {
		m.F32[i] = 0.5
	}
	m.F32[4*(127*510+127)] = 1e6
	m.F32[1], m.F32[6] = float32(math.NaN()), -1
	return &imagefile.Picture{Info: imagefile.Info{Width: 510, Height: 255, Faces: 1, Layers: 1, Mips: 1, Bits: 32}, Images: []*pixel.Image{m}}
}

func TestASkyKeepsItsSunAndGivesLambertsLaw(t *testing.T) {
	data, err := encodeSky(t.Context(), new(cooker.Job), sunlit(), Settings{})
	fixture.Check(t, err)
	sky, _, light, err := resource.UnpackSky(data)
	fixture.Check(t, err)
	width, steps := resource.SkyLight().Width, resource.SkyLevels[len(resource.SkyLevels)-1]
	const sun = 1e6 * (math.Pi / 255) * (math.Pi / 255) / math.Pi
	brightestOf := [2]float64{0.5 + sun, 0.5}
	for x := 0; x <= steps; x += 3 {
		texel := light[8*(steps/4*width+width-steps-1+x):]
		want := [2]float64{0.5 + sun*max(math.Sin(2*math.Pi*float64(x)/float64(steps)), 0), 0.5}
		for c := range want {
			if got := float64(sky.Scale * half.ToFloat32(binary.LittleEndian.Uint16(texel[2*c:]))); !(math.Abs(got-want[c]) < 0.002*brightestOf[c]) {
				t.Errorf("at step %d, channel %d is %v and not %v", x, c, got, want[c])
			}
		}
	}
	again, err := encodeSky(t.Context(), &cooker.Job{Spread: cookertest.Backward, Alloc: func(n int) []byte { return bytes.Repeat([]byte{7}, n) }}, sunlit(), Settings{})
	if err != nil || !bytes.Equal(data, again) {
		t.Errorf("other workers gave other bytes: %v", err)
	}
}

func BenchmarkSky(b *testing.B) {
	file := fixture.Read(b, testenv.Corpus(b, "env", "garden_nook_1k.hdr"))
	for b.Loop() {
		_, err := cook(b.Context(), &cooker.Job{Payload: file, Variant: resource.TextureVariant(resource.UsageSky, resource.AlphaBlend, 0)})
		fixture.Check(b, err)
	}
}
