package input

import "runtime"

// A Kind says what an [Event] reports, and so which of its fields are set.
type Kind uint8

// The kinds of event.
const (
	_ Kind = iota

	KeyDown // Key, Code, Repeat
	KeyUp   // Key, Code
	Text    // Text was typed or committed by an input method
	Compose // Text is what an input method is composing, empty at its end; Start and Length select in it

	MouseMove  // X, Y, DX, DY, Held
	MouseDown  // X, Y, Button, Clicks, Held
	MouseUp    // X, Y, Button, Clicks, Held
	Wheel      // X, Y; DX and DY in notches, positive to the right and away from the user
	MouseEnter // the pointer came over the window
	MouseLeave

	PadAdded   // Pad, and its name in Text
	PadRemoved // Pad
	PadDown    // Pad, PadButton
	PadUp      // Pad, PadButton
	PadMove    // Pad, PadAxis, Value

	Resized // X and Y are the new size in pixels, zero while minimized
	Scaled  // Value is the new scale
	Moved   // the window has a new place on the desktop
	Exposed // the window must be drawn again
	Focus
	Blur  // releases of what is held may now go to another program
	Close // the user asks to close the window
	Quit  // the system asks the program to end

	DropMove // X, Y: something is being dragged over the window
	DropFile // X, Y, and the path in Text; one event for each file
	DropText // X, Y, Text
	DropEnd  // follows the last of a drop, or a drag that left

	Wake // another goroutine woke the loop
)

// A WindowID tells the windows of one system apart. Zero is no window.
type WindowID uint32

// An Event is something that the user or the system did. Positions and distances
// are in the window's pixels, from its top left corner; divide by the window's
// scale for points.
type Event struct {
	Kind   Kind
	Window WindowID
	Mods   Mods // set for keys, the mouse and the wheel

	// Key is the key by its label in the user's layout, for shortcuts. Code is the
	// key by its place, named as on a US keyboard, for movement.
	Key, Code Key
	Repeat    bool

	Text          string
	Start, Length int // in runes

	X, Y, DX, DY float32
	Button       Button
	Held         Button // the buttons that are down after the event
	Clicks       int    // 2 for a double click

	Pad       uint32 // lasts while the gamepad is plugged in
	PadButton PadButton
	PadAxis   PadAxis
	Value     float32
}

// Mods is a set of modifier keys.
type Mods uint8

// The modifiers.
const (
	Shift Mods = 1 << iota
	Ctrl
	Alt
	Super // Command on macOS
)

// Shortcut returns the modifier of this system's shortcuts: [Super] on macOS,
// and [Ctrl] elsewhere.
func Shortcut() Mods {
	if runtime.GOOS == "darwin" {
		return Super
	}
	return Ctrl
}

// A Button is a mouse button, or a set of them.
type Button uint8

// The mouse buttons.
const (
	ButtonLeft Button = 1 << iota
	ButtonMiddle
	ButtonRight
	ButtonBack
	ButtonForward
)

// A PadButton is a button of a gamepad, named by its place.
type PadButton uint8

// The gamepad's buttons.
const (
	PadSouth PadButton = iota
	PadEast
	PadWest
	PadNorth
	PadBack
	PadGuide
	PadStart
	PadLeftStick
	PadRightStick
	PadLeftShoulder
	PadRightShoulder
	DPadUp
	DPadDown
	DPadLeft
	DPadRight
)

// A PadAxis is an axis of a gamepad. Sticks go from -1 to 1, rightward and
// upward, and triggers from 0 to 1.
type PadAxis uint8

// The gamepad's axes.
const (
	PadLeftX PadAxis = iota
	PadLeftY
	PadRightX
	PadRightY
	PadLeftTrigger
	PadRightTrigger
)

// A Cursor is a shape of the mouse pointer.
type Cursor uint8

// The pointer's shapes.
const (
	CursorArrow Cursor = iota
	CursorText
	CursorWait
	CursorCrosshair
	CursorProgress
	CursorResizeNWSE
	CursorResizeNESW
	CursorResizeEW
	CursorResizeNS
	CursorMove
	CursorNotAllowed
	CursorHand
	CursorHidden
)
