package player

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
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

// A sitting is a player in a window of 160×100 pixels, on an X server of its own.
type sitting struct {
	*testing.T
	exited   chan error
	patience <-chan time.Time
}

const find = "search --onlyvisible --name ^player.test$ "

func sit(t *testing.T, bundle string, args ...string) *sitting {
	useDisplay(t)
	s := launch(t, bundle, args...)
	s.xdotool(find + "windowmove 0 0 windowfocus --sync")
	return s
}

func useDisplay(t *testing.T, args ...string) {
	rendertest.Use(t)
	testenv.UseAddOns(t)
	t.Setenv("DISPLAY", rendertest.Display(t, args...))
	t.Setenv("SDL_VIDEO_DRIVER", "x11")
}

func launch(t *testing.T, bundle string, args ...string) *sitting {
	player := exec.CommandContext(t.Context(), os.Args[0], append(args, bundle, "--size", "160x100")...)
	player.Env, player.Stderr = append(os.Environ(), "GIBBON_TEST_PLAYER=1"), os.Stderr
	fixture.Check(t, player.Start())
	s := &sitting{t, make(chan error, 1), time.After(time.Minute)}
	go func() { s.exited <- player.Wait() }()
	s.xdotool("search --sync --onlyvisible --name ^player.test$")
	return s
}

func (s *sitting) xdotool(args string) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	defer cancel()
	if out, err := exec.CommandContext(ctx, testenv.Program(s, "xdotool"), strings.Fields(args)...).CombinedOutput(); err != nil {
		s.Fatalf("xdotool %s: %v: %s", args, err, out)
	}
}

// await waits until the square on the screen passes a check, and returns it.
func (s *sitting) await(what string, ok func(square image.Rectangle) bool) image.Rectangle {
	s.Helper()
	for {
		area := redArea(s.T)
		if ok(area) {
			return area
		}
		select {
		case err := <-s.exited:
			s.Fatalf("waiting for %s, the player ended: %v", what, err)
		case <-s.patience:
			s.Fatalf("waiting for %s, the square is %v", what, area)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (s *sitting) escape() {
	s.Helper()
	s.xdotool("key Escape")
	select {
	case err := <-s.exited:
		fixture.Check(s, err)
	case <-s.patience:
		s.Error("Escape did not end the player")
	}
}

func sized(side int) func(image.Rectangle) bool {
	return func(r image.Rectangle) bool { return min(r.Dx(), r.Dy()) > side-5 && max(r.Dx(), r.Dy()) < side+5 }
}

func TestWindowFollowsSizeMouseKeysAndEscape(t *testing.T) {
	s := sit(t, save(t, "game.gpkg", squares(t)))
	s.await("the first frame", sized(88))
	s.xdotool(find + "windowsize 240 200")
	s.await("the new size", sized(176))
	s.xdotool("mousemove 20 100 click --repeat 5 --delay 10 5")
	s.await("zooming out", sized(104))
	s.xdotool("mousedown 1 mousemove 200 100 mouseup 1")
	turned := s.await("orbiting", func(r image.Rectangle) bool { return r.Dx() > 40 && r.Dx() < 70 && r.Dy() > 104 })
	s.xdotool("keydown s")
	s.await("backing away", func(r image.Rectangle) bool { return r.Dy() < turned.Dy()*2/3 })
	s.escape()
}

func TestFullScreenCoversTheDisplayAndComesBack(t *testing.T) {
	useDisplay(t, "-screen", "0", "400x300x24")
	manager := exec.CommandContext(t.Context(), testenv.Program(t, "evilwm"), "--fn", "fixed")
	fixture.Check(t, manager.Start())
	t.Cleanup(func() { _ = manager.Wait() }) // the test's context has ended it
	// SDL asks once whether there is a window manager.
	for tries := 0; exec.CommandContext(t.Context(), testenv.Program(t, "xdotool"), "get_num_desktops").Run() != nil; tries++ {
		if time.Sleep(50 * time.Millisecond); tries > 600 {
			t.Fatal("the window manager did not start")
		}
	}
	s := launch(t, save(t, "game.gpkg", squares(t)), "--fullscreen")
	s.await("the whole display", sized(264))
	s.xdotool(find + "windowfocus --sync key F11")
	s.await("a window", sized(88))
	s.xdotool(find + "windowfocus --sync key F11")
	s.await("the whole display again", sized(264))
	s.escape()
}

func TestRealKeysFlyACameraAndAReplayRepeatsIt(t *testing.T) {
	record, game := filepath.Join(t.TempDir(), "input.jsonl"), save(t, "game.gpkg", flying(t).Bytes())
	s := sit(t, game, "--record", record)
	first := s.await("the first frame", func(r image.Rectangle) bool { return r.Dx() > 30 })
	s.xdotool("keydown k")
	s.await("backing away", func(r image.Rectangle) bool { return r.Dx() < first.Dx()*3/4 })
	s.xdotool("keyup k")
	var last image.Rectangle
	s.await("rest", func(r image.Rectangle) bool { defer func() { last = r }(); return r == last })
	s.escape()

	var eye space.Vec
	follow := with(func(s *Session) System { return System{Update: func(float32) { eye = s.Stage.Eye().Translation() }} })
	var places [2]space.Vec
	for i := range places {
		if status := follow.Run([]string{game, "--no-render", "--replay", record}, io.Discard, os.Stderr); status != 0 {
			t.Fatalf("status %d", status)
		}
		places[i] = eye
	}
	// The square shrinks as the camera backs away from it.
	if seen := float32(first.Dx()) * 5 / eye[2]; places[0] != places[1] || eye[2] < 6 || !sized(int(seen))(last) {
		t.Errorf("replays end at %v, where the square would be %v wide; on the screen it was %v", places, seen, last)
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
