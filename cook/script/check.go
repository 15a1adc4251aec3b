package script

import (
	"cmp"
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
)

// A checker tests resources against the classes that they use.
type checker struct {
	module  *bytecode.Module
	api     *scriptapi.API
	typeOf  func(resource.GUID) string
	classes map[string]*bytecode.Type
	stored  map[*bytecode.Type]reflect.Type
	faults  []error
}

func newCheck(cooked []byte, registry *resource.Registry, typeOf func(resource.GUID) string) (func(string, resource.Value) error, error) {
	var scripts resource.CookedScripts
	if _, err := resource.Unpack(cooked, &scripts); err != nil {
		return nil, err
	}
	module, err := bytecode.Decode(scripts.Bytecode)
	if err != nil {
		return nil, err
	}
	c := &checker{module: module, api: scriptapi.Reflect(registry), typeOf: typeOf, classes: map[string]*bytecode.Type{}, stored: map[*bytecode.Type]reflect.Type{}}
	for i := range module.Types {
		if t := &module.Types[i]; t.Kind == bytecode.Class && !t.Engine {
			c.classes[t.Name] = t
		}
	}
	return func(typ string, properties resource.Value) error {
		if c.faults = nil; c.classes[typ] != nil && registry.Type(typ) == nil {
			c.use(typ, scriptapi.Resource, properties, "", "")
		} else {
			c.walk(properties, "")
		}
		return errors.Join(c.faults...)
	}, nil
}

// walk finds each use of a class below v.
func (c *checker) walk(v resource.Value, place string) {
	if name := v.Get("$script").Text; c.classes[name] != nil { // A missing one is the graph's to report.
		c.use(name, scriptapi.Node, v.Get("fields"), place, place+"fields.")
		return
	}
	for i, m := range v.Members {
		if len(m.Value.Members) > 0 {
			c.walk(m.Value, place+cmp.Or(m.Name, strconv.Itoa(i))+".")
		}
	}
}

func (c *checker) report(place string, err error) {
	for _, d := range diag.List(err, "resource.field") {
		d.Place = strings.TrimSuffix(place+d.Place, ".")
		c.faults = append(c.faults, d)
	}
}

func (c *checker) use(name, root string, fields resource.Value, place, fieldsPlace string) {
	switch t := c.classes[name]; {
	case scriptapi.Root(c.module, t) != root:
		c.report(place, diag.Errorf("script.class", "%s does not derive from %s", name, root).Fix("declare it as class %s : %s", name, root))
	case t.Abstract || t.Construct == 0:
		c.report(place, diag.Errorf("script.class", "%s is abstract, or has no constructor without parameters", name))
	default:
		if c.stored[t] == nil {
			c.stored[t] = c.api.Stored(c.module, t)
		}
		_, err := resource.DecodeAs(fields, c.stored[t])
		c.report(fieldsPlace, errors.Join(err, resource.MisspeltAs(fields, c.stored[t])))
		c.references(t, fields, fieldsPlace)
	}
}

// references checks that each resource in a value of a type is of its field's class.
func (c *checker) references(t *bytecode.Type, v resource.Value, place string) {
	switch elem := &c.module.Types[t.Elem]; t.Kind {
	case bytecode.Array:
		for i, m := range v.Members {
			c.references(elem, m.Value, place+strconv.Itoa(i)+".")
		}
	case bytecode.Class:
		for _, f := range t.Fields {
			if inner := v.Get(f.Name); f.Property && len(inner.Members) > 0 {
				c.references(&c.module.Types[f.Type], inner, place+f.Name+".")
			}
		}
	case bytecode.Handle:
		guid, err := resource.ParseGUID(v.Get("$ref").Text)
		have, want := c.typeOf(guid), c.api.ResourceTypeOf(elem)
		if err != nil || have == "" || resource.Fits(have, want) {
			return
		}
		for class := c.classes[have]; class != nil && class.Base != 0; class = &c.module.Types[class.Base] {
			if class == elem {
				return
			}
		}
		c.report(place, diag.Errorf("ref.type", "it refers to a %s, where a %s is needed", have, want))
	}
}
