package physics

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Lines calls line for each segment of the wireframes of a world's colliders and characters,
// in the world's space, with the node that has the component and the kind of its body. It needs
// no [System]. Meshes that are still loading are left out.
func Lines(w *world.World, line func(n world.Node, kind Kind, a, b space.Vec)) {
	p := pen{line: line}
	for n, c := range world.Each[Collider](w) {
		p.node = n
		if _, p.kind = ownerOf(n); p.kind != Walker {
			p.collider(c)
		}
	}
	for n, c := range world.Each[Character](w) {
		p.node, p.kind = n, Walker
		p.frame = space.Compose(n.World().Origin().Add(space.Vec{0, max(c.Height/2, c.Radius), 0}), space.NoTurn(), space.Vec{1, 1, 1})
		p.capsule(c.Radius, c.Height)
	}
}

type pen struct {
	line  func(n world.Node, kind Kind, a, b space.Vec)
	node  world.Node
	kind  Kind
	frame space.Transform
}

func (p *pen) draw(a, b space.Vec) { p.line(p.node, p.kind, p.frame.Point(a), p.frame.Point(b)) }

func (p *pen) collider(c *Collider) {
	for i := range c.sources {
		from := &c.sources[i]
		if g := from.geometry.Get(); g != nil && from.node.Alive() {
			p.frame = c.frame(p.node, from)
			for e := g.outline(c.convex(p.kind)); len(e) > 0; e = e[2:] {
				p.draw(space.Vec(g.Positions[3*e[0]:]), space.Vec(g.Positions[3*e[1]:]))
			}
		}
	}
	pose, scale, _ := split(c.frame(p.node, nil))
	p.frame = pose.Transform()
	switch probe := c.probe(scale); c.Shape {
	case resource.ShapeBox:
		corners := space.Box{Min: probe.Size.Scale(-0.5), Max: probe.Size.Scale(0.5)}.Corners()
		for i := range corners {
			for axis := 1; axis < 8; axis *= 2 {
				if i&axis == 0 {
					p.draw(corners[i], corners[i|axis])
				}
			}
		}
	case resource.ShapeSphere, resource.ShapeCapsule:
		p.capsule(probe.Radius, probe.Height)
	}
}

func (p *pen) capsule(radius, height float32) {
	half := space.Vec{0, max(height/2-radius, 0), 0}
	x, y, z := space.Vec{radius, 0, 0}, space.Vec{0, radius, 0}, space.Vec{0, 0, radius}
	for _, side := range [...]float32{1, -1} {
		end := half.Scale(side)
		p.arc(end, x, y.Scale(side))
		p.arc(end, z, y.Scale(side))
		if p.arc(end, x, z.Scale(side)); half[1] > 0 {
			p.arc(end, x, z.Scale(-side))
			p.draw(x.Scale(side).Add(half), x.Scale(side).Sub(half))
			p.draw(z.Scale(side).Add(half), z.Scale(side).Sub(half))
		}
	}
}

// arc draws half a circle, from centre+u through centre+v.
func (p *pen) arc(centre, u, v space.Vec) {
	const segments = 12
	from := centre.Add(u)
	for i := 1; i <= segments; i++ {
		sin, cos := math.Sincos(math.Pi * float64(i) / segments)
		to := centre.Add(u.Scale(float32(cos))).Add(v.Scale(float32(sin)))
		p.draw(from, to)
		from = to
	}
}

// outline returns two points for each edge of the hull or of the triangles.
func (g *geometry) outline(convex bool) []uint32 {
	edges, triangles := &g.edges[0], []uint32(g.Indices)
	if convex {
		edges, triangles = &g.edges[1], g.hull()
	}
	if *edges == nil {
		seen := map[[2]uint32]bool{}
		for i, a := range triangles {
			b := triangles[i-i%3+(i+1)%3]
			if edge := [2]uint32{min(a, b), max(a, b)}; !seen[edge] {
				seen[edge], *edges = true, append(*edges, a, b)
			}
		}
	}
	return *edges
}
