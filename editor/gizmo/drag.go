package gizmo

import (
	"fmt"
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

// Drag is a part of a gizmo being dragged.
type Drag struct {
	// Gizmo is as it stood at the start.
	Gizmo
	Part Part
	lens *Lens
	from Point
	// move, angle and factor are the change so far. wound is the angle before it was snapped.
	move, factor space.Vec
	angle, wound float32
}

// Begin starts to drag a part from a point of the view.
func (g *Gizmo) Begin(l *Lens, part Part, at Point) *Drag {
	return &Drag{Gizmo: *g, Part: part, lens: l, from: at, factor: space.Vec{1, 1, 1}}
}

// Snap returns the multiple of step that is nearest to x. A step of zero leaves it.
func Snap(x, step float32) float32 {
	if step <= 0 {
		return x
	}
	return float32(math.Round(float64(x/step))) * step
}

// To follows the pointer, in steps of metres, radians or a factor. A step of zero is smooth.
// Where the pointer shows nothing of the axis or the plane, the change stays as it was.
func (d *Drag) To(at Point, step float32) {
	switch d.Mode {
	case Move:
		d.moveTo(at, step)
	case Rotate:
		d.turnTo(at)
		d.angle = Snap(d.wound, step)
	case Scale:
		d.scaleTo(at, step)
	}
}

func (d *Drag) moveTo(at Point, step float32) {
	var by space.Vec
	if d.Part <= Z {
		from, ok := d.lens.OnLine(d.from, d.Origin, d.Axes[d.Part])
		to, too := d.lens.OnLine(at, d.Origin, d.Axes[d.Part])
		if by = d.Axes[d.Part].Scale(to - from); !ok || !too {
			return
		}
	} else {
		normal := d.lens.forward()
		if d.Part != Middle {
			normal = d.Axes[d.Part-AcrossX]
		}
		from, ok := d.lens.OnPlane(d.from, d.Origin, normal)
		to, too := d.lens.OnPlane(at, d.Origin, normal)
		if by = to.Sub(from); !ok || !too {
			return
		}
	}
	d.move = space.Vec{}
	for i, axis := range d.Axes {
		if d.Part <= Z && d.Part != Part(i) || d.Part == AcrossX+Part(i) || d.Part == Middle && abs(axis.Dot(d.lens.forward())) > 0.9999 {
			continue
		}
		// Along the world's axes it lands on the grid, and along any other it goes by steps.
		var start float32
		if step > 0 && max(abs(axis[0]), abs(axis[1]), abs(axis[2])) > 0.99999 {
			start = d.Origin.Dot(axis)
		}
		d.move = d.move.Add(axis.Scale(Snap(start+by.Dot(axis), step) - start))
	}
}

func (d *Drag) turnTo(at Point) {
	axis, toward := d.Axes[d.Part], d.lens.Toward(d.Origin)
	if abs(axis.Dot(toward)) < 0.25 { // The ring is nearly a line, and its near side is pushed along that.
		side := toward.Cross(axis).Unit()
		from, ok := d.lens.OnLine(d.from, d.Origin, side)
		if to, too := d.lens.OnLine(at, d.Origin, side); ok && too {
			d.wound = (to - from) / (Length * d.lens.Unit(d.Origin))
		}
		return
	}
	from, ok := d.lens.OnPlane(d.from, d.Origin, axis)
	if to, too := d.lens.OnPlane(at, d.Origin, axis); ok && too {
		from, to = from.Sub(d.Origin), to.Sub(d.Origin)
		angle := math.Atan2(float64(from.Cross(to).Dot(axis)), float64(from.Dot(to)))
		d.wound += float32(math.Remainder(angle-float64(d.wound), 2*math.Pi))
	}
}

func (d *Drag) scaleTo(at Point, step float32) {
	// It never reaches zero, from which nothing could be scaled back.
	fit := func(factor float32) float32 { return max(1+Snap(factor-1, step), step, 0.01) }
	if d.Part == Middle {
		by := at.Sub(d.from)
		d.factor = space.Vec{1, 1, 1}.Scale(fit(1 + (by.X-by.Y)/Length))
		return
	}
	from, ok := d.lens.OnLine(d.from, d.Origin, d.Axes[d.Part])
	if to, too := d.lens.OnLine(at, d.Origin, d.Axes[d.Part]); ok && too {
		d.factor[d.Part] = fit(1 + (to-from)/(Length*d.lens.Unit(d.Origin)))
	}
}

// Apply returns what the drag so far makes of a pose, which is relative to a parent at some transform.
func (d *Drag) Apply(pose space.Pose, parent space.Transform) space.Pose {
	into := parent.Inverse()
	if into == (space.Transform{}) {
		return pose
	}
	arm, by := parent.Point(pose.Translation).Sub(d.Origin), d.move
	switch d.Mode {
	case Rotate:
		angle := d.angle
		if by = space.Turn(d.Axes[d.Part], angle).Rotate(arm).Sub(arm); parent.Mirrors() {
			angle = -angle
		}
		pose.Rotation = space.Turn(into.Direction(d.Axes[d.Part]).Unit(), angle).Mul(pose.Rotation).Unit()
	case Scale:
		for i, axis := range d.Axes {
			by, pose.Scale[i] = by.Add(axis.Scale(arm.Dot(axis)*(d.factor[i]-1))), pose.Scale[i]*d.factor[i]
		}
	}
	// A node at the gizmo turns and grows where it is, whatever the rounding.
	if d.Mode == Move || arm.Length() > 1e-5*(1+d.Origin.Length()) {
		pose.Translation = pose.Translation.Add(into.Direction(by))
	}
	return pose
}

// String says how far the drag has come.
func (d *Drag) String() string {
	switch {
	case d.Mode == Rotate:
		return fmt.Sprintf("%.1f°", d.angle*180/math.Pi)
	case d.Mode == Scale:
		return fmt.Sprintf("× %.2f", d.factor[d.Part%3])
	case d.Part <= Z:
		return fmt.Sprintf("%.2f m", d.move.Dot(d.Axes[d.Part]))
	}
	return fmt.Sprintf("%.2f, %.2f, %.2f m", d.move[0], d.move[1], d.move[2])
}
