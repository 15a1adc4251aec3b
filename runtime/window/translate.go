package window

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// kinds holds the events of SDL that are passed on.
var kinds = map[uint32]input.Kind{
	sdl.EventQuit: input.Quit, sdl.EventUser: input.Wake,

	sdl.EventKeyDown: input.KeyDown, sdl.EventKeyUp: input.KeyUp,
	sdl.EventTextInput: input.Text, sdl.EventTextEditing: input.Compose,

	sdl.EventMouseMotion: input.MouseMove, sdl.EventMouseWheel: input.Wheel,
	sdl.EventMouseButtonDown: input.MouseDown, sdl.EventMouseButtonUp: input.MouseUp,
	sdl.EventWindowMouseEnter: input.MouseEnter, sdl.EventWindowMouseLeave: input.MouseLeave,

	sdl.EventGamepadAdded: input.PadAdded, sdl.EventGamepadRemoved: input.PadRemoved,
	sdl.EventGamepadButtonDown: input.PadDown, sdl.EventGamepadButtonUp: input.PadUp,
	sdl.EventGamepadAxisMotion: input.PadMove,

	sdl.EventWindowPixelSizeChanged: input.Resized, sdl.EventWindowMinimized: input.Resized, sdl.EventWindowRestored: input.Resized,
	sdl.EventWindowDisplayScaleChanged: input.Scaled, sdl.EventWindowMoved: input.Moved, sdl.EventWindowExposed: input.Exposed,
	sdl.EventWindowFocusGained: input.Focus, sdl.EventWindowFocusLost: input.Blur, sdl.EventWindowCloseRequested: input.Close,

	sdl.EventDropPosition: input.DropMove, sdl.EventDropFile: input.DropFile,
	sdl.EventDropText: input.DropText, sdl.EventDropComplete: input.DropEnd,
}

// translate returns an event of SDL as ours, of no kind if it is not passed on.
func (s *System) translate(raw *sdl.AnyEvent) input.Event {
	e := input.Event{Kind: kinds[raw.Type]}
	switch {
	case e.Kind == 0, e.Kind == input.Quit:
	case e.Kind == input.Wake:
		s.mu.Lock()
		s.woken = false
		s.mu.Unlock()
		s.dialogs.deliver()
	case e.Kind >= input.PadAdded && e.Kind <= input.PadMove:
		s.translatePad(&e, raw)
	default:
		e.Window = input.WindowID(raw.Source)
		w, density := s.windows[e.Window], float32(1)
		if w != nil {
			w.translate(&e)
			density = w.density
		}
		s.translateDevice(&e, raw, density)
		if e.Kind == input.KeyDown && s.early > 0 {
			if s.early--; w != nil && w.typing {
				s.catchUp(e, sdl.As[sdl.KeyboardEvent](raw))
			}
		}
		if w == nil && e.Window != 0 { // closed since
			e.Kind = 0
		}
	}
	return e
}

// catchUp makes the text of a key that was waiting already when text was turned on.
// SDL takes all keys from the system at once, and gives no text for them unless it is
// on then, so what is typed after a shortcut or a click, within one slow frame, would be lost.
func (s *System) catchUp(e input.Event, k *sdl.KeyboardEvent) {
	var next sdl.AnyEvent
	if s.lib.PeepEvents(&next, 1, sdl.Peekevent, sdl.EventKeyDown, sdl.EventTextInput) == 1 && next.Type >= sdl.EventTextEditing {
		return // It has its text.
	}
	if r := rune(s.lib.GetKeyFromScancode(k.Scancode, k.Mod, false)); e.Mods&^input.Shift == 0 && unicode.IsPrint(r) {
		s.typed = input.Event{Kind: input.Text, Window: e.Window, Text: string(r), Mods: e.Mods, Held: e.Held}
	}
}

func (w *Window) translate(e *input.Event) {
	switch e.Kind {
	case input.Resized:
		w.measure()
		width, height := w.PixelSize()
		e.X, e.Y = float32(width), float32(height)
	case input.Scaled:
		w.measure()
		e.Value = w.scale
	}
}

