package syntax

import (
	"fmt"
	"strings"
)

const (
	// maxDepth bounds nesting. Each operator of a chain, and each `else if`, is a level.
	maxDepth = 1000
	// maxTypeDepth bounds the templates and suffixes of one type.
	maxTypeDepth = 16
	maxName      = 1024
)

type parser struct {
	tokens []token
	at     int
	depth  int
	file   File
	// engine admits what only the engine declares: value types, templates and functions without bodies.
	engine bool
	exprs  []Expr
	stmts  []Stmt
}

// Parse reads a script, which has one kind of line end and no byte order mark.
func Parse(source string) (*File, *Error) { return parse(source, false) }

// ParseEngine reads the declarations of the engine's API.
func ParseEngine(source string) (*File, *Error) { return parse(source, true) }

func parse(source string, engine bool) (file *File, err *Error) {
	defer func() {
		if cause := recover(); cause != nil {
			var ok bool
			if err, ok = cause.(*Error); !ok {
				panic(cause)
			}
		}
	}()
	p := &parser{tokens: scan(source), engine: engine}
	for p.token().kind != end {
		p.declaration("")
	}
	return &p.file, nil
}

func (p *parser) token() *token { return &p.tokens[p.at] }

func (p *parser) is(text string) bool { return p.tokens[p.at].text == text }

func (p *parser) ahead(n int) string { return p.tokens[p.at+n].text }

func (p *parser) accept(text string) bool {
	if p.is(text) {
		p.at++
		return true
	}
	return false
}

func (p *parser) fail(format string, args ...any) {
	panic(&Error{Place: p.token().Place, Cause: fmt.Sprintf(format, args...)})
}

func (p *parser) leftOut(what, remedy string) {
	panic(&Error{Place: p.token().Place, Cause: "Gibbon leaves out " + what, Remedy: remedy, LeftOut: true})
}

func (p *parser) unexpected(want string) {
	switch t := p.token(); t.kind {
	case end:
		p.fail("expected %s, found the end of the file", want)
	case text:
		p.fail("expected %s, found a string", want)
	default:
		p.fail("expected %s, found '%.40s'", want, t.text)
	}
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("'" + text + "'")
	}
}

func (p *parser) name() string {
	if p.token().kind != identifier {
		p.unexpected("a name")
	}
	p.at++
	return p.bounded(p.ahead(-1))
}

func (p *parser) bounded(name string) string {
	if len(name) > maxName {
		p.fail("a name is longer than %d bytes", maxName)
	}
	return name
}

func (p *parser) deeper() {
	if p.depth++; p.depth > maxDepth {
		p.fail("the code is nested more than %d deep", maxDepth)
	}
}

// named completes d with the name that comes next.
func (p *parser) named(d Decl) Decl {
	d.Place = p.token().Place
	d.Name = p.name()
	if p.engine && p.accept("<") {
		p.expect("T")
		p.expect(">")
		d.Flags |= Generic
	}
	return d
}

func (p *parser) attributes() string {
	var all strings.Builder
	for p.accept("[") {
		if all.Len() > 0 {
			all.WriteByte(',')
		}
		for start := p.at; !p.accept("]"); p.at++ {
			t := p.token()
			if t.kind == end {
				p.unexpected("']'")
			}
			if t.spaced && p.at > start && t.text != "," && t.text != "=" && p.ahead(-1) != "," && p.ahead(-1) != "=" {
				all.WriteByte(' ')
			}
			all.WriteString(strings.TrimPrefix(t.text, `"`))
		}
	}
	return all.String()
}

