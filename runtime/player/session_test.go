package player

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// flying returns a bundle in which a camera, 5 m from the red square, flies by a
// map that has the keys I and K in the place of W and S.
func flying(t *testing.T) *assettest.Bundle {
	b := assettest.New(t)
	b.Paint("red", 200, 0, 0)
	b.Square("square", "red")
	v, err := resource.ParseValue([]byte(`{"actions": {"fly-forward": ["key/i", "-key/k"], "jump": ["key/space"]}}`))
	fixture.Check(t, err)
	var keys resource.InputMap
	fixture.Check(t, resource.Decode(v, &keys))
	assettest.Add(b, "keys", resource.TypeInputMap, keys)
	b.Scene("start", `"a": {"type": "mesh", "mesh": @square, "components": {"input": {"map": @keys}}},
		"eye": {"type": "camera", "translation": [0, 0, 5], "components": {"flycamera": {"speed": 2}}}`)
	return b
}

func frame(elapsed time.Duration, events ...input.Event) input.Frame {
	return input.Frame{Nanoseconds: int64(elapsed), Events: events}
}

func press(k input.Key) input.Event   { return input.Event{Kind: input.KeyDown, Code: k} }
func release(k input.Key) input.Event { return input.Event{Kind: input.KeyUp, Code: k} }

func recording(t *testing.T, frames ...input.Frame) string {
	var file bytes.Buffer
	r := input.NewRecorder(&file)
	for _, f := range frames {
		fixture.Check(t, r.Add(f))
	}
	return save(t, "input.jsonl", file.Bytes())
}

func with(system func(*Session) System) Game {
	return Game{Setup: func(s *Session) error { s.Add(system(s)); return nil }}
}

func TestStepsKeepTimeAndSeeEachPressOnce(t *testing.T) {
	const ms = time.Millisecond
	var steps []int
	var jumps int
	var lead float32
	game := with(func(s *Session) System {
		n := 0
		s.World.On(world.Fixed, func(dt float32) {
			if n++; s.Actions.Pressed("jump") && dt == 0.01 {
				jumps++
			}
		})
		return System{Update: func(float32) { steps, n, lead = append(steps, n), 0, s.Lead() }}
	})
	game.Step = 10 * ms
	replay := recording(t, frame(4*ms, press(input.KeySpace), release(input.KeySpace)), frame(4*ms), frame(27*ms), frame(time.Hour))
	fixture.Check(t, Run(t.Context(), flying(t).Mount(), Options{NoRender: true, Replay: replay, Game: game}))
	if [4]int(steps) != [4]int{0, 0, 3, 25} || jumps != 1 || lead != 0.5 {
		t.Errorf("steps %v, %d jumps, lead %v", steps, jumps, lead)
	}
}

func TestAMapFliesACamera(t *testing.T) {
	const quarter = 250 * time.Millisecond
	look := []input.Event{{Kind: input.Scaled, Value: 2}, {Kind: input.MouseDown, Button: input.ButtonRight}, {Kind: input.MouseMove, DX: math.Pi / 0.004}}
	for _, c := range []struct {
		name   string
		frames []input.Frame
		want   space.Vec
	}{
		{"the map's key", []input.Frame{frame(quarter, press(input.KeyI))}, space.Vec{0, 0, 4.5}},
		{"the key that it replaces", []input.Frame{frame(quarter, press(input.KeyW))}, space.Vec{0, 0, 5}},
		{"a stock key, fast", []input.Frame{frame(quarter, press(input.KeyA), press(input.KeyRightShift))}, space.Vec{-2, 0, 5}},
		{"a quarter turn", []input.Frame{frame(0, look...), frame(quarter, press(input.KeyI))}, space.Vec{0.5, 0, 5}},
		{"a key that a menu takes", []input.Frame{frame(quarter, press(input.KeyE))}, space.Vec{0, 0, 5}},
		{"escape", []input.Frame{frame(0, press(input.KeyEscape)), frame(quarter, press(input.KeyI))}, space.Vec{0, 0, 5}},
	} {
		var got space.Vec
		game := with(func(s *Session) System {
			return System{
				Event:  func(e input.Event) bool { return e.Code == input.KeyE },
				Update: func(float32) { got = s.Stage.Eye().Translation() },
			}
		})
		fixture.Check(t, Run(t.Context(), flying(t).Mount(), Options{NoRender: true, Replay: recording(t, c.frames...), Game: game}))
		if got.Sub(c.want).Length() > 1e-4 {
			t.Errorf("%s: the camera is at %v, want %v", c.name, got, c.want)
		}
	}
}

