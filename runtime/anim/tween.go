package anim

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Tweens is the component that runs a node's tweens. It heeds the calls "play",
// whose text names a tween of its list, and "stop". A tween that begins ends any
// other that is changing the same property.
type Tweens struct {
	resource.Tweens

	node    world.Node
	running []*running
	early   []string // what Play was given before Init
}

type running struct {
	resource.Tween
	component *world.Type // nil for the node's own pose
	field     []int
	time      float64
	from      [4]float32
	begun     bool
	over      bool
}

// Tween starts a tween on any node. An error says what is wrong with its property.
func Tween(n world.Node, tween resource.Tween) error {
	t := world.Get[Tweens](n)
	if t == nil {
		if t = world.Add(n, Tweens{}); t == nil {
			return nil
		}
	}
	return t.run(n, tween)
}

// Start implements [world.Starter].
func (t *Tweens) Start(n world.Node) {
	for _, tween := range t.List {
		if tween.Name == "" {
			t.runStored(n, tween)
		}
	}
}

// Init implements [world.Initer].
func (t *Tweens) Init(n world.Node) {
	t.node = n
	for _, name := range t.early {
		t.Play(name)
	}
}

// Receive implements [world.Receiver].
func (t *Tweens) Receive(n world.Node, s world.Signal) {
	switch s.Call {
	case "play":
		if t.named(s.Text) != nil || world.Get[Animator](n) == nil {
			t.Play(s.Text)
		}
	case "stop":
		t.Halt()
	}
}

func (t *Tweens) named(name string) *resource.Tween {
	if i := slices.IndexFunc(t.List, func(t resource.Tween) bool { return t.Name == name }); i >= 0 {
		return &t.List[i]
	}
	return nil
}

// Play starts all the tweens of its list that have a name.
func (t *Tweens) Play(name string) {
	if !t.node.Alive() {
		t.early = append(t.early, name)
		return
	}
	if t.named(name) == nil {
		t.node.Owner().Log().Warn("the node has no such tween", "node", t.node.String(), "tween", name)
	}
	for _, tween := range t.List {
		if tween.Name == name {
			t.runStored(t.node, tween)
		}
	}
}

// Halt ends all tweens where they are.
func (t *Tweens) Halt() {
	t.early = nil
	for _, r := range t.running {
		r.over = true
	}
}

func (t *Tweens) runStored(n world.Node, tween resource.Tween) {
	if err := t.run(n, tween); err != nil {
		n.Owner().Log().Error("a tween cannot play", "node", n.String(), "cause", err)
	}
}

func (t *Tweens) run(n world.Node, tween resource.Tween) error {
	if err := tween.Validate(); err != nil {
		return fmt.Errorf("the tween of %q: %w", tween.Property, err)
	}
	r := &running{Tween: tween}
	if component, property, ok := strings.Cut(tween.Property, "."); ok {
		if r.component = n.Owner().Types().Lookup(component); r.component == nil || !r.component.Get(n).IsValid() {
			return fmt.Errorf("the node has no component %q", component)
		}
		fields := resource.Fields(r.component.Go)
		i := slices.IndexFunc(fields, func(f resource.Field) bool { return f.Name == property && !f.ReadOnly })
		if i < 0 || floats(fields[i].Type) != len(tween.To) {
			return fmt.Errorf("%s is not a property of %d numbers", tween.Property, len(tween.To))
		}
		r.field = fields[i].Index
	}
	t.running = append(t.running, r)
	return nil
}

// floats returns how many floating-point numbers a type consists of, or zero.
func floats(t reflect.Type) int {
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		return 1
	case reflect.Array:
		if t.Elem().Kind() != reflect.Array {
			return t.Len() * floats(t.Elem())
		}
	}
	return 0
}

// LateUpdate implements [world.LateUpdater].
func (t *Tweens) LateUpdate(n world.Node, dt float32) {
	for _, r := range t.running { // Those that a signal starts meanwhile wait for the next frame.
		if r.time += float64(dt); r.over || r.time < float64(r.Delay) {
			continue
		}
		if !r.begun {
			for _, other := range t.running {
				other.over = other.over || other.begun && other.Property == r.Property
			}
		}
		share := r.share()
		r.write(n, ease(r.Ease, share))
		if r.over = share == 1 && (r.Repeat == "once" || r.Repeat == "" || r.Duration <= 0); r.over {
			n.Emit(world.Signal{Name: Finished, Text: r.Name})
		}
	}
	t.running = slices.DeleteFunc(t.running, func(r *running) bool { return r.over })
}

// share returns how far the tween is from its first value to its last, before easing.
func (r *running) share() float64 {
	turns := (r.time - float64(r.Delay)) / float64(r.Duration)
	switch {
	case r.Duration <= 0:
		return 1
	case r.Repeat == "loop":
		return turns - math.Floor(turns)
	case r.Repeat == "pingpong":
		return 1 - math.Abs(math.Mod(turns, 2)-1)
	}
	return min(turns, 1)
}

// blend returns one number at a share, given the value that it has now.
func (r *running) blend(i int, now, share float32) float32 {
	if !r.begun {
		r.from[i] = now
	}
	if r.Relative {
		return r.from[i] + r.To[i]*share
	}
	return r.from[i]*(1-share) + r.To[i]*share
}

func (r *running) write(n world.Node, share float32) {
	switch pose := n.Pose(); {
	case r.component != nil:
		r.writeComponent(n, share)
	case r.Property == "rotation":
		if !r.begun {
			r.from = pose.Rotation
		}
		if from, to := space.Quat(r.from), space.Vec(r.To); r.Relative {
			n.SetRotation(from.Mul(space.FromEuler(to.Scale(share))))
		} else {
			n.SetRotation(from.Slerp(space.FromEuler(to), share))
		}
	default:
		v := &pose.Translation
		if r.Property == "scale" {
			v = &pose.Scale
		}
		for i := range v {
			v[i] = r.blend(i, v[i], share)
		}
		n.SetPose(pose)
	}
	r.begun = true
}

func (r *running) writeComponent(n world.Node, share float32) {
	component := r.component.Get(n)
	if !component.IsValid() {
		return
	}
	field := component.Elem().FieldByIndex(r.field)
	for i := range r.To {
		number := field
		if field.Kind() == reflect.Array {
			number = field.Index(i)
		}
		number.SetFloat(float64(r.blend(i, float32(number.Float()), share)))
	}
	r.component.Changed(n)
}

// ease bends a share of time into a share of the way. Each curve runs from 0 to 1.
func ease(name string, t float64) float32 {
	switch rest := 1 - t; name {
	case "smooth":
		t = t * t * (3 - 2*t)
	case "in":
		t = t * t * t
	case "out":
		t = 1 - rest*rest*rest
	case "back": // It overshoots by a tenth.
		t = 1 + rest*rest*(1.7-2.7*rest)
	case "bounce": // A fall, and two hops that die away.
		t = 1 - math.Abs(math.Cos(2.5*math.Pi*t*math.Sqrt(t)))*rest*rest*(1+2*t)
	}
	return float32(t)
}
