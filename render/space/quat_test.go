package space

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRotationsAgreeWithMatrices(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vec := func() Vec { return Vec{rng.Float32()*6 - 3, rng.Float32()*6 - 3, rng.Float32()*6 - 3} }
	for i := range 500 {
		same := func(what string, got, want Vec) {
			t.Helper()
			if !(got.Sub(want).Length() < 2e-3) {
				t.Fatalf("case %d, %s: %v, want %v", i, what, got, want)
			}
		}
		q, r, p := FromEuler(vec()), Turn(vec(), 6*rng.Float32()), vec()
		if i%10 == 0 {
			q = FromEuler(Vec{math.Pi / 2, p[0], p[1]})
		}
		pose := Pose{vec(), q, Vec{-2, 0.5, 3}}
		m := pose.Transform()
		back := m.Pose()
		same("Rotate", q.Rotate(p), Compose(Vec{}, q, Vec{1, 1, 1}).Point(p))
		same("Mul", q.Mul(r).Rotate(p), q.Rotate(r.Rotate(p)))
		same("Quat.Inverse", q.Inverse().Rotate(q.Rotate(p)), p)
		same("Euler", FromEuler(q.Euler()).Rotate(p), q.Rotate(p))
		same("Pose", back.Transform().Point(p), m.Point(p))
		same("Transform.Inverse", m.Inverse().Point(m.Point(p)), p)
		same("Facing", Facing(p, Vec{1: 1}).Rotate(Vec{2: -1}), p.Unit())
		same("Facing up", Facing(Vec{1: 1}, Vec{1: 1}).Rotate(Vec{2: -1}), Vec{1: 1})
		same("Slerp", q.Slerp(q.Mul(Turn(p, 3)), 0.25).Rotate(Vec{0: 1}), q.Mul(Turn(p, 0.75)).Rotate(Vec{0: 1}))
	}
}
