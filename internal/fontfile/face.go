package fontfile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// Face is a parsed font at one point of its variations.
type Face struct {
	*font.Font
	// File is a font file of the tables in use.
	File []byte
	// Glyphs is how many there are.
	Glyphs int
	// Notes are what a person should know about the font.
	Notes []diag.Diagnostic

	axes        []resource.FontAxis
	coordinates []tables.Coord
	glyf        *glyfOutlines
	cff         *cffOutlines
	tables      Tables
}

// The identifiers of names. The typographic ones, where present, are the fuller.
const (
	nameFamily            = 1
	nameStyle             = 2
	nameTypographicFamily = 16
	nameTypographicStyle  = 17
)

// Describe reads the few tables that say what the font is.
func (t Tables) Describe() (d resource.FontFace, err error) {
	defer Guard(&err)
	maxp, _, err := tables.ParseMaxp(t.data["maxp"])
	if err != nil || maxp.NumGlyphs == 0 {
		return d, Damaged("the font has no valid count of glyphs").At("table maxp")
	}
	d.Glyphs = int(maxp.NumGlyphs)
	if names, _, err := tables.ParseName(t.data["name"]); err == nil {
		d.Family = strings.ToValidUTF8(cmp.Or(names.Name(nameTypographicFamily), names.Name(nameFamily)), "")
		d.Style = strings.ToValidUTF8(cmp.Or(names.Name(nameTypographicStyle), names.Name(nameStyle)), "")
	}
	if t.Has("fvar") {
		fvar, _, err := tables.ParseFvar(t.data["fvar"])
		if err != nil {
			return d, Damaged("%w", err).At("table fvar")
		}
		for _, a := range fvar.Axis {
			tag := strings.ToValidUTF8(strings.TrimRight(a.Tag.String(), " "), "?")
			d.Axes = append(d.Axes, resource.FontAxis{Tag: tag, Min: a.Minimum, Default: a.Default, Max: a.Maximum})
		}
	}
	return d, nil
}

// Open parses the font, at its default variation.
func (t Tables) Open() (f *Face, err error) {
	defer Guard(&err)
	d, err := t.Describe()
	if err != nil {
		return nil, err
	}
	f = &Face{Glyphs: d.Glyphs, axes: d.Axes, tables: t}
	hhea, _, err := tables.ParseHhea(t.data["hhea"])
	if err != nil {
		return nil, Damaged("%w", err).At("table hhea")
	}
	long := int(hhea.NumOfLongMetrics)
	metrics, _, err := tables.ParseHmtx(t.data["hmtx"], long, max(f.Glyphs-long, 0))
	if err != nil {
		return nil, Damaged("%w", err).At("table hmtx")
	}
	switch {
	case t.Has("CFF ", "CFF2"):
		f.cff, err = newCFFOutlines(t, f.Glyphs)
	case t.Has("glyf"):
		f.glyf, err = newGlyfOutlines(t, f.Glyphs, metrics)
	default:
		err = diag.Errorf("font.unsupported", "the font has no outlines, which a distance field needs").Fix("import a bitmap font's pictures as textures")
	}
	if err != nil {
		return nil, err
	}
	substitutions, err := countLookups(t, "GSUB")
	if err != nil {
		return nil, err
	}
	positionings, err := countLookups(t, "GPOS")
	if err != nil {
		return nil, err
	}
	f.File = t.lean()
	loader, err := opentype.NewLoader(bytes.NewReader(f.File))
	if err == nil {
		f.Font, err = font.NewFont(loader)
	}
	if err != nil {
		return nil, Damaged("%w", err)
	}
	if len(f.GSUB.Lookups) < substitutions {
		f.Notes = append(f.Notes, diag.Warningf("font.layout", "the table is not valid, so text gets no ligatures or joined forms").At("table GSUB"))
	}
	if len(f.GPOS.Lookups) < positionings {
		f.Notes = append(f.Notes, diag.Warningf("font.layout", "the table is not valid, so text gets no kerning or placed marks from it").At("table GPOS"))
	}
	if t.Has("COLR", "SVG ", "CBDT", "sbix") {
		f.Notes = append(f.Notes, diag.Warningf("font.color", "the font's colour glyphs are left out; only its plain outlines are drawn"))
	}
	return f, nil
}

// maxSubtables is some ten times what the largest fonts have.
const maxSubtables = 1 << 16

// countLookups returns the number of lookups that a layout table declares. They
// may share their bytes, so a small table could otherwise parse to gigabytes.
func countLookups(t Tables, tag string) (int, error) {
	table := t.data[tag]
	word := func(at int) int {
		if at+2 > len(table) {
			return 0
		}
		return int(be.Uint16(table[at:]))
	}
	list, subtables := word(8), 0
	if list == 0 {
		return 0, nil
	}
	for i := range word(list) {
		subtables += word(list + word(list+2+2*i) + 4)
	}
	if subtables > maxSubtables {
		return 0, diag.Errorf("font.limit", "the font declares %d subtables; the limit is %d", subtables, maxSubtables).At("table %s", tag)
	}
	return word(list), nil
}

// Normalize returns the coordinates for axis values by tag, or nil where they
// are the defaults.
func (f *Face) Normalize(values map[string]float32) (coordinates []int16, err error) {
	defer Guard(&err)
	if len(values) == 0 {
		return nil, nil
	}
	design := make([]float32, len(f.axes))
	for i, axis := range f.axes {
		var ok bool
		if design[i], ok = values[axis.Tag]; !ok {
			design[i] = axis.Default
		}
	}
	for _, c := range f.NormalizeVariations(design) {
		coordinates = append(coordinates, int16(c))
	}
	if !slices.ContainsFunc(coordinates, func(c int16) bool { return c != 0 }) {
		return nil, nil
	}
	return coordinates, nil
}

// Vary moves the face to coordinates from Normalize. Call it before sharing the face.
func (f *Face) Vary(coordinates []int16) (err error) {
	defer Guard(&err)
	if len(coordinates) == 0 {
		f.coordinates = nil
		return nil
	}
	if len(coordinates) != len(f.axes) {
		return Damaged("the font has %d axes, not %d", len(f.axes), len(coordinates))
	}
	f.coordinates = make([]tables.Coord, len(coordinates))
	for i, c := range coordinates {
		f.coordinates[i] = tables.Coord(c)
	}
	if f.glyf != nil && f.tables.Has("gvar") {
		if f.glyf.gvar, _, err = tables.ParseGvar(f.tables.data["gvar"]); err != nil {
			return Damaged("%w", err).At("table gvar")
		}
	}
	return nil
}

// Coordinates returns where the face is among its variations, or nil at the default.
func (f *Face) Coordinates() []tables.Coord { return f.coordinates }
