package project_test

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
)

func Example() {
	dir, _ := os.MkdirTemp("", "game")
	defer os.RemoveAll(dir)
	p, _ := project.Init(dir, project.Options{}, project.InitOptions{})
	_ = os.WriteFile(p.Abs("source/rock.png"), fixture.PNG(1), 0o666)

	session, _ := p.Lock(context.Background())
	defer session.Close()
	changes, _ := session.Import(context.Background(), project.ImportOptions{})
	fmt.Println(changes.Added[0].Path)
	// Output: content/rock.texture.gres
}

func TestMovingKeepsGUIDsAndSettings(t *testing.T) {
	g := shipyard(t)
	gltf, bin := fixture.Model("raft.bin", named(mast, "Log"))
	g.write("source/raft.gltf", gltf)
	g.write("source/raft.bin", bin)
	g.sync()
	g.write(project.SettingsName, bytes.Replace(g.read(project.SettingsName), []byte("[]"), []byte(`["content/ship/*.mesh.gres", /* the planks */ "content/wood.texture.gres"]`), 1))
	before := g.guids()
	g.do(g.mv("content/ship", "content/fleet/flagship"))
	g.do(g.mv("content/wood.texture.gres", "content/fleet/oak"))
	g.do(g.mv("source/raft.gltf", "source/boats/"))
	g.do(g.mv("source/boats", "source/vessels"))
	g.rename("content/raft/Log.mesh.gres", "content/by hand.mesh.gres")
	equal(t, maps.Equal(g.guids(), before), true)
	sameList(t, g.state().Settings().Roots, "content/fleet/flagship/*.mesh.gres", "content/fleet/oak.texture.gres")
	equal(t, bytes.Contains(g.read(project.SettingsName), []byte("the planks")), true)
	equal(t, bytes.Equal(g.read("source/vessels/raft.bin"), bin), true)
	equal(t, g.sync().Imported, 0)
	g.sound()

	// Existing files never move, and new ones join them.
	g.write("source/ship.gltf", fixture.GLTF(hull, mast, sail, fixture.Object{Name: "Oar", Shape: 8}))
	equal(t, g.sync().Added[0].Path, "content/fleet/flagship/Oar.material.gres")
	g.want(g.do(g.mv("content/fleet/flagship/Oar.mesh.gres", "content")).Diagnostics, "root.lost")
}

func TestMovingASourceOutOfARootWarns(t *testing.T) {
	g := newGame(t)
	g.write("source/ui/wall.png", fixture.PNG(1))
	g.sync()
	g.do(g.set("project", "roots=source/ui/*.png"))
	g.want(g.do(g.mv("source/ui/wall.png", "source/x/wall.png")).Diagnostics, "root.lost")
}

func TestMovesThatWouldLoseSomethingAreRefused(t *testing.T) {
	g := shipyard(t)
	for _, c := range [][2]string{
		{"content/ship/Mast.mesh.gres", "content/ship/Sail"},
		{"content/ship/Mast.mesh.gres", "content/ship/sail"},
		{"content/ship/Mast.mesh.gres", "source/"},
		{"content/ship/Mast.mesh.gres", "../Mast"},
		{"content/ship/Mast.mesh.gres", "content/a:b"},
		{"content/ship/Mast.mesh.gres", "content/.hidden/Mast"},
		{"content/ship", "content/ship/inner"},
		{"source/wood.png", "source/ship.gltf"},
	} {
		g.refuse(g.mv(c[0], c[1]), "path.destination")
		g.refuse(g.cp(c[0], c[1]), "path.destination")
	}
	g.refuse(g.mv(project.SettingsName, "x"), "path.reserved")
	g.refuse(g.rm("content"), "path.reserved")
	g.do(g.mv("content/ship/Mast.mesh.gres", "content/ship/mast"))
}

func TestACopiedSourceIsANewOne(t *testing.T) {
	g := shipyard(t)
	changes := g.do(g.cp("source/ship.gltf", "source/twin.gltf"))
	equal(t, len(changes.Added), 7)
	sameList(t, g.needs("content/twin/Hull.mesh.gres"), "content/twin/Hull.material.gres", "content/wood.texture.gres")
	g.sound()
}

func TestRemovingRefusesWhatIsInUse(t *testing.T) {
	g := shipyard(t)
	g.refuse(g.rm("content/ship/Mast.mesh.gres"), "rm.used", "content/ship/ship.scene.gres")
	g.refuse(g.rm("source/wood.png"), "rm.used", "content/ship/Hull.material.gres")
	g.refuse(g.rm(mainScene), "rm.used", project.SettingsName)
	g.write("source/ship.blend", []byte("a day's work"))
	g.do(g.rm("source/ship.gltf", "source/wood.png"))
	sameList(t, g.resources())
	equal(t, len(fixture.Snapshot(t, g.Abs("source"))), 1)
}

