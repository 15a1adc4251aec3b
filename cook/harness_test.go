package cook_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// game is a project under test, with a cache of its own.
type game struct {
	*project.Project
	t     *testing.T
	cache *cache.Cache
}

var derived = []string{project.LocalDir, project.BuildDir}

func newCache(t *testing.T) *cache.Cache { return cache.New(t.TempDir()) }

func newGame(t *testing.T) *game {
	p, err := project.Init(t.TempDir(), project.Options{Disk: disktest.Quick{}}, project.InitOptions{})
	fixture.Check(t, err)
	return &game{p, t, newCache(t)}
}

var (
	hull = fixture.Object{Name: "Hull", Shape: 1, At: 1, Image: "wood.png"}
	mast = fixture.Object{Name: "Mast", Shape: 2, At: 2}
)

const (
	mainScene = "content/main.scene.gres"
	wood      = "content/wood.texture.gres"
)

// shipyard returns a project, not yet cooked, whose start scene is a model with an image.
func shipyard(t *testing.T) *game {
	g := newGame(t)
	g.write("source/wood.png", fixture.PNG(1))
	g.write("source/spare.png", fixture.PNG(2))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast))
	g.sync()
	g.set("project", "start=source/ship.gltf")
	return g
}

// clone returns a fresh checkout with an empty cache.
func (g *game) clone() *game {
	other := &game{&project.Project{Root: g.t.TempDir(), Options: g.Options}, g.t, newCache(g.t)}
	g.files().Restore(g.t, other.Root)
	return other
}

func (g *game) files() fixture.Files { return fixture.Snapshot(g.t, g.Root, derived...) }

func (g *game) build() fixture.Files { return fixture.Snapshot(g.t, g.Abs(project.BuildDir)) }

func (g *game) write(name string, data []byte) { fixture.Write(g.t, g.Abs(name), data) }

func (g *game) read(name string) []byte { return fixture.Read(g.t, g.Abs(name)) }

func (g *game) remove(name string) { fixture.Check(g.t, os.RemoveAll(g.Abs(name))) }

func (g *game) session(do func(context.Context, *project.Session) (*project.Changes, error)) error {
	s, err := g.Lock(g.t.Context())
	if err != nil {
		return err
	}
	_, err = do(g.t.Context(), s)
	return errors.Join(err, s.Close())
}

func (g *game) importing(options project.ImportOptions) error {
	return g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) { return s.Import(ctx, options) })
}

func (g *game) sync() {
	g.t.Helper()
	fixture.Check(g.t, g.importing(project.ImportOptions{}))
}

func (g *game) trySet(ref string, texts ...string) error {
	var list []project.Assignment
	for _, text := range texts {
		key, value, _ := strings.Cut(text, "=")
		list = append(list, project.Assignment{Key: key, Value: value})
	}
	return g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		if ref == "project" {
			return nil, s.SetProject(ctx, "", list)
		}
		return s.Set(ctx, "", ref, list)
	})
}

func (g *game) set(ref string, texts ...string) {
	g.t.Helper()
	fixture.Check(g.t, g.trySet(ref, texts...))
}

func (g *game) mv(from, to string) error {
	return g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.Move(ctx, "", []string{from}, to)
	})
}

func (g *game) cp(from, to string) error {
	return g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.Copy(ctx, "", []string{from}, to)
	})
}

func (g *game) rm(ref string) error {
	return g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.Remove(ctx, "", []string{ref})
	})
}

func (g *game) try(options cook.Options) (*cook.Result, error) {
	options.Cache = g.cache
	return cook.Cook(g.t.Context(), g.Project, options)
}

func (g *game) cookWith(options cook.Options) *cook.Result {
	g.t.Helper()
	result, err := g.try(options)
	fixture.Check(g.t, err)
	return result
}

func (g *game) cook() *cook.Result {
	g.t.Helper()
	return g.cookWith(cook.Options{})
}

// fail runs a cook that must fail with a code, say certain things, and leave the build as it was.
func (g *game) fail(options cook.Options, code diag.Code, says ...string) {
	g.t.Helper()
	fixture.Check(g.t, os.MkdirAll(g.Abs(project.BuildDir), 0o777))
	before := g.build()
	_, err := g.try(options)
	if !slices.ContainsFunc(diag.List(err, ""), func(d diag.Diagnostic) bool {
		return d.Code == code && !slices.ContainsFunc(says, func(text string) bool { return !strings.Contains(d.Error(), text) })
	}) {
		g.t.Fatalf("want %s saying %q, got %v", code, says, err)
	}
	if diff := g.build().Diff(before); diff != nil {
		g.t.Errorf("a failed cook changed %v", diff)
	}
}

// matchesClean checks the build against a cook of a fresh checkout on one worker.
func (g *game) matchesClean(options cook.Options) {
	g.t.Helper()
	clean := g.clone()
	clean.Workers, options.Frozen = 1, true
	clean.cookWith(options)
	if diff := g.build().Diff(clean.build()); diff != nil {
		g.t.Fatalf("%v differ from a clean cook's", diff)
	}
}

// release copies the build away, and returns where.
func (g *game) release() string {
	dir := g.t.TempDir()
	g.build().Restore(g.t, dir)
	return dir
}

// served returns all that a stack of mounts gives a player.
func served(t *testing.T, names ...string) fixture.Files {
	t.Helper()
	m, err := vfs.Open(names...)
	fixture.Check(t, err)
	defer m.Close()
	files := fixture.Files{"start": m.Start().String()}
	for a, err := range m.Assets("") {
		fixture.Check(t, err)
		data, err := a.Read()
		fixture.Check(t, err)
		files[a.Path] = fmt.Sprint(a.Ref, a.Type, resource.HashOf(data))
	}
	return files
}

// holds returns the stems of the files that a bundle has of its own.
func holds(t *testing.T, file string) string {
	t.Helper()
	var names []string
	for path := range served(t, file) {
		if path != "start" {
			names = append(names, strings.TrimSuffix(filepath.Base(path), resource.Extension))
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// around returns the stock cookers with the one for a type wrapped.
func around(typ string, wrap func(ctx context.Context, job *cooker.Job, inner func(context.Context, *cooker.Job) ([]byte, error)) ([]byte, error)) []cooker.Cooker {
	cookers := cook.StockCookers()
	for i, c := range cookers {
		if c.Type == typ {
			cookers[i].Cook = func(ctx context.Context, job *cooker.Job) ([]byte, error) { return wrap(ctx, job, c.Cook) }
		}
	}
	return cookers
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
