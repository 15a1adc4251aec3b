package showcase

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

func slab(x, y, z float32, half space.Vec) space.Transform {
	return space.Compose(space.Vec{x, y, z}, space.NoTurn(), half)
}

// Yard returns a few metres of floor with one of each kind of solid material, and a fence.
func Yard(r *render.Renderer) *Set {
	s := New(r)
	tiled := s.Paint(s.Tiled(128))
	s.Add(s.Mesh(Square(4)), tiled, At(0, 0, 0, 6))
	s.Add(s.Mesh(Box()), s.Paint(Plain(0.7, 0.68, 0.62, 0, 0.9)), slab(0.5, 0.8, -2.2, space.Vec{2.2, 0.8, 0.15}))

	coated, velvet, tinted := Plain(0.6, 0.02, 0.02, 0.5, 0.5), Plain(0.03, 0.03, 0.25, 0, 0.9), Plain(0.02, 0.02, 0.02, 0, 0.3)
	coated.Clearcoat = &resource.Clearcoat{Factor: 1, Roughness: 0.05}
	velvet.Sheen = &resource.Sheen{Color: [3]float32{0.7, 0.6, 1}, Roughness: 0.5}
	tinted.Specular = &resource.Specular{Factor: 1, Color: [3]float32{0.5, 4, 1}}
	ball := s.Mesh(Rock(16, 0, 0))
	for i, m := range []resource.Material{Plain(1, 0.77, 0.34, 1, 0.25), Plain(0.8, 0.8, 0.8, 0, 0.6), coated, velvet, tinted} {
		s.Add(ball, s.Paint(m), At(1.05*float32(i)-2.1, 0.45, 0.6, 0.45))
	}
	s.Add(s.Mesh(Vase(32, 1)), s.Paint(Plain(0.1, 0.35, 0.5, 0, 0.25)), slab(1.6, 0.9, -1.2, space.Vec{-0.9, 0.9, 0.9}))

	fence := Plain(1, 1, 1, 0, 0.7)
	fence.AlphaMode, fence.DoubleSided, fence.BaseColorTexture = "mask", true, s.Slot(64, resource.UsageColor, Lattice)
	s.Add(s.Mesh(Square(1)), s.Paint(fence), space.Compose(space.Vec{-2.4, 0.9, -0.6}, space.Facing(space.Vec{0, 1, 0}, space.Vec{-0.6, 0, 1}), space.Vec{0.9, 0.9, 0.9}))
	s.Look(space.Vec{1.6, 2.9, 5}, space.Vec{-0.2, 0.4, -0.3})
	return s
}

// Plaza returns 3 million triangles in 60 metres square, at dusk, with 1,000 lights
// that each reach 3 metres. The camera sees nearly all of it.
func Plaza(r *render.Renderer) *Set {
	const half, rows = 30, 14
	s := New(r)
	tiled := s.Tiled(1024)
	s.Add(s.Mesh(Square(half/2)), s.Paint(tiled), At(0, 0, 0, half+2))
	var meshes []*render.Mesh
	var paints []*render.Material
	for i := range 14 {
		meshes = append(meshes, s.Mesh(Rock(62, 0.5, float64(i))), s.Mesh(Vase(62, float64(i))))
		for range 4 {
			m, c := tiled, s.hue().Lerp(space.Vec{1, 1, 1}, 0.5)
			m.BaseColor, m.Metallic = [4]float32{c[0], c[1], c[2], 1}, float32(len(paints)%3/2)
			paints = append(paints, s.Paint(m))
		}
	}
	for i := range rows * rows {
		size := s.between(0.8, 1.5)
		x, z := (float32(i%rows)+s.between(0.2, 0.8))/rows, (float32(i/rows)+s.between(0.2, 0.8))/rows
		s.Add(meshes[s.random.IntN(len(meshes))], paints[s.random.IntN(len(paints))], s.turned(half*(2*x-1), 0.85*size, half*(2*z-1), size))
	}
	s.Dusk(1000, half, 3)
	s.Look(space.Vec{0, 11, 40}, space.Vec{0, 0, 11})
	return s
}

// Field returns 100,000 crates and stones in 400 metres square, under the sun, seen from the middle.
func Field(r *render.Renderer) *Set {
	const half, count = 200, 100_000
	s := New(r)
	tiled := s.Tiled(1024)
	s.Add(s.Mesh(Square(half/2)), s.Paint(tiled), At(0, 0, 0, half))
	meshes := []*render.Mesh{s.Mesh(Box()), s.Mesh(Rock(10, 0.6, 1)), s.Mesh(Box()), s.Mesh(Rock(10, 0.6, 2))}
	var paints []*render.Material
	for range 8 {
		m, c := tiled, s.hue()
		m.BaseColor = [4]float32{c[0], c[1], c[2], 1}
		paints = append(paints, s.Paint(m))
	}
	for range count - 1 {
		size := s.between(0.12, 0.35)
		s.Add(meshes[s.random.IntN(len(meshes))], paints[s.random.IntN(len(paints))], s.turned(s.between(-half, half), 0.8*size, s.between(-half, half), size))
	}
	s.Look(space.Vec{0, 5, 0}, space.Vec{6, 0, -20})
	return s
}
