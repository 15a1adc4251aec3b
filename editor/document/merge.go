package document

import (
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
)

// merged is [merge] for properties of d, onto those that others wrote.
func (d *Document) merged(base, mine resource.Value, onto state) state {
	theirs := onto.whole()
	if d.Type() != resource.TypeScene || theirs.Equal(base) {
		return stateOf(merge(base, mine, theirs))
	}
	nodes := theirs.Get(nodesKey)
	if rest := merge(base.With(nodesKey, nodes), mine.With(nodesKey, nodes), theirs); !rest.Equal(theirs) {
		onto = stateOf(rest)
	}
	m := sceneMerge{
		base: stateOf(base).nodes(), mine: stateOf(mine).nodes(), theirs: stateOf(theirs).nodes(), imported: stateOf(d.draft.Imported()).nodes(),
		out: map[string]resource.Value{}, kept: map[string]bool{},
	}
	return onto.with(m.nodes())
}

// merge returns theirs with what mine changed of base laid over it. Where both
// changed one value, mine wins.
func merge(base, mine, theirs resource.Value) resource.Value {
	object := func(v resource.Value) bool { return v.IsZero() || v.Kind == resource.Object && v.Get("$ref").IsZero() }
	switch {
	case mine.Equal(base):
		return theirs
	case theirs.Equal(base), !object(base), !object(mine), !object(theirs):
		return mine
	}
	out := theirs
	for _, m := range slices.Concat(base.Members, mine.Members) {
		if was, now := base.Get(m.Name), mine.Get(m.Name); !was.Equal(now) {
			out = out.With(m.Name, merge(was, now, theirs.Get(m.Name)))
		}
	}
	if len(out.Members) == 0 {
		return resource.Value{}
	}
	return out
}

// sceneMerge is [merge] for a scene's nodes, by id. Value by value, a node that they deleted and
// I changed would be left with just those changes, and one that I put below it would be gone with it.
type sceneMerge struct {
	base, mine, theirs, imported map[string]resource.Value
	// out holds what takes the place of theirs, and kept the nodes that keep has seen.
	out  map[string]resource.Value
	kept map[string]bool
}

func removed(node resource.Value) bool { return node.Get("removed").Text == "true" }

func (m sceneMerge) nodes() (nodes []resource.Member) {
	var changed []string
	for _, id := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(m.base)), maps.Keys(m.mine))))) {
		if !m.base[id].Equal(m.mine[id]) {
			m.out[id], changed = merge(m.base[id], m.mine[id], m.theirs[id]), append(changed, id)
		}
	}
	for _, id := range changed {
		if len(resource.OpenNode(m.mine[id]).Members) > 0 {
			m.keep(id)
		}
	}
	for _, id := range changed {
		m.untie(id)
	}
	for id, node := range m.mine { // An instance comes back with its overrides.
		if owner, _, inside := strings.Cut(id, "/"); inside && m.kept[owner] && m.lost(owner) {
			m.out[id] = node
		}
	}
	for id, node := range m.out {
		if !node.IsZero() {
			node = resource.CloseNode(resource.NodeID(id), node)
		}
		nodes = append(nodes, resource.Member{Name: id, Value: node})
	}
	return nodes
}

// lost reports whether they took out a node that people had added.
func (m sceneMerge) lost(id string) bool {
	added := id != string(resource.RootID) && !strings.Contains(id, "/") && m.imported[id].IsZero()
	return added && !m.base[id].IsZero() && (m.theirs[id].IsZero() || removed(m.theirs[id]))
}

// keep has a node stay, unless I deleted it, and with it the instance that it is part of and the nodes above it.
func (m sceneMerge) keep(id string) {
	if id == "" || m.kept[id] || removed(m.mine[id]) {
		return
	}
	node := m.node(id)
	if m.kept[id] = true; m.lost(id) {
		node = m.mine[id]
		m.out[id] = node
	} else if removed(node) {
		m.out[id] = node.With("removed", m.mine[id].Get("removed"))
	}
	owner, _, _ := strings.Cut(id, "/")
	m.keep(owner)
	m.keep(m.imported[id].Merge(node).Get("parent").Text)
}

func (m sceneMerge) node(id string) resource.Value {
	if node, changed := m.out[id]; changed {
		return node
	}
	return m.theirs[id]
}

// untie gives the nodes above one the parents that I gave them, where our moves together put it below itself.
func (m sceneMerge) untie(id string) {
	above := func(id string) string {
		owner, _, _ := strings.Cut(m.imported[id].Merge(m.node(id)).Get("parent").Text, "/")
		return owner
	}
	seen, at := map[string]bool{}, id
	for ; at != "" && !seen[at]; at = above(at) {
		seen[at] = true
	}
	if at == "" {
		return
	}
	for clear(seen); id != "" && !seen[id]; id = above(id) {
		if parent := m.mine[id].Get("parent"); !parent.Equal(m.node(id).Get("parent")) && !m.mine[id].IsZero() {
			m.out[id] = m.mine[id] // Its transform goes with its parent.
		}
		seen[id] = true
	}
}
