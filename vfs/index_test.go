package vfs_test

import (
	"fmt"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/language"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

var doorChecks atomic.Int32

type door struct{ Script resource.ScriptUse }

func (*door) Validate() error {
	doorChecks.Add(1)
	return nil
}

func TestAResourceIsReadAgainOnlyIfWhatItNamesHasChanged(t *testing.T) {
	root, registry := t.TempDir(), resource.NewRegistry()
	resource.Register[door](registry, "door")
	var saved []byte
	for i, step := range []struct {
		script string
		reads  int32
	}{{"class Door {}", 2}, {"class Door {}", 1}, {"class Gate {}", 2}, {"class Gate {}", 1}} {
		fixture.Write(t, filepath.Join(root, "content/door.as"), []byte(step.script))
		fixture.Write(t, filepath.Join(root, "content/a.door.gres"),
			fmt.Appendf(nil, `{"gres": 1, "guid": "%s", "type": "door", "properties": {"script": {"$script": "Door"}}}%*s`, resource.GUID{1}, i, ""))
		doorChecks.Store(0)
		index := vfs.NewIndex(root, "content", registry, saved, language.AngelScript())
		fixture.Check(t, index.Refresh(t.Context(), nil))
		if saved = index.Save(); doorChecks.Load() != step.reads {
			t.Errorf("in step %d it is read %d times, and not %d", i, doorChecks.Load(), step.reads)
		}
	}
}
