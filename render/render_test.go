package render

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestInstancesDepthAndTwoViewports(t *testing.T) {
	s := newStage(t)
	perspective := Camera{Transform: at(0, 0, 2), FOV: math.Pi / 2, Near: 0.1, Exposure: 1, ToneMap: Neutral}
	s.Views = append(s.Views, View{Viewport: s.viewport(), Camera: perspective})
	s.add(s.quad, unlit(0.5, 0, 0, 1), nil, scaled(space.Vec{-0.5, 0.5, 1}, 0.25, 0.25), scaled(space.Vec{0.5, -0.5, -1}, 0.25, 0.25))
	s.add(s.quad, unlit(0, 0.25, 0, 1), nil, at(0, 0, 0))
	p := s.show()
	p.want("the near instance", -0.5, 0.5, 0.5, 0, 0)
	p.want("the hidden instance", 0.5, -0.5, 0, 0.25, 0)
	p = s.capture(1)
	p.want("the near instance in perspective", -0.7, 0.7, 0.5, 0, 0)
	p.want("inside the far square", 0.45, 0, 0, 0.25, 0)
	p.want("beside it", 0.55, 0, 0)
}

func TestBackFacesAndMirroredTransforms(t *testing.T) {
	s := newStage(t)
	s.Lights = []Light{{Direction: space.Vec{0, 0, -1}, Intensity: space.Vec{math.Pi, math.Pi, math.Pi}}}
	turned := func(x, y float32) space.Transform {
		return space.Compose(space.Vec{x, y, 0}, [4]float32{0, 1, 0, 0}, space.Vec{0.4, 0.4, 1})
	}
	m := matte(0.5, 0.5, 0.5)
	s.add(s.quad, m, nil, turned(-0.5, 0.5), scaled(space.Vec{0.5, 0.5, 0}, -0.4, 0.4))
	m.DoubleSided = true
	s.add(s.quad, m, nil, turned(-0.5, -0.5), scaled(space.Vec{0.5, -0.5, 0}, -0.4, 0.4))
	p := s.show()
	p.want("a back face", -0.5, 0.5, 0)
	p.want("a mirrored front face", 0.5, 0.5, 0.5)
	p.want("a double-sided back face", -0.5, -0.5, 0.5)
	p.want("a mirrored double-sided front face", 0.5, -0.5, 0.5)
}

func TestAlphaModes(t *testing.T) {
	s := newStage(t)
	for _, c := range []struct {
		mode        string
		alpha, want float32
	}{{"opaque", 0, 0.6}, {"mask", 0.49, 0}, {"mask", 0.5, 0.6}, {"blend", 0.25, 0.15}} {
		m := unlit(0.6, 0.6, 0.6, c.alpha)
		m.AlphaMode = c.mode
		s.add(s.quad, m, nil, at(0, 0, 0))
		s.show().want(c.mode, 0, 0, float64(c.want))
	}
	near, far := unlit(0.6, 0, 0, 0.5), unlit(0, 0.6, 0, 0.5)
	near.AlphaMode, far.AlphaMode = "blend", "blend"
	s.add(s.quad, near, nil, at(0, 0, 1))
	s.add(s.quad, far, nil, at(0, 0, -1))
	s.show().want("the nearer of two blended over the farther", 0, 0, 0.3, 0.15, 0)
}

func TestEdgesAreAntialiasedEvenWhenBright(t *testing.T) {
	s := newStage(t)
	s.Views[0].Without = 0
	s.add(s.quad, unlit(1000, 1000, 1000, 1), nil, at(1+1.0/side, 0, 0))
	s.show().want("a half-covered pixel, as bright as 1", 0, 0, 0.88)
}

func TestPointsAndLinesWithoutNormalsAreUnlit(t *testing.T) {
	s := newStage(t)
	const mid = 1.0 / side // of a pixel
	p := resource.CookedPrimitive{
		Topology: resource.Lines, Vertices: 3, LODs: []resource.LOD{{Indices32: []uint32{0, 1}}},
		Positions: stream[float32](resource.Float32, -1, -mid, 0, 1, -mid, 0, 0.5+mid, 0.5-mid, 0),
	}
	s.add(s.mesh(p), matte(0.5, 0, 0), nil, at(0, 0, 0))
	p.Topology, p.LODs[0].Indices32 = resource.Points, []uint32{2}
	s.add(s.mesh(p), matte(0, 0.5, 0), nil, at(0, 0, 0))
	got := s.show()
	got.want("the line", 0, 0, 0.5, 0, 0)
	got.want("the point", 0.5, 0.5, 0, 0.5, 0)
}

