package svg

import (
	"image/color"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/svg/syntax"
)

const defaultFontSize = 16

// A style is the computed properties of one element.
type style struct {
	inherited

	hidden      bool // display: none
	overflows   bool
	isolated    bool
	alphaMask   bool
	ownOrigin   bool // transform-box: fill-box
	fixedStroke bool // vector-effect: non-scaling-stroke
	blend       blendMode
	opacity     float64
	transform   matrix
	origin      [2]length

	clipPath, mask, filter    string
	stopColor, floodColor     colorValue
	background                colorValue // only the root's is drawn
	stopOpacity, floodOpacity float64
}

// inherited holds the properties that pass from parent to child.
type inherited struct {
	fill, stroke               paintValue
	fillOpacity, strokeOpacity float64
	fillRule, clipRule         outline.FillRule
	lineCap                    outline.Cap
	lineJoin                   outline.Join
	strokeWidth, dashOffset    length
	miterLimit                 float64
	dashes                     []length
	markers                    [3]string

	color      color.NRGBA
	fontSize   float64
	invisible  bool
	order      paintOrder
	crisp      bool
	pixelated  bool
	filterSRGB bool
	variables  *variable
}

// A variable is a CSS custom property, and the link to those that it may hide.
type variable struct {
	name, value string
	outer       *variable
}

func initialStyle() style {
	return style{
		inherited: inherited{
			fill:        paintValue{color: colorValue{NRGBA: black}, hasColor: true},
			fillOpacity: 1, strokeOpacity: 1, strokeWidth: length{value: 1}, miterLimit: 4,
			color: black, fontSize: defaultFontSize,
		},
		opacity: 1, transform: outline.Identity(),
		stopColor: colorValue{NRGBA: black}, floodColor: colorValue{NRGBA: black}, stopOpacity: 1, floodOpacity: 1,
	}
}

func (s *style) resolve(c colorValue) color.NRGBA {
	if c.current {
		return s.color
	}
	return c.NRGBA
}

// A setter gives one property of s the value in text, and reports whether it is
// valid. The text "inherit" takes the value from parent.
type setter func(s, parent *style, text string) bool

// set is the body of most setters.
func set[T any](field *T, inherit T, text string, parse func(string) (T, bool)) bool {
	if text == "inherit" {
		*field = inherit
		return true
	}
	v, ok := parse(text)
	if ok {
		*field = v
	}
	return ok
}

// setChoice sets a property to the position of text among names.
func setChoice[T ~uint8](field *T, inherit T, text string, names ...string) bool {
	return set(field, inherit, text, func(text string) (T, bool) {
		i := slices.Index(names, strings.ToLower(text))
		return T(i), i >= 0
	})
}

// setFlag sets a property to whether text is one of names. Any other word clears it.
func setFlag(field *bool, inherit bool, text string, names ...string) bool {
	return set(field, inherit, text, func(text string) (bool, bool) {
		return slices.Contains(names, strings.ToLower(text)), true
	})
}

// parseLink reads a property that is none or refers to something.
func parseLink(text string) (string, bool) {
	if text == "none" {
		return "", true
	}
	return text, true
}

func parseDashes(text string) ([]length, bool) {
	var list []length
	for s := syntax.Scan(text); s != "" && s != "none"; {
		l, ok := scanLength(&s)
		if !ok || l.value < 0 {
			return nil, false
		}
		list = append(list, l)
	}
	return list, true
}

func parseMiterLimit(text string) (float64, bool) {
	s := syntax.Scan(text)
	x, ok := s.Number()
	return max(x, 1), ok && s == "" && x >= 0
}

// A paintOrder says whether the stroke lies below the fill, and below how many of the two the markers lie.
type paintOrder struct {
	strokeFirst  bool
	aboveMarkers int
}

func parsePaintOrder(text string) (paintOrder, bool) {
	// What is not named follows in the usual order.
	text += " fill stroke markers"
	stroke, fill, markers := strings.Index(text, "stroke"), strings.Index(text, "fill"), strings.Index(text, "markers")
	order := paintOrder{strokeFirst: stroke < fill}
	for _, at := range [2]int{stroke, fill} {
		if at > markers {
			order.aboveMarkers++
		}
	}
	return order, true
}

func parseBackground(text string) (colorValue, bool) {
	if text == "none" {
		return colorValue{}, true
	}
	return parseColor(text)
}

