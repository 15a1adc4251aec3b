package vm

import (
	"slices"
	"unsafe"
)

const (
	objectSize = int(unsafe.Sizeof(Object{}))
	refSize    = int(unsafe.Sizeof(Ref{}))
	// bytesPerStep is how much copying, clearing or comparing counts as one step.
	bytesPerStep = 16
)

// heap bounds the memory that scripts hold. Allocations spend credit, and when
// that is gone an audit measures what is still reachable.
type heap struct {
	credit     int
	held       int // At the last audit.
	mark       uint32
	handleType *Type
}

// charge is called before each allocation.
func (m *Machine) charge(bytes int) {
	if m.heap.credit -= bytes; m.heap.credit < 0 {
		m.audit(bytes)
	}
	m.Spend(bytes / bytesPerStep)
}

// audit stops a script that takes the total past the limit. Once the total is
// there, scripts that only make garbage go on.
func (m *Machine) audit(wanted int) {
	limit, held := m.options.Memory, 0
	long := map[unsafe.Pointer]int{}
	m.walk(func(o *Object) {
		held += objectSize + 8*cap(o.Words) + refSize*cap(o.Refs) + entrySize*len(o.table)
	}, func(s Ref) {
		if s.n <= shortString {
			held += s.n
		} else if counted := long[s.p]; counted < s.n {
			held, long[s.p] = held+s.n-counted, s.n
		}
	})
	grew := held+wanted > m.heap.held+limit/64
	m.heap.held, m.heap.credit = held, max(limit-held-wanted, limit/8)
	if held+wanted > limit && grew {
		m.Exceed("scripts would hold more than %d MiB", limit>>20)
	}
}

// walk visits each object that scripts can reach, once, and each string. It finds
// an object's references before it visits it, so visit may change them.
func (m *Machine) walk(visit func(*Object), text func(Ref)) {
	m.heap.mark++
	var pending []*Object
	meet := func(r Ref) {
		if o := r.Object(); o == nil {
			text(r)
		} else if o.mark != m.heap.mark {
			o.mark, pending = m.heap.mark, append(pending, o)
		}
	}
	meet(m.globals.Ref())
	if m.options.Roots != nil {
		m.options.Roots(func(o *Object) { meet(o.Ref()) })
	}
	if m.at != 0 { // Above the running function's frame lies only what returned calls left behind.
		top := stackRefs + int(m.atRefs-m.refLimit)/refSize + m.module.Functions[m.functionAt(m.at)].Refs
		for _, r := range m.refs[:min(top, len(m.refs))] {
			meet(r)
		}
	}
	for len(pending) > 0 {
		o := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, r := range o.Refs {
			meet(r)
		}
		for key, e := range o.table {
			text(Text(key))
			meet(e.ref)
		}
		visit(o)
	}
}

// reserve returns s with room for more elements.
func reserve[T uint64 | Ref](m *Machine, s []T, more int) []T {
	if len(s)+more <= cap(s) {
		return s
	}
	var element T
	more = max(more, min(len(s), m.options.Memory/64), 4)
	m.charge((len(s) + more) * int(unsafe.Sizeof(element)))
	return slices.Grow(s[:len(s):len(s)], more)
}

// New returns an object whose fields are all zero, and may Fail.
func (m *Machine) New(t *Type) *Object {
	m.charge(objectSize + 8*t.Words + refSize*t.Refs)
	return Allocate(t)
}

// Allocate is New for the engine, which cannot Fail.
func Allocate(t *Type) *Object { return allocateSlots(t, t.Words, t.Refs) }

// block is an object and its fields, in one allocation.
type block[W, R any] struct {
	Object
	refs  R
	words W
}

func allocateBlock[W, R any](words, refs int) *Object {
	b := new(block[W, R])
	b.Words = unsafe.Slice((*uint64)(unsafe.Pointer(&b.words)), words)
	b.Refs = unsafe.Slice((*Ref)(unsafe.Pointer(&b.refs)), refs)
	return &b.Object
}

func allocateSlots(t *Type, words, refs int) (o *Object) {
	switch {
	case words+refs == 0:
		o = new(Object)
	case words <= 3 && refs <= 1:
		o = allocateBlock[[3]uint64, [1]Ref](words, refs)
	case words <= 9 && refs <= 2:
		o = allocateBlock[[9]uint64, [2]Ref](words, refs)
	case words <= 13 && refs <= 4:
		o = allocateBlock[[13]uint64, [4]Ref](words, refs)
	default:
		o = &Object{Words: make([]uint64, words), Refs: make([]Ref, refs)}
	}
	o.Type = t
	return o
}

// Become makes o an object of class t, with all fields zero, in place. Its Host
// and the handles to it stay.
func (o *Object) Become(t *Type) {
	o.Type, o.Words, o.Refs = t, make([]uint64, t.Words), make([]Ref, t.Refs)
}

// Reset is Become for an object that is to be constructed anew, and may Fail.
func (m *Machine) Reset(o *Object, t *Type) {
	if m.charge(8*t.Words + refSize*t.Refs); o.Type != t {
		o.Become(t)
	}
	clear(o.Words)
	clear(o.Refs)
}

// Owns reports whether an object is of one of this machine's types.
func (m *Machine) Owns(o *Object) bool {
	return o.Type == m.heap.handleType || o.Type.index < len(m.types) && o.Type == &m.types[o.Type.index]
}
