package ui

import (
	"runtime"
	"strings"
	"time"
	"unicode"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A TextField edits text, with a selection, the clipboard, undo and input methods.
// In a single line, Enter, Escape, Up and Down go on to the widgets above it.
type TextField struct {
	*Widget
	// OnChange is called after each edit, and OnSubmit for Enter.
	OnChange, OnSubmit func(text string)
	// OnCommit is called for Enter and when the focus leaves, if the text has changed.
	OnCommit func(text string)
	// ReadOnly lets the text be selected and copied only.
	ReadOnly bool

	buffer      buffer
	committed   string
	placeholder string
	multiline   bool
	view        *Widget // holds the text
	scroll      Point
	follow      bool          // the caret has moved, so must be brought into view
	since       time.Duration // when
	column      float32       // the x that Up and Down aim for, or negative

	composing      string // an input method's text, shown in place of the selection
	composingCaret int
	shown          string
}

// MaxText is the most bytes that typing and pasting can bring a text field to.
const MaxText = 1 << 16

// NewTextField returns a field of one line.
func NewTextField(text string, parts ...Part) *TextField { return newTextField(text, false, parts) }

// NewTextArea returns a field whose text wraps, and in which Enter starts a line. Ctrl+Enter submits.
func NewTextArea(text string, parts ...Part) *TextField {
	return newTextField(text, true, append([]Part{MinHeight(3 * ControlHeight), Pad(5, 8)}, parts...))
}

func newTextField(text string, multiline bool, parts []Part) *TextField {
	t := &TextField{multiline: multiline, column: -1}
	t.view = Column(Grow(1), Clip(), AlignSelf(flex.Stretch), OnPaint(t.drawText))
	t.view.node.Content = measureFunc(func(_, _ float32) (w, h float32) { return 0, round(t.font.lineHeight()) + 4 })
	t.Widget = Row(MinHeight(ControlHeight), MinWidth(40), Pad(0, 8), Gap(6), Focusable(), Cursor(input.CursorText), t.view,
		OnPaint(t.drawBox), onDrag(t.drag), OnClick(nil), OnMenu(t.menu), On(KeyDown, t.key), On(Compose, t.compose), On(Wheel, t.wheel),
		On(TextInput, func(e *Event) {
			e.Accept()
			t.insert(e.Text, true)
		}),
		On(FocusIn, func(*Event) {
			if t.moved(); t.surface.ring && !multiline {
				t.SelectAll()
			}
		}),
		On(FocusOut, func(*Event) {
			t.composing, t.scroll.X = "", 0
			t.commit()
		}))
	t.reactive, t.caret = true, t.caretRect
	if t.Add(parts...); t.hints.glyph != "" {
		t.Insert(0, NewIcon(t.hints.glyph, TextColor(Faint)))
	}
	t.SetText(text)
	return t
}

// Text returns the text.
func (t *TextField) Text() string { return t.buffer.text }

// SetText replaces the text and forgets its history, without calling OnChange.
// Setting the text that it has changes nothing.
func (t *TextField) SetText(text string) {
	text = strings.ToValidUTF8(text, "\ufffd")
	if t.committed = text; text != t.buffer.text {
		t.buffer, t.composing, t.scroll = buffer{draft: draft{text, len(text), len(text)}}, "", Point{}
		t.moved()
	}
}

// SetPlaceholder sets what shows while there is no text.
func (t *TextField) SetPlaceholder(text string) { change(t.Widget, &t.placeholder, text) }

// Select selects between two byte offsets, with the caret at the second.
func (t *TextField) Select(from, to int) {
	t.buffer.moveTo(from, false)
	t.buffer.moveTo(to, true)
	t.moved()
}

// SelectAll selects all the text.
func (t *TextField) SelectAll() { t.Select(0, len(t.buffer.text)) }

// Selection returns the selected bytes.
func (t *TextField) Selection() (start, end int) { return t.buffer.selection() }

func (t *TextField) moved() {
	if t.follow, t.column = true, -1; t.surface != nil {
		t.since = t.surface.ui.now
	}
	t.Redraw()
}

func (t *TextField) commit() {
	if t.committed != t.buffer.text {
		t.committed = t.buffer.text
		tell(t.OnCommit, t.committed)
	}
}

// edit makes a change, and reports it.
func (t *TextField) edit(do func(b *buffer)) {
	if t.ReadOnly {
		return
	}
	old := t.buffer.text
	do(&t.buffer)
	if t.moved(); old != t.buffer.text {
		tell(t.OnChange, t.buffer.text)
	}
}

func (t *TextField) insert(s string, typed bool) {
	s = strings.ReplaceAll(s, "\r\n", "\n")
	if !t.multiline {
		s = strings.TrimRight(s, "\n")
	}
	s = strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' && t.multiline:
		case unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp)):
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, s)
	room := max(MaxText-len(t.buffer.text)+len(t.buffer.selected()), 0)
	t.composing = ""
	t.edit(func(b *buffer) { b.replace(strings.ToValidUTF8(s[:min(len(s), room)], ""), typed) })
}

