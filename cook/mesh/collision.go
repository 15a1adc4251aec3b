package mesh

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/collide"
	"github.com/gibbon-engine/gibbon/resource"
)

// cookCollision keeps only the triangles, at full precision, and adds their convex hull.
func cookCollision(geometry *resource.Geometry) ([]byte, error) {
	for i := range geometry.Primitives {
		p := newPart(&geometry.Primitives[i])
		if err := check(p, i); err != nil {
			return nil, err
		}
		geometry.Primitives[i].Indices = p.indices // It may have had none.
	}
	var cooked resource.CookedCollision
	cooked.Positions, cooked.Indices = collide.Weld(geometry.Primitives)
	if cooked.Hull = collide.Hull(cooked.Positions); len(cooked.Hull) == 0 {
		return nil, diag.Errorf("mesh.value", "a collider uses this mesh, which has no triangle with an area").
			Fix("give the collider another mesh, or the shape box, sphere or capsule")
	}
	return resource.Pack(&cooked)
}
