package compiler

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// A function is anything that can be called, or the signature of a funcdef.
type function struct {
	name  string
	at    place
	scope scope
	flags syntax.Flags
	// owner is the class of a method or a constructor.
	owner       *typ
	params      []param
	result      *typ
	resultConst bool
	// byRef is set where it returns an object and an index, which say where a value lies.
	byRef  bool
	hasOut bool
	// words and refs are what its result, receiver and parameters take of its frame.
	words, refs int

	decl *syntax.Func
	// build stands for the body of one that the compiler makes.
	build func(*body)
	// instances are those of a generic function, by their type argument.
	instances  map[*typ]*function
	index      int // In the module's functions, or one more than that in its imports.
	slot       int // In its class's table.
	overridden bool
}

type param struct {
	variable
	mode syntax.Mode
}

func (f *function) is(flags syntax.Flags) bool { return f.flags.Has(flags) }

func (f *function) isConstructor() bool {
	return f.owner != nil && f.decl != nil && f.decl.Result == nil
}

// isNative reports whether the machine or the engine provides it.
func (f *function) isNative() bool {
	return f.scope.engine() && f.decl != nil && f.decl.Body == nil
}

// attribute returns what an engine's declaration says after a key, as in [op=Add3].
func attribute(d *syntax.Decl, key string) (string, bool) {
	for option := range strings.SplitSeq(d.Attributes, ",") {
		if name, value, _ := strings.Cut(option, "="); name == key {
			return value, true
		}
	}
	return "", false
}

func (f *function) paramList() string {
	var b strings.Builder
	b.WriteByte('(')
	for i := range f.params {
		p := &f.params[i]
		if i > 0 {
			b.WriteString(", ")
		}
		if p.readonly && p.mode != syntax.ByValue && !p.typ.isHandle() {
			b.WriteString("const ")
		}
		b.WriteString(p.typ.name)
		b.WriteString([...]string{"", " &in", " &out", " &"}[p.mode])
	}
	b.WriteByte(')')
	return b.String()
}

func (f *function) qualifiedName() string {
	if f.owner != nil {
		return f.owner.name + "::" + f.name
	}
	if f.decl != nil {
		return f.decl.Namespace + f.name
	}
	return f.name
}

func (f *function) String() string {
	if f.is(syntax.Const) {
		return f.qualifiedName() + f.paramList() + " const"
	}
	return f.qualifiedName() + f.paramList()
}

func sameParam(p, q param) bool {
	return p.typ == q.typ && p.mode == q.mode && (p.readonly == q.readonly || p.mode == syntax.ByValue)
}

// sameParams reports whether two functions of one name could not be told apart.
func (f *function) sameParams(g *function) bool {
	return f.is(syntax.Const) == g.is(syntax.Const) && slices.EqualFunc(f.params, g.params, sameParam) &&
		(f.result == g.result || !isConversion(f.name))
}

func isConversion(name string) bool {
	return name == "opConv" || name == "opImplConv" || name == "opCast" || name == "opImplCast"
}

// fits reports whether f can stand for the signature of a funcdef.
func (f *function) fits(signature *function) bool {
	return f.sameResult(signature) && slices.EqualFunc(f.params, signature.params, sameParam)
}

func (f *function) sameResult(g *function) bool {
	return f.result == g.result && f.is(syntax.ByRef) == g.is(syntax.ByRef) && f.byRef == g.byRef
}

