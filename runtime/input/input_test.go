package input

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

func parse(text string) (*resource.InputMap, error) {
	v, err := resource.ParseValue([]byte(text))
	if err != nil {
		return nil, err
	}
	m := new(resource.InputMap)
	return m, resource.Decode(v, m)
}

func inputMap(tb testing.TB, actions string) *resource.InputMap {
	tb.Helper()
	m, err := parse(`{"actions": {` + actions + `}}`)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func bound(tb testing.TB, actions string, events ...Event) *Actions {
	tb.Helper()
	a := new(Actions)
	a.Use(inputMap(tb, actions))
	for _, e := range events {
		a.Handle(e)
	}
	return a
}

func down(k Key) Event { return Event{Kind: KeyDown, Code: k} }
func up(k Key) Event   { return Event{Kind: KeyUp, Code: k} }
func lean(pad uint32, axis PadAxis, v float32) Event {
	return Event{Kind: PadMove, Pad: pad, PadAxis: axis, Value: v}
}

func TestValues(t *testing.T) {
	const walk = `["key/w", "-key/s", "gamepad/left-y"]`
	drag := Event{Kind: MouseMove, DX: 10, DY: 4}
	for _, c := range []struct {
		bindings     string
		events       []Event
		held         bool
		axis, travel float32 // in half a second
	}{
		{walk, []Event{down(KeyW)}, true, 1, 0.5},
		{walk, []Event{down(KeyS)}, true, -1, -0.5},
		{walk, []Event{down(KeyW), down(KeyS)}, true, 0, 0},
		{walk, []Event{down(KeyW), lean(1, PadLeftY, 1)}, true, 1, 0.5},
		{walk, []Event{down(KeyW), {Kind: Blur}}, false, 0, 0},
		{walk, []Event{{Kind: KeyDown, Key: KeyW, Code: KeyZ}}, false, 0, 0},
		{walk, []Event{lean(1, PadLeftY, 0.19)}, false, 0, 0},
		{walk, []Event{lean(1, PadLeftY, -0.4)}, false, -0.25, -0.125},
		{walk, []Event{lean(1, PadLeftY, 0.1), lean(1, PadLeftX, 0.99499)}, false, 0.1, 0.05}, // the dead zone is round
		{walk, []Event{lean(1, PadLeftY, 0.4), lean(2, PadLeftY, 1)}, true, 1, 0.5},
		{walk, []Event{lean(1, PadLeftY, 0.4), lean(2, PadLeftY, 1), {Kind: PadRemoved, Pad: 2}}, false, 0.25, 0.125},
		{walk, []Event{lean(1, PadLeftY, 0.7), lean(1, PadLeftY, 0.56)}, true, 0.45, 0.225}, // it stays held a little longer
		{`["gamepad/right-down"]`, []Event{lean(1, PadRightY, -1)}, true, 1, 0.5},
		{`["gamepad/right-up"]`, []Event{lean(1, PadRightY, -1)}, false, 0, 0},
		{`["gamepad/right-trigger * 2"]`, []Event{lean(1, PadRightTrigger, 0.8)}, true, 1.5, 0.75},
		{`["Gamepad/DPad-Right"]`, []Event{{Kind: PadDown, PadButton: DPadRight}}, true, 1, 0.5},
		{`["key/ctrl + key/s"]`, []Event{down(KeyS)}, false, 0, 0},
		{`["key/ctrl + key/s"]`, []Event{down(KeyRightCtrl), down(KeyS)}, true, 1, 0.5},
		{`["mouse/x * 0.5"]`, []Event{drag, drag}, false, 0, 10},
		{`["mouse/right + mouse/y"]`, []Event{drag, {Kind: MouseDown, Button: ButtonRight}, drag}, false, 0, -4},
		{`["mouse/wheel-down"]`, []Event{{Kind: Wheel, DY: 1}, {Kind: Wheel, DY: -3}}, false, 0, 3},
		{walk, []Event{down(9999), {Kind: PadDown, PadButton: 200}, lean(1, 77, 1), {Kind: MouseDown}, {Kind: MouseDown, Button: 128}}, false, 0, 0},
	} {
		a := bound(t, `"a": `+c.bindings, c.events...)
		a.BeginFrame()
		near := func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 }
		if held, axis, travel := a.Held("a"), a.Axis("a"), a.Travel("a", 0.5); held != c.held || !near(axis, c.axis) || !near(travel, c.travel) {
			t.Errorf("%s after %+v: held %v, axis %v, travel %v", c.bindings, c.events, held, axis, travel)
		}
	}
}

func TestStepsAndFramesEachSeeEverythingOnce(t *testing.T) {
	for _, steps := range [][]int{{1, 1, 1}, {0, 0, 1}, {4, 0, 2}, {0, 3, 0}} {
		a := bound(t, `"jump": ["key/space"], "look": ["mouse/x"]`,
			down(KeySpace), Event{Kind: KeyDown, Code: KeySpace, Repeat: true}, up(KeySpace), Event{Kind: MouseMove, DX: 7})
		var inSteps, inFrames [3]float32
		read := func(sum *[3]float32) {
			sum[0], sum[1], sum[2] = sum[0]+one(a.Pressed("jump")), sum[1]+one(a.Released("jump")), sum[2]+a.Travel("look", 1)
		}
		for _, n := range steps {
			for range n {
				a.BeginStep()
				read(&inSteps)
			}
			a.BeginFrame()
			read(&inFrames)
		}
		if want := [3]float32{1, 1, 7}; inSteps != want || inFrames != want {
			t.Errorf("with %v steps a frame: steps saw %v and frames %v", steps, inSteps, inFrames)
		}
	}
}

