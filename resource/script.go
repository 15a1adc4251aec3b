package resource

import (
	"reflect"
	"slices"
)

// NodeScript is the component that gives a node a class of the project's scripts.
const NodeScript = "script"

// ScriptUse names a class of the project's scripts, and gives its fields.
type ScriptUse struct {
	Class string `gibbon:"$script"`
	// Fields holds those that differ from the class's defaults.
	Fields Value
}

// CookedScripts is the layout of the asset that all scripts are cooked into.
type CookedScripts struct{ Bytecode Array[uint8] }

// Callable is implemented by the stored form of a component whose running form
// lies in another package, so that a toolchain can compile calls to it without
// linking that. For other components see [Registry.OfferMethods].
type Callable interface {
	// Methods returns what scripts may call, by name, as methods of an interface
	// that the running form implements. One that cannot has a Methods of its own.
	Methods() []reflect.Method
}

// Method names a method expression, for [Callable].
func Method[F any](name string, expression F) reflect.Method {
	return reflect.Method{Name: name, Type: reflect.TypeFor[F](), Func: reflect.ValueOf(expression)}
}

// Methods implements [Callable].
func (Animator) Methods() []reflect.Method {
	type running interface {
		Duration() float32
		Halt()
		Play(name string)
		Playing() string
		Seek(time float32)
		Time() float32
	}
	return []reflect.Method{
		Method("Duration", running.Duration), Method("Halt", running.Halt), Method("Play", running.Play),
		Method("Playing", running.Playing), Method("Seek", running.Seek), Method("Time", running.Time),
	}
}

// Methods implements [Callable].
func (Tweens) Methods() []reflect.Method {
	type running interface {
		Halt()
		Play(name string)
	}
	return []reflect.Method{Method("Halt", running.Halt), Method("Play", running.Play)}
}

// Methods implements [Callable].
func (Spline) Methods() []reflect.Method {
	type running interface {
		DirectionAt(distance float32) [3]float32
		Length() float32
		MarkerDistance(name string) float32
		Nearest(point [3]float32) float32
		PositionAt(distance float32) [3]float32
	}
	return []reflect.Method{
		Method("DirectionAt", running.DirectionAt), Method("Length", running.Length), Method("MarkerDistance", running.MarkerDistance),
		Method("Nearest", running.Nearest), Method("PositionAt", running.PositionAt),
	}
}

// OfferMethods gives scripts the exported methods of each component that is not
// [Callable], as a player.Game does. It is a call of its own because the linker keeps
// every method of a program that looks any up, which costs a player 2.4 MB.
func (r *Registry) OfferMethods() {
	r.exported = func(t reflect.Type) []reflect.Method { return slices.Collect(reflect.PointerTo(t).Methods()) }
}

// Methods returns the methods that a component's struct offers to scripts. Each takes
// a pointer to the component first.
func (r *Registry) Methods(t reflect.Type) []reflect.Method {
	if c, ok := reflect.TypeAssert[Callable](reflect.New(t)); ok {
		return c.Methods()
	}
	if r.exported == nil || t.PkgPath() == refType.PkgPath() { // Stock types are the same with any registry.
		return nil
	}
	return r.exported(t)
}

// Type returns the Go type of the properties of a resource type, or nil.
func (r *Registry) Type(name string) reflect.Type { return r.types[name] }

// DecodeAs is [Decode] for a type that is known only when the program runs. It returns a pointer.
func DecodeAs(v Value, t reflect.Type) (reflect.Value, error) {
	x := reflect.New(t)
	return x, new(codec).decodeAll(v, x.Elem())
}

// MisspeltAs is [Misspelt] for such a type.
func MisspeltAs(v Value, t reflect.Type) error { return new(Registry).misspelt(t, v, "") }

// Fits reports whether a resource of one type can stand where another is wanted, which may be any.
func Fits(have, want string) bool {
	return want == "" || have == want || have == TypeIcon && want == TypeTexture
}
