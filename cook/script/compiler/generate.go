package compiler

import (
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// registers counts some of each file.
type registers struct{ words, refs int }

// The generator gives out registers like a stack: locals, then temporaries, then
// the frame of a call. It drops what cannot be reached.
type generator struct {
	top, most registers
	at        place
	reachable bool
	// marked is the last instruction that a jump may lead to.
	marked int
}

// A label is where jumps lead. Until it is marked they form a chain through K.
type label struct {
	at, last int // One more than an index, so that zero is none.
}

func (b *body) grow(words, refs int) {
	b.top.words, b.top.refs = b.top.words+words, b.top.refs+refs
	b.most = registers{max(b.most.words, b.top.words), max(b.most.refs, b.top.refs)}
}

// next returns the register that a value of a type would be given.
func (b *body) next(t *typ) int {
	if t.isRef() {
		return b.top.refs
	}
	return b.top.words
}

func (b *body) allocate(t *typ) int {
	r := b.next(t)
	b.grow(t.size(), int(bytecode.BoolWord(t.isRef())))
	return r
}

func (b *body) emit(i bytecode.Instr) {
	if b.reachable {
		b.code, b.where = append(b.code, i), append(b.where, b.at)
		b.reachable = i.Op != bytecode.Jump && i.Op < bytecode.Return
	}
}

func (b *body) put(op bytecode.Op, x, y, z, k int) {
	b.emit(bytecode.Instr{Op: op, A: uint16(x), B: uint16(y), C: uint16(z), K: int32(k)})
}

func (b *body) jump(i bytecode.Instr, to *label) {
	if !b.reachable {
		return
	}
	if i.K = int32(to.at - 1); to.at == 0 {
		i.K, to.last = int32(to.last), len(b.code)+1
	} else if n := len(b.code); n > b.marked && (i.Op == bytecode.JumpLt || i.Op == bytecode.JumpLtK) &&
		b.code[n-1] == (bytecode.Instr{Op: bytecode.AddK, A: i.A, B: i.A, K: 1}) && (i.Op == bytecode.JumpLtK || i.A != i.B) {
		// The step and the test of a counting loop are one instruction.
		if b.code, b.where = b.code[:n-1], b.where[:n-1]; i.Op == bytecode.JumpLt {
			i.Op = bytecode.Loop
		} else {
			i.Op = bytecode.LoopK
		}
	}
	b.emit(i)
}

func (b *body) mark(l *label) {
	l.at, b.marked = len(b.code)+1, len(b.code)
	for l.last != 0 {
		i := &b.code[l.last-1]
		l.last, i.K, b.reachable = int(i.K), int32(len(b.code)), true
	}
}

// branch jumps if a condition is as wanted, and otherwise goes on.
func (b *body) branch(e *expr, wanted bool, to *label) {
	top := b.top
	switch e.kind {
	case constant:
		if (e.word != 0) == wanted {
			b.jump(bytecode.Instr{Op: bytecode.Jump}, to)
		}
	case not:
		b.branch(e.x, !wanted, to)
	case and, or:
		var skip label
		if decisive := e.kind == or; decisive == wanted {
			b.branch(e.x, wanted, to)
		} else {
			b.branch(e.x, decisive, &skip)
		}
		b.branch(e.y, wanted, to)
		b.mark(&skip)
	default:
		i := bytecode.Instr{Op: bytecode.JumpNeK}
		if e.kind != compare {
			i.A = uint16(b.operand(e))
		} else if i.Op, i.A = e.op, uint16(b.operand(e.x)); e.y != nil {
			i.B = uint16(b.operand(e.y))
		} else {
			i = i.WithImmediate(int32(e.k))
		}
		if b.at = e.at; !wanted {
			i.Op = i.Op.Negated()
		}
		b.jump(i, to)
	}
	b.top = top
}

// operand returns the register that holds a value: a variable's own, or a new one.
func (b *body) operand(e *expr) int {
	switch e.kind {
	case local, bound:
		return e.n
	case retyped:
		return b.operand(e.x)
	case part:
		return b.operand(e.x) + e.n
	case output:
		if e.typ.isRef() {
			return e.x.k + e.n
		}
		return e.x.n + e.n
	}
	return b.push(e)
}

// push evaluates e into the next free register, and keeps that.
func (b *body) push(e *expr) int {
	top := b.top
	if t := e.typ; e.kind == call || e.kind == retyped && e.x.kind == call {
		if e.kind == retyped {
			e = e.x
		}
		b.invocation(e)
		b.top = top
		return b.allocate(t)
	}
	r := b.allocate(e.typ)
	if e.kind == compose {
		for i, component := range slices.Backward(e.args) {
			b.fill(component, r+i)
		}
		return r
	}
	b.into(e, r)
	return r
}

// fill evaluates e into a register that is kept for it, and that holds nothing yet.
func (b *body) fill(e *expr, r int) {
	top := b.top
	switch {
	case e.typ.isRef() && r+1 == top.refs:
		b.top.refs = r
	case !e.typ.isRef() && r+e.typ.size() == top.words:
		b.top.words = r
	default:
		b.into(e, r)
		return
	}
	b.push(e)
	b.top = top
}

func (b *body) move(t *typ, to, from int) {
	switch {
	case to == from:
	case t.isRef():
		b.put(bytecode.MoveR, to, from, 0, 0)
	case t.size() == 3:
		b.put(bytecode.Move3, to, from, 0, 0)
	default:
		for i := range t.size() {
			b.put(bytecode.Move, to+i, from+i, 0, 0)
		}
	}
}

// into evaluates e into a register, which it writes only once it has read all else.
func (b *body) into(e *expr, r int) {
	top := b.top
	var end, other label
	switch e.kind {
	case constant:
		if n := int32(e.word); uint64(n) == e.word || e.typ.kind == bytecode.Float {
			b.put(bytecode.Const, r, 0, 0, int(n))
		} else {
			b.emit(bytecode.Instr{Op: bytecode.Const64, A: uint16(r), K: n}.WithImmediate(int32(e.word >> 32)))
		}
	case literal:
		if e.text == "" {
			b.put(bytecode.Null, r, 0, 0, 0)
		} else {
			b.put(bytecode.Text, r, 0, 0, b.stringIndex(e.text))
		}
	case retyped:
		b.into(e.x, r)
	case global, field, element:
		b.transfer(e, r, false)
	case operation:
		b.operate(e, r)
	case compare, and, or, not:
		e = &expr{x: e, y: b.constant(e.at, b.boolean, 1), z: b.constant(e.at, b.boolean, 0)}
		fallthrough
	case choice:
		b.branch(e.x, false, &other)
		b.into(e.y, r)
		b.jump(bytecode.Instr{Op: bytecode.Jump}, &end)
		b.mark(&other)
		b.into(e.z, r)
		b.mark(&end)
	case store:
		b.assignTo(e.x, e.y)
	case sequence:
		if b.steps(e.args); e.x != nil {
			b.into(e.x, r)
		}
	default:
		b.move(e.typ, r, b.operand(e))
	}
	b.top = top
}

// steps runs those of a sequence, and keeps the registers of the ones that are bound.
func (b *body) steps(s steps) {
	for _, e := range s {
		switch x := e.x; {
		case e.kind != bound:
			b.effect(e)
		case x.kind == call && (x.fn.hasOut || x.fn.byRef): // Its frame is still needed.
			e.n = b.next(x.typ)
			b.invocation(x)
		default:
			e.n = b.push(x)
		}
	}
}

// effect evaluates e for what it does.
func (b *body) effect(e *expr) {
	top := b.top
	switch e.kind {
	case sequence:
		if b.steps(e.args); e.x != nil {
			b.effect(e.x)
		}
	default:
		b.operand(e)
	}
	b.top = top
}

func (b *body) effects(s steps) {
	for _, e := range s {
		b.effect(e)
	}
}

func (b *body) assignTo(to, value *expr) {
	if to.kind == local || to.kind == part {
		b.into(value, b.operand(to))
	} else {
		b.transfer(to, b.operand(value), true)
	}
}

// transfer loads a global, a field or an element into a register, or stores it from one.
func (b *body) transfer(e *expr, r int, storing bool) {
	pick := func(load, store bytecode.Op) bytecode.Op {
		if storing {
			return store
		}
		return load
	}
	var index, object int
	if e.y != nil {
		index = b.operand(e.y)
	}
	if e.x != nil {
		object = b.operand(e.x)
	}
	switch size := e.typ.size(); {
	case e.kind == element:
		if b.at = e.at; size == 0 {
			b.put(pick(bytecode.IndexR, bytecode.SetIndexR), r, object, index, 0)
		} else if e.k == 1 && size == 1 && e.n == 0 {
			b.put(pick(bytecode.Index, bytecode.SetIndex), r, object, index, 0)
		} else {
			b.put(pick(bytecode.IndexPart, bytecode.SetIndexPart), r, object, index, int(bytecode.Part(e.k, e.n, size)))
		}
	case e.kind == field:
		if b.at = e.at; size == 0 {
			b.put(pick(bytecode.GetR, bytecode.SetR), r, object, 0, e.n)
		} else if size == 3 {
			b.put(pick(bytecode.Get3, bytecode.Set3), r, object, 0, e.n)
		} else {
			for i := range size {
				b.put(pick(bytecode.Get, bytecode.Set), r+i, object, 0, e.n+i)
			}
		}
	case size == 0:
		b.put(pick(bytecode.GetGlobalR, bytecode.SetGlobalR), r, 0, 0, e.n)
	default:
		for i := range size {
			b.put(pick(bytecode.GetGlobal, bytecode.SetGlobal), r+i, 0, 0, e.n+i)
		}
	}
}

func (b *body) operate(e *expr, r int) {
	op, k := e.op, e.k
	var x, y int
	if e.x != nil {
		x = b.operand(e.x)
	}
	switch {
	case op == bytecode.Add3 && e.y.kind == operation && e.y.op == bytecode.Scale3:
		op, y, k = bytecode.AddScaled3, b.operand(e.y.x), b.operand(e.y.y)
	case op == bytecode.Convert:
		y = int(e.x.typ.kind)
	case op == bytecode.Push || op == bytecode.PushR:
		r, x = x, b.operand(e.y)
	case e.y != nil:
		y = b.operand(e.y)
	}
	b.at = e.at
	b.put(op, r, x, y, k)
}

// invocation makes a call in a frame at the top, and keeps that. As in AngelScript,
// the last argument is evaluated first, and the receiver last.
func (b *body) invocation(e *expr) {
	f, frame := e.fn, b.top
	b.grow(f.words, f.refs)
	for i, arg := range slices.Backward(e.args) {
		if slot := f.params[i].slot; arg.typ.isRef() {
			b.fill(arg, frame.refs+slot)
		} else {
			b.fill(arg, frame.words+slot)
		}
	}
	top, receiver := b.top, -1
	switch {
	case e.made:
		b.at, receiver = e.at, frame.refs
		b.put(bytecode.New, receiver, 0, 0, b.typeIndex(f.owner))
	case e.y != nil:
		receiver = b.operand(e.y)
	case e.x != nil && e.x.typ.isRef():
		receiver = b.operand(e.x)
	case e.x != nil:
		b.fill(e.x, frame.words)
	}
	op, k := bytecode.CallMethod, 0
	switch {
	case e.y != nil:
		op = bytecode.CallHandle
	case f.isNative():
		if op, k = bytecode.CallNativeMethod, b.importOf(f); receiver < 0 || e.made {
			op = bytecode.CallNative
		}
	case receiver < 0 || e.made:
		op, k = bytecode.Call, b.indexOf(f)
	case !e.direct && (f.overridden || f.owner.kind == bytecode.Interface):
		op, k = bytecode.CallVirtual, f.slot
	default:
		k = b.indexOf(f)
	}
	b.at, b.top, e.n, e.k = e.at, top, frame.words, frame.refs
	b.put(op, frame.words, frame.refs, max(receiver, 0), k)
}

func (b *body) leaveWith(e *expr) {
	switch r := b.operand(e); {
	case e.typ.isRef():
		b.put(bytecode.ReturnR, r, 0, 0, 0)
	case e.typ.size() == 1:
		b.put(bytecode.ReturnWord, r, 0, 0, 0)
	default:
		b.move(e.typ, 0, r)
		b.emit(bytecode.Instr{Op: bytecode.Return})
	}
}
