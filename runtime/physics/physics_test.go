package physics_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

func TestOnlyABodyNeedsTheAddOn(t *testing.T) {
	t.Setenv("GIBBON_HOME", t.TempDir())
	r := load(t, `"a": {"name": "a"}`)
	r.run(0.1)
	if _, hit := r.Ray(space.Vec{}, east, physics.Filter{}); hit || r.Stats().Started {
		t.Error("a world without bodies has a simulation")
	}
	world.Add(r.node("a"), physics.Collider{Collider: resource.Default[resource.Collider]()})
	r.FixedUpdate(dt)
	if _, missing := errors.AsType[*addon.MissingError](r.Err()); !missing || !strings.Contains(r.Err().Error(), "gibbon setup jolt") {
		t.Errorf("the error is %v", r.Err())
	}
}

func TestEveryShapeFallsRestsAndSleeps(t *testing.T) {
	body := func(collider string) string {
		return `"type": "dynamic-body", "components": {"collider": {` + collider + `}}`
	}
	const flat = `"rotation": [-0.70710678, 0, 0, 0.70710678], `
	r := play(t, floor+node("box", 0, 9, 0, crate+`, "drag": 0`)+node("scaled", 5, 2, 0, crate+`, "scale": [-1, 3, 2]`)+
		node("ball", 10, 2, 0, body(`"shape": "sphere", "radius": 0.25`))+node("pill", 15, 2, 0, body(`"shape": "capsule"`)+`, "upright": true`)+
		node("table", 20, 3, 0, `"type": "dynamic-body"`)+node("leg", 0, -1, 0, `"parent": "table", "type": "collider"`)+node("top", 0, 0, 0, `"parent": "table", "type": "collider"`)+
		node("shelf", 25, 3, 0, flat+`"type": "collider", "shape": "mesh", "mesh": @square`)+node("shelved", 25, 4, 0, crate)+
		node("model", 30, 2, 0, `"type": "collider", "shape": "convex"`)+node("drawn", 0, 0, 0, flat+`"parent": "model", "type": "mesh", "mesh": @square`)+node("on", 30, 4, 0, crate))
	r.run(1)
	about(t, "the fall in a second", 9-r.at("box")[1], 9.81/2*61/60, 0.01)
	r.run(3)
	for name, height := range map[string]float32{"box": 0.5, "scaled": 1.5, "ball": 0.25, "pill": 1, "table": 1.5, "shelved": 3.5, "on": 2.5} {
		about(t, "the height of "+name, r.at(name)[1], height, 0.025)
		if !world.Get[physics.DynamicBody](r.node(name)).Asleep() {
			t.Errorf("%s is awake", name)
		}
	}
	aboutVec(t, "the scale", r.node("scaled").Scale(), space.Vec{-1, 3, 2}, 1e-4)
	moves := 0
	r.OnMoved(func(world.Node) { moves++ })
	r.FixedUpdate(dt)
	if r.Update(dt); moves > 0 || r.Stats().Awake > 0 || r.log.Len() > 0 {
		t.Errorf("at rest, %d nodes move; %+v; %s", moves, r.Stats(), &r.log)
	}
}

func TestAnOutsideChangeIsATeleport(t *testing.T) {
	r := play(t, floor+node("a", 0, 0.5, 0, crate)+node("b", 0, 1.5, 0, crate)+node("child", 0, 0, 5, `"parent": "a", `+crate))
	r.run(2)
	r.node("a").SetTranslation(space.Vec{9, 5, 0})
	if hit, _ := r.Ray(space.Vec{9, 9, 0}, space.Vec{9, 0, 0}, physics.Filter{}); hit.Node != r.node("a") {
		t.Errorf("a ray at the new place hits %v", hit.Node)
	}
	r.run(dt)
	aboutVec(t, "its velocity", world.Get[physics.DynamicBody](r.node("a")).Velocity, space.Vec{0, -9.81 * dt, 0}, 0.01)
	r.run(3)
	aboutVec(t, "the one that was moved", r.at("a"), space.Vec{9, 0.5, 0}, 0.05)
	aboutVec(t, "the one that lay on it", r.at("b"), space.Vec{0, 0.5, 0}, 0.05)
	world.Get[physics.DynamicBody](r.node("a")).AddImpulse(space.Vec{0, 50, 0})
	r.run(0.3)
	aboutVec(t, "a body below one that flies", r.at("child"), space.Vec{9, 0.5, 5}, 0.05)
	r.node("floor").Remove()
	if r.run(1); r.at("b")[1] > -3 {
		t.Error("a body sleeps on where its floor was")
	}
}

