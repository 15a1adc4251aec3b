package svg

import (
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A node is something to draw, with nothing left to look up. It has children or
// a shape. Everything in it but the transform is in its own user space.
type node struct {
	line      int
	transform matrix
	children  []*node
	shape     *shape

	bounds rect // of the geometry, which objectBoundingBox units refer to
	extent rect // holds all that is painted

	// The effects, in the order in which they apply.
	filter   *filter
	clip     *node // its alpha says what is kept
	mask     *node // its luminance does, or its alpha if alphaMask is set
	opacity  float64
	blend    blendMode
	isolated bool

	alphaMask bool
	lacks     *warning // what should be painted in the extent, and is not
}

func emptyNode(line int) *node {
	return &node{line: line, transform: outline.Identity(), opacity: 1, bounds: outline.NoRect(), extent: outline.NoRect()}
}

// nodeCost is the steps of work that a node counts for, mostly for its memory.
const nodeCost = 256

// A builder turns elements into nodes.
type builder struct {
	*document
	out      *Drawing
	viewport point // the size that percentages refer to
	depth    int
	clipping bool   // only geometry counts, as inside a clipPath
	context  *style // of the shape that a marker is on, or of a use element
}

func newBuilder(doc *document, out *Drawing) *builder { return &builder{document: doc, out: out} }

// group returns the node of the children that are not nil, or nil without any.
func group(line int, children ...*node) *node {
	n := emptyNode(line)
	for _, c := range children {
		if c != nil {
			n.children = append(n.children, c)
			n.bounds = n.bounds.Union(c.transform.ApplyRect(c.bounds))
			n.extent = n.extent.Union(c.transform.ApplyRect(c.extent))
		}
	}
	if n.children == nil {
		return nil
	}
	return n
}

// transformed returns n mapped by m.
func transformed(n *node, m matrix) *node {
	if n != nil {
		n.transform = m.Mul(n.transform)
	}
	return n
}

// cropped returns a node that shows what n paints inside r.
func cropped(n *node, r rect) *node {
	if n == nil {
		return nil
	}
	g := group(n.line, n)
	g.clip, g.extent = rectNode(n.line, r, paint{color: black, opacity: 1}), intersect(g.extent, r)
	return g
}

// drawing finds the size of the root element and builds it.
func (b *builder) drawing() {
	const fallbackSide = 100
	root := b.elements[0]
	s := b.styleOf(root)
	view, hasView := b.viewBox(root)
	side := func(name string) (float64, bool) {
		l, ok := b.lengthAttr(root, name)
		return l.resolve(0, s.fontSize), ok && l.unit != percent
	}
	width, hasWidth := side("width")
	height, hasHeight := side("height")
	switch v := view.Size(); {
	case !hasView:
		if !hasWidth {
			width = fallbackSide
		}
		if !hasHeight {
			height = fallbackSide
		}
	case !hasWidth && !hasHeight:
		width, height = v.X, v.Y
	case !hasWidth:
		width = height * v.X / v.Y
	case !hasHeight:
		height = width * v.Y / v.X
	}
	b.out.Width, b.out.Height = fallbackSide, fallbackSide
	usable := func(x float64) bool { return x > 1e-30 && x <= math.MaxFloat32 }
	if !usable(width) || !usable(height) || hasView && view.Empty() {
		b.warn(root.line, CodeValue, "give it a width and a height", "the drawing has no area, so nothing is drawn")
		return
	}
	b.viewport = point{X: width, Y: height}
	if !s.hidden && conditionsHold(root) {
		root.building = true
		b.out.root = b.decorate(root, s, b.viewContent(root, s, box(0, 0, width, height)))
	}
	if n := b.out.root; n != nil && !hasView {
		// Without a size or a viewBox, a drawing reaches as far as its content.
		far := n.transform.ApplyRect(n.inked()).Max
		if !hasWidth && usable(far.X) {
			width = far.X
		}
		if !hasHeight && usable(far.Y) {
			height = far.Y
		}
	}
	if c := s.resolve(s.background); c.A > 0 {
		b.out.root = group(root.line, rectNode(root.line, box(0, 0, width, height), paint{color: c, opacity: 1}), b.out.root)
	}
	b.out.Width, b.out.Height = width, height
	b.findLosses(b.out.root, outline.Identity(), box(0, 0, width, height))
	for _, e := range b.elements {
		switch e.tag {
		case "animate", "animateColor", "animateMotion", "animateTransform", "set", "script":
			b.warn(e.line, CodeUnsupported, "remove it", "<%s> is not run: the drawing is shown at rest", e.tag)
		}
	}
}

// inked returns the box of the geometry of n and half its strokes' widths.
func (n *node) inked() rect {
	if n.shape != nil {
		return n.bounds.Grow(float64(n.shape.pen.Width / 2))
	}
	r := outline.NoRect()
	for _, c := range n.children {
		r = r.Union(c.transform.ApplyRect(c.inked()))
	}
	return intersect(r, n.extent)
}

func (b *builder) viewBox(e *element) (rect, bool) {
	text := e.attr("viewBox")
	v, ok := numbers(text)
	if !ok || len(v) != 4 || v[2] < 0 || v[3] < 0 {
		b.badAttr(e, "viewBox", text)
		return rect{}, false
	}
	return box(v[0], v[1], v[2], v[3]), true
}

// viewContent builds the children of an svg or symbol, fitted into port.
func (b *builder) viewContent(e *element, s *style, port rect) *node {
	defer func(outer point) { b.viewport = outer }(b.viewport)
	m := outline.Translate(port.Min.X, port.Min.Y)
	b.viewport = port.Size()
	if view, ok := b.viewBox(e); ok {
		if view.Empty() {
			return nil
		}
		m, b.viewport = fit(view, port, e.attr("preserveAspectRatio")), view.Size()
	}
	return group(e.line, transformed(b.children(e, s), m))
}

// nestedView builds an svg or symbol inside the drawing. The use element that
// refers to it, if any, may set its size.
func (b *builder) nestedView(e *element, s *style, use *element) *node {
	side := func(name string, whole float64) float64 {
		if use != nil && use.attr(name) != "" {
			return b.length(use, s, name, whole, whole)
		}
		return b.length(e, s, name, whole, whole)
	}
	at := b.position(e, s, "x", "y")
	port := box(at.X, at.Y, side("width", b.viewport.X), side("height", b.viewport.Y))
	if port.Empty() {
		return nil
	}
	n := b.viewContent(e, s, port)
	if s.overflows {
		return n
	}
	return group(e.line, cropped(n, port))
}

func (b *builder) children(e *element, s *style) *node {
	nodes := make([]*node, len(e.children))
	for i, c := range e.children {
		nodes[i] = b.element(c, s, nil)
	}
	return group(e.line, nodes...)
}

// enter reports whether e may be built now. If so, leave must follow.
func (b *builder) enter(e *element) bool {
	if b.depth == maxDepth {
		b.fail(tooDeep(), e.line)
	}
	// Attributes are read anew for each instance, except for the long ones.
	cost := nodeCost
	for _, a := range e.attrs {
		switch name := a.Name.Local; {
		case name == "d" || name == "points" || name == "href" && e.tag == "image":
		default:
			cost += 2 + len(a.Value)
		}
	}
	if !b.spend(e.line, cost+len(e.children)) {
		return false
	}
	if e.building {
		b.warn(e.line, CodeReference, "break the circle", "<%.40s> contains a reference to itself, which is not followed", e.tag)
		return false
	}
	b.depth++
	e.building = true
	return true
}

func (b *builder) leave(e *element) {
	b.depth--
	e.building = false
}

// drawsNothing reports whether an element paints only through references, or never.
func drawsNothing(tag string) bool {
	switch tag {
	case "defs", "title", "desc", "metadata", "style", "symbol", "linearGradient", "radialGradient", "stop",
		"clipPath", "mask", "filter", "pattern", "marker", "view", "font", "font-face", "color-profile", "cursor",
		"animate", "animateColor", "animateMotion", "animateTransform", "set", "script":
		return true
	}
	return false
}

// element builds e as a child of parent, or as the target of use.
func (b *builder) element(e *element, parent *style, use *element) *node {
	if drawsNothing(e.tag) && (use == nil || e.tag != "symbol") || !b.enter(e) {
		return nil
	}
	defer b.leave(e)
	s := b.compute(e, parent)
	if s.hidden || !conditionsHold(e) {
		return nil
	}
	if b.clipping && slices.Contains([]string{"g", "a", "svg", "symbol", "switch", "image"}, e.tag) {
		b.warn(e.line, CodeValue, "put its shapes straight into the <clipPath>", "<%s> cannot be part of a clip, and is left out", e.tag)
		return nil
	}
	var n *node
	switch e.tag {
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		n = b.shape(e, s)
	case "g", "a":
		n = b.children(e, s)
	case "svg", "symbol":
		if n = b.nestedView(e, s, use); e.tag == "symbol" {
			s.transform = outline.Identity()
		}
	case "switch":
		for _, c := range e.children {
			// Text in a foreignObject is followed by a plain version for readers like this one.
			if !drawsNothing(c.tag) && conditionsHold(c) && (c.tag != "foreignObject" || c.index == len(e.children)-1) {
				n = group(e.line, b.element(c, s, nil))
				break
			}
		}
	case "use":
		if target := b.target(e, "<use>", trim(e.attr("href"))); target != nil {
			outer := b.context
			b.context = s
			n, b.context = group(e.line, b.element(target, s, e)), outer
		}
		at := b.position(e, s, "x", "y")
		n = transformed(n, outline.Translate(at.X, at.Y))
	case "image":
		n = b.image(e, s)
	case "text", "flowRoot":
		if e.textSize > 0 || slices.ContainsFunc(e.children, func(c *element) bool { return c.tag == "tref" }) {
			n = b.text(e, s)
		}
	case "foreignObject":
		b.lose(e.line, CodeUnsupported, "convert it to paths before exporting", "<%s> is not drawn", e.tag)
	default:
		b.warn(e.line, CodeUnsupported, "convert it to paths before exporting", "<%.40s> is not drawn", e.tag)
	}
	return b.decorate(e, s, n)
}

// conditionsHold evaluates conditional processing for a reader of English that
// has no extensions.
func conditionsHold(e *element) bool {
	for _, a := range e.attrs {
		switch a.Name.Local {
		case "requiredExtensions":
			return false
		case "systemLanguage":
			english := false
			for tag := range strings.SplitSeq(a.Value, ",") {
				language, _, _ := strings.Cut(trim(tag), "-")
				english = english || language == "en"
			}
			if !english {
				return false
			}
		}
	}
	return true
}

// decorate gives n, a new node for e, the transform and the effects of s.
func (b *builder) decorate(e *element, s *style, n *node) *node {
	if n == nil {
		if s.filter == "" || e.tag != "g" {
			return nil
		}
		// A filter can paint without any content.
		n = emptyNode(e.line)
	}
	frame := rect{Max: b.viewport}
	if s.ownOrigin && n.bounds.Valid() {
		frame = n.bounds
	}
	m := s.transformIn(frame)
	if _, ok := m.Invert(); !ok {
		return nil
	}
	if !b.clipping {
		n.opacity, n.blend, n.isolated = s.opacity, s.blend, s.isolated
		b.applyFilter(n, e, s.filter)
		b.applyMask(n, e, s.mask)
	}
	b.applyClip(n, e, s.clipPath)
	return transformed(n, m)
}

// transformIn returns the transform of s about its origin in frame.
func (s *style) transformIn(frame rect) matrix {
	if s.transform == outline.Identity() {
		return s.transform
	}
	size := frame.Size()
	return about(frame.Min.Add(point{X: s.origin[0].resolve(size.X, s.fontSize), Y: s.origin[1].resolve(size.Y, s.fontSize)}), s.transform)
}

// target returns the element at an address, or warns and returns nil.
func (b *builder) target(from *element, what, address string) *element {
	id, local := strings.CutPrefix(address, "#")
	if !b.spend(from.line, len(address)) {
		return nil
	}
	if !local && address != "" {
		b.lose(from.line, CodeReference, "embed it in the file", "%s refers to %.80q, outside the file, which is not read", what, address)
		return nil
	}
	e := b.byID[id]
	if e == nil {
		if plain, err := url.PathUnescape(id); err == nil {
			e = b.byID[plain]
		}
	}
	if e == nil {
		b.warn(from.line, CodeReference, "correct the reference or remove it", "%s refers to %.80q, which does not exist", what, address)
	}
	return e
}

// linked returns the element of the given tag that a property's url() refers to.
func (b *builder) linked(from *element, property, value, tag string) *element {
	if value == "" {
		return nil
	}
	address, rest, ok := cutURL(value)
	if !ok || rest != "" {
		b.lose(from.line, CodeUnsupported, "refer to one <"+tag+"> element", "%s %.60q is not applied", property, value)
		return nil
	}
	e := b.target(from, property, address)
	if e != nil && e.tag != tag {
		b.warn(from.line, CodeReference, "correct the reference or remove it", "%s refers to a <%.40s> and not to a <%s>", property, e.tag, tag)
		return nil
	}
	return e
}

func (b *builder) badAttr(e *element, name, text string) {
	if text = trim(text); text != "" && text != "auto" {
		b.warn(e.line, CodeValue, "correct it or remove it", "%s has the value %.60q, which cannot be read and is ignored", name, text)
	}
}

func (b *builder) lengthAttr(e *element, name string) (length, bool) {
	text := e.attr(name)
	l, ok := parseLength(text)
	if b.spend(e.line, len(text)); !ok {
		b.badAttr(e, name, text)
	}
	return l, ok
}

// length returns an attribute in user units, where whole is what 100% means.
func (b *builder) length(e *element, s *style, name string, whole, otherwise float64) float64 {
	if l, ok := b.lengthAttr(e, name); ok {
		return l.resolve(whole, s.fontSize)
	}
	return otherwise
}

func (b *builder) position(e *element, s *style, x, y string) point {
	return point{X: b.length(e, s, x, b.viewport.X, 0), Y: b.length(e, s, y, b.viewport.Y, 0)}
}

// diagonal returns what 100% of a length without a direction means in a frame.
func diagonal(frame point) float64 { return frame.Len() / math.Sqrt2 }
