// Package screen makes a world's widget nodes a user interface over the game.
//
// A widget's parent is the nearest widget above its node, and later siblings are
// drawn over earlier ones. Widgets follow their nodes once in each frame; what the
// user changes is written to the component and then emitted as a signal. A world
// with no widget costs nothing. A Screen serves its world's goroutine.
//
// An event that a widget takes starts no action. The pointer passes through labels,
// images, screens and boxes with no background, and with no control that has focus
// showing, all keys stay the game's. Escape passes a modal screen.
package screen

import (
	"time"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Options connect a screen to a window and a renderer. All may be left out.
type Options struct {
	Renderer  *render.Renderer
	Clipboard ui.Clipboard
}

// A Screen is the one surface of a world's widget nodes, and a service of that world.
type Screen struct {
	// Surface also takes widgets that are made in Go, which are drawn over the nodes'.
	Surface *ui.Surface
	// Locked says that the game hides the pointer, which is then over no widget unless a screen is modal.
	Locked bool

	world    *world.World
	root     *ui.Widget // of the nodes' widgets
	elements map[world.Node]*element
	ordered  []*element // as their nodes are in the tree
	moved    bool       // ordered is out of date
	assets   uint64     // the library's version when last seen

	width, height int
	scale         float32
	now           time.Duration

	renderer   *render.Renderer
	compositor *canvas.Compositor
	overlay    *canvas.Overlay
}

// New returns the screen of a world. Make it before loading scenes.
func New(w *world.World, o Options) *Screen {
	u := ui.New(ui.Options{Clipboard: o.Clipboard})
	theme := u.Theme()
	theme.TextSize, theme.Radius = 20, 8
	u.SetTheme(theme)
	s := &Screen{Surface: u.NewSurface(), world: w, root: ui.Column(ui.Fill(), ui.Passive()), elements: map[world.Node]*element{}, renderer: o.Renderer}
	s.Surface.Arrows = true
	s.Surface.Root.Add(s.root)
	world.Provide(w, s)
	return s
}

// Close releases what the screen made with the renderer.
func (s *Screen) Close() {
	if s.compositor != nil {
		s.overlay.Destroy()
		s.compositor.Destroy()
		s.compositor = nil
	}
}

// Widget returns a node's widget, or nil.
func (s *Screen) Widget(n world.Node) *ui.Widget {
	if e := s.elements[n]; e != nil {
		return e.widget
	}
	return nil
}

// Resize sets the picture's size in pixels, and the display's pixels for each point.
func (s *Screen) Resize(width, height int, scale float32) {
	s.width, s.height, s.scale = width, height, scale
}

func (s *Screen) empty() bool { return len(s.elements) == 0 && len(s.Surface.Root.Children()) == 1 }

// Handle offers the widgets an event, and reports whether they took it from the game.
func (s *Screen) Handle(e input.Event) (taken bool) {
	if s.empty() {
		return false
	}
	s.follow()
	pointing := e.Kind >= input.MouseMove && e.Kind <= input.Wheel
	if pointing && s.Locked && !s.Modal() {
		e.X, e.Y = -1, -1
	}
	taken = s.Surface.Handle(e)
	// A button on a HUD must not keep the keys that the player moves with.
	if _, typing := s.Surface.TextCaret(); e.Kind == input.MouseUp && !typing && s.wanted() == nil && s.root.Contains(s.Surface.Focused()) {
		s.Surface.Blur()
	}
	return taken || s.Modal() && pointing
}

// Modal reports whether a modal screen shows, which needs the pointer to be free.
func (s *Screen) Modal() bool { return s.Surface.Scope != nil }

// Update brings the widgets up to date with their nodes, dt seconds after the last.
func (s *Screen) Update(dt float32) {
	s.now += time.Duration(float64(dt) * float64(time.Second))
	s.Surface.UI().Tick(s.now)
	s.follow()
}

// Draw adds the widgets to a snapshot, over the picture of its first view.
func (s *Screen) Draw(snapshot *render.Snapshot) error {
	if s.empty() || s.renderer == nil || len(snapshot.Views) == 0 {
		return nil
	}
	viewport := snapshot.Views[0].Viewport
	s.width, s.height = viewport.Size()
	s.follow()
	if s.compositor == nil {
		s.compositor = canvas.NewCompositor(s.renderer)
		s.overlay = s.compositor.NewOverlay()
	}
	snapshot.Overlays = append(snapshot.Overlays, s.overlay)
	return s.overlay.Set(s.Surface.Draw(), viewport)
}

// above returns the element of the nearest ancestor that can hold widgets, or nil.
func (s *Screen) above(n world.Node) *element {
	for n = n.Parent(); n.Alive(); n = n.Parent() {
		if e := s.elements[n]; e != nil && e.inner != nil {
			return e
		}
	}
	return nil
}

// follow makes the widgets what their nodes say.
func (s *Screen) follow() {
	for _, e := range s.ordered {
		s.moved = s.moved || e.next != e.node.NextSibling() || e.parent != s.above(e.node)
	}
	if s.moved {
		s.arrange()
	}
	version := s.world.Assets().Version()
	var first *Root
	s.Surface.Scope = nil
	for _, e := range s.ordered {
		if e.stale || version != s.assets && e.hasAssets() {
			e.refresh()
		}
		e.outer.SetVisible(e.node.Visible())
		if root, ok := e.component.(*Root); ok {
			if first == nil {
				first = root
			}
			if root.Modal && e.widget.Shown() {
				s.Surface.Scope = e.widget
			}
		}
	}
	s.assets = version
	scale := s.scale
	if first != nil && first.Points > 0 {
		scale = float32(s.height) / first.Points
	}
	s.Surface.Resize(s.width, s.height, scale)
	s.settleFocus()
}

func (s *Screen) inScope(w *ui.Widget) bool {
	return s.Surface.Scope == nil || s.Surface.Scope.Contains(w)
}

// wanted returns the last widget within reach that asks for the focus, or nil.
func (s *Screen) wanted() (w *ui.Widget) {
	for _, e := range s.ordered {
		if e.focus && e.widget.Shown() && e.widget.Enabled() && s.inScope(e.widget) {
			w = e.widget
		}
	}
	return w
}

func (s *Screen) settleFocus() {
	if w := s.Surface.Focused(); s.root.Contains(w) && !s.inScope(w) {
		s.Surface.Blur()
	}
	if s.Surface.Focused() == nil && s.Surface.Popups() == 0 {
		if w := s.wanted(); w != nil {
			s.Surface.ShowFocus()
			w.Focus()
		}
	}
}

// arrange puts the widgets in the order and the nesting of their nodes, moving only those out of place.
func (s *Screen) arrange() {
	s.moved, s.ordered = false, s.ordered[:0]
	var roots int
	for n := range s.world.Root().Tree() {
		if len(s.ordered) == len(s.elements) {
			break
		}
		e := s.elements[n]
		if e == nil {
			continue
		}
		e.parent, e.next, e.placed = s.above(n), n.NextSibling(), e.own
		s.ordered = append(s.ordered, e)
		holder, index := s.root, &roots
		if e.parent != nil {
			holder, index = e.parent.inner, &e.parent.placed
		}
		if children := holder.Children(); *index >= len(children) || children[*index] != e.outer {
			holder.Insert(*index, e.outer)
		}
		*index++
	}
}
