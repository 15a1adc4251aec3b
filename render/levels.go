package render

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/resource"
)

// CheckLevels is [CheckMesh] for finer levels that were read without their vertices.
// Of each primitive it needs the topology, the number of vertices and the LODs. The
// result is only for [Mesh.RefineChecked].
func CheckLevels(cooked *resource.CookedMesh) (*CheckedMesh, error) {
	for i := range cooked.Primitives {
		p := &cooked.Primitives[i]
		for _, lod := range p.LODs {
			if err := lod.Check(p.Topology, p.Vertices); err != nil {
				return nil, fmt.Errorf("primitive %d: %w", i, err)
			}
		}
	}
	return &CheckedMesh{cooked: cooked}, nil
}

// Forget drops what earlier frames wanted of the mesh. Between [Renderer.Finish] and
// [Renderer.Survey], it makes [Mesh.Wanted] depend on that one snapshot alone.
func (m *Mesh) Forget() { m.demand = demand{} }

// Forget is [Mesh.Forget] for the texture and the materials that use it.
func (t *Texture) Forget() {
	for _, m := range t.users {
		m.demand = demand{}
	}
}
