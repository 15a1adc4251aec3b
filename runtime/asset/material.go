package asset

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Material is a loaded material, which holds its textures and its shader.
type Material struct {
	Loaded     *render.Material // nil without a renderer
	Properties *resource.Material

	textures []*Handle[Texture]
	shader   *Handle[Shader] // nil for the stock one
}

// Materials loads materials with their textures. The placeholder is unlit magenta.
var Materials = &Kind[Material]{
	Type: resource.TypeMaterial, Read: readMaterial, Link: linkMaterial, Placeholder: magenta, Destroy: destroyMaterial,
}

func readMaterial(j *Job) (*Material, error) {
	properties, err := Unpack[resource.Material](j.Asset)
	if err != nil {
		return nil, err
	}
	m := &Material{Properties: properties}
	for _, slot := range render.Slots(properties) {
		if slot != nil {
			m.textures = append(m.textures, Need(j, StreamedTextures, slot.Texture))
		}
	}
	if use := properties.Shader; use != nil && use.Name != "" {
		m.shader = Need(j, Shaders, use.Ref())
		for _, ref := range texturesOf(use) {
			m.textures = append(m.textures, Need(j, Textures, ref))
		}
	}
	return m, nil
}

func linkMaterial(l *Library, m *Material) error {
	if l.Renderer() == nil {
		return nil
	}
	textures := map[resource.Ref]*render.Texture{}
	for _, h := range m.textures {
		if t := h.Get(); t != nil {
			textures[h.Ref()] = t.Loaded
		}
	}
	properties, shading := m.Properties, render.Shading{}
	var err error
	switch {
	case m.shader == nil:
	case m.shader.Get() == nil: // It has failed, and the library has said why.
		properties = unlitMagenta()
	default:
		shading.Shader = m.shader.Get().Material
		if shading.Parameters, shading.Textures, err = m.shader.Get().arguments(properties.Shader, resource.ShaderMaterial, textures); err != nil {
			return err
		}
	}
	loaded, err := l.Renderer().NewShadedMaterial(properties, textures, shading)
	if err != nil {
		return err
	}
	if m.Loaded != nil {
		l.Retire(m.Loaded.Destroy)
	}
	m.Loaded = loaded
	return nil
}

func destroyMaterial(m *Material) {
	if m.Loaded != nil {
		m.Loaded.Destroy()
	}
}

func unlitMagenta() *resource.Material {
	m := resource.Default[resource.Material]()
	m.Unlit, m.DoubleSided, m.BaseColor = true, true, [4]float32{1, 0, 1, 1}
	return &m
}

func magenta(l *Library) *Material {
	m := &Material{Properties: unlitMagenta()}
	_ = linkMaterial(l, m) // A device with no room for this draws the default material.
	return m
}
