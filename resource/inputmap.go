package resource

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The node types and components that read input.
const (
	NodeInput     = "input"
	NodeFlyCamera = "flycamera"
)

// InputMap names what a player can do. It has no payload.
type InputMap struct {
	// Actions lists, for each action, what drives it.
	Actions map[string][]Binding
	// DeadZone is the part of a stick's or a trigger's travel that counts as rest.
	DeadZone float32 `gibbon:",default=0.2,range=0 0.9,snap=0.05"`
}

// InputNode puts the actions of an input map in force while its node exists.
type InputNode struct {
	Map Ref `gibbon:",asset=inputmap"`
	// RelativeMouse hides the pointer and keeps it in the window, for looking around.
	RelativeMouse bool
}

// FlyCamera moves and turns its node by the actions whose names start with "fly-".
type FlyCamera struct {
	// Speed is in metres a second, and Boost multiplies it while fly-fast is held.
	Speed float32 `gibbon:",default=4,range=0 100000"`
	Boost float32 `gibbon:",default=4,range=0 1000"`
}

// A Binding ties a control to an action. It is written as the control's name, with
// a minus sign before it or a factor after it, and after any that must be held:
//
//	key/space
//	-key/s
//	mouse/right + mouse/x * 0.004
type Binding struct {
	Control Control    `gibbon:"-"`
	While   [3]Control `gibbon:"-"` // zero where there are fewer
	Factor  float32    `gibbon:"-"`
}

// MarshalText implements encoding.TextMarshaler.
func (b Binding) MarshalText() (text []byte, err error) {
	for _, held := range b.While {
		if held != 0 {
			text = fmt.Appendf(text, "%s + ", held)
		}
	}
	switch b.Factor {
	case 1:
		return fmt.Append(text, b.Control), nil
	case -1:
		return fmt.Appendf(text, "-%s", b.Control), nil
	}
	return fmt.Appendf(text, "%s * %v", b.Control, b.Factor), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (b *Binding) UnmarshalText(text []byte) (err error) {
	*b = Binding{Factor: 1}
	controls, factor, scaled := strings.Cut(string(text), "*")
	if scaled {
		f, err := strconv.ParseFloat(strings.TrimSpace(factor), 32)
		if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
			return fmt.Errorf("want a number after the *, found %.40q", strings.TrimSpace(factor))
		}
		b.Factor = float32(f)
	}
	names := strings.Split(controls, "+")
	held, last := names[:len(names)-1], strings.TrimSpace(names[len(names)-1])
	if len(held) > len(b.While) {
		return fmt.Errorf("a binding can join at most %d controls", len(b.While)+1)
	}
	for i, name := range held {
		if b.While[i], err = ParseControl(name); err != nil {
			return err
		}
		if b.While[i].Moves() {
			return fmt.Errorf("%s cannot be held, so it must come last", b.While[i])
		}
	}
	last, negative := strings.CutPrefix(last, "-")
	if negative {
		b.Factor = -b.Factor
	}
	b.Control, err = ParseControl(last)
	return err
}
