package exact

import (
	"math"
	"math/rand/v2"
	"testing"
)

type function struct {
	name       string
	ours, math func(x, y float64) float64
	x, y       float64 // Arguments are drawn from -x to x and -y to y.
	// floor is the size below which the error counts absolutely, because package
	// math is no better there.
	floor float64
}

func unary(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

var functions = []function{
	{"Exp", unary(Exp), unary(math.Exp), 700, 0, 0},
	{"Pow", Pow, math.Pow, 1000, 12, 0},
	{"Sin", unary(Sin), unary(math.Sin), 1e6, 0, 0},
	{"Cos", unary(Cos), unary(math.Cos), 1e6, 0, 0},
	{"Tan", unary(Tan), unary(math.Tan), 100, 0, 0},
	{"Atan2", Atan2, math.Atan2, 10, 10, 0},
}

func (f function) arguments(visit func(x, y float64)) {
	r := rand.New(rand.NewPCG(1, 2))
	draw := func(limit float64) float64 {
		return math.Ldexp(float64(r.Int64()>>10-1<<52)*limit, -52-r.IntN(3)*r.IntN(12))
	}
	for range 50000 {
		visit(draw(f.x), draw(f.y))
	}
}

func (f function) check(t *testing.T, x, y float64) {
	got, want := f.ours(x, y), f.math(x, y)
	if math.IsNaN(got) && math.IsNaN(want) || math.Float64bits(got) == math.Float64bits(want) {
		return
	}
	if want == 0 || !finite(want) || !(math.Abs(got-want) <= 1e-14*max(math.Abs(want), f.floor)) {
		t.Fatalf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
	}
}

func TestAgreesWithPackageMath(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 0.5, -0.5, 800, -800, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, f := range functions {
		f.arguments(func(x, y float64) { f.check(t, x, y) })
		for _, x := range special {
			for _, y := range special {
				if math.Abs(y) != 800 {
					f.check(t, x, y)
				}
			}
		}
	}
}

func TestExtremeArguments(t *testing.T) {
	for i, c := range [][2]float64{
		{Pow(2, 1023), 0x1p1023}, {Pow(2, -1074), 0x1p-1074}, {Pow(10, 300), 1e300},
		{Pow(10, 1e308), math.Inf(1)}, {Pow(0.1, 1e308), 0}, {Pow(-1, 1e308), 1},
		{Sin(math.Pi), halfPiMid * 2},
	} {
		if c[0] != c[1] && !(math.Abs(c[0]/c[1]-1) < 1e-14) {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestBitsAreTheSameOnEveryMachine(t *testing.T) {
	var hash uint64
	for _, f := range functions {
		f.arguments(func(x, y float64) {
			if v := f.ours(x, y); !math.IsNaN(v) {
				hash = (hash ^ hash>>29 ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
			}
		})
	}
	if want := uint64(0x11ac5102600fd302); hash != want {
		t.Errorf("the results hash to %#x, want %#x", hash, want)
	}
}
