package compiler

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// read returns the value of an expression, in a form that the generator takes.
func (b *body) read(e *expr) *expr {
	switch e.kind {
	case accessor:
		value := b.read(b.access(e, nil))
		value.handle = e.handle
		return value
	case referred:
		var s steps
		target := b.pin(&s, e)
		return b.then(s, target)
	case character:
		return b.operation(e.at, e.typ, bytecode.Byte, b.read(e.x), e.y, 0)
	case part:
		return b.node(expr{kind: part, at: e.at, typ: e.typ, x: b.read(e.x), n: e.n})
	case entry:
		b.failFix(e.at, "write int(d[key]), string(d[key]) or cast<T>(d[key])", "an entry of a dictionary has no type until it is cast")
	case enumerators:
		b.failFix(e.at, "write "+e.values[0].name, "%s is a value of several enums", e.text)
	case functions:
		b.failFix(e.at, "call it, or give it to a function handle", "%s is a function, and a value is needed here", e.text)
	case unresolved, ignored:
		b.fail(e.at, "the type of this cannot be told here")
	}
	return e
}

// access calls the getter of a property or, with a value, its setter.
func (b *body) access(e, value *expr) *expr {
	fns := slices.DeleteFunc(slices.Clone(e.fns), func(f *function) bool { return f.isGetter() != (value == nil) })
	var args []argument
	if e.y != nil {
		args = append(args, argument{expr: e.y})
	}
	if value != nil {
		args = append(args, argument{expr: value})
	}
	switch {
	case len(fns) > 0:
	case value == nil:
		b.fail(e.at, "the property %s cannot be read", e.text)
	default:
		b.fail(e.at, "the property %s is read-only", e.text)
	}
	return b.apply(e.at, e.x, b.choose(e.at, e.x, fns, args, nil), args, e.direct)
}

// pin evaluates what locates a place, and returns the place, to be read and written.
func (b *body) pin(s *steps, e *expr) *expr {
	p := b.node(*e)
	switch e.kind {
	case field, element, accessor, entry:
		if e.y != nil {
			p.y = b.hold(s, e.y)
		}
		if e.x != nil {
			p.x = b.hold(s, b.read(e.x))
		}
	case part, character:
		if e.y != nil {
			p.y = b.hold(s, e.y)
		}
		p.x = b.pin(s, e.x)
	case referred:
		*s = append(*s, e.args...)
		p.kind, p.k, p.x = element, 1, b.hold(s, e.x)
		p.y = b.node(expr{kind: output, at: e.at, typ: b.uint32, x: e.x})
	case local, global:
	default:
		return b.hold(s, b.read(e))
	}
	return p
}

// write stores a value, which already has the place's type. No object is copied.
func (b *body) write(to, value *expr) *expr {
	if to.readonly {
		b.fail(to.at, "this is const, and cannot be changed")
	}
	var s steps
	switch to.kind {
	case local, global, field, element:
		return b.store(to, value)
	case accessor:
		return b.access(to, value)
	case referred:
		value = b.hold(&s, value)
		last := b.store(b.pin(&s, to), value)
		return b.then(s, last)
	case part: // A component of a property is read with the rest, and all are written back.
		value = b.hold(&s, value)
		to = b.pin(&s, to)
		whole := b.hold(&s, b.read(to.x))
		s = append(s, b.store(b.node(expr{kind: part, at: to.at, typ: to.typ, x: whole, n: to.n}), value))
		return b.then(s, b.write(to.x, whole))
	case character:
		value = b.hold(&s, value)
		to = b.pin(&s, to)
		return b.then(s, b.invoke(to.at, to.x, b.methodsOf(b.text, "set_opIndex"), []argument{{expr: to.y}, {expr: value}}))
	}
	b.fail(to.at, "this is not a variable, and cannot be changed")
	return nil
}

func (e *expr) isPlace() bool {
	return e.kind >= local && e.kind <= element || e.kind >= accessor && e.kind <= character || e.kind == part && e.x.isPlace()
}

// assignment checks = and its compounds. Without wanted, the result need have no value.
func (b *body) assignment(e *syntax.Expr, wanted bool) *expr {
	if e.X.Kind == syntax.Name && e.Y.Kind == syntax.List && e.Text == "=" && b.find(e.X) == nil {
		return b.list(e.Y, b.namedType(e.X.Place, e.X.Text, nil))
	}
	to, value := b.check(e.X), b.check(e.Y)
	if e.Text == "=" {
		return b.assign(e.Place, to, value, wanted)
	}
	if to.handle {
		b.fail(e.Place, "a handle can only be assigned with =")
	}
	op := strings.TrimSuffix(e.Text, "=")
	if t := to.typ.target(); t.isObject() && (to.kind != accessor || b.methodsOf(t, operatorName(op)+"Assign") != nil) {
		fns := b.methodsOf(t, operatorName(op)+"Assign")
		if fns == nil {
			b.fail(e.Place, "%s has no operator %s", t, e.Text)
		}
		return b.invoke(e.Place, b.object(b.read(to)), fns, []argument{{expr: value}})
	}
	var s steps
	if value = b.read(value); to.kind != local && value.changesState() {
		value = b.hold(&s, value)
	}
	return b.update(s, to, wanted, false, func(old *expr) *expr { return b.binary(e.Place, op, old, value) })
}

