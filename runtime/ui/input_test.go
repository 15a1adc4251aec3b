package ui_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A journal notes what widgets call.
type journal struct {
	*testing.T
	notes []string
}

func (j *journal) note(values ...any) { j.notes = append(j.notes, fmt.Sprint(values...)) }

func (j *journal) does(what string) func() { return func() { j.note(what) } }

func (j *journal) expect(want ...string) {
	j.Helper()
	equal(j.T, "calls", j.notes, want)
	j.notes = nil
}

func (j *journal) button(name string, parts ...ui.Part) *ui.Button {
	return ui.NewButton(name, j.does(name), parts...)
}

func focused(u *uitest.User) string {
	if w := u.Focused(); w != nil {
		return w.Name()
	}
	return ""
}

var far = ui.Point{X: 700, Y: 550}

func TestEventsGoDownThenUpUntilAccepted(t *testing.T) {
	j := &journal{T: t}
	watch := func(name string, accept bool) ui.Part {
		return ui.Parts(ui.Name(name), ui.Pad(10), ui.Preview(ui.PointerDown, func(*ui.Event) { j.note("down to ", name) }),
			ui.On(ui.PointerDown, func(e *ui.Event) {
				if j.note("up to ", name, " at ", e.Local.Y); accept {
					e.Accept()
				}
			}), ui.On(ui.PointerMove, func(e *ui.Event) {
				if e.Current.Captured() {
					j.note(name, " follows to ", e.Pos.Y)
				}
			}))
	}
	u := uitest.New(t, ui.Column(watch("a", false), ui.Column(watch("b", true), ui.Column(watch("c", false)))))
	u.Down(u.At("c"), input.ButtonLeft, 1)
	u.Move(far)
	u.Up(far, input.ButtonLeft)
	u.Move(u.At("b"))
	j.expect("down to a", "down to b", "down to c", "up to c at 10", "up to b at 20", "b follows to 550")
}

func TestAButtonNeedsBothEndsOfTheClick(t *testing.T) {
	j := &journal{T: t}
	off := j.button("off", ui.Disabled())
	u := uitest.New(t, ui.Row(j.button("a"), j.button("b"), off))
	u.Drag(u.At("a"), u.At("b"))
	u.Click("off")
	u.ClickAt(u.At("a"), input.ButtonRight, 1)
	j.expect()
	u.Drag(u.At("a"), u.At("a").Add(ui.Point{X: 8}))
	off.SetEnabled(true)
	u.Click("off")
	u.Press("Space")
	j.expect("a", "off", "off")
}

func TestOnlySolidWidgetsKeepThePointerFromTheGame(t *testing.T) {
	u := uitest.New(t, ui.NewLabel("score", ui.Name("score")), ui.Column(ui.Name("panel"), ui.Height(50), ui.Background(ui.Panel)))
	for at, want := range map[ui.Point]bool{u.At("score"): false, u.At("panel"): true, far: false} {
		equal(t, fmt.Sprint("taken at ", at), u.Down(at, input.ButtonLeft, 1), want)
		u.Up(at, input.ButtonLeft)
	}
}

func TestTabAndTheGamepadMoveTheFocus(t *testing.T) {
	j := &journal{T: t}
	u := uitest.New(t, ui.Row(j.button("a"), j.button("b"), j.button("hidden", ui.Hidden())), ui.Row(j.button("c"), j.button("d"), j.button("off", ui.Disabled())))
	var path []string
	for _, keys := range []string{"Tab", "Tab", "Tab", "Tab", "Tab", "Shift+Tab", "Up"} {
		u.Press(keys)
		path = append(path, focused(u))
	}
	equal(t, "by key", path, []string{"a", "b", "c", "d", "a", "d", "d"})
	path = nil
	for _, e := range []input.Event{
		{Kind: input.PadDown, PadButton: input.DPadUp}, {Kind: input.PadMove, Value: -0.9}, {Kind: input.PadMove},
		{Kind: input.PadMove, PadAxis: input.PadLeftY, Value: -0.7}, {Kind: input.PadDown, PadButton: input.PadSouth},
	} {
		u.Send(e)
		path = append(path, focused(u))
	}
	equal(t, "by gamepad", path, []string{"b", "a", "a", "c", "c"})
	j.expect("c")
}

