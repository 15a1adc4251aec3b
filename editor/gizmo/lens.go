package gizmo

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/wire"
)

// Point is a place in a view, from its top left corner.
type Point = canvas.Point

// Lens leads from the scene to a view of it, and back.
type Lens struct {
	Camera render.Camera
	Size   Point
	pen    wire.Pen
}

// NewLens returns the lens of a view of some size.
func NewLens(camera render.Camera, size Point) *Lens {
	return &Lens{camera, size, wire.New(nil, camera, canvas.Rect{W: size.X, H: size.Y})}
}

// Segment returns the part of a line that is in view.
func (l *Lens) Segment(from, to space.Vec) (start, end Point, seen bool) {
	return l.pen.Segment(from, to)
}

// Project returns where a point is in the view, if it is.
func (l *Lens) Project(p space.Vec) (at Point, seen bool) {
	at, _, seen = l.pen.Segment(p, p)
	return at, seen
}

func (l *Lens) forward() space.Vec { return l.Camera.Transform.Axis(2).Scale(-1) }

// spread returns the length that one point of the view covers at a distance along the camera's axis.
func (l *Lens) spread(distance float32) float32 {
	if l.Camera.FOV == 0 {
		return 2 * l.Camera.HalfHeight / l.Size.Y
	}
	return 2 * float32(math.Tan(float64(l.Camera.FOV)/2)) * distance / l.Size.Y
}

// Unit returns the length that one point of the view covers at a place.
func (l *Lens) Unit(at space.Vec) float32 {
	return l.spread(at.Sub(l.Camera.Transform.Origin()).Dot(l.forward()))
}

// Toward returns the direction in which a place is seen.
func (l *Lens) Toward(at space.Vec) space.Vec {
	if l.Camera.FOV == 0 {
		return l.forward()
	}
	return at.Sub(l.Camera.Transform.Origin()).Unit()
}

// At returns what a point of the view shows at a distance along the camera's axis.
func (l *Lens) At(p Point, distance float32) space.Vec {
	off := p.Sub(l.Size.Mul(0.5)).Mul(l.spread(distance))
	return l.Camera.Transform.Point(space.Vec{off.X, -off.Y, -distance})
}

// OnPlane returns what a point of the view shows of a plane, unless that is behind the camera or seen on edge.
func (l *Lens) OnPlane(p Point, origin, normal space.Vec) (space.Vec, bool) {
	from := l.At(p, 0)
	along := l.forward()
	if l.Camera.FOV != 0 {
		off := p.Sub(l.Size.Mul(0.5)).Mul(l.spread(1))
		along = l.Camera.Transform.Direction(space.Vec{off.X, -off.Y, -1}).Unit()
	}
	slope := along.Dot(normal)
	distance := origin.Sub(from).Dot(normal) / slope
	return from.Add(along.Scale(distance)), abs(slope) > 0.01 && distance > 0
}

// OnLine returns how far along a line, of unit direction, a point of the view is level with.
func (l *Lens) OnLine(p Point, origin, direction space.Vec) (float32, bool) {
	// The plane through the line that faces the camera most.
	normal := direction.Cross(l.Toward(origin)).Cross(direction)
	if normal.Length() < 0.02 {
		return 0, false
	}
	at, ok := l.OnPlane(p, origin, normal.Unit())
	return at.Sub(origin).Dot(direction), ok
}

func abs(x float32) float32 { return max(x, -x) }

// Apart returns the distance between two points of a view.
func Apart(a, b Point) float32 { return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))) }

// offSegment returns how far p is from a segment.
func offSegment(p, a, b Point) float32 {
	d, e := b.Sub(a), p.Sub(a)
	share := min(max((e.X*d.X+e.Y*d.Y)/max(d.X*d.X+d.Y*d.Y, 1e-9), 0), 1)
	return Apart(p, a.Add(d.Mul(share)))
}
