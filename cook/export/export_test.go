package export

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// A game is a project whose start scene is a model, and the options to export it.
type game struct {
	*testing.T
	*project.Project
	options Options
}

func newGame(t *testing.T) *game {
	t.Helper()
	p, err := project.Init(t.TempDir(), project.Options{Disk: disktest.Quick{}}, project.InitOptions{})
	fixture.Check(t, err)
	g := &game{t, p, Options{Out: filepath.Join(t.TempDir(), "out"), Headless: true}}
	g.options.Cook.Cache = cache.New(t.TempDir())
	fixture.Write(t, p.Abs("source/ship.gltf"), fixture.GLTF(fixture.Object{Name: "Hull"}))
	g.settings(`"name": "Bäume: 2", "start": "source/ship.gltf"`)
	return g
}

// newDraft returns a game whose player is just some program.
func newDraft(t *testing.T) *game {
	g := newGame(t)
	g.options.Player = filepath.Join(t.TempDir(), "player")
	fixture.Write(t, g.options.Player, fixture.Read(t, testenv.Program(t, "whoami")))
	fixture.Write(t, NoticesOf(g.options.Player), []byte("notices"))
	return g
}

var program = Host().Program("Bäume_ 2")

func (g *game) settings(members string) {
	fixture.Write(g, g.Abs(project.SettingsName), fmt.Appendf(nil, `{"gibbon": 1, "id": "00112233445566778899aabbccddeeff", %s}`, members))
}

func (g *game) out(name string) string { return filepath.Join(g.options.Out, name) }

func (g *game) exported() fixture.Files { return fixture.Snapshot(g, g.options.Out, ".gibbon-stage") }

func (g *game) export() *Result {
	g.Helper()
	result, err := Run(g.Context(), g.Project, g.options)
	fixture.Check(g, err)
	return result
}

// refused exports, and wants an error with all of parts, and the folder as it was.
func (g *game) refused(o Options, parts ...string) {
	g.Helper()
	before := g.exported()
	result, err := Run(g.Context(), g.Project, o)
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || result.Executable != "" {
			g.Errorf("the error %v does not mention %q", err, part)
		}
	}
	if changed := g.exported().Diff(before); len(changed) > 0 {
		g.Errorf("a failed export changed %q", changed)
	}
}

