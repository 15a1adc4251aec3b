package mesh

import "math"

const (
	// maxValence is the most triangles at either end of a move. A point with more
	// waits until its neighbours have thinned out, which keeps each visit short.
	maxValence = 48
	// maxSides is the most vertices at a point that moves.
	maxSides = 4
	// maxMeasured is the most moves that one visit measures.
	maxMeasured = 3
	// maxTurn is the squared cosine of the most that a move may turn a triangle: 75°.
	maxTurn = 0.25 * 0.25
)

// fan is the triangles at a point.
type fan struct {
	all   [maxValence]blade
	n     int
	drift float32
}

// blade is a triangle of a fan, whose vertices in order are own, a and b.
type blade struct {
	corner, own, a, b uint32
	pointA, pointB    uint32
}

func (f *fan) blades() []blade { return f.all[:f.n] }

// touches reports whether the triangle has a corner at the point.
func (b *blade) touches(point uint32) bool { return b.pointA == point || b.pointB == point }

func (s *Simplifier) cornersOf(point uint32) []uint32 {
	p := &s.points[point]
	return s.corners[point/blockPoints][p.start:][:p.count]
}

// gather fills f. It reports false if the point has too many triangles.
func (s *Simplifier) gather(f *fan, point uint32) bool {
	if s.valences[point] > maxValence {
		return false
	}
	p, triangles, sites := &s.points[point], s.triangles, s.sites
	corners := s.cornersOf(point)
	if p.count != s.valences[point] {
		n := 0
		for _, corner := range corners {
			corners[n] = corner
			n += int(^triangles[corner>>2].drift / gone)
		}
		corners, p.count = corners[:n], uint32(n)
	}
	var drift uint32
	blades := f.all[:len(corners)]
	for i, corner := range corners {
		t, k, b := &triangles[corner>>2], corner&3, &blades[i]
		b.corner, b.own, b.a, b.b = corner, t.vertices[k], t.vertices[following(k)], t.vertices[preceding(k)]
		b.pointA, b.pointB, drift = sites[b.a].point, sites[b.b].point, max(drift, t.drift)
	}
	f.n, f.drift = len(corners), math.Float32frombits(drift)
	return true
}

// openEdges visits each edge from the fan's point that lacks a triangle on its
// other side with the same two vertices. It gives the vertex at the far end, and
// the triangle's third.
func (f *fan) openEdges(visit func(end, third uint32)) {
	blades := f.blades()
	for i := range blades {
		b := &blades[i]
		openA, openB := true, true
		for j := range blades {
			if other := &blades[j]; other.own == b.own {
				openA, openB = openA && other.b != b.a, openB && other.a != b.b
			}
		}
		if openA {
			visit(b.a, b.b)
		}
		if openB {
			visit(b.b, b.a)
		}
	}
}

// rails returns vertices of the two neighbours along the border or seam through
// the point in s.from. It reports false where lines meet or end.
func (s *mover) rails() (ends [2]uint32, ok bool) {
	n := 0
	s.from.openEdges(func(end, _ uint32) {
		for _, known := range ends[:min(n, 2)] {
			if s.sites[known].point == s.sites[end].point {
				return
			}
		}
		ends[n%2] = end
		n++
	})
	return ends, n == 2
}

// move is the plan to slide the point in s.from onto a neighbour.
type move struct {
	target uint32 // A point.
	offset vec
	sides  [maxSides]side
	n      int
}

// side is one vertex of a point that moves.
type side struct {
	vertex, becomes uint32
	// The new triangle that is nearest to the vertex: becomes, a and b, with the
	// weights of a and b at the vertex, and the least of those.
	a, b           uint32
	wa, wb, inside float32
}

