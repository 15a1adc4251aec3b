package physics

import (
	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// KinematicBody is the component of a body that goes where its node goes.
type KinematicBody struct {
	resource.KinematicBody
	member `gibbon:"-"`
}

// leap is the speed, in metres a second, above which a kinematic body's move is a teleport.
const leap = 100

// follow gives a kinematic body the velocity that brings it to its node in the coming step.
func (b *body) follow(dt float32) {
	sim, now := b.system.sim, b.node.Pose()
	b.glide.to, b.glide.shown = now, now
	way := b.pose.Position.Sub(b.reached.Position)
	leaps := way.Length() > leap*dt
	if leaps {
		b.glide.from = now
		b.teleport()
	}
	if b.pose != b.reached && !leaps {
		sim.Move(b.handle, b.pose, dt)
		b.driven, b.linear = true, way.Scale(1/dt)
	} else if b.driven {
		sim.SetVelocity(b.handle, space.Vec{}, space.Vec{})
		b.driven, b.linear = false, space.Vec{}
	}
	b.reached = b.pose
}

// A glide smooths over frames what a node did in a step. It is in the node's own terms,
// so that one below another stays fixed to it.
type glide struct{ from, to, shown space.Pose }

func (g *glide) show(n world.Node, share float32) {
	now := n.Pose()
	if now.Translation != g.shown.Translation {
		g.from.Translation, g.to.Translation = now.Translation, now.Translation
	}
	if now.Rotation != g.shown.Rotation {
		g.from.Rotation, g.to.Rotation = now.Rotation, now.Rotation
	}
	p := between(jolt.Pose{Position: g.from.Translation, Rotation: g.from.Rotation}, jolt.Pose{Position: g.to.Translation, Rotation: g.to.Rotation}, share)
	if g.shown = (space.Pose{Translation: p.Position, Rotation: p.Rotation, Scale: now.Scale}); g.shown != now {
		n.SetPose(g.shown)
	}
}

// Slide moves the node by a motion in the world's space, along whatever is in the way
// except dynamic bodies, which it pushes. It returns the motion that was made.
func (k *KinematicBody) Slide(motion [3]float32) [3]float32 {
	const (
		gap   = 0.005
		tries = 16
	)
	b := k.body(Kinematic)
	if b == nil || !within(motion, farthest) {
		return [3]float32{}
	}
	s, at, left := k.system, b.shown, space.Vec(motion)
	var wall space.Vec
	s.ids = append(s.ids[:0], b.handle.ID)
	for i := 0; i < tries && !within(left, 1e-6); i++ {
		hit, ok := s.sim.Cast(b.shape, at, left, jolt.Query{Filter: solid(b.settings.Filter), Ignore: s.ids, Margin: gap})
		if other := s.find(hit.Body); !ok || other == nil {
			at.Position = at.Position.Add(left)
			break
		} else if other.kind == Dynamic {
			s.ids = append(s.ids, hit.Body)
			continue
		}
		if hit.Fraction == 0 {
			at.Position = at.Position.Add(hit.Normal.Scale(max(hit.Depth, 0) + gap))
		}
		// It stops short, by as much of the gap as there is room for.
		into := -left.Dot(hit.Normal)
		free := max(0, hit.Fraction-gap/max(into, 1e-9))
		at.Position, left = at.Position.Add(left.Scale(free)), left.Scale(1-free)
		left = left.Sub(hit.Normal.Scale(1.001 * min(left.Dot(hit.Normal), 0)))
		if left.Dot(wall) < 0 && wall.Dot(hit.Normal) < 0.99 {
			crease := wall.Cross(hit.Normal).Unit()
			left = crease.Scale(left.Dot(crease))
		}
		wall = hit.Normal
	}
	made := at.Position.Sub(b.shown.Position)
	k.node.SetTranslation(k.node.Translation().Add(k.node.Parent().World().Inverse().Direction(made)))
	return made
}
