// Package testenv tells tests where the corpus and the installed tools are.
//
// What is missing skips the test on a developer's machine and fails it in CI,
// so that CI cannot pass by testing nothing.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// start is the working folder before any test changes it.
var start, _ = os.Getwd()

// Root returns the folder that holds go.mod.
func Root() string {
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return start
}

// Missing ends a test that lacks something it needs.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf("%s is missing", what)
	}
	tb.Skipf("%s is missing; `make test` installs the tools", what)
}

// Corpus returns the path of a file or folder of the corpus, which lies in
// ../shared/corpus unless GIBBON_CORPUS says otherwise.
func Corpus(tb testing.TB, elem ...string) string {
	tb.Helper()
	dir := os.Getenv("GIBBON_CORPUS")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "corpus")
	}
	return existing(tb, dir, elem)
}

// Tool returns the path of something that `make tools` installed under .tools:
// "conda/..." for conda-forge, "npm/node_modules/..." for npm, "home" for add-ons.
func Tool(tb testing.TB, elem ...string) string {
	tb.Helper()
	return existing(tb, filepath.Join(Root(), ".tools"), elem)
}

// Program returns the path of a program of the system.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name)
	}
	return path
}

// Python returns a command that runs script in Debian's Python, which has Pillow.
func Python(tb testing.TB, script string, args ...string) *exec.Cmd {
	tb.Helper()
	if runtime.GOOS != "linux" { // macOS has another by that name.
		Missing(tb, "Debian's Python")
	}
	return exec.CommandContext(tb.Context(), Program(tb, "/usr/bin/python3"), append([]string{"-c", script}, args...)...)
}

// UseAddOns makes the add-ons under .tools the user's for this test.
func UseAddOns(tb testing.TB) {
	tb.Helper()
	tb.Setenv("GIBBON_HOME", Tool(tb, "home"))
}

// Sweeping reports whether the long sweeps are wanted, as under `make sweep`.
func Sweeping() bool { return os.Getenv("GIBBON_SWEEP") != "" }

// Sweep skips the test unless the long sweeps are wanted.
func Sweep(tb testing.TB) {
	tb.Helper()
	if !Sweeping() {
		tb.Skip("a long sweep; `make sweep` runs it")
	}
}

func existing(tb testing.TB, dir string, elem []string) string {
	tb.Helper()
	path := filepath.Join(append([]string{dir}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path)
	}
	return path
}