func TestQuantizedStreamsAndVertexColours(t *testing.T) {
	s := newStage(t)
	p := quad()
	p.Positions = stream[uint16](resource.Unorm16, 0, 0, 0, 0, 65535, 0, 0, 0, 65535, 65535, 0, 0, 0, 65535, 0, 0)
	p.Positions.Offset, p.Positions.Scale = [4]float32{0, -1}, [4]float32{1, 2}
	for _, colors := range []resource.Stream{
		stream(resource.Unorm8, bytes.Repeat([]byte{51, 102, 153, 255}, 4)...),
		stream(resource.Unorm16, bytes.Repeat([]byte{51, 51, 102, 102, 153, 153, 255, 255}, 4)...),
	} {
		p.Colors = []resource.Stream{colors}
		s.add(s.mesh(p), unlit(1, 1, 0.5, 1), nil, at(0, 0, 0))
		got := s.show()
		got.want(string(colors.Encoding), 0.5, -0.9, 0.2, 0.4, 0.3)
		got.want("beside the mesh", -0.1, 0, 0)
	}
}

// block packs fields, given as value and width, from the lowest bit up.
func block(fields ...int64) []byte {
	var bits big.Int
	var used uint
	for i := 0; i < len(fields); i += 2 {
		bits.Or(&bits, new(big.Int).Lsh(big.NewInt(fields[i]), used))
		used += uint(fields[i+1])
	}
	b := bits.FillBytes(make([]byte, 16))
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, binary.BigEndian.Uint64(b[8:])), binary.BigEndian.Uint64(b))
}

func TestEveryTextureFormat(t *testing.T) {
	s := newStage(t)
	const gray128 = 0.2159                                // sRGB 128 as linear light
	bc7 := block(1<<6, 7, 64, 14, 0, 14, 64, 14, 127, 14) // mode 6, first endpoint (128, 0, 128)
	bc6h := block(3, 5, 462, 10, 0, 10, 429, 10)          // mode 11, first endpoint (0.5, 0, 0.25)
	rgba16 := []byte{128, 128, 0, 0, 128, 128, 255, 255}
	for _, c := range []struct {
		format resource.Format
		srgb   bool
		texel  []byte
		want   []float64
	}{
		{resource.FormatRGBA8, false, []byte{128, 0, 64, 255}, []float64{0.5, 0, 0.25}},
		{resource.FormatRGBA8, true, []byte{128, 0, 128, 255}, []float64{gray128, 0, gray128}},
		{resource.FormatRGBA16, false, rgba16, []float64{0.5, 0, 0.5}},
		{resource.FormatRGBA16, true, rgba16, []float64{gray128, 0, gray128}},
		{resource.FormatRGBA16F, false, []byte{0, 0x38, 0, 0, 0, 0x34, 0, 0x3c}, []float64{0.5, 0, 0.25}},
		{resource.FormatBC4, false, block(128, 8)[:8], []float64{0.5}},
		{resource.FormatBC5, false, block(128, 64, 64, 8), []float64{0.5, 0.25, 0}},
		{resource.FormatBC6H, false, bc6h, []float64{0.5, 0, 0.25}},
		{resource.FormatBC7, false, bc7, []float64{0.5, 0, 0.5}},
		{resource.FormatBC7, true, bc7, []float64{gray128, 0, gray128}},
	} {
		// A size that is no multiple of a block, with all its mips.
		cooked := resource.CookedTexture{Format: c.format, SRGB: c.srgb, Width: 3, Height: 5, Mips: 3, Faces: 1, Layers: 1}
		m, with := unlit(1, 1, 1, 1), textures{}
		m.BaseColorTexture = s.slot(with, cooked, bytes.Repeat(c.texel, int(cooked.BodySize())/len(c.texel)))
		s.add(s.quad, m, with, at(0, 0, 0))
		s.show().want(string(c.format), 0, 0, c.want...)
	}
}

