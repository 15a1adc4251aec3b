package font_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/cook/font"
	importfont "github.com/gibbon-engine/gibbon/importer/font"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/internal/msdf/msdftest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

// The fonts of the corpus.
const (
	mada       = "fonts/Mada/Mada-VF.ttf"
	mona       = "fonts/MonaSans/MonaSans-VariableFont.ttf"
	kufi       = "fonts/Noto/NotoKufiArabic-Regular.ttf"
	noto       = "fonts/Noto/NotoSans.ttc"
	devanagari = "fonts/Noto/NotoSansDevanagari-Regular.ttf"
	openSans   = "fonts/OpenSans/OpenSans-Regular.ttf"
	sourceOTF  = "fonts/SourceSansPro/SourceSansPro-Regular.otf"
	sourceWOFF = "fonts/SourceSansPro/SourceSansPro-Regular.ttf.woff"
	lilita     = "kit/fonts/lilita_one_regular.ttf"
)

type edit = func(*resource.Font)

func axes(values map[string]float32) edit { return func(f *resource.Font) { f.Axes = values } }

func only(characters, literal string) edit {
	return func(f *resource.Font) { f.Characters, f.Text = characters, literal }
}

// cook returns the cooked font and the codes of its notes.
func cook(tb testing.TB, name string, edits ...edit) ([]byte, string, error) {
	tb.Helper()
	job := fixture.Must(cookertest.Job(tb.Context(), importfont.Importer(), fixture.Must(os.ReadFile(testenv.Corpus(tb, name))), func(f *resource.Font) {
		for _, e := range edits {
			e(f)
		}
	}))
	job.Notes = nil
	cooked, err := font.Cooker().Cook(tb.Context(), job)
	return cooked, cookertest.Codes(job.Notes), err
}

func load(tb testing.TB, name string, edits ...edit) (*text.Font, []byte) {
	tb.Helper()
	cooked, _, err := cook(tb, name, edits...)
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	return fixture.Must(text.Load(cooked)), cooked
}

// compareGlyphs compares each glyph of the atlas with a plain non-zero fill.
func compareGlyphs(t *testing.T, name string, edits ...edit) (glyphs int, total msdftest.Result) {
	f, cooked := load(t, name, edits...)
	var layout resource.CookedFont
	_, _, file, _ := layout.Split(fixture.Must(resource.Unpack(cooked, &layout)))
	face := fixture.Must(fixture.Must(fontfile.Split(file))[0].Open())
	fixture.Must(0, face.Vary(layout.Coordinates))
	painter := face.NewPainter(layout.Size, float64(layout.DistanceRange))
	for _, s := range f.Sprites() {
		field := fixture.Must(f.Field(s.Glyph))
		if box := fixture.Must(painter.Load(s.Glyph)); !box.Eq(field.Rect) {
			t.Fatalf("%s: glyph %d has the box %v, want %v", name, s.Glyph, field.Rect, box)
		}
		r := msdftest.Compare(t, field, float64(layout.DistanceRange), painter.Shape())
		if total.Add(r); r.Wrong > 0 || r.Narrow > 2 {
			t.Errorf("%s %v: glyph %d: %+v", name, layout.Coordinates, s.Glyph, r)
		}
	}
	return len(f.Sprites()), total
}

type variant struct {
	name, label string
	edit        edit
}

func variants() []variant {
	list := []variant{
		{mada, "wght=1000", axes(map[string]float32{"wght": 1000})},
		{mona, "wght=733 wdth=88", axes(map[string]float32{"wght": 733, "wdth": 88})},
		{noto, "face=1", func(f *resource.Font) { f.Face = 1 }},
	}
	for _, name := range []string{mada, mona, kufi, noto, devanagari, openSans, sourceOTF, sourceWOFF, sourceWOFF + "2", lilita} {
		list = append(list, variant{name, "default", func(*resource.Font) {}})
	}
	return list
}

