package compiler

import (
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/syntax"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
)

// typeIndex returns the place of a type in the module, which is after its element and its base.
func (c *compiler) typeIndex(t *typ) int {
	if t == nil || t == c.void {
		return 0
	}
	if t.isHandle() {
		t = t.elem.handle(false)
	}
	if t.index == 0 {
		c.typeIndex(t.elem)
		c.typeIndex(t.base)
		t.index, c.types = len(c.types), append(c.types, t)
	}
	return t.index
}

func (c *compiler) stringIndex(s string) int {
	i, known := c.strings[s]
	if !known {
		i = len(c.module.Strings)
		c.strings[s], c.module.Strings = i, append(c.module.Strings, s)
	}
	return i
}

// finish describes the types, and compiles the functions that only they refer to.
func (c *compiler) finish() {
	for _, name := range []string{scriptapi.Node, scriptapi.Resource, scriptapi.Signal} {
		c.typeIndex(c.engineType(name))
	}
	for _, t := range c.classes {
		if !t.scope.engine() {
			c.typeIndex(t)
		}
	}
	for m := c.module; c.errors == nil && (len(m.Types) < len(c.types) || len(m.Functions) < len(c.queue)); c.compileQueue() {
		for len(m.Types) < len(c.types) {
			m.Types = append(m.Types, c.describe(c.types[len(m.Types)]))
		}
	}
	links := map[string]bytecode.Link{}
	for _, source := range c.sources {
		c.module.Files = append(c.module.Files, source.Path)
		for path, link := range source.Links {
			links[path] = bytecode.Link{Path: path, Type: link.Type, GUID: link.GUID}
		}
	}
	c.module.Files = append(c.module.Files, "the engine")
	c.module.Links = slices.SortedFunc(maps.Values(links), func(a, b bytecode.Link) int { return strings.Compare(a.Path, b.Path) })
}

func (c *compiler) describe(t *typ) bytecode.Type {
	d := bytecode.Type{Kind: t.kind, Name: t.name, Elem: c.typeIndex(t.elem), Base: c.typeIndex(t.base), Engine: t.isEngineClass()}
	d.Words, d.Refs = t.words, t.refs
	for _, v := range t.values {
		d.Values = append(d.Values, bytecode.Enumerator{Name: v.decl.Name, Value: int(int32(v.constant.word))})
	}
	if t.kind != bytecode.Class && t.kind != bytecode.Interface {
		return d
	}
	for _, i := range t.interfaces {
		d.Interfaces = append(d.Interfaces, c.typeIndex(i))
	}
	for _, f := range t.table {
		d.Methods = append(d.Methods, c.indexOf(f))
	}
	d.Fields = c.describeFields(t)
	if t.kind == bytecode.Class && !d.Engine {
		d.Abstract = t.decl.Has(syntax.Abstract)
		d.Construct, d.Copy, d.Defaults = c.indexOf(c.defaultConstructor(t)), c.indexOf(c.special(t, "", nil)), c.indexOf(t.defaults)
		d.Assign = c.indexOf(c.special(t, "opAssign", nil))
		d.Equals, d.Compare = c.indexOf(c.special(t, "opEquals", c.boolean)), c.indexOf(c.special(t, "opCmp", c.int32))
	}
	return d
}

func (c *compiler) describeFields(t *typ) (fields []bytecode.Field) {
	if t.base != nil {
		fields = c.describeFields(t.base)
	}
	for _, v := range t.fields {
		f := bytecode.Field{Name: v.name, Type: c.typeIndex(v.typ), Slot: v.slot, Owner: t.index}
		if _, transient := attribute(&v.decl.Decl, scriptapi.Transient); !transient && !v.decl.Has(syntax.Private|syntax.Protected) && c.storable(v.typ) {
			f.Property, f.Options = true, v.decl.Attributes
		}
		fields = append(fields, f)
	}
	if c.slots += len(fields); c.slots > maxTableSlots {
		c.scope = t.scope
		c.fail(t.decl.Place, "the classes have too many fields")
	}
	return fields
}

// storable reports whether a scene can hold a value of a type.
func (c *compiler) storable(t *typ) bool {
	switch t.kind {
	case bytecode.Array:
		return c.storable(t.elem)
	case bytecode.Handle:
		base := t.elem.engineBase()
		return base != nil && (base.is(c.engineType(scriptapi.Node)) || base.is(c.engineType(scriptapi.Resource)))
	case bytecode.Class:
		return t.engineBase() == nil && c.defaultConstructor(t) != nil
	}
	return !t.isObject()
}

func (c *compiler) checkAttributes(v *variable) {
	if _, err := scriptapi.ParseOptions(v.decl.Attributes); err != nil {
		c.failFix(v.decl.Place, scriptapi.OptionsHelp, "%v", err)
	}
}
