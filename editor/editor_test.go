package editor

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

func sitAtCrates(t *testing.T) (*sitting, *project.Project) {
	p := editortest.Project(t, editortest.Crates())
	return sit(t, p.Root, t.TempDir()), p
}

// stored returns one of a resource's own properties, as its file has it.
func stored(tb testing.TB, p *project.Project, path string, keys ...string) string {
	tb.Helper()
	f, err := p.OpenFile(path)
	fixture.Check(tb, err)
	f.Close()
	if v := f.Properties.Get(keys...); !v.IsZero() {
		return string(v.AppendCompact(nil))
	}
	return ""
}

func (s *sitting) want(what, got, want string) {
	s.tb.Helper()
	if got != want {
		s.tb.Errorf("%s is %q, want %q; the log is %v", what, got, want, s.log.Lines)
	}
}

// listed returns the names of what the browser shows.
func (s *sitting) listed() string {
	b := s.session.browser
	var names []string
	for i := range b.list.Count() {
		if f, item := b.cell(i); f != nil {
			names = append(names, f.Name+"/")
		} else {
			names = append(names, item.Name+"."+item.Type)
		}
	}
	return strings.Join(names, " ")
}

func (s *sitting) saveAll() {
	s.Press("Ctrl+S")
	s.rest()
}

func TestBrowsing(t *testing.T) {
	s, _ := sitAtCrates(t)
	s.ClickAt(s.At("asset:content/props"), input.ButtonLeft, 2)
	s.want("the folder", s.listed(), "yard/ wood.texture")
	s.click("folder:content/props", "crumb:content", "back")
	s.want("the folder before", s.listed(), "yard/ wood.texture")
	s.click("forward", "search")
	s.Type("crat")
	s.want("the search", s.listed(), "Crate.material Crate.mesh")
	s.click("filter", "Mesh", "as-list", "asset:content/props/yard/Crate.mesh.gres")
	s.want("the meshes found", s.listed(), "Crate.mesh")
	s.click("tab:dependencies", "needed-by")
	s.ClickAt(s.At("link:content/props/yard/yard.scene.gres"), input.ButtonLeft, 2)
	s.want("the selection", s.session.current().Name, "yard")

	s.run("start scene")
	s.saveAll()
	s.run("wood")
	s.click("why")
	for _, link := range []string{"content/props/yard/yard.scene.gres", crate, wood} {
		s.Widget("link:" + link)
	}
	s.Press("Ctrl+F")
	s.Type("is:unused")
	s.want("what does not ship below props", s.listed(), "")
}

func TestMakingMovingAndDeleting(t *testing.T) {
	s, p := sitAtCrates(t)
	s.click("new", "New folder…")
	s.enter("art")
	s.click("new", "New material…")
	s.enter("gold")
	s.Press("Ctrl+D")
	s.rest()
	s.Press("F2")
	s.enter("brass")
	s.want("the root", s.listed(), "art/ props/ brass.material gold.material main.scene")
	s.Drag(s.At("asset:content/gold.material.gres"), s.At("asset:content/art"))
	s.rest()
	s.rightClick("asset:content/brass.material.gres")
	s.click("Delete…", "Delete")
	s.want("the root", s.listed(), "art/ props/ main.scene")

	file := filepath.Join(t.TempDir(), "Moss é.PNG")
	fixture.Write(t, file, fixture.PNG(5))
	s.dropFiles(s.At("asset:content/art"), file)
	s.want("the folder dropped on", s.listed(), "gold.material Moss é.texture")

	s.pick(wood)
	s.run("delete")
	s.click("Delete")
	if _, err := os.Stat(p.Abs(wood)); err != nil || s.Find("toast") == nil {
		t.Errorf("deleting what is in use: %v; the log is %v", err, s.log.Lines)
	}
}

