package desktop_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
)

// pillow draws text with HarfBuzz, FriBiDi and FreeType, eight times too large so that no hinting shows.
const pillow = `
import sys
from PIL import Image, ImageDraw, ImageFont
font, size, text, width, height, baseline = sys.argv[1], int(sys.argv[2]), sys.argv[3], *map(int, sys.argv[4:])
m = Image.new("L", (width * 8, height * 8))
ImageDraw.Draw(m).text((80, baseline * 8), text, 255, ImageFont.truetype(font, size * 8, layout_engine=ImageFont.Layout.RAQM), anchor="ls")
m.reduce(8).save(sys.stdout.buffer, "png")
`

// likeness returns the correlation of two pictures' brightness.
func likeness(a, b image.Image) float64 {
	var ab, aa, bb float64
	for i := range a.Bounds().Dx() * a.Bounds().Dy() {
		p, _, _, _ := a.At(i%a.Bounds().Dx(), i/a.Bounds().Dx()).RGBA()
		q, _, _, _ := b.At(i%a.Bounds().Dx(), i/a.Bounds().Dx()).RGBA()
		ab, aa, bb = ab+float64(p)*float64(q), aa+float64(p)*float64(p), bb+float64(q)*float64(q)
	}
	return ab / math.Sqrt(aa*bb)
}

func TestScriptsLookAsPillowDrawsThem(t *testing.T) {
	rendertest.Use(t)
	const width, height = 640, 96
	app, err := desktop.Open(desktop.Options{Width: width, Height: height, Headless: true})
	fixture.Check(t, err)
	defer func() { fixture.Check(t, app.Close()) }()
	samples := []struct{ name, file, text string }{
		{"latin", "OpenSans/OpenSans-Regular.ttf", "Office AVATAR, naïve façade"},
		{"arabic", "Noto/NotoKufiArabic-Regular.ttf", "السَّلَامُ عليكم ١٢٣ ورحمة"},
		{"devanagari", "Noto/NotoSansDevanagari-Regular.ttf", "क्षत्रिय हिन्दी श्री कर्म द्वारा"},
	}
	var fonts []*text.Font
	for _, s := range samples {
		f, err := text.Open(fixture.Read(t, testenv.Corpus(t, "fonts", s.file)), 0)
		fixture.Check(t, err)
		fonts = append(fonts, f)
	}
	for i, s := range samples {
		// The first size is drawn from masks, whose heights are fitted to the pixels, and the second from distance fields.
		for size, least := range map[int]float64{16: 0.93, 40: 0.99} {
			label := ui.NewLabel(s.text, ui.Font(ui.NewTypeface(fonts[i])), ui.TextSize(float32(size)), ui.Pad(0, 10), ui.Height(height), ui.TextColor(ui.Hex(0xffffff)), ui.Background(ui.Hex(0)))
			app.Main.Surface.Root.Clear()
			app.Main.Surface.Root.Add(label)
			got, err := app.Capture()
			fixture.Check(t, err)
			m := fonts[i].Metrics()
			baseline := math.Round(height/2 + float64(m.Ascent-m.Descent)/2*float64(size))
			file, err := testenv.Python(t, pillow, testenv.Corpus(t, "fonts", s.file), fmt.Sprint(size), s.text, fmt.Sprint(width), fmt.Sprint(height), fmt.Sprint(baseline)).Output()
			fixture.Check(t, err)
			want, err := png.Decode(bytes.NewReader(file))
			fixture.Check(t, err)
			if dir := os.Getenv("GIBBON_PICTURES"); dir != "" {
				fixture.Write(t, filepath.Join(dir, fmt.Sprint(s.name, size, ".png")), fixture.Encode(got, png.BestSpeed))
				fixture.Write(t, filepath.Join(dir, fmt.Sprint(s.name, size, "-pillow.png")), file)
			}
			score := likeness(got, want)
			if t.Logf("%s at %d: %.4f", s.name, size, score); !(score >= least) {
				t.Errorf("%s at %d correlates by %.4f with Pillow's picture, want %v", s.name, size, score, least)
			}
		}
	}
}
