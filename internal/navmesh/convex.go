package navmesh

import (
	"math"
	"slices"
)

type vector [3]float64

func vectorOf(p []float32) vector { return vector{float64(p[0]), float64(p[1]), float64(p[2])} }

func (v vector) sub(w vector) vector { return vector{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

func (v vector) dot(w vector) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2])
}

func (v vector) cross(w vector) vector {
	return vector{
		float64(v[1]*w[2]) - float64(v[2]*w[1]), float64(v[2]*w[0]) - float64(v[0]*w[2]), float64(v[0]*w[1]) - float64(v[1]*w[0]),
	}
}

// Convex reports whether no vertex lies in front of any triangle, so that a
// [Shape] may be Solid. It does not look at more than a thousand triangles.
func Convex(positions []float32, indices []uint32) bool {
	if len(indices) > 3*1000 {
		return false
	}
	at := func(i uint32) vector { return vectorOf(positions[3*i:]) }
	for t := range slices.Chunk(indices, 3) {
		a := at(t[0])
		normal := at(t[1]).sub(a).cross(at(t[2]).sub(a))
		for _, i := range indices {
			to := at(i).sub(a)
			if ahead := normal.dot(to); ahead > 0 && ahead > 1e-3*math.Sqrt(normal.dot(normal)*to.dot(to)) {
				return false
			}
		}
	}
	return true
}
