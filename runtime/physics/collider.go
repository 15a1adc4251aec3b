package physics

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

var (
	errNowhere  = errors.New("it is left out, since its place is not a number or is over 1000 km from the origin")
	errNoShape  = errors.New("the body has no collider, on its node or below")
	errNoMeshes = errors.New("a collider has no `mesh`, and nothing is drawn on its node or below")
)

// Collider is the component that gives a body a shape. After writing a field, call [world.Changed].
type Collider struct {
	resource.Collider

	system  *System `gibbon:",service"`
	sources []source
	// owner is the node of the body that was made with it, and offset its place in that.
	owner  world.Node
	offset space.Transform
}

// A source is a mesh that a collider is made from.
type source struct {
	geometry asset.Handle[geometry]
	// version is that of the geometry when a body was made from it.
	version uint64
	// The mesh is at place within node.
	node  world.Node
	place space.Transform
}

// Init implements [world.Initer].
func (c *Collider) Init(n world.Node) { c.Changed(n) }

// Changed implements [world.Changer].
func (c *Collider) Changed(n world.Node) {
	old := c.sources
	c.sources = nil
	switch {
	case c.Shape != resource.ShapeConvex && c.Shape != resource.ShapeMesh:
	case c.Mesh.IsZero():
		c.useDrawn(n)
	default:
		c.use(c.Mesh, n, space.Identity())
	}
	c.drop(n, old)
}

// Stop implements [world.Stopper].
func (c *Collider) Stop(n world.Node) {
	c.drop(n, c.sources)
	c.sources = nil
}

func (c *Collider) drop(n world.Node, sources []source) {
	for _, s := range sources {
		s.geometry.Release()
	}
	c.system.outdate(n)
	c.system.outdate(c.owner)
}

func (c *Collider) use(mesh resource.Ref, n world.Node, place space.Transform) {
	if !mesh.IsZero() {
		c.sources = append(c.sources, source{geometry: asset.Load(n.Owner().Assets(), geometries, mesh, asset.High), node: n, place: place})
	}
}

func (c *Collider) useDrawn(n world.Node) {
	if m := world.Get[stage.Mesh](n); m != nil {
		if len(m.Instances) == 0 {
			c.use(m.Mesh, n, space.Identity())
		}
		for _, in := range m.Instances {
			c.use(m.Mesh, n, space.Compose(space.Vec(in[0:3]), [4]float32(in[3:7]), space.Vec(in[7:10])))
		}
	}
	for child := range n.Children() {
		if world.Get[Collider](child) == nil && kindOf(child) == none {
			c.useDrawn(child)
		}
	}
}

// ownerOf returns the node whose body a collider belongs to.
func ownerOf(n world.Node) (world.Node, Kind) {
	for at := n; at.Alive(); at = at.Parent() {
		if kind := kindOf(at); kind != none {
			return at, kind
		}
	}
	return n, Static
}

// offset returns a node's place within one above it. Moving that one leaves it exactly the same.
func offset(n, above world.Node) space.Transform {
	t := space.Identity()
	for ; n != above && n.Alive(); n = n.Parent() {
		pose := n.Pose()
		t = pose.Transform().Mul(t)
	}
	return t
}

// check looks at a collider whose node may have moved.
func (c *Collider) check(n world.Node) {
	if owner, _ := ownerOf(n); owner != c.owner || owner != n && offset(n, owner) != c.offset {
		c.system.outdate(n)
		c.system.outdate(c.owner)
	}
}

func (s *System) noticeReloads() {
	for _, c := range s.colliders.All() {
		if slices.ContainsFunc(c.sources, func(from source) bool { return from.version != from.geometry.Version() }) {
			s.outdate(c.owner)
		}
	}
}

// probe returns a box, sphere or capsule as it is at a scale. Round shapes stay round.
func (c *Collider) probe(scale space.Vec) Probe {
	x, y, z := abs(scale[0]), abs(scale[1]), abs(scale[2])
	switch c.Shape {
	case resource.ShapeSphere:
		return Probe{Radius: c.Radius * max(x, y, z)}
	case resource.ShapeCapsule:
		return Probe{Radius: c.Radius * max(x, z), Height: c.Height * y}
	}
	return Probe{Size: space.Vec{c.Size[0] * x, c.Size[1] * y, c.Size[2] * z}}
}

