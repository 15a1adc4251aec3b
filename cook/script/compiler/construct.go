package compiler

import (
	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// initial returns the first value of a variable, and completes its type and its constant.
func (b *body) initial(v *variable) *expr {
	d := v.decl
	var value *expr
	switch {
	case v.typ == nil: // auto
		if d.Value == nil || d.Value.Kind == syntax.Arguments {
			b.resolveType(d.Type)
		}
		value = b.value(d.Value)
		t := value.typ
		if v.readonly = d.Type.Const; t.target().isObject() {
			t, v.readonly = t.target().handle(d.Type.Const || b.object(value).readonly), false
		} else if d.Type.Suffixes != "" {
			b.fail(d.Place, "%s is a value, so there are no handles to it", t)
		}
		b.checkStorable(d.Place, t)
		v.typ, value = t, b.convert(value, t)
	case d.Value == nil:
		return b.zero(d.Place, v.typ)
	case d.Value.Kind == syntax.Arguments && v.typ.isHandle():
		args := b.arguments(d.Value.Args)
		if len(args) != 1 {
			b.fail(d.Place, "a handle takes one value")
		}
		value = b.convert(args[0].expr, v.typ)
	case d.Value.Kind == syntax.Arguments:
		value = b.construct(d.Place, v.typ, b.arguments(d.Value.Args))
	default:
		value = b.copyAs(b.check(d.Value), v.typ)
	}
	if v.readonly && (value.kind == constant || value.kind == literal && v.typ == b.text) {
		v.constant = value
	}
	return value
}

// copyAs returns what a new variable of a type holds when it is given a value.
func (b *body) copyAs(value *expr, t *typ) *expr {
	if t == b.text {
		value = b.asText(value)
	}
	if t.kind == bytecode.Class && b.defaultConstructor(t) != nil && (value.typ.target() != t || value.fresh) {
		args := []argument{{expr: value}}
		if f, _ := b.match(nil, b.methodsOf(t, "opAssign"), args, nil); f != nil {
			var s steps
			made := b.hold(&s, b.zero(value.at, t))
			return b.then(append(s, b.apply(value.at, made, f, args, false)), made)
		}
	}
	return b.owned(b.convert(value, t))
}

// zero returns the value of a variable that is given none.
func (b *body) zero(at place, t *typ) *expr {
	switch {
	case t.isObject():
		return b.construct(at, t, nil)
	case t.isRef():
		return b.node(expr{kind: literal, at: at, typ: t})
	case t.kind != bytecode.Struct:
		return b.constant(at, t, 0)
	}
	e := b.node(expr{kind: compose, at: at, typ: t})
	for _, v := range t.fields {
		component := b.constant(at, b.float, 0)
		if v.decl.Value != nil {
			component = b.convert(b.number(v.decl.Value), b.float)
			component.at = at
		}
		e.args = append(e.args, component)
	}
	return e
}

// construct checks Type(args).
func (b *body) construct(at place, t *typ, args []argument) *expr {
	fns := b.methodsOf(t, "")
	if len(args) == 1 && args[0].label == "" {
		if f, cost := b.match(nil, fns, args, nil); f == nil && cost >= impossible || args[0].kind == entry {
			if e := b.convertExplicitly(args[0].expr, t); e != nil {
				return e
			}
		}
	}
	switch {
	case t.kind == bytecode.Class && t.decl.Has(syntax.Abstract):
		b.fail(at, "%s is abstract, so there can be no object of it", t)
	case t.engineBase() != nil:
		b.failFix(at, "hold it by a handle, "+t.name+"@, and get one from a scene, AddComponent or Load", "only the engine can make a %s", t)
	case len(args) == 0 && !t.isObject() && t.kind != bytecode.Void:
		return b.zero(at, t)
	case len(args) == 0 && t.kind > bytecode.Class && t.kind <= bytecode.Event:
		e := b.operation(at, t, bytecode.New, nil, nil, b.typeIndex(t))
		e.fresh = true
		return e
	case fns == nil && len(args) == 1:
		b.convert(args[0].expr, t)
		fallthrough
	case fns == nil:
		b.fail(at, "%s has no such constructor", t)
	case t.kind == bytecode.Struct:
		return b.invoke(at, nil, fns, args)
	}
	return b.instance(at, t, b.choose(at, nil, fns, args, nil), args)
}

func (b *body) instance(at place, t *typ, f *function, args []argument) *expr {
	b.checkAccess(at, "the constructor", f.flags, t)
	return b.finishCall(b.node(expr{kind: call, at: at, fn: f, made: true, direct: true}), args)
}

// convertExplicitly returns e as a type, or nil if it cannot be one.
func (b *body) convertExplicitly(e *expr, t *typ) *expr {
	switch {
	case t.kind == bytecode.Void:
		return nil
	case t.signature != nil:
		return b.convert(e, t.handle(false))
	case e.kind == entry:
		return b.entryAs(e, t)
	case e.typ.kind.IsNumber() && t.kind.IsNumber():
		if e = b.convertNumber(b.read(e), t); e.isPlace() {
			return b.retype(e, t)
		}
		return e
	}
	if f := b.conversion(e, t, "opConv", "opImplConv"); f != nil {
		return b.convertBy(f, b.read(e), t)
	}
	if t == b.text {
		e = b.asText(e)
	}
	if e.typ.target() != t && e.typ != b.untyped || b.cost(e, t, false) >= impossible {
		return nil
	}
	return b.owned(b.retype(b.convert(e, t), t))
}

// super checks the call of the base's constructor, after which the fields get their values.
func (b *body) super(at place, args []argument) *expr {
	t := b.owner()
	switch {
	case !b.function.isConstructor() || t.base == nil:
		b.fail(at, "super can only be called by the constructor of a derived class")
	case b.inLoop():
		b.fail(at, "super cannot be called in a loop")
	case t.base.scope.engine() && len(args) > 0:
		b.fail(at, "the constructor of %s takes no arguments", t.base)
	}
	var s steps
	if !t.base.scope.engine() {
		f := b.choose(at, nil, b.methodsOf(t.base, ""), args, nil)
		s = append(s, b.apply(at, b.this(at), f, args, true))
	}
	return b.node(expr{kind: sequence, at: at, typ: b.void, args: append(s, t.late...)})
}

// callsSuper reports whether a constructor does.
func callsSuper(s *syntax.Stmt) bool {
	if s == nil {
		return false
	}
	for _, inner := range s.List {
		if callsSuper(inner) {
			return true
		}
	}
	if x := s.X; x != nil && x.Kind == syntax.Call && x.X.Kind == syntax.Name && x.X.Text == "super" {
		return true
	}
	return callsSuper(s.Body) || callsSuper(s.Else)
}

// list checks an initialisation list.
func (b *body) list(e *syntax.Expr, t *typ) *expr {
	if t.kind != bytecode.Array && t.kind != bytecode.Dictionary {
		b.fail(e.Place, "a list makes an array or a dictionary, and not a %s", t)
	}
	var s steps
	made := b.hold(&s, b.zero(e.Place, t))
	if len(e.Args) > 4 && t.kind == bytecode.Array {
		s = append(s, b.invoke(e.Place, made, b.methodsOf(t, "reserve"), []argument{{expr: b.constant(e.Place, b.uint32, uint64(len(e.Args)))}}))
	}
	for _, item := range e.Args {
		switch {
		case t.kind == bytecode.Array && item == nil:
			s = append(s, b.appendTo(made, b.zero(e.Place, t.elem)))
		case t.kind == bytecode.Array:
			s = append(s, b.appendTo(made, b.copyAs(b.check(item), t.elem)))
		case item == nil || item.Kind != syntax.List || len(item.Args) != 2 || item.Args[0] == nil || item.Args[1] == nil:
			b.fail(e.Place, "each item of a dictionary is {key, value}")
		default:
			s = append(s, b.invoke(item.Place, made, b.methodsOf(t, "set"), b.arguments(item.Args)))
		}
	}
	return b.then(s, made)
}
