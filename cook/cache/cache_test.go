package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func result(n byte) Result {
	return Result{gpkg.Compressor{}.Compress(bytes.Repeat([]byte{n, 1, 2}, 99)), []diag.Diagnostic{diag.Notef("a.b", "note")}, time.Second}
}

func has(c *Cache, n byte) bool {
	r, ok := c.Get(Key{n}, func(size int) []byte { return make([]byte, size) })
	return ok && bytes.Equal(r.Blob.Data, result(n).Blob.Data) && r.Notes[0].Cause == "note" && r.Took == time.Second
}

func TestEveryCutAndFlipIsAMiss(t *testing.T) {
	c := New(t.TempDir())
	fixture.Check(t, c.Put(Key{1}, result(1)))
	whole := fixture.Read(t, c.path(Key{1}))
	if !has(c, 1) {
		t.Fatal("a sound entry is missed")
	}
	for at := range whole {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 0x10
		for _, data := range [][]byte{whole[:at], flipped} {
			fixture.Write(t, c.path(Key{1}), data)
			if _, ok := c.Get(Key{1}, func(size int) []byte { return make([]byte, size) }); ok {
				t.Fatalf("damage at %d is a hit", at)
			}
		}
	}
	fixture.Check(t, c.Put(Key{2}, result(2)))
	if kept, removed, err := c.Verify(t.Context()); kept.Entries != 1 || removed.Entries != 1 || err != nil || !has(c, 2) {
		t.Errorf("verify kept %v and removed %v: %v", kept, removed, err)
	}
}

func TestItTrimsItselfToWhatWasUsedLast(t *testing.T) {
	now := time.Now()
	c := New(t.TempDir())
	c.Now = func() time.Time { return now }
	foreign := filepath.Join(c.Dir, entriesDir, "notes.txt")
	fixture.Write(t, foreign, []byte("not the cache's"))
	for n := range byte(5) {
		fixture.Check(t, c.Put(Key{n}, result(n)))
		fixture.Check(t, c.Disk.Touch(c.path(Key{n}), now.Add(-time.Duration(10-n)*time.Hour)))
	}
	has(c, 0)
	c.Limit = 2*c.Size(Key{0}) + 20
	fixture.Check(t, c.Maintain(t.Context()))
	if stats, _ := c.Stats(t.Context()); stats.Entries != 2 || !has(c, 0) || !has(c, 4) {
		t.Errorf("it holds %v", stats)
	}
	now = now.Add(maxAge + time.Hour)
	if kept, _, err := c.Trim(t.Context(), DefaultLimit); kept.Entries != 0 || err != nil {
		t.Errorf("after 90 days it holds %v: %v", kept, err)
	}
	if _, err := os.Stat(foreign); err != nil {
		t.Error(err)
	}
}
