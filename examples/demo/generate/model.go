package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image/png"
	"os"
	"path/filepath"

	"github.com/gibbon-engine/gibbon/render/space"
)

// An object is a JSON object of a glTF file.
type object map[string]any

// A model is a glTF file being built.
type model struct {
	lists  map[string][]object // the top-level arrays
	buffer []byte
	files  map[string][]byte
	err    error
}

func newModel() *model { return &model{lists: map[string][]object{}, files: map[string][]byte{}} }

// add appends to a top-level array, and returns the index.
func (m *model) add(list string, o object) int {
	m.lists[list] = append(m.lists[list], o)
	return len(m.lists[list]) - 1
}

// plain adds a metal of one linear colour.
func (m *model) plain(name string, c space.Vec, roughness float64) int {
	return m.add("materials", object{"name": name, "pbrMetallicRoughness": object{"baseColorFactor": append(c[:], 1), "roughnessFactor": roughness}})
}

// painted adds a material with square textures.
func (m *model) painted(name string, size int, p paint) int {
	var slots [3]object
	for i, picture := range p.images(size) {
		file := name + "_" + [...]string{"color", "normal", "orm"}[i] + ".png"
		var encoded bytes.Buffer
		m.err = errors.Join(m.err, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture))
		m.files[file] = encoded.Bytes()
		slots[i] = object{"index": m.add("textures", object{"source": m.add("images", object{"uri": file})})}
	}
	return m.add("materials", object{
		"name": name, "normalTexture": slots[1], "occlusionTexture": slots[2],
		"pbrMetallicRoughness": object{"baseColorTexture": slots[0], "metallicRoughnessTexture": slots[2]},
	})
}

func accessor[T any](m *model, items []T, target int, o object) int {
	start := len(m.buffer)
	var err error
	m.buffer, err = binary.Append(m.buffer, binary.LittleEndian, items)
	m.err = errors.Join(m.err, err)
	o["bufferView"] = m.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(m.buffer) - start, "target": target})
	o["count"] = len(items)
	return m.add("accessors", o)
}

func (m *model) mesh(name string, s shape, material int) int {
	const float, unsignedShort, vertices, indices = 5126, 5123, 34962, 34963
	bounds := space.EmptyBox()
	for _, p := range s.positions {
		bounds = bounds.With(p)
	}
	return m.add("meshes", object{"name": name, "primitives": []object{{
		"material": material,
		"indices":  accessor(m, s.indices, indices, object{"componentType": unsignedShort, "type": "SCALAR"}),
		"attributes": object{
			"POSITION":   accessor(m, s.positions, vertices, object{"componentType": float, "type": "VEC3", "min": bounds.Min, "max": bounds.Max}),
			"NORMAL":     accessor(m, s.normals, vertices, object{"componentType": float, "type": "VEC3"}),
			"TEXCOORD_0": accessor(m, s.uvs, vertices, object{"componentType": float, "type": "VEC2"}),
		},
	}}})
}

func (m *model) place(name string, mesh int, at space.Vec, scale float64) {
	m.add("nodes", object{"name": name, "mesh": mesh, "translation": at, "scale": vec(scale, scale, scale)})
}

func (m *model) save(dir string) error {
	roots := make([]int, len(m.lists["nodes"]))
	for i := range roots {
		roots[i] = i
	}
	m.add("buffers", object{"uri": "demo.bin", "byteLength": len(m.buffer)})
	document := object{"asset": object{"version": "2.0"}, "scene": m.add("scenes", object{"name": "demo", "nodes": roots})}
	for name, list := range m.lists {
		document[name] = list
	}
	text, err := json.MarshalIndent(document, "", " ")
	if err := errors.Join(m.err, err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	m.files["demo.gltf"], m.files["demo.bin"] = text, m.buffer
	for name, data := range m.files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
