package text_test

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

func TestAFallbackShapesAsItDoesAlone(t *testing.T) {
	latin := fixture.Must(text.Open(gomono.TTF, 0))
	for file, word := range map[string]string{"NotoKufiArabic-Regular.ttf": "السَّلَامُ", "NotoSansDevanagari-Regular.ttf": "क्षत्रिय"} {
		other := fixture.Must(text.Open(fixture.Must(os.ReadFile(testenv.Corpus(t, "fonts", "Noto", file))), 0))
		alone := fixture.Must(other.Shape(word, text.Style{Size: 10})).Glyphs
		mixed := fixture.Must(latin.Shape("ab"+word, text.Style{Size: 10, Fallback: func(rune) *text.Font { return other }})).Glyphs
		same := slices.EqualFunc(mixed[2:], alone, func(a, b text.Glyph) bool { return a.ID == b.ID && a.Font == other && a.Advance == b.Advance })
		if !same || mixed[0].Font != latin {
			t.Errorf("%s: got %v after two letters, and %v alone", file, mixed, alone)
		}
	}
}

// Naming a language takes the general path.
func TestPlainTextIsShapedAsAnyOther(t *testing.T) {
	f := load(t, "SourceSansPro/SourceSansPro-Regular.otf", nil)
	for _, s := range []string{"Office (AVA) 1/2 -> [To]", " 12 f", "(", "a"} {
		if got, want := fixture.Must(f.Shape(s, text.Style{Size: 10, Width: 40})), fixture.Must(f.Shape(s, text.Style{Size: 10, Width: 40, Language: "en"})); !slices.Equal(got.Glyphs, want.Glyphs) {
			t.Errorf("%q gives %v, want %v", s, got.Glyphs, want.Glyphs)
		}
	}
}

func TestCaretsFollowTheDirectionOfTheirRun(t *testing.T) {
	// Every glyph of Go Mono is 0.6 em wide, the one for a missing Hebrew letter too. This shows as "abגבאc".
	line := fixture.Must(fixture.Must(text.Open(gomono.TTF, 0)).Shape("abאבגc", text.Style{Size: 10})).Lines[0]
	column := func(x float32) int { return int(x/6 + 0.5) }
	for offset, want := range map[int]int{0: 0, 1: 1, 2: 5, 4: 4, 6: 3, 8: 5, 9: 6} {
		if got := column(line.Caret(offset)); got != want {
			t.Errorf("the caret at byte %d is in column %d, want %d", offset, got, want)
		}
	}
	for x, want := range map[float32]int{-5: 0, 7: 1, 13: 8, 17: 6, 29: 2, 99: 9} {
		if got := line.OffsetAt(x); got != want {
			t.Errorf("x = %v is at byte %d, want %d", x, got, want)
		}
	}
	var spans []int
	line.Spans(1, 4, func(left, right float32) { spans = append(spans, column(left), column(right)) })
	if !slices.Equal(spans, []int{1, 2, 4, 5}) {
		t.Errorf("b and the first Hebrew letter cover the columns %v", spans)
	}
}

func TestAMaskEndsOnAPixelAtTheTopOfSmallLetters(t *testing.T) {
	f := fixture.Must(text.Open(gomono.TTF, 0))
	for size := float32(9); size <= 24; size++ {
		mask := fixture.Must(f.Mask(fixture.Must(f.Shape("z", text.Style{Size: size})).Glyphs[0].ID, size, 0))
		if top := slices.Max(mask.Pix[:mask.Stride]); top < 128 && mask.Rect.Dy() > 0 {
			t.Errorf("at %v pixels the top row of z is covered by %d at most", size, top)
		}
	}
	if _, err := text.Open(gomono.TTF, 1); err == nil {
		t.Error("a second font was found in a file of one")
	}
}
