package world_test

import (
	"testing"

	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// hooks is a component that does what a test says.
type hooks struct{ init, stop func(world.Node) }

func (h *hooks) Init(n world.Node) {
	if h.init != nil {
		h.init(n)
	}
}

func (h *hooks) Stop(n world.Node) {
	if h.stop != nil {
		h.stop(n)
	}
}

func TestAStopThatRescuesItsParentCostsNoOtherNode(t *testing.T) {
	r := newRig(t)
	shelf, cart := r.Root().AddChild("Shelf"), r.Root().AddChild("Cart")
	shelf.AddChild("Book")
	box := cart.AddChild("Box")
	box.AddChild("Toy")
	world.Add(box.AddChild("Hook"), hooks{stop: func(world.Node) { box.SetParent(shelf) }})
	cart.Remove()
	r.Update(0)
	equal(t, "the tree", names(r.Root()), "Shelf(Book Box(Toy Hook))")
}

func TestAComponentThatStopAddsIsStoppedInTurn(t *testing.T) {
	r, what := newRig(t), ""
	n := r.Root().AddChild("A")
	noting := func(name string) hooks {
		return hooks{func(world.Node) { what += "+" + name }, func(world.Node) { what += "-" + name }}
	}
	world.Add(n, hooks{stop: func(world.Node) {
		world.Add(n, noting("heir"))
		world.Remove[hooks](n)
	}})
	world.Add(n, noting("next"))
	r.Update(0)
	equal(t, "what happened", what, "+heir-heir+next")
}

func TestInitMayWaitAndLoad(t *testing.T) {
	r := newRig(t, "car", car, "start", `"a": {"name": "A", "type": "probe"}, "b": {"name": "B", "type": "probe"}`)
	r.diary.noted = func(line string) {
		if line == "init A" {
			r.load("car")
			_, err := r.Load(t.Context(), assettest.Ref("lost"), world.LoadOptions{})
			equal(t, "a load that fails", err != nil, true)
			equal(t, "waiting", r.Wait(t.Context()), nil)
			r.diary.lines = append(r.diary.lines, "waited")
		}
	}
	root, loaded := r.Place(assettest.Ref("start"), world.LoadOptions{}), 0
	root.Connect(world.Loaded, func(world.Signal) { loaded++ })
	r.settle()
	r.happened("init A, init Car, init Wheel, waited, init B, start Car, start Wheel, start A, start B")
	equal(t, "signals", loaded, 1)
}

func TestANodeOutlivesItsLevel(t *testing.T) {
	r := newRig(t, "car", car)
	root := r.load("car")
	wheel := root.Find("Wheel")
	wheel.SetParent(r.Root())
	root.Remove()
	r.settle()
	equal(t, "the tree", names(r.Root()), "Wheel")
	equal(t, "loading", wheel.Loading(), false)
}

func TestALoadNeedsAParentInItsWorld(t *testing.T) {
	r := newRig(t, "car", car)
	other, gone := r.twin(), r.Root().AddChild("Gone")
	gone.Remove()
	r.Update(0)
	for _, parent := range []world.Node{gone, other.load("car")} {
		_, err := r.Load(t.Context(), assettest.Ref("car"), world.LoadOptions{Parent: parent})
		equal(t, "an error", err != nil, true)
		equal(t, "a root", r.Place(assettest.Ref("car"), world.LoadOptions{Parent: parent}).Alive(), false)
	}
	equal(t, "nodes", [2]int{r.Len(), other.Len()}, [2]int{0, 3})
}

func TestASignalReachesAnotherWorld(t *testing.T) {
	r := newRig(t, "car", car)
	other, bell := r.twin(), r.Root().AddChild("Bell")
	bell.ConnectTo("rings", other.load("car"), "honk")
	other.diary.take()
	bell.Emit(world.Signal{Name: "rings"})
	other.happened("honk() from Bell to Car")
}
