package compose

import (
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/resource"
)

// renaming holds new ids by old ones. An id that leads into a renamed instance follows it.
type renaming map[resource.NodeID]resource.NodeID

func (r renaming) of(id resource.NodeID) resource.NodeID {
	for end := len(id); end > 0; end = strings.LastIndexByte(string(id[:end]), '/') {
		if to, ok := r[id[:end]]; ok {
			return to + id[end:]
		}
	}
	return id
}

// remap returns a node's properties with the nodes that it names, its parent too, replaced.
func remap(v resource.Value, to func(resource.NodeID) resource.NodeID) resource.Value {
	if parent := resource.NodeID(v.Get(keyParent).Text); parent != "" && to(parent) != parent {
		v = v.With(keyParent, resource.Text(string(to(parent))))
	}
	return v.RemapNodes(to)
}

func skinned(properties resource.Value) bool {
	return properties.Get("skin").Kind == resource.Object || properties.Get(keyComponents, resource.NodeMesh, "skin").Kind == resource.Object
}

// Duplicate copies nodes and all below them to the end of their parents' children, and selects
// the copies. References among them lead to the copies. A part of a placed scene becomes plain nodes.
func (s *Scene) Duplicate(nodes []*Node) ([]*Node, error) {
	e := s.begin(nodes...)
	tops, to := Tops(nodes), renaming{}
	var copied []*Node
	for _, top := range tops {
		if top.Parent == nil {
			e.refuse(diag.Errorf("scene.root", "a scene's root cannot be duplicated"))
			break
		}
		for n := range top.Tree() {
			if n.Owner != nil && to[n.Owner.ID] != "" { // It comes with its instance.
				continue
			}
			if to[n.ID], copied = e.freshID(), append(copied, n); skinned(n.placed.Properties) && n.Places.IsZero() {
				e.refuse(diag.Errorf("scene.skin", "a copy of %s would follow the joints of the original", n.Title()).Fix("place the model again, or duplicate its instance"))
			}
		}
	}
	if e.err != nil {
		return nil, e.commit("")
	}
	for _, n := range copied {
		v := resource.OpenNode(n.stored)
		if n.Owner != nil {
			v = n.Values().With(keyScene, resource.Value{})
		}
		e.written[to[n.ID]] = seated(named(v.RemapNodes(to.of)), to.of(n.Parent.ID), n.order)
		for _, m := range n.members {
			e.written[to[n.ID]+m.ID[len(n.ID):]] = resource.OpenNode(m.stored).RemapNodes(to.of)
		}
	}
	taken, orders := map[*Node]*names{}, map[*Node]int{}
	for _, top := range tops {
		e.keepOrder(top, to.of)
		if siblings := top.Parent.Children(); taken[top.Parent] == nil {
			taken[top.Parent], orders[top.Parent] = namesBelow(top.Parent), siblings[len(siblings)-1].order
		}
		orders[top.Parent] += orderStep
		v := e.written[to[top.ID]].With(keyName, resource.Text(taken[top.Parent].free(top.Title())))
		e.written[to[top.ID]] = v.With(keyOrder, form.NumberValue(float64(orders[top.Parent])))
	}
	if err := e.commit("Duplicate"); err != nil {
		return nil, err
	}
	for i, top := range tops {
		tops[i] = s.Node(to[top.ID])
	}
	s.Select(tops...)
	return tops, nil
}

// named keeps a node that has no properties from being none.
func named(v resource.Value) resource.Value {
	if v.Get(keyName).IsZero() && placedBy(v).IsZero() {
		return v.With(keyName, resource.Text(""))
	}
	return v
}

// keepOrder numbers the siblings below top that only their ids kept in order, now that they have others.
func (e *edit) keepOrder(top *Node, to func(resource.NodeID) resource.NodeID) {
	for parent := range top.Tree() {
		children, tied := parent.Children(), false
		for i := 1; i < len(children); i++ {
			a, b := children[i-1], children[i]
			tied = tied || a.order == b.order && firstOf(to(a.ID)) != firstOf(to(b.ID))
		}
		for i := 0; tied && i < len(children); i++ {
			id := to(children[i].ID)
			e.written[id] = e.own(id).With(keyOrder, form.NumberValue(float64(i*orderStep)))
		}
	}
}

