package editor

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/cook/export"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/vfs"
)

// desk is an editor in a window on an X server of its own. All input comes from
// xdotool. The test looks into the editor only to find widgets and to see results.
type desk struct {
	*testing.T
	editor *editor
	ended  chan error
}

func newDesk(t *testing.T, options Options) *desk {
	rendertest.Use(t)
	testenv.UseAddOns(t)
	t.Setenv("DISPLAY", rendertest.Display(t, "-screen", "0", "1000x700x24"))
	t.Setenv("SDL_VIDEO_DRIVER", "x11")
	t.Setenv("SDL_FILE_DIALOG_DRIVER", "none") // The system's dialog, if there is one, is not this test's to drive.
	d := &desk{T: t, ended: make(chan error, 1)}
	started := make(chan *editor)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer close(d.ended)
		e, err := newEditor(ctx, options, mode{})
		if started <- e; err == nil {
			err = e.run(ctx)
		}
		d.ended <- err
	}()
	if d.editor = <-started; d.editor == nil {
		t.Fatal(<-d.ended)
	}
	t.Cleanup(func() {
		stop()
		fixture.Check(t, <-d.ended)
	})
	d.xdotool("search", "--sync", "--onlyvisible", "--name", "Gibbon", "windowmove", "0", "0", "windowfocus", "--sync")
	return d
}

func (d *desk) xdotool(args ...string) {
	d.Helper()
	ctx, cancel := context.WithTimeout(d.Context(), time.Minute)
	defer cancel()
	if out, err := exec.CommandContext(ctx, testenv.Program(d, "xdotool"), args...).CombinedOutput(); err != nil {
		d.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// patience is how long anything may take, with shaders to compile on a busy machine.
const patience = 2 * time.Minute

// fail ends the test, and leaves a picture of the screen among its artifacts.
func (d *desk) fail(format string, args ...any) {
	d.Helper()
	_ = testenv.Python(d, "import sys; from PIL import ImageGrab; ImageGrab.grab(xdisplay='').save(sys.argv[1])", filepath.Join(d.ArtifactDir(), "screen.png")).Run()
	d.Fatalf(format, args...)
}

// await calls holds on the editor's goroutine until it returns true.
func (d *desk) await(what string, holds func(*editor) bool) {
	d.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		answer := make(chan bool)
		var log string
		d.editor.ui.Post(func() {
			log = fmt.Sprint(d.editor.log.Lines, d.editor.failure)
			answer <- holds(d.editor)
		})
		select {
		case err := <-d.ended:
			d.Fatalf("waiting for %s, the editor ended: %v", what, err)
		case ok := <-answer:
			if ok {
				return
			}
		}
		if time.Now().After(end) {
			d.fail("waiting for %s; the log is %s", what, log)
		}
	}
}

// find returns where a widget is on the screen, once it shows.
func (d *desk) find(name string) (r image.Rectangle) {
	d.Helper()
	d.await(name, func(e *editor) bool {
		w := e.surface().Find(name)
		if w != nil {
			w.Reveal()
			e.surface().Layout()
			r = e.surface().Pixels(w.Rect()).Add(e.app.Main.Bounds().Min)
		}
		return w != nil && w.Enabled()
	})
	return r
}

func (d *desk) click(name string) {
	d.Helper()
	r := d.find(name)
	d.xdotool("mousemove", fmt.Sprint((r.Min.X+r.Max.X)/2), fmt.Sprint((r.Min.Y+r.Max.Y)/2), "click", "1")
}

func (d *desk) typeText(text string) {
	d.Helper()
	d.await("a caret", func(e *editor) bool {
		_, typing := e.surface().TextCaret()
		return typing
	})
	line, enter := strings.CutSuffix(text, "\n")
	if d.xdotool("type", "--delay", "2", line); enter {
		d.xdotool("key", "Return")
	}
}

// awaitColor waits until the middle of the preview, as the X server has it, passes a check.
func (d *desk) awaitColor(what string, ok func(color.RGBA) bool) color.RGBA {
	d.Helper()
	r := d.find("viewport")
	script := fmt.Sprintf("from PIL import ImageGrab; print(*ImageGrab.grab(xdisplay='').getpixel((%d, %d)))", (r.Min.X+r.Max.X)/2, (r.Min.Y+r.Max.Y)/2)
	for end := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		d.await("the preview", func(e *editor) bool { return e.session.ws.Tasks.Idle() && !e.session.preview.models.busy() })
		out, err := testenv.Python(d, script).Output()
		fixture.Check(d, err)
		var c color.RGBA
		if _, err := fmt.Sscan(string(out), &c.R, &c.G, &c.B); err == nil && ok(c) {
			return c
		}
		if time.Now().After(end) {
			d.fail("waiting for %s, the preview is %s", what, out)
		}
	}
}

