package compose

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

var null = resource.Value{Kind: resource.Null}

// edit gathers what an operation writes, by node. The first error ends it.
type edit struct {
	*Scene
	written map[resource.NodeID]resource.Value
	err     error
}

// begin starts an edit of some nodes, which must be in the tree.
func (s *Scene) begin(nodes ...*Node) *edit {
	s.Sync()
	e := &edit{Scene: s, written: map[resource.NodeID]resource.Value{}}
	if slices.ContainsFunc(nodes, func(n *Node) bool { return !n.Present() || n.scene != s }) {
		e.refuse(diag.Errorf("scene.node", "the node is no longer in the scene"))
	}
	return e
}

func (e *edit) refuse(err error) {
	if e.err == nil {
		e.err = err
	}
}

// own returns what people will have written of a node.
func (e *edit) own(id resource.NodeID) resource.Value {
	if v, ok := e.written[id]; ok {
		return v
	}
	return resource.OpenNode(e.draft.Node(id))
}

// put sets a node's value at a path. One that says nothing new, being what the
// node inherits or else blank, is taken out instead, and so is no override.
func (e *edit) put(n *Node, keys []string, v, blank resource.Value) {
	base, own := n.base(), e.own(n.ID)
	below := base.Get(keys...)
	inList := slices.ContainsFunc(keys, func(key string) bool { return key != "" && strings.Trim(key, "0123456789") == "" })
	if unset := below.IsZero() || below.Kind == resource.Null; !inList && (v.Equal(below) && v.Kind != resource.Object || unset && (v.Kind == resource.Null || v.Equal(blank))) {
		v = resource.Value{}
	}
	next, err := project.Revised(&resource.Header{Imported: base, Properties: own}, keys, v)
	// A component whose last value is taken back is still there.
	if len(keys) > 2 && keys[0] == keyComponents && base.Merge(next).Get(keys[:2]...).IsZero() && n.Has(keys[1]) {
		next = next.With(keyComponents, next.Get(keyComponents).With(keys[1], resource.Value{Kind: resource.Object}))
	}
	if len(next.Members) == 0 && !n.given() && n.ID != resource.RootID { // A node with nothing written is not there.
		next = next.With(keyName, resource.Text(""))
	}
	e.refuse(err)
	e.written[n.ID] = next
}

// check refuses values that a cook would.
func (e *edit) check(id resource.NodeID, values resource.Value) {
	if typ := values.Get(keyType).Text; typ != "" && values.Get(keyComponents, typ).Kind == resource.Object {
		e.refuse(diag.Errorf("resource.field", "the node's type is %s already", typ))
	}
	nodes := resource.Value{}.With(string(id), values.With(keyParent, resource.Value{}))
	_, _, err := e.Registry.Bind(resource.TypeScene, resource.Value{}.With("nodes", nodes))
	e.refuse(err)
}

// commit writes the edit as one step.
func (e *edit) commit(label string) error {
	if e.err == nil {
		nodes := make([]resource.Member, 0, len(e.written))
		for id, v := range e.written {
			was := e.draft.Node(id)
			// An entry that is in the file stays there, since a merge can bring deleted lines back.
			switch n := e.nodes[id]; {
			case v.Equal(resource.OpenNode(was)):
				continue
			case len(v.Members) == 0 && !e.Document.HasSaved(id):
				v = resource.Value{}
			case len(v.Members) == 0 && !n.given() && id != resource.RootID:
				v = resource.CloseNode(id, v.With(keyRemoved, form.BoolValue(true)))
			default:
				v = resource.CloseNode(id, v)
			}
			nodes = append(nodes, resource.Member{Name: string(id), Value: v})
		}
		e.err = e.store.SetNodes(label, e.Document, nodes)
		e.Sync()
	}
	return diag.In(e.Document.Path, "resource.field", e.err)
}

// Set gives the value at a path in each node what value returns for its position, as one
// step. An absent value takes the edit or the override back, and null gives the default.
func (s *Scene) Set(label string, nodes []*Node, keys []string, value func(i int) resource.Value) error {
	return s.SetAt(label, nodes, func(*Node) []string { return keys }, value)
}

