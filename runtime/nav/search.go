package nav

import "math"

// A bend is a point at which a path may turn, with the shortest way to it through
// the triangles that the search crossed to get there. Bends form a tree, in which
// a parent always comes before its children.
type bend struct {
	flat
	// length is that of the way from the start, and left at most that of the rest.
	length, left float32
	parent       int32
	// edge is one that leaves the point, in the triangle where the bend was made.
	edge int32
}

// A gate is an edge that a triangle is entered by, with the bends at its two ends.
// Their ways back to where they join are the funnel of Lee and Preparata.
type gate struct {
	cost              float32
	edge, left, right int32
}

// A mark is the shortest ways to the ends of an edge with which a search has crossed it, either way.
type mark struct {
	search      uint32
	left, right float32
}

// A search is A* over edges. Since each gate carries its funnel, costs are the
// lengths of taut paths, and not of paths through the middles of edges. An edge
// is crossed again only by a way that is clearly shorter to one of its ends.
type search struct {
	*surface
	number uint32
	marks  []mark
	bends  []bend
	// queue is a binary heap by cost.
	queue []gate
}

func (s *search) fit(over *surface) {
	s.surface, s.number, s.marks = over, 0, zeroed(s.marks, len(over.corners))
	if most := len(over.corners) + 4; cap(s.bends) < most {
		s.bends, s.queue = make([]bend, 0, most), make([]gate, 0, most)
	}
	s.queue = s.queue[:0]
}

func (s *search) restart() {
	if s.number++; s.number == 0 {
		s.number = 1
		clear(s.marks)
	}
	s.bends, s.queue = s.bends[:0], s.queue[:0]
}

// seed begins at a point of a triangle. It returns the first of the bends at the triangle's corners.
func (s *search) seed(p flat, triangle int32) int32 {
	root := int32(len(s.bends))
	s.bends = append(s.bends, bend{flat: p, parent: none, edge: 3 * triangle})
	for e := 3 * triangle; e < 3*triangle+3; e++ {
		s.bendAt(root, root, e)
	}
	return root + 1
}

// tangent returns the last bend on the shortest way through a funnel to a point beyond its mouth.
func (s *search) tangent(left, right int32, p flat) int32 {
	bends := s.bends
	for left != right {
		if left > right {
			b := &bends[left]
			if turn(bends[b.parent].flat, b.flat, p) > 0 {
				break
			}
			left = b.parent
		} else {
			b := &bends[right]
			if turn(bends[b.parent].flat, b.flat, p) < 0 {
				return right
			}
			right = b.parent
		}
	}
	return left
}

// bendAt adds the bend at the start of an edge, which lies beyond a funnel.
func (s *search) bendAt(left, right, e int32) int32 {
	p := flatten(s.points[s.corners[e]])
	parent := s.tangent(left, right, p)
	s.bends = append(s.bends, bend{flat: p, length: s.bends[parent].length + p.distance(s.bends[parent].flat), parent: parent, edge: e})
	return int32(len(s.bends) - 1)
}

// worth is the share of a path's length that crossing an edge again must save.
const worth = 0.003

// fresh reports whether a gate leads somewhere that the search has not come to as well.
func (s *search) fresh(g gate) bool {
	if g.edge < 0 {
		return false
	}
	m, margin := &s.marks[g.edge], worth*g.cost
	return m.search != s.number || s.bends[g.left].length+margin < m.left || s.bends[g.right].length+margin < m.right
}

func (s *search) push(g gate) {
	q, i := append(s.queue, g), len(s.queue) //nolint:gocritic // It is stored below.
	for ; i > 0 && q[(i-1)/2].cost > g.cost; i = (i - 1) / 2 {
		q[i] = q[(i-1)/2]
	}
	q[i], s.queue = g, q
}

// pop returns the cheapest gate that is fresh, and marks its edge.
func (s *search) pop() (gate, bool) {
	for len(s.queue) > 0 {
		first, last, q := s.queue[0], s.queue[len(s.queue)-1], s.queue[:len(s.queue)-1]
		i := 0
		for child := 1; child < len(q); child = 2*i + 1 {
			// Which is less cannot be predicted, so it is not branched on. The last gate is still behind the end.
			child += int(math.Float32bits(s.queue[child+1].cost-q[child].cost) >> 31)
			if s.queue[child].cost >= last.cost {
				break
			}
			q[i], i = q[child], child
		}
		s.queue[i], s.queue = last, q
		if s.fresh(first) {
			m := mark{s.number, s.bends[first.left].length, s.bends[first.right].length}
			if old := s.marks[first.edge]; old.search == s.number {
				m.left, m.right = min(m.left, old.left), min(m.right, old.right)
			}
			s.marks[first.edge], s.marks[s.across[first.edge]] = m, mark{s.number, m.right, m.left}
			return first, true
		}
	}
	return gate{}, false
}
