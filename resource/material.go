package resource

import "math"

// Material is a surface in glTF's physically based model; its fields mean what
// they mean there. It is cooked as its properties, with variants bound.
// Colours are linear. Start from Default[Material]().
type Material struct {
	AlphaMode   string  `gibbon:",default=opaque,oneof=opaque mask blend,group=Surface"`
	AlphaCutoff float32 `gibbon:",default=0.5,snap=0.01"`
	DoubleSided bool
	Unlit       bool
	// Shader, where set, is the project's own code for the surface.
	Shader *ShaderUse `gibbon:",oneof=material"`

	BaseColor        [4]float32 `gibbon:",default=1 1 1 1,color,group=Base colour"`
	BaseColorTexture *Slot      `gibbon:",usage=color"`

	Metallic                 float32 `gibbon:",default=1,range=0 1,snap=0.01,group=Metal and roughness"`
	Roughness                float32 `gibbon:",default=1,range=0 1,snap=0.01"`
	MetallicRoughnessTexture *Slot   `gibbon:",usage=data"`

	NormalScale       float32 `gibbon:",default=1,group=Relief"`
	NormalTexture     *Slot   `gibbon:",usage=normal"`
	OcclusionStrength float32 `gibbon:",default=1"`
	OcclusionTexture  *Slot   `gibbon:",usage=gray"`

	Emissive         [3]float32 `gibbon:",color,group=Emission"`
	EmissiveStrength float32    `gibbon:",default=1"`
	EmissiveTexture  *Slot      `gibbon:",usage=color,alpha=opaque"`

	// SpecularGlossiness selects that workflow. BaseColor and its texture are
	// then the diffuse colour, and Metallic and Roughness are not used.
	SpecularGlossiness *SpecularGlossiness `gibbon:",group=Advanced"`

	IOR          float32 `gibbon:",default=1.5"`
	Clearcoat    *Clearcoat
	Sheen        *Sheen
	Specular     *Specular
	Transmission *Transmission
	Volume       *Volume

	Extras Value
}

// Slot is a material's use of a texture.
type Slot struct {
	Texture Ref `gibbon:",asset=texture"`
	// UV is the set of texture coordinates.
	UV int `gibbon:",range=0 7"`

	// Coordinates are scaled, rotated and then offset, as in KHR_texture_transform.
	Offset   [2]float32
	Rotation float32    `gibbon:",angle"`
	Scale    [2]float32 `gibbon:",default=1 1"`

	WrapU     string `gibbon:",default=repeat,oneof=repeat clamp mirror"`
	WrapV     string `gibbon:",default=repeat,oneof=repeat clamp mirror"`
	MagFilter string `gibbon:",default=linear,oneof=linear nearest"`
	MinFilter string `gibbon:",default=linear,oneof=linear nearest"`
	MipFilter string `gibbon:",default=linear,oneof=linear nearest none"`
}

// SpecularGlossiness is the specular half of KHR_materials_pbrSpecularGlossiness.
type SpecularGlossiness struct {
	Specular   [3]float32 `gibbon:",default=1 1 1,color"`
	Glossiness float32    `gibbon:",default=1"`
	Texture    *Slot      `gibbon:",usage=color,alpha=data"`
}

// Clearcoat is KHR_materials_clearcoat.
type Clearcoat struct {
	Factor           float32
	Texture          *Slot `gibbon:",usage=gray"`
	Roughness        float32
	RoughnessTexture *Slot   `gibbon:",usage=data"`
	NormalScale      float32 `gibbon:",default=1"`
	NormalTexture    *Slot   `gibbon:",usage=normal"`
}

// Sheen is KHR_materials_sheen.
type Sheen struct {
	Color            [3]float32 `gibbon:",color"`
	ColorTexture     *Slot      `gibbon:",usage=color,alpha=opaque"`
	Roughness        float32
	RoughnessTexture *Slot `gibbon:",usage=data"`
}

// Specular is KHR_materials_specular.
type Specular struct {
	Factor       float32    `gibbon:",default=1"`
	Texture      *Slot      `gibbon:",usage=data"`
	Color        [3]float32 `gibbon:",default=1 1 1,color"`
	ColorTexture *Slot      `gibbon:",usage=color,alpha=opaque"`
}

// Transmission is KHR_materials_transmission.
type Transmission struct {
	Factor  float32
	Texture *Slot `gibbon:",usage=gray"`
}

// Volume is KHR_materials_volume. An AttenuationDistance of zero is infinite.
type Volume struct {
	Thickness           float32
	ThicknessTexture    *Slot `gibbon:",usage=data"`
	AttenuationDistance float32
	AttenuationColor    [3]float32 `gibbon:",default=1 1 1,color"`
}

// ChooseVariant cooks the base colour for the alpha mode, and lets occlusion
// share the cooked texture that it is packed into.
func (m *Material) ChooseVariant(field string, tagged Variant) Variant {
	switch {
	case field == "baseColorTexture" && m.AlphaMode == "opaque":
		return TextureVariant(UsageColor, AlphaOpaque, 0)
	case field == "baseColorTexture" && m.AlphaMode == "mask":
		// The shader multiplies by the factor before it compares.
		cutoff := 255 * float64(m.AlphaCutoff) / max(float64(m.BaseColor[3]), 1e-6)
		return TextureVariant(UsageColor, AlphaMask, uint8(min(max(math.Ceil(cutoff), 0), 255)))
	case field == "occlusionTexture" && m.OcclusionTexture != nil && m.MetallicRoughnessTexture != nil &&
		m.OcclusionTexture.Texture == m.MetallicRoughnessTexture.Texture:
		return TextureVariant(UsageData, AlphaBlend, 0)
	}
	return tagged
}
