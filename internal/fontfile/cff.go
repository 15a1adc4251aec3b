package fontfile

import (
	"reflect"

	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// cffOutlines is the outlines of a font with PostScript charstrings. Where both
// fields are set, static is drawn.
type cffOutlines struct {
	static   *cff.CFF
	variable *cff.CFF2
}

// newCFFOutlines checks both tables of a font that has both, since the shaper
// may run either.
func newCFFOutlines(t Tables, glyphs int) (c *cffOutlines, err error) {
	c = new(cffOutlines)
	if table := t.data["CFF "]; table != nil {
		if c.static, err = cff.Parse(table); err != nil {
			return nil, Damaged("%w", err).At("table CFF")
		}
		if err := checkCharstrings(reflect.ValueOf(*c.static), c.static.Charstrings, tables.ItemVarStore{}, glyphs, len(table)); err != nil {
			return nil, err
		}
	}
	if table := t.data["CFF2"]; table != nil {
		if c.variable, err = cff.ParseCFF2(table); err != nil {
			return nil, Damaged("%w", err).At("table CFF")
		}
		if err := checkCharstrings(reflect.ValueOf(*c.variable), c.variable.Charstrings, c.variable.VarStore, glyphs, len(table)); err != nil {
			return nil, err
		}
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