// changesState reports whether evaluating e could change a variable.
func (e *expr) changesState() bool {
	if e == nil {
		return false
	}
	return e.kind >= call || e.x.changesState() || e.y.changesState() || e.z.changesState() || slices.ContainsFunc(e.args, (*expr).changesState)
}

// update gives a place a value that depends on its present one. The result is
// the new value or, with before, the old.
func (b *body) update(s steps, to *expr, wanted, before bool, change func(old *expr) *expr) *expr {
	if !to.isPlace() {
		b.write(to, to)
	}
	to = b.pin(&s, to)
	old := b.read(to)
	if wanted && before {
		old = b.node(expr{kind: bound, at: to.at, typ: old.typ, x: old, fresh: true})
		s = append(s, old)
	}
	value := change(old)
	if to.typ.kind == bytecode.Enum && value.typ.kind.IsInteger() {
		value = b.convertNumber(value, to.typ)
	}
	if value = b.convert(value, to.typ); !wanted {
		return b.then(s, b.write(to, value))
	}
	if !before {
		value = b.hold(&s, value)
		old = value
	}
	return b.then(append(s, b.write(to, value)), old)
}

func (b *body) assign(at place, to, value *expr, wanted bool) *expr {
	switch {
	case to.kind == entry:
		return b.invoke(at, to.x, b.methodsOf(to.x.typ, "set"), []argument{{expr: to.y}, {expr: value}})
	case to.kind == accessor && !wanted && slices.ContainsFunc(to.fns, func(f *function) bool { return !f.isGetter() }):
		if to.typ == b.text {
			value = b.asText(value)
		}
		return b.access(to, value)
	case to.handle && !to.typ.isHandle(), to.handle && to.kind == retyped:
		b.fail(at, "this is an object, and not a handle that could point at another")
	case !to.handle && to.typ.target().isObject() && (to.kind != accessor || !to.typ.isHandle() || to.fns[len(to.fns)-1].isGetter()):
		return b.assignObject(at, b.object(b.read(to)), value)
	case to.typ == b.text:
		value = b.asText(value)
	case !to.isPlace():
		b.write(to, value)
	}
	if value = b.convert(value, to.typ); !wanted {
		return b.write(to, value)
	}
	var s steps
	value = b.hold(&s, value)
	return b.then(append(s, b.write(to, value)), value)
}

// assignObject gives an object the value of another, by opAssign or field by field.
func (b *body) assignObject(at place, to, value *expr) *expr {
	t, args := to.typ, []argument{{expr: value}}
	if to.readonly {
		b.fail(at, "this is const, and cannot be changed")
	}
	fns := b.methodsOf(t, "opAssign")
	if m, _ := b.match(to, fns, args, nil); m != nil && (m.owner == t || !value.typ.target().derives(t)) {
		return b.apply(at, to, m, args, false)
	}
	if t.kind == bytecode.Interface || t.kind == bytecode.Funcdef || t.engineBase() != nil || value.typ == b.null {
		b.failFix(at, "to make the handle point elsewhere, write @ before it", "a %s cannot be given another's value", t)
	}
	if value.typ != b.untyped && value.typ.target().kind != t.kind && b.conversion(value, t, "opImplConv") == nil {
		b.fail(at, "a %s cannot be given the value of %s", t, value.typ)
	}
	return b.intrinsic(at, "assign", t, to, b.convert(value, t))
}

// intrinsic calls a generic function of the library that scripts cannot name.
func (b *body) intrinsic(at place, name string, t *typ, args ...*expr) *expr {
	f := b.specialize(at, b.symbols[1]["Internal::"+name].functions[0], t)
	return b.node(expr{kind: call, at: at, typ: f.result, fn: f, args: args})
}

// owned returns an object that nothing else refers to, with the value of e.
func (b *body) owned(e *expr) *expr {
	if e.fresh || !e.typ.isObject() {
		return e
	}
	if e.typ.engineBase() != nil || e.typ.kind == bytecode.Interface || e.typ.kind == bytecode.Funcdef {
		b.failFix(e.at, "use a handle", "a %s cannot be copied", e.typ)
	}
	e = b.intrinsic(e.at, "clone", e.typ, e)
	e.fresh = true
	return e
}
