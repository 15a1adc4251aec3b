package fontfile

import (
	"fmt"
	"image"
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// MaxBox is the largest side of a glyph's field, in texels.
const MaxBox = msdf.MaxSide - 1

// Painter draws the glyphs of a face at one size, and keeps its memory from
// one to the next.
type Painter struct {
	face          *Face
	scale         float64
	distanceRange float64

	assembly  assembly
	path      outline.Path
	box       image.Rectangle
	generator msdf.Generator
	bytes     []byte
}

// NewPainter returns a painter of fields with size texels to the em, whose
// values span distanceRange texels.
func (f *Face) NewPainter(size int, distanceRange float64) *Painter {
	return &Painter{
		face: f, scale: float64(size) / float64(f.Upem()), distanceRange: distanceRange,
		assembly: assembly{glyfOutlines: f.glyf, coordinates: f.coordinates},
	}
}

// Load makes a glyph the current one, and returns the box of its field in texels
// from the glyph's origin, y downward. It is empty where there is nothing to draw.
func (p *Painter) Load(glyph uint16) (image.Rectangle, error) {
	p.path.Reset()
	p.box = image.Rectangle{}
	if err := p.trace(glyph); err != nil {
		return p.box, Damaged("the outline cannot be read: %w", err).At("glyph %d", glyph)
	}
	bounds := p.path.Bounds()
	if bounds.Empty() {
		return p.box, nil
	}
	// The outermost texels' centres lie half a texel inside the box.
	b := outline.Scale(p.scale, -p.scale).ApplyRect(bounds).Grow(float64(p.distanceRange/2) - 0.5)
	texel := func(x float64) int { return int(max(min(x, math.MaxInt32/2), math.MinInt32/2)) }
	p.box = image.Rect(texel(math.Floor(b.Min.X)), texel(math.Floor(b.Min.Y)), texel(math.Ceil(b.Max.X)), texel(math.Ceil(b.Max.Y)))
	return p.box, nil
}

// Fits reports whether a box from Load is small enough to paint and to store.
func Fits(box image.Rectangle) bool {
	return box.Dx() <= MaxBox && box.Dy() <= MaxBox && box.In(image.Rect(math.MinInt16, math.MinInt16, math.MaxInt16, math.MaxInt16))
}

func (p *Painter) trace(id tables.GlyphID) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if p.face.cff != nil {
		return p.face.cff.trace(&p.path, id, p.face.coordinates)
	}
	return p.assembly.trace(&p.path, id)
}

// Shape returns the current glyph, placed in its box. It lasts until the next Load.
func (p *Painter) Shape() msdf.Shape {
	return msdf.Shape{Path: &p.path, Matrix: outline.Matrix{A: p.scale, D: -p.scale, E: float64(-p.box.Min.X), F: float64(-p.box.Min.Y)}}
}

// Hash identifies the current glyph's outline.
func (p *Painter) Hash() xxh3.Uint128 {
	p.bytes = p.bytes[:0]
	for _, verb := range p.path.Verbs {
		p.bytes = append(p.bytes, byte(verb))
	}
	for _, a := range p.path.Points {
		p.bytes = be.AppendUint64(be.AppendUint64(p.bytes, math.Float64bits(a.X)), math.Float64bits(a.Y))
	}
	return xxh3.Hash128(p.bytes)
}

// Paint fills dst, which has the size of the current glyph's box, with its field.
func (p *Painter) Paint(dst *image.NRGBA) error {
	return p.generator.Generate(dst, p.distanceRange, p.Shape())
}
