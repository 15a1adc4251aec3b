package cook_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/nav"
	"github.com/gibbon-engine/gibbon/vfs"
)

const navMesh = "content/main.navmesh.gres"

func (g *game) addNavMesh() {
	fixture.Check(g.t, g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.New(ctx, "", resource.TypeNavMesh, "main")
	}))
	g.set(navMesh, "level="+mainScene)
	g.set(mainScene, "nodes.root.components.navigation.mesh="+navMesh)
	g.set("project", "start="+mainScene)
}

func TestANavMeshIsBakedAgainJustWhenWhatItReadsChanges(t *testing.T) {
	g := shipyard(t)
	g.addNavMesh()
	g.set(mainScene, "nodes.ship.scene=source/ship.gltf", "nodes.floor.type=collider", "nodes.floor.size=[9,1,9]")
	var bakes int
	options := cook.Options{Cookers: around(resource.TypeNavMesh, func(ctx context.Context, job *cooker.Job, inner func(context.Context, *cooker.Job) ([]byte, error)) ([]byte, error) {
		bakes++
		return inner(ctx, job)
	})}
	g.cookWith(options)
	l, first := g.live(cook.LiveOptions{})
	before, text := cooked(t, first.Catalog, navMesh), g.read(mainScene)
	reshaped, moved := hull, mast
	reshaped.Shape, moved.At = 5, 3
	for _, step := range []struct {
		name  string
		do    func()
		bakes int
	}{
		{"a texture", func() { g.write("source/wood.png", fixture.PNG(3)) }, 0},
		{"a mesh of a placed scene", func() { g.write("source/ship.gltf", fixture.GLTF(reshaped, mast)) }, 1},
		{"a node of a placed scene", func() { g.write("source/ship.gltf", fixture.GLTF(reshaped, moved)) }, 1},
		{"a move", func() { fixture.Check(t, g.mv("content/ship", "content/boat")) }, 0},
		{"the agent", func() { g.set(navMesh, "radius=0.3") }, 1},
		{"a collider", func() { g.set(mainScene, "nodes.floor.size=[12,1,9]") }, 1},
	} {
		step.do()
		changed := changedPaths(g.refresh(l))
		bakes = 0
		if g.cookWith(options); bakes != step.bakes || strings.Contains(changed, navMesh) != (step.bakes > 0) {
			t.Errorf("%s: %d bakes, and a running game is told of %q", step.name, bakes, changed)
		}
	}
	g.matchesClean(cook.Options{})
	if bytes.Equal(before, cooked(t, l.Current().Catalog, navMesh)) {
		t.Error("a running game still has the first bake")
	}
	g.write(mainScene, []byte("{ oops"))
	equal(t, changedPaths(g.refresh(l)), "")
	g.write(mainScene, text)
	equal(t, changedPaths(g.refresh(l)), navMesh+" "+mainScene)
}

func TestAnEditBakesOnlyTheTilesThatItTouches(t *testing.T) {
	g := shipyard(t)
	g.addNavMesh()
	g.set(navMesh, "cell=0.1")
	g.set(mainScene, "nodes.floor.type=collider", "nodes.floor.size=[36,1,36]", "nodes.crate.type=collider", "nodes.crate.translation=[0,1,0]")
	var tiles atomic.Int64
	options := cook.Options{Cookers: around(resource.TypeNavMesh, func(ctx context.Context, job *cooker.Job, inner func(context.Context, *cooker.Job) ([]byte, error)) ([]byte, error) {
		recall := job.Recall
		job.Recall = func(name [sha256.Size]byte, do func() ([]byte, error)) ([]byte, error) {
			return recall(name, func() ([]byte, error) { tiles.Add(1); return do() })
		}
		return inner(ctx, job)
	})}
	damage := func() {
		for name, data := range fixture.Snapshot(t, g.cache.Dir) {
			fixture.Write(t, filepath.Join(g.cache.Dir, name), append([]byte(data[:len(data)-1]), ^data[len(data)-1]))
		}
	}
	l, _ := g.live(cook.LiveOptions{Options: options})
	for i, step := range []struct {
		edit   string
		before func()
		tiles  int64
	}{
		{"nodes.crate.size=[1,2,1]", nil, 9},
		{"nodes.lamp.type=light", nil, 0},
		{"nodes.ball.type=dynamic-body", nil, 0},
		{"nodes.ball.components.collider.shape=sphere", nil, 0},
		{"nodes.crate.translation=[2,1,0]", nil, 1},
		{"nodes.crate.translation=[12,1,0]", nil, 2},
		{"nodes.a.type=collider", nil, 1},
		{"nodes.lamp.translation=[0,3,0]", damage, 9},
		{"nodes.lamp.translation=[0,4,0]", nil, 0},
	} {
		if g.set(mainScene, step.edit); step.before != nil {
			step.before()
		}
		if i%2 == 0 { // A running game and a cook share their tiles.
			cooked(t, g.refresh(l).Catalog, navMesh)
		}
		g.cookWith(options)
		if baked := tiles.Swap(0); baked != step.tiles {
			t.Errorf("%s: %d tiles were baked, want %d", step.edit, baked, step.tiles)
		}
		g.matchesClean(cook.Options{})
	}
	for i := range options.Cookers {
		options.Cookers[i].Version++
	}
	g.cookWith(options)
	equal(t, tiles.Load(), 9)
}