func TestADayInTheEditorWithRealClicksAndKeys(t *testing.T) {
	p, home := editortest.Project(t, nil), prefs.Folder(t.TempDir())
	fixture.Check(t, home.Remember(prefs.Recent{Name: "game", Path: p.Root}))
	model := filepath.Join(t.TempDir(), "yard.gltf")
	fixture.Write(t, model, fixture.GLTF(fixture.Object{Name: "Crate"}, fixture.Object{Name: "Barrel", Shape: 1, At: 2}))
	const material = "content/yard/Barrel.material.gres"
	d := newDesk(t, Options{Width: 1000, Height: 700, Prefs: home, Player: testenv.Program(t, "true")})

	d.click("recent:game")
	d.click("import")
	d.click("chooser-path")
	d.xdotool("key", "ctrl+a")
	d.typeText(model + "\n")
	d.find("asset:content/yard/yard.scene.gres")
	d.xdotool("key", "ctrl+k")
	d.typeText("use as start\n")

	d.click("crumb:content")
	d.click("search")
	d.typeText("barr")
	d.await("the search", func(e *editor) bool {
		return e.session.browser.search.Text() == "barr" && e.session.browser.list.Count() == 2
	})
	d.click("asset:" + material)
	d.click("tab:preview")
	grey := func(c color.RGBA) bool { return min(c.R, c.G, c.B) > 40 && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 40 }
	d.awaitColor("a grey ball", grey)

	d.click("field:baseColor")
	d.click("hex")
	d.xdotool("key", "ctrl+a")
	d.typeText("ff0000\n")
	d.xdotool("key", "Escape")
	lit := d.awaitColor("a red ball, before it is saved", func(c color.RGBA) bool { return int(c.R) > 2*int(c.G)+30 })
	d.click("field:unlit")
	d.awaitColor("a brighter, unlit ball", func(c color.RGBA) bool { return int(c.R) > int(lit.R)+20 })
	d.xdotool("key", "ctrl+z")
	d.awaitColor("the lit ball again", func(c color.RGBA) bool { return max(c.R, lit.R)-min(c.R, lit.R) < 8 })
	if got := stored(t, p, material); got != "" {
		t.Fatalf("before saving, the file has %s", got)
	}
	d.xdotool("key", "ctrl+s")
	d.await("the save", func(e *editor) bool { return !e.session.unsaved() })
	if got := stored(t, p, material); got != `{"baseColor":[1,0,0,1]}` {
		t.Errorf("the file has %s", got)
	}

	d.click("export")
	d.await("the export", func(e *editor) bool { return strings.HasPrefix(e.session.exporter.outcome.Text(), "Exported") })
	game, err := vfs.Open(filepath.Join(p.Root, "build", export.Host().String()))
	fixture.Check(t, err)
	defer game.Close()
	a, err := vfs.Lookup(game, material)
	fixture.Check(t, err)
	if layout, err := listing.Layout(game, a.Ref); err != nil || string(layout.Get("baseColor").AppendCompact(nil)) != "[1,0,0,1]" {
		t.Errorf("the export has %s, %v", layout, err)
	}

	// With nothing left to wake it, it draws nothing, even when woken.
	d.xdotool("mousemove", "999", "699")
	idle, frames := 0, -1
	d.await("idleness", func(e *editor) bool {
		if _, due := e.ui.Next(); due || e.session.busy() || e.app.Frames() != frames {
			idle, frames = 0, e.app.Frames()
		}
		idle++
		return idle > 25
	})
	d.xdotool("key", "ctrl+q")
	fixture.Check(t, <-d.ended)
	if left, _ := os.ReadDir(home.Journals(p.Root)); len(left) > 0 {
		t.Errorf("the journal left %v", left)
	}
}