func TestWhatWasRemovedDoesNotComeBack(t *testing.T) {
	g := shipyard(t)
	g.write("source/spare.png", fixture.PNG(5))
	g.sync()
	g.do(g.rm("content/spare.texture.gres", "content/ship/ship.scene.gres", "content/ship/Sail.mesh.gres"))
	before := g.resources()
	g = g.clone()
	equal(t, g.sync().Imported, 0)
	g.write("source/spare.png", fixture.PNG(6))
	g.write("source/ship.gltf", fixture.GLTF(named(sail, "Jib"), hull, mast))
	g.sync()
	g.do(g.paths("source"))
	g.do(g.paths("source/ship.gltf"))
	sameList(t, g.resources(), before...)
	g.sound()
	g.do(g.importing(project.ImportOptions{Paths: []string{g.Abs("source")}, Replace: true}))
	equal(t, len(g.resources()), len(before)+3)
	equal(t, len(g.state().Settings().Removed), 0)
}

func TestSet(t *testing.T) {
	g := shipyard(t)
	const material, mesh = "content/ship/Mast.material.gres", "content/ship/Mast.mesh.gres"
	before := g.files()
	g.do(g.set(material, "baseColor=1,0.5,0,1", "normalTexture=source/wood.png", "normalTexture.wrapU=clamp", "doubleSided=true", "extras.hp=5"))
	g.do(g.set(mesh, "materials.0=content/ship/Sail.material.gres"))
	equal(t, g.header(material).Properties.Get("baseColor").String(), "[1, 0.5, 0, 1]")
	sameList(t, g.needs(material), "content/wood.texture.gres")
	sameList(t, g.needs(mesh), "content/ship/Sail.material.gres")
	g.do(g.set(material, "baseColor=", "normalTexture=", "doubleSided=", "extras="))
	g.do(g.set(mesh, "materials="))
	sameList(t, g.files().Diff(before))

	g.do(g.set(mainScene, "nodes.S.scene=source/ship.gltf", "nodes.S/Mast.translation.1=3", "nodes.S/Mast.scale.2=4", "nodes.S/Mast.materials.0.to="+material))
	equal(t, fmt.Sprint(g.tree(mainScene)["/S/Mast"].Get("translation"), g.tree(mainScene)["/S/Mast"].Get("scale")), "[2, 3, 0] [1, 1, 4]")
	g.refuse(g.set(mainScene, "nodes.A.type=ligth"), "set.key", "light")
	g.refuse(g.set(material, "metallic=0", "roughness=7"), "resource.field", material, "roughness")
	g.refuse(g.set(material, "rougness=1"), "set.key", "roughness")
	g.refuse(g.set(material, "baseColorTexture="+mesh), "ref.type")
	g.refuse(g.set(mesh, "triangles=5"), "set.key", "fact")
	g.refuse(g.set(mainScene, "nodes.A.translaton=1 2 3"), "set.key")
	g.refuse(g.set(mainScene, "nodes.A.scene="+mainScene), "scene.cycle", mainScene)
	g.refuse(g.set("project", "start="+mesh), "ref.type")
	g.refuse(g.set("project", "maxBundleSize=big"), "resource.field", "maxBundleSize")
}

