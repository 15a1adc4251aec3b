package vm

import (
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// Adopt starts m in the place of Start, with the globals and objects of the machine
// that ran an earlier version of its scripts. Objects change in place, so handles to
// them hold. Classes, fields, functions and enum values are matched by name.
//
// A variable keeps its value if it keeps its type, or changes from one number to
// another. Any other gets its default; added is then told of an object's
// new fields, and may Fail. An object of the engine's whose class is gone becomes one
// of its base. A handle to any other such object, or to one that no longer fits, becomes null.
//
// If there is a fault, every object is as it was, and old can go on.
func (m *Machine) Adopt(old *Machine, added func(o *Object, fields []*Field)) error {
	a := adoption{m: m, old: old, plans: map[*Type]*migration{}, functions: map[[2]string]int32{}}
	for i := range m.module.Functions {
		a.functions[[2]string{m.module.Functions[i].Name, m.module.Functions[i].Signature}] = int32(i)
	}
	var objects []*Object
	var before []Object
	old.walk(func(o *Object) {
		if o != old.globals {
			objects, before = append(objects, o), append(before, *o)
		}
	}, func(Ref) {})
	m.heap.mark, m.heap.credit = old.heap.mark, old.heap.credit
	for _, o := range objects {
		o.Type = a.plan(o.Type).to
	}
	for i, o := range objects {
		a.migrate(o, &before[i])
	}
	globals := a.fields(old.globals.Type, m.globals.Type)
	a.carry(globals, m.globals, old.globals)
	err := m.start(globals.added)
	for i, o := range objects {
		if plan := a.plans[before[i].Type]; err == nil && len(plan.added) > 0 {
			err = m.Protect(func() {
				m.setDefaults(o, string(plan.wants))
				added(o, plan.added)
			})
		}
	}
	if err != nil {
		for i, o := range objects {
			*o = before[i]
		}
		old.heap.mark = m.heap.mark
	}
	return err
}

// lost reports whether a reload has removed the object's class.
func (o *Object) lost() bool { return o.Type.Kind == bytecode.Void }

type adoption struct {
	m, old    *Machine
	plans     map[*Type]*migration
	functions map[[2]string]int32
}

// A migration is what becomes of the objects of one old type.
type migration struct {
	to    *Type
	kept  [][2]*Field // Each as it was and as it is.
	added []*Field
	wants []bytecode.Want // For each field of to.
}

func (a *adoption) plan(from *Type) *migration {
	if a.plans[from] != nil {
		return a.plans[from]
	}
	to := a.m.named[typeKey{from.Name, from.Engine}]
	switch {
	case from == a.old.handleType():
		to = a.m.handleType()
	case to != nil && to.Kind == from.Kind && engineRoot(to) == engineRoot(from):
	case from.EngineBase() != nil && from.Base != nil: // It is still a node or a resource.
		to = a.plan(from.Base).to
	case !from.Kind.IsObject() && from.Kind != bytecode.Handle:
		to = from
	default:
		to = &a.m.types[0]
	}
	a.plans[from] = a.fields(from, to)
	return a.plans[from]
}

// engineRoot names the engine's class that is t's first ancestor, which says what its Host is.
func engineRoot(t *Type) string {
	for t.Base != nil {
		t = t.Base
	}
	if t.Engine {
		return t.Name
	}
	return ""
}

func (a *adoption) fields(from, to *Type) *migration {
	plan, olds := &migration{to: to}, make(map[string]*Field, len(from.Fields))
	for i := range from.Fields {
		olds[from.Fields[i].Name] = &from.Fields[i]
	}
	for i := range to.Fields {
		f := &to.Fields[i]
		was := olds[f.Name]
		number := func(f *Field) bool { return f.Type.Kind.IsNumber() && f.Type.Kind != bytecode.Enum }
		if was != nil && !f.Const && (was.Type.Name == f.Type.Name && was.Type.Kind == f.Type.Kind || number(was) && number(f)) {
			plan.kept, plan.wants = append(plan.kept, [2]*Field{was, f}), append(plan.wants, bytecode.WantNothing)
		} else {
			plan.added, plan.wants = append(plan.added, f), append(plan.wants, bytecode.WantConstructed)
		}
	}
	return plan
}

// migrate gives an object new storage, and leaves the old as it was.
func (a *adoption) migrate(o, was *Object) {
	switch o.Type.Kind {
	case bytecode.Funcdef:
		f := &a.old.module.Functions[was.function]
		if o.function = a.functions[[2]string{f.Name, f.Signature}]; len(o.Refs) > 0 && (o.Receiver() == nil || o.Receiver().lost()) {
			o.function = 0
		} else if len(o.Refs) == 0 && o.function != 0 {
			a.m.handles[o.function] = o
		}
	case bytecode.Array:
		o.Words, o.Refs = slices.Clone(was.Words), slices.Clone(was.Refs)
		if k := o.Type.Elem.Kind; k == bytecode.Enum || k == bytecode.Handle {
			for i := range min(o.Len(), was.Len()) {
				a.value(o.Index(i), was.Index(i))
			}
		}
	case bytecode.Dictionary:
		o.table = make(map[string]*entry, len(was.table))
		for key, e := range was.table {
			moved := *e
			if moved.typ = a.plan(e.typ).to; moved.typ.Kind != bytecode.Void {
				a.value(moved.slot(), e.slot())
				o.table[key] = &moved
			}
		}
	case bytecode.Event:
	default:
		o.Become(o.Type)
		o.table, o.function = nil, 0
		a.carry(a.plans[was.Type], o, was)
	}
}

func (a *adoption) carry(plan *migration, to, from *Object) {
	for _, f := range plan.kept {
		a.value(to.Field(f[1]), from.Field(f[0]))
	}
}

func (a *adoption) value(to, from Slot) {
	switch t := to.Type; {
	case t.Kind == bytecode.Enum:
		to.Words[0] = from.Words[0]
		if name := from.Type.NameOf(from.Words[0]); name != "" {
			if word, ok := t.ValueOf(name); ok {
				to.Words[0] = word
			}
		}
	case t.Kind.IsNumber() && t.Kind != from.Type.Kind:
		to.Words[0] = from.Type.Kind.To(t.Kind, from.Words[0])
	default:
		pass(to, from)
	}
	if to.Type.Kind != bytecode.Handle {
		return
	}
	// Whether a node has an engine's class depends on its components, and not on its script.
	if o, wanted := to.Ref.Object(), to.Type.Elem; o != nil && (o.lost() || !wanted.Engine && wanted.Kind != bytecode.Funcdef && !o.Type.Is(wanted)) {
		*to.Ref = Ref{}
	}
}

// NameOf returns the name of a value of an enum, or nothing.
func (t *Type) NameOf(word uint64) string {
	for _, e := range t.Values {
		if uint64(e.Value) == word {
			return e.Name
		}
	}
	return ""
}

// ValueOf returns the value of an enum that has a name.
func (t *Type) ValueOf(name string) (word uint64, ok bool) {
	for _, e := range t.Values {
		if e.Name == name {
			return uint64(e.Value), true
		}
	}
	return 0, false
}
