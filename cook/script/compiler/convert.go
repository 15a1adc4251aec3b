package compiler

import (
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
)

// What conversions cost. A call takes the overload whose arguments cost least in all.
const (
	exact = iota
	toConst
	enumSameSize
	enumOtherSize
	otherSize
	otherSign
	integerAndReal
	toBase
	fromObject
	toObject
	impossible = 1 << 20
)

func numberCost(from, to bytecode.Kind) int {
	switch {
	case from.IsReal() != to.IsReal():
		return integerAndReal
	case from.IsUnsigned() != to.IsUnsigned():
		return otherSign
	case from == bytecode.Enum && to.Bits() == 32:
		return enumSameSize
	case from == bytecode.Enum:
		return enumOtherSize
	}
	return otherSize
}

// cost returns what it costs to convert e to a type without being asked. With
// mutable, an object must not be const.
func (b *body) cost(e *expr, to *typ, mutable bool) int {
	from := e.typ
	switch {
	case from == b.untyped:
		if b.takesType(e, to) {
			return exact
		}
		return impossible
	case from == b.null:
		if to.isHandle() {
			return exact
		}
		return impossible
	case from == to && !to.isObject():
		return exact
	case from.kind.IsNumber() && to.kind.IsNumber() && to.kind != bytecode.Enum:
		return numberCost(from.kind, to.kind)
	}
	object, wanted := from.target(), to.target()
	if object.isObject() && (object.is(wanted) || object.signature != nil && wanted.signature != nil && object.signature.fits(wanted.signature)) {
		isConst, wantsConst := from.toConst || !from.isHandle() && e.readonly, to.toConst || !to.isHandle() && !mutable
		switch {
		case isConst && !wantsConst:
			return impossible
		case object != wanted:
			return toBase
		case isConst != wantsConst:
			return toConst
		}
		return exact
	}
	if f := b.conversion(e, to, "opImplConv", "opImplCast"); f != nil {
		if f.result.kind.IsNumber() && f.result != to {
			return fromObject + numberCost(f.result.kind, to.kind)
		}
		return fromObject
	}
	if !mutable {
		if f := b.converting(e, to); f != nil {
			return toObject + b.cost(e, f.params[0].typ, false)
		}
	}
	return impossible
}

// conversion returns the method of e's class, with one of the names, that gives a type.
func (b *body) conversion(e *expr, to *typ, names ...string) (best *function) {
	isConst, least := e.typ.toConst || !e.typ.isHandle() && e.readonly, impossible
	for _, name := range names {
		for _, f := range b.methodsOf(e.typ.target(), name) {
			cost := impossible
			switch {
			case len(f.params) > 0 || isConst && !f.is(syntax.Const):
			case f.result == to, f.result.isHandle() && to.isHandle() && f.result.elem.is(to.elem) && (to.toConst || !f.result.toConst):
				cost = exact
			case f.result.kind.IsNumber() && to.kind.IsNumber() && to.kind != bytecode.Enum:
				cost = 2 * numberCost(f.result.kind, to.kind)
			}
			if f.is(syntax.Const) != isConst {
				cost++
			}
			if cost < least {
				best, least = f, cost
			}
		}
	}
	return best
}

// converting returns the constructor that makes an object of a value without being asked.
func (b *body) converting(e *expr, to *typ) (best *function) {
	if to.kind != bytecode.Class || to.scope.engine() {
		return nil
	}
	least := impossible
	for _, f := range b.methodsOf(to, "") {
		if len(f.params) != 1 || f.is(syntax.Explicit) || f.hasOut {
			continue
		}
		if p := f.params[0].typ; !p.target().isObject() && !e.typ.target().isObject() || p.target() == e.typ.target() {
			if cost := b.cost(e, p, false); cost < least {
				best, least = f, cost
			}
		}
	}
	return best
}

