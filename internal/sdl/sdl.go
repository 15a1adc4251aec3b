// Package sdl binds the part of SDL3 that opens Vulkan windows and reads input,
// without cgo. The library is the add-on "sdl3".
//
// SDL belongs to one thread. A [Video] and its windows serve only the goroutine
// that called [Open], which on macOS has to be the main one.
package sdl

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/dynlib"
)

const initVideo = 0x20

// Video is SDL's connection to the display.
type Video struct {
	procs struct {
		init, quitSubSystem, setHint, getError, waitEventTimeout           uintptr
		createWindow, destroyWindow, getWindowFlags, getWindowSizeInPixels uintptr
		getInstanceExtensions, createSurface                               uintptr
	}
	// What calls need on the heap, kept here so that they allocate nothing.
	args  [4]uintptr
	event rawEvent
	size  [2]int32
}

// HasDisplay reports whether this session has a display to open windows on.
func HasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// Open loads SDL and connects to the display. The calling goroutine keeps its
// thread until [Video.Close].
func Open() (*Video, error) {
	v := new(Video)
	if err := v.load(); err != nil {
		return nil, err
	}
	runtime.LockOSThread()
	v.hint("SDL_NO_SIGNAL_HANDLERS", "1") // signals are Go's
	if runtime.GOOS == "linux" {
		// Otherwise a display that cannot be reached gives a window that nobody sees.
		v.hint("SDL_VIDEO_DRIVER", "wayland,x11")
	}
	if !succeeded(v.call(v.procs.init, initVideo, 0, 0, 0)) {
		defer runtime.UnlockOSThread()
		return nil, v.failure("cannot connect to the display")
	}
	return v, nil
}

func (v *Video) load() error {
	path, err := addon.Find("sdl3", addon.SDLLibrary(runtime.GOOS))
	if err != nil {
		return err
	}
	lib, err := dynlib.Open(path)
	if err != nil {
		return err
	}
	p := &v.procs
	for name, proc := range map[string]*uintptr{
		"SDL_Init": &p.init, "SDL_QuitSubSystem": &p.quitSubSystem, "SDL_SetHint": &p.setHint,
		"SDL_GetError": &p.getError, "SDL_WaitEventTimeout": &p.waitEventTimeout,
		"SDL_CreateWindow": &p.createWindow, "SDL_DestroyWindow": &p.destroyWindow,
		"SDL_GetWindowFlags": &p.getWindowFlags, "SDL_GetWindowSizeInPixels": &p.getWindowSizeInPixels,
		"SDL_Vulkan_GetInstanceExtensions": &p.getInstanceExtensions, "SDL_Vulkan_CreateSurface": &p.createSurface,
	} {
		var missing error
		*proc, missing = lib.Symbol(name)
		err = errors.Join(err, missing)
	}
	return err
}

// Close disconnects from the display. Its windows must be closed first.
func (v *Video) Close() {
	v.call(v.procs.quitSubSystem, initVideo, 0, 0, 0)
	runtime.UnlockOSThread()
}

// call calls a function of up to four integers or pointers.
//
//go:uintptrescapes
func (v *Video) call(proc, a, b, c, d uintptr) uintptr {
	v.args = [...]uintptr{a, b, c, d}
	result, _, _ := purego.SyscallN(proc, v.args[:]...)
	return result
}

// succeeded reads a C bool, of which only the lowest byte is defined.
func succeeded(result uintptr) bool { return byte(result) != 0 }

// pointer reads a result that is an address in C's memory.
func pointer[T any](result uintptr) *T { return *(**T)(unsafe.Pointer(&result)) }

// hint sets a default, which the environment variable of that name overrides.
func (v *Video) hint(name, value string) {
	v.call(v.procs.setHint, uintptr(unsafe.Pointer(dynlib.CString(name))), uintptr(unsafe.Pointer(dynlib.CString(value))), 0, 0)
}

func (v *Video) failure(what string) error {
	return fmt.Errorf("%s: %s", what, dynlib.GoString(pointer[byte](v.call(v.procs.getError, 0, 0, 0, 0))))
}
