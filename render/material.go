package render

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// features are what a material's pipelines are specialised for, as in shaders/fragment.glsl.
type features uint32

const (
	masked features = 1 << iota
	blended
	layered
	transmissive

	ordered = blended | transmissive // drawn after the rest, from back to front
	holed   = masked | blended
)

// A Material is a cooked material in the record arena.
type Material struct {
	renderer    *Renderer
	shader      *Shader
	features    features
	doubleSided bool

	at       gpu.Range // empty once it is destroyed
	data     []byte    // a materialRecord, then the shader's parameters
	textures []textureUse
	demand   demand // for each unit of texture coordinates
}

// A textureUse is a textureRecord in a material's data.
type textureUse struct {
	texture *Texture
	offset  int
	repeats float32 // in a unit of coordinates; zero where any mip may be needed
}

// Slots returns the slots of a material that the renderer samples, in the order
// of a materialRecord. Those that it does not have are nil.
func Slots(m *resource.Material) (slots [slotCount]*resource.Slot) {
	if slots[0] = m.BaseColorTexture; m.Unlit {
		return slots
	}
	slots[1], slots[2], slots[3], slots[4] = m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture
	if x := m.SpecularGlossiness; x != nil {
		slots[1] = x.Texture
	}
	if x := m.Clearcoat; x != nil {
		slots[5], slots[6], slots[7] = x.Texture, x.RoughnessTexture, x.NormalTexture
	}
	if x := m.Sheen; x != nil {
		slots[8], slots[9] = x.ColorTexture, x.RoughnessTexture
	}
	if x := m.Specular; x != nil {
		slots[10], slots[11] = x.Texture, x.ColorTexture
	}
	if x := m.Transmission; x != nil {
		if slots[12] = x.Texture; m.Volume != nil {
			slots[13] = m.Volume.ThicknessTexture
		}
	}
	return slots
}

// Shading is a project's shader with the values of its parameters.
type Shading struct {
	Shader *Shader
	// Parameters is the shader's structure, in scalar layout.
	Parameters []byte
	Textures   []TextureParameter
}

// A TextureParameter is a Texture of GLSL among the parameters, which the renderer fills in.
type TextureParameter struct {
	Offset  int
	Slot    *resource.Slot // how to filter and wrap; nil for the defaults
	Texture *Texture       // nil samples as white
}

// NewMaterial copies a material to the GPU. For each of its [Slots], textures
// holds the texture; a slot without one is left empty. The material can use two
// sets of texture coordinates, and a third reads as the first.
func (r *Renderer) NewMaterial(m *resource.Material, textures map[resource.Ref]*Texture) (*Material, error) {
	return r.NewShadedMaterial(m, textures, Shading{})
}

// NewShadedMaterial is NewMaterial with a project's shader, if there is one, which can
// read the material's own fields too. Those decide its alpha mode, its sides and whether it transmits.
func (r *Renderer) NewShadedMaterial(m *resource.Material, textures map[resource.Ref]*Texture, shading Shading) (*Material, error) {
	record, uses := describeMaterial(m)
	out := &Material{renderer: r, shader: r.stock, features: uses, doubleSided: m.DoubleSided}
	if record.flags |= flag(m.DoubleSided) * flagDoubleSided; uses&blended != 0 {
		record.alphaCutoff = 0.5 // for rays, as for shadows
	}
	var uvSets []int
	if shading.Shader != nil {
		out.shader, out.features, record.uvSets, uvSets = shading.Shader, uses|layered, [2]uint32{0, 1}, []int{0, 1}
	}
	for i, slot := range Slots(m) {
		if slot == nil || textures[slot.Texture] == nil {
			continue
		}
		if !slices.Contains(uvSets, slot.UV) && len(uvSets) < len(record.uvSets) {
			record.uvSets[len(uvSets)] = uint32(slot.UV) % maxUVSets
			uvSets = append(uvSets, slot.UV)
		}
		sin64, cos64 := math.Sincos(float64(slot.Rotation))
		sin, cos, to := float32(sin64), float32(cos64), &record.slots[i]
		to.u = [4]float32{cos * slot.Scale[0], sin * slot.Scale[1], slot.Offset[0], float32(flag(slices.Index(uvSets, slot.UV) == 1))}
		to.v = [4]float32{-sin * slot.Scale[0], cos * slot.Scale[1], slot.Offset[1]}
		record.filled |= 1 << i
		use := textureUse{texture: textures[slot.Texture], offset: int(unsafe.Offsetof(record.slots)) + i*int(unsafe.Sizeof(*to))}
		if slot.MipFilter != "none" && shading.Shader == nil {
			use.repeats = float32(min(math.Abs(float64(slot.Scale[0])), math.Abs(float64(slot.Scale[1]))))
		}
		var err error
		if to.sampler, err = r.SamplerOf(slot, use.texture); err != nil {
			return nil, err
		}
		out.textures = append(out.textures, use)
	}
	if len(uvSets) < 2 {
		record.uvSets[1] = record.uvSets[0]
	}
	out.data = slices.Concat(bytesOf(&record), shading.Parameters)
	if err := out.addParameters(shading); err != nil {
		return nil, err
	}
	var err error
	if out.at, err = r.records.Reserve(uint64(len(out.data))); err != nil {
		return nil, err
	}
	for _, use := range out.textures {
		if users := &use.texture.users; len(*users) == 0 || (*users)[len(*users)-1] != out {
			*users = append(*users, out)
		}
	}
	return out, out.write()
}

