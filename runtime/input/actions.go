package input

import (
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// An analogue control counts as held from pressAt until it falls below releaseAt,
// so that one that trembles does not press again and again.
const pressAt, releaseAt = 0.5, 0.4

// Actions turns events into the named actions of input maps. The zero value has
// no maps. Nothing allocates once the maps are set.
//
// A game reads it both in fixed steps and once a frame, and a frame may hold any
// number of steps. Each of the two therefore has its own record of what happened,
// and sees every press, release and motion exactly once: the loop calls
// [Actions.BeginStep] or [Actions.BeginFrame] to say which is reading.
type Actions struct {
	// Unknown, if set, is called the first time that a name is asked for which no map has.
	Unknown func(name string)
	// Scale is the pixels for each point, the unit of the mouse's motion. Zero means 1.
	Scale float32
	// RelativeMouse asks whoever has the window to hide the pointer and keep it there.
	RelativeMouse bool

	devices devices
	layers  []*Layer
	byName  map[string]*action
	all     []*action
	x, y    float32
}

type action struct {
	bindings []resource.Binding
	deadZone float32
	held     bool
	axis     float32
	// shown is what the present reader sees, and waiting what each has yet to.
	shown   happenings
	waiting [2]happenings
}

type happenings struct {
	pressed, released bool
	motion            float32
}

func (a *action) note(h happenings) {
	for i := range a.waiting {
		w := &a.waiting[i]
		*w = happenings{w.pressed || h.pressed, w.released || h.released, w.motion + h.motion}
	}
}

// A Layer is an input map's place among those in force.
type Layer struct {
	actions *Actions
	m       *resource.InputMap
}

// Use puts a map in force. Its actions replace those of the same names in earlier
// layers. The map may be nil until it has loaded, and must not change while in use.
func (a *Actions) Use(m *resource.InputMap) *Layer {
	l := &Layer{a, m}
	a.layers = append(a.layers, l)
	a.rebind()
	return l
}

// Set replaces the layer's map.
func (l *Layer) Set(m *resource.InputMap) {
	if m != l.m {
		l.m = m
		l.actions.rebind()
	}
}

// Remove takes the layer out of force. Its actions that were held are released.
func (l *Layer) Remove() {
	l.actions.layers = slices.DeleteFunc(l.actions.layers, func(other *Layer) bool { return other == l })
	l.actions.rebind()
}

func (a *Actions) rebind() {
	for _, act := range a.all {
		act.bindings = nil
	}
	for _, l := range a.layers {
		if l.m == nil {
			continue
		}
		for name, bindings := range l.m.Actions {
			act := a.define(name)
			act.bindings, act.deadZone = bindings, l.m.DeadZone
		}
	}
	// A key that is down when its map arrives was pressed for something else.
	a.evaluate(false)
}

func (a *Actions) define(name string) *action {
	if a.byName == nil {
		a.byName = map[string]*action{}
	}
	if a.byName[name] == nil {
		a.byName[name] = new(action)
		a.all = append(a.all, a.byName[name])
	}
	return a.byName[name]
}

func (a *Actions) find(name string) *action {
	if act := a.byName[name]; act != nil {
		return act
	}
	if a.Unknown != nil {
		a.Unknown(name)
	}
	return a.define(name)
}

// Handle takes an event in.
func (a *Actions) Handle(e Event) {
	if e.Kind >= MouseMove && e.Kind <= Wheel {
		a.x, a.y = e.X, e.Y
	}
	switch {
	case e.Kind == MouseMove && a.Scale > 0:
		e.DX, e.DY = e.DX/a.Scale, e.DY/a.Scale
		fallthrough
	case e.Kind == MouseMove, e.Kind == Wheel:
		a.move(&e)
	case !e.Repeat && a.devices.apply(e):
		a.evaluate(true)
	}
}

// HandleTaken takes in an event that something else has acted on, such as a menu.
// It starts no action, but still ends those whose controls it lets go of.
func (a *Actions) HandleTaken(e Event) {
	switch e.Kind {
	case KeyDown, MouseDown, PadDown:
	default:
		e.DX, e.DY, e.Value = 0, 0, 0
		a.Handle(e)
	}
}

// enabled reports whether all that a binding needs held is.
func (a *Actions) enabled(act *action, b *resource.Binding) bool {
	for _, c := range b.While {
		if c != 0 && abs(a.devices.value(c, act.deadZone)) < pressAt {
			return false
		}
	}
	return true
}

func (a *Actions) move(e *Event) {
	for _, act := range a.all {
		for i := range act.bindings {
			b := &act.bindings[i]
			if d := distance(e, b.Control); d != 0 && a.enabled(act, b) {
				notch := e.Kind == Wheel && !act.held
				act.note(happenings{notch, notch, float32(d * b.Factor)})
			}
		}
	}
}

func (a *Actions) evaluate(presses bool) {
	for _, act := range a.all {
		var furthest, low, high float32
		for i := range act.bindings {
			if b := &act.bindings[i]; a.enabled(act, b) {
				v := a.devices.value(b.Control, act.deadZone)
				furthest, low, high = max(furthest, abs(v)), min(low, v*b.Factor), max(high, v*b.Factor)
			}
		}
		held := furthest >= pressAt || act.held && furthest >= releaseAt
		act.note(happenings{pressed: presses && held && !act.held, released: !held && act.held})
		act.held, act.axis = held, low+high
	}
}

// BeginStep shows what has happened since the last BeginStep.
func (a *Actions) BeginStep() { a.show(0) }

// BeginFrame shows what has happened since the last BeginFrame.
func (a *Actions) BeginFrame() { a.show(1) }

func (a *Actions) show(reader int) {
	for _, act := range a.all {
		act.shown, act.waiting[reader] = act.waiting[reader], happenings{}
	}
}

// Held reports whether any control of the action is down now.
func (a *Actions) Held(name string) bool { return a.find(name).held }

// Pressed reports whether the action went down since the previous step or frame,
// even if it is up again. A turn of the wheel is a press and a release.
func (a *Actions) Pressed(name string) bool { return a.find(name).shown.pressed }

// Released reports whether the action came up since the previous step or frame.
func (a *Actions) Released(name string) bool { return a.find(name).shown.released }

// Axis returns how far the action's keys, buttons and sticks push it: the strongest
// push each way, added up. With no factors it lies between -1 and 1.
func (a *Actions) Axis(name string) float32 { return a.find(name).axis }

// Travel returns how far the action moved in a step or frame of dt seconds: the
// motion of the mouse and the wheel, plus [Actions.Axis] as a speed. It suits
// turning a camera, by any device and at any frame rate.
func (a *Actions) Travel(name string, dt float32) float32 {
	act := a.find(name)
	return act.shown.motion + float32(act.axis*dt)
}

// Pointer returns where the mouse last was, in the window's pixels.
func (a *Actions) Pointer() (x, y float32) { return a.x, a.y }
