// Package gltf is the document model of glTF 2.0, shared by the importer and
// by extraction: the JSON, the GLB container, accessors, and how materials,
// cameras and lights correspond to resources.
//
// A [Document] that [Parse] returns has been checked: every index names an
// element, every range lies in what its buffer declares, and the nodes form a
// forest. The package keeps no state and opens no file. A Document may be read
// from many goroutines; a [Reader] belongs to one.
package gltf

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Int is a whole number that is not negative. As the specification allows, it
// may be spelled 1.0 or 1e3.
type Int int

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (n *Int) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	text, err := dec.ReadValue()
	if err != nil {
		return err
	}
	// The bound keeps the product of a count and a stride far from overflow.
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil || x < 0 || x > 1<<48 || x != math.Trunc(x) {
		return errors.New("want a whole number from 0 to 2^48")
	}
	*n = Int(x)
	return nil
}

// Index names an element of one of the document's lists. The zero Index names
// none, so it is not the element's position: use [At] and [Index.Int].
type Index int

// At returns the index of position i.
func At(i int) Index { return Index(i + 1) }

// Int returns the position, or -1 for none.
func (x Index) Int() int { return int(x) - 1 }

// Set reports whether x names an element.
func (x Index) Set() bool { return x != 0 }

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (x *Index) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	var n Int
	err := n.UnmarshalJSONFrom(dec)
	*x = At(int(n))
	return err
}

// MarshalJSONTo implements json.MarshalerTo.
func (x Index) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.Int(int64(x.Int())))
}

// Append adds x to one of a document's lists and returns its index.
func Append[T any](list *[]T, x T) Index {
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, len(*list)) // A long list would otherwise grow by quarters.
	}
	*list = append(*list, x)
	return At(len(*list) - 1)
}

// Named is what the elements of every top-level list have.
type Named struct {
	Name   string         `json:"name,omitzero"`
	Extras jsontext.Value `json:"extras,omitzero"`
}

