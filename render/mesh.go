package render

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Mesh is a cooked mesh in the arenas.
type Mesh struct {
	center     space.Vec
	primitives []primitive
	held       []holding
}

type primitive struct {
	record    uint32
	topology  vk.PrimitiveTopology
	indexType vk.IndexType
	first     uint32 // in indices of that type, from the arena's start
	count     uint32
}

// A holding is a range of an arena that an asset has to give back.
type holding struct {
	arena *gpu.Arena
	gpu.Range
}

// NewMesh copies a cooked mesh to the GPU. It draws the full level of detail,
// without skinning or morph targets.
func (r *Renderer) NewMesh(cooked *resource.CookedMesh) (*Mesh, error) {
	m := &Mesh{center: space.Box{Min: cooked.Bounds.Min, Max: cooked.Bounds.Max}.Center()}
	for i := range cooked.Primitives {
		if err := r.addPrimitive(m, &cooked.Primitives[i]); err != nil {
			m.Destroy()
			return nil, fmt.Errorf("primitive %d: %w", i, err)
		}
	}
	return m, nil
}

// Destroy releases the mesh. From then on it draws nothing.
func (m *Mesh) Destroy() {
	for _, h := range m.held {
		h.arena.Remove(h.Range)
	}
	m.primitives, m.held = nil, nil
}

func (r *Renderer) addPrimitive(m *Mesh, p *resource.CookedPrimitive) error {
	// Shaders read by address, and nothing else would stop them at an array's end.
	err := p.Validate()
	if err != nil {
		return err
	}
	add := func(arena *gpu.Arena, data []byte) uint32 {
		var at gpu.Range
		if err == nil {
			at, err = arena.Add(data)
			m.held = append(m.held, holding{arena, at})
		}
		return uint32(at.Offset)
	}
	stream := func(s resource.Stream) streamRecord {
		if len(s.Data) == 0 {
			return streamRecord{}
		}
		return streamRecord{add(r.vertices, s.Data) / 4, encodingOf(s.Encoding), s.Offset, s.Scale}
	}
	record := primitiveRecord{
		position: stream(p.Positions), normal: stream(p.Normals), tangent: stream(p.Tangents),
		color: streamRecord{offset: [4]float32{1, 1, 1, 1}},
	}
	if len(p.Colors) > 0 {
		record.color = stream(p.Colors[0])
	}
	for i := range min(len(p.UVs), maxUVSets) {
		record.uvs[i] = stream(p.UVs[i])
	}
	lod := p.LODs[0]
	out := primitive{record: add(r.records, bytesOf(&record)), topology: topologyOf(p.Topology), count: uint32(lod.Len())}
	if len(lod.Indices16) > 0 {
		out.indexType, out.first = vk.IndexTypeUint16, add(r.indices, lod.Indices16.Bytes())/2
	} else {
		out.indexType, out.first = vk.IndexTypeUint32, add(r.indices, lod.Indices32.Bytes())/4
	}
	m.primitives = append(m.primitives, out)
	return err
}

func encodingOf(e resource.Encoding) uint32 {
	switch e {
	case resource.Unorm16:
		return encodedUnorm16
	case resource.Unorm8:
		return encodedUnorm8
	case resource.Oct16:
		return encodedOct16
	}
	return encodedFloat32
}

func topologyOf(t resource.Topology) vk.PrimitiveTopology {
	switch t {
	case resource.Points:
		return vk.PrimitiveTopologyPointList
	case resource.Lines:
		return vk.PrimitiveTopologyLineList
	}
	return vk.PrimitiveTopologyTriangleList
}
