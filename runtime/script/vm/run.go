package vm

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// run runs a function to its end, doing for spin all that needs a call of Go.
func (m *Machine) run(i *bytecode.Instr, w, r unsafe.Pointer) {
	for {
		if i, w, r = m.spin(i, w, r); i.Op == bytecode.Halt {
			return
		}
		m.at, m.atRefs = m.offset(i), uintptr(r)
		switch i.Op {
		case bytecode.CallNativeMethod:
			*ref(r, i.B) = *ref(r, i.C)
			fallthrough
		case bytecode.CallNative:
			words, refs := unsafe.Pointer(u64(w, i.A)), unsafe.Pointer(ref(r, i.B))
			m.setTop(words, refs)
			m.wordTop, m.refTop = m.wordTop+len(Words{}), m.refTop+len(Refs{})
			m.natives[i.K](m, (*Words)(words), (*Refs)(refs))
		case bytecode.Concat:
			*ref(r, i.A) = m.concat(ref(r, i.B).Text(), ref(r, i.C).Text())
		case bytecode.ConcatNumber:
			var digits [32]byte
			text := appendNumber(digits[:0], bytecode.Kind(i.K), *u64(w, i.C))
			*ref(r, i.A) = m.concat(ref(r, i.B).Text(), unsafe.String(unsafe.SliceData(text), len(text)))
		case bytecode.JumpEqText, bytecode.JumpNeText:
			a := ref(r, i.A).Text()
			if m.Spend(1 + len(a)/bytesPerStep); (a == ref(r, i.B).Text()) == (i.Op == bytecode.JumpEqText) {
				i = step(i, i.K)
				continue
			}
		case bytecode.New:
			*ref(r, i.A) = m.New(&m.types[i.K]).Ref()
		case bytecode.Cast:
			o := ref(r, i.B).Object()
			if o != nil && !o.Type.Is(&m.types[i.K]) {
				o = nil
			}
			*ref(r, i.A) = o.Ref()
		default:
			plain := *i
			if i.Op >= firstPair {
				plain.Op = pairs[i.Op-firstPair][0]
			}
			m.rare(&plain, w, r)
		}
		i = step(i, instrSize)
	}
}

// rare does the instructions that are seldom met, and says why spin could not do one of its own.
func (m *Machine) rare(i *bytecode.Instr, w, r unsafe.Pointer) {
	m.Spend(0)
	var err error
	switch i.Op {
	case bytecode.Div, bytecode.DivU, bytecode.Div64, bytecode.DivU64, bytecode.DivF, bytecode.DivD:
		*u64(w, i.A), _, err = divisionKind(i).Divide(*u64(w, i.B), *u64(w, i.C))
	case bytecode.Mod, bytecode.ModU, bytecode.Mod64, bytecode.ModU64, bytecode.Remainder:
		m.Spend(4)
		_, *u64(w, i.A), err = divisionKind(i).Divide(*u64(w, i.B), *u64(w, i.C))
	case bytecode.Power:
		m.Spend(4)
		*u64(w, i.A), err = bytecode.Kind(i.K).Power(*u64(w, i.B), *u64(w, i.C))
	case bytecode.Convert:
		*u64(w, i.A) = bytecode.Kind(i.C).To(bytecode.Kind(i.K), *u64(w, i.B))
	case bytecode.Push:
		o := m.Deref(*ref(r, i.B))
		o.Words = append(reserve(m, o.Words, 1), *u64(w, i.A))
	case bytecode.PushR:
		o := m.Deref(*ref(r, i.B))
		o.Refs = append(reserve(m, o.Refs, 1), *ref(r, i.A))
	case bytecode.Func:
		*ref(r, i.A) = m.handle(Function(i.K)).Ref()
	case bytecode.Delegate:
		receiver := *ref(r, i.B)
		m.charge(objectSize + refSize)
		d := allocateSlots(m.handleType(), 0, 1)
		d.Refs[0], d.function = receiver, int32(m.Deref(receiver).Type.Methods[i.K])
		*ref(r, i.A) = d.Ref()
	case bytecode.Call, bytecode.CallMethod, bytecode.CallVirtual, bytecode.CallHandle:
		m.call(i, w, r)
	case bytecode.Byte:
		m.outOfRange(int(*i32(w, i.C)), len(ref(r, i.B).Text()))
	case bytecode.Index, bytecode.IndexR, bytecode.IndexPart, bytecode.SetIndex, bytecode.SetIndexR, bytecode.SetIndexPart:
		m.outOfRange(int(*i32(w, i.C)), m.Deref(*ref(r, i.B)).Len())
	default: // A field or a length.
		m.Fail("this %s has no such field", m.Deref(*ref(r, i.B)).Type.Name)
	}
	if err != nil {
		m.Fail("%v", err)
	}
}

func divisionKind(i *bytecode.Instr) bytecode.Kind {
	switch i.Op {
	case bytecode.Div, bytecode.Mod:
		return bytecode.Int32
	case bytecode.DivU, bytecode.ModU:
		return bytecode.Uint32
	case bytecode.Div64, bytecode.Mod64:
		return bytecode.Int64
	case bytecode.DivU64, bytecode.ModU64:
		return bytecode.Uint64
	case bytecode.DivF:
		return bytecode.Float
	case bytecode.DivD:
		return bytecode.Double
	}
	return bytecode.Kind(i.K)
}

// call makes a call that is traced, or that cannot be made.
func (m *Machine) call(i *bytecode.Instr, w, r unsafe.Pointer) {
	m.setTop(unsafe.Pointer(u64(w, i.A)), unsafe.Pointer(ref(r, i.B)))
	switch i.Op {
	case bytecode.CallMethod:
		m.Deref(*ref(r, i.C))
		fallthrough
	case bytecode.Call:
		m.invoke(m.functionAt(i.K))
	case bytecode.CallVirtual:
		t := m.Deref(*ref(r, i.C)).Type
		if int(i.K) >= len(t.Methods) || t.Methods[i.K] == 0 {
			m.Fail("this %s has no such method", t.Name)
		}
		m.invoke(Function(t.Methods[i.K]))
	default:
		m.Invoke(ref(r, i.C).Object())
	}
}

// handle returns the one handle of a function, so that `is` can compare two.
func (m *Machine) handle(f Function) *Object {
	if m.handles[f] == nil {
		m.handles[f] = &Object{Type: m.handleType(), function: int32(f)}
	}
	return m.handles[f]
}

// handleType is the type of all function handles, whose signatures only the compiler checks.
func (m *Machine) handleType() *Type {
	if m.heap.handleType == nil {
		m.heap.handleType = &Type{Type: &bytecode.Type{Kind: bytecode.Funcdef, Name: "function handle"}, Elem: &m.types[0]}
	}
	return m.heap.handleType
}
