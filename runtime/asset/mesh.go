package asset

import (
	"slices"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Mesh is a loaded mesh, which holds its materials.
type Mesh struct {
	Loaded   *render.Mesh // nil without a renderer
	Bounds   space.Box
	Vertices int
	// Materials has a reference for each primitive, and Paints the material that
	// it draws with. A zero reference has a nil one, which is the default material.
	Materials []resource.Ref
	Paints    []*render.Material
	// Variants are the lists of materials that [resource.Mesh] describes. They are not loaded.
	Variants map[string][]resource.Ref
	// Weights has the default weight of each morph target.
	Weights []float32

	packed    packed
	stream    *stream
	layout    meshLayout
	checked   *render.CheckedMesh // from reading until uploading
	materials []*Handle[Material]
	paint     *Material // a placeholder's own
}

// meshLayout is the part of a [resource.CookedMesh] that needs none of its body.
type meshLayout struct {
	Bounds     resource.Bounds
	Primitives []struct {
		Topology  resource.Topology `gibbon:",default=triangles,oneof=triangles lines points"`
		Material  resource.Ref
		Vertices  int
		Positions struct {
			Encoding resource.Encoding `gibbon:",default=float32,oneof=float32 unorm16"`
			Offset   [4]float32
			Scale    [4]float32 `gibbon:",default=1 1 1 1"`
			Data     resource.Span
		}
		Targets []struct{}
		LODs    []lodLayout
	}
	Variants map[string][]resource.Ref
	Weights  []float32
}

// Meshes loads meshes with their materials. The placeholder is a magenta cube of one metre.
var Meshes = &Kind[Mesh]{
	Type: resource.TypeMesh, Read: readMesh, Upload: uploadMesh, Link: linkMesh, Placeholder: cube,
	stream: func(m *Mesh) *stream { return m.stream },
	Destroy: func(m *Mesh) {
		if m.stream.untrack(); m.Loaded != nil {
			m.Loaded.Destroy()
		}
		if m.paint != nil {
			destroyMaterial(m.paint)
		}
	},
}

func readMesh(j *Job) (*Mesh, error) {
	m := new(Mesh)
	source, r, layout, err := openPacked(j, &m.layout)
	if m.packed = source; err != nil {
		return nil, err
	}
	m.Bounds, m.Variants, m.Weights = space.Box{Min: m.layout.Bounds.Min, Max: m.layout.Bounds.Max}, m.layout.Variants, m.layout.Weights
	for i := range m.layout.Primitives {
		p := &m.layout.Primitives[i]
		m.Vertices += p.Vertices
		m.Materials, m.materials = append(m.Materials, p.Material), append(m.materials, Need(j, Materials, p.Material))
		m.Weights = append(m.Weights, make([]float32, max(len(p.Targets)-len(m.Weights), 0))...)
	}
	if j.Draws {
		err = m.readBase(j, r, layout)
	}
	return m, err
}

func uploadMesh(l *Library, m *Mesh) (err error) {
	m.Loaded, err = l.Renderer().NewCheckedMesh(m.checked)
	if m.checked = nil; err == nil {
		l.track(m.stream, lods{m.Loaded})
	}
	return err
}

func linkMesh(_ *Library, m *Mesh) error {
	m.Paints = make([]*render.Material, len(m.materials))
	for i, h := range m.materials {
		if material := h.Get(); material != nil {
			m.Paints[i] = material.Loaded
		}
	}
	return nil
}

// Positions reads the positions of the vertices, which a library does not keep.
// It may be called on any goroutine.
func (m *Mesh) Positions() ([]space.Vec, error) {
	if m.packed.ReaderAt == nil {
		corners := m.Bounds.Corners()
		return corners[:], nil
	}
	var positions []space.Vec
	for i := range m.layout.Primitives {
		p := &m.layout.Primitives[i].Positions
		data, err := m.packed.read(m.packed, p.Data)
		if err != nil {
			return nil, m.packed.Fault(err)
		}
		for v := range slices.Chunk(resource.Stream{Encoding: p.Encoding, Offset: p.Offset, Scale: p.Scale, Data: data}.Floats(3), 3) {
			positions = append(positions, space.Vec(v))
		}
	}
	return positions, nil
}

func cube(l *Library) *Mesh {
	const half = 0.5
	m := &Mesh{
		Bounds: space.Box{Min: space.Vec{-half, -half, -half}, Max: space.Vec{half, half, half}}, Vertices: 8,
		Materials: make([]resource.Ref, 1), paint: magenta(l),
	}
	m.Paints = []*render.Material{m.paint.Loaded}
	if l.Renderer() == nil {
		return m
	}
	var corners resource.Array[float32]
	for i := range m.Vertices {
		corners = append(corners, float32(i&1)-half, float32(i>>1&1)-half, float32(i>>2)-half)
	}
	p := resource.Default[resource.CookedPrimitive]()
	p.Vertices, p.Positions.Data = m.Vertices, corners.Bytes()
	p.Normals.Encoding, p.Normals.Data = resource.Oct16, make([]byte, 4*m.Vertices)
	p.LODs = []resource.LOD{{Indices16: []uint16{
		0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
	}}}
	cooked := &resource.CookedMesh{Bounds: resource.Bounds{Min: m.Bounds.Min, Max: m.Bounds.Max}, Primitives: []resource.CookedPrimitive{p}}
	m.Loaded, _ = l.Renderer().NewMesh(cooked) // A device with no room for this draws nothing.
	return m
}
