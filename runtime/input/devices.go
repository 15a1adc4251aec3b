package input

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// devices is the present state of the keyboard, the mouse and the gamepads.
type devices struct {
	down [resource.ControlMouseX]bool
	pads []pad
}

type pad struct {
	id      uint32
	buttons [DPadRight + 1]bool
	axes    [PadRightTrigger + 1]float32
}

// apply takes an event in, and reports whether it may have changed the state.
func (d *devices) apply(e Event) bool {
	switch e.Kind {
	case KeyDown, KeyUp:
		if e.Code <= KeyRightSuper {
			d.down[e.Code] = e.Kind == KeyDown
		}
	case MouseDown, MouseUp:
		if e.Button != 0 {
			d.down[int(resource.ControlMouse)+bits.TrailingZeros8(uint8(e.Button))] = e.Kind == MouseDown
		}
	case Blur:
		clear(d.down[:])
	case PadDown, PadUp:
		if e.PadButton <= DPadRight {
			d.pad(e.Pad).buttons[e.PadButton] = e.Kind == PadDown
		}
	case PadMove:
		if e.PadAxis <= PadRightTrigger {
			d.pad(e.Pad).axes[e.PadAxis] = e.Value
		}
	case PadRemoved:
		d.pads = slices.DeleteFunc(d.pads, func(p pad) bool { return p.id == e.Pad })
	default:
		return false
	}
	return true
}

func (d *devices) pad(id uint32) *pad {
	i := slices.IndexFunc(d.pads, func(p pad) bool { return p.id == id })
	if i < 0 {
		i, d.pads = len(d.pads), append(d.pads, pad{id: id})
	}
	return &d.pads[i]
}

// value returns how far a control is pressed, from -1 to 1. Of several gamepads
// it takes the one that is pressed furthest.
func (d *devices) value(c resource.Control, deadZone float32) (v float32) {
	switch {
	case c >= resource.ControlEither && c < resource.ControlEither+4:
		left := c - resource.ControlEither + resource.ControlModifiers
		return one(d.down[left] || d.down[left+4])
	case c < resource.ControlMouseX:
		return one(d.down[c])
	case c >= resource.ControlPadButtons:
		for i := range d.pads {
			if p := d.pads[i].value(c, deadZone); abs(p) > abs(v) {
				v = p
			}
		}
	}
	return v
}

func (p *pad) value(c resource.Control, deadZone float32) float32 {
	switch {
	case c < resource.ControlPadAxes:
		return one(p.buttons[c-resource.ControlPadButtons])
	case c < resource.ControlPadHalves:
		return p.axis(PadAxis(c-resource.ControlPadAxes), deadZone)
	}
	half := c - resource.ControlPadHalves
	return max(p.axis(PadAxis(half/2), deadZone)*(1-2*float32(half%2)), 0)
}

// axis returns an axis past the dead zone, which for a stick is round, so that
// leaning it a little keeps its direction.
func (p *pad) axis(a PadAxis, deadZone float32) float32 {
	v, reach := p.axes[a], abs(p.axes[a])
	if a < PadLeftTrigger {
		other := p.axes[a^1]
		reach = float32(math.Sqrt(float64(float32(v*v) + float32(other*other))))
	}
	if reach <= deadZone {
		return 0
	}
	return v / reach * min((reach-deadZone)/(1-deadZone), 1)
}

// distance returns how far an event moves a control of the mouse.
func distance(e *Event, c resource.Control) float32 {
	switch {
	case e.Kind == MouseMove && c == resource.ControlMouseX, e.Kind == Wheel && c == resource.ControlWheelX:
		return e.DX
	case e.Kind == MouseMove && c == resource.ControlMouseY:
		return -e.DY
	case e.Kind == Wheel && c == resource.ControlWheel:
		return e.DY
	case e.Kind == Wheel && c == resource.ControlWheelUp:
		return max(e.DY, 0)
	case e.Kind == Wheel && c == resource.ControlWheelDown:
		return max(-e.DY, 0)
	}
	return 0
}

func one(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

func abs(v float32) float32 { return max(v, -v) }

// Pressed returns the control that an event presses, turns by a notch or pushes most of the way, if there is one.
func (e Event) Pressed() (c resource.Control, ok bool) {
	switch {
	case e.Kind == KeyDown && e.Code <= KeyRightSuper:
		c = resource.Control(e.Code)
	case e.Kind == MouseDown && e.Button != 0:
		c = resource.ControlMouse + resource.Control(bits.TrailingZeros8(uint8(e.Button)))
	case e.Kind == Wheel && e.DY > 0:
		c = resource.ControlWheelUp
	case e.Kind == Wheel && e.DY < 0:
		c = resource.ControlWheelDown
	case e.Kind == PadDown && e.PadButton <= DPadRight:
		c = resource.ControlPadButtons + resource.Control(e.PadButton)
	case e.Kind == PadMove && e.PadAxis <= PadRightTrigger && abs(e.Value) > 0.7:
		c = resource.ControlPadAxes + resource.Control(e.PadAxis)
	}
	return c, c.String() != ""
}
