package world

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
)

// buildBudget is how many nodes one frame makes or readies, which takes some 0.2 ms.
const buildBudget = 512

// Loaded is the signal that a scene's root emits once all its nodes have had Init,
// after a reload too. Failed is the one for a scene that cannot be read.
const (
	Loaded = "loaded"
	Failed = "failed"
)

// LoadOptions says where a scene goes.
type LoadOptions struct {
	// Parent is the world's root if it is the zero Node. Below one that is gone, or
	// is another world's, nothing is loaded.
	Parent Node
	// Offset is added to the translation of the scene's root.
	Offset   space.Vec
	Priority asset.Priority
	// Start has the components' Start called before [Loaded] is emitted, and not in the update after it.
	Start bool
}

// A level is one loaded copy of a scene. Building it and reloading it are the same
// work: making the nodes differ from the last plan, at first none, as the next does.
type level struct {
	root   Node
	offset space.Vec
	start  bool
	handle asset.Handle[plan]
	// version is the handle's as last seen, and revision counts the plans that were built.
	version, revision uint64

	plan, last       *plan
	nodes, lastNodes []Node // by the index in the plan
	// made and readied count the nodes that each half of the work has passed.
	made, readied int
	fresh         []attachment // the components that were made
	reordered     bool
	advancing     bool // so that an Init which waits does not build its own level
}

// Place begins to load a scene beside those that are there, and returns its root
// at once. The scene is read in the background, its nodes are made over as many
// frames as that takes, and the root then emits [Loaded]. Removing the root
// unloads the scene, or cancels its loading.
func (w *World) Place(scene resource.Ref, o LoadOptions) Node {
	return w.place(scene, o).root
}

func (w *World) place(scene resource.Ref, o LoadOptions) *level {
	if o.Parent == (Node{}) {
		o.Parent = w.Root()
	}
	l := &level{offset: o.Offset, start: o.Start}
	if o.Parent.Alive() && o.Parent.w == w {
		l.root = o.Parent.AddChild("")
		l.handle = asset.Load(w.assets, w.types.scenes, scene, o.Priority)
		l.root.SetTranslation(o.Offset)
		w.facts[l.root.slot].level = l
		w.levels, w.building = append(w.levels, l), true
	}
	return l
}

// Load is [World.Place] that returns when the nodes are made. For a scene of
// which a copy is loaded, that takes no reading. The meshes and other assets that
// the nodes ask for may still be on their way: see [World.Wait]. An error names
// the file and the field, and nothing of the scene is left.
func (w *World) Load(ctx context.Context, scene resource.Ref, o LoadOptions) (Node, error) {
	l := w.place(scene, o)
	if !l.root.Alive() {
		return Node{}, w.assets.Fault(scene, errors.New("the node to load it below is not in this world"))
	}
	if err := l.handle.Wait(ctx); err != nil {
		l.handle.Release()
		w.destroy(l.root.slot)
		w.dropLevels()
		return Node{}, err
	}
	l.advance(math.MaxInt)
	return l.root, nil
}

// Preload reads a scene and keeps it, so that [World.Load] makes copies of it
// without waiting, until the result is called.
func (w *World) Preload(scene resource.Ref, priority asset.Priority) (release func()) {
	return asset.Load(w.assets, w.types.scenes, scene, priority).Release
}

// Wait finishes all loading, of scenes and of what their nodes ask for. Its only
// error is ctx's. It makes a run without a window repeatable.
func (w *World) Wait(ctx context.Context) error {
	for {
		if err := w.assets.Wait(ctx); err != nil {
			return err
		}
		if !w.build(math.MaxInt) {
			return nil
		}
	}
}

// Level returns the root of the loaded scene that made the node, or the zero Node.
func (n Node) Level() Node {
	if l := n.facts().level; l != nil {
		return l.root
	}
	return Node{}
}

// Scene returns the scene that was loaded to make the node, or zero.
func (n Node) Scene() resource.Ref {
	if l := n.facts().level; l != nil {
		return l.handle.Ref()
	}
	return resource.Ref{}
}

// Loading reports whether the node's scene is still being read or built.
func (n Node) Loading() bool {
	l := n.facts().level
	return l != nil && l.root.Alive() && (l.handle.State() == asset.Loading || l.version != l.handle.Version() || l.busy())
}

func (l *level) busy() bool { return l.plan != nil && l.readied < len(l.plan.nodes) }

func (l *level) find(id resource.NodeID) Node {
	if l.plan != nil {
		if i, ok := l.plan.index[id]; ok && l.nodes[i].Alive() {
			return l.nodes[i]
		}
	}
	return Node{}
}

// build works on the levels that need it, and reports whether any did.
func (w *World) build(budget int) (worked bool) {
	if !w.building && w.assetVersion == w.assets.Version() {
		return false
	}
	defer w.profiler.Begin("build scenes").End()
	w.building, w.assetVersion = false, w.assets.Version()
	left := budget
	for i := 0; i < len(w.levels); i++ { //nolint:intrange // The list grows meanwhile.
		left -= w.levels[i].advance(left)
	}
	w.building = w.building || left <= 0
	return left < budget
}

func (w *World) dropLevels() {
	w.levels = slices.DeleteFunc(w.levels, func(l *level) bool {
		if !l.root.Alive() {
			l.handle.Release()
		}
		return !l.root.Alive()
	})
}

