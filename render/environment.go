package render

import (
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Panorama is a cooked sky: the image that is seen behind the scene, and its
// light prefiltered for each roughness. shaders/environment.glsl reads both.
type Panorama struct {
	backdrop, light *Texture
	scale           float32
}

// NewPanorama copies a cooked sky to the GPU, as [resource.UnpackSky] returned it.
func (r *Renderer) NewPanorama(sky *resource.CookedSky, backdrop, light []byte) (p *Panorama, err error) {
	p = &Panorama{scale: sky.Scale}
	if p.light, err = r.NewTexture(new(resource.SkyLight()), light); err != nil {
		return nil, err
	}
	if p.backdrop, err = r.NewTexture(&sky.CookedTexture, backdrop); err != nil {
		p.light.Destroy()
		return nil, err
	}
	return p, nil
}

// Destroy releases the panorama, if it is not nil.
func (p *Panorama) Destroy() {
	if p != nil {
		p.backdrop.Destroy()
		p.light.Destroy()
	}
}

// An Environment is a panorama placed around a scene.
type Environment struct {
	Panorama *Panorama
	// Intensity is the radiance of a texel of value 1.
	Intensity space.Vec
	// Transform turns it. The middle of the image lies along its X axis, and the top along Y.
	Transform space.Transform
}

func (e *Environment) record(sampler uint32) environmentRecord {
	if e == nil {
		return environmentRecord{backdrop: none, light: none}
	}
	p, turn := e.Panorama, e.Transform.Rigid()
	record := environmentRecord{backdrop: p.backdrop.Index(), light: p.light.Index(), sampler: sampler, intensity: e.Intensity.Scale(p.scale)}
	for row := range record.toSky {
		for column, x := range turn.Axis(row) {
			record.toSky[column][row] = x
		}
	}
	return record
}
