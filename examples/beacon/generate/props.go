package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

func props(files *craft.Files) {
	single := func(file, name string, draw func(pen)) {
		m, p := newModel(), newPen()
		draw(p)
		m.node(name, p)
		m.Finish(files, "models/"+file)
	}
	single("crate", "Crate", crate)
	single("barrel", "Barrel", barrel)
	single("lighthouse", "Tower", lighthouse)
	single("gull", "Gull", gull)
	single("boat", "Boat", boat)
	single("ember", "Ember", func(p pen) {
		rings := []ring{{0, 0.42, 0xffe27a}, {0.13, 0.14, 0xffb52e}, {0.22, -0.06, 0xff8a1f}, {0.15, -0.22, 0xff5e1f}, {0, -0.28, 0}}
		p.glowing().rough(6, func(r, side int) space.Vec {
			sin, cos := craft.Turn(float64(side)/6 + 0.04*float64(r))
			return craft.Vec(rings[r].radius*sin, rings[r].y, rings[r].radius*cos)
		}, 0.12, rings...)
	})

	smooth := func(file, name string, s craft.Shape) {
		m := newModel()
		m.Add("nodes", craft.Object{"name": name, "mesh": m.Mesh(name, s, m.material(name))})
		m.Finish(files, "models/"+file)
	}
	smooth("halo", "Halo", craft.Sphere(8))
	smooth("beam", "Beam", craft.Lathe(16, 2, func(v float64) (float64, float64) { return 2.6 - 2.3*v, 24 * (1 - v) }))
	smooth("sea", "Sea", craft.Lathe(12, 3, func(v float64) (float64, float64) { return 1500 * v * v * v, 0 }))
}

// crate is a cube of one metre.
func crate(p pen) {
	p.box(0.9, 0.9, 0.9, wood)
	for _, axis := range [...]pen{p, p.turned(0, math.Pi/2, 0), p.turned(0, 0, math.Pi/2)} {
		for corner := range 4 {
			axis.at(0, float64(corner/2)*0.86-0.43, float64(corner%2)*0.86-0.43).box(0.99, 0.14, 0.14, 0x9c6238)
		}
	}
	for _, face := range [...]pen{p, p.turned(0, math.Pi/2, 0), p.turned(math.Pi/2, 0, 0)} {
		face.turned(0, 0, math.Pi/4).box(1.1, 0.13, 0.96, 0xb0743f)
	}
}

func barrel(p pen) {
	p.spin(10, ring{0, 0.41, darkWood}, ring{0.27, 0.41, wood}, ring{0.28, 0.45, wood}, ring{0.32, 0.45, wood}, ring{0.36, 0.27, navy}, ring{0.38, 0.19, wood},
		ring{0.4, 0, wood}, ring{0.38, -0.19, navy}, ring{0.36, -0.27, wood}, ring{0.32, -0.45, darkWood}, ring{0, -0.45, 0})
}

func gull(p pen) {
	p.turned(-math.Pi/2, 0, 0).spin(5, ring{0, 0.42, gold}, ring{0.05, 0.28, white}, ring{0.11, 0.1, white}, ring{0, -0.4, 0})
	for _, side := range [...]float64{-1, 1} {
		p.at(0.24*side, 0.08, 0).turned(0, 0, 0.35*side).box(0.42, 0.02, 0.22, white)
		p.at(0.6*side, 0.11, 0.05).turned(0, -0.3*side, -0.25*side).box(0.38, 0.02, 0.14, stone)
	}
}

// boat has its bow toward -Z, and its waterline at the origin.
func boat(p pen) {
	rings := []ring{{0, 0.25, wood}, {0.85, 0.25, darkWood}, {0.9, 0.55, cream}, {1, 0.55, cream}, {0.97, 0.36, red}, {0.6, -0.2, 0}}
	p.rough(10, func(r, side int) space.Vec {
		sin, cos := craft.Turn(float64(side) / 10)
		return craft.Vec(0.8*sin*(1+0.25*cos)*rings[r].radius, rings[r].y*(1+0.35*cos*cos), min(2*cos, 1.5)*rings[r].radius)
	}, 0, rings...)
	mast := p.at(0, 0, -0.5)
	mast.spin(5, ring{0, 3.9, darkWood}, ring{0.05, 3.9, darkWood}, ring{0.07, 0.2, 0})
	cloth := func(color int, a, b, c space.Vec) {
		mast.face(craft.RGB(color), a, b, c)
		mast.face(craft.RGB(color), c, b, a)
	}
	v := craft.Vec
	cloth(cream, v(0, 3.6, 0.08), v(0, 1, 0.08), v(0.5, 1.1, 1.9))
	cloth(gold, v(0, 3.3, -0.08), v(0.25, 1, -0.15), v(0, 0.85, -1.4))
	cloth(red, v(0, 3.95, 0), v(0, 3.68, 0), v(0.1, 3.8, 0.6))
	p.glowing().at(0, 0.95, 1.4).ball(0.15, 6, 0xffd980)
}

