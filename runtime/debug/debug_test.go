package debug

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const scene = `"a": {"name": "wall", "type": "mesh", "mesh": @square, "components": {"tweens": {"list": [
		{"property": "translation", "to": [0, 0, -60], "duration": 600, "ease": "linear"}]}}},
	"eye": {"name": "eye", "type": "camera", "translation": [0, 0, 5], "components": {"flycamera": {}}}`

func key(kind input.Kind, k input.Key) input.Event { return input.Event{Kind: kind, Key: k, Code: k} }

// play replays events, by frame, and calls each after every frame.
func play(t *testing.T, o player.Options, nodes string, frames int, events map[int][]input.Event, each func(frame int, p *Panels)) {
	t.Helper()
	t.Setenv("GIBBON_HOME", t.TempDir())
	b := assettest.New(t)
	b.Paint("red", 200, 0, 0)
	b.Square("square", "red")
	b.Scene("start", nodes)
	var recording bytes.Buffer
	recorder := input.NewRecorder(&recording)
	for i := range frames {
		fixture.Check(t, recorder.Add(input.Frame{Nanoseconds: int64(refresh), Events: events[i]}))
	}
	o.Replay, o.Log = filepath.Join(t.TempDir(), "input"), io.Discard
	fixture.Write(t, o.Replay, recording.Bytes())
	o.Tool = func(s *player.Session) {
		p, frame := Add(s), 0
		s.Add(player.System{Update: func(float32) { each(frame, p); frame++ }})
	}
	if strings.Contains(nodes, "collider") {
		testenv.UseAddOns(t)
	}
	fixture.Check(t, player.Run(t.Context(), b.Mount(), o))
}

func TestPausingAndStepping(t *testing.T) {
	var times []float64
	play(t, player.Options{NoRender: true}, scene, 7, map[int][]input.Event{
		1: {key(input.KeyDown, input.KeyF7)}, 3: {key(input.KeyDown, input.KeyF8)}, 6: {key(input.KeyDown, input.KeyF7)},
	}, func(_ int, p *Panels) { times = append(times, p.session.World.Time()) })
	if want := []float64{0.25, 0.25, 0.25, 0.5, 0.5, 0.5, 0.75}; !slices.Equal(times, want) {
		t.Errorf("the frames end at %v, want %v", times, want)
	}
}

func TestTheFreeCameraTakesTheKeysAndLeavesTheGamesCamera(t *testing.T) {
	played := 0
	play(t, player.Options{NoRender: true}, scene, 5, map[int][]input.Event{
		1: {key(input.KeyDown, input.KeyF4), key(input.KeyDown, input.KeyW)},
		3: {key(input.KeyUp, input.KeyW), key(input.KeyDown, input.KeyEscape)}, 4: {key(input.KeyDown, input.KeyW)},
	}, func(frame int, p *Panels) {
		eye := p.session.Stage.Eye().Translation()
		if frame == 0 && p.Surface != nil || frame == 2 && p.camera.pose.Translation != (space.Vec{0, 0, 2}) ||
			(eye == space.Vec{0, 0, 5}) != (frame < 4) || p.session.FreePointer != (frame == 1 || frame == 2) {
			t.Errorf("after frame %d the free camera is at %v, and the game's at %v", frame, p.camera.pose.Translation, eye)
		}
		played++
	})
	if played != 5 {
		t.Error("Escape ended the game")
	}
}

