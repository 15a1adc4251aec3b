package script

import (
	"errors"
	"fmt"

	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Script is the component that gives a node a class of the project's scripts.
type Script struct {
	resource.ScriptUse
	system *System `gibbon:",service"`
	// object, host and class are nil until the class has been constructed.
	object *vm.Object
	host   *nodeHost
	class  *class
	// started is set once the world has called Start, and readied once OnReady has run.
	started, readied bool
}

// A class is what the engine calls of a script's class. A hook is zero unless the script overrides it.
type class struct {
	update, tick, late, ready, signal, destroy vm.Function
	// unmade is set where it was stopped in a constructor, so that no more are run.
	stopped, unmade bool
	exceeded        int // How often its scripts have run into a limit.
	receivers       map[string]receiver
}

func (s *System) classOf(t *vm.Type) *class {
	if s.classes[t] == nil {
		hook := func(name, signature string) vm.Function {
			if f := s.machine.Method(t, name, signature); f != s.machine.Method(s.node, name, signature) {
				return f
			}
			return 0
		}
		s.classes[t] = &class{
			update: hook("OnUpdate", "void(float)"), tick: hook("OnPhysicsTick", "void(float)"), late: hook("OnLateUpdate", "void(float)"),
			ready: hook("OnReady", "void()"), signal: hook("OnSignal", "void(Signal@)"), destroy: hook("OnDestroy", "void()"),
			receivers: map[string]receiver{},
		}
	}
	return s.classes[t]
}

// nodeClass returns the script's class of a name, or nil if no node can have it.
func (s *System) nodeClass(name string) *vm.Type {
	if t := s.machine.Type(name); t != nil && t.Is(s.node) && !t.Abstract {
		return t
	}
	return nil
}

// Init constructs the class, and then gives its fields their stored values.
func (c *Script) Init(n world.Node) {
	s := c.system
	if s == nil || c.Class == "" || !s.ready() {
		return
	}
	t := s.nodeClass(c.Class)
	if t == nil {
		s.report(n, "a script cannot start", fmt.Errorf("there is no class %.100s that derives from %s and is not abstract", c.Class, scriptapi.Node))
		return
	}
	if s.addBase(n, t); s.classOf(t).unmade {
		return
	}
	o := s.objectOf(n)
	host, class, running := hostOf(o), s.classOf(t), s.running
	host.detached, host.stopped, s.running = false, false, host
	err := s.machine.Protect(func() {
		s.machine.Reset(o, t)
		s.machine.Initialize(o)
		s.apply(n, o, c.Fields, nil)
	})
	if s.running = running; err != nil {
		s.stop(host, class, t, err)
		class.unmade = class.stopped
		return
	}
	c.object, c.host, c.class = o, host, class
}

// addBase gives a node the component that its script's class derives from, if it lacks it.
func (s *System) addBase(n world.Node, t *vm.Type) {
	if component := s.componentOf(t.EngineBase()); component != nil && !component.Get(n).IsValid() {
		if _, err := component.Add(n, resource.Value{}); err != nil {
			s.report(n, "a script lacks its "+component.Name, err)
		}
	}
}

// Start calls OnReady.
func (c *Script) Start(world.Node) {
	if c.started = true; c.class != nil && !c.class.stopped {
		c.readied = true
		c.call(c.class.ready, 0)
	}
}

// FixedUpdate calls OnPhysicsTick.
func (c *Script) FixedUpdate(_ world.Node, dt float32) {
	if c.class != nil && c.class.tick != 0 {
		c.call(c.class.tick, dt)
	}
}

// Update calls OnUpdate.
func (c *Script) Update(_ world.Node, dt float32) {
	if c.class != nil && c.class.update != 0 {
		c.call(c.class.update, dt)
	}
}

// LateUpdate calls OnLateUpdate.
func (c *Script) LateUpdate(_ world.Node, dt float32) {
	if c.class != nil && c.class.late != 0 {
		c.call(c.class.late, dt)
	}
}

// Stop calls OnDestroy. Handles to the script still reach its fields afterwards.
func (c *Script) Stop(n world.Node) {
	if c.readied {
		c.call(c.class.destroy, 0)
	}
	if c.detach(); c.system != nil && int(n.Index()) < len(c.system.objects) {
		if o := c.system.objects[n.Index()]; o != nil && !o.Type.Engine { // Its constructor may have failed.
			hostOf(o).detach()
		}
	}
}

func (c *Script) detach() {
	if c.host != nil {
		c.host.detach()
	}
	c.object, c.host, c.class, c.readied = nil, nil, nil, false
}

// call runs a method that takes a float or nothing.
func (c *Script) call(f vm.Function, dt float32) {
	w, _ := c.system.machine.Frame()
	w.SetFloat(0, dt)
	c.run(f)
}

// run calls a method whose arguments are in the machine's frame.
func (c *Script) run(f vm.Function) {
	s, o, host, class := c.system, c.object, c.host, c.class
	if f == 0 || host.stopped || class.stopped {
		return
	}
	_, r := s.machine.Frame()
	running := s.running
	r[0], s.running = o.Ref(), host
	err := s.machine.Call(f)
	if s.running = running; err != nil {
		s.stop(host, class, o.Type, err)
	}
}

// maxExceeded is how many scripts of a class may run into a limit before the rest
// are stopped too: a thousand copies of one endless loop would hold the game for minutes.
const maxExceeded = 3

func (s *System) stop(host *nodeHost, class *class, t *vm.Type, err error) {
	host.stopped = true
	who := "one "
	if fault, ok := errors.AsType[*vm.Fault](err); ok && fault.Limit {
		if class.exceeded++; class.exceeded >= maxExceeded {
			class.stopped, who = true, "every "
		}
	}
	s.report(host.node, who+t.Name+" is stopped", err)
}

// Properties returns the present values of the class's properties, as a scene
// would store them. It is absent for a script that is not running.
func (c *Script) Properties() resource.Value {
	if c.object == nil {
		return resource.Value{}
	}
	return encodeObject(c.object, 0)
}
