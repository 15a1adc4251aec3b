package notify

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func TestChangesAreToldAndWatchedFoldersCanMove(t *testing.T) {
	top := t.TempDir()
	outer, inner := filepath.Join(top, "outer"), filepath.Join(top, "outer", "ïnner")
	fixture.Check(t, os.MkdirAll(inner, 0o777))
	w := fixture.Must(New())
	defer w.Close()
	for _, dir := range []string{top, outer, inner} {
		fixture.Check(t, w.Add(dir))
		fixture.Must(os.ReadDir(dir)) // Wine watches a subfolder once it has been opened.
	}
	await := func(name string) {
		t.Helper()
		for timeout := time.After(20 * time.Second); ; {
			select {
			case event := <-w.Events:
				if event.Name == name {
					return
				}
			case err := <-w.Errors:
				t.Fatal(err)
			case <-timeout:
				t.Fatalf("nothing told of %s", name)
			}
		}
	}
	for _, name := range []string{filepath.Join(top, "a"), filepath.Join(outer, "b"), filepath.Join(inner, "c")} {
		fixture.Write(t, name, []byte("new"))
		await(name)
	}
	fixture.Check(t, os.Rename(outer, outer+"2"))
	await(outer + "2")
}
