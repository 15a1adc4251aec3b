package gltf

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// geometry is what is known of a mesh before materials have guids.
type geometry struct {
	name    string
	payload []byte
	mesh    resource.Mesh
	// primitives are those of the document that the payload has.
	primitives []*gltf.Primitive
	samples    []sample
	content    resource.Hash
	// topology stands for how many triangles, lines and points each primitive has.
	// The indices themselves do not last: once vertices move, an exporter splits
	// quads along other diagonals, and vertices where normals no longer agree.
	topology uint64
	targets  int
	// joints is how many joints a skin needs to have for it.
	joints int
}

// readGeometry makes each mesh's payload.
func (m *model) readGeometry(ctx context.Context) error {
	var slots []uint32
	for i := range m.doc.Meshes {
		in, g := &m.doc.Meshes[i], &m.geometry[i]
		g.name, g.mesh = cmp.Or(in.Name, m.users.meshes[i].name), resource.Default[resource.Mesh]()
		g.mesh.Extras, g.mesh.Weights = m.extras(in.Extras, "meshes", i), m.weights(in.Weights, g.targets, "meshes", i)
		names := g.mesh.Extras.Get("targetNames").Members
		var out resource.Geometry
		for j := range in.Primitives {
			if err := ctx.Err(); err != nil {
				return err
			}
			source, where := &in.Primitives[j], fmt.Sprintf("meshes[%d].primitives[%d]", i, j)
			p, err := m.readPrimitive(ctx, source, where, &slots)
			if err != nil {
				return gltf.Place(err, "%s", where)
			}
			if len(p.Indices) == 0 {
				m.drop("primitives with nothing to draw", "%s", where)
				continue
			}
			p.Targets = append(p.Targets, make([]resource.Target, g.targets-len(p.Targets))...)
			for t := range min(len(names), g.targets) {
				p.Targets[t].Name = names[t].Value.Text
			}
			p.TangentUV, p.Extras = m.tangentUV(source, len(p.UVs)), m.extras(source.Extras, fmt.Sprintf("meshes[%d].primitives", i), j)
			out.Primitives, g.primitives = append(out.Primitives, p), append(g.primitives, source)
		}
		g.measure(&out)
		var err error
		if g.payload, err = resource.Pack(&out); err != nil {
			return err
		}
	}
	return nil
}

// weights returns one morph weight for each target, or none.
func (m *model) weights(given []float32, targets int, list string, i int) []float32 {
	if len(given) == 0 || len(given) == targets {
		return given
	}
	m.mend("morph weights were cut or filled with zeros to match the targets", "%s[%d]", list, i)
	weights := make([]float32, targets)
	copy(weights, given)
	return weights
}

// measure counts and hashes the geometry, leaving out names, extras, and what
// follows from the material.
func (g *geometry) measure(out *resource.Geometry) {
	var content digest
	for _, p := range out.Primitives {
		if g.mesh.Vertices += len(p.Positions) / 3; p.Topology == resource.Triangles {
			g.mesh.Triangles += len(p.Indices) / 3
		}
		g.samples = append(g.samples, sampleOf(p.Positions))
		content = content.text(string(p.Topology)).data(p.Indices.Bytes())
		g.topology += digest(nil).text(string(p.Topology)).number(len(p.Indices)).short()
		arrays := slices.Concat([]resource.Array[float32]{p.Positions, p.Normals, p.Tangents}, p.UVs, p.Colors, p.Weights)
		for _, t := range p.Targets {
			arrays = append(arrays, t.Positions, t.Normals, t.Tangents)
		}
		for _, custom := range p.Custom {
			arrays = append(arrays, custom.Values)
		}
		for _, a := range arrays {
			content = content.data(a.Bytes())
		}
		for _, joints := range p.Joints {
			content, g.joints = content.data(joints.Bytes()), max(g.joints, int(slices.Max(joints))+1)
		}
	}
	g.content = content.sum()
}

func (m *model) importMeshes(context.Context) error {
	drafts := make([]draft, len(m.geometry))
	for i := range m.geometry {
		g, u := &m.geometry[i], m.users.meshes[i]
		var materials digest
		for j, p := range g.primitives {
			material := ref(m.materials, p.Material)
			g.mesh.Materials, materials = append(g.mesh.Materials, material), append(materials, material.GUID[:]...)
			m.mapVariants(g, j)
		}
		// Place and materials alone are not enough, so that another object put
		// where a deleted one stood is new; nor are materials and topology, which
		// all boxes share.
		t := m.place(nil, 2, u).name("user", u.name).fact("materials", 1, materials.short()).fact("topology", 1, g.topology)
		if len(g.samples) > 0 {
			all := g.samples[0]
			for _, s := range g.samples {
				all = all.join(s)
			}
			t = t.fact("vertexA", 1, uint64(all[0])).fact("vertexB", 1, uint64(all[1]))
		}
		drafts[i] = draft{importer.Item{Name: g.name, Stable: stableID(g.mesh.Extras), Content: g.content, Traits: t}, encode(m, &g.mesh), g.payload}
	}
	m.meshes = m.emit(resource.TypeMesh, drafts)
	return nil
}

func (m *model) mapVariants(g *geometry, primitive int) {
	for _, mapping := range g.primitives[primitive].Extensions.Variants.Mappings {
		for _, v := range mapping.Variants {
			name := m.variants[v.Int()]
			if g.mesh.Variants == nil {
				g.mesh.Variants = map[string][]resource.Ref{}
			}
			if g.mesh.Variants[name] == nil {
				g.mesh.Variants[name] = make([]resource.Ref, len(g.primitives))
			}
			g.mesh.Variants[name][primitive] = ref(m.materials, mapping.Material)
		}
	}
}
