package bc

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func eachCodec(t *testing.T, codecs []codec, test func(t *testing.T, c codec)) {
	t.Helper()
	for _, c := range codecs {
		t.Run(c.name, func(t *testing.T) { test(t, c) })
	}
}

func sameBlocks(t *testing.T, what string, got, want []byte, size int) {
	t.Helper()
	for at := 0; at < len(want); at += size {
		if !bytes.Equal(got[at:at+size], want[at:at+size]) {
			t.Fatalf("%s: block %d is %x, want %x", what, at/size, got[at:at+size], want[at:at+size])
		}
	}
}

// A change of these digests changes cooked textures, so the texture cooker needs a new version.
func TestEncodersGiveTheSameBytesOnEveryLevelAndMachine(t *testing.T) {
	digests := map[string]string{
		"BC7Fast": "bf730e261d2aa7a3", "BC7Default": "4b8fcbf81f208c41", "BC7Best": "2c0cbab6d7c0be5d",
		"BC4": "71b05073f6dbb33e", "BC5": "2073ac87c3a0b62e",
	}
	p := awkwardPicture(1, 1062, 66)
	eachCodec(t, allCodecs, func(t *testing.T, c codec) {
		want := c.encode(simd.Portable, p)
		if got := fmt.Sprintf("%.8x", sha256.Sum256(want)); got != digests[c.name] {
			t.Errorf("digest of %s is %s, want %s", c.name, got, digests[c.name])
		}
		for _, level := range simd.Levels()[1:] {
			sameBlocks(t, level.String(), c.encode(level, p), want, c.size)
		}
	})
}

func TestEncodersAgreeAcrossLevelsOnTheCorpus(t *testing.T) {
	for _, name := range []string{benchmarkTextures[1], benchmarkTextures[3], "kit/sprites/coin.png", "kit/sprites/blob_shadow.png"} {
		p := corpusPicture(t, name)
		if !testenv.Sweeping() {
			p = p.rows(p.height/2, 32)
		}
		for _, c := range allCodecs {
			want := c.encode(simd.Portable, p)
			for _, level := range simd.Levels()[1:] {
				sameBlocks(t, fmt.Sprint(name, " ", c.name, " ", level), c.encode(level, p), want, c.size)
			}
		}
	}
}

func TestABlockDependsOnlyOnItsTexelsWithEdgesRepeated(t *testing.T) {
	eachCodec(t, allCodecs, func(t *testing.T, c codec) {
		for i, size := range [][2]int{{1, 1}, {2, 7}, {5, 3}, {64, 8}, {67, 9}, {3, 4200}, {4231, 5}} {
			p := awkwardPicture(uint64(i), size[0], size[1])
			across, blocks := (p.width+3)/4, Blocks(p.width, p.height)
			// The same blocks, whole, in a column and in reverse.
			column := picture{nil, 4, 4 * blocks}
			for n := blocks - 1; n >= 0; n-- {
				for j := range 16 {
					x, y := min(n%across*4+j%4, p.width-1), min(n/across*4+j/4, p.height-1)
					column.rgba = append(column.rgba, p.rgba[4*(y*p.width+x):][:4]...)
				}
			}
			want := slices.Collect(slices.Chunk(c.encode(simd.Supported(), column), c.size))
			slices.Reverse(want)
			got := bytes.Repeat([]byte{0xa5}, c.size*(blocks+16))
			c.encodeAt(simd.Supported(), got, p.rgba, p.width, p.height)
			want = append(want, bytes.Repeat([]byte{0xa5}, c.size*16))
			sameBlocks(t, fmt.Sprint(size), got, slices.Concat(want...), c.size)
		}
	})
}

func TestSolidBlocksAreExact(t *testing.T) {
	p := picture{nil, 4, 4 * 512}
	for v := range 512 {
		p.rgba = append(p.rgba, bytes.Repeat([]byte{byte(v), byte(v*7 + v/256), byte(255 - v), byte(min(v, 255))}, 16)...)
	}
	eachCodec(t, allCodecs, func(t *testing.T, c codec) {
		for i, v := range c.roundTrip(p) {
			if i%4 < c.channels && v != p.rgba[i] {
				t.Fatalf("channel %d of %v decodes to %d", i%4, p.rgba[i&^3:][:4], v)
			}
		}
	})
}

