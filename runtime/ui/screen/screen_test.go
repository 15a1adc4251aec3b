package screen_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/screen"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

type game struct {
	*testing.T
	*uitest.User
	screen *screen.Screen
	root   world.Node
}

// play loads a scene onto a picture of 1280 by 720.
func play(t *testing.T, nodes string) *game {
	b := assettest.New(t)
	b.Scene("start", nodes)
	library := asset.New(b.Mount(), asset.Options{})
	types := world.NewTypes(resource.NewRegistry())
	screen.Register(types)
	w := world.New(types, library)
	s := screen.New(w, screen.Options{})
	t.Cleanup(func() {
		w.Close()
		library.Close()
	})
	root, err := w.Load(t.Context(), assettest.Ref("start"), world.LoadOptions{})
	fixture.Check(t, err)
	s.Resize(1280, 720, 1)
	g := &game{t, uitest.On(t, s.Surface), s, root}
	g.Through = s.Handle
	g.frame()
	return g
}

func (g *game) frame() {
	g.root.Owner().Update(0.01)
	g.screen.Update(0.01)
	g.Draw()
}

func (g *game) expect(name string, want ui.Rect) {
	g.Helper()
	if got := g.Widget(name).Rect(); got != want {
		g.Errorf("%s is at %v, want %v", name, got, want)
	}
}

func TestWidgetsFollowTheirNodes(t *testing.T) {
	g := play(t, `
		"s": {"name": "s", "type": "screen", "padding": [10], "direction": "row", "gap": 5, "align": "start"},
		"a": {"name": "a", "type": "box", "parent": "s", "order": 1, "width": 100, "height": 50},
		"group": {"name": "group", "parent": "s", "order": 2},
		"b": {"name": "b", "type": "box", "parent": "group", "width": 30, "height": 20},
		"c": {"name": "c", "type": "box", "parent": "s", "anchor": "bottom-right", "margin": [4], "width": 40, "height": 40}`)
	g.expect("b", ui.Rect{X: 115, Y: 10, W: 30, H: 20})
	g.expect("c", ui.Rect{X: 1236, Y: 676, W: 40, H: 40})

	a, c := g.root.Find("a"), g.root.Find("c")
	world.Get[screen.Box](c).Anchor = "flow"
	world.Changed[screen.Box](c)
	g.root.Find("group").SetHidden(true)
	g.frame()
	g.expect("c", ui.Rect{X: 14, Y: 14, W: 40, H: 40})
	if g.Find("b") != nil {
		t.Error("a widget shows below a hidden node")
	}
	c.SetParent(a)
	g.frame()
	g.expect("a", ui.Rect{X: 10, Y: 10, W: 100, H: 50})
	world.Remove[screen.Box](a)
	g.frame()
	g.expect("c", ui.Rect{X: 14, Y: 14, W: 40, H: 40})

	g.screen.Resize(720, 1440, 1)
	g.frame()
	g.expect("s", ui.Rect{W: 360, H: 720})
	if n := testing.AllocsPerRun(5, g.frame); n > 0 {
		t.Errorf("a steady frame has %v allocations", n)
	}
	g.root.Remove()
	if g.frame(); g.Find("c") != nil {
		t.Error("a widget outlives its scene")
	}
}

func TestControlsWriteTheirNodesAndEmit(t *testing.T) {
	g := play(t, `
		"s": {"type": "screen"},
		"a": {"name": "button", "type": "button", "parent": "s", "text": "Go"},
		"b": {"name": "toggle", "type": "toggle", "parent": "s"},
		"c": {"name": "slider", "type": "slider", "parent": "s", "step": 0.1, "value": 0.2, "signals": {"x": {"signal": "changed", "to": {"$node": "f"}, "call": "set"}}},
		"d": {"name": "list", "type": "dropdown", "parent": "s", "options": ["Low", "High"]},
		"e": {"name": "field", "type": "textfield", "parent": "s"},
		"f": {"name": "label", "type": "label", "parent": "s"}`)
	var got []string
	for n := range g.root.Tree() {
		for _, name := range []string{screen.Pressed, screen.Changed, screen.Submitted} {
			n.Connect(name, func(s world.Signal) { got = append(got, fmt.Sprint(n.Name(), " ", s.Name, " ", s.Number, " ", s.Text)) })
		}
	}
	for _, name := range []string{"button", "toggle", "slider", "list", "High", "field"} {
		g.Click(name)
	}
	g.Type("x")
	g.Press("Enter")
	want := []string{"button pressed 0 Go", "toggle changed 1 ", "slider changed 0.5 ", "list changed 1 High", "field changed 0 x", "field submitted 0 x"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if text := world.Get[screen.Label](g.root.Find("label")).Text; text != "0.5" || !world.Get[screen.Toggle](g.root.Find("toggle")).On {
		t.Errorf("the label says %q, or the toggle is off", text)
	}
}

func TestTheGameKeepsItsInputUntilAMenuOpens(t *testing.T) {
	g := play(t, `
		"hud": {"type": "screen", "align": "start"},
		"a": {"name": "map", "type": "button", "parent": "hud", "text": "Map"},
		"pause": {"name": "pause", "type": "screen", "order": 1, "modal": true, "hidden": true, "justify": "end"},
		"b": {"name": "resume", "type": "button", "parent": "pause", "focus": true}`)
	taken := func() (list []bool) {
		middle := g.Bounds().Center()
		list = append(list, g.Down(middle, input.ButtonLeft, 1))
		g.Up(middle, input.ButtonLeft)
		g.Click("map")
		return append(list, g.Press("Space"), g.Press("Up"), g.Press("Tab"), g.Send(input.Event{Kind: input.PadDown}), g.Press("Escape"))
	}
	if got := taken(); slices.Contains(got, true) {
		t.Errorf("a HUD takes %v", got)
	}
	g.screen.Locked = true
	if g.Down(g.At("map"), input.ButtonLeft, 1) {
		t.Error("a button takes a pointer that the game has hidden")
	}
	g.Up(g.At("map"), input.ButtonLeft)
	g.root.Find("pause").SetHidden(false)
	g.frame()
	if got := taken(); !slices.Equal(got, []bool{true, true, true, true, true, false}) || !g.Widget("resume").Focused() {
		t.Errorf("a menu takes %v, and the focus is on %v", got, g.Focused())
	}
	g.root.Find("pause").SetHidden(true)
	if got := taken(); slices.Contains(got, true) {
		t.Errorf("after the menu, the HUD takes %v", got)
	}
}