func TestAHeldDirectionRepeatsUntilItIsLetGo(t *testing.T) {
	s := ui.NewSlider(0, 0, 20, nil)
	u := uitest.New(t, s)
	s.Focus()
	u.Send(input.Event{Kind: input.PadDown, PadButton: input.DPadRight})
	u.Wait(400 * time.Millisecond)
	u.Wait(100 * time.Millisecond)
	u.Send(input.Event{Kind: input.PadUp, PadButton: input.DPadRight})
	u.Wait(time.Second)
	equal(t, "steps", s.Value(), 3)
}

func TestShortcutsYieldToTypingAndDialogs(t *testing.T) {
	j := &journal{T: t}
	u := uitest.New(t, ui.Shortcut("Ctrl+S", j.does("save")), ui.Shortcut("F", j.does("frame")), ui.Shortcut("Delete", j.does("delete")), ui.NewTextField("", ui.Name("field")))
	u.Press("Ctrl+S", "F", "Ctrl+Shift+S")
	u.Click("field")
	u.Press("F", "Delete", "Ctrl+S")
	j.expect("save", "frame", "save")

	dialog := ui.Dialog{Title: "Sure?", Choices: []ui.Choice{{Text: "No", Do: j.does("no")}, {Text: "Yes", Primary: true, Do: j.does("yes")}}}
	u.ShowDialog(dialog).OnClose = j.does("closed")
	u.Press("Ctrl+S")
	u.Click("field")
	u.Press("Tab", "Tab", "Enter")
	j.expect("closed", "yes")
	equal(t, "the focus afterwards", focused(u), "field")
	u.ShowDialog(dialog)
	u.Press("Escape")
	equal(t, "popups", u.Popups(), 0)
	j.expect()
}

func TestMenus(t *testing.T) {
	j := &journal{T: t}
	items := func() []ui.MenuItem {
		return []ui.MenuItem{{Text: "Off", Disabled: true, Do: j.does("off")}, {}, {Text: "More", Items: []ui.MenuItem{{Text: "Deep", Do: j.does("deep")}}}, {Text: "Plain", Do: j.does("plain")}}
	}
	other := func() []ui.MenuItem { return []ui.MenuItem{{Text: "Other", Do: j.does("other")}} }
	u := uitest.New(t, ui.NewMenuBar(ui.Menu{Title: "File", Items: items}, ui.Menu{Title: "Edit", Items: other}), j.button("under", ui.Grow(1), ui.OnMenu(items)))
	u.Click("File")
	u.Click("Off")
	u.Move(u.At("More"))
	u.Wait(time.Second)
	u.Click("Deep")
	u.Click("File")
	u.Move(u.At("Edit"))
	u.Click("Other")
	u.Click("File")
	u.Press("Down", "Right", "Left", "P", "Enter")
	j.expect("deep", "other", "plain")
	u.Click("File")
	u.Click("File")
	equal(t, "popups after a second click", u.Popups(), 0)

	u.ClickAt(ui.Point{X: 795, Y: 595}, input.ButtonRight, 1)
	u.Click("More")
	for _, name := range []string{"Plain", "Deep"} {
		r := u.Widget(name).Rect()
		equal(t, name+" on the surface", r.Intersect(u.Bounds()), r)
	}
	u.Click("under")
	equal(t, "popups after a click outside", u.Popups(), 0)
	j.expect()
}

func TestALongDropdownScrollsToItsChoice(t *testing.T) {
	options := make([]string, 200)
	for i := range options {
		options[i] = fmt.Sprint(i)
	}
	j := &journal{T: t}
	u := uitest.New(t, ui.NewDropdown(options, 150, func(i int) { j.note(i) }, ui.Name("list")))
	u.Click("list")
	u.Click("149")
	u.Press("Enter", "Down", "Down", "Enter")
	j.expect("149", "151")
}

