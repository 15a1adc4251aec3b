package svg

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// An effect is what a filter primitive does.
type effect interface {
	// run fills out, which is clear and marked with the colour space to work in,
	// from as many inputs as the effect takes. It may convert them.
	run(s *stage, out, a, b *field)
}

func (sourceGraphic) run(s *stage, out, _, _ *field) {
	l := s.layer(s.area)
	s.content(s.node, s.m, &l, s.area, 1)
	if s.line = s.node.line; s.spend(2 * int64(len(l.pix))) {
		for i, c := range l.pix {
			out.pix[i] = sampleOf(c)
		}
	}
	s.layers.put(s.renderer, l.pix)
}

func (f flood) run(s *stage, out, _, _ *field) {
	c := premultiplied([4]float64{float64(f.color.R) / 255, float64(f.color.G) / 255, float64(f.color.B) / 255, float64(f.color.A) / 255 * f.opacity})
	if c[3] != 0 {
		out.linear = false
		s.each(out.pix, out.pix, 1, func(sample) sample { return c })
	}
}

func (o offset) run(s *stage, out, in, _ *field) {
	out.linear = in.linear
	copy(out.pix, in.pix)
	d := s.m.ApplyVector(point(o))
	for axis, shift := range [2]float64{d.X, d.Y} {
		size := float64(s.side(axis))
		fixed := int(math.Round(clamp(shift, -size, size) * 256))
		if fixed == 0 {
			continue
		}
		whole, part := fixed>>8, uint32(fixed&0xff)*257
		pad := max(whole, -whole) + 1
		s.sweep(out, axis, pad, 6, func(line, spare []sample) []sample {
			for i := pad; i < len(line)-pad; i++ {
				if spare[i] = line[i-whole]; part != 0 && spare[i] != line[i-whole-1] {
					spare[i] = weigh(spare[i], full-part, line[i-whole-1], part)
				}
			}
			return spare
		})
	}
}

func (m colorMatrix) run(s *stage, out, in, _ *field) {
	// The shadows of most files take only the alpha of their input.
	for i, weight := range m {
		if i%5 < 3 && weight != 0 {
			s.convert(in, out.linear)
		}
	}
	s.each(out.pix, in.pix, 15, func(c sample) sample {
		v := c.straight()
		var mixed [4]float64
		for k := range mixed {
			row := m[5*k:][:5]
			mixed[k] = float64(row[0]*v[0]) + float64(row[1]*v[1]) + float64(row[2]*v[2]) + float64(row[3]*v[3]) + row[4]
		}
		return premultiplied(mixed)
	})
}

// A curve is the transfer function of one channel.
type curve struct {
	kind              string
	table             []float64
	gain, power, bias float64
}

func (c *curve) at(x float64) float64 {
	n := len(c.table)
	switch {
	case c.kind == "linear":
		return float64(c.gain*x) + c.bias
	case c.kind == "gamma":
		return float64(c.gain*exact.Pow(x, c.power)) + c.bias
	case c.kind == "discrete" && n > 0:
		return c.table[min(int(x*float64(n)), n-1)]
	case c.kind == "table" && n > 0:
		whole, part := math.Modf(float64(x * float64(n-1)))
		i := int(whole)
		return c.table[i] + float64((c.table[min(i+1, n-1)]-c.table[i])*part)
	}
	return x
}

func (t *transfer) run(s *stage, out, in, _ *field) {
	s.convert(in, out.linear)
	cost := int64(25)
	for k := range t {
		if t[k].kind == "gamma" {
			cost += 40
		}
	}
	s.each(out.pix, in.pix, cost, func(c sample) sample {
		v := c.straight()
		for k := range v {
			v[k] = t[k].at(v[k])
		}
		return premultiplied(v)
	})
}

func (mode blendMode) run(s *stage, out, a, b *field) {
	s.convert(a, out.linear)
	s.convert(b, out.linear)
	s.eachPair(out.pix, a.pix, b.pix, 6+mode.cost(), mode.apply)
}

// An operator is one of feComposite.
type operator uint8

const (
	overOperator operator = iota
	inOperator
	outOperator
	atopOperator
	xorOperator
	lighterOperator
	arithmeticOperator
)

func (c composite) run(s *stage, out, a, b *field) {
	s.convert(a, out.linear)
	if c.operator != inOperator && c.operator != outOperator {
		s.convert(b, out.linear)
	}
	s.eachPair(out.pix, a.pix, b.pix, 12, c.apply)
}

func (c composite) apply(a, b sample) sample {
	alphaA, alphaB := uint32(a[3]), uint32(b[3])
	switch c.operator {
	case overOperator:
		return weigh(a, full, b, full-alphaA)
	case inOperator:
		return weigh(a, alphaB, b, 0)
	case outOperator:
		return weigh(a, full-alphaB, b, 0)
	case atopOperator:
		return weigh(a, alphaB, b, full-alphaA)
	case xorOperator:
		return weigh(a, full-alphaB, b, full-alphaA)
	case lighterOperator:
		return weigh(a, full, b, full)
	default:
		var out sample
		for k := range out {
			x, y := float64(a[k])/full, float64(b[k])/full
			out[k] = quantize(float64(c.k[0]*x*y) + float64(c.k[1]*x) + float64(c.k[2]*y) + c.k[3])
		}
		return sample{min(out[0], out[3]), min(out[1], out[3]), min(out[2], out[3]), out[3]}
	}
}
