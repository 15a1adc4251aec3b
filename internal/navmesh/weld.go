package navmesh

import (
	"cmp"
	"slices"
)

// A welder joins the triangles of all regions.
type welder struct {
	points []point
	// corners and kinds hold, for each edge, the point that it leaves and what lies across it.
	corners []int32
	kinds   []kind
	// seams holds the points that end seams, by where they are seen from above.
	seams map[[2]int32][]int32
}

func weld(tiles []*tile, detail int32, o Options) *Mesh {
	w := welder{seams: map[[2]int32][]int32{}}
	numbers := map[point]int32{}
	for _, t := range tiles {
		for _, triangle := range t.triangles {
			for i, p := range triangle.corners {
				n, known := numbers[p]
				if !known {
					n, numbers[p], w.points = int32(len(w.points)), int32(len(w.points)), append(w.points, p)
				}
				w.corners, w.kinds = append(w.corners, n), append(w.kinds, triangle.kinds[i])
				if at := [2]int32{p.x, p.z}; (triangle.kinds[i] == seam || triangle.kinds[(i+2)%3] == seam) && !slices.Contains(w.seams[at], n) {
					w.seams[at] = append(w.seams[at], n)
				}
			}
		}
	}
	for e := int32(0); int(e) < len(w.kinds); e++ {
		if w.kinds[e] == seam {
			w.divide(e, detail)
		}
	}
	across := w.pair()
	return w.mesh(across, w.withoutIslands(across, 2*o.Island/(o.Cell*o.Cell)), o.Cell)
}

// divide ends a seam at the first point on it that its other side has, and appends a triangle for the rest.
func (w *welder) divide(e, detail int32) {
	a, b := w.points[w.corners[e]], w.points[w.corners[next(e)]]
	dx, dz := int32(cmp.Compare(b.x, a.x)), int32(cmp.Compare(b.z, a.z))
	length := (b.x-a.x)*dx + (b.z-a.z)*dz
	for i := int32(1); i < length; i++ {
		for _, n := range w.seams[[2]int32{a.x + i*dx, a.z + i*dz}] {
			// An earlier division may have moved the seam by the detail too.
			if off := int64(w.points[n].y-a.y) - int64(b.y-a.y)*int64(i)/int64(length); max(off, -off) <= 2*int64(detail)+1 {
				w.corners = append(w.corners, n, w.corners[next(e)], w.corners[previous(e)])
				w.kinds = append(w.kinds, seam, w.kinds[next(e)], inner)
				w.corners[next(e)], w.kinds[next(e)] = n, inner
				return
			}
		}
	}
}

// pair returns each edge's twin, or Wall or Brink.
func (w *welder) pair() []uint32 {
	// The edges that leave each point are in a list, each as one more than itself.
	heads, links, across := make([]int32, len(w.points)), make([]int32, len(w.corners)), make([]uint32, len(w.corners))
	for e := range int32(len(w.corners)) {
		if across[e] = Wall; w.kinds[e] == brink {
			across[e] = Brink
		}
		if w.kinds[e] > seam {
			continue
		}
		for f := heads[w.corners[next(e)]] - 1; f != none; f = links[f] - 1 {
			if w.corners[next(f)] == w.corners[e] && across[f] == Wall {
				across[e], across[f] = uint32(f), uint32(e)
				break
			}
		}
		links[e], heads[w.corners[e]] = heads[w.corners[e]], e+1
	}
	return across
}

// withoutIslands returns the triangles of the ground whose doubled area is enough,
// in an order that keeps neighbours near.
func (w *welder) withoutIslands(across []uint32, least float64) (kept []int32) {
	seen := make([]bool, len(across)/3)
	for start := range seen {
		if seen[start] {
			continue
		}
		first, area := len(kept), int64(0)
		seen[start], kept = true, append(kept, int32(start))
		for n := first; n < len(kept); n++ {
			c := w.corners[3*kept[n]:]
			area -= turn(w.points[c[0]], w.points[c[1]], w.points[c[2]])
			for _, twin := range across[3*kept[n]:][:3] {
				if twin < Brink && !seen[twin/3] {
					seen[twin/3], kept = true, append(kept, int32(twin/3))
				}
			}
		}
		if float64(area) < least {
			kept = kept[:first]
		}
	}
	slices.Sort(kept)
	return kept
}

func (w *welder) mesh(across []uint32, kept []int32, cell float64) *Mesh {
	m := &Mesh{Indices: make([]uint32, 0, 3*len(kept)), Across: make([]uint32, 0, 3*len(kept))}
	triangles, vertices := make([]uint32, len(across)/3), make([]uint32, len(w.points))
	for i, t := range kept {
		triangles[t] = uint32(i)
	}
	for _, t := range kept {
		for e := 3 * t; e < 3*t+3; e++ {
			n, twin := w.corners[e], across[e]
			if p := w.points[n]; vertices[n] == 0 {
				m.Positions = append(m.Positions, float32(float64(p.x)*cell), float32(float64(p.y)*cell/sub), float32(float64(p.z)*cell))
				vertices[n] = uint32(len(m.Positions) / 3)
			}
			if twin < Brink {
				twin = 3*triangles[twin/3] + twin%3
			}
			m.Indices, m.Across = append(m.Indices, vertices[n]-1), append(m.Across, twin)
		}
	}
	return m
}
