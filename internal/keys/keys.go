// Package keys samples animation curves as glTF defines them, and drops the keys
// that a curve can do without.
//
// Results have the same bits on every machine. Nothing here changes a curve, so
// any number of goroutines may share one.
package keys

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// Interpolation is how a curve passes from one key to the next.
type Interpolation string

// The interpolations, named as tracks name them.
const (
	Step   Interpolation = "step"
	Linear Interpolation = "linear"
	Cubic  Interpolation = "cubic"
)

// Kind is what a curve's values are, named as tracks name their property.
type Kind string

// The kinds.
const (
	Translation Kind = "translation"
	// Rotation is a quaternion, x, y, z, w. Its linear interpolation is spherical
	// and takes the short way, and samples have length one.
	Rotation Kind = "rotation"
	Scale    Kind = "scale"
	Weights  Kind = "weights"
)

// Curve is one or more keys of finite numbers.
type Curve struct {
	Kind          Kind
	Interpolation Interpolation
	// Times do not decrease. Two that are equal make a jump.
	Times []float32
	// Values holds each key's components in turn. A cubic key is an in-tangent,
	// a value and an out-tangent, with tangents in units a second.
	Values []float32
}

// Width returns the number of components in a value.
func (c *Curve) Width() int {
	if c.Interpolation == Cubic {
		return len(c.Values) / (3 * len(c.Times))
	}
	return len(c.Values) / len(c.Times)
}

func (c *Curve) value(key, width int) []float32 {
	if c.Interpolation == Cubic {
		key = 3*key + 1
	}
	return c.Values[key*width:][:width]
}

// Sample writes the value at a time to out, whose length is the curve's width.
// Before the first key and after the last, the curve holds still.
func (c *Curve) Sample(time float32, out []float32) {
	next, _ := slices.BinarySearchFunc(c.Times, time, func(key, time float32) int {
		if key <= time {
			return -1
		}
		return 1
	})
	width := len(out)
	switch key := max(next-1, 0); {
	case next == 0 || next == len(c.Times) || c.Interpolation == Step:
		copy(out, c.value(key, width))
	case c.Interpolation == Cubic:
		share := c.share(key, next, time)
		for i := range out {
			value, _ := c.hermite(key, next, i, width).at(share)
			out[i] = float32(value)
		}
	case c.Kind == Rotation:
		newArc(c.value(key, 4), c.value(next, 4)).at(c.share(key, next, time)).store(out)
		return
	default:
		share, to := c.share(key, next, time), c.value(next, width)
		for i, from := range c.value(key, width) {
			out[i] = float32(lerp(from, to[i], share))
		}
	}
	if c.Kind == Rotation {
		unit(out).store(out)
	}
}

// span returns the time between two keys.
func (c *Curve) span(from, to int) float64 { return float64(c.Times[to]) - float64(c.Times[from]) }

// share returns how far a time is from one key to a later one, from 0 to 1.
func (c *Curve) share(from, to int, time float32) float64 {
	return (float64(time) - float64(c.Times[from])) / c.span(from, to)
}

func lerp(from, to float32, share float64) float64 {
	return float64(from) + float64(share*(float64(to)-float64(from)))
}

// cubic is a polynomial's coefficients, the constant first.
type cubic [4]float64

// hermite returns one component between two keys, as a function of the share.
func (c *Curve) hermite(from, to, component, width int) cubic {
	span := c.span(from, to)
	start, rise := float64(c.value(from, width)[component]), float64(c.value(to, width)[component])
	rise -= start
	out := float64(span * float64(c.Values[(3*from+2)*width+component]))
	in := float64(span * float64(c.Values[3*to*width+component]))
	third := (out - rise) + (in - rise)
	return cubic{start, out, rise - out - third, third}
}

func (p cubic) at(x float64) (value, slope float64) {
	a := float64(p[3]*x) + p[2]
	b := float64(a*x) + p[1]
	return float64(b*x) + p[0], float64((float64(p[3]*x)+a)*x) + b
}

type quaternion [4]float64

// unit returns a rotation at length one, or the identity if it has no length.
func unit(values []float32) quaternion {
	q := quaternion{float64(values[0]), float64(values[1]), float64(values[2]), float64(values[3])}
	length := math.Sqrt(q.dot(q))
	if !(length > 0 && length <= math.MaxFloat64) {
		return quaternion{3: 1}
	}
	return q.blend(1/length, quaternion{}, 0)
}

func (q quaternion) dot(r quaternion) float64 {
	return float64(q[0]*r[0]) + float64(q[1]*r[1]) + float64(q[2]*r[2]) + float64(q[3]*r[3])
}

// blend returns q×a + r×b.
func (q quaternion) blend(a float64, r quaternion, b float64) quaternion {
	for i := range q {
		q[i] = float64(q[i]*a) + float64(r[i]*b)
	}
	return q
}

func (q quaternion) store(out []float32) {
	for i, x := range q {
		out[i] = float32(x)
	}
}

// arc is the short way between two rotations.
type arc struct {
	from, toward  quaternion // At right angles.
	angle, cosine float64    // Between the quaternions: half of the turn.
}

func newArc(from, to []float32) arc {
	a, b := unit(from), unit(to)
	cosine := a.dot(b)
	toward := b.blend(math.Copysign(1, cosine), a, -math.Abs(cosine))
	sine := math.Sqrt(toward.dot(toward))
	if sine == 0 {
		return arc{from: a, cosine: 1}
	}
	return arc{a, toward.blend(1/sine, quaternion{}, 0), exact.Atan2(sine, math.Abs(cosine)), math.Abs(cosine)}
}

func (a arc) at(share float64) quaternion {
	angle := float64(share * a.angle)
	return a.from.blend(exact.Cos(angle), a.toward, exact.Sin(angle))
}
