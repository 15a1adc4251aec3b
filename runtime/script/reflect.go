package script

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// reflected returns a property's getter or setter, or a method, of a class that
// comes from a Go type. result is the type that the import returns.
func (s *System) reflected(class *scriptapi.Class, member string, result *vm.Type) vm.Native {
	component, goType := s.world.Types().Lookup(class.Registered), class.Go
	if !class.OfResource {
		if component == nil {
			return func(m *vm.Machine, _ *vm.Words, _ *vm.Refs) {
				m.Fail("this game does not run the component %s", class.Registered)
			}
		}
		goType = component.Go
	}
	for i := range class.Properties {
		p := &class.Properties[i]
		if member == p.Getter() {
			return s.getter(class, component, p, pathIn(goType, p.Path), result)
		} else if member == p.Setter() && class.Writable(p) {
			return s.setter(component, p, pathIn(goType, p.Path))
		}
	}
	for _, method := range class.Methods {
		if member == method.Name+"("+strings.Join(method.Params, ",")+")" {
			return s.method(component, method, result)
		}
	}
	if member == "SetMaterial(Material@)" && component != nil {
		return s.setMaterial(component)
	}
	return nil
}

// pathIn finds the fields of a stored form in the struct that embeds it.
func pathIn(t reflect.Type, stored []resource.Field) []resource.Field {
	path, fields := slices.Clone(stored), resource.Fields(t)
	if i := slices.IndexFunc(fields, func(f resource.Field) bool { return f.Name == path[0].Name }); i >= 0 {
		path[0] = fields[i]
	}
	return path
}

func componentValue(m *vm.Machine, component *world.Type, n world.Node) reflect.Value {
	v := component.Get(n)
	if !v.IsValid() {
		m.Fail("the node has no %s any more", component.Name)
	}
	return v.Elem()
}

// follow returns the field at a path. What a nil pointer would lead to has its
// defaults; with making, the pointer gets them.
func follow(v reflect.Value, path []resource.Field, making bool) reflect.Value {
	for i := range path {
		if v = v.FieldByIndex(path[i].Index); v.Kind() != reflect.Pointer {
			continue
		}
		if v.IsNil() {
			made, _ := resource.DecodeAs(resource.Value{}, v.Type().Elem()) // Defaults that are not valid yet are still those.
			if !making {
				v = made.Elem()
				continue
			}
			v.Set(made)
		}
		v = v.Elem()
	}
	return v
}

func (s *System) getter(class *scriptapi.Class, component *world.Type, p *scriptapi.Property, path []resource.Field, t *vm.Type) vm.Native {
	return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
		var n world.Node
		var v reflect.Value
		if class.OfResource {
			v = s.resourceValue(m, class, m.Deref(r[0]))
		} else {
			n = living(m, r[0]).node
			v = componentValue(m, component, n)
		}
		switch last := len(path) - 1; {
		case p.Count:
			w[0] = uint64(follow(v, path[:last], false).Len())
			return
		case p.Indexed:
			v = follow(element(m, follow(v, path[:last], false), w), path[last:], false)
		default:
			v = follow(v, path, false)
		}
		s.fromGo(n, vm.Argument(t, w, 0, r, 0), v)
	}
}

// element returns the one that an accessor's first argument names.
func element(m *vm.Machine, list reflect.Value, w *vm.Words) reflect.Value {
	i := uint32(w[0])
	if uint64(i) >= uint64(list.Len()) {
		m.Fail("index %d is out of range for length %d", int32(i), list.Len())
	}
	return list.Index(int(i))
}

// resized returns a copy of a slice of structs, since others may share it. New elements have their defaults.
func resized(m *vm.Machine, list reflect.Value, n uint32) reflect.Value {
	if n > maxText {
		m.Fail("the engine takes at most %d elements", maxText)
	}
	m.Spend(4 * int(n))
	next := reflect.MakeSlice(list.Type(), int(n), int(n))
	for i := reflect.Copy(next, list); i < int(n); i++ {
		m.Spend(engineSteps)
		made, _ := resource.DecodeAs(resource.Value{}, list.Type().Elem()) // As in follow.
		next.Index(i).Set(made.Elem())
	}
	return next
}

func (s *System) setter(component *world.Type, p *scriptapi.Property, path []resource.Field) vm.Native {
	validated := reflect.PointerTo(component.Go).Implements(reflect.TypeFor[resource.Validator]())
	f, t := &path[len(path)-1], s.lazily(p.Type)
	if p.Count || p.Indexed { // What is set is the whole slice.
		path = path[:len(path)-1]
	}
	// The new value is made aside, and the old one kept, so that a fault changes nothing.
	next, last := reflect.New(follow(reflect.New(component.Go).Elem(), path, true).Type()).Elem(), reflect.Value{}
	if validated {
		last = reflect.New(next.Type()).Elem()
	}
	return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
		n := living(m, r[0]).node
		v := componentValue(m, component, n)
		switch {
		case p.Count:
			next.Set(resized(m, follow(v, path, false), uint32(w[0])))
		case p.Indexed:
			list := follow(v, path, false)
			next.Set(resized(m, list, uint32(list.Len())))
			s.toGo(n, element(m, next, w).FieldByIndex(f.Index), vm.Argument(t(), w, 1, r, 1), f)
		default:
			s.toGo(n, next, vm.Argument(t(), w, 0, r, 1), f)
		}
		field := follow(v, path, true)
		if validated {
			last.Set(field)
		}
		if field.Set(next); validated {
			if err := v.Addr().Interface().(resource.Validator).Validate(); err != nil {
				field.Set(last)
				m.Fail("%s cannot be set so: %v", f.Name, err)
			}
		}
		m.Spend(4)
		component.Changed(n)
	}
}

