package bc

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/bc/bc6mode"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile/radiance"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func lightOf(width, height int, texel func(x, y int) [4]float32) *pixel.Image {
	m := pixel.New(width, height, pixel.F32)
	for i := range width * height {
		*(*[4]float32)(m.F32[4*i:]) = texel(i%width, i/width)
	}
	return m
}

// awkwardLight has blocks of noise on every scale and in every channel, and some of any bits at all.
func awkwardLight(width, height int) *pixel.Image {
	r := rand.New(rand.NewPCG(1, 2))
	return lightOf(width, height, func(x, y int) (t [4]float32) {
		block := rand.New(rand.NewPCG(uint64(x/4), uint64(y/4)))
		scale, base := block.IntN(16), block.IntN(0x7000)
		for c := range t {
			t[c] = half.ToFloat32(uint16(base + r.IntN(1<<max(scale-block.IntN(3), 0))))
			if scale == 15 {
				t[c] = math.Float32frombits(r.Uint32())
			}
		}
		return t
	})
}

func corpusLight(tb testing.TB, name string) *pixel.Image {
	tb.Helper()
	data, err := os.ReadFile(testenv.Corpus(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	images, err := radiance.Decode(data)
	if err != nil {
		tb.Fatal(err)
	}
	return images[0]
}

func encodeLight(level simd.Level, m *pixel.Image) []byte {
	blocks := make([]byte, 16*Blocks(m.Width, m.Height))
	encodeBC6H(level, blocks, m.F32, m.Width, m.Height)
	return blocks
}

func roundTripLight(m *pixel.Image) []float32 {
	rgba := make([]float32, len(m.F32))
	DecodeBC6H(rgba, encodeLight(simd.Best(), m), m.Width, m.Height)
	return rgba
}

func TestBC6HGivesTheSameBytesOnEveryLevelAndMachine(t *testing.T) {
	m := awkwardLight(301, 130)
	for _, level := range simd.Levels() {
		if got, want := fmt.Sprintf("%.8x", sha256.Sum256(encodeLight(level, m))), "2874de423461464a"; got != want {
			t.Errorf("the digest on %s is %s, want %s", level, got, want)
		}
	}
}

func TestBC6HUsesEveryMode(t *testing.T) {
	used := map[*bc6mode.Mode]bool{}
	for blocks := encodeLight(simd.Best(), awkwardLight(301, 130)); len(blocks) > 0; blocks = blocks[16:] {
		used[bc6mode.Modes()[blocks[0]&31]] = true
	}
	if len(used) != 14 || used[nil] {
		t.Errorf("%d modes are used; reserved among them: %t", len(used), used[nil])
	}
}

func TestBC6HBlocksDependOnlyOnTheirTexelsWithEdgesRepeated(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 5}, {64, 4}, {70, 9}, {130, 16}} {
		m := awkwardLight(size[0], size[1])
		blocks, across := encodeLight(simd.Best(), m), (m.Width+3)/4
		for n := range Blocks(m.Width, m.Height) {
			alone := lightOf(4, 4, func(x, y int) [4]float32 {
				return [4]float32(m.F32[4*(min(n/across*4+y, m.Height-1)*m.Width+min(n%across*4+x, m.Width-1)):])
			})
			if !bytes.Equal(blocks[16*n:][:16], encodeLight(simd.Best(), alone)) {
				t.Fatalf("block %d of %v differs when encoded alone", n, size)
			}
		}
	}
}

func TestBC6HKeepsEverySolidHalfExactly(t *testing.T) {
	m := lightOf(4*0x7c, 4*0x100, func(x, y int) [4]float32 {
		h := uint16(x/4<<8 | y/4)
		return [4]float32{half.ToFloat32(h), half.ToFloat32(0x7bff - h), half.ToFloat32(h / 3), 1}
	})
	for i, got := range roundTripLight(m) {
		if got != m.F32[i] {
			t.Fatalf("%g became %g", m.F32[i], got)
		}
	}
}

func TestBC6HClampsWhatItCannotHold(t *testing.T) {
	inf := float32(math.Inf(1))
	for _, c := range [][2]float32{{float32(math.NaN()), 0}, {-1, 0}, {-inf, 0}, {1e-42, 0}, {inf, half.Max}, {1e9, half.Max}} {
		got := roundTripLight(lightOf(4, 4, func(int, int) [4]float32 { return [4]float32{c[0], 1, 1, c[0]} }))
		if want := [4]float32{c[1], 1, 1, 1}; [4]float32(got) != want {
			t.Errorf("%g became %v, want %v", c[0], got[:4], want)
		}
	}
}

func TestBC6HNoiseInADimChannelSparesABrightOne(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	m := lightOf(64, 64, func(x, y int) [4]float32 {
		return [4]float32{0.25 + float32(x%4+y%4)/8, 0, 0.001 + float32(r.IntN(4))/1024, 1}
	})
	sum := 0.0
	for i, got := range roundTripLight(m) {
		sum += math.Abs(float64(got - m.F32[i]))
	}
	if mean := sum / (64 * 64); mean > 0.03 {
		t.Errorf("the mean error is %g", mean)
	}
}

// exposedPeakRatio is the PSNR over five exposures, two stops apart, with gamma 2.2.
func exposedPeakRatio(a, b []float32) float64 {
	sum := 0.0
	for i := range a {
		x, y := math.Pow(float64(a[i]), 1/2.2), math.Pow(float64(b[i]), 1/2.2)
		for stops := -4.0; stops <= 4 && i%4 < 3; stops += 2 {
			gain := math.Exp2(stops / 2.2)
			d := min(x*gain, 1) - min(y*gain, 1)
			sum += d * d
		}
	}
	return -10 * math.Log10(sum/float64(len(a)/4*3*5))
}

