package editor

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const (
	yardScene = "content/props/yard/yard.scene.gres"
	crateMesh = "content/props/yard/Crate.mesh.gres"
)

// sitAtAYard edits a start scene that places the yard, whose Crate and Barrel are upright triangles, 1 and 2 m high, at x = 0 and 2.
func sitAtAYard(t *testing.T) (*sitting, *project.Project) {
	rendertest.Use(t)
	p := editortest.Project(t, editortest.Crates())
	editortest.Set(t, p, mainScene, "nodes.Yard.scene", yardScene)
	s := sitWith(t, Options{Path: p.Root, Prefs: prefs.Folder(t.TempDir()), Width: 1100, Height: 640}, mode{headless: true, paint: blank})
	s.until("the scene", func() bool { return s.session.composer.scene != nil })
	s.session.browser.goTo("content/props/yard")
	s.rest()
	return s, p
}

func TestAModelsFolderIsPlacedAsItsScene(t *testing.T) {
	s, _ := sitAtAYard(t)
	s.session.browser.goTo("content")
	s.rest()
	s.Drag(s.At("asset:content/props"), s.At("node:main"))
	s.session.browser.goTo("content/props")
	s.rest()
	s.Drag(s.At("asset:content/props/yard"), s.At("node:main"))
	s.until("the model", func() bool { return len(s.session.composer.scene.Root().Children()) > 1 })
	if placed := s.session.composer.scene.Root().Children(); len(placed) != 2 || placed[1].Places != placed[0].Places {
		t.Errorf("the scene has %d nodes below its root, and want the yard twice", len(placed))
	}
}

// sceneDrawn has the scene's views drawn as the scene now is, without the widgets.
func (s *sitting) sceneDrawn() {
	s.tb.Helper()
	c := s.session.composer
	s.until("the scene's picture", func() bool {
		_, loading := c.scenery.Loading()
		c.frame()
		return !loading && c.views[0].viewport != nil && !c.views[0].viewport.Incomplete()
	})
}

// seen returns where on the surface a place of the scene shows.
func (s *sitting) seen(place space.Vec) ui.Point {
	s.tb.Helper()
	v := s.session.composer.views[0]
	at, seen := v.lens().Project(place)
	if !seen {
		s.tb.Fatalf("%v is out of view", place)
	}
	return at.Add(v.picture.Rect().Min())
}

// grip returns the place on an axis of the gizmo by which it is dragged.
func (s *sitting) grip(axis int) space.Vec {
	v := s.session.composer.views[0]
	g := v.gizmo()
	return g.Origin.Add(g.Axes[axis].Scale(0.9 * gizmo.Length * v.lens().Unit(g.Origin)))
}

func outlineOf(n *compose.Node) string {
	var below []string
	for _, child := range n.Children() {
		below = append(below, outlineOf(child))
	}
	text := n.Title() + map[bool]string{true: "*"}[n.Selected()]
	if below != nil {
		text += "(" + strings.Join(below, " ") + ")"
	}
	return text
}

// wantTree checks the scene's names, the selected ones with a star. An imported scene's siblings are in the order of their file.
func (s *sitting) wantTree(want string) {
	s.tb.Helper()
	s.want("the tree", outlineOf(s.session.composer.scene.Root()), want)
}

func (s *sitting) wantOwn(key, want string) {
	s.tb.Helper()
	var got []byte
	if v := s.session.composer.nodes()[0].Own().Get(strings.Split(key, ".")...); !v.IsZero() {
		got = v.AppendCompact(nil)
	}
	s.want(key, string(got), want)
}