func TestFramesLieBetweenStepsAndStepsSeeTruePoses(t *testing.T) {
	r := play(t, floor+node("a", 0, 9, 0, crate+`, "gravity": 0, "drag": 0, "velocity": [6, 0, 0]`)+
		node("k", 0, 5, 0, `"type": "kinematic-body", "components": {"collider": {}}`))
	steps := 0
	world.Add(r.node("k"), ticker{func(n world.Node) {
		about(t, "a step's place", r.at("a")[0], 0.1*float32(steps), 1e-4)
		n.SetTranslation(n.Translation().Add(space.Vec{0.1, 0, 0}))
		steps++
	}})
	for frame := 1; frame <= 40; frame++ {
		if frame%4 == 0 {
			r.FixedUpdate(dt)
		}
		r.Update(dt / 4)
		for _, name := range []string{"a", "k"} {
			about(t, "a frame's place of "+name, r.at(name)[0], 0.025*float32(max(frame-4, 0)), 1e-4)
		}
	}
}

func TestPropertiesAndForcesTakeEffect(t *testing.T) {
	r := play(t, floor+node("a", 0, 9, 0, crate+`, "gravity": 0, "drag": 0, "mass": 2`))
	n := r.node("a")
	d := world.Get[physics.DynamicBody](n)
	d.AddImpulse(space.Vec{2, 0, 0})
	d.AddForce(space.Vec{0, 0, 120})
	d.AddTorque(space.Vec{0, 20, 0})
	d.AddForce(space.Vec{float32(math.NaN()), 0, 0})
	r.run(0.5)
	aboutVec(t, "the velocity", d.Velocity, space.Vec{1, 0, 1}, 1e-3)
	about(t, "the spin", d.Spin[1], 1, 0.03)
	d.Gravity, d.Velocity = 1, [3]float32{0, 0, 3}
	world.Changed[physics.DynamicBody](n)
	r.run(0.5)
	aboutVec(t, "the velocity after a change", d.Velocity, space.Vec{0, -9.81 / 2, 3}, 0.01)
	n.SetScale(space.Vec{2, 2, 2})
	r.run(4)
	about(t, "its height at twice the size", r.at("a")[1], 1, 0.025)
	world.Remove[physics.DynamicBody](n)
	r.Sync()
	n.SetTranslation(space.Vec{0, 5, 0})
	r.run(1)
	if hit, _ := r.Ray(space.Vec{0, 9, 0}, space.Vec{}, physics.Filter{}); hit.Node != n || hit.Point[1] < 5.9 {
		t.Errorf("the collider that is left gives %+v", hit)
	}
}

func TestLayersAndFastBodies(t *testing.T) {
	r := play(t, floor+node("glass", 0, 3, 0, `"type": "static-body", "layer": 2, "ignore": [14], "components": {"collider": {"size": [30, 0.02, 30]}}`)+
		node("stays", 0, 4, 0, crate)+node("ignores", 3, 4, 0, crate+`, "ignore": [2]`)+node("ignored", 6, 4, 0, crate+`, "layer": 14`)+
		node("bullet", 9, 20, 0, `"type": "dynamic-body", "fast": true, "velocity": [0, -300, 0], "components": {"collider": {"shape": "sphere", "radius": 0.05}}`))
	r.run(2)
	for name, height := range map[string]float32{"stays": 3.5, "ignores": 0.5, "ignored": 0.5, "bullet": 3.05} {
		about(t, "the height of "+name, r.at(name)[1], height, 0.03)
	}
}

func TestSignalsOutlastSleepAndChanges(t *testing.T) {
	r := play(t, floor+node("a", 0, 5.5, 0, crate+`, "drag": 0`)+node("zone", 0, 1, 0, `"type": "trigger", "components": {"collider": {"size": [3, 3, 3]}}`))
	r.listen("a")
	r.node("floor").Connect(physics.Touched, func(s world.Signal) { about(t, "the speed of the impact", float32(s.Number), 9.9, 0.3) })
	r.run(3)
	r.hears("entered zone, touched floor")
	d := world.Get[physics.DynamicBody](r.node("a"))
	if !d.Asleep() {
		t.Error("a trigger keeps it awake")
	}
	d.Wake()
	r.run(1)
	d.Friction = 1
	world.Changed[physics.DynamicBody](r.node("a"))
	r.run(1)
	r.hears("")
	r.node("zone").SetTranslation(space.Vec{9, 1, 0})
	r.run(0.1)
	r.node("zone").SetTranslation(space.Vec{0, 1, 0})
	r.run(0.1)
	r.hears("exited zone, entered zone")
	r.node("floor").Remove()
	r.run(1)
	r.hears("parted, exited zone")
}