// translateDevice fills in an event of the keyboard or the mouse.
func (s *System) translateDevice(e *input.Event, raw *sdl.AnyEvent, density float32) {
	switch e.Kind {
	case input.KeyDown, input.KeyUp:
		k := sdl.As[sdl.KeyboardEvent](raw)
		e.Code, e.Repeat, s.mods = input.Key(k.Scancode), k.Repeat, modifiers(k.Mod)
		e.Key = label(k.Key, e.Code)
	case input.Text:
		e.Text = dynlib.GoString(sdl.As[sdl.TextInputEvent](raw).Text)
	case input.Compose:
		t := sdl.As[sdl.TextEditingEvent](raw)
		e.Text, e.Start, e.Length = dynlib.GoString(t.Text), int(t.Start), max(int(t.Length), 0)
		if e.Start < 0 { // not set
			e.Start = utf8.RuneCountInString(e.Text)
		}
	case input.MouseMove:
		m := sdl.As[sdl.MouseMotionEvent](raw)
		e.X, e.Y, e.DX, e.DY = m.X*density, m.Y*density, m.Xrel*density, m.Yrel*density
		s.x, s.y = e.X, e.Y
	case input.MouseDown, input.MouseUp:
		b := sdl.As[sdl.MouseButtonEvent](raw)
		e.X, e.Y, e.Button, e.Clicks = b.X*density, b.Y*density, 1<<(b.Button-1), int(b.Clicks)
		if s.held &^= e.Button; b.Down {
			s.held |= e.Button
		}
	case input.Wheel:
		m := sdl.As[sdl.MouseWheelEvent](raw)
		e.X, e.Y, e.DX, e.DY = m.MouseX*density, m.MouseY*density, m.X, m.Y
	case input.DropMove, input.DropFile, input.DropText, input.DropEnd:
		d := sdl.As[sdl.DropEvent](raw)
		e.X, e.Y, e.Text = d.X*density, d.Y*density, dynlib.GoString(d.Data)
	}
	if e.Kind <= input.Wheel {
		e.Mods, e.Held = s.mods, s.held
	}
}

// leave returns the next of the events that stand for the pointer leaving a window.
// It leaves with a button down only when a drag has lost its capture, as on X11 if
// a press follows a release within one frame. No release would come, so one is made.
func (s *System) leave() input.Event {
	e := input.Event{Kind: input.MouseLeave, Window: s.leaving}
	if s.held == 0 {
		s.leaving = 0
		return e
	}
	e.Kind, e.Button, e.X, e.Y, e.Mods = input.MouseUp, s.held&-s.held, s.x, s.y, s.mods
	s.held &^= e.Button
	e.Held = s.held
	return e
}

func (s *System) translatePad(e *input.Event, raw *sdl.AnyEvent) {
	switch e.Pad = raw.Source; e.Kind {
	case input.PadAdded:
		pad := s.lib.OpenGamepad(e.Pad)
		if pad == 0 { // unplugged again, or not ours to read
			e.Kind = 0
			return
		}
		s.pads[e.Pad], e.Text = pad, s.lib.GetGamepadName(pad)
	case input.PadRemoved:
		s.lib.CloseGamepad(s.pads[e.Pad])
		delete(s.pads, e.Pad)
	case input.PadMove:
		a := sdl.As[sdl.GamepadAxisEvent](raw)
		e.PadAxis, e.Value = input.PadAxis(a.Axis), max(float32(a.Value)/math.MaxInt16, -1)
		if e.PadAxis == input.PadLeftY || e.PadAxis == input.PadRightY {
			e.Value = -e.Value
		}
	default:
		e.PadButton = input.PadButton(sdl.As[sdl.GamepadButtonEvent](raw).Button)
	}
}

func modifiers(held uint16) (mods input.Mods) {
	for i, mask := range [...]uint16{sdl.KmodShift, sdl.KmodCtrl, sdl.KmodAlt, sdl.KmodGui} {
		if held&mask != 0 {
			mods |= input.Shift << i
		}
	}
	return mods
}

// label returns the key that bears an SDL_Keycode on a US keyboard, or else the
// key's place, so that shortcuts work in scripts other than Latin.
func label(keycode uint32, place input.Key) input.Key {
	const (
		unprintable = 1 << 30 // marks a keycode that is a scancode
		characters  = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\#;'`,./"
	)
	if keycode&unprintable != 0 {
		return input.Key(keycode &^ unprintable)
	}
	if i := strings.IndexRune(characters, rune(keycode)); i >= 0 {
		return input.KeyA + input.Key(i)
	}
	return place
}