func TestCoordinateSetsTransformsAndSamplers(t *testing.T) {
	s := newStage(t)
	p := quad()
	p.UVs = append(p.UVs, p.UVs[0], stream[uint16](resource.Unorm16, 65535, 0, 0, 0, 0, 65535, 65535, 65535))
	mesh, with := s.mesh(p), textures{}
	// The 1×1 mip, then the rows of the 2×2 one.
	var body []byte
	for _, v := range []byte{0, 25, 51, 102, 153} {
		body = append(body, v, v, v, 255)
	}
	base := s.slot(with, resource.CookedTexture{Format: resource.FormatRGBA8, Width: 2, Height: 2, Mips: 2}, body)
	base.MagFilter, base.MinFilter = "nearest", "nearest"
	for _, c := range []struct {
		name   string
		change func(*resource.Slot)
		want   float64 // in the top left quarter
	}{
		{"plain", func(*resource.Slot) {}, 0.1},
		{"third set", func(s *resource.Slot) { s.UV = 2 }, 0.6},
		{"offset", func(s *resource.Slot) { s.Offset[1] = 0.5 }, 0.4},
		{"rotated", func(s *resource.Slot) { s.Rotation = math.Pi / 2 }, 0.4},
		{"repeated", func(s *resource.Slot) { s.Offset[0] = 1 }, 0.1},
		{"mirrored", func(s *resource.Slot) { s.Offset[0], s.WrapU = 1, "mirror" }, 0.2},
		{"clamped", func(s *resource.Slot) { s.Offset[1], s.WrapV = 2, "clamp" }, 0.4},
		{"minified", func(s *resource.Slot) { s.Scale = [2]float32{64, 64} }, 0},
		{"minified without mips", func(s *resource.Slot) {
			s.Scale, s.Offset, s.MipFilter = [2]float32{64, 64}, [2]float32{.2, .2}, "none"
		}, 0.1},
	} {
		m, slot := matte(0, 0, 0), *base
		c.change(&slot)
		m.BaseColorTexture, m.Emissive, m.EmissiveTexture = base, [3]float32{1, 1, 1}, &slot
		s.add(mesh, m, with, at(0, 0, 0))
		s.show().want(c.name, -0.5, 0.5, c.want)
	}
}

func TestPunctualLights(t *testing.T) {
	s := newStage(t)
	pi, down, above := space.Vec{math.Pi, math.Pi, math.Pi}, space.Vec{0, 0, -1}, space.Vec{1.0 / side, -1.0 / side, 2}
	for _, c := range []struct {
		name  string
		light Light
		want  float64
	}{
		{"at 60 degrees", Light{Direction: space.Vec{1.732, 0, -1}}, 0.25},
		{"from behind", Light{Direction: down.Scale(-1)}, 0},
		{"two metres away", Light{Kind: Point, Position: above}, 0.125},
		{"near the end of its range", Light{Kind: Point, Position: above, Range: 2.5}, 0.125 * (1 - 0.8*0.8*0.8*0.8)},
		{"inside a spot", Light{Kind: Spot, Position: above, Direction: down, InnerCone: 0.1, OuterCone: 0.2}, 0.125},
		{"outside a spot", Light{Kind: Spot, Position: above, Direction: space.Vec{1, 0, -1}, InnerCone: 0.1, OuterCone: 0.2}, 0},
	} {
		c.light.Intensity = pi
		s.Lights = []Light{c.light}
		s.add(s.quad, matte(0.5, 0.5, 0.5), nil, at(0, 0, 0))
		s.show().want(c.name, 0, 0, c.want)
	}
}

