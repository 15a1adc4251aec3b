package vm

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// Resize sets the length of an array. New elements are zero, or constructed. It may Fail.
func (m *Machine) Resize(o *Object, n int) {
	old := o.Len()
	if n <= old {
		m.cut(o, n, old-n)
		return
	}
	m.open(o, old, n-old)
	if elem := o.Type.Elem; elem.Kind.IsObject() {
		for i := old; i < n; i++ {
			if made := m.Construct(elem); i < len(o.Refs) {
				o.Refs[i] = made.Ref()
			}
		}
	} else if elem.Kind == bytecode.Struct && elem.Name == "Quat" { // Which starts as no rotation.
		for i := old; i < n; i++ {
			o.Index(i).Words[3] = bytecode.FloatWord(1)
		}
	}
}

// open makes room for n zero elements at an index.
func (m *Machine) open(o *Object, at, n int) {
	if at > o.Len() {
		m.outOfRange(at, o.Len())
	}
	if size := o.Type.Elem.Size(); size > 0 {
		o.Words = openSlots(m, o.Words, at*size, n*size)
	} else {
		o.Refs = openSlots(m, o.Refs, at, n)
	}
}

func openSlots[T uint64 | Ref](m *Machine, s []T, at, n int) []T {
	s = reserve(m, s, n)[:len(s)+n]
	m.Spend((len(s) - at) / 4)
	copy(s[at+n:], s[at:])
	clear(s[at : at+n])
	return s
}

// cut removes n elements at an index.
func (m *Machine) cut(o *Object, at, n int) {
	m.Spend((o.Len() - at) / 4)
	if size := o.Type.Elem.Size(); size > 0 {
		o.Words = slices.Delete(o.Words, at*size, (at+n)*size)
	} else {
		o.Refs = slices.Delete(o.Refs, at, at+n)
	}
}

// insert copies the value before it makes room, since a copy constructor may change the array.
func (m *Machine) insert(o *Object, at int, value Slot) {
	if value.Type.Kind.IsObject() {
		*value.Ref = m.clone(value.Type, m.Deref(*value.Ref)).Ref()
	}
	m.open(o, at, 1)
	if to := o.Index(at); to.Ref != nil {
		*to.Ref = *value.Ref
	} else {
		copy(to.Words, value.Words)
	}
}

func (m *Machine) find(o *Object, from int, value Slot, byIdentity bool) int {
	if from >= o.Len() {
		return -1
	}
	if k := value.Type.Kind; k.IsInteger() {
		i := slices.Index(o.Words[from:], value.Words[0])
		if i < 0 {
			m.Spend((len(o.Words) - from) / 4)
			return -1
		}
		m.Spend(i / 4)
		return from + i
	}
	for i := from; i < o.Len(); i++ {
		if m.Spend(1); byIdentity && value.Ref != nil && o.Refs[i] == *value.Ref || !byIdentity && m.equal(o.Index(i), value) {
			return i
		}
	}
	return -1
}

// span checks the part of an array that is to be sorted.
func (m *Machine) span(o *Object, from, n int) (start, end int) {
	if n > 1 && (from >= o.Len() || from+n > o.Len()) {
		m.outOfRange(from+n-1, o.Len())
	}
	return min(from, o.Len()), min(from+n, o.Len())
}

func (m *Machine) sort(o *Object, from, n, direction int) {
	from, to := m.span(o, from, n)
	elem := o.Type.Elem
	if elem.Kind.IsReference() {
		order := m.order(elem)
		m.sortElements(o, from, to, func(a, b Slot) bool { return order(*a.Ref, *b.Ref)*direction < 0 })
		return
	}
	m.Spend(8 * (to - from))
	switch words := o.Words[from:to]; {
	case elem.Kind == bytecode.Struct:
		m.Fail("%s has no order to sort by", elem.Name)
	case elem.Kind.IsReal():
		slices.SortFunc(words, func(a, b uint64) int { return cmp.Compare(elem.Kind.Real(a), elem.Kind.Real(b)) })
	case elem.Kind.IsUnsigned():
		slices.Sort(words)
	default:
		slices.Sort(unsafe.Slice((*int64)(unsafe.Pointer(unsafe.SliceData(words))), len(words)))
	}
	if direction < 0 {
		slices.Reverse(o.Words[from:to])
	}
}

// sortElements is stable. It sorts a copy, since less is script code and may do anything.
func (m *Machine) sortElements(o *Object, from, to int, less func(a, b Slot) bool) {
	m.charge(8*len(o.Words) + refSize*len(o.Refs) + 8*(to-from))
	before := Object{Type: o.Type, Words: slices.Clone(o.Words), Refs: slices.Clone(o.Refs)}
	order := make([]int, to-from)
	for i := range order {
		order[i] = from + i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if less(before.Index(a), before.Index(b)) {
			return -1
		}
		return 1
	})
	if o.Len() != before.Len() {
		m.Fail("the array was resized while it was being sorted")
	}
	for i, j := range order {
		pass(o.Index(from+i), before.Index(j))
	}
}