func TestAModsNavMeshIsBakedOverTheGamesGeometry(t *testing.T) {
	g := newGame(t)
	fixture.Check(t, os.CopyFS(g.Abs("source"), os.DirFS(testenv.Corpus(t, "kit", "models"))))
	g.sync()
	g.set(mainScene, "nodes.a.scene=source/platform-large.glb", "nodes.b.scene=source/brick.glb", "nodes.b.translation=[0,0.5,0]")
	g.set("project", "start="+mainScene)

	// The modder has only the guid of the game's level, which places other scenes in turn.
	mod, level := newGame(t), strings.Split(string(g.read(mainScene)), `"`)[5]
	mod.addNavMesh()
	mod.write(mainScene, []byte(strings.Replace(string(mod.read(mainScene)), `"root"`, `"s": {"scene": {"$ref": "`+level+`"}}, "root"`, 1)))
	way := func() float32 {
		g.cook()
		if result := mod.cookWith(cook.Options{Base: g.release()}); len(result.Diagnostics) > 0 {
			t.Errorf("the mod's cook says %v", result.Diagnostics)
		}
		build := fixture.Must(vfs.Open(mod.Abs("build")))
		defer build.Close()
		var mesh resource.CookedNavMesh
		fixture.Must(resource.Unpack(cooked(t, build, navMesh), &mesh))
		var m nav.Map
		m.Add(&mesh, space.Identity())
		path, complete := m.Path(nil, space.Vec{-1.7, 0.5, 0}, space.Vec{1.7, 0.5, 0})
		if !complete {
			t.Fatalf("the way ends early: %v", path)
		}
		return nav.Length(path)
	}
	if length := way(); length < 3.8 || length > 4.5 {
		t.Errorf("the way round the game's brick is %v long", length)
	}
	g.set(mainScene, "nodes.b.translation=[0,9,0]")
	if length := way(); length > 3.41 {
		t.Errorf("after the game's brick was lifted, the way is %v long", length)
	}

	// A scene that is damaged in the game's bundle is not taken for one that the game lacks.
	bundle := filepath.Join(g.release(), "game.gpkg")
	data := fixture.Read(t, bundle)
	data[bytes.LastIndex(data, []byte("platform-large.scene.gres"))]++
	fixture.Write(t, bundle, data)
	mod.fail(cook.Options{Base: bundle}, "gpkg.damaged", "game.gpkg")
}

func TestAWayIsFoundOverTheKitsPlatforms(t *testing.T) {
	g := newGame(t)
	fixture.Check(t, os.CopyFS(g.Abs("source"), os.DirFS(testenv.Corpus(t, "kit", "models"))))
	g.sync()
	g.addNavMesh()
	for id, node := range map[string][2]string{
		"a": {"platform-large", "0,0,0"}, "b": {"platform-medium", "4,0.25,0"}, "c": {"platform-grass-large-round", "7.5,0.5,0"},
		"d": {"brick", "0,0.5,0"}, "e": {"platform-large", "0,3,-2"},
	} {
		g.set(mainScene, "nodes."+id+".scene=source/"+node[0]+".glb", "nodes."+id+".translation=["+node[1]+"]")
	}
	_, r := g.live(cook.LiveOptions{})
	var mesh resource.CookedNavMesh
	_, err := resource.Unpack(cooked(t, r.Catalog, navMesh), &mesh)
	fixture.Check(t, err)
	var m nav.Map
	m.Add(&mesh, space.Identity())
	path, complete := m.Path(nil, space.Vec{-1.7, 0.5, 0}, space.Vec{8, 1, 0})
	if length := nav.Length(path); !complete || length < 10 || length > 11 || math.Abs(float64(path[len(path)-1][1]-1)) > 0.15 {
		t.Errorf("the way round the brick is %v, %v long", path, length)
	}
	if _, complete := m.Path(nil, path[0], space.Vec{0, 3.5, -2}); complete {
		t.Error("there is a way to the platform above")
	}
	m.Add(&mesh, space.Compose(space.Vec{-5, 0, 0}, space.Turn(space.Vec{1: 1}, math.Pi), space.Vec{1, 1, 1}))
	if path, complete := m.Path(nil, path[0], space.Vec{-3.3, 0.5, 0}); !complete || len(path) != 2 {
		t.Errorf("the way over the bevelled edges of two levels is %v", path)
	}
}
