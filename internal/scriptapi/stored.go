package scriptapi

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/resource"
)

// EngineBase returns the nearest of a type and its bases that the engine declares, or nil.
func EngineBase(m *bytecode.Module, t *bytecode.Type) *bytecode.Type {
	for ; !t.Engine; t = &m.Types[t.Base] {
		if t.Base == 0 {
			return nil
		}
	}
	return t
}

// Root returns Node or Resource, whichever a type derives from, or nothing.
func Root(m *bytecode.Module, t *bytecode.Type) string {
	for t.Base != 0 {
		t = &m.Types[t.Base]
	}
	if t.Engine && (t.Name == Node || t.Name == Resource) {
		return t.Name
	}
	return ""
}

// ResourceTypeOf returns the type of the resources of a class, or nothing for Resource itself.
func (api *API) ResourceTypeOf(t *bytecode.Type) string {
	if !t.Engine {
		return t.Name
	}
	if c := api.Class(t.Name); c != nil {
		return c.Registered
	}
	return ""
}

// Stored returns a tagged struct with the properties of a class, so that they are
// checked and shown as any other fields are. Its tags hold no defaults, which only
// running the class's initialisers can tell. Data that holds its own kind is
// described one level deep, and is free-form below that.
func (api *API) Stored(m *bytecode.Module, class *bytecode.Type) reflect.Type {
	s := storer{api: api, module: m, made: map[*bytecode.Type]reflect.Type{}}
	return s.class(class)
}

type storer struct {
	api    *API
	module *bytecode.Module
	made   map[*bytecode.Type]reflect.Type
	depth  int
	// spelt is the length of the names of the types made, each of which repeats those inside it.
	spelt int
}

const (
	maxStoredDepth = 16
	maxSpelt       = 1 << 20
)

func (s *storer) class(t *bytecode.Type) reflect.Type {
	if s.depth >= maxStoredDepth || s.spelt > maxSpelt {
		return reflect.TypeFor[resource.Value]()
	}
	if made := s.made[t]; made != nil {
		s.spelt += len(made.String())
		return made
	}
	s.made[t] = reflect.TypeFor[resource.Value]()
	s.depth++
	var fields []reflect.StructField
	for i, f := range t.Fields {
		if !f.Property {
			continue
		}
		options, _ := ParseOptions(f.Options) // The compiler has refused bad ones.
		options = slices.DeleteFunc(options, func(option string) bool { return option == Transient })
		goType, more := s.field(&s.module.Types[f.Type])
		tag := strings.Join(slices.Concat([]string{strings.ReplaceAll(f.Name, ",", "")}, options, more), ",")
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: goType, Tag: reflect.StructTag("gibbon:" + strconv.Quote(tag))})
	}
	s.depth--
	s.made[t] = reflect.StructOf(fields)
	s.spelt += len(s.made[t].String())
	return s.made[t]
}

func (s *storer) field(t *bytecode.Type) (reflect.Type, []string) {
	plain := func(text string) string { return strings.ReplaceAll(text, ",", "") }
	switch t.Kind {
	case bytecode.Enum:
		var names []string
		for _, e := range t.Values {
			names = append(names, e.Name)
		}
		return reflect.TypeFor[string](), []string{"oneof=" + plain(strings.Join(names, " "))}
	case bytecode.Struct:
		vector := reflect.ArrayOf(t.Words, reflect.TypeFor[float32]())
		if t.Name == "Color" {
			return vector, []string{"color"}
		}
		return vector, nil
	case bytecode.Array:
		elem, options := s.field(&s.module.Types[t.Elem])
		return reflect.SliceOf(elem), options
	case bytecode.Class:
		return s.class(t), nil
	case bytecode.Handle:
		if target := &s.module.Types[t.Elem]; Root(s.module, target) == Resource {
			return reflect.TypeFor[resource.Ref](), []string{"asset=" + plain(s.api.ResourceTypeOf(target))}
		}
		return reflect.TypeFor[resource.NodeRef](), nil
	}
	for kind, zero := range []any{
		bytecode.Bool: false, bytecode.Int8: int8(0), bytecode.Int16: int16(0), bytecode.Int32: int32(0), bytecode.Int64: int64(0),
		bytecode.Uint8: uint8(0), bytecode.Uint16: uint16(0), bytecode.Uint32: uint32(0), bytecode.Uint64: uint64(0),
		bytecode.Float: float32(0), bytecode.Double: float64(0), bytecode.String: "",
	} {
		if kind == int(t.Kind) && zero != nil {
			return reflect.TypeOf(zero), nil
		}
	}
	return reflect.TypeFor[resource.Value](), nil
}
