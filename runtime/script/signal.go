package script

import (
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// maxConnections is how many one script may have at once.
const maxConnections = 1 << 16

// A connection has a script's function called for a node's signal.
type connection struct {
	from       world.Node
	signal     string
	handler    *vm.Object
	disconnect func()
}

// end disconnects, and is true so that it can stand in a test for removal.
func (c *connection) end() bool {
	c.disconnect()
	return true
}

type signalHost struct{ world.Signal }

func (*signalHost) Gone() bool { return false }

func (s *System) signalObject(signal world.Signal) vm.Ref {
	o := vm.Allocate(s.machine.EngineClass(scriptapi.Signal))
	o.Host = &signalHost{signal}
	return o.Ref()
}

// A receiver is the method that a connection's call names, and what it takes of a signal.
type receiver struct {
	method vm.Function
	takes  string
}

// arguments returns what a method that a connection calls may take, the most wanted last.
func arguments() []string {
	return []string{"", "Node@", "const string &in", "string", "float", "Signal@"}
}

// Receive calls the method that the connection names or, without one, OnSignal.
func (c *Script) Receive(n world.Node, signal world.Signal) {
	if c.class == nil {
		return
	}
	s := c.system
	to, known := c.class.receivers[signal.Call]
	if !known {
		to = receiver{c.class.signal, "Signal@"}
		for _, takes := range arguments() {
			if f := s.machine.Method(c.object.Type, signal.Call, "void("+takes+")"); f != 0 {
				to = receiver{f, takes}
			}
		}
		c.class.receivers[signal.Call] = to
	}
	if to.method == 0 {
		s.unheard(n, c, signal)
		return
	}
	argument := vm.Text(signal.Text)
	switch to.takes {
	case "Signal@":
		argument = s.signalObject(signal)
	case "Node@":
		argument = s.objectOf(signal.Node).Ref()
	}
	w, r := s.machine.Frame()
	w.SetFloat(0, float32(signal.Number))
	r[1] = argument
	c.run(to.method)
}

// unheard reports a call that nothing on the node can have meant.
func (s *System) unheard(n world.Node, c *Script, signal world.Signal) {
	for t, component := range n.Components() {
		if _, hears := component.Interface().(world.Receiver); hears && t.Name != resource.NodeScript {
			return
		}
	}
	if !slices.Contains([]string{"show", "hide", "remove"}, signal.Call) {
		s.report(n, "a signal is not received", fmt.Errorf("%s has no void %.100s(), nor one that takes a float, a string, a Node@ or a Signal@", c.Class, signal.Call))
	}
}

func (s *System) connect(m *vm.Machine, from world.Node, signal string, handler *vm.Object) {
	owner := s.running
	if receiver := handler.Receiver(); receiver != nil && hostOf(receiver) != nil && !hostOf(receiver).Gone() {
		owner = hostOf(receiver)
	}
	if n := len(owner.connections); n == cap(owner.connections) || n >= maxConnections {
		m.Spend(n)
		owner.connections = slices.DeleteFunc(owner.connections, func(c *connection) bool { return !c.from.Alive() })
	}
	if m.Spend(engineSteps + len(owner.connections)/16); len(owner.connections) >= maxConnections {
		m.Exceed("a script may have %d connections", maxConnections)
	}
	c := &connection{from: from, signal: signal, handler: handler}
	c.disconnect = from.Connect(signal, func(signal world.Signal) { s.deliver(owner, c, signal) })
	owner.connections = append(owner.connections, c)
}

func (s *System) deliver(owner *nodeHost, c *connection, signal world.Signal) {
	script := s.scripts.Get(owner.node)
	if c.handler.Orphaned() || owner.stopped || script != nil && script.class != nil && script.class.stopped {
		return
	}
	running := s.running
	s.running = owner
	err := s.machine.Protect(func() {
		_, r := s.machine.Frame()
		r[1] = s.signalObject(signal)
		s.machine.Invoke(c.handler)
	})
	switch s.running = running; {
	case err == nil:
	case script != nil && script.class != nil:
		s.stop(owner, script.class, script.object.Type, err)
	default:
		c.end()
		s.report(signal.From, "a handler of "+signal.Name+" is disconnected", err)
	}
}

// signalMethod returns a method of nodes.
func (s *System) signalMethod(name string) vm.Native {
	emit := func(fill func(m *vm.Machine, signal *world.Signal, w *vm.Words, r *vm.Refs)) vm.Native {
		var signal world.Signal // Here, so that no call allocates it.
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			m.Spend(engineSteps)
			signal = world.Signal{Name: r[1].Text()}
			fill(m, &signal, w, r)
			living(m, r[0]).node.Emit(signal)
		}
	}
	switch name {
	case "Emit(string,string)":
		return emit(func(_ *vm.Machine, signal *world.Signal, _ *vm.Words, r *vm.Refs) { signal.Text = r[2].Text() })
	case "Emit(string,float)":
		return emit(func(_ *vm.Machine, signal *world.Signal, w *vm.Words, _ *vm.Refs) {
			signal.Number = float64(w.Float(0))
		})
	case "Emit(string,Node@)":
		return emit(func(m *vm.Machine, signal *world.Signal, _ *vm.Words, r *vm.Refs) { signal.Node = optional(m, r[2]) })
	case "Connect(string,SignalHandler@)":
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
			s.connect(m, living(m, r[0]).node, kept(m, r[1], maxName), m.Deref(r[2]))
		}
	case "Disconnect(string,SignalHandler@)":
		return func(m *vm.Machine, _ *vm.Words, r *vm.Refs) {
			from, handler := hostOf(m.Deref(r[0])).node, m.Deref(r[2])
			owners := []*nodeHost{s.running, &s.outside}
			if receiver := handler.Receiver(); receiver != nil && hostOf(receiver) != nil {
				owners = append(owners, hostOf(receiver))
			}
			for _, owner := range owners {
				m.Spend(len(owner.connections))
				owner.connections = slices.DeleteFunc(owner.connections, func(c *connection) bool {
					return c.from == from && c.signal == r[1].Text() && c.handler.Same(handler) && c.end()
				})
			}
		}
	}
	return nil
}

func (s *System) signalFunction(name string) vm.Native {
	get := func(do func(signal *world.Signal, w *vm.Words) vm.Ref) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) { r[0] = do(&m.Deref(r[0]).Host.(*signalHost).Signal, w) }
	}
	switch name {
	case "get_name()":
		return get(func(signal *world.Signal, _ *vm.Words) vm.Ref { return vm.Text(signal.Name) })
	case "get_text()":
		return get(func(signal *world.Signal, _ *vm.Words) vm.Ref { return vm.Text(signal.Text) })
	case "get_from()":
		return get(func(signal *world.Signal, _ *vm.Words) vm.Ref { return s.objectOf(signal.From).Ref() })
	case "get_node()":
		return get(func(signal *world.Signal, _ *vm.Words) vm.Ref { return s.objectOf(signal.Node).Ref() })
	case "get_number()":
		return get(func(signal *world.Signal, w *vm.Words) vm.Ref {
			w.SetFloat(0, float32(signal.Number))
			return vm.Ref{}
		})
	}
	return nil
}
