package gltf

import (
	"context"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// A model may expand to allowance plus maxGrowth times the size of its files,
// and never past maxBytes. That leaves room for Draco and meshopt, and none for
// accessors that have no data or are used over and over.
const (
	allowance    = 64 << 20
	maxGrowth    = 256
	maxBytes     = 16 << 30
	maxResources = 1_000_000
)

// What things take once imported, in bytes, roughly.
const (
	valueCost  = 64 // A number or a reference in a resource's properties.
	recordCost = 1024
)

// bill adds up what an import will hold, and keeps where it passed the limit.
type bill struct {
	size, total, limit int
	list               string
	at                 int
}

// add charges for n things of a size each.
func (b *bill) add(n, size int) {
	if n > 0 && size > (b.limit-b.total)/n {
		b.total = b.limit + 1
	} else {
		b.total += n * size
	}
}

// each calls charge for the n elements of a list, until the limit is passed.
func (b *bill) each(list string, n int, charge func(i int)) {
	for i := 0; i < n && b.total <= b.limit; i++ {
		b.list, b.at = list, i
		charge(i)
	}
}

// admit refuses a model that would expand too far, before anything is decoded.
func (m *model) admit(context.Context) error {
	d := m.doc
	if n := len(d.Scenes) + len(d.Meshes) + len(d.Materials) + len(d.Images) + len(d.Skins) + len(d.Animations); n > maxResources {
		return diag.Errorf("limit.resources", "the model has %d resources, and the limit is %d", n, maxResources).Fix("split it")
	}
	if len(d.Nodes) >= resource.MaxNodes {
		return diag.Errorf("limit.nodes", "the model has %d nodes, and the limit is %d", len(d.Nodes), resource.MaxNodes).Fix("split it")
	}
	size := len(m.Data) + m.reader.Read
	m.bill = bill{size: size, limit: min(allowance+maxGrowth*size, maxBytes)}
	b := &m.bill
	b.each("bufferViews", len(d.BufferViews), func(i int) {
		if c := d.BufferViews[i].Compressed(); c != nil {
			b.add(int(c.Count), int(c.ByteStride))
		}
	})
	fromDraco := m.fromDraco()
	b.each("accessors", len(d.Accessors), func(i int) {
		if a := &d.Accessors[i]; (a.Sparse != nil || !a.BufferView.Set()) && !fromDraco[gltf.At(i)] {
			b.add(int(a.Count), a.Size())
		}
	})
	unshared := size
	b.each("images", len(d.Images), func(i int) {
		if view := d.Images[i].BufferView; view.Set() {
			// Images that add up to more than the files must overlap, and checking
			// one costs far more than copying it.
			n := int(d.BufferViews[view.Int()].ByteLength)
			if unshared -= n; unshared < 0 {
				b.add(n, maxGrowth)
			}
		}
	})
	b.each("meshes", len(d.Meshes), func(i int) { m.billMesh(b, i) })
	b.each("skins", len(d.Skins), func(i int) { b.add(len(d.Skins[i].Joints), 17*valueCost) })
	b.each("animations", len(d.Animations), func(i int) {
		for _, channel := range d.Animations[i].Channels {
			curve := d.Animations[i].Samplers[channel.Sampler.Int()]
			b.add(m.count(curve.Input), 4)
			b.add(m.count(curve.Output), 4*d.Accessors[curve.Output.Int()].Components())
		}
	})
	b.each("nodes", len(d.Nodes), func(i int) {
		before := b.total
		m.billNode(b, i)
		m.tree.costs[m.tree.roots[i]] += b.total - before
	})
	m.billScenes(b)
	return b.check()
}

func (b *bill) check() error {
	if b.total <= b.limit {
		return nil
	}
	return diag.Errorf("limit.model", "the model would expand to more than %d MiB, the limit for one whose files have %d bytes", b.limit>>20, b.size).
		At("%s[%d]", b.list, b.at).Fix("check that the counts are right, and let nodes share a mesh in place of copies of it")
}

// fromDraco marks the accessors that only say what Draco data decodes to.
func (m *model) fromDraco() map[gltf.Index]bool {
	only := map[gltf.Index]bool{}
	use := func(x gltf.Index, compressed bool) {
		before, used := only[x]
		only[x] = compressed && (before || !used)
	}
	for _, mesh := range m.doc.Meshes {
		for _, p := range mesh.Primitives {
			var compressed map[string]gltf.Int
			if p.Extensions.Draco != nil {
				compressed = p.Extensions.Draco.Attributes
			}
			use(p.Indices, p.Extensions.Draco != nil)
			for name, x := range p.Attributes {
				_, ok := compressed[name]
				use(x, ok)
			}
			for _, target := range p.Targets {
				for _, x := range target {
					use(x, false)
				}
			}
		}
	}
	for _, skin := range m.doc.Skins {
		use(skin.InverseBindMatrices, false)
	}
	return only
}

func (m *model) count(x gltf.Index) int {
	if !x.Set() {
		return 0
	}
	return int(m.doc.Accessors[x.Int()].Count)
}

func (m *model) billMesh(b *bill, i int) {
	mesh := &m.doc.Meshes[i]
	b.add(len(mesh.Primitives), len(mesh.Extras)+m.geometry[i].targets*recordCost/4)
	mapped := map[gltf.Index]bool{}
	for j := range mesh.Primitives {
		p := &mesh.Primitives[j]
		vertices := m.count(p.Attributes["POSITION"])
		indices := vertices
		if p.Indices.Set() {
			indices = m.count(p.Indices)
		}
		if m.sharesVertices(p) {
			vertices = min(vertices, indices)
		}
		if b.add(indices, 4); p.Mode != nil && *p.Mode != gltf.Triangles {
			b.add(indices, 8)
		}
		for name, x := range p.Attributes {
			components := m.doc.Accessors[x.Int()].Components()
			if _, set, ok := semantic(name); ok {
				components = 4 * (set + 1) // Sets before it may have to be filled in.
			}
			b.add(vertices, 4*components)
		}
		for _, target := range p.Targets {
			b.add(vertices, 12*min(len(target), 3))
		}
		if draco := p.Extensions.Draco; draco != nil {
			b.add(int(m.doc.BufferViews[draco.BufferView.Int()].ByteLength), 1)
		}
		for _, mapping := range p.Extensions.Variants.Mappings {
			for _, v := range mapping.Variants {
				if !mapped[v] {
					mapped[v] = true
					b.add(1, len(m.variants[v.Int()])+len(mesh.Primitives)*valueCost)
				}
			}
		}
	}
}

func (m *model) billNode(b *bill, i int) {
	n := &m.doc.Nodes[i]
	b.add(1, recordCost/2+len(n.Name)+len(n.Extras))
	if n.Camera.Set() {
		c := &m.doc.Cameras[n.Camera.Int()]
		b.add(1, len(c.Name)+len(c.Extras)*valueCost/2)
	}
	if x := n.Extensions.Punctual.Light; x.Set() {
		l := &m.doc.Extensions.Punctual.Lights[x.Int()]
		b.add(1, len(l.Name)+len(l.Extras)*valueCost/2)
	}
	if len(n.Weights) > 0 && n.Mesh.Set() {
		b.add(m.geometry[n.Mesh.Int()].targets, valueCost)
	}
	instances := 0
	for _, x := range n.Extensions.Instancing.Attributes {
		instances = max(instances, m.count(x))
	}
	b.add(instances, 11*valueCost)
}

// billScenes charges again for trees that are in several scenes, and for what
// each scene lists.
func (m *model) billScenes(b *bill) {
	trees := m.tree.costs
	lists := len(m.doc.Animations) * valueCost
	for _, name := range m.variants {
		lists += valueCost + len(name)
	}
	for _, a := range m.doc.Animations {
		lists += len(a.Channels)
	}
	for _, skin := range m.doc.Skins {
		lists += len(skin.Joints)
	}
	paid := make([]bool, len(trees))
	b.each("scenes", len(m.doc.Scenes), func(i int) {
		b.add(1, lists+len(trees))
		for _, root := range m.doc.Scenes[i].Nodes {
			if paid[root.Int()] {
				b.add(1, trees[root.Int()])
			}
			paid[root.Int()] = true
		}
	})
}
