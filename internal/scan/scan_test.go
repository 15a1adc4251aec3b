package scan

import (
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/internal/wire"
)

// counting returns a scanner whose records are the files' contents.
func counting(root string, reads *atomic.Int64) Scanner {
	return Scanner{Root: root, Top: "top", Read: func(name string) (string, bool) {
		reads.Add(1)
		data, err := os.ReadFile(filepath.Join(root, name))
		return string(data), err == nil
	}}
}

func rescan(t *testing.T, s Scanner, old *Tree) (*Tree, fixture.Files) {
	if old != nil {
		var w wire.Writer
		old.Encode(&w)
		old = Decode(new(wire.Reader(w)))
	}
	tree, err := s.Scan(t.Context(), old)
	fixture.Check(t, err)
	files := fixture.Files{}
	for f := range tree.Files {
		if files[f.Path] = f.Record; tree.Find(f.Path) != f {
			t.Fatalf("%s is not found", f.Path)
		}
	}
	return tree, files
}

// settle waits until stamps are sure.
func settle(name string) {
	for StampOf(name) == Unsure {
		time.Sleep(fineTick / 4)
	}
}

func TestAScanAlwaysEqualsTheDisk(t *testing.T) {
	root, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	s := counting(root, new(atomic.Int64))
	somewhere := func() string {
		name := "top"
		for range 1 + random.IntN(3) {
			name += "/" + []string{"a", "b", "a-b"}[random.IntN(3)]
		}
		return name
	}
	var tree *Tree
	for step := range 400 {
		from, to := somewhere(), somewhere()
		// Many of these fail, with a file where a folder is wanted or the reverse.
		switch a, b := filepath.Join(root, from), filepath.Join(root, to); random.IntN(5) {
		case 0:
			_ = os.RemoveAll(a)
		case 1:
			_ = os.Rename(a, b)
		default:
			_ = errors.Join(os.MkdirAll(filepath.Dir(a), 0o777), os.WriteFile(a, []byte{byte(step)}, 0o666))
		}
		if s.Only = nil; step%3 == 2 {
			s.Only = Above([]string{from, to})
			s.Only[from], s.Only[to] = true, true
		}
		if step%40 == 0 {
			time.Sleep(2 * fineTick)
		}
		var got fixture.Files
		if tree, got = rescan(t, s, tree); s.Only == nil && !maps.Equal(got, fixture.Snapshot(t, root)) {
			t.Fatalf("step %d: differs at %v", step, got.Diff(fixture.Snapshot(t, root)))
		}
	}
}

func TestOnlyChangedFilesAreRead(t *testing.T) {
	root := t.TempDir()
	var reads atomic.Int64
	s := counting(root, &reads)
	a, b := filepath.Join(root, "top/a"), filepath.Join(root, "top/sub/b")
	fixture.Write(t, a, []byte("one"))
	fixture.Write(t, b, []byte("two"))
	settle(b)
	tree, _ := rescan(t, s, nil)
	if tree, _ = rescan(t, s, tree); reads.Load() != 2 {
		t.Errorf("two scans read %d files", reads.Load())
	}
	// The same size and the same time, as some copying tools leave them.
	info, err := os.Stat(a)
	fixture.Write(t, a, []byte("eno"))
	fixture.Check(t, errors.Join(err, os.Chtimes(a, info.ModTime(), info.ModTime())))
	settle(a)
	if _, files := rescan(t, s, tree); files["top/a"] != "eno" || reads.Load() != 3 {
		t.Errorf("after %d reads: %v", reads.Load(), files)
	}
}

func TestARecentStampIsNotTrusted(t *testing.T) {
	now := time.Unix(1000, 500_000_001)
	for age, sure := range map[time.Duration]bool{0: false, -time.Hour: false, 10 * time.Millisecond: false, time.Second: true, 1500*time.Millisecond + 1: false} {
		if stamp := (status{changed: now.Add(-age).UnixNano()}).stamp(now); (stamp != Unsure) != sure {
			t.Errorf("at an age of %v the stamp is %v", age, stamp)
		}
	}
}

func TestLinksAreFollowedButNotInCircles(t *testing.T) {
	root := t.TempDir()
	fixture.Files{"top/a": "a", "top/.hidden": "h", "shared/b": "b"}.Restore(t, root)
	for link, target := range map[string]string{"top/art": "../shared", "shared/back": "../top", "top/later": "../later"} {
		testenv.Symlink(t, target, filepath.Join(root, link))
	}
	s := counting(root, new(atomic.Int64))
	settle(filepath.Join(root, "top"))
	tree, _ := rescan(t, s, nil)
	fixture.Write(t, filepath.Join(root, "later"), []byte("l"))
	if _, files := rescan(t, s, tree); !slices.Equal(slices.Sorted(maps.Keys(files)), []string{"top/a", "top/art/b", "top/later"}) {
		t.Errorf("found %v", files)
	}
}
