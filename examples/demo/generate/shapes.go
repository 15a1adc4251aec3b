package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

// A shape is a triangle mesh.
type shape struct {
	positions, normals []space.Vec
	uvs                [][2]float32
	indices            []uint16
}

// surface samples a function of the unit square. Seen from outside, u runs to
// the right and v down, as texture coordinates do.
func surface(columns, rows int, at func(u, v float64) space.Vec) shape {
	var s shape
	for row := range rows + 1 {
		for column := range columns + 1 {
			const e = 1e-3
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			inside := min(max(v, e), 1-e) // a pole has no direction along u
			right, down := at(u+e, inside).Sub(at(u-e, inside)), at(u, inside+e).Sub(at(u, inside-e))
			s.positions = append(s.positions, at(u, v))
			s.normals = append(s.normals, down.Cross(right).Unit())
			s.uvs = append(s.uvs, [2]float32{float32(u), float32(v)})
			if a := uint16(row*(columns+1) + column); row < rows && column < columns {
				below := a + uint16(columns) + 1
				s.indices = append(s.indices, a, below, a+1, a+1, below, below+1)
			}
		}
	}
	return s
}

// lathe turns a profile, given from the top down, about the Y axis.
func lathe(columns, rows int, profile func(v float64) (radius, y float64)) shape {
	return surface(columns, rows, func(u, v float64) space.Vec {
		radius, y := profile(v)
		sin, cos := turn(u + 0.5) // the seam is at the back
		return vec(radius*sin, y, radius*cos)
	})
}

func sphere() shape { return lathe(64, 32, func(v float64) (float64, float64) { return turn(v / 2) }) }

// disc returns the table's top, of radius 1, with the texture laid flat on it.
func disc() shape {
	s := lathe(128, 1, func(v float64) (float64, float64) { return v, 0 })
	for i, p := range s.positions {
		s.uvs[i] = [2]float32{(p[0] + 1) / 2, (p[2] + 1) / 2}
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
func knot() shape {
	path := func(t float64) space.Vec {
		s1, c1 := turn(t)
		s2, c2 := turn(2 * t)
		s3, _ := turn(3 * t)
		return vec(s1+2*s2, 2*c2-c1-0.35, -s3)
	}
	s := surface(24, 240, func(u, v float64) space.Vec {
		along := path(v + 0.01).Sub(path(v - 0.01)).Unit()
		across := along.Cross(vec(0, 0, 1)).Unit()
		sin, cos := turn(u)
		const radius = 0.5
		return path(v).Add(across.Scale(float32(radius * cos))).Add(across.Cross(along).Scale(float32(radius * sin)))
	})
	for i := range s.uvs {
		s.uvs[i][1] *= 10
	}
	return s
}

// fraction returns x less its whole part, from 0 to 1.
func fraction(x float64) float64 { return x - math.Floor(x) }
