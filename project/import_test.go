package project_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"

func TestWhereSourcesGo(t *testing.T) {
	if !testenv.CaseMatters(t) {
		t.Skip("this system cannot hold the sources' names")
	}
	g := newGame(t)
	for i, name := range []string{"a/c.png", "a/c.JPG", "A/d.png", `a/what?: "it".png`, "con.png", "e\u0301.png", "a/c.texture.png"} {
		g.write("source/"+name, fixture.PNG(i))
	}
	g.write("source/a/c.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>`))
	g.write("source/a/b.gltf", fixture.GLTF(mast, named(sail, "mast")))
	g.write("source/a/b.GLTF", fixture.GLTF(named(mast, "../../up")))
	g.write("source/a/notes.txt", []byte("not an asset"))
	equal(t, g.sync().Imported, 10)
	got := strings.Join(g.resources(), "\n")
	for _, name := range []string{"A/c.texture", "A/c.icon", "A/d.texture", "A/what__ _it_.texture", "_con.texture", "é.texture", "A/b/b.scene", "A/b/_.._up.mesh"} {
		if !strings.Contains(got, "content/"+name+".gres") {
			t.Errorf("no %s among\n%s", name, got)
		}
	}
	equal(t, len(g.resources()), 16)
	g.sound()
	equal(t, g.sync().Imported, 0)
}

func TestOneBadSourceStopsNoOther(t *testing.T) {
	g := newGame(t)
	g.write("source/cut.png", fixture.PNG(1)[:60])
	g.write("source/empty.png", nil)
	g.write("source/good.png", fixture.PNG(2))
	g.write("source/lfs.png", []byte(lfsPointer))
	g.write("source/merged.gltf", []byte("{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}\n"))
	g.write("source/nan.gltf", bytes.Replace(fixture.GLTF(mast), []byte("[2, 0, 0]"), []byte("[null, 0, 0]"), 1))
	g.write("source/self.png", fixture.GLTF(fixture.Object{Image: "self.png"}))
	g.write("source/uses.gltf", fixture.GLTF(fixture.Object{Image: "cut.png"}))
	changes, err := g.try(g.paths())
	equal(t, err == nil, false)
	g.want(changes.Diagnostics, "source.empty", "source/empty.png")
	g.want(changes.Diagnostics, "vcs.lfs", "source/lfs.png", "git lfs pull")
	g.want(changes.Diagnostics, "vcs.conflict", "source/merged.gltf", "line 2")
	g.want(changes.Diagnostics, "import.image", "source/uses.gltf", "cut.png")
	g.want(changes.Diagnostics, "gltf.invalid", "source/nan.gltf", "translation", "null")
	equal(t, len(changes.Diagnostics), 7)
	sameList(t, g.resources(), "content/good.texture.gres")
}

func TestAnLFSPointerCountsAsAbsent(t *testing.T) {
	g := newGame(t)
	gltf, bin := fixture.Model("a.bin", hull)
	g.write("source/a.gltf", gltf)
	g.write("source/a.bin", bin)
	g.write("source/wood.png", fixture.PNG(1))
	g.sync()
	g.write("source/a.bin", []byte(lfsPointer))
	g.write("source/wood.png", []byte(lfsPointer))
	equal(t, g.sync().Imported, 0)
	g.sound()
	g.refuse(g.paths("source/a.gltf"), "vcs.lfs", "source/a.bin")
}

func TestLineEndsChangeNothing(t *testing.T) {
	g := shipyard(t)
	content := func() string {
		s := g.state()
		return fmt.Sprint(s.Index.At("content/ship/ship.scene.gres").Content(), s.Index.At("content/ship/Hull.material.gres").Content())
	}
	before := content()
	for _, name := range []string{"source/ship.gltf", "content/ship/ship.scene.gres", "content/ship/Hull.material.gres", project.SettingsName} {
		g.write(name, bytes.ReplaceAll(g.read(name), []byte("\n"), []byte("\r\n")))
	}
	equal(t, g.sync().Imported, 0)
	equal(t, content(), before)
}

func TestAChangedBufferIsNoticed(t *testing.T) {
	g := newGame(t)
	gltf, bin := fixture.Model("../data/a.bin", mast)
	g.write("source/m/a.gltf", gltf)
	g.write("source/data/a.bin", bin)
	g.sync()
	bin[3] = 0x3f
	g.write("source/data/a.bin", bin)
	g.want(g.check(), "source.stale", "source/m/a.gltf")
	g.refuse(g.importing(project.ImportOptions{Frozen: true}), "cook.frozen", "source/m/a.gltf")
	equal(t, g.sync().Imported, 1)
}

func TestAnImageIsFoundWhateverItsCaseOrSlashes(t *testing.T) {
	g := newGame(t)
	g.write("source/Textures/Wood.png", fixture.PNG(1))
	g.write("source/a.gltf", fixture.GLTF(fixture.Object{Name: "A", Image: `textures\WOOD.PNG`}))
	g.write("source/b/b.gltf", fixture.GLTF(fixture.Object{Name: "B", Image: "../Textures/Wood.png"}))
	g.do(g.paths("source/a.gltf", "source/b"))
	sameList(t, g.needs("content/a/A.material.gres"), "content/Textures/Wood.texture.gres")
	sameList(t, g.needs("content/b/b/B.material.gres"), "content/Textures/Wood.texture.gres")
	equal(t, g.sync().Imported, 0)
}

func TestAPathInAnotherCaseIsTheSameFileOrNone(t *testing.T) {
	g, outside := shipyard(t), t.TempDir()
	before := g.files()
	if testenv.CaseMatters(t) {
		g.refuse(g.paths("source/SHIP.gltf"), "io")
		g.refuse(g.rm("source/WOOD.png"), "ref.unknown")
		return
	}
	g.do(g.paths("Source/SHIP.gltf"))
	for _, used := range []string{"source/WOOD.png", "content/WOOD.texture.gres"} {
		if _, err := g.try(g.rm(used)); err == nil || !strings.Contains(err.Error(), "Hull.material.gres") {
			t.Errorf("removing %s gave %v", used, err)
		}
	}
	sameList(t, g.files().Diff(before))
	g.do(g.mv("source/SHIP.gltf", "source/boat.gltf"))
	equal(t, g.header("content/ship/ship.scene.gres").Origin.Source, "source/boat.gltf")
	g.do(g.mv("content/ship", "content/Ship"))
	fixture.Write(t, filepath.Join(outside, "probe/a"), nil)
	fixture.Check(t, os.Rename(filepath.Join(outside, "probe"), filepath.Join(outside, "Probe")))
	respells := fixture.Snapshot(t, outside).Diff(fixture.Files{"Probe/a": ""}) == nil // Wine does not.
	equal(t, g.state().Index.At("content/Ship/ship.scene.gres") != nil, respells)
	g.sound()

	fixture.Files{"Wood.png": string(fixture.PNG(3)), "model/a.gltf": string(fixture.GLTF(fixture.Object{Image: "../WOOD.png"}))}.Restore(t, outside)
	g.want(g.do(g.paths(filepath.Join(outside, "model/a.gltf"))).Diagnostics, "import.reach", "Wood.png")
}

func TestAModelFollowsTheImageThatItNames(t *testing.T) {
	g := shipyard(t)
	g.do(g.mv("source/wood.png", "source/old.png"))
	g.write("source/wood.png", fixture.PNG(2))
	g.sync()
	equal(t, g.header("content/ship/Hull.material.gres").Effective().Get("baseColorTexture", "texture", "$ref").Text, g.header("source/wood.png").GUID.String())
	g.sound()
}

func TestWhatAModelMayReach(t *testing.T) {
	outside := t.TempDir()
	_, bin := fixture.Model("", mast)
	fixture.Files{"secret.bin": string(bin), "shared.png": string(fixture.PNG(1)), "secret.png": "a password"}.Restore(t, outside)
	fixture.Check(t, os.Mkdir(filepath.Join(outside, "model"), 0o777))
	for link, target := range map[string]string{"link.bin": "../secret.bin", "link.png": "../shared.png"} {
		testenv.Symlink(t, target, filepath.Join(outside, "model", link))
	}
	g, file := newGame(t), filepath.Join(outside, "model/a.gltf")
	for _, uri := range []string{"../secret.bin", "link.bin", filepath.Join(outside, "secret.bin"), "file:///secret.bin", "https://example.invalid/a.bin", `C:\a.bin`} {
		gltf, _ := fixture.Model(uri, mast)
		fixture.Write(t, file, gltf)
		if _, err := g.try(g.paths(file)); err == nil || !strings.Contains(err.Error(), "a.gltf") {
			t.Errorf("the buffer %s gave %v", uri, err)
		}
	}
	for _, uri := range []string{"../secret.png", "../secret.bin", "link.png", filepath.Join(outside, "shared.png"), "a.gltf"} {
		fixture.Write(t, file, fixture.GLTF(fixture.Object{Image: uri}))
		if _, err := g.try(g.paths(file)); err == nil {
			t.Errorf("the image %s was taken", uri)
		}
	}
	sameList(t, g.resources())
	fixture.Write(t, file, fixture.GLTF(fixture.Object{Image: "../shared.png"}))
	g.want(g.do(g.paths(file)).Diagnostics, "import.reach", "shared.png")
}

func TestSourcesOutsideTheProject(t *testing.T) {
	g, outside := newGame(t), t.TempDir()
	first, second := filepath.Join(outside, "one/scene.gltf"), filepath.Join(outside, "two/scene.gltf")
	for i, file := range []string{first, second} {
		fixture.Write(t, file, fixture.GLTF(fixture.Object{Name: "Thing", Shape: i, Image: "textures/base.png"}))
		fixture.Write(t, filepath.Join(filepath.Dir(file), "textures/base.png"), fixture.PNG(i))
	}
	g.do(g.paths(first))
	for name, data := range g.files() {
		if strings.Contains(data, outside) {
			t.Errorf("%s says where the source lies", name)
		}
	}
	g.refuse(g.paths(second), "import.clash", "--to", "--replace")
	other := g.clone()
	equal(t, len(other.do(other.paths(first)).Added), 0)
	if changes := other.do(other.importing(project.ImportOptions{Paths: []string{second}, Replace: true})); changes.Added != nil {
		t.Errorf("replacing added %v", changes.Added)
	}
	equal(t, other.header("content/scene/textures/base.texture.gres").Payload.Hash, resource.HashOf(fixture.PNG(1)))

	g.do(g.importing(project.ImportOptions{Paths: []string{second}, To: "content/props"}))
	sameList(t, g.needs("content/props/scene/Thing.material.gres"), "content/props/scene/textures/base.texture.gres")
	fixture.Write(t, second, fixture.GLTF(fixture.Object{Name: "Thing", Shape: 5, Image: "textures/base.png"}))
	if changes := g.do(g.paths(second)); changes.Added != nil || !strings.HasPrefix(changes.Updated[0].Path, "content/props/") {
		t.Errorf("importing it again gave %+v", changes)
	}
	g.refuse(g.importing(project.ImportOptions{Paths: []string{second}, To: "../up"}), "import.destination")
}

func TestSettingsComeFromRulesThenTheCommandLineThenEdits(t *testing.T) {
	g := shipyard(t)
	usage := func() string { return g.header("source/wood.png").Effective().Get("usage").Text }
	given := func(key, value string) operation {
		return g.importing(project.ImportOptions{Paths: []string{g.Abs("source/wood.png")}, Set: resource.Value{}.With(key, resource.Text(value))})
	}
	g.do(g.set("project", `import=[{"match": "source/**/*.png", "set": {"usage": "data", "compress": false}}]`))
	equal(t, g.sync().Imported, 0)
	equal(t, usage(), "data")
	g.do(given("usage", "normal"))
	g.write("source/wood.png", fixture.PNG(2))
	g.sync()
	equal(t, usage(), "normal")
	g.do(g.set("source/wood.png", "usage=ui"))
	g.write("source/wood.png", fixture.PNG(3))
	g.sync()
	equal(t, usage(), "ui")
	g.do(given("usage", "gray"))
	equal(t, usage(), "gray")
	g.refuse(given("usage", "shiny"), "import.setting", "shiny")
	g.refuse(given("colour", "red"), "import.setting", "colour")
	g.refuse(given("width", "64"), "import.setting", "does not apply")

	// Rules reach resources whose sources are not here.
	g.do(given("usage", ""))
	g.remove("source")
	g.do(g.set("project", "import="))
	g.sync()
	equal(t, usage(), "")
	g.do(g.set("source/ship.gltf", "lods=0"))
	equal(t, g.header("content/ship/Sail.mesh.gres").Effective().Get("lods").Text, "0")
}

func TestARuleMapsMaterialsToASharedOne(t *testing.T) {
	g := shipyard(t)
	g.do(g.create("material", "shared/Canvas"))
	g.do(g.set("project", `import=[{"match": "**/*.gltf", "materials": {"Sail": "content/shared/Canvas.material.gres"}}]`))
	g.write("source/raft.gltf", fixture.GLTF(sail))
	g.sync()
	g.do(g.mv("content/shared", "content/common"))
	equal(t, len(g.sync().Updated), 0)
	sameList(t, g.needs("content/ship/Sail.mesh.gres"), "content/common/Canvas.material.gres")
	sameList(t, g.needs("content/raft/Sail.mesh.gres"), "content/common/Canvas.material.gres")
	g.refuse(g.rm("content/common"), "rm.used", project.SettingsName)
}

func TestImportingAgainMendsADamagedResource(t *testing.T) {
	for what, damage := range map[string]func([]byte) []byte{
		"cut":     func(data []byte) []byte { return data[:len(data)-5] },
		"flipped": func(data []byte) []byte { return append(data[:len(data)-1], ^data[len(data)-1]) },
	} {
		g := shipyard(t)
		g.do(g.set("source/wood.png", "usage=data"))
		before := g.files()
		g.write("content/wood.texture.gres", damage(g.read("content/wood.texture.gres")))
		g.want(g.check(), "resource.damaged", "content/wood.texture.gres")
		g.do(g.paths("source/wood.png"))
		if diff := g.files().Diff(before); diff != nil {
			t.Errorf("%s: %v differ", what, diff)
		}
	}
	g := shipyard(t)
	g.write("content/wood.texture.gres", []byte(lfsPointer))
	g.refuse(g.paths(), "vcs.lfs", "content/wood.texture.gres")
	g.write("content/wood.texture.gres", []byte("version https://git-lfs.github.com/spec/v1\n<<<<<<< HEAD\nsize 1\n=======\nsize 2\n>>>>>>> other\n"))
	g.refuse(g.paths(), "vcs.conflict", "content/wood.texture.gres", "--ours")
}

func TestComposedAndDecomposedAccentsAreOneName(t *testing.T) {
	const composed, decomposed = "source/caf\u00e9.png", "source/cafe\u0301.png"
	g := newGame(t)
	g.write(decomposed, fixture.PNG(1))
	guid := g.sync().Added[0].GUID
	g.rename(decomposed, composed)
	g.do(g.importing(project.ImportOptions{Frozen: true}))
	g.write(composed, fixture.PNG(2))
	equal(t, g.sync().Updated[0].GUID, guid)
	equal(t, g.header(composed).GUID, guid)
}

func TestFormatsThatAreNotImportedAreMentioned(t *testing.T) {
	g := newGame(t)
	g.write("source/ship.FBX", []byte("x"))
	g.write("source/ship.blend", []byte("x"))
	g.want(g.sync().Diagnostics, "import.foreign", "source/ship.FBX: it is skipped")
}