func (p *parser) declaration(namespace string) {
	d := Decl{Namespace: namespace, Attributes: p.attributes()}
	// These words are names too, as in `final x;`.
	for p.tokens[p.at+1].kind >= keyword && p.tokens[p.at+2].kind >= keyword {
		if p.is("shared") || p.is("external") {
			p.leftOut("shared and external declarations", "remove the word: all scripts of a project are one module")
		}
		flag := map[string]Flags{"final": Final, "abstract": Abstract}[p.token().text]
		if flag == 0 {
			break
		}
		d.Flags, p.at = d.Flags|flag, p.at+1
	}
	switch {
	case p.accept(";"):
	case p.is("import"):
		p.leftOut("import", "call the function: all scripts of a project are one module")
	case p.is("mixin"):
		p.leftOut("mixin classes", "use a base class or a member")
	case p.accept("namespace"):
		for more := true; more; more = p.accept("::") {
			namespace = p.bounded(namespace + p.name() + "::")
		}
		for p.expect("{"); !p.accept("}"); {
			p.declaration(namespace)
		}
	case p.accept("class"):
		p.class(d)
	case p.accept("interface"):
		d.Flags |= Interface
		p.class(d)
	case p.engine && p.accept("struct"):
		d.Flags |= Struct
		p.class(d)
	case p.accept("enum"):
		p.enum(d)
	case p.accept("typedef"):
		t := p.typ()
		p.file.Typedefs = append(p.file.Typedefs, &Var{Decl: p.named(d), Type: t})
		p.expect(";")
	case p.accept("funcdef"):
		p.file.Funcdefs = append(p.file.Funcdefs, p.funcdef(d))
	default:
		p.member(d, &p.file.Functions, &p.file.Variables)
	}
}

func (p *parser) enum(d Decl) {
	e := &Enum{Decl: p.named(d)}
	for p.expect("{"); !p.accept("}"); {
		v := &Var{Decl: p.named(Decl{Namespace: d.Namespace})}
		if p.accept("=") {
			v.Value = p.conditional()
		}
		if e.Values = append(e.Values, v); !p.is("}") {
			p.expect(",")
		}
	}
	p.file.Enums = append(p.file.Enums, e)
}

func (p *parser) funcdef(d Decl) *Func {
	f := &Func{Result: p.typ()}
	if p.accept("&") {
		d.Flags |= ByRef
	}
	f.Decl, f.Params = p.named(d), p.parameters(false)
	p.expect(";")
	return f
}

func (p *parser) class(d Decl) {
	c := &Class{Decl: p.named(d)}
	for more := p.accept(":"); more; more = p.accept(",") {
		c.Bases = append(c.Bases, p.typ())
	}
	if p.is(";") {
		p.leftOut("forward declarations", "remove it: the order of declarations does not matter")
	}
	for p.expect("{"); !p.accept("}"); {
		m := Decl{Namespace: d.Namespace, Attributes: p.attributes(), Flags: d.Flags & Interface}
		if p.accept("private") {
			m.Flags |= Private
		} else if p.accept("protected") {
			m.Flags |= Protected
		}
		switch {
		case p.accept(";"):
		case p.is("~"):
			p.leftOut("destructors", "objects are collected; clean up in OnDestroy or a method of your own")
		case p.accept("funcdef"):
			c.Funcdefs = append(c.Funcdefs, p.funcdef(m))
		case p.is(c.Name) && p.ahead(1) == "(":
			c.Methods = append(c.Methods, p.function(&Func{Decl: p.named(m)}))
		default:
			p.member(m, &c.Methods, &c.Fields)
		}
	}
	p.file.Classes = append(p.file.Classes, c)
}

// member reads a function, a virtual property or some variables.
func (p *parser) member(d Decl, functions *[]*Func, variables *[]*Var) {
	t := p.typ()
	if p.accept("&") {
		d.Flags |= ByRef
	}
	start := p.at
	switch named := p.named(d); {
	case p.accept("{"):
		for !p.accept("}") {
			*functions = append(*functions, p.accessor(named, t))
		}
	case p.is("(") && p.opensFunction(d):
		*functions = append(*functions, p.function(&Func{Decl: named, Result: t}))
	case d.Has(ByRef):
		p.fail("only a function can return a reference")
	default:
		p.at = start
		*variables = append(*variables, p.variables(d, t)...)
	}
}

