package gltf

import (
	"cmp"
	"math"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
)

// Material is a surface. A nil field has the specification's default.
type Material struct {
	Named
	PBR struct {
		BaseColor                *[4]float32  `json:"baseColorFactor,omitzero"`
		BaseColorTexture         *TextureInfo `json:"baseColorTexture,omitzero"`
		Metallic                 *float32     `json:"metallicFactor,omitzero"`
		Roughness                *float32     `json:"roughnessFactor,omitzero"`
		MetallicRoughnessTexture *TextureInfo `json:"metallicRoughnessTexture,omitzero"`
	} `json:"pbrMetallicRoughness,omitzero"`
	NormalTexture    *TextureInfo `json:"normalTexture,omitzero"`
	OcclusionTexture *TextureInfo `json:"occlusionTexture,omitzero"`
	EmissiveTexture  *TextureInfo `json:"emissiveTexture,omitzero"`
	Emissive         *[3]float32  `json:"emissiveFactor,omitzero"`
	AlphaMode        string       `json:"alphaMode,omitzero"`
	AlphaCutoff      *float32     `json:"alphaCutoff,omitzero"`
	DoubleSided      bool         `json:"doubleSided,omitzero"`
	Extensions       struct {
		Unlit    *struct{} `json:"KHR_materials_unlit,omitzero"`
		Emissive struct {
			Strength *float32 `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength,omitzero"`
		Refraction struct {
			IOR *float32 `json:"ior"`
		} `json:"KHR_materials_ior,omitzero"`
		SpecularGlossiness *struct {
			Diffuse        *[4]float32  `json:"diffuseFactor,omitzero"`
			DiffuseTexture *TextureInfo `json:"diffuseTexture,omitzero"`
			Specular       *[3]float32  `json:"specularFactor,omitzero"`
			Glossiness     *float32     `json:"glossinessFactor,omitzero"`
			Texture        *TextureInfo `json:"specularGlossinessTexture,omitzero"`
		} `json:"KHR_materials_pbrSpecularGlossiness,omitzero"`
		Clearcoat *struct {
			Factor           *float32     `json:"clearcoatFactor,omitzero"`
			Texture          *TextureInfo `json:"clearcoatTexture,omitzero"`
			Roughness        *float32     `json:"clearcoatRoughnessFactor,omitzero"`
			RoughnessTexture *TextureInfo `json:"clearcoatRoughnessTexture,omitzero"`
			NormalTexture    *TextureInfo `json:"clearcoatNormalTexture,omitzero"`
		} `json:"KHR_materials_clearcoat,omitzero"`
		Sheen *struct {
			Color            *[3]float32  `json:"sheenColorFactor,omitzero"`
			ColorTexture     *TextureInfo `json:"sheenColorTexture,omitzero"`
			Roughness        *float32     `json:"sheenRoughnessFactor,omitzero"`
			RoughnessTexture *TextureInfo `json:"sheenRoughnessTexture,omitzero"`
		} `json:"KHR_materials_sheen,omitzero"`
		Specular *struct {
			Factor       *float32     `json:"specularFactor,omitzero"`
			Texture      *TextureInfo `json:"specularTexture,omitzero"`
			Color        *[3]float32  `json:"specularColorFactor,omitzero"`
			ColorTexture *TextureInfo `json:"specularColorTexture,omitzero"`
		} `json:"KHR_materials_specular,omitzero"`
		Transmission *struct {
			Factor  *float32     `json:"transmissionFactor,omitzero"`
			Texture *TextureInfo `json:"transmissionTexture,omitzero"`
		} `json:"KHR_materials_transmission,omitzero"`
		Volume *struct {
			Thickness           *float32     `json:"thicknessFactor,omitzero"`
			ThicknessTexture    *TextureInfo `json:"thicknessTexture,omitzero"`
			AttenuationDistance Distance     `json:"attenuationDistance,omitzero"`
			AttenuationColor    *[3]float32  `json:"attenuationColor,omitzero"`
		} `json:"KHR_materials_volume,omitzero"`
	} `json:"extensions,omitzero"`
}

// TextureInfo is a material's use of a texture.
type TextureInfo struct {
	Index      Index    `json:"index"`
	TexCoord   Int      `json:"texCoord,omitzero"`
	Scale      *float32 `json:"scale,omitzero"`
	Strength   *float32 `json:"strength,omitzero"`
	Extensions struct {
		Transform struct {
			Offset   [2]float32  `json:"offset,omitzero"`
			Rotation float32     `json:"rotation,omitzero"`
			Scale    *[2]float32 `json:"scale,omitzero"`
			TexCoord *Int        `json:"texCoord,omitzero"`
		} `json:"KHR_texture_transform,omitzero"`
	} `json:"extensions,omitzero"`
}

// UV returns the set of texture coordinates.
func (t *TextureInfo) UV() int { return int(or(t.Extensions.Transform.TexCoord, t.TexCoord)) }

// Sampler is how a texture is filtered and repeated.
type Sampler struct {
	Named
	Filtering
}

// Filtering is a sampler without its name, and can be compared.
type Filtering struct {
	MagFilter Int `json:"magFilter,omitzero"`
	MinFilter Int `json:"minFilter,omitzero"`
	WrapS     Int `json:"wrapS,omitzero"`
	WrapT     Int `json:"wrapT,omitzero"`
}

var (
	alphaModes = Names[string]{{"OPAQUE", "opaque"}, {"MASK", "mask"}, {"BLEND", "blend"}}
	wraps      = Names[Int]{{10497, "repeat"}, {33071, "clamp"}, {33648, "mirror"}}
	magFilters = Names[Int]{{9729, "linear"}, {9728, "nearest"}}
	// A word is the filter within a mip and the one between mips.
	minFilters = Names[Int]{
		{9987, "linear linear"}, {9985, "linear nearest"}, {9729, "linear none"},
		{9986, "nearest linear"}, {9984, "nearest nearest"}, {9728, "nearest none"},
	}
)

func (f Filtering) read(s *resource.Slot) (known bool) {
	var u, v, magnify bool
	s.WrapU, u = wraps.Word(f.WrapS)
	s.WrapV, v = wraps.Word(f.WrapT)
	s.MagFilter, magnify = magFilters.Word(f.MagFilter)
	both, minify := minFilters.Word(f.MinFilter)
	s.MinFilter, s.MipFilter, _ = strings.Cut(both, " ")
	return u && v && magnify && minify
}

// FilteringOf returns the sampler that a slot asks for.
func FilteringOf(s *resource.Slot) Filtering {
	return Filtering{magFilters.Value(s.MagFilter), minFilters.Value(s.MinFilter + " " + s.MipFilter), wraps.Value(s.WrapU), wraps.Value(s.WrapV)}
}

// Image returns the image to use. The core source comes first: it needs no
// add-on, and has not been through one more lossy encoder.
func (t *Texture) Image() Index {
	return cmp.Or(t.Source, t.Extensions.WebP.Source, t.Extensions.Basis.Source)
}

// SpareImages marks the images that textures offer only beside the one that [Texture.Image] takes.
func (d *Document) SpareImages() map[Index]bool {
	spare := map[Index]bool{}
	for _, t := range d.Textures {
		spare[t.Extensions.WebP.Source], spare[t.Extensions.Basis.Source] = true, true
	}
	for _, t := range d.Textures {
		delete(spare, t.Image())
	}
	return spare
}

// ReadMaterial returns m as a resource, without its extras. images holds the
// texture for each of the document's images. It reports whether a factor had to
// be brought into its range.
func (d *Document) ReadMaterial(m *Material, images []resource.GUID) (r resource.Material, clamped bool) {
	r = resource.Default[resource.Material]()
	p := pairing{texture: func(_ string, info **TextureInfo, slot **resource.Slot) {
		if *info == nil {
			return
		}
		t, transform := &d.Textures[(*info).Index.Int()], &(*info).Extensions.Transform
		if !t.Image().Set() {
			return
		}
		*slot = &resource.Slot{
			Texture: resource.Ref{GUID: images[t.Image().Int()]}, UV: (*info).UV(),
			Offset: transform.Offset, Rotation: transform.Rotation, Scale: or(transform.Scale, [2]float32{1, 1}),
		}
		var sampler Sampler
		if t.Sampler.Set() {
			sampler = d.Samplers[t.Sampler.Int()]
		}
		sampler.read(*slot)
	}}
	p.material(m, &r)
	r.AlphaMode, _ = alphaModes.Word(m.AlphaMode)
	metallic, roughness := unit(r.Metallic), unit(r.Roughness)
	clamped = metallic != r.Metallic || roughness != r.Roughness
	r.Metallic, r.Roughness = metallic, roughness
	return r, clamped
}

// WriteMaterial returns r in glTF, without its extras and with every factor in
// the range that the specification allows. texture gives a slot's texture.
func WriteMaterial(r resource.Material, texture func(*resource.Slot) Index) Material {
	// An emissive colour above 1 moves into the strength.
	if peak := max(r.Emissive[0], r.Emissive[1], r.Emissive[2]); peak > 1 {
		r.Emissive = [3]float32{r.Emissive[0] / peak, r.Emissive[1] / peak, r.Emissive[2] / peak}
		r.EmissiveStrength = min(r.EmissiveStrength*peak, math.MaxFloat32)
	}
	if r.IOR != 0 {
		r.IOR = max(r.IOR, 1)
	}
	// The extensions for these two models exclude the others.
	if r.Unlit || r.SpecularGlossiness != nil {
		r.Clearcoat, r.Sheen, r.Specular, r.Transmission, r.Volume, r.IOR = nil, nil, nil, nil, nil, defaultIOR
	}
	if r.Unlit {
		r.EmissiveStrength = 1
	}
	var m Material
	p := pairing{writing: true, texture: func(_ string, info **TextureInfo, slot **resource.Slot) {
		if s := *slot; s != nil && !s.Texture.IsZero() {
			*info = &TextureInfo{Index: texture(s), TexCoord: Int(s.UV)}
			t := &(*info).Extensions.Transform
			t.Offset, t.Rotation, t.Scale = s.Offset, s.Rotation, unless(s.Scale, [2]float32{1, 1})
		}
	}}
	p.material(&m, &r)
	if g := m.Extensions.SpecularGlossiness; g != nil { // The extension is not required, so the core material has to stand in.
		m.PBR.BaseColor, m.PBR.BaseColorTexture = g.Diffuse, g.DiffuseTexture
		m.PBR.Metallic, m.PBR.Roughness = new(float32), unless(1-or(g.Glossiness, 1), 1)
	}
	if m.AlphaMode = alphaModes.Value(r.AlphaMode); r.AlphaMode != "mask" {
		m.AlphaCutoff = nil
	}
	return m
}

// Slots calls visit for each texture that the material uses.
func (m *Material) Slots(visit func(slot string, use *TextureInfo)) {
	p := pairing{texture: func(name string, info **TextureInfo, _ **resource.Slot) {
		if *info != nil {
			visit(name, *info)
		}
	}}
	p.material(m, new(resource.Material))
}

// pairing copies a material's fields in one direction or the other, so that
// which field is which is said once.
type pairing struct {
	writing bool
	texture func(name string, info **TextureInfo, slot **resource.Slot)
}

const unbounded, defaultIOR = math.MaxFloat32, 1.5

func (p pairing) material(m *Material, r *resource.Material) {
	x := &m.Extensions
	if p.writing {
		if m.DoubleSided = r.DoubleSided; r.Unlit {
			x.Unlit = &struct{}{}
		}
	} else {
		r.DoubleSided, r.Unlit = m.DoubleSided, x.Unlit != nil
	}
	color, colorTexture := &m.PBR.BaseColor, &m.PBR.BaseColorTexture
	if part(p, &x.SpecularGlossiness, &r.SpecularGlossiness) {
		g, s := x.SpecularGlossiness, r.SpecularGlossiness
		color, colorTexture = &g.Diffuse, &g.DiffuseTexture
		p.color(&g.Specular, &s.Specular, 1, 1)
		p.number(&g.Glossiness, &s.Glossiness, 1, 1)
		p.texture("specular_glossiness", &g.Texture, &s.Texture)
	} else {
		p.number(&m.PBR.Metallic, &r.Metallic, 1, 1)
		p.number(&m.PBR.Roughness, &r.Roughness, 1, 1)
		p.texture("metallic_roughness", &m.PBR.MetallicRoughnessTexture, &r.MetallicRoughnessTexture)
	}
	pair(p, color, &r.BaseColor, [4]float32{1, 1, 1, 1}, func(c [4]float32) [4]float32 {
		return [4]float32{unit(c[0]), unit(c[1]), unit(c[2]), unit(c[3])}
	})
	p.texture("color", colorTexture, &r.BaseColorTexture)
	p.number(&m.AlphaCutoff, &r.AlphaCutoff, 0.5, unbounded)
	p.normal("normal", &m.NormalTexture, &r.NormalTexture, &r.NormalScale)
	if p.texture("occlusion", &m.OcclusionTexture, &r.OcclusionTexture); m.OcclusionTexture != nil {
		p.number(&m.OcclusionTexture.Strength, &r.OcclusionStrength, 1, 1)
	}
	p.color(&m.Emissive, &r.Emissive, 0, 1)
	p.number(&x.Emissive.Strength, &r.EmissiveStrength, 1, unbounded)
	p.texture("emissive", &m.EmissiveTexture, &r.EmissiveTexture)
	p.number(&x.Refraction.IOR, &r.IOR, defaultIOR, unbounded)
	p.layers(m, r)
}

func (p pairing) layers(m *Material, r *resource.Material) {
	x := &m.Extensions
	if part(p, &x.Clearcoat, &r.Clearcoat) {
		g, s := x.Clearcoat, r.Clearcoat
		p.number(&g.Factor, &s.Factor, 0, 1)
		p.number(&g.Roughness, &s.Roughness, 0, 1)
		p.texture("clearcoat", &g.Texture, &s.Texture)
		p.texture("clearcoat_roughness", &g.RoughnessTexture, &s.RoughnessTexture)
		p.normal("clearcoat_normal", &g.NormalTexture, &s.NormalTexture, &s.NormalScale)
	}
	if part(p, &x.Sheen, &r.Sheen) {
		g, s := x.Sheen, r.Sheen
		p.color(&g.Color, &s.Color, 0, 1)
		p.number(&g.Roughness, &s.Roughness, 0, 1)
		p.texture("sheen_color", &g.ColorTexture, &s.ColorTexture)
		p.texture("sheen_roughness", &g.RoughnessTexture, &s.RoughnessTexture)
	}
	if part(p, &x.Specular, &r.Specular) {
		g, s := x.Specular, r.Specular
		p.number(&g.Factor, &s.Factor, 1, 1)
		p.color(&g.Color, &s.Color, 1, unbounded)
		p.texture("specular", &g.Texture, &s.Texture)
		p.texture("specular_color", &g.ColorTexture, &s.ColorTexture)
	}
	if part(p, &x.Transmission, &r.Transmission) {
		p.number(&x.Transmission.Factor, &r.Transmission.Factor, 0, 1)
		p.texture("transmission", &x.Transmission.Texture, &r.Transmission.Texture)
	}
	if part(p, &x.Volume, &r.Volume) {
		g, s := x.Volume, r.Volume
		p.number(&g.Thickness, &s.Thickness, 0, unbounded)
		p.color(&g.AttenuationColor, &s.AttenuationColor, 1, 1)
		p.texture("thickness", &g.ThicknessTexture, &s.ThicknessTexture)
		if p.writing {
			g.AttenuationDistance = distance(s.AttenuationDistance)
		} else {
			s.AttenuationDistance = g.AttenuationDistance.stored()
		}
	}
}

// part reports whether the side being read has an optional part, and if so
// gives the other side one.
func part[G, R any](p pairing, g **G, r **R) bool {
	switch {
	case p.writing && *r != nil:
		*g = new(G)
	case !p.writing && *g != nil:
		*r = new(resource.Default[R]())
	}
	return *g != nil
}

func pair[T comparable](p pairing, g **T, r *T, standard T, allowed func(T) T) {
	if p.writing {
		*g = unless(allowed(*r), standard)
	} else {
		*r = or(*g, standard)
	}
}

func (p pairing) number(g **float32, r *float32, standard, most float32) {
	pair(p, g, r, standard, func(x float32) float32 { return min(max(x, 0), most) })
}

func (p pairing) color(g **[3]float32, r *[3]float32, standard, most float32) {
	pair(p, g, r, [3]float32{standard, standard, standard}, func(c [3]float32) [3]float32 {
		return [3]float32{min(max(c[0], 0), most), min(max(c[1], 0), most), min(max(c[2], 0), most)}
	})
}

func (p pairing) normal(name string, info **TextureInfo, slot **resource.Slot, scale *float32) {
	if p.texture(name, info, slot); *info != nil {
		pair(p, &(*info).Scale, scale, 1, func(x float32) float32 { return x })
	}
}

func unit(x float32) float32 { return min(max(x, 0), 1) }

// or returns the value of an optional field.
func or[T any](field *T, standard T) T {
	if field == nil {
		return standard
	}
	return *field
}

// unless returns an optional field that is left out where it has its default.
func unless[T comparable](x, standard T) *T {
	if x == standard {
		return nil
	}
	return &x
}
