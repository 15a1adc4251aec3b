package craft

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/gibbon-engine/gibbon/render/space"
)

// An Object is a JSON object of a glTF file.
type Object map[string]any

// Files is a folder being filled. The first error waits for Save.
type Files struct {
	data map[string][]byte
	err  error
}

// Put adds a file, by a path with slashes.
func (f *Files) Put(name string, data []byte, err error) {
	if f.data == nil {
		f.data = map[string][]byte{}
	}
	f.data[name], f.err = data, errors.Join(f.err, err)
}

// PNG adds a picture.
func (f *Files) PNG(name string, picture image.Image) {
	var encoded bytes.Buffer
	err := png.Encode(&encoded, picture)
	f.Put(name, encoded.Bytes(), err)
}

// Save writes the files below dir.
func (f *Files) Save(dir string) error {
	if f.err != nil {
		return f.err
	}
	for name, data := range f.data {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, data, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// A Model is a glTF file being built.
type Model struct {
	lists  map[string][]Object // the top-level arrays
	buffer []byte
	err    error
}

// Add appends to a top-level array, and returns the index.
func (m *Model) Add(list string, o Object) int {
	if m.lists == nil {
		m.lists = map[string][]Object{}
	}
	m.lists[list] = append(m.lists[list], o)
	return len(m.lists[list]) - 1
}

// glTF's types of component.
const (
	Byte  = 5121
	Short = 5123
	Float = 5126
)

// Accessor adds items, each of a kind such as "VEC3", and returns the accessor's index.
func Accessor[T any](m *Model, items []T, component int, kind string, more Object) int {
	m.buffer = append(m.buffer, make([]byte, -len(m.buffer)&3)...)
	start := len(m.buffer)
	var err error
	m.buffer, err = binary.Append(m.buffer, binary.LittleEndian, items)
	m.err = errors.Join(m.err, err)
	view := m.Add("bufferViews", Object{"buffer": 0, "byteOffset": start, "byteLength": len(m.buffer) - start})
	o := Object{"bufferView": view, "count": len(items), "componentType": component, "type": kind}
	for key, value := range more {
		o[key] = value
	}
	return m.Add("accessors", o)
}

// Primitive adds triangles, with more attributes than their positions.
func (m *Model) Primitive(positions []space.Vec, indices []uint16, material int, attributes Object) Object {
	bounds := space.EmptyBox()
	for _, p := range positions {
		bounds = bounds.With(p)
	}
	attributes["POSITION"] = Accessor(m, positions, Float, "VEC3", Object{"min": bounds.Min, "max": bounds.Max})
	return Object{"material": material, "indices": Accessor(m, indices, Short, "SCALAR", nil), "attributes": attributes}
}

// Mesh adds a shape.
func (m *Model) Mesh(name string, s Shape, material int) int {
	attributes := Object{"NORMAL": Accessor(m, s.Normals, Float, "VEC3", nil), "TEXCOORD_0": Accessor(m, s.UVs, Float, "VEC2", nil)}
	return m.Add("meshes", Object{"name": name, "primitives": []Object{m.Primitive(s.Positions, s.Indices, material, attributes)}})
}

// Finish puts the model into files as NAME.gltf and NAME.bin. Its scene holds each node that is no other's child.
func (m *Model) Finish(files *Files, name string) {
	child := map[int]bool{}
	for _, node := range m.lists["nodes"] {
		children, _ := node["children"].([]int)
		for _, c := range children {
			child[c] = true
		}
	}
	var roots []int
	for i := range m.lists["nodes"] {
		if !child[i] {
			roots = append(roots, i)
		}
	}
	base := filepath.Base(name)
	m.Add("buffers", Object{"uri": base + ".bin", "byteLength": len(m.buffer)})
	document := Object{"asset": Object{"version": "2.0"}, "scene": m.Add("scenes", Object{"name": base, "nodes": roots})}
	for key, list := range m.lists {
		document[key] = list
	}
	text, err := json.MarshalIndent(document, "", " ")
	files.Put(name+".gltf", text, err)
	files.Put(name+".bin", m.buffer, m.err)
}
