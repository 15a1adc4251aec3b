package physics

import (
	"cmp"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A Filter says what a cast passes through, besides triggers. The zero one hits all else.
type Filter struct {
	// Ignore is a node whose bodies, on it or below, do not count.
	Ignore world.Node
	// Skip is the layers that do not count.
	Skip Layers
}

// A Hit is the first thing in a cast's way.
type Hit struct {
	// Node has the body.
	Node world.Node
	// Point is where they touch, and Normal leads out of the body there.
	Point, Normal space.Vec
	// Distance is how far the ray or the shape got.
	Distance float32
}

// A Probe is a shape to cast: a box where it has a Size, and otherwise a capsule along Y
// that is a sphere unless its Height, with both caps, is more than twice its Radius.
type Probe struct {
	Size           space.Vec
	Radius, Height float32
	// Rotation is none where it is zero.
	Rotation space.Quat
}

func (s *System) query(f Filter) jolt.Query {
	s.ids = s.ids[:0]
	for n := range f.Ignore.Tree() {
		if b := s.bodies[n]; b != nil && b.made() {
			s.ids = append(s.ids, b.handle.ID)
		}
	}
	return jolt.Query{Filter: jolt.Filter{Group: sensing, Mask: uint16(AllLayers &^ f.Skip)}, Ignore: s.ids}
}

func (s *System) hit(h jolt.Hit, ok bool, way space.Vec) (Hit, bool) {
	if b := s.find(h.Body); ok && b != nil {
		return Hit{Node: b.node, Point: h.Point, Normal: h.Normal, Distance: h.Fraction * way.Length()}, true
	}
	return Hit{}, false
}

// Ray returns the first body on the line between two points. One that begins inside a
// convex collider hits it at once.
func (s *System) Ray(from, to space.Vec, f Filter) (Hit, bool) {
	if !s.sync() || !within(from, farthest) || !within(to, farthest) {
		return Hit{}, false
	}
	h, ok := s.sim.Ray(from, to.Sub(from), s.query(f))
	return s.hit(h, ok, to.Sub(from))
}

// probe returns a probe's shape, to be released, or zero where there is nothing to ask.
func (s *System) probe(p Probe, at space.Vec) (jolt.Shape, jolt.Pose) {
	if !s.sync() || !within(at, farthest) || !within(p.Size, farthest) || !within(space.Vec{p.Radius, p.Height, p.Rotation.Dot(p.Rotation)}, farthest) {
		return 0, jolt.Pose{}
	}
	return s.primitive(p), jolt.Pose{Position: at, Rotation: p.Rotation.Unit()}
}

// thinnest is the least size of anything, in metres.
const thinnest = 0.001

func (s *System) primitive(p Probe) jolt.Shape {
	if p.Size != (space.Vec{}) {
		return s.sim.Box(space.Vec{max(p.Size[0], thinnest), max(p.Size[1], thinnest), max(p.Size[2], thinnest)}.Scale(0.5))
	}
	return s.sim.Capsule(max(p.Radius, thinnest), p.Height/2-max(p.Radius, thinnest))
}

// Cast returns the first body that a shape meets as its centre goes from one point to another.
func (s *System) Cast(p Probe, from, to space.Vec, f Filter) (Hit, bool) {
	if !within(to, farthest) {
		return Hit{}, false
	}
	shape, pose := s.probe(p, from)
	if shape == 0 {
		return Hit{}, false
	}
	defer s.sim.Release(shape)
	h, ok := s.sim.Cast(shape, pose, to.Sub(from), s.query(f))
	return s.hit(h, ok, to.Sub(from))
}

// Overlap appends the nodes of the bodies that a shape at a point overlaps, each once.
func (s *System) Overlap(nodes []world.Node, p Probe, at space.Vec, f Filter) []world.Node {
	shape, pose := s.probe(p, at)
	if shape == 0 {
		return nodes
	}
	defer s.sim.Release(shape)
	q, before := s.query(f), len(nodes)
	s.ids = s.sim.Overlap(s.ids, shape, pose, q)
	for _, id := range s.ids[len(q.Ignore):] {
		if b := s.find(id); b != nil {
			nodes = append(nodes, b.node)
		}
	}
	slices.SortFunc(nodes[before:], func(a, b world.Node) int { return cmp.Compare(a.Index(), b.Index()) })
	return nodes[:before+len(slices.Compact(nodes[before:]))]
}
