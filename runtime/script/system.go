// Package script runs a project's scripts on a world: it is the component that gives
// a node a class, and the engine as scripts see it.
//
// Each node has one object, which is what every handle to it points at: as a Node,
// as any of its components, as its transform or as its script. The classes of
// components and resources come from reflection on the registry; see package scriptapi.
//
// A fault stops the script of one node, and is logged with its stack. The third of
// a class to run into a limit stops them all, since the others would each take as
// long. A reload lets them go on.
//
// A System serves the goroutine of its world.
package script

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Options are what scripts get from outside the world. All may be zero. Input
// comes from the world's *input.Actions.
type Options struct {
	// Screen returns the size of the picture in pixels, and the pixels for each point.
	Screen func() (width, height int, scale float32)
	Quit   func()
	// Steps and Memory are those of [vm.Options].
	Steps, Memory int
}

// A System is the scripts of one world. Without one, as in an editor, they do not run.
type System struct {
	world    *world.World
	options  Options
	api      *scriptapi.API
	log      *slog.Logger
	profiler *profile.Profiler

	// module is loaded when the first script is met, and version is the last one tried.
	module  asset.Handle[bytecode.Module]
	version uint64
	program
	scripts *world.Store[Script]

	objects   []*vm.Object // By the index of their nodes.
	resources map[resource.GUID]*vm.Object
	data      []*resourceHost // Those that are loaded.
	// running is the node whose script was called, or outside for any other code.
	running *nodeHost
	outside nodeHost

	spawns   map[resource.GUID]*spawned
	made     int // Nodes, in this frame.
	random   *rand.Rand
	source   rand.PCG
	reported map[string]bool
	faults   int
}

// program is what belongs to one version of the scripts.
type program struct {
	machine *vm.Machine
	node    *vm.Type
	classes map[*vm.Type]*class
	links   map[string]bytecode.Link
}

// Register adds the component "script".
func Register(types *world.Types) { world.Register[Script](types, resource.NodeScript) }

// Modules is the kind of the asset that holds a project's scripts, which [ModuleRef] names.
var Modules = &asset.Kind[bytecode.Module]{Type: resource.TypeScript, Read: func(j *asset.Job) (*bytecode.Module, error) {
	cooked, err := asset.Unpack[resource.CookedScripts](j.Asset)
	if err != nil {
		return nil, err
	}
	module, err := bytecode.Decode(cooked.Bytecode)
	return module, j.Fault(err)
}}

// ModuleRef returns the reference to a project's scripts.
func ModuleRef() resource.Ref { return resource.Ref{GUID: resource.ModuleGUID(resource.TypeScript)} }

// New has the scripts of a world run. Call it after the world has its services,
// and before it loads a scene.
func New(w *world.World, options Options) *System {
	s := &System{
		world: w, options: options, log: w.Log(), profiler: world.Service[*profile.Profiler](w), scripts: world.Of[Script](w),
		resources: map[resource.GUID]*vm.Object{}, spawns: map[resource.GUID]*spawned{}, reported: map[string]bool{},
	}
	s.running, s.random = &s.outside, rand.New(&s.source)
	world.Provide(w, s)
	w.On(world.Late, func(float32) { s.endFrame() })
	return s
}

// Faults returns how many times a script has been stopped, or could not start.
func (s *System) Faults() int { return s.faults }

// Close lets go of the assets that scripts hold. Call it after closing the world.
func (s *System) Close() {
	s.module.Release()
	for _, h := range s.data {
		h.handle.Release()
	}
	for _, scene := range s.spawns {
		scene.release()
	}
}

// ready reports whether there are scripts to run. The first call waits for them.
func (s *System) ready() bool {
	if s.api == nil {
		s.api = scriptapi.Reflect(s.world.Types().Registry())
		s.module = asset.Load(s.world.Assets(), Modules, ModuleRef(), asset.High)
		_ = s.module.Wait(context.Background()) // The library has logged it.
		s.load()
	}
	return s.machine != nil
}

func (s *System) endFrame() {
	if s.made = 0; s.module.Version() != s.version && s.load() {
		s.resume()
	}
	for _, h := range s.data {
		s.refresh(h)
	}
	s.dropSpawns()
}

