// Package studio shows one mesh, material, scene or animation under good light, for
// the preview and for thumbnails. It loads and draws through the runtime, so what
// it shows is what a game would. It knows no widget.
//
// A [Studio] serves the goroutine of its renderer, and a [Painter] any one goroutine.
package studio

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/anim"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Subject is what to show: a scene, a mesh, or a material on a ball.
type Subject struct {
	Type string
	Ref  resource.Ref
	// Clip, where set, is the animation that a scene starts with.
	Clip resource.Ref
}

// Shows reports whether the assets of a type have a [Subject].
func Shows(typ string) bool {
	return slices.Contains([]string{resource.TypeScene, resource.TypeMesh, resource.TypeMaterial, resource.TypeAnimation, resource.TypeSkin}, typ)
}

// SubjectOf returns what shows an item. An animation or a skin shows on a scene
// that uses it, and without one has a zero Ref. It may have to work out the graph.
func SubjectOf(l *listing.Listing, item *listing.Item) Subject {
	if item.Type != resource.TypeAnimation && item.Type != resource.TypeSkin {
		return Subject{Type: item.Type, Ref: item.Ref}
	}
	s := Subject{Type: resource.TypeScene}
	if item.Type == resource.TypeAnimation {
		s.Clip = item.Ref
	}
	for _, n := range l.Graph().Users.Edges(item.Position) {
		// The scene that it was imported with has the nodes that it names.
		if user := &l.Items[n]; user.Type == resource.TypeScene && (s.Ref.IsZero() || user.Folder == item.Folder) {
			s.Ref = user.Ref
		}
	}
	return s
}

// Studio is a world with one subject in it, a camera and a viewport.
type Studio struct {
	Viewport *render.Viewport
	Camera   stage.Orbit
	// LOD is zero to choose levels of detail by size, and otherwise one more than the level to draw.
	LOD int
	// Animator is nil unless a scene with clips is shown.
	Animator *anim.Animator

	// wanted ends, by abandon, when the subject goes or with ctx, and so does the cooking for it.
	ctx, wanted context.Context
	abandon     context.CancelFunc
	catalog     vfs.Catalog

	renderer *render.Renderer
	library  *asset.Library
	world    *world.World
	stage    *stage.Stage
	subject  Subject
	root     world.Node
	lighting stage.Lighting
	// framed is set once the subject has arrived and the camera has been placed.
	framed bool
	// builds counts the loads of the scene, and litAt is that count when the lighting was chosen.
	builds, litAt int
}

// New returns an empty studio, whose cooking ends with ctx.
// wake, which may be nil, is called on any goroutine when Update has work.
func New(ctx context.Context, renderer *render.Renderer, catalog vfs.Catalog, wake func()) (*Studio, error) {
	viewport, err := renderer.NewViewport(1, 1)
	if err != nil {
		return nil, err
	}
	s := &Studio{Viewport: viewport, renderer: renderer, ctx: ctx, catalog: catalog}
	s.wanted, s.abandon = context.WithCancel(ctx)
	s.library = asset.New(withBall{vfs.Until(s.wanted, catalog)}, asset.Options{Renderer: renderer, Wake: wake})
	types := world.NewTypes(resource.NewRegistry())
	stage.Register(types)
	anim.Register(types)
	s.world = world.New(types, s.library)
	world.Provide(s.world, slog.New(slog.DiscardHandler))
	s.stage = stage.New(s.world)
	return s, nil
}

// Close releases all that the studio holds of its renderer.
func (s *Studio) Close() {
	s.abandon()
	s.world.Close()
	s.stage.Close()
	s.library.Close()
	s.Viewport.Destroy()
}

// Reload switches to a catalog in which some assets differ. The camera stays.
func (s *Studio) Reload(catalog vfs.Catalog, changed []resource.GUID) {
	s.catalog = catalog
	s.library.Reload(withBall{vfs.Until(s.wanted, catalog)}, changed...)
}

// Show replaces the subject. One with a zero Ref empties the studio.
func (s *Studio) Show(subject Subject) {
	s.abandon()
	s.wanted, s.abandon = context.WithCancel(s.ctx)
	// Any change has the library start again what it was reading, so what the next subject shares is not lost.
	s.Reload(s.catalog, []resource.GUID{{}})
	s.root.Remove()
	s.world.Sync()
	s.subject, s.root, s.Animator, s.framed = subject, world.Node{}, nil, false
	switch mesh := resource.Default[stage.Mesh](); {
	case subject.Ref.IsZero():
	case subject.Type == resource.TypeScene:
		s.root = s.world.Place(subject.Ref, world.LoadOptions{})
		s.root.Connect(world.Loaded, func(world.Signal) { s.builds++ })
	default:
		if mesh.Mesh = subject.Ref; subject.Type == resource.TypeMaterial {
			mesh.Mesh, mesh.Materials = ballRef(), []resource.Swap{{To: subject.Ref}}
		}
		s.root = s.world.Root().AddChild("subject")
		world.Add(s.root, mesh)
	}
}

