package resource

// Mesh is the properties of a mesh. The payload is a packed [Geometry].
type Mesh struct {
	Vertices  int `gibbon:",readonly"`
	Triangles int `gibbon:",readonly"`

	// Materials has one entry for each primitive. A zero one is the default material.
	Materials []Ref `gibbon:",asset=material"`
	// Variants holds, by the name of a material variant, a list like Materials
	// in which a zero entry keeps the ordinary material.
	Variants map[string][]Ref `gibbon:",asset=material"`
	// Displaced holds the edits to Materials whose faces a re-import took away.
	// Each returns to the list when its faces do.
	Displaced []Displaced `gibbon:",readonly"`
	// Weights are the morph targets' default weights.
	Weights []float32

	// Quantize allows attributes to be stored in fewer bits where that does not show.
	Quantize bool `gibbon:",default=true"`
	// LODs is the most simplified versions to make.
	LODs int `gibbon:",default=4,range=0 8"`

	Extras Value
}

// Displaced is an edit that gave faces the material To in place of From. Neither
// is a reference, since it must not make them ship.
type Displaced struct{ From, To GUID }

// Topology is how a primitive's indices are joined. Strips, fans and loops are
// stored as lists.
type Topology string

// The topologies.
const (
	Triangles Topology = "triangles"
	Lines     Topology = "lines"
	Points    Topology = "points"
)

// Geometry is a mesh as imported, in glTF's conventions: metres, +Y up,
// counter-clockwise faces, and texture coordinates from the top left.
type Geometry struct{ Primitives []Primitive }

// Primitive is geometry with one material. Arrays that the source lacks are
// empty; the cook makes missing normals and tangents.
type Primitive struct {
	Topology  Topology `gibbon:",default=triangles,oneof=triangles lines points"`
	Indices   Array[uint32]
	Positions Array[float32]   // 3 a vertex
	Normals   Array[float32]   // 3
	Tangents  Array[float32]   // 4
	UVs       []Array[float32] // 2, for each set
	Colors    []Array[float32] // 4, linear, for each set
	Joints    []Array[uint16]  // 4, for each set
	Weights   []Array[float32] // 4, for each set
	// TangentUV is the set of texture coordinates that the normal map uses.
	TangentUV int
	Targets   []Target
	// Custom holds the application's own attributes, such as _TEMPERATURE.
	Custom []Attribute
	Extras Value
}

// Target is a morph target: displacements, 3 a vertex, each array optional.
type Target struct {
	Name      string
	Positions Array[float32]
	Normals   Array[float32]
	Tangents  Array[float32]
}

// Attribute is a vertex attribute that the engine gives no meaning.
type Attribute struct {
	Name       string
	Components int `gibbon:",range=1 16"`
	Values     Array[float32]
}

// Bounds is a box along the axes.
type Bounds struct{ Min, Max [3]float32 }

// CookedMesh is the layout of a cooked mesh.
type CookedMesh struct {
	// Bounds holds the vertices that primitives use, without morphs or skinning.
	Bounds     Bounds
	Primitives []CookedPrimitive
	Variants   map[string][]Ref
	Weights    []float32
	Extras     Value
}

// CookedPrimitive is ready to copy to a GPU. Triangles always have normals, and
// tangents where they have texture coordinates.
type CookedPrimitive struct {
	Topology Topology `gibbon:",default=triangles,oneof=triangles lines points"`
	Material Ref
	Vertices int

	Positions Stream   // float32 × 3, or unorm16 × 4 of which the last is unused
	Normals   Stream   // oct16
	Tangents  Stream   // oct16; the lowest bit of each word is set where the handedness is -1
	UVs       []Stream // float32 × 2 or unorm16 × 2
	Colors    []Stream // float32 × 4, unorm16 × 4 or unorm8 × 4
	Joints    []Array[uint16]
	Weights   []Stream // unorm16 × 4
	Targets   []Target
	Custom    []Attribute

	// LODs starts with the full primitive. All of them index the same vertices.
	LODs   []LOD
	Extras Value
}

// Encoding is how a [Stream] stores a component.
type Encoding string

// The encodings. Every vertex takes a whole number of 32-bit words.
const (
	Float32 Encoding = "float32"
	Unorm16 Encoding = "unorm16"
	Unorm8  Encoding = "unorm8"
	// Oct16 is a unit vector in octahedral mapping, as two snorm16 in one word.
	Oct16 Encoding = "oct16"
)

// Stream is one vertex attribute. A component is Offset + Scale × the stored
// number, taken as 0 to 1 where it is a unorm. An empty stream has no Data.
type Stream struct {
	Encoding Encoding `gibbon:",default=float32,oneof=float32 unorm16 unorm8 oct16"`
	Offset   [4]float32
	Scale    [4]float32 `gibbon:",default=1 1 1 1"`
	Data     Array[uint8]
}

// LOD is one level of detail. One of its two arrays is set.
type LOD struct {
	// Error is how far the surface may be from the full one, in the mesh's units.
	Error     float32
	Indices16 Array[uint16]
	Indices32 Array[uint32]
}

// Skin binds a mesh's joints to the nodes of a scene. It has no payload.
type Skin struct {
	Joints []NodeID
	// InverseBinds holds a column-major matrix for each joint, or is empty for identities.
	InverseBinds [][16]float32
	Extras       Value
}
