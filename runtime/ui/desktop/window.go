package desktop

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// WindowOptions describe a window.
type WindowOptions struct {
	Title string
	// Width and Height are in points.
	Width, Height int
	// Position, if set, is the top left corner on the desktop.
	Position *image.Point
}

// A Window is a surface on the desktop.
type Window struct {
	Surface *ui.Surface
	// System is nil if the app is headless.
	System *window.Window
	// OnClose is called when the user asks to close the window, and refuses by returning false.
	OnClose func() bool
	// OnMove is called when the window has a new place or size.
	OnMove func()
	// OnFocus is called when the window gets the keyboard.
	OnFocus func()

	app      *App
	bounds   image.Rectangle // of a headless one, in pixels
	pixels   image.Point
	shown    *render.Window
	viewport *render.Viewport
	overlay  *canvas.Overlay
}

// The least size of a window, in points, and the greatest side.
const (
	minWidth, minHeight = 200, 120
	maxSide             = 16384
)

// NewWindow opens another window, with its own pointer and focus.
func (a *App) NewWindow(o WindowOptions) (*Window, error) {
	w := &Window{app: a, Surface: a.UI.NewSurface()}
	w.Surface.Root.Add(ui.Background(ui.Window))
	a.windows = append(a.windows, w)
	if err := w.open(o); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	if a.OnSurface != nil {
		a.OnSurface(w.Surface)
	}
	return w, nil
}

func (w *Window) open(o WindowOptions) (err error) {
	a := w.app
	unit, most := cmp.Or(a.scale, 1), image.Pt(maxSide, maxSide)
	var display gpu.Window
	if a.System != nil {
		unit = cmp.Or(a.scale, a.System.DesktopScale())
		if areas := a.System.Displays(); len(areas) > 0 {
			most = areas[0].Size()
		}
	}
	unit *= a.zoom
	size := image.Pt(min(int(float32(max(o.Width, 1))*unit), most.X), min(int(float32(max(o.Height, 1))*unit), most.Y))
	if w.bounds.Max = size; o.Position != nil {
		w.bounds = w.bounds.Add(*o.Position)
	}
	if a.System != nil {
		w.System, err = a.System.NewWindow(window.Options{
			Title: o.Title, Width: size.X, Height: size.Y, MinWidth: minWidth, MinHeight: minHeight, Position: o.Position, Utility: a.Main != nil,
		})
		if display = w.System; err != nil {
			return err
		}
	}
	if a.Renderer == nil {
		if a.Renderer, err = render.New(display); err != nil {
			return err
		}
		a.compositor = canvas.NewCompositor(a.Renderer)
	}
	w.overlay = a.compositor.NewOverlay()
	if w.fit(); display != nil {
		if w.shown, err = a.Renderer.NewWindow(display); err != nil {
			return err
		}
	}
	w.viewport, err = a.Renderer.NewViewport(max(w.pixels.X, 1), max(w.pixels.Y, 1))
	return err
}

// Close closes the window without asking. The widgets that it held can go in another.
func (w *Window) Close() (err error) {
	a := w.app
	i := slices.Index(a.windows, w)
	if i < 0 {
		return nil
	}
	if a.windows = slices.Delete(a.windows, i, i+1); a.pointed == w {
		a.pointed = nil
	}
	w.Surface.Close()
	if w.overlay != nil {
		w.overlay.Destroy()
	}
	if w.viewport != nil {
		w.viewport.Destroy()
	}
	if w.shown != nil {
		err = w.shown.Destroy()
	}
	if w.System != nil {
		w.System.Close()
	}
	return err
}

// RequestClose does what the window's close button does. For the main window that is to quit.
func (w *Window) RequestClose() {
	switch {
	case w.OnClose != nil && !w.OnClose():
	case w == w.app.Main:
		w.app.Quit()
	default:
		_ = w.Close() // A lost device also fails the next frame.
	}
}

// SetTitle sets the title.
func (w *Window) SetTitle(title string) {
	if w.System != nil {
		w.System.SetTitle(title)
	}
}

// Ask shows one of the system's file choosers, as [window.Window.Ask] does. A headless app has none.
func (w *Window) Ask(dialog window.Dialog, location string, done func(paths []string, err error)) {
	if w.System == nil {
		done(nil, errors.New("there is no display to show a file chooser on"))
		return
	}
	w.System.Ask(dialog, location, done)
}

// Raise brings the window to the front.
func (w *Window) Raise() {
	if w.System != nil {
		w.System.Raise()
	}
}

// Bounds returns the window's contents on the desktop.
func (w *Window) Bounds() image.Rectangle {
	if w.System != nil {
		return w.System.Bounds()
	}
	return w.bounds
}

// ToDesktop returns where a point of the surface lies on the desktop.
func (w *Window) ToDesktop(at ui.Point) image.Point {
	if at = at.Mul(w.Surface.Scale()); w.System != nil {
		return w.System.ToDesktop(at.X, at.Y)
	}
	return w.bounds.Min.Add(image.Pt(int(at.X), int(at.Y)))
}

func (w *Window) fromDesktop(p image.Point) ui.Point {
	at := ui.Point{X: float32(p.X - w.bounds.Min.X), Y: float32(p.Y - w.bounds.Min.Y)}
	if w.System != nil {
		at.X, at.Y = w.System.FromDesktop(p)
	}
	return at.Mul(1 / w.Surface.Scale())
}

// fit gives the surface the window's size and scale.
func (w *Window) fit() {
	scale := float32(1)
	if w.pixels = w.bounds.Size(); w.System != nil {
		w.pixels.X, w.pixels.Y = w.System.PixelSize()
		scale = w.System.Scale()
	}
	w.Surface.Resize(w.pixels.X, w.pixels.Y, cmp.Or(w.app.scale, scale)*w.app.zoom)
}

// Handle takes an event of the window. The app's loop calls it, and so may tests.
func (w *Window) Handle(e input.Event) {
	a := w.app
	switch e.Kind {
	case input.Close:
		w.RequestClose()
		return
	case input.Resized, input.Scaled, input.Moved:
		if w.fit(); w.OnMove != nil {
			w.OnMove()
		}
	case input.Focus:
		if i := slices.Index(a.windows, w); i >= 0 {
			a.windows = append(slices.Delete(a.windows, i, i+1), w)
		}
		if w.OnFocus != nil {
			w.OnFocus()
		}
	case input.MouseMove, input.MouseEnter:
		a.pointed = w
	}
	w.Surface.Handle(e)
	// Text comes only while it is asked for, and may be the very next event.
	w.followCaret()
}

func (w *Window) followCaret() {
	if w.System == nil || !slices.Contains(w.app.windows, w) {
		return
	}
	if caret, ok := w.Surface.TextCaret(); ok {
		w.System.StartText(caret)
	} else {
		w.System.StopText()
	}
}

func (w *Window) addTo(s *render.Snapshot) error {
	if !w.Surface.NeedsDrawing() {
		return nil
	}
	if err := w.viewport.Resize(w.pixels.X, w.pixels.Y); err != nil {
		return err
	}
	s.Views = append(s.Views, render.View{Viewport: w.viewport, Window: w.shown, Flat: true})
	s.Overlays = append(s.Overlays, w.overlay)
	return w.overlay.Set(w.Surface.Draw(), w.viewport)
}

// Capture takes a turn, and another when the fonts that it needs are read, and returns the window's picture.
func (w *Window) Capture() (*image.RGBA, error) {
	for range 2 {
		if err := w.app.Step(); err != nil {
			return nil, err
		}
		w.app.fonts.Wait()
	}
	return w.viewport.Capture()
}
