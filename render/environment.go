package render

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

// An Environment is a sky made of images, which shaders/environment.glsl reads.
type Environment struct {
	// Backdrop is seen behind the scene. Without it, the snapshot's Sky is.
	Backdrop *Texture
	// Light is the sky prefiltered for each roughness. Without it, the snapshot's Sky lights the scene.
	Light     *Texture
	Intensity float32
	Rotation  float32 // about +Y, in radians
}

func (e *Environment) record(sampler uint32) environmentRecord {
	if e == nil {
		return environmentRecord{backdrop: none, light: none}
	}
	sin, cos := math.Sincos(float64(e.Rotation))
	return environmentRecord{
		backdrop: e.Backdrop.Index(), light: e.Light.Index(), sampler: sampler, intensity: space.Vec{1, 1, 1}.Scale(e.Intensity),
		toSky: [3]space.Vec{{float32(cos), 0, float32(sin)}, {0, 1, 0}, {float32(-sin), 0, float32(cos)}},
	}
}
