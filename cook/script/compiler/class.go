package compiler

import (
	"slices"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
)

const (
	maxInheritance = 64
	maxInterfaces  = 256
	// maxTableSlots bounds the method tables of all classes together.
	maxTableSlots = 1 << 24
)

func (c *compiler) declareClass(d *syntax.Class) *typ {
	t := &typ{
		kind: bytecode.Class, name: d.Namespace + d.Name, decl: d, scope: c.scope,
		methods: map[string][]*function{}, fieldNamed: map[string]*variable{},
	}
	if t.scope.class = t; d.Funcdefs != nil {
		t.nested = map[string]*typ{}
	}
	special := map[string]bytecode.Kind{"string": bytecode.String, "array": bytecode.Array, "dictionary": bytecode.Dictionary, "Event": bytecode.Event}
	switch {
	case c.scope.engine() && special[t.name] != 0:
		t.kind = special[t.name]
	case d.Has(syntax.Interface):
		t.kind = bytecode.Interface
	case d.Has(syntax.Struct):
		t.kind, t.words = bytecode.Struct, len(d.Fields) // Signatures need its size at once.
	}
	if c.claim(d.Place, t.name, false).typ = t; !d.Has(syntax.Generic) {
		c.classes = append(c.classes, t)
	}
	return t
}

// completeClass declares the members of a class, after those of its bases.
func (c *compiler) completeClass(t *typ) {
	switch t.state {
	case done:
		return
	case failed:
		panic(abandon{})
	case working:
		c.scope = t.scope
		c.fail(t.decl.Place, "%s derives from itself", t)
	}
	t.state = working
	c.resolving++
	ok := c.within(t.scope, func() {
		c.inherit(t)
		c.declareMembers(t)
	})
	c.resolving--
	if t.state = done; !ok {
		t.state = failed
		panic(abandon{})
	}
}

func (c *compiler) inherit(t *typ) {
	for _, written := range t.decl.Bases {
		base, _ := c.resolveType(written)
		switch {
		case base.kind != bytecode.Interface && (base.kind != bytecode.Class || t.kind != bytecode.Class):
			c.fail(written.Place, "%s cannot derive from %s", t, base)
		case base.decl.Has(syntax.Final):
			c.fail(written.Place, "%s is final", base)
		case base.kind == bytecode.Class && t.base != nil:
			c.fail(written.Place, "a class can have only one base class")
		}
		if c.resolving <= maxInheritance {
			c.completeClass(base)
		}
		if t.depth = max(t.depth, base.depth+1); c.resolving > maxInheritance || t.depth > maxInheritance {
			c.fail(written.Place, "classes derive from one another more than %d deep", maxInheritance)
		}
		if base.kind == bytecode.Class {
			t.base, t.words, t.refs = base, base.words, base.refs
		}
		for _, i := range append(slices.Clip(base.interfaces), base) {
			if i.kind == bytecode.Interface && !slices.Contains(t.interfaces, i) {
				t.interfaces = append(t.interfaces, i)
			}
		}
		if len(t.interfaces) > maxInterfaces {
			c.fail(written.Place, "%s has more than %d interfaces", t, maxInterfaces)
		}
	}
}

func (c *compiler) declareMembers(t *typ) {
	if t.kind == bytecode.Struct {
		t.words = 0
	}
	for _, d := range t.decl.Fields {
		c.attempt(func() { c.declareField(t, d) })
	}
	methods := t.decl.Methods
	if t.kind == bytecode.Class && !t.scope.engine() && !slices.ContainsFunc(methods, func(d *syntax.Func) bool { return d.Result == nil }) {
		methods = append(slices.Clip(methods), &syntax.Func{Decl: syntax.Decl{Place: t.decl.Place, Name: t.decl.Name}, Body: &syntax.Stmt{}})
	}
	for _, d := range methods {
		c.attempt(func() {
			f, name := c.newFunction(d), d.Name
			switch {
			case d.Result == nil && t.kind == bytecode.Interface:
				c.fail(d.Place, "an interface cannot have a constructor")
			case d.Result == nil:
				name = ""
			case t.fieldNamed[name] != nil:
				c.fail(d.Place, "%s is both a field and a method", name)
			}
			t.methods[name], t.own = c.addOverload(t.methods[name], f), append(t.own, f)
			if t.accessors = t.accessors || d.Has(syntax.Property); t.kind == bytecode.Interface {
				key := f.selector()
				if _, known := c.selector[key]; !known {
					c.selector[key] = len(c.selector)
				}
				f.slot = c.selector[key]
			}
		})
	}
}

func (f *function) selector() string {
	if f.is(syntax.Const) {
		return f.result.name + f.paramList() + f.name + " const"
	}
	return f.result.name + f.paramList() + f.name
}

func (c *compiler) declareField(t *typ, d *syntax.Var) {
	v := &variable{name: d.Name, decl: d, scope: t.scope}
	v.typ, v.readonly = c.resolveType(d.Type)
	c.checkStorable(d.Type.Place, v.typ)
	switch {
	case t.kind == bytecode.Interface:
		c.fail(d.Place, "an interface cannot have fields")
	case v.readonly:
		c.failFix(d.Place, "make it a global constant", "a field cannot be const")
	case t.field(d.Name) != nil:
		c.fail(d.Place, "%s has two fields called %s", t, d.Name)
	}
	v.slot = c.addSlots(d.Place, v.typ, &t.words, &t.refs)
	t.fields, t.fieldNamed[d.Name] = append(t.fields, v), v
}

