package crash

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

// TestMain lets a test run this program as one that ends in some way.
func TestMain(m *testing.M) {
	how := os.Getenv("GIBBON_TEST_END")
	if how == "" {
		os.Exit(m.Run())
	}
	r, err := Start(os.Args[1])
	if err != nil {
		os.Exit(3)
	}
	r.Note("bundle", "game.gpkg 0123")
	for i := range 5000 {
		_, _ = fmt.Fprintln(r, "this is line", i)
	}
	switch how {
	case "panic":
		go func() { panic("out of bananas") }()
		select {}
	case "driver":
		libc, _ := dynlib.Open("libc.so.6")
		strlen, _ := libc.Symbol("strlen")
		purego.SyscallN(strlen, 8)
	}
	if r.Close() != nil {
		os.Exit(3)
	}
}

func TestReports(t *testing.T) {
	for how, want := range map[string]string{"well": "", "panic": "panic: out of bananas", "driver": "SIGSEGV"} {
		if how == "driver" && runtime.GOOS != "linux" {
			continue
		}
		dir := t.TempDir()
		cmd := exec.CommandContext(t.Context(), os.Args[0], dir)
		cmd.Env = append(os.Environ(), "GIBBON_TEST_END="+how)
		err := cmd.Run()
		files := fixture.Snapshot(t, dir)
		if (err == nil) != (want == "") || len(files) != min(len(want), 1) {
			t.Fatalf("%s: ended with %v and left %d files", how, err, len(files))
		}
		for _, report := range files {
			for _, part := range []string{"bundle: game.gpkg 0123\n", "\n\nthis is line ", "line 4500\n", "line 4999\n", want, "crash_test.go:"} {
				if !strings.Contains(report, part) || strings.Contains(report, "line 100\n") {
					t.Fatalf("%s: the report lacks %q, or has all of the log:\n%.600s", how, part, report)
				}
			}
		}
	}
}

func TestOnlyTheOldestReportsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	fixture.Write(t, filepath.Join(dir, "a note.txt"), nil)
	for i := range Kept + 5 {
		fixture.Write(t, filepath.Join(dir, fmt.Sprintf("crash-2001%04d.txt", i)), nil)
	}
	r, err := Start(dir)
	fixture.Check(t, err)
	entries, err := os.ReadDir(dir)
	if fixture.Check(t, err); len(entries) != Kept+1 || entries[0].Name() != "a note.txt" || entries[1].Name() != "crash-20010006.txt" {
		t.Errorf("left %v", entries)
	}
	fixture.Check(t, r.Close())
}
