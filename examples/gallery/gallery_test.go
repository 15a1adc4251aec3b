package main

import (
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
	"github.com/gibbon-engine/gibbon/runtime/ui/dock"
	"github.com/gibbon-engine/gibbon/runtime/ui/uitest"
)

func open(tb testing.TB, o desktop.Options) (*gallery, *uitest.User) {
	tb.Helper()
	rendertest.Use(tb)
	tb.Setenv("XDG_CACHE_HOME", tb.TempDir())
	app, err := desktop.Open(o)
	fixture.Check(tb, err)
	tb.Cleanup(func() { fixture.Check(tb, app.Close()) })
	return newGallery(app), uitest.On(tb, app.Main.Surface)
}

// capture returns the window's picture, and keeps it in the folder GIBBON_PICTURES if that is set.
func (g *gallery) capture(t *testing.T, name string) *image.RGBA {
	t.Helper()
	g.app.Main.Surface.Redraw()
	picture, err := g.app.Capture()
	fixture.Check(t, err)
	if dir := os.Getenv("GIBBON_PICTURES"); dir != "" {
		file, err := os.Create(filepath.Join(dir, name+".png"))
		fixture.Check(t, err)
		fixture.Check(t, png.Encode(file, picture))
		fixture.Check(t, file.Close())
	}
	return picture
}

func (g *gallery) expect(t *testing.T, picture *image.RGBA, at ui.Point, role ui.Role) {
	t.Helper()
	at = at.Mul(g.app.Main.Surface.Scale())
	if got, want := ui.Color(picture.RGBAAt(int(at.X), int(at.Y))), g.app.UI.Theme().Colors[role]; got != want {
		t.Errorf("the pixel at %v is %v, want %v", at, got, want)
	}
}

func TestEveryWidgetDrawsInItsThemesColours(t *testing.T) {
	g, u := open(t, desktop.Options{Width: 1100, Height: 720, Headless: true})
	inside := func(name string) ui.Point { return u.Widget(name).Rect().Min().Add(ui.Point{X: 5, Y: 12}) }
	picture := g.capture(t, "gallery")
	g.expect(t, picture, inside("Apply"), ui.Accent)
	g.expect(t, picture, inside("name"), ui.Field)

	u.Click("tab:painting")
	frame := func() {
		u.Root.Relayout()
		fixture.Check(t, g.app.Step())
	}
	for range 3 {
		frame()
	}
	if n := testing.AllocsPerRun(3, frame); n > 0 {
		t.Errorf("a steady frame has %v allocations", n)
	}
	u.Click("File")
	u.Click("Panels")
	u.Move(u.At("Icons"))
	u.Wait(time.Second)
	g.expect(t, g.capture(t, "menu"), inside("Quit"), ui.Overlay)

	u.Press("Escape", "Escape", "Ctrl+S")
	g.expect(t, g.capture(t, "dialog"), inside("Discard"), ui.Danger)

	u.Press("Escape")
	u.Hold(u.At("tab:text"), u.At("item 4"))
	g.capture(t, "docking")
	u.Press("Escape")
	u.Up(u.At("item 4"), input.ButtonLeft)
	g.app.UI.SetTheme(ui.Light())
	u.Click("colour")
	g.expect(t, g.capture(t, "light"), inside("Apply").Add(ui.Point{X: -9, Y: 30}), ui.Panel)
}

func TestTwiceTheScaleIsTheSameLayout(t *testing.T) {
	_, small := open(t, desktop.Options{Width: 1100, Height: 720, Headless: true})
	g, large := open(t, desktop.Options{Width: 1100, Height: 720, Headless: true, Scale: 2})
	picture := g.capture(t, "gallery2")
	if size := picture.Rect.Size(); size != image.Pt(2200, 1440) {
		t.Errorf("the picture is %v", size)
	}
	for _, name := range []string{"Apply", "item 7", "tab:controls", "content/props"} {
		if a, b := small.Widget(name).Rect(), large.Widget(name).Rect(); a != b {
			t.Errorf("%s is at %v, and at %v with twice the scale", name, a, b)
		}
	}
	g.expect(t, picture, large.Widget("Apply").Rect().Min().Add(ui.Point{X: 5, Y: 12}), ui.Accent)
}

func TestRandomInputLeavesTheWindowsWorking(t *testing.T) {
	g, u := open(t, desktop.Options{Width: 900, Height: 600, Headless: true})
	random := rand.New(rand.NewPCG(5, 6))
	keys := strings.Fields("Tab Shift+Tab Enter Escape Space Up Down Left Right Shift+Left Home End PageDown Backspace Delete Ctrl+A Ctrl+X Ctrl+V Ctrl+Z Ctrl+Tab Menu P")
	steps := 3000
	if testenv.Sweeping() {
		steps = 100_000
	}
	for range steps {
		windows := g.app.Windows()
		w := windows[random.IntN(len(windows))]
		v := uitest.On(t, w.Surface)
		var all []*ui.Widget
		v.Root.Walk(func(w *ui.Widget) bool { all = append(all, w); return true })
		somewhere := func() ui.Point {
			if random.IntN(3) > 0 {
				return all[random.IntN(len(all))].Rect().Center()
			}
			return ui.Point{X: random.Float32()*1000 - 50, Y: random.Float32()*700 - 50}
		}
		switch n := random.IntN(100); {
		case n < 30:
			v.ClickAt(somewhere(), input.Button(1<<(n/13)), 1+n%2)
		case n < 45:
			v.Drag(somewhere(), somewhere())
		case n < 80:
			v.Press(keys[random.IntN(len(keys))])
		case n < 85:
			v.Type("é1 ب\u0301")
		case n < 88:
			v.Send(input.Event{Kind: input.Compose, Text: strings.Repeat("に", n%3), Start: n % 5})
		case n < 92:
			v.Scroll(somewhere(), float32(n-90))
			v.Wait(time.Second)
		case n < 94:
			v.Resize(1+random.IntN(1200), 1+random.IntN(800), 0.5+2*random.Float32())
		case n < 95 && w != g.app.Main:
			w.RequestClose()
		default:
			g.dock.Show([]string{"tree", "grid", "text", "controls", "icons"}[n%5])
		}
	}
	u.Press("Escape", "Escape", "Escape")
	g.app.SetScale(1)
	g.dock.Load(dock.Layout{Root: dock.Tabs("icons")})
	u.Send(input.Event{Kind: input.Compose})
	u.Press("Ctrl+S")
	g.expect(t, g.capture(t, "random"), u.Widget("Discard").Rect().Min().Add(ui.Point{X: 5, Y: 12}), ui.Danger)
	if u.Click("Save"); g.status.Text() != "Saved" || len(g.app.Windows()) != 1 {
		t.Errorf("the status is %q, with %d windows", g.status.Text(), len(g.app.Windows()))
	}
}

// BenchmarkWindow draws the whole gallery again, on lavapipe without the validation layer.
func BenchmarkWindow(b *testing.B) {
	rendertest.Use(b)
	b.Setenv("VK_INSTANCE_LAYERS", "")
	app, err := desktop.Open(desktop.Options{Width: 1920, Height: 1080, Headless: true})
	fixture.Check(b, err)
	newGallery(app)
	_, err = app.Capture()
	fixture.Check(b, err)
	b.ReportAllocs()
	for b.Loop() {
		app.Main.Surface.Redraw()
		fixture.Check(b, app.Step())
	}
	quads, draws := app.Main.Surface.Draw().Size()
	b.ReportMetric(float64(quads), "quads")
	b.ReportMetric(float64(draws), "draws")
	fixture.Check(b, app.Close())
}
