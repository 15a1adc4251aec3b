// Package msdftest compares distance fields with a plain fill, for tests. Its
// functions are safe for concurrent use.
package msdftest

import (
	"image"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// Zoom is how many pixels of the plain fill lie along a texel.
const Zoom = 4

// Result counts pixels of the plain fill.
type Result struct {
	// Filled are inside. Different are wholly inside or outside, and the field has them on the other side.
	Filled, Different int
	// Wrong are different and have eight neighbours like them, which puts them
	// three eighths of a texel or more from the outline: a hole, a speck or a lost corner.
	Wrong int
}

// Add adds the counts of s to r.
func (r *Result) Add(s Result) {
	r.Filled, r.Different, r.Wrong = r.Filled+s.Filled, r.Different+s.Different, r.Wrong+s.Wrong
}

// Compare magnifies field as a shader does, and compares it with the fill of the shapes.
func Compare(tb testing.TB, field *image.NRGBA, distanceRange float64, shapes ...msdf.Shape) Result {
	tb.Helper()
	w, h := Zoom*field.Rect.Dx(), Zoom*field.Rect.Dy()
	cover := image.NewAlpha(image.Rect(-1, -1, w+1, h+1))
	var filler outline.Filler
	for _, s := range shapes {
		part, err := filler.Coverage(s.Path, outline.Scale(Zoom, Zoom).Mul(s.Matrix), s.Rule, cover.Rect)
		if err != nil {
			tb.Fatal(err)
		}
		for i, c := range part.Pix {
			cover.Pix[i] = max(cover.Pix[i], c)
		}
	}
	var r Result
	for y := Zoom / 2; y < h-Zoom/2; y++ {
		for x := Zoom / 2; x < w-Zoom/2; x++ {
			at := cover.PixOffset(x, y)
			c := cover.Pix[at]
			if c >= 128 {
				r.Filled++
			}
			d, _ := msdf.Sample(field, distanceRange, (float64(x)+0.5)/Zoom, (float64(y)+0.5)/Zoom)
			if c != 0 && c != 255 || d > 0 == (c == 255) {
				continue
			}
			r.Different++
			alike := true
			for i := range 9 {
				alike = alike && cover.Pix[at+(i/3-1)*cover.Stride+i%3-1] == c
			}
			if alike {
				r.Wrong++
			}
		}
	}
	return r
}
