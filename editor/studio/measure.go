package studio

import (
	"context"
	"errors"

	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Facts is what a mesh or a scene is made of.
type Facts struct {
	// Triangles holds what is drawn at each level of detail, over all instances.
	Triangles []int64
	Vertices  int64
	Nodes     int
	Clips     []resource.Ref
}

// meshLayout is the part of a [resource.CookedMesh] that gives its sizes, which needs no body.
type meshLayout struct {
	Primitives []struct {
		Topology resource.Topology `gibbon:",default=triangles"`
		Vertices int64
		LODs     []struct{ Indices16, Indices32 resource.Span }
	}
}

// Measure reads the layouts of a subject's meshes. It may be called on any goroutine.
func Measure(ctx context.Context, c vfs.Catalog, subject Subject) (f Facts, err error) {
	copies := map[resource.Ref]int64{}
	switch subject.Type {
	case resource.TypeMesh:
		copies[subject.Ref] = 1
	case resource.TypeScene:
		if err := f.walk(c, subject.Ref, copies); err != nil {
			return f, err
		}
	}
	var meshes []meshLayout
	var counts []int64
	for ref, count := range copies {
		var mesh meshLayout
		layout, err := listing.Layout(c, ref)
		if err == nil {
			err = resource.Decode(layout, &mesh)
		}
		if ctx.Err() != nil || err != nil && subject.Type == resource.TypeMesh { // A scene shows a placeholder.
			return f, errors.Join(err, ctx.Err())
		}
		meshes, counts = append(meshes, mesh), append(counts, count)
		for _, p := range mesh.Primitives {
			f.Triangles = append(f.Triangles, make([]int64, max(len(p.LODs)-len(f.Triangles), 0))...)
		}
	}
	for i, mesh := range meshes {
		for _, p := range mesh.Primitives {
			f.Vertices += counts[i] * p.Vertices
			for level := 0; level < len(f.Triangles) && p.Topology == resource.Triangles && len(p.LODs) > 0; level++ {
				lod := p.LODs[min(level, len(p.LODs)-1)]
				f.Triangles[level] += counts[i] * (lod.Indices16.Size/2 + lod.Indices32.Size/4) / 3
			}
		}
	}
	return f, nil
}

// walk counts a scene's nodes, and how often each mesh is drawn.
func (f *Facts) walk(c vfs.Catalog, scene resource.Ref, copies map[resource.Ref]int64) error {
	nodes, _, err := resource.Expand(scene.GUID, func(guid resource.GUID) (*resource.Scene, error) {
		a, err := vfs.Load(c, resource.Ref{GUID: guid})
		if err != nil {
			return nil, err
		}
		s, err := asset.Unpack[resource.Scene](a)
		if err == nil && guid == scene.GUID {
			f.Clips = s.Animations
		}
		return s, err
	})
	f.Nodes = len(nodes)
	for _, n := range nodes {
		var mesh resource.MeshNode
		if n.Properties.Get("type").Text == resource.NodeMesh && resource.Decode(n.Properties, &mesh) == nil && !mesh.Mesh.IsZero() {
			copies[mesh.Mesh] += int64(max(len(mesh.Instances), 1))
		}
	}
	return err
}
