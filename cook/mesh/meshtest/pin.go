package meshtest

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// Pin compares a cooker's version and the hashes of its outputs with those in
// testdata/golden.txt, after writing them there if update is set. That keeps caches
// from serving what an older cooker made.
func Pin(tb testing.TB, update bool, version int, outputs map[string][]byte) {
	tb.Helper()
	const path = "testdata/golden.txt"
	got := fmt.Sprintln("version", version)
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		got += fmt.Sprintf("%x %s\n", sha256.Sum256(outputs[name]), name)
	}
	if update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	pinned, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	if strings.ReplaceAll(string(pinned), "\r", "") != got {
		tb.Errorf("The cooked bytes changed. Raise the cooker's Version, and run this test with -update.\ngot:\n%spinned:\n%s", got, pinned)
	}
}
