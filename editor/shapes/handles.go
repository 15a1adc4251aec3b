package shapes

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const (
	// endless is how long a light without a range is drawn.
	endless = 3
	// least is the smallest that a drag makes any length.
	least = 0.05
)

// A drawing is of one node.
type drawing struct {
	Pen
	scene *compose.Scene
	node  *compose.Node
	made  world.Node
}

// number keeps three decimals, which is all that a pointer can mean.
func number(x float32) resource.Value { return form.NumberValue(math.Round(float64(x)*1000) / 1000) }

func vector(v space.Vec) resource.Value {
	return form.Spliced(resource.Value{}, 0, 0, number(v[0]), number(v[1]), number(v[2]))
}

func (d drawing) set(component, field string, v resource.Value) error {
	return d.scene.Set(form.Title(field), []*compose.Node{d.node}, d.node.Keys(component, field), func(int) resource.Value { return v })
}

// circle draws one from centre+u through centre+v.
func (d drawing) circle(centre, u, v space.Vec, role Role) {
	const segments = 48
	from := centre.Add(u)
	for i := 1; i <= segments; i++ {
		sin, cos := sincos(2 * math.Pi * float32(i) / segments)
		to := centre.Add(u.Scale(cos)).Add(v.Scale(sin))
		d.Line(from, to, role)
		from = to
	}
}

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

// length is the handle for a field that is a distance from a point, each unit of which takes one of step.
func (d drawing) length(component, field string, role Role, from, step space.Vec, now, atLeast float32) {
	if step.Length() > 0 {
		d.Handle(Handle{Name: field, Role: role, At: from.Add(step.Scale(now)), Along: step.Unit(), Drag: func(to space.Vec) error {
			return d.set(component, field, number(max(to.Sub(from).Dot(step)/step.Dot(step), atLeast)))
		}})
	}
}

func (d drawing) light(l resource.LightNode) {
	frame := d.made.World().Rigid()
	at, x, y, forward := frame.Origin(), frame.Axis(0), frame.Axis(1), frame.Axis(2).Scale(-1)
	reach, role := cmp.Or(l.Range, endless), map[bool]Role{true: Light, false: Guide}[l.Range > 0]
	switch l.Light {
	case "directional":
		d.circle(at, x.Scale(0.4), y.Scale(0.4), Light)
		for i := range 8 {
			sin, cos := sincos(float32(i) * math.Pi / 4)
			from := at.Add(x.Scale(0.4 * cos)).Add(y.Scale(0.4 * sin))
			d.Line(from, from.Add(forward.Scale(endless/2.0)), Light)
		}
		d.Line(at, at.Add(forward.Scale(endless)), Guide)
		d.Handle(Handle{Name: "aim", At: at.Add(forward.Scale(endless)), Drag: d.aim})
	case "spot":
		d.Line(at, at.Add(forward.Scale(reach)), Guide)
		d.length(resource.NodeLight, "range", Light, at, forward, reach, least)
		d.cone("outerCone", frame, x, reach, l.OuterCone, l.InnerCone+0.002, math.Pi/2-0.001, Light)
		d.cone("innerCone", frame, y, reach, l.InnerCone, 0, l.OuterCone-0.002, Guide)
	default:
		x, y, z := space.Vec{reach, 0, 0}, space.Vec{0, reach, 0}, space.Vec{0, 0, reach}
		d.circle(at, x, y, role)
		d.circle(at, x, z, role)
		d.circle(at, y, z, role)
		d.length(resource.NodeLight, "range", Light, at, space.Vec{-1, 0, 0}, reach, least)
	}
}

// aim turns the node's -Z to a point.
func (d drawing) aim(to space.Vec) error {
	pose := d.node.Pose
	way := d.node.Parent.World().Inverse().Point(to).Sub(pose.Translation)
	if way.Length() < 1e-4 {
		return nil
	}
	pose.Rotation = space.Facing(way, space.Vec{0, 1, 0})
	return d.scene.SetPose("Aim", []*compose.Node{d.node}, func(int) space.Pose { return pose })
}

func (d drawing) cone(field string, frame space.Transform, side space.Vec, reach, angle, low, high float32, role Role) {
	at, forward := frame.Origin(), frame.Axis(2).Scale(-1)
	sin, cos := sincos(angle)
	centre, u, v := at.Add(forward.Scale(reach*cos)), frame.Axis(0).Scale(reach*sin), frame.Axis(1).Scale(reach*sin)
	if d.circle(centre, u, v, role); role == Light {
		for _, spoke := range []space.Vec{u, v, u.Scale(-1), v.Scale(-1)} {
			d.Line(at, centre.Add(spoke), role)
		}
	}
	// Shut, it would lie under the handle of the range.
	place := at.Add(forward.Scale(cos).Add(side.Scale(sin)).Scale(reach * map[bool]float32{true: 1, false: 0.8}[angle > 0.05]))
	d.Handle(Handle{Name: field, Role: role, At: place, Along: side, Drag: func(to space.Vec) error {
		way := to.Sub(at)
		angle := float32(math.Atan2(float64(way.Dot(side)), float64(way.Dot(forward))))
		return d.set(resource.NodeLight, field, number(max(min(angle, high), low)))
	}})
}

func (d drawing) collider(c resource.Collider) {
	frame := d.made.World()
	centre := frame.Point(c.Center)
	switch wide := max(frame.Axis(0).Length(), frame.Axis(2).Length()); c.Shape {
	case resource.ShapeBox:
		for axis := range 3 {
			d.face(c, frame, axis, 1)
			d.face(c, frame, axis, -1)
		}
	case resource.ShapeSphere: // Round shapes stay round, as large as the largest scale makes them.
		d.length(resource.NodeCollider, "radius", Collider, centre, frame.Axis(0).Unit().Scale(-max(wide, frame.Axis(1).Length())), c.Radius, least)
	case resource.ShapeCapsule:
		d.length(resource.NodeCollider, "radius", Collider, centre, frame.Axis(0).Unit().Scale(-wide), c.Radius, least)
		d.length(resource.NodeCollider, "height", Collider, centre, frame.Axis(1).Scale(0.5), c.Height, least)
	}
}

// face is the handle that moves one side of a box, and leaves the opposite one where it is.
func (d drawing) face(c resource.Collider, frame space.Transform, axis int, side float32) {
	step := frame.Axis(axis).Scale(side)
	if step.Length() == 0 {
		return
	}
	opposite := frame.Point(c.Center).Sub(step.Scale(c.Size[axis] / 2))
	name := fmt.Sprintf("%c%c", map[float32]rune{1: '+', -1: '-'}[side], 'x'+axis)
	d.Handle(Handle{Name: name, Role: Collider, At: opposite.Add(step.Scale(c.Size[axis])), Along: step.Unit(), Drag: func(to space.Vec) error {
		size, centre := c.Size, c.Center
		size[axis] = max(to.Sub(opposite).Dot(step)/step.Dot(step), least)
		centre[axis] += side * (size[axis] - c.Size[axis]) / 2
		return errors.Join(d.set(resource.NodeCollider, "center", vector(centre)), d.set(resource.NodeCollider, "size", vector(size)))
	}})
}

func (d drawing) character(c resource.Character) {
	feet := d.made.World().Origin()
	d.length(resource.NodeCharacter, "radius", Collider, feet.Add(space.Vec{0, c.Height / 2, 0}), space.Vec{-1, 0, 0}, c.Radius, least)
	d.length(resource.NodeCharacter, "height", Collider, feet, space.Vec{0, 1, 0}, c.Height, 2*least)
}
