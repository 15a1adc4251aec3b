package main

import (
	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A model is a glTF file being built, and its textures.
type model struct {
	craft.Model
	files craft.Files
}

// plain adds a metal of one linear colour.
func (m *model) plain(name string, c space.Vec, roughness float64) int {
	return m.Add("materials", craft.Object{"name": name, "pbrMetallicRoughness": craft.Object{"baseColorFactor": append(c[:], 1), "roughnessFactor": roughness}})
}

// painted adds a material with square textures.
func (m *model) painted(name string, size int, p paint) int {
	var slots [3]craft.Object
	for i, picture := range p.images(size) {
		file := name + "_" + [...]string{"color", "normal", "orm"}[i] + ".png"
		m.files.PNG(file, picture)
		slots[i] = craft.Object{"index": m.Add("textures", craft.Object{"source": m.Add("images", craft.Object{"uri": file})})}
	}
	return m.Add("materials", craft.Object{
		"name": name, "normalTexture": slots[1], "occlusionTexture": slots[2],
		"pbrMetallicRoughness": craft.Object{"baseColorTexture": slots[0], "metallicRoughnessTexture": slots[2]},
	})
}

func (m *model) place(name string, mesh int, at space.Vec, scale float64) {
	m.Add("nodes", craft.Object{"name": name, "mesh": mesh, "translation": at, "scale": craft.Vec(scale, scale, scale)})
}