func TestLayersReplaceActionsByName(t *testing.T) {
	a := bound(t, `"go": ["key/a"], "other": ["key/b"]`, down(KeyB))
	menu := a.Use(nil)
	menu.Set(inputMap(t, `"go": ["key/b"]`))
	if a.BeginFrame(); !a.Held("go") || a.Pressed("go") || !a.Held("other") {
		t.Error("want the new binding held, without a press, and the other action kept")
	}
	menu.Remove()
	if a.BeginFrame(); a.Held("go") || !a.Released("go") {
		t.Error("removing the layer did not release its action")
	}
	var unknown []string
	a.Unknown = func(name string) { unknown = append(unknown, name) }
	if a.Held("og") || a.Pressed("og") || a.Held("go") || len(unknown) != 1 {
		t.Errorf("reported as unknown: %q", unknown)
	}
}

func TestTakenEventsOnlyRelease(t *testing.T) {
	a := bound(t, `"a": ["key/a"], "b": ["key/b", "mouse/wheel", "gamepad/left-x"]`, down(KeyA))
	for _, e := range []Event{up(KeyA), down(KeyB), {Kind: Wheel, DY: 1}, lean(1, PadLeftX, 1)} {
		a.HandleTaken(e)
	}
	if a.BeginFrame(); a.Held("a") || a.Pressed("b") || a.Travel("b", 1) != 0 {
		t.Error("a key stuck, or a taken event acted")
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	a := bound(t, `"a": ["key/a", "gamepad/left-x", "mouse/x"]`, lean(1, PadLeftX, 1))
	if n := testing.AllocsPerRun(10, func() {
		for _, e := range [...]Event{down(KeyA), {Kind: MouseMove, DX: 1}, lean(1, PadLeftX, 0.5), up(KeyA)} {
			a.Handle(e)
		}
		a.BeginStep()
		a.Travel("a", 1)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestBadBindingsNameTheField(t *testing.T) {
	for binding, want := range map[string]string{
		`"key/spcae"`: "space", `"space"`: "key/w", `""`: "key/w", `"key/"`: "enter", `"gamepad/a"`: "south", `7`: "want a string",
		`"key/a * fast"`: "number", `"key/a * NaN"`: "number", `"key/a * 1e99"`: "number", `"mouse/x + key/a"`: "cannot be held",
		`"key/a+key/b+key/c+key/d+key/e"`: "at most 4",
	} {
		_, err := parse(`{"actions": {"jump": ["key/a", ` + binding + `]}}`)
		if d := diag.List(err, ""); len(d) != 1 || d[0].Place != "actions.jump.1" || !strings.Contains(d[0].Cause, want) {
			t.Errorf("%s: %v, want %q", binding, err, want)
		}
	}
}

func TestNamesGoBothWays(t *testing.T) {
	for key, name := range map[Key]string{KeyA: "a", Key0: "0", KeyF12: "f12", KeyArrowUp: "up", KeyMenu: "menu", KeyRightSuper: "right-super"} {
		if got, _ := ParseKey(strings.ToUpper(name)); got != key || key.String() != name {
			t.Errorf("%s is read as %d, and %d is called %q", name, got, key, key)
		}
	}
	for _, text := range []string{"key/w", "-gamepad/left-x", "key/ctrl + key/shift + mouse/wheel * -0.25"} {
		if got, _ := inputMap(t, `"a": ["`+text+`"]`).Actions["a"][0].MarshalText(); string(got) != text {
			t.Errorf("%q is written as %q", text, got)
		}
	}
}

func TestRecording(t *testing.T) {
	frames := []Frame{{Nanoseconds: 16_666_667, Events: []Event{down(KeyW), {Kind: Text, Text: "é\n"}, lean(3, PadLeftY, 1.0/3)}}, {}}
	var file bytes.Buffer
	r := NewRecorder(&file)
	for _, f := range frames {
		if err := r.Add(f); err != nil {
			t.Fatal(err)
		}
	}
	for _, text := range []string{file.String(), "\ufeff" + strings.ReplaceAll(file.String(), "\n", "\r\n") + "\r\n"} {
		if got, err := ReadRecording(strings.NewReader(text)); err != nil || !cmp.Equal(got, frames) {
			t.Errorf("%v: %s", err, cmp.Diff(got, frames))
		}
	}
	for text, want := range map[string]string{"": "not a recording", file.String() + "{": "frame 3", file.String() + `{"nanoseconds":-1}`: "negative"} {
		if _, err := ReadRecording(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestInputWrittenByHand(t *testing.T) {
	got, err := ParseWritten("\ufeff# Run, then turn.\r\n2 key/shift key/w\r\n\n1 key/w gamepad/left-left gamepad/start # both\n1", 5)
	want := []Frame{
		{5, []Event{{Kind: KeyDown, Key: KeyLeftShift, Code: KeyLeftShift, Mods: Shift}, {Kind: KeyDown, Key: KeyW, Code: KeyW, Mods: Shift}}},
		{5, nil},
		{5, []Event{{Kind: KeyUp, Key: KeyLeftShift, Code: KeyLeftShift}, lean(0, PadLeftX, -1), {Kind: PadDown, PadButton: PadStart}}},
		{5, []Event{{Kind: KeyUp, Key: KeyW, Code: KeyW}, lean(0, PadLeftX, 0), {Kind: PadUp, PadButton: PadStart}}},
	}
	if err != nil || !cmp.Equal(got, want) {
		t.Errorf("%v: %s", err, cmp.Diff(got, want))
	}
	for text, want := range map[string]string{"": "no frames", "1\nkey/w": "line 2", "0": "number of frames", "999999\n2": "line 2", "1 key/ww": "key/ww", "1 mouse/x": "--record"} {
		if _, err := ParseWritten(text, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}
