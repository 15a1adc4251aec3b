package fontfile

import (
	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// cffOutlines is the outlines of a font with PostScript charstrings. One of its
// fields is set.
type cffOutlines struct {
	static   *cff.CFF
	variable *cff.CFF2
}

func newCFFOutlines(t Tables, glyphs int) (c *cffOutlines, err error) {
	c = new(cffOutlines)
	var charstrings [][]byte
	if t.Has("CFF ") {
		if c.static, err = cff.Parse(t.data["CFF "]); err == nil {
			charstrings = c.static.Charstrings
		}
	} else if c.variable, err = cff.ParseCFF2(t.data["CFF2"]); err == nil {
		charstrings = c.variable.Charstrings
	}
	switch {
	case err != nil:
		return nil, Damaged("%w", err).At("table CFF")
	case len(charstrings) != glyphs:
		return nil, Damaged("there are %d outlines for %d glyphs", len(charstrings), glyphs).At("table CFF")
	}
	return c, nil
}

// trace adds a glyph's outline to path, in font units. The library's products
// here are exact in float64, so fusing them changes nothing.
func (c *cffOutlines) trace(path *outline.Path, id tables.GlyphID, coordinates []tables.Coord) (err error) {
	var segments []opentype.Segment
	if c.static != nil {
		segments, _, err = c.static.LoadGlyph(id)
	} else {
		segments, _, err = c.variable.LoadGlyph(id, coordinates)
	}
	for _, s := range segments {
		at := func(i int) point { return point{X: float64(s.Args[i].X), Y: float64(s.Args[i].Y)} }
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.MoveTo(at(0))
		case opentype.SegmentOpLineTo:
			path.LineTo(at(0))
		default: // Charstrings have no quadratic curves.
			path.CubicTo(at(0), at(1), at(2))
		}
	}
	return err
}
