package rendertest

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
)

var redraw = flag.Bool("redraw", false, "rewrite the pictures in testdata")

// Difference returns the mean Difference of two pictures' channels, out of 255, and
// the share of channels that differ by more than 16.
func Difference(a, b *image.RGBA) (mean, share float64) {
	for i := range a.Pix {
		d := max(int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
		mean += float64(d)
		if d > 16 {
			share++
		}
	}
	channels := float64(len(a.Pix)) * 3 / 4
	return mean / channels, share / channels
}

// Compare holds a picture to testdata/NAME.png, which -redraw rewrites. The tolerance is
// for processors on which the software driver rounds otherwise.
func Compare(tb testing.TB, name string, got *image.RGBA) {
	tb.Helper()
	path := filepath.Join("testdata", name+".png")
	if *redraw {
		var data bytes.Buffer
		fixture.Check(tb, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, got))
		fixture.Check(tb, os.WriteFile(path, data.Bytes(), 0o666))
	}
	data, err := os.ReadFile(path)
	fixture.Check(tb, err)
	decoded, err := png.Decode(bytes.NewReader(data))
	fixture.Check(tb, err)
	want, ok := decoded.(*image.RGBA)
	if !ok || want.Rect != got.Rect {
		tb.Fatalf("%s is not an opaque picture of %v", path, got.Rect)
	}
	if mean, share := Difference(got, want); mean > 0.25 || share > 0.001 {
		tb.Errorf("%s differs by %.2f on average, and by much in %.2f%%; see it with -redraw", name, mean, 100*share)
	}
}
