package text_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/font"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

// cook returns a font whose atlas is all but empty.
func cook(tb testing.TB, file []byte, axes map[string]float32) []byte {
	p := resource.Default[resource.Font]()
	p.Characters, p.Axes = "none", axes
	return fixture.Must(font.Cooker().Cook(tb.Context(), &cooker.Job{Properties: fixture.Must(resource.Encode(&p)), Payload: file}))
}

func load(tb testing.TB, name string, axes map[string]float32) *text.Font {
	return fixture.Must(text.Load(cook(tb, fixture.Must(os.ReadFile(testenv.Corpus(tb, "fonts", name))), axes)))
}

// The expected glyphs and positions, in font units, are those of HarfBuzz 6's hb-shape.
func TestShapingEqualsHarfBuzz(t *testing.T) {
	for _, c := range []struct {
		name       string
		em         float32
		axes       map[string]float32
		text, want string
	}{
		{
			"SourceSansPro/SourceSansPro-Regular.otf", 1000, nil,
			"Tøffe AVA",
			"21@0,0 370@470,0 514@1012,0 32@1579,0 1@2075,0 2@2275,0 23@2805,0 2@3306,0",
		},
		{
			"MonaSans/MonaSans-VariableFont.ttf", 1000, map[string]float32{"wght": 733, "wdth": 88},
			"AVfiTo",
			"1@0,0 155@535,0 471@1139,0 131@1693,0 314@2128,0",
		},
		{
			"Noto/NotoKufiArabic-Regular.ttf", 2048, nil,
			"السَّلَامُ",
			"101@700,-440 38@0,0 100@2389,100 51@1329,0 268@3681,-650 16@2781,0 35@4669,0 5@5316,0",
		},
		{
			"Noto/NotoSansDevanagari-Regular.ttf", 2048, nil,
			"क्षत्रिय र्कि",
			"179@0,0 561@1458,0 269@1988,0 51@3118,0 3@4306,0 585@4838,0 25@5368,0 606@6929,0",
		},
	} {
		layout := fixture.Must(load(t, c.name, c.axes).Shape(c.text, text.Style{Size: c.em}))
		want := strings.Fields(c.want)
		if len(layout.Glyphs) != len(want) {
			t.Fatalf("%s: %d glyphs, want %d", c.name, len(layout.Glyphs), len(want))
		}
		// HarfBuzz rounds each advance of a variable font to a whole unit.
		slack := 0.5 + float64(len(c.axes))
		for i, g := range layout.Glyphs {
			var id uint16
			var x, y float32
			fixture.Must(fmt.Sscanf(want[i], "%d@%g,%g", &id, &x, &y))
			if up := layout.Lines[0].Baseline - g.Y; g.ID != id || math.Abs(float64(g.X-x)) > slack || math.Abs(float64(up-y)) > slack {
				t.Errorf("%s: glyph %d is %d@%v,%v, want %s", c.name, i, g.ID, g.X, up, want[i])
			}
		}
	}
}

// shown returns the first character of each glyph of a line, from left to right.
func shown(source string, line text.Line) string {
	var runes []rune
	for _, g := range line.Glyphs {
		runes = append(runes, []rune(source[g.Offset:])[0])
	}
	return string(runes)
}

func TestBidirectionalOrder(t *testing.T) {
	f := fixture.Must(text.Load(cook(t, goregular.TTF, nil)))
	for _, c := range []struct {
		source, want        string
		forced, rightToLeft bool
	}{
		{"ab \u05d0\u05d1 12 \u05d2\u05d3 cd", "ab \u05d3\u05d2 12 \u05d1\u05d0 cd", false, false},
		{"\u05d0\u05d1 ab cd!", "!ab cd \u05d1\u05d0", false, true},
		{"ab!", "!ab", true, true},
		{"ab", "ab", true, true},
	} {
		for _, width := range []float32{0, 1000} {
			line := fixture.Must(f.Shape(c.source, text.Style{Size: 10, Width: width, RightToLeft: c.forced})).Lines[0]
			if got := shown(c.source, line); got != c.want || line.RightToLeft != c.rightToLeft {
				t.Errorf("%+q shows as %+q, right to left %v", c.source, got, line.RightToLeft)
			}
		}
	}
}

func TestLinesBreakAndWrap(t *testing.T) {
	f := fixture.Must(text.Load(cook(t, goregular.TTF, nil)))
	const source = "één two three four\r\n\nlast\xff"
	layout := fixture.Must(f.Shape(source, text.Style{Size: 20, Width: 100}))
	var lines []string
	for i, line := range layout.Lines {
		lines = append(lines, shown(source, line))
		if want := 20 * (f.Metrics().Ascent + float32(i)*f.Metrics().LineHeight); line.Width > 100 || math.Abs(float64(line.Baseline-want)) > 1e-3 {
			t.Errorf("line %d is %v wide at %v", i, line.Width, line.Baseline)
		}
	}
	if want := []string{"één two ", "three four", "", "last\ufffd"}; !slices.Equal(lines, want) {
		t.Errorf("the lines are %q", lines)
	}
	if empty := fixture.Must(f.Shape("", text.Style{Size: 20})); len(empty.Lines) != 1 || empty.Width != 0 || empty.Height < 20 {
		t.Errorf("no text gives %+v", empty)
	}
}

func TestFeaturesAndBadStyles(t *testing.T) {
	f := load(t, "OpenSans/OpenSans-Regular.ttf", nil)
	on, off := fixture.Must(f.Shape("fi", text.Style{Size: 1})), fixture.Must(f.Shape("fi", text.Style{Size: 1, Features: []string{"-liga"}}))
	if len(on.Glyphs) != 1 || len(off.Glyphs) != 2 {
		t.Errorf("%d glyphs with ligatures and %d without", len(on.Glyphs), len(off.Glyphs))
	}
	for _, style := range []text.Style{{}, {Size: float32(math.NaN())}, {Size: 1, Features: []string{"x"}}} {
		if _, err := f.Shape("a", style); err == nil {
			t.Errorf("%+v is accepted", style)
		}
	}
}

func TestOneFontServesManyGoroutines(t *testing.T) {
	f := fixture.Must(text.Load(cook(t, goregular.TTF, nil)))
	want := fixture.Must(f.Shape("Gibbon", text.Style{Size: 12})).Glyphs
	field := fixture.Must(f.Field(want[0].ID))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if !slices.Equal(fixture.Must(f.Shape("Gibbon", text.Style{Size: 12})).Glyphs, want) || !slices.Equal(fixture.Must(f.Field(want[0].ID)).Pix, field.Pix) {
				t.Error("the result differs")
			}
		})
	}
	group.Wait()
}

func TestTruncatedFontsDoNotLoad(t *testing.T) {
	cooked := cook(t, goregular.TTF, nil)
	for size := 0; size < len(cooked)-3; size += 1 + size/8 {
		if _, err := text.Load(cooked[:size:size]); err == nil {
			t.Fatalf("%d of %d bytes load", size, len(cooked))
		}
	}
}

func FuzzShape(f *testing.F) {
	mada := load(f, "Mada/Mada-VF.ttf", nil)
	f.Add("ab \u0633\u0644\u0627\u0645 (12)\n\u202ex\u2029y\t\u2067z", float32(30))
	f.Fuzz(func(t *testing.T, source string, width float32) {
		layout, err := mada.Shape(source, text.Style{Size: 10, Width: width})
		if err != nil || len(layout.Lines) <= strings.Count(source, "\n") {
			t.Fatalf("%d lines, %v", len(layout.Lines), err)
		}
	})
}
