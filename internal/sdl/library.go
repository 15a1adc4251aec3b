// Package sdl binds the part of SDL3 that opens Vulkan windows, reads input and plays
// sound, without cgo. The library is the add-on "sdl3". runtime/window and
// runtime/audio/speaker are its users.
//
// SDL belongs to one thread, which on macOS has to be the main one. Only PushEvent,
// PutAudioStreamData and GetError may be called from others.
package sdl

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/dynlib"
)

// A Rect is an SDL_Rect.
type Rect struct{ X, Y, W, H int32 }

// Functions has a field for each function that is used, named as in C without
// the prefix SDL_. Windows, cursors and gamepads are their addresses.
type Functions struct {
	InitSubSystem func(flags uint32) bool
	QuitSubSystem func(flags uint32)
	WasInit       func(flags uint32) uint32
	Quit          func()
	SetHint       func(name, value string) bool
	GetError      func() string
	Free          func(memory *byte) `sdl:"free"`
	PushEvent     func(event *AnyEvent) bool

	GetPrimaryDisplay      func() uint32
	GetDisplays            func(count *int32) *uint32
	GetDisplayContentScale func(display uint32) float32
	GetDisplayUsableBounds func(display uint32, bounds *Rect) bool

	CreateWindow          func(title string, w, h int32, flags uint64) uintptr
	DestroyWindow         func(window uintptr)
	GetWindowID           func(window uintptr) uint32
	ShowWindow            func(window uintptr) bool
	RaiseWindow           func(window uintptr) bool
	MaximizeWindow        func(window uintptr) bool
	SetWindowTitle        func(window uintptr, title string) bool
	GetWindowPosition     func(window uintptr, x, y *int32) bool
	SetWindowPosition     func(window uintptr, x, y int32) bool
	GetWindowSize         func(window uintptr, w, h *int32) bool
	SetWindowSize         func(window uintptr, w, h int32) bool
	SetWindowMinimumSize  func(window uintptr, w, h int32) bool
	SetWindowFullscreen   func(window uintptr, on bool) bool
	GetWindowDisplayScale func(window uintptr) float32
	GetWindowPixelDensity func(window uintptr) float32

	GetInstanceExtensions func(count *uint32) **byte                                   `sdl:"Vulkan_GetInstanceExtensions"`
	CreateSurface         func(window, instance, allocator uintptr, out *uintptr) bool `sdl:"Vulkan_CreateSurface"`

	StartTextInput   func(window uintptr) bool
	StopTextInput    func(window uintptr) bool
	SetTextInputArea func(window uintptr, area *Rect, cursor int32) bool
	// PeepEvents counts the waiting events of a range of types, if events is nil.
	PeepEvents         func(events *AnyEvent, count, action int32, first, last uint32) int32
	GetKeyFromScancode func(scancode uint32, mod uint16, keyEvent bool) uint32

	GetClipboardText func() *byte
	SetClipboardText func(text string) bool

	CaptureMouse               func(on bool) bool
	SetWindowRelativeMouseMode func(window uintptr, on bool) bool
	GetGlobalMouseState        func(x, y *float32) uint32
	CreateSystemCursor         func(shape int32) uintptr
	DestroyCursor              func(cursor uintptr)
	SetCursor                  func(cursor uintptr) bool
	ShowCursor                 func() bool
	HideCursor                 func() bool

	OpenGamepad    func(id uint32) uintptr
	CloseGamepad   func(gamepad uintptr)
	GetGamepadName func(gamepad uintptr) string

	OpenAudioDeviceStream   func(device uint32, spec *AudioSpec, callback, data uintptr) uintptr
	ResumeAudioStreamDevice func(stream uintptr) bool
	PutAudioStreamData      func(stream uintptr, samples *float32, bytes int32) bool
	DestroyAudioStream      func(stream uintptr)

	ShowOpenFileDialog   func(callback, data, window, filters uintptr, count int32, location *byte, many bool)
	ShowSaveFileDialog   func(callback, data, window, filters uintptr, count int32, location *byte)
	ShowOpenFolderDialog func(callback, data, window uintptr, location *byte, many bool)
}

// A Library is SDL, loaded. Its methods are the calls that every frame makes;
// unlike [Functions] they allocate nothing.
type Library struct {
	dynlib.Library
	Functions

	waitEventTimeout, getWindowFlags, getWindowSizeInPixels uintptr

	// What those calls need on the heap.
	args  [3]uintptr
	event AnyEvent
	size  [2]int32
}

// Load finds the add-on and loads it.
func Load() (*Library, error) {
	path, err := addon.Find("sdl3", addon.SDLLibrary(runtime.GOOS))
	if err != nil {
		return nil, err
	}
	l := new(Library)
	if l.Library, err = dynlib.Open(path); err != nil {
		return nil, err
	}
	find := func(name string) uintptr {
		address, missing := l.Symbol("SDL_" + name)
		err = errors.Join(err, missing)
		return address
	}
	l.waitEventTimeout, l.getWindowFlags, l.getWindowSizeInPixels = find("WaitEventTimeout"), find("GetWindowFlags"), find("GetWindowSizeInPixels")
	for field, value := range reflect.ValueOf(&l.Functions).Elem().Fields() {
		name, renamed := field.Tag.Lookup("sdl")
		if !renamed {
			name = field.Name
		}
		if address := find(name); address != 0 {
			purego.RegisterFunc(value.Addr().Interface(), address)
		}
	}
	return l, err
}

// Stop ends some subsystems, and with the last of them SDL itself, as it demands.
func (l *Library) Stop(subsystems uint32) {
	if l.QuitSubSystem(subsystems); l.WasInit(0) == 0 {
		l.Quit()
	}
}

// Text returns s as SDL's strings have to be: UTF-8, with no zero that would end it early.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\ufffd"), "\x00", "\ufffd")
}

// Failure returns an error with SDL's reason for the call that just failed.
func (l *Library) Failure(what string) error { return fmt.Errorf("%s: %s", what, l.GetError()) }

// WaitEvent returns the next event, or nil if none comes in that many
// milliseconds; -1 waits without end. The event is good until the next call.
func (l *Library) WaitEvent(milliseconds int32) *AnyEvent {
	if byte(l.call(l.waitEventTimeout, uintptr(unsafe.Pointer(&l.event)), uintptr(milliseconds), 0)) == 0 {
		return nil
	}
	return &l.event
}

// WindowFlags returns a window's SDL_WindowFlags.
func (l *Library) WindowFlags(window uintptr) uint64 {
	return uint64(l.call(l.getWindowFlags, window, 0, 0))
}

// WindowPixels returns a window's size in pixels, or zeros if it has none.
func (l *Library) WindowPixels(window uintptr) (width, height int) {
	l.size = [2]int32{}
	l.call(l.getWindowSizeInPixels, window, uintptr(unsafe.Pointer(&l.size[0])), uintptr(unsafe.Pointer(&l.size[1])))
	return int(l.size[0]), int(l.size[1])
}

//go:uintptrescapes
func (l *Library) call(proc, a, b, c uintptr) uintptr {
	l.args = [...]uintptr{a, b, c}
	result, _, _ := purego.SyscallN(proc, l.args[:]...)
	return result
}
