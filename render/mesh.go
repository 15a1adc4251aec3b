package render

import (
	"errors"
	"fmt"
	"slices"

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

// add copies data to an arena for the mesh, and returns its offset.
func (m *Mesh) add(arena *gpu.Arena, data []byte) (uint32, error) {
	at, err := arena.Add(data)
	m.held = append(m.held, holding{arena, at})
	return uint32(at.Offset), err
}

// addPrimitive checks all that shaders rely on, since they read by address and
// nothing would stop them at an array's end.
func (r *Renderer) addPrimitive(m *Mesh, p *resource.CookedPrimitive) error {
	if len(p.LODs) == 0 || p.Vertices == 0 {
		m.primitives = append(m.primitives, primitive{})
		return nil
	}
	if len(p.Positions.Data) == 0 {
		return errors.New("it has no positions")
	}
	record := primitiveRecord{color: streamRecord{offset: [4]float32{1, 1, 1, 1}}}
	var err error
	stream := func(to *streamRecord, name string, s *resource.Stream, components int) {
		if err == nil && len(s.Data) > 0 {
			if *to, err = r.addStream(m, s, components, p.Vertices); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	stream(&record.position, "positions", &p.Positions, 3)
	stream(&record.normal, "normals", &p.Normals, 3)
	stream(&record.tangent, "tangents", &p.Tangents, 4)
	if len(p.Colors) > 0 {
		stream(&record.color, "colours", &p.Colors[0], 4)
	}
	for i := range min(len(p.UVs), maxUVSets) {
		stream(&record.uvs[i], "texture coordinates", &p.UVs[i], 2)
	}
	if err != nil {
		return err
	}
	out, err := r.addIndices(m, &p.LODs[0], p.Vertices)
	if err != nil {
		return err
	}
	switch p.Topology {
	case resource.Points:
		out.topology = vk.PrimitiveTopologyPointList
	case resource.Lines:
		out.topology = vk.PrimitiveTopologyLineList
	default:
		out.topology = vk.PrimitiveTopologyTriangleList
	}
	out.record, err = m.add(r.records, bytesOf(&record))
	m.primitives = append(m.primitives, out)
	return err
}

func (r *Renderer) addStream(m *Mesh, s *resource.Stream, components, vertices int) (streamRecord, error) {
	record := streamRecord{offset: s.Offset, scale: s.Scale}
	words := 1
	switch s.Encoding {
	case resource.Unorm16:
		record.encoding, words = encodedUnorm16, (components+1)/2
	case resource.Unorm8:
		record.encoding = encodedUnorm8
	case resource.Oct16:
		record.encoding = encodedOct16
	default:
		record.encoding, words = encodedFloat32, components
	}
	if len(s.Data)/(4*words) != vertices {
		return record, fmt.Errorf("%d bytes do not hold %d vertices", len(s.Data), vertices)
	}
	offset, err := m.add(r.vertices, s.Data)
	record.start = offset / 4
	return record, err
}

func (r *Renderer) addIndices(m *Mesh, lod *resource.LOD, vertices int) (primitive, error) {
	var out primitive
	var data []byte
	var size, last uint32
	if len(lod.Indices16) > 0 {
		out.indexType, data, size, last = vk.IndexTypeUint16, lod.Indices16.Bytes(), 2, uint32(slices.Max(lod.Indices16))
	} else if len(lod.Indices32) > 0 {
		out.indexType, data, size, last = vk.IndexTypeUint32, lod.Indices32.Bytes(), 4, slices.Max(lod.Indices32)
	} else {
		return out, nil
	}
	if int(last) >= vertices {
		return out, fmt.Errorf("index %d lies outside its %d vertices", last, vertices)
	}
	offset, err := m.add(r.indices, data)
	out.first, out.count = offset/size, uint32(len(data))/size
	return out, err
}