// advance takes up to budget steps, and returns how many.
func (l *level) advance(budget int) (steps int) {
	if l.advancing {
		return 0
	}
	l.advancing = true
	defer func() { l.advancing = false }()
	for ; steps < budget && l.root.Alive() && (l.busy() || l.begin()); steps++ {
		if l.made < len(l.plan.nodes) {
			l.made++
			l.make(l.made - 1)
			continue
		}
		n, stored := l.nodes[l.readied], &l.plan.nodes[l.readied]
		for _, p := range stored.parts {
			l.root.w.stores[p.typ.index].initialize(n)
		}
		if l.readied++; !l.busy() {
			l.finish()
		}
	}
	return steps
}

// begin takes up a new plan, if there is one.
func (l *level) begin() bool {
	if l.version == l.handle.Version() {
		return false
	}
	l.version = l.handle.Version()
	next, w := l.handle.Get(), l.root.w
	if next == nil {
		l.root.Emit(Signal{Name: Failed, Text: l.handle.Err().Error()})
	}
	// A placed scene that was saved broken must not empty what was whole.
	if next == nil || next == l.plan || next.partial && l.plan != nil && !l.plan.partial {
		return false
	}
	if !slices.ContainsFunc(w.levels, func(other *level) bool { return other.plan == next }) {
		for _, d := range next.warnings {
			w.log.Warn(d.Error())
		}
	}
	l.last, l.lastNodes = l.plan, l.nodes
	l.plan, l.nodes, l.made, l.readied = next, make([]Node, len(next.nodes)), 0, 0
	if l.last == nil {
		w.reserve(len(next.nodes))
		return true
	}
	l.reordered = !slices.EqualFunc(l.last.nodes, next.nodes, func(a, b storedNode) bool { return a.ID == b.ID })
	for i, n := range l.lastNodes {
		if j, ok := next.index[l.last.nodes[i].ID]; ok {
			l.nodes[j] = n
		}
	}
	return true
}

// blank is what a new node is, as if a scene had stored it.
var blank = storedNode{Pose: space.Rest()}

// make makes a node, or changes in it what its scene has changed. So a reload
// leaves alone what the game has done to the rest.
func (l *level) make(i int) {
	now, n := &l.plan.nodes[i], l.nodes[i]
	switch {
	case i == 0:
		n = l.root
	case n == Node{}:
		n = l.nodes[now.Parent].AddChild("")
	case n.Alive():
		was := n.stored()
		if l.last.nodes[was.Parent].ID != l.plan.nodes[now.Parent].ID || l.reordered && n.Parent() == l.nodes[now.Parent] {
			n.SetParent(l.nodes[now.Parent])
		}
	}
	if l.nodes[i] = n; n.Alive() { // The game may have removed it, or its parent.
		l.apply(n, now)
	}
}

// apply changes in a node what differs from what was last stored for it.
func (l *level) apply(n Node, now *storedNode) {
	w := n.w
	facts := &w.facts[n.slot]
	was := facts.stored
	if was == nil {
		was = &blank
	}
	if facts.stored, facts.level = now, l; now.Name != was.Name {
		facts.name = now.Name
	}
	if now.Pose.Translation != was.Pose.Translation {
		if n.SetTranslation(now.Pose.Translation); n == l.root {
			n.SetTranslation(now.Pose.Translation.Add(l.offset))
		}
	}
	if now.Pose.Rotation != was.Pose.Rotation {
		n.SetRotation(now.Pose.Rotation)
	}
	if now.Pose.Scale != was.Pose.Scale {
		n.SetScale(now.Pose.Scale)
	}
	if now.Hidden != was.Hidden {
		n.SetHidden(now.Hidden)
	}
	if now.Matrix != was.Matrix {
		if w.flags[n.slot] &^= sheared; now.Matrix != nil {
			w.flags[n.slot] |= sheared
		}
		w.touch(n.slot)
	}
	if !slices.Equal(now.Signals, was.Signals) {
		n.disconnect(func(c *connection) bool { return c.stored })
		for _, c := range now.Signals {
			n.connect(&connection{Connection: c, stored: true})
		}
	}
	l.makeParts(n, was, now)
}

func (l *level) makeParts(n Node, was, now *storedNode) {
	for _, p := range was.parts {
		if !now.part(p.typ).IsValid() {
			n.w.stores[p.typ.index].remove(n)
		}
	}
	for _, p := range now.parts {
		if old := was.part(p.typ); !old.IsValid() || !reflect.DeepEqual(old.Interface(), p.value.Interface()) {
			s := n.w.stores[p.typ.index]
			s.put(n, p.value)
			l.fresh = append(l.fresh, attachment{n, s})
		}
	}
}

func (l *level) finish() {
	w := l.root.w
	for i, n := range l.lastNodes {
		if _, kept := l.plan.index[l.last.nodes[i].ID]; !kept {
			n.Remove()
		}
	}
	w.starting = append(w.starting, l.fresh...)
	l.last, l.lastNodes, l.fresh = nil, nil, nil
	if l.revision++; l.start {
		w.start()
	}
	l.root.Emit(Signal{Name: Loaded})
}

// Revision grows each time that the node's scene has loaded or reloaded. What keeps
// nodes that it found by id finds them again when it does.
func (n Node) Revision() uint64 {
	if l := n.facts().level; l != nil {
		return l.revision
	}
	return 0
}
