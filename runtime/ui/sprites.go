package ui

import (
	"image"

	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/svg/syntax"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

const (
	// maxMaskSize is the largest em, in pixels, that is drawn from exact coverage.
	// Larger text is drawn from distance fields.
	maxMaskSize = 24
	// phases is how many places within a pixel a small glyph can start at.
	phases = 4
	// maxPages bounds the glyphs' memory, at 1 MB a page. Past it they are all made again.
	maxPages = 32
	// maxIconSide bounds an icon's size in pixels.
	maxIconSide = 1024
)

// A sprite is a glyph or an icon in the atlas. One with nothing to draw has no page.
type sprite struct {
	page   *canvas.Pixels
	texels Rect
	offset Point // of its corner from the origin, in texels
}

type glyphKey struct {
	font  *text.Font
	id    uint16
	phase uint16
	size  float32 // zero for a distance field
}

type iconKey struct {
	glyph Glyph
	side  int
}

// sprites draws glyphs and icons into an atlas as they are first needed.
type sprites struct {
	atlas   canvas.Atlas
	glyphs  map[glyphKey]sprite
	icons   map[iconKey]sprite
	filler  outline.Filler
	stroker outline.Stroker
}

func (s *sprites) add(picture image.Image, err error) sprite {
	if s.glyphs == nil || s.atlas.Pages() > maxPages {
		s.atlas, s.glyphs, s.icons = canvas.Atlas{}, map[glyphKey]sprite{}, map[iconKey]sprite{}
	}
	if err != nil || picture.Bounds().Empty() {
		return sprite{}
	}
	page, texels := s.atlas.Add(picture)
	return sprite{page, texels, Point{X: float32(picture.Bounds().Min.X), Y: float32(picture.Bounds().Min.Y)}}
}

func (s *sprites) glyph(key glyphKey) sprite {
	found, ok := s.glyphs[key]
	if ok {
		return found
	}
	if key.size == 0 {
		found = s.add(key.font.Field(key.id))
	} else {
		found = s.add(key.font.Mask(key.id, key.size, float32(key.phase)/phases))
	}
	s.glyphs[key] = found
	return found
}

func (s *sprites) icon(key iconKey) sprite {
	found, ok := s.icons[key]
	if !ok {
		found = s.add(s.drawIcon(key))
		s.icons[key] = found
	}
	return found
}

func (s *sprites) drawIcon(key iconKey) (*image.Alpha, error) {
	var path, stroked outline.Path
	syntax.ReadPath(&path, string(key.glyph))
	scale := float64(key.side) / iconGrid
	// Large icons take a finer pen, so that they do not look swollen.
	pen := outline.Stroke{Width: outline.Clamp(2.1-scale*0.3, 1.2, 1.9), Cap: outline.RoundCap, Join: outline.RoundJoin}
	if err := s.stroker.Stroke(&stroked, &path, pen, outline.Tolerance/scale); err != nil {
		return nil, err
	}
	return s.filler.Coverage(&stroked, outline.Scale(scale, scale), outline.NonZero, image.Rect(0, 0, key.side, key.side))
}