func TestDragAndDrop(t *testing.T) {
	j := &journal{T: t}
	box := func(name string, parts ...ui.Part) *ui.Widget {
		return ui.Column(ui.Name(name), ui.Height(40)).Add(parts...)
	}
	u := uitest.New(t,
		box("source", ui.OnClick(j.does("click")), ui.Draggable(func() (int, string, bool) { return 7, "seven", true }), ui.On(ui.DragEnd, func(e *ui.Event) { j.note("dropped ", e.Dropped) })),
		box("odd", ui.DropTarget(func(n int) bool { return n%2 == 1 }, func(n int, _ *ui.Event) { j.note("got ", n) })),
		box("even", ui.DropTarget(func(n int) bool { return n%2 == 0 }, func(n int, _ *ui.Event) { j.note("wrongly got ", n) })),
		box("files", ui.DropTarget(nil, func(f ui.Files, _ *ui.Event) { j.note(f) })))
	for _, name := range []string{"odd", "even", "files"} {
		u.Drag(u.At("source"), u.At(name))
	}
	u.Hold(u.At("source"), u.At("odd"))
	u.Press("Escape")
	u.Up(u.At("odd"), input.ButtonLeft)
	j.expect("got 7", "dropped true", "dropped false", "dropped false", "dropped false")

	at := u.At("files")
	for _, e := range []input.Event{{Kind: input.DropMove}, {Kind: input.DropEnd}, {Kind: input.DropFile, Text: "a"}, {Kind: input.DropFile, Text: "b"}, {Kind: input.DropEnd}} {
		e.X, e.Y = at.X, at.Y
		u.Send(e)
	}
	j.expect("[a b]")
}

func TestADragOfANumberIsOneChange(t *testing.T) {
	var last float64
	var ends []float64
	changed := func(v float64, done bool) {
		if last = v; done {
			ends = append(ends, v)
		}
	}
	n := ui.NewNumber(1, changed, ui.Name("n"))
	n.Min, n.Max = 0, 10
	u := uitest.New(t, n, ui.NewNumber(0, nil), ui.NewSlider(0, 0, 1, changed, ui.Name("slider")))
	u.Drag(u.At("n"), u.At("n").Add(ui.Point{X: 50}))
	for _, typed := range []string{"2*3-1,5", "nonsense", "1/0", "1e2", "-3"} {
		u.Click("n")
		u.Type(typed)
		u.Press("Enter")
	}
	u.Click("n")
	u.Type("5")
	u.Press("Escape")
	u.Click("n")
	u.Type("7")
	u.Press("Tab", "Shift+Tab", "Up")
	equal(t, "finished changes", ends, []float64{1.5, 4.5, 10, 0, 7, 7.01})

	// A widget that goes away in mid-drag still finishes it.
	ends = nil
	u.Hold(u.At("slider"), far)
	u.Widget("slider").Remove()
	u.Up(far, input.ButtonLeft)
	equal(t, "finished changes", ends, []float64{last})
}

func TestAColourIsPickedOrTyped(t *testing.T) {
	f := ui.NewColorField([4]float32{0, 0.5, 0, 1}, nil, ui.Name("colour"))
	u := uitest.New(t, f)
	u.Click("colour")
	u.Drag(u.At("shade"), ui.Point{X: 790})
	equal(t, "the purest green", f.Value(), [4]float32{0, 1, 0, 1})
	u.ClickAt(u.At("hex"), input.ButtonLeft, 3)
	u.Type("#33669980")
	u.Press("Enter")
	u.Drag(u.At("alpha"), far)
	equal(t, "typed, then made opaque", ui.FromFloats(f.Value()), ui.Hex(0x336699))
}

func TestTabsSectionsSplitsAndScrolling(t *testing.T) {
	j := &journal{T: t}
	tabs, view := ui.NewTabs(func(i int) { j.note(i) }), ui.NewScroll()
	tabs.AddTab("One", ui.NewSection("Fold", j.button("inside")))
	tabs.AddTab("Two", j.button("second"))
	for i := range 100 {
		view.Add(j.button(fmt.Sprint("row ", i)))
	}
	u := uitest.New(t, ui.NewSplit(flex.Row, 0.5, tabs, view, ui.Grow(1)))
	u.Click("Fold")
	equal(t, "what shows", []bool{u.Find("inside") != nil, u.Find("second") != nil}, []bool{false, false})
	u.Click("Two")
	u.Click("second")
	u.Drag(u.At("splitter"), u.At("splitter").Sub(ui.Point{X: 199}))
	equal(t, "the first pane's width", tabs.Rect().W, 200)
	u.Scroll(far, 2)
	equal(t, "the offset", view.Offset(), 112)
	u.Click("second")
	u.Press("Shift+Tab", "Shift+Tab")
	u.Click("row 99")
	u.Drag(ui.Point{X: 796, Y: 590}, ui.Point{X: 796})
	equal(t, "the offset", view.Offset(), 0)
	j.expect("1", "second", "second", "row 99")
}

