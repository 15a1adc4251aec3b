package svg

import (
	"image"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A pattern repeats a tile, which reaches from the origin of its paint's space to size.
type pattern struct {
	size    point
	content *node
}

// pattern returns the paint of e, or false if it needs bounds that have no area.
func (b *builder) pattern(e *element, bounds rect) (paint, bool) {
	l := b.lineage(e, func(e *element) bool { return e.tag == "pattern" })
	units, frame := outline.Identity(), b.viewport
	if l.attr("patternUnits") != "userSpaceOnUse" {
		if bounds.Empty() {
			return paint{}, false
		}
		units, frame = fromUnit(bounds), point{X: 1, Y: 1}
	}
	get := func(name string, whole float64) float64 { return b.length(l.owner(name), b.styleOf(e), name, whole, 0) }
	tile := box(get("x", frame.X), get("y", frame.Y), get("width", frame.X), get("height", frame.Y))
	view, hasView := b.viewBox(l.owner("viewBox"))
	at := slices.IndexFunc(l, func(e *element) bool { return len(e.children) > 0 })
	if tile.Empty() || hasView && view.Empty() || at < 0 || !b.enter(l[at]) {
		return paint{}, true
	}
	defer b.leave(l[at])
	tile = units.ApplyRect(tile)
	content := b.children(l[at], b.styleOf(l[at]))
	if hasView {
		content = transformed(content, fit(view, rect{Max: tile.Size()}, l.attr("preserveAspectRatio")))
	} else if l.attr("patternContentUnits") == "objectBoundingBox" {
		content = inBounds(content, rect{Max: bounds.Size()})
	}
	if content == nil {
		return paint{}, true
	}
	space := b.styleOf(l.owner("patternTransform")).transformIn(rect{Max: b.viewport}).Mul(outline.Translate(tile.Min.X, tile.Min.Y))
	return paint{pattern: &pattern{tile.Size(), content}, space: space, opacity: 1}, true
}

// maxTile is the most pixels of a tile that is drawn once and repeated.
const maxTile = 1 << 20

// develop returns a pattern as a paint whose tile is pixels, to be put back in
// r.layers. They serve for the part area of a shape with the given extent, whose
// user space m maps to pixels.
func (r *renderer) develop(p paint, m matrix, extent rect, area image.Rectangle) paint {
	toPixels, size, content := m.Mul(p.space), p.pattern.size, p.pattern.content
	toTile, ok := toPixels.Invert()
	toUser, _ := m.Invert()
	if !ok {
		return paint{}
	}
	width, height := math.Ceil(float64(size.X*point{X: toPixels.A, Y: toPixels.B}.Len())-0.01), math.Ceil(float64(size.Y*point{X: toPixels.C, Y: toPixels.D}.Len())-0.01)
	// cells returns the range of tiles that a box of pixels reaches into.
	cells := func(pixels rect) image.Rectangle {
		return pixelBox(outline.Scale(1/size.X, 1/size.Y).Mul(toTile).ApplyRect(pixels))
	}
	needed := cells(m.ApplyRect(extent))
	single := needed.Size() == image.Pt(1, 1) // An image fill is so, and is then not resampled twice.
	if width, height = max(width, 1), max(height, 1); !single && width*height <= maxTile {
		p.tile, p.space = r.layer(image.Rect(0, 0, int(width), int(height))), p.space.Mul(outline.Scale(size.X/width, size.Y/height))
		r.draw(content, outline.Scale(width/size.X, height/size.Y), &p.tile, p.tile.rect)
		return p
	}
	if !single {
		needed, content = cells(pixelRect(area).Grow(1)), cropped(content, rect{Max: size})
	}
	p.tile, p.space, p.nearest = r.layer(area), toUser.Mul(outline.Translate(float64(area.Min.X), float64(area.Min.Y))), true
	for y := needed.Min.Y; y < needed.Max.Y && r.spend(1); y++ {
		for x := needed.Min.X; x < needed.Max.X && r.spend(1); x++ {
			r.draw(content, toPixels.Mul(outline.Translate(float64(float64(x)*size.X), float64(float64(y)*size.Y))), &p.tile, area)
		}
	}
	return p
}