func compareFonts(t *testing.T, list []variant, edits ...edit) {
	all := 0
	for _, v := range list {
		n, r := compareGlyphs(t, v.name, append(edits, v.edit)...)
		t.Logf("%-40s %-18s %5d glyphs, %+v", filepath.Base(v.name), v.label, n, r)
		if all += n; r.Filled == 0 || r.Different*500 > r.Filled {
			t.Errorf("%s: %+v", v.name, r)
		}
	}
	t.Logf("%d glyphs compared", all)
}

func TestEachGlyphAgreesWithAPlainFill(t *testing.T) { compareFonts(t, variants()) }

func TestEveryGlyphOfEveryFontAgreesWithAPlainFill(t *testing.T) {
	testenv.Sweep(t)
	list := append(variants(),
		variant{mona, "wght=900 wdth=75", axes(map[string]float32{"wght": 900, "wdth": 75})},
		variant{noto, "face=2", func(f *resource.Font) { f.Face = 2 }},
		variant{noto, "face=3", func(f *resource.Font) { f.Face = 3 }})
	compareFonts(t, list, only("all", ""))
}

func TestTheDefaultSetHoldsAllThatShapingReaches(t *testing.T) {
	for _, c := range []struct{ name, sample string }{
		{openSans, "Office waffles, “naïve” Łódź — €5… Привет, Ελλάδα"},
		{sourceOTF, "office shuffle Ærø șț"},
		{kufi, "السَّلَامُ عَلَيْكُمْ، لا إله؟ ١٢٣ پچژگ"},
		{mada, "مرحبا بالعالم hello"},
		{devanagari, "नमस्ते हिन्दी क्षत्रिय श्री द्ध र्कि क़ ज्ञान। ि"},
	} {
		f, _ := load(t, c.name)
		for _, g := range fixture.Must(f.Shape(c.sample, text.Style{Size: 16})).Glyphs {
			if _, ok := f.Sprite(g.ID); !ok || g.ID == 0 {
				t.Errorf("%s: glyph %d for %q is not in the atlas", c.name, g.ID, c.sample[g.Offset:])
			}
		}
	}
}

