package world_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

func TestTheLifeOfAComponent(t *testing.T) {
	r := newRig(t, "car", car)
	root := r.load("car")
	wheel := root.Find("Wheel")
	r.happened("init Car, init Wheel")
	r.Sync()
	r.happened("")
	r.FixedUpdate(0)
	r.happened("start Car, start Wheel, fixed Car, fixed Wheel")

	world.Remove[probe](wheel)
	world.Add(root.Find("Roof"), probe{})
	r.FixedUpdate(0)
	r.happened("init Roof, start Roof, fixed Car, fixed Wheel, fixed Roof")
	r.Update(0)
	r.happened("stop Wheel")

	// One that is added after a removal is not the one that goes.
	world.Remove[probe](root)
	world.Add(root, probe{Speed: 8})
	r.Update(0)
	r.happened("stop Car, init Car, start Car")

	root.Remove()
	equal(t, "alive until the frame ends", wheel.Alive(), true)
	r.Update(0)
	r.happened("stop Roof, stop Car")
	reborn := r.Root().AddChild("new")
	world.Add(reborn, tag{})
	for _, gone := range []world.Node{root, wheel, {}} {
		gone.SetTranslation(space.Vec{1, 1, 1})
		gone.Remove()
		equal(t, "a node that is gone", gone.Alive() || gone.Name() != "" || world.Get[tag](gone) != nil || world.Add(gone, tag{}) != nil, false)
	}
	r.Update(0)
	equal(t, "the node in its place", reborn.Alive() && reborn.Pose() == space.Rest(), true)
}

// A brood makes more work for the world as it stops.
type brood struct{ left int }

func (b *brood) Stop(n world.Node) {
	if b.left > 0 {
		world.Add(n.AddChild("child"), brood{b.left - 1})
		world.Add(n.Owner().Root().AddChild("stray"), brood{})
		n.Parent().Remove()
	}
}

func TestStopMayChangeTheTree(t *testing.T) {
	r := newRig(t)
	n := r.Root().AddChild("a").AddChild("b")
	world.Add(n, brood{3})
	n.Remove()
	r.Update(0)
	equal(t, "what is left", names(r.Root()), "stray stray stray")
	r.Close()
	equal(t, "after closing", r.Len()+world.Of[brood](r.World).Len(), 0)
}

func TestSignals(t *testing.T) {
	r := newRig(t,
		"door", `"root": {"name": "Door", "type": "probe"},
			"knob": {"name": "Knob", "signals": {
				"1": {"signal": "turned", "to": {"$node": "root"}, "call": "open"},
				"turned": {"call": "hide"}}}`,
		"start", `"d": {"scene": @door}, "bell": {"name": "Bell", "type": "probe"},
			"d/knob": {"signals": {"3": {"signal": "turned", "to": {"$node": "bell"}, "call": "ring", "argument": "twice"}}}`)
	knob := r.load("start").Find("Knob")
	r.diary.take()
	var heard []float64
	var disconnect func()
	disconnect = knob.Connect("turned", func(s world.Signal) {
		heard = append(heard, s.Number)
		disconnect()
	})
	knob.Emit(world.Signal{Name: "kicked"})
	knob.Emit(world.Signal{Name: "turned", Number: 4, Text: "left"})
	r.happened("open(left) from Knob to Door, ring(twice) from Knob to Bell")
	equal(t, "hidden", knob.Hidden(), true)
	knob.Emit(world.Signal{Name: "turned", Number: 5})
	equal(t, "heard", slices.Equal(heard, []float64{4}), true)

	// Two listeners that each emit again would take 2^64 steps to reach the limit.
	for range 2 {
		knob.Connect("echo", knob.Emit)
	}
	knob.Emit(world.Signal{Name: "echo"})
	equal(t, "reports of a circle", strings.Count(r.log.String(), "without end"), 1)
}

