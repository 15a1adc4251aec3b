// Package desktop runs widgets as a program with windows: it joins a [ui.UI] to
// the display and a renderer, and sleeps while nothing changes.
//
// An App serves the goroutine that opened it. Others reach it by [ui.UI.Post].
package desktop

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/text/systemfont"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// Options describe a program's main window.
type Options struct {
	Title string
	// Width and Height are in points. They default to 1280 by 800, and a window is kept within its display.
	Width, Height int
	// Position, if set, is the top left corner on the desktop.
	Position *image.Point
	// Headless needs no display: windows are only drawn for [App.Capture].
	Headless bool
	// Scale, if above zero, is the pixels for each point, whatever the display says.
	Scale float32
}

// An App is a running user interface.
type App struct {
	UI       *ui.UI
	Renderer *render.Renderer
	// System is nil if the app is headless.
	System *window.System
	Main   *Window
	// BeforeFrame is called at each turn, after input and before drawing.
	BeforeFrame func()
	// OnSurface is called for each window that opens after the main one.
	OnSurface func(*ui.Surface)

	scale, zoom float32
	fonts       *systemfont.Finder
	compositor  *canvas.Compositor
	windows     []*Window // the frontmost last
	pointed     *Window
	wake        chan struct{}
	start       time.Time
	snapshot    render.Snapshot
	frames      int
	quit        bool
}

// Open opens the main window and the renderer.
func Open(o Options) (*App, error) {
	a := &App{scale: o.Scale, zoom: 1, wake: make(chan struct{}, 1), start: time.Now()}
	if err := a.open(o); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) open(o Options) (err error) {
	a.fonts = systemfont.New(func() { a.UI.Post(a.UI.FontsChanged) })
	options := ui.Options{Wake: a.Wake, Fallback: a.fonts.Font, Locate: a.locate}
	if !o.Headless {
		if a.System, err = window.Open(window.Tool); err != nil {
			return err
		}
		options.Clipboard = a.System
	}
	a.UI = ui.New(options)
	a.Main, err = a.NewWindow(WindowOptions{Title: o.Title, Width: cmp.Or(o.Width, 1280), Height: cmp.Or(o.Height, 800), Position: o.Position})
	return err
}

// Close closes the windows and the renderer. Whatever else was made with that must be destroyed first.
func (a *App) Close() (err error) {
	for len(a.windows) > 0 {
		err = errors.Join(err, a.windows[0].Close())
	}
	if a.Renderer != nil {
		a.compositor.Destroy()
		err = errors.Join(err, a.Renderer.Close())
		a.Renderer = nil
	}
	if a.System != nil {
		a.System.Close()
	}
	return err
}

// Wake ends the loop's sleep. Any goroutine may call it.
func (a *App) Wake() {
	if a.System != nil {
		a.System.Wake()
		return
	}
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// Quit makes [App.Run] return.
func (a *App) Quit() { a.quit = true }

// Frames returns how many frames have been drawn.
func (a *App) Frames() int { return a.frames }

// Windows returns the open windows, the frontmost last. Callers must not change the slice.
func (a *App) Windows() []*Window { return a.windows }

// SetZoom enlarges all widgets beyond the display's scale, by a factor from 0.5 to 4. Zero is one.
func (a *App) SetZoom(zoom float32) {
	if a.zoom = 1; zoom > 0 {
		a.zoom = min(max(zoom, 0.5), 4)
	}
	a.SetScale(a.scale)
}

// SetScale sets the pixels for each point. Zero follows the display.
func (a *App) SetScale(scale float32) {
	a.scale = scale
	for _, w := range a.windows {
		w.fit()
	}
}

// Run takes turns until [App.Quit] is called, the main window closes, or ctx ends.
func (a *App) Run(ctx context.Context) error {
	defer context.AfterFunc(ctx, a.Wake)()
	for wait := time.Duration(0); ; {
		if err := a.turn(wait); err != nil || a.quit || ctx.Err() != nil {
			a.quit = false
			return err
		}
		if next, ok := a.UI.Next(); ok {
			// Rounded up, since the system counts in milliseconds and would wake too soon.
			wait = max(next-(time.Since(a.start)-a.UI.Now())+time.Millisecond-1, 0).Truncate(time.Millisecond)
		} else {
			wait = window.Forever
		}
	}
}

// Step takes one turn without sleeping: input, calls that are due, and drawing if any is needed.
func (a *App) Step() error { return a.turn(0) }

func (a *App) turn(wait time.Duration) error {
	e, more := a.next(wait)
	a.UI.Tick(time.Since(a.start))
	for ; more; e, more = a.next(0) {
		a.handle(e)
	}
	for _, w := range a.windows {
		w.Surface.Layout()
	}
	if a.BeforeFrame != nil {
		a.BeforeFrame()
	}
	return a.draw()
}

func (a *App) next(wait time.Duration) (input.Event, bool) {
	if a.System != nil {
		return a.System.Next(wait)
	}
	if wait != 0 {
		var timeout <-chan time.Time
		if wait > 0 {
			timeout = time.After(wait)
		}
		select {
		case <-a.wake:
		case <-timeout:
		}
	}
	return input.Event{}, false
}

func (a *App) handle(e input.Event) {
	i := slices.IndexFunc(a.windows, func(w *Window) bool { return w.System.ID() == e.Window })
	switch {
	case e.Kind == input.Quit:
		a.Main.RequestClose()
	case i >= 0:
		a.windows[i].Handle(e)
	case e.Kind >= input.PadAdded && e.Kind <= input.PadMove:
		a.windows[len(a.windows)-1].Handle(e)
	}
}

// locate finds the frontmost window at a point of one, taking the main window to be behind the others.
func (a *App) locate(from *ui.Surface, at ui.Point) (*ui.Surface, ui.Point) {
	origin := a.WindowOf(from)
	if origin == nil {
		return from, at
	}
	place := origin.ToDesktop(at)
	under := a.Main
	for _, w := range a.windows {
		if w != a.Main && place.In(w.Bounds()) {
			under = w
		}
	}
	switch {
	case origin != a.Main && from.Bounds().Contains(at) || under == origin && from.Bounds().Contains(at):
		return from, at
	case place.In(under.Bounds()):
		return under.Surface, under.fromDesktop(place)
	}
	return nil, at
}

// WindowOf returns the window of a surface, or nil.
func (a *App) WindowOf(s *ui.Surface) *Window {
	if i := slices.IndexFunc(a.windows, func(w *Window) bool { return w.Surface == s }); i >= 0 {
		return a.windows[i]
	}
	return nil
}

// draw renders the windows that need it, in one frame.
func (a *App) draw() error {
	s := &a.snapshot
	s.Views, s.Overlays = s.Views[:0], s.Overlays[:0]
	for _, w := range a.windows {
		if err := w.addTo(s); err != nil {
			return err
		}
		w.followCaret()
	}
	if a.System != nil && a.pointed != nil {
		a.System.SetCursor(a.pointed.Surface.Cursor())
	}
	if len(s.Views) == 0 {
		return nil
	}
	a.frames++
	return a.Renderer.Render(s)
}

// Capture is [Window.Capture] of the main window.
func (a *App) Capture() (*image.RGBA, error) { return a.Main.Capture() }
