package world_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const car = `"root": {"name": "Car", "type": "probe", "speed": 5, "friend": {"$node": "a"}, "bag": {"x": [1]}},
	"a": {"name": "Wheel", "translation": [1, 0, 0], "components": {"probe": {"friend": {"$node": "root"}}, "tag": {"name": "round"}}},
	"b": {"name": "Roof"}`

func TestAPlacedSceneTakesOnlyDifferences(t *testing.T) {
	r := newRig(t, "car", car, "start", `
		"a": {"name": "Garage"},
		"one": {"scene": @car, "name": "One"},
		"two": {"scene": @car, "name": "Two", "speed": 7, "translation": [0, 5, 0], "friend": {"$node": "a"}},
		"two/a": {"components": {"tag": null, "probe": {"friend": {"$node": "one/b"}}}},
		"two/b": {"removed": true},
		"cap": {"name": "Cap", "parent": "two/a"}`)
	root := r.load("start")
	equal(t, "the tree", names(root), "Garage One(Wheel Roof) Two(Wheel(Cap))")
	one, two := root.Find("One"), root.Find("Two")
	equal(t, "the source's speed", world.Get[probe](one).Speed, 5)
	equal(t, "the override's", world.Get[probe](two).Speed, 7)
	equal(t, "the default", world.Get[probe](one.Find("Wheel")).Speed, 2)
	equal(t, "a component that is kept", *world.Get[tag](one.Find("Wheel")), tag{"round"})
	equal(t, "one that is taken out", world.Get[tag](two.Find("Wheel")), nil)
	equal(t, "the cap's place", root.Find("Two/Cap").World().Origin(), space.Vec{1, 5, 0})
	for from, to := range map[string]string{"One": "One/Wheel", "One/Wheel": "One", "Two": "Garage", "Two/Wheel": "One/Roof"} {
		n := root.Find(from)
		equal(t, "the friend of "+from, n.Resolve(world.Get[probe](n).Friend), root.Find(to))
	}
}

func TestReferencesSurviveInheritance(t *testing.T) {
	r := newRig(t, "car", car,
		"taxi", `"root": {"scene": @car, "friend": {"$node": "a"}}, "a": {"name": "Sign"}`,
		"start", `"a": {"scene": @taxi, "name": "Taxi"}`)
	taxi := r.load("start").Find("Taxi")
	wheel := taxi.Find("Wheel")
	equal(t, "the taxi's friend", taxi.Resolve(world.Get[probe](taxi).Friend), taxi.Find("Sign"))
	equal(t, "the wheel's", wheel.Resolve(world.Get[probe](wheel).Friend), taxi)
}

func TestCopiesAndWorldsShareNothing(t *testing.T) {
	r := newRig(t, "car", car)
	other := r.twin()
	first, second, elsewhere := r.load("car"), r.load("car"), other.load("car")
	world.Get[probe](first).Bag["x"][0] = 9
	first.SetTranslation(space.Vec{3, 0, 0})
	r.Update(1)
	for _, n := range []world.Node{second, elsewhere} {
		equal(t, "a list in a map", world.Get[probe](n).Bag["x"][0], 1)
		equal(t, "a wheel", n.Find("Wheel").World().Origin(), space.Vec{1, 0, 0})
	}
	equal(t, "updates of the other world", world.Get[probe](elsewhere).updates, 0)
	other.happened("init Car, init Wheel")
	equal(t, "a move to another world", first.SetParent(elsewhere), false)
}

func wide(nodes int) string {
	list := make([]string, nodes)
	for i := range list {
		list[i] = fmt.Sprintf(`"n%d": {"type": "probe", "translation": [%d, 0, 0]}`, i, i)
	}
	return strings.Join(list, ",")
}

func TestALevelArrivesOverFramesAtItsOffset(t *testing.T) {
	r := newRig(t, "car", car, "town", wide(3000)+`, "root": {"translation": [1, 0, 0]}`)
	r.load("car")
	root := r.Place(assettest.Ref("town"), world.LoadOptions{Offset: space.Vec{0, 0, 100}})
	loaded := 0
	root.Connect(world.Loaded, func(world.Signal) { loaded++ })
	if err := r.Assets().Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	frames := 0
	for ; root.Loading(); frames++ {
		equal(t, "a start before the whole level is there", strings.Contains(r.diary.take()+",", "start ,"), false)
		r.Update(0)
	}
	equal(t, "spread over frames", frames > 5 && frames < 50, true)
	equal(t, "signals", loaded, 1)
	equal(t, "nodes", r.Len(), 3+3001)
	equal(t, "a node's place", root.Lookup("n7").World().Origin(), space.Vec{8, 0, 100})
}

func TestRemovingARootCancelsItsLoading(t *testing.T) {
	for frames := range 14 {
		r := newRig(t, "town", wide(2000))
		root := r.Place(assettest.Ref("town"), world.LoadOptions{})
		for range frames {
			if err := r.Assets().Wait(t.Context()); err != nil {
				t.Fatal(err)
			}
			r.Update(0)
		}
		root.Remove()
		r.Update(0)
		r.settle()
		log := r.diary.take()
		equal(t, "stops", strings.Count(log, "stop"), strings.Count(log, "init"))
		equal(t, "nodes, components and assets", r.Len()+world.Of[probe](r.World).Len()+r.Assets().Len(), 0)
	}
}

