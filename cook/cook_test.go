package cook_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func Example() {
	dir, _ := os.MkdirTemp("", "game")
	defer os.RemoveAll(dir)
	p, _ := project.Init(dir, project.Options{}, project.InitOptions{})
	_ = os.WriteFile(p.Abs("source/rock.png"), fixture.PNG(1), 0o666)

	options := cook.Options{All: true, Cache: cache.New(p.Abs(".gibbon/cache"))}
	for range 2 {
		result, _ := cook.Cook(context.Background(), p, options)
		fmt.Println(result.Imported, result.Cooked, result.Cached, result.Packages)
	}
	// Output:
	// 1 2 0 [build/game.gpkg]
	// 0 0 2 [build/game.gpkg]
}

type cookFunc = func(context.Context, *cooker.Job) ([]byte, error)

const shipAssets = "Hull.material Hull.mesh Mast.material Mast.mesh ship.scene wood.texture@color.opaque"

func TestOnlyWhatIsReachedShipsAndOnlyOnce(t *testing.T) {
	g := shipyard(t)
	equal(t, g.cook().Cooked, 6)
	equal(t, holds(t, g.Abs("build")), shipAssets)
	for range 3 { // With stamps that are unsure, then sure, then from the ledger alone.
		if result := g.cook(); result.Cooked != 0 || result.Cached != 6 || result.Changed {
			t.Errorf("a second cook gave %+v", result)
		}
		time.Sleep(40 * time.Millisecond)
	}
	g.matchesClean(cook.Options{})
	equal(t, g.cookWith(cook.Options{All: true}).Cooked, 2)
	equal(t, holds(t, g.Abs("build")), strings.Replace(shipAssets, "ship.scene", "main.scene ship.scene spare.texture", 1))
}

func TestMovingRecooksNothing(t *testing.T) {
	g := shipyard(t)
	g.cook()
	fixture.Check(t, errors.Join(os.Rename(g.Abs(wood), g.Abs("content/oak.texture.gres")), g.mv("content/ship", "content/boat"), g.mv("source/ship.gltf", "source/boat.gltf")))
	if result := g.cook(); result.Cooked != 0 || result.Imported != 0 {
		t.Errorf("got %+v", result)
	}
	equal(t, served(t, g.Abs("build"))["content/oak.texture@color.opaque.gres"] == "", false)
	g.matchesClean(cook.Options{})
}

func TestAnImageIsCookedOnceForEachUse(t *testing.T) {
	g := shipyard(t)
	g.set("content/ship/Mast.material.gres", "metallicRoughnessTexture="+wood, "occlusionTexture="+wood, "emissiveTexture="+wood)
	g.cookWith(cook.Options{All: true})
	if got := holds(t, g.Abs("build")); !strings.HasSuffix(got, "spare.texture wood.texture@color.opaque wood.texture@data") {
		t.Errorf("the bundle holds %s", got)
	}
}

func TestEachActionIsExplained(t *testing.T) {
	g := shipyard(t)
	g.cook()
	newer := cook.StockCookers()
	newer[0].Version++
	for _, step := range []struct {
		change  func()
		options cook.Options
		reason  string
	}{
		{func() { g.write("source/wood.png", fixture.PNG(3)) }, cook.Options{}, "its data changed"},
		{func() { g.set("project", `import=[{"match": "source/wood.*", "set": {"mips": false}}]`) }, cook.Options{}, "its properties or settings changed"},
		{func() { g.remove("build"); g.cache = newCache(t) }, cook.Options{}, "its result is no longer in the build or the cache"},
		{func() {}, cook.Options{Quality: cooker.Fast}, "the quality changed from default to fast"},
		{func() {}, cook.Options{Quality: cooker.Fast, Cookers: newer}, "its cooker or a codec changed"},
	} {
		step.change()
		ran := g.cookWith(step.options).Ran
		if last := ran[len(ran)-1]; ran[0].Path != wood || last.Reason != step.reason || len(ran) > 1 && !strings.Contains(step.reason, "cache") {
			t.Errorf("want %q, got %+v", step.reason, ran)
		}
	}
}

