package svg

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/gibbon-engine/gibbon/internal/svg/syntax"
)

// A colorValue is a colour as a property holds it.
type colorValue struct {
	color.NRGBA
	current bool // it stands for the color property of the element that is drawn
}

var black = color.NRGBA{A: 255}

// toByte scales [0, 1] to a byte.
func toByte(x float64) uint8 { return uint8(float64(clamp(x, 0, 1)*255) + 0.5) }

func parseColor(text string) (colorValue, bool) {
	// Inkscape follows a colour with its ICC equivalent.
	text, _, _ = strings.Cut(text, " icc-color(")
	if choices, ok := strings.CutPrefix(text, "light-dark("); ok {
		text = firstArgument(choices)
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		c, ok := parseHex(digits)
		return colorValue{NRGBA: c}, ok
	}
	switch text = strings.ToLower(text); text {
	case "currentcolor":
		return colorValue{current: true}, true
	case "transparent":
		return colorValue{}, true
	case "rebeccapurple":
		text = "rgb(102,51,153)"
	}
	if c, ok := colornames.Map[text]; ok {
		return colorValue{NRGBA: color.NRGBA(c)}, true
	}
	c, ok := parseColorFunction(syntax.Scan(text))
	return colorValue{NRGBA: c}, ok
}

// firstArgument returns what comes before the first comma outside brackets.
func firstArgument(arguments string) string {
	depth := 0
	for i, c := range arguments {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			return trim(arguments[:i])
		}
	}
	return ""
}

func parseHex(digits string) (color.NRGBA, bool) {
	v, err := strconv.ParseUint(digits, 16, 32)
	n := len(digits)
	if err != nil || n != 3 && n != 4 && n != 6 && n != 8 {
		return black, false
	}
	if n <= 4 {
		v = (v&0xf | v&0xf0<<4 | v&0xf00<<8 | v&0xf000<<12) * 0x11
	}
	if n%3 == 0 {
		v = v<<8 | 0xff
	}
	return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}, true
}

// parseColorFunction reads rgb() and hsl(), with or without commas and alpha.
func parseColorFunction(s syntax.Scanner) (color.NRGBA, bool) {
	name := strings.TrimSuffix(s.Word(), "a")
	if name != "rgb" && name != "hsl" || !s.Skip('(') {
		return black, false
	}
	v := [4]float64{3: 1}
	commas, n, percentages := strings.Contains(string(s), ","), 0, 0
	for ; !s.Skip(')'); n++ {
		s.Skip('/')
		x, unit, ok := s.Dimension()
		switch {
		case n == 0 && name == "hsl" && ok:
			x, ok = plainOrDegrees(x, unit)
		case unit == "%" || name == "hsl" && n < 3:
			x /= 100
		case unit != "":
			ok = false
		case n < 3:
			x /= 255
		}
		if !ok || n == len(v) {
			return black, false
		}
		if v[n] = x; unit == "%" && n < 3 {
			percentages++
		}
	}
	if commas && name == "rgb" && percentages%3 != 0 {
		return black, false
	}
	if name == "hsl" {
		hue, light := math.Mod(v[0], 360)/30, clamp(v[2], 0, 1)
		chroma := clamp(v[1], 0, 1) * min(light, 1-light)
		for i, shift := range [3]float64{12, 20, 16} {
			k := math.Mod(shift+hue, 12)
			v[i] = light - float64(chroma*clamp(min(k-3, 9-k), -1, 1))
		}
	}
	return color.NRGBA{R: toByte(v[0]), G: toByte(v[1]), B: toByte(v[2]), A: toByte(v[3])}, n >= 3 && s == ""
}

// A paintValue is the value of fill or stroke.
type paintValue struct {
	// server is the address of a gradient or a pattern. With one, the colour is its fallback.
	server   string
	color    colorValue
	hasColor bool
	// context is "fill" or "stroke" where that paint of the context is meant.
	context string
}

func parsePaint(text string) (p paintValue, ok bool) {
	if which, _ := strings.CutPrefix(text, "context-"); which != text {
		return paintValue{context: which}, which == "fill" || which == "stroke"
	}
	p.server, text, ok = cutURL(text)
	if ok && text == "" || strings.EqualFold(text, "none") {
		return p, true
	}
	p.color, p.hasColor = parseColor(text)
	return p, p.hasColor
}
