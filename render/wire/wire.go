// Package wire draws lines of the world over a picture of it, by projecting them
// onto a canvas list. They are antialiased and as wide at any distance, and nothing
// in the scene hides them.
//
// A Pen allocates nothing, and serves the goroutine of its list.
package wire

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A Pen draws as one camera sees. Widths are in pixels.
type Pen struct {
	list *canvas.List
	area canvas.Rect
	view space.Transform
	// zoom is the pixels that a unit takes: at a distance of one, for a perspective.
	zoom, near  float64
	perspective bool
}

// New returns a pen for a list in which the camera's picture covers an area.
func New(list *canvas.List, camera render.Camera, area canvas.Rect) Pen {
	p := Pen{list: list, area: area, view: camera.Transform.Rigid().Inverse(), near: float64(camera.Near), perspective: camera.FOV > 0}
	half := float64(camera.HalfHeight)
	if p.perspective {
		half, p.near = math.Tan(float64(camera.FOV)/2), max(p.near, 1e-4)
	}
	p.zoom = float64(area.H) / 2 / half
	return p
}

// A spot is a point before the perspective's division: x/w and y/w are pixels from the middle.
type spot struct{ x, y, w, depth float64 }

func (p *Pen) spot(at space.Vec) spot {
	v := p.view.Point(at)
	s := spot{float64(v[0]) * p.zoom, float64(-v[1]) * p.zoom, 1, float64(-v[2])}
	if p.perspective {
		s.w = s.depth
	}
	return s
}

// pixel returns where the point a share of the way from a to b is drawn.
func (p *Pen) pixel(a, b spot, share float64) canvas.Point {
	w := a.w + (b.w-a.w)*share
	return p.area.Center().Add(canvas.Point{X: float32((a.x + (b.x-a.x)*share) / w), Y: float32((a.y + (b.y-a.y)*share) / w)})
}

// Line draws what the camera sees of a segment.
func (p *Pen) Line(from, to space.Vec, width float32, c canvas.Color) {
	if a, b, seen := p.Segment(from, to); seen {
		p.list.Line(a, b, width, c)
	}
}

// Segment returns where Line would draw, and needs no list.
func (p *Pen) Segment(from, to space.Vec) (start, end canvas.Point, seen bool) {
	a, b := p.spot(from), p.spot(to)
	across, up := float64(p.area.W)/2, float64(p.area.H)/2
	first, last := 0.0, 1.0
	// Liang and Barsky: how far inside each of five planes the two ends are.
	for _, inside := range [...][2]float64{
		{a.depth - p.near, b.depth - p.near},
		{across*a.w - a.x, across*b.w - b.x}, {across*a.w + a.x, across*b.w + b.x},
		{up*a.w - a.y, up*b.w - b.y}, {up*a.w + a.y, up*b.w + b.y},
	} {
		switch s, t := inside[0], inside[1]; {
		case s >= 0 && t >= 0:
		case s >= 0:
			last = min(last, s/(s-t))
		case t >= 0:
			first = max(first, s/(s-t))
		default:
			return start, end, false
		}
	}
	return p.pixel(a, b, first), p.pixel(a, b, last), first <= last // Not so for NaN.
}
