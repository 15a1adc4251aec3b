package svg

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// side returns the size of the fields along an axis: 0 for x, 1 for y.
func (s *stage) side(axis int) int {
	if axis == 0 {
		return s.area.Dx()
	}
	return s.area.Dy()
}

// sweep replaces each row (axis 0) or column (axis 1) of f that is not clear.
// Apply gets the line with pad clear samples on either side and a spare one as
// long, and returns whichever holds the result. Cost is its steps for a sample.
func (s *stage) sweep(f *field, axis, pad int, cost int64, apply func(line, spare []sample) []sample) {
	n, along, across := s.side(axis), 1, s.area.Dx()
	if axis == 1 {
		along, across = across, along
	}
	for i := range s.lines {
		s.lines[i] = slices.Grow(s.lines[i][:0], n+2*pad)[:n+2*pad]
	}
	line, spare := s.lines[0], s.lines[1]
	for j := 0; j < s.side(1-axis) && s.spend(4*int64(n)); j++ {
		pix := f.pix[j*across:]
		var alpha uint16
		for i := range n {
			line[pad+i] = pix[i*along]
			alpha |= line[pad+i][3]
		}
		if alpha == 0 || !s.spend(cost*int64(len(line))) {
			continue
		}
		clear(line[:pad])
		clear(line[pad+n:])
		for i, c := range apply(line, spare)[pad : pad+n] {
			pix[i*along] = c
		}
	}
}

func (b blur) run(s *stage, out, in, _ *field) {
	s.convert(in, out.linear)
	copy(out.pix, in.pix)
	sigmas := s.axes(point(b))
	for axis, sigma := range [2]float64{sigmas.X, sigmas.Y} {
		switch {
		case sigma >= 2:
			s.boxBlur(out, axis, sigma)
		case sigma > 0.1:
			s.gaussianBlur(out, axis, sigma)
		}
	}
}

// boxBlur stands three boxes in for a Gaussian, as Filter Effects prescribes,
// so its time does not depend on sigma.
func (s *stage) boxBlur(f *field, axis int, sigma float64) {
	// A blur far wider than the field spreads it evenly, and a wider one only thins it.
	widest := float64(4 * s.side(axis))
	want := math.Floor(float64(sigma*(3*math.SqrtPi*math.Sqrt2/4)) + 0.5)
	d, gain := int(min(want, widest)), min(widest/want, 1)
	before, after := d/2, (d-1)/2
	s.sweep(f, axis, d, 10, func(line, spare []sample) []sample {
		boxPass(spare, line, before, after, 1)
		boxPass(line, spare, after, before, 1)
		boxPass(spare, line, before, before, gain)
		return spare
	})
}

// boxPass sets each sample of dst to gain times the mean of src from before to
// after it, where src is clear beyond its ends.
func boxPass(dst, src []sample, before, after int, gain float64) {
	const shift = 40
	factor := uint64(gain * (1 << shift) / float64(before+after+1))
	var r, g, b, a uint64
	for i := -after; i < len(dst); i++ {
		if j := i + after; j < len(src) {
			c := &src[j]
			r, g, b, a = r+uint64(c[0]), g+uint64(c[1]), b+uint64(c[2]), a+uint64(c[3])
		}
		if i < 0 {
			continue
		}
		const half = 1 << (shift - 1)
		out := &dst[i]
		out[0], out[1] = uint16((r*factor+half)>>shift), uint16((g*factor+half)>>shift)
		out[2], out[3] = uint16((b*factor+half)>>shift), uint16((a*factor+half)>>shift)
		if j := i - before; j >= 0 {
			c := &src[j]
			r, g, b, a = r-uint64(c[0]), g-uint64(c[1]), b-uint64(c[2]), a-uint64(c[3])
		}
	}
}

// gaussianBlur convolves with the true kernel, for a sigma below 2.
func (s *stage) gaussianBlur(f *field, axis int, sigma float64) {
	radius := int(math.Ceil(3 * sigma))
	bell := func(i int) float64 { return exact.Exp(-float64(i*i) / (2 * sigma * sigma)) }
	sum := 0.0
	for i := -radius; i <= radius; i++ {
		sum += bell(i)
	}
	weights := make([]uint32, 2*radius+1)
	weights[radius] = 1 << 16
	for i := 1; i <= radius; i++ {
		w := uint32(bell(i) / sum * (1 << 16))
		weights[radius-i], weights[radius+i] = w, w
		weights[radius] -= 2 * w
	}
	s.sweep(f, axis, radius, int64(2*len(weights)), func(line, spare []sample) []sample {
		for i := range len(line) - 2*radius {
			var r, g, b, a uint32
			for k, w := range weights {
				c := &line[i+k]
				r, g, b, a = r+uint32(c[0])*w, g+uint32(c[1])*w, b+uint32(c[2])*w, a+uint32(c[3])*w
			}
			spare[i+radius] = sample{uint16((r + 1<<15) >> 16), uint16((g + 1<<15) >> 16), uint16((b + 1<<15) >> 16), uint16((a + 1<<15) >> 16)}
		}
		return spare
	})
}

func (m morphology) run(s *stage, out, in, _ *field) {
	s.convert(in, out.linear)
	copy(out.pix, in.pix)
	radii := s.axes(m.radius)
	for axis, r := range [2]float64{radii.X, radii.Y} {
		radius := int(math.Round(clamp(r, 0, float64(s.side(axis)))))
		if radius == 0 {
			continue
		}
		// Each pass nearly doubles the run of samples that one stands for.
		var strides []int
		for run := 1; run <= 2*radius; run += strides[len(strides)-1] {
			strides = append(strides, min(run, 2*radius+1-run))
		}
		s.sweep(out, axis, radius, int64(4*len(strides)), func(line, spare []sample) []sample {
			for _, stride := range strides {
				for i, far := range line[stride:] {
					for k, v := range far {
						if m.dilate == (v > line[i][k]) {
							line[i][k] = v
						}
					}
				}
			}
			copy(spare[radius:], line)
			return spare
		})
	}
}
