package compiler

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// A typ is a type. There is one of each, so pointers compare them.
type typ struct {
	kind bytecode.Kind
	name string
	// elem is the target of a handle, or the argument of a template.
	elem    *typ
	toConst bool // Of a handle.

	// What a class, an interface, a value type or an instance of a template declares.
	decl       *syntax.Class
	scope      scope
	base       *typ
	interfaces []*typ
	fields     []*variable
	fieldNamed map[string]*variable
	methods    map[string][]*function // Its own; constructors are under "".
	own        []*function
	nested     map[string]*typ // Its funcdefs.
	table      []*function
	words      int
	refs       int
	depth      int
	accessors  bool
	// early and late initialise the fields, before and after the base's constructor.
	early, late []*expr
	defaults    *function
	state       progress

	signature *function // Of a funcdef.
	values    []*variable

	handles   [2]*typ
	instances map[*syntax.Class]*typ // Of the templates that have this argument.
	index     int
}

// progress is how far something that others may wait for has come.
type progress uint8

const (
	waiting progress = iota
	working
	done
	failed
)

// builtins are the types that the compiler itself needs.
type builtins struct {
	void, boolean, int32, uint32, int64, uint64, uint8, float, double, text *typ
	// null is a handle to nothing, and untyped is that of what takes its type from its use.
	null, untyped *typ
	primitives    map[string]*typ
}

func (c *compiler) declareBuiltins() {
	c.primitives = map[string]*typ{}
	for kind, name := range []string{"void", "bool", "int8", "int16", "int", "int64", "uint8", "uint16", "uint", "uint64", "", "float", "double"} {
		c.primitives[name] = &typ{kind: bytecode.Kind(kind), name: name}
	}
	p := c.primitives
	p["int32"], p["uint32"] = p["int"], p["uint"]
	c.void, c.boolean, c.int32, c.uint32, c.int64, c.uint64 = p["void"], p["bool"], p["int"], p["uint"], p["int64"], p["uint64"]
	c.uint8, c.float, c.double = p["uint8"], p["float"], p["double"]
	c.null, c.untyped = &typ{kind: bytecode.Handle, name: "null", elem: c.void}, &typ{name: "an expression without a type"}
	c.types = []*typ{c.void}
}

func (t *typ) String() string { return t.name }

func (t *typ) isRef() bool { return t.kind.IsReference() }

func (t *typ) isObject() bool { return t.kind.IsObject() }

func (t *typ) isHandle() bool { return t.kind == bytecode.Handle }

func (t *typ) isEngineClass() bool { return t.kind == bytecode.Class && t.scope.engine() }

// size returns the words that a value takes.
func (t *typ) size() int {
	return (&bytecode.Type{Kind: t.kind, Layout: bytecode.Layout{Words: t.words}}).Size()
}

// target returns the type itself, or what it is a handle to.
func (t *typ) target() *typ {
	if t.isHandle() {
		return t.elem
	}
	return t
}

func (t *typ) handle(toConst bool) *typ {
	i, prefix := 0, ""
	if toConst {
		i, prefix = 1, "const "
	}
	if t.handles[i] == nil {
		t.handles[i] = &typ{kind: bytecode.Handle, name: prefix + t.name + "@", elem: t, toConst: toConst}
	}
	return t.handles[i]
}

// is reports whether t is u, derives from it or implements it.
func (t *typ) is(u *typ) bool {
	if slices.Contains(t.interfaces, u) {
		return true
	}
	for t != nil && t != u {
		t = t.base
	}
	return t != nil
}

// engineBase returns the nearest of t and its bases that the engine declares, or nil.
func (t *typ) engineBase() *typ {
	for t != nil && !t.isEngineClass() {
		t = t.base
	}
	return t
}

func (t *typ) field(name string) *variable {
	for ; t != nil; t = t.base {
		if v := t.fieldNamed[name]; v != nil {
			return v
		}
	}
	return nil
}

// methodsOf returns the methods of a name, without those that are overridden.
func (c *compiler) methodsOf(t *typ, name string) []*function {
	if t.decl == nil {
		return nil
	}
	if t.decl.Has(syntax.Generic) {
		if _, known := t.methods[name]; !known {
			t.methods[name] = nil
			for _, d := range t.decl.Methods {
				if d.Result == nil && name == "" || d.Result != nil && d.Name == name {
					c.within(t.scope, func() { t.methods[name] = append(t.methods[name], c.newFunction(d)) })
				}
			}
		}
	}
	all := t.methods[name]
	inherit := func(from []*function) {
		for _, f := range from {
			if !slices.ContainsFunc(all, f.sameParams) {
				all = append(slices.Clip(all), f)
			}
		}
	}
	if t.base != nil && name != "" {
		if all == nil {
			return c.methodsOf(t.base, name)
		}
		inherit(c.methodsOf(t.base, name))
	}
	if t.kind == bytecode.Interface {
		for _, i := range t.interfaces {
			inherit(i.methods[name])
		}
	}
	return all
}

