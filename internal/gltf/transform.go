package gltf

import (
	"math"

	"github.com/gibbon-engine/gibbon/resource"
)

// TRS is a scale, then a rotation, then a translation.
type TRS struct {
	Translation [3]float32
	Rotation    [4]float32
	Scale       [3]float32
}

// Identity is the transform that moves nothing.
func Identity() TRS { return TRS{Rotation: [4]float32{0, 0, 0, 1}, Scale: [3]float32{1, 1, 1}} }

type vector = [3]float64

// dot rounds each product, so that no CPU fuses it with the sum.
func dot(a, b vector) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

func cross(a, b vector) vector {
	return vector{
		float64(a[1]*b[2]) - float64(a[2]*b[1]),
		float64(a[2]*b[0]) - float64(a[0]*b[2]),
		float64(a[0]*b[1]) - float64(a[1]*b[0]),
	}
}

func scaled(a vector, s float64) vector {
	return vector{float64(a[0] * s), float64(a[1] * s), float64(a[2] * s)}
}

// Matrix returns the transform, column-major. The rotation is used as written,
// whatever its length.
func (t TRS) Matrix() [16]float64 {
	q := t.Rotation
	twice := func(i, j int) float64 { return float64(2 * float64(q[i]) * float64(q[j])) }
	xx, yy, zz := twice(0, 0), twice(1, 1), twice(2, 2)
	xy, xz, yz, xw, yw, zw := twice(0, 1), twice(0, 2), twice(1, 2), twice(0, 3), twice(1, 3), twice(2, 3)
	m := [16]float64{15: 1}
	for c, axis := range [3]vector{{1 - yy - zz, xy + zw, xz - yw}, {xy - zw, 1 - xx - zz, yz + xw}, {xz + yw, yz - xw, 1 - xx - yy}} {
		for r, x := range axis {
			m[4*c+r] = float64(x * float64(t.Scale[c]))
		}
		m[12+c] = float64(t.Translation[c])
	}
	return m
}

// Decompose returns the TRS that reproduces m, if there is one. A mirror goes
// into the scale of x.
func Decompose(m [16]float64) (TRS, bool) {
	// Relative to an axis's length: a few float32 roundings, or six printed digits.
	const tolerance = 2e-6
	axes := [3]vector{vector(m[0:3]), vector(m[4:7]), vector(m[8:11])}
	t := compose(axes, vector(m[12:15]))
	again := t.Matrix()
	for i, want := range m[:12] {
		if !(math.Abs(again[i]-want) <= tolerance*math.Abs(float64(t.Scale[i/4]))) {
			return TRS{}, false
		}
	}
	return t, m[15] == 1
}

// compose returns the TRS whose axes are those given, which it takes to be at
// right angles. Any of them may be zero.
func compose(axes [3]vector, origin vector) TRS {
	var t TRS
	var known [3]bool
	for c := range axes {
		length := math.Sqrt(dot(axes[c], axes[c]))
		t.Translation[c], t.Scale[c] = float32(origin[c]), float32(length)
		if known[c] = t.Scale[c] > 0; known[c] {
			axes[c] = scaled(axes[c], 1/length)
		}
	}
	for c := range axes {
		next, last := (c+1)%3, (c+2)%3
		switch {
		case known[c]:
		case known[next] && known[last]:
			axes[c] = cross(axes[next], axes[last])
		case known[next]:
			axes[c] = across(axes[next])
		case known[last]:
			axes[c] = across(axes[last])
		default:
			axes[c] = vector{1, 0, 0}
		}
		known[c] = true
	}
	if dot(cross(axes[0], axes[1]), axes[2]) < 0 {
		axes[0], t.Scale[0] = scaled(axes[0], -1), -t.Scale[0]
	}
	t.Rotation = quaternion(axes)
	return t
}

// across returns a unit vector at right angles to the unit vector a.
func across(a vector) vector {
	b := cross(a, vector{0, 0, 1})
	if dot(b, b) < 0.25 {
		b = cross(a, vector{0, 1, 0})
	}
	return scaled(b, -1/math.Sqrt(dot(b, b)))
}

// quaternion is Shepperd's method: each row is the quaternion times one of its
// own components, and the row with the largest is the well-conditioned one.
func quaternion(axes [3]vector) [4]float32 {
	x, y, z := axes[0], axes[1], axes[2]
	rows := [4][4]float64{
		{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
		{x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
		{x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
		{y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
	}
	best := 3
	for i := range 3 {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	q := rows[best]
	length := math.Sqrt(dot(vector(q[:3]), vector(q[:3])) + float64(q[3]*q[3]))
	return [4]float32{float32(q[0] / length), float32(q[1] / length), float32(q[2] / length), float32(q[3] / length)}
}

// Place sets r's transform to the node's.
func (n *Node) Place(r *resource.Node) {
	t := Identity()
	if n.Matrix == nil {
		t = TRS{n.Translation, or(n.Rotation, t.Rotation), or(n.Scale, t.Scale)}
	} else if parts, ok := Decompose(*n.Matrix); ok {
		t = parts
	} else {
		r.Matrix = new([16]float32)
		for i, x := range n.Matrix {
			r.Matrix[i] = float32(x)
		}
	}
	r.Translation, r.Rotation, r.Scale = t.Translation, t.Rotation, t.Scale
}

// SetTRS sets the node's transform.
func (n *Node) SetTRS(t TRS) {
	n.Translation, n.Rotation, n.Scale = t.Translation, unless(t.Rotation, Identity().Rotation), unless(t.Scale, Identity().Scale)
}

// Factor returns the one or two transforms, outermost first, whose product is
// the affine part of m. glTF has no shear, but any matrix is a rotation and a
// scale after a rotation: its singular value decomposition, found here by
// Hestenes' one-sided Jacobi method.
func Factor(m [16]float64) []TRS {
	if t, ok := Decompose(m); ok {
		return []TRS{t}
	}
	// Turning pairs of columns until they are at right angles gives m·v = axes.
	axes := [3]vector{vector(m[0:3]), vector(m[4:7]), vector(m[8:11])}
	v := [3]vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	negligible := 1e-24 * max(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))
	for step := range 3 * 12 {
		i, j := step%3, (step+1)%3
		overlap := dot(axes[i], axes[j])
		if math.Abs(overlap) <= negligible {
			continue
		}
		cot := (dot(axes[j], axes[j]) - dot(axes[i], axes[i])) / (2 * overlap)
		tan := math.Copysign(1, cot) / (math.Abs(cot) + math.Sqrt(1+float64(cot*cot)))
		cos := 1 / math.Sqrt(1+float64(tan*tan))
		for _, x := range []*[3]vector{&axes, &v} {
			for r := range 3 {
				x[i][r], x[j][r] = cos*(x[i][r]-float64(tan*x[j][r])), cos*(x[j][r]+float64(tan*x[i][r]))
			}
		}
	}
	var back [3]vector
	for c := range axes {
		if back[c] = (vector{v[0][c], v[1][c], v[2][c]}); dot(axes[c], axes[c]) <= negligible {
			axes[c] = vector{}
		}
	}
	return []TRS{compose(axes, vector(m[12:15])), {Rotation: quaternion(back), Scale: Identity().Scale}}
}
