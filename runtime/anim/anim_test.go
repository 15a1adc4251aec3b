package anim_test

import (
	"bytes"
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/anim"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

func newWorld(tb testing.TB, mount vfs.Mount) *world.World {
	assets, types := asset.New(mount, asset.Options{}), world.NewTypes(resource.NewRegistry())
	tb.Cleanup(assets.Close)
	stage.Register(types)
	anim.Register(types)
	world.Register[opener](types, "opener")
	w := world.New(types, assets)
	stage.New(w)
	world.Provide(w, new(render.Snapshot))
	return w
}

func load(tb testing.TB, w *world.World, scene resource.Ref) world.Node {
	root, err := w.Load(tb.Context(), scene, world.LoadOptions{})
	fixture.Check(tb, err)
	return root
}

func frame(w *world.World) {
	w.Assets().Update()
	w.Update(1.0 / 60)
	snapshot := world.Service[*render.Snapshot](w)
	snapshot.Lights = snapshot.Lights[:0]
	world.Service[*stage.Stage](w).AppendTo(snapshot)
}

// clips has two clips of a second: "slide" loops the node a from x=0 to 10, and
// "grow" scales it from 1 to 3, once.
func clips(t *testing.T) *assettest.Bundle {
	b := assettest.New(t)
	for name, track := range map[string]resource.Track{
		"slide": {Property: "translation", Values: []float32{0, 0, 0, 10, 0, 0}},
		"grow":  {Property: "scale", Values: []float32{1, 1, 1, 3, 3, 3}},
	} {
		track.Node, track.Interpolation, track.Times = "a", "linear", []float32{0, 1}
		assettest.Add(b, name, resource.TypeAnimation, resource.CookedAnimation{Duration: 1, Loop: name == "slide", Clip: resource.Clip{Tracks: []resource.Track{track}}})
	}
	return b
}

// start loads a scene beside the clips.
func start(t *testing.T, nodes string) (*world.World, world.Node) {
	b := clips(t)
	b.Scene("start", nodes)
	w := newWorld(t, b.Mount())
	root := load(t, w, assettest.Ref("start"))
	fixture.Check(t, w.Wait(t.Context()))
	return w, root
}

func near(t *testing.T, what string, got, want space.Vec) {
	t.Helper()
	if !(got.Sub(want).Length() < 1e-4) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func listen(n world.Node) *strings.Builder {
	heard := new(strings.Builder)
	for _, name := range []string{anim.Finished, anim.Looped} {
		n.Connect(name, func(s world.Signal) { heard.WriteString(s.Name + " " + s.Text + ";") })
	}
	return heard
}

func TestClipsLoopEndAndFade(t *testing.T) {
	w, root := start(t, `"root": {"type": "animator", "clip": @slide, "clips": [@grow], "fade": 0.5},
		"a": {"name": "A", "translation": [0, 8, 0], "signals": {"s": {"signal": "hit", "to": {"$node": "root"}, "call": "play", "argument": "grow"}}}`)
	a, n, heard := world.Get[anim.Animator](root), root.Find("A"), listen(root)
	w.Update(1.25)
	near(t, "after a loop", n.Translation(), space.Vec{2.5, 0, 0})
	a.Speed = -1
	w.Update(0.5)
	near(t, "backward", n.Translation(), space.Vec{7.5, 0, 0})
	a.Speed = 1
	a.Seek(0.25)
	n.Emit(world.Signal{Name: "hit"})
	w.Update(0.25)
	near(t, "half faded out", n.Translation(), space.Vec{2.5, 4, 0})
	near(t, "half faded in", n.Scale(), space.Vec{1.25, 1.25, 1.25})
	w.Update(2)
	w.Update(2)
	near(t, "put back", n.Translation(), space.Vec{0, 8, 0})
	near(t, "held at the end", n.Scale(), space.Vec{3, 3, 3})
	if want := "looped slide;looped slide;finished grow;"; heard.String() != want || a.Playing() != "" {
		t.Errorf("heard %q, want %q; playing %q", heard, want, a.Playing())
	}

	n.SetTranslation(space.Vec{0, 0, 5})
	a.Play("grow")
	w.Update(0.5)
	near(t, "played again", n.Scale(), space.Vec{2, 2, 2})
	near(t, "what it does not move", n.Translation(), space.Vec{0, 0, 5})
	a.Halt()
	w.Update(0.25)
	near(t, "half halted", n.Scale(), space.Vec{1.75, 1.75, 1.75})
	world.Remove[anim.Animator](root)
	w.Update(0)
	near(t, "without the animator", n.Scale(), space.Vec{1, 1, 1})
}

func TestTweens(t *testing.T) {
	w, root := start(t, `"a": {"name": "A", "type": "light", "translation": [1, 0, 0], "components": {"tweens": {"list": [
		{"to": [0, 4, 0], "relative": true, "ease": "linear", "repeat": "pingpong"},
		{"property": "rotation", "to": [0, 6.2831853, 0], "relative": true, "ease": "linear", "repeat": "loop", "duration": 2},
		{"name": "dim", "property": "light.color", "to": [0, 0.5, 1], "delay": 1}]}}}`)
	n := root.Find("A")
	light, heard := world.Get[stage.Light](n), listen(n)
	w.Update(1.5)
	near(t, "on the way back", n.Translation(), space.Vec{1, 2, 0})
	near(t, "three quarters round", n.Rotation().Rotate(space.Vec{1, 0, 0}), space.Vec{0, 0, 1})
	near(t, "not yet played", light.Color, space.Vec{1, 1, 1})
	world.Get[anim.Tweens](n).Play("dim")
	w.Update(1.5)
	near(t, "half way", light.Color, space.Vec{0.5, 0.75, 1})

	for _, ease := range []string{"linear", "smooth", "in", "out", "back", "bounce"} {
		from, to := n.Translation(), space.Vec{7, float32(len(ease)), 0}
		fixture.Check(t, anim.Tween(n, resource.Tween{Property: "translation", To: to[:], Duration: 1, Ease: ease, Repeat: "once"}))
		w.Update(0)
		near(t, ease+" at first", n.Translation(), from)
		w.Update(1)
		w.Update(math.Pi)
		near(t, ease+" at last, in place of the loop", n.Translation(), to)
	}
	if want := "finished dim;" + strings.Repeat("finished ;", 6); heard.String() != want {
		t.Errorf("heard %q, want %q", heard, want)
	}
	for _, property := range []string{"size", "camera.fov", "light.light", "light.color"} {
		if anim.Tween(n, resource.Tween{Property: property, To: []float32{1}}) == nil {
			t.Errorf("a tween of %s by one number is taken", property)
		}
	}
}

func TestMistakesAreLogged(t *testing.T) {
	w, root := start(t, `"root": {"type": "animator", "clip": @slide}`)
	var log bytes.Buffer
	world.Provide(w, slog.New(slog.NewTextHandler(&log, nil)))
	world.Get[anim.Animator](root).Play("dance")
	frame(w)
	frame(w)
	for _, want := range []string{"clip=dance clips=[slide]", "moves no node"} {
		if strings.Count(log.String(), want) != 1 {
			t.Errorf("%q is not once in:\n%s", want, &log)
		}
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	w, _ := start(t, `"root": {"type": "animator", "clip": @slide}, "a": {"type": "light", "components": {"tweens": {"list": [
		{"property": "scale", "to": [2, 2, 2], "repeat": "loop"}, {"property": "light.intensity", "to": [2], "repeat": "loop"}]}}}`)
	if n := testing.AllocsPerRun(100, func() { frame(w) }); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// An opener uses the components of the node A from its Init, which comes before theirs.
type opener struct{}

func (*opener) Init(n world.Node) {
	n = n.Find("A")
	world.Get[anim.Tweens](n).Play("turn")
	if a := world.Get[anim.Animator](n); n.Parent().Name() == "by name" {
		a.Play("slide")
		a.Seek(0.25)
	} else {
		a.PlayClip(assettest.Ref("slide"), 0)
		a.Seek(0.25)
	}
}

func TestPlayingMayBeAskedForBeforeInit(t *testing.T) {
	for _, way := range []string{"by name", "by reference"} {
		w, root := start(t, `"root": {"name": "`+way+`", "type": "opener"}, "a": {"name": "A", "type": "animator", "clip": @grow, "clips": [@slide], "fade": 0,
			"components": {"tweens": {"list": [{"name": "turn", "property": "rotation", "to": [0, 3.1415927, 0], "duration": 0.5}]}}}`)
		w.Update(0.5)
		n := root.Find("A")
		near(t, way+": the clip", n.Translation(), space.Vec{7.5, 0, 0})
		near(t, way+": the stored clip", n.Scale(), space.Vec{1, 1, 1})
		near(t, way+": the tween", n.Rotation().Rotate(space.Vec{1, 0, 0}), space.Vec{-1, 0, 0})
	}
}

func TestAnAnimatorFollowsTheClipsOfItsScene(t *testing.T) {
	const nodes = `"root": {"type": "animator", "fade": 0}, "a": {"name": "A"}`
	w, root := start(t, nodes)
	a := world.Get[anim.Animator](root)
	save := func(clip string) {
		b, scene := clips(t), resource.Scene{Animations: []resource.Ref{assettest.Ref(clip)}}
		value, err := resource.ParseValue([]byte("{" + nodes + "}"))
		fixture.Check(t, err)
		fixture.Check(t, resource.Decode(value, &scene.Nodes))
		assettest.Add(b, "start", resource.TypeScene, scene)
		w.Assets().Reload(b.Mount(), assettest.Ref("start").GUID)
		fixture.Check(t, w.Wait(t.Context()))
	}
	save("grow")
	frame(w)
	save("slide")
	a.Play("slide")
	fixture.Check(t, w.Wait(t.Context()))
	w.Update(0.5)
	near(t, "half way", root.Find("A").Translation(), space.Vec{5, 0, 0})
	if names := strings.Join(a.Names(), " "); names != "slide" || w.Assets().Len() != 2 {
		t.Errorf("it knows %q, and %d assets are held", names, w.Assets().Len())
	}
}
