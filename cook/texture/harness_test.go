package texture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

type texel = [4]uint8

func paint(width, height int, at func(x, y int) texel) *pixel.Image {
	m := pixel.New(width, height, pixel.U8)
	for i := range width * height {
		*(*texel)(m.U8[4*i:]) = at(i%width, i/width)
	}
	return m
}

// mottled is a picture with gradients, noise, and clear, faint and opaque areas.
func mottled(width, height int) *pixel.Image {
	r := rand.New(rand.NewPCG(1, 2))
	return paint(width, height, func(x, y int) texel {
		return texel{uint8(x + r.IntN(9)), uint8(3 * y), uint8(x*y>>4 + r.IntN(3)), uint8(min(max((x+2*y+40)%97*9-300, 0), 255))}
	})
}

// deepen returns m at another depth, with detail that bytes cannot hold.
func deepen(m *pixel.Image, depth pixel.Depth) *pixel.Image {
	deep := pixel.New(m.Width, m.Height, depth)
	for i, v := range m.U8 {
		word := uint16(v) * 257
		if i%4 != 3 {
			word ^= uint16(i % 61)
		}
		if depth == pixel.U16 {
			deep.U16[i] = word
		} else if deep.F32[i] = float32(word) / 0xffff; i%4 != 3 {
			deep.F32[i] *= 8
		}
	}
	return deep
}

func pngOf(tb testing.TB, m *pixel.Image) []byte {
	tb.Helper()
	var file bytes.Buffer
	picture := &image.NRGBA{Pix: m.U8, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func corpusFile(tb testing.TB, elem ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(testenv.Corpus(tb, elem...))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func variant(tb testing.TB, text string) (v resource.Variant) {
	tb.Helper()
	if err := v.UnmarshalText([]byte(text)); err != nil {
		tb.Fatal(err)
	}
	return v
}

// fileJob returns the job that cooks a file with the default settings.
func fileJob(tb testing.TB, file []byte, use string) *cooker.Job {
	tb.Helper()
	info, err := imagefile.Probe(file)
	if err != nil {
		tb.Fatal(err)
	}
	t := resource.Default[resource.Texture]()
	t.Container, t.Width, t.Height, t.Faces, t.Layers, t.Bits = info.Container, info.Width, info.Height, info.Faces, info.Layers, info.Bits
	if s, ok := openStream(file); ok {
		t.Streams, t.Opaque = true, s.Opaque()
		s.Close()
	}
	properties, err := resource.Encode(&t)
	if err != nil {
		tb.Fatal(err)
	}
	return &cooker.Job{Properties: properties, Payload: file, Variant: variant(tb, use)}
}

// workers returns a Job.Spread with so many goroutines.
func workers(count int) func(n int, do func(i int)) {
	return func(n int, do func(i int)) {
		var next atomic.Int64
		var group sync.WaitGroup
		for range count {
			group.Go(func() {
				for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
					do(i)
				}
			})
		}
		group.Wait()
	}
}

// cooked is a result, opened for sampling.
type cooked struct {
	*resource.CookedTexture
	data, body []byte
}

// opener returns a function that takes what Cook or Encode returns.
func opener(tb testing.TB) func(data []byte, err error) cooked {
	return func(data []byte, err error) cooked {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		layout, body, err := resource.UnpackTexture(data)
		if err != nil || int64(len(body)) != layout.BodySize() {
			tb.Fatalf("a body of %d bytes for %+v: %v", len(body), layout, err)
		}
		return cooked{layout, data, body}
	}
}

func encode(tb testing.TB, m *pixel.Image, use string, settings Settings) cooked {
	tb.Helper()
	return opener(tb)(Encode(tb.Context(), &cooker.Job{Variant: variant(tb, use)}, m, settings))
}

func (c cooked) stored(mip, index int) []byte {
	return c.body[c.Mip(mip).Offset+int64(index)*c.ImageBytes(mip):][:c.ImageBytes(mip)]
}

// texels decodes the first image of a mip of an 8-bit format.
func (c cooked) texels(mip int) []texel {
	width, height := c.MipSize(mip)
	rgba, stored := make([]byte, 4*width*height), c.stored(mip, 0)
	switch c.Format {
	case resource.FormatBC4:
		bc.DecodeBC4(rgba, stored, width, height)
	case resource.FormatBC5:
		bc.DecodeBC5(rgba, stored, width, height)
	case resource.FormatBC7:
		bc.DecodeBC7(rgba, stored, width, height)
	default:
		copy(rgba, stored)
	}
	texels := make([]texel, width*height)
	for i := range texels {
		texels[i] = texel(rgba[4*i:])
	}
	return texels
}

// words returns the channels of the first image of a mip of a 16-bit format.
func (c cooked) words(mip int) []uint16 {
	words := make([]uint16, c.ImageBytes(mip)/2)
	for i := range words {
		words[i] = binary.LittleEndian.Uint16(c.stored(mip, 0)[2*i:])
	}
	return words
}

// near reports whether the first so many channels are within tolerance.
func near(a, b texel, channels, tolerance int) bool {
	for c := range channels {
		if d := int(a[c]) - int(b[c]); max(d, -d) > tolerance {
			return false
		}
	}
	return true
}
