package syntax

import "strings"

// take returns the next element of a slab, since nodes are many and small.
func take[T any](slab *[]T) *T {
	if len(*slab) == 0 {
		*slab = make([]T, 64)
	}
	x := &(*slab)[0]
	*slab = (*slab)[1:]
	return x
}

func (p *parser) expr(kind ExprKind) *Expr {
	e := take(&p.exprs)
	e.Kind, e.Place = kind, p.token().Place
	return e
}

func (p *parser) stmt(kind StmtKind) *Stmt {
	s := take(&p.stmts)
	s.Kind, s.Place = kind, p.token().Place
	return s
}

func (p *parser) block() *Stmt {
	s := p.stmt(Block)
	for p.expect("{"); !p.accept("}"); {
		s.List = append(s.List, p.statementOrDeclaration())
	}
	return s
}

func (p *parser) declares() bool {
	i := p.skipType(p.at, 0)
	return i >= 0 && p.tokens[i].kind == identifier
}

func (p *parser) statementOrDeclaration() *Stmt {
	if !p.declares() {
		return p.statement()
	}
	s := p.stmt(Declare)
	s.Vars = p.variables(Decl{}, p.typ())
	return s
}

// inner reads a statement that stands where no variable can be declared.
func (p *parser) inner() *Stmt {
	if p.declares() {
		p.fail("a variable declared here needs { } around it")
	}
	return p.statement()
}

func (p *parser) parenthesized() *Expr {
	p.expect("(")
	e := p.expression()
	p.expect(")")
	return e
}

func (p *parser) optional(closing string) (e *Expr) {
	if !p.is(closing) {
		e = p.expression()
	}
	p.expect(closing)
	return e
}

func (p *parser) statement() *Stmt {
	p.deeper()
	s := p.stmt(Evaluate)
	switch {
	case p.is("{"):
		s = p.block()
	case p.token().kind != keyword:
		s.X = p.optional(";")
	case p.accept("if"):
		if s.Kind, s.X, s.Body = If, p.parenthesized(), p.inner(); p.accept("else") {
			s.Else = p.inner()
		}
	case p.accept("for"):
		p.expect("(")
		if s.Init = p.statementOrDeclaration(); s.Init.Kind != Declare && s.Init.Kind != Evaluate {
			panic(&Error{Place: s.Init.Place, Cause: "expected a declaration or an expression"})
		}
		for s.Kind, s.X = For, p.optional(";"); !p.accept(")"); {
			if s.List != nil {
				p.expect(",")
			}
			step := p.stmt(Evaluate)
			step.X, s.List = p.expression(), append(s.List, step)
		}
		s.Body = p.inner()
	case p.accept("while"):
		s.Kind, s.X, s.Body = For, p.parenthesized(), p.inner()
	case p.accept("do"):
		s.Kind, s.Body = Do, p.inner()
		p.expect("while")
		s.X = p.parenthesized()
		p.expect(";")
	case p.accept("switch"):
		s.Kind, s.X, s.List = Switch, p.parenthesized(), p.cases()
	case p.accept("break"):
		s.Kind = Break
		p.expect(";")
	case p.accept("continue"):
		s.Kind = Continue
		p.expect(";")
	case p.accept("return"):
		s.Kind, s.X = Return, p.optional(";")
	case p.is("try"):
		p.leftOut("try and catch", "test for the condition: a fault stops the script")
	default:
		s.X = p.optional(";")
	}
	p.depth--
	return s
}

func (p *parser) cases() (all []*Stmt) {
	for p.expect("{"); !p.accept("}"); {
		if all != nil && all[len(all)-1].X == nil {
			p.fail("default must be the last case")
		}
		c := p.stmt(Case)
		if !p.accept("default") {
			p.expect("case")
			c.X = p.binary(0)
		}
		for p.expect(":"); !p.is("case") && !p.is("default") && !p.is("}"); {
			c.List = append(c.List, p.inner())
		}
		all = append(all, c)
	}
	return all
}

// operator returns the operator that comes next, and how many tokens it is.
func (p *parser) operator() (string, int) {
	if !p.is(">") {
		return p.token().text, 1
	}
	n := 1
	for n < 3 && p.ahead(n) == ">" && !p.tokens[p.at+n].spaced {
		n++
	}
	if p.ahead(n) == "=" && !p.tokens[p.at+n].spaced {
		return ">>>="[3-n:], n + 1
	}
	return ">>>"[:n], n
}

func precedence(op string) int {
	switch op {
	case "||", "or":
		return 1
	case "&&", "and":
		return 2
	case "==", "!=", "is", "!is", "^^", "xor":
		return 3
	case "<", "<=", ">", ">=":
		return 4
	case "|":
		return 5
	case "^":
		return 6
	case "&":
		return 7
	case "<<", ">>", ">>>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	case "**":
		return 11
	}
	return 0
}

func (p *parser) expression() *Expr {
	x := p.conditional()
	op, n := p.operator()
	if p.token().kind != symbol || !strings.HasSuffix(op, "=") {
		return x
	}
	e := p.expr(Assign)
	p.at += n
	p.deeper()
	e.Text, e.X, e.Y = op, x, p.expression()
	p.depth--
	return e
}

