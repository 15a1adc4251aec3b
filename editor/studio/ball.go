package studio

import (
	"bytes"
	"context"
	"math"
	"sync"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/mesh"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

func ballRef() resource.Ref { return resource.Ref{GUID: resource.GUID{}.Derive("editor", "ball")} }

// withBall is a catalog that also has the mesh on which materials are shown.
type withBall struct{ vfs.Catalog }

func (c withBall) Find(ref resource.Ref) (vfs.Asset, error) {
	if ref != ballRef() {
		return c.Catalog.Find(ref)
	}
	data, err := cookedBall()
	return vfs.Asset{Name: gpkg.Name{Ref: ref, Type: resource.TypeMesh, Path: "ball"}, Size: int64(len(data)), ReaderAt: bytes.NewReader(data)}, err
}

// cookedBall is a sphere that a texture goes round twice, which keeps its texels about square.
var cookedBall = sync.OnceValues(func() ([]byte, error) {
	const rings, segments = 32, 64
	p := resource.Primitive{Topology: resource.Triangles, UVs: make([]resource.Array[float32], 1)}
	for ring := range uint32(rings + 1) {
		for segment := range uint32(segments + 1) {
			u, v := float64(segment)/segments, float64(ring)/rings
			radius := math.Sin(v * math.Pi)
			x, y, z := float32(-radius*math.Sin(2*math.Pi*u)), float32(math.Cos(v*math.Pi)), float32(-radius*math.Cos(2*math.Pi*u))
			p.Positions, p.Normals = append(p.Positions, x/2, y/2, z/2), append(p.Normals, x, y, z)
			p.UVs[0] = append(p.UVs[0], float32(2*u), float32(v))
			if at, below := ring*(segments+1)+segment, (ring+1)*(segments+1)+segment; ring < rings && segment < segments {
				p.Indices = append(p.Indices, at, below, at+1, at+1, below, below+1)
			}
		}
	}
	payload, err := resource.Pack(&resource.Geometry{Primitives: []resource.Primitive{p}})
	if err != nil {
		return nil, err
	}
	settings := resource.Default[resource.Mesh]()
	settings.LODs, settings.Materials = 0, []resource.Ref{{}}
	properties, err := resource.Encode(&settings)
	if err != nil {
		return nil, err
	}
	return mesh.Cooker().Cook(context.Background(), &cooker.Job{Properties: properties, Payload: payload})
})
