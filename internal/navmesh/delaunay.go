package navmesh

import "slices"

// An edge is one side of a triangle, which has three in a row and lies on their left.
type edge struct {
	from point
	twin int32
	// kind is set on both sides of an outline's chord, and inside on the region's side.
	kind   kind
	inside bool
}

// A triangulation is a constrained Delaunay one, of a triangle far larger than a
// tile. Its points are integers, so all its tests are exact.
type triangulation struct {
	edges []edge
	// checked is set for each triangle that is known to lie near the ground.
	checked []bool
	stack   []int32
}

func next(e int32) int32     { return e - e%3 + (e+1)%3 }
func previous(e int32) int32 { return e - e%3 + (e+2)%3 }

func (t *triangulation) ends(e int32) (from, to point) { return t.edges[e].from, t.edges[next(e)].from }

// put stores an edge, and tells its twin.
func (t *triangulation) put(at int32, e edge) {
	if t.edges[at], t.checked[at/3] = e, false; e.twin != none {
		t.edges[e.twin].twin = at
	}
}

// fill triangulates an outline.
func (t *triangulation) fill(o *outline) {
	const far = 8 * TileCells
	t.edges = append(t.edges[:0], edge{from: point{x: -far, z: -far}, twin: none}, edge{from: point{x: 2 * far, z: -far}, twin: none},
		edge{from: point{x: -far, z: 2 * far}, twin: none})
	t.checked = append(t.checked[:0], false)
	for _, c := range o.chords {
		if at, fresh := t.locate(o.stops[c[0]].point); fresh {
			t.insert(at, o.stops[c[0]].point)
		}
	}
	for _, c := range o.chords {
		e := &t.edges[t.force(o.stops[c[0]].point, o.stops[c[1]].point)]
		e.inside, e.kind, t.edges[e.twin].kind = true, o.stops[c[0]].kind, o.stops[c[0]].kind
	}
	for e := range int32(len(t.edges)) {
		if t.edges[e].inside {
			t.stack = append(t.stack, e)
		}
	}
	for n := 0; n < len(t.stack); n++ { // The list grows meanwhile.
		e := t.stack[n]
		for _, beside := range [...]int32{next(e), t.edges[e].twin} {
			if (beside == next(e) || t.edges[e].kind == inner) && beside != none && !t.edges[beside].inside {
				t.edges[beside].inside, t.stack = true, append(t.stack, beside)
			}
		}
	}
	t.legalize()
}

// locate walks to the triangle that holds a point, and reports whether that is not yet a vertex.
func (t *triangulation) locate(p point) (first int32, fresh bool) {
	first = int32(len(t.edges)) - 3
	for e := first; e < first+3; e++ {
		a, b := t.ends(e)
		if a.over(p) {
			return first, false
		}
		if turn(a, b, p) < 0 {
			first = t.edges[e].twin / 3 * 3
			e = first - 1
		}
	}
	return first, true
}

// insert divides a triangle at a point. If that is on an edge, the flat triangle there is flipped away.
func (t *triangulation) insert(first int32, p point) {
	old := [3]edge(t.edges[first:])
	firsts := [3]int32{first, int32(len(t.edges)), int32(len(t.edges)) + 3}
	t.edges, t.checked = append(t.edges, make([]edge, 6)...), append(t.checked, false, false)
	for i, at := range firsts {
		t.put(at, old[i])
		t.edges[at+1] = edge{from: old[(i+1)%3].from, twin: firsts[(i+1)%3] + 2, inside: old[i].inside}
		t.edges[at+2] = edge{from: p, twin: firsts[(i+2)%3] + 1, inside: old[i].inside}
	}
	t.stack = append(t.stack, firsts[:]...)
	t.legalize()
}

// quad returns an edge's ends, and the corners on its left and right.
func (t *triangulation) quad(e int32) (a, b, left, right point) {
	a, b = t.ends(e)
	return a, b, t.edges[previous(e)].from, t.edges[previous(t.edges[e].twin)].from
}

// flip turns an edge into the other diagonal of its two triangles.
func (t *triangulation) flip(e int32) {
	f := t.edges[e].twin
	bc, ca, ad, db := t.edges[next(e)], t.edges[previous(e)], t.edges[next(f)], t.edges[previous(f)]
	t.edges[e].from, t.edges[f].from = db.from, ca.from
	t.put(next(e), ca)
	t.put(previous(e), ad)
	t.put(next(f), db)
	t.put(previous(f), bc)
}

