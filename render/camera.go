package render

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
)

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
	ToneMap  ToneMap
	// Effects run in order on the radiance, after antialiasing and before ToneMap.
	Effects []Effect
}

// A ToneMap is a curve from radiance to the display.
type ToneMap uint32

// The curves.
const (
	AgX     ToneMap = iota // Blender's default
	Neutral                // keeps colours up to 0.76 as they are, and rolls off the rest
	Linear                 // clips at 1; edges are then averaged as radiance is
)

// An Effect changes a view's picture.
type Effect interface {
	// Apply adds the passes that fill to from from, which hold exposed radiance as
	// four half floats. Depth is 1 at the near plane and 0 for the sky. Surfaces holds
	// the octahedral normal, the roughness and the metal of what is solid.
	Apply(f *Frame, from, depth, surfaces, to *gpu.Image)
}

// setRow makes a row of the matrix a plane: scale times the distance from origin
// along an axis, plus an offset.
func (m *matrix) setRow(i int, origin, axis space.Vec, scale, offset float32) {
	for j := range axis {
		m[j][i] = axis[j] * scale
	}
	m[3][i] = offset - axis.Dot(origin)*scale
}

// describe fills in the camera's part of a view record, which has its size.
func (c *Camera) describe(v *viewRecord) {
	pose := c.Transform.Rigid()
	right, up, forward, eye := pose.Axis(0), pose.Axis(1), pose.Axis(2).Scale(-1), pose.Origin()
	m, halfHeight := &v.worldToClip, c.HalfHeight
	if c.FOV == 0 {
		m.setRow(2, eye, forward, -1/(c.Far-c.Near), c.Far/(c.Far-c.Near))
		m.setRow(3, eye, forward, 0, 1)
		v.eye, v.unproject = [4]float32{-forward[0], -forward[1], -forward[2], 0}, [4]float32{c.Far, c.Near - c.Far, 1, 0}
	} else {
		var k float32
		if c.Far != 0 {
			k = c.Near / (c.Far - c.Near)
		}
		m.setRow(2, eye, forward, -k, c.Near*(1+k))
		m.setRow(3, eye, forward, 1, 0)
		v.eye, v.unproject = [4]float32{eye[0], eye[1], eye[2], 1}, [4]float32{c.Near * (1 + k), 0, k, 1}
		halfHeight = float32(math.Tan(float64(c.FOV) / 2))
	}
	halfWidth := halfHeight * v.size[0] / v.size[1]
	m.setRow(0, eye, right, 1/halfWidth, 0)
	m.setRow(1, eye, up, 1/halfHeight, 0)
	v.origin, v.right, v.up, v.forward, v.exposure = eye, right.Scale(halfWidth), up.Scale(halfHeight), forward, c.Exposure
}

// shift moves the picture by a part of a pixel. Every four numbers are a rotated grid
// around its middle, and every eight cover it evenly in both directions.
func (v *viewRecord) shift(number uint32) {
	sixteenths := [2 * stillSamples][2]float32{
		{-3, -5}, {5, -3}, {3, 5}, {-5, 3}, {1, -7}, {7, 1}, {-1, 7}, {-7, -1},
		{-1, -1}, {1, 1}, {5, -7}, {-5, 7}, {-7, -5}, {7, 5}, {3, -3}, {-3, 3},
	}[number%(2*stillSamples)]
	v.jitter = [2]float32{sixteenths[0] / 8 / v.size[0], sixteenths[1] / 8 / v.size[1]}
	for column := range v.worldToClip {
		c := &v.worldToClip[column]
		c[0], c[1] = c[0]+v.jitter[0]*c[3], c[1]+v.jitter[1]*c[3]
	}
}
