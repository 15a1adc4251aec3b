package shapes

import (
	"fmt"
	"strconv"

	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/spline"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// MaxPoints is how many of a spline's points have handles, and how many of its markers.
const MaxPoints = 256

func (d drawing) spline(s *spline.Spline) {
	frame, count := d.made.World(), len(s.Points)
	local := frame.Inverse()
	segments, from := min(24*count, 4096), s.PositionAt(0)
	for i := 1; i <= segments; i++ {
		to := s.PositionAt(s.Length() * float32(i) / float32(segments))
		d.Line(from, to, Path)
		from = to
	}
	// The lists as they are now serve for a whole drag, which changes one item or adds it.
	values := d.node.Values().Get(d.node.Keys(resource.NodeSpline)...)
	edit := func(list string, i int, field string, v resource.Value) error {
		items := values.Get(list)
		if i == len(items.Members) {
			items = form.Spliced(items, i, 0, resource.Value{Kind: resource.Object})
		}
		return d.set(resource.NodeSpline, list, form.Changed(items, []string{strconv.Itoa(i), field}, v))
	}
	point := func(i int, at space.Vec, role Role) {
		d.Handle(Handle{Name: fmt.Sprint("point ", i), Role: role, At: frame.Point(at), Drag: func(to space.Vec) error {
			return edit("points", i, "position", vector(local.Point(to)))
		}})
	}
	for i, p := range s.Points[:min(count, MaxPoints)] {
		if arm := s.Handle(i); arm != (space.Vec{}) && d.node.Selected() {
			at := space.Vec(p.Position)
			d.Line(frame.Point(at.Sub(arm)), frame.Point(at.Add(arm)), Guide)
			for _, side := range []float32{1, -1} {
				d.Handle(Handle{Name: fmt.Sprintf("handle %d %+g", i, side), Role: Guide, At: frame.Point(at.Add(arm.Scale(side))), Drag: func(to space.Vec) error {
					return edit("points", i, "handle", vector(local.Point(to).Sub(at).Scale(side)))
				}})
			}
		}
		point(i, p.Position, Path)
	}
	for i, m := range s.Markers[:min(len(s.Markers), MaxPoints)] {
		d.Handle(Handle{Name: fmt.Sprint("marker ", i), Role: Marker, Label: m.Name, At: s.PositionAt(m.Distance), Drag: func(to space.Vec) error {
			if now := world.Get[spline.Spline](d.made); now != nil {
				return edit("markers", i, "distance", number(now.Nearest(to)))
			}
			return nil
		}})
	}
	if count < MaxPoints {
		point(count, beyond(s.Points), Extend)
	}
}

// beyond returns where the next point is offered.
func beyond(points []resource.SplinePoint) space.Vec {
	switch n := len(points); n {
	case 0:
		return space.Vec{-2, 0, 0}
	case 1:
		return space.Vec(points[0].Position).Add(space.Vec{0, 0, -2})
	default:
		last := space.Vec(points[n-1].Position)
		return last.Add(last.Sub(points[n-2].Position).Scale(0.6))
	}
}
