// Package text turns strings into positioned glyphs of a cooked font, and gives
// each glyph's distance field: from the atlas, or drawn on demand with the very
// texels that the cook would have given it. For small sizes it also gives exact
// coverage. It knows no GPU.
//
// A Font is safe for concurrent use.
//
// To draw a glyph, put a quad at its place plus its sprite's Left and Top times k,
// of the sprite's size times k, where k is the style's size over the atlas's. Y
// points down. Sample the atlas bilinearly, without sRGB decoding or mips. The
// coverage is clamp((median(r, g, b) - 0.5) × distanceRange × k + 0.5), and alpha
// is the true distance, for soft effects.
package text

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"

	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/resource"
)

// Font is a loaded font.
type Font struct {
	layout  resource.CookedFont
	texels  []byte
	sprites []resource.Sprite
	metrics Metrics
	parsed  *fontfile.Face
	zones   [2]float64

	shaping sync.Mutex
	shaper  shaper

	painting sync.Mutex
	painter  *fontfile.Painter
	filler   outline.Filler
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
	if err := f.open(file, 0); err != nil {
		return nil, err
	}
	return f, nil
}

// Open reads a font that was not cooked: the one of the given index in a TrueType
// or OpenType file or collection. It has no atlas, so every glyph is drawn on demand.
func Open(file []byte, index int) (f *Font, err error) {
	defer fontfile.Guard(&err)
	settings := resource.Default[resource.Font]()
	f = new(Font)
	f.layout.Size, f.layout.DistanceRange = settings.Size, float32(settings.DistanceRange)
	if err := f.open(file, index); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Font) open(file []byte, index int) error {
	fonts, err := fontfile.Split(file)
	if err != nil {
		return err
	}
	if index < 0 || index >= len(fonts) {
		return fmt.Errorf("there is no font %d; the file has %d", index, len(fonts))
	}
	face, err := fonts[index].Open()
	if err != nil {
		return err
	}
	if err := face.Vary(f.layout.Coordinates); err != nil {
		return err
	}
	f.painter = face.NewPainter(f.layout.Size, float64(f.layout.DistanceRange))
	listCoverages(face.Font)
	f.parsed = face
	f.shaper.face = f.newFace()
	f.zones = findZones(f.shaper.face)
	f.metrics = Metrics{Ascent: 0.8, Descent: 0.2, LineHeight: 1}
	if e, ok := f.shaper.face.FontHExtents(); ok && e.Ascender > e.Descender {
		em := float32(face.Upem())
		f.metrics = Metrics{e.Ascender / em, -e.Descender / em, (e.Ascender - e.Descender + e.LineGap) / em}
	}
	return nil
}

// newFace returns the library's view of the font, which serves one goroutine.
func (f *Font) newFace() *font.Face {
	face := font.NewFace(f.parsed.Font)
	face.SetCoords(f.parsed.Coordinates())
	return face
}

// Has reports whether the font has a glyph for a character.
func (f *Font) Has(r rune) bool {
	_, ok := f.parsed.NominalGlyph(r)
	return ok
}

// FieldScale returns the texels to the em of [Font.Field], and the distance in
// texels that its values span.
func (f *Font) FieldScale() (size, span float32) {
	return float32(f.layout.Size), f.layout.DistanceRange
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
