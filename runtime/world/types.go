package world

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
)

// Types is the components that scenes can name. Register them all before making
// a world. Components are updated type by type, in the order of registration.
type Types struct {
	registry *resource.Registry
	list     []*Type
	byName   map[string]*Type
	scenes   *asset.Kind[plan]
}

// A Type is one registered component.
type Type struct {
	Name string
	// Go is the struct, whose [resource.Fields] are the component's properties.
	Go reflect.Type

	index int
}

// decode returns a pointer to a new value.
func (t *Type) decode(v resource.Value) (reflect.Value, error) { return resource.DecodeAs(v, t.Go) }

// NewTypes returns no types yet. Those that are registered are also made known to registry.
func NewTypes(registry *resource.Registry) *Types {
	t := &Types{registry: registry, byName: map[string]*Type{}}
	t.scenes = &asset.Kind[plan]{Type: resource.TypeScene, Read: t.readPlan}
	return t
}

// Registry returns the registry, with which a toolchain checks and cooks these types.
func (t *Types) Registry() *resource.Registry { return t.registry }

// All returns the types in the order of registration.
func (t *Types) All() []*Type { return slices.Clone(t.list) }

// Lookup returns the type with a name, or nil.
func (t *Types) Lookup(name string) *Type { return t.byName[name] }

// Register makes the struct T a component and a node type. Its exported fields
// are stored, as [resource.Field] describes. *T may have the methods of [Initer],
// [Starter], [FixedUpdater], [Updater], [LateUpdater], [Changer], [Receiver] and
// [Stopper]. Registering a name or a struct twice panics.
func Register[T any](types *Types, name string) {
	types.add(name, reflect.TypeFor[T]())
	if types.registry.Component(name) == nil { // A stock type's stored form is there already.
		resource.RegisterNode[T](types.registry, name)
	}
}

func (t *Types) add(name string, goType reflect.Type) {
	if slices.ContainsFunc(t.list, func(u *Type) bool { return u.Name == name || u.Go == goType }) {
		panic(fmt.Sprintf("world: %q or %s is registered twice", name, goType))
	}
	t.byName[name] = &Type{Name: name, Go: goType, index: len(t.list)}
	t.list = append(t.list, t.byName[name])
}

// An Initer is told when it is added. In a scene that loads, every node and
// component exists by then, and parents are told before their children.
type Initer interface{ Init(n Node) }

// A Starter is told before its first update, when all of its scene has had Init.
type Starter interface{ Start(n Node) }

// A FixedUpdater is advanced in each fixed step.
type FixedUpdater interface{ FixedUpdate(n Node, dt float32) }

// An Updater is advanced in each frame.
type Updater interface{ Update(n Node, dt float32) }

// A LateUpdater is advanced in each frame, after every Updater.
type LateUpdater interface{ LateUpdate(n Node, dt float32) }

// A Changer is told by [Changed] that its properties were written from outside.
// One that a reload changes is stopped and made anew instead.
type Changer interface{ Changed(n Node) }

// A Receiver gets the signals that are connected to its node.
type Receiver interface{ Receive(n Node, s Signal) }

// A Stopper is told when it goes, if it has had its turn for Init. Its node still
// exists then, but a node that is removed has lost its children.
type Stopper interface{ Stop(n Node) }