func TestBC6HKeepsItsQualityOnTheCorpus(t *testing.T) {
	for name, least := range map[string]float64{
		"env/qwantani_afternoon_puresky_1k.hdr": 64.5, "env/garden_nook_1k.hdr": 40.2, "images/hdr/image1.hdr": 36.5,
	} {
		m := corpusLight(t, name)
		got := exposedPeakRatio(m.F32, roundTripLight(m))
		if t.Logf("%s: %.2f dB", name, got); got < least {
			t.Errorf("%s fell below %.1f dB", name, least)
		}
	}
}

// openImageIODecode returns the RGBA floats that OpenImageIO reads from a DDS file of blocks.
func openImageIODecode(t *testing.T, fourCC string, dxgi uint32, blocks []byte, width, height int) []float32 {
	t.Helper()
	header := [37]uint32{
		0: 0x20534444, 1: 124, 2: 0x1007, 3: uint32(height), 4: uint32(width),
		19: 32, 20: 4, 21: binary.LittleEndian.Uint32([]byte(fourCC)), 27: 0x1000, 32: dxgi, 33: 3, 35: 1,
	}
	file, err := binary.Append(nil, binary.LittleEndian, header)
	path := filepath.Join(t.TempDir(), "blocks.dds")
	if dxgi == 0 {
		file = file[:128]
	}
	if err != nil || os.WriteFile(path, append(file, blocks...), 0o666) != nil {
		t.Fatal("cannot write", path)
	}
	if testenv.Python(t, "import importlib.util as u; assert u.find_spec('OpenImageIO')").Run() != nil {
		testenv.Missing(t, "python3-openimageio")
	}
	out, err := testenv.Python(t, `import sys, numpy, OpenImageIO
a = OpenImageIO.ImageInput.open(sys.argv[1]).read_image("float")
sys.stdout.buffer.write(numpy.dstack([a, numpy.ones_like(a)])[..., :4].tobytes())`, path).Output()
	rgba := make([]float32, 4*width*height)
	if _, short := binary.Decode(out, binary.LittleEndian, rgba); err != nil || short != nil {
		t.Fatalf("OpenImageIO gave %d bytes: %v", len(out), err)
	}
	return rgba
}

func randomBlocks(size int) []byte {
	blocks := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(blocks) // It never fails.
	return blocks
}

func TestOpenImageIODecodesBC6HAsWeDo(t *testing.T) {
	const width, height = 256, 512
	blocks := append(encodeLight(simd.Best(), awkwardLight(width, height/2)), randomBlocks(width*height/2)...)
	for dxgi, decode := range map[uint32]func([]float32, []byte, int, int){95: DecodeBC6H, 96: DecodeSignedBC6H} {
		got := make([]float32, 4*width*height)
		decode(got, blocks, width, height)
		for i, want := range openImageIODecode(t, "DX10", dxgi, blocks, width, height) {
			if n := i/4/width/4*(width/4) + i/4%width/4; got[i] != want {
				t.Fatalf("format %d: block %x gives %g, want %g", dxgi, blocks[16*n:][:16], got[i], want)
			}
		}
	}
}

func TestOpenImageIODecodesBC1ToBC3AsWeDo(t *testing.T) {
	const side = 64
	blocks := randomBlocks(side * side)
	for fourCC, decode := range map[string]func([]byte, []byte, int, int){"DXT1": DecodeBC1, "DXT3": DecodeBC2, "DXT5": DecodeBC3} {
		got := make([]byte, 4*side*side)
		decode(got, blocks, side, side)
		for i, want := range openImageIODecode(t, fourCC, 0, blocks, side, side) {
			if math.Abs(float64(got[i])-math.Round(255*float64(want))) > 1 { // The formats leave the rounding open.
				t.Fatalf("%s: byte %d is %d, want %g", fourCC, i, got[i], 255*want)
			}
		}
	}
}

func TestSignedChannelsFollowTheirDefinition(t *testing.T) {
	for ends := range 1 << 16 {
		// Both channels take the indices 0 to 7 in turn.
		block := bytes.Repeat([]byte{uint8(ends), uint8(ends >> 8), 0x88, 0xc6, 0xfa, 0, 0, 0}, 2)
		var one, two [64]byte
		DecodeSignedBC4(one[:], block, 4, 4)
		DecodeSignedBC5(two[:], block, 4, 4)
		a, b, steps := max(float64(int8(ends))/127, -1), max(float64(int8(ends>>8))/127, -1), 5
		palette := [8]float64{a, b, 6: -1, 1}
		if int8(ends) > int8(ends>>8) {
			steps = 7
		}
		for i := 1; i < steps; i++ {
			palette[i+1] = a + (b-a)*float64(i)/float64(steps)
		}
		for i, want := range palette {
			if math.Abs(float64(one[4*i])-127.5*(want+1)) > 1 || two[4*i] != one[4*i] || two[4*i+1] != one[4*i] {
				t.Fatalf("endpoints %#04x, index %d: got %d and %v for %g", ends, i, one[4*i], two[4*i:][:2], want)
			}
		}
	}
}

func BenchmarkBC6H(b *testing.B) {
	for _, name := range []string{"qwantani_afternoon_puresky_1k", "garden_nook_1k"} {
		m := corpusLight(b, "env/"+name+".hdr")
		blocks := make([]byte, 16*Blocks(m.Width, m.Height))
		for _, level := range simd.Levels() {
			b.Run(name+"/"+level.String(), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					encodeBC6H(level, blocks, m.F32, m.Width, m.Height)
				}
				b.ReportMetric(float64(b.N*m.Width*m.Height)/1e6/b.Elapsed().Seconds(), "Mpix/s")
			})
		}
	}
}
