package text

import (
	"fmt"
	"image"
	"math"

	"github.com/go-text/typesetting/font"

	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// findZones returns the heights of x and H in font units, or zeros.
func findZones(face *font.Face) (zones [2]float64) {
	for i, r := range "xH" {
		glyph, ok := face.NominalGlyph(r)
		extents, _ := face.GlyphExtents(glyph)
		if zones[i] = float64(extents.YBearing); !ok || zones[i] <= 0 || i == 1 && zones[1] <= zones[0] {
			return [2]float64{}
		}
	}
	return zones
}

// Mask returns how much of each pixel a glyph covers at size pixels to the em,
// with its origin shift pixels to the right of a pixel's corner. The bounds are
// from that corner, y downward.
//
// Heights are bent so that the tops of small letters and capitals lie on pixel
// edges, which makes small text sharper than a distance field can. Widths are exact.
func (f *Font) Mask(glyph uint16, size, shift float32) (*image.Alpha, error) {
	f.painting.Lock()
	defer f.painting.Unlock()
	if box, err := f.painter.Load(glyph); err != nil || box.Empty() {
		return new(image.Alpha), err
	}
	path, scale := f.painter.Shape().Path, float64(size)/float64(f.parsed.Upem())
	for i, p := range path.Points {
		path.Points[i] = outline.Point{X: p.X*scale + float64(shift), Y: -f.fitHeight(p.Y, scale)}
	}
	b := path.Bounds()
	if extent := b.Size(); !(max(extent.X, extent.Y) <= fontfile.MaxBox) {
		return nil, fmt.Errorf("glyph %d takes %.0f×%.0f pixels; the limit is %d a side", glyph, extent.X, extent.Y, fontfile.MaxBox)
	}
	box := image.Rect(int(math.Floor(b.Min.X)), int(math.Floor(b.Min.Y)), int(math.Ceil(b.Max.X)), int(math.Ceil(b.Max.Y)))
	return f.filler.Coverage(path, outline.Identity(), outline.NonZero, box)
}

// fitHeight maps a height in font units to pixels, piece by piece between the zones.
func (f *Font) fitHeight(y, scale float64) float64 {
	var from, to float64
	for _, zone := range f.zones {
		if zone == 0 || y <= 0 {
			break
		}
		fitted := max(math.Floor(zone*scale+0.6), to)
		if y <= zone {
			return to + (y-from)/(zone-from)*(fitted-to)
		}
		from, to = zone, fitted
	}
	return to + (y-from)*scale
}
