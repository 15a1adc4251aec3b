package compiler

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// A body is the function that is being compiled. One without a function checks
// an expression that stands outside any.
type body struct {
	*compiler
	generator
	function *function
	// inside names what the code belongs to, and lambdas counts its anonymous functions.
	// Their names come from these, and a reload matches them by name.
	inside  string
	lambdas int
	locals  []localVariable
	named   map[string]int // The innermost local of each name.
	// block is where the innermost block's locals begin.
	block    int
	loops    []loop
	defaults int
}

type localVariable struct {
	variable
	hides int // The local of the same name, or -1.
}

// A loop is where break and continue lead. A switch has no next.
type loop struct{ end, next *label }

func (b *body) inLoop() bool {
	return slices.ContainsFunc(b.loops, func(l loop) bool { return l.next != nil })
}

func (c *compiler) compile(f *function) bytecode.Function {
	if c.named == nil {
		c.named = map[string]int{}
	}
	clear(c.named)
	b := &body{compiler: c, function: f, named: c.named, inside: f.qualifiedName()}
	c.code, c.where, b.reachable = c.code[:0], c.where[:0], true
	b.grow(f.words, max(f.refs, 1))
	errors := len(c.errors)
	if f.build != nil {
		f.build(b)
	} else {
		b.at = f.at
		b.functionBody()
	}
	if b.reachable && f.result != c.void && len(c.errors) == errors {
		c.fail(f.at, "%s can reach its end without returning a value", f.name)
	}
	b.emit(bytecode.Instr{Op: bytecode.Return})
	if max(b.most.words, b.most.refs) > bytecode.MaxRegisters {
		c.failFix(f.at, "split it", "%s needs more than %d registers", f.name, bytecode.MaxRegisters)
	}
	file := f.scope.file
	if f.scope.engine() {
		file = len(c.sources)
		clear(c.where) // Nobody can look them up, and they move with each new type.
	}
	return bytecode.Function{
		Name: b.inside, Signature: f.result.name + f.paramList(), File: file,
		Words: b.most.words, Refs: b.most.refs, Code: slices.Clone(c.code), Places: slices.Clone(c.where),
	}
}

func (b *body) functionBody() {
	f := b.function
	for i := range f.params {
		if p := &f.params[i]; p.name != "" {
			b.declareLocal(p.variable)
		}
	}
	if t := f.owner; f.isConstructor() {
		b.effects(t.early)
		if t.base == nil {
			b.effects(t.late)
		} else if !callsSuper(f.decl.Body) {
			b.attempt(func() { b.effect(b.super(f.at, nil)) })
		}
	}
	for _, s := range f.decl.Body.List {
		b.statement(s)
	}
}

func (b *body) declareLocal(v variable) {
	hides, known := b.named[v.name]
	if known && hides >= b.block {
		b.fail(v.decl.Place, "%s is declared twice", v.name)
	} else if !known {
		hides = -1
	}
	b.named[v.name], b.locals = len(b.locals), append(b.locals, localVariable{v, hides})
}

// scoped runs do in a block of its own.
func (b *body) scoped(do func()) {
	outer, top := b.block, b.top
	b.block = len(b.locals)
	b.attempt(do)
	for _, v := range slices.Backward(b.locals[b.block:]) {
		if b.named[v.name] = v.hides; v.hides < 0 {
			delete(b.named, v.name)
		}
	}
	b.locals, b.block, b.top = b.locals[:b.block], outer, top
}

func (b *body) statement(s *syntax.Stmt) {
	b.defaults = 0
	switch s.Kind {
	case syntax.Block, syntax.For:
		b.scoped(func() { b.compound(s) })
	case syntax.Declare:
		for _, d := range s.Vars {
			v := variable{name: d.Name, decl: d}
			b.attempt(func() { b.local(&v) })
			b.attempt(func() { b.declareLocal(v) })
		}
	default:
		top := b.top
		b.attempt(func() { b.compound(s) })
		b.top = top
	}
}

func (b *body) local(v *variable) {
	if d := v.decl; d.Type.Name != "auto" {
		t, readonly := b.resolveType(d.Type)
		b.checkStorable(d.Type.Place, t)
		v.typ, v.readonly = t, readonly
	}
	if value := b.initial(v); v.constant == nil {
		v.slot = b.push(value)
	}
}

// condition checks one. After an error the statement's body is still checked.
func (b *body) condition(e *syntax.Expr) *expr {
	checked := b.constant(place{}, b.boolean, 1)
	if e != nil {
		b.attempt(func() { checked = b.convert(b.check(e), b.boolean) })
	}
	return checked
}

func (b *body) compound(s *syntax.Stmt) {
	var end, other label
	switch b.at = s.Place; s.Kind {
	case syntax.Block:
		for _, inner := range s.List {
			b.statement(inner)
		}
	case syntax.Evaluate:
		b.evaluate(s.X)
	case syntax.If:
		b.branch(b.condition(s.X), false, &other)
		if b.statement(s.Body); s.Else != nil {
			b.jump(bytecode.Instr{Op: bytecode.Jump}, &end)
		}
		if b.mark(&other); s.Else != nil {
			b.statement(s.Else)
		}
	case syntax.For, syntax.Do:
		b.loop(s, &end)
	case syntax.Switch:
		b.switchOn(s, &end)
	case syntax.Return:
		b.leave(s)
	default:
		for _, l := range slices.Backward(b.loops) {
			if to := [2]*label{l.end, l.next}[s.Kind-syntax.Break]; to != nil {
				b.jump(bytecode.Instr{Op: bytecode.Jump}, to)
				return
			}
		}
		b.fail(s.Place, "this is not inside a loop")
	}
	b.mark(&end)
}