// maxTypeName bounds templates within templates, which aliases could otherwise pile up.
const maxTypeName = 4096

func (c *compiler) instantiate(at place, template, argument *typ) *typ {
	if t := argument.instances[template.decl]; t != nil {
		return t
	}
	if template.kind != bytecode.Event || argument != c.void {
		c.checkStorable(at, argument)
	}
	t := &typ{
		kind: template.kind, name: template.name + "<" + argument.name + ">", elem: argument, decl: template.decl,
		methods: map[string][]*function{}, nested: map[string]*typ{}, state: done,
	}
	if len(t.name) > maxTypeName {
		c.fail(at, "the name of this type is longer than %d bytes", maxTypeName)
	}
	if t.scope = (scope{file: -1, class: t, argument: argument}); argument.instances == nil {
		argument.instances = map[*syntax.Class]*typ{}
	}
	argument.instances[template.decl] = t
	for _, d := range t.decl.Funcdefs {
		c.within(t.scope, func() {
			t.nested[d.Name] = &typ{kind: bytecode.Funcdef, name: t.name + "::" + d.Name, signature: c.newFunction(d)}
		})
	}
	return t
}

// checkStorable refuses a type of which there can be no variable.
func (c *compiler) checkStorable(at place, t *typ) {
	switch {
	case t.kind == bytecode.Void || t == c.null:
		c.fail(at, "a variable cannot be of the type %s", t)
	case t.kind == bytecode.Interface, t.kind == bytecode.Funcdef, t.isEngineClass():
		c.failFix(at, "write "+t.name+"@", "%s can only be held by a handle", t)
	}
}

func (c *compiler) engineType(name string) *typ {
	if s := c.symbols[1][name]; s != nil {
		return s.typ
	}
	return nil
}

// findType returns the type of a name, or nil.
func (c *compiler) findType(name string) *typ {
	if t := c.primitives[name]; t != nil {
		return t
	}
	if name == "T" && c.scope.argument != nil {
		return c.scope.argument
	}
	for t := c.scope.class; t != nil; t = t.base {
		if nested := t.nested[name]; nested != nil {
			return nested
		}
	}
	for s := range c.lookUp(name) {
		if s.typ != nil {
			return s.typ
		}
	}
	return nil
}

func (c *compiler) namedType(at place, name string, argument *syntax.Type) *typ {
	t := c.findType(name)
	switch generic := t != nil && t.decl != nil && t.decl.Has(syntax.Generic) && t.elem == nil; {
	case t == nil && slices.Contains([]string{"any", "ref", "weakref", "const_weakref", "grid", "dictionaryValue", "datetime", "complex"}, name):
		c.leftOut(at, "the type "+name, "docs/scripting.md lists the types that there are")
	case t == nil && (name == "file" || name == "filesystem" || name == "socket"):
		c.leftOut(at, "the type "+name, "scripts reach no file and no socket; use a resource")
	case t == nil && name == "auto":
		c.fail(at, "auto needs a variable with an initialiser")
	case t == nil:
		c.fail(at, "there is no type %s", name)
	case generic && argument == nil:
		c.failFix(at, "write "+name+"<T>", "%s needs a type", name)
	case generic:
		element, _ := c.resolveType(argument)
		return c.instantiate(at, t, element)
	case argument != nil:
		c.fail(at, "%s is not a template", name)
	}
	return t
}

// resolveType returns a type as it is written, and whether a variable of it is read-only.
func (c *compiler) resolveType(written *syntax.Type) (t *typ, readonly bool) {
	t, readonly = c.namedType(written.Place, written.Name, written.Argument), written.Const
	if written.Member != "" {
		outer := t
		if t = outer.nested[written.Member]; t == nil {
			c.fail(written.Place, "%s has no type %s", outer, written.Member)
		}
	}
	for i, suffix := range written.Suffixes {
		switch {
		case suffix == '[':
			t = c.instantiate(written.Place, c.engineType("array"), t)
		case suffix == 'c':
			readonly = true
		case !t.isObject():
			c.fail(written.Place, "%s is a value, so there are no handles to it", t)
		case strings.Contains(written.Suffixes[i:], "["):
			t = t.handle(false)
		default:
			t, readonly = t.handle(readonly), false
		}
	}
	return t, readonly
}