// lazily returns the function that finds a type of the module, which is not running when it is linked.
func (s *System) lazily(spelt string) func() *vm.Type {
	var t *vm.Type
	return func() *vm.Type {
		if t == nil {
			t = s.machine.Type(spelt)
		}
		return t
	}
}

// fromGo gives a script a Go value of a node's component.
func (s *System) fromGo(n world.Node, to vm.Slot, v reflect.Value) {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v = reflect.Zero(v.Type().Elem())
	}
	switch v, t := reflect.Indirect(v), to.Type; {
	case t.Kind == bytecode.String && v.Kind() == reflect.String:
		*to.Ref = vm.Text(v.String())
	case t.Kind == bytecode.String:
		text, _ := v.Interface().(encoding.TextMarshaler).MarshalText() // It was stored so.
		*to.Ref = vm.Text(string(text))
	case t.Kind == bytecode.Bool:
		to.Words[0] = bytecode.BoolWord(v.Bool())
	case t.Kind.IsReal():
		to.Words[0] = t.Kind.Word(v.Float())
	case t.Kind.IsUnsigned():
		to.Words[0] = t.Kind.Wrap(v.Uint())
	case t.Kind.IsInteger():
		to.Words[0] = t.Kind.Wrap(uint64(v.Int()))
	case t.Kind == bytecode.Struct:
		to.Words[len(to.Words)-1] = bytecode.FloatWord(1) // The alpha of a colour that has none.
		for i := range v.Len() {
			to.Words[i] = bytecode.Float.Word(v.Index(i).Float())
		}
	case t.Kind == bytecode.Array:
		array := s.machine.New(t)
		s.machine.Resize(array, v.Len())
		for i := range v.Len() {
			s.fromGo(n, array.Index(i), v.Index(i))
		}
		*to.Ref = array.Ref()
	default:
		if ref, ok := reflect.TypeAssert[resource.Ref](v); ok {
			*to.Ref = s.resourceOf(ref, t.Elem).Ref()
			return
		}
		node, _ := reflect.TypeAssert[world.Node](v)
		if ref, ok := reflect.TypeAssert[resource.NodeRef](v); ok {
			node = n.Resolve(ref)
		}
		*to.Ref = s.objectOf(node).Ref()
	}
}

// toGo gives Go a script's value, within what the field's tag allows: a number
// is brought into its range, and any other breach is a fault.
func (s *System) toGo(n world.Node, to reflect.Value, from vm.Slot, f *resource.Field) {
	m := s.machine
	number := func(k bytecode.Kind, word uint64) float64 {
		x := k.Real(word)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			m.Fail("%s cannot be %v", f.Name, x)
		}
		if f.Range != nil {
			return min(max(x, f.Range[0]), f.Range[1])
		}
		return x
	}
	if to.Kind() == reflect.Pointer {
		to.Set(reflect.New(to.Type().Elem()))
	}
	switch to, t := reflect.Indirect(to), from.Type; {
	case t.Kind == bytecode.String:
		text := kept(m, *from.Ref, maxText)
		if to.Kind() != reflect.String {
			if err := to.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)); err != nil {
				m.Fail("%s cannot be set so: %v", f.Name, err)
			}
		} else if to.SetString(text); f.OneOf != nil && !slices.Contains(f.OneOf, text) {
			m.Fail("%s cannot be %.40q; it is one of %s", f.Name, text, strings.Join(f.OneOf, ", "))
		}
	case t.Kind == bytecode.Bool:
		to.SetBool(from.Words[0] != 0)
	case t.Kind.IsReal():
		to.SetFloat(number(t.Kind, from.Words[0]))
	case t.Kind.IsInteger():
		word := t.Kind.To(bytecode.Int64, from.Words[0])
		if f.Range != nil {
			word = bytecode.Int64.Word(number(t.Kind, from.Words[0]))
		}
		if to.CanUint() {
			to.SetUint(word)
		} else {
			to.SetInt(int64(word))
		}
	case t.Kind == bytecode.Struct:
		for i := range to.Len() {
			to.Index(i).SetFloat(number(bytecode.Float, from.Words[i]))
		}
	case t.Kind == bytecode.Array:
		array := m.Deref(*from.Ref)
		if m.Spend(4 * array.Len()); array.Len() > maxText {
			m.Fail("the engine takes at most %d elements", maxText)
		}
		to.Set(reflect.MakeSlice(to.Type(), array.Len(), array.Len()))
		for i := range array.Len() {
			s.toGo(n, to.Index(i), array.Index(i), f)
		}
	default:
		switch target := to.Addr().Interface().(type) {
		case *resource.Ref:
			if *target = refOf(from.Ref.Object()); !target.IsZero() {
				target.Variant = f.Variant
			}
		case *world.Node:
			*target = optional(m, *from.Ref)
		case *resource.NodeRef:
			*target = nodeRef(m, n, optional(m, *from.Ref), f)
		}
	}
}

// nodeRef returns the reference by which a component of n means another node.
func nodeRef(m *vm.Machine, n, target world.Node, f *resource.Field) resource.NodeRef {
	if target == (world.Node{}) {
		return resource.NodeRef{}
	}
	for id, out := target.ID(), 0; out <= strings.Count(string(n.ID()), "/"); id, out = resource.Outward+id, out+1 {
		if n.Resolve(resource.NodeRef{ID: id}) == target {
			return resource.NodeRef{ID: id}
		}
	}
	m.Fail("%s can only be a node that was loaded with this one", f.Name)
	return resource.NodeRef{}
}
