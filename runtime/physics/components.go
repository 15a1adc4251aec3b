package physics

import (
	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// member is what the components of all bodies share.
type member struct {
	system *System
	node   world.Node
}

// Init implements [world.Initer].
func (m *member) Init(n world.Node) {
	m.system, m.node = world.Service[*System](n.Owner()), n
	m.system.regroup(n)
}

// Stop implements [world.Stopper].
func (m *member) Stop(n world.Node) { m.system.regroup(n) }

// Changed implements [world.Changer].
func (m *member) Changed(n world.Node) {
	if !m.system.running() {
		return
	}
	switch b := m.system.bodies[n]; {
	case b == nil || !b.made() || m.system.queued[n]:
		m.system.outdate(n)
	case b.kind == Walker:
		if b.character.settings() != b.character.applied {
			m.system.outdate(n)
		}
	case settingsOf(n, b.kind) != b.settings:
		m.system.outdate(n)
	case b.kind == Dynamic && (b.linear != b.dynamic.Velocity || b.angular != b.dynamic.Spin):
		b.launch()
	}
}

// body returns the node's body if it is in the simulation as a kind, or nil.
func (m *member) body(kind Kind) *body {
	if m.system.sync() {
		if b := m.system.bodies[m.node]; b != nil && b.kind == kind && b.made() {
			return b
		}
	}
	return nil
}

func settingsOf(n world.Node, kind Kind) jolt.BodySettings {
	surfaced := func(motion jolt.Motion, f jolt.Filter, s resource.Surface) jolt.BodySettings {
		return jolt.BodySettings{Motion: motion, Filter: f, Friction: s.Friction, Bounce: s.Bounce}
	}
	switch kind {
	case Sensor:
		mask := AllLayers &^ LayersOf(world.Get[Trigger](n).Ignore...)
		return jolt.BodySettings{Motion: jolt.Sensor, Filter: jolt.Filter{Group: sensing | jolt.Moving, Mask: uint16(mask)}}
	case Kinematic:
		k := world.Get[KinematicBody](n)
		return surfaced(jolt.Kinematic, filterOf(&k.Layering, jolt.Moving), k.Surface)
	case Dynamic:
		d := world.Get[DynamicBody](n)
		o := surfaced(jolt.Dynamic, filterOf(&d.Layering, jolt.Moving), d.Surface)
		o.Mass, o.Gravity, o.Drag, o.SpinDrag = max(d.Mass, 0.001), d.Gravity, d.Drag, d.SpinDrag
		o.Upright, o.Fast, o.Sleeps = d.Upright, d.Fast, d.Sleeps
		return o
	default:
		s := resource.Default[resource.StaticBody]()
		if own := world.Get[StaticBody](n); own != nil {
			s = own.StaticBody
		}
		return surfaced(jolt.Static, filterOf(&s.Layering, 0), s.Surface)
	}
}

// StaticBody is the component of a body that stands still.
type StaticBody struct {
	resource.StaticBody
	member `gibbon:"-"`
}

// Trigger is the component that emits [Entered] and [Exited].
type Trigger struct {
	resource.Trigger
	member `gibbon:"-"`
}

// DynamicBody is the component of a body that the simulation moves.
// After writing a field, call [world.Changed]. All vectors are in the world's space.
type DynamicBody struct {
	resource.DynamicBody
	member `gibbon:"-"`
}

// strongest is the limit to forces and impulses, which keeps their sums finite.
const strongest = 1e15

func (d *DynamicBody) push(force, torque space.Vec) {
	if b := d.body(Dynamic); b != nil && within(force, strongest) && within(torque, strongest) {
		d.system.sim.AddForce(b.handle, force, torque)
	}
}

// AddForce pushes at the centre of mass during the next step, in newtons.
func (d *DynamicBody) AddForce(force [3]float32) { d.push(force, space.Vec{}) }

// AddTorque turns the body during the next step, in newton metres.
func (d *DynamicBody) AddTorque(torque [3]float32) { d.push(space.Vec{}, torque) }

func (d *DynamicBody) strike(impulse space.Vec, point *space.Vec) {
	if b := d.body(Dynamic); b != nil && within(impulse, strongest) && (point == nil || within(*point, farthest)) {
		d.system.sim.AddImpulse(b.handle, impulse, point)
		b.linear, b.angular = d.system.sim.Velocity(b.handle)
		d.Velocity, d.Spin = b.linear, b.angular
	}
}

// AddImpulse strikes the centre of mass, in newton seconds.
func (d *DynamicBody) AddImpulse(impulse [3]float32) { d.strike(impulse, nil) }

// AddImpulseAt strikes a point.
func (d *DynamicBody) AddImpulseAt(impulse, point [3]float32) {
	d.strike(impulse, (*space.Vec)(&point))
}

// Asleep reports whether the body has come to rest, and costs no time.
func (d *DynamicBody) Asleep() bool {
	b := d.body(Dynamic)
	return b != nil && !d.system.sim.Awake(b.handle)
}

// Wake ends the body's sleep.
func (d *DynamicBody) Wake() {
	if b := d.body(Dynamic); b != nil {
		d.system.sim.Wake(b.handle)
	}
}
