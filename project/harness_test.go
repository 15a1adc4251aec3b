package project_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// game is a project under test. Each of its operations is a session of its own,
// as each command is.
type game struct {
	*project.Project
	t *testing.T
}

func newGame(t *testing.T) *game {
	p, err := project.Init(t.TempDir(), project.Options{Disk: disktest.Quick{}}, project.InitOptions{})
	fixture.Check(t, err)
	return &game{p, t}
}

// clone returns a teammate's checkout.
func (g *game) clone() *game {
	other := &game{&project.Project{Root: g.t.TempDir(), Options: g.Options}, g.t}
	g.files().Restore(g.t, other.Root)
	return other
}

func (g *game) files() fixture.Files { return fixture.Snapshot(g.t, g.Root, project.LocalDir, ".git") }

func (g *game) write(name string, data []byte) { fixture.Write(g.t, g.Abs(name), data) }

func (g *game) read(name string) []byte { return fixture.Read(g.t, g.Abs(name)) }

func (g *game) remove(name string) { fixture.Check(g.t, os.RemoveAll(g.Abs(name))) }

func (g *game) rename(from, to string) {
	fixture.Check(g.t, errors.Join(os.MkdirAll(filepath.Dir(g.Abs(to)), 0o777), os.Rename(g.Abs(from), g.Abs(to))))
}

type operation func(*project.Session) (*project.Changes, error)

func (g *game) try(op operation) (*project.Changes, error) {
	g.t.Helper()
	s, err := g.Lock(g.t.Context())
	fixture.Check(g.t, err)
	changes, err := op(s)
	fixture.Check(g.t, s.Close())
	return changes, err
}

func (g *game) do(op operation) *project.Changes {
	g.t.Helper()
	changes, err := g.try(op)
	fixture.Check(g.t, err)
	return changes
}

// refuse runs an operation that must fail with a code, say certain things, and change nothing.
func (g *game) refuse(op operation, code diag.Code, says ...string) {
	g.t.Helper()
	before := g.files()
	_, err := g.try(op)
	g.want(diag.List(err, ""), code, says...)
	if diff := g.files().Diff(before); diff != nil {
		g.t.Errorf("a refusal changed %v", diff)
	}
}

func (g *game) want(list []diag.Diagnostic, code diag.Code, says ...string) {
	g.t.Helper()
	if !slices.ContainsFunc(list, func(d diag.Diagnostic) bool {
		return d.Code == code && !slices.ContainsFunc(says, func(text string) bool { return !strings.Contains(d.Error(), text) })
	}) {
		g.t.Fatalf("want %s saying %q, got %v", code, says, list)
	}
}

func (g *game) importing(options project.ImportOptions) operation {
	return func(s *project.Session) (*project.Changes, error) { return s.Import(g.t.Context(), options) }
}

func (g *game) paths(names ...string) operation {
	for i, name := range names {
		if !filepath.IsAbs(name) {
			names[i] = g.Abs(name)
		}
	}
	return g.importing(project.ImportOptions{Paths: names})
}

func (g *game) sync() *project.Changes {
	g.t.Helper()
	return g.do(g.paths())
}

func assignments(texts []string) (list []project.Assignment) {
	for _, text := range texts {
		key, value, _ := strings.Cut(text, "=")
		list = append(list, project.Assignment{Key: key, Value: value})
	}
	return list
}

func (g *game) set(ref string, texts ...string) operation {
	return func(s *project.Session) (*project.Changes, error) {
		if ref == "project" {
			return nil, s.SetProject(g.t.Context(), "", assignments(texts))
		}
		return s.Set(g.t.Context(), "", ref, assignments(texts))
	}
}

func (g *game) mv(from, to string) operation {
	return func(s *project.Session) (*project.Changes, error) {
		return s.Move(g.t.Context(), "", []string{from}, to)
	}
}

func (g *game) cp(from, to string) operation {
	return func(s *project.Session) (*project.Changes, error) {
		return s.Copy(g.t.Context(), "", []string{from}, to)
	}
}

func (g *game) rm(refs ...string) operation {
	return func(s *project.Session) (*project.Changes, error) { return s.Remove(g.t.Context(), "", refs) }
}

func (g *game) create(typ, name string) operation {
	return func(s *project.Session) (*project.Changes, error) { return s.New(g.t.Context(), "", typ, name) }
}

func (g *game) fix(copies ...string) operation {
	return func(s *project.Session) (*project.Changes, error) { return s.Fix(g.t.Context(), "", copies) }
}

func (g *game) check() (problems []diag.Diagnostic) {
	g.do(func(s *project.Session) (_ *project.Changes, err error) {
		problems, err = s.Check(g.t.Context())
		return nil, err
	})
	return problems
}

func (g *game) sound() {
	g.t.Helper()
	fixture.Check(g.t, diag.Failures(g.check()))
}

func (g *game) state() *project.State {
	s, err := g.Read(g.t.Context())
	fixture.Check(g.t, err)
	return s
}

func (g *game) header(ref string) *resource.Header {
	g.t.Helper()
	s := g.state()
	e, err := s.Resolve("", ref)
	fixture.Check(g.t, err)
	h, err := s.Header(e)
	fixture.Check(g.t, err)
	return h
}

// guids returns each resource's guid by "type/name".
func (g *game) guids() map[string]resource.GUID {
	guids := map[string]resource.GUID{}
	s := g.state()
	for i := range s.Index.Entries {
		e := &s.Index.Entries[i]
		guids[e.Type+"/"+e.Name()] = e.GUID
	}
	return guids
}

// needs returns the paths of all that a resource leads to, sorted.
func (g *game) needs(ref string) (paths []string) {
	g.t.Helper()
	s := g.state()
	e, err := s.Resolve("", ref)
	fixture.Check(g.t, err)
	for _, e := range s.Graph().Entries(s.Graph().From(e).Nodes[1:]) {
		paths = append(paths, e.Path)
	}
	slices.Sort(paths)
	return paths
}

func (g *game) resources() (paths []string) {
	for _, e := range g.state().Index.Entries {
		if e.Path != mainScene {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

const mainScene = "content/main.scene.gres"

var (
	hull = fixture.Object{Name: "Hull", Shape: 1, At: 1, Image: "wood.png"}
	mast = fixture.Object{Name: "Mast", Shape: 2, At: 2}
	sail = fixture.Object{Name: "Sail", Shape: 3, At: 3}
)

// shipyard returns a project with one imported model and its image.
func shipyard(t *testing.T) *game {
	g := newGame(t)
	g.write("source/wood.png", fixture.PNG(1))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast, sail))
	g.sync()
	return g
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func sameList(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
