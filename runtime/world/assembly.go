package world

import "github.com/gibbon-engine/gibbon/resource"

// An Assembly is a scene that a tool gives to a world node by node, where a level is
// read whole. Its nodes find one another by id as a level's do, and a change costs
// only what it touches. No component of it is started.
type Assembly struct {
	level
	free []int32 // indices of level.nodes
}

// Assemble returns an assembly that has only its root.
func (w *World) Assemble() *Assembly {
	root := w.Root().AddChild("")
	return &Assembly{level: level{root: root, nodes: []Node{root}, plan: &plan{index: map[resource.NodeID]int32{resource.RootID: 0}}}}
}

// Node returns the node with an id, or the zero Node.
func (a *Assembly) Node(id resource.NodeID) Node { return a.find(id) }

// Set makes a node, or changes it, below a parent that is there already. Types that the
// world does not know are passed over. After an error, which names the field, the node
// has what could be read.
func (a *Assembly) Set(node resource.Placed, parent resource.NodeID) (Node, error) {
	n, above := a.find(node.ID), a.find(parent)
	switch {
	case !n.Alive():
		n = above.AddChild("")
		a.list(node.ID, n)
	case n != a.root && n.Parent() != above:
		n.SetParent(above)
	}
	if !n.Alive() {
		return n, nil
	}
	stored := blank
	stored.ID, stored.Scope = node.ID, node.Scope
	p := planner{types: n.w.types}
	err := p.decode(node.ID, node.Properties, &stored)
	if err != nil {
		stored.parts = nil
	}
	a.apply(n, &stored)
	for _, made := range a.fresh {
		made.store.initialize(n)
	}
	a.fresh = a.fresh[:0]
	return n, err
}

func (a *Assembly) list(id resource.NodeID, n Node) {
	i := int32(len(a.nodes))
	if last := len(a.free) - 1; last >= 0 {
		i, a.free = a.free[last], a.free[:last]
	} else {
		a.nodes = append(a.nodes, Node{})
	}
	a.nodes[i], a.plan.index[id] = n, i
	a.revision++
}

// Remove takes out a node other than the root, and those still below it, at the next [World.Sync].
func (a *Assembly) Remove(id resource.NodeID) {
	if i := a.plan.index[id]; i != 0 {
		a.nodes[i].Remove()
		a.nodes[i], a.free = Node{}, append(a.free, i)
		delete(a.plan.index, id)
		a.revision++
	}
}
