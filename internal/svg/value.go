package svg

import (
	"math"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/svg/syntax"
)

type (
	point  = outline.Point
	rect   = outline.Rect
	matrix = outline.Matrix
)

const spaces = " \t\n\r"

func trim(s string) string { return strings.TrimSpace(s) }

func unquote(s string) string {
	if n := len(s); n >= 2 && s[0] == s[n-1] && (s[0] == '"' || s[0] == '\'') {
		return s[1 : n-1]
	}
	return s
}

// clamp limits x to [lo, hi], and takes NaN to lo.
func clamp(x, lo, hi float64) float64 {
	if x >= lo {
		return min(x, hi)
	}
	return lo
}

// numbers reads a whole list.
func numbers(text string) ([]float64, bool) {
	var list []float64
	for s := syntax.Scan(text); s != ""; {
		x, ok := s.Number()
		if !ok {
			return list, false
		}
		list = append(list, x)
	}
	return list, true
}

// parseFraction reads a number or a percentage, and limits it to [0, 1].
func parseFraction(text string) (float64, bool) {
	s := syntax.Scan(text)
	x, unit, ok := s.Dimension()
	if unit == "%" {
		x /= 100
	}
	return clamp(x, 0, 1), ok && s == "" && (unit == "" || unit == "%")
}

type lengthUnit uint8

const (
	userUnits lengthUnit = iota
	fontSizes
	percent
)

// A length is a distance that may depend on the font size or the viewport.
type length struct {
	value float64
	unit  lengthUnit
}

func scanLength(s *syntax.Scanner) (length, bool) {
	x, unit, ok := s.Dimension()
	scale := 1.0
	switch unit {
	case "", "px":
	case "%":
		return length{x, percent}, ok
	case "em":
		return length{x, fontSizes}, ok
	case "ex", "ch":
		return length{x / 2, fontSizes}, ok
	case "rem":
		scale = defaultFontSize
	case "in":
		scale = 96
	case "cm":
		scale = 96 / 2.54
	case "mm":
		scale = 96 / 25.4
	case "q":
		scale = 96 / 101.6
	case "pt":
		scale = 96.0 / 72
	case "pc":
		scale = 16
	default:
		ok = false
	}
	return length{value: float64(x * scale)}, ok
}

func parseLength(text string) (length, bool) {
	s := syntax.Scan(text)
	l, ok := scanLength(&s)
	return l, ok && s == ""
}

// resolve returns l in user units, where whole is what 100% means.
func (l length) resolve(whole, fontSize float64) float64 {
	switch l.unit {
	case percent:
		return l.value * whole / 100
	case fontSizes:
		return float64(l.value * fontSize)
	default:
		return l.value
	}
}

// plainOrDegrees converts a length to user units and an angle to degrees.
func plainOrDegrees(x float64, unit string) (float64, bool) {
	switch unit {
	case "", "px", "deg":
		return x, true
	case "rad":
		return x * 180 / math.Pi, true
	case "grad":
		return float64(x * 0.9), true
	case "turn":
		return float64(x * 360), true
	}
	return 0, false
}

// parseTransform reads a transform list, in the syntax of SVG or of CSS.
func parseTransform(text string) (matrix, bool) {
	m := outline.Identity()
	for s := syntax.Scan(text); s != "" && s != "none"; s.Skip(',') {
		name := s.Word()
		if !s.Skip('(') {
			return m, false
		}
		var args [6]float64
		n := 0
		for ; !s.Skip(')'); n++ {
			x, unit, ok := s.Dimension()
			x, known := plainOrDegrees(x, unit)
			if !ok || !known || n == len(args) {
				return m, false
			}
			args[n] = x
		}
		step, ok := transformStep(name, args, n)
		if !ok {
			return m, false
		}
		m = m.Mul(step)
	}
	return m, true
}

