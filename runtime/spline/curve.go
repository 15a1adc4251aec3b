package spline

import (
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// steps is into how many parts of known length each segment is cut.
const steps = 16

// A curve is cubic Bézier segments with a table of their lengths.
type curve struct {
	segments [][4]space.Vec
	// lengths holds the distance at each step of each segment, and at the end.
	lengths []float32
}

func (c *curve) build(s *resource.Spline) {
	c.segments, c.lengths = c.segments[:0], append(c.lengths[:0], 0)
	n := len(s.Points)
	count := n - 1
	if s.Closed || n == 1 {
		count = n
	}
	var total float64
	for i := range max(count, 0) {
		j := (i + 1) % n
		from, to := space.Vec(s.Points[i].Position), space.Vec(s.Points[j].Position)
		reach := to.Sub(from).Length() / 3
		c.segments = append(c.segments, [4]space.Vec{from, from.Add(handle(s, i, reach)), to.Sub(handle(s, j, reach)), to})
		for k := range steps {
			total += float64(lengthOf(&c.segments[i], float32(k)/steps, float32(k+1)/steps))
			c.lengths = append(c.lengths, float32(total))
		}
	}
}

// handle returns a point's handle toward the next. One that is chosen halves the
// turn there, and is as long as suits the segment, so that a short one makes no loop.
func handle(s *resource.Spline, i int, reach float32) space.Vec {
	p, n := &s.Points[i], len(s.Points)
	if p.Corner {
		return space.Vec{}
	}
	if p.Handle != [3]float32{} {
		return p.Handle
	}
	var way space.Vec
	if i > 0 || s.Closed {
		way = space.Vec(p.Position).Sub(s.Points[(i+n-1)%n].Position).Unit()
	}
	if i < n-1 || s.Closed {
		way = way.Add(space.Vec(s.Points[(i+1)%n].Position).Sub(p.Position).Unit())
	}
	return way.Unit().Scale(reach)
}

// evaluate returns a segment's point and velocity at a parameter.
func evaluate(s *[4]space.Vec, t float32) (point, velocity space.Vec) {
	middle := s[1].Lerp(s[2], t)
	a, b := s[0].Lerp(s[1], t).Lerp(middle, t), middle.Lerp(s[2].Lerp(s[3], t), t)
	return a.Lerp(b, t), b.Sub(a).Scale(3)
}

// lengthOf integrates the speed by Gauss and Legendre's rule of three points.
func lengthOf(s *[4]space.Vec, from, to float32) (sum float32) {
	for _, node := range [...][2]float32{{0.11270167, 5.0 / 18}, {0.5, 8.0 / 18}, {0.88729833, 5.0 / 18}} {
		_, velocity := evaluate(s, from+(to-from)*node[0])
		sum += velocity.Length() * node[1]
	}
	return sum * (to - from)
}

func (c *curve) length() float32 { return c.lengths[len(c.lengths)-1] }

// at returns the point and the direction at a distance, which is held to the curve.
func (c *curve) at(distance float32) (point, direction space.Vec) {
	if len(c.segments) == 0 {
		return space.Vec{}, space.Vec{}
	}
	i, _ := slices.BinarySearch(c.lengths, distance)
	i = min(max(i-1, 0), len(c.lengths)-2)
	s, start, want := &c.segments[i/steps], float32(i%steps)/steps, distance-c.lengths[i]
	low, high := start, start+1.0/steps
	t := low
	if span := c.lengths[i+1] - c.lengths[i]; span > 0 && want > 0 {
		t += min(want/span, 1) / steps
		// Newton's method, which halves the interval where it would leave it, as at a corner.
		for range 8 {
			_, velocity := evaluate(s, t)
			over := lengthOf(s, start, t) - min(want, span)
			if max(over, -over) <= span*1e-4 {
				break
			}
			if over > 0 {
				high = t
			} else {
				low = t
			}
			if t -= over / velocity.Length(); !(t > low && t < high) {
				t = (low + high) / 2
			}
		}
	}
	point, _ = evaluate(s, t)
	_, direction = evaluate(s, min(max(t, 1e-3), 1-1e-3)) // A corner itself has none.
	return point, direction.Unit()
}

// nearest returns the distance at which the curve comes nearest to a point.
func (c *curve) nearest(p space.Vec) float32 {
	if len(c.segments) == 0 {
		return 0
	}
	best, gap := float32(0), c.segments[0][0].Sub(p).Length()
	from := c.segments[0][0]
	for i := range len(c.lengths) - 1 {
		to, _ := evaluate(&c.segments[i/steps], float32(i%steps+1)/steps)
		if chord := to.Sub(from); chord != (space.Vec{}) {
			share := min(max(p.Sub(from).Dot(chord)/chord.Dot(chord), 0), 1)
			if d := from.Lerp(to, share).Sub(p).Length(); d < gap {
				best, gap = c.lengths[i]+share*(c.lengths[i+1]-c.lengths[i]), d
			}
		}
		from = to
	}
	// The chords only come near; slide along the curve itself while that gains.
	point, direction := c.at(best)
	for range 8 {
		next := min(max(best+p.Sub(point).Dot(direction), 0), c.length())
		q, way := c.at(next)
		if q.Sub(p).Length() >= point.Sub(p).Length() {
			break
		}
		best, point, direction = next, q, way
	}
	return best
}