func setColor(s, parent *style, text string) bool {
	return set(&s.color, parent.color, text, func(text string) (color.NRGBA, bool) {
		c, ok := parseColor(text)
		return parent.resolve(c), ok
	})
}

func setFontSize(s, parent *style, text string) bool {
	// Only lengths in em depend on it, so a keyword is not worth a warning.
	if l, ok := parseLength(text); ok && l.value >= 0 {
		s.fontSize = l.resolve(parent.fontSize, parent.fontSize)
	}
	return true
}

// setterOf returns the setter of a property that affects drawing, or nil.
func setterOf(name string) setter {
	switch name {
	case "fill":
		return func(s, p *style, v string) bool { return set(&s.fill, p.fill, v, parsePaint) }
	case "fill-opacity":
		return func(s, p *style, v string) bool { return set(&s.fillOpacity, p.fillOpacity, v, parseFraction) }
	case "fill-rule":
		return func(s, p *style, v string) bool { return setChoice(&s.fillRule, p.fillRule, v, "nonzero", "evenodd") }
	case "clip-rule":
		return func(s, p *style, v string) bool { return setChoice(&s.clipRule, p.clipRule, v, "nonzero", "evenodd") }
	case "stroke":
		return func(s, p *style, v string) bool { return set(&s.stroke, p.stroke, v, parsePaint) }
	case "stroke-opacity":
		return func(s, p *style, v string) bool { return set(&s.strokeOpacity, p.strokeOpacity, v, parseFraction) }
	case "stroke-width":
		return func(s, p *style, v string) bool { return set(&s.strokeWidth, p.strokeWidth, v, parseLength) }
	case "stroke-linecap":
		return func(s, p *style, v string) bool {
			return setChoice(&s.lineCap, p.lineCap, v, "butt", "round", "square")
		}
	case "stroke-linejoin":
		return func(s, p *style, v string) bool {
			return setChoice(&s.lineJoin, p.lineJoin, v, "miter", "round", "bevel")
		}
	case "stroke-miterlimit":
		return func(s, p *style, v string) bool { return set(&s.miterLimit, p.miterLimit, v, parseMiterLimit) }
	case "stroke-dasharray":
		return func(s, p *style, v string) bool { return set(&s.dashes, p.dashes, v, parseDashes) }
	case "stroke-dashoffset":
		return func(s, p *style, v string) bool { return set(&s.dashOffset, p.dashOffset, v, parseLength) }
	case "paint-order":
		return func(s, p *style, v string) bool { return set(&s.order, p.order, v, parsePaintOrder) }
	case "vector-effect":
		return func(s, p *style, v string) bool {
			return setFlag(&s.fixedStroke, p.fixedStroke, v, "non-scaling-stroke")
		}
	case "marker":
		return func(s, p *style, v string) bool {
			return set(&s.markers, p.markers, v, func(v string) ([3]string, bool) {
				v, ok := parseLink(v)
				return [3]string{v, v, v}, ok
			})
		}
	case "marker-start":
		return func(s, p *style, v string) bool { return set(&s.markers[0], p.markers[0], v, parseLink) }
	case "marker-mid":
		return func(s, p *style, v string) bool { return set(&s.markers[1], p.markers[1], v, parseLink) }
	case "marker-end":
		return func(s, p *style, v string) bool { return set(&s.markers[2], p.markers[2], v, parseLink) }
	case "color":
		return setColor
	case "font-size":
		return setFontSize
	case "display":
		return func(s, p *style, v string) bool { return setFlag(&s.hidden, p.hidden, v, "none") }
	case "visibility":
		return func(s, p *style, v string) bool { return setFlag(&s.invisible, p.invisible, v, "hidden", "collapse") }
	case "overflow":
		return func(s, p *style, v string) bool { return setFlag(&s.overflows, p.overflows, v, "visible", "auto") }
	case "shape-rendering":
		return func(s, p *style, v string) bool { return setFlag(&s.crisp, p.crisp, v, "crispedges", "optimizespeed") }
	case "image-rendering":
		return func(s, p *style, v string) bool {
			return setFlag(&s.pixelated, p.pixelated, v, "pixelated", "crisp-edges", "optimizespeed")
		}
	case "opacity":
		return func(s, p *style, v string) bool { return set(&s.opacity, p.opacity, v, parseFraction) }
	case "isolation":
		return func(s, p *style, v string) bool { return setFlag(&s.isolated, p.isolated, v, "isolate") }
	case "mix-blend-mode":
		return func(s, p *style, v string) bool { return set(&s.blend, p.blend, v, parseBlendMode) }
	case "transform", "gradientTransform", "patternTransform":
		return func(s, p *style, v string) bool { return set(&s.transform, p.transform, v, parseTransform) }
	case "transform-origin":
		return func(s, p *style, v string) bool { return set(&s.origin, p.origin, v, parseOrigin) }
	case "transform-box":
		return func(s, p *style, v string) bool {
			return setFlag(&s.ownOrigin, p.ownOrigin, v, "fill-box", "stroke-box", "content-box", "border-box")
		}
	case "clip-path":
		return func(s, p *style, v string) bool { return set(&s.clipPath, p.clipPath, v, parseLink) }
	case "mask":
		return func(s, p *style, v string) bool { return set(&s.mask, p.mask, v, parseLink) }
	case "mask-type":
		return func(s, p *style, v string) bool { return setFlag(&s.alphaMask, p.alphaMask, v, "alpha") }
	case "filter":
		return func(s, p *style, v string) bool { return set(&s.filter, p.filter, v, parseLink) }
	case "color-interpolation-filters":
		return func(s, p *style, v string) bool { return setFlag(&s.filterSRGB, p.filterSRGB, v, "srgb", "auto") }
	case "color-interpolation":
		return func(_, _ *style, v string) bool { return !strings.EqualFold(v, "linearRGB") }
	case "clip", "mask-image":
		return func(_, _ *style, v string) bool { return v == "auto" || v == "none" }
	case "stop-color":
		return func(s, p *style, v string) bool { return set(&s.stopColor, p.stopColor, v, parseColor) }
	case "stop-opacity":
		return func(s, p *style, v string) bool { return set(&s.stopOpacity, p.stopOpacity, v, parseFraction) }
	case "flood-color":
		return func(s, p *style, v string) bool { return set(&s.floodColor, p.floodColor, v, parseColor) }
	case "background", "background-color":
		return func(s, p *style, v string) bool { return set(&s.background, p.background, v, parseBackground) }
	case "flood-opacity":
		return func(s, p *style, v string) bool { return set(&s.floodOpacity, p.floodOpacity, v, parseFraction) }
	}
	return nil
}

