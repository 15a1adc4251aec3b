package resource

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// MaxNodes is the most nodes that a scene may have with all it places.
const MaxNodes = 10_000_000

// maxPlacing is the deepest that scenes may be placed in one another.
const maxPlacing = 100

// Placed is one node of an expanded scene.
type Placed struct {
	// ID is its id as the outermost scene sees it.
	ID NodeID
	// Scope is the prefix, such as "a/", of the scene that the node comes from.
	// [Resolve] needs it for the ids in its properties, its skin and its scene's animations.
	Scope NodeID
	// Parent is the index of an earlier node, or -1 for the root.
	Parent int
	// Properties decode as the type that their "type" names, overrides applied.
	Properties Value
	// Animations, on the root of a scene, are that scene's.
	Animations []Ref
}

// Outward before an id leads to the scene that places the one in question. It
// is never stored: [Expand] adds it to the references in an override.
const Outward = "../"

// Resolve returns the id by which the outermost scene knows a node that is
// referred to from a [Placed] node's scope.
func Resolve(scope, id NodeID) NodeID {
	for ; scope != "" && strings.HasPrefix(string(id), Outward); id = id[len(Outward):] {
		scope = scope[:strings.LastIndexByte(string(scope[:len(scope)-1]), '/')+1]
	}
	// A placed scene's root is the node that places it.
	for id = scope + id; strings.HasSuffix(string(id), "/"+string(RootID)); {
		id = id[:len(id)-len(RootID)-1]
	}
	return id
}

// Override returns n with edits laid over it, whose references to nodes keep
// the meaning that they have in the scene that n.Scope starts from.
func (n Placed) Override(edits Value) Placed {
	prefix := NodeID(strings.Repeat(Outward, strings.Count(string(n.Scope), "/")))
	n.Properties = n.Properties.Merge(edits.RemapNodes(func(id NodeID) NodeID { return prefix + id }))
	return n
}

// RemapNodes returns v with each reference to a node leading to what to returns for it.
func (v Value) RemapNodes(to func(NodeID) NodeID) Value {
	shared := true
	for i, m := range v.Members {
		if m.Name == nodeKey && m.Value.Kind == String && m.Value.Text != "" {
			m.Value.Text = string(to(NodeID(m.Value.Text)))
		} else if inner := m.Value.RemapNodes(to); len(inner.Members) > 0 && &inner.Members[0] != &m.Value.Members[0] {
			m.Value = inner
		} else {
			continue
		}
		if shared {
			v.Members, shared = slices.Clone(v.Members), false
		}
		v.Members[i] = m
	}
	return v
}

// Orphan is an override, or a node's parent, that names a node which is gone,
// as after a re-import. The override is kept and has no effect; the node hangs
// from the nearest node that is left.
type Orphan struct {
	Scene GUID
	// Node is the override or the child, and Missing the node that it needs.
	Node, Missing NodeID
}

// Expand returns the nodes of a scene and of all the scenes that it places,
// depth first and without those that are removed. It loads each scene once.
func Expand(scene GUID, load func(GUID) (*Scene, error)) ([]Placed, []Orphan, error) {
	nodes, orphans, err := ExpandAll(scene, load)
	if err != nil {
		return nil, nil, err
	}
	kept := make([]Placed, 0, len(nodes))
	moved := make([]int, len(nodes))
	for i, n := range nodes {
		if moved[i] = -1; i > 0 {
			if n.Parent = moved[n.Parent]; n.Parent < 0 || n.Properties.Get("removed").Text == "true" {
				continue
			}
		}
		moved[i] = len(kept)
		kept = append(kept, n)
	}
	return kept, orphans, nil
}

// ExpandAll is [Expand] with the nodes that are removed, which a scene that places this one may bring back.
func ExpandAll(scene GUID, load func(GUID) (*Scene, error)) ([]Placed, []Orphan, error) {
	e := expander{load: load, scenes: map[GUID]*Scene{}, sizes: map[GUID]int{}, done: map[GUID][]Placed{}}
	if _, err := e.measure(scene, 0); err != nil {
		return nil, nil, err
	}
	nodes := e.expand(scene)
	return nodes, e.orphans, nil
}

type expander struct {
	load    func(GUID) (*Scene, error)
	scenes  map[GUID]*Scene
	sizes   map[GUID]int
	done    map[GUID][]Placed
	orphans []Orphan
}

