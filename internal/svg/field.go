package svg

import (
	"image"
	"math"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// full is a sample's channel at 1.
const full = 0xffff

// A sample is a premultiplied pixel inside a filter. It has 16 bits a channel
// because filters work in linear light, where 8 show bands.
type sample [4]uint16

func sampleOf(c rgba) sample {
	return sample{uint16(c&0xff) * 257, uint16(c>>8&0xff) * 257, uint16(c>>16&0xff) * 257, uint16(c>>24) * 257}
}

func (s sample) rgba() rgba {
	channel := func(k int) rgba { return (rgba(min(s[k], s[3])) + 128) / 257 }
	return channel(0) | channel(1)<<8 | channel(2)<<16 | channel(3)<<24
}

func quantize(x float64) uint16 { return uint16(float64(clamp(x, 0, 1)*full) + 0.5) }

// straight returns the channels from 0 to 1, with colour not scaled by alpha.
func (s sample) straight() [4]float64 {
	if s[3] == 0 {
		return [4]float64{}
	}
	a := float64(s[3])
	return [4]float64{min(float64(s[0])/a, 1), min(float64(s[1])/a, 1), min(float64(s[2])/a, 1), a / full}
}

func premultiplied(c [4]float64) sample {
	a := clamp(c[3], 0, 1)
	return sample{quantize(clamp(c[0], 0, 1) * a), quantize(clamp(c[1], 0, 1) * a), quantize(clamp(c[2], 0, 1) * a), quantize(a)}
}

// weigh returns (a·wa + b·wb) / full.
func weigh(a sample, wa uint32, b sample, wb uint32) (sum sample) {
	for k := range sum {
		sum[k] = uint16(min((uint64(a[k])*uint64(wa)+uint64(b[k])*uint64(wb)+full/2)/full, full))
	}
	return sum
}

// A field is the result of one step of a filter.
type field struct {
	pix    []sample
	linear bool
}

// gammaTables map a channel to sRGB and to linear light, in 4096 steps.
var gammaTables = sync.OnceValue(func() *[2][4097]uint16 {
	t := new([2][4097]uint16)
	for i := range t[0] {
		x := min(float64(i*16)/full, 1)
		encoded, light := float64(x*12.92), x/12.92
		if x > 0.0031308 {
			encoded = float64(1.055*exact.Pow(x, 1/2.4)) - 0.055
		}
		if x > 0.04045 {
			light = exact.Pow((x+0.055)/1.055, 2.4)
		}
		t[0][i], t[1][i] = quantize(encoded), quantize(light)
	}
	return t
})

// convert brings f into linear light or into sRGB.
func (r *renderer) convert(f *field, linear bool) {
	if f.linear == linear {
		return
	}
	table := &gammaTables()[0]
	if f.linear = linear; linear {
		table = &gammaTables()[1]
	}
	r.each(f.pix, f.pix, 10, func(s sample) sample {
		if a := uint32(s[3]); a != 0 {
			for k := range 3 {
				x := min((uint32(s[k])*full+a/2)/a, full)
				y := (uint32(table[x>>4])*(16-x&15) + uint32(table[x>>4+1])*(x&15) + 8) >> 4
				s[k] = uint16((y*a + full/2) / full)
			}
		}
		return s
	})
}

// chunk is how many pixels are worked on between looks at the budget.
const chunk = 1 << 14

// each sets dst to a function of src, which costs the given steps for a pixel.
func (r *renderer) each(dst, src []sample, cost int64, f func(sample) sample) {
	was, now := sample{}, f(sample{})
	for i, s := range src {
		if i%chunk == 0 && !r.spend(cost*int64(min(chunk, len(src)-i))) {
			return
		}
		if s != was {
			was, now = s, f(s)
		}
		dst[i] = now
	}
}

// eachPair is each for two inputs.
func (r *renderer) eachPair(dst, a, b []sample, cost int64, f func(a, b sample) sample) {
	var wasA, wasB sample
	now := f(wasA, wasB)
	for i := range dst {
		if i%chunk == 0 && !r.spend(cost*int64(min(chunk, len(dst)-i))) {
			return
		}
		if a[i] != wasA || b[i] != wasB {
			wasA, wasB = a[i], b[i]
			now = f(wasA, wasB)
		}
		dst[i] = now
	}
}

// A stage is one application of a filter.
type stage struct {
	*renderer
	node *node
	m    matrix          // from user space to pixels
	area image.Rectangle // of every field
}

// axes returns how many pixels a distance along each axis spans.
func (s *stage) axes(d point) point {
	d = s.m.ApplyVector(d)
	return point{X: math.Abs(d.X), Y: math.Abs(d.Y)}
}

// filter paints the filtered content of n on the clear layer dst.
//
// Effects work along the axes of user space, so where m turns those, they run
// upright and the result is turned. One that ends in a wide blur has no detail
// to lose, so it runs small and the result is enlarged.
func (r *renderer) filter(n *node, m matrix, dst *layer) {
	const finestSigma, mostShrink = 8, 1024
	x, y, shrink := point{X: m.A, Y: m.B}, point{X: m.C, Y: m.D}, 1.0
	last := &n.filter.steps[len(n.filter.steps)-1]
	if b, ok := last.effect.(blur); ok {
		shrink = math.Floor(clamp(min(b.X*x.Len(), b.Y*y.Len())/finestSigma, 1, mostShrink))
	}
	if shrink == 1 && math.Abs(x.Y) <= 1e-5*math.Abs(x.X) && math.Abs(y.X) <= 1e-5*math.Abs(y.Y) {
		r.filterUpright(n, m, dst)
		return
	}
	x, y = x.Unit().Mul(shrink), y.Unit().Mul(shrink)
	back, _ := matrix{A: x.X, B: x.Y, C: y.X, D: y.Y}.Invert()
	upright := back.Mul(m)
	toUser, ok := upright.Invert()
	area := pixelBox(intersect(back.ApplyRect(pixelRect(dst.rect)).Grow(2), upright.ApplyRect(last.region)))
	if !ok || area.Empty() {
		return
	}
	result := r.layer(area)
	defer r.layers.put(r, result.pix)
	r.filterUpright(n, upright, &result)
	shown := rectNode(n.line, last.region, paint{
		bitmap:  &bitmap{levels: func() ([]layer, error) { return []layer{result}, nil }},
		space:   toUser.Mul(outline.Translate(float64(area.Min.X), float64(area.Min.Y))),
		opacity: 1,
	})
	r.draw(shown, m, dst, dst.rect)
}

func (r *renderer) filterUpright(n *node, m matrix, dst *layer) {
	s := stage{renderer: r, node: n, m: m}
	steps := n.filter.steps
	// A step that nothing reads is skipped, and a field is freed by its last reader.
	lastUse, reach := make([]int, len(steps)), make([]float64, len(steps))
	lastUse[len(steps)-1] = len(steps)
	farthest := 0.0
	for i := len(steps) - 1; i > 0; i-- {
		if lastUse[i] != 0 {
			need := reach[i] + clamp(s.reach(steps[i].effect), 0, math.MaxFloat32)
			for _, in := range steps[i].inputs {
				lastUse[in], reach[in], farthest = max(lastUse[in], i), max(reach[in], need), max(farthest, need)
			}
		}
	}
	s.area = dst.rect.Inset(-int(min(farthest, float64(r.margin)))).Intersect(pixelBox(m.ApplyRect(n.filter.region)))
	fields := make([]field, len(steps))
	for i, st := range steps {
		if !r.spend(100) || lastUse[i] == 0 {
			continue
		}
		var in [2]*field
		for k, from := range st.inputs {
			in[k] = &fields[from]
		}
		out := &fields[i]
		out.pix, out.linear = r.fields.get(r, s.area.Dx()*s.area.Dy()), st.linear
		if r.err == nil {
			st.effect.run(&s, out, in[0], in[1])
			s.crop(out, pixelBox(m.ApplyRect(st.region)))
		}
		for _, from := range st.inputs {
			if lastUse[from] == i {
				r.fields.put(r, fields[from].pix)
				fields[from].pix = nil
			}
		}
	}
	result := &fields[len(steps)-1]
	r.convert(result, false)
	shown := dst.rect.Intersect(s.area)
	for y := shown.Min.Y; y < shown.Max.Y && r.spend(4*int64(shown.Dx())); y++ {
		out := dst.row(y, shown.Min.X, shown.Max.X)
		for x, c := range s.row(result, y)[shown.Min.X-s.area.Min.X:][:len(out)] {
			out[x] = c.rgba()
		}
	}
	r.fields.put(r, result.pix)
}

func (s *stage) row(f *field, y int) []sample {
	return f.pix[(y-s.area.Min.Y)*s.area.Dx():][:s.area.Dx()]
}

// crop clears f outside keep.
func (s *stage) crop(f *field, keep image.Rectangle) {
	keep = keep.Intersect(s.area)
	for y := s.area.Min.Y; y < s.area.Max.Y && keep != s.area; y++ {
		if row := s.row(f, y); y < keep.Min.Y || y >= keep.Max.Y {
			clear(row)
		} else {
			clear(row[:keep.Min.X-s.area.Min.X])
			clear(row[keep.Max.X-s.area.Min.X:])
		}
	}
}

// reach returns how many pixels away from a pixel e reads its input.
func (s *stage) reach(e effect) float64 {
	var d point
	switch e := e.(type) {
	case blur:
		d = s.axes(point(e)).Mul(3)
	case morphology:
		d = s.axes(e.radius)
	case offset:
		d = s.m.ApplyVector(point(e))
	default:
		return 0
	}
	return max(math.Abs(d.X), math.Abs(d.Y)) + 2
}
