package nav

import (
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
)

// greed is how much more the rest of the way counts than the way so far. It is
// about the most that a path loses, and spares most of the search in open ground.
const greed = 0.04

// Path appends to corners the points of a short way from one point to another, both
// ends included. Each end is moved as by [Map.Nearest]. Where the goal cannot be
// reached, or lies further than an agent's width from the mesh, complete is false and
// the path ends as near as it can. It appends nothing if the map is empty.
func (m *Map) Path(corners []space.Vec, from, to space.Vec) (path []space.Vec, complete bool) {
	start, goal := m.locate(from, 0), m.locate(to, 0)
	if start.triangle == none || goal.triangle == none {
		return corners, false
	}
	if m.islands[start.triangle] != m.islands[goal.triangle] {
		goal = m.locate(to, m.islands[start.triangle])
	}
	complete = apart(goal.point, to) <= 2*m.radius && goal.point[1]-to[1] <= m.step && to[1]-goal.point[1] <= m.height
	if start.triangle == goal.triangle {
		return append(corners, start.point, goal.point), complete
	}
	q := query{search: &m.search, goal: flatten(goal.point), triangle: goal.triangle, landmarks: &m.landmarks, branches: m.branches}
	q.bounds = m.landmarks.at(start, goal)
	return m.trace(corners, start.point, q.run(start), goal), complete
}

// A query is a search for one goal.
type query struct {
	*search
	goal      flat
	triangle  int32
	landmarks *landmarks
	bounds    bounds
	branches  []branch
}

// run returns the last bend before the goal, which is on the start's island.
func (q *query) run(start place) int32 {
	q.restart()
	first := q.seed(flatten(start.point), start.triangle)
	for i := range int32(3) {
		q.estimate(first + i)
	}
	for i := range int32(3) {
		q.offer(3*start.triangle+i, first+(i+1)%3, first+i)
	}
	for {
		g, ok := q.pop()
		if !ok || g.edge/3 == q.triangle {
			return q.tangent(g.left, g.right, q.goal)
		}
		tip := q.bendAt(g.left, g.right, previous(g.edge))
		q.estimate(tip)
		q.offer(previous(g.edge), g.left, tip)
		q.offer(next(g.edge), tip, g.right)
	}
}

func (q *query) estimate(at int32) {
	b := &q.bends[at]
	b.left = q.landmarks.least(q.corners[b.edge], &q.bounds, b.distance(q.goal))
}

// offer queues the gate across an edge, at about the least length of a path through it.
func (q *query) offer(e, left, right int32) {
	twin := q.across[e]
	if !q.fresh(gate{0, twin, left, right}) || deadEnd(q.branches[e/3], q.branches[twin/3], q.branches[q.triangle]) {
		return
	}
	l, r, goal := &q.bends[left], &q.bends[right], q.goal
	along := l.to(r.flat)
	if behind := turn(l.flat, r.flat, goal); behind < 0 { // The way to it is as long as that to its mirror image.
		behind *= 2 / along.dot(along)
		goal = flat{goal.x - behind*along.z, goal.z + behind*along.x}
	}
	last := &q.bends[q.tangent(left, right, goal)]
	cost := last.length + last.distance(goal)
	if twin/3 != q.triangle {
		// Lengths change no faster than one moves along the edge.
		cost = max(cost, (l.length+l.left+r.length+r.left)/2-l.distance(r.flat)) + greed*min(l.left, r.left)
	}
	q.push(gate{cost, twin, left, right})
}

// trace appends the way from the start through a bend to the goal. It leaves out
// bends in open ground, where the search passed a point on its further side.
func (m *Map) trace(corners []space.Vec, start space.Vec, last int32, goal place) []space.Vec {
	first, bends := len(corners), m.search.bends
	point := func(at int32) space.Vec {
		if at == 0 {
			return start
		}
		return m.points[m.corners[bends[at].edge]]
	}
	corners = append(corners, goal.point)
	for at, from := last, goal; at != 0; at = bends[at].parent {
		b := &bends[at]
		if b.flat == flatten(from.point) || b.length == 0 || !m.rim[m.corners[b.edge]] && m.clear(from, point(b.parent)) {
			continue
		}
		from = place{point(at), b.edge / 3}
		corners = append(corners, from.point)
	}
	corners = append(corners, start)
	slices.Reverse(corners[first:])
	return corners
}

// Length returns the length of a path, as seen from above.
func Length(path []space.Vec) (length float32) {
	for i := 1; i < len(path); i++ {
		length += apart(path[i-1], path[i])
	}
	return length
}
