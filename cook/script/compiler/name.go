package compiler

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// check returns an expression as it stands, which may be a place or have no type yet.
func (b *body) check(e *syntax.Expr) *expr {
	switch e.Kind {
	case syntax.Name:
		return b.name(e)
	case syntax.Number:
		return b.number(e)
	case syntax.String:
		return b.node(expr{kind: literal, at: e.Place, typ: b.text, text: e.Text})
	case syntax.Literal:
		switch e.Text {
		case "null":
			return b.node(expr{kind: literal, at: e.Place, typ: b.null, handle: true})
		case "void":
			return b.node(expr{kind: ignored, at: e.Place, typ: b.untyped})
		}
		return b.constant(e.Place, b.boolean, bytecode.BoolWord(e.Text == "true"))
	case syntax.Unary, syntax.Postfix:
		return b.unary(e, true)
	case syntax.Binary:
		return b.binary(e.Place, e.Text, b.check(e.X), b.check(e.Y))
	case syntax.Assign:
		return b.assignment(e, true)
	case syntax.Conditional:
		return b.conditional(e)
	case syntax.Member:
		x := b.check(e.X)
		found := b.member(e.Place, x, e.Text)
		if found == nil {
			b.noMember(e, x.typ.target())
		}
		return found
	case syntax.Index:
		return b.index(e)
	case syntax.Call:
		return b.call(e)
	case syntax.Construct:
		t, _ := b.resolveType(e.Type)
		return b.construct(e.Place, t, b.arguments(e.Args))
	case syntax.Cast:
		return b.cast(e)
	}
	if e.Kind == syntax.List && e.Type != nil {
		t, _ := b.resolveType(e.Type)
		return b.list(e, t.target())
	}
	return b.node(expr{kind: unresolved, at: e.Place, typ: b.untyped, choices: &choices{source: e}})
}

// value checks an expression and reads it.
func (b *body) value(e *syntax.Expr) *expr { return b.read(b.check(e)) }

func (b *body) noMember(e *syntax.Expr, t *typ) {
	for _, other := range b.classes {
		if other != t && other.is(t) && (other.field(e.Text) != nil || other.methods[e.Text] != nil || other.methods["get_"+e.Text] != nil) {
			b.failFix(e.Place, "if it is a "+other.name+", write cast<"+other.name+">(...)."+e.Text, "%s has no member %s", t, e.Text)
		}
	}
	b.fail(e.Place, "%s has no member %s", t, e.Text)
}

func (b *body) number(e *syntax.Expr) *expr {
	digits, base := e.Text, 0
	if len(digits) > 1 && digits[0] == '0' {
		base = map[byte]int{'x': 16, 'b': 2, 'o': 8, 'd': 10}[digits[1]|0x20]
	}
	if base == 0 && strings.ContainsAny(digits, ".eE") {
		t := b.double
		if last := len(digits) - 1; digits[last]|0x20 == 'f' {
			digits, t = digits[:last], b.float
		}
		f, err := strconv.ParseFloat(digits, t.kind.Bits())
		if err != nil || strings.Contains(digits, "_") {
			b.fail(e.Place, "%.40s is not a number that a %s can hold", e.Text, t)
		}
		return b.constant(e.Place, t, t.kind.Word(f))
	}
	small, large, radix := b.int32, b.int64, 10
	if base != 0 {
		digits, small, large, radix = digits[2:], b.uint32, b.uint64, base
	}
	n, err := strconv.ParseUint(digits, radix, 64)
	switch {
	case err != nil:
		b.fail(e.Place, "%.40s is not a number of at most 64 bits", e.Text)
	case n > math.MaxInt64:
		small = b.uint64
	case n > math.MaxUint32 || n > math.MaxInt32 && base == 0:
		small = large
	}
	return b.constant(e.Place, small, small.kind.Wrap(n))
}

func (b *body) owner() *typ {
	if b.function == nil {
		return nil
	}
	return b.function.owner
}

func (b *body) this(at place) *expr {
	return b.node(expr{kind: local, at: at, typ: b.owner(), readonly: b.function.is(syntax.Const)})
}

