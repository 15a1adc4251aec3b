// Package scenery draws a scene that is being edited. It keeps a world in step with
// the scene's tree, node by node, and loads and draws through the runtime, so what it
// shows is what a game would. Only meshes, lights and skies are in that world, and
// nothing in it runs. It knows no widget.
//
// A frame costs what changed. A [Scenery] serves the goroutine of its renderer.
package scenery

import (
	"context"
	"log/slog"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Scenery is the world of one scene.
type Scenery struct {
	scene    *compose.Scene
	ctx      context.Context
	stop     context.CancelFunc
	renderer *render.Renderer
	library  *asset.Library
	world    *world.World
	stage    *stage.Stage
	assembly *world.Assembly
	grid     *gpu.Pipeline

	outlined []world.Node
	lighting stage.Lighting
	// litFor is what the lighting was chosen for.
	litFor lit
}

// lit is what makes a player choose the lighting anew.
type lit struct{ lights, sky, loaded bool }

// New returns the scenery of a scene as it is. wake is called on any goroutine when Update has work.
func New(scene *compose.Scene, renderer *render.Renderer, catalog vfs.Catalog, wake func()) *Scenery {
	s := &Scenery{scene: scene, renderer: renderer}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.library = asset.New(vfs.Until(s.ctx, catalog), asset.Options{Renderer: renderer, Wake: wake})
	types := world.NewTypes(resource.NewRegistry())
	stage.Register(types)
	s.world = world.New(types, s.library)
	world.Provide(s.world, slog.New(slog.DiscardHandler))
	s.stage, s.assembly = stage.New(s.world), s.world.Assemble()
	s.Follow(compose.Change{Set: slices.Collect(scene.Root().Tree())})
	return s
}

// Close releases all that it holds of its renderer.
func (s *Scenery) Close() {
	s.stop()
	s.world.Close()
	s.stage.Close()
	s.library.Close()
	if s.grid != nil {
		s.grid.Destroy()
	}
}

// Follow takes a change of the tree.
func (s *Scenery) Follow(change compose.Change) {
	outline := change.Shape
	for _, n := range change.Set {
		var parent resource.NodeID
		if n.Parent != nil {
			parent = n.Parent.ID
		}
		placed := n.Placed()
		if n.Has(resource.NodeCamera) { // Its effects would be loaded, and no view looks through it.
			placed.Properties = placed.Properties.With("effects", resource.Value{})
		}
		was := outlines(s.assembly.Node(n.ID))
		made, _ := s.assembly.Set(placed, parent) // The cook reports a bad field.
		// A mesh whose properties changed is a new one.
		outline = outline || world.Get[stage.Mesh](made) != nil && !outlines(made) && (was || n.Selected())
	}
	for _, n := range change.Gone {
		s.assembly.Remove(n.ID)
	}
	if s.world.Sync(); outline {
		s.Outline()
	}
}

func outlines(n world.Node) bool {
	m := world.Get[stage.Mesh](n)
	return m != nil && m.Selected
}

// Outline marks the meshes at and below the selected nodes. Round the whole scene it would say nothing.
func (s *Scenery) Outline() {
	mark := func(n world.Node, on bool) bool {
		m := world.Get[stage.Mesh](n)
		if m == nil || m.Selected == on {
			return false
		}
		m.Selected = on
		m.Changed(n)
		return true
	}
	for _, n := range s.outlined {
		mark(n, false)
	}
	s.outlined = s.outlined[:0]
	for _, top := range s.scene.Selection() {
		for n := range s.assembly.Node(top.ID).Tree() {
			if mark(n, true) {
				s.outlined = append(s.outlined, n)
			}
			if top.Parent == nil {
				break
			}
		}
	}
}

// Reload switches to a catalog in which some assets differ.
func (s *Scenery) Reload(catalog vfs.Catalog, changed []resource.GUID) {
	s.library.Reload(vfs.Until(s.ctx, catalog), changed...)
}

// Update takes in what has loaded, and reports whether that may have changed the picture.
func (s *Scenery) Update() (changed bool) {
	version := s.Version()
	s.library.Update()
	return version != s.Version()
}

// Version changes whenever something has loaded that may change a picture.
func (s *Scenery) Version() uint64 {
	return s.library.Version() + s.library.Residency().Changes
}

// Eye returns the camera that a game would start with, if the scene has one.
func (s *Scenery) Eye() (camera render.Camera, found bool) {
	eye := s.stage.Eye()
	if !eye.Alive() {
		return camera, false
	}
	return world.Get[stage.Camera](eye).View(eye), true
}

// Loading returns how far loading has come, and whether any is under way.
func (s *Scenery) Loading() (done float32, loading bool) {
	p := s.library.Progress()
	return p.Fraction(), !p.Idle()
}

// Streaming reports whether finer detail is on its way.
func (s *Scenery) Streaming() bool { return s.library.Residency().Fetching > 0 }

// Faults returns why assets failed to load, or nil.
func (s *Scenery) Faults() error { return s.library.Faults() }

// Node returns a node of the tree as the world has it.
func (s *Scenery) Node(n *compose.Node) world.Node { return s.assembly.Node(n.ID) }

// World returns the world, for reading.
func (s *Scenery) World() *world.World { return s.world }

// Stands returns where a node is, and whether it shows, at less cost than the tree can.
func (s *Scenery) Stands(n *compose.Node) (at space.Vec, visible bool) {
	made := s.assembly.Node(n.ID)
	return made.World().Origin(), made.Visible()
}

// Bounds returns a box round the meshes at and below some nodes, and round those of the nodes that have none.
func (s *Scenery) Bounds(nodes ...*compose.Node) space.Box {
	all := space.EmptyBox()
	for _, n := range nodes {
		made := s.assembly.Node(n.ID)
		if box := s.stage.BoundsOf(made); box.Empty() {
			all = all.With(made.World().Origin())
		} else {
			all = all.With(box.Min).With(box.Max)
		}
	}
	return all
}

// Overview is [stage.Stage.Overview].
func (s *Scenery) Overview() space.Box { return s.stage.Overview() }

// View is one picture to draw.
type View struct {
	Viewport *render.Viewport
	Camera   render.Camera
	Grid     bool
	Outline  render.Outline
}

// Draw draws views with what has loaded. With finish it first waits for all of it, and for all detail.
func (s *Scenery) Draw(finish bool, views ...View) (err error) {
	if s.grid == nil {
		if s.grid, err = s.renderer.Device().NewCompute(gridCode); err != nil {
			return err
		}
	}
	if finish {
		if err := s.library.Wait(s.ctx); err != nil {
			return err
		}
	}
	_, loading := s.Loading()
	now := lit{world.Of[stage.Light](s.world).Len() > 0, world.Of[stage.Sky](s.world).Len() > 0, s.litFor.loaded || !loading}
	if now != s.litFor || s.lighting.Exposure == 0 {
		s.lighting, s.litFor = s.stage.Lighting(new(gizmo.Home()).View().Transform), now
	}
	snapshot := &render.Snapshot{NoWait: !finish, Sky: s.lighting.Sky, Lights: slices.Clone(s.lighting.Lights)}
	s.stage.AppendTo(snapshot)
	for _, v := range views {
		view := render.View{Viewport: v.Viewport, Camera: v.Camera, Still: finish, Pick: true, Outline: v.Outline}
		if view.Camera.Exposure = s.lighting.Exposure; v.Grid {
			view.Camera.Effects = []render.Effect{&grid{s.grid, v.Camera}}
		}
		if seen, found := s.Eye(); found { // Light is judged as the game's camera will show it.
			view.Camera.Exposure, view.Camera.ToneMap = view.Camera.Exposure*seen.Exposure, seen.ToneMap
		}
		snapshot.Views = append(snapshot.Views, view)
	}
	if finish {
		if err := s.library.Settle(s.ctx, snapshot); err != nil {
			return err
		}
	}
	return s.renderer.Render(snapshot)
}

// Pick returns the mesh that a point of a viewport's last picture shows, or nil, and the place on it.
func (s *Scenery) Pick(v *render.Viewport, l *gizmo.Lens, at gizmo.Point) (n *compose.Node, place space.Vec, err error) {
	if v == nil || !v.Drawn() {
		return nil, place, nil
	}
	width, height := v.Size()
	x, y := int(at.X/l.Size.X*float32(width)), int(at.Y/l.Size.Y*float32(height))
	id, err := v.Pick(x, y)
	if n = s.scene.Node(s.world.At(id).ID()); n == nil || err != nil {
		return nil, place, err
	}
	distance, err := v.PickDistance(x, y, l.Camera)
	middle := gizmo.Point{X: (float32(x) + 0.5) / float32(width) * l.Size.X, Y: (float32(y) + 0.5) / float32(height) * l.Size.Y}
	return n, l.At(middle, distance), err
}
