package asset

import (
	"cmp"
	"io"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/rarely"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// lodLayout is a [resource.LOD] without its indices. LODs share their vertices,
// so indices are all that streams.
type lodLayout struct {
	Error                float32
	Indices16, Indices32 resource.Span
}

// lods is a mesh as a resident.
type lods struct{ *render.Mesh }

func (lods) Streaming() bool { return false }

// lacks returns how many of a primitive's LODs a mesh does without at a level.
// A primitive always keeps its coarsest.
func lacks(lods []lodLayout, level int) int { return max(min(level, len(lods)-1), 0) }

// levelSizes returns the bytes that the mesh takes at each level.
func (m *Mesh) levelSizes() ([]int64, error) {
	levels := 1
	for i := range m.layout.Primitives {
		levels = max(levels, len(m.layout.Primitives[i].LODs))
	}
	sizes := slices.Repeat([]int64{m.packed.bodySize()}, levels)
	for level := range sizes {
		for _, span := range m.lacking(level) {
			if err := m.packed.check(span); err != nil {
				return nil, err
			}
			sizes[level] = max(sizes[level]-span.Size, 0)
		}
	}
	return sizes, nil
}

// lacking returns the spans of the body that a level does without, in order.
func (m *Mesh) lacking(level int) (spans []resource.Span) {
	for i := range m.layout.Primitives {
		lods := m.layout.Primitives[i].LODs
		for _, lod := range lods[:lacks(lods, level)] {
			spans = append(spans, lod.Indices16, lod.Indices32)
		}
	}
	rarely.Sort(spans, func(a, b resource.Span) int { return cmp.Compare(a.Offset, b.Offset) })
	return spans
}

// readBase reads the vertices and the coarse LODs.
func (m *Mesh) readBase(j *Job, r io.ReaderAt, layout resource.Value) error {
	sizes, err := m.levelSizes()
	if err != nil {
		return err
	}
	sizes, first := trim(sizes, sizes[len(sizes)-1], j.earlier)
	m.stream = &stream{key: j.key, fault: m.packed.Fault, sizes: sizes, fetch: m.fetch}

	body := make([]byte, m.packed.bodySize())
	var at int64
	for _, gap := range append(m.lacking(first), resource.Span{Offset: int64(len(body))}) {
		if gap.Offset > at {
			if err := m.packed.fill(r, body[at:gap.Offset], at); err != nil {
				return err
			}
		}
		// Reading the padding between two gaps would decode a chunk for nothing.
		at = max(at, gap.Next())
	}
	for i, p := range layout.Get("primitives").Members {
		lods := p.Value.Get("lods").Members
		for n := range lacks(m.layout.Primitives[i].LODs, first) {
			lods[n].Value = lods[n].Value.With("indices16", resource.Value{}).With("indices32", resource.Value{})
		}
	}
	cooked := new(resource.CookedMesh)
	if err := resource.UnpackLayout(layout, body, cooked); err != nil {
		return err
	}
	m.checked, err = render.CheckMesh(cooked)
	return err
}

// fetch reads the LODs between two levels.
func (m *Mesh) fetch(held, top int) (refine func() error, bytes int64, err error) {
	cooked := &resource.CookedMesh{Primitives: make([]resource.CookedPrimitive, len(m.layout.Primitives))}
	for i := range cooked.Primitives {
		from, p := &m.layout.Primitives[i], &cooked.Primitives[i]
		p.Topology, p.Vertices, p.LODs = from.Topology, from.Vertices, make([]resource.LOD, len(from.LODs))
		for n, stored := range from.LODs {
			lod := &p.LODs[n]
			if lod.Error = stored.Error; n < lacks(from.LODs, top) || n >= lacks(from.LODs, held) {
				continue
			}
			lod.Indices16, lod.Indices32 = make([]uint16, stored.Indices16.Size/2), make([]uint32, stored.Indices32.Size/4)
			bytes += stored.Indices16.Size + stored.Indices32.Size
			if err := cmp.Or(m.packed.fill(m.packed, lod.Indices16.Bytes(), stored.Indices16.Offset),
				m.packed.fill(m.packed, lod.Indices32.Bytes(), stored.Indices32.Offset)); err != nil {
				return nil, 0, err
			}
		}
	}
	checked, err := render.CheckLevels(cooked)
	return func() error { return m.Loaded.RefineChecked(checked) }, bytes, err
}