// pass copies a slot without copying an object.
func pass(to, from Slot) {
	if copy(to.Words, from.Words); to.Ref != nil {
		*to.Ref = *from.Ref
	}
}

// arrayFunction returns a method of an array of elem.
func arrayFunction(name string, t *Type) Native {
	elem := t.Elem
	method := func(do func(m *Machine, o *Object, w *Words, r *Refs)) Native {
		return func(m *Machine, w *Words, r *Refs) { do(m, m.Deref(r[0]), w, r) }
	}
	switch name {
	case "resize(uint)", "array(uint)":
		return method(func(m *Machine, o *Object, w *Words, _ *Refs) { m.Resize(o, w.Uint(0)) })
	case "array(uint,T)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) {
			m.Resize(o, w.Uint(0))
			for i := 0; i < o.Len(); i++ { //nolint:intrange // A script's opAssign may change the length.
				m.store(o.Index(i), Argument(elem, w, 1, r, 1))
			}
		})
	case "reserve(uint)":
		return method(func(m *Machine, o *Object, w *Words, _ *Refs) {
			if more := w.Uint(0) - o.Len(); elem.Size() > 0 {
				o.Words = reserve(m, o.Words, more*elem.Size())
			} else {
				o.Refs = reserve(m, o.Refs, more)
			}
		})
	case "isEmpty()":
		return method(func(_ *Machine, o *Object, w *Words, _ *Refs) { w.SetBool(len(o.Words)+len(o.Refs) == 0) })
	case "insertLast(T)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) { m.insert(o, o.Len(), Argument(elem, w, 0, r, 1)) })
	case "insertAt(uint,T)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) { m.insert(o, w.Uint(0), Argument(elem, w, 1, r, 1)) })
	case "insertAt(uint,array<T>)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) {
			more, at := m.clone(t, m.Deref(r[1])), w.Uint(0)
			m.open(o, at, more.Len())
			for i := range more.Len() {
				pass(o.Index(at+i), more.Index(i))
			}
		})
	case "removeAt(uint)":
		return method(func(m *Machine, o *Object, w *Words, _ *Refs) {
			if w.Uint(0) >= o.Len() {
				m.outOfRange(w.Uint(0), o.Len())
			}
			m.cut(o, w.Uint(0), 1)
		})
	case "removeLast()":
		return method(func(m *Machine, o *Object, _ *Words, _ *Refs) {
			switch {
			case len(o.Words) > 0:
				o.Words = o.Words[:len(o.Words)-elem.Size()]
			case len(o.Refs) > 0:
				o.Refs[len(o.Refs)-1], o.Refs = Ref{}, o.Refs[:len(o.Refs)-1]
			default:
				m.outOfRange(-1, 0)
			}
		})
	case "removeRange(uint,uint)":
		return method(func(m *Machine, o *Object, w *Words, _ *Refs) {
			if at, n := w.Uint(0), w.Uint(1); at <= o.Len() {
				m.cut(o, at, min(n, o.Len()-at))
			} else if n > 0 {
				m.outOfRange(at, o.Len())
			}
		})
	case "reverse()":
		return method(func(m *Machine, o *Object, _ *Words, _ *Refs) {
			m.Spend(o.Len())
			slices.Reverse(o.Refs)
			slices.Reverse(o.Words)
			if elem.Size() > 1 {
				for element := range slices.Chunk(o.Words, elem.Size()) {
					slices.Reverse(element)
				}
			}
		})
	case "sortAsc()":
		return method(func(m *Machine, o *Object, _ *Words, _ *Refs) { m.sort(o, 0, o.Len(), 1) })
	case "sortDesc()":
		return method(func(m *Machine, o *Object, _ *Words, _ *Refs) { m.sort(o, 0, o.Len(), -1) })
	case "sortAsc(uint,uint)":
		return method(func(m *Machine, o *Object, w *Words, _ *Refs) { m.sort(o, w.Uint(0), w.Uint(1), 1) })
	case "sortDesc(uint,uint)":
		return method(func(m *Machine, o *Object, w *Words, _ *Refs) { m.sort(o, w.Uint(0), w.Uint(1), -1) })
	case "sort(less@,uint,uint)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) {
			from, to := m.span(o, w.Uint(0), min(w.Uint(1), o.Len()-min(w.Uint(0), o.Len())))
			m.sortElements(o, from, to, func(a, b Slot) bool {
				words, refs := m.Frame()
				pass(Argument(elem, words, 0, refs, 1), a)
				pass(Argument(elem, words, elem.Size(), refs, 2), b)
				m.Invoke(r[1].Object())
				return words[0] != 0
			})
		})
	case "find(T)", "findByRef(T)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) {
			w.SetInt(m.find(o, 0, Argument(elem, w, 0, r, 1), name != "find(T)"))
		})
	case "find(uint,T)", "findByRef(uint,T)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) {
			w.SetInt(m.find(o, w.Uint(0), Argument(elem, w, 1, r, 1), name != "find(uint,T)"))
		})
	case "opEquals(array<T>)":
		return method(func(m *Machine, o *Object, w *Words, r *Refs) { w.SetBool(m.equalObjects(t, o, m.Deref(r[1]))) })
	}
	return nil
}