// lighthouse has its door toward +Z, and its lamp 5.9 m up.
func lighthouse(p pen) {
	p.spin(12, ring{0, 5.3, navy}, ring{1.4, 5.3, navy}, ring{1.4, 5.15, cream}, ring{0.95, 4.8, red}, ring{1.06, 3.75, cream}, ring{1.17, 2.7, red},
		ring{1.28, 1.65, cream}, ring{1.42, 0.4, stone}, ring{1.6, 0.4, stone}, ring{1.7, -0.2, 0})
	p.spin(12, ring{0, 7.5, red}, ring{0.45, 7, red}, ring{1.1, 6.55, navy}, ring{1.05, 6.45, navy}, ring{0, 6.45, 0})
	p.at(0, 7.55, 0).ball(0.13, 6, gold)
	p.spin(12, ring{1.3, 5.78, navy}, ring{1.37, 5.78, navy}, ring{1.37, 5.72, navy}, ring{1.3, 5.72, navy}, ring{1.3, 5.78, 0})
	p.spin(6, ring{0, 5.6, gold}, ring{0.4, 5.65, gold}, ring{0.2, 5.3, 0})
	for i := range 12 {
		around := p.turned(0, (float64(i)+0.5)*math.Pi/6, 0)
		around.at(0, 5.52, 1.33).box(0.05, 0.45, 0.05, navy)
		if i%2 == 0 {
			around.at(0, 5.9, 0.78).box(0.08, 1.2, 0.08, navy)
		}
	}
	p.at(0, 0.85, 1.3).box(0.86, 1.5, 0.3, navy)
	p.at(0, 0.8, 1.34).box(0.66, 1.36, 0.3, darkWood)
	p.at(0, 0.1, 1.7).box(1.2, 0.2, 0.6, stone)
	for _, y := range [...]float64{3.2, 4.25} {
		window := p.at(0, y, 1.37-0.105*y)
		window.box(0.4, 0.54, 0.14, navy)
		window.glowing().box(0.26, 0.4, 0.17, 0xffd980)
	}
}

func fir(p pen) {
	p.spin(5, ring{0.13, 0.9, darkWood}, ring{0.2, -0.1, 0})
	for i, color := range [...]int{pine, 0x3b8c5c, 0x4fa05e} {
		y, r := 0.8+0.7*float64(i), 1.05-0.24*float64(i)
		p.turned(0, float64(i), 0).spin(7, ring{0, y + 1.3, color}, ring{r, y, 0x24594d}, ring{0, y + 0.1, 0})
	}
}

func maple(p pen) {
	p.spin(5, ring{0.11, 1.6, darkWood}, ring{0.15, 0.4, darkWood}, ring{0.25, -0.1, 0})
	lump(p.at(0, 2.1, 0), 1, 0xf08a3c, 1)
	lump(p.at(0.65, 1.6, 0.25), 0.62, 0xf5a93f, 2)
	lump(p.at(-0.6, 1.7, 0.3), 0.55, 0xe56b3a, 3)
}

// lump is an uneven ball: a rock, or a crown of leaves.
func lump(p pen, radius float64, color, seed int) {
	rings := []ring{{0, 0.85, color}, {0.6, 0.68, color}, {1, 0.15, color}, {0.85, -0.45, color}, {0, -0.8, 0}}
	p.rough(7, func(r, side int) space.Vec {
		sin, cos := craft.Turn((float64(side) + 0.5*float64(r)) / 7)
		out := rings[r].radius * (0.85 + 0.3*craft.Random(r, side, seed))
		return craft.Vec(out*sin, rings[r].y+0.15*rings[r].radius*craft.Random(side, r, seed), out*cos).Scale(float32(radius))
	}, 0, rings...)
}

func tuft(p pen) {
	for i := range 4 {
		p.turned(0, 1.7*float64(i), 0).at(0, 0, 0.06).turned(0.35, 0, 0).spin(3, ring{0, 0.22 + 0.05*float64(i), 0x9ccb52}, ring{0.05, -0.02, 0})
	}
}

func flower(p pen, color int) {
	p.spin(3, ring{0.012, 0.24, moss}, ring{0.02, 0, 0})
	p.at(0, 0.25, 0).turned(0.3, 0, 0).spin(5, ring{0, 0.03, gold}, ring{0.035, 0.015, color}, ring{0.11, 0.03, color}, ring{0, -0.04, 0})
}

func mushroom(p pen) {
	p.spin(5, ring{0.035, 0.2, cream}, ring{0.05, 0, 0})
	p.glowing().spin(6, ring{0, 0.31, 0x9ff5f0}, ring{0.1, 0.27, 0x4fd8e8}, ring{0.15, 0.18, 0x2a8fb8}, ring{0, 0.18, 0})
}

// cottage has its door toward +Z.
func cottage(p pen) {
	p.at(0, 0.8, 0).box(2.8, 1.6, 2.2, cream)
	p.at(0, 0.12, 0).box(2.9, 0.3, 2.3, stone)
	p.at(0, 1.6, 0).scaled(1, 0.75, 1).turned(math.Pi/4, 0, 0).box(2.79, 1.55, 1.55, cream)
	for _, side := range [...]float64{-1, 1} {
		p.at(0, 2, 0.68*side).turned(0.64*side, 0, 0).box(3.2, 0.13, 1.78, red)
	}
	p.at(0.8, 2.5, -0.3).box(0.4, 0.9, 0.4, stone)
	p.at(-0.6, 0.65, 1.12).box(0.62, 1.2, 0.1, darkWood)
	p.at(0.6, 0.9, 1.1).box(0.74, 0.64, 0.08, navy)
	for _, x := range [...]float64{0.44, 0.76} {
		p.at(x, 0.9, 1.11).glowing().box(0.26, 0.5, 0.09, 0xffd980)
	}
}
