package font

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	// maxSide is the largest image that every Vulkan device takes. A larger atlas has layers.
	maxSide = 4096
	// maxLayers bounds an atlas at 1 GiB.
	maxLayers = 16
	// gutter is the clear texels between boxes, so that filtering never mixes two glyphs.
	gutter = 1
)

// A slot is a box that needs a place in the atlas.
type slot struct {
	glyph uint16
	// box is from the glyph's origin; layer and at are what arrange finds.
	box   image.Rectangle
	layer int
	at    image.Point
}

// arrange puts the slots on shelves, the tallest first, and returns the size of
// the atlas. It reorders slots to the order of their places.
func arrange(slots []*slot) (size image.Point, layers int) {
	slices.SortFunc(slots, func(a, b *slot) int {
		return cmp.Or(b.box.Dy()-a.box.Dy(), b.box.Dx()-a.box.Dx(), cmp.Compare(a.glyph, b.glyph))
	})
	area, widest := 0, 1
	for _, s := range slots {
		area, widest = area+(s.box.Dx()+gutter)*(s.box.Dy()+gutter), max(widest, s.box.Dx()+gutter)
	}
	// A little wider than square, since shelves waste some height.
	width := min((max(int(math.Sqrt(float64(area+area/8))), widest)+3)&^3, maxSide)
	size = shelve(slots, width, maxSide)
	if len(slots) == 0 {
		return size, 1
	}
	layers = slots[len(slots)-1].layer + 1
	// Layers are all one size, so share the shelves out evenly if that takes no more of them.
	if even := (area+area/16)/width/layers + 2*slots[0].box.Dy(); layers > 1 && even < maxSide {
		if size = shelve(slots, width, even); slots[len(slots)-1].layer >= layers {
			size = shelve(slots, width, maxSide)
		}
	}
	return size, slots[len(slots)-1].layer + 1
}

// shelve places the slots in layers of at most this size, and returns the size used.
func shelve(slots []*slot, width, height int) image.Point {
	var at image.Point
	layer, shelf, used := 0, 0, 1
	for _, s := range slots {
		need := s.box.Size().Add(image.Pt(gutter, gutter))
		if at.X+need.X > width {
			at, shelf = image.Pt(0, at.Y+shelf), 0
		}
		if at.Y+need.Y > height {
			at, shelf, layer = image.Point{}, 0, layer+1
		}
		s.layer, s.at = layer, at
		at.X, shelf = at.X+need.X, max(shelf, need.Y)
		used = max(used, at.Y+shelf)
	}
	return image.Pt(width, used)
}