func TestTheHierarchy(t *testing.T) {
	s, p := sitAtAYard(t)
	before := fixture.Read(t, p.Abs(mainScene))
	s.click("add-node")
	s.enter("empty")
	s.Drag(s.At("asset:"+crateMesh), s.At("node:Empty node"))
	s.wantTree("main(Yard(Crate Barrel) Empty node(Crate*))")
	s.Press("Ctrl+D", "F2")
	s.enter("Box")
	s.wantTree("main(Yard(Crate Barrel) Empty node(Crate Box*))")

	yard := s.Widget("node:Yard").Rect()
	s.Drag(s.At("node:Box"), ui.Point{X: yard.Center().X, Y: yard.Y + 1})
	s.wantTree("main(Box* Yard(Crate Barrel) Empty node(Crate))")
	s.Drag(s.At("node:Empty node"), s.At("node:Crate")) // It cannot go below itself.
	s.Drag(s.At("node:Empty node"), s.At("node:Box"))
	s.wantTree("main(Box(Empty node*(Crate)) Yard(Crate Barrel))")

	s.click("find-node")
	s.Type("barr")
	s.click("node:Barrel")
	s.Press("Delete")
	s.wantTree("main(Box(Empty node(Crate)) Yard(Crate))")
	s.Press("Ctrl+Z")
	s.wantTree("main(Box(Empty node(Crate)) Yard(Crate Barrel*))")
	s.Press("Ctrl+Y")
	s.click("find-node")
	s.Press("Ctrl+A", "Delete")
	s.ClickAt(s.Widget("node:Box").Find("eye").Rect().Center(), input.ButtonLeft, 1)
	if s.Widget("node:Yard").Find("overridden") == nil || !s.session.composer.scene.Root().Children()[0].Hidden {
		t.Error("the instance is not marked, or the box is not hidden")
	}
	if _, err := os.Stat(p.Abs(crateMesh)); err != nil || len(s.log.Lines) > 0 {
		t.Errorf("keys meant for nodes reached an asset: %v; the log is %v", err, s.log.Lines)
	}

	s.saveAll()
	for s.Widget("undo").Enabled() {
		s.click("undo")
	}
	s.saveAll()
	s.want("the file with all undone", string(fixture.Read(t, p.Abs(mainScene))), string(before))
}

func TestInspectingNodesAndInstances(t *testing.T) {
	s, p := sitAtAYard(t)
	c := s.session.composer
	s.click("node:Yard")
	s.Press("Right", "Down", "Down")
	s.wantTree("main(Yard(Crate Barrel*))")
	s.ClickAt(s.Widget("field:rotation").Children()[0].Rect().Center(), input.ButtonLeft, 1)
	s.enter("120")
	s.wantOwn("rotation", "[0.8660254,0,0,0.5]")
	if pitch := c.nodes()[0].Pose.Rotation.Euler()[0]; s.Find("override:rotation") == nil || s.Find("override:translation") != nil || pitch > math.Pi/2 {
		t.Error("the wrong rows are marked")
	}
	s.click("field:shadow", "revert:rotation", "add-component")
	s.enter("light")
	s.click("number:intensity")
	s.enter("4")
	s.want("the overrides", string(c.nodes()[0].Own().AppendCompact(nil)), `{"shadow":false,"components":{"light":{"intensity":4}}}`)
	s.click("remove-component:light")
	s.wantOwn("components", "")

	// The asset that was selected before is inspected again when it is clicked again.
	s.click("asset:"+crateMesh, "node:Yard", "asset:"+crateMesh)
	s.Widget("inspected")

	// What is changed in the placed scene shows in its instances before it is saved.
	s.click("node:Yard", "Open scene", "node:Crate")
	s.Press("F2")
	s.enter("Chest")
	s.click("scene-back")
	s.wantTree("main(Yard(Chest Barrel))")
	s.Press("Ctrl+Z") // It shows the scene that it changes.
	s.rest()
	s.wantTree("yard(Crate Barrel)")
	s.session.browser.goTo("content")
	s.rest()
	s.ClickAt(s.At("asset:"+mainScene), input.ButtonLeft, 2)
	s.rest()

	s.click("node:Yard", "Make local")
	if s.saveAll(); s.Find("Open scene") != nil || strings.Contains(stored(t, p, mainScene), `"scene"`) || !strings.Contains(stored(t, p, mainScene), `"shadow":false`) {
		t.Errorf("made local, the file has %s", stored(t, p, mainScene))
	}
	s.Press("Ctrl+Z")
	s.click("Revert overrides")
	if s.wantTree("main(Yard*(Crate Barrel))"); c.nodes()[0].Overridden() {
		t.Error("an override is left")
	}
}

