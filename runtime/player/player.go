// Package player plays a scene: in a window, into a PNG file, or without drawing.
// It is all of gibbon-player, as a library for `gibbon run` and for games that
// build a player of their own.
//
// A capture depends on no clock, so the same assets on the same driver give the
// same file. Runs share no state, but a run with a window needs the main
// goroutine on macOS.
package player

import (
	"bytes"
	"context"
	"errors"
	"image/png"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/scene"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Run plays a scene of a catalog. Cancelling ctx closes a window as the user
// would, and is an error anywhere else.
func Run(ctx context.Context, catalog vfs.Catalog, o Options) error {
	if err := o.Validate(); err != nil {
		return err
	}
	id, err := chooseScene(catalog, o.Scene)
	if err != nil {
		return err
	}
	o.Size = o.Size.orDefault()
	g := &game{Options: o, catalog: catalog, id: id}
	switch {
	case o.NoRender:
		return g.play(ctx, nil, g.runHeadless)
	case o.Capture == "" && sdl.HasDisplay():
		return g.playInWindow(ctx)
	case o.Capture == "" && o.Frames == 0:
		return diag.Errorf("player.display", "there is no display to open a window on").Fix("use --capture FILE.png, or --no-render")
	}
	renderer, err := render.New(nil)
	if err != nil {
		return graphicsFault(err)
	}
	return errors.Join(g.play(ctx, renderer, g.runHeadless), graphicsFault(renderer.Close()))
}

func graphicsFault(err error) error { return diag.Failures(diag.List(err, "player.graphics")) }

func chooseScene(catalog vfs.Catalog, name string) (resource.GUID, error) {
	if name != "" {
		a, err := vfs.Lookup(catalog, name)
		return a.Ref.GUID, err
	}
	if start := catalog.Start(); !start.IsZero() {
		return start, nil
	}
	return resource.GUID{}, diag.Errorf("player.start", "what is mounted has no start scene").
		Fix("choose one with --scene, or run `gibbon set project start=REF` and cook again")
}

// A game is one run of the player.
type game struct {
	Options
	catalog vfs.Catalog
	id      resource.GUID

	renderer *render.Renderer // nil with NoRender
	view     render.View
	scene    *scene.Scene
	camera   scene.Orbit
	lighting scene.Lighting
	snapshot render.Snapshot
}

// play loads the scene, runs a loop over it, and unloads it.
func (g *game) play(ctx context.Context, renderer *render.Renderer, loop func(context.Context) error) (err error) {
	if g.renderer = renderer; renderer != nil {
		if g.view.Viewport, err = renderer.NewViewport(g.Size.Width, g.Size.Height); err != nil {
			return graphicsFault(err)
		}
		defer g.view.Viewport.Destroy()
	}
	assets := asset.New(g.catalog, asset.Options{Renderer: renderer})
	defer assets.Close()
	if g.Assets != nil {
		g.Assets(assets)
	}
	if g.scene, err = scene.Load(ctx, assets, g.id); err != nil {
		return err
	}
	if renderer != nil {
		g.camera = g.scene.Camera(g.Size.aspect())
		g.lighting = g.scene.Lighting(g.camera.Transform)
	}
	defer func() {
		if g.snapshot.Scene != nil {
			g.snapshot.Scene.Destroy()
		}
	}()
	return loop(ctx)
}

// frame takes a snapshot of the scene and, given a renderer, draws it.
func (g *game) frame() error {
	s := &g.snapshot
	g.view.Camera = g.camera.Camera
	g.view.Camera.Exposure = g.lighting.Exposure
	*s = render.Snapshot{
		Scene: s.Scene, Lights: append(s.Lights[:0], g.lighting.Lights...),
		Sky: g.lighting.Sky, Views: append(s.Views[:0], g.view),
	}
	g.scene.AppendTo(s)
	if g.renderer == nil {
		return nil
	}
	return graphicsFault(g.renderer.Render(s))
}

func (g *game) runHeadless(ctx context.Context) error {
	for range max(g.Frames, 1) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := g.frame(); err != nil {
			return err
		}
	}
	if g.Capture == "" {
		return nil
	}
	picture, err := g.view.Viewport.Capture()
	if err != nil {
		return graphicsFault(err)
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return err
	}
	return disk.Replace(disk.OS{}, g.Capture, file.Bytes())
}
