package project_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func named(o fixture.Object, name string) fixture.Object {
	o.Name = name
	return o
}

func TestTwoCleanImportsGiveTheSameFiles(t *testing.T) {
	g := newGame(t)
	g.write("source/wood.png", fixture.PNG(1))
	g.write("source/wood.jpg", fixture.PNG(2))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast, named(sail, "Mast"), named(sail, ""), named(sail, "")))
	other := g.clone()
	other.Workers = 1
	g.sync()
	other.sync()
	sameList(t, g.files().Diff(other.files()))
	before := g.files()
	g.remove("content/ship")
	g.remove(project.LocalDir)
	g.sync()
	sameList(t, g.files().Diff(before))
}

func TestReorderingChangesNoGUID(t *testing.T) {
	objects := []fixture.Object{hull, mast, named(sail, "Mast"), {Shape: 4}, {Shape: 5}}
	g := shipyard(t)
	g.write("source/ship.gltf", fixture.GLTF(objects...))
	g.sync()
	payloads := func() map[resource.GUID]resource.Hash {
		hashes := map[resource.GUID]resource.Hash{}
		for _, e := range g.state().Index.Entries {
			hashes[e.GUID] = e.Content().Payload.Hash
		}
		return hashes
	}
	before := payloads()
	g.write("source/ship.gltf", fixture.GLTF(objects[4], objects[2], objects[3], objects[1], objects[0]))
	if changes := g.sync(); changes.Added != nil || changes.Removed != nil || changes.Diagnostics != nil || !maps.Equal(payloads(), before) {
		t.Errorf("reordering gave %+v", changes)
	}
}

func TestNameAndContentAreMatchedTogether(t *testing.T) {
	edited := mast
	edited.Shape = 9
	for what, c := range map[string]struct {
		now []fixture.Object
		// was gives, for each mesh's name now, its name before.
		was   map[string]string
		doubt bool
	}{
		"a rename":          {[]fixture.Object{hull, named(mast, "Pole"), sail}, map[string]string{"Pole": "Mast", "Sail": "Sail"}, false},
		"an edit":           {[]fixture.Object{hull, edited, sail}, map[string]string{"Mast": "Mast"}, false},
		"swapped names":     {[]fixture.Object{hull, named(mast, "Sail"), named(sail, "Mast")}, map[string]string{"Sail": "Mast", "Mast": "Sail"}, false},
		"an edit, a backup": {[]fixture.Object{hull, named(mast, "Mast.001"), edited, sail}, map[string]string{"Mast": "Mast", "Mast.001": ""}, true},
	} {
		t.Run(what, func(t *testing.T) {
			g := shipyard(t)
			before := g.guids()
			g.write("source/ship.gltf", fixture.GLTF(c.now...))
			changes := g.sync()
			after := g.guids()
			for now, was := range c.was {
				if got := after["mesh/"+now]; was != "" && got != before["mesh/"+was] || was == "" && got == before["mesh/Mast"] {
					t.Errorf("%s did not take the guid of %q", now, was)
				}
			}
			if equal(t, len(changes.Diagnostics) > 0, c.doubt); c.doubt {
				g.want(changes.Diagnostics, "import.doubt", `"Mast"`, "Mast.001")
			}
			g.sound()
		})
	}
}

func TestAnIDInExtrasDecidesAlone(t *testing.T) {
	g := newGame(t)
	export := func(o fixture.Object) {
		g.write("source/a.gltf", bytes.Replace(fixture.GLTF(o, named(sail, "Other")), []byte(`"primitives"`), []byte(`"extras": {"gibbon_id": "7"}, "primitives"`), 1))
		g.sync()
	}
	export(mast)
	before := g.guids()
	export(fixture.Object{Name: "Oar", Shape: 30, At: 30})
	equal(t, g.guids()["mesh/Oar"], before["mesh/Mast"])
}

func (g *game) tree(ref string) map[string]resource.Value {
	s := g.state()
	e, err := s.Resolve("", ref)
	fixture.Check(g.t, err)
	nodes, _, err := resource.Expand(e.GUID, func(guid resource.GUID) (*resource.Scene, error) {
		scene := new(resource.Scene)
		return scene, resource.Decode(g.header(guid.String()).Effective(), scene)
	})
	fixture.Check(g.t, err)
	byPath, paths := map[string]resource.Value{}, make([]string, len(nodes))
	for i, n := range nodes[1:] {
		paths[i+1] = paths[n.Parent] + "/" + n.Properties.Get("name").Text
		byPath[paths[i+1]] = n.Properties
	}
	return byPath
}

