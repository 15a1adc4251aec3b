package svg

import "github.com/gibbon-engine/gibbon/internal/outline"

// applyClip gives n, the node of e, the clip that a clip-path value asks for.
func (b *builder) applyClip(n *node, e *element, value string) {
	source := b.linked(e, "clip-path", value, "clipPath")
	if source == nil || !b.enter(source) {
		return
	}
	defer b.leave(source)
	defer func(outer bool) { b.clipping = outer }(b.clipping)
	b.clipping = true
	s := b.styleOf(source)
	content := b.children(source, s)
	if trim(source.attr("clipPathUnits")) == "objectBoundingBox" {
		content = inBounds(content, n.bounds)
	}
	if n.clip = group(source.line, transformed(content, s.transformIn(rect{Max: b.viewport}))); n.clip != nil {
		n.clip.bounds = n.bounds
		b.applyClip(n.clip, source, s.clipPath)
	}
	n.keepWithin(n.clip)
}

// applyMask does the same for a mask value.
func (b *builder) applyMask(n *node, e *element, value string) {
	source := b.linked(e, "mask", value, "mask")
	if source == nil || !b.enter(source) {
		return
	}
	defer b.leave(source)
	s := b.styleOf(source)
	content := b.children(source, s)
	if trim(source.attr("maskContentUnits")) == "objectBoundingBox" {
		content = inBounds(content, n.bounds)
	}
	if region := b.region(lineage{source}, "maskUnits", n.bounds); !region.Empty() && content != nil {
		n.mask, n.alphaMask = cropped(content, region), s.alphaMask
		n.mask.bounds = n.bounds
		b.applyMask(n.mask, source, s.mask)
	}
	n.keepWithin(n.mask)
}

// inBounds maps content from objectBoundingBox units.
func inBounds(content *node, bounds rect) *node {
	if bounds.Empty() {
		return nil
	}
	return transformed(content, fromUnit(bounds))
}

// keepWithin narrows the extent of n to that of its clip or mask, which is nil
// where it keeps nothing.
func (n *node) keepWithin(keep *node) {
	if keep == nil {
		n.extent = outline.NoRect()
		return
	}
	n.extent = intersect(n.extent, keep.extent)
}

// region returns the rectangle of a mask or a filter in user space.
func (b *builder) region(l lineage, unitsAttr string, bounds rect) rect {
	space, frame := outline.Identity(), b.viewport
	if l.attr(unitsAttr) != "userSpaceOnUse" {
		if bounds.Empty() {
			return outline.NoRect()
		}
		space, frame = fromUnit(bounds), point{X: 1, Y: 1}
	}
	s := b.styleOf(l[0])
	get := func(name string, whole, share float64) float64 {
		return b.length(l.owner(name), s, name, whole, float64(whole*share))
	}
	return space.ApplyRect(box(get("x", frame.X, -0.1), get("y", frame.Y, -0.1), get("width", frame.X, 1.2), get("height", frame.Y, 1.2)))
}