// opensFunction tells `T f(...) {` from `T x(...);`.
func (p *parser) opensFunction(d Decl) bool {
	if p.engine || d.Has(Interface) {
		return true
	}
	depth, i := 0, p.at
	for ; p.tokens[i].kind != end; i++ {
		if p.tokens[i].text == "(" {
			depth++
		} else if p.tokens[i].text == ")" {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return p.tokens[i+1].text != ";" && p.tokens[i+1].text != ","
}

func (p *parser) accessor(d Decl, t *Type) *Func {
	f := &Func{Decl: d, Result: t}
	f.Flags, f.Place = f.Flags|Property, p.token().Place
	switch {
	case p.accept("get"):
		f.Name = "get_" + d.Name
	case p.accept("set"):
		f.Name, f.Result, f.Flags = "set_"+d.Name, &Type{Name: "void"}, f.Flags&^ByRef
		f.Params = []*Var{{Decl: Decl{Place: f.Place, Name: "value"}, Type: t}}
	default:
		p.unexpected("'get' or 'set'")
	}
	return p.body(f)
}

func (p *parser) function(f *Func) *Func {
	f.Params = p.parameters(false)
	return p.body(f)
}

func (p *parser) body(f *Func) *Func {
	for {
		switch p.token().text {
		case "const":
			f.Flags |= Const
		case "final":
			f.Flags |= Final
		case "override":
			f.Flags |= Override
		case "explicit":
			f.Flags |= Explicit
		case "property":
			f.Flags |= Property
		default:
			if f.Has(Interface) || p.engine && p.is(";") {
				p.expect(";")
			} else {
				f.Body = p.block()
			}
			return f
		}
		p.at++
	}
}

// parameters reads a list of them. Those of a lambda need no types.
func (p *parser) parameters(lambda bool) (params []*Var) {
	if p.expect("("); p.is("void") && p.ahead(1) == ")" {
		p.at++
	}
	for !p.accept(")") {
		if params != nil {
			p.expect(",")
		}
		v := &Var{Decl: Decl{Place: p.token().Place}}
		if p.is("?") {
			p.leftOut("parameters of any type", "use overloads, or an interface")
		}
		if !lambda || p.token().kind != identifier || p.ahead(1) != "," && p.ahead(1) != ")" {
			v.Type = p.typ()
		}
		switch {
		case !p.accept("&"):
		case p.accept("in"):
			v.Mode = In
		case p.accept("out"):
			v.Mode = Out
		default:
			p.accept("inout")
			v.Mode = InOut
		}
		if p.token().kind == identifier {
			v.Decl = p.named(v.Decl)
		}
		if p.accept("=") {
			v.Value = p.expression()
		}
		params = append(params, v)
	}
	return params
}

func (p *parser) variables(d Decl, t *Type) (all []*Var) {
	for more := true; more; more = p.accept(",") {
		v := &Var{Decl: p.named(d), Type: t}
		if p.accept("=") {
			v.Value = p.expression()
		} else if p.is("(") {
			v.Value = p.expr(Arguments)
			v.Value.Args = p.arguments("(", ")")
		}
		all = append(all, v)
	}
	p.expect(";")
	return all
}

func (p *parser) qualifiedName() string {
	name := ""
	if p.accept("::") {
		name = "::"
	}
	for name += p.name(); p.accept("::"); {
		name = p.bounded(name + "::" + p.name())
	}
	return name
}

func (p *parser) typ() *Type {
	if p.skipType(p.at, 0) < 0 {
		p.unexpected("a type")
	}
	t := &Type{Place: p.token().Place}
	if t.Const = p.accept("const"); p.token().kind == keyword {
		t.Name = p.token().text
		p.at++
	} else if t.Name = p.qualifiedName(); p.accept("<") {
		t.Argument = p.typ()
		if p.expect(">"); p.accept("::") {
			t.Member = p.name()
		}
	}
	for {
		switch {
		case p.is("[") && p.ahead(1) == "]":
			t.Suffixes += "["
			p.at += 2
		case p.accept("@"):
			if t.Suffixes += "@"; p.accept("const") {
				t.Suffixes += "c"
			}
		default:
			return t
		}
	}
}

// skipType returns the token after the type that begins at i, or -1 if none does.
func (p *parser) skipType(i, depth int) int {
	is := func(text string) bool {
		if p.tokens[i].text != text {
			return false
		}
		i++
		return true
	}
	if is("const"); p.tokens[i].kind == keyword && isPrimitive(p.tokens[i].text) {
		i++
	} else {
		is("::")
		for more := true; more; more = is("::") {
			if p.tokens[i].kind != identifier {
				return -1
			}
			i++
		}
		if is("<") {
			if depth == maxTypeDepth {
				return -1
			}
			if i = p.skipType(i, depth+1); i < 0 || !is(">") {
				return -1
			}
			if is("::") {
				i++
			}
		}
	}
	for ; depth <= maxTypeDepth && p.tokens[i].kind != end; depth++ {
		switch {
		case p.tokens[i].text == "[" && p.tokens[i+1].text == "]":
			i += 2
		case is("@"):
			is("const")
		default:
			return i
		}
	}
	return -1
}
