// Package collide makes the geometry of colliders: triangles without their attributes,
// convex hulls, and the triangles of the simple shapes. Points are 3 numbers each, and
// triangles 3 indices, counter-clockwise from outside.
//
// All functions are pure, and give the same numbers on any machine.
package collide

import (
	"math"

	"github.com/gibbon-engine/gibbon/resource"
)

// Weld joins the triangles of primitives, with one point for each distinct position, and
// leaves out those that have a point twice. Indices must be in range.
func Weld(primitives []resource.Primitive) (positions []float32, indices []uint32) {
	known := map[[3]float32]uint32{}
	for i := range primitives {
		p := &primitives[i]
		for t := p.Indices; p.Topology == resource.Triangles && len(t) >= 3; t = t[3:] {
			a, b, c := [3]float32(p.Positions[3*t[0]:]), [3]float32(p.Positions[3*t[1]:]), [3]float32(p.Positions[3*t[2]:])
			if a == b || b == c || c == a {
				continue
			}
			for _, point := range [...][3]float32{a, b, c} {
				index, ok := known[point]
				if !ok {
					index = uint32(len(positions) / 3)
					known[point], positions = index, append(positions, point[:]...)
				}
				indices = append(indices, index)
			}
		}
	}
	return positions, indices
}

// Triangles returns the surface of a box, a sphere or a capsule in its node's space, and
// nothing for the shapes that come from a mesh.
func Triangles(c *resource.Collider) (positions []float32, indices []uint32) {
	add := func(x, y, z float32) {
		positions = append(positions, c.Center[0]+float32(x), c.Center[1]+float32(y), c.Center[2]+float32(z))
	}
	switch c.Shape {
	case resource.ShapeBox:
		for i := range 8 {
			add(c.Size[0]*(float32(i&1)-0.5), c.Size[1]*(float32(i>>1&1)-0.5), c.Size[2]*(float32(i>>2)-0.5))
		}
	case resource.ShapeSphere, resource.ShapeCapsule:
		var half float32
		if c.Shape == resource.ShapeCapsule {
			half = max(float32(c.Height/2)-c.Radius, 0)
		}
		// Of the multiples of 30 degrees.
		const root = 0.8660254
		sine := [...]float32{0, 0.5, root, 1, root, 0.5, 0, -0.5, -root, -1, -root, -0.5}
		for ring := range 4 {
			r, y := float32(c.Radius*sine[ring+3]), half+float32(c.Radius*sine[ring])
			for i := range sine {
				add(r*sine[i], y, r*sine[(i+3)%12])
				add(r*sine[i], -y, r*sine[(i+3)%12])
			}
		}
	}
	return positions, hull(positions, math.MaxInt)
}
