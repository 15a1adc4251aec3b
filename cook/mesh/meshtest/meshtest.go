// Package meshtest gives tests and benchmarks meshes to cook, imported or
// generated, and measures the distance between surfaces with code that the
// simplifier does not share. Its functions may run at once.
package meshtest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/importer/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// Import returns a glTF model's resources of one type.
func Import(ctx context.Context, path, typ string) ([]importer.Asset, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	result, err := gltf.Importer().Import(ctx, importer.Source{Name: "model", Data: data, Host: folder(filepath.Dir(path))})
	return slices.DeleteFunc(result.Assets, func(a importer.Asset) bool { return a.Type != typ }), err
}

// folder is a host that numbers what it is asked to identify.
type folder string

func (f folder) ReadFile(path string) ([]byte, error) {
	return os.ReadFile(filepath.Join(string(f), path))
}

func (folder) Image(path string) (resource.GUID, error) { return resource.GUID{}.Derive(path), nil }

func (folder) Identify(typ string, items []importer.Item) (guids []resource.GUID) {
	for i := range items {
		guids = append(guids, resource.GUID{}.Derive(typ, strconv.Itoa(i)))
	}
	return guids
}

func (f folder) IdentifyNodes(items []importer.Item) (ids []resource.NodeID) {
	for _, g := range f.Identify("node", items) {
		ids = append(ids, resource.NodeID(g.String()[:12]))
	}
	return ids
}

// Job returns the job of cooking primitives as a mesh with the given settings.
func Job(m resource.Mesh, primitives ...resource.Primitive) (*cooker.Job, error) {
	for _, p := range primitives {
		m.Vertices += len(p.Positions) / 3
		if p.Topology == resource.Triangles {
			m.Triangles += len(p.Indices) / 3
		}
	}
	properties, err := resource.Encode(&m)
	if err != nil {
		return nil, err
	}
	payload, err := resource.Pack(&resource.Geometry{Primitives: primitives})
	return &cooker.Job{Properties: properties, Payload: payload}, err
}
