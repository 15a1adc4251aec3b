// Package flex lays out trees of boxes by CSS's flexbox algorithm, as Yoga 3.2
// reads it. It knows no widget.
//
// Layout is incremental. Each node remembers its answers by the constraints that
// it was asked under, and a change forgets only those of the node and its
// ancestors. The result never depends on what was remembered. Laying out a tree
// of unchanged shape allocates nothing.
//
// Left-to-right only, with no baseline alignment. A tree serves one goroutine.
package flex

import (
	"math"
	"slices"
)

// A Measurer gives the size of a leaf's content, such as text.
type Measurer interface {
	// Measure returns the size that the content wants. Either limit may be NaN.
	Measure(width, height float32) (w, h float32)
}

// A Node is a box. The zero Node is an empty column.
type Node struct {
	// Style and Content may be changed, with a call of [Node.Changed].
	Style Style
	// Content, if set, gives the size, and the children are left alone.
	Content Measurer
	// Position, from the parent's corner, and Size are the result of [Node.Layout].
	Position, Size [2]float32

	parent   *Node
	children []*Node

	measured [2]float32 // by the last visit
	basis    float32    // before flexing
	flow     []*Node    // the children that take part in lines
	line     int        // which of the parent's lines holds it

	placed   answer
	answers  [6]answer
	answered int
}

// A mode says what an available size means.
type mode uint8

const (
	free mode = iota + 1
	exactly
	atMost
)

// A question is the constraints of one visit. Sizes include the margins.
type question struct {
	room   [2]float32
	mode   [2]mode
	parent [2]float32 // what percentages refer to
}

func (q *question) set(axis int, room float32, m mode) { q.room[axis], q.mode[axis] = room, m }

// capAt applies a style's greatest size on an axis.
func (q *question) capAt(s *Style, axis int, parent float32) {
	most := s.Max[axis].of(parent) + s.Margin.Along(axis)
	switch {
	case !known(most):
	case q.mode[axis] == free:
		q.set(axis, most, atMost)
	case !(q.room[axis] < most):
		q.room[axis] = most
	}
}

// A key is a question in a form in which NaN equals itself.
type key struct {
	bits [4]uint32
	mode [2]mode
}

type answer struct {
	key  key
	size [2]float32
}

// Insert makes child, which has no parent, the i-th child.
func (n *Node) Insert(i int, child *Node) {
	n.children, child.parent = slices.Insert(n.children, i, child), n
	n.Changed()
}

// Remove takes the node from its parent, if it has one.
func (n *Node) Remove() {
	if p := n.parent; p != nil {
		i := slices.Index(p.children, n)
		p.children, n.parent = slices.Delete(p.children, i, i+1), nil
		p.Changed()
	}
}

// Changed says that the style or the content is no longer what it was.
func (n *Node) Changed() {
	for ; n != nil; n = n.parent {
		n.placed, n.answered = answer{}, 0
	}
}

// Layout sizes the node as a root, and places all below it. Without a size in its
// style it fills the given one, or fits its content where that is NaN.
func (n *Node) Layout(width, height float32) {
	q := question{parent: [2]float32{width, height}}
	for axis, room := range q.parent {
		size, most := n.Style.size(axis, room), n.Style.Max[axis].of(room)
		switch {
		case known(size):
			q.set(axis, size+n.Style.Margin.Along(axis), exactly)
		case known(most):
			q.set(axis, most, atMost)
		case known(room):
			q.set(axis, room, exactly)
		default:
			q.set(axis, room, free)
		}
	}
	n.visit(q, true)
	n.Position = [2]float32{n.Style.Margin[Left], n.Style.Margin[Top]}
}

// visit sets n.measured, and if place is set also n.Size and all below it.
func (n *Node) visit(q question, place bool) {
	k := key{mode: q.mode}
	for axis := range 2 {
		k.bits[axis] = math.Float32bits(q.room[axis])
		// A container's own parent bounds the percentages in its children's bases.
		if len(n.children) > 0 || n.Style.usesPercent(axis) {
			k.bits[axis+2] = math.Float32bits(q.parent[axis])
		}
	}
	if place {
		if n.placed.key != k {
			n.placed = answer{k, n.compute(q, true)}
		}
		n.measured, n.Size = n.placed.size, n.placed.size
		return
	}
	for i := range min(n.answered, len(n.answers)) {
		if n.answers[i].key == k {
			n.measured = n.answers[i].size
			return
		}
	}
	n.measured = n.compute(q, false)
	n.answers[n.answered%len(n.answers)] = answer{k, n.measured}
	n.answered++
}

func (n *Node) compute(q question, place bool) (size [2]float32) {
	s := &n.Style
	for axis := range 2 {
		q.room[axis] -= s.Margin.Along(axis)
	}
	squeezed := func(axis int) bool { return q.mode[axis] == atMost && q.room[axis] <= 0 }
	var content [2]float32
	switch {
	case n.Content != nil:
		if q.mode[X] != exactly || q.mode[Y] != exactly {
			content[X], content[Y] = n.Content.Measure(q.inner(s, X), q.inner(s, Y))
		}
	case len(n.children) == 0:
	case !place && (squeezed(X) || squeezed(Y) || q.mode == [2]mode{exactly, exactly}):
		q.mode = [2]mode{exactly, exactly} // The children have no say.
	default:
		c := container{Node: n, question: q, place: place}
		return c.run()
	}
	for axis := range 2 {
		size[axis] = q.room[axis]
		if q.mode[axis] != exactly {
			size[axis] = content[axis] + s.Padding.Along(axis)
		}
		size[axis] = s.bound(axis, size[axis], q.parent[axis])
	}
	return size
}

// inner returns the limit for a leaf's content.
func (q *question) inner(s *Style, axis int) float32 {
	if q.mode[axis] == free {
		return Unbounded()
	}
	return max(0, q.room[axis]-s.Padding.Along(axis))
}

// outer returns the last measured size with the margins.
func (n *Node) outer(axis int) float32 { return n.measured[axis] + n.Style.Margin.Along(axis) }
