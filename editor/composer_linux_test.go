package editor

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gibbon-engine/gibbon/cook/export"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// TestMain makes this program the player when an export has given it the game's name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "game" {
		os.Exit(player.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func middleOf(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func (d *desk) drag(from, to image.Point) {
	d.Helper()
	args := []string{"mousemove", fmt.Sprint(from.X), fmt.Sprint(from.Y), "mousedown", "1"}
	for _, at := range []image.Point{from.Add(to).Div(2), to} {
		args = append(args, "mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y))
	}
	d.xdotool(append(args, "mouseup", "1")...)
}

// seen returns where on the screen a place of the scene is, once the scene has been drawn.
func (d *desk) seen(place func(*sceneView) space.Vec) (at image.Point) {
	d.Helper()
	d.await("the scene's picture", func(e *editor) bool {
		v := e.session.composer.views[0]
		if v.viewport == nil || v.progress.Visible() {
			return false
		}
		p, seen := v.lens().Project(place(v))
		p = p.Add(v.picture.Rect().Min()).Mul(e.surface().Scale())
		at = image.Pt(int(p.X), int(p.Y)).Add(e.app.Main.Bounds().Min)
		return seen
	})
	return at
}

func (d *desk) awaitTree(want string) {
	d.Helper()
	d.await(want, func(e *editor) bool {
		return e.session != nil && e.session.composer.scene != nil && outlineOf(e.session.composer.scene.Root()) == want
	})
}

const sentry = `class Sentry : Node
{
    int volume = 1;
    void OnReady()
    {
        Node@ barrel = Scene::Find("Barrel");
        Log::Info(parent.name + "/" + name + " at " + transform.worldPosition.x + " sees " + barrel.transform.worldPosition.x + ", volume " + volume);
        barrel.Destroy();
        transform.position.x += 100;
    }
}`

func TestALevelIsBuiltPlayedAndShippedWithRealClicksAndKeys(t *testing.T) {
	p := editortest.Project(t, editortest.Crates())
	self, err := os.Executable()
	fixture.Check(t, err)
	home := prefs.Folder(t.TempDir())
	settings := resource.Default[prefs.Settings]()
	settings.CodeEditor = "true"
	fixture.Check(t, home.SaveSettings(settings))
	d := newDesk(t, Options{Path: p.Root, Width: 1000, Height: 700, Prefs: home, Player: self})
	at := func(x, y, z float32) image.Point {
		return d.seen(func(*sceneView) space.Vec { return space.Vec{x, y, z} })
	}

	d.awaitTree("main")
	d.click("snap")
	place := func(search, path string, to image.Point) {
		d.xdotool("key", "ctrl+f", "ctrl+a")
		d.typeText(search)
		d.await("the search", func(e *editor) bool { return e.session.browser.search.Text() == search })
		d.drag(middleOf(d.find("asset:"+path)), to)
	}
	place("yard type:scene", yardScene, at(-3, 0, 0))
	d.awaitTree("main(yard*(Crate Barrel))")
	place("crate type:mesh", crateMesh, at(1, 0, 1))
	d.awaitTree("main(yard(Crate Barrel) Crate*)")
	d.xdotool("key", "ctrl+d", "F2")
	d.typeText("Guard\n")
	d.awaitTree("main(yard(Crate Barrel) Crate Guard*)")
	grip := func(by float32) image.Point {
		return d.seen(func(v *sceneView) space.Vec {
			origin := v.gizmo().Origin
			return origin.Add(space.Vec{0.9*gizmo.Length*v.lens().Unit(origin) + by, 0, 0})
		})
	}
	d.drag(grip(0), grip(1.5))
	d.drag(middleOf(d.find("node:Guard")), middleOf(d.find("node:yard")))
	d.awaitTree("main(yard(Crate Barrel Guard*) Crate)")

	d.click("new-script")
	d.xdotool("key", "ctrl+a")
	d.typeText("Sentry\n")
	var script string
	d.await("the new script", func(e *editor) bool {
		item := e.session.ws.Listing.Get(resource.NameGUID(resource.TypeScript, "Sentry"))
		if item != nil {
			script = item.Path
		}
		return item != nil && e.session.composer.nodes()[0].Has(resource.NodeScript)
	})
	fixture.Write(t, p.Abs(script), []byte(sentry)) // As the user's own editor would.
	d.click("number:volume")
	d.typeText("7\n")

	// The barrel is picked in the view: first its instance, which the guard is no part of, and then itself.
	onBarrel := at(-0.6, 1, 0)
	for _, want := range []string{"main(yard*(Crate Barrel Guard) Crate)", "main(yard(Crate Barrel* Guard) Crate)"} {
		d.xdotool("mousemove", fmt.Sprint(onBarrel.X), fmt.Sprint(onBarrel.Y), "click", "1")
		d.awaitTree(want)
	}
	d.drag(grip(0), grip(0.5))
	d.find("override:translation")

	const report = "yard/Guard at 2.5 sees -0.5, volume 7"
	edited := func() (text []byte) {
		d.await("the scene's bytes", func(e *editor) bool {
			text, err = e.session.composer.scene.Document.Header().Marshal()
			return err == nil
		})
		return text
	}
	before, files := edited(), fixture.Snapshot(t, p.Root, ".gibbon")
	d.click("play-game")
	d.await("the script's report", func(e *editor) bool {
		for _, line := range e.log.Lines {
			if strings.HasPrefix(line.Cause, report) {
				return true
			}
		}
		return false
	})
	d.click("play-game")
	d.await("the end of the game", func(e *editor) bool { return e.session.play.game == nil })
	if diff := files.Diff(fixture.Snapshot(t, p.Root, ".gibbon")); diff != nil || string(edited()) != string(before) {
		t.Errorf("playing changed %v, and left the scene as\n%s", diff, edited())
	}

	d.xdotool("key", "ctrl+s")
	d.await("the save", func(e *editor) bool { return !e.session.unsaved() })
	if got := fixture.Read(t, p.Abs(mainScene)); string(got) != string(before) {
		t.Errorf("the file is\n%swant\n%s", got, before)
	}
	d.click("export")
	d.await("the export", func(e *editor) bool { return strings.HasPrefix(e.session.exporter.outcome.Text(), "Exported") })
	game := exec.CommandContext(t.Context(), filepath.Join(p.Root, "build", export.Host().String(), "game"), "--no-render", "--frames", "2")
	game.Env = append(os.Environ(), "HOME="+t.TempDir())
	if out, err := game.CombinedOutput(); err != nil || !strings.Contains(string(out), report) {
		t.Errorf("the export ended with %v, and said:\n%s", err, out)
	}
	d.xdotool("key", "ctrl+q")
	fixture.Check(t, <-d.ended)
}

// BenchmarkLargeScene has 50,000 meshes, all of them children of the root and rows of the hierarchy, and all in view.
func BenchmarkLargeScene(b *testing.B) {
	const count, side = 50_000, 250
	p := editortest.Project(b, editortest.Crates())
	state := editortest.State(b, p)
	h, err := state.Header(state.Index.At(mainScene))
	fixture.Check(b, err)
	nodes := []string{`"root": {"name": "main"}`, `"sun": {"type": "light", "light": "directional"}`}
	for i := range count {
		nodes = append(nodes, fmt.Sprintf(`"%s": {"name": "Crate %d", "type": "mesh", "mesh": {"$ref": "%s"}, "translation": [%d, 0, %d], "scale": [2, 2, 2], "order": %[2]d}`,
			resource.GUID{}.Derive(fmt.Sprint(i)).NodeID(), i, state.Index.At(crateMesh).GUID, i%side*2, i/side*2))
	}
	h.Properties = resource.Mergeable(editortest.Value(b, `{"nodes": {`+strings.Join(nodes, ",")+`}}`))
	text, err := h.Marshal()
	fixture.Check(b, err)
	fixture.Write(b, p.Abs(mainScene), text)
	rendertest.Use(b)
	b.Setenv("VK_INSTANCE_LAYERS", "")
	s := sitWith(b, Options{Path: p.Root, Prefs: prefs.Folder(b.TempDir())}, mode{headless: true, paint: blank})
	c := s.session.composer
	s.until("the scene", func() bool { return c.scene != nil })
	// From the double click to the tree and the world, on all threads. The time that the window stands still is the last turn's.
	b.Run("open", func(b *testing.B) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		var all, still time.Duration
		for guid := c.guid(); b.Loop(); {
			c.close()
			began, turn := cpuTime(unix.CLOCK_PROCESS_CPUTIME_ID), time.Duration(0)
			for c.open(guid); c.scene == nil; time.Sleep(10 * time.Millisecond) {
				turn = cpuTime(unix.CLOCK_THREAD_CPUTIME_ID)
				s.ui.Tick(time.Since(s.began))
			}
			all, still = all+cpuTime(unix.CLOCK_PROCESS_CPUTIME_ID)-began, still+cpuTime(unix.CLOCK_THREAD_CPUTIME_ID)-turn
		}
		b.ReportMetric(all.Seconds()*1000/float64(b.N), "cpu-ms")
		b.ReportMetric(still.Seconds()*1000/float64(b.N), "still-cpu-ms")
	})
	s.pick(mainScene) // As after opening it from the browser, it is also what the preview and the inspector of assets have.
	s.click("tab:scene")
	fixture.Check(b, s.settle(b.Context()))

	mouse := func(kind input.Kind, at ui.Point) {
		s.Handle(input.Event{Kind: kind, Button: input.ButtonLeft, Clicks: 1, X: at.X, Y: at.Y})
	}
	selecting := func(b *testing.B, places ...ui.Point) {
		s.frames(b, func(i int) {
			was := c.nodes()
			mouse(input.MouseDown, places[i%len(places)])
			if mouse(input.MouseUp, places[i%len(places)]); len(c.nodes()) != 1 || len(was) == 1 && was[0] == c.nodes()[0] {
				b.Fatalf("click %d selected %s", i, workspace.Count(len(c.nodes()), "node"))
			}
		})
	}
	undoing := func(b *testing.B) {
		s.frames(b, func(i int) {
			was := c.scene.Document.Draft()
			if s.Handle(input.Event{Kind: input.KeyDown, Key: []input.Key{input.KeyZ, input.KeyY}[i%2], Mods: input.Shortcut()}); c.scene.Document.Draft() == was {
				b.Fatal("nothing changed")
			}
		})
		s.Press("Ctrl+Y")
	}
	b.Run("select a row", func(b *testing.B) { selecting(b, s.At("node:Crate 1"), s.At("node:Crate 5")) })
	b.Run("select the root", func(b *testing.B) { selecting(b, s.At("node:main"), s.At("node:Crate 3")) })
	middle := s.At("scene-view")
	b.Run("select in the view", func(b *testing.B) {
		var places []ui.Point
		for at, v := middle.Add(ui.Point{X: -130}), c.views[0]; len(places) < 2; at.X++ {
			if v.nodeAt(at.Sub(v.picture.Rect().Min())) != nil {
				places, at.X = append(places, at), at.X+200
			}
		}
		selecting(b, places...)
	})
	dragging := func(b *testing.B) {
		from := s.seen(s.grip(0))
		mouse(input.MouseDown, from)
		s.frames(b, func(i int) {
			was := c.nodes()[0].Pose
			if mouse(input.MouseMove, from.Add(ui.Point{X: float32(5 + i%40)})); c.nodes()[0].Pose == was {
				b.Fatal("nothing moved")
			}
		})
		mouse(input.MouseUp, from)
	}
	b.Run("drag", dragging)
	b.Run("undo a drag", undoing)
	s.Press("Delete")
	b.Run("undo a delete", undoing)
	c.scene.Select(c.scene.Root().Children()[count/2:][:100]...)
	b.Run("drag 100", dragging)
	b.Run("undo a drag of 100", undoing)
	all := c.scene.Root().Children()
	group, err := c.scene.Add(c.scene.Root(), "Group", resource.Value{})
	fixture.Check(b, err)
	fixture.Check(b, c.scene.Move(slices.Clone(all[count-5000:count]), group, nil))
	fixture.Check(b, s.settle(b.Context()))
	b.Run("drag a group of 5000", dragging)
	b.Run("undo a drag of a group", undoing)
	c.scene.Select(c.scene.Root())
	b.Run("drag the root", dragging)
	all = c.scene.Root().Children()
	fixture.Check(b, c.scene.Set("Shadows", all, []string{"shadow"}, func(int) resource.Value { return form.BoolValue(false) }))
	c.scene.Select(all[count/2])
	fixture.Check(b, s.settle(b.Context()))
	b.Run("drag with all unsaved", dragging)
}
