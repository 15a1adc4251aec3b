package sdl

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
)

// SDL_WindowFlags.
const (
	windowResizable   = 0x20
	windowMinimized   = 0x40
	windowHighDensity = 0x2000
	windowVulkan      = 0x10000000
)

// A Window is a resizable window that Vulkan can present to.
type Window struct {
	video  *Video
	handle uintptr
}

// NewWindow opens a window. Its size is in the system's points.
func (v *Video) NewWindow(title string, width, height int) (*Window, error) {
	handle := v.call(v.procs.createWindow, uintptr(unsafe.Pointer(dynlib.CString(title))), uintptr(width), uintptr(height),
		windowVulkan|windowResizable|windowHighDensity)
	if handle == 0 {
		return nil, v.failure("cannot open a window")
	}
	return &Window{v, handle}, nil
}

// Close closes the window. Its surfaces must be destroyed first.
func (w *Window) Close() { w.video.call(w.video.procs.destroyWindow, w.handle, 0, 0, 0) }

// PixelSize returns the size in pixels, which is zero while it is minimized.
func (w *Window) PixelSize() (width, height int) {
	v := w.video
	if v.call(v.procs.getWindowFlags, w.handle, 0, 0, 0)&windowMinimized != 0 ||
		!succeeded(v.call(v.procs.getWindowSizeInPixels, w.handle, uintptr(unsafe.Pointer(&v.size[0])), uintptr(unsafe.Pointer(&v.size[1])), 0)) {
		return 0, 0
	}
	return int(v.size[0]), int(v.size[1])
}

// InstanceExtensions names the Vulkan extensions that CreateSurface needs.
func (w *Window) InstanceExtensions() []string {
	var count uint32
	list := w.video.call(w.video.procs.getInstanceExtensions, uintptr(unsafe.Pointer(&count)), 0, 0, 0)
	var names []string
	for _, name := range unsafe.Slice(pointer[*byte](list), count) {
		names = append(names, dynlib.GoString(name))
	}
	return names
}

// CreateSurface returns a VkSurfaceKHR of the VkInstance, for the caller to destroy.
func (w *Window) CreateSurface(instance uintptr) (uintptr, error) {
	var surface uintptr
	if !succeeded(w.video.call(w.video.procs.createSurface, w.handle, instance, 0, uintptr(unsafe.Pointer(&surface)))) {
		return 0, w.video.failure("cannot draw in the window")
	}
	return surface, nil
}
