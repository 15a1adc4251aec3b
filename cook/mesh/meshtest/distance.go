package meshtest

import (
	"math"
	"slices"
)

// Distance returns the farthest that either of two lists of triangles over the
// same positions is from the other, and the mean, sampled at each triangle's
// corners, the middles of its edges and its centre.
func Distance(positions []float32, a, b []uint32) (farthest, mean float64) {
	lists := [2][]triangle{triangles(positions, a), triangles(positions, b)}
	var area float64
	for i, from := range lists {
		other := newTree(slices.Clone(lists[1-i]))
		last := &lists[1-i][0] // The nearest to the previous sample, which prunes the search.
		for _, t := range from {
			normal := t[1].sub(t[0]).cross(t[2].sub(t[0]))
			weight := math.Sqrt(normal.dot(normal))
			for _, w := range [7][2]float64{{0, 0}, {3, 0}, {6, 0}, {3, 3}, {0, 6}, {0, 3}, {2, 2}} {
				p := t[0].along(t[1].sub(t[0]), w[0]/6).along(t[2].sub(t[0]), w[1]/6)
				d := math.Sqrt(other.nearest(p, last.squared(p), &last))
				farthest, mean, area = max(farthest, d), mean+d*weight, area+weight
			}
		}
	}
	return farthest, mean / area
}

type (
	point    struct{ x, y, z float64 }
	triangle [3]point
)

func (p point) sub(q point) point   { return point{p.x - q.x, p.y - q.y, p.z - q.z} }
func (p point) dot(q point) float64 { return p.x*q.x + p.y*q.y + p.z*q.z }
func (p point) cross(q point) point {
	return point{p.y*q.z - p.z*q.y, p.z*q.x - p.x*q.z, p.x*q.y - p.y*q.x}
}
func (p point) along(q point, s float64) point { return point{p.x + q.x*s, p.y + q.y*s, p.z + q.z*s} }

// triangles leaves out those that two equal corners make invisible.
func triangles(positions []float32, indices []uint32) (all []triangle) {
	for corners := range slices.Chunk(indices, 3) {
		var t triangle
		for k, v := range corners {
			t[k] = point{float64(positions[3*v]), float64(positions[3*v+1]), float64(positions[3*v+2])}
		}
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			all = append(all, t)
		}
	}
	return all
}

// squared returns the squared distance to p.
func (t *triangle) squared(p point) float64 {
	normal := t[1].sub(t[0]).cross(t[2].sub(t[0]))
	inside, toRim := true, math.Inf(1)
	for k := range t {
		edge, to := t[(k+1)%3].sub(t[k]), p.sub(t[k])
		inside = inside && edge.cross(to).dot(normal) > 0
		share := min(max(to.dot(edge)/edge.dot(edge), 0), 1)
		gap := to.along(edge, -share)
		toRim = min(toRim, gap.dot(gap))
	}
	if height := p.sub(t[0]).dot(normal); inside {
		return height * height / normal.dot(normal)
	}
	return toRim
}

// tree is a hierarchy of boxes.
type tree struct {
	low, high point
	halves    [2]*tree
	leaf      []triangle
}

func newTree(all []triangle) *tree {
	n := &tree{low: all[0][0], high: all[0][0]}
	for i := range all {
		for _, p := range &all[i] {
			n.low = point{min(n.low.x, p.x), min(n.low.y, p.y), min(n.low.z, p.z)}
			n.high = point{max(n.high.x, p.x), max(n.high.y, p.y), max(n.high.z, p.z)}
		}
	}
	if len(all) <= 4 {
		n.leaf = all
		return n
	}
	size := n.high.sub(n.low)
	axis := point{z: 1}
	if size.x >= max(size.y, size.z) {
		axis = point{x: 1}
	} else if size.y >= size.z {
		axis = point{y: 1}
	}
	below, middle := 0, n.low.along(size, 0.5).dot(axis)
	for i := range all {
		if t := &all[i]; t[0].dot(axis)+t[1].dot(axis)+t[2].dot(axis) < 3*middle {
			all[i], all[below] = all[below], all[i]
			below++
		}
	}
	if below == 0 || below == len(all) {
		below = len(all) / 2
	}
	n.halves = [2]*tree{newTree(all[:below]), newTree(all[below:])}
	return n
}

func (n *tree) squared(p point) float64 {
	positive := func(x float64) float64 { return (x + math.Abs(x)) / 2 }
	below, above := n.low.sub(p), p.sub(n.high)
	gap := point{positive(below.x) + positive(above.x), positive(below.y) + positive(above.y), positive(below.z) + positive(above.z)}
	return gap.dot(gap)
}

// nearest returns the least of best and the squared distances to the triangles,
// and sets found to the one that beats it.
func (n *tree) nearest(p point, best float64, found **triangle) float64 {
	if n.leaf != nil {
		for i := range n.leaf {
			if d := n.leaf[i].squared(p); d < best {
				best, *found = d, &n.leaf[i]
			}
		}
		return best
	}
	near, far := n.halves[0], n.halves[1]
	toNear, toFar := near.squared(p), far.squared(p)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < best {
		best = near.nearest(p, best, found)
	}
	if toFar < best {
		best = far.nearest(p, best, found)
	}
	return best
}
