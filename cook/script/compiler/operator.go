package compiler

import (
	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// operatorName returns the method that overloads a binary operator.
func operatorName(op string) string {
	switch op {
	case "+":
		return "opAdd"
	case "-":
		return "opSub"
	case "*":
		return "opMul"
	case "/":
		return "opDiv"
	case "%":
		return "opMod"
	case "**":
		return "opPow"
	case "&":
		return "opAnd"
	case "|":
		return "opOr"
	case "^":
		return "opXor"
	case "<<":
		return "opShl"
	case ">>":
		return "opShr"
	case ">>>":
		return "opUShr"
	}
	return ""
}

// relation returns the jump of signed integers for a comparison, or zero.
func relation(op string) bytecode.Op {
	switch op {
	case "==":
		return bytecode.JumpEq
	case "!=":
		return bytecode.JumpNe
	case "<":
		return bytecode.JumpLt
	case ">=":
		return bytecode.JumpGe
	case "<=":
		return bytecode.JumpLe
	case ">":
		return bytecode.JumpGt
	}
	return 0
}

func (b *body) handleOf(x *expr) *expr {
	switch {
	case x.kind == entry || x.kind == functions || x.typ == b.null:
	case x.typ.isHandle():
		x = b.node(*x)
	case x.typ.isObject():
		x = b.read(x)
		x = b.retype(x, x.typ.handle(x.readonly))
	default:
		b.fail(x.at, "%s is a value, so there are no handles to it", x.typ)
	}
	x.handle = true
	return x
}

// unary checks a prefix or postfix operator. Without wanted, the result need have no value.
func (b *body) unary(e *syntax.Expr, wanted bool) *expr {
	x, op, at := b.check(e.X), e.Text, e.Place
	switch op {
	case "@":
		return b.handleOf(x)
	case "!", "not":
		if x = b.convert(x, b.boolean); x.kind == constant {
			return b.constant(at, b.boolean, x.word^1)
		}
		return b.node(expr{kind: not, at: at, typ: b.boolean, x: x})
	}
	if !x.typ.kind.IsNumber() {
		name := map[string]string{"-": "opNeg", "~": "opCom", "++": "opPreInc", "--": "opPreDec"}[op]
		if e.Kind == syntax.Postfix {
			name = "opPost" + name[len("opPre"):]
		}
		x = b.object(b.read(x))
		if name == "" || b.methodsOf(x.typ, name) == nil {
			b.fail(at, "%s has no operator %s", x.typ, op)
		}
		return b.invoke(at, x, b.methodsOf(x.typ, name), nil)
	}
	if op == "++" || op == "--" {
		return b.update(nil, x, wanted, e.Kind == syntax.Postfix, func(old *expr) *expr {
			return b.binary(at, op[:1], old, b.constant(at, b.int32, 1))
		})
	}
	x = b.read(x)
	switch k := x.typ.kind; {
	case op == "~" && k.IsReal():
		b.fail(at, "~ needs an integer")
	case op == "~":
		t := b.integer(k.Bits(), true)
		return b.convertNumber(b.binary(at, "^", b.convertNumber(x, t), b.constant(at, t, t.kind.Wrap(^uint64(0)))), t)
	case op == "+" && k.IsUnsigned(): // Either sign makes a number signed.
		return b.convertNumber(x, b.integer(k.Bits(), false))
	case op == "+":
		return b.convertExplicitly(x, x.typ)
	case k.IsReal() && x.kind == constant:
		return b.constant(at, x.typ, k.Word(-k.Real(x.word)))
	case k == bytecode.Float:
		return b.operation(at, x.typ, bytecode.NegF, x, nil, 0)
	case k == bytecode.Double:
		return b.operation(at, x.typ, bytecode.NegD, x, nil, 0)
	}
	t := x.typ
	if t.kind.IsUnsigned() {
		t = b.integer(t.kind.Bits(), false)
	}
	return b.convertNumber(b.binary(at, "-", b.constant(at, t, 0), b.convertNumber(x, t)), t)
}

func (b *body) integer(bits int, unsigned bool) *typ {
	names := map[int][2]string{8: {"int8", "uint8"}, 16: {"int16", "uint16"}, 32: {"int", "uint"}, 64: {"int64", "uint64"}}[bits]
	return b.primitives[names[bytecode.BoolWord(unsigned)]]
}

func (b *body) binary(at place, op string, x, y *expr) *expr {
	switch op {
	case "&&", "and", "||", "or", "^^", "xor":
		return b.logical(at, op, b.convert(x, b.boolean), b.convert(y, b.boolean))
	case "is", "!is":
		return b.identity(at, x, y, op == "is")
	}
	jump := relation(op)
	equality := jump == bytecode.JumpEq || jump == bytecode.JumpNe
	if equality && (x.handle || y.handle) {
		return b.identity(at, x, y, op == "==")
	}
	if x.kind == enumerators && y.typ.kind == bytecode.Enum {
		x = b.convert(x, y.typ)
	} else if y.kind == enumerators && x.typ.kind == bytecode.Enum {
		y = b.convert(y, x.typ)
	}
	if x = b.object(b.read(x)); y.typ != b.untyped || x.typ.decl == nil {
		y = b.object(b.read(y))
	}
	switch l, r := x.typ.kind, y.typ.kind; {
	case l.IsNumber() && r.IsNumber():
		return b.arithmetic(at, op, x, y)
	case equality && l == bytecode.Bool && r == bytecode.Bool:
		return b.comparison(at, jump, x, y)
	case equality && l == bytecode.String && r == bytecode.String:
		return b.node(expr{kind: compare, at: at, typ: b.boolean, op: jump - bytecode.JumpEq + bytecode.JumpEqText, x: x, y: y})
	case op == "+" && l == bytecode.String && (r.IsNumber() || r == bytecode.Bool):
		return b.operation(at, b.text, bytecode.ConcatNumber, x, y, int(r))
	case op == "+" && r == bytecode.String && b.asText(x).typ == b.text:
		if x.kind == literal && y.kind == literal && len(x.text)+len(y.text) <= maxFolded {
			return b.node(expr{kind: literal, at: x.at, typ: b.text, text: x.text + y.text})
		}
		return b.operation(at, b.text, bytecode.Concat, b.asText(x), y, 0)
	}
	if e := b.overloaded(at, op, x, y); e != nil {
		return e
	}
	// An object that converts to a number takes part as one.
	if l, r := b.asNumber(x, y.typ), b.asNumber(y, x.typ); l != nil && r != nil {
		return b.arithmetic(at, op, l, r)
	}
	remedy := ""
	if equality && x.typ.isObject() {
		remedy = "use `is` to compare handles, or give the class an opEquals"
	}
	b.read(y) // Which has more to say if it is no value, as where a call is forgotten.
	b.failFix(at, remedy, "there is no operator %s for %s and %s", op, x.typ, y.typ)
	return nil
}

// maxFolded bounds a string that the compiler joins, since constants could double it at each step.
const maxFolded = 4096

func (b *body) asNumber(e *expr, other *typ) *expr {
	if e.typ.kind.IsNumber() {
		return e
	}
	if !other.kind.IsNumber() {
		other = b.double
	}
	if f := b.conversion(e, other, "opImplConv"); f != nil {
		return b.convertBy(f, e, f.result)
	}
	return nil
}

func (b *body) logical(at place, op string, x, y *expr) *expr {
	kind, decisive := and, uint64(0)
	switch op {
	case "^^", "xor":
		return b.comparison(at, bytecode.JumpNe, x, y)
	case "||", "or":
		kind, decisive = or, 1
	}
	if x.kind == constant && y.kind == constant {
		if x.word == decisive {
			return x
		}
		return y
	}
	return b.node(expr{kind: kind, at: at, typ: b.boolean, x: x, y: y})
}

func (b *body) identity(at place, x, y *expr, same bool) *expr {
	if x.typ == b.null || x.kind == functions {
		x, y = y, x
	}
	if x = b.read(x); y.kind == functions {
		y = b.convert(y, x.typ)
	}
	y = b.read(y)
	l, r := x.typ.target(), y.typ.target()
	related := l.is(r) || r.is(l) || l.kind == bytecode.Interface || r.kind == bytecode.Interface || l.engineBase() != nil && r.engineBase() != nil
	if !l.isObject() && x.typ != b.null || y.typ != b.null && (!related || !r.isObject()) {
		b.fail(at, "%s and %s cannot be compared as handles", x.typ, y.typ)
	}
	e := b.node(expr{kind: compare, at: at, typ: b.boolean, op: bytecode.JumpSame, x: x, y: y})
	if y.typ == b.null && y.kind == literal {
		e.op, e.y = bytecode.JumpNull, nil
	}
	if !same {
		e.op = e.op.Negated()
	}
	return e
}

// overloaded calls the operator's method of either operand, or returns nil.
func (b *body) overloaded(at place, op string, x, y *expr) *expr {
	try := func(name, reversed string, result *typ) (e *expr, swapped bool) {
		left, cost := b.match(x, b.methodsOf(x.typ, name), []argument{{expr: y}}, nil)
		right, other := b.match(y, b.methodsOf(y.typ, reversed), []argument{{expr: x}}, nil)
		if swapped = other < cost; swapped {
			left, cost = right, other
		}
		switch {
		case left == nil && cost < impossible:
			b.fail(at, "%s for %s and %s could mean more than one method", op, x.typ, y.typ)
		case left == nil || result != nil && left.result != result:
			return nil, false
		case swapped:
			return b.read(b.apply(at, y, left, []argument{{expr: x}}, false)), true
		}
		// The left operand comes first, though a call evaluates its receiver last.
		var s steps
		receiver := x
		if y.changesState() {
			receiver = b.hold(&s, x)
		}
		return b.then(s, b.read(b.apply(at, receiver, left, []argument{{expr: y}}, false))), false
	}
	jump := relation(op)
	if jump == 0 {
		e, _ := try(operatorName(op), operatorName(op)+"_r", nil)
		return e
	}
	if jump == bytecode.JumpEq || jump == bytecode.JumpNe {
		if e, _ := try("opEquals", "opEquals", b.boolean); e != nil {
			return b.comparison(at, jump.Negated(), e, b.constant(at, b.boolean, 0))
		}
	}
	e, swapped := try("opCmp", "opCmp", b.int32)
	switch zero := b.constant(at, b.int32, 0); {
	case e == nil:
		return nil
	case swapped:
		return b.comparison(at, jump, zero, e)
	default:
		return b.comparison(at, jump, e, zero)
	}
}

func (b *body) conditional(e *syntax.Expr) *expr {
	x, y, z := b.convert(b.check(e.X), b.boolean), b.check(e.Y), b.check(e.Z)
	t := y.typ
	switch {
	case y.typ.kind.IsNumber() && z.typ.kind.IsNumber() && y.typ != z.typ:
		t = b.commonType(y, z)
	case y.typ == b.untyped, y.typ == b.null, y.typ.target().is(z.typ.target()) && y.typ.target() != z.typ.target():
		t = z.typ
	}
	if t == b.untyped {
		b.read(y)
	}
	if t.target().isObject() && (y.typ != z.typ || t.isHandle()) {
		t = t.target().handle(b.object(y).readonly || b.object(z).readonly)
	}
	y, z = b.convert(y, t), b.convert(z, t)
	// It is never a constant, which would convert and mix with other numbers by other rules.
	return b.node(expr{kind: choice, at: e.Place, typ: t, x: x, y: y, z: z, fresh: y.fresh && z.fresh, readonly: t.isObject() && (y.readonly || z.readonly)})
}