// load runs the newest module, or reports false and leaves all as it was.
func (s *System) load() bool {
	module := s.module.Get()
	if s.version = s.module.Version(); module == nil {
		return false
	}
	old := s.program
	machine, err := vm.New(module, vm.Options{Bind: s.bind, Roots: s.roots, Steps: s.options.Steps, Memory: s.options.Memory})
	if err == nil {
		err = s.start(machine, old.machine)
	}
	if err != nil {
		s.program = old
		s.faults++
		if old.machine == nil {
			s.log.Error("the scripts cannot start: " + err.Error())
		} else {
			s.log.Error("the last good version of the scripts stays: " + err.Error())
		}
		s.forgetStrangers()
	}
	return err == nil
}

func (s *System) start(machine, old *vm.Machine) error {
	s.program = program{machine, machine.EngineClass(scriptapi.Node), map[*vm.Type]*class{}, map[string]bytecode.Link{}}
	if s.node == nil || machine.EngineClass(scriptapi.Resource) == nil || machine.EngineClass(scriptapi.Signal) == nil {
		return errors.New("they were compiled without the engine")
	}
	for _, link := range machine.Module().Links {
		s.links[link.Path] = link
	}
	s.Profile(s.profiler)
	if old == nil {
		return machine.Start()
	}
	return machine.Adopt(old, s.applyAdded)
}

// forgetStrangers drops the objects that a version made before it failed.
func (s *System) forgetStrangers() {
	strange := func(o *vm.Object) bool { return o != nil && (s.machine == nil || !s.machine.Owns(o)) }
	for i, o := range s.objects {
		if strange(o) {
			s.objects[i] = nil
		}
	}
	for guid, o := range s.resources {
		if strange(o) {
			s.forget(guid)
		}
	}
	s.outside.connections = slices.DeleteFunc(s.outside.connections, func(c *connection) bool { return strange(c.handler) && c.end() })
}

// resume has every script run on the new version: the stopped go on, and those that could not start, start.
func (s *System) resume() {
	clear(s.reported)
	for guid, o := range s.resources {
		if h, _ := o.Host.(*resourceHost); o.Type.Engine && s.machine.Type(h.typ) != nil {
			s.forget(guid) // Its class has come since.
		}
	}
	var fresh []world.Node
	for n, c := range s.scripts.All() {
		if c.object != nil && c.object.Type.Name == c.Class && !c.object.Type.Engine {
			c.class, c.host.stopped = s.classOf(c.object.Type), false
			s.addBase(n, c.object.Type)
		} else {
			c.detach()
			fresh = append(fresh, n)
		}
	}
	for _, n := range fresh {
		if c := s.scripts.Get(n); c != nil && c.object == nil {
			c.Init(n)
		}
	}
	for n, c := range s.scripts.All() {
		if c.started && !c.readied {
			c.Start(n)
		}
	}
}

func (s *System) roots(keep func(*vm.Object)) {
	connections := func(h *nodeHost) {
		for _, c := range h.connections {
			keep(c.handler)
		}
	}
	connections(&s.outside)
	for i, o := range s.objects {
		if o == nil {
			continue
		}
		if h := hostOf(o); h.node.Alive() {
			keep(o)
			connections(h)
		} else {
			s.objects[i] = nil
		}
	}
	for _, o := range s.resources {
		keep(o)
	}
}

// report logs what went wrong for a node, unless the same has for another.
func (s *System) report(n world.Node, what string, err error) {
	s.faults++
	if text := what + ": " + err.Error(); !s.reported[text] && len(s.reported) < maxReports {
		s.reported[text] = true
		s.log.Error(text, "node", n.String())
	}
}

// maxReports is how many different faults are logged for one version of the scripts.
const maxReports = 1000

// Profile has a profiler time each call from now on, in place of the world's, or none
// if it is nil. No script may be running.
func (s *System) Profile(p *profile.Profiler) {
	switch s.profiler = p; {
	case s.machine == nil:
	case p == nil:
		s.machine.Trace(nil)
	default:
		s.machine.Trace(&tracer{profiler: p, functions: s.machine.Module().Functions})
	}
}

// tracer gives each call of a script's function a scope in the profiler.
type tracer struct {
	profiler  *profile.Profiler
	functions []bytecode.Function
	open      []profile.Scope
}

func (t *tracer) Enter(f vm.Function) { t.open = append(t.open, t.profiler.Call(t.functions[f].Name)) }

func (t *tracer) Leave() {
	t.open[len(t.open)-1].End()
	t.open = t.open[:len(t.open)-1]
}
