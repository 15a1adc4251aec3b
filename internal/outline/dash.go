package outline

import "math"

// period returns the length after which the dashes repeat, or 0 for a solid stroke.
func (s *Stroke) period() float64 {
	sum := 0.0
	for _, d := range s.Dashes {
		if !(d >= 0) {
			return 0
		}
		sum += d
	}
	if len(s.Dashes)%2 == 1 {
		sum += sum
	}
	if sum > math.MaxFloat64 {
		return 0
	}
	return sum
}

// DashCount estimates from above, without making them, how many dashes the
// stroke of p has beyond one period for each contour.
func (s *Stroke) DashCount(p *Path) float64 {
	period := s.period()
	if period == 0 {
		return 0
	}
	length := 0.0
	for seg := range p.Segments() {
		length += hullSize(&seg)
	}
	return length / period * float64(len(s.Dashes))
}

// A dasher is a position in a stroke's pattern.
type dasher struct {
	lengths []float64
	index   int
	rest    float64 // of the current dash or gap
}

func (d *dasher) on() bool { return d.index%2 == 0 }

func (d *dasher) advance() {
	d.index++
	d.rest = d.lengths[d.index%len(d.lengths)]
}

// traceContour strokes s.contour, which begins at start.
func (s *Stroker) traceContour(start Point, closed bool) {
	if s.spent() {
		return
	}
	s.Work += int64(len(s.style.Dashes) / 8)
	period := s.style.period()
	if period == 0 || len(s.contour) == 0 {
		s.trace(s.contour, closed, start, Point{})
		return
	}
	d := dasher{lengths: s.style.Dashes, rest: s.style.Dashes[0]}
	skip := math.Mod(s.style.DashOffset, period)
	if skip < 0 {
		skip += period
	}
	for ; skip > 0 && skip >= d.rest && d.index < 2*len(d.lengths); d.advance() {
		skip -= d.rest
	}
	if skip > 0 {
		d.rest -= skip
	}

	// A dash that begins a closed contour waits for the one that ends it.
	hold, held := closed && d.on() && d.rest > 0, false
	s.dash = s.dash[:0]
	for i := range s.contour {
		seg := &s.contour[i]
		s.line = seg.Flatten(s.line[:0], s.tolerance/4)
		s.Work += int64(len(s.line) / 4)
		from, t0 := seg.P[0], 0.0
		for j, to := range s.line {
			length, done := to.Sub(from).Len(), 0.0
			for ; length-done > d.rest; d.advance() {
				if s.Work++; s.spent() {
					return
				}
				done += d.rest
				t := (float64(j) + done/length) / float64(len(s.line))
				if d.on() {
					s.extendDash(seg, t0, t)
					if hold {
						s.dash, s.firstDash, hold, held = s.firstDash, s.dash, false, true
					} else {
						s.trace(s.dash, false, seg.At(t), to.Sub(from))
					}
					s.dash = s.dash[:0]
				}
				t0 = t
			}
			d.rest -= length - done
			from = to
		}
		if d.on() {
			s.extendDash(seg, t0, 1)
		}
	}
	if held {
		s.dash = append(s.dash, s.firstDash...)
	}
	if len(s.dash) > 0 {
		s.trace(s.dash, hold, start, Point{})
	}
}

// extendDash adds the part of seg from t0 to t1 to the current dash.
func (s *Stroker) extendDash(seg *Segment, t0, t1 float64) {
	if t0 >= t1 {
		return
	}
	head, _ := seg.Split(t1)
	if _, part := head.Split(t0 / t1); hullSize(&part) > s.tolerance*1e-4 {
		s.dash = append(s.dash, part)
	}
}
