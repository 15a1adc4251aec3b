package audio_test

import (
	"log/slog"
	"math"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/audio"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

type rig struct {
	*world.World
	t      *testing.T
	system *audio.System
	camera space.Transform
	out    []float32
}

// mount has "hum", which loops at a level, and "blip", which stays at a quarter for half a second.
func mount(t *testing.T, nodes string, hum float32) vfs.Catalog {
	b := assettest.New(t)
	b.Sound("hum", resource.CookedAudio{Loop: true, Stream: true}, slices.Repeat([]float32{hum}, mix.Rate))
	b.Sound("blip", resource.CookedAudio{}, slices.Repeat([]float32{0.25}, mix.Rate/2))
	b.Scene("start", nodes)
	return b.Mount()
}

func newRig(t *testing.T, nodes string) *rig {
	assets, types := asset.New(mount(t, nodes, 0.125), asset.Options{Log: slog.New(slog.DiscardHandler)}), world.NewTypes(resource.NewRegistry())
	audio.Register(types)
	world.Register[world.Unpaused](types, resource.NodeUnpaused)
	r := &rig{World: world.New(types, assets), t: t, camera: space.Identity(), out: make([]float32, 2*mix.Rate/60)}
	mixer := mix.New(mix.Options{Wait: true})
	r.system = audio.New(r.World, mixer, audio.Options{Camera: func() space.Transform { return r.camera }})
	t.Cleanup(func() {
		r.Close()
		r.system.Close()
		mixer.Close()
		if assets.Update(); assets.Len() != 0 {
			t.Errorf("%d assets are still held", assets.Len())
		}
		assets.Close()
	})
	_, err := r.Load(t.Context(), assettest.Ref("start"), world.LoadOptions{})
	fixture.Check(t, err)
	return r
}

func (r *rig) frame() {
	r.Assets().Update()
	r.Update(1.0 / 60)
	r.system.Update(1.0 / 60)
	r.system.Mixer().Read(r.out)
}

func (r *rig) play(frames int) {
	for range frames {
		fixture.Check(r.t, r.Wait(r.t.Context()))
		r.frame()
	}
}

// hears plays three frames, which outlast every ramp, and checks the last samples.
func (r *rig) hears(when string, left, right float64) {
	r.t.Helper()
	r.play(3)
	if got := r.out[len(r.out)-2:]; !(math.Abs(float64(got[0])-left)+math.Abs(float64(got[1])-right) < 1e-4) {
		r.t.Errorf("%s it is %v, want %v and %v", when, got, left, right)
	}
}

func (r *rig) node(name string) world.Node { return r.Root().Find(name) }

func (r *rig) source(name string) *audio.Source { return world.Get[audio.Source](r.node(name)) }

func TestSignalsPlayStopAndChainSources(t *testing.T) {
	r := newRig(t, `
		"a": {"name": "a", "type": "sound", "clip": @blip, "autoplay": false, "pitch": 2,
			"signals": {"next": {"signal": "finished", "to": {"$node": "b"}, "call": "play"}}},
		"b": {"name": "b", "type": "sound", "clip": @hum, "autoplay": false}`)
	call := func(name, call string) {
		defer r.Root().ConnectTo("x", r.node(name), call)()
		r.Root().Emit(world.Signal{Name: "x"})
	}
	r.hears("at first", 0, 0)
	call("a", "play")
	r.hears("after play", 0.25, 0.25)
	call("a", "pause")
	r.play(60)
	r.hears("in its pause", 0, 0)
	call("a", "resume")
	if r.play(11); !r.source("a").Playing() || r.source("a").Duration() != 0.5 {
		t.Errorf("it has ended early, or lasts %v", r.source("a").Duration())
	}
	r.play(3)
	r.hears("once it has finished", 0.125, 0.125)
	if r.play(150); r.source("a").Playing() || math.Abs(float64(r.source("b").Time())-0.57) > 0.03 {
		t.Errorf("the loop is at %v", r.source("b").Time())
	}
	call("b", "stop")
	call("b", "overlap")
	call("b", "overlap")
	r.node("b").Remove()
	r.hears("with two overlaps of a node that is gone", 0.25, 0.25)
	r.play(60)
	if r.hears("after them", 0, 0); r.system.Mixer().Voices() != 0 {
		t.Errorf("%d voices are left", r.system.Mixer().Voices())
	}
}

func TestASpatialSourceIsHeardFromTheListener(t *testing.T) {
	r := newRig(t, `"a": {"name": "a", "type": "sound", "clip": @hum, "spatial": true, "near": 2, "far": 10, "translation": [0, 0, -1]}`)
	r.hears("near and ahead", 0.125, 0.125)
	r.node("a").SetTranslation(space.Vec{4, 0, 0})
	gain := 0.125 * 2 / 4 * (10 - 4) / (10 - 2)
	far, near := gain*math.Sqrt(0.1), gain*math.Sqrt(1.9)
	r.hears("to the right", far, near)
	r.camera = space.Compose(space.Vec{}, space.Turn(space.Vec{0, 1, 0}, math.Pi), space.Vec{3, 3, 3})
	r.hears("with the camera turned", near, far)
	ear := r.Root().AddChild("ear")
	listener := world.Add(ear, audio.Listener{})
	ear.SetTranslation(space.Vec{8, 0, 0})
	r.hears("from beyond it", far, near)
	listener.Turns = true
	r.hears("as the listener faces", near, far)
	ear.SetTranslation(space.Vec{14, 0, 0})
	r.hears("out of reach", 0, 0)
	ear.SetTranslation(space.Vec{4, 0, 0})
	r.hears("in the same place", 0.125, 0.125)
	if n := testing.AllocsPerRun(5, r.frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestVolumesAndFadersMultiply(t *testing.T) {
	r := newRig(t, `"a": {"type": "sound", "clip": @hum, "bus": "music/calm", "volume": 4},
		"f": {"name": "f", "type": "fader", "bus": "music", "volume": 0.5}`)
	r.hears("faded", 0.25, 0.25)
	r.system.SetVolume("music", 0.5)
	r.system.SetVolume("master", 0.5)
	r.system.SetVolume("effects", 0)
	r.hears("turned down", 0.0625, 0.0625)
	world.Get[audio.Fader](r.node("f")).Mute = true
	r.hears("muted", 0, 0)
	r.node("f").SetHidden(true)
	r.hears("with the fader hidden", 0.125, 0.125)
}

func TestAPauseHoldsAllButTheUnpaused(t *testing.T) {
	r := newRig(t, `"a": {"name": "a", "type": "sound", "clip": @blip},
		"menu": {"type": "unpaused"}, "b": {"name": "b", "parent": "menu", "type": "sound", "clip": @hum}`)
	r.hears("at first", 0.375, 0.375)
	r.SetPaused(true)
	at, now := r.source("a").Time(), r.Time()
	click := resource.Default[resource.Sound]()
	click.Clip, click.Volume = assettest.Ref("blip"), 2
	r.system.Play(click, space.Vec{})
	r.hears("with a click in the pause", 0.625, 0.625)
	r.play(60)
	if r.hears("in the pause", 0.125, 0.125); r.source("a").Time() != at || r.Time() != now {
		t.Errorf("the source went from %v to %v, and the world from %v to %v", at, r.source("a").Time(), now, r.Time())
	}
	r.SetPaused(false)
	r.hears("after it", 0.375, 0.375)
}

func TestASavedClipTakesOverWhereTheOldOneWas(t *testing.T) {
	const nodes = `"a": {"name": "a", "type": "sound", "clip": @hum}`
	r := newRig(t, nodes)
	r.play(20)
	r.Assets().Reload(mount(t, nodes, 0.5), assettest.Ref("hum").GUID)
	r.Assets().Update()
	if r.hears("after the reload", 0.5, 0.5); r.source("a").Time() < 0.35 {
		t.Errorf("it is at %v", r.source("a").Time())
	}
	r.source("a").Clip = assettest.Ref("blip")
	world.Changed[audio.Source](r.node("a"))
	r.hears("with another clip", 0.25, 0.25)
	r.source("a").Seek(0.49)
	r.hears("after a seek to its end", 0, 0)
}

func TestAMissingClipIsSilentAndFinishes(t *testing.T) {
	r := newRig(t, `"a": {"name": "a", "type": "sound", "clip": @nothing}`)
	finished := 0
	r.node("a").Connect(audio.Finished, func(world.Signal) { finished++ })
	r.source("a").Overlap()
	if r.hears("with no clip", 0, 0); finished != 1 || r.Assets().Faults() == nil {
		t.Errorf("it finished %d times, with the fault %v", finished, r.Assets().Faults())
	}
}
