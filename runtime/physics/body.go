package physics

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A Kind is a sort of body.
type Kind uint8

// The kinds. A node with the components of several is the last of them.
const (
	none Kind = iota
	Static
	Sensor
	Kinematic
	Dynamic
	Walker
)

var componentOf = [...]string{
	Static: resource.NodeStaticBody, Sensor: resource.NodeTrigger, Kinematic: resource.NodeKinematicBody,
	Dynamic: resource.NodeDynamicBody, Walker: resource.NodeCharacter,
}

// simulated reports whether the simulation owns the pose.
func (k Kind) simulated() bool { return k >= Dynamic }

// kindOf returns what a node's own components make it.
func kindOf(n world.Node) Kind { return kindBelow(n, Walker+1) }

// kindBelow is kindOf without the components of a kind and those after it.
func kindBelow(n world.Node, limit Kind) Kind {
	switch {
	case limit > Walker && world.Get[Character](n) != nil:
		return Walker
	case limit > Dynamic && world.Get[DynamicBody](n) != nil:
		return Dynamic
	case limit > Kinematic && world.Get[KinematicBody](n) != nil:
		return Kinematic
	case limit > Sensor && world.Get[Trigger](n) != nil:
		return Sensor
	case limit > Static && world.Get[StaticBody](n) != nil:
		return Static
	}
	return none
}

// Layers is a set of layers, in which layer 1 is the lowest bit.
type Layers uint16

// AllLayers holds every layer.
const AllLayers Layers = 1<<resource.Layers - 1

// sensing is the group of triggers. Every body meets it, and no cast or character does.
const sensing = 1 << resource.Layers

// LayersOf returns the set of some layers.
func LayersOf(layers ...int) (set Layers) {
	for _, layer := range layers {
		if layer >= 1 && layer <= resource.Layers {
			set |= 1 << (layer - 1)
		}
	}
	return set
}

func filterOf(l *resource.Layering, group uint16) jolt.Filter {
	return jolt.Filter{Group: uint16(LayersOf(l.Layer)) | group, Mask: uint16(AllLayers&^LayersOf(l.Ignore...)) | sensing}
}

// solid returns a filter without the triggers.
func solid(f jolt.Filter) jolt.Filter { return jolt.Filter{Group: f.Group, Mask: f.Mask &^ sensing} }

// A body is a node's place in the simulation. It outlives changes of its shape and settings.
type body struct {
	system *System
	node   world.Node
	kind   Kind

	handle   jolt.Body
	shape    jolt.Shape
	settings jolt.BodySettings
	// epoch grows whenever the handle is replaced.
	epoch uint32
	// problem is why it could not be made. Each move tries again, and only another reason is logged.
	problem string

	dynamic   *DynamicBody
	character *Character
	walker    *jolt.Character
	glide     glide

	// pose is where it is, and last where it was a step before.
	pose, last jolt.Pose
	// shown is the pose that the node has, and transform the node's matrix when it got that.
	shown     jolt.Pose
	transform space.Transform
	scale     space.Vec
	// plain is set where the node's own pose is all there is to its matrix.
	plain bool
	// linear and angular are the velocities that the simulation has.
	linear, angular space.Vec

	awakeAt           uint64
	listed, displaced bool
	// reached is where a kinematic body is in the simulation, and driven is set while it has a velocity.
	reached jolt.Pose
	driven  bool
}

func (b *body) made() bool { return b.handle != jolt.Body{} }

// farthest is the limit to positions, in metres. A float32 has steps of 6 cm there.
const farthest = 1e6

