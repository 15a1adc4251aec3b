package script

import (
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A nodeHost is the engine's side of a node's object.
type nodeHost struct {
	node world.Node
	// stopped is set by a fault, and detached once the script has been taken from the node.
	stopped, detached bool
	// angles are what a script last set as the rotation, and hold while that is
	// turn. So adding to an angle goes on smoothly where a quaternion would wrap.
	angles space.Vec
	turn   space.Quat
	// connections are those that the script has made.
	connections []*connection
}

func (h *nodeHost) Gone() bool { return h.detached || !h.node.Alive() }

func (h *nodeHost) detach() {
	for _, c := range h.connections {
		c.end()
	}
	h.detached, h.connections = true, nil
}

func hostOf(o *vm.Object) *nodeHost {
	h, _ := o.Host.(*nodeHost)
	return h
}

// objectOf returns the object of a node, or nil for one that is gone. It has the
// class of the node's script, even before that is constructed.
func (s *System) objectOf(n world.Node) *vm.Object {
	if !n.Alive() {
		return nil
	}
	i, t := int(n.Index()), s.node
	if i >= len(s.objects) {
		s.objects = append(s.objects, make([]*vm.Object, i+1-len(s.objects))...)
	}
	o, c := s.objects[i], s.scripts.Get(n)
	if c != nil && c.object != nil {
		return c.object
	}
	if c != nil && s.nodeClass(c.Class) != nil {
		t = s.nodeClass(c.Class)
	}
	switch {
	case o == nil || hostOf(o).node != n || o.Type != t && !o.Type.Engine:
		// Handles to an earlier script keep their class, and so its object.
		o = vm.Allocate(t)
		o.Host, s.objects[i] = &nodeHost{node: n}, o
	case o.Type != t:
		o.Become(t)
	}
	return o
}

// living returns the host of a handle to a node that exists, or fails.
func living(m *vm.Machine, r vm.Ref) *nodeHost {
	h, ok := m.Deref(r).Host.(*nodeHost)
	if !ok || !h.node.Alive() {
		m.Fail("the node has been destroyed; IsAlive() tells")
	}
	return h
}

// optional returns the node of a handle, or the zero Node for null.
func optional(m *vm.Machine, r vm.Ref) world.Node {
	if r.Object() == nil {
		return world.Node{}
	}
	return living(m, r).node
}

// componentOf returns the component that one of the engine's classes stands for, or nil.
func (s *System) componentOf(t *vm.Type) *world.Type {
	if c := s.api.Class(t.Name); c != nil && t.Engine && c.Base == scriptapi.Node {
		return s.world.Types().Lookup(c.Registered)
	}
	return nil
}

// as returns the function that gives a node's object if the node is of a class, and otherwise nil.
func (s *System) as(t *vm.Type) func(world.Node) *vm.Object {
	component := s.componentOf(t)
	return func(n world.Node) *vm.Object {
		if component != nil && !component.Get(n).IsValid() || !t.Engine && s.scripts.Get(n) == nil {
			return nil
		}
		if o := s.objectOf(n); o != nil && (component != nil || o.Type.Is(t)) {
			return o
		}
		return nil
	}
}

// The most nodes that scripts may make in one frame, and that a world may hold when they make more.
const (
	maxMade  = 200_000
	maxNodes = 2_000_000
)

// count stops a script that makes nodes without end, as a scene that spawns itself does.
func (s *System) count(m *vm.Machine, nodes int) {
	if s.made += nodes; s.made > maxMade || s.world.Len() > maxNodes {
		m.Exceed("scripts may make %d nodes in a frame, and %d in all", maxMade, maxNodes)
	}
}

func (s *System) nodeFunction(name string, t *vm.Type) vm.Native {
	method := func(do func(m *vm.Machine, n world.Node, w *vm.Words, r *vm.Refs)) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { do(m, living(m, r[0]).node, w, r) }
	}
	related := func(to func(world.Node) world.Node) vm.Native {
		return method(func(_ *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) { r[0] = s.objectOf(to(n)).Ref() })
	}
	switch name {
	case "IsAlive()":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { w.SetBool(hostOf(m.Deref(r[0])).node.Alive()) }
	case "get_name()":
		return method(func(_ *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) { r[0] = vm.Text(n.Name()) })
	case "set_name(string)":
		return method(func(m *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) { n.SetName(kept(m, r[1], maxName)) })
	case "get_hidden()":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words, _ *vm.Refs) { w.SetBool(n.Hidden()) })
	case "set_hidden(bool)":
		return method(func(_ *vm.Machine, n world.Node, w *vm.Words, _ *vm.Refs) { n.SetHidden(w[0] != 0) })
	case "get_parent()":
		return related(world.Node.Parent)
	case "get_firstChild()":
		return related(world.Node.FirstChild)
	case "get_nextSibling()":
		return related(world.Node.NextSibling)
	case "Find(string)":
		return method(func(m *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) { r[0] = s.find(m, n, r[1].Text()) })
	case "AddChild(string)":
		return method(func(m *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) {
			s.count(m, 1)
			r[0] = s.objectOf(n.AddChild(kept(m, r[1], maxName))).Ref()
		})
	case "SetParent(Node@)":
		return method(func(m *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) {
			if m.Spend(engineSteps); !n.SetParent(living(m, r[1]).node) {
				m.Fail("a node cannot be moved below itself")
			}
		})
	case "Destroy()": // Of a node that is gone already, it does nothing.
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
			m.Spend(engineSteps)
			hostOf(m.Deref(r[0])).node.Remove()
		}
	case "GetComponent()":
		as := s.as(t)
		return method(func(_ *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) { r[0] = as(n).Ref() })
	case "AddComponent()":
		return method(func(m *vm.Machine, n world.Node, _ *vm.Words, r *vm.Refs) { r[0] = s.addComponent(m, n, t).Ref() })
	case "RemoveComponent()":
		as, component := s.as(t), s.componentOf(t)
		return method(func(m *vm.Machine, n world.Node, _ *vm.Words, _ *vm.Refs) {
			if m.Spend(engineSteps); component != nil {
				component.Remove(n)
			} else if !t.Engine && as(n) != nil {
				world.Remove[Script](n)
			}
		})
	}
	return s.signalMethod(name)
}