func TestBranchAThenBThenARunsNothing(t *testing.T) {
	g := shipyard(t)
	g.cook()
	a, first := g.files(), g.build()
	g.write("source/wood.png", fixture.PNG(3))
	g.write("source/ship.gltf", fixture.GLTF(hull))
	g.cook()
	a.Restore(t, g.Root, derived...)
	for _, lose := range []string{"nothing", project.LocalDir, project.BuildDir} {
		g.remove(lose)
		if result := g.cook(); result.Imported != 0 || result.Cooked != 0 || !maps.Equal(g.build(), first) {
			t.Errorf("having lost %s: %+v", lose, result)
		}
	}
}

func TestLineEndsCookToTheSameBytes(t *testing.T) {
	g := shipyard(t)
	g.cook()
	windows := g.clone()
	for name, data := range g.files() {
		if !strings.Contains(data, "\x00") {
			windows.write(name, []byte(strings.ReplaceAll(data, "\n", "\r\n")))
		}
	}
	windows.cookWith(cook.Options{Frozen: true})
	equal(t, maps.Equal(windows.build(), g.build()), true)
}

func TestEveryFailureIsListedAndTheBuildIsKept(t *testing.T) {
	g := shipyard(t)
	g.cook()
	sound := g.files()
	flip := func(name string) { data := g.read(name); data[len(data)-1] ^= 1; g.write(name, data) }
	for _, c := range []struct {
		spoil func()
		code  diag.Code
		says  string
	}{
		{func() { g.write("source/ship.gltf", g.read("source/ship.gltf")[:200]) }, "", "source/ship.gltf"},
		{func() { flip(wood) }, "resource.damaged", wood},
		{func() { g.write(wood, g.read(wood)[:700]) }, "resource.damaged", wood},
		{func() { g.write(wood, g.read(wood)[:70]) }, "json.syntax", wood},
		{func() { g.write("content/a.texture.gres", g.read(wood)) }, "guid.duplicate", "content/a.texture.gres: it has the same guid"},
		{func() { g.remove("content/ship/Mast.mesh.gres") }, "ref.dangling", "ship.scene.gres"},
		{func() {
			g.set("project", "roots=source/spare.png")
			g.remove("source/spare.png")
			g.remove("content/spare.texture.gres")
		}, "root.missing", "source/spare.png"},
		{func() { g.set("project", `budgets=[{"type": "mesh", "max": "100 B"}]`) }, "budget.exceeded", "Hull.mesh"},
		{func() { g.set("project", `budgets=[{"match": "content/wood.*", "each": true, "max": "10 B"}]`) }, "budget.exceeded", wood},
		{func() {
			g.set(mainScene, "nodes.Ship.scene=source/ship.gltf", "nodes.Ship/Mast.order=1")
			g.write(mainScene, bytes.Replace(g.read(mainScene), []byte(`"order": 1`), []byte(`"weights": "heavy"`), 1))
			g.set("project", "roots="+mainScene)
		}, "resource.field", "weights: want a list"},
		{func() { g.set("project", "maxBundleSize=300 B") }, "bundle.size", "maxBundleSize"},
	} {
		c.spoil()
		if c.code == "" {
			_, err := g.try(cook.Options{})
			c.code = diag.List(err, "")[0].Code
		}
		g.fail(cook.Options{}, c.code, c.says)
		g.fail(cook.Options{}, c.code, c.says) // It is not forgotten.
		sound.Restore(t, g.Root, derived...)
		equal(t, g.cook().Cooked, 0)
	}

	// The others are still tried, and need not be cooked again.
	g.cache = newCache(t)
	g.remove("build")
	flip(wood)
	flip("content/ship/Hull.mesh.gres")
	if result, err := g.try(cook.Options{}); len(diag.List(err, "")) != 2 || result.Cooked != 4 {
		t.Errorf("got %+v", result)
	}
	sound.Restore(t, g.Root, derived...)
	equal(t, g.cook().Cooked, 2)
}

func TestFrozenChangesNothing(t *testing.T) {
	g := shipyard(t)
	g.write("source/wood.png", fixture.PNG(3))
	before := g.files()
	g.fail(cook.Options{Frozen: true}, "cook.frozen", "source/wood.png")
	equal(t, maps.Equal(g.files(), before), true)
}

