// Package spline has paths that are evaluated by distance, and the component
// that follows one and announces its markers. Nothing here allocates once a
// spline is built.
package spline

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Register adds the components of this package.
func Register(types *world.Types) {
	world.Register[Spline](types, resource.NodeSpline)
	world.Register[Follower](types, resource.NodeFollower)
}

// Marked is the signal that a follower's node, and then its spline's, emit when a
// marker is passed. Its text is the marker's name, its number the distance, and
// its node the follower. Finished is the follower's at the end of going once.
const (
	Marked   = "marker"
	Finished = "finished"
)

// Spline is the component that holds a path. Positions and directions that its
// methods take and give are in the world's space. After changing its points, call [world.Changed].
type Spline struct {
	resource.Spline

	node  world.Node
	curve curve
}

// Init implements [world.Initer].
func (s *Spline) Init(n world.Node) { s.Changed(n) }

// Changed implements [world.Changer].
func (s *Spline) Changed(n world.Node) {
	s.node = n
	s.curve.build(&s.Spline)
}

// Length returns the distance from end to end.
func (s *Spline) Length() float32 { return s.curve.length() }

// Handle returns a point's Bézier handle toward the next, given or chosen, in the node's space.
func (s *Spline) Handle(point int) space.Vec {
	if segments := s.curve.segments; point < len(segments) {
		return segments[point][1].Sub(segments[point][0])
	} else if point > 0 && point == len(segments) {
		return segments[point-1][3].Sub(segments[point-1][2])
	}
	return space.Vec{}
}

// wrap takes a distance round a closed spline.
func (s *Spline) wrap(distance float32) float32 {
	if length := s.Length(); s.Closed && length > 0 {
		return distance - length*float32(math.Floor(float64(distance/length)))
	}
	return distance
}

// PositionAt returns the point at a distance. An open spline holds still past its ends.
func (s *Spline) PositionAt(distance float32) space.Vec {
	point, _ := s.curve.at(s.wrap(distance))
	return s.node.World().Point(point)
}

// DirectionAt returns the way that the spline goes at a distance, at length one.
func (s *Spline) DirectionAt(distance float32) space.Vec {
	_, direction := s.curve.at(s.wrap(distance))
	return s.node.World().Direction(direction).Unit()
}

// Nearest returns the distance at which the spline comes nearest to a point.
func (s *Spline) Nearest(point space.Vec) float32 {
	return s.curve.nearest(s.node.World().Inverse().Point(point))
}

// MarkerDistance returns where the marker with a name is, or -1.
func (s *Spline) MarkerDistance(name string) float32 {
	for _, m := range s.Markers {
		if m.Name == name {
			return min(m.Distance, s.Length())
		}
	}
	return -1
}

// Follower is the component that moves its node along a spline. Writing its
// Distance moves it there and passes no marker.
type Follower struct {
	resource.Follower

	path world.Node
	// begun is set once it has left where it started or came round to, so a marker there counts once.
	begun, warned bool
}

// Follow has it follow another node's spline, from the start.
func (f *Follower) Follow(spline world.Node) { f.path, f.Distance, f.begun = spline, 0, false }

// maxLaps bounds the work of one frame, however short the spline.
const maxLaps = 8

// Start implements [world.Starter]. A scene may be drawn, or a step taken, before its first update.
func (f *Follower) Start(n world.Node) { f.Update(n, 0) }

// Update implements [world.Updater].
func (f *Follower) Update(n world.Node, dt float32) {
	path := f.path
	if !path.Alive() {
		if path = n.Parent(); f.Spline.ID != "" {
			path = n.Resolve(f.Spline)
		}
	}
	s := world.Get[Spline](path)
	if s == nil || s.node != path {
		if s == nil && !f.warned && dt > 0 {
			f.warned = true
			n.Owner().Log().Warn("the follower has no spline: name one, or make it the child of one", "node", n.String())
		}
		return
	}
	f.travel(n, s, dt)
	if parent := n.Parent().World().Inverse(); parent != (space.Transform{}) {
		n.SetTranslation(parent.Point(s.PositionAt(f.Distance)))
		if way := s.DirectionAt(f.Distance).Scale(f.Speed); f.Face && way != (space.Vec{}) {
			n.SetRotation(space.Facing(parent.Direction(way), parent.Direction(space.Vec{1: 1})))
		}
	}
}

// travel moves on for a time, leg by leg between the spline's ends.
func (f *Follower) travel(n world.Node, s *Spline, dt float32) {
	for range maxLaps {
		length := s.Length()
		from := min(max(f.Distance, 0), length)
		to := min(max(from+f.Speed*dt, 0), length)
		if f.Speed*dt == 0 || length == 0 {
			return
		}
		dt -= (to - from) / f.Speed
		atEnd, fresh := to == length && f.Speed > 0 || to == 0 && f.Speed < 0, !f.begun
		f.Distance, f.begun = to, true
		if pass(n, s, from, to, fresh); !atEnd || f.Distance != to { // A listener may have moved it.
			return
		}
		switch f.Repeat {
		case "pingpong":
			f.Speed = -f.Speed
		case "loop":
			f.Distance, f.begun = length-to, false
		default:
			if from != to {
				n.Emit(world.Signal{Name: Finished})
			}
			return
		}
		if dt <= 0 {
			return
		}
	}
}

// pass announces the markers after from, or at it if fresh, up to and at to, in the order that they are met.
func pass(n world.Node, s *Spline, from, to float32, fresh bool) {
	sign := float32(math.Copysign(1, float64(to-from)))
	last, lastIndex := from*sign, len(s.Markers)
	if fresh {
		lastIndex = -1
	}
	for {
		next, nextIndex := to*sign, -1
		for i, m := range s.Markers {
			at := min(m.Distance, s.Length()) * sign
			if (at > last || at == last && i > lastIndex) && (at < next || at == next && nextIndex < 0) {
				next, nextIndex = at, i
			}
		}
		if nextIndex < 0 {
			return
		}
		last, lastIndex = next, nextIndex
		signal := world.Signal{Name: Marked, Text: s.Markers[nextIndex].Name, Number: float64(next * sign), Node: n}
		n.Emit(signal)
		s.node.Emit(signal)
	}
}
