package main

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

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
