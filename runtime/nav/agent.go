package nav

import (
	"math"
	"reflect"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// The signals of an agent, whose node is the one that it follows, if any. It emits
// Unreachable when it has come as near as it can to a goal to which there is no way.
const (
	Arrived     = "arrived"
	Unreachable = "unreachable"
)

// A walker is a physics character.
type walker interface {
	Walk(direction [3]float32)
	WalkingSpeed() float32
}

// Agent is the component that walks its node to a goal. If the node has a physics
// character, it steers that in each fixed step. Otherwise it moves the node in each
// frame, and keeps it on the mesh. It heeds the calls "go", to the signal's node or its sender, and "halt".
type Agent struct {
	resource.Agent

	// followed is the node of Follow, and goal the point that it is going to.
	followed world.Node
	goal     space.Vec
	// walking is set until it has said how that ended.
	walking  bool
	velocity space.Vec

	// path was planned to a point, some seconds ago, on a version of a map. ahead is
	// the corners that are left of it, and behind the last that was passed.
	path, ahead      []space.Vec
	planned, behind  space.Vec
	age              float32
	layer            *layer
	version          uint64
	remaining        float32
	complete, steers bool
}

// GoTo has it walk to a point in the world, in place of any target.
func (a *Agent) GoTo(point space.Vec) {
	a.Target, a.followed, a.goal, a.walking = resource.NodeRef{}, world.Node{}, point, true
}

// Follow has it walk to a node of any level, and go after it when that moves.
func (a *Agent) Follow(target world.Node) {
	if target != a.followed || !target.Alive() {
		a.Halt()
		a.followed, a.walking = target, target.Alive()
	}
}

// Halt has it stand, and forget its goal or target.
func (a *Agent) Halt() {
	a.Target, a.followed, a.layer = resource.NodeRef{}, world.Node{}, nil
	a.stand()
}

func (a *Agent) stand() { a.walking, a.ahead, a.remaining, a.velocity = false, nil, 0, space.Vec{} }

// Walking reports whether it is on its way.
func (a *Agent) Walking() bool { return a.walking }

// Remaining returns how far it had yet to go at its last update.
func (a *Agent) Remaining() float32 { return a.remaining }

// Velocity returns how it moved, or asked its character to, in its last update.
func (a *Agent) Velocity() space.Vec { return a.velocity }

// Receive implements [world.Receiver].
func (a *Agent) Receive(_ world.Node, s world.Signal) {
	switch {
	case s.Call == "halt":
		a.Halt()
	case s.Call == "go" && s.Node.Alive():
		a.Follow(s.Node)
	case s.Call == "go":
		a.Follow(s.From)
	}
}

func walkerOf(n world.Node) (w walker) {
	if t := n.Owner().Types().Lookup(resource.NodeCharacter); t != nil {
		if c := t.Get(n); c.IsValid() {
			w, _ = reflect.TypeAssert[walker](c)
		}
	}
	return w
}

// FixedUpdate implements [world.FixedUpdater].
func (a *Agent) FixedUpdate(n world.Node, dt float32) {
	w := walkerOf(n)
	if w == nil {
		return
	}
	feet := a.feet(n)
	// It may have been pushed or have fallen, so its path does not last.
	if a.age += dt; a.think(n, feet, a.age > 1) {
		a.steer(feet)
		a.face(n, dt)
		a.conclude(n, feet, max(a.Reach, a.layer.radius/8))
	}
	if a.steers || a.walking { // While it stands, others may steer.
		w.Walk(a.velocity.Scale(1 / max(w.WalkingSpeed(), 1e-6)))
	}
	a.steers = a.walking
}

// Update implements [world.Updater].
func (a *Agent) Update(n world.Node, dt float32) {
	if walkerOf(n) != nil || dt <= 0 {
		return
	}
	from := a.feet(n)
	if !a.think(n, from, max(from[1]-a.behind[1], a.behind[1]-from[1]) > 1e-2) {
		return
	}
	feet := a.advance(from, a.Speed*dt)
	a.behind, a.velocity = feet, feet.Sub(from).Scale(1/dt)
	if parent := n.Parent().World().Inverse(); parent != (space.Transform{}) {
		n.SetTranslation(parent.Point(feet.Add(space.Vec{1: a.Lift})))
	}
	a.face(n, dt)
	a.conclude(n, feet, a.Reach)
}

func (a *Agent) feet(n world.Node) space.Vec { return n.World().Origin().Sub(space.Vec{1: a.Lift}) }

func (a *Agent) target(n world.Node) world.Node {
	if a.Target.ID != "" {
		return n.Resolve(a.Target)
	}
	return a.followed
}

// think plans where it has to, and reports whether there is a way to go.
func (a *Agent) think(n world.Node, feet space.Vec, doubtful bool) bool {
	a.velocity = space.Vec{}
	switch target := a.target(n); {
	case target.Alive():
		a.goal = target.World().Origin()
	case a.Target.ID != "" || a.followed != world.Node{}:
		a.Halt()
		return false
	case !a.walking:
		return false
	}
	l := follow(n.Owner()).named(a.Layer)
	if !l.known {
		l.known = true
		n.Owner().Log().Warn("the agent has no navmesh to walk on: give its level's root a navigation component of its layer", "node", n.String())
	}
	if l.loading {
		return false
	}
	// A far goal may move further before that matters.
	moved := a.goal.Sub(a.planned).Length() > max(a.remaining/16, l.radius/16)
	strayed := len(a.ahead) > 0 && (doubtful || apart(feet, nearestOn([3]space.Vec{a.behind, a.ahead[0], a.behind}, flatten(feet))) > l.radius)
	if moved || strayed || a.layer != l || a.version != l.version || a.walking && a.ahead == nil {
		fresh := a.layer == nil
		a.path, a.complete = l.Path(a.path[:0], feet, a.goal)
		a.ahead, a.planned, a.behind, a.age, a.layer, a.version = a.path, a.goal, feet, 0, l, l.version
		a.measure(feet)
		// One that has stopped at its target sets off again only when that has left.
		if a.walking = a.walking || fresh || a.remaining > a.Reach+l.radius/4; !a.walking {
			a.stand()
		}
	}
	return a.walking
}

func (a *Agent) measure(feet space.Vec) {
	if a.remaining = 0; len(a.ahead) > 0 {
		a.remaining = apart(feet, a.ahead[0]) + Length(a.ahead)
	}
}

// advance returns where its feet are after some distance along its path.
func (a *Agent) advance(feet space.Vec, distance float32) space.Vec {
	for len(a.ahead) > 0 && distance > 0 {
		// Short strides keep it on its own floor where that climbs under another.
		stride, leg := min(distance, max(a.layer.radius/2, distance/64)), apart(feet, a.ahead[0])
		if leg <= stride {
			feet, a.ahead, distance = a.ahead[0], a.ahead[1:], distance-leg
			continue
		}
		y := feet[1]
		feet, distance = feet.Lerp(a.ahead[0], stride/leg), distance-stride
		ground, _ := a.layer.Nearest(space.Vec{feet[0], y, feet[2]})
		feet[1] = ground[1]
	}
	return feet
}

// steer sets the velocity toward the next corner, and slows for the last.
func (a *Agent) steer(feet space.Vec) {
	for len(a.ahead) > 1 && (apart(feet, a.ahead[0]) < a.layer.radius/2 || flatten(a.behind).to(flatten(a.ahead[0])).dot(flatten(feet).to(flatten(a.ahead[0]))) < 0) {
		a.behind, a.ahead = a.ahead[0], a.ahead[1:]
	}
	if a.measure(feet); len(a.ahead) > 0 {
		const braking = 8 // a second
		way := flatten(feet).to(flatten(a.ahead[0]))
		a.velocity = space.Vec{way.x, 0, way.z}.Unit().Scale(min(a.Speed, braking*a.remaining))
	}
}

// face turns the node about Y, toward the way that it goes.
func (a *Agent) face(n world.Node, dt float32) {
	if a.Turn == 0 || flatten(a.velocity) == (flat{}) {
		return
	}
	way, ahead := flatten(n.Parent().World().Inverse().Direction(a.velocity)), flatten(n.Rotation().Rotate(space.Vec{2: -1}))
	angle := float32(math.Atan2(float64(turn(flat{}, ahead, way)), float64(ahead.dot(way))))
	n.SetRotation(space.Turn(space.Vec{1: 1}, min(max(angle, -a.Turn*dt), a.Turn*dt)).Mul(n.Rotation()).Unit())
}

// conclude says so if the walk has ended.
func (a *Agent) conclude(n world.Node, feet space.Vec, reach float32) {
	signal := world.Signal{Name: Arrived, Node: a.target(n)}
	if a.measure(feet); a.remaining > reach {
		return
	}
	if !a.complete && a.goal.Sub(feet).Length() > reach {
		if signal.Name = Unreachable; a.remaining > a.layer.radius/4 {
			return
		}
	}
	a.stand()
	n.Emit(signal)
}

// Methods implements [resource.Callable], with the vectors and nodes that the stored form cannot name.
func (*Agent) Methods() []reflect.Method {
	return []reflect.Method{
		resource.Method("Follow", (*Agent).Follow), resource.Method("GoTo", (*Agent).GoTo), resource.Method("Halt", (*Agent).Halt),
		resource.Method("Remaining", (*Agent).Remaining), resource.Method("Velocity", (*Agent).Velocity), resource.Method("Walking", (*Agent).Walking),
	}
}
