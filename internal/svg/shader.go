package svg

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A shader is a paint made ready for one shape.
type shader struct {
	paint   *paint
	color   rgba   // of a solid paint
	inverse matrix // from pixels to the paint's space
	ramp    []rgba // a gradient's colours, in equal steps from 0 to 1
	source  *layer // a bitmap's level, or a pattern's tile
	opacity uint32 // of the source
	colors  []rgba // of one run of pixels
}

// prepare sets up s for p, whose user space m maps to pixels, and reports
// whether there is anything to paint.
func (r *renderer) prepare(s *shader, p *paint, m matrix, opacity float64) bool {
	s.paint, opacity = p, float64(opacity*p.opacity)
	if p.solid() {
		s.color = premultiply(p.color.R, p.color.G, p.color.B, toByte(float64(p.color.A)/255*opacity))
		return s.color != 0
	}
	m = m.Mul(p.space)
	var ok bool
	if s.inverse, ok = m.Invert(); !ok {
		return false
	}
	if g := p.gradient; g != nil {
		// Two steps to a pixel keep a hard stop in its place.
		s.fillRamp(g.stops, int(clamp(2*m.Stretch(), 64, 2*MaxSide)), opacity)
		return r.spend(int64(15*len(s.ramp) + len(g.stops)))
	}
	if p.pattern != nil {
		s.source, s.opacity = &p.tile, uint32(toByte(opacity))
		return true
	}
	levels, err := p.bitmap.levels()
	if err != nil {
		r.err = err
		return false
	}
	level := 0
	for ; !p.nearest && level < len(levels)-1 && math.Abs(s.inverse.Det()) > 2; level++ {
		s.inverse = outline.Scale(0.5, 0.5).Mul(s.inverse)
	}
	s.source, s.opacity = &levels[level], uint32(toByte(opacity))
	return true
}

func (s *shader) fillRamp(stops []stop, steps int, opacity float64) {
	s.ramp = slices.Grow(s.ramp[:0], steps+1)[:steps+1]
	alpha := func(s *stop) float64 { return float64(float64(s.color.A) * s.opacity * opacity) }
	next := 0
	for i := range s.ramp {
		t := float64(i) / float64(steps)
		// Entry 0 also stands for all that comes before the gradient.
		for next < len(stops) && stops[next].offset <= t && i > 0 {
			next++
		}
		a, b, share := &stops[max(next-1, 0)], &stops[min(next, len(stops)-1)], 0.0
		if a != b {
			share = (t - a.offset) / (b.offset - a.offset)
		}
		mix := func(x, y float64) uint8 { return uint8(x + float64((y-x)*share) + 0.5) }
		s.ramp[i] = premultiply(mix(float64(a.color.R), float64(b.color.R)), mix(float64(a.color.G), float64(b.color.G)),
			mix(float64(a.color.B), float64(b.color.B)), mix(alpha(a), alpha(b)))
	}
}

// row paints the spans of row y, and returns the steps of work that took.
func (s *shader) row(dst *layer, y int, spans []outline.Span) (work int64) {
	left := int32(dst.rect.Min.X)
	row := dst.row(y, dst.rect.Min.X, dst.rect.Max.X)
	if s.paint.solid() {
		for _, span := range spans {
			switch run := row[span.X0-left : span.X1-left]; {
			case len(run) == 1:
				run[0] = over(scale(s.color, uint32(span.Cover)), run[0])
			default:
				fillRow(run, scale(s.color, uint32(span.Cover)))
				work += int64(len(run))
			}
		}
		return work
	}
	for _, span := range spans {
		n := int(span.X1 - span.X0)
		s.colors = slices.Grow(s.colors[:0], n)[:n]
		start := s.inverse.Apply(point{X: float64(span.X0) + 0.5, Y: float64(y) + 0.5})
		step, cover := point{X: s.inverse.A, Y: s.inverse.B}, uint32(span.Cover)
		switch g := s.paint.gradient; {
		case g == nil:
			s.sample(start, step)
			cover = scale(cover, s.opacity)
		case g.radial:
			s.radial(g, start, step)
		default:
			t := start.X
			for i := range s.colors {
				s.colors[i] = s.lookUp(t, g.spread)
				t += step.X
			}
		}
		overRow(row[span.X0-left:span.X1-left], s.colors, cover)
		work += 10 * int64(n)
	}
	return work
}

func (s *shader) lookUp(t float64, mode spread) rgba {
	if mode != padSpread {
		t = repeat(t, mode)
	}
	if !(t > 0) {
		return s.ramp[0]
	}
	last := len(s.ramp) - 1
	if t >= 1 {
		return s.ramp[last]
	}
	return s.ramp[int(float64(t*float64(last))+0.5)]
}

func repeat(t float64, mode spread) float64 {
	if mode == repeatSpread {
		return t - math.Floor(t)
	}
	return 1 - math.Abs(t-float64(2*math.Floor(t/2))-1)
}

// radial gives each pixel the largest t whose circle, on the way from the focal
// one to the unit circle, passes through it: a root of a·t² - 2b·t + c.
func (s *shader) radial(g *gradient, p, step point) {
	if g.focus == (point{}) && g.focalRadius == 0 {
		for i := range s.colors {
			s.colors[i] = s.lookUp(p.Len(), g.spread)
			p = p.Add(step)
		}
		return
	}
	r0, growth := g.focalRadius, 1-g.focalRadius
	a := g.focus.Dot(g.focus) - float64(growth*growth)
	p = p.Sub(g.focus)
	for i := range s.colors {
		b, c := float64(r0*growth)-p.Dot(g.focus), p.Dot(p)-float64(r0*r0)
		root := math.Copysign(math.Sqrt(float64(b*b)-float64(a*c)), a)
		t := (b + root) / a
		if math.Abs(a) < 1e-9 {
			t = c / (2 * b)
		} else if r0+float64(t*growth) < 0 {
			t = (b - root) / a
		}
		if s.colors[i] = 0; r0+float64(t*growth) >= 0 {
			s.colors[i] = s.lookUp(t, g.spread)
		}
		p = p.Add(step)
	}
}

// sample reads the source. Outside it a tile repeats, and a bitmap's edge pixels go on.
func (s *shader) sample(p, step point) {
	w, h := s.source.rect.Dx(), s.source.rect.Dy()
	// split returns the two pixels around x, and the second one's weight in 256.
	split := func(x float64, n int) (int, int, uint64) {
		if s.paint.nearest {
			x = math.Floor(x) + 0.5
		}
		if s.paint.pattern != nil {
			fixed := (int(clamp(repeat((x-0.5)/float64(n), repeatSpread), 0, 1)*float64(n<<9)) + 1) >> 1
			return fixed >> 8 % n, (fixed>>8 + 1) % n, uint64(fixed & 0xff)
		}
		fixed := int(clamp(x-0.5, 0, float64(n-1)) * 256)
		return fixed >> 8, min(fixed>>8+1, n-1), uint64(fixed & 0xff)
	}
	mix := func(a, b, weight uint64) uint64 { return (a*(256-weight) + b*weight + 0x80*eachLane) >> 8 & lowBytes }
	for i := range s.colors {
		x0, x1, wx := split(p.X, w)
		y0, y1, wy := split(p.Y, h)
		upper, lower := s.source.pix[y0*w:], s.source.pix[y1*w:]
		s.colors[i] = narrow(mix(mix(widen(upper[x0]), widen(upper[x1]), wx), mix(widen(lower[x0]), widen(lower[x1]), wx), wy))
		p = p.Add(step)
	}
}
