package ui_test

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
)

// marked returns a field's text with its selection in brackets.
func marked(f *ui.TextField) string {
	start, end := f.Selection()
	return f.Text()[:start] + "[" + f.Text()[start:end] + "]" + f.Text()[end:]
}

func TestEditing(t *testing.T) {
	// Steps that start with a quote are typed, and others are keys.
	for _, c := range []struct{ text, steps, want string }{
		{"one two", "Left Left Shift+Left", "one [t]wo"},
		{"one two", "Ctrl+Shift+Left 'x", "one x[]"},
		{"one, two", "Home Ctrl+Right Ctrl+Right", "one, two[]"},
		{"one two", "Ctrl+Backspace Backspace", "one[]"},
		{"one two", "Home Delete Shift+End Ctrl+X Ctrl+V Ctrl+V", "ne twone two[]"},
		{"one", "Ctrl+A Left", "[]one"},
		{"", "Backspace Delete Left Right Ctrl+Z", "[]"},
		{"ae\u0301", "Backspace", "a[]"},
		{"a👩‍👩‍👧", "Shift+Left", "a[👩‍👩‍👧]"},
		{"", "'one '_ 'two Ctrl+Z", "one[]"},
		{"", "'one '_ 'two Ctrl+Z Ctrl+Z Ctrl+Y", "one[]"},
		{"one", "Backspace Backspace Ctrl+Z", "one[]"},
		{"one", "Ctrl+A 'x Ctrl+Z", "[one]"},
		{"", "'a Ctrl+Z 'b Ctrl+Shift+Z", "b[]"},
		{"אבג", "Home Left", "א[]בג"},
	} {
		f := ui.NewTextField(c.text)
		u := uitest.New(t, f)
		f.Focus()
		for step := range strings.FieldsSeq(c.steps) {
			if typed, ok := strings.CutPrefix(step, "'"); ok {
				u.Type(strings.ReplaceAll(typed, "_", " "))
			} else {
				u.Press(step)
			}
		}
		equal(t, c.text+" after "+c.steps, marked(f), c.want)
	}
}

func TestTheMouseSelects(t *testing.T) {
	f := ui.NewTextField("alpha beta gamma", ui.Mono(), ui.TextSize(10))
	u := uitest.New(t, f)
	at := func(column float32) ui.Point { return ui.Point{X: 8 + 6*column, Y: 12} } // Go Mono's advance is 0.6 em.
	u.Drag(at(2.2), at(7.7))
	equal(t, "a drag", marked(f), "al[pha be]ta gamma")
	u.ClickAt(at(12.2), input.ButtonLeft, 2)
	equal(t, "a double click", marked(f), "alpha beta [gamma]")
	u.ClickAt(at(12), input.ButtonRight, 1)
	u.Click("Cut")
	equal(t, "cut by the menu", []string{marked(f), u.UI().Clipboard()}, []string{"alpha beta []", "gamma"})
}

func TestPastedTextIsCleanedAndBounded(t *testing.T) {
	line, area := ui.NewTextField(""), ui.NewTextArea("")
	u := uitest.New(t, line, area)
	paste := func(f *ui.TextField, text string) string {
		fixture.Check(t, u.UI().SetClipboard(text))
		f.Focus()
		u.Press("Ctrl+A", "Ctrl+V")
		return f.Text()
	}
	equal(t, "in a line", paste(line, "a\r\nb\x00\x1b\xffc\n"), "a b\ufffdc")
	equal(t, "in an area", paste(area, "a\r\nb\n"), "a\nb\n")
	equal(t, "bytes of a long text", len(paste(line, strings.Repeat("€", ui.MaxText))), ui.MaxText/3*3)
}

func TestATextAreaKeepsItsColumn(t *testing.T) {
	f := ui.NewTextArea("aaaa bbbb cccc\nd\neeee", ui.Mono(), ui.TextSize(10), ui.Width(16+2+6*7))
	u := uitest.New(t, f)
	f.Focus()
	u.Press("Left", "Up", "Up", "Up")
	equal(t, "after going up", marked(f), "aaaa bbb[]b cccc\nd\neeee")
	u.Press("End", "Shift+Home")
	equal(t, "a wrapped line", marked(f), "aaaa [bbbb] cccc\nd\neeee")
}

func TestAnInputMethodComposesThenCommits(t *testing.T) {
	j := &journal{T: t}
	f := ui.NewTextField("ab", ui.Mono(), ui.TextSize(10))
	f.OnChange = func(s string) { j.note(s) }
	u := uitest.New(t, f)
	if _, wanted := u.TextCaret(); wanted {
		t.Error("text is asked for with no focus")
	}
	f.Focus()
	u.Press("Left")
	before, _ := u.TextCaret()
	u.Send(input.Event{Kind: input.Compose, Text: "nihao", Start: 3})
	u.Press("Backspace", "Enter")
	during, _ := u.TextCaret()
	equal(t, "how far the caret is into what is composed", during.Min.X-before.Min.X, 18)
	j.expect()
	u.Send(input.Event{Kind: input.Text, Text: "你好"})
	j.expect("a你好b")
	u.Press("Ctrl+Z")
	equal(t, "undone", marked(f), "a[]b")
}

func TestCommittingAndReverting(t *testing.T) {
	j := &journal{T: t}
	f := ui.NewTextField("a")
	f.OnCommit = func(s string) { j.note(s) }
	u := uitest.New(t, f, ui.Shortcut("Ctrl+Z", j.does("the program's undo")))
	f.Focus()
	u.Type("b")
	u.Press("Enter", "Enter", "Ctrl+Z")
	u.Type("c")
	u.Press("Escape")
	u.Type("d")
	u.ClickAt(far, input.ButtonLeft, 1)
	j.expect("ab", "the program's undo", "abd")
}
