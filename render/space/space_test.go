package space

import (
	"math"
	"testing"
)

func near(t *testing.T, what string, got, want Vec) {
	t.Helper()
	if got.Sub(want).Length() > 1e-5 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTransforms(t *testing.T) {
	quarterAboutY := [4]float32{0, math.Sqrt2 / 2, 0, math.Sqrt2 / 2}
	a := Compose(Vec{10, 0, 0}, quarterAboutY, Vec{2, 3, 4})
	near(t, "a point, scaled, turned and moved", a.Point(Vec{1, 1, 1}), Vec{14, 3, -2})

	b := FromMatrix([16]float32{0: -1, 5: 1, 10: 1, 13: 5, 15: 1})
	near(t, "a point through b, then a", a.Mul(b).Point(Vec{1, 1, 1}), Vec{14, 18, 2})
	if a.Mirrors() || !a.Mul(b).Mirrors() {
		t.Error("only the product mirrors")
	}
	near(t, "a point without the scale", a.Rigid().Point(Vec{1, 1, 1}), Vec{11, 1, -1})
}

func TestBox(t *testing.T) {
	b := EmptyBox()
	if !b.Empty() || b.With(Vec{}).Empty() {
		t.Error("a box is empty until it has a point")
	}
	for _, corner := range (Box{Vec{1, 2, 3}, Vec{3, 6, 9}}).Corners() {
		b = b.With(corner)
	}
	near(t, "the centre", b.Center(), Vec{2, 4, 6})
	near(t, "the size", b.Size(), Vec{2, 4, 6})
}
