package nav_test

import (
	"container/heap"
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// A sightGraph gives exact shortest paths, by Dijkstra's algorithm over the graph of
// the vertices that see one another. It shares no code with the package.
type sightGraph struct {
	mesh  *resource.CookedNavMesh
	sees  [][]uint32
	onRim []bool
}

type xz [2]float64

func planar(p space.Vec) xz { return xz{float64(p[0]), float64(p[2])} }

func (p xz) distance(q xz) float64 {
	return math.Sqrt((p[0]-q[0])*(p[0]-q[0]) + (p[1]-q[1])*(p[1]-q[1]))
}

func leftOf(a, b, c xz) float64 { return (b[1]-a[1])*(c[0]-a[0]) - (b[0]-a[0])*(c[1]-a[1]) }

func (g *sightGraph) at(vertex uint32) xz { return planar(space.Vec(g.mesh.Positions[3*vertex:])) }

func after(e uint32) uint32 { return e/3*3 + (e+1)%3 }

func newSightGraph(mesh *resource.CookedNavMesh) *sightGraph {
	g := &sightGraph{mesh: mesh, sees: make([][]uint32, len(mesh.Positions)/3), onRim: make([]bool, len(mesh.Positions)/3)}
	for e, v := range mesh.Indices {
		g.onRim[v] = g.onRim[v] || mesh.Across[e] >= resource.NavBrink
	}
	for e, v := range mesh.Indices {
		if g.onRim[v] {
			g.lookOut(g.at(v), after(uint32(e)), func(seen uint32) { g.sees[v] = append(g.sees[v], seen) }, func(uint32, xz, xz) {})
		}
	}
	return g
}

// lookOut visits the rim's vertices and the triangles that can be seen through an edge of the eye's triangle.
func (g *sightGraph) lookOut(eye xz, edge uint32, vertex func(uint32), triangle func(t uint32, left, right xz)) {
	see := func(v uint32) {
		if g.onRim[v] {
			vertex(v)
		}
	}
	var look func(e uint32, left, right xz)
	look = func(e uint32, left, right xz) {
		twin := g.mesh.Across[e]
		if twin >= resource.NavBrink || leftOf(eye, right, left) <= 0 {
			return
		}
		triangle(twin/3, left, right)
		v := g.mesh.Indices[after(after(twin))]
		switch tip := g.at(v); {
		case leftOf(eye, left, tip) > 1e-9:
			look(after(twin), left, right)
		case leftOf(eye, right, tip) < -1e-9:
			look(after(after(twin)), left, right)
		default:
			see(v)
			look(after(twin), tip, right)
			look(after(after(twin)), left, tip)
		}
	}
	right, left := g.mesh.Indices[edge], g.mesh.Indices[after(edge)]
	see(right)
	see(left)
	look(edge, g.at(left), g.at(right))
}

// middle returns the middle of a triangle.
func (g *sightGraph) middle(t uint32) (p space.Vec) {
	for _, v := range g.mesh.Indices[3*t:][:3] {
		p = p.Add(space.Vec(g.mesh.Positions[3*v:]).Scale(1. / 3))
	}
	return p
}

type reached struct {
	vertex uint32
	length float64
}

type frontier []reached

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].length < (*f)[j].length }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(x any)         { *f = append(*f, x.(reached)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// from returns the length of the shortest path from the middle of one triangle to that of any other, or infinity.
func (g *sightGraph) from(start uint32) func(goal uint32) float64 {
	origin, lengths, queue := planar(g.middle(start)), make([]float64, len(g.sees)), new(frontier)
	for v := range lengths {
		lengths[v] = math.Inf(1)
	}
	reach := func(v uint32, length float64) {
		if length < lengths[v] {
			lengths[v] = length
			heap.Push(queue, reached{v, length})
		}
	}
	for e := range uint32(3) {
		g.lookOut(origin, 3*start+e, func(v uint32) { reach(v, origin.distance(g.at(v))) }, func(uint32, xz, xz) {})
	}
	for queue.Len() > 0 {
		if r := heap.Pop(queue).(reached); r.length == lengths[r.vertex] {
			for _, v := range g.sees[r.vertex] {
				reach(v, r.length+g.at(r.vertex).distance(g.at(v)))
			}
		}
	}
	return func(goal uint32) float64 {
		end, least := planar(g.middle(goal)), math.Inf(1)
		for e := range uint32(3) {
			g.lookOut(end, 3*goal+e, func(v uint32) { least = min(least, lengths[v]+end.distance(g.at(v))) }, func(t uint32, left, right xz) {
				if t == start && leftOf(end, left, origin) <= 0 && leftOf(end, right, origin) >= 0 {
					least = end.distance(origin)
				}
			})
		}
		return least
	}
}