func TestOverridesAndAddedChildrenSurviveReimport(t *testing.T) {
	g := shipyard(t)
	g.do(g.set(mainScene, "nodes.Boat.scene=source/ship.gltf", "nodes.Boat/Mast.scale=2 2 2", "nodes.Flag.parent=Boat/Mast", "nodes.Boat/Sail.removed=true"))
	g.do(g.set("content/ship/Mast.material.gres", "metallic=0.25"))
	g.write("source/ship.gltf", fixture.GLTF(sail, named(mast, "Pole"), hull))
	if changes := g.sync(); changes.Diagnostics != nil {
		t.Error(changes.Diagnostics)
	}
	tree := g.tree(mainScene)
	equal(t, tree["/Boat/Pole"].Get("scale").String(), "[2, 2, 2]")
	equal(t, tree["/Boat/Pole/Flag"].IsZero(), false)
	equal(t, tree["/Boat/Sail"].IsZero(), true)
	equal(t, g.header("content/ship/Mast.material.gres").Effective().Get("metallic").Text, "0.25")

	// What loses its node is kept and reported, and works again when the node is back.
	authored := string(g.read(mainScene))
	g.write("source/ship.gltf", fixture.GLTF(hull, sail))
	changes := g.sync()
	g.want(changes.Diagnostics, "scene.orphan", mainScene, "overrides is gone")
	g.want(changes.Diagnostics, "scene.orphan", mainScene, "its parent")
	g.want(changes.Diagnostics, "import.orphan", "Mast.material", "it is edited")
	equal(t, changes.Removed[0].Path, "content/ship/Mast.mesh.gres")
	equal(t, string(g.read(mainScene)), authored)
	equal(t, g.tree(mainScene)["/Boat/Flag"].IsZero(), false)
	g.want(g.check(), "scene.orphan")
	g.write("source/ship.gltf", fixture.GLTF(hull, mast, sail))
	g.sync()
	equal(t, g.tree(mainScene)["/Boat/Mast"].Get("scale").String(), "[2, 2, 2]")
	equal(t, g.header("content/ship/Mast.material.gres").Origin.Orphan, false)
}

func TestWhatIsStillUsedIsNotDeleted(t *testing.T) {
	g := shipyard(t)
	g.do(g.set(mainScene, "nodes.Spare.type=mesh", "nodes.Spare.mesh=content/ship/Mast.mesh.gres"))
	g.write("source/ship.gltf", fixture.GLTF(hull))
	changes := g.sync()
	g.want(changes.Diagnostics, "import.orphan", "Mast.mesh", mainScene)
	sameList(t, g.needs(mainScene), "content/ship/Mast.material.gres", "content/ship/Mast.mesh.gres")
	equal(t, len(changes.Removed), 2)
	equal(t, g.sync().Imported, 0)
}

func TestAGUIDThatIsStillReferredToIsNotReused(t *testing.T) {
	g := newGame(t)
	g.write("source/a.png", fixture.PNG(1))
	old := g.sync().Added[0].GUID
	g.do(g.create("material", "m"))
	g.do(g.set("content/m.material.gres", "baseColorTexture=source/a.png"))
	g.remove("content/a.texture.gres")
	g.write("source/a.png", fixture.PNG(2))
	equal(t, g.sync().Added[0].GUID == old, false)
	g.want(g.check(), "ref.dangling", "content/m.material.gres", old.String())
}

func TestARenamedSourceKeepsItsGUIDs(t *testing.T) {
	edited := mast
	edited.Shape = 9
	g := shipyard(t)
	g.do(g.set("project", "roots=source/ship.gltf"))
	before := g.resources()
	for _, step := range []struct {
		from, to string
		data     []byte
	}{
		{"source/ship.gltf", "source/boat.gltf", nil},
		{"source/boat.gltf", "source/boat_v2.gltf", fixture.GLTF(hull, edited, sail)},
		{"source/wood.png", "source/art/oak.png", nil},
		{"source/art/oak.png", "source/textures/oak.png", fixture.PNG(2)},
	} {
		guid := g.header(step.from).GUID
		if g.rename(step.from, step.to); step.data != nil {
			g.write(step.to, step.data)
		}
		g.want(g.sync().Diagnostics, "import.renamed", step.from)
		equal(t, g.header(step.to).GUID, guid)
		sameList(t, g.resources(), before...)
		g.sound()
	}
	sameList(t, g.state().Settings().Roots, "source/boat_v2.gltf")
}

