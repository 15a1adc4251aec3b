package window

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A desk is a system with two windows, on an X server of its own.
type desk struct {
	*testing.T
	*System
	left, right *Window
}

// onDesk runs a test in a process of its own, because SDL reads the environment
// that the process started with.
func onDesk(t *testing.T, test func(d desk), env ...string) {
	if os.Getenv("GIBBON_TEST_DESK") == "" {
		testenv.UseAddOns(t)
		testenv.Program(t, "xdotool")
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = slices.Concat(os.Environ(), rendertest.Env(t), env,
			[]string{"GIBBON_TEST_DESK=1", "SDL_VIDEO_DRIVER=x11", "DISPLAY=" + rendertest.Display(t)})
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	s, err := Open(Tool)
	fixture.Check(t, err)
	defer s.Close()
	d := desk{T: t, System: s}
	d.left, err = s.NewWindow(Options{Title: "left", Width: 200, Height: 100, Position: &image.Point{10, 20}})
	fixture.Check(t, err)
	d.right, err = s.NewWindow(Options{Title: "right", Width: 200, Height: 100, Position: &image.Point{300, 20}})
	fixture.Check(t, err)
	test(d)
}

func (d desk) xdotool(args string) {
	d.Helper()
	if out, err := exec.CommandContext(d.Context(), "xdotool", strings.Fields(args)...).CombinedOutput(); err != nil {
		d.Fatalf("xdotool %s: %v: %s", args, err, out)
	}
}

// expect reads events until one equals want.
func (d desk) expect(want input.Event) {
	d.Helper()
	var seen []string
	for {
		e, ok := d.Next(30 * time.Second)
		if !ok {
			d.Fatalf("waiting for %+v, there came\n%s", want, strings.Join(seen, "\n"))
		}
		if seen = append(seen, fmt.Sprintf("%+v", e)); e == want {
			return
		}
	}
}

func TestKeysTextAndMouseReachTheirWindow(t *testing.T) {
	onDesk(t, func(d desk) {
		left, right := d.left.ID(), d.right.ID()
		d.xdotool("search --name ^right$ windowfocus --sync")
		d.expect(input.Event{Kind: input.Focus, Window: right})
		d.right.StartText(image.Rect(5, 5, 6, 20))
		d.xdotool("key ctrl+z Prior shift+b")
		d.expect(input.Event{Kind: input.KeyDown, Window: right, Key: input.KeyZ, Code: input.KeyZ, Mods: input.Ctrl})
		d.expect(input.Event{Kind: input.KeyUp, Window: right, Key: input.KeyPageUp, Code: input.KeyPageUp})
		d.expect(input.Event{Kind: input.Text, Window: right, Text: "B", Mods: input.Shift})

		d.xdotool("search --name ^left$ windowfocus --sync")
		d.expect(input.Event{Kind: input.Focus, Window: left})
		d.xdotool("mousemove 30 50 click --repeat 2 --delay 1 1 click 4")
		d.expect(input.Event{Kind: input.MouseDown, Window: left, X: 20, Y: 30, Button: input.ButtonLeft, Held: input.ButtonLeft, Clicks: 2})
		d.expect(input.Event{Kind: input.Wheel, Window: left, X: 20, Y: 30, DY: 1})
		d.xdotool("mousedown 3")
		d.expect(input.Event{Kind: input.MouseDown, Window: left, X: 20, Y: 30, Button: input.ButtonRight, Held: input.ButtonRight, Clicks: 1})
		d.xdotool("mousemove 310 300") // a drag goes on outside the window
		d.expect(input.Event{Kind: input.MouseMove, Window: left, X: 300, Y: 280, DX: 280, DY: 250, Held: input.ButtonRight})
		if p := d.left.ToDesktop(300, 280); p != image.Pt(310, 300) || p != d.Pointer() {
			t.Errorf("the pointer is at %v by the window and %v by the system", p, d.Pointer())
		}
		d.xdotool("mouseup 3")
		d.expect(input.Event{Kind: input.MouseUp, Window: left, X: 300, Y: 280, Button: input.ButtonRight, Clicks: 1})
		d.xdotool("search --name ^left$ windowsize 250 150 windowmove 40 60")
		d.expect(input.Event{Kind: input.Resized, Window: left, X: 250, Y: 150})
		for d.left.Bounds() != image.Rect(40, 60, 290, 210) {
			d.expect(input.Event{Kind: input.Moved, Window: left})
		}
	}, "SDL_MOUSE_DOUBLE_CLICK_TIME=60000")
}

func TestWhatIsTypedAheadOfAFieldComesOnce(t *testing.T) {
	onDesk(t, func(d desk) {
		d.xdotool("search --name ^left$ windowfocus --sync")
		d.expect(input.Event{Kind: input.Focus, Window: d.left.ID()})
		for _, before := range []string{"off", "on"} {
			d.xdotool("key ctrl+k shift+2 a ctrl+c Left shift+b space 1 Return")
			text := ""
			for e, ok := d.Next(30 * time.Second); ok && (e.Kind != input.KeyUp || e.Key != input.KeyEnter); e, ok = d.Next(30 * time.Second) {
				if text += e.Text; e.Kind == input.KeyDown && e.Key == input.KeyK {
					d.left.StopText()
					d.left.StartText(image.Rect(5, 5, 6, 20))
				}
			}
			if text != "@aB 1" {
				t.Errorf("with text %s before, it got %q", before, text)
			}
		}
	})
}

func TestADragThatLosesItsCaptureEnds(t *testing.T) {
	onDesk(t, func(d desk) {
		left := d.left.ID()
		d.xdotool("search --name ^left$ windowfocus --sync mousemove 30 50 click 1 mousedown 3")
		d.expect(input.Event{Kind: input.MouseDown, Window: left, X: 20, Y: 30, Button: input.ButtonRight, Held: input.ButtonRight, Clicks: 1})
		d.xdotool("mousemove 310 300 mouseup 3")
		for e := (input.Event{}); e.Kind != input.MouseUp; {
			var ok bool
			if e, ok = d.Next(30 * time.Second); !ok {
				t.Fatal("the button is stuck")
			}
		}
	})
}

func TestRelativeMouseMovesWithoutEnd(t *testing.T) {
	onDesk(t, func(d desk) {
		d.xdotool("mousemove 100 50 search --name ^left$ windowfocus --sync")
		d.expect(input.Event{Kind: input.Focus, Window: d.left.ID()})
		d.left.SetRelativeMouse(true)
		for total := float32(0); total < 2000; { // the screen is 800 wide
			d.xdotool("mousemove_relative 300 0")
			e, ok := d.Next(30 * time.Second)
			if !ok {
				t.Fatalf("the mouse stopped after %v", total)
			}
			total += e.DX
		}
	})
}

func TestScaleClipboardWakeAndAllocation(t *testing.T) {
	onDesk(t, func(d desk) {
		if d.left.Scale() != 2 || d.DesktopScale() != 2 {
			t.Errorf("the scales are %v and %v", d.left.Scale(), d.DesktopScale())
		}
		fixture.Check(t, d.SetClipboard("naïve 猿"))
		if got := d.Clipboard(); got != "naïve 猿" {
			t.Errorf("the clipboard has %q", got)
		}
		for c := range input.CursorHidden + 1 {
			d.SetCursor(c)
		}
		for range 2 {
			go d.Wake()
			for e, _ := d.Next(Forever); e.Kind != input.Wake; {
				e, _ = d.Next(Forever)
			}
		}
		if n := testing.AllocsPerRun(100, func() { d.Next(0); d.left.PixelSize() }); n != 0 {
			t.Errorf("%v allocations in a frame", n)
		}
		lost, err := d.NewWindow(Options{Width: 50, Height: 50, Position: &image.Point{9000, 9000}})
		if fixture.Check(t, err); !lost.Bounds().Overlaps(d.Displays()[0]) {
			t.Errorf("a window opened out of sight, at %v", lost.Bounds())
		}
	}, "SDL_VIDEO_X11_SCALING_FACTOR=2")
}

// function returns one of SDL's that only tests call.
func function[F any](d desk, name string) (f F) {
	address, err := d.lib.Symbol("SDL_" + name)
	fixture.Check(d, err)
	purego.RegisterFunc(&f, address)
	return f
}

func TestGamepadComesAndGoes(t *testing.T) {
	onDesk(t, func(d desk) {
		fixture.Check(t, d.EnableGamepads())
		description := struct { // SDL_VirtualJoystickDesc
			version       uint32
			kind          uint16
			_             [3]uint16
			axes, buttons uint16
			_             [20]byte
			name          *byte
			_             [11]uintptr
		}{version: 136, kind: 1, axes: 6, buttons: 15, name: dynlib.CString("Banana")}
		id := function[func(unsafe.Pointer) uint32](d, "AttachVirtualJoystick")(unsafe.Pointer(&description))
		d.expect(input.Event{Kind: input.PadAdded, Pad: id, Text: "Banana"})
		stick := function[func(uint32) uintptr](d, "GetJoystickFromID")(id)
		function[func(uintptr, int32, bool) bool](d, "SetJoystickVirtualButton")(stick, int32(input.PadNorth), true)
		d.expect(input.Event{Kind: input.PadDown, Pad: id, PadButton: input.PadNorth})
		function[func(uintptr, int32, int16) bool](d, "SetJoystickVirtualAxis")(stick, int32(input.PadLeftY), -32768)
		d.expect(input.Event{Kind: input.PadMove, Pad: id, PadAxis: input.PadLeftY, Value: 1})
		function[func(uint32) bool](d, "DetachVirtualJoystick")(id)
		d.expect(input.Event{Kind: input.PadRemoved, Pad: id})
	}, "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1")
}

// Xvfb has no input method and nothing to drag from, so these go through SDL's queue.
func TestCompositionAndDrops(t *testing.T) {
	onDesk(t, func(d desk) {
		id, text := d.right.ID(), dynlib.CString("さる")
		raw := &sdl.AnyEvent{Header: sdl.Header{Type: sdl.EventTextEditing, Source: uint32(id)}}
		edit := sdl.As[sdl.TextEditingEvent](raw)
		edit.Text, edit.Start, edit.Length = text, 1, -1
		d.lib.PushEvent(raw)
		d.expect(input.Event{Kind: input.Compose, Window: id, Text: "さる", Start: 1})
		raw = &sdl.AnyEvent{Header: sdl.Header{Type: sdl.EventDropFile, Source: uint32(id)}}
		drop := sdl.As[sdl.DropEvent](raw)
		drop.Data, drop.X = text, 7
		d.lib.PushEvent(raw)
		d.expect(input.Event{Kind: input.DropFile, Window: id, Text: dynlib.GoString(text), X: 7})
	})
}

func TestDialogAnswersThroughNext(t *testing.T) {
	bin := t.TempDir()
	fixture.Check(t, os.WriteFile(filepath.Join(bin, "zenity"), []byte("#!/bin/sh\n[ $1 = --version ] && echo 4.0.0 || printf '/a/b c\\n/d\\n'\n"), 0o777))
	onDesk(t, func(d desk) {
		var got []string
		d.left.Ask(OpenFiles, "/a", func(paths []string, err error) {
			fixture.Check(t, err)
			got = paths
		})
		if d.expect(input.Event{Kind: input.Wake}); !slices.Equal(got, []string{"/a/b c", "/d"}) {
			t.Errorf("got %q", got)
		}
	}, "SDL_FILE_DIALOG_DRIVER=zenity", "PATH="+bin+":"+os.Getenv("PATH"))
}

func TestShortcutsFollowTheLayout(t *testing.T) {
	for keycode, want := range map[uint32]input.Key{'z': input.KeyZ, '/': input.KeySlash, 'н': input.KeyY, 1<<30 | 41: input.KeyEscape, 0: input.KeyY} {
		if got := label(keycode, input.KeyY); got != want {
			t.Errorf("%#x in the place of Y is %v, want %v", keycode, got, want)
		}
	}
}

func TestSDLOpensTheRenderersVulkan(t *testing.T) {
	onDesk(t, func(d desk) {
		address, err := d.lib.Symbol("SDL_GetHint")
		fixture.Check(t, err)
		var hint func(name string) string
		purego.RegisterFunc(&hint, address)
		if got := hint("SDL_VULKAN_LIBRARY"); got != "libvulkan.so.1" {
			t.Errorf("SDL was told %q", got)
		}
	})
}

func TestAToolLeavesTheDesktopAsItIs(t *testing.T) {
	onDesk(t, func(d desk) {
		sleeps := function[func() bool](d, "ScreenSaverEnabled")()
		bypasses := function[func(string, bool) bool](d, "GetHintBoolean")("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", true)
		if !sleeps || bypasses {
			t.Errorf("the screen can sleep: %v; the compositor is bypassed: %v", sleeps, bypasses)
		}
	})
}

func TestSDLGetsOnlyUTF8(t *testing.T) {
	onDesk(t, func(d desk) {
		fixture.Check(t, d.SetClipboard("caf\xe9\x00!"))
		if got := d.Clipboard(); got != "caf\ufffd\ufffd!" {
			t.Errorf("the clipboard has %q", got)
		}
	})
}

func TestACompositionWithoutACaretHasItAtTheEnd(t *testing.T) {
	raw, text := sdl.AnyEvent{Header: sdl.Header{Type: sdl.EventTextEditing}}, dynlib.CString("にほ")
	editing := sdl.As[sdl.TextEditingEvent](&raw)
	editing.Text, editing.Start, editing.Length = text, -1, -1
	if e := new(System).translate(&raw); e.Start != 2 || e.Length != 0 {
		t.Errorf("got %+v for %q", e, dynlib.GoString(text))
	}
}

func TestSDLQuitsWithItsLastSubsystem(t *testing.T) {
	testenv.UseAddOns(t)
	lib, err := sdl.Load()
	fixture.Check(t, err)
	const events = 0x4000
	quits, quit := 0, lib.Quit
	lib.Quit = func() { quit(); quits++ }
	lib.SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
	for range 2 {
		lib.InitSubSystem(events)
	}
	for want := range 2 {
		if lib.Stop(events); quits != want {
			t.Errorf("after %d of 2 have stopped, SDL has quit %d times", want+1, quits)
		}
	}
}
