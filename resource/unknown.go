package resource

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// Misspelt returns a warning about the first of properties that their type does
// not have, or nil. Such fields are kept, but have no effect. Names that begin
// with "x-" or "$" are taken to be meant so.
func (r *Registry) Misspelt(typ string, properties Value) error {
	return r.misspelt(r.types[typ], properties, "")
}

// Misspelt is [Registry.Misspelt] for a type that holds no nodes.
func Misspelt[T any](v Value) error { return new(Registry).misspelt(reflect.TypeFor[T](), v, "") }

// Tolerated reports whether a name may stand among the properties of any type.
func Tolerated(name string) bool {
	return name == idKey || strings.HasPrefix(name, "x-") || strings.HasPrefix(name, "$")
}

func (r *Registry) misspelt(t reflect.Type, v Value, place string) error {
	if t == nil || t == valueType {
		return nil
	}
	for i, m := range v.Members {
		if v.Kind == List {
			if len(m.Value.Members) == 0 {
				continue
			}
			m.Name = strconv.Itoa(i)
		}
		f, ok := r.child(Field{Type: t}, around(v, i), m.Name)
		if !ok && !Tolerated(m.Name) {
			var names []string
			for _, known := range Fields(indirect(t)) {
				names = append(names, known.Name)
			}
			d := diag.Warningf("resource.unknown", "there is no such setting").At("%s", place+m.Name)
			if names == nil {
				return d.Fix("remove it: there are none to set here")
			}
			return d.Fix(`use one of %s, or begin a name of your own with "x-"`, strings.Join(names, ", "))
		}
		if len(m.Value.Members) > 0 {
			if err := r.misspelt(f.Type, m.Value, place+m.Name+"."); err != nil {
				return err
			}
		}
	}
	return nil
}

func indirect(t reflect.Type) reflect.Type {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}
