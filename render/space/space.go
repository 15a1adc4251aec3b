// Package space is the vectors, transforms and boxes that the runtime and the
// renderer share. Space is right-handed with +Y up, as in glTF. All types are
// plain values, laid out as shaders read them.
package space

import "math"

// A Vec is a point, a direction or a linear colour.
type Vec [3]float32

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

// Scale returns v times s.
func (v Vec) Scale(s float32) Vec { return Vec{v[0] * s, v[1] * s, v[2] * s} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float32 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// Cross returns the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// Length returns the Euclidean length.
func (v Vec) Length() float32 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return float32(math.Sqrt(x*x + y*y + z*z))
}

// Unit returns v with length 1. Zero stays zero.
func (v Vec) Unit() Vec {
	if l := v.Length(); l > 0 {
		return v.Scale(1 / l)
	}
	return v
}

// A Transform is an affine map: the top three rows of its matrix.
type Transform [3][4]float32

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}} }

// FromAxes returns the transform that takes the unit axes and the origin to the given ones.
func FromAxes(x, y, z, origin Vec) (t Transform) {
	for i := range t {
		t[i] = [4]float32{x[i], y[i], z[i], origin[i]}
	}
	return t
}

// FromMatrix returns the transform of a column-major matrix.
func FromMatrix(m [16]float32) Transform {
	return FromAxes(Vec(m[0:3]), Vec(m[4:7]), Vec(m[8:11]), Vec(m[12:15]))
}

// Compose returns the transform that scales, then rotates by a unit quaternion
// (x, y, z, w), then translates.
func Compose(translation Vec, rotation [4]float32, scale Vec) Transform {
	x, y, z, w := rotation[0], rotation[1], rotation[2], rotation[3]
	return FromAxes(
		Vec{1 - 2*(y*y+z*z), 2 * (x*y + z*w), 2 * (x*z - y*w)}.Scale(scale[0]),
		Vec{2 * (x*y - z*w), 1 - 2*(x*x+z*z), 2 * (y*z + x*w)}.Scale(scale[1]),
		Vec{2 * (x*z + y*w), 2 * (y*z - x*w), 1 - 2*(x*x+y*y)}.Scale(scale[2]),
		translation)
}

// Axis returns where the unit axis 0, 1 or 2 goes.
func (t Transform) Axis(i int) Vec { return Vec{t[0][i], t[1][i], t[2][i]} }

// Origin returns where the origin goes.
func (t Transform) Origin() Vec { return t.Axis(3) }

// Direction transforms a direction.
func (t Transform) Direction(v Vec) Vec {
	x, y, z := v[0], v[1], v[2]
	return Vec{t[0][0]*x + t[0][1]*y + t[0][2]*z, t[1][0]*x + t[1][1]*y + t[1][2]*z, t[2][0]*x + t[2][1]*y + t[2][2]*z}
}

// Point transforms a point.
func (t Transform) Point(p Vec) Vec { return t.Direction(p).Add(t.Origin()) }

// Mul returns the transform that applies u, then t.
func (t Transform) Mul(u Transform) (product Transform) {
	for i := range product {
		x, y, z, row := t[i][0], t[i][1], t[i][2], &product[i]
		row[0] = x*u[0][0] + y*u[1][0] + z*u[2][0]
		row[1] = x*u[0][1] + y*u[1][1] + z*u[2][1]
		row[2] = x*u[0][2] + y*u[1][2] + z*u[2][2]
		row[3] = x*u[0][3] + y*u[1][3] + z*u[2][3] + t[i][3]
	}
	return product
}

// Mirrors reports whether t turns a right hand into a left.
func (t Transform) Mirrors() bool {
	a, b, c := &t[0], &t[1], &t[2]
	return a[0]*(b[1]*c[2]-b[2]*c[1])+a[1]*(b[2]*c[0]-b[0]*c[2])+a[2]*(b[0]*c[1]-b[1]*c[0]) < 0
}

// Rigid returns the rotation and translation nearest to t that keeps its Z axis.
func (t Transform) Rigid() Transform {
	z := t.Axis(2).Unit()
	x := t.Axis(1).Cross(z).Unit()
	return FromAxes(x, z.Cross(x), z, t.Origin())
}

// A Box lies along the axes.
type Box struct{ Min, Max Vec }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Vec{far, far, far}, Vec{-far, -far, -far}}
}

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return !(b.Min[0] <= b.Max[0]) }

// With returns the least box that holds b and p.
func (b Box) With(p Vec) Box {
	for i := range p {
		b.Min[i], b.Max[i] = min(b.Min[i], p[i]), max(b.Max[i], p[i])
	}
	return b
}

// Center returns the middle of the box.
func (b Box) Center() Vec { return b.Min.Scale(0.5).Add(b.Max.Scale(0.5)) }

// Size returns the lengths of the sides.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Corners returns the eight corners.
func (b Box) Corners() (corners [8]Vec) {
	ends := [2]Vec{b.Min, b.Max}
	for i := range corners {
		corners[i] = Vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
	}
	return corners
}
