package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// everyKind returns small sources that go through every cooker and both decoding add-ons.
func everyKind(t *testing.T) fixture.Files {
	files := fixture.Files{
		"Íİ ı/Ünï.png": string(picture(1, 37)), "Íİ ı/wall_normal.png": string(picture(2, 64)), "a.wav": string(sound(900)),
		"B.gltf": string(fixture.GLTF(fixture.Object{Name: "Ж", Image: "Íİ ı/Ünï.png"}, fixture.Object{Name: "i", Shape: 2, At: 3})),
		"icon.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48"><radialGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="#08f"/></radialGradient>
<filter id="f"><feGaussianBlur stdDeviation="1.5"/></filter><path d="M5 30A14 9 20 1 1 40 22Q30 45 5 30" transform="rotate(7)" fill="url(#g)" stroke="#000" stroke-dasharray="3.3 2" filter="url(#f)"/></svg>`,
	}
	for _, name := range []string{
		"gltf/features/BoxDraco/Box_Draco.glb", "gltf/models/Fox/Fox.glb", "images/ktx2/2d_etc1s.ktx2", "images/ktx2/2d_uastc.ktx2",
		"images/hdr/overexposed gradient.hdr", "kit/fonts/lilita_one_regular.ttf",
		"audio/tone/valid_44100hz_22050_samples.ogg", "audio/tone/valid_44100hz_22050_samples_ffmpeg.flac", "audio/tone/valid_44100hz_x_padded_samples.mp3",
	} {
		files[name] = string(fixture.Read(t, testenv.Corpus(t, name)))
	}
	return files
}

// outcome imports and cooks all, and returns the resources and the build.
func (s *shell) outcome(flags ...string) fixture.Files {
	s.Helper()
	s.gibbon(append([]string{"cook", "--all"}, flags...)...)
	files := fixture.Snapshot(s, s.path("content"))
	maps.Copy(files, s.build())
	return files
}

func TestResourcesAndBundlesAreTheSameWhereverTheyAreMade(t *testing.T) {
	testenv.UseAddOns(t)
	sources := everyKind(t)
	type machine struct {
		folder, jobs string
		backwards    bool
		env          []string
	}
	cook := func(m machine) (*shell, fixture.Files) {
		s := newProject(t, filepath.Join(t.TempDir(), m.folder), m.env...)
		names := slices.Sorted(maps.Keys(sources))
		if m.backwards {
			slices.Reverse(names)
		}
		for _, name := range names {
			s.write("source/"+name, []byte(sources[name]))
		}
		return s, s.outcome("-j", m.jobs)
	}
	first, want := cook(machine{"game", "1", false, []string{"LC_ALL=C", "TZ=UTC"}})
	for _, typ := range []string{"scene", "mesh", "skin", "material", "texture", "animation", "font", "icon", "audio"} {
		if len(ask[[]listed](first, "ls", "--type", typ)) == 0 {
			t.Errorf("the project has no %s", typ)
		}
	}
	machines := []machine{
		{"Mes jeux/été à Zürich [v2] 100%", "7", true, []string{"LC_ALL=tr_TR.UTF-8", "LANG=tr_TR.UTF-8", "TZ=Pacific/Chatham"}},
	}
	for _, level := range simd.Levels() {
		machines = append(machines, machine{"game", "3", false, []string{simd.Env + "=" + level.String()}})
	}
	for _, m := range machines {
		s, got := cook(m)
		s.same(fmt.Sprint(m), got, want)
	}
	if strings.Contains(want["game.gpkg"], "source/") {
		t.Error("the bundle holds a source's path")
	}
	t.Logf("%d files from %d sources are the same on %d setups", len(want), len(sources), len(machines)+1)
}

// Go fuses multiplication with addition on arm64 and with GOAMD64=v3, and its
// math package looks at the CPU's FMA.
func TestResourcesAndBundlesAreTheSameOnOtherCPUs(t *testing.T) {
	testenv.Sweep(t)
	testenv.UseAddOns(t)
	if runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" || simd.Supported() < simd.AVX2 {
		t.Skip("the builds compared need Linux on a recent x86-64")
	}
	build := func(target string) string {
		s, exe := newShell(t, testenv.Root(), "CGO_ENABLED=0", target), filepath.Join(t.TempDir(), "gibbon")
		s.expect(0, s.program("go", "build", "-o", exe, "./cmd/gibbon"))
		return exe
	}
	v1, v3, arm64 := build("GOAMD64=v1"), build("GOAMD64=v3"), build("GOARCH=arm64")
	small := everyKind(t)
	// The whole corpus is imported. Emulation is slow, so only the small sources are cooked at every quality.
	cook := func(t *testing.T, env string, toolchain ...string) fixture.Files {
		files := fixture.Files{}
		for _, quality := range []string{"best", "default", "fast"} {
			s := newProject(t, t.TempDir(), env)
			s.toolchain = toolchain
			if quality == "fast" {
				s.gibbon("import", testenv.Corpus(t))
			}
			for name, data := range small {
				s.write("source/"+name, []byte(data))
			}
			for name, data := range s.outcome("--quality", quality) {
				files[quality+"/"+name] = data
			}
			for name, hash := range entriesOf(t, s.path("build")) { // So that a failure names the asset.
				files[quality+"/cooked/"+name] = hash
			}
		}
		return files
	}
	want := cook(t, "GODEBUG=", v1)
	for _, c := range []struct {
		name, env string
		toolchain []string
	}{
		{"v3", "GODEBUG=", []string{v3}},
		{"no FMA", "GODEBUG=cpu.fma=off", []string{v1}},
		{"v3 portable", simd.Env + "=portable", []string{v3}},
		{"arm64", "QEMU_LD_PREFIX=/usr/aarch64-linux-gnu", []string{testenv.Program(t, "qemu-aarch64"), arm64}},
	} {
		t.Run(c.name, func(t *testing.T) {
			newShell(t, t.TempDir()).same(c.name, cook(t, c.env, c.toolchain...), want)
			t.Logf("%d resources, cooked assets and bundles are the same", len(want))
		})
	}
}

func TestGoInstallGivesAToolchainThatWorksAnywhere(t *testing.T) {
	testenv.Sweep(t)
	s := newShell(t, t.TempDir())
	git := testenv.Program(t, "git")
	s.expect(0, s.program(git, "clone", "-q", "--bare", testenv.Root(), "repo.git"))
	s.expect(0, s.program(git, "-C", "repo.git", "update-ref", "refs/heads/main", "HEAD"))
	// The modules that it needs come from those that this machine has, so nothing is fetched.
	modules := strings.TrimSpace(s.expect(0, s.program("go", "env", "GOMODCACHE")).stdout.String())
	s.env = append(s.env, "GOBIN="+s.path("bin"), "GOMODCACHE="+s.path("modules"), "GOFLAGS=-modcacherw", "CGO_ENABLED=0",
		"GOPROXY=file://"+filepath.ToSlash(modules)+"/cache/download", "GOSUMDB=off", "GOPRIVATE="+module, "GONOPROXY="+module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+filepath.ToSlash(s.path("repo.git"))+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
		"GIBBON_HOME="+s.path("home"))
	s.expect(0, s.program("go", "install", module+"/cmd/...@main"))
	fixture.Check(t, os.RemoveAll(s.path("modules")))

	s.toolchain = []string{s.path("bin/gibbon")}
	doctor := ask[struct{ Version, Vectors string }](s, "doctor")
	if doctor.Vectors != simd.Supported().String() || !strings.HasPrefix(doctor.Version, "v") {
		t.Errorf("doctor says %+v on a CPU with %s", doctor, simd.Supported())
	}
	model := testenv.Corpus(t, "gltf", "models", "MonoblocChair", "plastic_monobloc_chair_01_1k.gltf")
	s.gibbon("init", "game")
	s.gibbon("-C", "game", "import", model)
	s.gibbon("-C", "game", "set", "project", "start="+model)
	result := ask[cooked](s, "-C", "game", "cook")
	s.expect(0, s.program(s.path("bin/gibbon-player"), "game/build/game.gpkg", "--no-render"))
	if t.Logf("%+v cooked %d assets", doctor, result.Cooked); result.Cooked != 6 {
		t.Error("want a scene, a mesh, a material and three textures")
	}

	// The player beside it holds this machine's paths, so it is refused, or the same version is built anew.
	without := s.command("-C", "game", "export", "--headless", "-o", "../out")
	if without.Env = append(without.Env, "PATH="); !strings.Contains(s.expect(1, without).stderr.String(), "paths of this machine") {
		t.Errorf("without Go, the export says %s", &without.stderr)
	}
	s.gibbon("-C", "game", "export", "--headless", "-o", "../out")
	s.expect(0, s.program(s.path("out/game"), "--no-render"))
	if strings.Contains(string(s.read("out/game")), s.dir) {
		t.Error("the exported player holds paths of the toolchain")
	}
}
