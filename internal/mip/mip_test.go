package mip

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

var filterNames = [...]string{Data: "data", Color: "color", Cutout: "cutout", Normal: "normal"}

func newLevel[T Channel](width, height int) Level[T] {
	return Level[T]{width, height, make([]T, 4*width*height)}
}

func halved[T Channel](level simd.Level, src Level[T], filter Filter) Level[T] {
	dst := newLevel[T](max(src.Width/2, 1), max(src.Height/2, 1))
	reduce(level, dst, src, 0, dst.Height, filter)
	return dst
}

func noise[T Channel](r *rand.Rand, width, height int) Level[T] {
	l := newLevel[T](width, height)
	for i := range l.Pix {
		l.Pix[i] = alphaOf[T](uint8(min(max(r.IntN(400)-72, 0), 255)))
	}
	return l
}

// reference is the texel at x, y by the definitions, in float64, as fractions of one.
func reference[T Channel](src Level[T], filter Filter, x, y int) (out [4]float64) {
	one := float64(alphaOf[T](255))
	srgb := !isFloat[T]() && (filter == Color || filter == Cutout)
	share := func(i, at, size int) float64 {
		scale := float64(size) / float64(max(size/2, 1))
		return max(min(float64(i+1), float64(at+1)*scale)-max(float64(i), float64(at)*scale), 0) / scale
	}
	var total float64
	for j := 2 * y; j < min(2*y+3, src.Height); j++ {
		for i := 2 * x; i < min(2*x+3, src.Width); i++ {
			var t [4]float64
			for c := range t {
				if t[c] = float64(src.Rows(j, 1)[4*i+c]) / one; srgb && c < 3 && t[c] > 0.04045 {
					t[c] = math.Pow((t[c]+0.055)/1.055, 2.4)
				} else if srgb && c < 3 {
					t[c] /= 12.92
				}
			}
			weight := share(i, x, src.Width) * share(j, y, src.Height)
			out[3] += weight * t[3]
			switch filter {
			case Cutout:
				weight *= t[3] + 1e-12
			case Normal:
				t[0], t[1] = 2*t[0]-1, 2*t[1]-1
				t[2] = math.Sqrt(max(1-t[0]*t[0]-t[1]*t[1], 0))
			}
			total += weight
			for c := range 3 {
				out[c] += weight * t[c]
			}
		}
	}
	length := math.Sqrt(out[0]*out[0] + out[1]*out[1] + out[2]*out[2])
	for c, v := range out[:3] {
		switch v /= total; {
		case filter == Normal && length < 1e-3:
			v = math.NaN() // The normals cancel, so any direction is right.
		case filter == Normal:
			v = v/length/2 + 0.5
		case srgb && v > 0.0031308:
			v = 1.055*math.Pow(v, 1/2.4) - 0.055
		case srgb:
			v *= 12.92
		}
		out[c] = v
	}
	return out
}

func testReduce[T Channel](t *testing.T, tolerance float64) {
	r := rand.New(rand.NewPCG(1, 2))
	sides := []int{1, 2, 3, 5, 16, 33, 70, 71}
	for filter, name := range filterNames {
		for i := range len(sides) * len(sides) {
			src := noise[T](r, sides[i%len(sides)], sides[i/len(sides)])
			got := halved(simd.Portable, src, Filter(filter))
			for _, level := range simd.Levels()[1:] {
				if !slices.Equal(Bytes(halved(level, src, Filter(filter)).Pix), Bytes(got.Pix)) {
					t.Fatalf("%s of %d×%d: %v differs from the portable path", name, src.Width, src.Height, level)
				}
			}
			for at := range len(got.Pix) / 4 {
				for c, want := range reference(src, Filter(filter), at%got.Width, at/got.Width) {
					if c == 3 && Filter(filter) == Cutout && !isFloat[T]() && want > 1e-9 {
						want = max(want, 1.0/255)
					}
					if have := float64(got.Pix[4*at+c]) / float64(alphaOf[T](255)); math.Abs(have-want) > tolerance {
						t.Fatalf("%s of %d×%d: channel %d of texel %d is %v, want %v", name, src.Width, src.Height, c, at, have, want)
					}
				}
			}
		}
	}
}

func TestBytesAreTheAreaMeanOnEveryPath(t *testing.T)  { testReduce[uint8](t, 0.7/255) }
func TestFloatsAreTheAreaMeanOnEveryPath(t *testing.T) { testReduce[float32](t, 1e-5) }

func TestEveryFlatValueStaysFlat(t *testing.T) {
	for v := range 256 {
		for filter, name := range filterNames {
			for _, side := range []int{4, 7} {
				texel := []uint8{uint8(v), 128, uint8(255 - v), uint8(v)}
				got := halved(simd.Best(), Level[uint8]{side, side, slices.Repeat(texel, side*side)}, Filter(filter))
				if Filter(filter) == Normal {
					texel[2] = got.Pix[2] // Blue is derived.
				}
				if !slices.Equal(got.Pix, slices.Repeat(texel, got.Width*got.Height)) {
					t.Fatalf("%s of a flat %v is %v", name, texel, got.Pix)
				}
			}
		}
	}
}

func TestCutoutEqualsColorWhereOpaque(t *testing.T) {
	for _, side := range []int{200, 201} {
		src := noise[uint8](rand.New(rand.NewPCG(3, 4)), side, side)
		MakeOpaque(src.Pix)
		if !slices.Equal(halved(simd.Best(), src, Cutout).Pix, halved(simd.Best(), src, Color).Pix) {
			t.Errorf("they differ at a side of %d", side)
		}
	}
}