func TestDoubtAboutARenameStopsTheImport(t *testing.T) {
	g := shipyard(t)
	guid := g.header("source/wood.png").GUID
	g.rename("source/wood.png", "source/a.png")
	g.write("source/b.png", fixture.PNG(1))
	g.refuse(g.paths(), "import.doubt", "source/a.png", "source/wood.png", "gibbon mv")
	g.do(g.mv("source/wood.png", "source/b.png"))
	equal(t, len(g.sync().Added), 1)
	equal(t, g.header("source/b.png").GUID, guid)
}

func TestAPartialCheckoutLetsNoNamesakeOverwrite(t *testing.T) {
	g := shipyard(t).clone()
	before := g.header("source/wood.png")
	g.remove("source")
	g.write("source/mine/wood.png", fixture.PNG(2))
	equal(t, len(g.sync().Added), 1)
	equal(t, g.header("source/wood.png").Payload.Hash, before.Payload.Hash)
}

func TestAColourVariantIsNoRename(t *testing.T) {
	ship := fixture.GLTF(hull, mast, sail)
	elsewhere := func(model []byte) *game {
		g := shipyard(t).clone()
		g.remove("source/ship.gltf")
		g.write("source/gold.png", fixture.PNG(2))
		g.do(g.paths("source/gold.png"))
		g.write("source/boat.gltf", model)
		return g
	}
	for from, to := range map[string]string{`"roughnessFactor": 0.5`: `"roughnessFactor": 0.75`, "wood.png": "gold.png"} {
		g := elsewhere(bytes.Replace(ship, []byte(from), []byte(to), 1))
		g.refuse(g.paths(), "import.doubt", "source/ship.gltf")
	}
	g := elsewhere(fixture.GLTF(sail, mast, hull))
	g.want(g.sync().Diagnostics, "import.renamed", "source/ship.gltf")
}

func TestWithoutItsRecordNothingIsReplacedSilently(t *testing.T) {
	const scene, mesh = "content/ship/ship.scene.gres", "content/ship/Sail.mesh.gres"
	edited := sail
	edited.Shape = 9
	g := shipyard(t)
	oldScene := g.read(scene)
	g.write("source/ship.gltf", fixture.GLTF(hull, mast, edited))
	g.sync()
	g.remove(scene)
	g.sync() // The source is what the others were made from.
	newer := string(g.read(mesh))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast, sail))

	mixed := g.clone()
	mixed.write(scene, oldScene)
	mixed.refuse(mixed.paths(), "source.lags", "content/ship/Sail.", "gibbon import source/ship.gltf")
	mixed.refuse(mixed.fix(), "source.lags")
	absent := mixed.clone()
	absent.remove("source/ship.gltf")
	absent.want(absent.check(), "source.mixed", "content/ship/Sail.", scene)
	mixed.do(mixed.paths("source/ship.gltf"))
	mixed.sound()

	g.remove(scene)
	g.refuse(g.paths(), "source.lags", "content/ship/Sail.", "gibbon import source/ship.gltf")
	equal(t, string(g.read(mesh)), newer)
	g.do(g.paths("source/ship.gltf"))
	equal(t, string(g.read(mesh)) == newer, false)
}

func TestALaggingSourceNeverOverwrites(t *testing.T) {
	mine := shipyard(t)
	theirs := mine.clone()
	theirs.write("source/wood.png", fixture.PNG(2))
	theirs.sync()
	mine.write("content/wood.texture.gres", theirs.read("content/wood.texture.gres"))
	for _, g := range []*game{mine.clone(), mine} {
		g.refuse(g.paths(), "source.lags", "source/wood.png", "gibbon import source/wood.png")
		g.refuse(g.paths("source"), "source.lags")
		g.want(g.check(), "source.lags")
		g.do(g.paths("source/wood.png"))
		equal(t, g.header("source/wood.png").Payload.Hash, resource.HashOf(fixture.PNG(1)))
	}
	// Undoing an edit on the machine that imported it is no lag.
	theirs.write("source/wood.png", fixture.PNG(1))
	equal(t, theirs.sync().Imported, 1)
}

