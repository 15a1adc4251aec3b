package text

import (
	"reflect"
	"unsafe"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// listCoverages turns the ranges of glyphs that lookups cover into lists.
//
// The shaper skips lookups by a filter of three masks, and stops adding ranges to
// it once any one mask is full. It then misses glyphs late in the font, so that
// ligatures lose their kerning. It adds lists correctly. The fields are not
// exported, hence the reflection; TestShapingEqualsHarfBuzz fails if it is needed
// and no longer works.
func listCoverages(f *font.Font) {
	l := lister{budget: 1 << 23}
	for i := range f.GSUB.Lookups {
		l.visit(reflect.ValueOf(f.GSUB.Lookups[i].Subtables))
	}
	for i := range f.GPOS.Lookups {
		l.visit(reflect.ValueOf(f.GPOS.Lookups[i].Subtables))
	}
}

// lister has a budget of glyphs, since six bytes of a font can cover all of them.
type lister struct{ budget int }

// visit looks through structs, interfaces and slices of interfaces, which is
// where subtables keep their coverages.
func (l *lister) visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() == reflect.Interface; i++ {
			l.visit(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			l.visit(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
		}
	case reflect.Interface:
		if ranges, ok := v.Interface().(tables.Coverage2); ok {
			v.Set(reflect.ValueOf(l.list(ranges)))
		} else if !v.IsNil() {
			inner := reflect.New(v.Elem().Type()).Elem()
			inner.Set(v.Elem())
			l.visit(inner)
			v.Set(inner)
		}
	}
}

func (l *lister) list(c tables.Coverage2) tables.Coverage {
	var glyphs []tables.GlyphID
	for _, r := range c.Ranges {
		if l.budget -= max(int(r.EndGlyphID)-int(r.StartGlyphID), 0) + 1; l.budget < 0 || int(r.StartCoverageIndex) != len(glyphs) {
			return c
		}
		for glyph := int(r.StartGlyphID); glyph <= int(r.EndGlyphID); glyph++ {
			glyphs = append(glyphs, tables.GlyphID(glyph))
		}
	}
	return tables.Coverage1{Glyphs: glyphs}
}