func TestACycleIsReportedWithItsChain(t *testing.T) {
	g := shipyard(t)
	g.set(mainScene, "nodes.Ship.scene=source/ship.gltf")
	guid := bytes.Split(g.read(mainScene), []byte(`"`))[5]
	const ship = "content/ship/ship.scene.gres"
	g.write(ship, bytes.Replace(g.read(ship), []byte(`"imported"`), fmt.Appendf(nil, `"properties": {"nodes": {"x": {"scene": {"$ref": "%s"}}}}, "imported"`, guid), 1))
	g.fail(cook.Options{}, "scene.cycle", mainScene+" -> "+ship+" -> "+mainScene)
}

func TestAnUnknownTypeShipsWithWhatItRefersTo(t *testing.T) {
	g := shipyard(t)
	guid := bytes.Split(g.read("content/spare.texture.gres"), []byte(`"`))[5]
	g.write("content/q.quest.gres", fmt.Appendf(nil, `{"gres": 1, "guid": "%s", "type": "quest", "properties": {"map": [{"$ref": "%s"}]}}`, resource.NewGUID(), guid))
	g.set("project", "start=", "roots=content/*.quest.gres")
	g.cook()
	equal(t, holds(t, g.Abs("build")), "q.quest spare.texture")
}

func TestNotesAreReplayedOnAHit(t *testing.T) {
	g := shipyard(t)
	options := cook.Options{Cookers: around(resource.TypeTexture, func(ctx context.Context, job *cooker.Job, inner cookFunc) ([]byte, error) {
		job.Notes = append(job.Notes, diag.Warningf("test.note", "look at this"))
		return inner(ctx, job)
	})}
	for i, lose := range []string{"nothing", "nothing", "nothing", project.BuildDir} {
		g.remove(lose)
		result := g.cookWith(options)
		if len(result.Diagnostics) != 1 || result.Diagnostics[0].File != wood || i > 0 && result.Cooked > 0 {
			t.Errorf("cook %d gave %+v", i, result)
		}
		time.Sleep(40 * time.Millisecond)
	}
}

func TestJobsStayWithinTheMemoryBudget(t *testing.T) {
	g := newGame(t)
	for i := range 24 {
		g.write(fmt.Sprintf("source/%d.png", i), fixture.PNG(i))
	}
	g.Workers, g.Memory = 8, 100<<20
	var mu sync.Mutex
	var running, most int
	count := func(change int) {
		mu.Lock()
		defer mu.Unlock()
		running += change
		most = max(most, running)
	}
	cookers := around(resource.TypeTexture, func(ctx context.Context, job *cooker.Job, inner cookFunc) ([]byte, error) {
		count(1)
		defer count(-1)
		time.Sleep(2 * time.Millisecond)
		return inner(ctx, job)
	})
	for estimate, allowed := range map[int64]int{25 << 20: 3, 1 << 40: 1} {
		most = 0
		cookers[0].Version, cookers[0].Memory = allowed, func(resource.Value, int64) int64 { return estimate }
		if result := g.cookWith(cook.Options{All: true, Cookers: cookers}); result.Cooked < 24 || most > allowed {
			t.Errorf("%d jobs of %d bytes ran at once", most, estimate)
		}
	}
}

func TestCancellingKeepsTheBuild(t *testing.T) {
	g := shipyard(t)
	g.cook()
	before := g.build()
	g.write("source/wood.png", fixture.PNG(3))
	ctx, cancel := context.WithCancel(t.Context())
	_, err := cook.Cook(ctx, g.Project, cook.Options{Cache: g.cache, Cookers: around(resource.TypeTexture, func(ctx context.Context, job *cooker.Job, inner cookFunc) ([]byte, error) {
		cancel()
		return inner(ctx, job)
	})})
	if !errors.Is(err, context.Canceled) || !maps.Equal(g.build(), before) {
		t.Errorf("got %v and %v", err, g.build().Diff(before))
	}
}

func TestAResourceThatChangesDuringTheCookIsNotCachedUnderItsOldKey(t *testing.T) {
	g := shipyard(t)
	g.Workers = 1
	other := g.clone()
	other.set("content/ship/Mast.material.gres", "metallic=0.5")
	before := g.files()
	g.cookWith(cook.Options{Cookers: around(resource.TypeTexture, func(ctx context.Context, job *cooker.Job, inner cookFunc) ([]byte, error) {
		other.files().Restore(t, g.Root, derived...)
		return inner(ctx, job)
	})})
	g.matchesClean(cook.Options{})
	before.Restore(t, g.Root, derived...)
	g.cook()
	g.matchesClean(cook.Options{})
}