func TestAnOpenSceneFollowsItsFiles(t *testing.T) {
	s, p := sitAtAYard(t)
	c := s.session.composer
	fixture.Write(t, p.Abs("source/props/yard.gltf"), fixture.GLTF(fixture.Object{Name: "Crate", Image: "wood.png"}))
	s.until("the import", func() bool { return c.scene.Len() == 3 })
	s.click("node:Yard")
	s.Press("H")
	whole := fixture.Read(t, p.Abs(mainScene))
	fixture.Write(t, p.Abs(mainScene), []byte("<<<<<<< HEAD\n"))
	s.until("the damage", func() bool { return s.Find("Discard mine") != nil })
	fixture.Write(t, p.Abs(mainScene), bytes.Replace(whole, []byte(`"root": {`), []byte(`"lamp": {"name": "Lamp", "order": 99}, "root": {`), 1))
	s.until("the conflict", func() bool { return s.Find("Merge") != nil })
	s.click("Merge")
	if s.wantTree("main(Yard*(Crate) Lamp)"); !c.nodes()[0].Hidden {
		t.Error("the merge lost an edit")
	}

	s.pick(yardScene)
	s.run("edit scene")
	s.Drag(s.At("asset:"+crateMesh), s.At("node:yard"))
	s.session.browser.goTo("content")
	s.rest()
	s.Drag(s.At("asset:"+mainScene), s.At("node:yard"))
	if s.rest(); !s.said("a scene cannot be placed inside itself") {
		t.Errorf("the log is %v", s.log.Lines)
	}

	s.run("new scene")
	s.enter("spare")
	s.run("edit scene")
	s.click("add-node")
	s.enter("sun")
	s.session.ws.Remove([]string{"content/spare.scene.gres"}, ignore)
	if s.rest(); c.scene != nil {
		t.Error("a scene that was deleted is open")
	}
}