func transformStep(name string, a [6]float64, n int) (matrix, bool) {
	switch name {
	case "matrix":
		return matrix{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}, n == 6
	case "translate", "translateX":
		return outline.Translate(a[0], a[1]), n == 1 || n == 2
	case "translateY":
		return outline.Translate(0, a[0]), n == 1
	case "scale":
		return outline.Scale(a[0], a[max(n-1, 0)]), n == 1 || n == 2
	case "scaleX":
		return outline.Scale(a[0], 1), n == 1
	case "scaleY":
		return outline.Scale(1, a[0]), n == 1
	case "rotate":
		return about(point{X: a[1], Y: a[2]}, outline.Rotate(a[0])), n == 1 || n == 3
	case "skewX":
		return matrix{A: 1, D: 1, C: exact.Tan(math.Mod(a[0], 180) * (math.Pi / 180))}, n == 1
	case "skewY":
		return matrix{A: 1, D: 1, B: exact.Tan(math.Mod(a[0], 180) * (math.Pi / 180))}, n == 1
	}
	return matrix{}, false
}

// about returns m with its fixed point moved to origin.
func about(origin point, m matrix) matrix {
	return outline.Translate(origin.X, origin.Y).Mul(m).Mul(outline.Translate(-origin.X, -origin.Y))
}

// parseOrigin reads transform-origin.
func parseOrigin(text string) ([2]length, bool) {
	origin := [2]length{{50, percent}, {50, percent}}
	words := strings.Fields(text)
	if len(words) == 0 || len(words) > 3 {
		return origin, false
	}
	for i, word := range words[:min(len(words), 2)] {
		switch word {
		case "center":
		case "left":
			origin[0].value = 0
		case "right":
			origin[0].value = 100
		case "top":
			origin[1].value = 0
		case "bottom":
			origin[1].value = 100
		default:
			var ok bool
			if origin[i], ok = parseLength(word); !ok {
				return origin, false
			}
		}
	}
	return origin, true
}

// cutURL returns the address in the url() that text starts with, and what follows.
func cutURL(text string) (address, rest string, ok bool) {
	if len(text) < 4 || !strings.EqualFold(text[:4], "url(") {
		return "", text, false
	}
	end := indexUnquoted(text, ")")
	if end == len(text) {
		return "", text, false
	}
	return unquote(trim(text[4:end])), trim(text[end+1:]), true
}

// box returns the rectangle with a corner and a size.
func box(x, y, width, height float64) rect {
	return rect{Min: point{X: x, Y: y}, Max: point{X: x + width, Y: y + height}}
}

// fromUnit returns the map of the unit square onto r.
func fromUnit(r rect) matrix {
	return matrix{A: r.Size().X, D: r.Size().Y, E: r.Min.X, F: r.Min.Y}
}

func intersect(a, b rect) rect {
	a.Min.X, a.Min.Y = max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)
	a.Max.X, a.Max.Y = min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y)
	if !a.Valid() {
		return outline.NoRect()
	}
	return a
}

// fit returns the map of view into port that a preserveAspectRatio asks for.
func fit(view, port rect, aspect string) matrix {
	s := syntax.Scan(strings.TrimPrefix(trim(aspect), "defer"))
	align, mode := s.Word(), s.Word()
	sx, sy := port.Size().X/view.Size().X, port.Size().Y/view.Size().Y
	if align != "none" {
		if mode == "slice" {
			sx = max(sx, sy)
		} else {
			sx = min(sx, sy)
		}
		sy = sx
	}
	share := func(least, most string) float64 {
		switch {
		case strings.Contains(align, least):
			return 0
		case strings.Contains(align, most):
			return 1
		}
		return 0.5
	}
	anchor := point{X: share("xMin", "xMax"), Y: share("YMin", "YMax")}
	m := outline.Scale(sx, sy)
	shift := fromUnit(port).Apply(anchor).Sub(m.Apply(fromUnit(view).Apply(anchor)))
	m.E, m.F = shift.X, shift.Y
	return m
}
