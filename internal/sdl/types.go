package sdl

import "unsafe"

// Constants of SDL's headers. A test compares each with the header's.
const (
	InitVideo   = 0x20
	InitGamepad = 0x2000

	WindowFullscreen       = 0x1
	WindowHidden           = 0x8
	WindowBorderless       = 0x10
	WindowResizable        = 0x20
	WindowMinimized        = 0x40
	WindowMaximized        = 0x80
	WindowInputFocus       = 0x200
	WindowHighPixelDensity = 0x2000
	WindowUtility          = 0x20000
	WindowVulkan           = 0x10000000

	KmodShift = 0x3
	KmodCtrl  = 0xc0
	KmodAlt   = 0x300
	KmodGui   = 0xc00

	EventQuit                      = 0x100
	EventWindowExposed             = 0x204
	EventWindowMoved               = 0x205
	EventWindowPixelSizeChanged    = 0x207
	EventWindowMinimized           = 0x209
	EventWindowRestored            = 0x20b
	EventWindowMouseEnter          = 0x20c
	EventWindowMouseLeave          = 0x20d
	EventWindowFocusGained         = 0x20e
	EventWindowFocusLost           = 0x20f
	EventWindowCloseRequested      = 0x210
	EventWindowDisplayScaleChanged = 0x214
	EventKeyDown                   = 0x300
	EventKeyUp                     = 0x301
	EventTextEditing               = 0x302
	EventTextInput                 = 0x303
	EventMouseMotion               = 0x400
	EventMouseButtonDown           = 0x401
	EventMouseButtonUp             = 0x402
	EventMouseWheel                = 0x403
	EventGamepadAxisMotion         = 0x650
	EventGamepadButtonDown         = 0x651
	EventGamepadButtonUp           = 0x652
	EventGamepadAdded              = 0x653
	EventGamepadRemoved            = 0x654
	EventDropFile                  = 0x1000
	EventDropText                  = 0x1001
	EventDropComplete              = 0x1003
	EventDropPosition              = 0x1004
	EventUser                      = 0x8000
)

// A Header starts every event.
type Header struct {
	Type, Reserved uint32
	Timestamp      uint64
	// Source is the window's id, or for a gamepad's event the gamepad's.
	Source uint32
}

// Peekevent has PeepEvents leave the events in the queue. SDL spells it as one word.
const Peekevent = 1

// AnyEvent is SDL_Event, the union of all events. [As] gives a member.
type AnyEvent struct {
	Header
	_ [104]byte
}

// prefix is a Header without the padding that would follow it.
type prefix [5]uint32

// KeyboardEvent is SDL_KeyboardEvent.
type KeyboardEvent struct {
	_                    prefix
	Which, Scancode, Key uint32
	Mod, Raw             uint16
	Down, Repeat         bool
}

// TextEditingEvent is SDL_TextEditingEvent.
type TextEditingEvent struct {
	_             prefix
	Text          *byte
	Start, Length int32
}

// TextInputEvent is SDL_TextInputEvent.
type TextInputEvent struct {
	_    prefix
	Text *byte
}

// MouseMotionEvent is SDL_MouseMotionEvent.
type MouseMotionEvent struct {
	_                prefix
	Which, State     uint32
	X, Y, Xrel, Yrel float32
}

// MouseButtonEvent is SDL_MouseButtonEvent.
type MouseButtonEvent struct {
	_      prefix
	Which  uint32
	Button uint8
	Down   bool
	Clicks uint8
	X, Y   float32
}

// MouseWheelEvent is SDL_MouseWheelEvent.
type MouseWheelEvent struct {
	_              prefix
	Which          uint32
	X, Y           float32
	Direction      uint32
	MouseX, MouseY float32
}

// GamepadAxisEvent is SDL_GamepadAxisEvent.
type GamepadAxisEvent struct {
	_     prefix
	Axis  uint8
	_     [3]byte
	Value int16
}

// GamepadButtonEvent is SDL_GamepadButtonEvent.
type GamepadButtonEvent struct {
	_      prefix
	Button uint8
}

// DropEvent is SDL_DropEvent.
type DropEvent struct {
	_            prefix
	X, Y         float32
	Source, Data *byte
}

// As returns the member of the union that has the type T.
func As[T KeyboardEvent | TextEditingEvent | TextInputEvent | MouseMotionEvent | MouseButtonEvent |
	MouseWheelEvent | GamepadAxisEvent | GamepadButtonEvent | DropEvent](e *AnyEvent) *T {
	return (*T)(unsafe.Pointer(e))
}
