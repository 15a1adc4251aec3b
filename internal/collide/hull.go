package collide

import (
	"math"
	"slices"
)

// MaxHullPoints is the most corners that [Hull] gives. Collisions cost in proportion.
const MaxHullPoints = 64

// Hull returns the triangles of the convex hull of points. Where that has too many corners,
// it is the hull of those that stand out most. Points in a plane give a polygon with one
// side, and points on a line nothing.
//
// It is Quickhull: Barber, Dobkin and Huhdanpaa, ACM TOMS 22(4), 1996.
func Hull(positions []float32) []uint32 { return hull(positions, MaxHullPoints) }

// Each product is rounded, so that no machine fuses it with a sum.
type vec [3]float64

func (v vec) sub(w vec) vec { return vec{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

func (v vec) dot(w vec) float64 { return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2]) }

func (v vec) cross(w vec) vec {
	return vec{float64(v[1]*w[2]) - float64(v[2]*w[1]), float64(v[2]*w[0]) - float64(v[0]*w[2]), float64(v[0]*w[1]) - float64(v[1]*w[0])}
}

func (v vec) length() float64 { return math.Sqrt(v.dot(v)) }

type face struct {
	corners [3]uint32
	normal  vec
	// outside holds the points above it that no earlier face has, and top is the highest.
	outside []uint32
	top     uint32
	height  float64
}

type builder struct {
	points    []vec
	faces     []*face
	tolerance float64
}

func (b *builder) face(i, j, k uint32) *face {
	n := b.points[j].sub(b.points[i]).cross(b.points[k].sub(b.points[i]))
	length := max(n.length(), math.SmallestNonzeroFloat64)
	return &face{corners: [3]uint32{i, j, k}, normal: vec{n[0] / length, n[1] / length, n[2] / length}}
}

func (b *builder) above(f *face, point uint32) float64 {
	return f.normal.dot(b.points[point].sub(b.points[f.corners[0]]))
}

func (b *builder) assign(point uint32, faces []*face) {
	for _, f := range faces {
		if height := b.above(f, point); height > b.tolerance {
			if f.outside = append(f.outside, point); height > f.height {
				f.top, f.height = point, height
			}
			return
		}
	}
}

// farthest returns the first point with the greatest measure, and that.
func (b *builder) farthest(measure func(vec) float64) (best uint32, most float64) {
	for i, p := range b.points {
		if m := measure(p); m > most {
			best, most = uint32(i), m
		}
	}
	return best, most
}

// seed makes the first tetrahedron. For points in a plane it adds one more as the tip.
func (b *builder) seed() bool {
	i, _ := b.farthest(func(p vec) float64 { return p.sub(b.points[0]).length() })
	origin := b.points[i]
	j, size := b.farthest(func(p vec) float64 { return p.sub(origin).length() })
	b.tolerance = float64(size * 1e-5)
	k, area := b.farthest(func(p vec) float64 { return p.sub(origin).cross(b.points[j].sub(origin)).length() })
	if !(area > b.tolerance*size) {
		return false
	}
	n := b.face(i, j, k).normal
	tip, height := b.farthest(func(p vec) float64 { return math.Abs(n.dot(p.sub(origin))) })
	if height <= b.tolerance {
		tip, b.points = uint32(len(b.points)), append(b.points, origin.sub(vec{float64(n[0] * size), float64(n[1] * size), float64(n[2] * size)}))
	}
	if n.dot(b.points[tip].sub(origin)) > 0 {
		j, k = k, j
	}
	b.faces = []*face{b.face(i, j, k), b.face(j, i, tip), b.face(k, j, tip), b.face(i, k, tip)}
	for point := range b.points {
		b.assign(uint32(point), b.faces)
	}
	return true
}

// grow replaces the faces that a point sees by a cone from it to their outline.
func (b *builder) grow(tip uint32) {
	var edges [][2]uint32
	var orphans []uint32
	b.faces = slices.DeleteFunc(b.faces, func(f *face) bool {
		if b.above(f, tip) <= b.tolerance*1e-6 {
			return false
		}
		c := f.corners
		edges, orphans = append(edges, [2]uint32{c[0], c[1]}, [2]uint32{c[1], c[2]}, [2]uint32{c[2], c[0]}), append(orphans, f.outside...)
		return true
	})
	kept := len(b.faces)
	for _, e := range edges {
		if !slices.Contains(edges, [2]uint32{e[1], e[0]}) {
			b.faces = append(b.faces, b.face(e[0], e[1], tip))
		}
	}
	for _, point := range orphans {
		b.assign(point, b.faces[kept:])
	}
}

func hull(positions []float32, limit int) (indices []uint32) {
	count := len(positions) / 3
	b := builder{points: make([]vec, count, count+1)}
	for i := range count {
		b.points[i] = vec{float64(positions[3*i]), float64(positions[3*i+1]), float64(positions[3*i+2])}
	}
	if count < 3 || !b.seed() {
		return nil
	}
	for range min(limit-4, count) {
		highest := b.faces[0]
		for _, f := range b.faces {
			if f.height > highest.height {
				highest = f
			}
		}
		if highest.height == 0 {
			break
		}
		b.grow(highest.top)
	}
	for _, f := range b.faces {
		if !slices.Contains(f.corners[:], uint32(count)) {
			indices = append(indices, f.corners[:]...)
		}
	}
	return indices
}
