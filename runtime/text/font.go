// Package text turns strings into positioned glyphs of a cooked font, and gives
// each glyph's distance field: from the atlas, or drawn on demand with the very
// texels that the cook would have given it. It knows no GPU.
//
// A Font is safe for concurrent use.
package text

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"

	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/resource"
)

// Font is a loaded font.
type Font struct {
	layout  resource.CookedFont
	texels  []byte
	sprites []resource.Sprite
	metrics Metrics

	shaping sync.Mutex
	shaper  shaper

	painting sync.Mutex
	painter  *fontfile.Painter
}

// Metrics are a font's heights, in ems.
type Metrics struct {
	// Ascent is above the baseline and Descent below it; both are positive.
	Ascent, Descent float32
	// LineHeight is the distance from one baseline to the next.
	LineHeight float32
}

// Load reads a cooked font, which it goes on using and never changes.
func Load(cooked []byte) (f *Font, err error) {
	defer fontfile.Guard(&err)
	f = new(Font)
	body, err := resource.Unpack(cooked, &f.layout)
	if err != nil {
		return nil, err
	}
	texels, sprites, file, err := f.layout.Split(body)
	if err != nil {
		return nil, err
	}
	f.texels, f.sprites = texels, make([]resource.Sprite, f.layout.Sprites)
	if _, err := binary.Decode(sprites, binary.LittleEndian, f.sprites); err != nil {
		return nil, err
	}
	for _, s := range f.sprites {
		if int(s.Layer) >= f.layout.Layers || int(s.X)+int(s.Width) > f.layout.Width || int(s.Y)+int(s.Height) > f.layout.Height {
			return nil, fmt.Errorf("glyph %d lies outside the atlas", s.Glyph)
		}
	}
	fonts, err := fontfile.Split(file)
	if err != nil {
		return nil, err
	}
	face, err := fonts[0].Open()
	if err != nil {
		return nil, err
	}
	if err := face.Vary(f.layout.Coordinates); err != nil {
		return nil, err
	}
	f.painter = face.NewPainter(f.layout.Size, float64(f.layout.DistanceRange))
	listCoverages(face.Font)
	f.shaper.face = font.NewFace(face.Font)
	f.shaper.face.SetCoords(face.Coordinates())
	f.metrics = Metrics{Ascent: 0.8, Descent: 0.2, LineHeight: 1}
	if e, ok := f.shaper.face.FontHExtents(); ok && e.Ascender > e.Descender {
		em := float32(face.Upem())
		f.metrics = Metrics{e.Ascender / em, -e.Descender / em, (e.Ascender - e.Descender + e.LineGap) / em}
	}
	return f, nil
}

// Metrics returns the font's heights.
func (f *Font) Metrics() Metrics { return f.metrics }

// Atlas returns the layout and the texels of the atlas, for uploading.
func (f *Font) Atlas() (resource.CookedFont, []byte) { return f.layout, f.texels }

// Sprites returns the glyphs of the atlas in order. Callers must not change them.
func (f *Font) Sprites() []resource.Sprite { return f.sprites }

// Sprite returns where a glyph is in the atlas, if it is there.
func (f *Font) Sprite(glyph uint16) (resource.Sprite, bool) {
	i, ok := slices.BinarySearchFunc(f.sprites, glyph, func(s resource.Sprite, glyph uint16) int { return int(s.Glyph) - int(glyph) })
	if !ok {
		return resource.Sprite{}, false
	}
	return f.sprites[i], true
}

// Field returns the distance field of any glyph. Its bounds are in texels from the
// glyph's origin, y downward, and are empty where there is nothing to draw.
// That of a glyph in the atlas shares its memory. Any other is drawn anew on each
// call, so callers keep it, as a renderer does in a texture of its own.
func (f *Font) Field(glyph uint16) (*image.NRGBA, error) {
	s, ok := f.Sprite(glyph)
	if !ok {
		return f.generate(glyph)
	}
	start := 4 * ((int(s.Layer)*f.layout.Height+int(s.Y))*f.layout.Width + int(s.X))
	box := image.Rect(0, 0, int(s.Width), int(s.Height)).Add(image.Pt(int(s.Left), int(s.Top)))
	return &image.NRGBA{Pix: f.texels[min(start, len(f.texels)):], Stride: 4 * f.layout.Width, Rect: box}, nil
}

func (f *Font) generate(glyph uint16) (*image.NRGBA, error) {
	f.painting.Lock()
	defer f.painting.Unlock()
	box, err := f.painter.Load(glyph)
	if err != nil {
		return nil, err
	}
	if !fontfile.Fits(box) {
		return nil, fmt.Errorf("glyph %d takes %d×%d texels; the limit is %d a side", glyph, box.Dx(), box.Dy(), fontfile.MaxBox)
	}
	field := image.NewNRGBA(box)
	return field, f.painter.Paint(field)
}