// Document is a glTF file's JSON.
type Document struct {
	// BadText is the first line that is not UTF-8, if one is not.
	BadText int `json:"-"`

	Asset              Asset          `json:"asset"`
	ExtensionsUsed     []string       `json:"extensionsUsed,omitzero"`
	ExtensionsRequired []string       `json:"extensionsRequired,omitzero"`
	Scene              Index          `json:"scene,omitzero"`
	Scenes             []Scene        `json:"scenes,omitzero"`
	Nodes              []Node         `json:"nodes,omitzero"`
	Cameras            []Camera       `json:"cameras,omitzero"`
	Meshes             []Mesh         `json:"meshes,omitzero"`
	Skins              []Skin         `json:"skins,omitzero"`
	Animations         []Animation    `json:"animations,omitzero"`
	Materials          []Material     `json:"materials,omitzero"`
	Textures           []Texture      `json:"textures,omitzero"`
	Samplers           []Sampler      `json:"samplers,omitzero"`
	Images             []Image        `json:"images,omitzero"`
	Accessors          []Accessor     `json:"accessors,omitzero"`
	BufferViews        []BufferView   `json:"bufferViews,omitzero"`
	Buffers            []Buffer       `json:"buffers,omitzero"`
	Extras             jsontext.Value `json:"extras,omitzero"`
	Extensions         struct {
		Punctual struct {
			Lights []Light `json:"lights"`
		} `json:"KHR_lights_punctual,omitzero"`
		Materials struct {
			Variants []Named `json:"variants"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
}

// Asset says which glTF a document is.
type Asset struct {
	Version    string         `json:"version"`
	MinVersion string         `json:"minVersion,omitzero"`
	Generator  string         `json:"generator,omitzero"`
	Copyright  string         `json:"copyright,omitzero"`
	Extras     jsontext.Value `json:"extras,omitzero"`
}

// Scene lists root nodes.
type Scene struct {
	Named
	Nodes []Index `json:"nodes,omitzero"`
}

// Node is a transform with what hangs from it.
type Node struct {
	Named
	Children    []Index      `json:"children,omitzero"`
	Matrix      *[16]float64 `json:"matrix,omitzero"`
	Translation [3]float32   `json:"translation,omitzero"`
	Rotation    *[4]float32  `json:"rotation,omitzero"`
	Scale       *[3]float32  `json:"scale,omitzero"`
	Mesh        Index        `json:"mesh,omitzero"`
	Skin        Index        `json:"skin,omitzero"`
	Camera      Index        `json:"camera,omitzero"`
	Weights     []float32    `json:"weights,omitzero"`
	Extensions  struct {
		Punctual struct {
			Light Index `json:"light"`
		} `json:"KHR_lights_punctual,omitzero"`
		Instancing struct {
			Attributes Attributes `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing,omitzero"`
		Visibility struct {
			Visible *bool `json:"visible"`
		} `json:"KHR_node_visibility,omitzero"`
	} `json:"extensions,omitzero"`
}

// Hidden reports whether the node hides itself and all below it. Cameras are not affected.
func (n *Node) Hidden() bool { return !or(n.Extensions.Visibility.Visible, true) }

// Attributes holds accessors by semantic, such as POSITION.
type Attributes map[string]Index

// Mesh is a list of primitives.
type Mesh struct {
	Named
	Primitives []Primitive `json:"primitives"`
	Weights    []float32   `json:"weights,omitzero"`
}

// The modes of a primitive.
const (
	Points Int = iota
	Lines
	LineLoop
	LineStrip
	Triangles
	TriangleStrip
	TriangleFan
)

// Primitive is geometry with one material. Without a Mode it is Triangles.
type Primitive struct {
	Attributes Attributes     `json:"attributes"`
	Indices    Index          `json:"indices,omitzero"`
	Material   Index          `json:"material,omitzero"`
	Mode       *Int           `json:"mode,omitzero"`
	Targets    []Attributes   `json:"targets,omitzero"`
	Extras     jsontext.Value `json:"extras,omitzero"`
	Extensions struct {
		Draco    *Draco `json:"KHR_draco_mesh_compression,omitzero"`
		Variants struct {
			Mappings []Mapping `json:"mappings"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
}

// Draco is a compressed primitive. Attributes holds ids inside the stream.
type Draco struct {
	BufferView Index          `json:"bufferView"`
	Attributes map[string]Int `json:"attributes"`
}

// Mapping gives a primitive another material in some variants.
type Mapping struct {
	Material Index   `json:"material"`
	Variants []Index `json:"variants"`
}

// Skin binds joints to nodes.
type Skin struct {
	Named
	Joints              []Index `json:"joints"`
	InverseBindMatrices Index   `json:"inverseBindMatrices,omitzero"`
}

// Animation is a set of channels that play together.
type Animation struct {
	Named
	Channels []Channel `json:"channels"`
	Samplers []Curve   `json:"samplers"`
}

// Channel applies one of its animation's curves to a property of a node.
type Channel struct {
	Sampler Index `json:"sampler"`
	Target  struct {
		Node Index  `json:"node,omitzero"`
		Path string `json:"path"`
	} `json:"target"`
	Extras jsontext.Value `json:"extras,omitzero"`
}

// Curve is an animation's sampler.
type Curve struct {
	Input         Index          `json:"input"`
	Output        Index          `json:"output"`
	Interpolation string         `json:"interpolation,omitzero"`
	Extras        jsontext.Value `json:"extras,omitzero"`
}

// Interpolations pairs glTF's interpolations with those of a resource.Track.
var Interpolations = Names[string]{{"LINEAR", "linear"}, {"STEP", "step"}, {"CUBICSPLINE", "cubic"}}

// Texture is an image with a sampler.
type Texture struct {
	Named
	Source     Index `json:"source,omitzero"`
	Sampler    Index `json:"sampler,omitzero"`
	Extensions struct {
		WebP  otherSource `json:"EXT_texture_webp,omitzero"`
		Basis otherSource `json:"KHR_texture_basisu,omitzero"`
	} `json:"extensions,omitzero"`
}

type otherSource struct {
	Source Index `json:"source"`
}

// Image is a file, named by URI or held in a view.
type Image struct {
	Named
	URI        string `json:"uri,omitzero"`
	MimeType   string `json:"mimeType,omitzero"`
	BufferView Index  `json:"bufferView,omitzero"`
}

// Accessor is typed elements in a view. Without a view they are zeros.
type Accessor struct {
	Named
	BufferView    Index     `json:"bufferView,omitzero"`
	ByteOffset    Int       `json:"byteOffset,omitzero"`
	ComponentType Int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitzero"`
	Count         Int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitzero"`
	Max           []float64 `json:"max,omitzero"`
	Sparse        *Sparse   `json:"sparse,omitzero"`
}

// Sparse replaces some of an accessor's elements.
type Sparse struct {
	Count   Int        `json:"count"`
	Indices SparsePart `json:"indices"`
	Values  SparsePart `json:"values"`
}

// SparsePart is where a [Sparse] has its indices or its values.
type SparsePart struct {
	BufferView    Index `json:"bufferView"`
	ByteOffset    Int   `json:"byteOffset,omitzero"`
	ComponentType Int   `json:"componentType,omitzero"`
}

// Range is some bytes of a buffer.
type Range struct {
	Buffer     Index `json:"buffer"`
	ByteOffset Int   `json:"byteOffset,omitzero"`
	ByteLength Int   `json:"byteLength"`
	ByteStride Int   `json:"byteStride,omitzero"`
}

// The targets of a view.
const (
	VertexTarget Int = 34962
	IndexTarget  Int = 34963
)

// BufferView is a range of a buffer, which may be stored compressed elsewhere.
type BufferView struct {
	Named
	Range
	Target     Int `json:"target,omitzero"`
	Extensions struct {
		EXT *Meshopt `json:"EXT_meshopt_compression,omitzero"`
		KHR *Meshopt `json:"KHR_meshopt_compression,omitzero"`
	} `json:"extensions,omitzero"`
}

// Meshopt is the compressed form of a view.
type Meshopt struct {
	Range
	Count  Int    `json:"count"`
	Mode   string `json:"mode"`
	Filter string `json:"filter,omitzero"`
}

// Buffer is a file of bytes. Without a URI it is a GLB's binary chunk.
type Buffer struct {
	Named
	URI        string `json:"uri,omitzero"`
	ByteLength Int    `json:"byteLength"`
}

// Names pairs the values of one of glTF's enumerations with the words that
// resources have for them. The first pair is the default.
type Names[T comparable] []struct {
	GLTF     T
	Resource string
}

// Word returns the resource's word for x, which is the default's where x is zero.
func (n Names[T]) Word(x T) (word string, known bool) {
	var zero T
	for _, pair := range n {
		if pair.GLTF == x || x == zero {
			return pair.Resource, true
		}
	}
	return "", false
}

// Value returns glTF's value for a resource's word.
func (n Names[T]) Value(word string) T {
	for _, pair := range n {
		if pair.Resource == word {
			return pair.GLTF
		}
	}
	return n[0].GLTF
}
