package render

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

// A Snapshot is all that one frame shows. The renderer keeps none of it, so the
// caller may fill the same one again for the next frame.
type Snapshot struct {
	Transforms []space.Transform // from a mesh's space to the world's
	Objects    []Object
	Lights     []Light
	Sky        Sky
	Views      []View
}

// An Object draws a mesh at each of Count transforms, from index First on.
type Object struct {
	Mesh *Mesh
	// Materials has an entry for each primitive. A missing or nil one is glTF's default material.
	Materials    []*Material
	First, Count int
}

// A LightKind is the shape of a light.
type LightKind uint32

// The kinds of light.
const (
	Directional LightKind = iota
	Point
	Spot
)

// A Light is a light of KHR_lights_punctual.
type Light struct {
	Kind      LightKind
	Position  space.Vec
	Direction space.Vec // in which the light travels
	Intensity space.Vec // colour times candela, or times lux if it is directional
	Range     float32   // zero is infinite
	// InnerCone and OuterCone are the angles from a spot's axis between which it fades.
	InnerCone, OuterCone float32
}

// A Sky is the light from all around: a gradient and three soft panels.
type Sky struct {
	Zenith, Horizon, Ground space.Vec // radiance
	// Backdrop multiplies the gradient where it is seen behind the scene.
	Backdrop space.Vec
	Panels   [3]Panel
}

// A Panel is a round glow in the sky.
type Panel struct {
	Direction space.Vec // toward it, of length 1
	Radiance  space.Vec // at its middle
	Sharpness float32   // it fades to a third at sqrt(2/Sharpness) radians
}

// A View draws the snapshot into a viewport, which no other view of the frame uses.
type View struct {
	Viewport *Viewport
	Camera   Camera
	// Window, if not nil, shows the result.
	Window *Window
}

// A Camera looks along its -Z axis. Its width follows the viewport's.
type Camera struct {
	Transform space.Transform // its scale is ignored
	// FOV is the vertical field of view in radians. Zero makes the camera
	// orthographic, with HalfHeight.
	FOV, HalfHeight float32
	// Near and Far bound the distance. A Far of zero is infinite, for a perspective only.
	Near, Far float32
	// Exposure multiplies the light of Lights and Sky. Emissive and unlit
	// colours are relative to the display, and do not follow it.
	Exposure float32
}

// describe fills in the camera's part of a view record.
func (c *Camera) describe(v *viewRecord, aspect float32) {
	pose := c.Transform.Rigid()
	right, up, forward, eye := pose.Axis(0), pose.Axis(1), pose.Axis(2).Scale(-1), pose.Origin()
	// A row of the matrix is a plane: scale times the distance along an axis, plus an offset.
	row := func(i int, axis space.Vec, scale, offset float32) {
		for j := range axis {
			v.worldToClip[j][i] = axis[j] * scale
		}
		v.worldToClip[3][i] = offset - axis.Dot(eye)*scale
	}
	halfHeight, slope := c.HalfHeight, float32(math.Tan(float64(c.FOV)/2))
	if c.FOV == 0 {
		row(2, forward, -1/(c.Far-c.Near), c.Far/(c.Far-c.Near))
		row(3, forward, 0, 1)
		v.eye = [4]float32{-forward[0], -forward[1], -forward[2], 0}
	} else {
		var k float32
		if c.Far != 0 {
			k = c.Near / (c.Far - c.Near)
		}
		row(2, forward, -k, c.Near*(1+k))
		row(3, forward, 1, 0)
		v.eye, halfHeight = [4]float32{eye[0], eye[1], eye[2], 1}, slope
	}
	row(0, right, 1/(halfHeight*aspect), 0)
	row(1, up, 1/halfHeight, 0)
	v.right, v.up, v.forward, v.exposure = right.Scale(slope*aspect), up.Scale(slope), forward, c.Exposure
}

func (l *Light) record() lightRecord {
	r := lightRecord{kind: l.Kind, position: l.Position, direction: l.Direction.Unit(), intensity: l.Intensity, coneOffset: 1}
	if l.Range > 0 {
		r.inverseRange = 1 / l.Range
	}
	if l.Kind == Spot {
		inner, outer := math.Cos(float64(l.InnerCone)), math.Cos(float64(l.OuterCone))
		r.coneScale = float32(1 / max(inner-outer, 0.001))
		r.coneOffset = -float32(outer) * r.coneScale
	}
	return r
}
