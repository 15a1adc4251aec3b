// Package bake traces the bounce light of a project's scenes, and saves it as probes.
//
// A scene is loaded as the player would load it, through the cook, but nothing in it
// runs. What [project.LitScene] leaves out of its hash is left out of the light. The
// project is locked only to import and to save, so people can work on during a bake.
// A call uses its renderer from one goroutine.
package bake

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Options says what to bake.
type Options struct {
	// Cook gives the quality, the cache and the cookers of the meshes and textures that rays meet.
	Cook cook.Options
	// Scenes names scenes as the command line does, from the folder Dir. None is all that have bounce light.
	Scenes []string
	Dir    string
	// Force bakes even those whose probes are up to date.
	Force bool
	// Renderer is what traces. With nil, one is opened if there is work for it.
	Renderer *render.Renderer
}

type baker struct {
	Options
	project *project.Project
	live    *cook.Live
	changes project.Changes
}

// Run bakes each scene whose probes are missing, stale or from an older tracer. One that
// fails does not stop the others. The changes are never nil, and list the failures too.
func Run(ctx context.Context, p *project.Project, o Options) (*project.Changes, error) {
	b := &baker{Options: o, project: p, changes: project.Changes{Added: []project.Info{}, Updated: []project.Info{}, Removed: []project.Info{}}}
	err := b.run(ctx)
	if b.Renderer != o.Renderer {
		err = errors.Join(err, b.Renderer.Close())
	}
	b.changes.Diagnostics = diag.Sorted(append(b.changes.Diagnostics, diag.List(err, "bake")...))
	return &b.changes, cmp.Or(ctx.Err(), diag.Failures(b.changes.Diagnostics))
}

func (b *baker) run(ctx context.Context) (err error) {
	if b.live, err = cook.NewLive(ctx, b.project, cook.LiveOptions{Options: b.Cook}); err != nil {
		return err
	}
	round, err := b.live.Refresh(ctx)
	if err != nil {
		return err
	}
	b.changes.Diagnostics = slices.Clone(round.Diagnostics)
	scenes, err := b.choose(round.State)
	for _, e := range scenes {
		err = errors.Join(err, diag.In(e.Path, "bake", b.scene(ctx, e.GUID)))
	}
	return err
}

// choose returns the scenes to look at, each before those that place it.
func (b *baker) choose(s *project.State) ([]*vfs.Entry, error) {
	all := s.LitScenes()
	if len(b.Scenes) == 0 {
		if len(all) == 0 {
			b.changes.Diagnostics = append(b.changes.Diagnostics, diag.Notef("bake.nothing", "no scene has bounce light").Fix(remedy))
		}
		return all, nil
	}
	var named []*vfs.Entry
	var failures error
	for _, ref := range b.Scenes {
		e, err := s.Resolve(b.Dir, ref)
		switch {
		case err != nil:
		case e.Type != resource.TypeScene:
			err = diag.Errorf("ref.type", "it is a %s, not a scene", e.Type).In(e.Path).Fix("`gibbon ls --type scene` lists the scenes")
		case !slices.Contains(all, e):
			_, err = s.LitScene(e)
			err = cmp.Or(err, error(diag.Errorf("bake.nothing", "it has no bounce light").In(e.Path).Fix(remedy)))
		}
		named, failures = append(named, e), errors.Join(failures, err)
	}
	return slices.DeleteFunc(all, func(e *vfs.Entry) bool { return !slices.Contains(named, e) }), failures
}

const remedy = "add the component, as with `gibbon set SCENE nodes.bounce.type=indirect`"

// scene bakes one scene, if it needs that.
func (b *baker) scene(ctx context.Context, guid resource.GUID) error {
	round, err := b.live.Read(ctx) // An earlier bake may have changed a scene that this one places.
	if err != nil {
		return err
	}
	e := round.State.Index.Get(guid)
	if e == nil {
		return nil
	}
	lit, err := round.State.LitScene(e)
	if err != nil || lit == nil {
		return err
	}
	if baked := round.State.Baked(lit); !b.Force && baked != nil && baked.Tracer >= render.ProbeVersion {
		return nil
	}
	if b.Renderer == nil {
		if b.Renderer, err = render.New(nil); err != nil {
			return err
		}
	}
	if !b.Renderer.CanTrace() {
		return diag.Errorf("bake.device", "%s cannot trace rays", b.Renderer.Device().Adapter.Name).
			Fix("bake on a device that can, or with Mesa's software driver, lavapipe")
	}
	field, err := b.trace(ctx, round.Catalog, lit)
	if err != nil {
		return err
	}
	session, err := b.project.Lock(ctx)
	if err != nil {
		return err
	}
	saved, err := session.SaveProbes(ctx, lit, field, render.ProbeVersion)
	b.changes.Added, b.changes.Updated = append(b.changes.Added, saved.Added...), append(b.changes.Updated, saved.Updated...)
	return errors.Join(err, session.Close())
}

// trace loads a scene, takes out what does not stand still, and returns its light.
func (b *baker) trace(ctx context.Context, catalog vfs.Catalog, lit *project.LitScene) (*resource.ProbeField, error) {
	quiet := slog.New(slog.DiscardHandler)
	assets := asset.New(catalog, asset.Options{Renderer: b.Renderer, Log: quiet})
	defer assets.Close()
	types := world.NewTypes(b.project.Registry)
	stage.Register(types)
	w := world.New(types, assets)
	world.Provide(w, quiet) // It would warn of each component that only a player needs.
	set := stage.New(w)
	defer set.Close()
	defer w.Close()
	root, err := w.Load(ctx, resource.Ref{GUID: lit.Entry.GUID}, world.LoadOptions{})
	if err != nil {
		return nil, err
	}
	root.SetTranslation(space.Vec{}) // Probes go along with the root.
	for _, id := range lit.LeftOut {
		n := root.Lookup(id)
		if world.Remove[stage.Mesh](n); world.Get[stage.Light](n) != nil {
			world.Get[stage.Light](n).Intensity = 0 // Without any light, the scene would get a studio's.
		}
	}
	for _, p := range world.Each[stage.Indirect](w) {
		p.Live = true // Earlier probes play no part, and may be damaged.
	}
	w.Sync()
	if err := w.Wait(ctx); err != nil {
		return nil, err
	}
	lighting := set.Lighting(space.Identity())
	shot := &render.Snapshot{Sky: lighting.Sky, Lights: lighting.Lights}
	set.AppendTo(shot)
	if err := cmp.Or(assets.Settle(ctx, shot), assets.Faults()); err != nil {
		return nil, err
	}
	box := set.Bounds()
	if half := space.Vec(lit.Indirect.Size).Scale(0.5); half != (space.Vec{}) {
		middle := root.Lookup(lit.Node).World().Origin()
		box = space.Box{Min: middle.Sub(half), Max: middle.Add(half)}
	}
	if box.Empty() {
		return nil, diag.Errorf("bake.nothing", "no mesh in it stands still")
	}
	grid := render.GridAround(box, lit.Indirect.Spacing)
	if err := grid.Check(); err != nil {
		return nil, diag.Errorf("limit.probes", "%v", err).At("nodes.%s", lit.Node).Fix("give the component a larger spacing, or a size")
	}
	return b.Renderer.Bake(ctx, shot, grid, lighting.Exposure*lit.Exposure, 0, func(done, total int) {
		if b.project.Progress != nil {
			b.project.Progress(project.Progress{Verb: "bake", Done: done, Total: total, Name: lit.Entry.Path})
		}
	})
}
