package lanes

import "fmt"

// storage is the memory behind an Array.
type storage struct {
	number, length int
	kind           kind
	scope          *scope
	read           bool
	// Since the last edge of a Loop or an If, by constant index: what an element holds, and the
	// write that nothing has read from memory yet.
	known, unread map[int]*node
}

// forget drops what is known about storage, at an edge of control flow.
func (k *Kernel) forget() {
	for _, s := range k.storages {
		clear(s.known)
		clear(s.unread)
	}
}

// Array is mutable storage of each item's own. An element must be set before it is read.
type Array[T Value] struct {
	k *Kernel
	s *storage
}

// NewArray returns an array of length elements.
func NewArray[T Value](k *Kernel, length int) Array[T] {
	s := &storage{
		number: len(k.storages), length: length, kind: kindOf[T](), scope: k.scope,
		known: map[int]*node{}, unread: map[int]*node{},
	}
	k.storages = append(k.storages, s)
	return Array[T]{k, s}
}

// ArrayOf returns an array that starts with values.
func ArrayOf[T Value](values ...T) Array[T] {
	k := values[0].node().k
	a := NewArray[T](k, len(values))
	for i, v := range values {
		a.Set(k.N(i), v)
	}
	return a
}

func (a Array[T]) access(role role, kind kind, i Scalar, args ...*node) *node {
	if i.n == nil && uint(i.offset) >= uint(a.s.length) {
		panic(fmt.Sprintf("lanes: index %d is outside an array of %d", i.offset, a.s.length))
	}
	n := &node{role: role, kind: kind, args: args, storage: a.s, element: i.offset, base: i.n}
	if i.n != nil && !a.k.portable() {
		n.base = a.k.scalar(fmt.Sprintf("IMUL3Q $%d, {0}, {d}; ADDQ %s, {d}", 4*a.k.width, frameRegister), i.n)
	}
	return a.k.add(n)
}

// Get returns element i. Only the portable path checks an index that is not constant, so derive it
// from loop counters and tables, never from input.
func (a Array[T]) Get(i Scalar) T {
	if n := a.s.known[i.offset]; i.n == nil && n != nil {
		return T{n}
	}
	a.s.read = true
	n := a.access(roleGet, a.s.kind, i)
	if i.n == nil {
		a.s.known[i.offset] = n
	} else {
		clear(a.s.unread)
	}
	return T{n}
}

// Set writes element i.
func (a Array[T]) Set(i Scalar, v T) {
	if mask := a.k.scope.mask; mask != a.s.scope.mask && !a.k.portable() {
		v = Select(Mask{mask}, v, a.Get(i))
	}
	n := a.access(roleSet, kindNone, i, v.node())
	if i.n != nil {
		clear(a.s.known)
		clear(a.s.unread)
		return
	}
	if earlier := a.s.unread[i.offset]; earlier != nil {
		earlier.dropped = true
	}
	a.s.known[i.offset], a.s.unread[i.offset] = v.node(), n
}

// Var is a mutable value, which carries results out of a Loop or an If.
type Var[T Value] struct{ a Array[T] }

// NewVar returns a variable that starts as v.
func NewVar[T Value](v T) Var[T] { return Var[T]{ArrayOf(v)} }

// Get returns the present value.
func (v Var[T]) Get() T { return v.a.Get(v.a.k.N(0)) }

// Set replaces the value.
func (v Var[T]) Set(x T) { v.a.Set(v.a.k.N(0), x) }
