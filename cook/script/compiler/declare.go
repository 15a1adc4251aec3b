package compiler

import (
	"iter"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// A symbol is all that one qualified name stands for.
type symbol struct {
	typ       *typ
	variable  *variable
	functions []*function
	// values are those of the enums in the namespace, which need not be unique.
	values []*variable
}

// A variable is a local, a field, a global or the value of an enum.
type variable struct {
	name     string
	typ      *typ
	readonly bool
	slot     int
	// constant is its value, where the compiler knows it.
	constant *expr

	decl  *syntax.Var
	scope scope
	state progress
	// previous is the value before it in its enum.
	previous *variable
}

// lookUp yields what a name may mean, from the innermost namespace outward.
func (c *compiler) lookUp(name string) iter.Seq[*symbol] {
	return func(yield func(*symbol) bool) {
		name, rooted := strings.CutPrefix(name, "::")
		namespace, tables := c.scope.namespace, c.symbols[:]
		if c.scope.engine() {
			tables = tables[1:]
		}
		for !rooted && namespace != "" {
			for _, table := range tables {
				if s := table[namespace+name]; s != nil && !yield(s) {
					return
				}
			}
			namespace = namespace[:strings.LastIndexByte(namespace[:len(namespace)-2], ':')+1]
		}
		for _, table := range tables {
			if s := table[name]; s != nil && !yield(s) {
				return
			}
		}
	}
}

func (c *compiler) symbol(name string) *symbol {
	table := c.symbols[0]
	if c.scope.engine() {
		table = c.symbols[1]
	}
	if table[name] == nil {
		table[name] = new(symbol)
	}
	return table[name]
}

// claim returns the symbol of a name that only functions may share.
func (c *compiler) claim(at place, name string, function bool) *symbol {
	s := c.symbol(name)
	if s.typ != nil || s.variable != nil || s.functions != nil && !function {
		c.fail(at, "%s is declared twice", name)
	}
	return s
}

// each calls do for some declarations of every file, in their scopes.
func each[T interface{ Head() *syntax.Decl }](c *compiler, files []*syntax.File, of func(*syntax.File) []T, do func(T)) {
	for i, file := range files {
		for _, d := range of(file) {
			c.within(scope{file: i - 1, namespace: d.Head().Namespace}, func() { do(d) })
		}
	}
}

func (c *compiler) declare(files []*syntax.File) {
	c.declareBuiltins()
	c.queue = []*function{{result: c.void, scope: scope{file: -1}, build: func(*body) {}}}
	var signatures []func()
	funcdef := func(name string, d *syntax.Func) *typ {
		t, s := &typ{kind: bytecode.Funcdef, name: name}, c.scope
		c.claim(d.Place, name, false).typ = t
		signatures = append(signatures, func() { c.within(s, func() { t.signature = c.newFunction(d) }) })
		return t
	}
	each(c, files, func(f *syntax.File) []*syntax.Class { return f.Classes }, func(d *syntax.Class) {
		t := c.declareClass(d)
		if c.scope = t.scope; !d.Has(syntax.Generic) {
			for _, nested := range d.Funcdefs {
				t.nested[nested.Name] = funcdef(t.name+"::"+nested.Name, nested)
			}
		}
	})
	c.text = c.engineType("string")
	each(c, files, func(f *syntax.File) []*syntax.Enum { return f.Enums }, c.declareEnum)
	each(c, files, func(f *syntax.File) []*syntax.Func { return f.Funcdefs }, func(d *syntax.Func) { funcdef(d.Namespace+d.Name, d) })
	each(c, files, func(f *syntax.File) []*syntax.Var { return f.Typedefs }, func(d *syntax.Var) {
		t := c.primitives[d.Type.Name]
		if t == nil || t == c.void || d.Type.Const || d.Type.Suffixes != "" {
			c.fail(d.Type.Place, "typedef can only name a number or bool")
		}
		c.claim(d.Place, d.Namespace+d.Name, false).typ = t
	})
	for _, declare := range signatures {
		declare()
	}
	for _, t := range c.classes {
		c.attempt(func() { c.completeClass(t) })
	}
	each(c, files, func(f *syntax.File) []*syntax.Func { return f.Functions }, func(d *syntax.Func) {
		f, s := c.newFunction(d), c.claim(d.Place, d.Namespace+d.Name, true)
		if d.Has(syntax.Const | syntax.Final | syntax.Override | syntax.Explicit) {
			c.fail(d.Place, "only a method can be const, final, override or explicit")
		}
		if s.functions = c.addOverload(s.functions, f); !c.scope.engine() {
			c.indexOf(f)
		}
	})
	each(c, files, func(f *syntax.File) []*syntax.Var { return f.Variables }, c.declareGlobal)
	for _, t := range c.classes {
		if c.errors == nil {
			c.within(t.scope, func() { c.layOutMethods(t) })
		}
	}
}

// maxOverloads bounds the work of resolving one call.
const maxOverloads = 256

func (c *compiler) addOverload(others []*function, f *function) []*function {
	if slices.ContainsFunc(others, f.sameParams) {
		c.fail(f.at, "%s is declared twice", f)
	}
	if len(others) == maxOverloads {
		c.fail(f.at, "%s has more than %d overloads", f.name, maxOverloads)
	}
	return append(others, f)
}

func (c *compiler) declareEnum(d *syntax.Enum) {
	t := &typ{kind: bytecode.Enum, name: d.Namespace + d.Name}
	c.claim(d.Place, t.name, false).typ = t
	var previous *variable
	for _, value := range d.Values {
		v := &variable{name: t.name + "::" + value.Name, typ: t, readonly: true, decl: value, scope: c.scope, previous: previous}
		v.scope.namespace = t.name + "::"
		c.claim(value.Place, v.name, false).variable = v
		bare := c.symbol(d.Namespace + value.Name)
		bare.values, t.values, c.globals, previous = append(bare.values, v), append(t.values, v), append(c.globals, v), v
	}
}

func (c *compiler) declareGlobal(d *syntax.Var) {
	v := &variable{name: d.Namespace + d.Name, decl: d, scope: c.scope}
	if d.Type.Name != "auto" {
		v.typ, v.readonly = c.resolveType(d.Type)
		c.checkStorable(d.Type.Place, v.typ)
	}
	if c.claim(d.Place, v.name, false).variable = v; !c.scope.engine() {
		c.globals = append(c.globals, v)
	}
}

// maxResolving bounds a chain of globals that each read the next.
const maxResolving = 200

// resolve checks a global's initialiser, and so finds its constant value or its slot.
func (c *compiler) resolve(v *variable) {
	switch v.state {
	case done:
		return
	case failed:
		panic(abandon{})
	case working:
		c.scope = v.scope
		c.fail(v.decl.Place, "the value of %s depends on itself", v.name)
	}
	v.state = working
	c.resolving++
	ok := c.within(v.scope, func() {
		if c.resolving > maxResolving {
			c.fail(v.decl.Place, "more than %d globals wait for one another", maxResolving)
		}
		if b := (&body{compiler: c, inside: v.name}); v.decl.Type == nil {
			b.enumValue(v)
		} else {
			b.globalValue(v)
		}
	})
	c.resolving--
	if v.state = done; !ok {
		v.state = failed
		panic(abandon{})
	}
}

func (b *body) enumValue(v *variable) {
	var word uint64
	if v.decl.Value != nil {
		e := b.value(v.decl.Value)
		if e.kind != constant || !e.typ.kind.IsNumber() {
			b.fail(v.decl.Value.Place, "the value of an enum must be a constant number")
		}
		word = e.typ.kind.To(bytecode.Int32, e.word)
	} else if v.previous != nil {
		// Going back to one that has a value keeps a long enum from nesting deep.
		first := v.previous
		for word = 1; first.state == waiting && first.decl.Value == nil && first.previous != nil; word++ {
			first = first.previous
		}
		b.resolve(first)
		word = bytecode.Int32.Wrap(first.constant.word + word)
	}
	v.constant = b.constant(v.decl.Place, v.typ, word)
}

func (b *body) globalValue(v *variable) {
	value := b.initial(v)
	if v.constant != nil {
		return
	}
	layout := &b.module.Globals
	v.slot = b.addSlots(v.decl.Place, v.typ, &layout.Words, &layout.Refs)
	f := bytecode.Field{Name: v.name, Type: b.typeIndex(v.typ), Slot: v.slot, Const: v.readonly}
	if !value.isZero() {
		start := b.store(b.node(expr{kind: global, at: v.decl.Place, typ: v.typ, n: v.slot}), value)
		f.Start = b.indexOf(&function{name: v.name, scope: v.scope, at: v.decl.Place, result: b.void, build: func(b *body) { b.effect(start) }})
	}
	layout.Fields = append(layout.Fields, f) // After those that its initialiser reads.
}

func (c *compiler) addSlots(at place, t *typ, words, refs *int) (slot int) {
	if t.isRef() {
		slot, *refs = *refs, *refs+1
	} else {
		slot, *words = *words, *words+t.size()
	}
	if max(*words, *refs) > bytecode.MaxSlots {
		c.fail(at, "there are more than %d variables here", bytecode.MaxSlots)
	}
	return slot
}
