package sdl

import (
	"math"
	"time"
	"unsafe"
)

// An EventKind is an SDL_EventType. Kinds without a name here carry no fields.
type EventKind uint32

// The kinds of event.
const (
	Quit        EventKind = 0x100 // the last window was asked to close
	KeyDown     EventKind = 0x300
	MouseMotion EventKind = 0x400
	MouseWheel  EventKind = 0x403
)

// A Key is an SDL_Keycode: for keys that have one, the unshifted character.
type Key uint32

// KeyEscape is the Escape key.
const KeyEscape Key = 0x1b

// Buttons is a set of mouse buttons.
type Buttons uint32

// The mouse buttons.
const (
	ButtonLeft Buttons = 1 << iota
	ButtonMiddle
	ButtonRight
)

// An Event is something that the user did.
type Event struct {
	Kind    EventKind
	Key     Key     // of KeyDown
	Buttons Buttons // held during MouseMotion
	// DX and DY are how far the mouse moved, in points with Y down, or the wheel
	// turned, in notches with Y away from the user.
	DX, DY float32
}

// A rawEvent is an SDL_Event, a union of 128 bytes, as 32-bit words.
type rawEvent struct {
	_     [0]uint64
	words [32]uint32
}

// NextEvent returns the next event, waiting for one no longer than timeout.
func (v *Video) NextEvent(timeout time.Duration) (Event, bool) {
	if !succeeded(v.call(v.procs.waitEventTimeout, uintptr(unsafe.Pointer(&v.event)), uintptr(timeout.Milliseconds()), 0, 0)) {
		return Event{}, false
	}
	w := &v.event.words
	e := Event{Kind: EventKind(w[0])}
	switch e.Kind {
	case KeyDown:
		e.Key = Key(w[7])
	case MouseMotion:
		e.Buttons, e.DX, e.DY = Buttons(w[6]), math.Float32frombits(w[9]), math.Float32frombits(w[10])
	case MouseWheel:
		e.DX, e.DY = math.Float32frombits(w[6]), math.Float32frombits(w[7])
	}
	return e, true
}
