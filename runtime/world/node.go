package world

import (
	"iter"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Node is a handle to a node of a world. Handles to one node are equal. Once
// the node is gone, as for the zero Node, reading gives zero or resting values
// and changing does nothing.
type Node struct {
	w          *World
	slot       int32
	generation uint32
}

// none is the slot of no node. The root, which has it, is nobody's child or sibling.
const none = 0

type link struct{ parent, first, last, next, previous int32 }

type flag uint8

const (
	stale     flag = 1 << iota // the global transform and concealed are out of date; so are all below
	listed                     // in World.moved
	hidden                     // by itself
	concealed                  // by itself or an ancestor
	sheared                    // has a matrix
	vacant
)

// facts are what is seldom read of a node.
type facts struct {
	name string
	// stored is what a scene said of it, and level the loaded scene; both are nil
	// for a node that code made.
	stored *storedNode
	level  *level
}

func (w *World) node(slot int32) Node { return Node{w, slot, w.generations[slot]} }

// other returns the node that a link names.
func (w *World) other(slot int32) Node {
	if slot == none {
		return Node{}
	}
	return w.node(slot)
}

func (w *World) allocate() int32 {
	slot := int32(len(w.links))
	if n := len(w.free); n > 0 {
		slot, w.free = w.free[n-1], w.free[:n-1]
		w.flags[slot] &= listed
	} else {
		w.generations, w.links, w.flags = append(w.generations, 1), append(w.links, link{}), append(w.flags, 0)
		w.local, w.global, w.facts = append(w.local, space.Pose{}), append(w.global, space.Identity()), append(w.facts, facts{})
	}
	w.local[slot] = space.Rest()
	return slot
}

// reserve makes room for n more nodes at once.
func (w *World) reserve(n int) {
	if n -= len(w.free); n > 0 {
		w.generations, w.links, w.flags = slices.Grow(w.generations, n), slices.Grow(w.links, n), slices.Grow(w.flags, n)
		w.local, w.global, w.facts = slices.Grow(w.local, n), slices.Grow(w.global, n), slices.Grow(w.facts, n)
	}
}

func (w *World) attach(slot, parent int32) {
	l, p := &w.links[slot], &w.links[parent]
	l.parent, l.previous, l.next = parent, p.last, none
	if p.last == none {
		p.first = slot
	} else {
		w.links[p.last].next = slot
	}
	p.last = slot
	w.touch(slot)
}

func (w *World) detach(slot int32) {
	l := w.links[slot]
	if l.previous == none {
		w.links[l.parent].first = l.next
	} else {
		w.links[l.previous].next = l.next
	}
	if l.next == none {
		w.links[l.parent].last = l.previous
	} else {
		w.links[l.next].previous = l.previous
	}
}

// after returns the slot that follows slot, depth first, within top's subtree, or none.
func (w *World) after(slot, top int32, descend bool) int32 {
	if first := w.links[slot].first; descend && first != none {
		return first
	}
	for ; slot != top; slot = w.links[slot].parent {
		if next := w.links[slot].next; next != none {
			return next
		}
	}
	return none
}

// destroy frees a subtree, children first. A Stop may change the tree meanwhile,
// and even move the node being freed out of it, so the walk then begins again.
func (w *World) destroy(top int32) {
	for slot := top; ; {
		if last := w.links[slot].last; last != none {
			slot = last
			continue
		}
		parent, regrafts, stopped := w.links[slot].parent, w.regrafts, false
		for _, s := range w.stores {
			stopped = s.remove(w.node(slot)) || stopped
		}
		if stopped {
			if w.regrafts != regrafts {
				slot = top
			}
			continue
		}
		w.detach(slot)
		delete(w.connections, slot)
		w.generations[slot]++
		w.links[slot], w.facts[slot], w.flags[slot] = link{}, facts{}, w.flags[slot]&listed|vacant
		if w.free = append(w.free, slot); slot == top {
			return
		}
		if slot = parent; slot == none {
			slot = top
		}
	}
}

// Alive reports whether the node exists. One that was removed does until the frame ends.
func (n Node) Alive() bool { return n.w != nil && n.w.generations[n.slot] == n.generation }

// Owner returns the node's world, or nil for the zero Node.
func (n Node) Owner() *World { return n.w }

// Index is a small number that no other living node of the world has, for
// [World.At] and for tables of one's own. The root's is zero.
func (n Node) Index() uint32 { return uint32(n.slot) }

// At returns the living node with an index, or the zero Node.
func (w *World) At(index uint32) Node {
	if int(index) >= len(w.flags) || w.flags[index]&vacant != 0 {
		return Node{}
	}
	return w.node(int32(index))
}

// AddChild makes an empty node, after the others below n.
func (n Node) AddChild(name string) Node {
	if !n.Alive() {
		return Node{}
	}
	slot := n.w.allocate()
	n.w.facts[slot].name = name
	n.w.attach(slot, n.slot)
	return n.w.node(slot)
}

// Remove takes out the node and all below it when the frame ends.
func (n Node) Remove() {
	if n.Alive() && n.slot != 0 {
		n.w.leaving = append(n.w.leaving, attachment{node: n})
	}
}

// Name returns the node's name, which need not be unique.
func (n Node) Name() string { return n.facts().name }

// SetName renames the node.
func (n Node) SetName(name string) {
	if n.Alive() {
		n.w.facts[n.slot].name = name
	}
}

func (n Node) facts() facts {
	if !n.Alive() {
		return facts{}
	}
	return n.w.facts[n.slot]
}

// String returns the names from the root down to the node, for messages.
func (n Node) String() string {
	var names []string
	for ; n.Alive() && n.slot != 0; n = n.Parent() {
		if names = append(names, n.Name()); n.Name() == "" {
			names[len(names)-1] = string(n.ID())
		}
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// Parent returns the node above, or the zero Node for the root.
func (n Node) Parent() Node {
	if !n.Alive() || n.slot == 0 {
		return Node{}
	}
	return n.w.node(n.w.links[n.slot].parent)
}

// SetParent moves the node to the end of another's children. It keeps its local
// pose. It reports false, and changes nothing, if that would make a circle.
func (n Node) SetParent(parent Node) bool {
	if !n.Alive() || !parent.Alive() || parent.w != n.w || n.Holds(parent) {
		return false
	}
	n.w.regrafts++
	n.w.detach(n.slot)
	n.w.attach(n.slot, parent.slot)
	return true
}

// Holds reports whether another node is this one or lies below it.
func (n Node) Holds(other Node) bool {
	if n.Alive() && n.w.links[n.slot].first == none {
		return other == n
	}
	for other.Alive() && other != n {
		other = other.Parent()
	}
	return other.Alive()
}

// Children yields the nodes just below, in order. The one yielded may be moved away.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Alive() {
			return
		}
		for slot := n.w.links[n.slot].first; slot != none && n.w.links[slot].parent == n.slot; {
			next := n.w.links[slot].next
			if !yield(n.w.node(slot)) {
				return
			}
			slot = next
		}
	}
}