// convex reports whether a collider's meshes stand for their hulls. Triangles have no inside
// to weigh or to enter.
func (c *Collider) convex(kind Kind) bool {
	return c.Shape == resource.ShapeConvex || kind == Dynamic || kind == Sensor
}

// frame returns the transform of a collider's shape, or of one of its meshes, into the world's space.
func (c *Collider) frame(n world.Node, from *source) space.Transform {
	t := n.World()
	shift := t.Direction(c.Center)
	if from != nil {
		t = from.node.World().Mul(from.place)
	}
	return space.FromAxes(t.Axis(0), t.Axis(1), t.Axis(2), t.Origin().Add(shift))
}

// A shaper gathers the parts of a body.
type shaper struct {
	*System
	body *body
	// inward is the transform from the world's space to the body's, which has no scale.
	inward space.Transform
	parts  []jolt.Part
	err    error
}

// shapeOf makes a body's shape from its colliders. It waits for their meshes.
func (s *System) shapeOf(b *body) (jolt.Shape, error) {
	pose, _, _ := split(b.transform)
	sh := shaper{System: s, body: b, inward: pose.Transform().Inverse()}
	sh.gather(b.node, kindOf(b.node) != none)
	switch {
	case len(sh.parts) == 0 && sh.err == nil:
		return 0, errNoShape
	case len(sh.parts) == 0:
		return 0, sh.err
	case sh.err != nil:
		s.warn(b.node, sh.err.Error())
	}
	return s.sim.Compound(sh.parts...)
}

func (sh *shaper) gather(n world.Node, deep bool) {
	if c := sh.colliders.Get(n); c != nil {
		c.owner, c.offset = sh.body.node, offset(n, sh.body.node)
		sh.collider(n, c)
	}
	for child := range n.Children() {
		if deep && kindOf(child) == none {
			sh.gather(child, true)
		}
	}
}

func (sh *shaper) collider(n world.Node, c *Collider) {
	add := func(from *source, shape func(scale space.Vec) jolt.Shape) {
		pose, scale, ok := split(sh.inward.Mul(c.frame(n, from)))
		if !ok {
			sh.err = errNowhere
			return
		}
		if n == sh.body.node && c.Center == [3]float32{} && (from == nil || from.node == n && from.place == space.Identity()) {
			pose, scale = jolt.Pose{Rotation: space.NoTurn()}, sh.body.scale // The same, without the rounding.
		}
		sh.parts = append(sh.parts, jolt.Part{Shape: shape(scale), Pose: pose})
	}
	if c.Shape != resource.ShapeConvex && c.Shape != resource.ShapeMesh {
		add(nil, func(scale space.Vec) jolt.Shape { return sh.primitive(c.probe(scale)) })
	} else if len(c.sources) == 0 {
		sh.err = errNoMeshes
	}
	for i := range c.sources {
		from := &c.sources[i]
		err := from.geometry.Wait(context.Background())
		if from.version = from.geometry.Version(); err != nil || !from.node.Alive() {
			sh.err = errors.Join(sh.err, err)
			continue
		}
		shape, err := sh.meshShape(shapeKey{from.geometry.Get(), c.convex(sh.body.kind)})
		if err != nil {
			sh.err = fmt.Errorf("the mesh %s gives no collider: %w", from.geometry.Get().path, err)
			continue
		}
		add(from, func(scale space.Vec) jolt.Shape {
			for i, x := range scale {
				if abs(x) < 1e-5 {
					scale[i] = 1e-5
				}
			}
			return sh.sim.Scaled(shape, scale)
		})
	}
}

// A shapeKey names a shape that all colliders of a mesh share.
type shapeKey struct {
	geometry *geometry
	convex   bool
}

func (s *System) meshShape(key shapeKey) (shape jolt.Shape, err error) {
	if shape = s.shapes[key]; shape != 0 {
		return shape, nil
	}
	if g := key.geometry; key.convex {
		shape, err = s.sim.Hull(g.Positions, g.hull())
	} else {
		shape, err = s.sim.Mesh(g.Positions, g.Indices)
	}
	if err == nil {
		s.shapes[key] = shape
	}
	return shape, err
}

// dropShapes frees the shapes that no body has.
func (s *System) dropShapes() {
	for key, shape := range s.shapes {
		if !s.sim.Shared(shape) {
			s.sim.Release(shape)
			delete(s.shapes, key)
		}
	}
}
