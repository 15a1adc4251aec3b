package gpkg_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func TestOutgoingStaysReadable(t *testing.T) {
	want := assets{"small": []byte("small")}
	for i := range 8 {
		want[fmt.Sprint(i)] = noise(i%7, 2<<20+i%7)
	}
	name := filepath.Join(t.TempDir(), "old.gpkg")
	fixture.Check(t, os.WriteFile(name, want.write(gpkg.Info{}, nil), 0o666))
	old, err := gpkg.OpenOutgoing(name)
	fixture.Check(t, err)
	defer old.Close()
	// A run, a gap, a shared payload, and what has been given back already.
	for _, path := range []string{"0", "1", "2", "3", "4", "6", "7", "small", "5", "0", "3"} {
		e, err := old.Find(nameOf(path).Ref)
		if got, err := read(e, err); err != nil || !bytes.Equal(got, want[path]) {
			t.Fatalf("%s reads otherwise: %v", path, err)
		}
		old.Copied(&e)
	}
	fixture.Check(t, old.Verify())
}