func TestInspector(t *testing.T) {
	s, p := sitAtCrates(t)
	s.pick(crate)
	s.Mods = input.Shortcut()
	s.click("asset:" + barrel)
	s.Mods = 0
	slider := s.Widget("slider:roughness").Rect()
	s.Drag(slider.Center(), ui.Point{X: slider.X - 20, Y: slider.Y})
	s.saveAll()
	s.want("the two after a drag", stored(t, p, crate, "roughness")+stored(t, p, barrel, "roughness"), "00")
	s.Press("Ctrl+Z")
	s.saveAll()
	s.want("the two after one undo", stored(t, p, crate)+stored(t, p, barrel), "")

	s.pick(barrel)
	s.click("field:normalTexture")
	s.enter("wood")
	s.click("crumb:props")
	s.Drag(s.At("asset:"+wood), s.At("field:baseColorTexture"))
	s.click("label:baseColorTexture", "number:baseColorTexture.rotation")
	s.Type("180")
	s.saveAll() // It takes what is being typed.
	ref := `{"texture":{"$ref":"` + s.session.ws.Listing.At(wood).Ref.GUID.String() + `"}`
	s.want("the barrel", stored(t, p, barrel), `{"normalTexture":`+ref+`},"baseColorTexture":`+ref+`,"rotation":3.1415927}}`)
	s.click("revert:baseColorTexture", "field:normalTexture", "results")
	s.saveAll()
	s.want("the barrel without the first", stored(t, p, barrel, "baseColorTexture"), "")

	s.pick("source/props/yard.gltf")
	s.click("Import settings…", "field:quantize", "Apply")
	h, err := p.Header(s.session.ws.Listing.At("content/props/yard/Crate.mesh.gres").Entry)
	fixture.Check(t, err)
	s.want("a mesh's import settings", string(h.Settings.AppendCompact(nil)), `{"quantize":false}`)
}

func TestAShadersParametersAreFields(t *testing.T) {
	s, p := sitAtCrates(t)
	s.run("new shader")
	s.enter("toon")
	s.pick(crate)
	s.click("field:shader")
	s.enter("toon")
	parameters := s.session.ws.Registry.Parameters("shader", "Toon")
	if len(parameters) == 0 {
		t.Fatal("a new shader has no parameters")
	}
	s.Widget("field:shader.parameters." + parameters[0].Name)
	s.saveAll()
	s.want("the shader", stored(t, p, crate, "shader"), `{"$shader":"Toon"}`)
}

func TestAScriptsClassAndAnUnknownTypeAreEdited(t *testing.T) {
	p := editortest.Project(t, map[string][]byte{
		"content/quest.as":      []byte(`class Quest : Resource { int reward = 5; array<int> steps = {1, 2}; }`),
		"content/odd.lore.gres": []byte(`{"gres": 1, "guid": "0123456789abcdef0123456789abcdef", "type": "lore", "properties": {"ages": [1, "a,b"]}}`),
	})
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) { return s.New(t.Context(), "", "Quest", "first") })
	s := sit(t, p.Root, t.TempDir())
	s.pick("content/first.Quest.gres")
	s.click("number:steps.1")
	s.enter("7")
	s.pick("content/odd.lore.gres")
	s.click("field:ages")
	s.Press("End", "Backspace")
	s.enter(",3]")
	s.saveAll()
	s.want("the two", stored(t, p, "content/first.Quest.gres")+stored(t, p, "content/odd.lore.gres"), `{"steps":[1,7]}{"ages":[1,"a,b",3]}`)
}

func TestAScriptsPreviewSaysWhetherItCompiles(t *testing.T) {
	p := editortest.Project(t, map[string][]byte{"content/a.as": []byte("class A {\n\tint n = oops;\n}\n")})
	s := sit(t, p.Root, t.TempDir())
	s.pick("content/a.as")
	s.want("the facts", s.session.preview.facts.Text(), "3 lines · does not compile: see the console")
	if d := s.log.Lines[0]; d.File != "content/a.as" || !strings.Contains(d.Place, "line 2") {
		t.Errorf("the console has %v", d)
	}
	fixture.Write(t, p.Abs("content/a.as"), []byte("class A {}"))
	s.until("the mended script", func() bool { return s.session.preview.facts.Text() == "1 line · compiles" })
}

func TestAVariableFontsAxesAreSliders(t *testing.T) {
	p := editortest.Project(t, map[string][]byte{"source/mada.ttf": fixture.Read(t, testenv.Corpus(t, "fonts", "Mada", "Mada-VF.ttf"))})
	editortest.Set(t, p, "source/mada.ttf", "characters", "U+41")
	s := sit(t, p.Root, t.TempDir())
	s.pick("source/mada.ttf")
	s.Widget("slider:axes.wght")
	s.click("number:axes.wght")
	s.enter("700")
	s.click("add:features")
	s.enter("smcp")
	s.saveAll()
	s.want("the font", stored(t, p, "content/mada.font.gres"), `{"characters":"U+41","axes":{"wght":700},"features":["smcp"]}`)
}

