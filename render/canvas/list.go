// Package canvas draws two-dimensional pictures over a viewport: boxes with round
// corners, borders, shadows and gradients, lines, glyphs and images.
//
// A [List] records what to draw, in pixels, and needs no GPU. A [Compositor] adds
// the passes that draw it to a frame. Colours are blended as sRGB values, as
// browsers do, so an opaque colour reaches the picture exactly.
//
// A list is a stack of layers. One that starts with a backdrop blur first copies
// what lies under it to a smaller image, so no pass reads what it writes.
//
// Each value serves one goroutine. A list like the last one allocates nothing.
package canvas

import (
	"math"
	"slices"
)

// A kind is one variant of the fragment shader. Keeping them apart spares a
// software driver the branches that a quad does not take.
type kind uint32

const (
	flatKind kind = iota
	boxKind
	lineKind
	maskKind
	fieldKind
	imageKind
	opaqueKind // flatKind without blending
	kinds
)

// A quad is one primitive, as shaders/canvas.glsl reads it.
type quad struct {
	bounds Rect // the pixels to visit: clipped
	shape  Rect // for a line, its start and its direction
	uv     Rect // the part of the image that fills shape
	// edge is the border's width, a line's width, or a field's range in pixels.
	radius, edge float32
	// blend is how far the colour has turned into second, for each pixel along x and y.
	blend                 Point
	softness              float32
	color, second, border Color
}

// state is what the quads of a batch share.
type state struct {
	kind   kind
	source Source
	view   View
}

type batch struct {
	state
	bounds Rect
	quads  []quad
}

// A layer is the batches from first on, drawn after blurring a region under them.
type layer struct {
	first  int
	region Rect
	blur   float32
}

// A List is a picture to draw. Call [List.Reset] first.
type List struct {
	// Clip bounds what is added next. Its edges should be on whole pixels.
	Clip Rect

	batches []batch
	layers  []layer
}

// Reset empties the list for a picture of the given size, and keeps its memory.
func (l *List) Reset(width, height int) {
	for i := range l.batches {
		l.batches[i].source = nil
	}
	l.Clip = Rect{W: float32(width), H: float32(height)}
	l.batches, l.layers = l.batches[:0], append(l.layers[:0], layer{})
}

// Size returns the number of primitives, and of the draw calls that they take.
func (l *List) Size() (quads, draws int) {
	for i := range l.batches {
		quads += len(l.batches[i].quads)
	}
	return quads, len(l.batches)
}

// large is the area in pixels from which a cheaper shader is worth another draw.
const large = 96 * 96

// lookBack is how many batches a quad may jump under to join one like it.
const lookBack = 8

// add clips a quad and puts it in the latest batch of its state that it can
// reach without passing under anything that it overlaps.
func (l *List) add(s state, q *quad) {
	if q.bounds = outward(q.bounds).Intersect(l.Clip); q.bounds.Empty() {
		return
	}
	if s.kind == flatKind && q.color.A == 255 && q.blend == (Point{}) && q.bounds.W*q.bounds.H >= large {
		s.kind = opaqueKind
	}
	n := len(l.batches)
	for i := n - 1; i >= max(n-lookBack, l.layers[len(l.layers)-1].first); i-- {
		b := &l.batches[i]
		if b.state == s {
			b.quads, b.bounds = append(b.quads, *q), b.bounds.Union(q.bounds)
			return
		}
		if !b.bounds.Intersect(q.bounds).Empty() {
			break
		}
	}
	l.batches = slices.Grow(l.batches, 1)[:n+1]
	l.batches[n] = batch{s, q.bounds, append(l.batches[n].quads[:0], *q)}
}

// outward returns the whole pixels that r touches.
func outward(r Rect) Rect {
	x, y := math.Floor(float64(r.X)), math.Floor(float64(r.Y))
	return Rect{float32(x), float32(y), float32(math.Ceil(float64(r.X+r.W)) - x), float32(math.Ceil(float64(r.Y+r.H)) - y)}
}

// A Box is how a rectangle is painted.
type Box struct {
	Fill Color
	// With Gradient, the fill turns into To from left to right if Across is set,
	// and from top to bottom if not.
	Gradient, Across bool
	To               Color
	Radius           float32
	// The border lies inside the rectangle, over the fill.
	BorderWidth float32
	Border      Color
}

// Box draws a rectangle.
func (l *List) Box(r Rect, b Box) {
	if b.Border.A == 0 {
		b.BorderWidth = 0
	}
	if r.Empty() || b.Fill.A == 0 && !b.Gradient && b.BorderWidth == 0 {
		return
	}
	q := quad{bounds: r, shape: r, radius: fitRadius(r, b.Radius), edge: b.BorderWidth, color: b.Fill, second: b.To}
	if b.BorderWidth > 0 {
		q.border = b.Border
	}
	switch {
	case b.Gradient && b.Across:
		q.blend.X = 1 / r.W
	case b.Gradient:
		q.blend.Y = 1 / r.H
	}
	whole := outward(r)
	if q.radius == 0 && q.edge == 0 && whole == r {
		l.add(state{kind: flatKind}, &q)
		return
	}
	inside := l.frame(&q, max(q.radius, q.edge)+1)
	if q.bounds = inside; b.Fill.A > 0 || b.Gradient {
		l.add(state{kind: flatKind}, &q)
	}
}