func TestSettingsFaultsNameTheirPlace(t *testing.T) {
	g := newGame(t)
	sound := string(g.read(project.SettingsName))
	for says, text := range map[string]string{
		"root: there is no such setting": strings.Replace(sound, "roots", "root", 1),
		"packages.0.rots":                strings.Replace(sound, "[]", `[], "packages": [{"name": "a", "rots": []}]`, 1),
		"must be a file name":            strings.Replace(sound, "[]", `[], "packages": [{"name": "../a"}]`, 1),
		"line 6":                         strings.Replace(sound, "[]", `[oops]`, 1),
	} {
		g.write(project.SettingsName, []byte(text))
		if _, err := g.Read(t.Context()); err == nil || !strings.Contains(err.Error(), project.SettingsName) || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func TestCheck(t *testing.T) {
	g := shipyard(t)
	g.do(g.create("scene", "a"))
	g.do(g.create("scene", "b"))
	g.do(g.set("content/a.scene.gres", "nodes.B.scene=content/b.scene.gres"))
	g.write("content/b.scene.gres", bytes.Replace(g.read("content/b.scene.gres"), []byte(`"root"`), []byte(`"x": {"scene": {"$ref": "`+g.header("content/a.scene.gres").GUID.String()+`"}}, "root"`), 1))
	if testenv.CaseMatters(t) {
		g.rename("content/ship/Sail.mesh.gres", "content/ship/mast.mesh.gres")
		g.rename("content/ship/Sail.material.gres", "content/Ship/Sail.material.gres")
		g.want(g.check(), "path.case", "content/ship/Mast.mesh.gres", "content/ship/mast.mesh.gres")
		g.want(g.check(), "path.case", "content/Ship", "content/ship")
	}
	g.remove("content/ship/Hull.mesh.gres")
	g.write("content/ship/Mast.material.gres", bytes.Replace(g.read("content/ship/Mast.material.gres"), []byte(`"imported"`), []byte(`"properties": {"x-mine": 1, "sheen": {"roughnes": 1}}, "imported"`), 1))
	problems := g.check()
	g.want(problems, "resource.unknown", "Mast.material.gres: sheen.roughnes", "roughness")
	g.want(problems, "scene.cycle", "content/a.scene.gres -> content/b.scene.gres -> content/a.scene.gres")
	g.want(problems, "ref.dangling", "content/ship/ship.scene.gres", "import source/ship.gltf")
	g.want(problems, "resource.unused", "content/wood.texture.gres")
	g.do(g.rm("content/a.scene.gres", "content/b.scene.gres"))
	g.do(g.fix())
	g.do(g.paths("source/ship.gltf"))
	g.sound()
}

func (g *game) git(args ...string) (string, error) {
	cmd := exec.CommandContext(g.t.Context(), testenv.Program(g.t, "git"), append([]string{"-C", g.Root, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (g *game) mustGit(commands ...string) {
	g.t.Helper()
	for _, command := range commands {
		if out, err := g.git(strings.Fields(command)...); err != nil {
			g.t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
}

// diverge commits one edit of the main scene on a branch and another on main, and merges.
func (g *game) diverge(theirs, mine []string) {
	g.t.Helper()
	g.mustGit("checkout -B theirs")
	g.do(g.set(mainScene, theirs...))
	g.mustGit("commit -am theirs", "checkout main")
	g.do(g.set(mainScene, mine...))
	g.mustGit("commit -am mine", "merge theirs")
}

func TestBranchesThatAddNodesMergeUnderPlainGit(t *testing.T) {
	g := shipyard(t)
	g.mustGit("init -b main", "add .", "commit -m start")
	// In an empty scene both insertions fall on the same line. Later ones fall anywhere.
	for round := range 5 {
		g.diverge([]string{fmt.Sprintf("nodes.Theirs%d.type=light", round)}, []string{fmt.Sprintf("nodes.Mine%d.order=1", round)})
		g.sound()
		equal(t, len(g.tree(mainScene)), 2*round+2)
	}

	g.diverge([]string{"nodes.Theirs0.intensity=5", "nodes.Theirs1=", "nodes.A.order=1"}, []string{"nodes.Mine0.order=3", "nodes.Mine1=", "nodes.B.order=1"})
	tree := g.tree(mainScene)
	equal(t, fmt.Sprint(len(tree), tree["/Theirs0"].Get("intensity"), tree["/Mine0"].Get("order"), tree["/Theirs1"], tree["/Mine1"]), "10 5 3 null null")

	// Two edits to one node cannot both hold, and neither is dropped in silence.
	g.diverge([]string{"nodes.Theirs0.intensity=100"}, []string{"nodes.Theirs0.intensity=200"})
	g.want(g.check(), "json.duplicate", mainScene, "merge")
}

func TestDeletingANodeReportsWhatOthersHungFromIt(t *testing.T) {
	const inner = "content/inner.scene.gres"
	g := shipyard(t)
	g.do(g.create("scene", "inner"))
	g.do(g.set(inner, "nodes.Ship.scene=source/ship.gltf", "nodes.Hull.hidden=true", "nodes.Flag.parent=Mast", "nodes.Pin.parent=Flag", "nodes.Stay.order=9"))
	g.do(g.set(mainScene, "nodes.Inner.scene="+inner, "nodes.Lamp.parent=Pin"))
	problems := g.do(g.set(inner, "nodes.Ship=")).Diagnostics
	g.want(problems, "scene.orphan", mainScene, "parent")
	equal(t, len(problems), 1)
	g.want(g.check(), "scene.orphan", mainScene)
	sameList(t, slices.Sorted(maps.Keys(g.tree(mainScene))), "/Inner", "/Inner/Lamp", "/Inner/Stay")

	// So it is where another branch added them.
	g.mustGit("init -b main", "add .", "commit -m start")
	g.diverge([]string{"nodes.Late.parent=Lamp"}, []string{"nodes.Lamp="})
	g.want(g.check(), "scene.orphan", mainScene, "Late")
}

func TestAnOverrideThatIsTakenBackStaysSoThroughAMerge(t *testing.T) {
	g := shipyard(t)
	g.do(g.set(mainScene, "nodes.Ship.scene=source/ship.gltf", "nodes.Hull.hidden=true", "nodes.Mast.hidden=true", "nodes.Sail.hidden=true"))
	g.mustGit("init -b main", "add .", "commit -m start")
	// Whatever their order, one of theirs lies next to mine.
	g.diverge([]string{"nodes.Hull.hidden=", "nodes.Sail.hidden="}, []string{"nodes.Mast="})
	for name, node := range g.tree(mainScene) {
		if !node.Get("hidden").IsZero() {
			t.Errorf("%s is hidden again", name)
		}
	}
	g.do(g.set("source/ship.gltf", "nodes.Hull.hidden=true", "nodes.Sail.hidden=true", "nodes.Sail.hidden="))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast))
	equal(t, len(g.sync().Diagnostics), 0)
	equal(t, len(g.tree("source/ship.gltf")), 2)
}

func TestARecordThatGitMergedIsNotBelieved(t *testing.T) {
	const source, scene = "source/ship.gltf", "content/ship/ship.scene.gres"
	newHull, newSail := hull, sail
	newHull.Shape, newSail.Shape = 8, 9
	g := shipyard(t)
	theirs := g.clone()
	theirs.write(source, fixture.GLTF(newHull, mast, sail))
	theirs.sync()
	g.write(source, fixture.GLTF(hull, mast, newSail))
	g.sync()
	// Git takes their new resources, and adds the lines that list them to the record.
	h := g.header(scene)
	for _, name := range []string{"content/ship/Hull.mesh.gres", "content/ship/Hull.material.gres"} {
		g.write(name, theirs.read(name))
		h.Origin.Parts = append(h.Origin.Parts, theirs.header(name).Origin.Part)
	}
	slices.Sort(h.Origin.Parts)
	text, err := h.Marshal()
	fixture.Check(t, err)
	g.write(scene, text)

	g.refuse(g.paths(), "source.lags", "content/ship/Hull.")
	absent := g.clone()
	absent.remove(source)
	absent.want(absent.check(), "source.mixed", scene, "merge")
	g.write(source, fixture.GLTF(newHull, mast, newSail))
	g.sync()
	g.sound()
}

func TestGitOnWindowsLeavesPayloadsAlone(t *testing.T) {
	g := shipyard(t)
	before := g.files()
	g.mustGit("init", "config core.autocrlf true", "add .", "commit -m start")
	g.remove("content")
	g.remove("source")
	g.mustGit("checkout .")
	sameList(t, g.files().Diff(before), "source/ship.gltf")
	equal(t, g.sync().Imported, 0)
}

func TestRemovingFollowsNoLinkOutOfTheProject(t *testing.T) {
	g, shared := newGame(t), t.TempDir()
	fixture.Files{"a.png": string(fixture.PNG(1))}.Restore(t, shared)
	testenv.Symlink(t, shared, g.Abs("source/art"))
	g.sync()
	g.want(g.do(g.rm("source/art/a.png")).Diagnostics, "rm.kept")
	g.sync()
	sameList(t, g.resources())
	equal(t, len(fixture.Snapshot(t, shared)), 1)
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	g := shipyard(t)
	fixture.Check(t, os.Chmod(g.Abs("content/ship/ship.scene.gres"), 0o444))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast))
	g.refuse(g.paths(), "io", "ship.scene.gres", "read-only")
	g.want(g.check(), "source.stale")
}

func TestAReadOnlyFileIsNotDeletedByAnImportAndStopsNoOtherSource(t *testing.T) {
	g := newGame(t)
	g.write("source/wood.png", fixture.PNG(1))
	g.write("source/ship.gltf", fixture.GLTF(hull, mast))
	g.sync()
	locked := g.Abs("content/ship/" + mast.Name + ".mesh.gres")
	fixture.Check(t, os.Chmod(locked, 0o444))
	g.write("source/ship.gltf", fixture.GLTF(hull))
	g.write("source/flag.png", fixture.PNG(5))
	before := g.files()
	changes, _ := g.try(g.paths())
	g.want(changes.Diagnostics, "io", "source/ship.gltf", mast.Name+".mesh.gres", "read-only")
	sameList(t, g.files().Diff(before), "content/flag.texture.gres")
	fixture.Check(t, os.Chmod(locked, 0o644))
	equal(t, g.sync().Imported, 1)
}