// legalize is Lawson's algorithm, from the edges on the stack.
func (t *triangulation) legalize() {
	for len(t.stack) > 0 {
		e := t.stack[len(t.stack)-1]
		t.stack = t.stack[:len(t.stack)-1]
		if f := t.edges[e].twin; f != none && t.edges[e].kind == inner && inCircle(t.quad(e)) {
			t.flip(e)
			t.stack = append(t.stack, next(e), previous(e), next(f), previous(f))
		}
	}
}

func inCircle(a, b, c, p point) bool {
	lift := func(q point) int64 { return int64(q.x-p.x)*int64(q.x-p.x) + int64(q.z-p.z)*int64(q.z-p.z) }
	return lift(a)*turn(p, b, c)+lift(b)*turn(p, c, a)+lift(c)*turn(p, a, b) > 0
}

// force returns the edge from one vertex to another, after flipping away those that
// cross it, as Sloan does. A flip that does not help is made only now and then, so that none is undone for ever.
func (t *triangulation) force(from, to point) int32 {
	for dice := uint32(1); ; {
		for e := range int32(len(t.edges)) {
			if t.edges[e].from.over(from) && t.edges[next(e)].from.over(to) {
				return e
			}
		}
		for e := range int32(len(t.edges)) {
			if a, b := t.ends(e); t.edges[e].twin < e || !cross(from, to, a, b) {
				continue
			}
			a, b, left, right := t.quad(e)
			if dice = dice*1664525 + 1013904223; cross(a, b, left, right) && (dice>>31 == 0 || !cross(from, to, left, right)) {
				t.flip(e)
			}
		}
	}
}

// refine adds the point of each triangle that is furthest from the ground, until
// all are near enough, as Garland and Heckbert do for terrain.
func (t *triangulation) refine(r *region) {
	bottom, top := int32(highest), int32(lowest)
	for _, run := range r.runs {
		for place := run.place; place < run.place+run.length; place++ {
			bottom, top = min(bottom, r.at(place).y), max(top, r.at(place).y)
		}
	}
	for top-bottom > r.detail && slices.Contains(t.checked, false) {
		for i := range int32(len(t.checked)) {
			if t.checked[i] {
				continue
			}
			if t.checked[i] = true; t.edges[3*i].inside {
				if p, far := t.furthest(3*i, r); far {
					t.insert(3*i, p)
				}
			}
		}
	}
}

func (t *triangulation) furthest(first int32, r *region) (worst point, far bool) {
	sides := t.edges[first:][:3]
	a, b, c := sides[0].from, sides[1].from, sides[2].from
	area := turn(a, b, c)
	most := int64(r.detail) * area
	var least [3]int64 // A point on a chord would change the outline.
	for i, e := range sides {
		least[i] = min(int64(e.kind), 1)
	}
	for z := min(a.z, b.z, c.z); z <= max(a.z, b.z, c.z); z++ {
		p := point{x: min(a.x, b.x, c.x), z: z}
		ab, bc, ca := turn(a, b, p), turn(b, c, p), turn(c, a, p)
		for end := max(a.x, b.x, c.x); p.x <= end; p.x++ {
			place := z*pitch + p.x
			if ab >= least[0] && bc >= least[1] && ca >= least[2] && r.has(place) && r.has(place+1) && r.has(place+pitch) && r.has(place+pitch+1) {
				p.y = (r.at(place).y + r.at(place+1).y + r.at(place+pitch).y + r.at(place+pitch+1).y) >> 2
				off := int64(p.y)*area - bc*int64(a.y) - ca*int64(b.y) - ab*int64(c.y)
				if off = max(off, -off); off > most && max(ab, bc, ca) < area {
					worst, most, far = p, off, true
				}
			}
			ab, bc, ca = ab-int64(b.z-a.z), bc-int64(c.z-b.z), ca-int64(a.z-c.z)
		}
	}
	return worst, far
}

// A triangle is one of the result's, counter-clockwise from above, with the edge that leaves each corner.
type triangle struct {
	corners [3]point
	kinds   [3]kind
}

// appendTo appends the triangles inside the outline, moved by some cells.
func (t *triangulation) appendTo(list []triangle, x, z int32) []triangle {
	for sides := range slices.Chunk(t.edges, 3) {
		if !sides[0].inside {
			continue
		}
		var out triangle
		for i := range 3 { // From above, +Z is a right turn from +X.
			p := sides[2-i].from
			out.corners[i], out.kinds[i] = point{p.x + x, p.y, p.z + z}, sides[(4-i)%3].kind
		}
		list = append(list, out)
	}
	return list
}