// engineSteps is what a call into the engine costs, where a loop of them would be slow or would pile up.
const engineSteps = 100

func (s *System) find(m *vm.Machine, below world.Node, path string) vm.Ref {
	// A search may pass every node, but most pass few; each that finds nothing has passed all below.
	found := below.Find(path)
	if m.Spend(engineSteps + len(path)); below == s.world.Root() || below.Level() == below {
		m.Spend(s.world.Len() / 4)
	}
	return s.objectOf(found).Ref()
}

// addComponent gives a node a component or a script, unless it has it.
func (s *System) addComponent(m *vm.Machine, n world.Node, t *vm.Type) *vm.Object {
	if o := s.as(t)(n); o != nil {
		return o
	}
	s.count(m, 1)
	switch component := s.componentOf(t); {
	case component != nil:
		if _, err := component.Add(n, resource.Value{}); err != nil {
			m.Fail("a %s cannot be made of its defaults: %v", t.Name, err)
		}
	case t.Kind != bytecode.Class || t.Engine || t.Abstract:
		m.Fail("%s cannot be added to a node", t.Name)
	case s.scripts.Get(n) != nil:
		m.Fail("the node has a script already, and can have only one; add a child for the other")
	default:
		world.Add(n, Script{ScriptUse: resource.ScriptUse{Class: t.Name}})
	}
	return s.objectOf(n)
}

// setMaterial has a mesh drawn with one material, or with its own again.
func (s *System) setMaterial(component *world.Type) vm.Native {
	return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
		n := living(m, r[0]).node
		var swaps []resource.Swap
		if o := r[1].Object(); o != nil {
			swaps = slices.Insert(swaps, 0, resource.Swap{To: refOf(o)})
		}
		m.Spend(engineSteps)
		componentValue(m, component, n).FieldByName("Materials").Set(reflect.ValueOf(swaps))
		component.Changed(n)
	}
}
