package asset

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/shaders"
)

// A Shader is one of a project's shaders. With a renderer, the form for its kind is set.
type Shader struct {
	resource.Declaration
	Material *render.Shader
	Effect   *render.EffectShader

	passes map[string][]byte // from reading until uploading
	steady bool
}

// Shaders loads shaders. There is no placeholder.
var Shaders = &Kind[Shader]{
	Type: resource.TypeShader, Read: readShader, Upload: uploadShader,
	Destroy: func(s *Shader) {
		s.Material.Destroy()
		s.Effect.Destroy()
	},
}

func readShader(j *Job) (*Shader, error) {
	cooked, err := Unpack[resource.CookedShader](j.Asset)
	if err != nil {
		return nil, err
	}
	s := &Shader{Declaration: cooked.Declaration, steady: cooked.Steady}
	if !j.Draws {
		return s, nil
	}
	// It would read the renderer's memory by another layout.
	if cooked.Engine != shaders.Version {
		return nil, diag.Errorf("shader.engine", "it was compiled for another version of the renderer").Fix("cook again, with the Gibbon that this player came from")
	}
	s.passes = map[string][]byte{}
	for name, code := range cooked.Passes {
		s.passes[name] = code
	}
	return s, nil
}

func uploadShader(l *Library, s *Shader) (err error) {
	if s.Kind == resource.ShaderEffect {
		s.Effect, err = l.Renderer().NewEffectShader(s.Name, s.passes)
	} else if s.Material, err = l.Renderer().NewShader(s.passes); err == nil {
		s.Material.Steady = s.steady
	}
	s.passes = nil
	return err
}

// texturesOf returns the textures that a shader's parameters name.
func texturesOf(use *resource.ShaderUse) (refs []resource.Ref) {
	for _, m := range use.Parameters.Members {
		var ref resource.Ref
		if resource.Decode(m.Value.Get("texture"), &ref) == nil && !ref.IsZero() {
			refs = append(refs, ref)
		}
	}
	return refs
}

// arguments lays out a use's parameters, with those of its textures that are loaded.
func (s *Shader) arguments(use *resource.ShaderUse, kind string, textures map[resource.Ref]*render.Texture) ([]byte, []render.TextureParameter, error) {
	if s.Kind != kind {
		return nil, nil, diag.Errorf("shader.kind", "the shader %s is of the kind %s, and this needs the kind %s", s.Name, s.Kind, kind)
	}
	arguments, err := s.Arguments(use.Parameters)
	list := make([]render.TextureParameter, len(arguments.Textures))
	for i, t := range arguments.Textures {
		if list[i] = (render.TextureParameter{Offset: t.Offset, Slot: t.Slot}); t.Slot != nil {
			list[i].Texture = textures[t.Slot.Texture]
		}
	}
	return arguments.Data, list, err
}

// An Effect holds the shader and the textures of one use of a post effect. The zero Effect has none.
type Effect struct {
	use      resource.ShaderUse
	shader   Handle[Shader]
	textures []Handle[Texture]
	// version is the sum of the handles' when applied was made, and zero before.
	version uint64
	applied render.ShadedEffect
}

// Set makes it the effect that use describes, and begins to load what that needs.
// It costs a comparison where nothing has changed.
func (e *Effect) Set(l *Library, use *resource.ShaderUse) {
	if e.use.Name == use.Name && e.use.Parameters.Equal(use.Parameters) {
		return
	}
	e.Release()
	// Remap copies, so that a later change in place shows.
	if e.use.Name, e.use.Parameters = use.Name, use.Parameters.Remap(nil); use.Name != "" {
		e.shader = Load(l, Shaders, use.Ref(), High)
	}
	for _, ref := range texturesOf(use) {
		e.textures = append(e.textures, Load(l, Textures, ref, High))
	}
}

// Get returns what a camera applies. That is nil while the effect loads, and for
// one that has failed, which the library reports.
func (e *Effect) Get(l *Library) *render.ShadedEffect {
	shader, version := e.shader.Get(), e.shader.Version()
	for _, h := range e.textures {
		if version += h.Version(); h.State() == Loading {
			return nil
		}
	}
	if shader == nil || l.Renderer() == nil {
		return nil
	}
	if version != e.version {
		textures := map[resource.Ref]*render.Texture{}
		for _, h := range e.textures {
			textures[h.Ref()] = h.Get().Loaded
		}
		data, list, err := shader.arguments(&e.use, resource.ShaderEffect, textures)
		if e.version, e.applied = version, (render.ShadedEffect{Shader: shader.Effect, Parameters: data, Textures: list}); err != nil {
			e.applied.Shader = nil
			l.report(e.shader.slot.key, l.Fault(e.use.Ref(), err), "the effect is left out")
		}
	}
	if e.applied.Shader == nil {
		return nil
	}
	return &e.applied
}

// Release lets go of all that it holds.
func (e *Effect) Release() {
	e.shader.Release()
	for _, h := range e.textures {
		h.Release()
	}
	*e = Effect{}
}