// Whatever is clicked, dragged and typed, and whatever changes on disk meanwhile, nothing panics and no file but the torn one is damaged.
func TestAMonkey(t *testing.T) {
	seeds, steps := 1, 400
	if testenv.Sweeping() {
		seeds, steps = 8, 1000
	}
	for seed := range uint64(seeds) {
		files := editortest.Crates()
		files["content/torn.material.gres"] = []byte(`{"gres": 1, "guid"`)
		p := editortest.Project(t, files)
		editortest.Set(t, p, mainScene, "nodes.Yard.scene", yardScene)
		editortest.Set(t, p, mainScene, "nodes.Lamp.type", "light")
		s := sit(t, p.Root, t.TempDir())
		// What would leave the project, or reach outside it, is taken away.
		s.session.dock.Close(panelExport)
		s.session.commands = slices.DeleteFunc(s.session.commands, func(c *command) bool {
			return c.menu == menuFile && c.shortcut != "Ctrl+S" || c.title == "Export" || c.title == "Reset layout" || c.title == "Editor settings"
		})
		random := rand.New(rand.NewPCG(seed, 1))
		somewhere := func() ui.Point {
			var places []ui.Point
			root := s.Root
			for w := s.Focused(); w != nil; w = w.Parent() {
				root = w
			}
			root.Walk(func(w *ui.Widget) bool {
				if at := w.Rect().Center(); w.Name() != "" && w.Contains(s.WidgetAt(at)) && !slices.Contains([]string{"export", "import", "Import…"}, w.Name()) {
					places = append(places, at)
				}
				return true
			})
			return append(places, ui.Point{X: 1, Y: 1})[random.IntN(len(places)+1)]
		}
		for step := range steps {
			switch n := random.IntN(20); {
			case n < 10:
				s.ClickAt(somewhere(), input.ButtonLeft, 1+n/8)
			case n < 11:
				s.ClickAt(somewhere(), input.ButtonRight, 1)
			case n < 13:
				s.Drag(somewhere(), somewhere())
			case n < 15:
				s.Type([]string{"a", "0.5", "is:unsaved", "é/..", "wood", "yard"}[random.IntN(6)])
			case n < 19:
				s.Press([]string{"Enter", "Enter", "Escape", "Ctrl+Z", "Ctrl+Y", "Ctrl+S", "Ctrl+K", "Ctrl+A", "Ctrl+D", "Delete", "F2", "Down"}[random.IntN(12)])
			case random.IntN(2) == 0:
				fixture.Write(t, p.Abs("source/props/wood.png"), fixture.PNG(step))
			}
			if s.Find("chooser-path") != nil {
				s.Press("Escape")
			}
			if s.until("a turn", func() bool { return true }); step%3 == 0 {
				s.rest()
			}
		}
		s.rest()
		for _, line := range s.log.Lines {
			if line.Code == "editor.fault" {
				t.Errorf("seed %d: %s", seed, line.Cause)
			}
		}
		s.leave()
		if damage := editortest.State(t, p).Damage(); slices.ContainsFunc(damage, func(d diag.Diagnostic) bool { return !strings.Contains(d.Cause, "cut short") }) {
			t.Errorf("seed %d left %v", seed, damage)
		}
	}
}

func TestAPinnedPreviewStaysUntilItsAssetGoes(t *testing.T) {
	s, _ := sitAtCrates(t)
	s.run("new material")
	s.enter("gold")
	s.click("tab:preview", "pin")
	s.pick(wood)
	s.want("the preview", s.session.preview.name.Text(), "gold")
	s.session.ws.Remove([]string{"content/gold.material.gres"}, ignore)
	s.rest()
	s.want("the preview", s.session.preview.name.Text(), "wood")
}

func TestSettingsPages(t *testing.T) {
	s, p := sitAtCrates(t)
	s.run("project settings")
	s.click("field:name")
	s.Press("Ctrl+A")
	s.enter("Crates")
	s.click("add:packages")
	s.enter("game")
	s.Widget("problem")
	s.click("add:packages")
	s.enter("dlc")
	s.click("field:packages.0.optional")
	s.saveAll()
	if got := editortest.State(t, p).Settings(); got.Name != "Crates" || len(got.Packages) != 1 || !got.Packages[0].Optional {
		t.Errorf("the settings are %+v", got)
	}
	s.run("editor settings")
	s.click("field:theme", "Light")
	if got, _ := s.Prefs.Settings(); got.Theme != "light" || s.ui.Theme().Colors != ui.Light().Colors {
		t.Errorf("the preferences are %+v", got)
	}
}