// frame adds a box's quad. Of a large one it adds only the rim, and returns the rest.
func (l *List) frame(q *quad, rim float32) (inside Rect) {
	all := outward(q.bounds)
	rim = float32(math.Ceil(float64(rim)))
	if inside = all.Inset(rim); inside.Empty() || inside.W*inside.H < large {
		l.add(state{kind: boxKind}, q)
		return Rect{}
	}
	for _, q.bounds = range [...]Rect{
		{all.X, all.Y, all.W, rim}, {all.X, inside.Max().Y, all.W, rim},
		{all.X, inside.Y, rim, inside.H}, {inside.Max().X, inside.Y, rim, inside.H},
	} {
		l.add(state{kind: boxKind}, q)
	}
	return inside
}

func fitRadius(r Rect, radius float32) float32 { return max(0, min(radius, r.W/2, r.H/2)) }

// Shadow draws a rectangle whose edge fades out over blur pixels on either side.
func (l *List) Shadow(r Rect, radius, blur float32, c Color) {
	q := quad{bounds: r.Inset(-blur), shape: r, radius: fitRadius(r, radius+blur/2), softness: blur, color: c}
	q.bounds = l.frame(&q, 2*blur+q.radius)
	l.add(state{kind: flatKind}, &q)
}

// Line draws a line with round ends.
func (l *List) Line(from, to Point, width float32, c Color) {
	// A long slanted line is visited in pieces, which spares most of the box around it.
	d := to.Sub(from)
	bounds := Rect{X: from.X, Y: from.Y}.Union(Rect{X: to.X, Y: to.Y}).Inset(-width/2 - 1)
	q := quad{shape: Rect{from.X, from.Y, d.X, d.Y}, edge: width, color: c}
	const band = 32
	visible := outward(bounds).Intersect(l.Clip)
	if bounds.W < 2*band || bounds.H < 2*band || d.Y == 0 {
		q.bounds = visible
		l.add(state{kind: lineKind}, &q)
		return
	}
	reach := width/2 + 1
	for y := visible.Y; y < visible.Max().Y; y += band {
		a, b := from.X+d.X*(y-reach-from.Y)/d.Y, from.X+d.X*(y+band+reach-from.Y)/d.Y
		q.bounds = Rect{min(a, b) - reach, y, max(a, b) - min(a, b) + 2*reach, band}.Intersect(visible)
		l.add(state{kind: lineKind}, &q)
	}
}

// Mask draws a colour through the alpha of part of an image, pixel for pixel.
func (l *List) Mask(at Point, src *Pixels, texels Rect, c Color) {
	r := Rect{at.X, at.Y, texels.W, texels.H}
	l.add(state{kind: maskKind, source: src}, &quad{bounds: r, shape: r, uv: texels, color: c})
}

// Field draws part of a multi-channel distance field, whose values span the given number of texels.
func (l *List) Field(r Rect, src Source, texels Rect, span float32, c Color) {
	l.add(state{kind: fieldKind, source: src}, &quad{bounds: r, shape: r, uv: normalize(texels, src), edge: max(span*r.W/texels.W, 1), color: c})
}

func normalize(texels Rect, src Source) Rect {
	w, h := src.Size()
	return Rect{texels.X / float32(w), texels.Y / float32(h), texels.W / float32(w), texels.H / float32(h)}
}

// Image draws all of an image, multiplied by tint.
func (l *List) Image(r Rect, src Source, view View, radius float32, tint Color) {
	l.add(state{imageKind, src, view}, &quad{bounds: r, shape: r, uv: Rect{W: 1, H: 1}, radius: fitRadius(r, radius), color: tint})
}

// Frame draws an image in nine slices, so that its corners keep their shape. They
// are corner texels of the image a side, and drawn as side pixels.
func (l *List) Frame(r Rect, src Source, view View, corner, side float32, tint Color) {
	width, height := src.Size()
	cuts := func(start, length, edge float32) [4]float32 {
		edge = min(edge, length/2)
		return [4]float32{start, start + edge, start + length - edge, start + length}
	}
	side = float32(int(fitRadius(r, side)))
	x, y := cuts(r.X, r.W, side), cuts(r.Y, r.H, side)
	u, v := cuts(0, 1, corner/float32(width)), cuts(0, 1, corner/float32(height))
	for i := range 9 {
		part := func(x, y [4]float32) Rect { return Rect{x[i%3], y[i/3], x[i%3+1] - x[i%3], y[i/3+1] - y[i/3]} }
		l.add(state{imageKind, src, view}, &quad{bounds: part(x, y), shape: part(x, y), uv: part(u, v), color: tint})
	}
}

// MaxBlur is the greatest blur of a backdrop, in pixels.
const MaxBlur = 64

// Backdrop starts a layer, and replaces a rectangle with a blurred copy of all
// that was drawn before. The blur is the Gaussian's standard deviation.
func (l *List) Backdrop(r Rect, radius, blur, opacity float32) {
	region := outward(r).Intersect(l.Clip)
	if region.Empty() || !(blur > 0) {
		return
	}
	l.layers = append(l.layers, layer{len(l.batches), region, min(blur, MaxBlur)})
	l.add(state{kind: imageKind}, &quad{bounds: r, shape: r, radius: fitRadius(r, radius), color: Color{255, 255, 255, 255}.Fade(opacity)})
}