func (t *TextField) compose(e *Event) {
	if e.Accept(); t.ReadOnly {
		return
	}
	runes := []rune(e.Text)
	t.composing, t.composingCaret = e.Text, len(string(runes[:min(max(e.composeCaret, 0), len(runes))]))
	start, end := t.buffer.selection()
	t.shown = t.buffer.text[:start] + e.Text + t.buffer.text[end:]
	t.moved()
}

func (t *TextField) copy() {
	if s := t.buffer.selected(); s != "" {
		_ = t.surface.ui.SetClipboard(s) // The text stays where it is, or in the history.
	}
}

func (t *TextField) cut() {
	t.copy()
	t.insert("", false)
}

func (t *TextField) paste() {
	if s := t.surface.ui.Clipboard(); s != "" {
		t.insert(s, false)
	}
}

func (t *TextField) undo() { t.edit(func(b *buffer) { b.travel(&b.undo, &b.redo) }) }
func (t *TextField) redo() { t.edit(func(b *buffer) { b.travel(&b.redo, &b.undo) }) }

func (t *TextField) menu() []MenuItem {
	nothing := t.buffer.selected() == ""
	shown := func(f func()) func() {
		return func() {
			if t.Shown() {
				f()
			}
		}
	}
	return []MenuItem{
		{Text: "Cut", Shortcut: "Ctrl+X", Do: shown(t.cut), Disabled: nothing || t.ReadOnly},
		{Text: "Copy", Shortcut: "Ctrl+C", Do: shown(t.copy), Disabled: nothing},
		{Text: "Paste", Shortcut: "Ctrl+V", Do: shown(t.paste), Disabled: t.ReadOnly},
		{},
		{Text: "Select All", Shortcut: "Ctrl+A", Do: t.SelectAll},
	}
}

func (t *TextField) key(e *Event) {
	if e.fromPad && e.Key != input.KeyEnter {
		return
	}
	// While an input method composes, the keys are its own.
	if t.composing != "" || t.command(e) || t.travel(e) || t.erase(e) || types(e) {
		e.Accept()
	}
}

// types reports whether a key gives text, and so is no shortcut.
func types(e *Event) bool {
	k := e.Key
	return e.Mods&^input.Shift == 0 && (k >= input.KeyA && k <= input.Key0 || k >= input.KeySpace && k <= input.KeySlash ||
		k >= input.KeyNumpadDivide && k <= input.KeyLess)
}

func (t *TextField) command(e *Event) bool {
	ctrl, b := input.Shortcut(), &t.buffer
	// With nothing of its own to undo, the keys go on to the program's history.
	edited := b.text != t.committed
	switch {
	case e.presses(input.KeyA, ctrl):
		t.SelectAll()
	case e.presses(input.KeyC, ctrl):
		t.copy()
	case e.presses(input.KeyX, ctrl):
		t.cut()
	case e.presses(input.KeyV, ctrl) || e.presses(input.KeyInsert, input.Shift):
		t.paste()
	case e.presses(input.KeyZ, ctrl) && len(b.undo) > 0 && (edited || t.OnCommit == nil):
		t.undo()
	case (e.presses(input.KeyZ, ctrl|input.Shift) || e.presses(input.KeyY, ctrl)) && len(b.redo) > 0:
		t.redo()
	case e.Key == input.KeyEnter && t.multiline && e.Mods&ctrl == 0:
		t.insert("\n", false)
	case e.Key == input.KeyEnter:
		t.commit()
		tell(t.OnSubmit, b.text)
		return t.OnSubmit != nil
	case e.Key == input.KeyEscape && edited && t.OnCommit != nil:
		t.edit(func(b *buffer) {
			b.anchor, b.caret = 0, len(b.text)
			b.replace(t.committed, false)
		})
		return false
	default:
		return false
	}
	return true
}

