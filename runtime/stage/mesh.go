package stage

import (
	"cmp"
	"slices"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Mesh is the component that draws a mesh, from when its assets have arrived.
// After writing a field other than Weights, call [world.Changed].
type Mesh struct {
	resource.MeshNode
	// Selected draws an outline around it.
	Selected bool `gibbon:"-"`

	stage    *Stage `gibbon:",service"`
	look     *look
	user     int // its place among the look's
	outdated bool
	objects  []render.Handle // one for each instance
}

// Init implements [world.Initer].
func (m *Mesh) Init(n world.Node) { m.Changed(n) }

// Changed implements [world.Changer].
func (m *Mesh) Changed(n world.Node) {
	if m.stage != nil {
		m.stage.wear(n, m)
		m.outdate(n)
	}
}

// Stop implements [world.Stopper].
func (m *Mesh) Stop(world.Node) {
	if m.stage != nil {
		m.keep(0)
		m.stage.shed(m)
		m.outdated = false
	}
}

// RestWeights returns the mesh's own weight for each morph target, once it has arrived.
func (m *Mesh) RestWeights() []float32 {
	if m.look == nil || m.look.mesh.Get() == nil {
		return nil
	}
	return m.look.mesh.Get().Weights
}

func (m *Mesh) outdate(n world.Node) {
	if !m.outdated {
		m.outdated, m.stage.outdated = true, append(m.stage.outdated, n)
	}
}

func sortNodes(nodes []world.Node) {
	slices.SortFunc(nodes, func(a, b world.Node) int { return cmp.Compare(a.Index(), b.Index()) })
}

// keep removes all but the first objects.
func (m *Mesh) keep(count int) {
	for len(m.objects) > count {
		m.stage.scene.Remove(m.objects[len(m.objects)-1])
		m.objects = m.objects[:len(m.objects)-1]
	}
}

// instance returns where an instance is drawn, given where the node is.
func (m *Mesh) instance(at space.Transform, i int) space.Transform {
	if i >= len(m.Instances) {
		return at
	}
	in := &m.Instances[i]
	return at.Mul(space.Compose(space.Vec(in[0:3]), [4]float32(in[3:7]), space.Vec(in[7:10])))
}

// place returns where the node's objects stand. Joints alone place a skinned mesh,
// so they are given relative to this, which must then have an inverse.
func (m *Mesh) place(n world.Node) space.Transform {
	at := n.World()
	if !m.Skin.IsZero() && at.Inverse() == (space.Transform{}) {
		return space.Identity()
	}
	return at
}

func (m *Mesh) move(n world.Node) {
	if n.Visible() != (len(m.objects) > 0) {
		m.outdate(n)
		return
	}
	at := m.place(n)
	for i, h := range m.objects {
		m.stage.scene.Move(h, m.instance(at, i))
	}
}

// rebuild makes the renderer's objects what the properties and the assets say.
func (m *Mesh) rebuild(n world.Node) {
	m.outdated = false
	mesh := m.look.mesh.Get()
	if m.look.version == 0 || mesh.Vertices == 0 || !n.Visible() {
		m.keep(0)
		return
	}
	count, at := max(len(m.Instances), 1), m.place(n)
	m.keep(count)
	for i := range count {
		o := render.Object{
			Mesh: mesh.Loaded, Materials: m.look.paints, Transform: m.instance(at, i),
			ID: n.Index(), Values: m.Values, Selected: m.Selected, NoShadow: !m.Shadow,
		}
		if i < len(m.objects) {
			m.stage.scene.Set(m.objects[i], o)
		} else {
			m.objects = append(m.objects, m.stage.scene.Add(o))
		}
	}
	d := world.Get[deformer](n)
	if d == nil && (len(mesh.Weights) > 0 || !m.Skin.IsZero()) {
		d = world.Add(n, deformer{})
	}
	if d != nil {
		d.bind(m.stage, n, m)
	}
}

// A deformer is on each mesh node that has a skin or morph targets.
type deformer struct {
	joints   []world.Node
	weights  []float32 // as the renderer has them
	revision uint64    // of its scene, when the joints were found
	posed    bool
}

func (d *deformer) bind(s *Stage, n world.Node, m *Mesh) {
	d.joints, d.revision, d.posed = d.joints[:0], n.Revision(), false
	watch := func(n world.Node) {
		if short := int(n.Index()) + 1 - len(s.movedAt); short > 0 {
			s.movedAt = append(s.movedAt, make([]uint32, short)...)
		}
	}
	watch(n)
	if skin := m.look.skin.Get(); skin != nil {
		for _, id := range skin.Joints {
			joint := n.Lookup(id)
			d.joints = append(d.joints, joint)
			watch(joint)
		}
	}
}

// joint returns what a joint does to the mesh's vertices. One that is gone leaves them at the node.
func (d *deformer) joint(i int, l *look, node space.Transform) space.Transform {
	switch {
	case !d.joints[i].Alive():
		return node
	case i >= len(l.inverseBinds):
		return d.joints[i].World()
	}
	return d.joints[i].World().Mul(l.inverseBinds[i])
}

// pose tells the renderer of joints and weights, if they have changed.
func (d *deformer) pose(s *Stage, n world.Node, m *Mesh) {
	if len(m.objects) == 0 {
		return
	}
	if d.revision != n.Revision() {
		d.bind(s, n, m)
	}
	weights := m.Weights
	if weights == nil {
		weights = m.RestWeights()
	}
	moved := func(n world.Node) bool { return s.movedAt[n.Index()] == s.syncs }
	if d.posed && slices.Equal(weights, d.weights) && (len(d.joints) == 0 || !moved(n) && !slices.ContainsFunc(d.joints, moved)) {
		return
	}
	d.posed, d.weights, s.joints = true, append(d.weights[:0], weights...), s.joints[:0]
	at := m.place(n)
	inverse := at.Inverse()
	for i := range d.joints {
		s.joints = append(s.joints, inverse.Mul(d.joint(i, m.look, at)))
	}
	for _, h := range m.objects {
		s.scene.Pose(h, s.joints, weights)
	}
}