// Random edits are checked against a plain recursive model.
func TestTransformsFollowRandomEdits(t *testing.T) {
	type model struct {
		parent world.Node
		pose   space.Pose
		hidden bool
		mark   *tag
	}
	for seed := range uint64(20) {
		r, rng := newRig(t), rand.New(rand.NewPCG(seed, 0))
		nodes, models := []world.Node{r.Root()}, map[world.Node]*model{}
		var expect func(n world.Node) (space.Transform, bool)
		expect = func(n world.Node) (space.Transform, bool) {
			if m := models[n]; m != nil {
				above, visible := expect(m.parent)
				return above.Mul(m.pose.Transform()), visible && !m.hidden
			}
			return space.Identity(), true
		}
		observed := map[world.Node]space.Transform{}
		r.OnMoved(func(n world.Node) { observed[n] = n.World() })
		for range 3000 {
			n, other := nodes[rng.IntN(len(nodes))], nodes[rng.IntN(len(nodes))]
			switch m, op := models[n], rng.IntN(100); {
			case m == nil || op < 25:
				child := n.AddChild("")
				nodes, models[child] = append(nodes, child), &model{parent: n, pose: space.Rest(), mark: world.Add(child, tag{})}
			case op < 55:
				m.pose.Translation[rng.IntN(3)], m.pose.Rotation = rng.Float32(), space.Turn(space.Vec{1, 2, 3}, rng.Float32())
				n.SetPose(m.pose)
			case op < 60:
				m.hidden = !m.hidden
				n.SetHidden(m.hidden)
			case op < 70:
				if n.SetParent(other) {
					m.parent = other
				}
			case op < 73:
				n.Remove()
			case op < 95:
				want, visible := expect(n)
				equal(t, "a transform between frames", n.World(), want)
				equal(t, "visibility", n.Visible(), visible)
			default:
				r.Update(0)
				nodes = slices.DeleteFunc(nodes, func(n world.Node) bool { return !n.Alive() })
				equal(t, "the count", r.Len(), len(nodes)-1)
				equal(t, "the tree", len(slices.Collect(r.Root().Tree())), len(nodes))
				equal(t, "components", world.Of[tag](r.World).Len(), r.Len())
				for _, n := range nodes[1:] {
					want, _ := expect(n)
					equal(t, "what an observer knows", observed[n], want)
					equal(t, "the parent", n.Parent(), models[n].parent)
					equal(t, "a component's address", world.Get[tag](n), models[n].mark)
				}
			}
			if t.Failed() {
				t.Fatal("seed", seed)
			}
		}
	}
}

func TestADeepChainCostsNoStack(t *testing.T) {
	r := newRig(t)
	top := r.Root().AddChild("")
	n := top
	for range 200_000 {
		n = n.AddChild("")
		n.SetTranslation(space.Vec{1, 0, 0})
	}
	equal(t, "the end", n.World().Origin(), space.Vec{200_000, 0, 0})
	top.Remove()
	r.Update(0)
	equal(t, "nodes left", r.Len(), 0)
}

func TestQueries(t *testing.T) {
	r := newRig(t, "car", car)
	r.load("car")
	var found []string
	for n, both := range world.Both[probe, tag](r.World) {
		found = append(found, n.Name(), both.B.Name)
	}
	for n := range world.Each[probe](r.World) {
		for typ := range n.Components() {
			found = append(found, typ.Name)
		}
	}
	equal(t, "found", strings.Join(found, " "), "Wheel round probe probe tag")
}

func TestLoopsAllocateNothing(t *testing.T) {
	r := newRig(t, "car", car)
	root, count := r.load("car"), 0
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		for range world.Each[probe](r.World) {
			count++
		}
		for range world.Both[tag, probe](r.World) {
			count++
		}
		for range root.Children() {
			count++
		}
		for range root.Tree() {
			count++
		}
		root.Find("Wheel").Emit(world.Signal{Name: "unheard"})
	}), 0)
	equal(t, "nodes visited", count, 11*8)
}
