package nav

import (
	"math"
	"math/bits"

	"github.com/gibbon-engine/gibbon/render/space"
)

// A grid lists the triangles near each square of the plane. Squares share lists by
// a hash, so the space between levels costs nothing.
type grid struct {
	side float32
	// starts holds where each list begins in triangles.
	starts, triangles []int32
}

// squares is a block of a grid's squares, its last ones included.
type squares struct{ x0, z0, x1, z1 int32 }

func (g *grid) over(least, most flat) squares {
	at := func(x float32) int32 { return int32(math.Floor(float64(min(max(x/g.side, -1<<29), 1<<29)))) }
	return squares{at(least.x), at(least.z), at(most.x), at(most.z)}
}

func (g *grid) list(x, z int32) uint32 {
	return (uint32(x) + uint32(z)*40503) & uint32(len(g.starts)-3)
}

func extent(t [3]space.Vec) (least, most flat) {
	return flat{min(t[0][0], t[1][0], t[2][0]), min(t[0][2], t[1][2], t[2][2])}, flat{max(t[0][0], t[1][0], t[2][0]), max(t[0][2], t[1][2], t[2][2])}
}

func (g *grid) build(s *surface) {
	// With squares a little larger than the mean triangle, each is in few of them.
	count, sum := int32(len(s.owners)), 0.0
	for t := range count {
		least, most := extent(s.triangle(t))
		sum += float64(least.to(most).dot(least.to(most)))
	}
	g.side, g.starts = float32(math.Sqrt(sum/float64(count+1)))+1e-6, zeroed(g.starts, 1<<bits.Len32(uint32(count))+2)
	blocks := make([]squares, count)
	each := func(visit func(list uint32, t int32)) {
		for t, b := range blocks {
			for z := b.z0; z <= b.z1; z++ {
				for x := b.x0; x <= b.x1; x++ {
					visit(g.list(x, z), int32(t))
				}
			}
		}
	}
	for t := range count {
		blocks[t] = g.over(extent(s.triangle(t)))
	}
	each(func(list uint32, _ int32) { g.starts[list+2]++ })
	for i := range g.starts[1:] {
		g.starts[i+1] += g.starts[i]
	}
	g.triangles = zeroed(g.triangles, int(g.starts[len(g.starts)-1]))
	each(func(list uint32, t int32) {
		g.triangles[g.starts[list+1]] = t
		g.starts[list+1]++
	})
}

// A place is a point on a triangle.
type place struct {
	point    space.Vec
	triangle int32
}

// Nearest returns the point of the map that something at p would stand on, or
// failing that is nearest to. A floor more than a step above p counts as far, so p
// may be anywhere from an agent's feet to its head. It fails only if the map is empty.
func (m *Map) Nearest(p space.Vec) (point space.Vec, ok bool) {
	at := m.locate(p, 0)
	return at.point, at.triangle != none
}

// locate looks on one island, or on any for zero.
func (m *Map) locate(p space.Vec, island int32) place {
	m.join()
	best, least := place{p, none}, float32(math.MaxFloat32)
	if len(m.owners) == 0 || !finite(p) {
		return best
	}
	try := func(t int32) {
		if island != 0 && m.islands[t] != island {
			return
		}
		corners := m.triangle(t)
		if from, to := extent(corners); max(from.x-p[0], p[0]-to.x, from.z-p[2], p[2]-to.z) >= least {
			return
		}
		point := nearestOn(corners, flatten(p))
		rise := point[1] - p[1]
		cost := apart(p, point) + max(rise, -rise)/2
		if rise > m.step {
			cost += m.height
		}
		if cost < least {
			best, least = place{point, t}, cost
		}
	}
	for reach := m.grid.side / 16; ; reach = min(4*reach, least) {
		b := m.grid.over(flat{p[0] - reach, p[2] - reach}, flat{p[0] + reach, p[2] + reach})
		if across := float64(2*reach/m.grid.side) + 1; 16*across*across > float64(len(m.owners)) {
			for t := range int32(len(m.owners)) {
				try(t)
			}
			return best
		}
		for z := b.z0; z <= b.z1; z++ {
			for x := b.x0; x <= b.x1; x++ {
				list := m.grid.list(x, z)
				for _, t := range m.grid.triangles[m.grid.starts[list]:m.grid.starts[list+1]] {
					try(t)
				}
			}
		}
		if least <= reach {
			return best
		}
	}
}

// heightOn returns the height of a triangle's plane at p, and whether p is over the triangle.
func heightOn(t [3]space.Vec, p flat) (y float32, inside bool) {
	a, b, c := flatten(t[0]), flatten(t[1]), flatten(t[2])
	ab, bc, ca := turn(a, b, p), turn(b, c, p), turn(c, a, p)
	if area := ab + bc + ca; area > 0 {
		return t[0][1] + (ca*(t[1][1]-t[0][1])+ab*(t[2][1]-t[0][1]))/area, ab >= 0 && bc >= 0 && ca >= 0
	}
	return t[0][1], false
}

// nearestOn returns the point of a triangle that is nearest to p, seen from above.
func nearestOn(t [3]space.Vec, p flat) (point space.Vec) {
	if y, inside := heightOn(t, p); inside {
		return space.Vec{p.x, y, p.z}
	}
	least := float32(math.Inf(1))
	for i, a := range t {
		b := t[(i+1)%3]
		if along := flatten(a).to(flatten(b)); along != (flat{}) {
			a = a.Lerp(b, min(max(flatten(a).to(p).dot(along)/along.dot(along), 0), 1))
		}
		if d := p.to(flatten(a)); d.dot(d) < least {
			point, least = a, d.dot(d)
		}
	}
	return point
}

// Clear reports whether an agent can walk in a straight line between the points nearest to two.
func (m *Map) Clear(from, to space.Vec) bool {
	start, end := m.locate(from, 0), m.locate(to, 0)
	return start.triangle != none && end.triangle != none && m.clear(start, end.point)
}

// clear follows a line from triangle to triangle.
func (m *Map) clear(start place, end space.Vec) bool {
	from, to, t, entry := flatten(start.point), flatten(end), start.triangle, int32(none)
	// A line along a wall must not count as through it for being rounded.
	slack := m.radius / 1024 * from.distance(to)
	for range m.owners {
		exit, ahead := int32(none), false
		for e := 3 * t; e < 3*t+3; e++ {
			p, q := m.ends(e)
			a, b := flatten(p), flatten(q)
			if e == entry || turn(a, b, to) >= -m.radius/1024*a.distance(b) {
				continue
			}
			if ahead = true; m.across[e] >= 0 && turn(from, to, a) <= slack && turn(from, to, b) >= -slack {
				exit = m.across[e]
			}
		}
		if exit == none {
			y, _ := heightOn(m.triangle(t), to)
			return !ahead && max(y-end[1], end[1]-y) < m.height/2
		}
		t, entry = exit/3, exit
	}
	return false
}
