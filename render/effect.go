package render

import (
	"encoding/binary"
	"fmt"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/shaders"
)

// An EffectShader is shaders/effect.comp, compiled with one of a project's post effects.
type EffectShader struct {
	name     string
	pipeline *gpu.Pipeline
}

// NewEffectShader takes the SPIR-V of [shaders.EffectPass], by that name. The
// effect's own name is that of its pass.
func (r *Renderer) NewEffectShader(name string, passes map[string][]byte) (*EffectShader, error) {
	code := passes[shaders.EffectPass]
	if len(code) == 0 {
		return nil, fmt.Errorf("the shader lacks the pass %s", shaders.EffectPass)
	}
	pipeline, err := r.device.NewCompute(code)
	if err != nil {
		return nil, err
	}
	return &EffectShader{name, pipeline}, nil
}

// Destroy releases the shader, if it is not nil. It may not be applied afterwards.
func (s *EffectShader) Destroy() {
	if s != nil {
		s.pipeline.Destroy()
	}
}

// A ShadedEffect is an [Effect] that runs a project's shader, with parameters as in [Shading].
type ShadedEffect struct {
	Shader     *EffectShader
	Parameters []byte
	Textures   []TextureParameter
}

// Apply implements [Effect]. It fills in the textures among the parameters.
func (e *ShadedEffect) Apply(f *Frame, from, depth, surfaces, to *gpu.Image) {
	for _, p := range e.Textures {
		record := textureRecord{image: p.Texture.Index()}
		if p.Texture != nil {
			var err error
			record.sampler, err = f.renderer.SamplerOf(p.Slot, p.Texture)
			f.fail(err)
		}
		copy(e.Parameters[p.Offset:], bytesOf(&record))
	}
	var address [8]byte
	if len(e.Parameters) > 0 {
		binary.LittleEndian.PutUint64(address[:], f.Push(e.Parameters))
	}
	f.Compute(e.Shader.name, e.Shader.pipeline, address[:], []*gpu.Image{from, depth, surfaces}, []*gpu.Image{to})
}