func TestACopiedFileIsRefusedAndMended(t *testing.T) {
	for _, name := range []string{"content/a copy.texture.gres", "content/z copy.texture.gres"} {
		for _, fresh := range []bool{false, true} {
			g := shipyard(t)
			guid := g.header("source/wood.png").GUID
			if g.write(name, g.read("content/wood.texture.gres")); fresh {
				g = g.clone()
			}
			g.want(g.check(), "guid.duplicate", name, "content/wood.texture.gres")
			g.do(g.fix())
			equal(t, g.header("content/wood.texture.gres").GUID, guid)
			equal(t, g.header(name).GUID == guid, false)
			g.sound()
		}
	}
}

func TestWithoutEvidenceNoCopyIsChosen(t *testing.T) {
	g := newGame(t)
	g.write("content/a.scene.gres", g.read(mainScene))
	g = g.clone()
	g.refuse(g.fix(), "guid.duplicate", "name the copy")
	g.do(g.fix("content/a.scene.gres"))
	equal(t, g.header(mainScene).GUID.String(), g.state().Settings().Start)
}

func TestACopiedFolderIsWiredToItself(t *testing.T) {
	for what, duplicate := range map[string]func(g *game, to string){
		"cp": func(g *game, to string) { g.do(g.cp("content/ship", to)) },
		"by hand": func(g *game, to string) {
			fixture.Check(t, os.CopyFS(g.Abs(to), os.DirFS(g.Abs("content/ship"))))
		},
	} {
		g := shipyard(t)
		original := g.needs("source/ship.gltf")
		duplicate(g, "content/a")
		duplicate(g, "content/z")
		g.do(g.fix())
		for _, dir := range []string{"content/a", "content/z", "content/ship"} {
			got := strings.Join(g.needs(dir+"/ship.scene.gres"), " ")
			if want := strings.ReplaceAll(strings.Join(original, " "), "content/ship", dir); !sameWords(got, want) {
				t.Errorf("%s: %s needs %s", what, dir, got)
			}
		}
		g.sound()
	}
}

func sameWords(a, b string) bool {
	count := map[string]int{}
	for _, word := range strings.Fields(a) {
		count[word]++
	}
	for _, word := range strings.Fields(b) {
		count[word]--
	}
	maps.DeleteFunc(count, func(_ string, n int) bool { return n == 0 })
	return len(count) == 0
}

func TestAnUnrelatedModelIsNoRename(t *testing.T) {
	model := func(mesh string, shape int) []byte {
		gltf := fixture.GLTF(fixture.Object{Name: mesh, Shape: shape})
		return bytes.Replace(gltf, []byte(`"`+mesh+`", "pbr`), []byte(`"Material", "pbr`), 1)
	}
	g := newGame(t)
	g.write("source/chair.gltf", model("Chair", 1))
	g.write("source/crate.gltf", model("Cube", 2))
	g.sync()
	g.remove("source")
	elsewhere := g.clone()
	for _, g := range []*game{g, elsewhere} {
		g.write("source/tree.gltf", model("Tree", 3))
		equal(t, len(g.sync().Updated), 0)
		g.write("source/wall.gltf", model("Cube", 4))
	}
	equal(t, len(elsewhere.sync().Updated), 0)
	g.refuse(g.paths(), "import.doubt", "source/crate.gltf", "gibbon import source/wall.gltf --to content")
	equal(t, g.do(g.importing(project.ImportOptions{Paths: []string{g.Abs("source/wall.gltf")}, To: "content"})).Added[0].Path, "content/wall/Cube.mesh.gres")
}

func TestAFolderOfEqualFilesCanBeMoved(t *testing.T) {
	g := newGame(t)
	for _, name := range []string{"1.png", "2.png", "x/1.png", "y/1.png"} {
		g.write("source/a/"+name, fixture.PNG(1))
	}
	g.sync()
	g.rename("source/a", "source/b")
	equal(t, len(g.sync().Updated), 4)
	equal(t, g.header("source/b/y/1.png").GUID, g.header("content/a/y/1.texture.gres").GUID)
}