func TestRoundingDoesNotDriftDownTheChain(t *testing.T) {
	mean := func(pix []uint8) (sum float64) {
		for _, v := range pix {
			sum += float64(v) / float64(len(pix))
		}
		return sum
	}
	l := noise[uint8](rand.New(rand.NewPCG(5, 6)), 512, 512)
	want := mean(l.Pix)
	for range 4 {
		l = halved(simd.Best(), l, Data)
	}
	if got := mean(l.Pix); math.Abs(got-want) > 0.05 {
		t.Errorf("the mean went from %v to %v", want, got)
	}
}

func TestCount(t *testing.T) {
	l := noise[uint8](rand.New(rand.NewPCG(7, 8)), 37, 29)
	for _, cutoff := range []uint8{0, 1, 128, 255} {
		want := 0
		for texel := range slices.Chunk(l.Pix, 4) {
			if texel[3] >= cutoff {
				want++
			}
		}
		if got := Count(l.Pix, cutoff); got != want {
			t.Errorf("%d texels reach %d, want %d", got, cutoff, want)
		}
	}
}

func TestBleedTakesNeighboursAndThenTheSmallerLevel(t *testing.T) {
	l := Level[uint8]{5, 1, []uint8{100, 0, 0, 30, 1, 1, 1, 0, 0, 100, 0, 10, 2, 2, 2, 0, 3, 3, 3, 0}}
	Bleed(l, Level[uint8]{2, 1, []uint8{8, 8, 8, 8, 9, 9, 9, 9}}, 0, 1)
	if want := []uint8{100, 0, 0, 30, 75, 25, 0, 0, 0, 100, 0, 10, 0, 100, 0, 0, 9, 9, 9, 0}; !slices.Equal(l.Pix, want) {
		t.Errorf("got %v, want %v", l.Pix, want)
	}
}

func testBleed[T Channel](t *testing.T) {
	for _, width := range []int{1, 2, 33, 70} {
		src := noise[T](rand.New(rand.NewPCG(11, 12)), width, 9)
		for i := 3; i < len(src.Pix); i += 4 {
			if i%44 != 3 {
				src.Pix[i] = 0
			}
		}
		smaller := halved(simd.Portable, src, Cutout)
		want := Level[T]{width, 9, slices.Clone(src.Pix)}
		bleed(simd.Portable, want, smaller, 0, 9)
		for _, level := range simd.Levels() {
			got := Level[T]{width, 9, slices.Clone(src.Pix)}
			bleed(level, got, smaller, 4, 9)
			bleed(level, got, smaller, 0, 4)
			if !slices.Equal(got.Pix, want.Pix) || slices.Equal(got.Pix, src.Pix) {
				t.Errorf("%v differs at a width of %d, or did nothing", level, width)
			}
		}
	}
}

func TestBleedIsTheSameOnEveryPathAndInAnyOrder(t *testing.T) {
	t.Run("bytes", testBleed[uint8])
	t.Run("floats", testBleed[float32])
}

func testKeepCoverage[T Channel](t *testing.T) {
	blurred := halved(simd.Best(), noise[T](rand.New(rand.NewPCG(9, 10)), 128, 128), Data)
	fence := Level[T]{64, 64, slices.Repeat([]T{0, 0, 0, alphaOf[T](64)}, 64*64)}
	for _, src := range []Level[T]{blurred, fence} {
		for _, cutoff := range []uint8{1, 77, 128, 255} {
			for _, coverage := range []float64{0, 0.25, 0.75, 1} {
				l := Level[T]{src.Width, src.Height, slices.Clone(src.Pix)}
				KeepCoverage(l, cutoff, coverage, func(pass func(from, to int)) { pass(21, 64); pass(0, 21) })
				if got := float64(Count(l.Pix, cutoff)) / (64 * 64); math.Abs(got-coverage) > 0.005 {
					t.Errorf("coverage at %d is %v, want %v", cutoff, got, coverage)
				}
			}
		}
	}
}

func TestKeepCoverage(t *testing.T) {
	t.Run("bytes", testKeepCoverage[uint8])
	t.Run("floats", testKeepCoverage[float32])
}

// BenchmarkReduce halves one image, beside the general-purpose box filter that it replaces. Run it
// with -cpu 1, since that one spreads over every core.
func BenchmarkReduce(b *testing.B) {
	for side, parity := range map[int]string{1024: "even", 1023: "odd"} {
		src, dst := noise[uint8](rand.New(rand.NewPCG(1, 2)), side, side), newLevel[uint8](side/2, side/2)
		run := func(name string, halve func()) {
			b.Run(parity+"/"+name, func(b *testing.B) {
				for b.Loop() {
					halve()
				}
				b.ReportMetric(float64(b.N*side*side)/1e6/b.Elapsed().Seconds(), "Mpix/s")
			})
		}
		picture := &image.NRGBA{Pix: src.Pix, Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}
		run("imaging", func() { imaging.Resize(picture, dst.Width, dst.Height, imaging.Box) })
		for filter, name := range filterNames {
			for _, level := range simd.Levels() {
				run(name+"/"+level.String(), func() { reduce(level, dst, src, 0, dst.Height, Filter(filter)) })
			}
		}
	}
}
