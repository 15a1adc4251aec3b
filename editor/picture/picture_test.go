package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/picture"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/vfs"
)

func cooked(t *testing.T, name string, data []byte, settings ...string) vfs.Asset {
	p := editortest.Project(t, map[string][]byte{"source/" + name: data})
	for i := 0; i < len(settings); i += 2 {
		editortest.Set(t, p, "source/"+name, settings[i], settings[i+1])
	}
	state := editortest.State(t, p)
	e, err := state.Resolve("", "source/"+name)
	fixture.Check(t, err)
	mount, err := cook.Mount(t.Context(), state, cook.Options{})
	fixture.Check(t, err)
	a, err := vfs.Lookup(mount, e.GUID.String())
	fixture.Check(t, err)
	return a
}

func TestTextAgreesWithAnotherRasterizer(t *testing.T) {
	data, err := cooked(t, "go.ttf", goregular.TTF, "characters", "none", "text", "g").Read()
	fixture.Check(t, err)
	f, err := text.Load(data)
	fixture.Check(t, err)
	const size = 96
	got, err := picture.Text(f, "g", size, 0, color.NRGBA{255, 255, 255, 255})
	fixture.Check(t, err)
	layout, err := f.Shape("g", text.Style{Size: size})
	fixture.Check(t, err)

	parsed, err := opentype.Parse(goregular.TTF)
	fixture.Check(t, err)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	fixture.Check(t, err)
	want := image.NewNRGBA(got.Rect)
	r, mask, at, _, _ := face.Glyph(fixed.Point26_6{Y: fixed.Int26_6(64 * layout.Glyphs[0].Y)}, 'g')
	draw.DrawMask(want, r, image.White, image.Point{}, mask, at, draw.Over)
	var ink, off float64
	for i := 3; i < len(got.Pix); i += 4 {
		ink, off = ink+float64(want.Pix[i]), off+math.Abs(float64(want.Pix[i])-float64(got.Pix[i]))
	}
	if ink == 0 || off > ink/25 {
		t.Errorf("they differ by %.0f of %.0f", off, ink)
	}
}

func TestWaveformHasEachChannelsPeaksInPlace(t *testing.T) {
	samples := make([][2]int16, 10000)
	samples[2600][0], samples[9999][1] = 16384, -8192
	var wav bytes.Buffer
	for _, part := range []any{[]byte("RIFF"), uint32(36 + 4*len(samples)), []byte("WAVEfmt "), uint32(16), []uint16{1, 2}, []uint32{8000, 32000}, []uint16{4, 16}, []byte("data"), uint32(4 * len(samples)), samples} {
		fixture.Check(t, binary.Write(&wav, binary.LittleEndian, part))
	}
	w, err := picture.ReadWaveform(t.Context(), cooked(t, "tick.wav", wav.Bytes(), "loop", "true"), 100)
	fixture.Check(t, err)
	want := map[[2]int]picture.Span{{0, 1}: {High: 0.5}, {1, 3}: {Low: -0.25}}
	for i := range 8 {
		if got := w.Column(i/4, i%4, 4); got != want[[2]int{i / 4, i % 4}] || w.Peak != 0.5 {
			t.Errorf("column %d of channel %d is %v, and the peak %v", i%4, i/4, got, w.Peak)
		}
	}
}
