// Package nav finds paths over the navmeshes that the cook bakes, and has the
// components that put those into a world and walk on them.
//
// A [Map] is the meshes of one layer, stitched into one. It needs no world. Lengths
// are as seen from above, which is +Y. A query allocates nothing, and its answer
// depends only on the calls made before it. Nothing here is safe for use by two goroutines at once.
//
// Meshes are stitched where their floors meet edge to edge, within a step in height
// and across a crack of up to three cells, with no wall between. Floors that
// overlap by the agent's width are not joined. Joining a layer of 50,000 triangles
// takes some 10 ms, whenever a level comes or goes.
package nav

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// What lies across an edge that has no neighbour, as a cooked mesh's numbers are in an int32.
const (
	wall  = resource.NavWall - 1<<32
	brink = resource.NavBrink - 1<<32
	none  = -1
)

// A Map is navmeshes that lie in one space. The zero Map is empty. After a change,
// the next query joins the meshes anew, in a time that goes by their size.
type Map struct {
	pieces []*Piece
	stale  bool
	// version grows with each change.
	version uint64

	surface
	// radius, height and step are the greatest of the meshes'.
	radius, height, step float32
	// islands numbers, for each triangle, the ground that can be reached from it.
	islands  []int32
	branches []branch
	// rim is set for the points at which the ground ends.
	rim       []bool
	grid      grid
	search    search
	landmarks landmarks
}

// A surface is triangles. Each has three edges in a row, and lies on their left.
type surface struct {
	points []space.Vec
	// corners holds the point that each edge leaves, and across its twin, or wall or brink.
	corners, across []int32
	// owners holds each triangle's piece, or none for a stitch.
	owners []int32
}

func next(e int32) int32     { return e - e%3 + (e+1)%3 }
func previous(e int32) int32 { return e - e%3 + (e+2)%3 }

func (s *surface) ends(e int32) (from, to space.Vec) {
	return s.points[s.corners[e]], s.points[s.corners[next(e)]]
}

func (s *surface) triangle(t int32) [3]space.Vec {
	c := s.corners[3*t:][:3]
	return [3]space.Vec{s.points[c[0]], s.points[c[1]], s.points[c[2]]}
}

// A flat is a point as seen from above.
type flat struct{ x, z float32 }

func flatten(p space.Vec) flat { return flat{p[0], p[2]} }

func (p flat) to(q flat) flat     { return flat{q.x - p.x, q.z - p.z} }
func (p flat) dot(q flat) float32 { return p.x*q.x + p.z*q.z }

func (p flat) distance(q flat) float32 {
	d := p.to(q)
	return float32(math.Sqrt(float64(d.dot(d))))
}

// turn is positive where c lies to the left of the line from a to b. Rounding each
// product makes it zero where two of them are the same.
func turn(a, b, c flat) float32 { return float32((b.z-a.z)*(c.x-a.x)) - float32((b.x-a.x)*(c.z-a.z)) }

func apart(a, b space.Vec) float32 { return flatten(a).distance(flatten(b)) }

// A Piece is a mesh in a [Map].
type Piece struct {
	mesh  *resource.CookedNavMesh
	place space.Transform
	box   space.Box
}

// Add puts a valid mesh into the map, which keeps it and does not change it. The
// transform may move it and turn it about Y.
func (m *Map) Add(mesh *resource.CookedNavMesh, place space.Transform) *Piece {
	p := &Piece{mesh: mesh, place: place}
	m.pieces, m.stale, m.version = append(m.pieces, p), true, m.version+1
	return p
}

// Remove takes a mesh out, with its stitches.
func (m *Map) Remove(p *Piece) {
	if i := slices.Index(m.pieces, p); i >= 0 {
		m.pieces, m.stale, m.version = slices.Delete(m.pieces, i, i+1), true, m.version+1
	}
}

// Len returns the number of triangles.
func (m *Map) Len() int {
	m.join()
	return len(m.owners)
}

// join brings all that is derived from the pieces up to date.
func (m *Map) join() {
	if !m.stale {
		return
	}
	m.surface = surface{m.points[:0], m.corners[:0], m.across[:0], m.owners[:0]}
	m.stale, m.radius, m.height, m.step = false, 0, 0, 0
	for i, p := range m.pieces {
		m.radius, m.height, m.step = max(m.radius, p.mesh.Radius), max(m.height, p.mesh.Height), max(m.step, p.mesh.Step, p.mesh.Cell)
		m.lay(p, int32(i))
	}
	m.stitch()
	m.rim = zeroed(m.rim, len(m.points))
	for e, twin := range m.across {
		m.rim[m.corners[e]] = m.rim[m.corners[e]] || twin < 0
	}
	m.grid.build(&m.surface)
	m.search.fit(&m.surface)
	m.landmarks.reset(&m.surface, m.findIslands())
}

// zeroed returns n zeros, in list's memory if they fit.
func zeroed[T any](list []T, n int) []T {
	if cap(list) < n {
		return make([]T, n)
	}
	clear(list[:n])
	return list[:n]
}

func (m *Map) lay(p *Piece, number int32) {
	firstPoint, firstEdge := int32(len(m.points)), int32(len(m.corners))
	p.box = space.EmptyBox()
	m.points = slices.Grow(m.points, len(p.mesh.Positions)/3)
	for v := range slices.Chunk(p.mesh.Positions, 3) {
		point := p.place.Point(space.Vec(v))
		m.points, p.box = append(m.points, point), p.box.With(point)
	}
	if !finite(p.box.Size()) {
		m.points, p.box = m.points[:firstPoint], space.EmptyBox()
		return
	}
	// A mirror has each triangle's edges run backward, and in the opposite order.
	mirrored := turn(flat{}, flatten(p.place.Axis(2)), flatten(p.place.Axis(0))) < 0
	order := func(e int32) int32 {
		if mirrored {
			return e + 2 - 2*(e%3)
		}
		return e
	}
	edges := len(p.mesh.Indices)
	m.corners, m.across = slices.Grow(m.corners, edges), slices.Grow(m.across, edges)
	for e := range int32(edges) {
		from, twin := order(e), int32(p.mesh.Across[order(e)])
		if mirrored {
			from = next(from)
		}
		if twin >= 0 {
			twin = firstEdge + order(twin)
		}
		m.corners, m.across = append(m.corners, firstPoint+int32(p.mesh.Indices[from])), append(m.across, twin)
	}
	m.owners = append(m.owners, slices.Repeat([]int32{number}, edges/3)...)
}

// finite reports whether a vector is one whose length can be squared.
func finite(v space.Vec) bool { return v.Dot(v) < math.MaxFloat32/16 }
