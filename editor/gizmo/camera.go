// Package gizmo is the geometry of working in a viewport: the camera that orbits and
// flies, the way from the scene to the screen and back, and the gizmos that move,
// rotate and scale. It knows no widget and no node, and all its types are plain values.
package gizmo

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
)

const (
	fov = 0.87 // radians
	// standOff is how far an orthographic camera stands from its pivot, so that it cuts nothing off.
	standOff = 2000
)

// tanHalf is half the view's height at a distance of one.
var tanHalf = float32(math.Tan(fov / 2))

// Camera looks at a pivot from a distance.
type Camera struct {
	Pivot space.Vec
	// Yaw turns it to the left, and Pitch up, in radians. With neither it looks along -Z.
	Yaw, Pitch float32
	// Distance also gives an orthographic view its size: that of the perspective at the pivot.
	Distance     float32
	Orthographic bool
}

// Home returns a camera that looks down at the origin from the front right.
func Home() Camera { return Camera{Yaw: 0.6, Pitch: -0.45, Distance: 10} }

// Rotation returns the way that it faces.
func (c *Camera) Rotation() space.Quat { return space.FromEuler(space.Vec{c.Pitch, c.Yaw, 0}) }

// Eye returns where a perspective is seen from.
func (c *Camera) Eye() space.Vec {
	return c.Pivot.Add(c.Rotation().Rotate(space.Vec{0, 0, c.Distance}))
}

// View returns it as the renderer takes it.
func (c *Camera) View() render.Camera {
	view := render.Camera{FOV: fov, Near: min(c.Distance/200, 1), Exposure: 1}
	eye := c.Eye()
	if c.Orthographic {
		back := max(standOff, 2*c.Distance)
		view.FOV, view.HalfHeight, view.Near, view.Far = 0, c.Distance*tanHalf, 1, 2*back
		eye = c.Pivot.Add(c.Rotation().Rotate(space.Vec{0, 0, back}))
	}
	view.Transform = space.Compose(eye, c.Rotation(), space.Vec{1, 1, 1})
	return view
}

// Orbit turns it about the pivot, in perspective. It stops at the poles.
func (c *Camera) Orbit(left, up float32) {
	c.Yaw, c.Pitch, c.Orthographic = c.Yaw+left, min(max(c.Pitch+up, -math.Pi/2), math.Pi/2), false
}

// Look turns it where it stands, and the pivot goes round.
func (c *Camera) Look(left, up float32) {
	eye := c.Eye()
	c.Orbit(left, up)
	c.Pivot = c.Pivot.Add(eye.Sub(c.Eye()))
}

// Fly moves it, with the pivot, along its own right and back and along the world's up.
func (c *Camera) Fly(by space.Vec) {
	c.Pivot = c.Pivot.Add(c.Rotation().Rotate(space.Vec{by[0], 0, by[2]})).Add(space.Vec{0, by[1], 0})
}

// Pan moves it so that the pivot follows a drag, given in parts of the view's height.
func (c *Camera) Pan(right, up float32) {
	c.Pivot = c.Pivot.Sub(c.Rotation().Rotate(space.Vec{right, up, 0}.Scale(2 * tanHalf * c.Distance)))
}

// Zoom multiplies the distance.
func (c *Camera) Zoom(factor float32) { c.Distance = min(max(c.Distance*factor, 0.01), 1e6) }

// Frame has it show all of a box, in a view of some width over height, from the same side.
func (c *Camera) Frame(box space.Box, aspect float32) {
	if box.Empty() {
		return
	}
	radius := box.Size().Length() / 2
	if radius == 0 {
		radius = 1.5
	}
	slope := tanHalf * min(aspect, 1)
	c.Pivot, c.Distance = box.Center(), radius*float32(math.Sqrt(float64(1+slope*slope)))/slope
	c.Zoom(1)
}
