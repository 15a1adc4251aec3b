package nav_test

import (
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/navmesh/navtest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/nav"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const dt = float32(1.0 / 60)

type rig struct {
	*world.World
	*nav.Agent
	t          *testing.T
	node, mark world.Node
	heard      []string
	log        strings.Builder
}

// play loads a level with a mesh, and beside it a node with an agent and one to walk to.
func play(t *testing.T, mesh *resource.CookedNavMesh, level, agent string) *rig {
	t.Helper()
	b := assettest.New(t)
	assettest.Add(b, "mesh", resource.TypeNavMesh, *mesh)
	b.Scene("level", `"map": {"type": "navigation", "mesh": {"$ref": "`+assettest.Ref("mesh").GUID.String()+`"}}`+level)
	b.Scene("start", `"mark": {"name": "mark"}, "agent": {"name": "agent", "type": "agent", `+agent+`}`)
	types := world.NewTypes(resource.NewRegistry())
	nav.Register(types)
	physics.Register(types)
	assets := asset.New(b.Mount(), asset.Options{Log: slog.New(slog.DiscardHandler)})
	r := &rig{World: world.New(types, assets), t: t}
	world.Provide(r.World, slog.New(slog.NewTextHandler(&r.log, nil)))
	bodies := physics.New(r.World)
	t.Cleanup(func() { r.Close(); bodies.Close(); assets.Close() })
	r.load("level", space.Vec{})
	start := r.load("start", space.Vec{})
	r.node, r.mark = start.Find("agent"), start.Find("mark")
	r.Agent = world.Get[nav.Agent](r.node)
	for _, name := range []string{nav.Arrived, nav.Unreachable} {
		r.node.Connect(name, func(s world.Signal) { r.heard = append(r.heard, s.Name) })
	}
	return r
}

func (r *rig) load(scene string, offset space.Vec) world.Node {
	root, err := r.Load(r.t.Context(), assettest.Ref(scene), world.LoadOptions{Offset: offset})
	fixture.Check(r.t, err)
	fixture.Check(r.t, r.Assets().Wait(r.t.Context()))
	return root
}

func (r *rig) step() {
	r.World.FixedUpdate(dt)
	r.World.Update(dt)
}

// ends runs until the agent signals, and a little longer, and returns the seconds that it took.
func (r *rig) ends(signal string, place space.Vec, within float32) (seconds float32) {
	r.t.Helper()
	for r.heard = nil; r.heard == nil && seconds < 100; seconds += dt {
		r.step()
	}
	for range 30 {
		r.step()
	}
	if strings.Join(r.heard, " ") != signal || !near(r.node.World().Origin(), place, within) || r.Walking() {
		r.t.Fatalf("it said %q at %v, want %s at %v", r.heard, r.node.World().Origin(), signal, place)
	}
	return seconds
}

func TestAnAgentClimbsATowerAtItsSpeedAndOnItsFloors(t *testing.T) {
	r := play(t, navtest.Bake(t, navtest.Tower(4)...), "", `"translation": [10, 1, 5], "lift": 1, "speed": 5, "reach": 0`)
	goal, last := space.Vec{10, 9, 5}, r.node.Translation()
	r.On(world.Late, func(float32) {
		now := r.node.Translation()
		if onRamp := now[2] < 0 || now[2] > 10; !near(now, last, 0.2) || !onRamp && math.Abs(math.Remainder(float64(now[1]-1), 3)) > 0.4 {
			t.Fatalf("it went from %v to %v", last, now)
		}
		last = now
	})
	path, _ := nav.MapOf(r.World, "").Path(nil, space.Vec{10, 0, 5}, goal)
	r.GoTo(goal)
	if took, want := r.ends(nav.Arrived, space.Vec{10, 10, 5}, 0.02), nav.Length(path)/5; math.Abs(float64(took-want)) > 0.1 || want < 10 {
		t.Errorf("it took %v s, want %v", took, want)
	}
	way := goal.Sub(path[len(path)-2])
	if way[1] = 0; !near(r.node.Rotation().Rotate(space.Vec{2: -1}), way.Unit(), 0.01) {
		t.Errorf("it faces %v, and came along %v", r.node.Rotation().Rotate(space.Vec{2: -1}), way.Unit())
	}
}

func TestAnAgentFollowsItsTargetAcrossLevelsThatComeAndGo(t *testing.T) {
	r := play(t, navtest.Bake(t, navtest.Floor(-5, -5, 5, 5, 0)), "", `"translation": [-4, 0, 0], "target": {"$node": "mark"}, "reach": 1`)
	r.ends(nav.Arrived, space.Vec{-1, 0, 0}, 0.06)
	r.mark.SetTranslation(space.Vec{12, 0, 0})
	r.ends(nav.Unreachable, space.Vec{4.6, 0, 0}, 0.11)
	east := r.load("level", space.Vec{10, 0, 0})
	r.step()
	kinds := map[nav.Kind]bool{}
	for line := range nav.Lines(r.World) {
		kinds[line.Kind] = true
	}
	if n := testing.AllocsPerRun(10, r.step); len(kinds) != 4 || n != 0 || !near(r.Velocity(), space.Vec{3, 0, 0}, 0.01) {
		t.Errorf("the lines are of the kinds %v, a step allocates %v times, and it goes at %v", kinds, n, r.Velocity())
	}
	r.ends(nav.Arrived, space.Vec{11, 0, 0}, 0.06)

	r.node.SetTranslation(space.Vec{-4, 0, 4})
	r.GoTo(space.Vec{12, 0, 4})
	r.step()
	east.Remove()
	r.ends(nav.Unreachable, space.Vec{4.6, 0, 4}, 0.11)
	if n := len(slices.Collect(nav.Triangles(r.World))); n != 2 {
		t.Errorf("%d triangles are left", n)
	}

	r.mark.ConnectTo("bell", r.node, "go")
	r.mark.SetTranslation(space.Vec{0, 0, 4})
	r.mark.Emit(world.Signal{Name: "bell"})
	r.ends(nav.Arrived, space.Vec{1, 0, 4}, 0.06)
	r.Layer = "giants"
	r.GoTo(space.Vec{})
	r.ends(nav.Unreachable, space.Vec{1, 0, 4}, 0.06)
}

func TestAnAgentSteersACharacterRoundAWallAndUpAStep(t *testing.T) {
	testenv.UseAddOns(t)
	r := play(t, navtest.Bake(t, navtest.Box(-6, -1, -6, 6, 0, 6), navtest.Box(-0.1, 0, -6, 0.1, 3, 4), navtest.Box(2, 0, -6, 6, 0.3, 0)), `,
		"floor": {"type": "collider", "size": [12, 1, 12], "center": [0, -0.5, 0]},
		"wall": {"type": "collider", "size": [0.2, 3, 10], "center": [0, 1.5, -1]},
		"step": {"type": "collider", "size": [4, 0.3, 6], "center": [4, 0.15, -3]}`,
		`"translation": [-0.46, 0, -4], "components": {"character": {}}`)
	r.GoTo(space.Vec{4, 0.3, -4})
	if took := r.ends(nav.Arrived, space.Vec{4, 0.3, -4}, 0.15); took < 5.5 || took > 7 {
		t.Errorf("some 18 m at 3 m/s took %v s", took)
	}
	r.GoTo(space.Vec{-4, 0, -4})
	for range 60 {
		r.step()
	}
	r.node.SetTranslation(space.Vec{5, 0, 5})
	r.ends(nav.Arrived, space.Vec{-4, 0, -4}, 0.15)
}

func TestAnAgentWithNoNavmeshSaysSoOnce(t *testing.T) {
	for layer, want := range map[string]int{"": 0, "giants": 1} {
		r := play(t, navtest.Bake(t, navtest.Maze(3, 0, 1)...), "", `"target": {"$node": "mark"}, "layer": "`+layer+`"`)
		r.step()
		r.step()
		if got := strings.Count(r.log.String(), "no navmesh"); got != want {
			t.Errorf("on the layer %q, the log is:\n%s", layer, &r.log)
		}
	}
}
