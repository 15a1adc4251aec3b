package resource

import (
	"slices"
	"strings"
)

// idKey repeats a node's id as the last of its properties. It means nothing.
const idKey = "id"

// OpenNode returns a node's stored properties without the id that closes them.
func OpenNode(node Value) Value {
	if node.index(idKey) < 0 {
		return node
	}
	return node.With(idKey, Value{})
}

// CloseNode returns a node's properties as [Mergeable] stores them.
func CloseNode(id NodeID, node Value) Value { return OpenNode(node).With(idKey, Text(string(id))) }

// Mergeable returns a scene's own properties in the form that git can merge, with
// each node closed by its id: no two nodes then begin or end with the same line,
// and an edit touches neither. A new node goes where its id sorts, the root last.
// One that is closed already stays where it is, even if a merge left it out of order
// or it holds nothing more: git can bring back lines that were taken out.
func Mergeable(properties Value) Value {
	var closed, fresh []Member
	root := Member{string(RootID), CloseNode(RootID, Value{})}
	empty := true
	for _, m := range properties.Get(nodesKey).Members {
		bare := OpenNode(m.Value)
		node := Member{m.Name, CloseNode(NodeID(m.Name), bare)}
		switch empty = empty && len(bare.Members) == 0; {
		case m.Name == root.Name:
			root = node
		case !m.Value.Get(idKey).IsZero():
			closed = append(closed, node)
		case len(bare.Members) > 0:
			fresh = append(fresh, node)
		}
	}
	if empty {
		return properties.With(nodesKey, Value{})
	}
	slices.SortFunc(fresh, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
	nodes := Value{Kind: Object}
	for _, m := range closed {
		for ; len(fresh) > 0 && fresh[0].Name < m.Name; fresh = fresh[1:] {
			nodes.Members = append(nodes.Members, fresh[0])
		}
		nodes.Members = append(nodes.Members, m)
	}
	nodes.Members = append(append(nodes.Members, fresh...), root)
	return properties.With(nodesKey, nodes)
}

// SortNodes returns a scene's properties with the nodes in their stored order:
// by id, and the root last. With the root always there to end the list, adding
// a node adds lines and changes none.
func SortNodes(properties Value) Value {
	nodes := properties.Get(nodesKey)
	if nodes.Kind != Object {
		return properties
	}
	root := nodes.Get(string(RootID))
	nodes = nodes.With(string(RootID), Value{})
	slices.SortFunc(nodes.Members, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
	nodes.Members = append(nodes.Members, Member{string(RootID), Value{Kind: Object}.Merge(root)})
	return properties.With(nodesKey, nodes)
}