// MakeLocal replaces an instance with copies of its scene's nodes, overrides applied.
// Scenes that those place stay instances. References to its nodes follow them, and so
// does what the scenes that place this one say of them, in the same step.
func (s *Scene) MakeLocal(n *Node, placers ...Placer) error {
	const label = "Make local"
	e := s.begin(n)
	if e.err == nil && (n.prefab == nil || n.prefab.Err != nil) {
		e.refuse(diag.Errorf("scene.local", "%s does not place a scene that can be read", n.Title()))
	}
	if e.err != nil {
		return e.commit(label)
	}
	inner := n.prefab.scenes[n.Places]
	to := e.localIDs(n)
	inward := func(id resource.NodeID) resource.NodeID { return to.of(resource.Resolve(n.ID+"/", id)) }
	for id, other := range s.nodes {
		if own := other.Own(); len(own.Members) > 0 {
			e.written[id] = remap(own, to.of)
		}
	}
	for _, m := range n.members {
		e.written[m.ID] = resource.Value{}
	}
	for _, m := range n.members {
		if !m.exists {
			continue
		}
		id := m.ID[len(n.ID)+1:]
		v := resource.OpenNode(inner.Nodes[id]).RemapNodes(inward).Merge(resource.OpenNode(m.stored).RemapNodes(to.of)).With(keyParent, resource.Value{})
		if !strings.Contains(string(id), "/") {
			v = seated(named(v.With(keyScene, inner.Nodes[id].Get(keyScene))), to.of(m.Parent.ID), m.order)
		}
		e.written[to.of(m.ID)] = v
	}
	// What was deleted from the instance need not be copied.
	for m := range n.all() {
		if m.Owner != n {
			continue
		}
		if first := firstOf(m.ID[len(n.ID)+1:]); first != resource.RootID && s.Node(n.ID+"/"+first) == nil {
			e.written[to.of(m.ID)] = resource.Value{}
			e.eraseAdded(m)
		}
	}
	root := resource.OpenNode(inner.Nodes[resource.RootID]).RemapNodes(inward)
	v := named(root.Merge(e.own(n.ID)).With(keyScene, root.Get(keyScene)))
	if n.given() && v.Get(keyScene).IsZero() {
		v = v.With(keyScene, null)
	}
	// An animator knows its scene's clips by name, and now has to list them.
	if n.Has(resource.NodeAnimator) && len(inner.Animations) > 0 {
		clips := n.Values().Get(n.Keys(resource.NodeAnimator, "clips")...)
		for _, clip := range inner.Animations {
			clips = form.Spliced(clips, len(clips.Members), 0, Ref(clip.GUID))
		}
		v = form.Changed(v, n.Keys(resource.NodeAnimator, "clips"), clips)
	}
	e.written[n.ID] = v
	e.keepOrder(n, to.of)
	var wanted []*Prefab
	for guid := range n.prefab.scenes {
		if s.prefabs[guid] == nil {
			wanted = append(wanted, ReadPrefab(guid, s.Document.GUID(), n.prefab.read))
		}
	}
	s.Supply(wanted...)
	s.store.BeginGesture()
	defer s.store.EndGesture()
	err := e.commit(label)
	if err == nil {
		if err = s.renameIn(placers, label, to); err != nil {
			s.store.CancelGesture()
			s.Sync()
		}
	}
	return err
}

func firstOf(id resource.NodeID) resource.NodeID {
	first, _, _ := strings.Cut(string(id), "/")
	return resource.NodeID(first)
}

// eraseAdded erases the nodes that people added just below one.
func (e *edit) eraseAdded(n *Node) {
	for _, child := range n.children {
		if !child.given() {
			e.erase(child)
		}
	}
}

// localIDs returns the ids that an instance's nodes have once they are local. Skins and
// clips name nodes by id, so a scene that has any keeps its ids, and can be local only once.
func (e *edit) localIDs(n *Node) renaming {
	inner := n.prefab.scenes[n.Places]
	rigged := len(inner.Animations) > 0
	for _, node := range inner.Nodes {
		rigged = rigged || skinned(node)
	}
	to := renaming{n.ID + "/" + resource.RootID: n.ID}
	for _, id := range slices.Sorted(maps.Keys(inner.Nodes)) {
		switch taken := e.nodes[id]; {
		case id == resource.RootID, strings.Contains(string(id), "/"):
		case !rigged:
			to[n.ID+"/"+id] = e.freshID()
		case taken.Present() || !e.imported[id].IsZero():
			e.refuse(diag.Errorf("scene.local", "%s has a skin or clips, and another copy of it is local here already", n.Title()).Fix("keep it as an instance"))
		default:
			to[n.ID+"/"+id] = id
		}
	}
	return to
}
