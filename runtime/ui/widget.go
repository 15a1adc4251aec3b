package ui

import (
	"slices"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A Part is an [Option] or an [Element], which becomes a child.
type Part interface{ applyTo(w *Widget) }

// An Element is a [*Widget], or anything that embeds one.
type Element interface {
	Part
	Base() *Widget
}

// A Widget is a box in the tree. It can be built and changed before it is on a
// surface. Every other kind of widget embeds one.
type Widget struct {
	node     flex.Node
	parent   *Widget
	children []*Widget
	surface  *Surface
	slot     *Widget // takes the children that are added, if set
	rect     Rect

	name, tip string
	shortened string // text that was cut short, which is the tip if nothing has another
	look      look
	text      textStyle // its own settings
	font      font      // with what it inherits
	hints     hints
	cursor    input.Cursor

	disabled, focusable, passive bool
	skipped                      bool // focusable, but not by Tab or arrows
	hovered                      bool
	reactive                     bool // hovering and pressing change its picture

	handlers    []handler
	paint, over func(*Painter) // under and over the children
	arrange     func()         // places the children instead of flexbox
	placed      bool           // by the parent's arrange
	offset      Point          // where, from the parent's corner
	raw         func(input.Event) bool
	caret       func() Rect // set if it takes text
}

type look struct {
	background, hover, border, gradient Ink
	borderWidth, radius, shadow, blur   float32
	transparency                        float32
	clip, across                        bool
}

// hints are options that only some widgets read.
type hints struct {
	glyph         Glyph
	fill          Ink
	flat, stretch bool
	wrap          bool
	align         flex.Align
}

// Column returns a widget whose children go from top to bottom, and fill its width.
func Column(parts ...Part) *Widget { return new(Widget).Add(parts...) }

// Row returns a widget whose children go from left to right, centred vertically.
func Row(parts ...Part) *Widget {
	w := new(Widget)
	w.node.Style.Direction, w.node.Style.AlignItems = flex.Row, flex.Center
	return w.Add(parts...)
}

// Spacer returns a widget that takes the spare room.
func Spacer() *Widget { return Column(Grow(1), Passive()) }

// Divider returns a hairline across a row or a column.
func Divider(parts ...Part) *Widget {
	return Column(MinWidth(1), MinHeight(1), AlignSelf(flex.Stretch), Background(Line)).Add(parts...)
}

// Base returns w.
func (w *Widget) Base() *Widget { return w }

func (w *Widget) applyTo(parent *Widget) { parent.Insert(len(parent.holder().children), w) }

func (w *Widget) holder() *Widget {
	if w.slot != nil {
		return w.slot
	}
	return w
}

// Add applies options and appends children, and returns w. It skips nil parts.
func (w *Widget) Add(parts ...Part) *Widget {
	for _, p := range parts {
		if p != nil {
			p.applyTo(w)
		}
	}
	return w
}

// Insert makes e the i-th child, taking it from any other parent.
func (w *Widget) Insert(i int, e Element) {
	w = w.holder()
	child := e.Base()
	child.Remove()
	i = min(max(i, 0), len(w.children))
	w.children, child.parent = slices.Insert(w.children, i, child), w
	w.node.Insert(i, &child.node)
	child.attach(w.surface)
	w.Relayout()
}

// Remove takes w from its parent, if it has one. It can be added again.
func (w *Widget) Remove() {
	if w.surface != nil && w.parent != nil {
		w.surface.release(w) // A handler of the lost focus may itself remove w.
	}
	if p := w.parent; p != nil {
		p.children, w.parent, w.placed = without(p.children, w), nil, false
		w.node.Remove()
		w.attach(nil)
		p.Relayout()
	}
}

// Clear removes all children.
func (w *Widget) Clear() {
	for w = w.holder(); len(w.children) > 0; {
		w.children[len(w.children)-1].Remove()
	}
}

func (w *Widget) attach(s *Surface) {
	if w.surface == nil && s == nil {
		return
	}
	w.surface, w.hovered = s, false
	w.inherit()
	for _, child := range w.children {
		child.attach(s)
	}
}

// Parent returns the widget that holds w, or nil.
func (w *Widget) Parent() *Widget { return w.parent }

// Children returns the children. Callers must not change the slice.
func (w *Widget) Children() []*Widget { return w.holder().children }

// Surface returns the surface that w is on, or nil.
func (w *Widget) Surface() *Surface { return w.surface }

// Contains reports whether other is w or lies below it.
func (w *Widget) Contains(other *Widget) bool {
	for other != nil && other != w {
		other = other.parent
	}
	return other != nil
}

// Name returns the name by which [Widget.Find] knows w.
func (w *Widget) Name() string { return w.name }

// SetName sets the name.
func (w *Widget) SetName(name string) { w.name = name }

// Find returns the first visible widget of that name at or below w, or nil.
func (w *Widget) Find(name string) (found *Widget) {
	w.Walk(func(v *Widget) bool {
		if found == nil && v.name == name {
			found = v
		}
		return found == nil
	})
	return found
}

// Walk calls visit for w and what is visible below it, parents first. It skips
// the children of a widget for which visit returns false.
func (w *Widget) Walk(visit func(*Widget) bool) {
	if w.Visible() && visit(w) {
		for _, child := range w.children {
			child.Walk(visit)
		}
	}
}

// Rect returns where w was last laid out on its surface.
func (w *Widget) Rect() Rect { return w.rect }

// Visible reports whether w is shown when its parent is.
func (w *Widget) Visible() bool { return !w.node.Style.Hidden }

// Shown reports whether w is on a surface, and visible with all above it.
func (w *Widget) Shown() bool {
	for v := w; v != nil; v = v.parent {
		if !v.Visible() {
			return false
		}
	}
	return w.surface != nil
}

// SetVisible shows or hides w. A hidden widget takes no room.
func (w *Widget) SetVisible(on bool) {
	if on == w.Visible() {
		return
	}
	w.node.Style.Hidden = !on
	if w.Relayout(); !on && w.surface != nil {
		w.surface.release(w)
	}
}

// Enabled reports whether w and all above it take input.
func (w *Widget) Enabled() bool { return !w.disabled && (w.parent == nil || w.parent.Enabled()) }

// SetEnabled lets w and all below it take input, or greys them.
func (w *Widget) SetEnabled(on bool) {
	if change(w, &w.disabled, !on) && !on && w.surface != nil {
		w.surface.release(w)
	}
}

// SetBackground sets the fill. Nil is none.
func (w *Widget) SetBackground(ink Ink) { change(w, &w.look.background, ink) }

// SetClip hides or shows what reaches outside w.
func (w *Widget) SetClip(on bool) { change(w, &w.look.clip, on) }

// SetPassive lets the pointer through w, or stops it.
func (w *Widget) SetPassive(on bool) { w.passive = on }

// SetTip sets the text that shows when the pointer rests on w.
func (w *Widget) SetTip(tip string) { w.tip = tip }

// change sets a field of a widget, and reports whether that needs drawing.
func change[T comparable](w *Widget, field *T, value T) bool {
	if *field == value {
		return false
	}
	*field = value
	w.Redraw()
	return true
}

// Redraw says that w's picture has changed.
func (w *Widget) Redraw() {
	if w.surface != nil && !w.surface.stale && w.Shown() {
		w.surface.stale = true
	}
}

// Relayout says that w's size, or where it arranges its children, may have changed.
func (w *Widget) Relayout() {
	w.node.Changed()
	w.rearrange()
}

// rearrange asks for w's arrange to run again, with no size changed.
func (w *Widget) rearrange() {
	if w.surface != nil && !w.surface.unplaced && (w.parent == nil || w.parent.Shown()) {
		w.surface.unplaced = true
	}
}

// Hovered reports whether the pointer is over w or something below it.
func (w *Widget) Hovered() bool { return w.hovered }

// Captured reports whether w has the pointer, having accepted a press that is still held.
func (w *Widget) Captured() bool { return w.surface != nil && w.surface.pointer.captor == w }

// Place puts w at r, measured from its parent's corner. It is for the function
// given to the parent's [Arrange]. A side that is [Auto] fits the content.
func (w *Widget) Place(r Rect) {
	w.node.Layout(r.W, r.H)
	w.offset, w.placed = r.Min(), true
}

// place finds the boxes of w and all below it. The sizes are known.
func (w *Widget) place(origin Point) {
	if w.placed {
		origin = origin.Add(w.offset)
	}
	old := w.rect
	w.rect = Rect{X: origin.X + w.node.Position[flex.X], Y: origin.Y + w.node.Position[flex.Y], W: w.node.Size[flex.X], H: w.node.Size[flex.Y]}
	if (old.W != w.rect.W || old.H != w.rect.H) && w.listens(Resized) {
		w.surface.resized = append(w.surface.resized, w)
	}
	if w.arrange != nil {
		w.arrange()
	}
	for _, child := range w.children {
		if child.Visible() {
			child.place(w.rect.Min())
		}
	}
}

// inner returns w's box without its padding, from its own corner.
func (w *Widget) inner() Rect {
	pad := &w.node.Style.Padding
	return Rect{X: pad[flex.Left], Y: pad[flex.Top], W: w.rect.W - pad.Along(flex.X), H: w.rect.H - pad.Along(flex.Y)}
}

// hit returns the deepest widget at a point that does not let the pointer through.
func (w *Widget) hit(at Point) *Widget {
	inside := w.rect.Contains(at)
	if !w.Visible() || w.look.clip && !inside {
		return nil
	}
	for _, child := range slices.Backward(w.children) {
		if found := child.hit(at); found != nil {
			return found
		}
	}
	if inside && !w.passive {
		return w
	}
	return nil
}
