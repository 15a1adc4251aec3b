package physics

import (
	"github.com/gibbon-engine/gibbon/internal/collide"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
)

// geometry is a mesh as collisions need it.
type geometry struct {
	resource.CookedCollision
	path string
	// edges holds two points for each edge of the triangles and of the hull, once they are drawn.
	edges [2][]uint32
}

func (g *geometry) hull() []uint32 {
	if len(g.Hull) == 0 {
		g.Hull = collide.Hull(g.Positions)
	}
	return g.Hull
}

// geometries reads a mesh that was cooked for collisions, or one that was cooked for drawing.
var geometries = &asset.Kind[geometry]{Type: resource.TypeMesh, Read: func(j *asset.Job) (*geometry, error) {
	data, err := j.Read()
	if err != nil {
		return nil, err
	}
	g := &geometry{path: j.Path}
	g.CookedCollision, err = collide.Unpack(data, j.Ref.Variant)
	return g, err
}}
