// Package msdftest compares distance fields with a plain fill, for tests. Its
// functions are safe for concurrent use.
package msdftest

import (
	"encoding/binary"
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
	// Narrow would be wrong, but lie in a stroke or a gap less than a texel wide,
	// which a field keeps only where its three channels suffice.
	Narrow int
}

// Add adds the counts of s to r.
func (r *Result) Add(s Result) {
	*r = Result{r.Filled + s.Filled, r.Different + s.Different, r.Wrong + s.Wrong, r.Narrow + s.Narrow}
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
			if c != 0 && c != 255 || saturated(field, (x-Zoom/2)/Zoom, (y-Zoom/2)/Zoom, c) {
				continue
			}
			if d, _ := msdf.Sample(field, distanceRange, (float64(x)+0.5)/Zoom, (float64(y)+0.5)/Zoom); d > 0 == (c == 255) {
				continue
			}
			r.Different++
			switch {
			case !uniform(cover, x-1, y-1, 3):
			case withinTexel(cover, x, y):
				r.Wrong++
			default:
				r.Narrow++
			}
		}
	}
	return r
}

// saturated reports whether every channel of the four texels from (x, y) is on
// the side that a coverage is, so that no filtering of them could cross over.
func saturated(field *image.NRGBA, x, y int, coverage uint8) bool {
	at := y*field.Stride + 4*x
	const highBits = 0x8080808080808080
	upper, lower, want := binary.LittleEndian.Uint64(field.Pix[at:]), binary.LittleEndian.Uint64(field.Pix[at+field.Stride:]), uint64(coverage>>7)*highBits
	return upper&highBits == want && lower&highBits == want
}

// uniform reports whether the pixels of a square are all alike.
func uniform(cover *image.Alpha, x, y, side int) bool {
	for i := range side * side {
		if cover.AlphaAt(x+i%side, y+i/side) != cover.AlphaAt(x, y) {
			return false
		}
	}
	return true
}

// withinTexel reports whether a pixel lies in a uniform square of a texel's size.
func withinTexel(cover *image.Alpha, x, y int) bool {
	for i := range Zoom * Zoom {
		if uniform(cover, x-i%Zoom, y-i/Zoom, Zoom) {
			return true
		}
	}
	return false
}
