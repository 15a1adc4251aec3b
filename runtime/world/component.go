package world

import (
	"iter"
	"reflect"

	"github.com/gibbon-engine/gibbon/resource"
)

// Add gives a node a component, in the place of one of that type, and runs its
// Init. The pointer holds until the component is removed. For a node that is
// gone it returns nil. Begin from resource.Default[T]() for the tags' defaults.
func Add[T any](n Node, component T) *T {
	if !n.Alive() {
		return nil
	}
	s := n.w.storeOf(reflect.TypeFor[T]())
	s.set(n, reflect.ValueOf(&component))
	added := (*Store[T])(s).Get(n)
	n.w.welcome(n, s)
	return added
}

func (w *World) welcome(n Node, s *store) {
	s.initialize(n)
	w.starting = append(w.starting, attachment{n, s})
}

// Get returns a node's component, or nil.
func Get[T any](n Node) *T {
	if n.w == nil {
		return nil
	}
	return Of[T](n.w).Get(n)
}

// Remove takes a component from a node when the frame ends.
func Remove[T any](n Node) {
	if n.w != nil {
		n.w.storeOf(reflect.TypeFor[T]()).dismiss(n)
	}
}

// Changed tells a node's component, if it is a [Changer], that its properties were written.
func Changed[T any](n Node) {
	if n.w != nil {
		n.w.storeOf(reflect.TypeFor[T]()).changed(n)
	}
}

// Each yields a world's components of a type, with their nodes.
func Each[T any](w *World) iter.Seq2[Node, *T] {
	return func(yield func(Node, *T) bool) { Of[T](w).each(yield) }
}

// A Pair is two components of one node.
type Pair[A, B any] struct {
	A *A
	B *B
}

// Both yields the nodes that have both components. It visits every A, so name the rarer one first.
func Both[A, B any](w *World) iter.Seq2[Node, Pair[A, B]] {
	return func(yield func(Node, Pair[A, B]) bool) {
		others := w.storeOf(reflect.TypeFor[B]())
		for n, a := range Each[A](w) {
			if b, ok := others.readied(n).(*B); ok && !yield(n, Pair[A, B]{a, b}) {
				return
			}
		}
	}
}

// The methods of Type do the same for scripts and tools, which know a type only
// when the program runs. They take nodes of worlds made with the type's [Types].

// Get returns a pointer to a node's component, or the zero Value.
func (t *Type) Get(n Node) reflect.Value {
	if n.w == nil {
		return reflect.Value{}
	}
	return n.w.stores[t.index].pointer(n)
}

// Add is [Add] with the given properties, which may be absent. An error names the field.
func (t *Type) Add(n Node, properties resource.Value) (reflect.Value, error) {
	value, err := t.decode(properties)
	if err != nil || !n.Alive() {
		return reflect.Value{}, err
	}
	n.w.stores[t.index].put(n, value)
	n.w.welcome(n, n.w.stores[t.index])
	return t.Get(n), nil
}

// Remove is [Remove].
func (t *Type) Remove(n Node) {
	if n.w != nil {
		n.w.stores[t.index].dismiss(n)
	}
}

// Changed is [Changed].
func (t *Type) Changed(n Node) {
	if n.w != nil {
		n.w.stores[t.index].changed(n)
	}
}

// Components yields the node's components of registered types, as pointers.
func (n Node) Components() iter.Seq2[*Type, reflect.Value] {
	return func(yield func(*Type, reflect.Value) bool) {
		if !n.Alive() {
			return
		}
		for _, t := range n.w.types.list {
			if c := t.Get(n); c.IsValid() && !yield(t, c) {
				return
			}
		}
	}
}

// shares reports whether copies of a stored value have memory in common that
// one of them could change. A resource.Value is never changed in place.
func shares(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer:
		return true
	case reflect.Array:
		return shares(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if f.IsExported() && t != reflect.TypeFor[resource.Value]() && shares(f.Type) {
				return true
			}
		}
	}
	return false
}

// unshare gives a copy of a stored value memory of its own.
func unshare(v reflect.Value) {
	t := v.Type()
	if v.IsZero() || !shares(t) {
		return
	}
	fresh := func(from reflect.Value) reflect.Value {
		to := reflect.New(from.Type())
		to.Elem().Set(from)
		unshare(to.Elem())
		return to
	}
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(fresh(v.Elem()))
	case reflect.Map:
		m := reflect.MakeMapWithSize(t, v.Len())
		for at := v.MapRange(); at.Next(); {
			m.SetMapIndex(at.Key(), fresh(at.Value()).Elem())
		}
		v.Set(m)
	case reflect.Struct:
		for _, f := range resource.Fields(t) {
			unshare(v.FieldByIndex(f.Index))
		}
	default:
		if t.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
		}
		if shares(t.Elem()) {
			for i := range v.Len() {
				unshare(v.Index(i))
			}
		}
	}
}