func placedScene(id NodeID, node Value) (GUID, bool) {
	g, ok := node.Get(sceneKey).guid()
	return g, ok && !strings.Contains(string(id), "/")
}

// measure loads the scenes below g and counts their nodes before any is made.
func (e *expander) measure(g GUID, depth int) (int, error) {
	if size, ok := e.sizes[g]; ok {
		return size, nil
	}
	if e.scenes[g] != nil || depth > maxPlacing {
		return 0, diag.Errorf("scene.cycle", "scene %s is placed inside itself, or more than %d deep", g, maxPlacing)
	}
	s, err := e.load(g)
	if err != nil {
		return 0, err
	}
	e.scenes[g] = s
	size := len(s.Nodes) + 1
	for id, node := range s.Nodes {
		if inner, ok := placedScene(id, node); ok {
			n, err := e.measure(inner, depth+1)
			if err != nil {
				return 0, err
			}
			if size += n; size > MaxNodes {
				return 0, diag.Errorf("limit.nodes", "scene %s has more than %d nodes with all that it places", g, MaxNodes)
			}
		}
	}
	e.sizes[g] = size
	return size, nil
}

// expand returns g's nodes depth first, removed ones included, since an outer
// scene may bring them back.
func (e *expander) expand(g GUID) []Placed {
	if nodes, ok := e.done[g]; ok {
		return nodes
	}
	own := e.scenes[g].Nodes
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(own)), func(id NodeID) bool { return id == RootID })
	var nodes []Placed
	var parents []NodeID
	at := make(map[NodeID]int, len(own))
	add := func(n Placed, parent NodeID) {
		at[n.ID] = len(nodes)
		nodes, parents = append(nodes, n), append(parents, parent)
	}
	for _, id := range slices.Concat([]NodeID{RootID}, ids) {
		node := own[id]
		inner, places := placedScene(id, node)
		switch {
		case places:
			placed := e.expand(inner)
			root, first := placed[0], len(nodes)
			root.ID, root.Scope = id, id+"/"+root.Scope
			add(root.Override(node), parentOf(node))
			for _, n := range placed[1:] {
				n.ID, n.Scope = id+"/"+n.ID, id+"/"+n.Scope
				add(n, nodes[first+n.Parent].ID)
			}
		case !strings.Contains(string(id), "/"):
			add(Placed{ID: id, Properties: node}, parentOf(node))
		}
	}
	for _, id := range ids {
		switch i, ok := at[id]; {
		case !ok && len(OpenNode(own[id]).Members) > 0:
			e.orphans = append(e.orphans, Orphan{g, id, id})
		case ok && strings.Contains(string(id), "/"):
			nodes[i] = nodes[i].Override(own[id].With("parent", Value{}))
		}
	}
	nodes[0].Animations = slices.Concat(nodes[0].Animations, e.scenes[g].Animations)
	for i := 1; i < len(nodes); i++ {
		parent, ok := at[parents[i]]
		if !ok {
			e.orphans = append(e.orphans, Orphan{g, nodes[i].ID, parents[i]})
		}
		for id := parents[i]; !ok && strings.Contains(string(id), "/"); {
			id = id[:strings.LastIndexByte(string(id), '/')]
			parent, ok = at[id]
		}
		nodes[i].Parent = parent
	}
	e.done[g] = depthFirst(nodes)
	return e.done[g]
}

// depthFirst orders a tree whose root is nodes[0].
func depthFirst(nodes []Placed) []Placed {
	order := make([]int, len(nodes))
	children := make([][]int, len(nodes))
	for i := 1; i < len(nodes); i++ {
		_ = Decode(nodes[i].Properties.Get("order"), &order[i]) // A bad one sorts as 0, and is reported when the node is decoded.
		children[nodes[i].Parent] = append(children[nodes[i].Parent], i)
	}
	out := make([]Placed, 0, len(nodes))
	nodes[0].Parent = -1
	for stack := []int{0}; len(stack) > 0; {
		i := stack[len(stack)-1]
		slices.SortFunc(children[i], func(a, b int) int { return cmp.Or(cmp.Compare(order[b], order[a]), b-a) })
		for _, child := range children[i] {
			nodes[child].Parent = len(out)
		}
		out, stack = append(out, nodes[i]), append(stack[:len(stack)-1], children[i]...)
	}
	return out
}
