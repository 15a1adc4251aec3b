package cook_test

import (
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/vfs"
)

// levels returns a game with two levels and a DLC, each a model with some images.
func levels(t *testing.T) *game {
	g := shipyard(t)
	for i, name := range []string{"stone", "moss", "sand"} {
		g.write("source/"+name+".png", fixture.PNG(10+i))
	}
	g.level("cave", "wood", "stone", "moss")
	g.level("keep", "stone")
	g.level("isle", "sand")
	g.sync()
	g.set("project", `packages=[{"name": "cave", "roots": ["source/cave.gltf"]}, {"name": "keep", "roots": ["source/keep.gltf"]},
		{"name": "isle", "roots": ["source/isle.gltf"], "optional": true}]`)
	return g
}

func (g *game) level(name string, images ...string) {
	var objects []fixture.Object
	for _, image := range images {
		objects = append(objects, fixture.Object{Name: image, Shape: int(image[1]) + int(name[0]), Image: image + ".png"})
	}
	g.write("source/"+name+".gltf", fixture.GLTF(objects...))
}

func (g *game) manifest() string {
	m, err := gpkg.ReadManifest(g.Abs("build/" + gpkg.ManifestName))
	fixture.Check(g.t, err)
	var lines []string
	for _, l := range m.Bundles {
		lines = append(lines, strings.ReplaceAll(fmt.Sprint(l.File, l.Needs), gpkg.Extension, ""))
	}
	return strings.Join(lines, " ")
}

func TestWhatPackagesShareGoesOnce(t *testing.T) {
	g := levels(t)
	g.cook()
	equal(t, g.manifest(), "game[] shared.cave+keep[] cave[game shared.cave+keep] keep[shared.cave+keep] isle[]")
	equal(t, holds(t, g.Abs("build/game.gpkg")), shipAssets)
	equal(t, holds(t, g.Abs("build/shared.cave+keep.gpkg")), "stone.texture@color.opaque")
	equal(t, holds(t, g.Abs("build/keep.gpkg")), "keep.scene stone.material stone.mesh")

	// A bundle that would not change is not written, and one that is no longer wanted goes.
	before, err := os.Stat(g.Abs("build/game.gpkg"))
	g.level("keep", "sand")
	g.cook()
	after, err2 := os.Stat(g.Abs("build/game.gpkg"))
	fixture.Check(t, errors.Join(err, err2))
	equal(t, os.SameFile(before, after), true)
	equal(t, g.manifest(), "game[] shared.keep+isle[] cave[game] keep[shared.keep+isle] isle[shared.keep+isle]")
	g.matchesClean(cook.Options{})

	g.remove("build/isle.gpkg")
	equal(t, strings.Contains(holds(t, g.Abs("build")), "isle.scene"), false)
	g.remove("build/cave.gpkg")
	if _, err := vfs.Open(g.Abs("build")); err == nil || !strings.Contains(err.Error(), "cave.gpkg") {
		t.Errorf("without a required bundle: %v", err)
	}
}

func TestASizeCapSplitsAPackage(t *testing.T) {
	g := levels(t)
	g.cook()
	whole := served(t, g.Abs("build"))
	g.set("project", "maxBundleSize=1 KiB")
	if result := g.cook(); len(result.Packages) < 7 || result.Cooked != 0 || served(t, g.Abs("build")).Diff(whole) != nil {
		t.Errorf("got %+v", result)
	}
	for name, data := range g.build() {
		if len(data) > 1024 && name != gpkg.ManifestName {
			t.Errorf("%s has %d bytes", name, len(data))
		}
	}
	g.matchesClean(cook.Options{})
}

// patch cooks against a release, and checks that the result serves what a fresh cook does.
func (g *game) patch(base string) *cook.Result {
	g.t.Helper()
	return g.patchWith(cook.Options{PatchFrom: base})
}