func TestCooksAtOnceTakeTurns(t *testing.T) {
	g := shipyard(t)
	g.write("source/wood.png", fixture.PNG(3))
	twin := g.clone()
	twin.cache = g.cache
	var cooked atomic.Int64
	var all sync.WaitGroup
	for _, g := range []*game{g, g, g, twin} {
		all.Go(func() {
			result, err := g.try(cook.Options{})
			if cooked.Add(int64(result.Imported)); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	equal(t, cooked.Load(), 2)
	g.matchesClean(cook.Options{})
	twin.matchesClean(cook.Options{})
}

func TestAnotherProgramsManifestIsNotReplaced(t *testing.T) {
	g := shipyard(t)
	g.write("build/manifest.json", []byte(`{"name": "a web app"}`))
	g.fail(cook.Options{}, "cook.output", "manifest.json")
}

func TestTheLooseProjectServesWhatShips(t *testing.T) {
	g := shipyard(t)
	g.write("source/large.png", fixture.Encode(fixture.Image(1, 400, 400), png.BestSpeed))
	g.sync()
	g.set("project", "roots=content")
	g.cook()
	state, err := g.Read(t.Context())
	fixture.Check(t, err)
	m, err := cook.Mount(t.Context(), state, cook.Options{Cache: newCache(t)})
	fixture.Check(t, err)
	got := fixture.Files{"start": m.Start().String()}
	for a, err := range m.Assets("") {
		fixture.Check(t, err)
		data, err := a.Read()
		fixture.Check(t, err)
		got[a.Path] = fmt.Sprint(a.Ref, a.Type, resource.HashOf(data))
	}
	if diff := got.Diff(served(t, g.Abs("build"))); diff != nil {
		t.Errorf("%v differ", diff)
	}
	delete(got, "start")
	fixture.Check(t, fstest.TestFS(m, slices.Collect(maps.Keys(got))...))
}

func TestListingTheLooseProjectCooksNothing(t *testing.T) {
	g := shipyard(t)
	g.sync()
	state, err := g.Read(t.Context())
	fixture.Check(t, err)
	m, err := cook.Mount(t.Context(), state, cook.Options{Cache: newCache(t), Cookers: around(resource.TypeTexture, func(context.Context, *cooker.Job, cookFunc) ([]byte, error) {
		t.Error("a texture is cooked")
		return nil, errors.ErrUnsupported
	})})
	fixture.Check(t, err)
	var files []string
	fixture.Check(t, fs.WalkDir(m, ".", func(name string, _ fs.DirEntry, err error) error {
		files = append(files, name)
		return err
	}))
	equal(t, slices.Contains(files, "content/spare.texture.gres"), true)
}

func TestWatchWaitsForAHalfSavedFile(t *testing.T) {
	g := shipyard(t)
	ctx, cancel := context.WithCancel(t.Context())
	results, ended := make(chan *cook.Result, 100), make(chan error)
	go func() {
		ended <- cook.Watch(ctx, g.Project, cook.Options{Cache: g.cache, All: true}, func(r *cook.Result, _ error) { results <- r })
	}()
	equal(t, (<-results).Cooked, 8)
	// However the pause falls, the half file never becomes a resource, and the whole one does.
	whole := fixture.PNG(3)
	g.write("source/new/folder/a.png", whole[:100])
	time.Sleep(300 * time.Millisecond)
	equal(t, len(g.files()["content/new/folder/a.texture.gres"]), 0)
	g.write("source/new/folder/a.png", whole)
	await := func(wanted func(*cook.Result) bool) {
		for r := range results {
			if wanted(r) {
				return
			}
		}
	}
	await(func(r *cook.Result) bool { return r.Cooked > 0 })
	g.write("source/wood.png", nil)
	await(func(r *cook.Result) bool { return diag.Failures(r.Diagnostics) != nil })
	g.write("source/wood.png", fixture.PNG(1))
	equal(t, len((<-results).Diagnostics), 0)
	cancel()
	equal(t, errors.Is(<-ended, context.Canceled), true)
	g.matchesClean(cook.Options{All: true})
}
