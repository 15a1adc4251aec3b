package player

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

// redArea returns the box around the red pixels of the screen.
func redArea(t *testing.T) (area image.Rectangle) {
	t.Helper()
	shot, err := testenv.Python(t, "import sys; from PIL import ImageGrab; ImageGrab.grab((0, 0, 400, 300), xdisplay='').save(sys.stdout.buffer, 'PNG')").Output()
	if err != nil {
		t.Fatal(err)
	}
	screen, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		t.Fatal(err)
	}
	for i := range 400 * 300 {
		if r, g, b, _ := screen.At(i%400, i/400).RGBA(); r>>8 > 195 && r>>8 < 205 && g>>8 < 5 && b>>8 < 5 {
			area = area.Union(image.Rect(i%400, i/400, i%400+1, i/400+1))
		}
	}
	return area
}

func TestWindowFollowsSizeMouseAndEscape(t *testing.T) {
	rendertest.Use(t)
	testenv.UseAddOns(t)
	t.Setenv("DISPLAY", rendertest.Display(t))
	t.Setenv("SDL_VIDEO_DRIVER", "x11")
	xdotool := func(args string) {
		t.Helper()
		if out, err := exec.CommandContext(t.Context(), testenv.Program(t, "xdotool"), strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("xdotool %s: %v: %s", args, err, out)
		}
	}
	player := exec.CommandContext(t.Context(), os.Args[0], save(t, "game.gpkg", squares(t)), "--size", "160x100")
	player.Env, player.Stderr = append(os.Environ(), "GIBBON_TEST_PLAYER=1"), os.Stderr
	if err := player.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan error, 1)
	go func() { exited <- player.Wait() }()
	patience := time.After(2 * time.Minute)
	// await waits until the square on the screen passes a check.
	await := func(what string, before string, ok func(width, height int) bool) {
		t.Helper()
		for {
			_ = exec.CommandContext(t.Context(), "xdotool", strings.Fields(before)...).Run() // fails until there is a window
			area := redArea(t)
			if ok(area.Dx(), area.Dy()) {
				return
			}
			select {
			case err := <-exited:
				t.Fatalf("waiting for %s, the player ended: %v", what, err)
			case <-patience:
				t.Fatalf("waiting for %s, the square is %v", what, area)
			case <-time.After(100 * time.Millisecond):
			}
		}
	}
	const find = "search --onlyvisible --name ^Gibbon$ "
	about := func(got, want int) bool { return got > want-4 && got < want+4 }

	await("the first frame", find+"windowmove 0 0", func(w, h int) bool { return about(w, 88) && about(h, 88) })
	await("the new size", find+"windowsize 240 200", func(w, h int) bool { return about(w, 176) && about(h, 176) })
	xdotool(find + "windowfocus --sync mousemove 20 100 click --repeat 5 --delay 10 5")
	await("zooming out", find, func(w, h int) bool { return about(w, 104) && about(h, 104) })
	xdotool("mousedown 1 mousemove 200 100 mouseup 1")
	await("orbiting", find, func(w, h int) bool { return w > 40 && w < 70 && h > 104 })
	xdotool("key Escape")
	select {
	case err := <-exited:
		if err != nil {
			t.Errorf("the player ended with %v", err)
		}
	case <-patience:
		t.Error("Escape did not end the player")
	}
}

func TestWindowWithoutSDLNamesTheAddOn(t *testing.T) {
	t.Setenv("DISPLAY", rendertest.Display(t))
	t.Setenv("GIBBON_HOME", t.TempDir())
	if _, err := addon.Find("sdl3", addon.SDLLibrary(runtime.GOOS)); err == nil {
		t.Skip("this system has an SDL3 of its own")
	}
	if status, stderr := run(save(t, "game.gpkg", squares(t))); status != 1 || !strings.Contains(stderr, "gibbon setup sdl3") {
		t.Errorf("status %d and %q", status, stderr)
	}
}
