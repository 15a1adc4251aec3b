package svg

import (
	"cmp"
	"context"
	"image"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// A picture is drawn in bands of rows, which bounds the size of its layers and
// lets workers share it. Filters draw a margin around each band, so theirs are larger.
const (
	bandPixels         = 1 << 20
	filteredBandPixels = 4 << 20
)

// layerBudget returns the most bytes of layers that one band may hold at once.
func layerBudget(pixels int) int { return 64<<20 + 96*pixels }

// Memory estimates the bytes that parsing and rendering hold, besides the
// picture itself, for SVG text of the given size.
func Memory(width, height int, textSize, imagePixels int64) int64 {
	return 1<<20 + 32*textSize + 10*imagePixels + 48*min(int64(width)*int64(height), filteredBandPixels)
}

// Render draws d, scaled to fill it, into the 8-bit image dst, and sets every
// byte of it. The sides of dst must be from 1 to [MaxSide]. If parallel is not
// nil, it must call do for each i below n, and may do so from several goroutines.
func (d *Drawing) Render(ctx context.Context, dst *pixel.Image, parallel func(n int, do func(i int))) error {
	rows := bandPixels / dst.Width
	if d.filtered {
		rows = filteredBandPixels / dst.Width
	}
	errs := make([]error, (dst.Height+rows-1)/rows)
	var failed atomic.Int64 // 1 + a band that failed
	do := func(i int) {
		// Earlier bands go on, so that the error is always that of the first.
		if f := failed.Load(); f != 0 && f <= int64(i) {
			return
		}
		if errs[i] = d.renderBand(ctx, dst, image.Rect(0, i*rows, dst.Width, min((i+1)*rows, dst.Height))); errs[i] != nil {
			failed.Store(int64(i + 1))
		}
	}
	if parallel != nil && len(errs) > 1 {
		parallel(len(errs), do)
	} else {
		for i := range errs {
			do(i)
		}
	}
	return cmp.Or(errs...)
}

// view returns the map from the drawing to a picture of the given size.
func (d *Drawing) view(width, height int) matrix {
	return outline.Scale(float64(width)/d.Width, float64(height)/d.Height)
}

func (d *Drawing) renderBand(ctx context.Context, dst *pixel.Image, band image.Rectangle) error {
	r := d.newRenderer(ctx, band.Dx()*band.Dy(), max(dst.Width, dst.Height))
	defer r.recycle()
	l := r.layer(band)
	if d.root != nil {
		r.draw(d.root, d.view(dst.Width, dst.Height), &l, band)
	}
	unpremultiply(dst.U8[4*band.Min.Y*dst.Width:], l.pix)
	r.layers.put(r, l.pix)
	return r.err
}

// A renderer draws one band. Its buffers serve one band after another.
type renderer struct {
	ctx    context.Context
	err    error
	line   int   // of the node being drawn
	work   int64 // the steps left, each about a nanosecond
	check  int64 // the work at which ctx is next looked at
	room   int   // the bytes left for layers
	margin int   // the farthest that a filter looks beyond the band

	filler  outline.Filler
	stroker outline.Stroker
	stroked outline.Path
	shader  shader
	layers  pool[rgba]
	fields  pool[sample]
	lines   [2][]sample
}

var renderers sync.Pool

// newRenderer returns one whose budget lets every few dozen bytes of the file
// paint all the pixels, and any file paint them some hundred times.
func (d *Drawing) newRenderer(ctx context.Context, pixels, side int) *renderer {
	r, _ := renderers.Get().(*renderer)
	if r == nil {
		r = new(renderer)
	}
	r.ctx, r.err, r.room, r.margin = ctx, nil, layerBudget(pixels), max(side, 256)
	r.work = 1<<28 + 256*int64(pixels) + int64(d.textSize)*int64(1024+pixels/16)
	r.check = r.work
	return r
}

func (r *renderer) recycle() {
	r.ctx, r.shader.paint, r.shader.source = nil, nil, nil
	renderers.Put(r)
}

// spend reports whether drawing may go on after n more steps.
func (r *renderer) spend(n int64) bool {
	if r.work -= n; r.work < r.check && r.err == nil {
		r.check, r.err = max(r.work-1<<22, 0), r.ctx.Err()
		if r.work < 0 {
			r.refuse("the drawing takes far more painting than the size of its file accounts for")
		}
	}
	return r.err == nil
}

func (r *renderer) refuse(cause string) {
	if r.err == nil {
		r.err = diag.Errorf(CodeLimit, "%s", cause).At("line %d", r.line).Fix("simplify it, or choose a smaller size with width=N")
	}
}

// A pool keeps the buffers that are not in use.
type pool[T rgba | sample] struct{ free [][]T }

func (*pool[T]) bytes(n int) int {
	if _, wide := any(*new(T)).(sample); wide {
		return 8 * n
	}
	return 4 * n
}

// get returns n zeros, or nil once drawing has failed.
func (p *pool[T]) get(r *renderer, n int) []T {
	if r.room -= p.bytes(n); r.room < 0 {
		r.refuse("groups, masks and filters nest too deeply to draw at this size")
	}
	if !r.spend(int64(p.bytes(n) / 8)) {
		return nil
	}
	// Buffers are taken and returned in nested order, so the last one tends to fit.
	if last := len(p.free) - 1; last >= 0 {
		s := p.free[last]
		if p.free = p.free[:last]; cap(s) >= n {
			clear(s[:n])
			return s[:n]
		}
	}
	return make([]T, n)
}

func (p *pool[T]) put(r *renderer, s []T) {
	const maxFree = 8
	if r.room += p.bytes(len(s)); s != nil && len(p.free) < maxFree {
		p.free = append(p.free, s)
	}
}

func (r *renderer) layer(area image.Rectangle) layer {
	return layer{r.layers.get(r, area.Dx()*area.Dy()), area}
}

// draw paints n, whose parent's space m maps to pixels, on the part clip of dst.
func (r *renderer) draw(n *node, m matrix, dst *layer, clip image.Rectangle) {
	r.line = n.line
	m = m.Mul(n.transform)
	area := pixelBox(m.ApplyRect(n.extent)).Intersect(clip)
	if !r.spend(100) || area.Empty() || n.opacity == 0 {
		return
	}
	clipped := n.clip != nil && !n.clip.covers(m, pixelRect(area))
	if !clipped && n.mask == nil && n.filter == nil && n.blend == normalBlend && !n.isolated {
		if s := n.shape; n.opacity == 1 || s != nil && s.fill.visible() != s.stroke.visible() {
			r.content(n, m, dst, area, n.opacity)
			return
		}
	}
	l := r.layer(area)
	defer r.layers.put(r, l.pix)
	if n.filter != nil {
		r.filter(n, m, &l)
	} else {
		r.content(n, m, &l, area, 1)
	}
	if clipped {
		r.keep(&l, n.clip, m, false)
	}
	if n.mask != nil {
		r.keep(&l, n.mask, m, !n.alphaMask)
	}
	r.line = n.line
	for y := area.Min.Y; y < area.Max.Y && r.spend(int64(area.Dx())*n.blend.cost()); y++ {
		n.blend.row(dst.row(y, area.Min.X, area.Max.X), l.row(y, area.Min.X, area.Max.X), uint32(toByte(n.opacity)))
	}
}

func pixelRect(area image.Rectangle) rect {
	return box(float64(area.Min.X), float64(area.Min.Y), float64(area.Dx()), float64(area.Dy()))
}

// covers reports whether the clip n is one rectangle that holds all of area,
// which is in pixels. Most clips are the frame of the drawing, and need no layer.
func (n *node) covers(m matrix, area rect) bool {
	m = m.Mul(n.transform)
	switch {
	case n.clip != nil && !n.clip.covers(m, area):
		return false
	case len(n.children) == 1:
		return n.children[0].covers(m, area)
	case n.shape == nil || !n.shape.isRect || !n.shape.fill.visible():
		return false
	}
	inverse, ok := m.Invert()
	inside := inverse.ApplyRect(area.Grow(-1.0 / 256))
	return ok && inside.Valid() && n.shape.bounds.Union(inside) == n.shape.bounds
}

// keep multiplies l by a clip or a mask.
func (r *renderer) keep(l *layer, by *node, m matrix, luminance bool) {
	mask := r.layer(l.rect)
	r.draw(by, m, &mask, l.rect)
	if r.spend(2 * int64(len(l.pix))) {
		maskRow(l.pix, mask.pix, luminance)
	}
	r.layers.put(r, mask.pix)
}

// content paints the shape or the children of n, without its effects.
func (r *renderer) content(n *node, m matrix, dst *layer, clip image.Rectangle, opacity float64) {
	for _, c := range n.children {
		r.draw(c, m, dst, clip)
	}
	s := n.shape
	if s == nil {
		return
	}
	for _, stroke := range [2]bool{s.strokeFirst, !s.strokeFirst} {
		with := &s.fill
		if stroke {
			with = &s.stroke
		}
		if with.pattern != nil && with.visible() { // First, since drawing it uses the same buffers.
			with = new(r.develop(*with, m, n.extent, clip))
			r.line = n.line
		}
		switch {
		case !with.visible():
		case !stroke:
			r.fill(&s.path, m, s.rule, s.crisp, with, opacity, dst, clip)
		case r.stroke(&r.stroked, s, m):
			r.fill(&r.stroked, m, outline.NonZero, s.crisp, with, opacity, dst, clip)
		}
		r.layers.put(r, with.tile.pix)
	}
}

// stroke sets out to the outline of the stroke of s, fine enough to be mapped by m.
func (r *renderer) stroke(out *outline.Path, s *shape, m matrix) bool {
	stretch := m.Stretch()
	if r.err != nil || !(stretch > 0 && stretch <= math.MaxFloat64) {
		return false
	}
	out.Reset()
	r.stroker.Work = 0
	if err := r.stroker.Stroke(out, &s.path, s.pen, outline.Tolerance/stretch); err != nil {
		r.refuse(err.Error())
	}
	return r.spend(50 * (r.stroker.Work + int64(len(s.path.Verbs))))
}

func (r *renderer) fill(p *outline.Path, m matrix, rule outline.FillRule, crisp bool, with *paint, opacity float64, dst *layer, clip image.Rectangle) {
	sh := &r.shader
	if !r.spend(30*int64(len(p.Verbs))+int64(clip.Dy())) || !r.prepare(sh, with, m, opacity) {
		return
	}
	r.filler.Work = 0
	err := r.filler.Fill(p, m, rule, clip, func(y int, spans []outline.Span) bool {
		if crisp {
			for i := range spans {
				spans[i].Cover = spans[i].Cover / 128 * 255
			}
		}
		work := sh.row(dst, y, spans) + 8*r.filler.Work
		r.filler.Work = 0
		return r.spend(work)
	})
	if r.spend(8 * r.filler.Work); err != nil {
		r.refuse(err.Error())
	}
}