// Update takes in what has loaded, and reports whether that may have changed the picture.
func (s *Studio) Update() (changed bool) {
	version, levels, builds := s.library.Version(), s.library.Residency().Changes, s.builds
	s.library.Update()
	s.world.Sync()
	// A reload may have replaced a scene's own animator.
	if !s.root.Loading() && len(s.root.Animations()) > 0 && (s.Animator == nil || world.Get[anim.Animator](s.root) != s.Animator) {
		s.animate()
	}
	return version != s.library.Version() || levels != s.library.Residency().Changes || builds != s.builds
}

func (s *Studio) animate() {
	if s.Animator = world.Get[anim.Animator](s.root); s.Animator == nil {
		s.Animator = world.Add(s.root, resource.Default[anim.Animator]())
	}
	if !s.subject.Clip.IsZero() {
		s.Animator.PlayClip(s.subject.Clip, 0)
	}
}

// Improving reports whether drawing again would give a better picture.
func (s *Studio) Improving() bool { return s.Viewport.Settling() || s.library.Residency().Fetching > 0 }

// Loading returns how far loading has come, and whether any is under way.
func (s *Studio) Loading() (done float32, loading bool) {
	p := s.library.Progress()
	return p.Fraction(), !p.Idle() || s.root.Loading()
}

// Ready reports whether there is something to draw: the subject has arrived once.
func (s *Studio) Ready() bool {
	_, loading := s.Loading()
	return !s.subject.Ref.IsZero() && (s.framed || !loading)
}

// Faults returns why assets failed to load, or nil.
func (s *Studio) Faults() error { return s.library.Faults() }

// Bounds returns a box round what is drawn.
func (s *Studio) Bounds() space.Box { return s.stage.Bounds() }

// Framed reports whether the camera has been placed, which the first picture does.
func (s *Studio) Framed() bool { return s.framed }

// Frame has the next picture show all of the subject again.
func (s *Studio) Frame() { s.framed = false }

// Pan moves the camera and its pivot so that the subject follows a drag, given in parts of the view's height.
func (s *Studio) Pan(right, up float32) {
	c := &s.Camera
	height := 2 * c.HalfHeight
	if c.FOV > 0 {
		height = c.FOV * c.Transform.Origin().Sub(c.Pivot).Length()
	}
	by := c.Transform.Axis(0).Scale(-right * height).Add(c.Transform.Axis(1).Scale(-up * height))
	c.Transform = space.FromAxes(c.Transform.Axis(0), c.Transform.Axis(1), c.Transform.Axis(2), c.Transform.Origin().Add(by))
	c.Pivot = c.Pivot.Add(by)
}

// Draw draws into the viewport at a size, with what has loaded.
func (s *Studio) Draw(width, height int) error {
	if err := s.Viewport.Resize(width, height); err != nil {
		return err
	}
	return s.renderer.Render(s.snapshot(false))
}

func (s *Studio) snapshot(still bool) *render.Snapshot {
	width, height := s.Viewport.Size()
	if !s.framed {
		s.Camera, s.framed = s.stage.Camera(float32(width)/float32(height)), true
		s.litAt = -1
	}
	if _, loading := s.Loading(); s.litAt < 0 || s.litAt != s.builds && !loading {
		s.lighting, s.litAt = s.stage.Lighting(s.Camera.Transform), s.builds
	}
	snapshot := render.Snapshot{NoWait: !still, Sky: s.lighting.Sky, Lights: slices.Clone(s.lighting.Lights)}
	s.stage.AppendTo(&snapshot)
	view := render.View{Viewport: s.Viewport, Camera: s.Camera.Camera, LOD: s.LOD, Still: still}
	view.Camera.Exposure, view.Camera.Effects = s.lighting.Exposure, nil
	if eye := s.stage.Eye(); eye.Alive() { // Its effects come and go as shaders load.
		view.Camera.Effects = world.Get[stage.Camera](eye).View(eye).Effects
	}
	snapshot.Views = []render.View{view}
	return &snapshot
}

// Finish waits for the subject and for all the detail that it needs, and draws it still.
func (s *Studio) Finish(ctx context.Context, width, height int) error {
	if err := errors.Join(s.world.Wait(ctx), s.Viewport.Resize(width, height)); err != nil {
		return err
	}
	if s.Update(); s.Animator != nil && !s.subject.Clip.IsZero() && !s.framed {
		if err := s.library.Wait(ctx); err != nil {
			return err
		}
		s.Animator.Advance(0)
		s.Animator.Seek(s.Animator.Duration() * 0.4) // A clip's first pose is often every clip's.
	}
	snapshot := s.snapshot(true)
	if err := s.library.Settle(ctx, snapshot); err != nil {
		return err
	}
	return s.renderer.Render(snapshot)
}
