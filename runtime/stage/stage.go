// Package stage draws a world. It has the mesh, camera and light components, keeps
// the renderer's scene in step with them, and frames and lights a world that has
// no camera or no light of its own.
//
// A frame costs in proportion to what moved or changed. A Stage serves the
// goroutine of its world, and works alike without a renderer.
package stage

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Camera is the component that a view looks through. The first visible one is used.
type Camera struct {
	resource.CameraNode
	effects effects
}

// Light is the component that shines while its node is visible.
type Light struct{ resource.LightNode }

// Register adds the stage's components.
func Register(types *world.Types) {
	world.Register[Mesh](types, resource.NodeMesh)
	world.Register[Camera](types, resource.NodeCamera)
	world.Register[Light](types, resource.NodeLight)
	world.Register[Sky](types, resource.NodeSky)
	world.Register[Indirect](types, resource.NodeIndirect)
	world.Register[resource.ProbeSurface](types, resource.NodeProbeSurface)
}

// A Stage is what one world shows.
type Stage struct {
	world   *world.World
	scene   render.Scene
	meshes  *world.Store[Mesh]
	cameras *world.Store[Camera]
	lights  *world.Store[Light]

	looks        map[lookKey]*look
	assetVersion uint64
	// outdated lists the mesh nodes whose objects are to be made again.
	outdated []world.Node

	// movedAt holds, by node, the count of syncs when it last moved.
	movedAt []uint32
	syncs   uint32
	joints  []space.Transform
}

// New gives a world a stage, as a service. Make it before the world has meshes.
func New(w *world.World) *Stage {
	s := &Stage{
		world: w, meshes: world.Of[Mesh](w), cameras: world.Of[Camera](w), lights: world.Of[Light](w),
		looks: map[lookKey]*look{},
	}
	world.Provide(w, s)
	w.OnMoved(s.moved)
	return s
}

// Close releases what the renderer holds of the stage. Close the world first.
func (s *Stage) Close() { s.scene.Destroy() }

func (s *Stage) moved(n world.Node) {
	if i := int(n.Index()); i < len(s.movedAt) {
		s.movedAt[i] = s.syncs
	}
	if m := s.meshes.Get(n); m != nil && m.look != nil && !m.outdated {
		m.move(n)
	}
}

// sync brings the renderer's scene up to date with the nodes and their assets.
func (s *Stage) sync() {
	s.world.Flush()
	if v := s.world.Assets().Version(); v != s.assetVersion {
		s.assetVersion = v
		for _, l := range s.looks {
			l.refresh(s)
		}
	}
	// In a fixed order, since the renderer draws equal objects in the order that they came.
	sortNodes(s.outdated)
	for _, n := range s.outdated {
		if m := s.meshes.Get(n); m != nil && m.outdated {
			m.rebuild(n)
		}
	}
	s.outdated = s.outdated[:0]
	for n, d := range world.Each[deformer](s.world) {
		if m := s.meshes.Get(n); m != nil {
			d.pose(s, n, m)
		}
	}
	s.syncs++
}

// AppendTo gives a snapshot the world's objects, time, sky and bounce light, and adds its own lights.
func (s *Stage) AppendTo(to *render.Snapshot) {
	s.sync()
	to.Scene, to.Time, to.Lights = &s.scene, float32(s.world.Time()), s.appendLights(to.Lights)
	to.Environment, to.Indirect = s.environment(), s.indirect()
}

func (s *Stage) appendLights(list []render.Light) []render.Light {
	for n, p := range s.lights.All() {
		if !n.Visible() {
			continue
		}
		at := n.World()
		l := render.Light{
			Kind: render.Point, Position: at.Origin(), Direction: at.Axis(2).Scale(-1),
			Intensity: space.Vec(p.Color).Scale(p.Intensity), Range: p.Range, InnerCone: p.InnerCone, OuterCone: p.OuterCone,
			ID: n.Index() + 1, NoShadow: !p.Shadow,
		}
		switch p.Light {
		case "directional":
			l.Kind = render.Directional
		case "spot":
			l.Kind = render.Spot
		}
		list = append(list, l)
	}
	return list
}

// Bounds returns a box around all that is drawn. A skinned mesh counts as in its bind pose.
func (s *Stage) Bounds() space.Box {
	s.sync()
	box := space.EmptyBox()
	s.points(nil, func(p space.Vec) { box = box.With(p) })
	return box
}

// Overview is [Stage.Bounds] without a sea or a floor: one level mesh that dwarfs all the rest.
func (s *Stage) Overview() space.Box {
	const dwarfs, level = 8, 0.02
	s.sync()
	var span float32
	largest, rest := space.EmptyBox(), space.EmptyBox()
	for n, m := range s.meshes.All() {
		box := space.EmptyBox()
		if m.points(n, nil, func(p space.Vec) { box = box.With(p) }); !box.Empty() && box.Size().Length() > span {
			box, largest, span = largest, box, box.Size().Length()
		}
		if !box.Empty() {
			rest = rest.With(box.Min).With(box.Max)
		}
	}
	if rest.Empty() {
		return largest
	}
	if size := rest.Size().Length(); size > 0 && span > dwarfs*size && largest.Size()[1] <= level*span {
		return rest
	}
	return rest.With(largest.Min).With(largest.Max)
}

// BoundsOf is [Stage.Bounds] for a node and those below it.
func (s *Stage) BoundsOf(top world.Node) space.Box {
	s.sync()
	box := space.EmptyBox()
	for n := range top.Tree() {
		if m := s.meshes.Get(n); m != nil {
			m.points(n, nil, func(p space.Vec) { box = box.With(p) })
		}
	}
	return box
}

// points visits each drawn mesh's outline or, where it has none, the corners of its box.
func (s *Stage) points(outlines map[*look][]space.Vec, visit func(space.Vec)) {
	for n, m := range s.meshes.All() {
		m.points(n, outlines[m.look], visit)
	}
}

func (m *Mesh) points(n world.Node, points []space.Vec, visit func(space.Vec)) {
	if len(m.objects) == 0 {
		return
	}
	corners := m.look.mesh.Get().Bounds.Corners()
	if points == nil {
		points = corners[:]
	}
	at := n.World()
	// In the bind pose every joint moves the mesh alike, so the first speaks for all.
	if d := world.Get[deformer](n); d != nil && len(d.joints) > 0 {
		at = d.joint(0, m.look, at)
	}
	for i := range m.objects {
		t := m.instance(at, i)
		for _, p := range points {
			visit(t.Point(p))
		}
	}
}
