package dock_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/dock"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
)

const ids = "abcd"

func start(t *testing.T) (*dock.Dock, *uitest.User) {
	d := dock.New(nil)
	for id := range strings.SplitSeq(ids, "") {
		d.Register(dock.Panel{ID: id, Title: "Panel " + id, Content: ui.Column(ui.Name(id))})
	}
	d.Load(dock.Layout{Root: dock.Row(0.5, dock.Tabs("a", "b", "c"), dock.Tabs("d"))})
	return d, uitest.New(t, d)
}

// sketch writes a node with its active tabs in capitals.
func sketch(n *dock.Node) string {
	switch {
	case n == nil:
		return ""
	case len(n.Tabs) > 0:
		return strings.Replace(strings.Join(n.Tabs, ""), n.Active, strings.ToUpper(n.Active), 1)
	case n.Stacked:
		return fmt.Sprintf("(%s/%s)", sketch(n.First), sketch(n.Second))
	}
	return fmt.Sprintf("(%s|%s)", sketch(n.First), sketch(n.Second))
}

func TestDraggingTabs(t *testing.T) {
	for _, c := range []struct {
		tab  string
		to   ui.Point
		want string
	}{
		{"b", ui.Point{X: 600, Y: 300}, "(aC|dB)"},
		{"b", ui.Point{X: 600, Y: 590}, "(aC|(D/B))"},
		{"b", ui.Point{X: 410, Y: 300}, "(aC|(B|D))"},
		{"a", ui.Point{X: 200, Y: 40}, "((A/Bc)|D)"},
		{"c", ui.Point{X: 5, Y: 15}, "(Cab|D)"},
		{"a", ui.Point{X: 350, Y: 15}, "(bcA|D)"},
		{"d", ui.Point{X: 200, Y: 300}, "abcD"},
		{"d", ui.Point{X: 790, Y: 300}, "(Abc|D)"},
		{"d", ui.Point{X: 900, Y: 300}, "(Abc|D)"},
	} {
		d, u := start(t)
		u.Drag(u.At("tab:"+c.tab), c.to)
		if got := sketch(d.Save().Root); got != c.want {
			t.Errorf("dragging %s to %v gives %s, want %s", c.tab, c.to, got, c.want)
		}
	}
}

func TestAClosedPanelComesBackWhereItWas(t *testing.T) {
	d, u := start(t)
	changes := 0
	d.OnChange = func() { changes++ }
	u.Drag(u.At("splitter"), ui.Point{X: 330, Y: 300})
	u.Click("close:b")
	d.Show("b")
	if got := sketch(d.Save().Root); got != "(acB|D)" || changes != 3 || u.Widget("b").Rect().W > 335 {
		t.Errorf("got %s after %d changes, with b at %v", got, changes, u.Widget("b").Rect())
	}
}

func TestADamagedLayoutLosesNoPanel(t *testing.T) {
	d, u := start(t)
	var l dock.Layout
	fixture.Check(t, json.Unmarshal([]byte(`{"root": {"ratio": -4, "first": {"tabs": ["gone", "a", "a", ""], "active": "gone"}, "second": {"first": {}, "second": {"tabs": ["b", "a"]}}},
		"floating": [{}, {"root": {"tabs": ["c"]}, "width": -1}]}`), &l))
	d.Load(l)
	if got := sketch(d.Save().Root); got != "(aC|B)" || u.Widget("b").Rect().W < 390 {
		t.Errorf("got %s, with b at %v", got, u.Widget("b").Rect())
	}
}

func TestAnyLayoutSurvivesSavingAndHoldsEachPanelOnce(t *testing.T) {
	d, u := start(t)
	other, _ := start(t)
	random, open := rand.New(rand.NewPCG(3, 4)), map[string]bool{"a": true, "b": true, "c": true, "d": true}
	for range 1000 {
		id := string(ids[random.IntN(len(ids))])
		switch random.IntN(5) {
		case 0:
			d.Close(id)
			open[id] = false
		case 1:
			d.Show(id)
			open[id] = true
		default:
			if tab := u.Find("tab:" + id); tab != nil && tab.Rect().W > 60 {
				u.Drag(tab.Rect().Min().Add(ui.Point{X: 8, Y: 8}), ui.Point{X: random.Float32() * 800, Y: random.Float32() * 600})
			}
		}
		saved := d.Save()
		for id, want := range open {
			if n := strings.Count(strings.ToLower(sketch(saved.Root)), id); n > 1 || want != (n == 1) || d.IsActive(id) != (u.Find(id) != nil) {
				t.Fatalf("%s is wrong in %s", id, sketch(saved.Root))
			}
		}
		data, err := json.Marshal(saved)
		fixture.Check(t, err)
		var read dock.Layout
		fixture.Check(t, json.Unmarshal(data, &read))
		other.Load(read)
		if diff := cmp.Diff(saved, other.Save()); diff != "" {
			t.Fatal(diff)
		}
	}
	d, u = start(t)
	u.ClickAt(u.At("tab:a"), input.ButtonMiddle, 1)
	if d.IsOpen("a") {
		t.Error("the middle button left a tab open")
	}
}