func TestOpaqueBlocksStayOpaqueAndClearTexelsClear(t *testing.T) {
	p := awkwardPicture(2, 4, 4*30000)
	eachCodec(t, bc7Codecs, func(t *testing.T, c codec) {
		got := c.roundTrip(p)
		for at := 0; at < len(got); at += 64 {
			opaque := true
			for i := at + 3; i < at+64; i += 4 {
				opaque = opaque && p.rgba[i] == 255
			}
			for i := at + 3; i < at+64; i += 4 {
				if (opaque || p.rgba[i] == 0) && got[i] != p.rgba[i] {
					t.Fatalf("alpha %d decodes to %d in block %v", p.rgba[i], got[i], p.rgba[at:at+64])
				}
			}
		}
	})
}

func TestBestUsesEveryMode(t *testing.T) {
	var used [9]int
	for block := range slices.Chunk(bc7Codecs[Best].encode(simd.Supported(), awkwardPicture(3, 256, 256)), 16) {
		used[bits.TrailingZeros8(block[0])]++
	}
	if slices.Index(used[:], 0) != 8 {
		t.Errorf("blocks of modes 0 to 7, and reserved: %v", used)
	}
}

func TestBC4GivesEachTexelTheNearestOfEightValues(t *testing.T) {
	for lo := 0; lo < 256; lo += 17 {
		p := picture{width: 4}
		for hi := lo; hi < 256; hi++ {
			for first := lo; first <= hi; first += 14 {
				p.rgba = append(p.rgba, byte(lo), 0, 0, 0, byte(hi), 0, 0, 0)
				for i := range 14 {
					p.rgba = append(p.rgba, byte(min(first+i, hi)), 0, 0, 0)
				}
			}
		}
		p.height = len(p.rgba) / 16
		got := allCodecs[3].roundTrip(p)
		for i := 0; i < len(got); i += 4 {
			span, miss := int(p.rgba[i&^63+4])-lo, int(got[i])-int(p.rgba[i])
			allowed := (span + 7) / 14
			if span <= 7 || i%64 < 8 {
				allowed = 0
			}
			if max(miss, -miss) > allowed {
				t.Fatalf("%d decodes to %d between %d and %d", p.rgba[i], got[i], lo, lo+span)
			}
		}
	}
}

// The floors are what the encoders reach, less 0.05 dB. The JPEG's are for image/jpeg's texels, whose
// blocky chroma costs every encoder over a decibel against libjpeg's.
func TestEncodersKeepTheirQualityOnTheCorpus(t *testing.T) {
	for name, floors := range map[string][5]float64{
		benchmarkTextures[0]:          {51.43, 53.68, 55.98, 52.59, 52.48},
		benchmarkTextures[1]:          {44.91, 50.75, 52.26, 50.05, 49.65},
		benchmarkTextures[2]:          {41.23, 47.25, 48.69, 47.00, 48.78},
		benchmarkTextures[3]:          {43.75, 46.75, 47.86, 46.40, 46.74},
		"kit/sprites/coin.png":        {47.10, 50.28, 51.15, math.Inf(1), 59.69},
		"kit/sprites/blob_shadow.png": {66.61, 66.68, 70.55, math.Inf(1), math.Inf(1)},
	} {
		p := corpusPicture(t, name)
		for i, c := range allCodecs {
			channels := c.channels
			if slices.Contains(benchmarkTextures, name) {
				channels = min(channels, 3)
			}
			got := peakRatio(p.rgba, c.roundTrip(p), channels)
			t.Logf("%s, %s: %.2f dB", name, c.name, got)
			if got < floors[i] {
				t.Errorf("%s, %s: %.2f dB is under %.2f", name, c.name, got, floors[i])
			}
		}
	}
}

func TestStripsEncodedAtOnceEqualTheWhole(t *testing.T) {
	p := awkwardPicture(5, 200, 64)
	want, got := bc7Codecs[Default].encode(simd.Portable, p), make([]byte, 16*Blocks(p.width, p.height))
	var group sync.WaitGroup
	for y := 0; y < p.height; y += 8 {
		group.Go(func() { EncodeBC7(got[16*Blocks(p.width, y):], p.rows(y, 8).rgba, p.width, 8, Default) })
	}
	group.Wait()
	sameBlocks(t, "strips", got, want, 16)
}

