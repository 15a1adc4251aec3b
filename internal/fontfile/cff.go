package fontfile

import (
	"errors"
	"reflect"

	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// cffOutlines is the outlines of a font with PostScript charstrings. Where it has
// both kinds, static is drawn.
type cffOutlines struct {
	static   *cff.CFF
	accented map[tables.GlyphID]accented
	// named holds the static glyphs by their string ids, where some are accented.
	named    map[int]tables.GlyphID
	variable *programs
}

// accented is a glyph made of two others, as Type 1's seac made them. They go by
// their codes in Adobe's standard encoding.
type accented struct {
	offset       point // of the accent
	base, accent int
}

// newCFFOutlines checks both tables of a font that has both, since the shaper
// may run either.
func newCFFOutlines(t Tables, glyphs int) (c *cffOutlines, err error) {
	c = new(cffOutlines)
	if table := t.data["CFF "]; table != nil {
		if c.static, err = cff.Parse(table); err != nil {
			return nil, Damaged("%w", err).At("table CFF")
		}
		parsed := reflect.ValueOf(*c.static)
		p, err := readPrograms(parsed, c.static.Charstrings, glyphs, len(table))
		if err == nil {
			c.accented, err = p.check()
		}
		if err != nil {
			return nil, err
		}
		if len(c.accented) > 0 {
			c.named = map[int]tables.GlyphID{}
			for id, name := range parsed.FieldByName("charset").Seq2() {
				c.named[int(name.Uint())] = tables.GlyphID(id.Int())
			}
		}
	}
	if table := t.data["CFF2"]; table != nil {
		parsed, err := cff.ParseCFF2(table)
		if err != nil {
			return nil, Damaged("%w", err).At("table CFF")
		}
		if c.variable, err = readPrograms(reflect.ValueOf(*parsed), parsed.Charstrings, glyphs, len(table)); err != nil {
			return nil, err
		}
		c.variable.variations = parsed.VarStore
		if _, err := c.variable.check(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// standardName returns the string id of a code in the standard encoding, or -1.
// Ids count the codes that are in use (Technical Note 5176, appendix B).
func standardName(code int) int {
	id := 1
	for _, run := range [][2]int{
		{32, 126}, {161, 175}, {177, 180}, {182, 189}, {191, 191}, {193, 200}, {202, 203}, {205, 208},
		{225, 225}, {227, 227}, {232, 235}, {241, 241}, {245, 245}, {248, 251},
	} {
		if code >= run[0] && code <= run[1] {
			return id + code - run[0]
		}
		id += run[1] - run[0] + 1
	}
	return -1
}

// trace adds a glyph's outline to path, in font units. The library's products
// here are exact in float64, so fusing them changes nothing.
func (c *cffOutlines) trace(path *outline.Path, id tables.GlyphID, coordinates []tables.Coord) error {
	if c.static == nil {
		segments, err := c.variable.drawVariable(id, coordinates)
		appendSegments(path, segments, point{})
		return err
	}
	draw := func(id tables.GlyphID, offset point) error {
		segments, _, err := c.static.LoadGlyph(id)
		appendSegments(path, segments, offset)
		return err
	}
	parts, ok := c.accented[id]
	if !ok {
		return draw(id, point{})
	}
	base, hasBase := c.named[standardName(parts.base)]
	accent, hasAccent := c.named[standardName(parts.accent)]
	if !hasBase || !hasAccent {
		return errors.New("the font lacks the letter or the accent that it is made of")
	}
	return errors.Join(draw(id, point{}), draw(base, point{}), draw(accent, parts.offset))
}

func appendSegments(path *outline.Path, segments []opentype.Segment, offset point) {
	for _, s := range segments {
		at := func(i int) point { return point{X: float64(s.Args[i].X), Y: float64(s.Args[i].Y)}.Add(offset) }
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.MoveTo(at(0))
		case opentype.SegmentOpLineTo:
			path.LineTo(at(0))
		default: // Charstrings have no quadratic curves.
			path.CubicTo(at(0), at(1), at(2))
		}
	}
}
