// Package world holds a running game: a tree of nodes, their transforms, the
// components on them and the signals between them.
//
// A [Node] is a handle into flat arrays. What a node does comes from components,
// which are tagged Go structs: see [Register]. A node's type is just the component
// whose properties stand beside the node's own in a scene's file.
//
// A frame is the library's Update, any number of [World.FixedUpdate], and one
// [World.Update]. Whatever is removed during a frame stays until its end. A frame
// in which nothing is added allocates nothing. A component's methods may call
// anything but the world's FixedUpdate, Update, Sync and Close.
//
// A World serves the goroutine of its asset library. Worlds share no state, so
// any number may run side by side; those that share a library share their [Types].
package world

import (
	"log/slog"
	"reflect"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/profile"
)

// A World owns nodes, and the scenes that they came from.
type World struct {
	types    *Types
	assets   *asset.Library
	services map[reflect.Type]reflect.Value
	log      *slog.Logger
	profiler *profile.Profiler

	// By slot. The root has slot 0.
	generations []uint32
	links       []link
	flags       []flag
	local       []space.Pose
	global      []space.Transform
	facts       []facts
	free        []int32
	regrafts    uint64 // counts the changes of parent

	moved, chain []int32
	onMoved      []func(Node)

	stores []*store // those of types, in their order, and then any others
	byType map[reflect.Type]*store
	// preludes and systems run before and after the components of each phase.
	preludes, systems [phases][]func(dt float32)
	// starting and leaving wait for the next update and for the frame's end. A
	// leaving entry without a store is the node itself.
	starting, leaving []attachment

	connections map[int32][]*connection
	emitting    int
	runaway     bool // until the outermost Emit returns

	levels       []*level
	assetVersion uint64
	building     bool // some level has work left
	time         float64

	paused    bool
	unpausing []*store // those of a [PauseIgnorer]
}

// An attachment is one component of one node.
type attachment struct {
	node  Node
	store *store
}

// New returns a world that holds only its root. It provides itself, the library
// and the default logger as services.
func New(types *Types, assets *asset.Library) *World {
	w := &World{
		types: types, assets: assets, services: map[reflect.Type]reflect.Value{},
		byType: map[reflect.Type]*store{}, connections: map[int32][]*connection{},
	}
	for _, t := range types.list {
		w.addStore(t.Name, t.Go)
	}
	Provide(w, w)
	Provide(w, assets)
	Provide(w, slog.Default())
	w.allocate()
	return w
}

// Provide makes a service known to the components that are added from now on. It
// goes into each of their fields of type T, exported or not, that is tagged
// `gibbon:",service"`. A field whose service nobody provides stays zero.
//
// The world itself uses a *slog.Logger and a *profile.Profiler.
func Provide[T any](w *World, service T) {
	w.services[reflect.TypeFor[T]()] = reflect.ValueOf(&service).Elem()
	w.log, w.profiler = Service[*slog.Logger](w), Service[*profile.Profiler](w)
}

// Service returns what was provided as a T, or zero.
func Service[T any](w *World) (service T) {
	if v, ok := w.services[reflect.TypeFor[T]()]; ok {
		service, _ = reflect.TypeAssert[T](v)
	}
	return service
}

// Types returns the types that the world was made with.
func (w *World) Types() *Types { return w.types }

// Assets returns the library that the world loads from.
func (w *World) Assets() *asset.Library { return w.assets }

// Log returns the logger that was provided.
func (w *World) Log() *slog.Logger { return w.log }

// Root returns the node that all others are below. It cannot be removed.
func (w *World) Root() Node { return w.node(0) }

// Len returns the number of nodes below the root.
func (w *World) Len() int { return len(w.links) - len(w.free) - 1 }

// Time returns the seconds that all updates so far add up to, without those in a pause.
func (w *World) Time() float64 { return w.time }

// A Phase is one of the passes over the components.
type Phase uint8

// The phases, in the order of a frame.
const (
	Fixed Phase = iota
	Frame
	Late
	phases
)

// On has a function called in each pass of a phase, after the components. It is
// for systems that work on many components at once.
func (w *World) On(phase Phase, system func(dt float32)) {
	w.systems[phase] = append(w.systems[phase], system)
}

// Before is [World.On] for a function that is called before the components.
func (w *World) Before(phase Phase, system func(dt float32)) {
	w.preludes[phase] = append(w.preludes[phase], system)
}

// FixedUpdate advances the components by one fixed step of dt seconds, unless the world is paused.
func (w *World) FixedUpdate(dt float32) {
	if !w.paused {
		w.run(Fixed, dt)
	}
}

// Update advances the components by a frame of dt seconds, and ends the frame.
func (w *World) Update(dt float32) {
	if !w.paused {
		w.time += float64(dt)
	}
	w.build(buildBudget)
	w.run(Frame, dt)
	w.run(Late, dt)
	w.endFrame()
}

// Sync is [World.Update] without the components: scenes arrive and reload, and
// what was removed goes, but nothing starts or moves. An editor calls it instead.
func (w *World) Sync() {
	w.build(buildBudget)
	w.endFrame()
}

func (w *World) run(phase Phase, dt float32) {
	for _, system := range w.preludes[phase] {
		system(dt)
	}
	w.start()
	for _, s := range w.stores {
		s.run(phase, dt)
	}
	for _, system := range w.systems[phase] {
		system(dt)
	}
}

// start calls Start where that is due. One of those may come here again, and then does the rest.
func (w *World) start() {
	for i := 0; i < len(w.starting); i++ { //nolint:intrange // The list grows meanwhile.
		w.starting[i].store.start(w.starting[i].node)
	}
	w.starting = w.starting[:0]
}

func (w *World) endFrame() {
	w.sweep()
	w.Flush()
}

// sweep takes out what was removed, and what that removes in turn.
func (w *World) sweep() {
	if len(w.leaving) == 0 {
		return
	}
	for i := 0; i < len(w.leaving); i++ { //nolint:intrange // The list grows meanwhile.
		if a := w.leaving[i]; a.store != nil {
			a.store.leave(a.node)
		} else if a.node.Alive() {
			w.destroy(a.node.slot)
		}
	}
	w.leaving = w.leaving[:0]
	// Without updates nothing else would empty this list.
	kept := w.starting[:0]
	for _, a := range w.starting {
		if a.node.Alive() {
			kept = append(kept, a)
		}
	}
	w.starting = kept
	w.dropLevels()
}

// Close removes every node, which stops its components and lets go of its assets.
func (w *World) Close() {
	for root := w.Root(); w.Len() > 0; w.sweep() {
		for child := range root.Children() {
			child.Remove()
		}
	}
	for _, s := range w.stores {
		s.remove(w.Root())
	}
}
