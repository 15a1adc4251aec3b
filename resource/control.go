package resource

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Control is a key, a button or an axis. Keys have the numbers that USB gives
// them, and the others follow in groups. Only names are stored.
type Control uint16

// The first control of each group, and those that stand alone.
const (
	ControlModifiers  Control = 224 // the left ctrl, shift, alt and super, then the right ones
	ControlEither     Control = 232 // those four, on either side
	ControlMouse      Control = 256 // its buttons
	ControlMouseX     Control = 264
	ControlMouseY     Control = 265
	ControlWheel      Control = 266
	ControlWheelX     Control = 267
	ControlWheelUp    Control = 268
	ControlWheelDown  Control = 269
	ControlPadButtons Control = 272
	ControlPadAxes    Control = 288 // x and y of each stick, then the triggers
	ControlPadHalves  Control = 296 // the positive and negative half of each stick's axes
	ControlCount      Control = 304
)

// controlNames holds the name of each control, and "" for numbers that are none.
var controlNames = sync.OnceValue(func() []string {
	names := make([]string, ControlCount)
	for _, group := range []struct {
		first         Control
		device, names string
	}{
		{4, "key", `a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0
			enter escape backspace tab space minus equals left-bracket right-bracket backslash hash semicolon apostrophe
			grave comma period slash caps-lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
			print-screen scroll-lock pause insert home page-up delete end page-down right left down up num-lock
			numpad-divide numpad-multiply numpad-minus numpad-plus numpad-enter numpad-1 numpad-2 numpad-3 numpad-4
			numpad-5 numpad-6 numpad-7 numpad-8 numpad-9 numpad-0 numpad-period less menu`},
		{ControlModifiers, "key", "left-ctrl left-shift left-alt left-super right-ctrl right-shift right-alt right-super"},
		{ControlEither, "key", "ctrl shift alt super"},
		{ControlMouse, "mouse", "left middle right back forward"},
		{ControlMouseX, "mouse", "x y wheel wheel-x wheel-up wheel-down"},
		{ControlPadButtons, "gamepad", `south east west north back guide start left-stick right-stick
			left-shoulder right-shoulder dpad-up dpad-down dpad-left dpad-right`},
		{ControlPadAxes, "gamepad", "left-x left-y right-x right-y left-trigger right-trigger"},
		{ControlPadHalves, "gamepad", "left-right left-left left-up left-down right-right right-left right-up right-down"},
	} {
		for i, name := range strings.Fields(group.names) {
			names[int(group.first)+i] = group.device + "/" + name
		}
	}
	return names
})

// String returns the control's name, such as key/w, or "" if it has none.
func (c Control) String() string {
	if c >= ControlCount {
		return ""
	}
	return controlNames()[c]
}

// Moves reports whether the control gives distances, as the mouse and its wheel
// do, and has no position to be held in.
func (c Control) Moves() bool { return c >= ControlMouseX && c <= ControlWheelDown }

// ParseControl returns the control with a name, in any case.
func ParseControl(name string) (Control, error) {
	name = strings.TrimSpace(name)
	if i := slices.Index(controlNames(), strings.ToLower(name)); i > 0 {
		return Control(i), nil
	}
	device, _, _ := strings.Cut(strings.ToLower(name), "/")
	var known []string
	for _, other := range controlNames() {
		if rest, ok := strings.CutPrefix(other, device+"/"); ok {
			known = append(known, rest)
		}
	}
	if known == nil {
		return 0, fmt.Errorf("%.40q is not a control such as key/w, mouse/left or gamepad/south", name)
	}
	return 0, fmt.Errorf("there is no %.40q; after %s/ comes one of %s", name, device, strings.Join(known, " "))
}
