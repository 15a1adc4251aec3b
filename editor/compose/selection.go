package compose

import "slices"

// Selection returns the selected nodes, in the order in which they were chosen. The slice never changes.
func (s *Scene) Selection() []*Node { return s.selection }

// Select replaces the selection.
func (s *Scene) Select(nodes ...*Node) {
	if s.choose(nodes) && s.Selected != nil {
		s.Selected()
	}
}

// Toggle adds a node to the selection, or takes it out.
func (s *Scene) Toggle(n *Node) {
	if i := slices.Index(s.selection, n); i >= 0 {
		s.Select(slices.Concat(s.selection[:i], s.selection[i+1:])...)
	} else {
		s.Select(append(slices.Clip(s.selection), n)...)
	}
}

func (s *Scene) choose(nodes []*Node) (differs bool) {
	was := s.selection
	for _, n := range was {
		n.selected = false
	}
	s.selection = nil
	for _, n := range nodes {
		if n.Present() && !n.selected {
			n.selected, s.selection = true, append(s.selection, n)
		}
	}
	return !slices.Equal(was, s.selection)
}

// Tops returns those of some nodes that lie below none of the others, in the order of the tree.
func Tops(nodes []*Node) []*Node {
	among := make(map[*Node]bool, len(nodes))
	for _, n := range nodes {
		among[n] = n.Present()
	}
	type top struct {
		node *Node
		path []int
	}
	var tops []top
next:
	for n, present := range among {
		if !present {
			continue
		}
		t := top{node: n}
		for ; n.Parent != nil; n = n.Parent {
			if t.path = append(t.path, n.Index()); among[n.Parent] {
				continue next
			}
		}
		slices.Reverse(t.path)
		tops = append(tops, t)
	}
	slices.SortFunc(tops, func(a, b top) int { return slices.Compare(a.path, b.path) })
	nodes = make([]*Node, len(tops))
	for i, t := range tops {
		nodes[i] = t.node
	}
	return nodes
}