// newFunction resolves a declaration in the present scope.
func (c *compiler) newFunction(d *syntax.Func) *function {
	f := &function{name: d.Name, at: d.Place, scope: c.scope, flags: d.Flags, owner: c.scope.class, decl: d, result: c.void}
	if d.Has(syntax.Generic) && c.scope.argument == nil {
		f.instances = map[*typ]*function{}
		return f
	}
	if d.Result != nil {
		f.result, f.resultConst = c.resolveType(d.Result)
		if !d.Has(syntax.ByRef) && f.result != c.void {
			c.checkStorable(d.Result.Place, f.result)
		}
		f.byRef = d.Has(syntax.ByRef) && !f.resultConst && !f.result.isObject() && f.result != c.void && !f.isNative()
	} else if f.owner.kind == bytecode.Struct {
		f.result = f.owner
	}
	f.params = make([]param, 0, len(d.Params))
	for i, v := range d.Params {
		p := param{variable{name: v.Name, decl: v}, v.Mode}
		if p.typ, p.readonly = c.resolveType(v.Type); p.typ == c.void && c.scope.engine() {
			continue // Of an Event<void>.
		}
		if v.Mode == syntax.ByValue || v.Mode == syntax.Out && !c.scope.engine() || !p.typ.isObject() {
			c.checkStorable(v.Type.Place, p.typ)
		}
		if v.Mode == syntax.InOut && !p.typ.isObject() {
			c.failFix(v.Place, "write &in or &out", "only an object can be passed by &inout, and %s is a value", p.typ)
		}
		if v.Value == nil && i > 0 && d.Params[i-1].Value != nil {
			c.fail(v.Place, "a parameter after one with a default needs a default too")
		}
		f.params = append(f.params, p)
	}
	c.layOutFrame(f)
	return f
}

// maxParams keeps the frame of any call within the limit.
const maxParams = 255

// layOutFrame gives the parameters their registers, as package bytecode describes.
func (c *compiler) layOutFrame(f *function) {
	if len(f.params) > maxParams {
		c.fail(f.at, "a function can have at most %d parameters", maxParams)
	}
	result := f.result.size()
	if f.byRef {
		result = 1
	}
	f.words, f.refs = 0, 1
	if f.hasOut = slices.ContainsFunc(f.params, func(p param) bool { return p.mode == syntax.Out }); f.hasOut {
		f.words = result
	} else if f.owner != nil && !f.isConstructor() {
		f.words = f.owner.size()
	}
	for i := range f.params {
		f.params[i].slot = c.addSlots(f.at, f.params[i].typ, &f.words, &f.refs)
	}
	f.words = max(f.words, result)
}

// specialize returns a generic function for one type.
func (c *compiler) specialize(at place, f *function, argument *typ) *function {
	if f.instances[argument] == nil {
		if d := f.decl.Result; (d.Suffixes == "@" || f.decl.Attributes != "") && !argument.isObject() {
			c.fail(at, "%s needs a class, and %s is not one", f.name, argument)
		}
		saved := c.scope
		c.scope = f.scope
		c.scope.argument = argument
		f.instances[argument] = c.newFunction(f.decl)
		c.scope = saved
	}
	return f.instances[argument]
}

// indexOf returns the place of a script's function in the module, and has it compiled.
func (c *compiler) indexOf(f *function) int {
	if f == nil {
		return 0
	}
	if f.index == 0 {
		f.index, c.queue = len(c.queue), append(c.queue, f)
	}
	return f.index
}

// importOf returns the place of a native function among the imports. Its name is
// made of the types as they are written, so a template has one for all instances.
func (c *compiler) importOf(f *function) int {
	if f.index > 0 {
		return f.index - 1
	}
	imp, names := bytecode.Import{Name: f.decl.Namespace + f.name}, make([]string, len(f.decl.Params))
	if f.owner != nil {
		imp.Name = f.owner.decl.Name + "." + f.name
	}
	for i, p := range f.decl.Params {
		names[i] = spelling(p.Type)
	}
	for i := range f.params { // The engine finds these by name.
		c.typeIndex(f.params[i].typ)
	}
	c.typeIndex(f.result)
	imp.Name += "(" + strings.Join(names, ",") + ")"
	switch {
	case f.is(syntax.Generic):
		imp.Type = c.typeIndex(f.scope.argument)
	case f.scope.argument != nil:
		imp.Type = c.typeIndex(f.owner)
	default:
		imp.Type = c.typeIndex(f.result)
	}
	if _, known := c.imports[imp]; !known {
		c.imports[imp], c.module.Imports = len(c.module.Imports), append(c.module.Imports, imp)
	}
	f.index = c.imports[imp] + 1
	return f.index - 1
}

func spelling(t *syntax.Type) string {
	name := t.Name
	if t.Argument != nil {
		name += "<" + spelling(t.Argument) + ">"
	}
	return name + t.Suffixes
}