func (b *body) evaluate(e *syntax.Expr) {
	switch {
	case e == nil:
	case e.Kind == syntax.Assign:
		b.effect(b.read(b.assignment(e, false)))
	case e.Kind == syntax.Unary || e.Kind == syntax.Postfix:
		b.effect(b.read(b.unary(e, false)))
	default:
		b.effect(b.value(e))
	}
}

// loop tests at its end, so that each round takes one jump.
func (b *body) loop(s *syntax.Stmt, end *label) {
	if s.Init != nil {
		b.statement(s.Init)
	}
	test := b.condition(s.X)
	if s.Kind == syntax.For {
		b.branch(test, false, end)
	}
	var top, next label
	b.mark(&top)
	b.loops = append(b.loops, loop{end, &next})
	b.statement(s.Body)
	b.loops = b.loops[:len(b.loops)-1]
	b.mark(&next)
	for _, step := range s.List {
		b.statement(step)
	}
	b.at = s.Place
	b.branch(test, true, &top)
}

func (b *body) switchOn(s *syntax.Stmt, end *label) {
	x := b.value(s.X)
	if !x.typ.kind.IsInteger() {
		b.fail(s.X.Place, "switch needs an integer or an enum, and this is %s", x.typ)
	}
	labels, otherwise := make([]label, len(s.List)), end
	cases, low, high := map[int32]*label{}, int64(math.MaxInt32), int64(math.MinInt32)
	var order []int32
	for i, c := range s.List {
		if c.X == nil {
			otherwise = &labels[i]
			continue
		}
		value := b.check(c.X)
		if value.kind == enumerators {
			value = b.convert(value, x.typ)
		}
		n := int32(value.word)
		if value.kind != constant || !value.typ.kind.IsInteger() {
			b.fail(c.X.Place, "a case must be a constant integer")
		} else if cases[n] != nil {
			b.fail(c.X.Place, "there are two cases for %d", n)
		}
		cases[n], order, low, high = &labels[i], append(order, n), min(low, int64(n)), max(high, int64(n))
	}
	r := uint16(b.operand(b.convertNumber(x, b.int32)))
	if span := high - low + 1; len(cases) > 3 && span <= 4*int64(len(cases)) && span < math.MaxUint16 && b.reachable {
		b.emit(bytecode.Instr{Op: bytecode.Switch, A: r, B: uint16(span), K: int32(low)})
		for n := low; n <= high; n++ {
			to := cases[int32(n)]
			if to == nil {
				to = otherwise
			}
			b.jump(bytecode.Instr{Op: bytecode.Jump}, to)
			b.reachable = true
		}
	} else {
		for _, n := range order {
			b.jump(bytecode.Instr{Op: bytecode.JumpEqK, A: r}.WithImmediate(n), cases[n])
		}
	}
	b.jump(bytecode.Instr{Op: bytecode.Jump}, otherwise)
	b.loops = append(b.loops, loop{end: end})
	for i, c := range s.List {
		b.mark(&labels[i])
		for _, inner := range c.List {
			b.statement(inner)
		}
	}
	b.loops = b.loops[:len(b.loops)-1]
}

func (b *body) leave(s *syntax.Stmt) {
	f := b.function
	switch {
	case f.result == b.void:
		if s.X != nil {
			e := b.value(s.X)
			if e.typ != b.void {
				b.fail(s.X.Place, "%s returns no value", f.name)
			}
			b.effect(e)
		}
		b.emit(bytecode.Instr{Op: bytecode.Return})
	case s.X == nil:
		b.fail(s.Place, "%s must return %s", f.name, f.result)
	case f.byRef:
		b.leaveWithReference(b.check(s.X))
	case f.is(syntax.ByRef):
		e := b.convert(b.check(s.X), f.result)
		if e.typ.isObject() && e.readonly && !f.resultConst {
			b.fail(e.at, "this is const, and %s returns a reference that is not", f.name)
		}
		b.leaveWith(e)
	default:
		b.leaveWith(b.owned(b.convert(b.check(s.X), f.result)))
	}
}

// leaveWithReference returns the object in which a variable lies, and its index there.
func (b *body) leaveWithReference(e *expr) {
	var s steps
	if e.kind == referred || e.kind == element {
		e = b.pin(&s, e)
	}
	if e.typ != b.function.result || e.readonly || e.kind != global && e.kind != field && e.kind != element {
		b.fail(e.at, "a reference must be to a global, a field or an element of the type %s that is not const", b.function.result)
	}
	object, index := e.x, b.constant(e.at, b.uint32, uint64(e.n))
	switch e.kind {
	case global:
		object = b.operation(e.at, b.null, bytecode.Globals, nil, nil, 0)
	case element:
		s = append(s, e) // Reading it checks the index.
		index = b.binary(e.at, "+", b.binary(e.at, "*", e.y, b.constant(e.at, b.uint32, uint64(max(e.k, 1)))), index)
	}
	b.steps(s)
	r := b.operand(object)
	b.move(b.uint32, 0, b.operand(index))
	b.emit(bytecode.Instr{Op: bytecode.ReturnR, A: uint16(r)})
}
