package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/gibbon-engine/gibbon/runtime/text"
)

// maxTextSide bounds a picture of text, however much is typed.
const maxTextSide = 4096

// Text draws a string from a font's distance fields, as the game would, at size
// pixels to the em. A width above zero wraps it, and aligns right-to-left lines.
func Text(font *text.Font, s string, size, width float32, ink color.NRGBA) (*image.NRGBA, error) {
	layout, err := font.Shape(s, text.Style{Size: size, Width: width})
	if err != nil {
		return nil, err
	}
	atlas, _ := font.Atlas()
	width = max(width, layout.Width)
	side := func(x float32) int { return min(max(int(math.Ceil(float64(x))), 1), maxTextSide) }
	out := image.NewNRGBA(image.Rect(0, 0, side(width), side(layout.Height)))
	for _, line := range layout.Lines {
		var shift float32
		if line.RightToLeft {
			shift = width - line.Width
		}
		for _, g := range line.Glyphs {
			field, err := font.Field(g.ID)
			if err != nil {
				return nil, err
			}
			stamp(out, field, g.X+shift, g.Y, size/float32(atlas.Size), atlas.DistanceRange, ink)
		}
	}
	return out, nil
}

// Sample returns a sentence and two letters in a script that the font has.
func Sample(font *text.Font) (sentence, letters string) {
	samples := [][2]string{
		{"The quick brown fox jumps over the lazy dog", "Ag"},
		{"نص حكيم له سر قاطع وذو شأن عظيم", "أبج"},
		{"ऋषियों को सताने वाले दुष्ट राक्षसों के राजा", "कि"},
		{"דג סקרן שט בים מאוכזב ולפתע מצא חברה", "אב"},
		{"いろはにほへと ちりぬるを", "あ"},
		{"天地玄黄 宇宙洪荒", "永"},
	}
	for _, sample := range samples {
		layout, err := font.Shape(sample[1], text.Style{Size: 1})
		if err == nil && len(layout.Glyphs) > 0 && layout.Glyphs[0].ID != 0 {
			return sample[0], sample[1]
		}
	}
	return "0123456789", "123"
}