// pillowDecode has Pillow read blocks as a DDS file of a DXGI format.
func pillowDecode(t *testing.T, format uint32, blocks []byte, width, height int) []byte {
	t.Helper()
	header := [37]uint32{
		0: 0x20534444, 1: 124, 2: 0x1007, 3: uint32(height), 4: uint32(width),
		19: 32, 20: 4, 21: 0x30315844, 27: 0x1000, 32: format, 33: 3, 35: 1,
	}
	file, err := binary.Append(nil, binary.LittleEndian, header)
	if err != nil {
		t.Fatal(err)
	}
	cmd := testenv.Python(t, `import io, sys; from PIL import Image
sys.stdout.buffer.write(Image.open(io.BytesIO(sys.stdin.buffer.read())).convert("RGBA").tobytes())`)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(append(file, blocks...)), &stderr
	rgba, err := cmd.Output()
	if err != nil || len(rgba) != 4*width*height {
		t.Fatalf("Pillow gave %d bytes: %v\n%s", len(rgba), err, &stderr)
	}
	return rgba
}

// encodedAndRandom returns, for a picture of 256×512, encoded blocks and then random ones of every BC7 mode.
func encodedAndRandom(c codec) []byte {
	blocks := c.encode(simd.Supported(), awkwardPicture(4, 256, 512))
	noise := blocks[len(blocks)/4:]
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // never fails
	for i := 0; i < len(noise); i += 16 {
		noise[i] = (noise[i] | 1) << (i / 16 % 8)
	}
	return blocks
}

func TestPillowDecodesBC7AsWeDo(t *testing.T) {
	blocks, got := encodedAndRandom(bc7Codecs[Best]), make([]byte, 4*254*511)
	DecodeBC7(got, blocks, 254, 511)
	sameBlocks(t, "texels", got, pillowDecode(t, 98, blocks, 254, 511), 4)
}

// Pillow rounds the values between the endpoints down, where we round them to the nearest.
func TestPillowDecodesBC4AndBC5AsWeDo(t *testing.T) {
	eachCodec(t, allCodecs[3:], func(t *testing.T, c codec) {
		blocks, got := encodedAndRandom(c), make([]byte, 4*256*512)
		c.decodeTo(got, blocks, 256, 512)
		if c.channels == 1 { // Pillow reads BC4 only as a channel of BC5
			zero := make([]byte, 8)
			blocks = append(bytes.Join(slices.Collect(slices.Chunk(blocks, 8)), zero), zero...)
		}
		for i, want := range pillowDecode(t, 83, blocks, 256, 512) {
			if got[i] != want && (got[i] != want+1 || want == 255 || i%4 >= c.channels) {
				t.Fatalf("texel %d, channel %d: got %d, want %d", i/4, i%4, got[i], want)
			}
		}
	})
}

func BenchmarkEncoders(b *testing.B) {
	var pictures []picture
	for _, name := range benchmarkTextures {
		pictures = append(pictures, corpusPicture(b, name))
	}
	dst := make([]byte, 2048*2048)
	for _, c := range allCodecs {
		for _, level := range simd.Levels() {
			b.Run(c.name+"/"+level.String(), func(b *testing.B) {
				b.ReportAllocs()
				pixels := 0
				for b.Loop() {
					for _, p := range pictures {
						c.encodeAt(level, dst, p.rgba, p.width, p.height)
						pixels += p.width * p.height
					}
				}
				b.ReportMetric(float64(pixels)/1e6/b.Elapsed().Seconds(), "Mpix/s")
			})
		}
	}
}

func BenchmarkBC7SmallMips(b *testing.B) {
	p, dst := corpusPicture(b, benchmarkTextures[3]), make([]byte, 64*64)
	b.ReportAllocs()
	for b.Loop() {
		for size := 64; size > 0; size /= 2 {
			EncodeBC7(dst, p.rgba, size, size, Default)
		}
	}
	b.ReportMetric(float64(b.N)*5461/1e6/b.Elapsed().Seconds(), "Mpix/s")
}

func BenchmarkDecoders(b *testing.B) {
	p := corpusPicture(b, "textures/FlightHelmet_baseColor3.png")
	for _, c := range allCodecs {
		blocks, rgba := c.encode(simd.Supported(), p), make([]byte, len(p.rgba))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.decodeTo(rgba, blocks, p.width, p.height)
			}
			b.ReportMetric(float64(b.N*p.width*p.height)/1e6/b.Elapsed().Seconds(), "Mpix/s")
		})
	}
}