func TestNothingUnsavedIsLostOrOverwritten(t *testing.T) {
	s, p := sitAtCrates(t)
	s.pick(crate)
	s.click("field:unlit")
	s.app.Main.RequestClose()
	s.click("Cancel")
	s.leave()

	s = sit(t, p.Root, string(s.Prefs))
	s.click("Keep them")
	editortest.Set(t, p, crate, "metallic", "0.5")
	s.saveAll()
	s.click("OK")
	s.want("the file that was changed outside", stored(t, p, crate), `{"metallic":0.5}`)
	s.pick(crate)
	s.click("Merge")
	fixture.Check(t, os.Chmod(p.Abs(crate), 0o444))
	s.run("close project")
	s.click("Save", "OK")
	s.want("the read-only file", stored(t, p, crate), `{"metallic":0.5}`)
	fixture.Check(t, os.Chmod(p.Abs(crate), 0o644))
	s.run("close project")
	s.click("Save")
	s.want("the merged file", stored(t, p, crate), `{"metallic":0.5,"unlit":true}`)

	s.click("recent:game")
	s.pick(crate)
	s.click("field:unlit")
	s.run("close project")
	s.click("Don't save", "recent:game")
	if s.session.unsaved() {
		t.Error("what was not to be saved came back")
	}
}

func TestAFailedImportIsMarked(t *testing.T) {
	s, p := sitAtCrates(t)
	s.pick(wood)
	fixture.Write(t, p.Abs("source/props/wood.png"), []byte("no picture"))
	s.until("the marks", func() bool { return s.Find("failure") != nil && s.Widget("asset:"+wood).Find("failed") != nil })
	s.rest()
	s.Widget("cooked-note")
}

func TestLauncherAndLayout(t *testing.T) {
	t.Setenv("GIBBON_CACHE", t.TempDir())
	s, dir := sit(t, "", t.TempDir()), t.TempDir()
	s.dropFiles(s.At("new-project"), dir)
	if s.session != nil || !strings.Contains(s.failure.Error(), "gibbon.json") {
		t.Fatalf("opening a folder that is no project gave %v", s.failure)
	}
	s.click("new-project", "project-place")
	s.Press("Ctrl+A")
	s.Type(dir)
	s.click("Create")
	s.want("the new project", s.listed(), "main.scene")
	s.session.dock.Float(panelConsole, image.Pt(30, 40))
	s.session.dock.Close(panelDependencies)
	s.leave()

	s = sit(t, "", string(s.Prefs))
	s.click("recent:my-game")
	if layout := s.session.dock.Save(); len(layout.Floating) != 1 || layout.Floating[0].X != 30 || s.session.dock.IsOpen(panelDependencies) {
		t.Errorf("the layout came back as %+v", layout)
	}
}

func TestABundleIsReadOnly(t *testing.T) {
	p := editortest.Project(t, editortest.Crates())
	_, err := cook.Cook(t.Context(), p, cook.Options{All: true})
	fixture.Check(t, err)
	before := fixture.Snapshot(t, p.Root)
	s := sit(t, p.Abs("build/game.gpkg"), t.TempDir())
	for i := range s.session.ws.Listing.Items {
		s.pick(s.session.ws.Listing.Items[i].Path)
		s.Widget("assets").Focus()
		s.Press("Delete", "Enter", "F2", "Ctrl+D", "Ctrl+Z", "Ctrl+S", "Ctrl+E", "F5")
		if s.rest(); s.session.preview.notice.Visible() {
			t.Errorf("%s: %s", s.session.current().Path, s.session.preview.notice.about.Text())
		}
	}
	s.pick(crate)
	editable := s.Find("slider:roughness") != nil
	s.click("tab:dependencies")
	s.Widget("link:content/props/wood.texture@color.opaque.gres")
	if diff := before.Diff(fixture.Snapshot(t, p.Root)); diff != nil || editable || len(s.log.Lines) > 0 {
		t.Errorf("%v changed, and the log is %v", diff, s.log.Lines)
	}
}

func TestCaptureChangesNothingAndNamesWhatIsMissing(t *testing.T) {
	rendertest.Use(t)
	p, home := editortest.Project(t, editortest.Crates()), t.TempDir()
	fixture.Write(t, p.Abs("source/new.png"), fixture.PNG(3))
	before := fixture.Snapshot(t, p.Root, project.LocalDir)
	options := Options{Path: p.Root, Select: "source/props/wood.png", Width: 640, Height: 400, Prefs: prefs.Folder(home)}
	m, err := Capture(t.Context(), options)
	fixture.Check(t, err)
	if diff := before.Diff(fixture.Snapshot(t, p.Root, project.LocalDir)); diff != nil || len(fixture.Snapshot(t, home)) > 0 || m.Rect.Size() != image.Pt(640, 400) {
		t.Errorf("a picture of %v changed %v", m.Rect, diff)
	}
	options.Select = "nothing"
	if _, err := Capture(t.Context(), options); err == nil || !strings.HasPrefix(err.Error(), "nothing:") {
		t.Errorf("got %v", err)
	}
}