// takesType reports whether something without a type of its own can have this one.
func (b *body) takesType(e *expr, to *typ) bool {
	signature := to.target().signature
	switch e.kind {
	case enumerators:
		return slices.ContainsFunc(e.values, func(v *variable) bool { return v.typ == to })
	case functions:
		return signature != nil && slices.ContainsFunc(e.fns, func(f *function) bool { return f.instances == nil && f.fits(signature) })
	case entry:
		return to.isHandle()
	case unresolved:
		if e.source.Kind == syntax.List {
			return to.target().kind == bytecode.Array || to.target().kind == bytecode.Dictionary
		}
		return signature != nil && slices.EqualFunc(e.source.Func.Params, signature.params, func(v *syntax.Var, p param) bool {
			if v.Type == nil {
				return true
			}
			t, _ := b.resolveType(v.Type)
			return t == p.typ && v.Mode == p.mode
		})
	}
	return false
}

// convert returns the value of e as a type. An object is not copied.
func (b *body) convert(e *expr, to *typ) *expr {
	if e.typ == to && to != b.untyped {
		return b.read(e)
	}
	if b.cost(e, to, false) >= impossible {
		if e.typ == b.untyped && to.target().signature != nil && e.kind != entry {
			b.fail(e.at, "this does not fit %s, which is %s%s", to.target(), to.target().signature.result, to.target().signature.paramList())
		}
		from, remedy := b.read(e), ""
		if to.target().derives(from.typ.target()) && to.target() != from.typ.target() {
			remedy = "write cast<" + to.target().name + ">(...)"
		}
		if from.typ.isObject() && from.readonly {
			b.failFix(e.at, remedy, "const %s cannot be converted to %s", from.typ, to)
		}
		b.failFix(e.at, remedy, "%s cannot be converted to %s", from.typ, to)
	}
	if e.typ == b.untyped {
		return b.giveType(e, to)
	}
	e = b.read(e)
	switch from := e.typ.target(); {
	case from.kind.IsNumber() && to.kind.IsNumber():
		return b.convertNumber(e, to)
	case e.typ == b.null:
		return b.node(expr{kind: literal, at: e.at, typ: to})
	case from.is(to.target()) || from.signature != nil:
		converted := b.retype(e, to)
		converted.readonly = to.isObject() && b.object(e).readonly
		converted.fresh = e.fresh && e.typ == to
		return converted
	}
	if f := b.conversion(e, to, "opImplConv", "opImplCast"); f != nil {
		return b.convertBy(f, e, to)
	}
	return b.instance(e.at, to, b.converting(e, to), []argument{{expr: e}})
}

// convertBy calls a conversion operator. One between handles turns null into null.
func (b *body) convertBy(f *function, e *expr, to *typ) *expr {
	if !e.typ.isHandle() || !to.isHandle() {
		return b.convert(b.apply(e.at, b.object(e), f, nil, false), to)
	}
	var s steps
	e = b.hold(&s, e)
	isNull := b.node(expr{kind: compare, at: e.at, typ: b.boolean, op: bytecode.JumpNull, x: e})
	converted := b.convert(b.apply(e.at, b.object(e), f, nil, false), to)
	return b.then(s, b.node(expr{kind: choice, at: e.at, typ: to, x: isNull, y: b.zero(e.at, to), z: converted}))
}

func (b *body) giveType(e *expr, to *typ) *expr {
	switch e.kind {
	case enumerators:
		v := e.values[slices.IndexFunc(e.values, func(v *variable) bool { return v.typ == to })]
		b.resolve(v)
		return b.variable(e.at, global, v)
	case entry:
		return b.entryAs(e, to)
	case functions:
		signature := to.target().signature
		f := e.fns[slices.IndexFunc(e.fns, func(f *function) bool { return f.instances == nil && f.fits(signature) })]
		if f.isNative() {
			b.leftOut(e.at, "handles to the engine's own functions", "write function(...) { "+f.name+"(...); }")
		}
		if e.x == nil {
			return b.operation(e.at, to, bytecode.Func, nil, nil, b.indexOf(f))
		}
		if b.checkAccess(e.at, f.name, f.flags, f.owner); e.x.readonly && !f.is(syntax.Const) {
			b.fail(e.at, "%s is not const, and the object is", f)
		}
		return b.operation(e.at, to, bytecode.Delegate, e.x, nil, f.slot)
	}
	if e.source.Kind == syntax.List {
		return b.convert(b.list(e.source, to.target()), to)
	}
	if b.inside == "" {
		b.leftOut(e.at, "anonymous functions as default arguments", "name the function")
	}
	f := *to.target().signature
	b.lambdas++
	f.name, f.index = fmt.Sprintf("%.500s::function%d", b.inside, b.lambdas), 0
	f.at, f.decl, f.scope, f.owner, f.params = e.at, e.source.Func, b.scope, nil, slices.Clone(f.params)
	for i, v := range f.decl.Params {
		f.params[i].name, f.params[i].decl = v.Name, v
	}
	return b.operation(e.at, to, bytecode.Func, nil, nil, b.indexOf(&f))
}

