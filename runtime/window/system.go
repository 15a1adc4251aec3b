// Package window opens windows that Vulkan can draw in, and reports what the user
// does as [input.Event]s. It stands on SDL3, the add-on "sdl3".
//
// A [System] and its windows serve only the goroutine that called [Open], which
// on macOS has to be the main one. [System.Wake] is the one exception. A process
// has one System at a time.
package window

import (
	"image"
	"math"
	"os"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// Forever makes [System.Next] wait until there is an event.
const Forever time.Duration = -1

// A System is the connection to the display.
type System struct {
	lib        *sdl.Library
	subsystems uint32
	windows    map[input.WindowID]*Window
	pads       map[uint32]uintptr
	cursors    [input.CursorHidden]uintptr
	cursor     input.Cursor
	mods       input.Mods
	held       input.Button
	x, y       float32
	leaving    input.WindowID // see leave
	early      int32          // see catchUp
	typed      input.Event    // the text that catchUp made, until it is taken
	dialogs    dialogs

	mu     sync.Mutex // guards what follows
	woken  bool       // a wake is in the queue
	closed bool
}

// HasDisplay reports whether this session has a display to open windows on.
func HasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// A Purpose is what a program's windows are for.
type Purpose int

const (
	// Game keeps the screen awake, and on X11 asks the desktop to stop compositing.
	Game Purpose = iota
	// Tool leaves the desktop as it is.
	Tool
)

// Open loads SDL and connects to the display. The calling goroutine keeps its
// thread until [System.Close].
func Open(purpose Purpose) (*System, error) {
	lib, err := sdl.Load()
	if err != nil {
		return nil, err
	}
	runtime.LockOSThread()
	// Hints are defaults, which environment variables of the same names override.
	lib.SetHint("SDL_NO_SIGNAL_HANDLERS", "1") // signals are Go's
	lib.SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0")
	lib.SetHint("SDL_IME_IMPLEMENTED_UI", "composition")
	lib.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	if purpose == Tool {
		lib.SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
		lib.SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
	}
	// SDL's own search misses a MoltenVK beside the executable, and may find another.
	if library, err := vk.Library(); err == nil {
		lib.SetHint("SDL_VULKAN_LIBRARY", library)
	}
	if runtime.GOOS == "linux" {
		// Otherwise a display that cannot be reached gives a window that nobody sees.
		lib.SetHint("SDL_VIDEO_DRIVER", "wayland,x11")
	}
	if !lib.InitSubSystem(sdl.InitVideo) {
		defer runtime.UnlockOSThread()
		return nil, lib.Failure("cannot connect to the display")
	}
	return &System{lib: lib, subsystems: sdl.InitVideo, windows: map[input.WindowID]*Window{}, pads: map[uint32]uintptr{}}, nil
}

// Close closes the windows that are left, and disconnects from the display.
func (s *System) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	for _, w := range s.windows {
		w.Close()
	}
	for _, pad := range s.pads {
		s.lib.CloseGamepad(pad)
	}
	for _, cursor := range s.cursors {
		if cursor != 0 {
			s.lib.DestroyCursor(cursor)
		}
	}
	s.lib.Stop(s.subsystems)
	runtime.UnlockOSThread()
}

// EnableGamepads starts the events of gamepads, with an [input.PadAdded] for each
// that is plugged in now or later. They are polled, so waiting is no longer idle.
func (s *System) EnableGamepads() error {
	if s.subsystems&sdl.InitGamepad == 0 && !s.lib.InitSubSystem(sdl.InitGamepad) {
		return s.lib.Failure("cannot use gamepads")
	}
	s.subsystems |= sdl.InitGamepad
	return nil
}

// Next returns the next event, waiting for one no longer than wait, which may be
// zero or [Forever]. Only events with text allocate.
func (s *System) Next(wait time.Duration) (input.Event, bool) {
	if e := s.typed; e.Kind != 0 {
		s.typed = input.Event{}
		return e, true
	}
	var deadline time.Time
	if wait > 0 {
		deadline = time.Now().Add(wait)
	}
	for s.leaving == 0 {
		milliseconds := int32(-1)
		if wait >= 0 {
			milliseconds = int32(min(math.Ceil(wait.Seconds()*1000), math.MaxInt32))
		}
		raw := s.lib.WaitEvent(milliseconds)
		if raw == nil {
			return input.Event{}, false
		}
		if e := s.translate(raw); e.Kind == input.MouseLeave {
			s.leaving = e.Window
		} else if e.Kind != 0 {
			return e, true
		}
		if wait > 0 {
			wait = max(time.Until(deadline), 0)
		}
	}
	return s.leave(), true
}

// Wake makes [System.Next] return an [input.Wake]. Any goroutine may call it, also
// after Close. Calls that come before that event is taken share it.
func (s *System) Wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.woken && !s.closed {
		s.woken = s.lib.PushEvent(&sdl.AnyEvent{Header: sdl.Header{Type: sdl.EventUser}})
	}
}

// Window returns the open window with that id, or nil.
func (s *System) Window(id input.WindowID) *Window { return s.windows[id] }

// Clipboard returns the clipboard's text.
func (s *System) Clipboard() string {
	text := s.lib.GetClipboardText()
	defer s.lib.Free(text)
	return dynlib.GoString(text)
}

// SetClipboard puts text on the clipboard.
func (s *System) SetClipboard(text string) error {
	if !s.lib.SetClipboardText(sdl.Text(text)) {
		return s.lib.Failure("cannot write to the clipboard")
	}
	return nil
}

// SetCursor sets the pointer's shape over all windows. It is cheap to repeat.
func (s *System) SetCursor(c input.Cursor) {
	if c == s.cursor {
		return
	}
	if s.cursor = c; c >= input.CursorHidden {
		s.lib.HideCursor()
		return
	}
	if s.cursors[c] == 0 {
		s.cursors[c] = s.lib.CreateSystemCursor(int32(c))
	}
	s.lib.SetCursor(s.cursors[c])
	s.lib.ShowCursor()
}

// CaptureMouse makes the focused window get the mouse's events wherever the pointer
// is. A drag that starts in a window is captured without this.
func (s *System) CaptureMouse(on bool) { s.lib.CaptureMouse(on) }

// Pointer returns where the pointer is on the desktop. Wayland does not tell.
func (s *System) Pointer() image.Point {
	var x, y float32
	s.lib.GetGlobalMouseState(&x, &y)
	return image.Pt(int(x), int(y))
}

// Displays returns the part of the desktop that windows can use on each display.
func (s *System) Displays() (areas []image.Rectangle) {
	var count int32
	ids := s.lib.GetDisplays(&count)
	defer s.lib.Free((*byte)(unsafe.Pointer(ids)))
	for _, id := range unsafe.Slice(ids, count) {
		if r := new(sdl.Rect); s.lib.GetDisplayUsableBounds(id, r) {
			areas = append(areas, rectangle(*r))
		}
	}
	return areas
}

// DesktopScale returns the desktop's units for each point, on the main display.
// Multiply a size in points by it for [Options].
func (s *System) DesktopScale() float32 {
	return orOne(s.lib.GetDisplayContentScale(s.lib.GetPrimaryDisplay()))
}

func rectangle(r sdl.Rect) image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))
}

// orOne replaces the zero by which SDL reports a failure.
func orOne(factor float32) float32 {
	if factor <= 0 {
		return 1
	}
	return factor
}
