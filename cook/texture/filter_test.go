package texture

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// bothWays runs a test uncompressed, where it must be exact, and compressed, where it gets slack.
func bothWays(t *testing.T, slack int, test func(t *testing.T, settings Settings, tolerance int)) {
	t.Run("uncompressed", func(t *testing.T) { test(t, Settings{Compress: "false"}, 0) })
	t.Run("compressed", func(t *testing.T) { test(t, Settings{}, slack) })
}

func TestCutOutsGetNoDarkFringe(t *testing.T) {
	leaf := texel{60, 200, 40, 255}
	disc := paint(300, 300, func(x, y int) texel {
		if (x-90)*(x-90)+(y-70)*(y-70) < 50*50 || x == 299 && y == 299 {
			return leaf
		}
		return texel{}
	})
	bothWays(t, 4, func(t *testing.T, settings Settings, tolerance int) {
		for _, use := range []string{"default", "color.mask128"} {
			c := encode(t, disc, use, settings)
			for mip := range c.Mips {
				for i, got := range c.texels(mip) {
					if !near(got, leaf, 3, tolerance) || mip == 0 && !near(texel{got[3]}, texel{disc.U8[4*i+3]}, 1, tolerance) {
						t.Fatalf("%s: texel %d of mip %d is %v", use, i, mip, got)
					}
				}
			}
		}
	})
}

func TestBleedingTakesTheNearestColourAcrossStripsAndBlocks(t *testing.T) {
	// The red square's edges lie on powers of two, where the smaller levels know only the blue one.
	red, blue := texel{255, 0, 0, 255}, texel{0, 0, 255, 255}
	m := paint(1024, 256, func(x, y int) texel {
		switch {
		case x >= 500 && x < 512 && y >= 120 && y < 128:
			return red
		case x >= 520 && y >= 136:
			return blue
		}
		return texel{0, 255, 0, 0}
	})
	for _, use := range []string{"color", "ui"} {
		texels := encode(t, m, use, Settings{Compress: "false"}).texels(0)
		for _, at := range [][2]int{{512, 127}, {511, 128}, {512, 128}} {
			if got := texels[at[1]*1024+at[0]]; got != (texel{255, 0, 0, 0}) {
				t.Errorf("%s: the texel at %v is %v", use, at, got)
			}
		}
	}
}

func TestAlphaThatIsNotOpacityLeavesColourAlone(t *testing.T) {
	m := paint(2, 2, func(x, _ int) texel { return []texel{{255, 255, 255, 255}, {}}[x] })
	for use, want := range map[string][2]texel{
		"color":        {{255, 255, 255, 0}, {255, 255, 255, 128}},
		"color.data":   {{}, {188, 188, 188, 128}},
		"color.mask0":  {{}, {188, 188, 188, 128}},
		"color.opaque": {{0, 0, 0, 255}, {188, 188, 188, 255}},
		"data":         {{}, {128, 128, 128, 128}},
	} {
		c := encode(t, m, use, Settings{Compress: "false"})
		if got := [2]texel{c.texels(0)[1], c.texels(1)[0]}; got != want {
			t.Errorf("%s: the clear texel and the mean are %v, want %v", use, got, want)
		}
	}
}

func TestFoliageKeepsItsCoverageAtTheCutoff(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for name, visible := range map[string]func(x, y int) bool{
		"needles": func(int, int) bool { return r.IntN(5) == 0 },
		"fence":   func(x, y int) bool { return x%8 == 0 || y%8 == 0 },
		"sieve":   func(x, y int) bool { return x%3 != 0 || y%2 != 0 },
	} {
		m := paint(256, 256, func(x, y int) texel {
			if visible(x, y) {
				return texel{40, 160, 30, 255}
			}
			return texel{}
		})
		for _, use := range []string{"color.mask77", "color.mask128", "color.mask200"} {
			_, cutoff := variant(t, use).Alpha()
			c := encode(t, m, use, Settings{})
			coverage := func(mip int) float64 {
				texels := c.texels(mip)
				total := len(texels)
				return float64(len(slices.DeleteFunc(texels, func(v texel) bool { return v[3] < cutoff }))) / float64(total)
			}
			for mip := 1; mip <= 6; mip++ {
				if got, want := coverage(mip), coverage(0); math.Abs(got-want) > 0.04 {
					t.Errorf("%s as %s: mip %d covers %.3f, want %.3f", name, use, mip, got, want)
				}
			}
		}
	}
}

func TestMipsAreFilteredInLinearLight(t *testing.T) {
	checker := paint(64, 64, func(x, y int) texel { return []texel{{0, 0, 0, 255}, {255, 255, 255, 255}}[(x+y)%2] })
	bothWays(t, 1, func(t *testing.T, settings Settings, tolerance int) {
		for use, want := range map[string]uint8{"color": 188, "color.opaque": 188, "data": 128} {
			c := encode(t, checker, use, settings)
			for mip := 1; mip < c.Mips; mip++ {
				if got := c.texels(mip)[0]; !near(got, texel{want, want, want}, 3, tolerance) {
					t.Errorf("%s: mip %d is %v, want %d", use, mip, got, want)
				}
			}
		}
	})
}

func TestFlatNormalsStayFlat(t *testing.T) {
	bothWays(t, 0, func(t *testing.T, settings Settings, _ int) {
		for _, flat := range []texel{{128, 128, 255, 255}, {127, 127, 255, 255}, {128, 128, 0, 255}} {
			c := encode(t, paint(250, 129, func(int, int) texel { return flat }), "normal", settings)
			for mip := range c.Mips {
				if i := slices.IndexFunc(c.texels(mip), func(v texel) bool { return !near(v, flat, 2, 0) }); i >= 0 {
					t.Fatalf("%v became %v in mip %d", flat, c.texels(mip)[i], mip)
				}
			}
		}
	})
}

