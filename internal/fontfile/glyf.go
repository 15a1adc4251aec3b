package fontfile

import (
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// The limits on TrueType outlines. A large Chinese font has some ten million points.
const (
	maxFontPoints  = 1 << 25
	maxGlyphPoints = 1 << 16
	maxComponents  = 1024
	maxNesting     = 16
)

type point = outline.Point

// glyfOutlines is the outlines of a TrueType font.
type glyfOutlines struct {
	data    []byte
	offsets []uint32
	metrics tables.Hmtx
	gvar    tables.Gvar
}

func newGlyfOutlines(t Tables, glyphs int, metrics tables.Hmtx) (*glyfOutlines, error) {
	head, _, err := tables.ParseHead(t.data["head"])
	if err != nil {
		return nil, Damaged("%w", err).At("table head")
	}
	g := &glyfOutlines{data: t.data["glyf"], metrics: metrics}
	if g.offsets, err = tables.ParseLoca(t.data["loca"], glyphs, head.IndexToLocFormat == 1); err != nil {
		return nil, Damaged("%w", err).At("table loca")
	}
	points := 0
	for id := range glyphs {
		start, end := g.offsets[id], g.offsets[id+1]
		if start > end || int64(end) > int64(len(g.data)) {
			return nil, Damaged("the glyph lies outside the glyf table").At("glyph %d", id)
		}
		if glyph := g.data[start:end]; len(glyph) >= 10 {
			if contours := int(int16(be.Uint16(glyph))); contours > 0 && 10+2*contours <= len(glyph) {
				points += int(be.Uint16(glyph[8+2*contours:])) + 1
			}
		}
	}
	if points > maxFontPoints {
		return nil, diag.Errorf("font.limit", "the outlines have %d points; the limit is %d", points, maxFontPoints)
	}
	return g, nil
}

// assembly is a glyph being put together from its components.
type assembly struct {
	*glyfOutlines
	coordinates []tables.Coord
	components  int

	points  []point
	onCurve []bool
	ends    []int // the index after each contour's last point
}

// trace adds a glyph's outline to path, in font units.
func (a *assembly) trace(path *outline.Path, id tables.GlyphID) error {
	a.points, a.onCurve, a.ends, a.components = a.points[:0], a.onCurve[:0], a.ends[:0], 0
	origin, err := a.add(id, 0)
	if err != nil {
		return err
	}
	for i := range a.points {
		a.points[i].X -= origin
	}
	start := 0
	for _, end := range a.ends {
		traceContour(path, a.points[start:end], a.onCurve[start:end])
		start = end
	}
	return nil
}

// add appends a glyph's points, and returns the x of its origin among them.
func (a *assembly) add(id tables.GlyphID, depth int) (origin float64, err error) {
	if a.components++; depth > maxNesting || a.components > maxComponents {
		return 0, errors.New("its components nest too deeply, or in a circle")
	}
	if int(id)+1 >= len(a.offsets) {
		return 0, fmt.Errorf("the font has no glyph %d", id)
	}
	data := a.data[a.offsets[id]:a.offsets[id+1]]
	if len(data) == 0 {
		return 0, nil
	}
	glyph, _, err := tables.ParseGlyph(data)
	if err != nil {
		return 0, err
	}
	// Variations move the origin as the first of four points after the glyph's own.
	phantoms := [4]point{{X: float64(int(glyph.XMin) - int(a.metrics.SideBearing(id)))}}
	if composite, ok := glyph.Data.(tables.CompositeGlyph); ok {
		return a.addComposite(id, composite.Glyphs, phantoms, depth)
	}
	simple, first := glyph.Data.(tables.SimpleGlyph), len(a.points)
	if first+len(simple.Points) > maxGlyphPoints {
		return 0, fmt.Errorf("it has more than %d points", maxGlyphPoints)
	}
	for i, end := range simple.EndPtsOfContours {
		if i > 0 && end < simple.EndPtsOfContours[i-1] {
			return 0, errors.New("its contours are out of order")
		}
		a.ends = append(a.ends, first+int(end)+1)
	}
	for _, p := range simple.Points {
		a.points, a.onCurve = append(a.points, point{X: float64(p.X), Y: float64(p.Y)}), append(a.onCurve, p.Flag&1 != 0)
	}
	end := len(a.points)
	a.points = append(a.points, phantoms[:]...)
	err = a.vary(id, a.points[first:], simple.EndPtsOfContours)
	origin, a.points = a.points[end].X, a.points[:end]
	return origin, err
}

func (a *assembly) addComposite(id tables.GlyphID, parts []tables.CompositeGlyphPart, phantoms [4]point, depth int) (origin float64, err error) {
	offsets := make([]point, len(parts), len(parts)+len(phantoms))
	for i := range parts {
		x, y := parts[i].ArgsAsTranslation()
		offsets[i] = point{X: float64(x), Y: float64(y)}
	}
	offsets = append(offsets, phantoms[:]...)
	if err := a.vary(id, offsets, nil); err != nil {
		return 0, err
	}
	origin = offsets[len(parts)].X
	base := len(a.points)
	for i := range parts {
		part, first := &parts[i], len(a.points)
		own, err := a.add(part.GlyphIndex, depth+1)
		if err != nil {
			return 0, err
		}
		if part.HasUseMyMetrics() {
			origin = own
		}
		m := outline.Matrix{A: float64(part.Scale[0]), B: float64(part.Scale[1]), C: float64(part.Scale[2]), D: float64(part.Scale[3])}
		offset := offsets[i]
		if part.IsAnchored() {
			fixed, moved := part.ArgsAsIndices()
			if base+fixed >= first || first+moved >= len(a.points) {
				return 0, errors.New("a component is attached at a point that does not exist")
			}
			offset = a.points[base+fixed].Sub(m.Apply(a.points[first+moved]))
		} else if part.IsScaledOffsets() {
			offset = m.Apply(offset)
		}
		m.E, m.F = offset.X, offset.Y
		for j := first; j < len(a.points); j++ {
			a.points[j] = m.Apply(a.points[j])
		}
	}
	return origin, nil
}

// traceContour adds a TrueType contour, in which an on-curve point is implied
// midway between two that are off it.
func traceContour(path *outline.Path, points []point, onCurve []bool) {
	n := len(points)
	if n < 2 {
		return
	}
	// arrival is where the curve with control point i ends.
	arrival := func(i int) point {
		next := (i + 1) % n
		if onCurve[next] {
			return points[next]
		}
		return points[i].Lerp(points[next], 0.5)
	}
	if onCurve[n-1] {
		path.MoveTo(points[n-1])
	} else {
		path.MoveTo(arrival(n - 1))
	}
	for i, p := range points {
		if !onCurve[i] {
			path.QuadTo(p, arrival(i))
		} else if onCurve[(i+n-1)%n] {
			path.LineTo(p)
		}
	}
	path.Close()
}