func (g *game) patchWith(options cook.Options) *cook.Result {
	g.t.Helper()
	result := g.cookWith(options)
	fresh := g.clone()
	options.PatchFrom = ""
	fresh.cookWith(options)
	if diff := served(g.t, g.Abs("build")).Diff(served(g.t, fresh.Abs("build"))); diff != nil {
		g.t.Fatalf("base and patch differ from a fresh cook at %v", diff)
	}
	// It must also start without any of what is optional.
	bare := g.release()
	m, err := gpkg.ReadManifest(filepath.Join(bare, gpkg.ManifestName))
	fixture.Check(g.t, err)
	for _, l := range m.Bundles {
		if l.Optional {
			fixture.Check(g.t, os.Remove(filepath.Join(bare, l.File)))
		}
	}
	served(g.t, bare)
	return result
}

func TestAPatchNeverMakesTheGameNeedADLC(t *testing.T) {
	g := levels(t)
	g.set("project", "roots=content/keep/stone.material.gres")
	g.cook()
	release := g.release()
	g.set("project", "roots=", `packages=[{"name": "isle", "roots": ["source/keep.gltf"], "optional": true}]`)
	g.set("content/keep/stone.material.gres", "normalTexture=source/spare.png")
	g.patch(release)
	fixture.Check(t, os.Remove(filepath.Join(release, "isle.gpkg")))
	g.fail(cook.Options{PatchFrom: release}, "cook.base", "isle.gpkg")
}

func TestOldBundlesGoEvenWhereTheManifestIsLost(t *testing.T) {
	g := levels(t)
	g.cook()
	release := g.release()
	g.write("source/wood.png", fixture.PNG(3))
	g.patch(release)
	g.write("build/mine.gpkg", []byte(g.build()["game.gpkg"]))
	fixture.Check(t, os.Remove(g.Abs("build/manifest.json")))
	fixture.Check(t, os.RemoveAll(g.Abs(".gibbon")))
	g.cook()
	fixture.Check(t, os.Remove(g.Abs("build/mine.gpkg"))) // A file that the user put there stays.
	g.matchesClean(cook.Options{})
}

func TestBasePlusPatchServesWhatAFreshCookDoes(t *testing.T) {
	g := levels(t)
	g.cook()
	first := g.release()
	g.write("source/wood.png", fixture.PNG(3))
	g.level("cave", "wood", "stone")
	g.level("keep", "stone", "sand")
	fixture.Check(t, g.mv("content/ship/Mast.mesh.gres", "content/pole"))
	g.set("project", "start="+mainScene, "roots=source/ship.gltf")
	result := g.patch(first)
	equal(t, strings.Join(result.Packages, " "), "build/game.patch1.gpkg build/cave.patch1.gpkg build/keep.patch1.gpkg build/shared.keep+isle.gpkg")
	// What shipped stays in its bundle, and a required level does not come to need the DLC.
	equal(t, strings.Contains(holds(t, g.Abs("build/isle.gpkg")), "sand.texture"), true)
	equal(t, strings.Contains(g.manifest(), "keep[shared.cave+keep shared.keep+isle]"), true)
	g.matchesClean(cook.Options{PatchFrom: first})

	second := g.release()
	g.write("source/sand.png", fixture.PNG(4))
	g.write("source/wood.png", fixture.PNG(1))
	equal(t, strings.Join(g.patch(second).Packages, " "), "build/game.patch2.gpkg build/isle.patch1.gpkg build/shared.keep+isle.patch1.gpkg")
	if _, err := vfs.Open(filepath.Join(first, "game.gpkg"), g.Abs("build/game.patch2.gpkg")); !errors.Is(err, gpkg.ErrWrongBase) {
		t.Errorf("a wrong base gave %v", err)
	}
	equal(t, len(g.patch(g.release()).Packages), 0)
	g.patch(first)
	g.cook()
	g.matchesClean(cook.Options{})
}