func TestCharactersAndFeaturesChooseTheGlyphs(t *testing.T) {
	smallCaps := func(f *resource.Font) { f.Features = []string{"smcp"} }
	for _, c := range []struct {
		edits    []edit
		in, out  string
		features []string
	}{
		{edits: []edit{only("none", "ft")}, in: "ff ft", out: "a"},
		{edits: []edit{only("ascii", "")}, in: "Az~", out: "é"},
		{edits: []edit{only("latin1", "")}, in: "Aé", out: "Łж"},
		{edits: []edit{only("Cyrillic, U+41-43 u+20AC", "")}, in: "жABC€", out: "Dα"},
		{edits: []edit{only("none", "e\u0301")}, in: "é", out: "è"},
		{edits: []edit{only("ascii", "")}, out: "abc", features: []string{"smcp"}},
		{edits: []edit{only("ascii", ""), smallCaps}, in: "abc", features: []string{"smcp"}},
	} {
		f, _ := load(t, sourceOTF, c.edits...)
		for sample, want := range map[string]bool{c.in: true, c.out: false} {
			for _, g := range fixture.Must(f.Shape(sample, text.Style{Size: 1, Features: c.features})).Glyphs {
				if _, ok := f.Sprite(g.ID); ok != want {
					t.Errorf("%q %v: glyph %d is in the atlas: %v", sample, c.features, g.ID, ok)
				}
			}
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, e := range map[string]edit{
		`"klingon" is not`:                  only("klingon", ""),
		`"u+50-40" is not`:                  only("U+50-40", ""),
		`"WGHT" is not one of`:              axes(map[string]float32{"WGHT": 400}),
		"axes.wght: 5000 is not between":    axes(map[string]float32{"wght": 5000}),
		"no face 1; the file has 0 Mona":    func(f *resource.Font) { f.Face = 1 },
		"is not a tag of four characters":   func(f *resource.Font) { f.Features = []string{"smallcaps"} },
		"size: 4000 is not between 8 and 2": func(f *resource.Font) { f.Size = 4000 },
	} {
		if _, _, err := cook(t, mona, e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, notes, _ := cook(t, lilita, only("none", "a\n\u200d漢")); notes != "font.missing" {
		t.Errorf("a character that the font lacks gives the notes %q", notes)
	}
}

func TestGlyphsOnDemandEqualCookedOnes(t *testing.T) {
	weight := axes(map[string]float32{"wght": 650})
	full, _ := load(t, mona, weight, only("ascii", ""))
	bare, _ := load(t, mona, weight, only("none", ""))
	if len(bare.Sprites()) > 5 {
		t.Fatalf("the empty set has %d glyphs", len(bare.Sprites()))
	}
	for _, s := range full.Sprites() {
		got, want := fixture.Must(bare.Field(s.Glyph)), fixture.Must(full.Field(s.Glyph))
		for y := want.Rect.Min.Y; y < want.Rect.Max.Y; y++ {
			row := func(m *image.NRGBA) []byte { return m.Pix[m.PixOffset(m.Rect.Min.X, y):][:4*m.Rect.Dx()] }
			if got.Rect != want.Rect || !bytes.Equal(row(got), row(want)) {
				t.Fatalf("glyph %d differs", s.Glyph)
			}
		}
	}
	if _, err := bare.Field(65000); err == nil {
		t.Error("a glyph that the font lacks is drawn")
	}
}

func TestACookedFontIsATextureWithNoSpriteTouchingAnother(t *testing.T) {
	f, cooked := load(t, sourceOTF, only("european", ""), func(f *resource.Font) { f.Size = 24 })
	texture, body, err := resource.UnpackTexture(cooked)
	layout, texels := f.Atlas()
	if err != nil || *texture != layout.CookedTexture || !bytes.HasPrefix(body, texels) || texture.DistanceRange != 6 || texture.SRGB {
		t.Fatalf("%+v, %v", texture, err)
	}
	for i, s := range f.Sprites() {
		for _, o := range f.Sprites()[:i] {
			box := func(s resource.Sprite) image.Rectangle {
				return image.Rect(int(s.X), int(s.Y), int(s.X+s.Width), int(s.Y+s.Height))
			}
			if s.Width > 0 && box(s) != box(o) && box(s).Inset(-1).Overlaps(box(o)) {
				t.Fatalf("%+v touches %+v", s, o)
			}
		}
	}
}

func TestWorkersCancellationAndMemory(t *testing.T) {
	for _, name := range []string{devanagari, noto, lilita} {
		job := fixture.Must(cookertest.Job[resource.Font](t.Context(), importfont.Importer(), fixture.Must(os.ReadFile(testenv.Corpus(t, name))), nil))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		alone := fixture.Must(font.Cooker().Cook(t.Context(), job))
		runtime.ReadMemStats(&after)
		// All that is allocated bounds what is held at once.
		used, estimate := int64(after.TotalAlloc-before.TotalAlloc), font.Cooker().Memory(job.Properties, int64(len(job.Payload)))
		t.Logf("%s: %d KiB allocated, %d KiB estimated", name, used>>10, estimate>>10)
		if held := int64(len(alone) + 2*len(job.Payload)); estimate < max(held, used) {
			t.Errorf("%s: the estimate is %d for %d to %d bytes", name, estimate, held, used)
		}
		job.Spread, job.Alloc = cookertest.Backward, nil
		if !bytes.Equal(alone, fixture.Must(font.Cooker().Cook(t.Context(), job))) {
			t.Errorf("%s cooks to other bytes on many workers", name)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := font.Cooker().Cook(ctx, job); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled cook gives %v", err)
		}
	}
}

func TestOutputIsPinnedToVersion(t *testing.T) {
	outputs := map[string][]byte{}
	for _, v := range variants() {
		_, outputs[fmt.Sprint(filepath.Base(v.name), " ", v.label)] = load(t, v.name, v.edit)
	}
	cookertest.Pin(t, font.Cooker().Version, outputs)
}

func BenchmarkCook(b *testing.B) {
	job := fixture.Must(cookertest.Job(b.Context(), importfont.Importer(), fixture.Must(os.ReadFile(testenv.Corpus(b, noto))), only("all", "")))
	job.Alloc = nil
	for b.Loop() {
		fixture.Must(font.Cooker().Cook(b.Context(), job))
	}
}
