package render

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// An alphaMode is forward.frag's first specialization constant.
type alphaMode uint32

const (
	opaque alphaMode = iota
	masked
	blended
)

// A Material is a cooked material in the record arena.
type Material struct {
	record      holding
	alpha       alphaMode
	doubleSided bool
}

// Slots returns the slots of a material that the renderer samples, in the order
// of a materialRecord. Those that it does not have are nil.
func Slots(m *resource.Material) [5]*resource.Slot {
	finish := m.MetallicRoughnessTexture
	if m.SpecularGlossiness != nil {
		finish = m.SpecularGlossiness.Texture
	}
	if m.Unlit {
		return [5]*resource.Slot{m.BaseColorTexture}
	}
	return [5]*resource.Slot{m.BaseColorTexture, finish, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
}

// NewMaterial copies a material to the GPU. For each of its [Slots], textures
// holds the texture; a slot without one is left empty. The material can use two
// sets of texture coordinates, and a third reads as the first.
func (r *Renderer) NewMaterial(m *resource.Material, textures map[resource.Ref]*Texture) (*Material, error) {
	record := materialFactors(m)
	var uvSets []int
	for i, to := range []*slotRecord{&record.baseColorSlot, &record.roughnessSlot, &record.normalSlot, &record.occlusionSlot, &record.emissiveSlot} {
		slot := Slots(m)[i]
		if slot == nil || textures[slot.Texture] == nil {
			to.image = noTexture
			continue
		}
		var err error
		if *to, err = r.describeSlot(slot, textures[slot.Texture]); err != nil {
			return nil, err
		}
		if !slices.Contains(uvSets, slot.UV) && len(uvSets) < len(record.uvSets) {
			record.uvSets[len(uvSets)] = uint32(slot.UV) % maxUVSets
			uvSets = append(uvSets, slot.UV)
		}
		if slices.Index(uvSets, slot.UV) == 1 {
			to.flags |= flagSecondUV
		}
	}
	at, err := r.records.Add(bytesOf(&record))
	if err != nil {
		return nil, err
	}
	alpha := map[string]alphaMode{"mask": masked, "blend": blended}[m.AlphaMode]
	return &Material{holding{r.records, at}, alpha, m.DoubleSided}, nil
}

// Destroy releases the material, which may not be drawn afterwards.
func (m *Material) Destroy() {
	m.record.arena.Remove(m.record.Range)
	m.record.Range = gpu.Range{}
}

func materialFactors(m *resource.Material) materialRecord {
	reflectance := (m.IOR - 1) / (m.IOR + 1)
	record := materialRecord{
		baseColor: m.BaseColor, emissive: space.Vec(m.Emissive).Scale(m.EmissiveStrength),
		specular: space.Vec{1, 1, 1}.Scale(reflectance * reflectance), metallic: m.Metallic, roughness: m.Roughness,
		normalScale: m.NormalScale, occlusionStrength: m.OcclusionStrength, alphaCutoff: m.AlphaCutoff,
	}
	if sg := m.SpecularGlossiness; sg != nil {
		record.flags, record.specular, record.roughness = flagSpecularGlossiness, sg.Specular, 1-sg.Glossiness
	}
	if m.Unlit {
		record.flags, record.emissive = flagUnlit, space.Vec{}
	}
	return record
}

func (r *Renderer) describeSlot(s *resource.Slot, t *Texture) (slotRecord, error) {
	wraps := map[string]vk.SamplerAddressMode{"clamp": vk.SamplerAddressModeClampToEdge, "mirror": vk.SamplerAddressModeMirroredRepeat}
	sampler := gpu.Sampler{WrapU: wraps[s.WrapU], WrapV: wraps[s.WrapV], TopMipOnly: s.MipFilter == "none"}
	if !t.nearest && s.MagFilter != "nearest" {
		sampler.Magnify = vk.FilterLinear
	}
	if !t.nearest && s.MinFilter != "nearest" {
		sampler.Minify = vk.FilterLinear
	}
	if !t.nearest && s.MipFilter == "linear" {
		sampler.Mips = vk.SamplerMipmapModeLinear
	}
	sin64, cos64 := math.Sincos(float64(s.Rotation))
	sin, cos := float32(sin64), float32(cos64)
	record := slotRecord{
		image: t.index,
		u:     space.Vec{cos * s.Scale[0], sin * s.Scale[1], s.Offset[0]},
		v:     space.Vec{-sin * s.Scale[0], cos * s.Scale[1], s.Offset[1]},
	}
	if t.encoded {
		record.flags = flagDecodeSRGB
	}
	var err error
	record.sampler, err = r.device.SamplerIndex(sampler)
	return record, err
}
