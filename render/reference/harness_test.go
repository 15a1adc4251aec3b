package reference_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const mainScene = "content/main.scene.gres"

// newRenderer returns one whose validation messages fail the test.
func newRenderer(t *testing.T) *render.Renderer {
	rendertest.Use(t)
	testenv.UseAddOns(t)
	r, err := render.New(nil)
	fixture.Check(t, err)
	t.Cleanup(func() { fixture.Check(t, r.Close()) })
	return r
}

// A game is a loose project that is being played.
type game struct {
	*project.Project
	t        *testing.T
	renderer *render.Renderer
	live     *cook.Live
	log      bytes.Buffer
	assets   *asset.Library
	world    *world.World
	stage    *stage.Stage
}

func newGame(t *testing.T, r *render.Renderer) *game {
	return &game{t: t, renderer: r, Project: fixture.Must(project.Init(t.TempDir(), project.Options{Disk: disktest.Quick{}}, project.InitOptions{}))}
}

func (g *game) write(name, text string) { fixture.Write(g.t, g.Abs(name), []byte(text)) }

func (g *game) edit(do func(*project.Session) (*project.Changes, error)) {
	g.t.Helper()
	s := fixture.Must(g.Lock(g.t.Context()))
	_, err := do(s)
	fixture.Check(g.t, errors.Join(err, s.Close()))
}

// bring imports files from outside the project.
func (g *game) bring(files ...string) {
	g.t.Helper()
	g.edit(func(s *project.Session) (*project.Changes, error) {
		return s.Import(g.t.Context(), project.ImportOptions{Paths: files})
	})
}

func (g *game) create(typ, name string) {
	g.t.Helper()
	g.edit(func(s *project.Session) (*project.Changes, error) { return s.New(g.t.Context(), "", typ, name) })
}

func (g *game) set(ref string, texts ...string) {
	g.t.Helper()
	var list []project.Assignment
	for _, text := range texts {
		key, value, _ := strings.Cut(text, "=")
		list = append(list, project.Assignment{Key: key, Value: value})
	}
	g.edit(func(s *project.Session) (*project.Changes, error) { return s.Set(g.t.Context(), g.Root, ref, list) })
}

// play loads the start scene.
func (g *game) play() {
	ctx := g.t.Context()
	g.live = fixture.Must(cook.NewLive(ctx, g.Project, cook.LiveOptions{Options: cook.Options{Cache: cache.New(g.t.TempDir()), Quality: cooker.Fast}}))
	catalog := fixture.Must(g.live.Read(ctx)).Catalog
	g.assets = asset.New(catalog, asset.Options{Renderer: g.renderer, Log: slog.New(slog.NewTextHandler(&g.log, nil))})
	types := world.NewTypes(g.Registry)
	stage.Register(types)
	g.world = world.New(types, g.assets)
	g.stage = stage.New(g.world)
	g.t.Cleanup(func() {
		g.world.Close()
		g.stage.Close()
		g.assets.Close()
	})
	fixture.Must(g.world.Load(ctx, resource.Ref{GUID: catalog.Start()}, world.LoadOptions{}))
	_ = g.world.Wait(ctx) // Tests look at the library's faults.
}

// reload takes up the files that have changed.
func (g *game) reload() {
	round := fixture.Must(g.live.Read(g.t.Context()))
	g.assets.Reload(round.Catalog, round.Changed...)
	g.assets.Update()
	_ = g.world.Wait(g.t.Context()) // As above.
}

// draw returns a viewport that shows the world as the player would, but for what adjust changes.
func (g *game) draw(width, height int, adjust func(*render.Snapshot, *render.View)) *render.Viewport {
	g.t.Helper()
	viewport := fixture.Must(g.renderer.NewViewport(width, height))
	g.t.Cleanup(viewport.Destroy)
	view := render.View{Viewport: viewport, Camera: g.stage.Camera(float32(width) / float32(height)).Camera, Still: true}
	lighting := g.stage.Lighting(view.Camera.Transform)
	s := &render.Snapshot{Sky: lighting.Sky, Lights: lighting.Lights}
	view.Camera.Exposure = lighting.Exposure
	g.stage.AppendTo(s)
	adjust(s, &view)
	s.Views = []render.View{view}
	fixture.Check(g.t, g.assets.Settle(g.t.Context(), s))
	fixture.Check(g.t, g.renderer.Render(s))
	return viewport
}

// plain has a view show radiance as it is, one sample a pixel.
func plain(_ *render.Snapshot, v *render.View) {
	v.Camera.Exposure, v.Camera.ToneMap, v.Without, v.LOD = 1, render.Linear, render.Antialiasing|render.Occlusion, 1
}

func keep(t *testing.T, name string, picture image.Image) {
	if dir := os.Getenv("GIBBON_PICTURES"); dir != "" {
		var file bytes.Buffer
		fixture.Check(t, png.Encode(&file, picture))
		fixture.Write(t, filepath.Join(dir, name+".png"), file.Bytes())
	}
}
