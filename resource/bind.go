package resource

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/rarely"
)

// Edge is one reference that a resource makes.
type Edge struct {
	Ref
	// Type is the resource type that the referring field wants, or empty for any.
	Type string
	// Placed is set where a scene places the target, a scene, inside itself.
	Placed bool
	// Name is the declared name that it is made by or, where Line is set, the path
	// that a text file mentions on that line.
	Name string
	Line int
}

// VariantChooser is implemented by a resource type whose references are cooked
// according to its other fields.
type VariantChooser interface {
	// ChooseVariant returns the variant for the references below a top-level
	// field, given the one that its tag asks for.
	ChooseVariant(field string, tagged Variant) Variant
}

// Bind checks the properties of a resource against its type, and returns them
// with the variant written into each reference, along with its distinct edges
// in order. The edges are complete even where there is an error.
func (r *Registry) Bind(typ string, properties Value) (Value, []Edge, error) {
	b := binder{registry: r}
	t := r.types[typ]
	var err error
	if t != nil {
		x := reflect.New(t)
		err = new(codec).decodeAll(properties, x.Elem())
		b.chooser, _ = x.Interface().(VariantChooser)
	} else if lower := strings.ToLower(typ); r.types[lower] != nil {
		err = fieldDiagnostic(within("type", fmt.Errorf("%q must be spelled %q", typ, lower)))
	}
	bound, _ := b.walk(properties, t, Edge{}, true)
	if err == nil {
		err = fieldDiagnostic(b.err)
	}
	rarely.Sort(b.edges, func(a, b Edge) int {
		if c := a.Compare(b.Ref); c != 0 || a == b {
			return c
		}
		return slices.Compare([]string{a.Type, strconv.FormatBool(a.Placed)}, []string{b.Type, strconv.FormatBool(b.Placed)})
	})
	return bound, slices.Compact(b.edges), err
}

// around returns as much of v as [Registry.child] needs for member i, which
// spares it a search through a scene's nodes.
func around(v Value, i int) Value {
	if v.Members[i].Name != parametersKey {
		v.Members = v.Members[i : i+1]
	}
	return v
}

// binder walks properties beside their Go type.
type binder struct {
	registry *Registry
	chooser  VariantChooser
	edges    []Edge
	err      error
}

// walk gathers the edges below v, and reports whether it returns a changed copy.
func (b *binder) walk(v Value, t reflect.Type, slot Edge, top bool) (Value, bool) {
	if g, ok := v.guid(); ok {
		slot.GUID = g
		if explicit := v.Get("variant"); explicit.Kind == String && slot.Variant.UnmarshalText([]byte(explicit.Text)) == nil || slot.Variant == 0 {
			b.edges = append(b.edges, slot)
			return v, false
		}
		b.edges = append(b.edges, slot)
		return v.With("variant", Text(slot.Variant.String())), true
	}
	edge, named := b.registry.named(v)
	if named {
		edge.GUID, slot = NameGUID(edge.Type, edge.Name), Edge{}
		b.edges = append(b.edges, edge)
	}
	changed := false
	for i, m := range v.Members {
		// What stands for a node or a component is checked even where it is no object.
		if len(m.Value.Members) == 0 && t != nodesType && t != componentsType {
			continue
		}
		f, _ := b.registry.child(Field{Type: t}, around(v, i), m.Name)
		inner := slot
		if f.Asset != "" {
			inner.Type = f.Asset
			inner.Placed = f.Asset == TypeScene && m.Name == sceneKey
		}
		if f.Variant != 0 {
			inner.Variant = f.Variant
		}
		if top && b.chooser != nil {
			inner.Variant = b.chooser.ChooseVariant(m.Name, inner.Variant)
		}
		clean := b.err == nil
		if clean && (t == nodesType || t == componentsType || named && m.Name == parametersKey) {
			b.err = new(codec).decode(m.Value, reflect.New(f.Type).Elem(), &f)
		} else if clean && f.OneOf != nil {
			b.err = b.checkKind(m.Value, f.OneOf)
		}
		if bound, ok := b.walk(m.Value, f.Type, inner, false); ok {
			if !changed {
				v.Members, changed = slices.Clone(v.Members), true
			}
			v.Members[i].Value = bound
		}
		if clean && b.err != nil {
			if v.Kind == List {
				m.Name = strconv.Itoa(i)
			}
			b.err = within(m.Name, b.err)
		}
	}
	return v, changed
}

// checkKind checks the reference by name that v is, or those that it lists.
func (b *binder) checkKind(v Value, kinds []string) error {
	for i := 0; v.Kind == List && i < len(v.Members); i++ {
		if err := b.checkKind(v.Members[i].Value, kinds); err != nil {
			return within(strconv.Itoa(i), err)
		}
	}
	edge, _ := b.registry.named(v)
	if d := b.registry.Declaration(edge.Type, edge.Name); d != nil && !slices.Contains(kinds, d.Kind) {
		return fmt.Errorf("the %s %s is of the kind %s, and this needs the kind %s", edge.Type, d.Name, d.Kind, strings.Join(kinds, " or "))
	}
	return nil
}
