package svg

import (
	"image/color"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A filter is a list of steps, the last of which gives its result.
type filter struct {
	region rect
	steps  []step
}

// A step is one filter primitive.
type step struct {
	effect effect
	inputs []int // the positions of earlier steps
	region rect
	linear bool // it works in linear light
}

// A filterBuilder turns the children of one filter element into steps.
type filterBuilder struct {
	*builder
	filter
	named    map[string]int
	previous int
	units    matrix // from primitiveUnits to user space
	frame    point  // what their percentages refer to
	current  step   // the region and colour space of the element being read
}

// applyFilter gives n, the node of e, the filter that a filter value asks for.
func (b *builder) applyFilter(n *node, e *element, value string) {
	source := b.linked(e, "filter", value, "filter")
	if source == nil || !b.enter(source) {
		return
	}
	defer b.leave(source)
	l := b.lineage(source, func(e *element) bool { return e.tag == "filter" })
	f := filterBuilder{builder: b, named: map[string]int{}, units: outline.Identity(), frame: b.viewport}
	if f.filter.region = b.region(l, "filterUnits", n.bounds); f.filter.region.Empty() {
		if n.extent.Valid() {
			b.warn(e.line, CodeValue, "give the filter a region in user-space units", "<%s> is not drawn: the region of its filter has no area", e.tag)
		}
		n.extent = outline.NoRect()
		return
	}
	if l.attr("primitiveUnits") == "objectBoundingBox" {
		f.units, f.frame = fromUnit(n.bounds), point{X: 1, Y: 1}
	}
	f.current.region = f.filter.region
	f.add(sourceGraphic{})
	for _, from := range l {
		for _, c := range from.children {
			if !drawsNothing(c.tag) && !f.primitive(c) {
				b.lose(c.line, CodeUnsupported, "flatten the effect before exporting", "<%.40s> is not applied: what uses its filter is drawn without it", c.tag)
				return
			}
		}
		if len(f.steps) > 1 {
			n.filter, n.extent, b.out.filtered = &filter{f.filter.region, f.steps[:f.previous+1]}, f.filter.region, true
			return
		}
	}
	b.warn(source.line, CodeValue, "remove the filter", "the filter is empty, so what uses it is not drawn")
	n.extent = outline.NoRect()
}

func (f *filterBuilder) add(e effect, inputs ...int) int {
	f.steps = append(f.steps, step{e, inputs, f.current.region, f.current.linear})
	return len(f.steps) - 1
}

func (f *filterBuilder) input(e *element, attr string) int {
	switch name := trim(e.attr(attr)); name {
	case "SourceGraphic":
		return 0
	case "SourceAlpha":
		return f.add(colorMatrix{18: 1}, 0)
	case "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
		f.warn(e.line, CodeUnsupported, "flatten the effect before exporting", "the filter input %s is taken as transparent", name)
		return f.add(flood{})
	default:
		if i, ok := f.named[name]; ok {
			return i
		}
		return f.previous
	}
}

// primitive adds the steps of e, and reports whether it is one that is drawn.
func (f *filterBuilder) primitive(e *element) bool {
	if !f.enter(e) {
		return false
	}
	defer f.leave(e)
	s := f.styleOf(e)
	f.current = step{region: f.filter.region, linear: !s.filterSRGB}
	var inputs []int
	switch e.tag {
	case "feFlood":
	case "feMerge":
		for _, c := range e.children {
			if c.tag == "feMergeNode" && f.spend(c.line, nodeCost+len(c.attr("in"))) {
				inputs = append(inputs, f.input(c, "in"))
			}
		}
	case "feBlend", "feComposite":
		inputs = []int{f.input(e, "in"), f.input(e, "in2")}
	default:
		inputs = []int{f.input(e, "in")}
	}
	f.current.region = f.subregion(e, s, inputs)
	shade := flood{s.resolve(s.floodColor), s.floodOpacity}
	switch e.tag {
	case "feFlood":
		f.add(shade)
	case "feGaussianBlur":
		f.add(blur(f.pair(e, "stdDeviation", 0)), inputs...)
	case "feOffset":
		f.add(f.offset(e, 0), inputs...)
	case "feMorphology":
		f.add(morphology{f.pair(e, "radius", 0), e.attr("operator") == "dilate"}, inputs...)
	case "feColorMatrix":
		f.add(f.colorMatrix(e), inputs...)
	case "feComponentTransfer":
		f.add(f.transfer(e), inputs...)
	case "feBlend":
		mode, ok := parseBlendMode(trim(e.attr("mode")))
		if !ok {
			f.badAttr(e, "mode", e.attr("mode"))
		}
		f.add(mode, inputs...)
	case "feComposite":
		f.add(f.composite(e), inputs...)
	case "feMerge":
		below := f.add(flood{})
		for _, in := range inputs {
			below = f.add(normalBlend, in, below)
		}
	case "feDropShadow":
		region := f.current.region
		f.current.region = f.filter.region
		shadow := f.add(f.offset(e, 2), f.add(blur(f.pair(e, "stdDeviation", 2)), inputs...))
		shadow = f.add(composite{operator: inOperator}, f.add(shade), shadow)
		f.current.region = region
		f.add(normalBlend, inputs[0], shadow)
	default:
		return false
	}
	f.previous = len(f.steps) - 1
	if name := trim(e.attr("result")); name != "" {
		f.named[name] = f.previous
	}
	return true
}

// subregion returns where e has a result: as it says, or else where its inputs have.
func (f *filterBuilder) subregion(e *element, s *style, inputs []int) rect {
	r := outline.NoRect()
	for _, in := range inputs {
		r = r.Union(f.steps[in].region)
	}
	if len(inputs) == 0 {
		r = f.filter.region
	}
	given := func(name string, whole, scale, shift, otherwise float64) float64 {
		if l, ok := f.lengthAttr(e, name); ok {
			return float64(l.resolve(whole, s.fontSize)*scale) + shift
		}
		return otherwise
	}
	u := f.units
	return intersect(f.filter.region, box(
		given("x", f.frame.X, u.A, u.E, r.Min.X), given("y", f.frame.Y, u.D, u.F, r.Min.Y),
		given("width", f.frame.X, u.A, 0, r.Size().X), given("height", f.frame.Y, u.D, 0, r.Size().Y)))
}

// pair returns an attribute of one or two distances, in user units.
func (f *filterBuilder) pair(e *element, name string, otherwise float64) point {
	v, ok := numbers(e.attr(name))
	if !ok || len(v) == 0 || len(v) > 2 || slices.Min(v) < 0 {
		f.badAttr(e, name, e.attr(name))
		v = []float64{otherwise}
	}
	return f.units.ApplyVector(point{X: v[0], Y: v[len(v)-1]})
}

func (f *filterBuilder) offset(e *element, otherwise float64) offset {
	return offset(f.units.ApplyVector(point{X: f.number(e, "dx", otherwise), Y: f.number(e, "dy", otherwise)}))
}

func (f *filterBuilder) composite(e *element) composite {
	name := trim(e.attr("operator"))
	i := slices.Index([]string{"over", "in", "out", "atop", "xor", "lighter", "arithmetic"}, name)
	if i < 0 {
		f.badAttr(e, "operator", name)
	}
	return composite{operator(max(i, 0)), [4]float64{f.number(e, "k1", 0), f.number(e, "k2", 0), f.number(e, "k3", 0), f.number(e, "k4", 0)}}
}

func (f *filterBuilder) colorMatrix(e *element) colorMatrix {
	v, _ := numbers(e.attr("values"))
	// Saturation and hue keep the grey of a colour, and scale or turn the rest.
	grey := [3]float64{0.213, 0.715, 0.072}
	turned := [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
	cos, sin := 1.0, 0.0
	switch kind := trim(e.attr("type")); {
	case kind == "luminanceToAlpha":
		return colorMatrix{15: 0.2125, 16: 0.7154, 17: 0.0721}
	case kind == "saturate" && len(v) == 1:
		cos = v[0]
	case kind == "hueRotate" && len(v) == 1:
		turn := outline.Rotate(v[0])
		cos, sin = turn.A, turn.B
	case len(v) == len(colorMatrix{}):
		return colorMatrix(v)
	default:
		f.badAttr(e, "values", e.attr("values"))
	}
	m := colorMatrix{0: cos, 6: cos, 12: cos, 18: 1}
	for row := range 3 {
		for k := range 3 {
			m[5*row+k] += float64(grey[k]*(1-cos)) + float64(turned[row][k]*sin)
		}
	}
	return m
}

func (f *filterBuilder) transfer(e *element) *transfer {
	t := new(transfer)
	for _, c := range e.children {
		k := slices.Index([]string{"feFuncR", "feFuncG", "feFuncB", "feFuncA"}, c.tag)
		if k < 0 || !f.enter(c) {
			continue
		}
		table, ok := numbers(c.attr("tableValues"))
		if !ok {
			f.badAttr(c, "tableValues", c.attr("tableValues"))
		}
		t[k] = curve{kind: trim(c.attr("type")), table: table}
		if t[k].kind == "gamma" {
			t[k].gain, t[k].power, t[k].bias = f.number(c, "amplitude", 1), f.number(c, "exponent", 1), f.number(c, "offset", 0)
		} else {
			t[k].gain, t[k].power, t[k].bias = f.number(c, "slope", 1), 1, f.number(c, "intercept", 0)
		}
		f.leave(c)
	}
	return t
}

// The effects. Distances are in user units.
type (
	sourceGraphic struct{}
	flood         struct {
		color   color.NRGBA
		opacity float64
	}
	offset     point
	blur       point // the standard deviations
	morphology struct {
		radius point
		dilate bool
	}
	colorMatrix [20]float64
	transfer    [4]curve
	composite   struct {
		operator operator
		k        [4]float64
	}
)
