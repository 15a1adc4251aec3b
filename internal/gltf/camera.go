package gltf

import (
	"cmp"
	"math"

	"github.com/gibbon-engine/gibbon/resource"
)

// maxNumber is the largest magnitude in a matrix whose scale still fits a float32.
const maxNumber = 1e38

// Distance is a length where zero, or leaving it out, means infinite. Exporters
// also spell infinite as the largest float or double.
type Distance float64

func distance(x float32) Distance { return Distance(max(x, 0)) }

func (d Distance) stored() float32 {
	if d < 0 || d > maxNumber {
		return 0
	}
	return float32(d)
}

// Camera is a projection.
type Camera struct {
	Named
	Type         string      `json:"type"`
	Perspective  *Projection `json:"perspective,omitzero"`
	Orthographic *Projection `json:"orthographic,omitzero"`
}

// Projection holds the parameters of either type of camera.
type Projection struct {
	FOV    float32  `json:"yfov,omitzero"`
	Aspect float32  `json:"aspectRatio,omitzero"`
	XMag   float32  `json:"xmag,omitzero"`
	YMag   float32  `json:"ymag,omitzero"`
	Near   float32  `json:"znear"`
	Far    Distance `json:"zfar,omitzero"`
}

// Read returns the camera as a node's properties.
func (c *Camera) Read() resource.CameraNode {
	r := resource.Default[resource.CameraNode]()
	r.Projection = c.Type
	if p := c.Orthographic; c.Type == "orthographic" {
		r.HalfSize, r.Near, r.Far = [2]float32{cmp.Or(p.XMag, 1), cmp.Or(p.YMag, 1)}, p.Near, p.Far.stored()
		return r
	}
	p := c.Perspective
	r.FOV, r.Aspect, r.Near, r.Far = cmp.Or(p.FOV, r.FOV), p.Aspect, cmp.Or(p.Near, r.Near), p.Far.stored()
	return r
}

// WriteCamera returns a node's camera, within the ranges of the specification.
func WriteCamera(r *resource.CameraNode) Camera {
	const least = 1e-6
	if r.Projection == "orthographic" {
		p := &Projection{XMag: cmp.Or(r.HalfSize[0], 1), YMag: cmp.Or(r.HalfSize[1], 1), Near: max(r.Near, 0), Far: distance(r.Far)}
		if p.Far <= Distance(p.Near) {
			p.Far = math.MaxFloat32 // This projection must have a far plane.
		}
		return Camera{Type: r.Projection, Orthographic: p}
	}
	p := &Projection{FOV: max(r.FOV, least), Aspect: max(r.Aspect, 0), Near: max(r.Near, least)}
	if r.Far > p.Near {
		p.Far = distance(r.Far)
	}
	return Camera{Type: r.Projection, Perspective: p}
}

// Light is a light of KHR_lights_punctual.
type Light struct {
	Named
	Type      string      `json:"type"`
	Color     *[3]float32 `json:"color,omitzero"`
	Intensity *float32    `json:"intensity,omitzero"`
	Range     Distance    `json:"range,omitzero"`
	Spot      *Cone       `json:"spot,omitzero"`
}

// Cone is the angles of a spot light.
type Cone struct {
	Inner float32  `json:"innerConeAngle,omitzero"`
	Outer *float32 `json:"outerConeAngle,omitzero"`
}

// Read returns the light as a node's properties.
func (l *Light) Read() resource.LightNode {
	r := resource.Default[resource.LightNode]()
	r.Light, r.Color, r.Intensity, r.Range = l.Type, or(l.Color, r.Color), or(l.Intensity, r.Intensity), l.Range.stored()
	if l.Spot != nil {
		r.InnerCone, r.OuterCone = l.Spot.Inner, or(l.Spot.Outer, r.OuterCone)
	}
	return r
}

// WriteLight returns a node's light, within the ranges of the specification.
func WriteLight(r *resource.LightNode) Light {
	// A colour above 1 moves into the intensity.
	peak := max(r.Color[0], r.Color[1], r.Color[2], 1)
	color := [3]float32{unit(r.Color[0] / peak), unit(r.Color[1] / peak), unit(r.Color[2] / peak)}
	l := Light{Type: r.Light, Color: unless(color, [3]float32{1, 1, 1}), Intensity: unless(min(max(r.Intensity*peak, 0), unbounded), 1)}
	if r.Light != "directional" {
		l.Range = distance(r.Range)
	}
	if r.Light == "spot" {
		outer := min(max(r.OuterCone, 1e-6), 1.5707962) // The float32 nearest to π/2 is above it.
		l.Spot = &Cone{Inner: min(max(r.InnerCone, 0), math.Nextafter32(outer, 0)), Outer: &outer}
	}
	return l
}