func TestLoadingAndUnloadingLeaksNothing(t *testing.T) {
	r := newRig(t, "car", car, "town", wide(300)+`, "c": {"scene": @car, "signals": {"s": {"signal": "x", "call": "hide"}}}`)
	// A worker may still hold the last scene for a moment, so the least of ten rounds counts.
	heapAfter := func(rounds int) int64 {
		least := int64(math.MaxInt64)
		for i := range rounds {
			root := r.load("town")
			r.Update(0)
			root.Remove()
			r.Update(0)
			r.settle()
			if r.diary.take(); i >= rounds-10 {
				runtime.GC()
				runtime.GC() // A sync.Pool keeps its parsers through one collection.
				var m runtime.MemStats
				runtime.ReadMemStats(&m)
				least = min(least, int64(m.HeapAlloc))
			}
		}
		return least
	}
	before := heapAfter(12)
	if grown := heapAfter(110) - before; grown > 32<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	equal(t, "nodes and assets", r.Len()+r.Assets().Len(), 0)
}

func TestAReloadChangesOnlyWhatWasEdited(t *testing.T) {
	const start = `"c": {"scene": @car}, "z": {"name": "Stone"}`
	r := newRig(t, "car", car, "start", start)
	root := r.load("start")
	body, wheel, roof := root.Find("Car"), root.Find("Wheel"), root.Find("Roof")
	body.SetTranslation(space.Vec{9, 0, 0})
	wheel.SetScale(space.Vec{2, 2, 2})
	body.AddChild("Driver")
	root.Find("Stone").Remove()
	r.Update(0)
	r.diary.take()

	edited := `"root": {"name": "Car", "type": "probe", "speed": 5, "friend": {"$node": "a"}, "bag": {"x": [1]}},
		"a": {"name": "Wheel", "parent": "n", "translation": [2, 0, 0], "components": {"probe": {"speed": 3}}},
		"n": {"name": "Axle", "type": "probe"}`
	r.save("car", "car", edited, "start", start)
	r.happened("stop Wheel, init Axle, init Wheel, start Axle, start Wheel")
	equal(t, "the tree", names(root), "Car(Driver Axle(Wheel))")
	equal(t, "the roof", roof.Alive(), false)
	equal(t, "the same wheel", wheel.World(), space.Compose(space.Vec{11, 0, 0}, space.NoTurn(), space.Vec{2, 2, 2}))
	equal(t, "its speed", world.Get[probe](wheel).Speed, 3)
	equal(t, "its tag", world.Get[tag](wheel), nil)
	equal(t, "the state of what was not edited", world.Get[probe](body).updates, 2)

	r.save("car", "car", `"a": {"translation": "here"}`, "start", start)
	equal(t, "the tree after a bad save", names(root), "Car(Driver Axle(Wheel))")
	equal(t, "the log names the field", strings.Contains(r.log.String(), "car.scene.gres: nodes.a.translation"), true)
	r.save("car", "start", start)
	equal(t, "the tree after the placed scene was lost", names(root), "Car(Driver Axle(Wheel))")
	r.save("car", "car", car, "start", start)
	equal(t, "the tree after it is back", names(root), "Car(Driver Wheel Roof)")
}

func TestAnErrorNamesTheFileAndTheField(t *testing.T) {
	for _, c := range []struct{ inner, outer, want string }{
		{`"a": {"type": "probe", "speed": 11}`, ``, "inner.scene.gres: nodes.a.speed: 11 is not between 0 and 10"},
		{`"root": {"scale": [1, 2]}`, ``, "inner.scene.gres: nodes.root.scale: want a list of 3"},
		{`"a": {"components": {"probe": {"bag": {"x": [1, "y"]}}}}`, ``, "inner.scene.gres: nodes.a.components.probe.bag.x.1: want a number"},
		{`"a": {"type": "probe"}`, `, "p/a": {"speed": true}`, "start.scene.gres: nodes.p/a.speed: want a number"},
		{`"a": {"type": "probe", "speed": -1}`, `, "p/a": {"name": "A"}`, "inner.scene.gres: nodes.a.speed"},
		{`"a": {"type": "tag"}`, ``, "inner.scene.gres: nodes.a.type: tag can only be one of a node's components"},
		{`"a": {"type": "probe", "components": {"probe": {}}}`, ``, "inner.scene.gres: nodes.a.components.probe: the node's type is probe already"},
		{`"a": {"scene": @start}`, ``, "is placed inside itself"},
	} {
		r := newRig(t, "inner", c.inner, "start", `"p": {"scene": @inner}`+c.outer)
		_, err := r.Load(t.Context(), assettest.Ref("start"), world.LoadOptions{})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "test.gpkg") {
			t.Errorf("got %v, want %s", err, c.want)
		}
		equal(t, "nodes left", r.Len(), 0)
	}
}

func TestWhatIsMissingIsLoggedAndTheRestLoads(t *testing.T) {
	r := newRig(t, "start", `"a": {"name": "A", "scene": @lost}, "b": {"name": "B", "type": "dragon"},
		"c": {"name": "C", "signals": {"s": {"signal": "x", "to": {"$node": "nobody"}}}}`)
	equal(t, "the tree", names(r.load("start")), "A B C")
	for _, want := range []string{assettest.Ref("lost").String(), "nodes.b: this player has no node type or component", "nobody, which is not there"} {
		if !strings.Contains(r.log.String(), want) {
			t.Errorf("%q is not in the log:\n%s", want, r.log)
		}
	}
	root, failure := r.Place(assettest.Ref("lost"), world.LoadOptions{}), ""
	root.Connect(world.Failed, func(s world.Signal) { failure = s.Text })
	r.settle()
	equal(t, "a failure is signalled", strings.Contains(failure, "is not in what is mounted") && !root.Loading(), true)
}