func TestAPatchsSizeFollowsTheEdit(t *testing.T) {
	g := newGame(t)
	for i := range 1500 {
		g.write(fmt.Sprintf("source/%d.png", i), fixture.PNG(i))
	}
	picture := fixture.Image(1, 1024, 1024)
	g.write("source/big.png", fixture.Encode(picture, png.NoCompression))
	options := cook.Options{All: true, Details: true}
	var stored int64
	for _, a := range g.cookWith(options).Assets {
		stored = max(stored, a.Stored)
	}
	options.PatchFrom = filepath.Join(g.release(), "game.gpkg")
	picture.Set(500, 500, color.White)
	g.write("source/big.png", fixture.Encode(picture, png.NoCompression))
	dot := g.cookWith(options).Bytes
	g.write("source/big.png", fixture.Encode(fixture.Image(2, 1024, 1024), png.NoCompression))
	result := g.cookWith(options)
	var now int64
	for _, a := range result.Assets {
		now = max(now, a.Stored)
	}
	t.Logf("a texture of %d bytes: one texel gives a patch of %d; another picture, of %d bytes, gives %d", stored, dot, now, result.Bytes)
	if dot > 64<<10 || result.Bytes > now+1024 {
		t.Error("a patch is too large")
	}
}

func TestAModHoldsOnlyWhatDiffers(t *testing.T) {
	g := shipyard(t)
	g.cook()
	release := g.release()
	g.fail(cook.Options{Base: g.Abs("build/game.gpkg")}, "cook.base", "replace the game")

	// The modder has one of the game's textures, and only the guid of its scene.
	mod := newGame(t)
	mod.write(wood, g.read(wood))
	mod.write("source/wood.png", fixture.PNG(7))
	ship := strings.Split(string(g.read("content/ship/ship.scene.gres")), `"`)[5]
	mod.write(mainScene, []byte(strings.Replace(string(mod.read(mainScene)), `"root"`, `"s": {"scene": {"$ref": "`+ship+`"}}, "root"`, 1)))
	mod.fail(cook.Options{}, "ref.dangling", ship)
	mod.cookWith(cook.Options{Base: release})
	equal(t, holds(t, mod.Abs("build")), "main.scene wood.texture@color.opaque")

	loose := t.TempDir()
	m, err := vfs.Open(mod.Abs("build"))
	fixture.Check(t, err)
	_, err = vfs.Unpack(t.Context(), m, disktest.Quick{}, loose)
	fixture.Check(t, errors.Join(err, m.Close()))
	for _, layer := range []string{mod.Abs("build"), loose} {
		equal(t, strings.Join(served(t, release, layer).Diff(served(t, release)), " "), mainScene+" content/wood.texture@color.opaque.gres")
	}

	g.cookWith(cook.Options{Base: release, All: true})
	equal(t, holds(t, g.Abs("build")), "main.scene spare.texture")
}

func TestAModCannotPutTheGamesTextureToAnotherUse(t *testing.T) {
	g := shipyard(t)
	g.cook()
	mod, guid := newGame(t), strings.Split(string(g.read(wood)), `"`)[5]
	mod.write("content/a.material.gres", []byte(`{"gres": 1, "guid": "00112233445566778899aabbccddeeff", "type": "material",
		"properties": {"normalTexture": {"texture": {"$ref": "`+guid+`"}}}}`))
	mod.fail(cook.Options{Base: g.release(), All: true}, "mod.variant", "as normal")
}

func TestPatchesTellEqualBundlesApart(t *testing.T) {
	g := levels(t)
	packages := func(roots string) {
		g.set("project", `packages=[{"name": "a", "roots": ["source/moss.png"]}, {"name": "b", "roots": ["source/moss.png"`+roots+`]}]`)
	}
	packages("")
	g.cook()
	packages(`, "source/sand.png"`)
	g.patch(g.release())
	packages(`, "source/sand.png", "source/stone.png"`)
	equal(t, strings.Join(g.patch(g.release()).Packages, " "), "build/b.patch2.gpkg")
}

func TestABudgetThatSelectsNothingSaysSo(t *testing.T) {
	g := shipyard(t)
	g.set("project", `budgets=[{"type": "textures", "max": "1 B"}]`)
	equal(t, g.cook().Diagnostics[0].Code, "budget.empty")
}
