package script

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// method calls a Go method. An error that it returns stops the script.
func (s *System) method(component *world.Type, declared scriptapi.Method, result *vm.Type) vm.Native {
	offered := s.world.Types().Registry().Methods(component.Go)
	i := slices.IndexFunc(offered, func(m reflect.Method) bool { return m.Name == declared.Name })
	if i < 0 || offered[i].Type.NumIn() != 1+len(declared.Params) || !reflect.PointerTo(component.Go).AssignableTo(offered[i].Type.In(0)) {
		return nil
	}
	var types []func() *vm.Type
	for _, spelt := range declared.Params {
		types = append(types, s.lazily(spelt))
	}
	// All calls share these. The method has its copies before it can be called again.
	var args []reflect.Value
	for t := range offered[i].Type.Ins() {
		args = append(args, reflect.New(t).Elem())
	}
	call, field := caller(offered[i].Func, args), &resource.Field{Name: "an argument"}
	return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
		m.Spend(engineSteps)
		n, word, ref := living(m, r[0]).node, 0, 1
		args[0].Set(componentValue(m, component, n).Addr())
		for i, t := range types {
			args[1+i].SetZero()
			s.toGo(n, args[1+i], vm.Argument(t(), w, word, r, ref), field)
			word, ref = word+t().Size(), ref+int(bytecode.BoolWord(t().Kind.IsReference()))
		}
		results := call()
		if n := len(results); n > 0 && results[n-1].Kind() == reflect.Interface && !results[n-1].IsNil() {
			m.Fail("%s: %v", declared.Name, results[n-1].Interface())
		}
		if result.Kind != bytecode.Void {
			s.fromGo(n, vm.Argument(result, w, 0, r, 0), results[0])
		}
	}
}

// caller returns what calls f with whatever args then hold. Reflection allocates
// results, so a method with one is called as the function that it is, if this
// file knows a type with its layout.
func caller(f reflect.Value, args []reflect.Value) func() []reflect.Value {
	if t := f.Type(); t.NumOut() == 1 && len(args) <= 2 {
		d := direct{reflect.New(t).Elem(), args, []reflect.Value{reflect.New(t.Out(0)).Elem()}}
		d.f.Set(f)
		for _, try := range []func(direct) func(){returning[bool], returning[int], returning[float32], returning[string], returning[[3]float32]} {
			if call := try(d); call != nil {
				return func() []reflect.Value {
					call()
					return d.results
				}
			}
		}
	}
	return func() []reflect.Value { return f.Call(args) }
}

// direct is a function, its arguments and its result, all addressable.
type direct struct {
	f             reflect.Value
	args, results []reflect.Value
}

// is reports whether v's type is T under any name.
func is[T any](v reflect.Value) bool {
	t := reflect.TypeFor[T]()
	return v.Kind() == t.Kind() && v.Type().ConvertibleTo(t)
}

func at[T any](v reflect.Value) *T { return (*T)(v.Addr().UnsafePointer()) }

func returning[R any](d direct) func() {
	switch receiver := d.args[0].Type(); {
	case !is[R](d.results[0]):
	case receiver.Kind() == reflect.Pointer:
		return receiving[unsafe.Pointer, R](d)
	case receiver.Kind() == reflect.Interface && receiver.NumMethod() > 0:
		return receiving[interface{ opaque() }, R](d) // It is only passed on.
	}
	return nil
}

func receiving[This, R any](d direct) func() {
	switch {
	case len(d.args) == 1:
		f, this, result := *at[func(This) R](d.f), at[This](d.args[0]), at[R](d.results[0])
		return func() { *result = f(*this) }
	case is[int](d.args[1]):
		return taking[This, int, R](d)
	case is[float32](d.args[1]):
		return taking[This, float32, R](d)
	case is[string](d.args[1]):
		return taking[This, string, R](d)
	case is[[3]float32](d.args[1]):
		return taking[This, [3]float32, R](d)
	}
	return nil
}

func taking[This, A, R any](d direct) func() {
	f, this, arg, result := *at[func(This, A) R](d.f), at[This](d.args[0]), at[A](d.args[1]), at[R](d.results[0])
	return func() { *result = f(*this, *arg) }
}
