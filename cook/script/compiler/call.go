package compiler

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
)

type argument struct {
	*expr
	label string
}

func (b *body) arguments(written []*syntax.Expr) []argument {
	args := make([]argument, len(written))
	for i, e := range written {
		if args[i] = (argument{b.check(e), e.Label}); i > 0 && e.Label == "" && args[i-1].label != "" {
			b.fail(e.Place, "an argument after a named one needs a name too")
		}
	}
	return args
}

func (b *body) call(e *syntax.Expr) *expr {
	var callee *expr
	if e.X.Kind != syntax.Name {
		callee = b.check(e.X)
	} else if e.X.Text == "super" && b.owner() != nil {
		return b.super(e.Place, b.arguments(e.Args))
	} else if callee = b.find(e.X); callee == nil {
		if b.findType(e.X.Text) == nil {
			b.name(e.X)
		}
		return b.construct(e.Place, b.namedType(e.Place, e.X.Text, e.X.Type), b.arguments(e.Args))
	}
	args := b.arguments(e.Args)
	if callee.kind == functions {
		var t *typ
		if e.X.Type != nil {
			t, _ = b.resolveType(e.X.Type)
		}
		return b.apply(e.Place, callee.x, b.choose(e.Place, callee.x, callee.fns, args, t), args, callee.direct)
	}
	callee = b.object(b.read(callee))
	if f := callee.typ.signature; f != nil {
		b.choose(e.Place, nil, []*function{f}, args, nil)
		return b.finishCall(b.node(expr{kind: call, at: e.Place, fn: f, y: callee}), args)
	}
	fns := b.methodsOf(callee.typ, "opCall")
	if fns == nil {
		b.fail(e.Place, "%s cannot be called", callee.typ)
	}
	return b.invoke(e.Place, callee, fns, args)
}

// invoke calls whichever of fns fits the arguments best.
func (b *body) invoke(at place, receiver *expr, fns []*function, args []argument) *expr {
	return b.apply(at, receiver, b.choose(at, receiver, fns, args, nil), args, false)
}

func (b *body) choose(at place, receiver *expr, fns []*function, args []argument, t *typ) *function {
	f, cost := b.match(receiver, fns, args, t)
	if f != nil {
		return f
	}
	given := make([]string, len(args))
	for i, arg := range args {
		if given[i] = arg.typ.name; arg.readonly && arg.typ.isObject() {
			given[i] = "const " + given[i]
		}
	}
	known := make([]string, min(len(fns), 8))
	for i := range known {
		if known[i] = fns[i].String(); fns[i].instances != nil {
			known[i] = fns[i].qualifiedName() + "<T>(...)"
		}
	}
	attempt, remedy := fns[0].name+"("+strings.Join(given, ", ")+")", "there is "+strings.Join(known, "; ")
	if cost < impossible {
		b.failFix(at, remedy, "%s could mean more than one function", attempt)
	}
	if receiver != nil && receiver.readonly {
		attempt += " of a const object"
	}
	b.failFix(at, remedy, "nothing takes the call %s", attempt)
	return nil
}

// match returns the function that fits best, and its cost. Where several fit
// alike it returns only the cost. t is the type argument, if one is written.
func (b *body) match(receiver *expr, fns []*function, args []argument, t *typ) (best *function, least int) {
	least = impossible
	for _, f := range fns {
		if f.instances != nil {
			if f = b.infer(f, args, t); f == nil {
				continue
			}
		} else if t != nil {
			continue
		}
		if receiver != nil && receiver.readonly && !f.is(syntax.Const) {
			continue
		}
		// The arguments decide, and then that a const method is not needed.
		cost := 2 * b.argumentsCost(f, args)
		if f.is(syntax.Const) {
			cost++
		}
		if cost < least {
			best, least = f, cost
		} else if cost == least {
			best = nil
		}
	}
	return best, least
}

// infer returns a generic function for the type argument, or that of the argument that its T stands for.
func (b *body) infer(f *function, args []argument, t *typ) *function {
	i := slices.IndexFunc(f.decl.Params, func(v *syntax.Var) bool { return v.Type.Name == "T" })
	if t == nil && i >= 0 && i < len(args) {
		switch t = args[i].typ; {
		case t == b.null:
			t = b.engineType("dictionary").handle(false)
		case args[i].kind == functions && len(args[i].fns) == 1 && args[i].fns[0].instances == nil:
			g := args[i].fns[0]
			t = (&typ{kind: bytecode.Funcdef, name: g.result.name + g.paramList(), signature: g}).handle(false)
		case t.isHandle() && !args[i].handle && b.copyable(t.elem) && f.decl.Params[i].Mode != syntax.Out:
			t = t.elem
		case t.isObject() && !b.copyable(t):
			t = t.handle(args[i].readonly)
		}
	}
	if t == nil || t.kind == bytecode.Void {
		return nil
	}
	if f.decl.Result.Suffixes == "@" {
		t = t.target()
	}
	return b.specialize(f.at, f, t)
}

