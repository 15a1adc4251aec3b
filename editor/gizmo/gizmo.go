package gizmo

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
)

// Mode is what a gizmo does.
type Mode uint8

// The modes.
const (
	Move Mode = iota
	Rotate
	Scale
)

// Part is a part of a gizmo that can be dragged.
type Part uint8

// The parts: an axis, the plane across one, and the middle.
const (
	X Part = iota
	Y
	Z
	AcrossX
	AcrossY
	AcrossZ
	Middle
)

// Sizes in points of the view.
const (
	// Length is that of an axis, and the radius of a ring.
	Length = 84
	// Reach is how near the pointer has to come, and MiddleRadius the size of the middle.
	Reach        = 7
	MiddleRadius = 7
)

// Gizmo stands at a place, along three axes of unit length.
type Gizmo struct {
	Mode   Mode
	Origin space.Vec
	Axes   [3]space.Vec
}

// Shape is a part as it is seen: a line through some points, or for the middle one point.
// A plane's is the four corners of a square.
type Shape struct {
	Part   Part
	Points []Point
}

// Shapes returns the parts that can be seen well enough to be dragged, the one that lies on top last.
func (g *Gizmo) Shapes(l *Lens) (shapes []Shape) {
	middle, seen := l.Project(g.Origin)
	if !seen {
		return nil
	}
	size, toward := Length*l.Unit(g.Origin), l.Toward(g.Origin)
	add := func(part Part, offsets ...space.Vec) {
		shape := Shape{Part: part}
		for _, offset := range offsets {
			if _, at, seen := l.Segment(g.Origin, g.Origin.Add(offset.Scale(size))); seen {
				shape.Points = append(shape.Points, at)
			}
		}
		if len(shape.Points) == len(offsets) {
			shapes = append(shapes, shape)
		}
	}
	for i, axis := range g.Axes {
		u, v, facing := g.Axes[(i+1)%3], g.Axes[(i+2)%3], abs(axis.Dot(toward))
		switch {
		case g.Mode == Rotate:
			add(Part(i), ring(u, v, toward, facing > 0.97)...)
		case g.Mode == Move && facing > 0.2:
			u, v = u.Scale(0.22), v.Scale(0.22)
			corner := u.Add(v).Scale(1.3)
			add(AcrossX+Part(i), corner, corner.Add(u), corner.Add(u).Add(v), corner.Add(v))
		}
	}
	if g.Mode == Rotate {
		return shapes
	}
	for i, axis := range g.Axes {
		if abs(axis.Dot(toward)) < 0.98 {
			add(Part(i), axis.Scale(0.14), axis)
		}
	}
	return append(shapes, Shape{Middle, []Point{middle}})
}

// ring returns a circle in the plane of u and v or, unless it is whole, the half that is nearer the camera.
func ring(u, v, toward space.Vec, whole bool) []space.Vec {
	const steps = 48
	nearest, span := math.Atan2(float64(-v.Dot(toward)), float64(-u.Dot(toward))), math.Pi*1.1
	if whole {
		span = 2 * math.Pi
	}
	points := make([]space.Vec, steps+1)
	for i := range points {
		sin, cos := math.Sincos(nearest + span*(float64(i)/steps-0.5))
		points[i] = u.Scale(float32(cos)).Add(v.Scale(float32(sin)))
	}
	return points
}

// Hit returns the part that is nearest to a point of the view, if any is within reach.
func (g *Gizmo) Hit(l *Lens, at Point) (part Part, hit bool) {
	nearest := float32(Reach)
	for _, s := range slices.Backward(g.Shapes(l)) {
		if d := s.distance(at); d < nearest {
			nearest, part, hit = d, s.Part, true
		}
	}
	return part, hit
}

func (s Shape) distance(p Point) float32 {
	if s.Part == Middle {
		return max(Apart(p, s.Points[0])-MiddleRadius, 0)
	}
	least, left := float32(math.MaxFloat32), 0
	for i, a := range s.Points {
		if b := s.Points[(i+1)%len(s.Points)]; i+1 < len(s.Points) || s.Part >= AcrossX {
			if least = min(least, offSegment(p, a, b)); (b.X-a.X)*(p.Y-a.Y) > (b.Y-a.Y)*(p.X-a.X) {
				left++
			}
		}
	}
	if s.Part >= AcrossX && left%len(s.Points) == 0 { // Inside.
		return 0
	}
	return least
}