// compute returns the style of e as a child of parent.
func (doc *document) compute(e *element, parent *style) *style {
	initial := initialStyle()
	s := new(style)
	*s = initial
	s.inherited = parent.inherited
	for _, d := range e.declarations {
		if strings.HasPrefix(d.name, "--") {
			s.variables = &variable{d.name, d.value, s.variables}
		}
	}
	for _, d := range e.declarations {
		apply := setterOf(d.name)
		if !doc.spend(e.line, 4+4*len(d.value)) || apply == nil {
			continue
		}
		value, from := doc.substitute(d, s.variables), parent
		switch value {
		case "":
			continue
		case "initial":
			value, from = "inherit", new(initialStyle())
		case "unset":
			value, from = "inherit", new(initialStyle())
			from.inherited = parent.inherited
		}
		if !apply(s, from, value) {
			doc.warn(d.line, CodeValue, "correct it or remove it", "%s has the value %.60q, which is not supported and is ignored", d.name, value)
		}
	}
	return s
}

// substitute returns the value of d with each var() replaced, as far as it can be.
func (doc *document) substitute(d declaration, variables *variable) string {
	const maxVariables = 32
	value := d.value
	for range maxVariables {
		start := strings.LastIndex(value, "var(")
		if start < 0 {
			break
		}
		end, depth := start+4, 1
		for ; end < len(value) && depth > 0; end++ {
			switch value[end] {
			case '(':
				depth++
			case ')':
				depth--
			}
		}
		name, replacement, found := strings.Cut(strings.TrimSuffix(value[start+4:end], ")"), ",")
		name = trim(name)
		for v := variables; v != nil && doc.spend(d.line, 1); v = v.outer {
			if v.name == name {
				replacement, found = v.value, true
				break
			}
		}
		if !found || !doc.spend(d.line, len(value)+len(replacement)) {
			break
		}
		value = value[:start] + trim(replacement) + value[end:]
	}
	return value
}

// styleOf returns the style that e has where it stands in the document, which
// is the one that counts for gradients, clips, masks and filters.
func (doc *document) styleOf(e *element) *style {
	if e == nil {
		return new(initialStyle())
	}
	if e.style == nil {
		e.style = doc.compute(e, doc.styleOf(e.parent))
	}
	return e.style
}