func TestPickingPlacingAndGizmos(t *testing.T) {
	s, _ := sitAtAYard(t)
	c, onBarrel := s.session.composer, space.Vec{2.5, 0.5, 0}
	s.sceneDrawn()
	s.ClickAt(s.seen(onBarrel), input.ButtonLeft, 1)
	s.wantTree("main(Yard*(Crate Barrel))")
	s.ClickAt(s.seen(onBarrel), input.ButtonLeft, 1)
	s.wantTree("main(Yard(Crate Barrel*))")
	s.sceneDrawn()
	picture, err := c.views[0].viewport.Capture()
	fixture.Check(t, err)
	outlined := func(place space.Vec) bool {
		at := s.seen(place).Sub(c.views[0].picture.Rect().Min())
		ink := picture.RGBAAt(int(at.X-1), int(at.Y))
		return ink.R > 200 && ink.B < 100
	}
	if !outlined(space.Vec{2, 1, 0}) || outlined(space.Vec{0, 0.5, 0}) {
		t.Error("the outline is not round the barrel alone")
	}

	// An asset lands on what the pointer is on, as the renderer drew it, or else on the ground.
	s.Drag(s.At("asset:"+crateMesh), s.seen(onBarrel))
	if at := c.nodes()[0].Pose.Translation; at.Sub(onBarrel).Length() > 0.03 || at[2] != 0 {
		t.Errorf("dropped at %v, it is at %v", onBarrel, at)
	}
	s.Press("Ctrl+Z")
	s.click("snap")
	s.Drag(s.At("asset:"+crateMesh), s.seen(space.Vec{1.1, 0, 1.1}))
	s.wantOwn("translation", "[1,0,1]")

	from := s.grip(0)
	s.Drag(s.seen(from), s.seen(from.Add(space.Vec{-0.6, 0, 0})))
	s.wantOwn("translation", "[0.5,0,1]")
	s.Hold(s.seen(s.grip(1)), s.seen(s.grip(1).Add(space.Vec{0, 1, 0})))
	s.wantOwn("translation", "[0.5,1,1]")
	s.Press("Ctrl+Z", "Escape")
	s.Up(s.seen(from), input.ButtonLeft)
	s.wantOwn("translation", "[0.5,0,1]")
	s.Press("E")
	radius, origin := s.grip(0).Sub(space.Vec{0.5, 0, 1}).Length()/0.9, space.Vec{0.5, 0, 1}
	s.Drag(s.seen(origin.Add(space.Vec{0.6, 0, 0.8}.Scale(radius))), s.seen(origin.Add(space.Vec{0.8, 0, -0.6})))
	s.wantOwn("rotation", "[0,0.7071068,0,0.7071068]")
	s.Press("R")
	s.Drag(s.seen(s.grip(1)), s.seen(s.grip(1).Add(space.Vec{0, radius / 2, 0})))
	s.wantOwn("scale", "[1,1.5,1]")
	s.Press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	s.want("what three drags undone leave", s.session.nextStep(true), "Place Crate")

	s.sceneDrawn()
	s.Drag(s.At("asset:"+crate), s.seen(space.Vec{3, 0.5, 0}))
	s.wantOwn("materials", fmt.Sprintf(`[{"to":{"$ref":"%s"}}]`, s.session.ws.Listing.At(crate).Ref.GUID))
	view := c.views[0].picture.Rect().Inset(3)
	s.Drag(view.Min(), view.Max())
	s.wantTree("main(Yard*(Crate Barrel) Crate*)")
	s.ClickAt(view.Min(), input.ButtonLeft, 1)
	if s.wantTree("main(Yard(Crate Barrel) Crate)"); len(s.log.Lines) > 0 {
		t.Errorf("the log is %v", s.log.Lines)
	}
}

func TestTheCameraOrbitsPansAndFlies(t *testing.T) {
	s, _ := sitAtAYard(t)
	v, middle := s.session.composer.views[0], s.At("scene-view")
	drag := func(b input.Button, by ui.Point) {
		s.Down(middle, b, 1)
		s.Move(middle.Add(by))
		s.Up(middle.Add(by), b)
	}
	was := v.camera
	s.Mods = input.Alt
	drag(input.ButtonLeft, ui.Point{X: 100})
	if s.Mods = 0; v.camera.Pivot != was.Pivot || v.camera.Yaw >= was.Yaw {
		t.Errorf("orbiting led from %v to %v", was, v.camera)
	}
	drag(input.ButtonMiddle, ui.Point{X: 30, Y: 20})
	if at := s.seen(was.Pivot); gizmo.Apart(at, middle.Add(ui.Point{X: 30, Y: 20})) > 0.1 {
		t.Errorf("panning took the pivot from %v to %v", middle, at)
	}

	was = v.camera
	s.Down(middle, input.ButtonRight, 1)
	s.Send(input.Event{Kind: input.KeyDown, Key: input.KeyE})
	s.Wait(50 * time.Millisecond)
	v.fly()
	s.Up(middle, input.ButtonRight)
	s.Wait(50 * time.Millisecond)
	if v.fly(); v.camera.Eye().Sub(was.Eye()).Sub(space.Vec{0, 0.35, 0}).Length() > 1e-4 || v.mode != gizmo.Move || s.Popups() > 0 {
		t.Errorf("flying up led from %v to %v, in mode %d", was.Eye(), v.camera.Eye(), v.mode)
	}

	s.click("side", "Top")
	if east, north := s.seen(v.camera.Pivot.Add(space.Vec{1, 5, 0})), s.seen(v.camera.Pivot.Add(space.Vec{0, 0, -1})); east.X <= middle.X || north.Y >= middle.Y || max(east.Y-middle.Y, middle.Y-east.Y) > 0.1 {
		t.Errorf("from the top, +X is at %v and -Z at %v of %v", east, north, middle)
	}
}