func TestThePanelsShowTimesAndFollowTheSelectedNode(t *testing.T) {
	value := func(p *Panels, name string) string {
		i := slices.IndexFunc(p.nodes.lines, func(l property) bool { return l.name == name })
		if i < 0 {
			return "nothing"
		}
		return p.nodes.lines[i].value
	}
	var wall world.Node
	play(t, player.Options{NoRender: true}, scene, 7, map[int][]input.Event{
		1: {key(input.KeyDown, input.KeyF3)}, 6: {key(input.KeyDown, input.KeyF3)},
	}, func(frame int, p *Panels) {
		switch frame {
		case 1:
			wall = p.session.World.Root().Find("wall")
			uitest.On(t, p.Surface).Click("node:wall")
		case 3:
			if got := value(p, "translation"); got != "0, 0, -0.1" || !world.Get[stage.Mesh](wall).Selected {
				t.Errorf("the wall shows as %q", got)
			}
			if !slices.Contains(p.nodes.lines, property{name: "mesh", value: "square.mesh"}) {
				t.Errorf("its mesh is not named among %v", p.nodes.lines)
			}
			stored, err := resource.ParseValue([]byte(`[{"$node": "eye"}, {"$ref": "` + assettest.Ref("square").GUID.String() + `"}, 0.50001, null, [7]]`))
			if got := describeStored(wall, stored, 0); err != nil || got != "eye, square.mesh, 0.5, none, (7)" {
				t.Errorf("a script's list shows as %q: %v", got, err)
			}
			wall.Remove()
		case 5:
			if !slices.ContainsFunc(p.times.cpu.within("update").inside, func(c *cost) bool { return c.name == "tweens" }) || len(p.nodes.lines) > 0 {
				t.Errorf("the scopes are %v, and a node that is gone shows as %v", p.times.cpu.rows, p.nodes.lines)
			}
		case 6:
			if p.session.Profiler != nil {
				t.Error("the closed panels still profile")
			}
		}
	})
}

func TestScopesAreSummedByNameWithinTheirParents(t *testing.T) {
	span := func(name string, start, length time.Duration) profile.Span {
		return profile.Span{Name: name, Start: start * least, Length: length * least}
	}
	table := newTable("CPU", ui.Color{})
	for range 2 {
		table.frames++
		table.add([]profile.Span{span("a", 2, 1), span("step", 1, 3), span("a", 5, 2), span("step", 5, 4), span("a", 10, 7), span("brief", 18, 0), span("frame", 0, 20)}, 0)
	}
	if table.show(); !slices.Equal(table.rows, []row{{"", -1, 20 * least}, {"step", 0, 7 * least}, {"a", 1, 3 * least}, {"a", 0, 7 * least}}) {
		t.Errorf("the rows are %v", table.rows)
	}
}

// The renderer draws the square, and the panels its collider, each by its own projection.
func TestAWireframeLiesOnItsMesh(t *testing.T) {
	rendertest.Use(t)
	file := filepath.Join(t.TempDir(), "out.png")
	play(t, player.Options{Capture: file, Size: player.Size{Width: 480, Height: 360}}, `
		"a": {"type": "mesh", "mesh": @square, "translation": [1, 0.5, 0], "components": {"collider": {"size": [2, 2, 0.001]}}},
		"eye": {"type": "camera", "translation": [0, 0, 5]}`, 3, map[int][]input.Event{
		1: {key(input.KeyDown, input.KeyF5), key(input.KeyDown, input.KeyF4), key(input.KeyDown, input.KeyS)},
	}, func(int, *Panels) {})
	picture, err := png.Decode(bytes.NewReader(fixture.Read(t, file)))
	fixture.Check(t, err)
	var red, green image.Rectangle
	for i := range 480 * 260 {
		pixel := image.Rect(i%480, i/480, i%480+1, i/480+1)
		if r, g, b, _ := picture.At(i%480, i/480).RGBA(); r > 2*g && r > 2*b {
			red = red.Union(pixel)
		} else if g > r+0x1000 && g > b+0x1000 {
			green = green.Union(pixel)
		}
	}
	if red.Dx() < 50 || red.Dx() > 130 || !green.In(red.Inset(-2)) || !red.Inset(1).In(green) {
		t.Errorf("the square covers %v, and its collider %v", red, green)
	}
}

func TestAFunctionsTimeLeavesOutWhatItCalls(t *testing.T) {
	c := calls{table: newTable("", ui.Color{}), byName: map[string]*tally{}}
	call := func(name string, start, length time.Duration) profile.Span {
		return profile.Span{Name: name, Start: start * least, Length: length * least, Call: true}
	}
	rest := c.take([]profile.Span{call("leaf", 2, 1), call("mid", 1, 4), call("leaf", 6, 2), call("top", 0, 15), {Name: "script", Length: 16 * least}})
	if c.show(); len(rest) != 1 || !slices.Equal(c.rows, []row{{"", 0, 15 * least}, {"top", 0, 9 * least}, {"leaf ×2", 0, 3 * least}, {"mid", 0, 3 * least}}) {
		t.Errorf("the rows are %v, and %v is left", c.rows, rest)
	}
}