func within(v space.Vec, limit float32) bool {
	return abs(v[0]) <= limit && abs(v[1]) <= limit && abs(v[2]) <= limit
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// split takes a matrix apart, and reports whether a body can be there.
func split(t space.Transform) (pose jolt.Pose, scale space.Vec, ok bool) {
	p := t.Pose()
	return jolt.Pose{Position: p.Translation, Rotation: p.Rotation.Unit()}, p.Scale, within(p.Translation, farthest) && within(p.Scale, farthest)
}

// near reports whether two vectors differ by no more than the rounding of a few transforms.
func near(a, b space.Vec) bool { return within(a.Sub(b), 1e-5+1e-6*a.Length()) }

func nearTurn(a, b space.Quat) bool {
	turn := a.Inverse().Mul(b)
	return within(space.Vec(turn[:3]), 1e-5)
}

// look reads the node's place.
func (b *body) look() (pose jolt.Pose, scale space.Vec, ok bool) {
	own := b.node.Pose()
	b.transform = b.node.World()
	b.plain = b.transform == own.Transform() && min(own.Scale[0], own.Scale[1], own.Scale[2]) > 0
	return split(b.transform)
}

// notice takes in a move from outside. What was left as shown keeps its true value.
func (b *body) notice() {
	pose, scale, ok := b.look()
	if !ok || !b.made() || !near(scale, b.scale) && b.kind != Walker {
		b.system.outdate(b.node)
	}
	if !ok {
		return
	}
	shifted, turned := !near(pose.Position, b.shown.Position), b.kind != Walker && !nearTurn(pose.Rotation, b.shown.Rotation)
	if shifted {
		b.pose.Position, b.last.Position, b.shown.Position = pose.Position, pose.Position, pose.Position
	}
	if turned {
		b.pose.Rotation, b.last.Rotation, b.shown.Rotation = pose.Rotation, pose.Rotation, pose.Rotation
	}
	if (shifted || turned) && !b.displaced && b.kind != Kinematic {
		b.displaced, b.system.displaced = true, append(b.system.displaced, b)
	}
}

func (b *body) teleport() {
	switch sim := b.system.sim; {
	case !b.made():
	case b.kind == Walker:
		sim.Place(b.walker, b.pose.Position)
	case b.kind == Sensor:
		sim.Teleport(b.handle, b.pose)
	default:
		sim.WakeAround(b.handle)
		sim.Teleport(b.handle, b.pose)
		sim.WakeAround(b.handle)
	}
	b.displaced = false
}

// enlist has the node follow the body.
func (b *body) enlist() {
	if !b.listed && b.kind.simulated() {
		b.listed, b.system.moving = true, append(b.system.moving, b)
	}
}

// read takes a dynamic body's state from the simulation.
func (b *body) read() {
	b.last, b.pose = b.pose, b.system.sim.Pose(b.handle)
	b.linear, b.angular = b.system.sim.Velocity(b.handle)
	b.dynamic.Velocity, b.dynamic.Spin = b.linear, b.angular
}

func between(from, to jolt.Pose, share float32) jolt.Pose {
	if share >= 1 || from == to {
		return to
	}
	return jolt.Pose{Position: from.Position.Lerp(to.Position, share), Rotation: from.Rotation.Blend(1-share, to.Rotation, share).Unit()}
}

// show moves the node.
func (b *body) show(pose jolt.Pose) {
	n := b.node
	switch above := n.Parent().World(); {
	case !b.made():
		return
	case b.kind == Walker:
		n.SetTranslation(above.Inverse().Point(pose.Position))
	case b.plain && above == space.Identity():
		n.SetPose(space.Pose{Translation: pose.Position, Rotation: pose.Rotation, Scale: n.Scale()})
	default:
		n.SetWorld(space.Compose(pose.Position, pose.Rotation, b.scale))
	}
	b.shown, b.transform = pose, n.World()
}

// outdate has a node's body made anew.
func (s *System) outdate(n world.Node) {
	if s.running() && n != (world.Node{}) && !s.queued[n] {
		s.queued[n], s.outdated = true, append(s.outdated, n)
	}
}

// regroup is for a node that gains or loses a body, which changes whom the colliders below belong to.
func (s *System) regroup(n world.Node) {
	if !s.running() {
		return
	}
	s.outdate(n)
	for below := range n.Tree() {
		if c := s.colliders.Get(below); c != nil {
			s.outdate(c.owner)
			s.outdate(below)
		}
	}
}

func (s *System) rebuild() {
	for i := 0; i < len(s.outdated); i++ { //nolint:intrange // The list grows meanwhile.
		n := s.outdated[i]
		kind := kindOf(n)
		if c := s.colliders.Get(n); c != nil {
			if c.owner, _ = ownerOf(n); c.owner == n {
				kind = max(kind, Static)
			}
			c.offset = offset(n, c.owner)
			s.outdate(c.owner)
		}
		b := s.bodies[n]
		if b != nil {
			b.unmake()
		}
		if b != nil && b.kind != kind {
			b.kind, b = none, nil
			delete(s.bodies, n)
		}
		if kind != none {
			if b == nil {
				b = s.newBody(n, kind)
			}
			if other := kindBelow(n, kind); other != none && b.problem == "" {
				s.warn(n, "a node is one body, so beside its "+componentOf[kind]+", its "+componentOf[other]+" does nothing: move that to a child")
			}
			if err := b.make(); err == nil {
				b.problem = ""
			} else if s.sim.Err() == nil && b.problem != err.Error() {
				b.problem = err.Error()
				s.warn(n, b.problem)
			}
		}
	}
	s.outdated = s.outdated[:0]
	clear(s.queued)
	s.dropShapes()
}

func (s *System) newBody(n world.Node, kind Kind) *body {
	b := &body{system: s, node: n, kind: kind}
	if pose, _, ok := b.look(); ok {
		b.pose, b.last, b.shown = pose, pose, pose
	}
	s.bodies[n] = b
	return b
}

// unmake takes the body out of the simulation.
func (b *body) unmake() {
	if !b.made() {
		return
	}
	s := b.system
	if b.kind != Sensor {
		s.sim.WakeAround(b.handle)
	}
	if b.walker != nil {
		s.sim.RemoveCharacter(b.walker)
	} else {
		s.sim.RemoveBody(b.handle)
	}
	s.sim.Release(b.shape)
	if b.kind == Walker || b.kind == Kinematic {
		is := func(other *body) bool { return other == b }
		s.characters, s.kinematics = slices.DeleteFunc(s.characters, is), slices.DeleteFunc(s.kinematics, is)
	}
	s.byIndex[b.handle.ID.Index()] = nil
	b.handle, b.shape, b.walker, b.dynamic, b.character = jolt.Body{}, 0, nil, nil, nil
	b.epoch++
}

func (b *body) make() (err error) {
	s := b.system
	_, scale, ok := b.look()
	if b.scale = scale; !ok {
		return errNowhere
	}
	if b.kind == Walker {
		b.character = world.Get[Character](b.node)
		if b.walker, err = s.sim.AddCharacter(b.pose.Position, b.character.settings()); err != nil {
			return err
		}
		b.character.applied = b.character.settings()
		b.handle, s.characters = b.walker.Body, append(s.characters, b)
	} else if err := b.makeRigid(); err != nil {
		return err
	}
	i := b.handle.ID.Index()
	s.byIndex = append(s.byIndex, make([]*body, max(0, i+1-len(s.byIndex)))...)
	s.byIndex[i] = b
	return nil
}

func (b *body) makeRigid() (err error) {
	s := b.system
	if b.shape, err = s.shapeOf(b); err != nil {
		return err
	}
	b.settings = settingsOf(b.node, b.kind)
	if b.handle, err = s.sim.AddBody(b.shape, b.pose, b.settings); err != nil {
		s.sim.Release(b.shape)
		return err
	}
	switch b.kind {
	case Dynamic:
		b.dynamic = world.Get[DynamicBody](b.node)
		b.launch()
	case Kinematic:
		b.reached, s.kinematics = b.pose, append(s.kinematics, b)
		if b.glide == (glide{}) {
			b.glide = glide{b.node.Pose(), b.node.Pose(), b.node.Pose()}
		}
	default:
	}
	return nil
}

// launch gives the simulation the velocities of the component.
func (b *body) launch() {
	b.linear, b.angular = b.dynamic.Velocity, b.dynamic.Spin
	if within(b.linear, farthest) && within(b.angular, farthest) {
		b.system.sim.SetVelocity(b.handle, b.linear, b.angular)
	}
}
