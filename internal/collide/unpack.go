package collide

import (
	"errors"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// farthest bounds a coordinate, which keeps sums and products of them finite.
const farthest = 1e15

var errDamaged = errors.New("the mesh is damaged: it names a point that it lacks, or has one that is not a number")

// Unpack reads a mesh that was cooked for collisions, or one that was cooked for drawing, which has no hull.
func Unpack(data []byte, variant resource.Variant) (c resource.CookedCollision, err error) {
	if variant.Usage() == resource.UsageCollision {
		_, err = resource.Unpack(data, &c)
	} else {
		c.Positions, c.Indices, err = weldDrawn(data)
	}
	if err == nil && (!sound(c.Positions, c.Indices) || !sound(c.Positions, c.Hull)) {
		err = errDamaged
	}
	return c, err
}

func sound(positions []float32, indices []uint32) bool {
	return len(indices)%3 == 0 && (len(indices) == 0 || int(slices.Max(indices)) < len(positions)/3) &&
		!slices.ContainsFunc(positions, func(x float32) bool { return !(max(x, -x) <= farthest) })
}

func weldDrawn(data []byte) (positions []float32, indices []uint32, err error) {
	var mesh resource.CookedMesh
	if _, err := resource.Unpack(data, &mesh); err != nil {
		return nil, nil, err
	}
	var primitives []resource.Primitive
	for i := range mesh.Primitives {
		if p := &mesh.Primitives[i]; p.Topology == resource.Triangles && len(p.LODs) > 0 {
			plain := resource.Primitive{Topology: p.Topology, Positions: p.Positions.Floats(3), Indices: p.LODs[0].Indices()}
			if !sound(plain.Positions, plain.Indices) {
				return nil, nil, errDamaged
			}
			primitives = append(primitives, plain)
		}
	}
	positions, indices = Weld(primitives)
	return positions, indices, nil
}
