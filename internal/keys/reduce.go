package keys

import (
	"context"
	"math"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// Reduce returns the curve with only some of its keys, the first and the last
// among them. At no time is it farther from c than tolerance: a distance for
// translations, an angle in radians for rotations, and otherwise the change of
// any one component. Zero keeps every key. It takes n log n steps at the most, and
// its only error is ctx's.
func (c *Curve) Reduce(ctx context.Context, tolerance float64) (Curve, error) {
	if tolerance <= 0 || len(c.Times) <= 2 {
		return *c, nil
	}
	r := reducer{Curve: c, ctx: ctx, width: c.Width(), limit: tolerance}
	if c.Kind == Rotation {
		r.limit = 2 * exact.Sin(min(tolerance, math.Pi)/4) // The chord between the quaternions.
	}
	r.gaps = make([]float64, 4*r.width)
	reduced := Curve{Kind: c.Kind, Interpolation: c.Interpolation}
	size, last := len(c.Values)/len(c.Times), len(c.Times)-1
	for key := 0; ; key = r.reach(key) {
		if r.cancelled() {
			return Curve{}, ctx.Err()
		}
		reduced.Times = append(reduced.Times, c.Times[key])
		reduced.Values = append(reduced.Values, c.Values[key*size:][:size]...)
		if key == last {
			return reduced, ctx.Err()
		}
	}
}

type reducer struct {
	*Curve
	ctx   context.Context
	work  int
	width int
	limit float64
	gaps  []float64 // Scratch for four values.
}

// cancelled counts one key's work, and now and then asks the context.
func (r *reducer) cancelled() bool {
	if r.work += r.width; r.work < 1<<14 {
		return false
	}
	if r.ctx.Err() != nil {
		return true
	}
	r.work = 0
	return false
}

// reach returns a late key that can follow from directly. It doubles the stride
// while that fits, and then halves the gap to the stride that did not.
func (r *reducer) reach(from int) int {
	good, last := from+1, len(r.Times)-1
	bad := last + 1
	for bad-good > 1 {
		to := (good + bad) / 2
		if bad > last {
			to = min(2*good-from, last)
		}
		if r.fits(from, to) {
			good = to
		} else {
			bad = to
		}
	}
	return good
}

// fits reports whether the keys between two can be dropped.
func (r *reducer) fits(from, to int) bool {
	switch {
	case r.Interpolation == Step:
		return r.every(from+1, to, func(key int) bool { return r.blendFits(from, from, 0, key) })
	case r.span(from, to) == 0:
		return true // No time shows them.
	case r.Interpolation == Cubic:
		return r.every(from, to, func(key int) bool { return r.cubicFits(from, to, key) })
	case r.Kind == Rotation:
		return r.arcFits(from, to)
	default:
		// Two lines are farthest apart at an end of one.
		return r.every(from+1, to, func(key int) bool { return r.blendFits(from, to, r.share(from, to, r.Times[key]), key) })
	}
}

func (r *reducer) every(from, to int, fits func(key int) bool) bool {
	for key := from; key < to; key++ {
		if r.cancelled() || !fits(key) {
			return false
		}
	}
	return true
}

// within reports whether a difference between two values is at most limit.
func (r *reducer) within(gap []float64, limit float64) bool {
	var size float64
	for _, x := range gap {
		if r.Kind == Translation || r.Kind == Rotation {
			size += float64(x * x)
		} else {
			size = max(size, x*x)
		}
	}
	return limit > 0 && size <= limit*limit
}

// near is within for rotations, of which q and -q are the same.
func (r *reducer) near(p, q quaternion, limit float64) bool {
	gap := p.blend(1, q, -math.Copysign(1, p.dot(q)))
	return r.within(gap[:], limit)
}

// blendFits compares a key with a linear blend of two. Rotations are not blended.
func (r *reducer) blendFits(from, to int, share float64, key int) bool {
	a, b, value := r.value(from, r.width), r.value(to, r.width), r.value(key, r.width)
	if r.Kind == Rotation {
		return r.near(unit(a), unit(value), r.limit)
	}
	for i, x := range value {
		r.gaps[i] = lerp(a[i], b[i], share) - float64(x)
	}
	return r.within(r.gaps[:r.width], r.limit)
}

func (r *reducer) arcFits(from, to int) bool {
	whole := newArc(r.value(from, 4), r.value(to, 4))
	if whole.cosine < 0.01 {
		return false // Near a half turn, rounding would decide which way is the short one.
	}
	before, here := whole.from, unit(r.value(from+1, 4))
	return r.every(from+1, to, func(key int) bool {
		after := unit(r.value(key+1, 4))
		// Two arcs bulge apart between their ends, by the secant of half their angle.
		cosine := min(math.Abs(here.dot(before)), math.Abs(here.dot(after)))
		fits := cosine > r.limit+r.limit && r.near(whole.at(r.share(from, to, r.Times[key])), here, r.limit*math.Sqrt((1+cosine)/2))
		before, here = here, after
		return fits
	})
}

// cubicFits compares the piece after a key with that part of the piece between
// two. They differ by a cubic, which stays among its four Bézier control points.
func (r *reducer) cubicFits(from, to, key int) bool {
	start, end := r.share(from, to, r.Times[key]), r.share(from, to, r.Times[key+1])
	width := r.width
	var controls [4]quaternion // The old piece's, if it is a rotation.
	for i := range width {
		whole, piece := r.hermite(from, to, i, width), r.hermite(key, key+1, i, width)
		for j, now := range whole.controls(start, end) {
			was := piece.controls(0, 1)[j]
			if r.gaps[j*width+i] = now - was; r.Kind == Rotation {
				controls[j][i] = was
			}
		}
	}
	limit := r.limit
	if r.Kind == Rotation {
		// Scaling to length one magnifies the gap where the quaternion is short.
		axis := unit(r.value(key, 4))
		shortest := min(axis.dot(controls[0]), axis.dot(controls[1]), axis.dot(controls[2]), axis.dot(controls[3]))
		limit *= shortest * math.Sqrt(1-float64(limit*limit/4))
	}
	for j := range 4 {
		if !r.within(r.gaps[j*width:][:width], limit) {
			return false
		}
	}
	return true
}

// controls returns the Bézier control points of the part from start to end.
func (p cubic) controls(start, end float64) [4]float64 {
	first, out := p.at(start)
	last, in := p.at(end)
	third := (end - start) / 3
	return [4]float64{first, first + float64(out*third), last - float64(in*third), last}
}
