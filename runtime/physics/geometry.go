package physics

import (
	"errors"
	"slices"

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

var errDamaged = errors.New("the mesh is damaged: it names a point that it lacks, or has one that is not a number")

// geometries reads a mesh that was cooked for collisions, or one that was cooked for drawing.
var geometries = &asset.Kind[geometry]{Type: resource.TypeMesh, Read: func(j *asset.Job) (*geometry, error) {
	data, err := j.Read()
	if err != nil {
		return nil, err
	}
	g := &geometry{path: j.Path}
	if j.Ref.Variant.Usage() == resource.UsageCollision {
		_, err = resource.Unpack(data, &g.CookedCollision)
	} else {
		err = g.readDrawn(data)
	}
	if err == nil && (!sound(g.Positions, g.Indices) || !sound(g.Positions, g.Hull)) {
		err = errDamaged
	}
	return g, err
}}

func sound(positions []float32, indices []uint32) bool {
	return len(indices)%3 == 0 && (len(indices) == 0 || int(slices.Max(indices)) < len(positions)/3) &&
		!slices.ContainsFunc(positions, func(x float32) bool { return !(abs(x) <= strongest) })
}

func (g *geometry) readDrawn(data []byte) error {
	var mesh resource.CookedMesh
	if _, err := resource.Unpack(data, &mesh); err != nil {
		return err
	}
	var primitives []resource.Primitive
	for i := range mesh.Primitives {
		if p := &mesh.Primitives[i]; p.Topology == resource.Triangles && len(p.LODs) > 0 {
			plain := resource.Primitive{Topology: p.Topology, Positions: p.Positions.Floats(3), Indices: p.LODs[0].Indices()}
			if !sound(plain.Positions, plain.Indices) {
				return errDamaged
			}
			primitives = append(primitives, plain)
		}
	}
	g.Positions, g.Indices = collide.Weld(primitives)
	return nil
}
