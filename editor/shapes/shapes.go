// Package shapes is what a viewport shows of the parts of a scene that draw nothing:
// the reach of lights, colliders, splines and navmeshes, with handles that edit them.
// It knows no widget.
//
// It keeps a world of just the nodes that show, so the shapes are the runtime's own,
// and the cost is that of the selection. A [Set] serves the goroutine of its scene.
package shapes

import (
	"context"
	"log/slog"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/nav"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/spline"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The most nodes at and below the selection whose shapes show, and the most selected ones that have handles.
const (
	MaxShown   = 256
	MaxHandled = 8
)

// Overlays says what shows of nodes that are not selected.
type Overlays struct{ Colliders, Navmesh bool }

// Set is the shapes of one scene.
type Set struct {
	scene    *compose.Scene
	ctx      context.Context
	stop     context.CancelFunc
	library  *asset.Library
	overlays Overlays

	types    *world.Types
	world    *world.World
	assembly *world.Assembly
	// held holds the nodes that are in the world, and shown those among them that are at or below the selection.
	held  map[*compose.Node]bool
	shown []*compose.Node
	// stale is set while the world is to be made anew.
	stale bool
}

// New returns the shapes of a scene. wake is called on any goroutine when Update has work.
func New(scene *compose.Scene, catalog vfs.Catalog, wake func()) *Set {
	s := &Set{scene: scene, stale: true}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.library = asset.New(vfs.Until(s.ctx, catalog), asset.Options{Wake: wake})
	return s
}

// Close ends its reading.
func (s *Set) Close() {
	if s.stop(); s.world != nil {
		s.world.Close()
	}
	s.library.Close()
}

// Show chooses the overlays.
func (s *Set) Show(o Overlays) {
	if o != s.overlays {
		s.overlays, s.types, s.stale = o, nil, true
	}
}

// Select takes another selection.
func (s *Set) Select() { s.stale = true }

// Reload switches to a catalog in which some assets differ.
func (s *Set) Reload(catalog vfs.Catalog, changed []resource.GUID) {
	s.library.Reload(vfs.Until(s.ctx, catalog), changed...)
}

// Follow takes a change of the tree.
func (s *Set) Follow(change compose.Change) {
	for i := 0; i < len(change.Set) && !s.stale; i++ {
		if n := change.Set[i]; change.Shape || !s.held[n] && (s.overlaid(n) || n.Selected() && hasShape(n)) {
			s.stale = true
		} else if s.held[n] {
			s.set(n)
		}
	}
	s.stale = s.stale || change.Shape
}

// Update takes in changes and what has loaded, and reports whether anything has loaded.
func (s *Set) Update() (arrived bool) {
	if s.stale {
		s.build()
	}
	version := s.library.Version()
	s.library.Update()
	s.world.Sync()
	return version != s.library.Version()
}

// Loading reports whether a mesh or a navmesh is on its way.
func (s *Set) Loading() bool { return !s.library.Progress().Idle() }

// Faults returns why meshes or navmeshes failed to load, or nil.
func (s *Set) Faults() error { return s.library.Faults() }

// World returns the world for [physics.Lines] and [nav.Lines], as of the last Update.
func (s *Set) World() *world.World { return s.world }

func hasShape(n *compose.Node) bool {
	return slices.ContainsFunc([]string{resource.NodeCollider, resource.NodeCharacter, resource.NodeLight, resource.NodeSpline}, n.Has)
}

func (s *Set) overlaid(n *compose.Node) bool {
	return s.overlays.Colliders && (n.Has(resource.NodeCollider) || n.Has(resource.NodeCharacter)) || s.overlays.Navmesh && n.Has(resource.NodeNavigation)
}

func (s *Set) newTypes() *world.Types {
	types := world.NewTypes(resource.NewRegistry())
	physics.Register(types)
	spline.Register(types)
	world.Register[stage.Mesh](types, resource.NodeMesh) // Without a stage it loads nothing.
	world.Register[stage.Light](types, resource.NodeLight)
	if s.overlays.Navmesh {
		nav.Register(types)
	}
	return types
}

func (s *Set) build() {
	if s.types == nil {
		s.types = s.newTypes()
	}
	old := s.world
	s.world, s.held, s.shown, s.stale = world.New(s.types, s.library), map[*compose.Node]bool{}, s.shown[:0], false
	world.Provide(s.world, slog.New(slog.DiscardHandler))
	s.assembly = s.world.Assemble()
	visited := 0
	for _, top := range s.scene.Selection() {
		for n := range top.Tree() {
			if visited++; visited > MaxShown || n != top && top.Parent == nil { // The root stands for the scene, and not for all in it.
				break
			}
			if hasShape(n) && !slices.Contains(s.shown, n) {
				s.shown = append(s.shown, n)
			}
		}
	}
	for _, n := range s.shown {
		s.hold(n)
	}
	if s.overlays != (Overlays{}) {
		for n := range s.scene.Root().Tree() {
			if s.overlaid(n) {
				s.hold(n)
			}
		}
	}
	if old != nil { // Last, so that what both use stays loaded.
		old.Close()
	}
}

func (s *Set) hold(n *compose.Node) {
	if n != nil && !s.held[n] {
		s.hold(n.Parent)
		s.held[n] = true
		s.set(n)
	}
}

func (s *Set) set(n *compose.Node) {
	var parent resource.NodeID
	if n.Parent != nil {
		parent = n.Parent.ID
	}
	made, _ := s.assembly.Set(n.Placed(), parent) // The cook reports a bad field.
	c := world.Get[physics.Collider](made)
	if c != nil && !s.overlays.Colliders && !slices.ContainsFunc(s.shown, func(top *compose.Node) bool { return top.Holds(n) }) {
		world.Remove[physics.Collider](made) // It is only on the way to one that shows.
		return
	}
	if c == nil || !c.Mesh.IsZero() || c.Shape != resource.ShapeConvex && c.Shape != resource.ShapeMesh {
		return
	}
	for below := range n.Tree() { // Its shape is that of the meshes below it.
		s.hold(below)
	}
	c.Changed(made)
}

// A Role says what a line or a handle is of.
type Role uint8

// The roles.
const (
	Light Role = iota
	// Guide is a light's inner cone, or the arm of a spline's handle.
	Guide
	Collider
	Path
	Marker
	// Extend is where a spline gets another point.
	Extend
)

// A Handle is a point that can be dragged.
type Handle struct {
	Name string
	Role Role
	// Along is the line that it moves on, or zero for any way.
	At, Along space.Vec
	// Origin is where its node is.
	Origin space.Vec
	// Label is set for one that has a name of its own.
	Label string
	// Drag edits the scene so that it lies at a point, or as near as it can. It serves for a whole drag.
	Drag func(to space.Vec) error
}

// A Pen takes the lines and the handles, in the scene's space.
type Pen struct {
	Line   func(from, to space.Vec, role Role)
	Handle func(Handle)
}

// Draw gives the lines of lights and splines, and all handles, as of the last Update.
func (s *Set) Draw(pen Pen) {
	for _, n := range s.shown {
		d := drawing{Pen: pen, scene: s.scene, node: n, made: s.assembly.Node(n.ID)}
		d.Handle = func(h Handle) {
			if h.Origin = d.made.World().Origin(); n.Selected() && len(s.scene.Selection()) <= MaxHandled {
				pen.Handle(h)
			}
		}
		if c := world.Get[stage.Light](d.made); c != nil && n.Selected() {
			d.light(c.LightNode)
		}
		if c := world.Get[physics.Collider](d.made); c != nil {
			d.collider(c.Collider)
		}
		if c := world.Get[physics.Character](d.made); c != nil {
			d.character(c.Character)
		}
		if c := world.Get[spline.Spline](d.made); c != nil {
			d.spline(c)
		}
	}
}
