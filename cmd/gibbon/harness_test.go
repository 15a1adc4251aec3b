package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/player"
)

// TestMain puts this binary on PATH as gibbon and as gibbon-player, so that every
// test here runs real processes and none waits for a build.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"gibbon":        main,
		"gibbon-player": func() { os.Exit(player.Main(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

// projectID is the id of every test project, so that imports derive the same guids.
const projectID = "00112233445566778899aabbccddeeff"

// shell runs commands in a folder, with a cache of its own.
type shell struct {
	*testing.T
	dir string
	env []string
	// toolchain is the command line that stands for gibbon.
	toolchain []string
}

func newShell(t *testing.T, dir string, env ...string) *shell {
	t.Helper()
	fixture.Check(t, os.MkdirAll(dir, 0o777))
	own := []string{"GIBBON_CACHE=" + t.TempDir(), "GIBBON_CACHE_LIMIT=", "GIBBON_SIMD="}
	return &shell{t, dir, append(own, env...), []string{"gibbon"}}
}

// newProject returns a shell in a project that has no resource and no random id.
func newProject(t *testing.T, dir string, env ...string) *shell {
	t.Helper()
	s := newShell(t, dir, env...)
	s.write("gibbon.json", fmt.Appendf(nil, `{"gibbon": 1, "id": %q}`, projectID))
	return s
}

func (s *shell) path(name string) string { return filepath.Join(s.dir, name) }

func (s *shell) write(name string, data []byte) {
	s.Helper()
	fixture.Write(s, s.path(name), data)
}

func (s *shell) read(name string) []byte {
	s.Helper()
	return fixture.Read(s, s.path(name))
}

// process is a command and what it has printed.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func (s *shell) program(words ...string) *process {
	p := &process{Cmd: exec.CommandContext(s.Context(), words[0], words[1:]...)}
	p.Dir, p.Stdout, p.Stderr = s.dir, &p.stdout, &p.stderr
	p.Env = append(p.Environ(), s.env...)
	return p
}

func (s *shell) command(args ...string) *process {
	return s.program(slices.Concat(s.toolchain, args)...)
}

// expect runs p, or waits for it, and ends the test unless it exits with status.
func (s *shell) expect(status int, p *process) *process {
	s.Helper()
	if p.Process == nil {
		fixture.Check(s, p.Start())
	}
	if err := p.Wait(); p.ProcessState.ExitCode() != status || crashed(p.stderr.String()) {
		s.Fatalf("%s: want status %d, got %v\n%s%s", p, status, err, &p.stdout, &p.stderr)
	}
	return p
}

func crashed(stderr string) bool {
	return strings.Contains(stderr, "goroutine ") || strings.Contains(stderr, "runtime error")
}

// gibbon runs a command that must succeed.
func (s *shell) gibbon(args ...string) *process {
	s.Helper()
	return s.expect(0, s.command(args...))
}

// ask runs a command that must succeed with --json, and returns its one value.
func ask[T any](s *shell, args ...string) (v T) {
	s.Helper()
	fixture.Check(s, json.Unmarshal(s.gibbon(append(args, "--json")...).stdout.Bytes(), &v))
	return v
}

// listed is a resource as ls shows it.
type listed struct{ GUID, Type, Name, Path, Source string }

// cooked is what a cook reports.
type cooked struct {
	Cooked, Cached, Imported int
	Bytes                    int64
	Packages                 []string
	Diagnostics              []struct{ Severity, Code, File string }
}

// files returns the project's own files: all but the index and the build.
func (s *shell) files() fixture.Files {
	s.Helper()
	return fixture.Snapshot(s, s.dir, ".gibbon", "build")
}

// build returns the manifest and the bundles in build/.
func (s *shell) build() fixture.Files {
	s.Helper()
	files := fixture.Snapshot(s, s.path("build"))
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, ".") })
	return files
}

// plays loads all that the build's start scene needs.
func (s *shell) plays() {
	s.Helper()
	s.expect(0, s.program("gibbon-player", "build", "--no-render"))
}

func (s *shell) same(what string, got, want fixture.Files) {
	s.Helper()
	if names := got.Diff(want); len(names) > 0 {
		s.Fatalf("%s: %d of %d files differ: %q", what, len(names), len(want), names[:min(len(names), 20)])
	}
}

// entriesOf returns the SHA-256 of each asset that a build serves, by its path.
func entriesOf(t *testing.T, name string) map[string]string {
	t.Helper()
	build, err := gpkg.OpenBuild(name)
	fixture.Check(t, err)
	defer build.Close()
	bundles, err := gpkg.Chain(build.Bundles)
	fixture.Check(t, err)
	hashes := map[string]string{}
	for _, b := range bundles {
		for e, err := range b.Entries("") {
			fixture.Check(t, err)
			data, err := e.Read()
			fixture.Check(t, err)
			hashes[e.Path] = fmt.Sprintf("%x", sha256.Sum256(data))
		}
	}
	return hashes
}

// picture returns a PNG file of a square picture that differs with seed.
func picture(seed, side int) []byte {
	return fixture.Encode(fixture.Image(seed, side, side), png.NoCompression)
}

// sound returns a WAV file of a sawtooth, in 16 bits at 8 kHz.
func sound(frames int) []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*frames)), "WAVEfmt "...)
	for _, word := range []uint32{16, 1<<16 | 1, 8000, 16000, 16<<16 | 2} {
		file = le.AppendUint32(file, word)
	}
	file = le.AppendUint32(append(file, "data"...), uint32(2*frames))
	for i := range frames {
		file = le.AppendUint16(file, uint16(i%40*400-8000))
	}
	return file
}