func (b *body) copyable(t *typ) bool {
	return t.engineBase() == nil && t.kind != bytecode.Interface && t.kind != bytecode.Funcdef
}

// argumentFor returns what is given for parameter i, or nil.
func argumentFor(f *function, i int, args []argument) *expr {
	if i < len(args) && args[i].label == "" {
		return args[i].expr
	}
	for _, arg := range args {
		if arg.label != "" && arg.label == f.params[i].name {
			return arg.expr
		}
	}
	return nil
}

func (b *body) argumentsCost(f *function, args []argument) (total int) {
	used := 0
	for i := range f.params {
		p, arg := &f.params[i], argumentFor(f, i, args)
		switch {
		case arg == nil && p.decl.Value == nil:
			return impossible
		case arg == nil:
			continue
		case p.mode != syntax.Out:
			total += b.cost(arg, p.typ, p.mode == syntax.InOut && !p.readonly)
		case arg.kind != ignored && arg.typ != b.null && arg.kind != constant:
			total += b.cost(&expr{kind: local, typ: p.typ}, arg.typ, false)
		}
		if used++; total >= impossible {
			return impossible
		}
	}
	if used < len(args) {
		return impossible
	}
	return total
}

// apply calls a function whose arguments are known to fit.
func (b *body) apply(at place, receiver *expr, f *function, args []argument, direct bool) *expr {
	if f.owner != nil {
		b.checkAccess(at, f.name, f.flags, f.owner)
	}
	e := b.node(expr{kind: call, at: at, fn: f, direct: direct})
	if receiver != nil && !receiver.typ.isObject() && !f.is(syntax.Const) {
		// A value cannot change, so such a method returns the value that replaces it.
		return b.update(nil, receiver, false, false, func(old *expr) *expr {
			e.x = old
			return b.finishCall(e, args)
		})
	}
	if receiver != nil {
		e.x = b.read(receiver)
	}
	if e = b.finishCall(e, args); e.kind == call && f.isNative() && f.decl.Attributes != "" {
		return b.lower(e)
	}
	return e
}

// finishCall gives a call its arguments, and adds what copies them out again.
func (b *body) finishCall(e *expr, args []argument) *expr {
	f := e.fn
	e.typ, e.args, e.readonly = f.result, make([]*expr, len(f.params)), f.resultConst
	if e.fresh = !f.is(syntax.ByRef); e.made {
		e.typ = f.owner
	}
	var outputs steps
	for i := range f.params {
		p, arg := &f.params[i], argumentFor(f, i, args)
		if p.mode == syntax.Out {
			if e.args[i] = b.zero(e.at, p.typ); arg != nil && arg.kind != ignored && arg.typ != b.null {
				if arg.typ.isHandle() && p.typ.isHandle() {
					arg = b.handleOf(arg)
				}
				out := b.node(expr{kind: output, at: arg.at, typ: p.typ, x: e, n: p.slot})
				outputs = slices.Insert(outputs, 0, b.assign(arg.at, arg, out, false))
			}
			continue
		}
		if arg == nil {
			arg = b.defaultArgument(e.at, f, p)
		}
		e.args[i] = b.pass(arg, p, f)
	}
	if f.byRef {
		if outputs != nil {
			b.leftOut(e.at, "&out parameters of a function that returns a reference", "return a value")
		}
		e.typ = b.null // Of some object, in which the value lies.
		return b.node(expr{kind: referred, at: e.at, typ: f.result, x: e})
	}
	if outputs == nil {
		return e
	}
	var s steps
	result := b.hold(&s, e)
	return b.then(append(s, outputs...), result)
}

func (b *body) pass(arg *expr, p *param, f *function) *expr {
	byHandle := arg.typ.isHandle()
	if arg = b.convert(arg, p.typ); !p.typ.isObject() || f.isNative() {
		return arg
	}
	if p.mode == syntax.ByValue || p.mode == syntax.In && !p.readonly {
		return b.owned(arg)
	}
	if byHandle { // Asking for its length is a check that it is not null.
		var s steps
		arg = b.hold(&s, arg)
		return b.then(append(s, b.operation(arg.at, b.uint32, bytecode.LengthR, arg, nil, 0)), arg)
	}
	return arg
}