func (b *body) name(e *syntax.Expr) *expr {
	found := b.find(e)
	switch {
	case found != nil:
	case b.findType(e.Text) != nil:
		b.fail(e.Place, "%s is a type, and a value is needed here", e.Text)
	case b.function != nil && b.function.decl != nil && b.function.decl.Name == "function":
		b.failFix(e.Place, "an anonymous function sees no local variable and no `this` from around it; use a method", "%s is not declared", e.Text)
	default:
		b.fail(e.Place, "%s is not declared", e.Text)
	}
	return found
}

// find returns the variable, property or functions that a name means, or nil.
func (b *body) find(e *syntax.Expr) *expr {
	name, at := e.Text, e.Place
	if i, ok := b.named[name]; ok {
		v := &b.locals[i]
		if v.typ == nil {
			panic(abandon{}) // Its declaration has an error.
		}
		return b.variable(at, local, &v.variable)
	}
	qualifier, bare := "", name
	if i := strings.LastIndexByte(name, ':'); i >= 0 {
		qualifier, bare = name[:i+1], name[i+1:]
	}
	if owner := b.owner(); owner != nil {
		if name == "this" {
			return b.this(at)
		}
		if qualifier == "" {
			if found := b.member(at, b.this(at), name); found != nil {
				return found
			}
		} else if t := b.findType(strings.TrimSuffix(qualifier, "::")); t != nil && t.kind == bytecode.Class && owner.is(t) {
			this := b.retype(b.this(at), t)
			this.readonly = b.function.is(syntax.Const)
			if found := b.member(at, this, bare); found != nil {
				found.direct = true
				return found
			}
		}
	}
	var fns []*function
	for s := range b.lookUp(name) {
		switch {
		case s.functions != nil:
			// A script's functions hide those of outer namespaces, and join the engine's.
			for _, f := range s.functions {
				if fns == nil || f.scope.engine() && !slices.ContainsFunc(fns, f.sameParams) || s.functions[0] == fns[0] {
					fns = append(fns, f)
				}
			}
		case fns != nil:
		case s.variable != nil:
			b.resolve(s.variable)
			return b.variable(at, global, s.variable)
		case len(s.values) == 1:
			b.resolve(s.values[0])
			return b.variable(at, global, s.values[0])
		case s.values != nil:
			return b.node(expr{kind: enumerators, at: at, typ: b.untyped, text: name, choices: &choices{values: s.values}})
		case s.typ != nil:
			return nil
		}
	}
	if fns != nil {
		return b.node(expr{kind: functions, at: at, typ: b.untyped, text: name, choices: &choices{fns: fns}})
	}
	return b.property(at, nil, bare, func(name string) []*function {
		for s := range b.lookUp(qualifier + name) {
			return s.functions
		}
		return nil
	})
}

func (b *body) variable(at place, kind exprKind, v *variable) *expr {
	if v.constant != nil {
		e := b.node(*v.constant)
		e.at, e.readonly = at, true
		return e
	}
	return b.node(expr{kind: kind, at: at, typ: v.typ, n: v.slot, readonly: v.readonly})
}

// property returns the virtual property of a name, or nil. An accessor does not
// see its own, so that it can reach a field of that name.
func (b *body) property(at place, x *expr, name string, named func(string) []*function) *expr {
	var fns []*function
	for _, prefix := range []string{"get_", "set_"} {
		for _, f := range named(prefix + name) {
			if f == b.function && x != nil && x.typ.field(name) != nil {
				return nil
			}
			if f.is(syntax.Property) {
				fns = append(fns, f)
			}
		}
	}
	if fns == nil {
		return nil
	}
	t := fns[0].result
	if n := len(fns[0].params); !fns[0].isGetter() && n > 0 {
		t = fns[0].params[n-1].typ
	}
	return b.node(expr{kind: accessor, at: at, typ: t, x: x, text: name, choices: &choices{fns: fns}})
}

func (f *function) isGetter() bool { return strings.HasPrefix(f.name, "get_") }

