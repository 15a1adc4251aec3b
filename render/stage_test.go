package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

const side = 32

// A stage is a renderer whose camera sees the square from -1 to 1 of the plane
// z = 0, from +Z, against black. Its test fails on any validation message.
type stage struct {
	*testing.T
	*Renderer
	Snapshot
	quad *Mesh
}

func newStage(t *testing.T) *stage {
	rendertest.Use(t)
	r, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	s := &stage{T: t, Renderer: r}
	s.Views = []View{{Viewport: s.viewport(), Camera: Camera{Transform: at(0, 0, 5), HalfHeight: 1, Near: 1, Far: 10, Exposure: 1, ToneMap: Neutral}, Without: Antialiasing | Occlusion | Shadows}}
	s.Scene = new(Scene)
	t.Cleanup(s.Scene.Destroy)
	s.quad = s.mesh(quad())
	return s
}

func (s *stage) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stage) viewport() *Viewport {
	v, err := s.NewViewport(side, side)
	s.check(err)
	s.Cleanup(v.Destroy)
	return v
}

func at(x, y, z float32) space.Transform { return scaled(space.Vec{x, y, z}, 1, 1) }

func scaled(origin space.Vec, x, y float32) space.Transform {
	return space.Compose(origin, [4]float32{3: 1}, space.Vec{x, y, 1})
}

func stream[T resource.Element](encoding resource.Encoding, values ...T) resource.Stream {
	return resource.Stream{Encoding: encoding, Scale: [4]float32{1, 1, 1, 1}, Data: gpu.Bytes(values)}
}

// quad returns the square that fills the stage, facing +Z, with its texture upright.
func quad() resource.CookedPrimitive {
	const plusX = 0x7ffe // with the handedness bit clear
	return resource.CookedPrimitive{
		Topology: resource.Triangles, Vertices: 4,
		Positions: stream[float32](resource.Float32, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0),
		Normals:   stream[uint32](resource.Oct16, 0, 0, 0, 0),
		Tangents:  stream[uint32](resource.Oct16, plusX, plusX, plusX, plusX),
		UVs:       []resource.Stream{stream[float32](resource.Float32, 0, 1, 1, 1, 1, 0, 0, 0)},
		LODs:      []resource.LOD{{Indices16: []uint16{0, 1, 2, 0, 2, 3}}},
	}
}

func (s *stage) mesh(p resource.CookedPrimitive) *Mesh {
	m, err := s.NewMesh(&resource.CookedMesh{Primitives: []resource.CookedPrimitive{p}})
	s.check(err)
	s.Cleanup(m.Destroy)
	return m
}

// textures holds what slots refer to, for the material that is made next.
type textures map[resource.Ref]*Texture

func (s *stage) slot(to textures, cooked resource.CookedTexture, body []byte) *resource.Slot {
	cooked.Mips, cooked.Faces, cooked.Layers = max(cooked.Mips, 1), 1, 1
	texture, err := s.NewTexture(&cooked, body)
	s.check(err)
	s.Cleanup(texture.Destroy)
	slot := resource.Default[resource.Slot]()
	slot.Texture.GUID[0] = byte(len(to) + 1)
	to[slot.Texture] = texture
	return &slot
}

func (s *stage) texel(to textures, r, g, b, a byte) *resource.Slot {
	return s.slot(to, resource.CookedTexture{Format: resource.FormatRGBA8, Width: 1, Height: 1}, []byte{r, g, b, a})
}

func unlit(r, g, b, a float32) resource.Material {
	m := matte(r, g, b)
	m.Unlit, m.BaseColor[3] = true, a
	return m
}

// matte returns a material that is Lambertian when it is lit and seen head on.
func matte(r, g, b float32) resource.Material {
	m := resource.Default[resource.Material]()
	m.BaseColor, m.Metallic, m.IOR = [4]float32{r, g, b, 1}, 0, 1
	return m
}

