package window

import (
	"image"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// Options describe a new window. Sizes and places are in the desktop's units:
// points on macOS and Wayland, and pixels elsewhere.
type Options struct {
	Title               string
	Width, Height       int
	MinWidth, MinHeight int
	// Position is the top left corner. If it is nil, or would leave the window on
	// no display, the system chooses.
	Position *image.Point

	Fullscreen, Maximized, Borderless bool
	// Utility keeps the window off the task bar, as for a floating panel.
	Utility bool
}

// A Window is a resizable window that Vulkan can present to, at the display's full
// resolution. Requests for a size, place or state are the system's to grant, at
// its own time; events report what happened.
type Window struct {
	system  *System
	lib     *sdl.Library
	handle  uintptr
	id      input.WindowID
	scale   float32
	density float32 // pixels for each unit of the desktop
	typing  bool
	caret   image.Rectangle
}

// NewWindow opens a window.
func (s *System) NewWindow(o Options) (*Window, error) {
	flags := uint64(sdl.WindowVulkan | sdl.WindowResizable | sdl.WindowHighPixelDensity | sdl.WindowHidden)
	for flag, on := range map[uint64]bool{sdl.WindowMaximized: o.Maximized, sdl.WindowBorderless: o.Borderless, sdl.WindowUtility: o.Utility} {
		if on {
			flags |= flag
		}
	}
	w := &Window{system: s, lib: s.lib, handle: s.lib.CreateWindow(sdl.Text(o.Title), int32(o.Width), int32(o.Height), flags)}
	if w.handle == 0 {
		return nil, s.lib.Failure("cannot open a window")
	}
	w.id = input.WindowID(s.lib.GetWindowID(w.handle))
	s.windows[w.id] = w
	s.lib.SetWindowMinimumSize(w.handle, int32(o.MinWidth), int32(o.MinHeight))
	if p := o.Position; p != nil && slices.ContainsFunc(s.Displays(), image.Rect(0, 0, o.Width, o.Height).Add(*p).Overlaps) {
		w.SetPosition(*p)
	}
	if o.Fullscreen {
		w.SetFullscreen(true)
	}
	s.lib.ShowWindow(w.handle)
	w.measure()
	return w, nil
}

func (w *Window) measure() {
	w.scale, w.density = orOne(w.lib.GetWindowDisplayScale(w.handle)), orOne(w.lib.GetWindowPixelDensity(w.handle))
}

// Close closes the window. Its surfaces must be destroyed first.
func (w *Window) Close() {
	if w.handle != 0 {
		delete(w.system.windows, w.id)
		w.lib.DestroyWindow(w.handle)
		w.handle = 0
	}
}

// ID returns what [input.Event.Window] holds for this window.
func (w *Window) ID() input.WindowID { return w.id }

// PixelSize returns the size in pixels, which is zero while it is minimized.
func (w *Window) PixelSize() (width, height int) {
	if w.has(sdl.WindowMinimized) {
		return 0, 0
	}
	return w.lib.WindowPixels(w.handle)
}

// Scale returns the pixels for each point, by which a user interface is enlarged.
func (w *Window) Scale() float32 { return w.scale }

// Bounds returns the window's contents on the desktop.
func (w *Window) Bounds() image.Rectangle {
	var r sdl.Rect
	w.lib.GetWindowPosition(w.handle, &r.X, &r.Y)
	w.lib.GetWindowSize(w.handle, &r.W, &r.H)
	return rectangle(r)
}

// ToDesktop returns where a pixel of the window lies on the desktop.
func (w *Window) ToDesktop(x, y float32) image.Point {
	return w.Bounds().Min.Add(image.Pt(int(x/w.density), int(y/w.density)))
}

// FromDesktop returns the window's pixel at a place on the desktop.
func (w *Window) FromDesktop(p image.Point) (x, y float32) {
	p = p.Sub(w.Bounds().Min)
	return float32(p.X) * w.density, float32(p.Y) * w.density
}

// SetPosition moves the window on the desktop. Wayland refuses.
func (w *Window) SetPosition(p image.Point) {
	w.lib.SetWindowPosition(w.handle, int32(p.X), int32(p.Y))
}

// SetSize resizes the window, in the desktop's units.
func (w *Window) SetSize(width, height int) {
	w.lib.SetWindowSize(w.handle, int32(width), int32(height))
}

// SetTitle sets the title.
func (w *Window) SetTitle(title string) { w.lib.SetWindowTitle(w.handle, sdl.Text(title)) }

// Raise brings the window to the front and gives it the keyboard.
func (w *Window) Raise() { w.lib.RaiseWindow(w.handle) }

// Maximize makes the window as large as the desktop allows.
func (w *Window) Maximize() { w.lib.MaximizeWindow(w.handle) }

// SetFullscreen covers the window's display, at the resolution that it has.
func (w *Window) SetFullscreen(on bool) { w.lib.SetWindowFullscreen(w.handle, on) }

// Fullscreen reports whether the window covers its display.
func (w *Window) Fullscreen() bool { return w.has(sdl.WindowFullscreen) }

// Maximized reports whether the window is maximized.
func (w *Window) Maximized() bool { return w.has(sdl.WindowMaximized) }

// Focused reports whether the window has the keyboard.
func (w *Window) Focused() bool { return w.has(sdl.WindowInputFocus) }

func (w *Window) has(flag uint64) bool { return w.lib.WindowFlags(w.handle)&flag != 0 }

// SetRelativeMouse hides the pointer and keeps it in the window, so that the mouse
// reports motion without end.
func (w *Window) SetRelativeMouse(on bool) { w.lib.SetWindowRelativeMouseMode(w.handle, on) }

// StartText turns on [input.Text] and [input.Compose] events, and has an input
// method show its choices beside the caret, given in pixels. It is cheap to repeat.
func (w *Window) StartText(caret image.Rectangle) {
	if !w.typing || caret != w.caret {
		units := func(pixels int) int32 { return int32(float32(pixels) / w.density) }
		w.lib.SetTextInputArea(w.handle, &sdl.Rect{X: units(caret.Min.X), Y: units(caret.Min.Y), W: units(caret.Dx()), H: units(caret.Dy())}, 0)
	}
	if w.caret = caret; !w.typing {
		w.system.early = w.lib.PeepEvents(nil, 0, sdl.Peekevent, sdl.EventKeyDown, sdl.EventKeyDown)
		w.typing = w.lib.StartTextInput(w.handle)
	}
}

// StopText undoes [Window.StartText]. It is cheap to repeat.
func (w *Window) StopText() {
	if w.typing {
		w.lib.StopTextInput(w.handle)
		w.typing = false
	}
}

// InstanceExtensions names the Vulkan extensions that CreateSurface needs.
func (w *Window) InstanceExtensions() (names []string) {
	var count uint32
	list := w.lib.GetInstanceExtensions(&count)
	for _, name := range unsafe.Slice(list, count) {
		names = append(names, dynlib.GoString(name))
	}
	return names
}

// CreateSurface returns a VkSurfaceKHR of the VkInstance, for the caller to destroy.
func (w *Window) CreateSurface(instance uintptr) (uintptr, error) {
	var surface uintptr
	if !w.lib.CreateSurface(w.handle, instance, 0, &surface) {
		return 0, w.lib.Failure("cannot draw in the window")
	}
	return surface, nil
}
