package script

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/rarely"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

// Class describes a class that a node or a resource can have, for an inspector.
type Class struct {
	Name string
	// Resource is set if it derives from Resource, and so is a resource type.
	Resource bool
	// Component is the one that it derives from, or nothing for a plain node.
	Component string
	// Is holds its own name and those of its bases, the nearest first, and Calls the methods that a connection can call.
	Is, Calls []string
	// Stored is a tagged struct whose [resource.Fields] are the class's properties.
	// Its tags hold no defaults.
	Stored reflect.Type
	// Defaults are the values of all properties in a new object, null for a handle.
	Defaults resource.Value
	// Owners names the class that declares each property, and Targets the class of
	// each that refers to nodes.
	Owners, Targets map[string]string
}

// describeSteps bounds each constructor that Describe runs.
const describeSteps = 1_000_000

// Describe returns the classes of a module, which [Modules] loads, sorted by name.
// It learns their defaults by running their constructors without the engine, all of
// whose functions then give zero.
func Describe(module *bytecode.Module, registry *resource.Registry) ([]Class, error) {
	m, err := vm.New(module, vm.Options{Steps: describeSteps, Bind: func(string, *vm.Type) vm.Native {
		return func(_ *vm.Machine, w *vm.Words, r *vm.Refs) { *w, r[0] = vm.Words{}, vm.Ref{} }
	}})
	if err != nil {
		return nil, err
	}
	_ = m.Start() // A fault leaves later globals zero, and is reported when the game runs.
	api := scriptapi.Reflect(registry)
	var classes []Class
	for i := range module.Types {
		t := &module.Types[i]
		root := scriptapi.Root(module, t)
		if t.Engine || t.Abstract || root == "" {
			continue
		}
		c := Class{Name: t.Name, Resource: root == scriptapi.Resource, Stored: api.Stored(module, t), Owners: map[string]string{}, Targets: map[string]string{}}
		if base := api.Class(scriptapi.EngineBase(module, t).Name); base != nil {
			c.Component = base.Registered
		}
		o := vm.Allocate(m.Type(t.Name))
		for base := o.Type; base != nil && !slices.Contains(c.Is, base.Name) && base.Kind == t.Kind; base = base.Base {
			c.Is = append(c.Is, base.Name)
		}
		c.Calls = callsOf(module, t)
		_ = m.Protect(func() { m.Initialize(o) }) // Likewise.
		c.Defaults = encodeObject(o, 0)
		for _, f := range o.Type.Fields {
			target := f.Type
			for target.Kind == bytecode.Array || target.Kind == bytecode.Handle {
				target = target.Elem
			}
			if c.Owners[f.Name] = module.Types[f.Owner].Name; scriptapi.Root(module, target.Type) == scriptapi.Node {
				c.Targets[f.Name] = target.Name
			}
		}
		classes = append(classes, c)
	}
	rarely.Sort(classes, func(a, b Class) int { return cmp.Compare(a.Name, b.Name) })
	return classes, nil
}

func callsOf(module *bytecode.Module, t *bytecode.Type) (names []string) {
	for _, i := range t.Methods {
		if i < 0 || i >= len(module.Functions) {
			continue
		}
		f := &module.Functions[i]
		name := f.Name[strings.LastIndexByte(f.Name, ':')+1:]
		if slices.ContainsFunc(arguments(), func(takes string) bool { return f.Signature == "void("+takes+")" }) &&
			!slices.Contains([]string{"OnReady", "OnPhysicsTick", "OnUpdate", "OnLateUpdate", "OnSignal", "OnDestroy"}, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