func TestOnlyAModelsCameraIsSteered(t *testing.T) {
	rendertest.Use(t)
	out, right := filepath.Join(t.TempDir(), "out.png"), recording(t, frame(time.Second, press(input.KeyD)))
	for components, moves := range map[string]bool{``: true, `"input": {}`: false} {
		b := assettest.New(t)
		b.Paint("red", 200, 0, 0)
		b.Square("square", "red")
		b.Scene("start", `"a": {"type": "mesh", "mesh": @square}, "eye": {"type": "camera", "translation": [0, 0, 5], "components": {`+components+`}}`)
		mount, o := b.Mount(), Options{Capture: out, Size: Size{32, 32}}
		fixture.Check(t, Run(t.Context(), mount, o))
		before := fixture.Read(t, out)
		o.Replay = right
		if fixture.Check(t, Run(t.Context(), mount, o)); bytes.Equal(before, fixture.Read(t, out)) == moves {
			t.Errorf("with the components {%s}, want moved to be %v", components, moves)
		}
	}
}

func TestAMissingAssetIsNamedPlayedWithoutAndFailsTheRun(t *testing.T) {
	rendertest.Use(t)
	b := assettest.New(t)
	b.Square("square", "lost")
	b.Scene("start", `"a": {"type": "mesh", "mesh": @square}`)
	game, out := save(t, "game.gpkg", b.Bytes()), filepath.Join(t.TempDir(), "out.png")
	for _, flag := range []string{"--no-render", "--capture=" + out} {
		status, stderr := run(game, flag, "--size", "32x32", "--frames", "2")
		if status != 1 || !strings.HasPrefix(stderr, "error[asset.missing]: square.mesh.gres") || strings.Count(stderr, assettest.Ref("lost").GUID.String()) != 1 {
			t.Errorf("%s: status %d: %s", flag, status, stderr)
		}
	}
	fixture.Read(t, out)
}

func TestAGameCanFailAndSystemsCloseInReverse(t *testing.T) {
	broken, order := errors.New("broken"), ""
	game := Game{Setup: func(s *Session) error {
		s.Add(System{Close: func() { order += "a" }, Update: func(float32) { order += "."; s.Fail(broken) }})
		s.Add(System{Close: func() { order += "b" }, Draw: func(*render.Snapshot) error { order += "d"; return nil }})
		return nil
	}}
	if err := Run(t.Context(), flying(t).Mount(), Options{NoRender: true, Frames: 9, Game: game}); !errors.Is(err, broken) || order != ".dba" {
		t.Errorf("%v after %q", err, order)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	var stats runtime.MemStats
	counts := make([]uint64, 0, 200)
	game := with(func(*Session) System {
		return System{Update: func(float32) { runtime.ReadMemStats(&stats); counts = append(counts, stats.Mallocs) }}
	})
	fixture.Check(t, Run(t.Context(), flying(t).Mount(), Options{NoRender: true, Frames: cap(counts), Game: game, Trace: filepath.Join(t.TempDir(), "t.json")}))
	if n := counts[199] - counts[99]; n >= 50 { // other goroutines may make a few
		t.Errorf("%d allocations in 100 frames", n)
	}
}

func TestTraceHoldsScopesAndPasses(t *testing.T) {
	rendertest.Use(t)
	dir := t.TempDir()
	o := Options{Capture: filepath.Join(dir, "out.png"), Trace: filepath.Join(dir, "trace.json"), Size: Size{32, 32}, Frames: 6}
	fixture.Check(t, Run(t.Context(), flying(t).Mount(), o))
	var trace struct {
		TraceEvents []struct {
			Name, Ph string
			Tid      int
			Dur      float64
		}
	}
	fixture.Check(t, json.Unmarshal(fixture.Read(t, o.Trace), &trace))
	scopes, passes := map[string]int{}, 0
	for _, e := range trace.TraceEvents {
		if scopes[e.Name]++; e.Ph == "X" && e.Tid == 2 && e.Dur > 0 {
			passes++
		}
	}
	if scopes["frame"] != 6 || scopes["step"] != 6 || scopes["load"] != 1 || passes < 6 {
		t.Errorf("%d passes, and %v", passes, scopes)
	}
}