func (m *Material) addParameters(shading Shading) (err error) {
	for _, p := range shading.Textures {
		record, offset := textureRecord{image: none}, len(m.data)-len(shading.Parameters)+p.Offset
		if p.Offset < 0 || p.Offset > len(shading.Parameters)-len(bytesOf(&record)) {
			return fmt.Errorf("a texture at byte %d lies outside the %d bytes of the shader's parameters", p.Offset, len(shading.Parameters))
		}
		if p.Texture != nil {
			if record.sampler, err = m.renderer.SamplerOf(p.Slot, p.Texture); err != nil {
				return err
			}
			m.textures = append(m.textures, textureUse{texture: p.Texture, offset: offset})
		}
		copy(m.data[offset:], bytesOf(&record))
	}
	return nil
}

// write copies the material to the arena, with its textures' present places.
func (m *Material) write() error {
	for _, use := range m.textures {
		copy(m.data[use.offset:], bytesOf(&use.texture.index))
	}
	if m.features&holed != 0 {
		m.renderer.reshapes++
	}
	return m.renderer.records.Buffer.Write(m.at.Offset, m.data)
}

// Destroy releases the material. What uses it is then drawn with the default one.
func (m *Material) Destroy() {
	for _, use := range m.textures {
		use.texture.users = slices.DeleteFunc(use.texture.users, func(user *Material) bool { return user == m })
	}
	m.renderer.records.Remove(m.at)
	m.at, m.textures = gpu.Range{}, nil
	m.renderer.removals++
}

func describeMaterial(m *resource.Material) (materialRecord, features) {
	uses := map[string]features{"mask": masked, "blend": blended}[m.AlphaMode]
	record := materialRecord{
		baseColor: m.BaseColor, emissive: space.Vec(m.Emissive).Scale(m.EmissiveStrength), alphaCutoff: m.AlphaCutoff,
		metallic: m.Metallic, roughness: m.Roughness, ior: m.IOR, specular: 1, specularColor: space.Vec{1, 1, 1},
		normalScale: m.NormalScale, occlusionStrength: m.OcclusionStrength,
	}
	if m.Unlit {
		record.flags, record.emissive = flagUnlit, space.Vec{}
		return record, uses
	}
	if x := m.Clearcoat; x != nil {
		record.clearcoat, record.clearcoatRoughness, record.clearcoatNormalScale = x.Factor, x.Roughness, x.NormalScale
		uses |= layered
	}
	if x := m.Sheen; x != nil {
		record.sheenColor, record.sheenRoughness = x.Color, x.Roughness
		uses |= layered
	}
	if x := m.Specular; x != nil {
		record.specular, record.specularColor = x.Factor, x.Color
		uses |= layered
	}
	if x := m.SpecularGlossiness; x != nil {
		// An index of zero reflects all, which leaves the reflectance to the colour.
		record.flags, record.specularColor, record.roughness, record.metallic, record.ior = flagSpecularGlossiness, x.Specular, 1-x.Glossiness, 0, 0
	}
	if x := m.Transmission; x != nil && x.Factor > 0 {
		record.transmission = x.Factor
		uses |= transmissive
	}
	if x := m.Volume; x != nil {
		record.thickness = x.Thickness
		for i, left := range x.AttenuationColor {
			if x.AttenuationDistance > 0 {
				record.absorption[i] = -float32(math.Log(max(float64(left), 1e-6))) / x.AttenuationDistance
			}
		}
	}
	return record, uses
}

// SamplerOf returns the second word of a Texture of GLSL: how a slot, which may be
// nil, samples a texture. The first word is [Texture.Index].
func (r *Renderer) SamplerOf(s *resource.Slot, t *Texture) (uint32, error) {
	if s == nil {
		s = &resource.Slot{}
	}
	wrap := func(mode string) vk.SamplerAddressMode {
		switch mode {
		case "clamp":
			return vk.SamplerAddressModeClampToEdge
		case "mirror":
			return vk.SamplerAddressModeMirroredRepeat
		}
		return vk.SamplerAddressModeRepeat
	}
	sampler, smooth := gpu.Sampler{WrapU: wrap(s.WrapU), WrapV: wrap(s.WrapV), TopMipOnly: s.MipFilter == "none"}, !t.layout.Nearest
	if smooth && s.MagFilter != "nearest" {
		sampler.Magnify = vk.FilterLinear
	}
	if smooth && s.MinFilter != "nearest" {
		sampler.Minify = vk.FilterLinear
	}
	if smooth && s.MipFilter != "nearest" && !sampler.TopMipOnly {
		sampler.Mips = vk.SamplerMipmapModeLinear
	}
	index, err := r.device.SamplerIndex(sampler)
	return index | flag(t.encoded)*decodeSRGB, err
}
