package vm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// maxNesting bounds objects that own objects, which are copied and compared by recursion.
const maxNesting = 200

func (m *Machine) nest() {
	if m.nesting++; m.nesting > maxNesting {
		m.Exceed("objects are nested more than %d deep", maxNesting)
	}
	m.Spend(1)
}

// callMethod runs a method that takes one object or none, and returns its first word.
func (m *Machine) callMethod(f int, receiver *Object, argument Ref) uint64 {
	w, r := m.Frame()
	r[0], r[1] = receiver.Ref(), argument
	m.invoke(Function(f))
	return w[0]
}

// Construct returns a new object, as a variable without an initialiser gets. It may Fail.
func (m *Machine) Construct(t *Type) *Object {
	o := m.New(t)
	m.Initialize(o)
	return o
}

// Initialize runs the default constructor on a zeroed object, and may Fail.
func (m *Machine) Initialize(o *Object) {
	if t := o.Type; t.Construct != 0 {
		m.callMethod(t.Construct, o, Ref{})
	} else if t.Kind == bytecode.Class && !t.Engine {
		m.Fail("%s has no default constructor", t.Name)
	}
}

// setDefaults gives o's fields their first values, with a [bytecode.Want] for each. It may Fail.
func (m *Machine) setDefaults(o *Object, wants string) {
	if o.Type.Defaults != 0 {
		m.callMethod(o.Type.Defaults, o, Text(wants))
	}
}

// clone returns a copy of from, as a t.
func (m *Machine) clone(t *Type, from *Object) *Object {
	o := m.New(t)
	switch {
	case t.Copy != 0:
		m.callMethod(t.Copy, o, from.Ref())
		return o
	case t.Construct != 0:
		m.Initialize(o)
	default:
		m.setDefaults(o, strings.Repeat(string(rune(bytecode.WantInitial)), len(t.Fields)))
	}
	m.assign(t, o, from)
	return o
}

// assign gives one object the value of another.
func (m *Machine) assign(t *Type, to, from *Object) {
	m.nest()
	switch {
	case t.Assign != 0:
		m.callMethod(t.Assign, to, from.Ref())
	case to == from:
	case t.Kind == bytecode.Dictionary:
		m.assignDictionary(to, from)
	case t.Kind == bytecode.Event:
		to.Refs = append(reserve(m, []Ref(nil), len(from.Refs)), from.Refs...)
	case t.Kind != bytecode.Array && to.Type != t:
		m.Fail("a %s cannot be copied over a %s; to assign a handle, write @ before it", t.Name, to.Type.Name)
	case t.Kind != bytecode.Array:
		m.Spend(len(t.Fields))
		for i := range t.Fields {
			m.store(to.Field(&t.Fields[i]), from.Field(&t.Fields[i]))
		}
	case t.Elem.Kind.IsObject():
		m.Resize(to, from.Len())
		for i := 0; i < min(len(to.Refs), len(from.Refs)); i++ { //nolint:intrange // A script's opAssign may change the length.
			m.store(to.Index(i), from.Index(i))
		}
	default:
		m.Resize(to, from.Len())
		m.Spend(copy(to.Words, from.Words)/2 + copy(to.Refs, from.Refs))
	}
	m.nesting--
}

// store assigns one slot to another, copying an object that it owns.
func (m *Machine) store(to, from Slot) {
	switch t := to.Type; {
	case !t.Kind.IsReference():
		copy(to.Words, from.Words)
	case !t.Kind.IsObject():
		*to.Ref = *from.Ref
	case to.Ref.Object() == nil:
		*to.Ref = m.clone(t, m.Deref(*from.Ref)).Ref()
	default:
		m.assign(t, to.Ref.Object(), m.Deref(*from.Ref))
	}
}

// equal compares two values of one type. Handles compare by their objects' values.
func (m *Machine) equal(a, b Slot) bool {
	switch t := a.Type; {
	case t.Kind == bytecode.Struct:
		return slices.EqualFunc(a.Words, b.Words, func(x, y uint64) bool { return bytecode.Float.Real(x) == bytecode.Float.Real(y) })
	case t.Kind.IsReal():
		return t.Kind.Real(a.Words[0]) == t.Kind.Real(b.Words[0])
	case !t.Kind.IsReference():
		return a.Words[0] == b.Words[0]
	case t.Kind == bytecode.String:
		m.Spend(min(a.Ref.n, b.Ref.n) / bytesPerStep)
		return a.Ref.Text() == b.Ref.Text()
	case t.Kind == bytecode.Handle:
		x, y := a.Ref.Object(), b.Ref.Object()
		return x == y || x != nil && y != nil && m.equalObjects(t.Elem, x, y)
	}
	return m.equalObjects(a.Type, m.Deref(*a.Ref), m.Deref(*b.Ref))
}

func (m *Machine) equalObjects(t *Type, a, b *Object) bool {
	switch {
	case t.Equals != 0:
		return m.callMethod(t.Equals, a, b.Ref()) != 0
	case t.Compare != 0:
		return m.callMethod(t.Compare, a, b.Ref()) == 0
	case t.Kind == bytecode.Funcdef:
		return a.Same(b)
	case t.Kind != bytecode.Array:
		return a == b
	}
	m.nest()
	m.Spend(a.Len())
	same := a.Len() == b.Len()
	for i := 0; same && i < min(a.Len(), b.Len()); i++ {
		same = m.equal(a.Index(i), b.Index(i))
	}
	m.nesting--
	return same
}

// order returns the comparison of references of type t. Null comes first.
func (m *Machine) order(t *Type) func(a, b Ref) int {
	if t.Kind == bytecode.String {
		return func(a, b Ref) int {
			m.Spend(1 + min(a.n, b.n)/bytesPerStep)
			return strings.Compare(a.Text(), b.Text())
		}
	}
	if t.Kind == bytecode.Handle {
		t = t.Elem
	}
	if t.Compare == 0 {
		m.Fail("%s has no opCmp method to sort by", t.Name)
	}
	return func(a, b Ref) int {
		if a.Object() == nil || b.Object() == nil {
			return cmp.Compare(b.n, a.n)
		}
		return int(int32(m.callMethod(t.Compare, a.Object(), b)))
	}
}