// visit moves the point if that costs at most limit, and otherwise stores the cost.
func (s *mover) visit(u uint32, limit float32) {
	p := &s.points[u]
	if !s.gather(&s.from, u) {
		s.costs[u] = stuck
		return
	}
	for i := range s.from.blades() {
		if b := &s.from.all[i]; !s.owns(b.pointA) || !s.owns(b.pointB) {
			s.straddling = append(s.straddling, u)
			return
		}
	}
	s.costs[u] = stuck
	// A choice is a cost above a vertex, so that choices order as whole numbers.
	var all [maxValence]uint64
	choices, origin := all[:0], s.sites[p.vertex].at
	var ends [2]uint32
	if p.open {
		var ok bool
		if ends, ok = s.rails(); !ok {
			return
		}
		choices = append(choices, uint64(ends[0]), uint64(ends[1]))
	} else {
		for i := range s.from.blades() {
			choices = append(choices, uint64(s.from.all[i].a))
		}
	}
	for i, v := range choices {
		choices[i] |= uint64(math.Float32bits(p.cost(s.sites[v].at.sub(origin)))) << 32
	}
	best := float32(stuck)
	var m move
	for measured := 0; measured < maxMeasured; {
		choice := uint64(math.MaxUint64)
		for _, c := range choices {
			choice = min(choice, c)
		}
		cost, end := math.Float32frombits(uint32(choice>>32)), uint32(choice)
		if !(cost <= limit) {
			best = lesser(best, cost)
			break
		}
		m.target, m.offset = s.sites[end].point, s.sites[end].at.sub(origin)
		if s.pair(&m) && s.fit(&m, origin) {
			measured++
			var missed float32
			for i := range m.n {
				missed = greater(missed, s.gauge.measure(&m.sides[i]))
			}
			if p.open {
				_, offLine := nearestOnSegment(s.sites[ends[0]].at.sub(origin), s.sites[ends[1]].at.sub(origin))
				missed = greater(missed, offLine)
			}
			if cost = float32(measuredWeight*missed) + float32(driftWeight*s.from.drift); !(cost <= limit) {
				best = lesser(best, abs(cost))
			} else if s.keepsTopology(u, m.target) {
				s.apply(u, &m, s.from.drift+greater(missed, lengthWeight*m.offset.dot(m.offset)))
				return
			}
		}
		for i, c := range choices {
			if c == choice {
				choices[i] = math.MaxUint64
			}
		}
	}
	s.costs[u] = best
}

// pair finds the vertex that each of the point's becomes: the one across the
// edge, in a triangle that the move removes. It reports false if one has two.
func (s *mover) pair(m *move) bool {
	m.n = 0
	blades := s.from.blades()
	for i := range blades {
		b := &blades[i]
		if !b.touches(m.target) {
			continue
		}
		becomes, third := b.a, b.b
		if b.pointB == m.target {
			becomes, third = b.b, b.a
		}
		switch known := m.side(b.own); {
		case known != nil && known.becomes != becomes, known == nil && m.n == maxSides:
			return false
		case known == nil:
			m.sides[m.n] = side{vertex: b.own, becomes: becomes, a: third, b: third, inside: -stuck}
			m.n++
		}
	}
	return true
}

func (m *move) side(vertex uint32) *side {
	for i := range m.sides[:m.n] {
		if m.sides[i].vertex == vertex {
			return &m.sides[i]
		}
	}
	return nil
}

// fit finds where each of the point's vertices falls on the new triangles. It
// reports false if one of those would turn over, or has no vertex to take.
func (s *mover) fit(m *move, origin vec) bool {
	blades, offset := s.from.blades(), m.offset
	for i := range blades {
		blade := &blades[i]
		if blade.touches(m.target) {
			continue
		}
		side := m.side(blade.own)
		if side == nil {
			return false
		}
		a, b := s.sites[blade.a].at.sub(origin), s.sites[blade.b].at.sub(origin)
		before := a.cross(b)
		a, b = a.sub(offset), b.sub(offset)
		after := a.cross(b)
		// Dividing by the new area first keeps the products of tiny triangles in range.
		dual := after.scale(1 / (after.dot(after) + smallest))
		was, along := before.dot(before), before.dot(dual)
		if !(along*before.dot(after) > maxTurn*was && along > 0) && was > 0 {
			return false
		}
		across := offset.cross(dual)
		wa, wb := across.dot(b), -across.dot(a)
		if wa > side.inside && wb > side.inside {
			side.a, side.b, side.wa, side.wb, side.inside = blade.a, blade.b, wa, wb, min(wa, wb)
		}
	}
	return true
}

