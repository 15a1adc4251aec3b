package vm

import "slices"

// eventFunction returns a method of an event of type t. Its listeners are its
// Refs, which are replaced and never changed, so a listener may add or remove any.
func eventFunction(name string, t *Type) Native {
	switch name {
	case "AddListener(Listener@)":
		return func(m *Machine, _ *Words, r *Refs) {
			o := m.Deref(r[0])
			m.Deref(r[1])
			o.Refs = append(reserve(m, o.Refs, 1), r[1])
		}
	case "RemoveListener(Listener@)":
		return func(m *Machine, _ *Words, r *Refs) { m.dropListeners(m.Deref(r[0]), r[1].Object().Same) }
	case "Clear()":
		return func(m *Machine, _ *Words, r *Refs) { m.Deref(r[0]).Refs = nil }
	case "get_listenerCount()":
		return func(m *Machine, w *Words, r *Refs) { w.SetInt(len(m.Deref(r[0]).Refs)) }
	case "Emit(T)":
		return func(m *Machine, w *Words, r *Refs) {
			o, dead := m.Deref(r[0]), false
			for _, listener := range o.Refs {
				if listener.Object().Orphaned() {
					dead = true
					continue
				}
				words, refs := m.Frame()
				pass(Argument(t.Elem, words, 0, refs, 1), Argument(t.Elem, w, 0, r, 1))
				m.Invoke(listener.Object())
			}
			if dead {
				m.dropListeners(o, (*Object).Orphaned)
			}
		}
	}
	return nil
}

// Orphaned reports whether a function handle has lost its function to a reload,
// or is a method of a node that was freed.
func (o *Object) Orphaned() bool {
	receiver := o.Receiver()
	return o.function == 0 || receiver != nil && receiver.Host != nil && receiver.Host.Gone()
}

func (m *Machine) dropListeners(o *Object, drop func(*Object) bool) {
	m.charge(refSize * len(o.Refs))
	o.Refs = slices.DeleteFunc(slices.Clone(o.Refs), func(r Ref) bool { return drop(r.Object()) })
}