// member returns the field, property or methods of x that have a name, or nil.
func (b *body) member(at place, x *expr, name string) *expr {
	if x.typ.kind != bytecode.Struct && x.typ.kind != bytecode.String { // Those may be written through.
		x = b.object(b.read(x))
	}
	t := x.typ
	v := t.field(name)
	if v == nil || t.hasAccessors() {
		// A script's field hides a property that it inherits from the engine.
		p := b.property(at, x, name, func(name string) []*function { return b.methodsOf(t, name) })
		if p != nil && (v == nil || !p.fns[0].scope.engine()) {
			return p
		}
	}
	if v != nil {
		b.checkAccess(at, v.name, v.decl.Flags, v.scope.class)
		e := b.fieldOf(x, v)
		e.at = at
		return e
	}
	if fns := b.methodsOf(t, name); fns != nil {
		return b.node(expr{kind: functions, at: at, typ: b.untyped, x: x, text: name, choices: &choices{fns: fns}})
	}
	return nil
}

// hasAccessors reports whether a script gave the class, or a base, a virtual property.
func (t *typ) hasAccessors() bool {
	for ; t != nil && !t.scope.engine(); t = t.base {
		if t.accessors {
			return true
		}
	}
	return false
}

func (b *body) fieldOf(x *expr, v *variable) *expr {
	if x.typ.kind != bytecode.Struct {
		return b.node(expr{kind: field, at: x.at, typ: v.typ, x: x, n: v.slot, readonly: x.readonly})
	}
	switch x.kind {
	case local, global, field, element:
		e := b.node(*x)
		e.typ, e.n = v.typ, x.n+v.slot
		return e
	}
	return b.node(expr{kind: part, at: x.at, typ: v.typ, x: x, n: v.slot, readonly: x.readonly})
}

func (b *body) checkAccess(at place, name string, flags syntax.Flags, class *typ) {
	switch from := b.scope.class; {
	case flags.Has(syntax.Private) && from != class:
		b.fail(at, "%s is private to %s", name, class)
	case flags.Has(syntax.Protected) && !from.derives(class):
		b.fail(at, "%s is protected in %s", name, class)
	}
}

func (t *typ) derives(u *typ) bool { return t != nil && t.is(u) }

// object returns what a handle points at, and anything else as it is.
func (b *body) object(e *expr) *expr {
	if !e.typ.isHandle() || e.typ == b.null {
		return e
	}
	o := b.retype(e, e.typ.elem)
	o.readonly, o.fresh = e.typ.toConst, false
	return o
}

func (b *body) index(e *syntax.Expr) *expr {
	x, args := b.check(e.X), b.arguments(e.Args)
	one := func(t *typ) *expr {
		if len(args) != 1 {
			b.fail(e.Place, "%s takes one index", x.typ)
		}
		return b.convert(args[0].expr, t)
	}
	if x.kind == accessor && x.y == nil && x.fns[0].indexed() && len(args) == 1 {
		x.y = b.read(args[0].expr)
		return x
	}
	if x.typ == b.text {
		return b.node(expr{kind: character, at: e.Place, typ: b.uint8, x: x, y: one(b.uint32), readonly: x.readonly})
	}
	switch x = b.object(b.read(x)); x.typ.kind {
	case bytecode.Array:
		t := x.typ.elem
		return b.node(expr{kind: element, at: e.Place, typ: t, x: x, y: one(b.uint32), k: t.size(), readonly: x.readonly})
	case bytecode.Dictionary:
		return b.node(expr{kind: entry, at: e.Place, typ: b.untyped, x: x, y: one(b.text), readonly: x.readonly})
	}
	if fns := b.methodsOf(x.typ, "opIndex"); fns != nil {
		return b.invoke(e.Place, x, fns, args)
	}
	p := b.property(e.Place, x, "opIndex", func(name string) []*function { return b.methodsOf(x.typ, name) })
	if p == nil || len(args) != 1 {
		b.fail(e.Place, "%s cannot be indexed so", x.typ)
	}
	p.y = b.read(args[0].expr)
	return p
}

func (f *function) indexed() bool { return len(f.params) == 2 || len(f.params) == 1 && f.isGetter() }
