package nav

import "github.com/gibbon-engine/gibbon/render/space"

// A stitcher joins pieces. Each mesh ends an agent's radius short of where its
// ground does, so between two levels that meet there is a gap from brink to brink,
// which it fills with triangles. Where either level has a wall, its edge is no brink.
type stitcher struct {
	*Map
	// open holds the brinks that are near another piece, and edges that were.
	open []int32
	// loose holds the stitches' edges that have no twin, by their ends.
	loose map[[2]int32]int32
}

func (m *Map) stitch() {
	if len(m.pieces) < 2 {
		return
	}
	s := stitcher{Map: m, loose: map[[2]int32]int32{}}
	for e := range int32(len(m.across)) {
		if m.across[e] == brink && s.nearOther(e) {
			s.open = append(s.open, e)
		}
	}
	for i := 0; i < len(s.open); i++ { //nolint:intrange // The list grows meanwhile.
		for j := 0; j < len(s.open) && m.across[s.open[i]] == brink; j++ {
			if e, f := s.open[i], s.open[j]; m.across[f] == brink && m.owners[e/3] != m.owners[f/3] {
				s.bridge(e, f)
			}
		}
	}
	s.fillCrossings()
}

// gap returns how far from its ground's end a piece's brink can be.
func (p *Piece) gap() float32 { return p.mesh.Radius + 1.5*p.mesh.Cell }

func (s *stitcher) nearOther(e int32) bool {
	a, b := s.ends(e)
	own := s.pieces[s.owners[e/3]]
	for _, p := range s.pieces {
		near := p != own
		for axis, gap := 0, own.gap()+p.gap(); axis < 3 && near; axis += 2 {
			near = min(a[axis], b[axis])-gap <= p.box.Max[axis] && max(a[axis], b[axis])+gap >= p.box.Min[axis]
		}
		if near {
			return true
		}
	}
	return false
}

// facing is the cosine of the greatest angle between two brinks that are joined.
const facing = 0.94

// bridge joins two brinks along the stretch on which they face each other, if there is one.
func (s *stitcher) bridge(e, f int32) {
	a, b := s.ends(e)
	c, d := s.ends(f)
	own, other := s.pieces[s.owners[e/3]], s.pieces[s.owners[f/3]]
	// These are how far along e the ends of f are, times e's length.
	along := flatten(a).to(flatten(b))
	atC, atD := flatten(a).to(flatten(c)).dot(along), flatten(a).to(flatten(d)).dot(along)
	from, to := max(atD, 0), min(atC, along.dot(along))
	if to <= from {
		return
	}
	length, near := apart(a, b), min(own.mesh.Cell, other.mesh.Cell)/4
	if !(to-from > 2*near*length && atC-atD > facing*length*apart(c, d)) {
		return
	}
	var here, there [2]space.Vec
	for i, at := range [...]float32{from, to} {
		p, q := a.Lerp(b, at/along.dot(along)), d.Lerp(c, (at-atD)/(atC-atD))
		if gap := -turn(flatten(a), flatten(b), flatten(q)) / length; gap <= 0 || gap > own.gap()+other.gap() {
			return
		}
		// On a slope the two are a step apart only where they would meet.
		mine, _ := heightOn(s.triangle(e/3), flatten(p.Lerp(q, 0.5)))
		theirs, _ := heightOn(s.triangle(f/3), flatten(p.Lerp(q, 0.5)))
		if min(max(p[1]-q[1], q[1]-p[1]), max(mine-theirs, theirs-mine)) > s.step+near {
			return
		}
		here[i], there[i] = p, q
	}
	e, f = s.cut(e, here[0], here[1], near), s.cut(f, there[1], there[0], near)
	s.loose[s.key(e)], s.loose[s.key(f)] = e, f
	mine, theirs := s.key(e), s.key(f)
	s.add(mine[1], mine[0], theirs[1])
	s.add(theirs[1], theirs[0], mine[1])
}

func (s *stitcher) key(e int32) [2]int32 { return [2]int32{s.corners[e], s.corners[next(e)]} }

// cut returns the part of a brink between two points on it, as an edge of its own.
func (s *stitcher) cut(e int32, from, to space.Vec, near float32) int32 {
	a, b := s.ends(e)
	if apart(b, to) > near {
		s.divide(e, to)
	}
	if apart(a, from) > near {
		return s.divide(e, from)
	}
	return e
}

// divide ends a brink at a point, and returns the rest of it, which is a new triangle's.
func (s *stitcher) divide(e int32, p space.Vec) int32 {
	point, rest, side := int32(len(s.points)), int32(len(s.corners)), next(e)
	s.points, s.owners = append(s.points, p), append(s.owners, s.owners[e/3])
	s.corners = append(s.corners, point, s.corners[side], s.corners[previous(e)])
	s.across, s.open = append(s.across, brink, s.across[side], side), append(s.open, e, rest, rest+1)
	if twin := s.across[side]; twin >= 0 {
		s.across[twin] = rest + 1
	}
	s.corners[side], s.across[side] = point, rest+2
	return rest
}

// add appends a stitch, and joins it to the loose edges that it lies on.
func (s *stitcher) add(a, b, c int32) {
	first := int32(len(s.corners))
	s.corners, s.across, s.owners = append(s.corners, a, b, c), append(s.across, wall, wall, wall), append(s.owners, none)
	for e := first; e < first+3; e++ {
		back := [2]int32{s.corners[next(e)], s.corners[e]}
		if twin, ok := s.loose[back]; ok {
			s.across[e], s.across[twin] = twin, e
			delete(s.loose, back)
		} else {
			s.loose[s.key(e)] = e
		}
	}
}

// fillCrossings covers the square that is left between the stitches where four levels meet.
func (s *stitcher) fillCrossings() {
	var starts []int32
	onward := map[int32]int32{}
	for e := range int32(len(s.across)) {
		if s.owners[e/3] == none && s.across[e] == wall {
			starts, onward[s.corners[e]] = append(starts, s.corners[e]), s.corners[next(e)]
		}
	}
	for _, a := range starts {
		b, okB := onward[a]
		c, okC := onward[b]
		d, okD := onward[c]
		last, ok := onward[d]
		if okB && okC && okD && ok && last == a && turn(flatten(s.points[a]), flatten(s.points[c]), flatten(s.points[b])) > 0 {
			s.add(a, c, b)
			s.add(a, d, c)
			delete(onward, a)
		}
	}
}