// next returns where a step leads: over a character, or with the system's modifier over a word.
func (t *TextField) next(e *Event, by int) int {
	word := input.Ctrl
	if runtime.GOOS == "darwin" {
		word = input.Alt
	}
	if e.Mods&word != 0 {
		return t.buffer.word(t.buffer.caret, by)
	}
	return t.buffer.character(t.buffer.caret, by)
}

func (t *TextField) erase(e *Event) bool {
	by := map[input.Key]int{input.KeyBackspace: -1, input.KeyDelete: 1}[e.Key]
	if by != 0 {
		t.edit(func(b *buffer) {
			if b.anchor != b.caret {
				b.replace("", false)
				return
			}
			before, steps := b.draft, len(b.undo)
			b.anchor = t.next(e, by)
			if b.replace("", true); len(b.undo) > steps {
				b.undo[steps] = before
			}
		})
	}
	return by != 0
}

// travel moves the caret.
func (t *TextField) travel(e *Event) bool {
	b, layout := &t.buffer, t.layout()
	row := layout.LineOf(b.caret)
	line, extend, column := &layout.Lines[row], e.Mods&input.Shift != 0, float32(-1)
	var to int
	switch step, _ := arrow(e.Key); {
	case step.X != 0:
		by := int(step.X)
		if line.RightToLeft {
			by = -by
		}
		start, end := b.selection()
		if to = t.next(e, by); start != end && !extend {
			to = [...]int{start, 0, end}[by+1]
		}
	case step.Y != 0 && t.multiline:
		if column = t.column; column < 0 {
			column = line.Caret(b.caret)
		}
		to = t.offsetIn(layout, row+int(step.Y), column)
	case e.Key == input.KeyHome && e.Mods&input.Shortcut() == 0:
		to = line.Start
	case e.Key == input.KeyEnd && e.Mods&input.Shortcut() == 0:
		to = t.onLine(layout, row, line.End)
	case e.Key == input.KeyEnd:
		to = len(b.text)
	case e.Key != input.KeyHome:
		return false
	}
	b.moveTo(to, extend)
	t.moved()
	t.column = column
	return true
}

// onLine keeps an offset at the end of a wrapped line from showing on the next.
func (t *TextField) onLine(layout *text.Layout, row, offset int) int {
	if layout.LineOf(offset) > row {
		return t.buffer.character(offset, -1)
	}
	return offset
}

func (t *TextField) offsetIn(layout *text.Layout, row int, x float32) int {
	switch {
	case row < 0:
		return 0
	case row >= len(layout.Lines):
		return len(t.buffer.text)
	}
	return t.onLine(layout, row, layout.Lines[row].OffsetAt(x))
}

func (t *TextField) drag(e *Event) {
	if e.Kind == PointerUp || t.composing != "" || e.Kind == PointerMove && t.surface.pointer.clicks > 1 {
		return
	}
	b, at, row := &t.buffer, e.Pos.Sub(t.view.rect.Min()).Sub(t.origin()), 0
	layout := t.layout()
	if t.multiline {
		row = min(max(int(at.Y/t.font.lineHeight()), 0), len(layout.Lines)-1)
	}
	switch offset := t.offsetIn(layout, row, at.X); {
	case e.Kind == PointerDown && e.Clicks == 2:
		t.Select(b.skip(offset, -1, true), b.skip(offset, 1, true))
	case e.Kind == PointerDown && e.Clicks > 2:
		t.SelectAll()
	default:
		b.moveTo(offset, e.Kind == PointerMove || e.Mods&input.Shift != 0)
		t.moved()
	}
}
