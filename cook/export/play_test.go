package export

import (
	"bytes"
	"debug/pe"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

// build gives the game a stock player for a system, as an export would build it.
func (g *game) build(system string) {
	g.Helper()
	target, err := ParseTarget(system, "")
	fixture.Check(g, err)
	g.options.OS, g.options.Player = system, filepath.Join(g.TempDir(), "player")
	fixture.Check(g, Build(g.Context(), target, testenv.Root(), "./cmd/"+PlayerName, g.options.Player))
}

// moveAway moves the export, deletes the project, and returns the export's folder.
func (g *game) moveAway() string {
	g.Helper()
	dir := filepath.Join(g.TempDir(), "some where")
	fixture.Check(g, os.Rename(g.options.Out, dir))
	fixture.Check(g, os.RemoveAll(g.Root))
	return dir
}

func (g *game) run(env []string, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(g.Context(), program, args...)
	cmd.Dir, cmd.Env = g.TempDir(), env
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func checkSize(t *testing.T, size int) {
	t.Helper()
	if t.Logf("the stripped player takes %d bytes", size); size == 0 || size >= 15_000_000 {
		t.Error("it must stay under 15 MB")
	}
}

func TestEveryReleasedPlayerIsSmall(t *testing.T) {
	testenv.Sweep(t)
	for _, target := range []Target{{GOOS: "windows", GOARCH: "amd64"}, {GOOS: "darwin", GOARCH: "amd64"}, {GOOS: "darwin", GOARCH: "arm64"}, {GOOS: "linux", GOARCH: "arm64"}} {
		t.Run(target.String(), func(t *testing.T) {
			player := filepath.Join(t.TempDir(), "player")
			fixture.Check(t, Build(t.Context(), target, testenv.Root(), "./cmd/"+PlayerName, player))
			checkSize(t, len(fixture.Read(t, player)))
		})
	}
}

func TestAnExportPlaysElsewhereWithoutItsProject(t *testing.T) {
	testenv.UseAddOns(t)
	g := newGame(t)
	g.build("")
	g.options.Headless = false
	if result := g.export(); len(result.Diagnostics) > 0 {
		t.Errorf("the export says %v", result.Diagnostics)
	}
	files := g.exported()
	home, _ := os.UserHomeDir()
	for name, data := range files {
		for _, path := range []string{testenv.Root(), g.Root, filepath.Join(home, "go"), "/pkg/mod/"} {
			if strings.Contains(data, path) {
				t.Errorf("%s holds the path %s", name, path)
			}
		}
	}
	for _, part := range []string{"The Go Authors", "ebitengine/purego", "Apache License", "libiconv 1.18: LGPL"} {
		if !strings.Contains(files[NoticesName], part) {
			t.Errorf("the notices lack %q", part)
		}
	}
	if !strings.Contains(files["addons/sdl3-"+addon.Version("sdl3")+"/LICENSE-libiconv.txt"], "LESSER GENERAL PUBLIC LICENSE") {
		t.Error("libiconv ships without its licence")
	}
	checkSize(t, len(files[program]))
	if strings.Contains(files[program], "#extension GL_GOOGLE_include_directive") {
		t.Error("the player holds the engine's GLSL")
	}

	// No add-on of the user's, and in a window, so that it needs those that it carries.
	dir, gibbonHome := g.moveAway(), t.TempDir()
	env := append(rendertest.Env(t), "GIBBON_HOME="+gibbonHome, "DISPLAY="+rendertest.Display(t))
	if out, err := g.run(env, filepath.Join(dir, program), "--frames", "2", "--size", "64x48"); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	if left := fixture.Snapshot(t, gibbonHome, "pipelines"); len(left) > 0 {
		t.Errorf("a run that ended well left %q", left.Diff(nil))
	}
}

func TestAGamesOwnPlayerIsBuiltAndReportsItsCrash(t *testing.T) {
	testenv.Program(t, "go")
	g := newGame(t)
	own, err := filepath.Rel(g.Root, filepath.Join(testenv.Root(), "cook", "export", "testdata", "own"))
	if err != nil {
		testenv.Missing(t, "a temporary folder on the drive of the source")
	}
	for i, name := range []string{"calm", "wild"} {
		fixture.Write(t, g.Abs("content/"+name+".scene.gres"), fmt.Appendf(nil, `{"gres": 1, "guid": "%032d", "type": "scene", "properties":
			{"nodes": {"a": {"type": "greeter", "text": "hello from %s", "crash": %t}}}}`, i+1, name, i == 1))
	}
	const start = `"start": "content/calm.scene.gres", "roots": ["content/wild.scene.gres"]`
	g.settings(fmt.Sprintf(`%s, "player": %q`, start, own))
	g.export()
	g.settings(start + `, "player": "cmd/play"`)
	g.refused(g.options, "gibbon.json", "cmd/play")
	g.settings(start + `, "player": "content"`)
	g.refused(g.options, "does not build")

	dir, home := g.moveAway(), t.TempDir()
	env := []string{"GIBBON_HOME=" + home}
	if out, err := g.run(env, filepath.Join(dir, Host().Program("game")), "--no-render"); err != nil || out != "info: hello from calm\n" {
		t.Errorf("%v: %s", err, out)
	}
	_, err = g.run(env, filepath.Join(dir, Host().Program("game")), "--no-render", "--scene", "content/wild.scene.gres")
	reports := fixture.Snapshot(t, filepath.Join(home, "crashes"))
	if err == nil || len(reports) != 1 {
		t.Fatalf("the crash ended with %v and left %d reports", err, len(reports))
	}
	manifest, err := gpkg.ReadManifest(filepath.Join(dir, gpkg.ManifestName))
	fixture.Check(t, err)
	for _, report := range reports {
		for _, part := range []string{"game.gpkg, id " + manifest.Bundles[0].ID.String(), "info: hello from wild", "panic: slipped", "own/main.go:"} {
			if !strings.Contains(report, part) || strings.Contains(report, testenv.Root()) {
				t.Fatalf("the report lacks %q, or has a path of the toolchain's:\n%s", part, report)
			}
		}
	}
}

func TestTheWindowsExportPlaysUnderWine(t *testing.T) {
	testenv.Sweep(t)
	g := newGame(t)
	g.build("windows")
	// Any Windows program passes for SDL3, which --no-render does not load.
	fixture.Write(t, g.Abs(LibrariesDir+"/windows-amd64/SDL3.dll"), fixture.Read(t, g.options.Player))
	g.options.Headless = false
	g.export()
	exe := filepath.Join(g.moveAway(), program+".exe")
	file, err := pe.NewFile(bytes.NewReader(fixture.Read(t, exe)))
	if fixture.Check(t, err); file.OptionalHeader.(*pe.OptionalHeader64).Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Error("the game would open a console")
	}

	wine, prefix := testenv.Program(t, "wine"), t.TempDir()
	env := []string{"WINEPREFIX=" + prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "LANG=C.UTF-8", "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	must := func(program string, args ...string) {
		t.Helper()
		if out, err := g.run(env, program, args...); err != nil {
			t.Fatalf("%s %s: %v: %s", program, args, err, out)
		}
	}
	defer must("wineserver", "--wait") // this prefix's, before its folder goes
	must(wine, "wineboot", "--init")
	// Go needs one function that Wine 8 has under another name.
	exports := filepath.Join(t.TempDir(), "random.def")
	fixture.Write(t, exports, []byte("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n"))
	must(testenv.Program(t, "x86_64-w64-mingw32-as"), "-o", exports+".o", os.DevNull)
	must("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", filepath.Join(prefix, "drive_c/windows/system32/bcryptprimitives.dll"), exports+".o", exports)

	trace := filepath.Join(t.TempDir(), "trace.json")
	must(wine, exe, "--no-render", "--frames", "3", "--trace", "Z:"+trace)
	if steps := bytes.Count(fixture.Read(t, trace), []byte(`"step"`)); steps != 3 {
		t.Errorf("it played %d steps", steps)
	}
	if out, err := g.run(env, wine, exe, "--no-render", "--scene", "absent"); err == nil || !strings.Contains(out, "absent") {
		t.Errorf("a missing scene gave %v: %s", err, out)
	}
}
