package scene

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
)

const (
	defaultFOV = 0.55 // radians: a lens of about 43 mm
	fill       = 0.92 // how much of the view a framed scene may take
	degree     = math.Pi / 180
)

// An Orbit is a camera, and the point that it turns about.
type Orbit struct {
	render.Camera
	Pivot space.Vec
}

// Camera returns the scene's first camera or, if it has none, one that shows all
// of it in a view of the given width over height.
func (s *Scene) Camera(aspect float32) Orbit {
	if len(s.cameras) == 0 {
		return s.frame(aspect)
	}
	p := &s.cameras[0].properties
	c := render.Camera{Transform: s.world[s.cameras[0].node].Rigid(), Near: p.Near, Far: p.Far, Exposure: 1}
	if p.Projection == "orthographic" {
		c.HalfHeight = p.HalfSize[1]
		if c.Far <= c.Near {
			c.Far = c.Near + 1e4
		}
	} else {
		c.FOV, c.Near = min(max(p.FOV, 1e-4), 3.14), max(c.Near, 1e-6)
	}
	// Turn about the point of the view's axis that is level with the scene's middle.
	eye, back, box := c.Transform.Origin(), c.Transform.Axis(2), s.visibleBounds()
	distance := max(eye.Sub(box.Center()).Dot(back), box.Size().Length()/10)
	return Orbit{c, eye.Sub(back.Scale(distance))}
}

// visibleBounds is Bounds, or a unit box if that has no size to go by.
func (s *Scene) visibleBounds() space.Box {
	box := s.Bounds()
	if box.Empty() {
		box = space.Box{}
	}
	if half := (space.Vec{0.5, 0.5, 0.5}); box.Size() == (space.Vec{}) {
		box = space.Box{Min: box.Min.Sub(half), Max: box.Max.Add(half)}
	}
	return box
}

// viewAngles chooses where to look from: at three quarters from the front, which
// in glTF is +Z, but squarely at something flat.
func viewAngles(size space.Vec) (yaw, pitch float64) {
	const flat = 0.25
	switch x, y, z := size[0], size[1], size[2]; {
	case z <= flat*min(x, y):
		return 0, 0
	case y <= flat/5*min(x, z):
		return 0, 60 * degree
	case x <= flat/5*min(y, z):
		return 90 * degree, 0
	case y <= min(x, z)*0.6:
		return 25 * degree, 26 * degree
	}
	return 30 * degree, 17 * degree
}

func (s *Scene) frame(aspect float32) Orbit {
	box := s.visibleBounds()
	center := box.Center()
	yaw, pitch := viewAngles(box.Size())
	pose := rotation(space.Vec{0, 1, 0}, yaw).Mul(rotation(space.Vec{1, 0, 0}, -pitch))
	back := pose.Axis(2)

	// Push the four sides of the view in until each touches a corner. Two
	// opposite sides then meet where the eye has to be to see between them.
	slopes := [2]float32{aspect, 1}
	var reach [2][2]float32
	for i := range slopes {
		slopes[i] *= fill * float32(math.Tan(defaultFOV/2))
		reach[i] = [2]float32{-math.MaxFloat32, -math.MaxFloat32}
	}
	touch := func(p space.Vec) {
		p = p.Sub(center)
		for i, slope := range slopes {
			across, along := p.Dot(pose.Axis(i)), p.Dot(back)*slope
			reach[i] = [2]float32{max(reach[i][0], along+across), max(reach[i][1], along-across)}
		}
	}
	if box == s.Bounds() {
		s.corners(touch)
	} else {
		for _, corner := range box.Corners() {
			touch(corner)
		}
	}
	distance, pivot := box.Size().Length()*0.55, center // never inside the box
	for i, slope := range slopes {
		distance = max(distance, (reach[i][0]+reach[i][1])/2/slope)
		pivot = pivot.Add(pose.Axis(i).Scale((reach[i][0] - reach[i][1]) / 2))
	}
	pose = space.FromAxes(pose.Axis(0), pose.Axis(1), back, pivot.Add(back.Scale(distance)))
	return Orbit{render.Camera{Transform: pose, FOV: defaultFOV, Near: distance / 1000, Exposure: 1}, pivot}
}

func rotation(axis space.Vec, angle float64) space.Transform {
	sin, cos := math.Sincos(angle / 2)
	v := axis.Scale(float32(sin))
	return space.Compose(space.Vec{}, [4]float32{v[0], v[1], v[2], float32(cos)}, space.Vec{1, 1, 1})
}

// Turn moves the camera about the pivot, to its right and upward, in radians.
// It stops short of the poles.
func (o *Orbit) Turn(right, up float64) {
	const limit = 89 * degree
	pitch := math.Asin(float64(min(max(o.Transform.Axis(2)[1], -1), 1)))
	up = min(max(up, min(-limit-pitch, 0)), max(limit-pitch, 0))
	turn := rotation(space.Vec{0, 1, 0}, right).Mul(rotation(o.Transform.Axis(0), -up))
	o.place(turn.Mul(o.Transform).Rigid(), turn.Direction(o.Transform.Origin().Sub(o.Pivot)))
}

// Zoom multiplies the distance to the pivot, or an orthographic view's size.
func (o *Orbit) Zoom(factor float32) {
	if o.FOV == 0 {
		o.HalfHeight *= factor
		return
	}
	if offset := o.Transform.Origin().Sub(o.Pivot).Scale(factor); factor > 1 || offset.Length() > 2*o.Near {
		o.place(o.Transform, offset)
	}
}

func (o *Orbit) place(axes space.Transform, offset space.Vec) {
	o.Transform = space.FromAxes(axes.Axis(0), axes.Axis(1), axes.Axis(2), o.Pivot.Add(offset))
}
