package render

import (
	"errors"
	"fmt"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Mesh is a cooked mesh in the arenas. It may hold only its coarser levels of
// detail, which share the vertices of the finer ones.
type Mesh struct {
	renderer   *Renderer
	box        space.Box
	primitives []primitive
	vertices   []gpu.Range
	demand     demand // for each of its units
}

type primitive struct {
	shape
	record    primitiveRecord
	at        gpu.Range // of the record
	indices   [maxLevels]gpu.Range
	targets   [][3]uint32 // where each one's positions, normals and tangents start
	topology  vk.PrimitiveTopology
	indexType vk.IndexType
	structure structure // made when a ray first needs it
}

// deforms reports whether joints or weights can change the primitive.
func (p *primitive) deforms() bool { return p.record.influenceSets > 0 || len(p.reaches) > 0 }

// NewMesh is [CheckMesh] and then [Renderer.NewCheckedMesh].
func (r *Renderer) NewMesh(cooked *resource.CookedMesh) (*Mesh, error) {
	checked, err := CheckMesh(cooked)
	if err != nil {
		return nil, err
	}
	return r.NewCheckedMesh(checked)
}

// NewCheckedMesh copies a mesh to the GPU. Its finest levels may have no indices,
// and the mesh then holds the rest.
func (r *Renderer) NewCheckedMesh(checked *CheckedMesh) (*Mesh, error) {
	m := &Mesh{renderer: r, box: space.EmptyBox(), primitives: make([]primitive, len(checked.shapes))}
	for i, s := range checked.shapes {
		m.primitives[i].shape = s
		grow(&m.box, &s.box)
		if err := m.addPrimitive(&m.primitives[i], &checked.cooked.Primitives[i]); err != nil {
			m.Destroy()
			return nil, fmt.Errorf("primitive %d: %w", i, err)
		}
	}
	return m, nil
}

// Destroy releases the mesh. From then on it draws nothing.
func (m *Mesh) Destroy() {
	r := m.renderer
	for _, at := range m.vertices {
		r.vertices.Remove(at)
	}
	for i := range m.primitives {
		r.records.Remove(m.primitives[i].at)
		m.primitives[i].structure.Destroy()
		for _, at := range m.primitives[i].indices {
			r.indices.Remove(at)
		}
	}
	m.primitives, m.vertices = nil, nil
	r.removals++
}

// Top returns the finest level that every primitive has, or is beyond.
func (m *Mesh) Top() (level int) {
	for i := range m.primitives {
		level = max(level, int(m.primitives[i].record.top))
	}
	return level
}

// Bytes returns how much of the GPU's memory the mesh takes.
func (m *Mesh) Bytes() (n int64) {
	for _, at := range m.vertices {
		n += int64(at.Size)
	}
	for i := range m.primitives {
		for _, at := range m.primitives[i].indices {
			n += int64(at.Size)
		}
	}
	return n
}

// Wanted returns the finest level that recent views would draw, and the last frame
// that showed the mesh or its shadow, which is zero if none has.
func (m *Mesh) Wanted() (level int, frame uint64) {
	coarsest, finest := 0, maxLevels
	for i := range m.primitives {
		record, chosen := &m.primitives[i].record, 0
		last := int(record.levelCount) - 1
		for chosen < last && record.levels[chosen+1].error*m.demand.most() <= 1 {
			chosen++
		}
		if coarsest = max(coarsest, last); chosen < last {
			finest = min(finest, chosen)
		}
	}
	return min(coarsest, finest), m.demand.frame
}

// Refine is [CheckMesh] and then [Mesh.RefineChecked].
func (m *Mesh) Refine(cooked *resource.CookedMesh) error {
	checked, err := CheckMesh(cooked)
	if err != nil {
		return err
	}
	return m.RefineChecked(checked)
}

// RefineChecked adds the finer levels that another copy of the same mesh has.
func (m *Mesh) RefineChecked(checked *CheckedMesh) error {
	from := checked.cooked.Primitives
	for i := range max(len(m.primitives), len(from)) {
		if len(from) != len(m.primitives) || from[i].Vertices != int(m.primitives[i].record.vertices) {
			return errors.New("the finer levels belong to another mesh")
		}
		if err := m.addLevels(&m.primitives[i], from[i].LODs); err != nil {
			return err
		}
	}
	m.renderer.reshapes++
	return nil
}

// Shrink drops the levels finer than top. Each primitive keeps its coarsest.
func (m *Mesh) Shrink(top int) error {
	for i := range m.primitives {
		p := &m.primitives[i]
		for ; int(p.record.top) < min(top, int(p.record.levelCount)-1); p.record.top++ {
			m.renderer.indices.Remove(p.indices[p.record.top])
			p.indices[p.record.top] = gpu.Range{}
		}
		if err := m.writeRecord(p); err != nil {
			return err
		}
	}
	m.renderer.reshapes++
	return nil
}

func (m *Mesh) writeRecord(p *primitive) error {
	return m.renderer.records.Buffer.Write(p.at.Offset, bytesOf(&p.record))
}

// addLevels copies the levels above the primitive's top, for as long as they have indices.
func (m *Mesh) addLevels(p *primitive, lods []resource.LOD) (err error) {
	for level := int(p.record.top) - 1; level >= 0 && level < len(lods) && lods[level].Len() > 0; level-- {
		data, size := lods[level].Indices16.Bytes(), uint64(2)
		if p.indexType == vk.IndexTypeUint32 {
			data, size = gpu.Bytes(lods[level].Indices()), 4
		} else if len(data) == 0 {
			narrow := make([]uint16, lods[level].Len())
			for i, index := range lods[level].Indices32 {
				narrow[i] = uint16(index)
			}
			data = gpu.Bytes(narrow)
		}
		if p.indices[level], err = m.renderer.indices.Add(data); err != nil {
			return err
		}
		to := &p.record.levels[level]
		to.first, to.count, p.record.top = uint32(p.indices[level].Offset/size), uint32(lods[level].Len()), uint32(level)
	}
	p.record.top = min(p.record.top, p.record.levelCount-1) // with no indices at all, the last level draws nothing
	return m.writeRecord(p)
}

// addVertices copies arrays to the arena, one straight after the other, and returns
// their first word, or none if they are empty.
func (m *Mesh) addVertices(arrays ...[]byte) (uint32, error) {
	var size uint64
	for _, a := range arrays {
		size += uint64(len(a))
	}
	if size == 0 {
		return none, nil
	}
	arena := m.renderer.vertices
	at, err := arena.Reserve(size)
	m.vertices = append(m.vertices, at)
	for offset := at.Offset; err == nil && len(arrays) > 0; arrays = arrays[1:] {
		err = arena.Buffer.Write(offset, arrays[0])
		offset += uint64(len(arrays[0]))
	}
	return uint32(at.Offset / 4), err
}

func (m *Mesh) addPrimitive(p *primitive, from *resource.CookedPrimitive) (err error) {
	add := func(arrays ...[]byte) (start uint32) {
		if err == nil {
			start, err = m.addVertices(arrays...)
		}
		return start
	}
	stream := func(s resource.Stream) streamRecord {
		if len(s.Data) == 0 {
			return streamRecord{}
		}
		return streamRecord{offset: s.Offset, scale: s.Scale, start: add(s.Data), encoding: encodingOf(s.Encoding)}
	}
	levels := uint32(min(len(from.LODs), maxLevels))
	p.record = primitiveRecord{
		positions: add(from.Positions.Data), normals: add(from.Normals.Data), tangents: add(from.Tangents.Data),
		positionEncoding: encodingOf(from.Positions.Encoding), offset: from.Positions.Offset, scale: from.Positions.Scale,
		center: p.box.Center(), extent: p.box.Size().Scale(0.5), top: levels, levelCount: levels,
		vertices: uint32(from.Vertices), influenceSets: uint32(len(from.Joints)),
	}
	for i := range levels {
		p.record.levels[i].error = from.LODs[i].Error
	}
	if len(from.Colors) > 0 {
		p.record.color = stream(from.Colors[0])
	}
	for i := range min(len(from.UVs), maxUVSets) {
		p.record.uvs[i] = stream(from.UVs[i])
	}
	var influences [][]byte
	for i, joints := range from.Joints {
		influences = append(influences, joints.Bytes(), from.Weights[i].Data)
	}
	for _, t := range from.Targets {
		p.targets = append(p.targets, [3]uint32{add(t.Positions.Bytes()), add(t.Normals.Bytes()), add(t.Tangents.Bytes())})
	}
	if p.record.influences = add(influences...); err != nil {
		return err
	}
	p.topology, p.indexType = topologyOf(from.Topology), vk.IndexTypeUint32
	if from.Vertices < 1<<16 {
		p.indexType = vk.IndexTypeUint16
	}
	if p.at, err = m.renderer.records.Reserve(uint64(len(bytesOf(&p.record)))); err != nil {
		return err
	}
	return m.addLevels(p, from.LODs)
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