func TestAReimportRewritesOnlyWhatChanged(t *testing.T) {
	g := shipyard(t)
	before, shifted, edited := g.files(), mast, sail
	shifted.At, edited.Shape = 9, 9
	g.write("source/ship.gltf", fixture.GLTF(hull, shifted, sail))
	g.sync()
	sameList(t, g.files().Diff(before), "content/ship/ship.scene.gres", "source/ship.gltf")

	// A part that is known to be older, as when it was left out of a commit, is mended.
	g.write("source/ship.gltf", fixture.GLTF(hull, shifted, edited))
	g.sync()
	after := g.files()
	g.write("content/ship/Sail.mesh.gres", []byte(before["content/ship/Sail.mesh.gres"]))
	g.sync()
	sameList(t, g.files().Diff(after))
}

func TestWhatIsSavedDuringAnImportIsNotOverwritten(t *testing.T) {
	g := shipyard(t)
	other := g.clone()
	other.do(other.set("source/wood.png", "usage=data"))
	g.write("source/wood.png", fixture.PNG(2))
	g.Progress = func(project.Progress) { g.write("content/wood.texture.gres", other.read("content/wood.texture.gres")) }
	changes, _ := g.try(g.paths())
	g.want(changes.Diagnostics, "project.changed", "content/wood.texture.gres")
	g.Progress = nil
	equal(t, len(changes.Updated)+len(g.sync().Updated), 1)
	equal(t, g.header("source/wood.png").Properties.Get("usage").Text, "data")
}

func TestAMaterialEditStaysOnItsFaces(t *testing.T) {
	g := newGame(t)
	export := func(materials ...int) *project.Changes {
		var primitives []string
		for _, m := range materials {
			primitives = append(primitives, fmt.Sprintf(`{"attributes": {"POSITION": %d}, "material": %d}`, 2*m, m))
		}
		own := []byte(`{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}`)
		g.write("source/a.gltf", bytes.Replace(fixture.GLTF(fixture.Object{Name: "Red"}, named(mast, "Blue"), named(sail, "Green")), own, []byte(strings.Join(primitives, ",")), 1))
		return g.sync()
	}
	const mesh = "content/a/Red.mesh.gres"
	wearing := func() (names []string) {
		for _, m := range g.header(mesh).Effective().Get("materials").Members {
			e, err := g.state().Resolve("", m.Value.Get("$ref").Text)
			fixture.Check(t, err)
			names = append(names, e.Name())
		}
		return names
	}
	export(0, 1)
	g.do(g.create("material", "Gold"))
	g.do(g.set(mesh, "materials.0=content/Gold.material.gres"))
	export(1, 0)
	sameList(t, wearing(), "Blue", "Gold")
	export(2, 0, 1)
	sameList(t, wearing(), "Green", "Gold", "Blue")
	g.want(export(1, 2).Diagnostics, "import.material", mesh)
	sameList(t, wearing(), "Blue", "Green")
	if slices.Contains(g.needs(mesh), "content/Gold.material.gres") {
		t.Error("an edit that has no effect makes its material ship")
	}
	export(2, 1)
	export(1, 0, 2)
	sameList(t, wearing(), "Blue", "Gold", "Green")
	equal(t, g.header(mesh).Properties.Get("displaced").IsZero(), true)
	export(1, 2)
	g.do(g.set(mesh, "materials="))
	export(0, 1, 2)
	sameList(t, wearing(), "Red", "Blue", "Green")
}

func TestAMergeOfTwoImportsLosesNeither(t *testing.T) {
	const mesh = "content/ship/Hull.mesh.gres"
	newHull, newSail := hull, sail
	newHull.Shape, newSail.Shape = 8, 9
	mine := shipyard(t)
	theirs := mine.clone()
	theirs.write("source/ship.gltf", fixture.GLTF(newHull, mast, sail))
	theirs.sync()
	mine.write("source/ship.gltf", fixture.GLTF(hull, mast, newSail))
	mine.sync()
	// Both changed the source and the scene, and the merge took mine of those.
	mine.write(mesh, theirs.read(mesh))
	mine.refuse(mine.paths(), "source.lags", mesh)
	mine.write("source/ship.gltf", fixture.GLTF(newHull, mast, newSail))
	mine.sync()
	equal(t, *mine.header(mesh).Payload, *theirs.header(mesh).Payload)
}
