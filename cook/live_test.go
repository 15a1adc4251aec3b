package cook_test

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

func (g *game) live(options cook.LiveOptions) (*cook.Live, *cook.Round) {
	options.Cache = g.cache
	l, err := cook.NewLive(g.t.Context(), g.Project, options)
	fixture.Check(g.t, err)
	return l, g.refresh(l)
}

func (g *game) refresh(l *cook.Live) *cook.Round {
	g.t.Helper()
	r, err := l.Refresh(g.t.Context())
	fixture.Check(g.t, err)
	return r
}

func changedPaths(r *cook.Round) string {
	var paths []string
	for _, guid := range r.Changed {
		if e := r.State.Index.Get(guid); e != nil {
			paths = append(paths, e.Path)
		} else {
			paths = append(paths, "gone")
		}
	}
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

func cooked(t *testing.T, c vfs.Catalog, name string) []byte {
	t.Helper()
	a, err := vfs.Lookup(c, name)
	fixture.Check(t, err)
	data, err := a.Read()
	fixture.Check(t, err)
	return data
}

func TestLiveRoundsListWhatChanged(t *testing.T) {
	g := shipyard(t)
	l, first := g.live(cook.LiveOptions{})
	before, text := cooked(t, first.Catalog, wood), g.read(mainScene)
	scene := first.State.Index.At(mainScene).GUID
	for _, step := range []struct {
		name         string
		do           func()
		changed, new string
	}{
		{"nothing", func() {}, "", ""},
		{"a source", func() { g.write("source/wood.png", fixture.PNG(3)) }, wood, ""},
		{"a broken source", func() { g.write("source/wood.png", []byte("no")) }, "", "source/wood.png"},
		{"still broken", func() {}, "", ""},
		{"mended", func() { g.write("source/wood.png", fixture.PNG(4)) }, wood, ""},
		{"a move", func() { fixture.Check(t, g.mv("content/spare.texture.gres", "content/other.texture.gres")) }, "", ""},
		{"a removal", func() { fixture.Check(t, g.rm("content/other.texture.gres")) }, "gone", ""},
		{"a broken resource", func() { g.write(mainScene, []byte("{ oops")) }, "", mainScene},
		{"still broken", func() {
			if _, err := l.Current().Catalog.Find(resource.Ref{GUID: scene}); err == nil || !strings.Contains(err.Error(), mainScene) {
				t.Errorf("the broken scene gives %v", err)
			}
		}, "", ""},
		{"restored", func() { g.write(mainScene, text) }, mainScene, ""},
		{"broken settings", func() { g.write("gibbon.json", []byte("{")) }, "", "gibbon.json"},
	} {
		step.do()
		r := g.refresh(l)
		if got := changedPaths(r); got != step.changed || (len(r.New) > 0) != (step.new != "") || step.new != "" && !strings.HasSuffix(r.New[0].File, step.new) {
			t.Errorf("%s: changed %q, and said %v", step.name, got, r.New)
		}
	}
	if bytes.Equal(before, cooked(t, l.Current().Catalog, wood)) || !bytes.Equal(before, cooked(t, first.Catalog, wood)) {
		t.Error("each round's catalog must give that round's texture")
	}
}

func TestLiveCatalogIsNotCaughtOutByASave(t *testing.T) {
	g := shipyard(t)
	l, first := g.live(cook.LiveOptions{})
	g.write("source/wood.png", fixture.PNG(3))
	g.sync()
	if got := cooked(t, first.Catalog, wood); changedPaths(l.Current()) != wood || !bytes.Equal(got, cooked(t, l.Current().Catalog, wood)) {
		t.Error("an asset that changed before it was ever cooked must come from a new round")
	}
}

func TestLiveCooksInParallelAndOnce(t *testing.T) {
	g := shipyard(t)
	g.Workers = 2
	var both sync.WaitGroup
	var runs atomic.Int32
	both.Add(2)
	_, r := g.live(cook.LiveOptions{Options: cook.Options{Cookers: around(resource.TypeTexture,
		func(ctx context.Context, job *cooker.Job, inner func(context.Context, *cooker.Job) ([]byte, error)) ([]byte, error) {
			if runs.Add(1) <= 2 {
				both.Done()
				both.Wait()
			}
			return inner(ctx, job)
		})}})
	var askers sync.WaitGroup
	for i := range 8 {
		askers.Go(func() {
			if _, err := vfs.Lookup(r.Catalog, []string{wood, "content/spare.texture.gres"}[i%2]); err != nil {
				t.Error(err)
			}
		})
	}
	askers.Wait()
	equal(t, runs.Load(), 2)
}

func TestLiveAssetsStayReadableAfterTheirMemoryHasGone(t *testing.T) {
	g := shipyard(t)
	g.write("source/wood.png", fixture.Encode(fixture.Image(1, 256, 256), png.NoCompression))
	_, r := g.live(cook.LiveOptions{})
	a, err := vfs.Lookup(r.Catalog, wood)
	fixture.Check(t, err)
	want := cooked(t, r.Catalog, wood)
	time.Sleep(1100 * time.Millisecond)
	runtime.GC()
	if got, err := a.Read(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("read %d bytes of %d: %v", len(got), len(want), err)
	}
}

func TestLoadsOutsideTheCookedSetNameTheRootToAdd(t *testing.T) {
	g := shipyard(t)
	g.write("source/raft.gltf", fixture.GLTF(fixture.Object{Name: "Log", Shape: 3}))
	var notes []diag.Diagnostic
	options := cook.LiveOptions{Note: func(d diag.Diagnostic) { notes = append(notes, d) }}
	l, _ := g.live(options)
	l.CheckRoots()
	load := func(source string) string {
		top, err := l.Current().State.Resolve("", source)
		fixture.Check(t, err)
		graph := l.Current().State.Graph()
		for _, e := range graph.Entries(graph.From(top).Nodes) {
			cooked(t, l.Current().Catalog, e.GUID.String())
		}
		return top.Path
	}
	load("source/ship.gltf")
	raft := load("source/raft.gltf")
	if load("source/raft.gltf"); len(notes) != 1 || notes[0].Code != "root.outside" || !strings.Contains(notes[0].Remedy, raft) {
		t.Fatalf("want one warning that names %s, got %v", raft, notes)
	}
	g.set("project", `roots=["`+raft+`"]`)
	l, _ = g.live(options)
	l.CheckRoots()
	load("source/raft.gltf")
	equal(t, len(notes), 1)
}

func TestLiveWatchFollowsSavesAndLeavesTheProjectUnlocked(t *testing.T) {
	g := shipyard(t)
	rounds := make(chan *cook.Round, 100)
	l, _ := g.live(cook.LiveOptions{Round: func(r *cook.Round) { rounds <- r }})
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- l.Watch(ctx) }()
	await := func(path string) {
		t.Helper()
		for timeout := time.After(time.Minute); ; {
			select {
			case r := <-rounds:
				if strings.Contains(changedPaths(r), path) {
					return
				}
			case <-timeout:
				t.Fatalf("no round has %s", path)
			}
		}
	}
	g.write("source/wood.png", fixture.PNG(3))
	await(wood)
	g.set(wood, "maxSize=4")
	await(wood)
	for seed := range 2 {
		g.write("source/new/deep/flag.png", fixture.PNG(5+seed))
		await("content/new/deep/flag.texture.gres")
	}
	if cancel(); !errors.Is(<-ended, context.Canceled) {
		t.Error("Watch must end with its context")
	}
}
