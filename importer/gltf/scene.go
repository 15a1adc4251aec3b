package gltf

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// importScenes adds the scenes, and moves the main one to the front of the result.
func (m *model) importScenes(ctx context.Context) error {
	slices.SortFunc(m.clips, func(a, b clip) int { return cmp.Or(cmp.Compare(a.name, b.name), a.guid.Compare(b.guid)) })
	main := max(m.doc.Scene.Int(), 0)
	drafts := make([]draft, len(m.doc.Scenes))
	for i := range drafts {
		if err := cmp.Or(ctx.Err(), m.bill.check()); err != nil {
			return err
		}
		drafts[i] = m.scene(i, i == main)
	}
	first := len(m.assets)
	m.emit(resource.TypeScene, drafts)
	asset := m.assets[first+main]
	if len(drafts) == 1 {
		asset.Name = m.Name // Exporters call it "Scene", whatever it holds.
	}
	m.assets = slices.Insert(slices.Delete(m.assets, first+main, first+main+1), 0, asset)
	return nil
}

func (m *model) scene(i int, main bool) draft {
	in := &m.doc.Scenes[i]
	scene := resource.Scene{Variants: m.variants, Extras: m.extras(in.Extras, "scenes", i)}
	item := importer.Item{Name: in.Name, Stable: stableID(scene.Extras)}
	nodes, has := m.sceneNodes(i)
	for _, c := range m.clips {
		if slices.ContainsFunc(c.nodes, func(x gltf.Index) bool { return has[x.Int()] }) {
			scene.Animations = append(scene.Animations, resource.Ref{GUID: c.guid})
		}
	}
	var ids []uint64
	var sum uint64 // Of the ids, so that their order does not count.
	for _, n := range nodes {
		ids = append(ids, xxh3.HashString(n.Name))
		sum += ids[len(ids)-1]
	}
	item.Content, item.Traits = digest(nil).hash(sum).sum(), traits(nil).some("node", 5, ids)
	if main {
		// Whatever happens to it, a file's main scene stays its main scene.
		item.Traits = []string{"main scene"}
		m.adoptDocument(&scene)
	}
	name := in.Name
	if name == "" || len(m.doc.Scenes) == 1 {
		name = m.Name
	}
	nodes = append(nodes, resource.Member{Name: string(resource.RootID), Value: resource.Value{}.With("name", resource.Text(name))})
	v := encode(m, &scene)
	v.Members = slices.Insert(v.Members, 0, resource.Member{Name: "nodes", Value: resource.Value{Kind: resource.Object, Members: nodes}})
	return draft{Item: item, properties: resource.SortNodes(v)}
}

// adoptDocument keeps what the file says of itself, often its author and
// licence, in the main scene's extras.
func (m *model) adoptDocument(scene *resource.Scene) {
	var copyright resource.Value
	if text := m.doc.Asset.Copyright; text != "" {
		copyright = resource.Text(text)
	}
	for _, part := range []resource.Member{
		{Name: "copyright", Value: copyright},
		{Name: "asset", Value: m.extras(m.doc.Asset.Extras, "", 0)},
		{Name: "document", Value: m.extras(m.doc.Extras, "", 0)},
	} {
		var kept bool
		if scene.Extras, kept = adopt(scene.Extras, part.Name, part.Value); !kept {
			m.drop("extras that no resource has a place for", "%s", part.Name)
		}
	}
}

// sceneNodes returns a scene's nodes by id, and which of the document's they are.
func (m *model) sceneNodes(scene int) (nodes []resource.Member, has []bool) {
	has = make([]bool, len(m.doc.Nodes))
	type entry struct{ node, order int }
	var queue []entry
	roots := 0
	addRoot := func(i int) bool {
		if has[i] {
			return false
		}
		has[i], queue, roots = true, append(queue, entry{i, roots}), roots+1
		return true
	}
	for _, root := range m.doc.Scenes[scene].Nodes {
		addRoot(root.Int())
	}
	checked := map[gltf.Index]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		i := queue[0].node
		n := &m.nodes[i]
		var skin gltf.Index
		if i < len(has) {
			if has[i], m.tree.shown[i] = true, true; m.doc.Nodes[i].Mesh.Set() {
				skin = m.doc.Nodes[i].Skin
			}
		}
		if skin.Set() && !checked[skin] {
			checked[skin] = true
			for _, joint := range m.doc.Skins[skin.Int()].Joints {
				if addRoot(m.tree.roots[joint.Int()]) {
					m.mend("a skeleton was added to a scene that uses it and did not list it", "scenes[%d]", scene)
					m.bill.add(1, m.tree.costs[m.tree.roots[joint.Int()]])
				}
			}
		}
		for order, child := range n.children {
			queue = append(queue, entry{child.Int(), order})
		}
		nodes = append(nodes, resource.Member{Name: string(n.id), Value: m.placed(n, queue[0].order, ref(m.skins, skin))})
	}
	return nodes, has
}

// placed returns a node's whole properties, in the order of resource.Node's fields.
func (m *model) placed(n *node, order int, skin resource.Ref) resource.Value {
	own := n.properties.Members
	members := make([]resource.Member, 0, len(own)+4)
	add := func(name string, v resource.Value) { members = append(members, resource.Member{Name: name, Value: v}) }
	if n.name != "" {
		add("name", resource.Text(n.name))
	}
	if len(own) > 0 && own[0].Name == "type" {
		members, own = append(members, own[0]), own[1:]
	}
	if n.parent.Set() {
		add("parent", resource.Text(string(m.nodes[n.parent.Int()].id)))
	}
	if order != 0 {
		add("order", resource.Value{Kind: resource.Number, Text: strconv.Itoa(order)})
	}
	if members = append(members, own...); !skin.IsZero() {
		add("skin", encode(m, &skin))
	}
	return resource.Value{Kind: resource.Object, Members: members}
}
