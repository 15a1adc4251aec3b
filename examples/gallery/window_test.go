package main

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
)

// A desk is the gallery on an X server, with a real mouse and keyboard.
type desk struct {
	*testing.T
	*gallery
}

// do has xdotool act, and runs the app until a condition holds.
func (d desk) do(until func() bool, format string, args ...any) {
	d.Helper()
	words := fmt.Sprintf(format, args...)
	if out, err := exec.CommandContext(d.Context(), "xdotool", strings.Fields(words)...).CombinedOutput(); err != nil {
		d.Fatalf("xdotool %s: %v: %s", words, err, out)
	}
	ctx, cancel := context.WithTimeout(d.Context(), time.Minute)
	defer cancel()
	d.app.BeforeFrame = func() {
		if until() {
			d.app.Quit()
		}
	}
	if fixture.Check(d, d.app.Run(ctx)); ctx.Err() != nil {
		d.Fatalf("nothing came of xdotool %s", words)
	}
}

// at returns the middle of a widget in any window, for xdotool.
func (d desk) at(name string) string {
	d.Helper()
	for _, w := range d.app.Windows() {
		if found := w.Surface.Find(name); found != nil {
			p := w.ToDesktop(found.Rect().Center())
			return fmt.Sprint(p.X, p.Y)
		}
	}
	d.Fatalf("no window shows %s", name)
	return ""
}

func TestAPanelFloatsTakesInputAndDocksAgain(t *testing.T) {
	// SDL reads the environment that the process started with.
	if os.Getenv("GIBBON_TEST_DESK") == "" {
		testenv.UseAddOns(t)
		testenv.Program(t, "xdotool")
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = slices.Concat(os.Environ(), []string{"GIBBON_TEST_DESK=1", "SDL_VIDEO_DRIVER=x11", "DISPLAY=" + rendertest.Display(t, "-screen", "0", "1400x700x24")})
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	g, _ := open(t, desktop.Options{Title: "gallery", Width: 860, Height: 480, Position: &image.Point{}, Scale: 1})
	d, app := desk{t, g}, g.app
	d.do(app.Main.System.Focused, "search --sync --name ^gallery$ windowfocus --sync")
	windows := func(n int) func() bool { return func() bool { return len(app.Windows()) == n } }
	d.do(windows(2), "mousemove %s mousedown 1 mousemove 700 200 mousemove 960 60 mouseup 1", d.at("tab:controls"))
	floating := app.WindowOf(g.name.Surface())
	if saved := g.dock.Save().Floating; len(saved) != 1 || saved[0].X != 920 || saved[0].Y != 45 || floating == app.Main {
		t.Fatalf("the floating windows are %+v", saved)
	}

	d.do(floating.System.Focused, "search --sync --name ^Controls$ windowfocus --sync")
	d.do(g.name.Focused, "mousemove %s click 1", d.at("name"))
	d.do(func() bool { return g.name.Text() == "CrateCrate!" }, "key ctrl+a ctrl+c End ctrl+v exclam")
	if app.Main.Surface.Focused() != nil || app.System.Clipboard() != "Crate" {
		t.Errorf("the main window's focus is %v, and the clipboard holds %q", app.Main.Surface.Focused(), app.System.Clipboard())
	}
	d.do(func() bool { return app.Main.Surface.Popups() == 1 }, "key ctrl+s")
	d.do(func() bool { return g.status.Text() == "Saved" }, "mousemove %s click 1", d.at("Save"))

	d.do(windows(1), "mousemove %s mousedown 1 mousemove 900 100 mousemove %s mouseup 1", d.at("tab:controls"), d.at("items"))
	if g.name.Surface() != app.Main.Surface || !g.dock.IsActive("controls") || g.dock.IsActive("grid") {
		layout, err := json.Marshal(g.dock.Save())
		t.Errorf("the layout is %s, %v", layout, err)
	}

	// With no caret to blink, a wake-up draws nothing.
	app.Main.Surface.Blur()
	d.do(func() bool { return app.Main.Surface.WidgetAt(ui.Point{}) != nil }, "mousemove 400 10 sleep 0.3")
	frames := app.Frames()
	d.do(func() bool { return true }, "mousemove 420 12 sleep 0.1")
	if _, due := app.UI.Next(); due || app.Frames() != frames {
		t.Errorf("an idle program drew %d frames; more are due: %v", app.Frames()-frames, due)
	}
}