func TestAnIdleSurfaceSleeps(t *testing.T) {
	label, busy := ui.NewLabel("a", ui.Name("label")), ui.NewProgress(ui.Hidden())
	busy.SetValue(-1)
	u := uitest.New(t, label, busy, ui.NewButton("b", nil, ui.Tip("help")), ui.NewTextField("", ui.Name("field")))
	// settle returns the times at which the surface wakes of itself.
	settle := func() (times []time.Duration) {
		for start := u.UI().Now(); len(times) < 100; {
			wait, ok := u.UI().Next()
			if !ok {
				break
			}
			u.Wait(wait)
			times = append(times, u.UI().Now()-start)
		}
		return times
	}
	label.SetText("a")
	busy.SetValue(-2)
	at := u.At("label")
	u.Handle(input.Event{Kind: input.MouseMove, X: at.X, Y: at.Y})
	equal(t, "wakings after nothing changed", settle(), nil)
	label.SetText("b")
	equal(t, "wakings after a change", settle(), []time.Duration{0})
	u.Move(u.At("b"))
	equal(t, "wakings for a tip", settle(), []time.Duration{550 * time.Millisecond})
	equal(t, "the tip", u.Tip(), "help")
	u.Click("field")
	blinks := settle()
	equal(t, "the caret's last blink", blinks[len(blinks)-1], 5*time.Second)
	busy.SetVisible(true)
	equal(t, "wakings while busy", len(settle()), 100)
}

func TestALabelThatIsCutShortIsItsOwnTip(t *testing.T) {
	u := uitest.New(t, ui.NewLabel("a long file name", ui.Name("cut"), ui.Width(40)), ui.NewLabel("fits", ui.Name("whole")))
	for name, want := range map[string]string{"cut": "a long file name", "whole": ""} {
		u.Move(u.At(name))
		u.Wait(time.Second)
		equal(t, "the tip", u.Tip(), want)
	}
}

func TestRemovingAWidgetAsItsDragEndsEndsItOnce(t *testing.T) {
	j, panel := &journal{T: t}, ui.Column()
	u := uitest.New(t, panel.Add(ui.NewSlider(0, 0, 1, func(_ float64, done bool) {
		if done {
			j.note("done")
			panel.Clear()
		}
	}, ui.Name("slider"))))
	u.Drag(u.At("slider"), far)
	j.expect("done")
}

func TestPostedCallsAndTimersRunInOrder(t *testing.T) {
	j, woken := &journal{T: t}, make(chan bool, 1)
	u := ui.New(ui.Options{Wake: func() { woken <- true }})
	u.After(2, j.does("late"))
	u.After(1, j.does("soon"))
	u.After(1, j.does("stopped")).Stop()
	u.After(9, j.does("not yet"))
	go u.Post(j.does("posted"))
	<-woken
	u.Tick(5)
	j.expect("posted", "soon", "late")
	wait, _ := u.Next()
	equal(t, "the wait", wait, 4)
}

// Handlers may take any widget away, their own too.
func TestWidgetsMayVanishUnderAnyEvent(t *testing.T) {
	for kind := ui.PointerDown; kind <= ui.DragEnd; kind++ {
		field := ui.NewTextField("text", ui.Name("field"))
		group := ui.Column(field, ui.NewNumber(1, nil, ui.Name("number")), ui.NewDropdown([]string{"a"}, 0, nil, ui.Name("list")))
		u := uitest.New(t, group)
		places := []ui.Point{u.At("field"), u.At("number"), u.At("list")}
		for w := range slices.Values(append(group.Children(), group)) {
			w.Add(ui.On(kind, func(*ui.Event) { group.Remove() }))
		}
		for _, at := range places {
			for _, act := range []func(){
				func() { u.ClickAt(at, input.ButtonLeft, 2) }, func() { u.Type("1") }, func() { u.Press("Enter", "Tab", "Escape") },
				func() { u.Drag(at, far) }, func() { u.ClickAt(at, input.ButtonRight, 1) }, func() { u.Scroll(at, 1) },
			} {
				if group.Parent() == nil {
					u.Root.Add(group)
				}
				if act(); u.Focused() != nil && !u.Focused().Shown() {
					t.Fatalf("after a removal in event %d, the focus is on a widget that is gone", kind)
				}
			}
		}
	}
}
