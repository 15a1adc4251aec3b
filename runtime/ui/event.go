package ui

import (
	"fmt"
	"strings"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A Kind is a kind of [Event].
type Kind uint8

// The kinds of event. Those from PointerEnter on go to one widget only. The
// others go down from the root to [Preview] handlers, and then up from the
// target to [On] handlers, until one accepts them.
const (
	PointerDown Kind = iota // accepting it captures the pointer until it is released
	PointerUp
	PointerMove
	Click       // the left button was pressed and released on the widget
	ContextMenu // a click of the right button, or the menu key
	Wheel
	KeyDown
	KeyUp
	TextInput
	Compose // an input method's unfinished text
	FocusIn
	FocusOut
	dragStart
	dragOver
	drop

	PointerEnter
	PointerLeave
	Resized
	DragLeave // what was offered to a [DropTarget] has left it, or was dropped
	DragEnd   // the widget's drag is over; see Dropped
)

// An Event is something that happened to a widget. It lasts for the handler's call.
type Event struct {
	Kind Kind
	// Target is the deepest widget that it concerns, and Current the one whose handler runs.
	Target, Current *Widget
	// Pos is the pointer's place on the surface, and Local that from Current's corner.
	Pos, Local Point
	// Delta is how far the pointer moved, or the wheel's notches, positive away from the user.
	Delta Point
	// Button is the button that changed, or for PointerMove those that are held.
	Button input.Button
	Clicks int
	Key    input.Key
	Repeat bool
	Mods   input.Mods
	Text   string
	// Dropped says that a target took the drag, and Cancelled that Escape ended it,
	// or for PointerUp that the widget is going away.
	Dropped, Cancelled bool

	composeCaret int // in runes
	fromPad      bool
	acceptor     *Widget
}

// Accept stops the event from going further.
func (e *Event) Accept() { e.acceptor = e.Current }

// Is reports whether e presses a key with just the modifiers named, as in
// "Ctrl+Shift+Z". Ctrl means Command on macOS.
func (e *Event) Is(keys string) bool {
	key, mods, ok := ParseKeys(keys)
	return ok && e.presses(key, mods)
}

func (e *Event) presses(key input.Key, mods input.Mods) bool {
	return e.Kind == KeyDown && e.Key == key && e.Mods == mods
}

// activates reports whether e presses a focused button.
func (e *Event) activates() bool {
	return !e.Repeat && (e.presses(input.KeyEnter, 0) || e.presses(input.KeySpace, 0))
}

// ParseKeys reads a key and its modifiers, as [Event.Is] does.
func ParseKeys(keys string) (key input.Key, mods input.Mods, ok bool) {
	for {
		name, rest, more := strings.Cut(keys, "+")
		switch keys = rest; {
		case !more:
			key, ok = parseKey(name)
			return key, mods, ok
		case strings.EqualFold(name, "ctrl"):
			mods |= input.Shortcut()
		case strings.EqualFold(name, "shift"):
			mods |= input.Shift
		case strings.EqualFold(name, "alt"):
			mods |= input.Alt
		default:
			return 0, 0, false
		}
	}
}

// parseKey also takes the names that menus show.
func parseKey(name string) (input.Key, bool) {
	short := map[string]input.Key{
		"Up": input.KeyArrowUp, "Down": input.KeyArrowDown, "Left": input.KeyArrowLeft, "Right": input.KeyArrowRight,
		"PageUp": input.KeyPageUp, "PageDown": input.KeyPageDown,
		"Esc": input.KeyEscape, "Del": input.KeyDelete, ",": input.KeyComma, ".": input.KeyPeriod, "/": input.KeySlash,
		"-": input.KeyMinus, "=": input.KeyEquals, "`": input.KeyGrave, "[": input.KeyLeftBracket, "]": input.KeyRightBracket,
	}
	if key, ok := short[name]; ok {
		return key, true
	}
	return input.ParseKey(name)
}

type handler struct {
	kind    Kind
	preview bool
	do      func(*Event)
}

// On handles events on their way up. Of a widget's handlers, the latest added runs first.
func On(kind Kind, f func(e *Event)) Option {
	return func(w *Widget) { w.handlers = append(w.handlers, handler{kind, false, f}) }
}

// Preview handles events on their way down, before any [On] handler sees them.
func Preview(kind Kind, f func(e *Event)) Option {
	return func(w *Widget) { w.handlers = append(w.handlers, handler{kind, true, f}) }
}

// onlyIf accepts the events that pass a test, and calls f for them.
func onlyIf(kind Kind, test func(*Event) bool, f func()) Option {
	return On(kind, func(e *Event) {
		if test(e) {
			e.Accept()
			call(f)
		}
	})
}

func call(f func()) {
	if f != nil {
		f()
	}
}

func tell[T any](f func(T), value T) {
	if f != nil {
		f(value)
	}
}

// OnClick calls f for each click.
func OnClick(f func()) Option { return onlyIf(Click, func(*Event) bool { return true }, f) }

// OnDoubleClick calls f for the second click of two.
func OnDoubleClick(f func()) Option {
	return onlyIf(Click, func(e *Event) bool { return e.Clicks == 2 }, f)
}

// Shortcut calls f when keys, as [Event.Is] reads them, are pressed with the focus
// at or below the widget and nothing deeper takes them. On a root it serves the
// whole surface. It panics if there are no such keys.
func Shortcut(keys string, f func()) Option {
	key, mods, ok := ParseKeys(keys)
	if !ok {
		panic(fmt.Sprintf("ui: %q names no keys", keys))
	}
	return onlyIf(KeyDown, func(e *Event) bool { return e.presses(key, mods) }, f)
}

// OnMenu gives the widget a context menu.
func OnMenu(items func() []MenuItem) Option {
	return On(ContextMenu, func(e *Event) {
		if list := items(); len(list) > 0 {
			e.Accept()
			e.Current.surface.ShowMenu(list, e.Pos)
		}
	})
}

func (w *Widget) listens(kind Kind) bool {
	for i := range w.handlers {
		if w.handlers[i].kind == kind {
			return true
		}
	}
	return false
}

// handle runs w's handlers of one phase, and reports whether the event is accepted.
func (w *Widget) handle(e *Event, preview bool) bool {
	for i := len(w.handlers) - 1; i >= 0 && e.acceptor == nil && w.surface != nil; i-- {
		if h := w.handlers[i]; h.kind == e.Kind && h.preview == preview {
			e.Current, e.Local = w, e.Pos.Sub(w.rect.Min())
			h.do(e)
		}
	}
	return e.acceptor != nil
}

// notify gives an event to w alone.
func (w *Widget) notify(e Event) {
	if w != nil && w.listens(e.Kind) {
		own := e
		own.Target = w
		w.handle(&own, false)
	}
}

// route sends an event to a widget and those above it, and returns the one that accepted it.
func route(target *Widget, e Event) *Widget {
	e.Target = target
	var room [32]*Widget
	path := room[:0]
	for w := target; w != nil; w = w.parent {
		if path = append(path, w); w.disabled && e.Kind != FocusOut {
			path = path[:0]
		}
	}
	for i := len(path) - 1; i >= 0 && !path[i].handle(&e, true); {
		i--
	}
	for i := 0; i < len(path) && !path[i].handle(&e, false); {
		i++
	}
	return e.acceptor
}
