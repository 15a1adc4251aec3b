package screen

import (
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A component is a widget node's type.
type component interface {
	// common returns the properties that all have.
	common() *resource.Widget
	// show gives the widget the properties that are its own, after the common ones.
	show()
}

// An element joins a component to its widget. Every component embeds one, and
// has its methods Changed and Stop.
type element struct {
	screen    *Screen
	node      world.Node
	component component

	// widget is what the node is. Outer is that or the frame that anchors it, and inner,
	// which a label lacks, holds the children.
	widget, outer, inner *ui.Widget
	base                 flex.Style // the widget's own layout
	own, placed          int        // children of inner: those that it came with, and those so far

	parent       *element
	next         world.Node // its sibling, to see a change of order by
	stale, focus bool

	fonts   []asset.Handle[text.Font]
	loaded  []*text.Font
	face    *ui.Typeface
	texture asset.Handle[asset.Texture]
}

// start shows a component as a widget, if its world has a screen.
func (e *element) start(n world.Node, c component, widget ui.Element) {
	s := world.Service[*Screen](n.Owner())
	if s == nil {
		return
	}
	if other := s.elements[n]; other != nil {
		s.world.Log().Warn("a node can be only one widget; the later one is shown", "node", n.String())
		other.Stop(n)
	}
	w := widget.Base()
	*e = element{screen: s, node: n, component: c, widget: w, outer: w, inner: w, own: len(w.Children()), stale: true}
	w.Add(ui.Name(n.Name()), ui.Layout(func(style *flex.Style) { e.base = *style }))
	s.elements[n], s.moved = e, true
}

// Changed implements [world.Changer].
func (e *element) Changed(world.Node) { e.stale = true }

// Stop implements [world.Stopper].
func (e *element) Stop(n world.Node) {
	s := e.screen
	if s == nil {
		return
	}
	e.outer.Remove()
	for _, h := range e.fonts {
		h.Release()
	}
	e.texture.Release()
	delete(s.elements, n)
	s.ordered, s.moved, e.screen = s.ordered[:0], true, nil
}

func (e *element) hasAssets() bool { return len(e.fonts) > 0 || !e.texture.Ref().IsZero() }

// hold makes a handle refer to an asset.
func hold[T any](e *element, h *asset.Handle[T], kind *asset.Kind[T], ref resource.Ref) *T {
	if h.Ref() != ref {
		h.Release()
		*h = asset.Load(e.screen.world.Assets(), kind, ref, asset.Normal)
	}
	return h.Get()
}

// typeface returns that of the fonts which have arrived, or nil.
func (e *element) typeface(refs []resource.Ref) *ui.Typeface {
	for len(e.fonts) > len(refs) {
		e.fonts[len(e.fonts)-1].Release()
		e.fonts = e.fonts[:len(e.fonts)-1]
	}
	var loaded []*text.Font
	for i, ref := range refs {
		if i == len(e.fonts) {
			e.fonts = append(e.fonts, asset.Handle[text.Font]{})
		}
		if f := hold(e, &e.fonts[i], asset.Fonts, ref); f != nil {
			loaded = append(loaded, f)
		}
	}
	if !slices.Equal(loaded, e.loaded) {
		if e.loaded, e.face = loaded, nil; len(loaded) > 0 {
			e.face = ui.NewTypeface(loaded[0], loaded[1:]...)
		}
	}
	return e.face
}

// ink returns a stored colour, or nil if it is not set.
func ink(c [4]float32) ui.Ink {
	if !(c[3] > 0) {
		return nil
	}
	return color(c)
}

func color(c [4]float32) ui.Color { return ui.FromFloats(ui.EncodeSRGB(c)) }

// length returns a stored length, of which zero is automatic.
func length(x float32) flex.Length {
	if x > 0 {
		return flex.Units(x)
	}
	return flex.Length{}
}

// refresh gives the widget all of its component's properties.
func (e *element) refresh() {
	p, w := e.component.common(), e.widget
	e.stale = false
	background := ink(p.Background)
	if background == nil && p.Gradient[3] > 0 {
		background = color(p.Gradient).Fade(0)
	}
	w.Add(ui.Background(background), ui.Gradient(ink(p.Gradient), flex.Column), ui.Border(p.BorderWidth, ink(p.Border)), ui.Radius(p.Radius),
		ui.Shadow(p.Shadow), ui.Blur(p.Blur), ui.Opacity(p.Opacity),
		ui.TextColor(ink(p.Color)), ui.TextShadow(ink(p.TextShadow)), ui.TextSize(p.FontSize), ui.Font(e.typeface(p.Fonts)), ui.Weight(p.Bold),
		ui.Layout(func(s *flex.Style) {
			hidden := s.Hidden
			*s = e.base
			s.Hidden, s.Grow, s.Margin = hidden && e.outer == w, max(p.Grow, 0), ui.Sides(p.Margin...)
			s.Size = [2]flex.Length{length(p.Width), length(p.Height)}
			if len(p.Padding) > 0 {
				s.Padding = ui.Sides(p.Padding...)
			}
		}))
	w.SetEnabled(!p.Disabled)
	e.anchor(p.Anchor)
	e.component.show()
}

// anchor puts the widget in a frame that covers its parent and aligns it, or takes it out of one.
func (e *element) anchor(name string) {
	place := slices.Index([]string{"top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"}, name)
	if name == "fill" {
		e.widget.Add(ui.Fill())
	}
	if framed := e.outer != e.widget; framed != (place >= 0) {
		old, holder := e.outer, e.outer.Parent()
		index := slices.Index(holder.Children(), old)
		old.Remove()
		if e.outer = e.widget; !framed {
			e.widget.SetVisible(true)
			e.outer = ui.Column(ui.Fill(), ui.Passive(), e.widget)
		}
		holder.Insert(index, e.outer)
	}
	if place >= 0 {
		e.outer.Add(ui.Justify(flex.Start+flex.Align(place/3)), ui.AlignItems(flex.Start+flex.Align(place%3)))
	}
}

// control gives the widget what all that take input have.
func (e *element) control(c *resource.Operable) {
	e.focus = c.Focus
	e.widget.Add(ui.Tinted(ink(c.Accent)))
}

// heed does what a connection's call asks of any widget, and reports whether it is "set".
func (e *element) heed(s world.Signal) (set bool) {
	if e.screen != nil && s.Call == "focus" {
		e.screen.follow()
		e.widget.Focus()
	}
	e.stale = e.stale || s.Call == "set"
	return s.Call == "set"
}
