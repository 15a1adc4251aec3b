package vm

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// entry is a value of a dictionary, which has any type.
type entry struct {
	typ   *Type
	words [bytecode.MaxValueWords]uint64
	ref   Ref
}

const entrySize = int(unsafe.Sizeof(entry{})) + 48 // With its share of the map.

func (e *entry) slot() Slot {
	if e.typ.Kind.IsReference() {
		return Slot{Type: e.typ, Ref: &e.ref}
	}
	return Slot{Type: e.typ, Words: e.words[:e.typ.Size()]}
}

func (m *Machine) lookUp(o *Object, key string) *entry {
	m.Spend(2 + len(key)/bytesPerStep)
	return o.table[key]
}

func (m *Machine) set(o *Object, key string, value Slot) {
	made := entry{typ: value.Type}
	if copy(made.words[:], value.Words); value.Ref != nil {
		made.ref = *value.Ref
	}
	if value.Type.Kind.IsObject() {
		made.ref = m.clone(value.Type, m.Deref(made.ref)).Ref()
	}
	e := m.lookUp(o, key)
	if e == nil {
		if m.charge(entrySize); o.table == nil {
			o.table = map[string]*entry{}
		}
		e = new(entry)
		o.table[key] = e
	}
	*e = made
}

// get converts an entry into a slot, and reports whether it could.
func (m *Machine) get(e *entry, to Slot) bool {
	if e == nil {
		return false
	}
	from, want := e.typ.Kind, to.Type.Kind
	o := e.ref.Object()
	switch {
	case want == bytecode.Bool && from != bytecode.Bool:
		to.Words[0] = bytecode.BoolWord(from.IsReference() && e.ref != Ref{} || from.IsNumber() && from.Real(e.words[0]) != 0)
	case want.IsNumber() && (from.IsNumber() || from == bytecode.Bool):
		wide := bytecode.Int64
		if want.IsReal() {
			wide = bytecode.Double
		}
		to.Words[0] = wide.To(want, from.To(wide, e.words[0]))
	case want == bytecode.Handle && (from == bytecode.Handle || from.IsObject()):
		if *to.Ref = (Ref{}); o != nil && (o.Type.Is(to.Type.Elem) || e.typ == to.Type) {
			*to.Ref = e.ref
		}
	case want.IsObject() && o != nil && o.Type.Is(to.Type), e.typ == to.Type:
		m.store(to, Slot{Type: to.Type, Words: e.words[:], Ref: &e.ref})
	default:
		return false
	}
	return true
}

func (m *Machine) keys(o *Object) []string {
	m.Spend(16 * len(o.table))
	return slices.Sorted(maps.Keys(o.table))
}

func (m *Machine) assignDictionary(to, from *Object) {
	to.table = nil
	for _, key := range m.keys(from) {
		if e := from.table[key]; e != nil {
			m.set(to, key, e.slot())
		}
	}
}

// Strings returns a new array of type t, which holds strings. It may Fail.
func (m *Machine) Strings(t *Type, texts []string) *Object {
	o := m.New(t)
	o.Refs = reserve(m, o.Refs, len(texts))
	for _, s := range texts {
		o.Refs = append(o.Refs, Text(s))
	}
	return o
}

// dictionaryFunction returns a method of dictionaries; t is the type of its value or its result.
func dictionaryFunction(name string, t *Type) Native {
	switch name {
	case "set(string,T)":
		return func(m *Machine, w *Words, r *Refs) { m.set(m.Deref(r[0]), r[1].Text(), Argument(t, w, 0, r, 2)) }
	case "get(string,T)":
		return func(m *Machine, w *Words, r *Refs) {
			w.SetBool(m.get(m.lookUp(m.Deref(r[0]), r[1].Text()), Argument(t, w, 1, r, 2)))
		}
	case "opIndex(string)":
		return func(m *Machine, w *Words, r *Refs) {
			e := m.lookUp(m.Deref(r[0]), r[1].Text())
			r[0] = Ref{}
			clear(w[:bytecode.MaxValueWords])
			if !m.get(e, Argument(t, w, 0, r, 0)) && t.Kind.IsObject() {
				r[0] = m.Construct(t).Ref()
			}
		}
	case "exists(string)":
		return func(m *Machine, w *Words, r *Refs) { w.SetBool(m.lookUp(m.Deref(r[0]), r[1].Text()) != nil) }
	case "delete(string)":
		return func(m *Machine, w *Words, r *Refs) {
			o := m.Deref(r[0])
			w.SetBool(m.lookUp(o, r[1].Text()) != nil)
			delete(o.table, r[1].Text())
		}
	case "deleteAll()":
		return func(m *Machine, _ *Words, r *Refs) { m.Deref(r[0]).table = nil }
	case "isEmpty()":
		return func(m *Machine, w *Words, r *Refs) { w.SetBool(len(m.Deref(r[0]).table) == 0) }
	case "getSize()":
		return func(m *Machine, w *Words, r *Refs) { w.SetInt(len(m.Deref(r[0]).table)) }
	case "getKeys()":
		return func(m *Machine, _ *Words, r *Refs) { r[0] = m.Strings(t.Elem, m.keys(m.Deref(r[0]))).Ref() }
	}
	return nil
}