func (p *parser) conditional() *Expr {
	x := p.binary(0)
	if !p.is("?") {
		return x
	}
	e := p.expr(Conditional)
	p.at++
	p.deeper()
	e.X, e.Y = x, p.expression()
	p.expect(":")
	e.Z = p.expression()
	p.depth--
	return e
}

func (p *parser) binary(above int) *Expr {
	depth, x := p.depth, p.unary()
	for {
		op, n := p.operator()
		level := precedence(op)
		if level <= above {
			p.depth = depth
			return x
		}
		e := p.expr(Binary)
		p.at += n
		p.deeper()
		e.Text, e.X, e.Y = op, x, p.binary(level)
		x = e
	}
}

func (p *parser) unary() *Expr {
	depth := p.depth
	p.deeper()
	var e *Expr
	switch op := p.token().text; op {
	case "-", "+", "!", "not", "~", "++", "--", "@":
		e = p.expr(Unary)
		p.at++
		e.Text, e.X = op, p.unary()
	default:
		e = p.postfix(p.operand())
	}
	p.depth = depth
	return e
}

func (p *parser) postfix(x *Expr) *Expr {
	for {
		var e *Expr
		switch op := p.token().text; op {
		case ".":
			p.at++
			if e = p.expr(Member); p.token().kind == keyword { // The engine may have a property such as `in`.
				p.token().kind = identifier
			}
			e.Text = p.name()
			e.Type = p.typeArgument()
		case "[":
			e = p.expr(Index)
			e.Args = p.arguments("[", "]")
		case "(":
			e = p.expr(Call)
			e.Place, e.Args = x.Place, p.arguments("(", ")")
		case "++", "--":
			e = p.expr(Postfix)
			e.Text = op
			p.at++
		default:
			return x
		}
		p.deeper()
		e.X, x = x, e
	}
}

// typeArgument reads the <T> of a call such as GetComponent<T>().
func (p *parser) typeArgument() *Type {
	if !p.is("<") {
		return nil
	}
	if i := p.skipType(p.at+1, 0); i < 0 || p.tokens[i].text != ">" || p.tokens[i+1].text != "(" {
		return nil
	}
	p.at++
	t := p.typ()
	p.at++
	return t
}

func (p *parser) arguments(opening, closing string) (args []*Expr) {
	for p.expect(opening); !p.accept(closing); {
		if args != nil && !p.accept(",") {
			p.unexpected("',' or '" + closing + "'")
		}
		label := ""
		if p.token().kind == identifier && p.ahead(1) == ":" {
			label = p.name()
			p.at++
		}
		arg := p.expression()
		arg.Label, args = label, append(args, arg)
	}
	return args
}

func (p *parser) operand() *Expr {
	t := p.token()
	if p.accept("(") {
		e := p.expression()
		p.expect(")")
		return e
	}
	e := p.expr(Name)
	switch {
	case t.kind == number:
		e.Kind, e.Text = Number, t.text
		p.at++
	case t.kind == text:
		var all strings.Builder
		for ; p.token().kind == text; p.at++ {
			all.WriteString(p.token().text[1:])
		}
		e.Kind, e.Text = String, all.String()
	case p.is("{"):
		p.list(e)
	case p.is("true"), p.is("false"), p.is("null"), p.is("void"):
		e.Kind, e.Text = Literal, t.text
		p.at++
	case p.accept("cast"):
		p.expect("<")
		e.Kind, e.Type = Cast, p.typ()
		p.expect(">")
		e.X = p.parenthesized()
	case p.is("function") && p.ahead(1) == "(":
		p.at++
		e.Kind, e.Func = Lambda, &Func{Decl: Decl{Place: e.Place, Name: "function"}, Params: p.parameters(true), Body: p.block()}
	case p.constructs():
		if e.Type = p.typ(); p.accept("=") {
			p.list(e)
		} else {
			e.Kind, e.Args = Construct, p.arguments("(", ")")
		}
	case t.kind == identifier || p.is("::"):
		e.Text = p.qualifiedName()
		e.Type = p.typeArgument()
	default:
		p.unexpected("an expression")
	}
	return e
}

// constructs reports whether what comes next can only be a type that makes a value.
// A name before arguments may be a function too, which the compiler decides.
func (p *parser) constructs() bool {
	i := p.skipType(p.at, 0)
	if i < 0 {
		return false
	}
	last := p.tokens[i-1]
	plain := last.kind == identifier && (i-3 < p.at || p.tokens[i-3].text != ">")
	if p.tokens[i].text == "(" {
		return !plain && last.text != ">"
	}
	return !plain && p.tokens[i].text == "=" && p.tokens[i+1].text == "{"
}

func (p *parser) list(e *Expr) {
	e.Kind = List
	if p.expect("{"); p.accept("}") {
		return
	}
	for more := true; more; more = p.accept(",") {
		if p.is(",") || p.is("}") {
			e.Args = append(e.Args, nil)
		} else {
			e.Args = append(e.Args, p.expression())
		}
	}
	p.expect("}")
}
