package gltf

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/importer/image"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// materialUsers returns the meshes that use each material.
func (m *model) materialUsers() []user {
	users := make([]user, len(m.doc.Materials))
	for i := range m.geometry {
		g := &m.geometry[i]
		for j, p := range g.primitives {
			u := user{name: g.name, place: m.users.meshes[i].place, shape: uint64(g.samples[j][0]), topology: g.topology}
			if p.Material.Set() {
				users[p.Material.Int()].add(u)
			}
			for _, mapping := range p.Extensions.Variants.Mappings {
				users[mapping.Material.Int()].add(u)
			}
		}
	}
	return users
}

// imageUse is the least of the slots that use an image, the least
// "material_slot", and the meshes that show it.
type imageUse struct {
	slot, material string
	meshes         user
}

func (m *model) imageUses() []imageUse {
	uses := make([]imageUse, len(m.doc.Images))
	for i, u := range m.materialUsers() {
		material := &m.doc.Materials[i]
		material.Slots(func(slot string, info *gltf.TextureInfo) {
			x := m.doc.Textures[info.Index.Int()].Image()
			if !x.Set() {
				m.drop("textures without an image that can be read", "materials[%d]", i)
				return
			}
			use := &uses[x.Int()]
			if name := cmp.Or(material.Name, u.name); name != "" {
				use.material = least(use.material, name+"_"+slot)
			}
			if use.slot = least(use.slot, slot); u.count > 0 {
				use.meshes.add(u)
			}
		})
	}
	return uses
}

// importImages makes textures of embedded images, and asks the host for the others.
func (m *model) importImages(ctx context.Context) error {
	m.images = make([]resource.GUID, len(m.doc.Images))
	var drafts []draft
	var embedded []int
	spare := m.doc.SpareImages()
	for i, use := range m.imageUses() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if spare[gltf.At(i)] {
			m.drop("other forms of images that are imported", "images[%d]", i)
			continue
		}
		var err error
		if in := &m.doc.Images[i]; in.BufferView.Set() || gltf.Embedded(in.URI) {
			var d draft
			if d, err = m.embeddedImage(i, use); err == nil {
				drafts, embedded = append(drafts, d), append(embedded, i)
			}
		} else {
			m.images[i], err = m.Host.Image(gltf.Path(in.URI))
		}
		if err != nil && use.slot != "" {
			return gltf.Place(err, "images[%d]", i)
		} else if err != nil {
			m.mend("an image that no material uses was left out: "+err.Error(), "images[%d]", i)
		}
	}
	for i, guid := range m.emit(resource.TypeTexture, drafts) {
		m.images[embedded[i]] = guid
	}
	return nil
}

func (m *model) embeddedImage(i int, use imageUse) (d draft, err error) {
	in := &m.doc.Images[i]
	if in.BufferView.Set() {
		d.payload, err = m.reader.View(in.BufferView)
	} else {
		d.payload, err = gltf.Data(in.URI)
	}
	if err != nil {
		return d, err
	}
	d.Name = cmp.Or(in.Name, use.material, use.slot)
	texture, notes, err := image.Texture(d.Name, d.payload)
	if err != nil {
		list := diag.List(err, "gltf.image")
		for j, e := range list {
			if list[j] = e.At("images[%d]", i); e.Place != "" {
				list[j].Place += ", " + e.Place
			}
		}
		return d, diag.Failures(list)
	}
	for _, note := range notes {
		m.add(note, "images[%d]", i)
	}
	d.Stable, d.Content = stableID(m.extras(in.Extras, "images", i)), digest(nil).data(d.payload).sum()
	if use.slot != "" {
		t := traits(nil).name("material", use.material).name("size", fmt.Sprint(texture.Width, texture.Height))
		if u := use.meshes; u.count > 0 {
			t = m.place(t, 1, u).name("mesh", u.name).fact("shape", 1, u.shape)
		}
		// A normal map is never what a colour map has become.
		for _, trait := range t {
			d.Traits = append(d.Traits, use.slot+" "+trait)
		}
	}
	d.properties = encode(m, texture)
	return d, nil
}

func (m *model) importMaterials(context.Context) error {
	drafts := make([]draft, len(m.doc.Materials))
	for i, u := range m.materialUsers() {
		in := &m.doc.Materials[i]
		material, clamped := m.doc.ReadMaterial(in, m.images)
		if clamped {
			m.mend("a metallic or roughness factor was brought between 0 and 1", "materials[%d]", i)
		}
		material.Extras = m.extras(in.Extras, "materials", i)
		v := encode(m, &material)
		color := mix(hashValue(v.Get("baseColor")), hashValue(v.Get("baseColorTexture")))
		t := traits(nil).fact("color", 1, color).fact("surface", 1, hashValue(v.With("baseColor", resource.Value{}).With("baseColorTexture", resource.Value{})))
		if u.count > 0 {
			t = m.place(t, 2, u).name("user", u.name).fact("shape", 1, u.shape).fact("topology", 1, u.topology)
		}
		item := importer.Item{Name: cmp.Or(in.Name, u.name), Stable: stableID(material.Extras), Content: digest(nil).hash(hashValue(v)).sum(), Traits: t}
		drafts[i] = draft{Item: item, properties: v}
	}
	m.materials = m.emit(resource.TypeMaterial, drafts)
	return nil
}