func (g *game) holds(want ...string) {
	g.Helper()
	want = append(want, recordName, NoticesName, "game.gpkg", gpkg.ManifestName)
	if got := slices.Sorted(maps.Keys(g.exported())); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		g.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyItsOwnFilesAreReplacedOrRemoved(t *testing.T) {
	g := newDraft(t)
	libraries := g.Abs(LibrariesDir + "/" + Host().String())
	for _, name := range []string{"deep/down/a.txt", "b.txt", ".DS_Store"} {
		fixture.Write(t, filepath.Join(libraries, name), []byte(name))
	}
	fixture.Write(t, g.out("save.dat"), []byte("mine"))
	fixture.Write(t, g.out(gpkg.ManifestName), []byte("another program's"))
	g.refused(g.options, gpkg.ManifestName, "not one that an export left")
	fixture.Check(t, os.Remove(g.out(gpkg.ManifestName)))
	g.export()
	g.holds(program, "save.dat", "deep/down/a.txt", "b.txt")

	fixture.Write(t, g.out("b.txt"), []byte("edited since"))
	g.refused(g.options, "b.txt")
	fixture.Check(t, os.RemoveAll(libraries))
	g.settings(`"name": "renamed", "start": "source/ship.gltf"`)
	g.export()
	if g.holds(Host().Program("renamed"), "save.dat", "b.txt"); g.exported()["save.dat"] != "mine" {
		t.Error("the user's file changed")
	}
	if _, err := os.Stat(g.out("deep")); err == nil {
		t.Error("an emptied folder stayed")
	}
}

func TestARecordCannotReachOutside(t *testing.T) {
	g := newDraft(t)
	g.export()
	outside := filepath.Join(filepath.Dir(g.options.Out), NoticesName)
	fixture.Write(t, outside, []byte("notices"))
	fixture.Write(t, g.out(recordName), []byte(strings.Replace(g.exported()[recordName], `"`+NoticesName, `"../`+NoticesName, 1)))
	g.export()
	fixture.Read(t, outside)
}

func TestFailuresSayWhyAndLeaveThePreviousExport(t *testing.T) {
	g := newDraft(t)
	t.Setenv("GIBBON_HOME", t.TempDir())
	g.export()
	fixture.Write(t, g.Abs("source/ship.gltf"), fixture.GLTF(fixture.Object{Name: "Mast"}))
	wrong := t.TempDir()
	fixture.Write(t, filepath.Join(wrong, "SDL3.dll"), fixture.Read(t, g.options.Player))
	for want, change := range map[string]func(*Options){
		"SDL3.dll is missing":                    func(o *Options) { o.OS, o.Headless = "windows", false },
		"libSDL3.0.dylib|libMoltenVK.dylib":      func(o *Options) { o.OS, o.Headless = "macos", false },
		"gibbon setup sdl3":                      func(o *Options) { o.OS, o.Arch, o.Headless = "linux", "x86_64", false },
		"linux-arm64 needs SDL3":                 func(o *Options) { o.OS, o.Arch, o.Headless = "linux", "arm64", false },
		"SDL3.dll|not a library for windows":     func(o *Options) { o.OS, o.Arch, o.Headless, o.Libraries = "windows", "arm64", false, wrong },
		"not a program for windows-arm64":        func(o *Options) { o.OS, o.Arch = "windows", "arm64" },
		"nowhere":                                func(o *Options) { o.Libraries = "nowhere" },
		"absent":                                 func(o *Options) { o.Player = "absent" },
		"amiga|linux, windows, macos":            func(o *Options) { o.OS = "amiga" },
		"the project itself uses this folder":    func(o *Options) { o.Out = g.Abs("content/out") },
		"build: the project itself uses this":    func(o *Options) { o.Out = g.Abs("build") },
		"Build: the project itself uses this":    func(o *Options) { o.Out = g.Abs("Build") },
		"this is a file, and an export is a fol": func(o *Options) { o.Out = o.Player },
	} {
		o := g.options
		change(&o)
		g.refused(o, strings.Split(want, "|")...)
	}
	g.settings(`"name": "Clash", "start": "source/ship.gltf"`)
	clashing := g.options
	clashing.Libraries = t.TempDir()
	fixture.Write(t, filepath.Join(clashing.Libraries, Host().Program("clash")), nil)
	g.refused(clashing, "would hold both")
	g.settings(`"name": "a"`)
	g.refused(g.options, "no start scene")
	g.settings(`"start": "source/ship.gltf"`)

	before := g.exported()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := g.options
	o.Log = func(line string) {
		if strings.HasPrefix(line, "copied") {
			cancel()
		}
	}
	if _, err := Run(ctx, g.Project, o); !errors.Is(err, context.Canceled) || len(g.exported().Diff(before)) > 0 {
		t.Errorf("cancelling gave %v and changed %q", err, g.exported().Diff(before))
	}
	fixture.Write(t, g.Abs("source/ship.gltf"), []byte("{"))
	g.refused(g.options, "ship.gltf")
}

func TestAFaultAtAnyWriteLeavesTheOldExportOrTheNew(t *testing.T) {
	g := newDraft(t)
	g.export()
	old := g.exported()
	fixture.Write(t, g.Abs("source/ship.gltf"), fixture.GLTF(fixture.Object{Name: "Mast"}))
	g.settings(`"name": "renamed", "start": "source/ship.gltf"`)
	g.export()
	fresh := g.exported()
	for _, fault := range []disktest.Fault{disktest.Full, disktest.Crash} {
		for at, struck := 0, true; struck; at++ {
			fixture.Check(t, os.RemoveAll(g.options.Out))
			for name, data := range old {
				fixture.Write(t, g.out(name), []byte(data))
			}
			d := disktest.New(t, fault, at)
			g.Disk = d
			_, err := Run(t.Context(), g.Project, g.options)
			struck = d.Struck()
			d.Restart()
			fixture.Check(t, gpkg.BuildArea(disktest.Quick{}, g.options.Out).Recover())
			if got := g.exported(); len(got.Diff(fresh)) > 0 && (err == nil || len(got.Diff(old)) > 0) {
				t.Fatalf("%s at %d (%v): %q differ from the old export and %q from the new", fault, at, err, got.Diff(old), got.Diff(fresh))
			}
		}
	}
}

func TestTheStockPlayerIsRefusedForComponentsThatItLacks(t *testing.T) {
	g := newGame(t)
	resource.RegisterNode[struct{ Text string }](g.Registry, "greeter")
	fixture.Check(t, os.Mkdir(g.options.Out, 0o777))
	g.refused(g.options, `"greeter"`, "gibbon set project player=")
}