// SetAt is [Scene.Set] where the path differs by node, as that of [Node.Keys] does.
func (s *Scene) SetAt(label string, nodes []*Node, path func(*Node) []string, value func(i int) resource.Value) error {
	e := s.begin(nodes...)
	for i := 0; i < len(nodes) && e.err == nil; i++ {
		n, keys := nodes[i], path(nodes[i])
		if len(keys) == 0 || slices.Contains([]string{keyParent, keyScene, keyRemoved}, keys[0]) {
			e.refuse(diag.Errorf("set.key", "a node's parent, its scene and whether it is there are not set as values"))
			break
		}
		var blank resource.Value
		if len(keys) == 1 {
			blank = blanks[keys[0]]
		}
		e.put(n, keys, value(i), blank)
		e.check(n.ID, n.base().Merge(e.own(n.ID)))
	}
	return e.commit(label)
}

// blanks holds the defaults of a node's own properties.
var blanks = map[string]resource.Value{
	keyHidden: form.BoolValue(false), keyOrder: form.NumberValue(0), keyParent: resource.Text(string(resource.RootID)),
	keyTranslation: form.Numbers(0, 0, 0), keyRotation: form.Numbers(0, 0, 0, 1), keyScale: form.Numbers(1, 1, 1),
}

func (e *edit) set(n *Node, key string, v resource.Value) { e.put(n, []string{key}, v, blanks[key]) }

// Rename gives a node another name.
func (s *Scene) Rename(n *Node, name string) error {
	e := s.begin(n)
	if name = strings.TrimSpace(name); name == "" || strings.Contains(name, "/") {
		e.refuse(diag.Errorf("scene.name", "a node's name cannot be empty, or have a slash in it"))
	} else if e.err == nil {
		e.set(n, keyName, resource.Text(name))
	}
	return e.commit("Rename")
}

// SetHidden hides or shows nodes.
func (s *Scene) SetHidden(nodes []*Node, hidden bool) error {
	label := map[bool]string{false: "Show", true: "Hide"}[hidden]
	return s.Set(label, nodes, []string{keyHidden}, func(int) resource.Value { return form.BoolValue(hidden) })
}

// AddComponent gives a component to those of some nodes that lack it. Absent properties are the defaults.
func (s *Scene) AddComponent(nodes []*Node, name string, properties resource.Value) error {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return n.Has(name) })
	e := s.begin(nodes...)
	for i := 0; i < len(nodes) && e.err == nil; i++ {
		n, own := nodes[i], e.own(nodes[i].ID)
		v := resource.Value{Kind: resource.Object}.Merge(properties)
		if len(v.Members) == 0 && n.base().Get(keyComponents, name).Kind == resource.Object { // It was only taken out.
			e.put(n, []string{keyComponents, name}, resource.Value{}, resource.Value{})
		} else {
			e.written[n.ID] = own.With(keyComponents, own.Get(keyComponents).With(name, v))
		}
		e.check(n.ID, n.base().Merge(e.own(n.ID)))
	}
	return e.commit("Add " + form.Title(name))
}

// RemoveComponent takes a component from those of some nodes that have it. A node whose type it is becomes a plain one.
func (s *Scene) RemoveComponent(nodes []*Node, name string) error {
	e := s.begin(nodes...)
	for _, n := range nodes {
		switch {
		case e.err != nil || !n.Has(name):
		case n.Type != name:
			e.put(n, []string{keyComponents, name}, null, resource.Value{})
		default:
			if t := s.Registry.Component(name); t != nil {
				for _, f := range resource.Fields(t) {
					e.set(n, f.Name, resource.Value{})
				}
			}
			e.set(n, keyType, null)
		}
	}
	return e.commit("Remove " + form.Title(name))
}

// Revert takes back the overrides of nodes, and for an instance those of its scene's
// nodes, which brings back any that were deleted. Nodes that were added to it stay.
func (s *Scene) Revert(nodes []*Node) error {
	e := s.begin(nodes...)
	for i := 0; i < len(nodes) && e.err == nil; i++ {
		n, kept := nodes[i], nodes[i].Own()
		// An imported node keeps its parent, since the one that it had may now lie below it.
		kept.Members = slices.DeleteFunc(slices.Clone(kept.Members), func(m resource.Member) bool { return n.IsOverride(m.Name) && m.Name != keyParent })
		e.written[n.ID] = kept
		for _, m := range n.members {
			e.written[m.ID] = resource.Value{}
		}
	}
	return e.commit("Revert overrides")
}