// maxDefaults bounds the default arguments of one statement, which may call for more.
const maxDefaults = 1000

// defaultArgument checks a default where the function is declared.
func (b *body) defaultArgument(at place, f *function, p *param) *expr {
	if b.defaults++; b.defaults > maxDefaults {
		b.fail(at, "the default arguments of %s call for one another without end", f.name)
	}
	saved, inner := b.scope, &body{compiler: b.compiler, defaults: b.defaults}
	b.scope = f.scope
	e := inner.convert(inner.check(p.decl.Value), p.typ)
	b.scope, b.defaults = saved, inner.defaults
	e.moveTo(at)
	return e
}

// moveTo gives a tree the place of the call that it is a default argument of.
func (e *expr) moveTo(at place) {
	if e == nil || e.at == at {
		return
	}
	e.at = at
	for _, inner := range append([]*expr{e.x, e.y, e.z}, e.args...) {
		inner.moveTo(at)
	}
}

// lower turns the call of a native function into what its attributes say.
func (b *body) lower(e *expr) *expr {
	f, operands := e.fn, e.args
	if e.x != nil {
		operands = append([]*expr{e.x}, operands...)
	}
	do := func(op bytecode.Op, x, y, k int) *expr {
		if y < 0 {
			return b.operation(e.at, e.typ, op, operands[x], nil, k)
		}
		return b.operation(e.at, e.typ, op, operands[x], operands[y], k)
	}
	key, value, _ := strings.Cut(f.decl.Attributes, "=")
	if op := map[string]bytecode.Op{"add": bytecode.Add3, "subtract": bytecode.Sub3, "multiply": bytecode.Mul3, "scale": bytecode.Scale3, "dot": bytecode.Dot3}[key]; op != 0 {
		if op == bytecode.Dot3 && e.x.changesState() && e.args[0].changesState() {
			return e // A method's argument comes before its receiver.
		}
		return do(op, 0, 1, 0)
	}
	switch t := cmp.Or(f.scope.argument, b.void); key {
	case "negate":
		return b.operation(e.at, e.typ, bytecode.Scale3, e.x, b.constant(e.at, b.float, bytecode.FloatWord(-1)), 0)
	case "sqrt":
		return do(bytecode.SqrtF, 0, -1, 0)
	case "bytes":
		return do(bytecode.TextLength, 0, -1, 0)
	case "length":
		if t.isRef() {
			return do(bytecode.LengthR, 0, -1, 0)
		}
		return do(bytecode.Length, 0, -1, t.size())
	case "append":
		return b.appendTo(e.x, e.args[0])
	case "compose":
		e.kind = compose
	case "view":
		return b.retype(e.x, e.typ)
	case "component":
		if !t.is(b.engineType(scriptapi.Node)) && t.kind != bytecode.Interface {
			b.fail(e.at, "%s is not a component or a script of a node", t)
		}
	case "load":
		b.checkPath(e.args[0], cmp.Or(b.engineType(value), t))
	}
	return e
}

// appendTo adds a value to an array, with a copy of an object.
func (b *body) appendTo(array, value *expr) *expr {
	op := bytecode.Push
	if t := array.typ.elem; t.isRef() {
		op, value = bytecode.PushR, b.owned(value)
	} else if t.size() > 1 {
		return b.node(expr{kind: call, at: value.at, typ: b.void, fn: b.methodsOf(array.typ, "insertLast")[0], x: array, args: []*expr{value}})
	}
	return b.operation(value.at, b.void, op, value, array, 0)
}

// checkPath checks that a literal path leads to a resource of the class that is loaded.
func (b *body) checkPath(path *expr, class *typ) {
	if !class.is(b.engineType(scriptapi.Resource)) {
		b.fail(path.at, "%s is not a kind of resource", class)
	}
	if path.kind != literal || b.scope.engine() {
		return
	}
	for _, source := range slices.Concat(b.sources[b.scope.file:b.scope.file+1], b.sources) { // A constant may be another file's.
		link, ok := source.Links[path.text]
		if !ok {
			continue
		}
		have := class.engineBase()
		if s := b.symbols[0][link.Type]; s != nil && s.typ != nil {
			have = s.typ
		} else if wanted, typed := attribute(&class.decl.Decl, scriptapi.ResourceType); typed && !resource.Fits(link.Type, wanted) {
			have = nil
		}
		if !have.derives(class) {
			b.fail(path.at, "%s is a %s, and not a %s", path.text, link.Type, class)
		}
		return
	}
	b.failFix(path.at, `write one such as "content/door.scene.gres"; gibbon ls lists them`, "%q is not the path of a resource", path.text)
}