// layOutMethods makes a class's table: first a slot for each method of any
// interface, then its base's methods, then its own.
func (c *compiler) layOutMethods(t *typ) {
	if t.kind != bytecode.Class || t.table != nil {
		return
	}
	if t.base != nil {
		if !c.within(t.base.scope, func() { c.layOutMethods(t.base) }) {
			return
		}
		t.table = append([]*function{}, t.base.table...)
	} else {
		t.table = make([]*function, len(c.selector))
	}
	for _, f := range t.own {
		if !f.isNative() && !f.isConstructor() {
			c.attempt(func() { c.override(t, f) })
		}
		if !t.scope.engine() {
			c.indexOf(f)
		}
	}
	for _, i := range t.interfaces {
		for _, wanted := range i.own {
			have := c.methodsOf(t, wanted.name)
			at := slices.IndexFunc(have, func(f *function) bool { return f.sameParams(wanted) && f.sameResult(wanted) && !f.isNative() })
			if at < 0 {
				c.fail(t.decl.Place, "%s lacks the method %s %s", t, wanted.result, wanted)
			}
			t.table[wanted.slot] = have[at]
		}
	}
	if c.slots += len(t.table); c.slots > maxTableSlots || len(t.table) > bytecode.MaxSlots {
		c.fail(t.decl.Place, "the classes have too many methods")
	}
	if t.base.derives(c.engineType(scriptapi.Resource)) && t.decl.Namespace != "" && !t.decl.Has(syntax.Abstract) {
		c.failFix(t.decl.Place, "move it out of the namespace", "%s cannot be the type of a resource, which is part of a file's name", t)
	}
	c.checkContainment(t)
}

func (c *compiler) override(t *typ, f *function) {
	var inherited []*function
	if t.base != nil {
		inherited = c.methodsOf(t.base, f.name)
	}
	i := slices.IndexFunc(inherited, f.sameParams)
	if i < 0 {
		if hook := slices.IndexFunc(inherited, func(g *function) bool { return g.scope.engine() && !g.isNative() }); hook >= 0 {
			c.failFix(f.at, "write void "+f.name+inherited[hook].paramList(), "the engine would never call %s", f)
		}
		implements := func(i *typ) bool { return slices.ContainsFunc(i.methods[f.name], f.sameParams) }
		if f.is(syntax.Override) && !slices.ContainsFunc(t.interfaces, implements) {
			c.fail(f.at, "%s overrides nothing", f)
		}
		f.slot, t.table = len(t.table), append(t.table, f)
		return
	}
	switch old := inherited[i]; {
	case old.is(syntax.Final) || old.isNative():
		c.fail(f.at, "%s cannot be overridden", old)
	case !f.sameResult(old):
		c.fail(f.at, "%s must return %s, like the method that it overrides", f, old.result)
	default:
		old.overridden, f.slot, t.table[old.slot] = true, old.slot, f
	}
}

// checkContainment refuses a class that holds one of its own kind. A longer circle
// is stopped when it runs, as a recursion.
func (c *compiler) checkContainment(t *typ) {
	for _, v := range t.fields {
		if v.typ.is(t) {
			c.failFix(v.decl.Place, "write "+v.typ.name+"@", "%s would hold itself", t)
		}
	}
}

// fieldInitializers checks, once, what each constructor of a class begins with.
func (c *compiler) fieldInitializers(t *typ) {
	if t.kind != bytecode.Class || t.scope.engine() || t.defaults != nil {
		return
	}
	stored := map[*variable]*expr{}
	t.defaults = c.defaultsOf(t, stored)
	for _, v := range t.fields {
		c.within(t.scope, func() {
			b := &body{compiler: c, function: t.defaults, inside: t.name + "::" + v.name}
			c.checkAttributes(v)
			value := b.initial(v)
			if value.isZero() {
				return
			}
			step := b.store(b.fieldOf(b.this(v.decl.Place), v), value)
			if stored[v] = step; v.decl.Value == nil {
				t.early = append(t.early, step)
			} else {
				t.late = append(t.late, step)
			}
		})
	}
}

// defaultConstructor returns the one that takes no arguments, or nil.
func (c *compiler) defaultConstructor(t *typ) *function {
	for _, f := range c.methodsOf(t, "") {
		if len(f.params) == 0 {
			return f
		}
	}
	return nil
}

// special returns the method that takes one object of its own class, or nil.
func (c *compiler) special(t *typ, name string, result *typ) *function {
	for _, f := range c.methodsOf(t, name) {
		if len(f.params) != 1 || f.isNative() || f.hasOut || result != nil && f.result != result {
			continue
		}
		// A base's opAssign would leave the derived class's fields out.
		if of := f.params[0].typ.target(); of == t && (name != "" || !f.params[0].typ.isHandle()) || result != nil && t.is(of) {
			return f
		}
	}
	return nil
}
