package asset

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Material is a loaded material, which holds its textures.
type Material struct {
	Loaded     *render.Material // nil without a renderer
	Properties *resource.Material

	textures []*Handle[Texture]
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
			m.textures = append(m.textures, Need(j, Textures, slot.Texture))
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
	loaded, err := l.Renderer().NewMaterial(m.Properties, textures)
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

func magenta(l *Library) *Material {
	m := &Material{Properties: new(resource.Default[resource.Material]())}
	m.Properties.Unlit, m.Properties.DoubleSided, m.Properties.BaseColor = true, true, [4]float32{1, 0, 1, 1}
	_ = linkMaterial(l, m) // A device with no room for this draws the default material.
	return m
}
