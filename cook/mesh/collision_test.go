package mesh_test

import (
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/mesh"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestCollisionsKeepOnlyDistinctPointsAndAHull(t *testing.T) {
	cook := func(positions ...float32) (c resource.CookedCollision, err error) {
		payload, err := resource.Pack(&resource.Geometry{Primitives: []resource.Primitive{{Topology: resource.Triangles, Positions: positions}}})
		if err == nil {
			payload, err = mesh.Cooker().Cook(t.Context(), &cooker.Job{Payload: payload, Variant: resource.TextureVariant(resource.UsageCollision, "", 0)})
		}
		if err == nil {
			_, err = resource.Unpack(payload, &c)
		}
		return c, err
	}
	// Two sides of a tetrahedron, without indices, and a triangle with a point twice.
	c, err := cook(0, 0, 0, 1, 0, 0, 0, 1, 0 /**/, 0, 0, 0, 0, 0, 1, 1, 0, 0 /**/, 9, 9, 9, 9, 9, 9, 0, 0, 0)
	if err != nil || len(c.Positions) != 4*3 || len(c.Indices) != 2*3 || len(c.Hull) != 4*3 {
		t.Errorf("it gives %v, %v", c, err)
	}
	if _, err := cook(0, 0, 0, 1, 0, 0, 2, 0, 0); err == nil {
		t.Error("a line is taken for a collider")
	}
}
