package main

import (
	"bytes"
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/gibbon-engine/gibbon/cook/export"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func TestOtherProgramsUnpackTheArchives(t *testing.T) {
	files := fstest.MapFS{"g": {Mode: fs.ModeDir | 0o755}, "g/gibbon": {Data: []byte("program"), Mode: 0o755}}
	for name, pack := range map[string]func(io.Writer, fs.FS) error{"tarfile": packTar, "zipfile": packZip} {
		dir := t.TempDir()
		archive := filepath.Join(dir, "archive")
		sum, err := write(archive, func(w io.Writer) error { return pack(w, files) })
		if fixture.Check(t, err); [32]byte(sum) != sha256.Sum256(fixture.Read(t, archive)) {
			t.Errorf("%s: the sum is wrong", name)
		}
		if out, err := exec.CommandContext(t.Context(), testenv.Program(t, "/usr/bin/python3"), "-m", name, "-e", archive, dir).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", name, err, out)
		}
		program := filepath.Join(dir, "g", "gibbon")
		info, err := os.Stat(program)
		if fixture.Check(t, err); string(fixture.Read(t, program)) != "program" || name == "tarfile" && info.Mode()&0o100 == 0 {
			t.Errorf("%s: the program came out changed, with the mode %v", name, info.Mode())
		}
	}
}

func TestTheArchiveImportsCooksExportsAndPlaysWithoutGo(t *testing.T) {
	testenv.UseAddOns(t)
	t.Chdir(testenv.Root())
	target, err := export.ParseTarget("", "")
	fixture.Check(t, err)
	dir := filepath.Join(t.TempDir(), "déjà vu")
	fixture.Check(t, release(t.Context(), dir, []export.Target{target}))
	run := func(program string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		if cmd.Dir = dir; filepath.Base(program) != "tar" {
			cmd.Env = []string{"HOME=" + filepath.Join(dir, "home")}
		}
		if out, err := cmd.CombinedOutput(); err != nil || bytes.Contains(out, []byte("warning")) {
			t.Fatalf("%s %v: %v: %s", program, args, err, out)
		}
	}
	name := "gibbon-" + target.String()
	run(testenv.Program(t, "tar"), "xzf", name+".tar.gz")
	gibbon := filepath.Join(dir, name, "gibbon")
	run(gibbon, "setup") // With no package client: the archive has all the add-ons.
	run(gibbon, "init", "game")
	run(gibbon, "-C", "game", "import", filepath.Join(testenv.Root(), "docs", "images", "editor.png"))
	run(gibbon, "-C", "game", "set", "content/main.scene.gres", "nodes.Hud.type=screen", "nodes.Logo.parent=Hud", "nodes.Logo.type=image",
		"nodes.Logo.image=content/editor.texture.gres", "nodes.Floor.components.collider.shape=box")
	run(gibbon, "-C", "game", "export", "-o", "../shipped")
	run(filepath.Join(dir, "shipped", "game"), "--no-render")
}