// keepsTopology gathers the target's fan, and reports whether the move leaves
// tubes, holes and loose pieces as they are: the only neighbours that the two
// points share are corners of the removed triangles, and each keeps its edge.
func (s *mover) keepsTopology(u, target uint32) bool {
	if !s.gather(&s.onto, target) {
		return false
	}
	if s.mark += 3; s.mark > none-3 {
		clear(s.marks[s.first:s.end])
		s.mark = 3
	}
	marks, neighbour, loose, held := s.marks, s.mark, s.mark+1, s.mark+2
	from, onto := s.from.blades(), s.onto.blades()
	for i := range onto {
		if b := &onto[i]; !b.touches(u) {
			if s.owns(b.pointA) { // No other can be a neighbour of u.
				marks[b.pointA] = neighbour
			}
			if s.owns(b.pointB) {
				marks[b.pointB] = neighbour
			}
		}
	}
	unheld := 0
	for i := range from {
		if b := &from[i]; b.touches(target) {
			if third := &marks[b.pointA^b.pointB^target]; *third == neighbour {
				*third = held
			} else if *third < neighbour {
				*third = loose
				unheld++
			}
		}
	}
	for i := range from {
		if b := &from[i]; !b.touches(target) {
			for _, p := range [2]uint32{b.pointA, b.pointB} {
				switch marks[p] {
				case neighbour:
					return false
				case loose:
					marks[p] = held
					unheld--
				}
			}
		}
	}
	return unheld == 0
}

// apply makes the move, and gives the new triangles their drift.
func (s *mover) apply(u uint32, m *move, drift float32) {
	source, target := &s.points[u], &s.points[m.target]
	target.absorb(&source.quadric, m.offset)
	origin, cost := s.sites[target.vertex].at, float32(stuck)
	var all [2 * maxValence]uint32
	corners, from, onto := all[:0], s.from.blades(), s.onto.blades()
	for i := range from {
		b := &from[i]
		t := &s.triangles[b.corner>>2]
		if s.costs[b.pointA] == stuck || s.costs[b.pointB] == stuck {
			s.wake(b.pointA, b.pointB, drift)
		}
		if b.touches(m.target) {
			t.drift = gone
			s.valences[b.pointA^b.pointB^m.target]--
			s.dropped++
			continue
		}
		t.vertices[b.corner&3], t.drift = m.side(b.own).becomes, math.Float32bits(drift)
		corners, cost = append(corners, b.corner), lesser(cost, target.cost(s.sites[b.a].at.sub(origin)))
	}
	for i := range onto {
		if b := &onto[i]; !b.touches(u) {
			corners, cost = append(corners, b.corner), lesser(cost, target.cost(s.sites[b.a].at.sub(origin)))
		}
	}
	lists := &s.corners[m.target/blockPoints]
	if source.room > target.room && u/blockPoints == m.target/blockPoints {
		target.start, target.room = source.start, source.room
	}
	if len(corners) > int(target.room) {
		target.start, target.room = len(*lists), uint8(len(corners))
		*lists = append(*lists, corners...)
	} else {
		copy((*lists)[target.start:], corners)
	}
	target.count, s.valences[m.target] = uint32(len(corners)), uint32(len(corners))
	s.costs[u], s.costs[m.target], s.drift = removed, greater(cost, measuredWeight*drift), greater(s.drift, drift)
}

// wake lets those of two points that are stuck be tried again.
func (s *Simplifier) wake(a, b uint32, drift float32) {
	for _, p := range [2]uint32{a, b} {
		if s.costs[p] == stuck {
			s.costs[p] = measuredWeight * drift
		}
	}
}
