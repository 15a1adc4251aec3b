package resource

import (
	"cmp"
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
	for i := range v.Members {
		if m := &v.Members[i]; m.Name != nodeKey && len(m.Value.Members) == 0 {
			continue
		}
		m := v.Members[i]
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
// as after a re-import or a deletion in the placed scene. The override
// is kept and has no effect; the node hangs from the nearest node that is left.
type Orphan struct {
	Scene GUID
	// Node is the override or the child, and Missing the node that it needs.
	Node, Missing NodeID
}

// Removed reports whether a node's properties take it out.
func Removed(node Value) bool { return node.Get(removedKey).Text == "true" }

// Expand returns the nodes of a scene and of all the scenes that it places,
// depth first and without those that are removed. It loads each scene once.
func Expand(scene GUID, load func(GUID) (*Scene, error)) ([]Placed, []Orphan, error) {
	nodes, orphans, err := ExpandAll(scene, load)
	if err != nil {
		return nil, nil, err
	}
	kept := nodes[:0]
	moved := make([]int, len(nodes))
	for i, n := range nodes {
		if moved[i] = -1; i > 0 {
			if n.Parent = moved[n.Parent]; n.Parent < 0 || Removed(n.Properties) {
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
	e := expander{load: load, scenes: map[GUID]*expansion{}}
	x, err := e.measure(scene, 0)
	if err != nil {
		return nil, nil, err
	}
	nodes := e.expand(x)
	return nodes, e.orphans, nil
}

// CheckPlacing returns the error that [Expand] would, without making any node.
func CheckPlacing(scene GUID, load func(GUID) (*Scene, error)) error {
	e := expander{load: load, scenes: map[GUID]*expansion{}}
	_, err := e.measure(scene, 0)
	return err
}

type expander struct {
	load    func(GUID) (*Scene, error)
	scenes  map[GUID]*expansion
	orphans []Orphan
}

// An expansion is one scene on its way to being expanded.
type expansion struct {
	*Scene
	guid GUID
	// own holds the root and then the other nodes by id, and overrides the ids that reach into placed scenes.
	own       []ownNode
	overrides []NodeID
	// size is at least the number of nodes, and zero until that is known.
	size  int
	nodes []Placed
	index map[NodeID]int
}

type ownNode struct {
	id         NodeID
	properties Value
	places     *expansion
	// at is its position before the nodes are put depth first. Those that it places follow it.
	at int
}

// measure loads the scenes below g and counts their nodes before any is made.
func (e *expander) measure(g GUID, depth int) (*expansion, error) {
	x := e.scenes[g]
	if x != nil && x.size > 0 {
		return x, nil
	}
	if x != nil || depth > maxPlacing {
		return nil, diag.Errorf("scene.cycle", "scene %s is placed inside itself, or more than %d deep", g, maxPlacing)
	}
	s, err := e.load(g)
	if err != nil {
		return nil, err
	}
	x = &expansion{Scene: s, guid: g}
	e.scenes[g] = x
	ids := append(make([]NodeID, 0, len(s.Nodes)+1), RootID)
	for id := range s.Nodes {
		if strings.Contains(string(id), "/") {
			x.overrides = append(x.overrides, id)
		} else if id != RootID {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids[1:])
	slices.Sort(x.overrides)
	x.own = make([]ownNode, len(ids))
	size := 0
	for i, id := range ids {
		n := &x.own[i]
		n.id, n.properties = id, s.Nodes[id]
		if inner, ok := n.properties.Get(sceneKey).guid(); !ok {
			size++
		} else if n.places, err = e.measure(inner, depth+1); err != nil {
			return nil, err
		} else {
			size += n.places.size
		}
		if size > MaxNodes {
			return nil, diag.Errorf("limit.nodes", "scene %s has more than %d nodes with all that it places", g, MaxNodes)
		}
	}
	x.size = size
	return x, nil
}

// expand returns x's nodes depth first, removed ones included, since an outer
// scene may bring them back.
func (e *expander) expand(x *expansion) []Placed {
	if x.nodes != nil {
		return x.nodes
	}
	nodes := make([]Placed, 0, x.size)
	for i := range x.own {
		own := &x.own[i]
		if own.at = len(nodes); own.places == nil {
			nodes = append(nodes, Placed{ID: own.id, Properties: own.properties})
			continue
		}
		prefix := own.id + "/"
		for j, n := range e.expand(own.places) {
			if n.Scope = prefix + n.Scope; j == 0 {
				n.ID = own.id
				n = n.Override(own.properties)
			} else {
				n.ID, n.Parent = prefix+n.ID, own.at+n.Parent
			}
			nodes = append(nodes, n)
		}
	}
	for _, id := range x.overrides {
		if i, ok := x.find(id); ok {
			nodes[i] = nodes[i].Override(x.Nodes[id].With("parent", Value{}))
		}
	}
	// left is find without the nodes that the placed scenes have removed, unless x has too.
	left := func(id NodeID) (int, bool) {
		at, ok := x.find(id)
		gone := false
		for i := at; ok && strings.Contains(string(nodes[i].ID), "/"); i = nodes[i].Parent {
			if Removed(nodes[i].Properties) {
				if gone = !Removed(x.Nodes[nodes[i].ID]); !gone {
					break
				}
			}
		}
		if gone {
			return 0, false
		}
		return at, ok
	}
	for _, id := range x.overrides {
		if _, ok := left(id); !ok && len(OpenNode(x.Nodes[id]).Members) > 0 {
			e.orphans = append(e.orphans, Orphan{x.guid, id, id})
		}
	}
	nodes[0].Animations = slices.Concat(nodes[0].Animations, x.Animations)
	for _, own := range x.own[1:] {
		id := parentOf(own.properties)
		parent, ok := left(id)
		if !ok {
			e.orphans = append(e.orphans, Orphan{x.guid, own.id, id})
		}
		for !ok && strings.Contains(string(id), "/") {
			id = id[:strings.LastIndexByte(string(id), '/')]
			parent, ok = left(id)
		}
		nodes[own.at].Parent = parent
	}
	x.nodes = depthFirst(nodes)
	return x.nodes
}

// find returns where a node is before the nodes are put depth first, or else the root.
func (x *expansion) find(id NodeID) (int, bool) {
	first, rest, nested := strings.Cut(string(id), "/")
	own := &x.own[0]
	if first != string(RootID) {
		i, ok := slices.BinarySearchFunc(x.own[1:], NodeID(first), func(n ownNode, id NodeID) int { return cmp.Compare(n.id, id) })
		if !ok {
			return 0, false
		}
		own = &x.own[1+i]
	}
	if !nested {
		return own.at, true
	}
	inner := own.places
	if inner == nil {
		return 0, false
	}
	if inner.index == nil {
		inner.index = make(map[NodeID]int, len(inner.nodes))
		for i := range inner.nodes {
			inner.index[inner.nodes[i].ID] = i
		}
	}
	if i := inner.index[NodeID(rest)]; i > 0 {
		return own.at + i, true
	}
	return 0, false
}

// depthFirst orders a tree whose root is nodes[0].
func depthFirst(nodes []Placed) []Placed {
	// A node's children are a list, from its last through each one's previous.
	links := make([]struct{ order, last, previous int }, len(nodes))
	for i := 1; i < len(nodes); i++ {
		if order := nodes[i].Properties.Get("order"); !order.IsZero() {
			_ = Decode(order, &links[i].order) // A bad one sorts as 0, and is reported when the node is decoded.
		}
		parent := &links[nodes[i].Parent]
		links[i].previous, parent.last = parent.last, i
	}
	out := make([]Placed, 0, len(nodes))
	nodes[0].Parent = -1
	for stack := []int{0}; len(stack) > 0; {
		top := len(stack) - 1
		i := stack[top]
		stack = stack[:top]
		for child := links[i].last; child != 0; child = links[child].previous {
			nodes[child].Parent, stack = len(out), append(stack, child)
		}
		slices.SortFunc(stack[top:], func(a, b int) int { return cmp.Or(cmp.Compare(links[b].order, links[a].order), b-a) })
		out = append(out, nodes[i])
	}
	return out
}