func TestNormalsAreAveragedAsDirections(t *testing.T) {
	// Straight up and 90° to the right give 45°, where the mean of the bytes would give 30°.
	m := paint(2, 2, func(x, _ int) texel { return []texel{{128, 128, 255, 255}, {255, 128, 128, 255}}[x] })
	if got := encode(t, m, "normal", Settings{Compress: "false"}).texels(1)[0]; !near(got, texel{218, 128, 218, 255}, 4, 1) {
		t.Errorf("got %v", got)
	}
}

func TestOpaqueStaysOpaque(t *testing.T) {
	m := mottled(250, 131)
	for i := 3; i < len(m.U8); i += 4 {
		m.U8[i] = 255
	}
	bothWays(t, 0, func(t *testing.T, settings Settings, _ int) {
		for _, use := range []string{"color", "color.mask128", "color.data", "data"} {
			c := encode(t, m, use, settings)
			for mip := range c.Mips {
				if slices.ContainsFunc(c.texels(mip), func(v texel) bool { return v[3] != 255 }) {
					t.Errorf("%s: mip %d is not opaque", use, mip)
				}
			}
		}
	})
}

func TestOddSizesKeepTheirSizeAndLook(t *testing.T) {
	for _, size := range [][3]int{{1, 1, 1}, {3, 5, 3}, {250, 250, 8}, {1, 37, 6}, {301, 2, 9}} {
		width, height := size[0], size[1]
		ramp := func(x, y float64) uint8 { return uint8(40 + 90*x + 80*y + 0.5) }
		centre := func(i, size int) float64 { return (float64(i) + 0.5) / float64(size) }
		m := paint(width, height, func(x, y int) texel {
			v := ramp(centre(x, width), centre(y, height))
			return texel{v, v, v, 255}
		})
		c := encode(t, m, "data", Settings{})
		if c.Width != width || c.Height != height || c.Mips != size[2] {
			t.Fatalf("%d×%d became %+v", width, height, c.CookedTexture)
		}
		// A ramp is its own mean, so a shift would show in every texel.
		for mip := range c.Mips {
			w, h := c.MipSize(mip)
			for i, got := range c.texels(mip) {
				if v := ramp(centre(i%w, w), centre(i/w, h)); !near(got, texel{v, v, v, 255}, 4, 6) {
					t.Fatalf("%d×%d: texel %d of mip %d is %v, want %d", width, height, i, mip, got, v)
				}
			}
		}
	}
}

func TestOddSizesDropNoEdge(t *testing.T) {
	m := paint(5, 3, func(x, y int) texel { return texel{uint8(x / 4 * 250), uint8(y / 2 * 240), 0, 255} })
	c := encode(t, m, "data", Settings{Compress: "false"})
	if got := c.texels(c.Mips - 1)[0]; got != (texel{50, 80, 0, 255}) {
		t.Errorf("the mean is %v", got)
	}
}

func TestSixteenBitDataKeepsItsPrecision(t *testing.T) {
	m := deepen(mottled(66, 34), pixel.U16)
	for _, use := range []string{"data", "gray"} {
		c := encode(t, m, use, Settings{})
		if c.Format != resource.FormatRGBA16 || c.SRGB || !slices.Equal(c.words(0), m.U16) {
			t.Fatalf("%s: the top mip of %+v is not the source", use, c.CookedTexture)
		}
		for i, got := range c.words(1)[:4*33] {
			at := i/4*8 + i%4
			sum := int(m.U16[at]) + int(m.U16[at+4]) + int(m.U16[at+4*66]) + int(m.U16[at+4*67])
			if d := 4*int(got) - sum; max(d, -d) > 2 {
				t.Fatalf("%s: channel %d of mip 1 is %d, want %d/4", use, i, got, sum)
			}
		}
	}
}

func TestSixteenBitColourIsRoundedOrMadeLinear(t *testing.T) {
	m := &pixel.Image{Width: 1, Height: 1, Depth: pixel.U16, U16: []uint16{0x00ff, 0xff00, 0x8000, 0xffff}}
	if got := encode(t, m, "ui", Settings{}).texels(0)[0]; got != (texel{1, 254, 128, 255}) {
		t.Errorf("rounded to %v", got)
	}
	// GPUs decode sRGB only from bytes.
	c := encode(t, m, "color", Settings{Compress: "false"})
	if got := c.words(0); c.SRGB || !slices.Equal(got, []uint16{20, 64956, 14028, 0xffff}) {
		t.Errorf("%+v holds %v", c.CookedTexture, got)
	}
}

func TestHighDynamicRangeKeepsItsEnergy(t *testing.T) {
	m := pixel.New(16, 16, pixel.F32)
	for i := range m.F32 {
		m.F32[i] = 1
	}
	m.F32[0], m.F32[1], m.F32[2] = 2561, float32(math.Inf(1)), float32(math.NaN())
	want := []float64{11, (half.Max + 255) / 256.0, 255 / 256.0}

	raw, block := encode(t, m, "color", Settings{Compress: "false"}), encode(t, m, "color", Settings{})
	decoded := make([]float32, 4)
	bc.DecodeBC6H(decoded, block.stored(4, 0), 1, 1)
	for c, v := range want {
		if a, b := float64(half.ToFloat32(raw.words(4)[c])), float64(decoded[c]); math.Abs(a/v-1) > 0.001 || math.Abs(b/v-1) > 0.02 {
			t.Errorf("channel %d of the last mip is %v, and %v in BC6H, want %v", c, a, b, v)
		}
	}
}
