package gltf

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// node is a node of the document, or a child made for its camera or light: a
// resource's node has one type. Those children follow the document's nodes.
type node struct {
	id     resource.NodeID
	name   string
	stable string
	// properties lacks the name, the parent, the order and the skin.
	properties resource.Value
	parent     gltf.Index
	children   []gltf.Index
	// holding are the traits of its mesh, camera or light.
	holding traits
}

// readNodes converts and identifies all nodes.
func (m *model) readNodes(ctx context.Context) error {
	m.nodes = make([]node, len(m.doc.Nodes))
	for i := range m.doc.Nodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := m.readNode(i); err != nil {
			return gltf.Place(err, "nodes[%d]", i)
		}
	}
	items := make([]importer.Item, len(m.nodes))
	for i := len(m.doc.Nodes); i < len(m.nodes); i++ {
		m.describeNode(i, items)
	}
	for _, i := range slices.Backward(m.tree.order) {
		m.describeNode(i, items)
	}
	m.anchorNamesakes(items)
	m.dropSharedIDs("node", items)
	for i, id := range m.Host.IdentifyNodes(items) {
		m.nodes[i].id = id
	}
	return nil
}

func (m *model) readNode(i int) error {
	in := &m.doc.Nodes[i]
	common := resource.Node{Extras: m.extras(in.Extras, "nodes", i), Hidden: in.Hidden()}
	in.Place(&common)
	m.nodes[i] = node{name: in.Name, stable: stableID(common.Extras), parent: m.tree.parents[i], children: slices.Clip(in.Children)}
	if in.Mesh.Set() {
		if err := m.readMeshNode(i, common); err != nil {
			return err
		}
	}
	// hold returns the node that takes a camera or a light, and its common fields.
	hold := func(typ string, what gltf.Named, list string, x gltf.Index) (*node, resource.Node) {
		at, fields := i, common
		if !m.nodes[i].properties.IsZero() {
			child := node{name: cmp.Or(what.Name, typ), parent: gltf.At(i)}
			if m.nodes[i].stable != "" {
				child.stable = m.nodes[i].stable + "/" + typ
			}
			at, fields = len(m.nodes), resource.Default[resource.Node]()
			m.nodes = append(m.nodes, child)
			m.nodes[i].children = append(m.nodes[i].children, gltf.At(at))
		}
		n := &m.nodes[at]
		if n.name = cmp.Or(n.name, what.Name); what.Name != "" && what.Name != n.name {
			m.drop("names of cameras and lights, which go by their nodes' names", "%.40q", what.Name)
		}
		var kept bool
		if fields.Extras, kept = adopt(fields.Extras, typ, m.extras(what.Extras, list, x.Int())); !kept {
			m.drop("extras that no resource has a place for", "%s[%d]", list, x.Int())
		}
		fields.Type = typ
		return n, fields
	}
	if x := in.Camera; x.Set() {
		source := &m.doc.Cameras[x.Int()]
		camera := source.Read()
		camera.EvenHidden = m.tree.hidden[i]
		n, fields := hold(resource.NodeCamera, source.Named, "cameras", x)
		n.holding = n.holding.name("camera", camera.Projection).fact("lens", 1, hashValue(encode(m, &camera)))
		n.properties = encode(m, &resource.Typed[resource.CameraNode]{Node: fields, Own: camera})
	}
	if x := in.Extensions.Punctual.Light; x.Set() {
		source := &m.doc.Extensions.Punctual.Lights[x.Int()]
		light := source.Read()
		n, fields := hold(resource.NodeLight, source.Named, "lights", x)
		n.holding = n.holding.name("light", light.Light).fact("lamp", 1, hashValue(encode(m, &light)))
		n.properties = encode(m, &resource.Typed[resource.LightNode]{Node: fields, Own: light})
	}
	if m.nodes[i].properties.IsZero() {
		m.nodes[i].properties = encode(m, &common)
	}
	return nil
}

func (m *model) readMeshNode(i int, common resource.Node) (err error) {
	in := &m.doc.Nodes[i]
	g := &m.geometry[in.Mesh.Int()]
	out := resource.Default[resource.MeshNode]()
	out.Mesh, out.Weights = ref(m.meshes, in.Mesh), m.weights(in.Weights, g.targets, "nodes", i)
	common.Type = resource.NodeMesh
	if in.Skin.Set() {
		if have := len(m.doc.Skins[in.Skin.Int()].Joints); have < g.joints {
			return invalid("its mesh uses joint %d, and skins[%d] has %d joints", g.joints-1, in.Skin.Int(), have)
		}
	}
	if out.Instances, err = m.instances(i); err != nil {
		return err
	}
	// A mesh that only one node shows says nearly all about that node.
	weight := 1
	if m.users.meshes[in.Mesh.Int()].count == 1 {
		weight = 5
	}
	m.nodes[i].holding = traits(nil).fact("mesh", weight, xxh3.Hash(out.Mesh.GUID[:]))
	m.nodes[i].properties = encode(m, &resource.Typed[resource.MeshNode]{Node: common, Own: out})
	return nil
}