func TestCasts(t *testing.T) {
	r := play(t, floor+node("wall", 5, 1, 0, `"type": "static-body", "layer": 3, "components": {"collider": {"size": [2, 2, 2]}}`)+
		node("far", 9, 1, 0, `"type": "collider", "shape": "sphere"`)+node("zone", 2, 1, 0, `"type": "trigger", "components": {"collider": {}}`))
	from, to := space.Vec{0, 1, 0}, space.Vec{20, 1, 0}
	check := func(node string, distance, x float32) func(physics.Hit, bool) {
		return func(hit physics.Hit, _ bool) {
			t.Helper()
			if hit.Node != r.node(node) {
				t.Errorf("it hits %v, not %s", hit.Node, node)
			}
			about(t, "the distance", hit.Distance, distance, 0.002)
			about(t, "the point", hit.Point[0], x, 0.002)
			aboutVec(t, "the normal", hit.Normal, east.Scale(-1), 0.01)
		}
	}
	check("wall", 4, 4)(r.Ray(from, to, physics.Filter{}))
	check("far", 8.5, 8.5)(r.Ray(from, to, physics.Filter{Skip: physics.LayersOf(3)}))
	check("far", 8.5, 8.5)(r.Ray(from, to, physics.Filter{Ignore: r.node("wall")}))
	check("wall", 3.7, 4)(r.Cast(physics.Probe{Radius: 0.3}, from, to, physics.Filter{}))
	check("wall", 3, 4)(r.Cast(physics.Probe{Size: space.Vec{2, 1, 1}}, from, to, physics.Filter{}))
	check("wall", 3.2, 4)(r.Cast(physics.Probe{Radius: 0.2, Height: 1.6, Rotation: space.Turn(space.Vec{0, 0, 1}, math.Pi/2)}, from, to, physics.Filter{}))
	for _, end := range []space.Vec{{3, 1, 0}, from, {float32(math.NaN())}} {
		if hit, ok := r.Ray(from, end, physics.Filter{}); ok {
			t.Errorf("a ray to %v hits %v", end, hit.Node)
		}
	}
	if found := r.Overlap(nil, physics.Probe{Size: space.Vec{18, 1, 1}}, from, physics.Filter{}); len(found) != 2 || !slices.Contains(found, r.node("far")) {
		t.Errorf("a box overlaps %v", found)
	}
}

func TestAKinematicBodySlidesAndPushes(t *testing.T) {
	for height, fall := range map[float64]float32{1: -1, 0.5: 0} { // The second lies flush on the floor.
		r := play(t, floor+node("wall", 3, 1, 0, `"type": "collider", "size": [2, 2, 40]`)+node("prop", 1.5, 0.5, 4, crate)+
			node("k", 0, height, 0, `"type": "kinematic-body", "components": {"collider": {}}`))
		k := world.Get[physics.KinematicBody](r.node("k"))
		world.Add(r.node("k"), ticker{func(world.Node) { k.Slide(space.Vec{2, fall, 2}.Scale(dt)) }})
		r.run(3)
		aboutVec(t, "its place", r.at("k"), space.Vec{1.5, 0.5, 6}, 0.03)
		if r.at("prop")[2] < 6.9 {
			t.Errorf("the prop is at %v", r.at("prop"))
		}
	}
}

func TestWhatCannotBeABodyIsLogged(t *testing.T) {
	r := play(t, floor+node("bare", 0, 0, 0, `"type": "dynamic-body"`)+node("lost", 0, 0, 0, `"type": "collider", "shape": "mesh", "mesh": @missing`)+
		node("empty", 0, 0, 0, `"type": "collider", "shape": "convex"`)+node("far", 1e20, 0, 0, crate)+node("tiny", 0, 5, 0, crate+`, "scale": [0, 0, 0]`)+node("a", 9, 1, 0, crate)+
		node("both", -9, 0, 0, `"type": "character", "components": {"trigger": {}}`))
	world.Add(r.node("bare"), ticker{func(n world.Node) { n.SetTranslation(n.Translation().Add(space.Vec{dt, 0, 0})) }})
	r.run(1)
	for _, want := range []string{"its character, its trigger does nothing", "has no collider", "is not in what is mounted", "nothing is drawn", "1000 km"} {
		if count := strings.Count(r.log.String(), want); count != 1 {
			t.Errorf("%q is logged %d times:\n%s", want, count, &r.log)
		}
	}
	about(t, "the height of a sound one", r.at("a")[1], 0.5, 0.025)
}

