package ui

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/canvas"
)

// An Ink is a [Color], or a [Role] whose colour the theme gives.
type Ink interface{ ink() }

// A Color is sRGB with an alpha that is not multiplied in.
type Color canvas.Color

func (Color) ink() {}

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color { return Color{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255} }

// FromFloats returns the colour of sRGB components and an alpha, each held within 0 to 1.
func FromFloats(c [4]float32) Color {
	var b [4]uint8
	for i, x := range c {
		if x > 0 {
			b[i] = uint8(min(x, 1)*255 + 0.5)
		}
	}
	return Color{b[0], b[1], b[2], b[3]}
}

// EncodeSRGB returns the sRGB components of a linear colour. The alpha is kept.
func EncodeSRGB(c [4]float32) [4]float32 {
	for i, x := range c[:3] {
		if c[i] = 12.92 * x; x > 0.0031308 {
			c[i] = float32(1.055*math.Pow(float64(x), 1/2.4) - 0.055)
		}
	}
	return c
}

// DecodeSRGB undoes [EncodeSRGB].
func DecodeSRGB(c [4]float32) [4]float32 {
	for i, x := range c[:3] {
		if c[i] = x / 12.92; x > 0.04045 {
			c[i] = float32(math.Pow((float64(x)+0.055)/1.055, 2.4))
		}
	}
	return c
}

// Fade returns c with its alpha scaled by a, from 0 to 1.
func (c Color) Fade(a float32) Color { return Color(canvas.Color(c).Fade(a)) }

// Mix returns the colour that is the share t of the way from c to d.
func (c Color) Mix(d Color, t float32) Color {
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*t + 0.5) }
	return Color{mix(c.R, d.R), mix(c.G, d.G), mix(c.B, d.B), mix(c.A, d.A)}
}

// A Role is a use of colour.
type Role uint8

// The roles.
const (
	Window    Role = iota // behind and between panels
	Panel                 // a panel's ground
	Raised                // buttons and headers
	Overlay               // menus, dialogs and tips
	Field                 // where values are typed
	Line                  // borders and dividers
	Text                  // ordinary text
	Muted                 // secondary text and icons
	Faint                 // placeholders
	Accent                // focus, and the main action
	OnAccent              // text on Accent and Danger
	Selection             // laid over what is selected
	Hover                 // laid over what is under the pointer
	Shade                 // shadows, and the veil behind a dialog
	Danger
	Warning
	Success
	roles
)

func (Role) ink() {}

// A Theme is the look of a UI.
type Theme struct {
	Colors [roles]Color
	// TextSize is the length of an em, and Radius that of a control's corners.
	TextSize, Radius float32
	// Regular, Bold and Mono are the typefaces. The Go fonts stand in for those that are nil.
	Regular, Bold, Mono *Typeface
}

// Color returns the colour of an ink. Nil is transparent.
func (t *Theme) Color(ink Ink) Color {
	// Not a method of Ink, whose call would move every Color that is painted to the heap.
	switch ink := ink.(type) {
	case Color:
		return ink
	case Role:
		return t.Colors[ink]
	}
	return Color{}
}

// Dark returns the default theme.
func Dark() Theme {
	return Theme{TextSize: 13, Radius: 5, Colors: [roles]Color{
		Window: Hex(0x131418), Panel: Hex(0x1d1f24), Raised: Hex(0x2b2e36), Overlay: Hex(0x262930), Field: Hex(0x15161a),
		Line: Hex(0x33363f), Text: Hex(0xe4e6eb), Muted: Hex(0x9da3b0), Faint: Hex(0x6b7180),
		Accent: Hex(0x3575f0), OnAccent: Hex(0xffffff), Selection: Hex(0x3d7ef5).Fade(0.3), Hover: Hex(0xffffff).Fade(0.06),
		Shade: Hex(0).Fade(0.5), Danger: Hex(0xe5505a), Warning: Hex(0xe9b04b), Success: Hex(0x4cc38a),
	}}
}

// Light returns a theme of dark text on white.
func Light() Theme {
	t := Dark()
	t.Colors = [roles]Color{
		Window: Hex(0xe3e5ea), Panel: Hex(0xf7f8fa), Raised: Hex(0xebedf1), Overlay: Hex(0xffffff), Field: Hex(0xffffff),
		Line: Hex(0xd0d4dc), Text: Hex(0x1c1e24), Muted: Hex(0x5a606e), Faint: Hex(0x8f95a3),
		Accent: Hex(0x2667e0), OnAccent: Hex(0xffffff), Selection: Hex(0x2667e0).Fade(0.2), Hover: Hex(0).Fade(0.055),
		Shade: Hex(0x14161c).Fade(0.24), Danger: Hex(0xd1353b), Warning: Hex(0xa86c00), Success: Hex(0x1a8754),
	}
	return t
}

// ControlHeight is the least height of buttons and fields.
const ControlHeight = 26