func (m *model) instances(i int) (instances [][10]float32, err error) {
	attributes := m.doc.Nodes[i].Extensions.Instancing.Attributes
	for j, name := range slices.Sorted(maps.Keys(attributes)) {
		x := attributes[name]
		if j == 0 {
			instances = slices.Repeat([][10]float32{{6: 1, 1, 1, 1}}, m.count(x))
		}
		at, n := 0, 3
		switch name {
		case "TRANSLATION":
		case "ROTATION":
			at, n = 3, 4
		case "SCALE":
			at = 7
		default:
			m.drop("custom attributes of instances", "nodes[%d].%.40s", i, name)
			continue
		}
		if m.count(x) != len(instances) || m.doc.Accessors[x.Int()].Type != gltf.TypeOf(n) {
			return nil, invalid("its instances' %s, accessors[%d], must be %d of %s", name, x.Int(), len(instances), gltf.TypeOf(n))
		}
		values, err := m.reader.Floats(x)
		if err != nil {
			return nil, err
		}
		for k := range instances {
			copy(instances[k][at:at+n], values[k*n:])
		}
	}
	return instances, nil
}

// describeNode fills in a node's item, once its children's are. Its content
// takes in theirs, since a group is nothing but what it holds.
func (m *model) describeNode(i int, items []importer.Item) {
	n := &m.nodes[i]
	var names, contents []uint64
	for _, child := range n.children {
		item := &items[child.Int()]
		if contents = append(contents, binary.LittleEndian.Uint64(item.Content[:])); item.Name != "" {
			names = append(names, xxh3.HashString(item.Name))
		}
	}
	slices.Sort(contents)
	content := make(digest, 0, 64).hash(hashValue(n.properties))
	for _, c := range contents {
		content = content.hash(c)
	}
	t := n.holding.some("childName", 3, names).some("child", 3, contents)
	translation := n.properties.Get("translation")
	if !translation.IsZero() {
		t = t.fact("at", 1, hashValue(translation))
	}
	// These two tell apart the like-named parts of two copies of one assembly. As
	// for the assemblies themselves, where one stands counts for more than its name.
	if p := n.parent; p.Set() {
		t = t.fact("in", 1, mix(xxh3.HashString(borrowed(m.nodes[p.Int()].name)), hashValue(translation)))
		if place := m.tree.places[p.Int()]; place != 0 {
			t = t.fact("world", 2, mix(place, hashValue(translation)))
		}
	}
	if extras := n.properties.Get("extras"); !extras.IsZero() {
		t = t.fact("extras", 1, hashValue(extras))
	}
	items[i] = importer.Item{Name: n.name, Stable: n.stable, Content: content.sum(), Traits: t}
}

// anchorNamesakes ties each node whose name others have too to its assembly: its
// nearest ancestor with a name of its own, or else its topmost. An edit inside
// an instanced collection changes all copies of a part alike, and then nothing
// else tells them apart.
func (m *model) anchorNamesakes(items []importer.Item) {
	counts := make(map[string]int, len(m.nodes))
	for i := range m.nodes {
		counts[m.nodes[i].name]++
	}
	type assembly struct{ name, place uint64 }
	assemblies := make([]assembly, len(m.doc.Nodes))
	tie := func(i int) assembly {
		a := assemblies[m.nodes[i].parent.Int()]
		items[i].Traits = traits(items[i].Traits).fact("assembly", 1, a.name)
		if a.place != 0 {
			items[i].Traits = traits(items[i].Traits).fact("assemblyAt", 2, a.place)
		}
		return a
	}
	for _, i := range m.tree.order {
		if n := &m.nodes[i]; n.parent.Set() && counts[n.name] > 1 {
			assemblies[i] = tie(i)
		} else {
			assemblies[i] = assembly{xxh3.HashString(n.name), m.tree.places[i]}
		}
	}
	for i := len(m.doc.Nodes); i < len(m.nodes); i++ {
		if counts[m.nodes[i].name] > 1 {
			tie(i)
		}
	}
}
