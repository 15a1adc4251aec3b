package disk_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

var (
	before = fixture.Files{"a": "old a", "gone/b": "old b", "dir/c": "c", "dir/d": "d"}
	after  = fixture.Files{"a": "new a", "new/deep/e": "new e", "moved/c": "c", "moved/d": "d"}
)

func change(area disk.Area) error {
	t := area.Begin()
	defer t.Abort()
	if err := errors.Join(t.Write("a", []byte("new "), []byte("a")), t.Write("new/deep/e", []byte("new e"))); err != nil {
		return err
	}
	t.Move("dir", "moved")
	t.Remove("gone/b")
	t.Remove("gone")
	return t.Commit()
}

func TestEveryFaultLeavesAllOrNothing(t *testing.T) {
	for _, fault := range disktest.Faults {
		outcomes := map[bool]int{}
		for at, struck := 0, true; struck; at++ {
			dir := t.TempDir()
			before.Restore(t, dir)
			d := disktest.New(t, fault, at)
			err := change(disk.Area{Disk: d, Root: dir, Stage: ".stage"})
			struck = d.Struck()
			d.Restart()
			fixture.Check(t, disk.Area{Disk: disktest.Quick{}, Root: dir, Stage: ".stage"}.Recover())
			now := fixture.Snapshot(t, dir)
			done := now.Diff(after) == nil
			if !done && (err == nil || now.Diff(before) != nil) {
				t.Fatalf("%s at %d (%v) left %v", fault, at, err, now)
			}
			outcomes[done]++
		}
		if outcomes[true] == 0 || outcomes[false] == 0 {
			t.Errorf("%s: the sweep did not reach both outcomes: %v", fault, outcomes)
		}
	}
}

// interrupted returns an area whose commit has its journal and no more.
func interrupted(t *testing.T) disk.Area {
	for at := 0; ; at++ {
		area := disk.Area{Root: t.TempDir(), Stage: ".stage"}
		before.Restore(t, area.Root)
		area.Disk = disktest.New(t, disktest.Crash, at)
		if err := change(area); err == nil {
			t.Fatal("no crash left a journal")
		}
		if area.Disk = (disktest.Quick{}); area.Resolve()("a") != filepath.Join(area.Root, "a") {
			return area
		}
	}
}

func TestReadersSeeAnInterruptedCommitAsComplete(t *testing.T) {
	area := interrupted(t)
	if got := fixture.Read(t, area.Resolve()("a")); string(got) != "new a" || !area.Interrupted() {
		t.Errorf("read %q", got)
	}
}

func TestRecoveryKeepsLaterEdits(t *testing.T) {
	area := interrupted(t)
	for _, name := range []string{"a", "gone/b"} {
		fixture.Write(t, filepath.Join(area.Root, name), []byte("edited since"))
	}
	fixture.Check(t, area.Recover())
	now := fixture.Snapshot(t, area.Root)
	if now["a"] != "edited since" || now["gone/b"] != "edited since" || now["new/deep/e"] != "new e" {
		t.Errorf("recovery left %v", now)
	}
}

func TestAFolderInTheWayChangesNothing(t *testing.T) {
	area := disk.Area{Disk: disk.OS{}, Root: t.TempDir(), Stage: ".stage"}
	before.Restore(t, area.Root)
	fixture.Check(t, os.MkdirAll(filepath.Join(area.Root, "new/deep/e"), 0o777))
	if err := change(area); err == nil || area.Interrupted() || fixture.Snapshot(t, area.Root).Diff(before) != nil {
		t.Errorf("got %v and %v", err, fixture.Snapshot(t, area.Root))
	}
}
