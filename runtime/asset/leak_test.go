package asset_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// holdings is what an unloaded level must not have added to.
type holdings struct {
	assets, goroutines, slots int
	gpuBytes, streamed        int64
}

func TestHundredsOfLoadsOfALevelLeakNothing(t *testing.T) {
	// So many that what a new thread or decoder takes once, up to 50 KB, stays within the allowance.
	const loads, perLoad = 400, 320
	b := assettest.New(t)
	nodes := `"lost": {"type": "mesh", "mesh": @gone}, "lamp": {"type": "light"}`
	for i := range 2 {
		asset.AddWall(b, fmt.Sprint("wall", i), 256)
		nodes += fmt.Sprintf(`, "wall%d": {"type": "mesh", "mesh": @wall%[1]d, "translation": [%[1]d, 0, 0]}`, i)
	}
	for i := range 20 {
		b.Paint(fmt.Sprint("paint", i), byte(i), 0, 0)
		b.Square(fmt.Sprint("square", i), fmt.Sprint("paint", i))
		b.Scene(fmt.Sprint("prop", i), fmt.Sprintf(`"a": {"type": "mesh", "mesh": @square%d}`, i))
		nodes += fmt.Sprintf(`, "prop%d": {"scene": @prop%[1]d, "translation": [0, %[1]d, -1]}`, i)
	}
	b.Scene("start", nodes)

	rendertest.Use(t)
	r, err := render.New(nil)
	fixture.Check(t, err)
	defer func() { fixture.Check(t, r.Close()) }()
	viewport, err := r.NewViewport(16, 16)
	fixture.Check(t, err)
	defer viewport.Destroy()
	library := asset.New(b.Mount(), asset.Options{Renderer: r})
	defer library.Close()
	types := world.NewTypes(resource.NewRegistry())
	stage.Register(types)
	w := world.New(types, library)
	defer w.Close()
	s := stage.New(w)
	defer s.Close()

	camera := render.Camera{Transform: space.Compose(space.Vec{0, 0, 2}, [4]float32{3: 1}, space.Vec{1, 1, 1}), FOV: 1, Near: 0.1, Exposure: 1}
	snapshot := func() *render.Snapshot {
		library.Update()
		w.Update(0.01)
		shot := &render.Snapshot{Views: []render.View{{Viewport: viewport, Camera: camera, Without: render.Antialiasing | render.Occlusion | render.Shadows}}}
		s.AppendTo(shot)
		return shot
	}
	measure := func() holdings {
		return holdings{library.Len(), runtime.NumGoroutine(), r.Device().Bound(), r.AssetBytes(), library.Residency().Bytes}
	}
	var loaded holdings
	// visit loads the level and unloads it. One time in three it leaves before all has arrived.
	visit := func(n int) (holdings, int64) {
		root, err := w.Load(t.Context(), assettest.Ref("start"), world.LoadOptions{})
		fixture.Check(t, err)
		if n%3 != 2 {
			fixture.Check(t, w.Wait(t.Context()))
			shot := snapshot()
			fixture.Check(t, library.Settle(t.Context(), shot))
			fixture.Check(t, r.Render(shot))
			loaded = measure()
		}
		snapshot()
		root.Remove()
		snapshot()
		fixture.Check(t, r.Render(snapshot()))
		fixture.Check(t, r.Finish())
		library.Rest()
		var stats runtime.MemStats
		if n == 9 || n == 9+loads {
			runtime.GC()
			runtime.GC() // Pools take two.
			runtime.ReadMemStats(&stats)
		}
		return measure(), int64(stats.HeapAlloc)
	}
	var before, after holdings
	var heapBefore, heapAfter int64
	for n := range 10 {
		before, heapBefore = visit(n)
	}
	for n := range loads {
		after, heapAfter = visit(10 + n)
	}
	t.Logf("loaded: %+v; unloaded, before and after: %+v and %+v; the heap grew by %d bytes", loaded, before, after, heapAfter-heapBefore)
	if loaded.slots < before.slots+22 || loaded.gpuBytes < before.gpuBytes+1<<20 {
		t.Error("the level was not loaded")
	}
	// A worker that has just ended may still be counted.
	after.goroutines = max(after.goroutines-1, before.goroutines)
	if after != before || after.assets != 0 || after.streamed != 0 || heapAfter-heapBefore > loads*perLoad {
		t.Error("something leaked")
	}
}
