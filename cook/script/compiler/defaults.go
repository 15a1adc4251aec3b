package compiler

import (
	"slices"
	"strconv"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// wantedName is the parameter of a class's defaults, which no script can spell.
const wantedName = "wanted fields"

// defaultsOf returns the function that [bytecode.Type] calls Defaults. stored has
// the step that gives each field its initial value, unless that is zero.
func (c *compiler) defaultsOf(t *typ, stored map[*variable]*expr) *function {
	at := t.decl.Place
	f := &function{name: "fields", at: at, scope: t.scope, owner: t, result: c.void}
	f.params = []param{{variable: variable{name: wantedName, typ: c.text, decl: &syntax.Var{}}}}
	c.layOutFrame(f)
	f.build = func(b *body) {
		b.declareLocal(f.params[0].variable)
		fields, wanted := t.allFields(), &syntax.Expr{Place: at, Kind: syntax.Name, Text: wantedName}
		number := func(n int) *syntax.Expr { return &syntax.Expr{Place: at, Kind: syntax.Number, Text: strconv.Itoa(n)} }
		when := func(field int, want bytecode.Want, do func()) {
			var skip label
			asked := &syntax.Expr{Place: at, Kind: syntax.Index, X: wanted, Args: []*syntax.Expr{number(field)}}
			b.branch(b.condition(&syntax.Expr{Place: at, Kind: syntax.Binary, Text: ">=", X: asked, Y: number(int(want))}), false, &skip)
			do()
			b.mark(&skip)
		}
		initialize := func(late bool) {
			for i, v := range fields {
				if step := stored[v]; step != nil && (v.decl.Value != nil) == late {
					when(i, bytecode.WantInitial, func() { b.effects([]*expr{step}) })
				}
			}
		}
		initialize(false)
		if t.base != nil && t.base.defaults != nil {
			b.effect(b.apply(at, b.this(at), t.base.defaults, []argument{{expr: b.check(wanted)}}, true))
		}
		initialize(true)
		constructor := c.defaultConstructor(t)
		if constructor == nil || constructor.decl == nil || constructor.decl.Body == nil {
			return
		}
		locals := map[string]bool{}
		for _, s := range constructor.decl.Body.List {
			for _, v := range s.Vars {
				locals[v.Name] = true
			}
			if s.Kind != syntax.Evaluate || s.X == nil || mentions(s.X, locals) {
				continue
			}
			name := subject(s.X)
			if i := slices.Index(fields, t.field(name)); i >= 0 {
				when(i, bytecode.WantConstructed, func() { b.statement(s) })
			}
		}
	}
	return f
}

// allFields returns those of the bases and then a class's own.
func (t *typ) allFields() []*variable {
	if t == nil {
		return nil
	}
	return append(t.base.allFields(), t.fields...)
}

// subject returns the name that a statement begins with, as hp in `this.hp = 3` or in `hp.Add(3)`.
func subject(e *syntax.Expr) string {
	for ; e.X != nil; e = e.X {
		if e.Kind == syntax.Member && e.X.Kind == syntax.Name && e.X.Text == "this" {
			break
		}
	}
	if e.Kind != syntax.Name && e.Kind != syntax.Member {
		return ""
	}
	return e.Text
}

func mentions(e *syntax.Expr, names map[string]bool) bool {
	in := func(e *syntax.Expr) bool { return mentions(e, names) }
	return e != nil && (e.Kind == syntax.Name && names[e.Text] || in(e.X) || in(e.Y) || in(e.Z) || slices.ContainsFunc(e.Args, in))
}
