package space

import "math"

// A Quat is a rotation: a quaternion x, y, z, w of length one.
type Quat [4]float32

// NoTurn returns the rotation that changes nothing.
func NoTurn() Quat { return Quat{3: 1} }

// Turn returns the rotation by an angle in radians about an axis, counter-clockwise
// as seen from the axis's tip.
func Turn(axis Vec, angle float32) Quat {
	sin, cos := math.Sincos(float64(angle) / 2)
	v := axis.Unit().Scale(float32(sin))
	return Quat{v[0], v[1], v[2], float32(cos)}.Unit()
}

// FromEuler returns the rotation that rolls about Z, then pitches about X, then
// yaws about Y, by those components of angles.
func FromEuler(angles Vec) Quat {
	return Turn(Vec{1: 1}, angles[1]).Mul(Turn(Vec{0: 1}, angles[0])).Mul(Turn(Vec{2: 1}, angles[2]))
}

// Euler returns angles that [FromEuler] turns into q. The pitch is within a right
// angle; straight up or down, the roll is zero.
func (q Quat) Euler() Vec {
	m := Compose(Vec{}, q, Vec{1, 1, 1})
	atan := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }
	level := Vec{m[1][0], m[1][1]}.Length()
	if level < 1e-4 {
		return Vec{atan(-m[1][2], level), atan(-m[2][0], m[0][0]), 0}
	}
	return Vec{atan(-m[1][2], level), atan(m[0][2], m[2][2]), atan(m[1][0], m[1][1])}
}

// Facing returns the rotation that points -Z along forward, with +Y toward up.
func Facing(forward, up Vec) Quat {
	back := forward.Unit().Scale(-1)
	right := up.Cross(back).Unit()
	if right == (Vec{}) { // Along up, any roll is as good as another.
		right = Vec{back[1], back[2], -back[0]}.Cross(back).Unit()
	}
	return rotationOf(right, back.Cross(right), back)
}

// Mul returns the rotation that applies r, then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		q[3]*r[0] + q[0]*r[3] + q[1]*r[2] - q[2]*r[1],
		q[3]*r[1] + q[1]*r[3] + q[2]*r[0] - q[0]*r[2],
		q[3]*r[2] + q[2]*r[3] + q[0]*r[1] - q[1]*r[0],
		q[3]*r[3] - q[0]*r[0] - q[1]*r[1] - q[2]*r[2],
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q[0], -q[1], -q[2], q[3]} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec) Vec {
	axis := Vec(q[:3])
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q[3])).Add(axis.Cross(t))
}

// Dot returns the cosine of half the angle between two rotations, or its negative.
func (q Quat) Dot(r Quat) float32 { return q[0]*r[0] + q[1]*r[1] + q[2]*r[2] + q[3]*r[3] }

// Unit returns q at length one, or no turn if it has no length.
func (q Quat) Unit() Quat {
	square := q.Dot(q)
	if !(square > 0) {
		return NoTurn()
	}
	return q.Blend(float32(1/math.Sqrt(float64(square))), Quat{}, 0)
}

// Blend returns q×a + r×b, with the sign of r that is nearer to q. Its Unit is a
// weighted mean of the rotations.
func (q Quat) Blend(a float32, r Quat, b float32) Quat {
	if q.Dot(r) < 0 {
		b = -b
	}
	return Quat{q[0]*a + r[0]*b, q[1]*a + r[1]*b, q[2]*a + r[2]*b, q[3]*a + r[3]*b}
}

// Slerp returns the rotation a share of the short way from q to r, at even speed.
func (q Quat) Slerp(r Quat, share float32) Quat {
	angle, t := math.Acos(min(math.Abs(float64(q.Dot(r))), 1)), float64(share)
	if angle < 1e-3 {
		return q.Blend(1-share, r, share).Unit()
	}
	return q.Blend(float32(math.Sin((1-t)*angle)), r, float32(math.Sin(t*angle))).Unit()
}

// rotationOf returns the rotation that takes the unit axes to the given ones.
func rotationOf(x, y, z Vec) Quat {
	// Each row is the quaternion times one of its components; the longest is the most exact.
	rows := [4]Quat{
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
	return rows[best].Unit()
}

// A Pose is a scale, then a rotation, then a translation.
type Pose struct {
	Translation Vec
	Rotation    Quat
	Scale       Vec
}

// Rest returns the pose that changes nothing.
func Rest() Pose { return Pose{Rotation: NoTurn(), Scale: Vec{1, 1, 1}} }

// Transform returns the pose as a matrix.
func (p *Pose) Transform() Transform { return Compose(p.Translation, p.Rotation, p.Scale) }

// Pose returns the pose nearest to t, which is t unless it shears. A mirror becomes a negative X scale.
func (t Transform) Pose() Pose {
	rigid := t.Rigid()
	x, y, z := rigid.Axis(0), rigid.Axis(1), rigid.Axis(2)
	return Pose{t.Origin(), rotationOf(x, y, z), Vec{t.Axis(0).Dot(x), t.Axis(1).Dot(y), t.Axis(2).Dot(z)}}
}

// Inverse returns the transform that undoes t or, if t flattens space, the zero one.
func (t Transform) Inverse() (inverse Transform) {
	x, y, z := t.Axis(0), t.Axis(1), t.Axis(2)
	determinant := x.Dot(y.Cross(z))
	if determinant == 0 {
		return Transform{}
	}
	for i, row := range [...]Vec{y.Cross(z), z.Cross(x), x.Cross(y)} {
		row = row.Scale(1 / determinant)
		inverse[i] = [4]float32{row[0], row[1], row[2], -row.Dot(t.Origin())}
	}
	return inverse
}

// Lerp returns the point a share of the way from v to w.
func (v Vec) Lerp(w Vec, share float32) Vec { return v.Add(w.Sub(v).Scale(share)) }