func (b *body) entryAs(e *expr, to *typ) *expr {
	b.checkStorable(e.at, to)
	f := b.specialize(e.at, b.methodsOf(e.x.typ, "opIndex")[0], to)
	return b.apply(e.at, e.x, f, []argument{{expr: e.y}}, false)
}

// convertNumber converts between any numbers and enums.
func (b *body) convertNumber(e *expr, t *typ) *expr {
	from, to := e.typ.kind, t.kind
	do := func(op bytecode.Op, k int) *expr { return b.operation(e.at, t, op, e, nil, k) }
	switch {
	case e.typ == t:
		return e
	case e.kind == constant && from == bytecode.Uint64: // AngelScript reads such a constant as signed.
		return b.constant(e.at, t, bytecode.Int64.To(to, e.word))
	case e.kind == constant:
		return b.constant(e.at, t, from.To(to, e.word))
	case from == bytecode.Float && to == bytecode.Double:
		return do(bytecode.FloatToDouble, 0)
	case from == bytecode.Double && to == bytecode.Float:
		return do(bytecode.DoubleToFloat, 0)
	case from == bytecode.Float && to.Bits() == 32:
		return do(bytecode.FloatToInt, 0)
	case from.IsReal() || from == bytecode.Uint64 && to.IsReal():
		return do(bytecode.Convert, int(to))
	case from == bytecode.Uint32 && (to.IsReal() || to.Bits() == 64):
		return b.convertNumber(b.operation(e.at, b.int64, bytecode.ZeroExtend, e, nil, 0), t)
	case to == bytecode.Float:
		return do(bytecode.IntToFloat, 0)
	case to == bytecode.Double:
		return do(bytecode.IntToDouble, 0)
	case to == bytecode.Uint8 || to == bytecode.Uint16:
		return do(bytecode.AndK, 1<<to.Bits()-1)
	case to.Bits() < from.Bits() || to.Bits() == from.Bits() && to.Bits() < 32:
		return do(bytecode.Extend, 64-to.Bits())
	}
	return b.retype(e, t)
}

// asText lets a number or a bool stand where a string is assigned.
func (b *body) asText(e *expr) *expr {
	if k := e.typ.kind; k.IsNumber() || k == bytecode.Bool {
		return b.operation(e.at, b.text, bytecode.ConcatNumber, b.zero(e.at, b.text), b.read(e), int(k))
	}
	return e
}

func (b *body) cast(e *syntax.Expr) *expr {
	t, isConst := b.resolveType(e.Type)
	x := b.check(e.X)
	if !t.target().isObject() {
		b.failFix(e.Place, "write "+t.name+"(...)", "cast is for handles, and %s is a value", t)
	}
	to := t.target().handle(isConst || t.toConst || x.typ.toConst || x.typ.isObject() && x.readonly)
	if x.typ == b.untyped || x.typ == b.null || x.typ.target().is(to.elem) || to.elem.signature != nil {
		return b.convert(x, to)
	}
	x = b.read(x)
	if f := b.conversion(x, to, "opCast", "opImplCast"); f != nil {
		return b.convertBy(f, x, to)
	}
	node := b.engineType(scriptapi.Node)
	switch from := x.typ.target(); {
	case from.kind != bytecode.Class && from.kind != bytecode.Interface:
		b.fail(e.Place, "%s cannot be cast to %s", x.typ, to)
	case to.elem.isEngineClass() && to.elem != node && to.elem.is(node): // A node is of the class of each of its components.
		return b.retype(b.intrinsic(e.Place, "component", to.elem, x), to)
	}
	return b.operation(e.Place, to, bytecode.Cast, x, nil, b.typeIndex(to.elem))
}