func (s *stage) add(mesh *Mesh, m resource.Material, with textures, transforms ...space.Transform) (last Handle) {
	material, err := s.NewMaterial(&m, with)
	s.check(err)
	s.Cleanup(material.Destroy)
	for _, t := range transforms {
		last = s.Scene.Add(Object{Mesh: mesh, Materials: []*Material{material}, Transform: t, ID: uint32(s.Scene.Len() + 1)})
	}
	return last
}

// show draws what was added, and clears the stage of objects.
func (s *stage) show() picture {
	s.check(s.Render(&s.Snapshot))
	s.Scene.Destroy()
	return s.capture(0)
}

func (s *stage) capture(view int) picture {
	m, err := s.Views[view].Viewport.Capture()
	s.check(err)
	return picture{s.T, m}
}

// draw draws a frame and keeps the objects.
func (s *stage) draw() picture {
	s.Helper()
	s.check(s.Render(&s.Snapshot))
	return s.capture(0)
}

// radiance draws a frame, and returns the green of each pixel before tone mapping.
func (s *stage) radiance() (green []float64) {
	s.Helper()
	s.check(s.Render(&s.Snapshot))
	pixels, err := s.Views[0].Viewport.CaptureRadiance()
	s.check(err)
	for _, p := range pixels {
		green = append(green, float64(p[1]))
	}
	return green
}

// passes draws a frame, and counts its passes of a name.
func (s *stage) passes(name string) (count int) {
	s.Helper()
	s.check(s.Render(&s.Snapshot))
	s.check(s.Finish())
	for _, p := range s.Times().Passes {
		count += int(flag(p.Name == name))
	}
	return count
}

// place returns the point of the stage that a pixel's middle shows.
func place(pixel int) (x, y float64) {
	return (float64(pixel%side)+0.5)/side*2 - 1, 1 - (float64(pixel/side)+0.5)/side*2
}

// ball returns a sphere of radius 1.
func (s *stage) ball() *Mesh {
	const rows = 24
	p := resource.CookedPrimitive{Topology: resource.Triangles, Vertices: (rows + 1) * 2 * rows, LODs: make([]resource.LOD, 1)}
	var positions []float32
	for i := range uint16(p.Vertices) {
		row, column := i/(2*rows), i%(2*rows)
		ring, y := math.Sincos(math.Pi * float64(row) / rows)
		x, z := math.Sincos(math.Pi * float64(column) / rows)
		positions = append(positions, float32(ring*x), float32(-y), float32(ring*z))
		if next := i - column + (column+1)%(2*rows); row < rows {
			p.LODs[0].Indices16 = append(p.LODs[0].Indices16, i, next, next+2*rows, i, next+2*rows, i+2*rows)
		}
	}
	normals, err := mesh.Octahedral(s.Context(), mesh.Attribute{Values: positions, Width: 3})
	s.check(err)
	p.Positions, p.Normals = stream(resource.Float32, positions...), stream(resource.Oct16, normals...)
	return s.mesh(p)
}

type picture struct {
	*testing.T
	*image.RGBA
}

// at returns the pixel at a place from -1 to 1.
func (p picture) at(x, y float64) color.RGBA { return p.RGBAAt(int((x+1)/2*side), int((1-y)/2*side)) }

// want checks the linear colour at a place from -1 to 1, to within 2 of 255 in sRGB.
func (p picture) want(what string, x, y float64, linear ...float64) {
	p.Helper()
	c := p.at(x, y)
	for i, got := range []uint8{c.R, c.G, c.B} {
		v := linear[i%len(linear)]
		want := 255 * 12.92 * v
		if v > 0.0031308 {
			want = 255 * (1.055*math.Pow(v, 1/2.4) - 0.055)
		}
		if math.Abs(float64(got)-want) > 2 {
			p.Errorf("%s: channel %d at (%v, %v) is %d, want %.1f", what, i, x, y, got, want)
		}
	}
}
