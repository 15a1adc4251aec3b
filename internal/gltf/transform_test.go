package gltf

import (
	"math"
	"math/rand/v2"
	"testing"
)

func product(parts []TRS) [16]float64 {
	m := Identity().Matrix()
	for _, part := range parts {
		a, b := m, part.Matrix()
		for i := range m {
			m[i] = a[i%4]*b[i&^3] + a[4+i%4]*b[i&^3+1] + a[8+i%4]*b[i&^3+2] + a[12+i%4]*b[i&^3+3]
		}
	}
	return m
}

func alike(a, b [16]float64) bool {
	var reach, off float64
	for i := range 12 {
		reach, off = max(reach, math.Abs(a[i])), max(off, math.Abs(a[i]-b[i]))
	}
	return off <= 2e-6*reach && [4]float64(a[12:]) == [4]float64(b[12:])
}

func TestAnyTRSComesBackFromItsMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		want := TRS{Translation: [3]float32{1, -2, 3}}
		var q [4]float64
		for i := range q {
			q[i] = random.NormFloat64() * float64(random.IntN(3)) // Zeros give half turns.
		}
		length := math.Sqrt(dot(vector(q[:3]), vector(q[:3])) + q[3]*q[3])
		if length == 0 {
			continue
		}
		for i := range q {
			want.Rotation[i] = float32(q[i] / length)
		}
		for i := range want.Scale {
			want.Scale[i] = []float32{1, -1, 0, 0.001, 250}[random.IntN(5)]
		}
		if got, ok := Decompose(want.Matrix()); !ok || !alike(got.Matrix(), want.Matrix()) {
			t.Fatalf("%v came back as %v, %v", want, got, ok)
		}
	}
}

func TestAnyMatrixFactorsIntoTRS(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20000 {
		m := [16]float64{12: 1, 2, 3, 1}
		for i := range 9 {
			m[i/3*4+i%3] = float64(random.IntN(5) - 2) // Many of these are singular.
		}
		if parts := Factor(m); !alike(product(parts), m) {
			t.Fatalf("%v factors into %v, whose product is %v", m, parts, product(parts))
		}
	}
}

func TestFiniteFindsEachBadValueAtEachPosition(t *testing.T) {
	for n := 1; n < 10; n++ {
		values := make([]float32, n)
		for i := range values {
			for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
				if values[i] = float32(bad); Finite(values) {
					t.Errorf("%v is called finite", values)
				}
			}
			if values[i] = -math.MaxFloat32; !Finite(values) {
				t.Errorf("%v is not called finite", values)
			}
		}
	}
}
