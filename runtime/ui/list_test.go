package ui_test

import (
	"fmt"
	"testing"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
)

// numbers is a list whose items are named by their number.
type numbers struct {
	*ui.List
	made, bound int
}

func newNumbers(width, height float32, count int) *numbers {
	n := new(numbers)
	n.List = ui.NewGrid(width, height, func() (ui.Element, func(int)) {
		n.made++
		label := ui.NewLabel("")
		row := ui.Row(ui.Gap(4), ui.NewIcon(ui.IconCube), label)
		return row, func(i int) {
			n.bound++
			row.SetName(fmt.Sprint(i))
			label.SetText(fmt.Sprintf("weathered_crate_%d", i))
		}
	}, ui.Grow(1), ui.Pad(0))
	n.Multi = true
	n.SetCount(count)
	return n
}

func TestAListMakesWidgetsOnlyForWhatShows(t *testing.T) {
	l := newNumbers(0, 25, 10_000_000)
	u := uitest.New(t, l)
	equal(t, "rows made and bound", []int{l.made, l.bound}, []int{25, 24})
	u.Scroll(far, 1)
	equal(t, "rows made and bound after 56 points", []int{l.made, l.bound}, []int{25, 27})
	l.Focus()
	u.Press("End")
	equal(t, "the last row", u.Widget("9999999").Rect(), ui.Rect{Y: 575, W: 800, H: 25})
	l.SetCount(3)
	equal(t, "the first row of few", u.Widget("0").Rect(), ui.Rect{W: 800, H: 25})
	equal(t, "the selection", l.Selected(), nil)
	l.SetCount(0)
	u.Press("Down", "Ctrl+A", "Enter")
	if u.Find("0") != nil {
		t.Error("an empty list shows a row")
	}
}

func TestSelecting(t *testing.T) {
	j, l := &journal{T: t}, newNumbers(200, 100, 10)
	l.OnSelect = func() { j.note(l.Selected()) }
	l.OnActivate = func(i int) { j.note("open ", i) }
	l.OnMenu = func(i int) []ui.MenuItem { j.note("menu ", i); return nil }
	u := uitest.New(t, l)
	click := func(name string, mods input.Mods) {
		u.Mods = mods
		u.Click(name)
		u.Mods = 0
	}
	click("1", 0)
	click("3", input.Shift)
	click("2", input.Shortcut())
	u.ClickAt(u.At("3"), input.ButtonRight, 1)
	u.Drag(u.At("3"), far)
	j.expect("[1]", "[1 2 3]", "[1 3]", "menu 3")
	u.ClickAt(u.At("3"), input.ButtonLeft, 2)
	u.Press("Down", "Shift+Left", "Down", "Down", "Enter", "Ctrl+A")
	u.ClickAt(far, input.ButtonRight, 1)
	j.expect("[3]", "open 3", "[7]", "[6 7]", "[9]", "open 9", "[0 1 2 3 4 5 6 7 8 9]", "[]", "menu -1")
}

func TestATreeFoldsAndKeepsItsSelection(t *testing.T) {
	children := map[string][]string{"": {"a", "b"}, "a": {"a1", "a2"}, "a2": {"a2x"}}
	tree := ui.NewTree(ui.TreeModel[string]{Roots: func() []string { return children[""] }, Children: func(k string) []string { return children[k] }},
		func() (ui.Element, func(string)) {
			label := ui.NewLabel("")
			return label, label.SetName
		}, ui.Grow(1))
	j := &journal{T: t}
	tree.OnSelect = func() { j.note(tree.Selected()) }
	u := uitest.New(t, tree)
	u.Click("a")
	u.Press("Right", "Right", "Down", "Right", "Right", "Left")
	j.expect("[a]", "[a1]", "[a2]", "[a2x]", "[a2]")
	equal(t, "the indent", u.Widget("a2x").Rect().X-u.Widget("a").Rect().X, 28)
	children[""] = []string{"new", "a"}
	tree.Reload()
	equal(t, "selected after a reload", tree.Selected(), []string{"a2"})
	u.ClickAt(u.Widget("a").Rect().Min().Add(ui.Point{X: -10, Y: 8}), input.ButtonLeft, 1)
	j.expect("[a]")
	if u.Find("a1") != nil {
		t.Error("a folded node shows its children")
	}
}

// busySurface has one of most widgets, and a grid of 100,000 items, at 1920 by 1080.
func busySurface(tb testing.TB) (*uitest.User, *numbers) {
	grid, field := newNumbers(120, 130, 100_000), ui.NewTextField("some text")
	u := uitest.New(tb, ui.Row(field, ui.NewButton("Button", nil), ui.NewCheckbox("Check", true, nil), ui.NewToggle("Toggle", true, nil), ui.NewNumber(1.5, nil),
		ui.NewSlider(0.5, 0, 1, nil), ui.NewProgress(), ui.NewColorField([4]float32{}, nil), ui.NewLabel("Large", ui.TextSize(40), ui.Blur(4), ui.Shadow(8))),
		ui.NewScroll(ui.Height(40), ui.NewLabel("words to wrap again and again", ui.Width(60), ui.WrapText())), grid)
	u.Resize(1920, 1080, 1)
	field.Focus()
	field.SelectAll()
	u.Draw()
	return u, grid
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	u, _ := busySurface(t)
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		u.Root.Relayout()
		u.Wait(1)
	}), 0)
}

func BenchmarkFrame(b *testing.B) {
	u, grid := busySurface(b)
	page := 0
	for _, c := range []struct {
		name   string
		change func()
	}{
		{"idle", func() {}},
		{"redraw", u.Redraw},
		{"wheel", func() { u.Handle(input.Event{Kind: input.Wheel, X: 900, Y: 500, DY: -0.25}) }},
		{"jump", func() { page++; grid.ScrollTo(page * 997 % 100_000) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			grid.ScrollTo(0)
			for b.Loop() {
				c.change()
				u.Draw()
			}
			quads, draws := u.Draw().Size()
			b.ReportMetric(float64(quads), "quads")
			b.ReportMetric(float64(draws), "draws")
		})
	}
}
