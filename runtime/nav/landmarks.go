package nav

import (
	"cmp"
	"math"
	"slices"
)

const (
	landmarkCount = 16
	// activeCount is how many a search consults. In BenchmarkPath, 4 double its slowest, and all cost a fifth more.
	activeCount = 8
	// smallMap is the triangles below which any search is quick without landmarks.
	smallMap = 2000
)

// landmarks holds the length of the way from each of a few points on every island
// to all the others. By the triangle inequality those bound the length between any
// two, so that A* does not search dead ends: Goldberg and Harrelson's ALT. They
// are measured when the game runs, since they depend on what is stitched.
type landmarks struct {
	flood   search
	lengths [][landmarkCount]float32
	// done counts the landmarks that are measured.
	done int
	// seeds holds the edge on each island at whose start the landmark being measured lies.
	seeds []int32
}

func (l *landmarks) reset(s *surface, seeds []int32) {
	if l.done, l.seeds, l.lengths = 0, seeds, l.lengths[:0]; len(s.owners) >= smallMap {
		l.lengths = zeroed(l.lengths, len(s.points))
		l.flood.fit(s)
	}
}

// Prepare spends some steps on what makes paths over a large map quicker to find,
// and reports whether that is done. It takes some 20 for each triangle, after each
// change. In a world, the navigation components call it.
func (m *Map) Prepare(steps int) (done bool) {
	m.join()
	l, s := &m.landmarks, &m.landmarks.flood
	for ; len(l.lengths) > 0 && l.done < landmarkCount; steps-- {
		if steps <= 0 {
			return false
		}
		if len(s.queue) == 0 {
			l.begin()
		}
		if g, ok := s.pop(); ok {
			tip := s.bendAt(g.left, g.right, previous(g.edge))
			l.record(tip)
			l.offer(previous(g.edge), g.left, tip)
			l.offer(next(g.edge), tip, g.right)
		}
		if len(s.queue) == 0 {
			l.done++
			l.moveSeeds(m.islands)
		}
	}
	return true
}

func (l *landmarks) begin() {
	s := &l.flood
	s.restart()
	for i := range l.lengths {
		l.lengths[i][l.done] = math.MaxFloat32
	}
	for _, e := range l.seeds {
		first := s.seed(flatten(s.points[s.corners[e]]), e/3)
		for i := range int32(3) {
			l.record(first + i)
			l.offer(e/3*3+i, first+(i+1)%3, first+i)
		}
	}
}

func (l *landmarks) record(at int32) {
	b := &l.flood.bends[at]
	length := &l.lengths[l.flood.corners[b.edge]][l.done]
	*length = min(*length, b.length)
}

func (l *landmarks) offer(e, left, right int32) {
	s := &l.flood
	if g := (gate{(s.bends[left].length + s.bends[right].length) / 2, s.across[e], left, right}); s.fresh(g) {
		s.push(g)
	}
}

// moveSeeds puts each island's next landmark as far as can be from those that it has.
func (l *landmarks) moveSeeds(islands []int32) {
	furthest := make([]float32, len(l.seeds))
	for t, island := range islands {
		least := float32(math.MaxFloat32)
		for _, length := range l.lengths[l.flood.corners[3*t]][:l.done] {
			if length < least {
				least = length
			}
		}
		if least > furthest[island-1] {
			furthest[island-1], l.seeds[island-1] = least, int32(3*t)
		}
	}
}

// bounds holds the landmarks that tell most about the length of one trip.
type bounds [activeCount]bound

// A bound is the least and the most that the way from a landmark to the goal can be.
type bound struct {
	landmark    int32
	least, most float32
}

func (l *landmarks) at(start, goal place) (b bounds) {
	if l.done == 0 {
		return b
	}
	var all [landmarkCount]bound
	for i := range all {
		all[i] = bound{landmark: int32(i % l.done), most: math.MaxFloat32}
		for _, point := range l.flood.corners[3*goal.triangle:][:3] {
			length, d := l.lengths[point][i%l.done], apart(goal.point, l.flood.points[point])
			all[i].least, all[i].most = max(all[i].least, length-d), min(all[i].most, length+d)
		}
	}
	from := &l.lengths[l.flood.corners[3*start.triangle]]
	told := func(b bound) float32 { return max(from[b.landmark]-b.most, b.least-from[b.landmark]) }
	slices.SortStableFunc(all[:l.done], func(x, y bound) int { return cmp.Compare(told(y), told(x)) })
	return bounds(all[:activeCount])
}

// least raises a lower bound on the way from a point to a place.
func (l *landmarks) least(point int32, goal *bounds, known float32) float32 {
	if l.done == 0 {
		return known
	}
	// Floats that are not negative are ordered as their bits, which are compared without a branch.
	best := int32(math.Float32bits(known))
	lengths := &l.lengths[point]
	for i := range goal {
		length := lengths[uint32(goal[i].landmark)%landmarkCount]
		best = max(best, int32(math.Float32bits(length-goal[i].most)), int32(math.Float32bits(goal[i].least-length)))
	}
	return math.Float32frombits(uint32(best))
}
