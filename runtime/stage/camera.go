package stage

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const (
	defaultFOV = 0.55 // radians: a lens of about 43 mm
	fill       = 0.88 // how much of the view a framed scene may take
	degree     = math.Pi / 180
)

// An Orbit is a camera, and the point that it turns about.
type Orbit struct {
	render.Camera
	Pivot space.Vec
}

// Eye returns the first node whose camera is visible or serves even hidden, or the zero Node.
func (s *Stage) Eye() world.Node {
	for n, c := range s.cameras.All() {
		if c.EvenHidden || n.Visible() {
			return n
		}
	}
	return world.Node{}
}

// View returns what a node with this camera sees. It is cheap enough for each frame.
func (p *Camera) View(n world.Node) render.Camera {
	c := render.Camera{Transform: n.World().Rigid(), Near: p.Near, Far: p.Far, Exposure: float32(math.Exp2(float64(p.Exposure))), Effects: p.readyEffects(n)}
	switch p.ToneMap {
	case "neutral":
		c.ToneMap = render.Neutral
	case "linear":
		c.ToneMap = render.Linear
	}
	if p.Projection == "orthographic" {
		c.HalfHeight = p.HalfSize[1]
		if c.Far <= c.Near {
			c.Far = c.Near + 1e4
		}
	} else {
		c.FOV, c.Near = min(max(p.FOV, 1e-4), 3.14), max(c.Near, 1e-6)
	}
	return c
}

// Camera returns the view of [Stage.Eye] or, if there is none, of [Stage.Frame].
// It visits all that is drawn, so it is not for each frame.
func (s *Stage) Camera(aspect float32) Orbit {
	n := s.Eye()
	if !n.Alive() {
		return s.Frame(aspect)
	}
	c := s.cameras.Get(n).View(n)
	// Turn about the point of the view's axis that is level with the scene's middle.
	eye, back, box := c.Transform.Origin(), c.Transform.Axis(2), sized(s.Bounds())
	distance := max(eye.Sub(box.Center()).Dot(back), box.Size().Length()/10)
	return Orbit{c, eye.Sub(back.Scale(distance))}
}

// sized returns a box, or a unit box if that has no size to go by.
func sized(box space.Box) space.Box {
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

// Frame returns a camera that shows the [Stage.Overview], in a view of the given width over height.
func (s *Stage) Frame(aspect float32) Orbit {
	box := sized(s.Overview())
	yaw, pitch := viewAngles(box.Size())
	axes := rotation(space.Vec{0, 1, 0}, yaw).Mul(rotation(space.Vec{1, 0, 0}, -pitch))
	right, up, back := axes.Axis(0), axes.Axis(1), axes.Axis(2)

	// The scene's points along the camera's axes, from the middle of its box.
	center, outlines, shapeless := box.Center(), s.outlines(), box != s.Bounds()
	points := func(visit func(space.Vec)) {
		turned := func(p space.Vec) {
			p = p.Sub(center)
			visit(space.Vec{p.Dot(right), p.Dot(up), p.Dot(back)})
		}
		if !shapeless {
			s.points(outlines, turned)
			return
		}
		for _, corner := range box.Corners() {
			turned(corner)
		}
	}
	slope := fill * float32(math.Tan(defaultFOV/2))
	slopes := [2]float32{slope * aspect, slope}
	_, needs := fit(points, slopes)
	distance := max(needs[0], needs[1], box.Size().Length()*0.55) // never inside the box
	// The direction with room to spare is centred as if the view were that much narrower.
	for i := range slopes {
		slopes[i] *= min(max(needs[i]/distance, 0.01), 1)
	}
	middle, _ := fit(points, slopes)

	pivot := center.Add(right.Scale(middle[0])).Add(up.Scale(middle[1]))
	pose := space.FromAxes(right, up, back, pivot.Add(back.Scale(distance)))
	return Orbit{render.Camera{Transform: pose, FOV: defaultFOV, Near: distance / 1000, Exposure: 1}, pivot}
}

// fit pushes in the sides of a view along -Z, with the given slopes in X and Y,
// until each touches a point. It returns where each pair of sides then meets:
// that is where the eye has to be to see all between them.
func fit(points func(visit func(space.Vec)), slopes [2]float32) (middle, distance [2]float32) {
	const far = math.MaxFloat32
	low, high := [2]float32{far, far}, [2]float32{-far, -far}
	points(func(p space.Vec) {
		for i, slope := range slopes {
			low[i], high[i] = min(low[i], p[i]-p[2]*slope), max(high[i], p[i]+p[2]*slope)
		}
	})
	for i, slope := range slopes {
		middle[i], distance[i] = (low[i]+high[i])/2, (high[i]-low[i])/2/slope
	}
	return middle, distance
}

// outlines returns the vertices of as many meshes as a few milliseconds allow.
// Framing a round thing by its box would leave it small and off centre.
func (s *Stage) outlines() map[*look][]space.Vec {
	cost := map[*look]int{}
	for _, m := range s.meshes.All() {
		if len(m.objects) > 0 {
			cost[m.look] += 1000 + m.look.mesh.Get().Vertices*len(m.objects) // reading costs as much as that many vertices
		}
	}
	outlines, budget := map[*look][]space.Vec{}, 500_000
	for _, m := range s.meshes.All() {
		if l := m.look; cost[l] > 0 && cost[l] <= budget {
			budget, cost[l] = budget-cost[l], 0
			outlines[l], _ = l.mesh.Get().Positions() // it has been read once; failing now, its box serves
		}
	}
	return outlines
}

func rotation(axis space.Vec, angle float64) space.Transform {
	return space.Compose(space.Vec{}, space.Turn(axis, float32(angle)), space.Vec{1, 1, 1})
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
