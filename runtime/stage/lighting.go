package stage

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
)

// Lighting is what a scene needs, besides its own lights, to be seen well.
type Lighting struct {
	Sky      render.Sky
	Lights   []render.Light
	Exposure float32
}

// Lighting returns a studio's lighting, arranged for a camera. A scene that has
// lights gets only a dim sky, and an exposure that brings strong ones into range.
// One that has a sky is lit by that and its own lights alone.
func (s *Stage) Lighting(camera space.Transform) Lighting {
	// The studio turns with the camera about the vertical, but does not tilt.
	// With bounce light it stands still, as it does in a bake.
	if _, indirect := s.firstIndirect(); indirect != nil {
		camera = space.Identity()
	}
	up := space.Vec{0, 1, 0}
	right := camera.Axis(0)
	right[1] = 0
	if right = right.Unit(); right == (space.Vec{}) {
		right[0] = 1
	}
	studio := space.FromAxes(right, up, right.Cross(up), space.Vec{})
	toward := func(x, y, z float32) space.Vec { return studio.Direction(space.Vec{x, y, z}.Unit()) }

	key := toward(-0.6, 0.7, 0.5)
	l := Lighting{Exposure: 1}
	brightness := float32(1)
	if _, sky := s.sky(); s.lights.Len() == 0 && sky == nil {
		l.Lights = []render.Light{{Kind: render.Directional, Direction: key.Scale(-1), Intensity: space.Vec{1.7, 1.6, 1.45}}}
	} else {
		l.Exposure = min(1, math.Pi/s.illuminance())
		brightness = 0.35 / l.Exposure
	}
	light := func(r, g, b float32) space.Vec { return space.Vec{r, g, b}.Scale(brightness) }
	l.Sky = render.Sky{
		Zenith: light(0.26, 0.31, 0.40), Horizon: light(0.44, 0.46, 0.50), Ground: light(0.11, 0.10, 0.09),
		Backdrop: space.Vec{0.22, 0.26, 0.34},
		Panels: [...]render.Panel{
			{Direction: key, Radiance: light(3, 2.85, 2.6), Sharpness: 22},
			{Direction: toward(0.9, 0.2, 0.45), Radiance: light(0.8, 0.88, 1), Sharpness: 14},
			{Direction: toward(0.55, 0.5, -0.7), Radiance: light(3.2, 3.3, 3.6), Sharpness: 26},
		},
	}
	return l
}

// illuminance estimates how strongly the scene's lights fall on it, in lux: all
// the directional ones, and the strongest of the rest at a typical distance.
func (s *Stage) illuminance() float32 {
	box := sized(s.Bounds())
	var distant, near float32
	for _, l := range s.appendLights(nil) {
		strength := max(l.Intensity[0], l.Intensity[1], l.Intensity[2], 0)
		if l.Kind == render.Directional {
			distant += strength
			continue
		}
		distance := max(l.Position.Sub(box.Center()).Length(), box.Size().Length()/4)
		near = max(near, strength/(distance*distance))
	}
	return distant + near
}
