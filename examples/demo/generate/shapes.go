package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

// disc returns the table's top, of radius 1, with the texture laid flat on it.
func disc() craft.Shape {
	s := craft.Lathe(128, 1, func(v float64) (float64, float64) { return v, 0 })
	for i, p := range s.Positions {
		s.UVs[i] = [2]float32{(p[0] + 1) / 2, (p[2] + 1) / 2}
	}
	return s
}

// spline returns the uniform cubic B-spline of some control points.
func spline(points ...[2]float64) func(v float64) (float64, float64) {
	return func(v float64) (x, y float64) {
		v *= float64(len(points) - 3)
		first := min(int(v), len(points)-4)
		t := v - float64(first)
		s := 1 - t
		for i, weight := range [...]float64{s * s * s, 4 - 3*t*t*(2-t), 4 - 3*s*s*(2-s), t * t * t} {
			x, y = x+weight/6*points[first+i][0], y+weight/6*points[first+i][1]
		}
		return x, y
	}
}

var (
	vaseProfile = spline([][2]float64{
		{0, 0.55}, {0.05, 0.7}, {0.07, 0.86}, {0.14, 0.96}, {0.16, 0.92}, {0.08, 0.85}, {0.07, 0.75}, {0.15, 0.66},
		{0.27, 0.57}, {0.31, 0.44}, {0.28, 0.3}, {0.21, 0.17}, {0.13, 0.06}, {0.17, 0.02}, {0.16, -0.01}, {0.1, -0.02},
	}...)
	rimProfile = spline([][2]float64{
		{0.96, -0.04}, {0.97, 0}, {0.98, 0.025}, {1.04, 0.025}, {1.05, -0.02}, {1.01, -0.035},
		{1.01, -0.06}, {1.07, -0.07}, {1.07, -0.11}, {1, -0.11}, {0, -0.11}, {-1, -0.11},
	}...)
)

// knot returns a tube along a trefoil that stands in the XY plane.
func knot() craft.Shape {
	path := func(t float64) space.Vec {
		s1, c1 := craft.Turn(t)
		s2, c2 := craft.Turn(2 * t)
		s3, _ := craft.Turn(3 * t)
		return craft.Vec(s1+2*s2, 2*c2-c1-0.35, -s3)
	}
	s := craft.Surface(24, 240, func(u, v float64) space.Vec {
		along := path(v + 0.01).Sub(path(v - 0.01)).Unit()
		across := along.Cross(craft.Vec(0, 0, 1)).Unit()
		sin, cos := craft.Turn(u)
		const radius = 0.5
		return path(v).Add(across.Scale(float32(radius * cos))).Add(across.Cross(along).Scale(float32(radius * sin)))
	})
	for i := range s.UVs {
		s.UVs[i][1] *= 10
	}
	return s
}

// fraction returns x less its whole part, from 0 to 1.
func fraction(x float64) float64 { return x - math.Floor(x) }
