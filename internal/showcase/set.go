// Package showcase generates the scenes on which the renderer is tested and timed.
// They depend only on fixed seeds. A Set serves the goroutine of its renderer.
package showcase

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Set is a scene with its assets, its lights and a camera. The first failure is kept
// in Err, and what failed is left out.
type Set struct {
	render.Snapshot
	Camera    render.Camera
	Objects   []render.Handle
	Places    []space.Transform // where each object was added
	Triangles int               // of all objects, at full detail
	Err       error

	renderer  *render.Renderer
	random    *rand.Rand
	textures  map[resource.Ref]*render.Texture
	triangles map[*render.Mesh]int
	release   []func()
}

// New returns an empty set under a sun and a sky.
func New(r *render.Renderer) *Set {
	s := &Set{
		renderer: r, random: rand.New(rand.NewPCG(8, 8)),
		textures: map[resource.Ref]*render.Texture{}, triangles: map[*render.Mesh]int{},
	}
	s.Scene = new(render.Scene)
	s.Lights = []render.Light{{Direction: space.Vec{0.7, -0.75, -0.35}, Intensity: space.Vec{4, 3.7, 3.2}}}
	s.Sky = render.Sky{Zenith: space.Vec{0.16, 0.27, 0.55}, Horizon: space.Vec{0.5, 0.55, 0.62}, Ground: space.Vec{0.16, 0.15, 0.14}, Backdrop: space.Vec{1, 1, 1}}
	return s
}

// Close releases all that the set made.
func (s *Set) Close() {
	s.Scene.Destroy()
	for _, release := range slices.Backward(s.release) {
		release()
	}
}

// Look points the camera.
func (s *Set) Look(from, at space.Vec) {
	pose := space.Compose(from, space.Facing(at.Sub(from), space.Vec{0, 1, 0}), space.Vec{1, 1, 1})
	s.Camera = render.Camera{Transform: pose, FOV: 0.8, Near: 0.05, Exposure: 1}
}

func keep[T interface{ Destroy() }](s *Set, made T, err error) T {
	if s.Err = cmp.Or(s.Err, err); err == nil {
		s.release = append(s.release, made.Destroy)
	}
	return made
}

// Mesh cooks and loads a primitive.
func (s *Set) Mesh(p resource.Primitive) *render.Mesh {
	cooked, err := Cook(p, resource.Ref{})
	if err != nil {
		return keep[*render.Mesh](s, nil, err)
	}
	m, err := s.renderer.NewMesh(cooked)
	s.triangles[m] = cooked.Primitives[0].LODs[0].Len() / 3
	return keep(s, m, err)
}

// Slot generates and loads a texture.
func (s *Set) Slot(side int, usage resource.Usage, pattern Pattern) *resource.Slot {
	t, err := s.renderer.NewTexture(Texture(side, usage, pattern))
	slot := resource.Default[resource.Slot]()
	slot.Texture.GUID[0] = byte(len(s.textures) + 1)
	s.textures[slot.Texture] = keep(s, t, err)
	return &slot
}

// Plain returns a material without textures.
func Plain(r, g, b, metallic, roughness float32) resource.Material {
	m := resource.Default[resource.Material]()
	m.BaseColor, m.Metallic, m.Roughness = [4]float32{r, g, b, 1}, metallic, roughness
	return m
}

// Tiled returns a material with maps of colour, normal and roughness.
func (s *Set) Tiled(side int) resource.Material {
	m := Plain(1, 1, 1, 0, 1)
	m.BaseColorTexture, m.NormalTexture = s.Slot(side, resource.UsageColor, TileColor), s.Slot(side, resource.UsageNormal, TileNormal)
	m.MetallicRoughnessTexture = s.Slot(side, resource.UsageData, TileFinish)
	return m
}

// Paint loads a material.
func (s *Set) Paint(m resource.Material) *render.Material {
	made, err := s.renderer.NewMaterial(&m, s.textures)
	return keep(s, made, err)
}

// Add adds an object, whose id is its number from 1.
func (s *Set) Add(mesh *render.Mesh, paint *render.Material, at space.Transform) render.Handle {
	h := s.Scene.Add(render.Object{Mesh: mesh, Materials: []*render.Material{paint}, Transform: at, ID: uint32(len(s.Objects) + 1)})
	s.Objects, s.Places, s.Triangles = append(s.Objects, h), append(s.Places, at), s.Triangles+s.triangles[mesh]
	return h
}

// between returns a random number.
func (s *Set) between(low, high float32) float32 { return low + (high-low)*s.random.Float32() }

// hue returns a random, strong colour.
func (s *Set) hue() (c space.Vec) {
	angle := 2 * math.Pi * s.random.Float64()
	for i := range c {
		c[i] = float32(0.55 + 0.45*math.Cos(angle+2*math.Pi*float64(i)/3))
	}
	return c
}

// turned returns a transform with a random turn about +Y.
func (s *Set) turned(x, y, z, scale float32) space.Transform {
	return space.Compose(space.Vec{x, y, z}, space.Turn(space.Vec{0, 1, 0}, s.between(0, 2*math.Pi)), space.Vec{scale, scale, scale})
}

// Dusk dims the sun and the sky, and scatters lights of a range over a square of the
// ground. Every fourth is a spot.
func (s *Set) Dusk(lights int, half, reach float32) {
	s.Lights[0].Intensity = s.Lights[0].Intensity.Scale(0.08)
	s.Sky.Zenith, s.Sky.Horizon, s.Sky.Ground = s.Sky.Zenith.Scale(0.1), s.Sky.Horizon.Scale(0.1), s.Sky.Ground.Scale(0.1)
	for i := range lights {
		l := render.Light{
			Kind: render.Point, Position: space.Vec{s.between(-half, half), reach * s.between(0.15, 0.5), s.between(-half, half)},
			Intensity: s.hue().Scale(reach * reach / 6), Range: reach,
		}
		if i%4 == 0 {
			l.Kind, l.Direction, l.InnerCone, l.OuterCone, l.Intensity = render.Spot, space.Vec{s.between(-1, 1), -1, s.between(-1, 1)}, 0.3, 0.6, l.Intensity.Scale(3)
		}
		s.Lights = append(s.Lights, l)
	}
}
