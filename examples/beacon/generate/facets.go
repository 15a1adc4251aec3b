package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

// The palette, in sRGB.
const (
	grass, moss, pine      = 0x86b84a, 0x5f9e4a, 0x2f7a5a
	sand, clay, stone      = 0xf0d49a, 0xb9866a, 0x8f8aa0
	wood, darkWood         = 0xc98f52, 0x7a4f38
	red, cream, navy, gold = 0xdb4437, 0xfaf0dc, 0x27334f, 0xffbf2e
	skin, white            = 0xffcfa6, 0xffffff
)

// The materials. The project maps each to one that all models share.
const (
	paint = "Paint" // lit, in the vertices' colours
	glow  = "Glow"  // unlit
)

type vertex struct {
	position space.Vec
	color    [4]uint8
	joint    uint8
}

type part struct {
	vertices []vertex
	indices  []uint16
	known    map[vertex]uint16
}

// A pen draws flat facets into a mesh. Its methods that return a pen leave it as it was.
type pen struct {
	parts    map[string]*part
	place    space.Transform
	material string
	joint    uint8
}

func newPen() pen { return pen{parts: map[string]*part{}, place: space.Identity(), material: paint} }

func (p pen) then(at space.Vec, q space.Quat, scale space.Vec) pen {
	p.place = p.place.Mul(space.Compose(at, q, scale))
	return p
}

func (p pen) at(x, y, z float64) pen {
	return p.then(craft.Vec(x, y, z), space.NoTurn(), craft.Vec(1, 1, 1))
}

func (p pen) turned(x, y, z float64) pen {
	return p.then(space.Vec{}, space.FromEuler(craft.Vec(x, y, z)), craft.Vec(1, 1, 1))
}

func (p pen) scaled(x, y, z float64) pen {
	return p.then(space.Vec{}, space.NoTurn(), craft.Vec(x, y, z))
}

func (p pen) glowing() pen {
	p.material = glow
	return p
}

func (p pen) on(joint uint8) pen {
	p.joint = joint
	return p
}

// face draws a convex polygon, whose corners go counter-clockwise.
func (p pen) face(color space.Vec, corners ...space.Vec) {
	to := p.parts[p.material]
	if to == nil {
		to = &part{known: map[vertex]uint16{}}
		p.parts[p.material] = to
	}
	v := vertex{color: [4]uint8{3: 255}, joint: p.joint}
	for i, c := range color {
		v.color[i] = craft.Level(float32(math.Pow(float64(c), 2.2)))
	}
	for i := 2; i < len(corners); i++ {
		a, b, c := corners[0], corners[i-1], corners[i]
		if b.Sub(a).Cross(c.Sub(a)).Length() < 1e-7 {
			continue
		}
		for _, corner := range [...]space.Vec{a, b, c} {
			v.position = p.place.Point(corner)
			index, ok := to.known[v]
			if !ok {
				index = uint16(len(to.vertices))
				to.known[v], to.vertices = index, append(to.vertices, v)
			}
			to.indices = append(to.indices, index)
		}
	}
}

// A ring is a circle about Y, with the colour of the band below it.
type ring struct {
	radius, y float64
	color     int
}

// spin joins rings, given from the top down.
func (p pen) spin(sides int, rings ...ring) {
	p.rough(sides, func(r, side int) space.Vec {
		sin, cos := craft.Turn((float64(side) + 0.5) / float64(sides))
		return craft.Vec(rings[r].radius*sin, rings[r].y, rings[r].radius*cos)
	}, 0, rings...)
}

// rough joins rings whose corners lie anywhere, and shades each facet by chance, up to mottle.
func (p pen) rough(sides int, corner func(ring, side int) space.Vec, mottle float64, rings ...ring) {
	for r := range len(rings) - 1 {
		for side := range sides {
			next := (side + 1) % sides
			color := craft.RGB(rings[r].color).Scale(float32(1 - mottle*craft.Random(r, side, sides)))
			p.face(color, corner(r, side), corner(r+1, side), corner(r+1, next), corner(r, next))
		}
	}
}

// box draws one with those sides, about the origin.
func (p pen) box(x, y, z float64, color int) {
	const r = math.Sqrt2 / 2
	p.scaled(x, y, z).spin(4, ring{0, 0.5, color}, ring{r, 0.5, color}, ring{r, -0.5, color}, ring{0, -0.5, color})
}

func (p pen) ball(radius float64, sides, color int) {
	rings := make([]ring, sides/2+2)
	for i := range rings {
		sin, cos := craft.Turn(float64(i) / float64(2*len(rings)-2))
		rings[i] = ring{radius * sin, radius * cos, color}
	}
	rings[len(rings)-1].radius = 0
	p.spin(sides, rings...)
}

// A model is a glTF file of what pens drew.
type model struct {
	craft.Model
	materials map[string]int
}

func newModel() *model { return &model{materials: map[string]int{}} }

func (m *model) material(name string) int {
	if _, ok := m.materials[name]; !ok {
		m.materials[name] = m.Add("materials", craft.Object{"name": name, "pbrMetallicRoughness": craft.Object{"metallicFactor": 0}})
	}
	return m.materials[name]
}

// mesh adds a drawing. It has no normals, so the cook gives it flat ones.
func (m *model) mesh(name string, p pen, skinned bool) int {
	var primitives []craft.Object
	for _, material := range [...]string{paint, glow} {
		part := p.parts[material]
		if part == nil {
			continue
		}
		var positions []space.Vec
		var colors, joints, weights [][4]uint8
		for _, v := range part.vertices {
			positions, colors = append(positions, v.position), append(colors, v.color)
			joints, weights = append(joints, [4]uint8{v.joint}), append(weights, [4]uint8{255})
		}
		normalized := craft.Object{"normalized": true}
		attributes := craft.Object{"COLOR_0": craft.Accessor(&m.Model, colors, craft.Byte, "VEC4", normalized)}
		if skinned {
			attributes["JOINTS_0"] = craft.Accessor(&m.Model, joints, craft.Byte, "VEC4", nil)
			attributes["WEIGHTS_0"] = craft.Accessor(&m.Model, weights, craft.Byte, "VEC4", normalized)
		}
		primitives = append(primitives, m.Primitive(positions, part.indices, m.material(material), attributes))
	}
	return m.Add("meshes", craft.Object{"name": name, "primitives": primitives})
}

// node adds a drawing with a node of its own.
func (m *model) node(name string, p pen) int {
	return m.Add("nodes", craft.Object{"name": name, "mesh": m.mesh(name, p, false)})
}