// pile is boxes that tumble onto each other and never sleep.
func pile(count int) string {
	nodes := floor
	for i := range count {
		nodes += node(fmt.Sprint("box", i), float64(i%5)*1.1+float64(i/25)*0.3, 1+float64(i/25)*1.2, float64(i/5%5)*1.1, crate+`, "sleeps": false`)
	}
	return nodes
}

func TestRunsRepeatWhateverTheFrames(t *testing.T) {
	var runs [2][]space.Pose
	for i := range runs {
		r := play(t, pile(75)+node("hero", -3, 0, 2, `"type": "character"`))
		world.Get[physics.Character](r.node("hero")).Sprint(east)
		for step := range 120 {
			if r.FixedUpdate(dt); i == 1 && step < 119 {
				r.Update(dt * 0.3)
				r.Update(dt * 0.8)
			}
		}
		for n := range r.Root().Tree() {
			runs[i] = append(runs[i], n.Pose())
		}
	}
	if !slices.Equal(runs[0], runs[1]) {
		t.Error("two runs differ")
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	r := play(t, pile(50)+node("hero", -3, 0, 2, `"type": "character"`))
	r.run(3)
	if count := testing.AllocsPerRun(30, func() {
		r.FixedUpdate(dt)
		r.Ray(space.Vec{0, 9, 0}, space.Vec{}, physics.Filter{Ignore: r.node("hero")})
		r.Update(dt)
	}); count != 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}

func TestLinesLieOnWhatRaysHit(t *testing.T) {
	const turned = `"rotation": [0.2, 0.4, 0.4, 0.8], "scale": [1, 2, 1.5], "center": [0.1, 0.2, 0], "type": "collider"`
	r := play(t, strings.TrimPrefix(node("box", 0, 0, 0, turned), ",")+node("ball", 10, 0, 0, turned+`, "shape": "sphere"`)+node("pill", 20, 0, 0, turned+`, "shape": "capsule"`)+
		node("mesh", 30, 0, 0, turned+`, "shape": "mesh", "mesh": @square`)+node("hull", 40, 0, 0, turned+`, "shape": "convex", "mesh": @square`))
	r.run(dt)
	counts := map[string]int{}
	physics.Lines(r.World, func(n world.Node, _ physics.Kind, a, _ space.Vec) {
		counts[n.Name()]++
		outside := a.Add(a.Sub(n.World().Origin()).Unit().Scale(0.2))
		if len(r.Overlap(nil, physics.Probe{Radius: 0.05}, a.Add(n.World().Axis(2).Unit().Scale(0.005)), physics.Filter{})) != 1 || len(r.Overlap(nil, physics.Probe{Radius: 0.01}, outside, physics.Filter{})) != 0 {
			t.Errorf("%v is not on the surface of %v", a, n)
		}
	})
	if got := fmt.Sprint(counts); got != "map[ball:72 box:12 hull:5 mesh:5 pill:100]" {
		t.Errorf("the counts of lines are %s", got)
	}
}

func TestWhatIsRemovedGivesItsMemoryBack(t *testing.T) {
	r := play(t, floor+node("hero", -3, 0, 2, `"type": "character"`)+node("a", 0, 3, 0, crate)+node("part", 0, 1, 0, `"parent": "a", "type": "collider", "shape": "convex", "mesh": @square`)+
		node("wall", 5, 1, 0, `"type": "collider", "shape": "mesh", "mesh": @square, "scale": [2, 2, 2]`))
	var before int
	for round := range 12 {
		r.run(dt)
		r.Cast(physics.Probe{Radius: 1}, space.Vec{0, 9, 0}, space.Vec{}, physics.Filter{})
		if round == 2 {
			before = r.Stats().Bytes
		}
		r.Root().FirstChild().Remove()
		r.Sync()
		r.run(dt)
		if stats := r.Stats(); stats.Bodies != 0 {
			t.Fatalf("%d bodies are left", stats.Bodies)
		}
		r.place()
	}
	if r.run(dt); r.Stats().Bytes > before+256 || before == 0 {
		t.Errorf("the simulation grows from %d to %d bytes", before, r.Stats().Bytes)
	}
}

func BenchmarkAFrameOf500AwakeBoxes(b *testing.B) {
	r := play(b, pile(500))
	r.run(4)
	b.ReportAllocs()
	for b.Loop() {
		r.FixedUpdate(dt)
		r.Update(dt)
	}
}