func TestSpecularPeakInBothWorkflows(t *testing.T) {
	s := newStage(t)
	s.Lights = []Light{{Direction: space.Vec{0, 0, -1}, Intensity: space.Vec{1, 1, 1}}}
	peak := 1 / (4 * math.Pi * math.Pow(0.6, 4)) // GGX head on, at roughness 0.6
	// What one bounce loses comes back, tinted. Its share is integrated here over half vectors.
	var kept float64
	for i, a2 := 0.5, math.Pow(0.6, 4); i < 1000; i++ {
		nh2 := (1 - i/1000) / (1 + (a2-1)*i/1000)
		if nl := 2*nh2 - 1; nl > 0 {
			kept += 2 * nl / (nl + math.Sqrt(nl*nl*(1-a2)+a2)) / 1000
		}
	}
	lit := func(tint float64) float64 { return peak * tint / (1 - (tint+(1-tint)/21)*(1-kept)) }
	with := textures{}
	metal := matte(1, 0.5, 0.25)
	metal.Metallic, metal.MetallicRoughnessTexture = 1, s.texel(with, 0, 153, 255, 255)
	glossy := matte(0, 0, 0)
	glossy.SpecularGlossiness = &resource.SpecularGlossiness{Specular: [3]float32{1, 0.5, 0.25}, Glossiness: 1, Texture: s.texel(with, 255, 255, 255, 102)}
	for _, m := range []resource.Material{metal, glossy} {
		s.add(s.quad, m, with, at(0, 0, 0))
		s.show().want("the highlight", 0, 0, lit(1), lit(0.5), lit(0.25))
	}
}

func TestNormalMapFromTwoChannels(t *testing.T) {
	s := newStage(t)
	m, with := matte(0.5, 0.5, 0.5), textures{}
	m.NormalTexture = s.slot(with, resource.CookedTexture{Format: resource.FormatBC5, Width: 1, Height: 1}, block(204, 64, 170, 8))
	x, y := 0.6, 1.0/3
	z := math.Sqrt(1 - x*x - y*y)
	leftHanded := quad()
	leftHanded.Tangents = stream[uint32](resource.Oct16, 0x7fff, 0x7fff, 0x7fff, 0x7fff)
	s.Lights = []Light{{Direction: space.Vec{-1, -2, -6}, Intensity: space.Vec{math.Pi, math.Pi, math.Pi}}}
	lit := func(x, y float64) float64 { return 0.5 * (x + 2*y + 6*z) / math.Sqrt(41) }
	s.add(s.quad, m, with, scaled(space.Vec{-0.5, 0.5, 0}, 0.4, 0.4), scaled(space.Vec{0.5, 0.5, 0}, -0.4, 0.4))
	s.add(s.mesh(leftHanded), m, with, scaled(space.Vec{-0.5, -0.5, 0}, 0.4, 0.4))
	p := s.show()
	p.want("red is right and green is up", -0.5, 0.5, lit(x, y))
	p.want("a mirrored node", 0.5, 0.5, lit(-x, y))
	p.want("a left-handed tangent", -0.5, -0.5, lit(x, -y))
}

func TestWhiteSurfacesVanishInAnEvenSky(t *testing.T) {
	s := newStage(t)
	one := space.Vec{1, 1, 1}
	s.Sky, s.Views[0].Camera.Exposure = Sky{Zenith: one, Horizon: one, Ground: one, Backdrop: one}, 0.5
	tilted := space.Compose(space.Vec{}, [4]float32{0.5, 0, 0, 0.866}, one)
	m := resource.Default[resource.Material]()
	for i := range 6 {
		m.Metallic, m.Roughness = float32(i%2), float32(i/2)/2
		s.add(s.quad, m, nil, tilted)
		p := s.show()
		p.want("the surface", 0, 0, 0.5)
		p.want("the sky", 0, 0.9, 0.5)
	}
	with := textures{}
	m.OcclusionTexture, m.OcclusionStrength = s.texel(with, 51, 0, 0, 255), 0.5
	s.add(s.quad, m, with, tilted)
	s.show().want("occluded", 0, 0, 0.3)
}

func TestMeshThatWouldReadOutsideItselfIsRefused(t *testing.T) {
	s := newStage(t)
	for want, damage := range map[string]func(*resource.CookedPrimitive){
		"index 1 is 4":            func(p *resource.CookedPrimitive) { p.LODs[0].Indices16[1] = 4 },
		"normals have length 12":  func(p *resource.CookedPrimitive) { p.Normals.Data = p.Normals.Data[4:] },
		"positions have length 0": func(p *resource.CookedPrimitive) { p.Positions.Data = nil },
		"-1 vertices":             func(p *resource.CookedPrimitive) { p.Vertices = -1 },
	} {
		p := quad()
		damage(&p)
		if _, err := s.NewMesh(&resource.CookedMesh{Primitives: []resource.CookedPrimitive{p}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