// FirstChild returns the first node below, or the zero Node.
func (n Node) FirstChild() Node {
	if !n.Alive() {
		return Node{}
	}
	return n.w.other(n.w.links[n.slot].first)
}

// NextSibling returns the node after this one below the same parent, or the zero Node.
func (n Node) NextSibling() Node {
	if !n.Alive() {
		return Node{}
	}
	return n.w.other(n.w.links[n.slot].next)
}

// Tree yields the node and all below it, depth first. None may be moved meanwhile.
func (n Node) Tree() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Alive() || !yield(n) {
			return
		}
		for slot := n.w.after(n.slot, n.slot, true); slot != none && yield(n.w.node(slot)); {
			slot = n.w.after(slot, n.slot, true)
		}
	}
}

// Find returns the first node below with a name, depth first, or the zero Node.
// In "Car/Wheel", Wheel is looked for below the first Car.
func (n Node) Find(path string) Node {
	for name := range strings.SplitSeq(path, "/") {
		top := n
		n = Node{}
		for m := range top.Tree() {
			if m != top && m.w.facts[m.slot].name == name {
				n = m
				break
			}
		}
	}
	return n
}

// ID returns the node's id in the scene that was loaded, or nothing for one that code made.
func (n Node) ID() resource.NodeID { return n.stored().ID }

// Type returns the type that its scene gives the node, or nothing.
func (n Node) Type() string { return n.stored().Type }

// Extras returns the free-form data that its scene gives the node.
func (n Node) Extras() resource.Value { return n.stored().Extras }

// Animations returns the clips of the scene whose root the node is.
func (n Node) Animations() []resource.Ref { return n.stored().Animations }

var unstored storedNode

func (n Node) stored() *storedNode {
	if s := n.facts().stored; s != nil {
		return s
	}
	return &unstored
}

// Resolve returns the node that a reference among this node's properties means, or the zero Node.
func (n Node) Resolve(ref resource.NodeRef) Node {
	if f := n.facts(); f.level != nil && ref.ID != "" {
		return f.level.find(resource.Resolve(n.stored().Scope, ref.ID))
	}
	return Node{}
}

// Lookup returns the node that a skin or a clip on this node means by an id: the
// one in the scene that this node comes from or, failing that, in a scene around it.
func (n Node) Lookup(id resource.NodeID) Node {
	for range strings.Count(string(n.stored().Scope), "/") + 1 {
		if found := n.Resolve(resource.NodeRef{ID: id}); found.Alive() {
			return found
		}
		id = resource.Outward + id
	}
	return Node{}
}
