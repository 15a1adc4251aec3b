// Package physics gives a world bodies, colliders, triggers and characters, simulated by Jolt.
//
// Components only describe. What they change is noted, and carried into the simulation
// before the next step or cast, so a cast always meets the world as it is. The simulation
// is made when the first body needs it: a world without one never loads the add-on.
//
// During a fixed step, nodes have the poses of the simulation. During a frame they lie
// between its last two steps. A node that is not where this package put it was moved from
// outside, and its body is teleported there.
//
// The same calls in the same order give the same results: nothing here depends on the
// order of a map, or on when an asset arrives. All of it serves the world's goroutine.
package physics

import (
	"slices"

	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Register adds the components of physics. Without [New] they do nothing, but [Lines] draws them.
func Register(types *world.Types) {
	world.Register[Collider](types, resource.NodeCollider)
	world.Register[StaticBody](types, resource.NodeStaticBody)
	world.Register[KinematicBody](types, resource.NodeKinematicBody)
	world.Register[DynamicBody](types, resource.NodeDynamicBody)
	world.Register[Trigger](types, resource.NodeTrigger)
	world.Register[Character](types, resource.NodeCharacter)
}

// A System is one world's physics.
type System struct {
	world *world.World
	sim   *jolt.Sim
	err   error

	colliders *world.Store[Collider]
	bodies    map[world.Node]*body
	byIndex   []*body // of their ids
	shapes    map[shapeKey]jolt.Shape
	// outdated holds the nodes whose bodies have to be made anew, and displaced the bodies
	// that have to be put where their nodes are.
	outdated     []world.Node
	queued       map[world.Node]bool
	displaced    []*body
	assetVersion uint64

	// moving holds the dynamic bodies and characters whose last two poses may differ.
	moving                 []*body
	kinematics, characters []*body
	pairs                  pairs
	steps                  uint64
	// lead is how far the frames are ahead of the last step, and step how long that was.
	lead, step float32
	// between is set while nodes lie between steps, and showing while this package moves them.
	between, showing bool

	ids  []jolt.ID
	felt []jolt.Contact
}

// New gives a world physics, and provides the System as a service. Call it before loading.
func New(w *world.World) *System {
	s := &System{
		world: w, colliders: world.Of[Collider](w), bodies: map[world.Node]*body{},
		shapes: map[shapeKey]jolt.Shape{}, queued: map[world.Node]bool{},
	}
	world.Provide(w, s)
	w.OnMoved(s.moved)
	w.Before(world.Fixed, s.beginStep)
	w.On(world.Fixed, s.advance)
	w.Before(world.Frame, s.beginFrame)
	return s
}

// Close frees the simulation. Bodies stand still from then on.
func (s *System) Close() {
	if s.sim != nil {
		s.sim.Close()
	}
	s.sim, s.world = nil, nil
}

// Err returns why there is no simulation although there are bodies, or nil. Without the
// add-on, it names the command that installs it.
func (s *System) Err() error { return s.err }

// Stats counts what is simulated.
type Stats struct {
	// Started is set once the add-on is loaded.
	Started bool
	// Awake is how many of the Bodies are dynamic and not asleep, or characters.
	Bodies, Awake int
	// Bytes is how much of the simulation's 128 MB is in use.
	Bytes int
}

// Stats returns the counts as of the last step.
func (s *System) Stats() Stats {
	if s.sim == nil {
		return Stats{}
	}
	return Stats{Started: true, Bodies: len(s.bodies), Awake: len(s.moving), Bytes: s.sim.Used()}
}

func (s *System) running() bool { return s != nil && s.world != nil && s.err == nil }

// sync carries all changes into the simulation, and reports whether there is one.
func (s *System) sync() bool {
	if !s.running() || s.sim == nil && len(s.outdated) == 0 {
		return false
	}
	if s.sim == nil {
		if s.sim, s.err = jolt.New(); s.err != nil {
			return false
		}
	}
	s.world.Flush()
	if version := s.world.Assets().Version(); version != s.assetVersion {
		s.assetVersion = version
		s.noticeReloads()
	}
	if len(s.outdated) > 0 {
		s.rebuild()
	}
	for _, b := range s.displaced {
		b.teleport()
	}
	s.displaced = s.displaced[:0]
	s.err = s.sim.Err()
	return s.err == nil
}

// beginStep gives nodes their true poses back.
func (s *System) beginStep(float32) {
	if !s.sync() {
		return
	}
	if s.between {
		s.show(1)
	}
	for _, b := range s.kinematics {
		b.glide.from = b.node.Pose()
	}
}

func (s *System) advance(dt float32) {
	if s.lead, s.step = s.lead-dt, dt; dt <= 0 || !s.sync() {
		return
	}
	defer world.Service[*profile.Profiler](s.world).Begin("physics").End()
	s.steps++
	for _, b := range s.kinematics {
		b.follow(dt)
	}
	for _, b := range s.characters {
		b.character.move(b, dt)
	}
	contacts, awake := s.sim.Step(dt)
	for _, id := range awake {
		if b := s.find(id); b != nil {
			b.awakeAt = s.steps
			b.enlist()
		}
	}
	for _, c := range contacts {
		s.touch(c, false)
	}
	// One that has just fallen asleep has still moved, and is dropped a step later.
	s.moving = slices.DeleteFunc(s.moving, func(b *body) bool {
		if b.dynamic != nil && b.made() {
			b.read()
		}
		b.listed = b.made() && (b.awakeAt == s.steps || b.last != b.pose)
		return !b.listed
	})
	if s.err = s.sim.Err(); s.err == nil {
		s.show(1)
		s.announce()
	}
}

// beginFrame puts nodes between the last two steps, as far along as the frames are past the last.
func (s *System) beginFrame(dt float32) {
	if !s.running() || s.world.Paused() {
		return
	}
	if s.lead += dt; s.step > 0 {
		s.lead = min(max(s.lead, 0), s.step)
		s.show(s.lead / s.step)
	}
}

// show moves nodes a share of the way from the step before the last to the last.
func (s *System) show(share float32) {
	if len(s.moving)+len(s.kinematics) == 0 {
		return
	}
	s.world.Flush()
	s.between, s.showing = share < 1, true
	for _, b := range s.kinematics {
		b.glide.show(b.node, share)
	}
	for _, b := range s.moving {
		b.show(between(b.last, b.pose, share))
	}
	s.world.Flush()
	s.showing = false
}

// moved looks at a node that may have moved.
func (s *System) moved(n world.Node) {
	if !s.running() || len(s.bodies) == 0 {
		return
	}
	if c := s.colliders.Get(n); c != nil && !s.showing {
		c.check(n)
	}
	switch b := s.bodies[n]; {
	case b == nil || n.World() == b.transform:
	case s.showing && b.kind.simulated():
		b.show(b.shown) // It does not go along with a body above it.
	default:
		b.notice()
	}
}

func (s *System) find(id jolt.ID) *body {
	if i := id.Index(); i < len(s.byIndex) && s.byIndex[i] != nil && s.byIndex[i].handle.ID == id {
		return s.byIndex[i]
	}
	return nil
}

func (s *System) warn(n world.Node, problem string) {
	s.world.Log().Warn("physics: "+problem, "node", n.String())
}
