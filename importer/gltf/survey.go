package gltf

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/gltf"
)

// tree is the shape of the document's nodes.
type tree struct {
	parents []gltf.Index
	// order has every node after its parent.
	order []int
	// roots holds each node's topmost ancestor, and costs, by root, what admit charged for its tree.
	roots, costs []int
	// places stands for where each node is: equal chains of translations give equal values.
	places []uint64
	// shown marks the nodes that some scene has. The scenes step sets it.
	shown []bool
	// hidden marks those that are hidden, by themselves or by an ancestor.
	hidden []bool
}

// user says who uses something that may have no name of its own. Where several
// do, each field has the least of theirs, which no order of the file changes.
type user struct {
	count int
	name  string
	place uint64
	// shape is a sample of the vertices that have a material, and topology is that of their mesh.
	shape, topology uint64
}

func (u *user) add(v user) {
	if u.count++; u.count == 1 {
		u.place, u.shape, u.topology = v.place, v.shape, v.topology
	}
	u.name, u.place = least(u.name, v.name), min(u.place, v.place)
	u.shape, u.topology = min(u.shape, v.shape), min(u.topology, v.topology)
}

// least returns the lesser of two names, where any name is less than none.
func least(a, b string) string {
	a, b = borrowed(a), borrowed(b)
	return cmp.Or(min(a, b), a, b)
}

// borrowed cuts a name short before other things take it, since thousands may.
func borrowed(name string) string {
	const most = 256
	if len(name) > most {
		return strings.ToValidUTF8(name[:most], "")
	}
	return name
}

// users goes by position in the document.
type users struct {
	meshes, skins []user
	// accessors counts the primitives that take their positions from each.
	accessors []int
	// crowds counts the meshes at each place.
	crowds map[uint64]int
}

// survey works out, from the JSON alone, who holds and uses what.
func (m *model) survey(context.Context) error {
	d, t := m.doc, &m.tree
	n := len(d.Nodes)
	*t = tree{make([]gltf.Index, n), make([]int, 0, n), make([]int, n), make([]int, n), make([]uint64, n), make([]bool, n), make([]bool, n)}
	for i := range d.Nodes {
		for _, child := range d.Nodes[i].Children {
			t.parents[child.Int()] = gltf.At(i)
		}
	}
	var roots []gltf.Index
	for i, parent := range t.parents {
		if !parent.Set() {
			roots, t.order, t.roots[i] = append(roots, gltf.At(i)), append(t.order, i), i
		}
	}
	if len(d.Scenes) == 0 {
		d.Scenes = []gltf.Scene{{Nodes: roots}}
	}
	m.users = users{make([]user, len(d.Meshes)), make([]user, len(d.Skins)), make([]int, len(d.Accessors)), map[uint64]int{}}
	names := make([]string, n) // A node's own, or else its nearest ancestor's.
	for at := 0; at < len(t.order); at++ {
		i := t.order[at]
		node := &d.Nodes[i]
		t.hidden[i] = node.Hidden() || t.parents[i].Set() && t.hidden[t.parents[i].Int()]
		translation := node.Translation
		if m := node.Matrix; m != nil {
			translation = [3]float32{float32(m[12]), float32(m[13]), float32(m[14])}
		}
		if names[i] = cmp.Or(node.Name, names[i]); translation != [3]float32{} {
			t.places[i] = mix(t.places[i], hashPoint(translation[:]))
		}
		if node.Mesh.Set() {
			m.users.meshes[node.Mesh.Int()].add(user{name: names[i], place: t.places[i]})
		}
		if node.Skin.Set() {
			m.users.skins[node.Skin.Int()].add(user{name: names[i]})
		}
		for _, child := range node.Children {
			c := child.Int()
			t.order, t.roots[c], t.places[c], names[c] = append(t.order, c), t.roots[i], t.places[i], names[i]
		}
	}
	m.geometry = make([]geometry, len(d.Meshes))
	for i, mesh := range d.Meshes {
		m.users.crowds[m.users.meshes[i].place]++
		for _, p := range mesh.Primitives {
			m.geometry[i].targets = max(m.geometry[i].targets, len(p.Targets))
			if x := p.Attributes["POSITION"]; x.Set() {
				m.users.accessors[x.Int()]++
			}
		}
	}
	m.nameVariants()
	return nil
}

// nameVariants gives each material variant a name of its own, since resources go by it.
func (m *model) nameVariants() {
	seen := map[string]int{}
	for i, v := range m.doc.Extensions.Materials.Variants {
		base := cmp.Or(v.Name, "variant")
		name := base
		for seen[name] > 0 {
			seen[base]++
			name = fmt.Sprintf("%s %d", base, seen[base])
		}
		if seen[name] = 1; name != v.Name {
			m.mend("material variants without a name of their own were numbered", "variants[%d]", i)
		}
		m.variants = append(m.variants, name)
	}
}
