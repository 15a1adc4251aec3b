package resource

import "reflect"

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
// linking that. Any other component gives scripts its exported methods.
type Callable interface {
	// Methods returns an interface type that lists what scripts may call.
	Methods() reflect.Type
}

// Methods implements [Callable].
func (Animator) Methods() reflect.Type {
	return reflect.TypeFor[interface {
		Play(name string)
		Halt()
		Playing() string
		Seek(time float32)
		Time() float32
		Duration() float32
	}]()
}

// Methods implements [Callable].
func (Tweens) Methods() reflect.Type {
	return reflect.TypeFor[interface {
		Play(name string)
		Halt()
	}]()
}

// Methods implements [Callable].
func (Spline) Methods() reflect.Type {
	return reflect.TypeFor[interface {
		Length() float32
		PositionAt(distance float32) [3]float32
		DirectionAt(distance float32) [3]float32
		Nearest(point [3]float32) float32
		MarkerDistance(name string) float32
	}]()
}

// Methods returns the methods that a component's struct offers to scripts, without their receivers.
func Methods(t reflect.Type) (methods []reflect.Method) {
	of := reflect.PointerTo(t)
	if c, ok := reflect.TypeAssert[Callable](reflect.New(t)); ok {
		of = c.Methods()
	}
	for m := range of.Methods() {
		if of.Kind() != reflect.Interface {
			m.Type = reflect.Zero(of).Method(m.Index).Type()
		}
		methods = append(methods, m)
	}
	return methods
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
