package disk_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/edsrzf/mmap-go"

	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func TestBundlesThatAreMappedCanBeReplacedAndRemoved(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "game.gpkg")
	mapped := map[string]mmap.MMap{}
	for _, content := range []string{"first", "second", "third"} {
		fixture.Check(t, disk.Replace(disk.OS{}, name, []byte(content)))
		file := fixture.Must(os.Open(name))
		mapped[content] = fixture.Must(mmap.Map(file, mmap.RDONLY, 0))
		fixture.Check(t, file.Close())
	}
	fixture.Check(t, disk.OS{}.Remove(name))
	if _, err := os.Stat(name); !os.IsNotExist(err) {
		t.Errorf("after its removal: %v", err)
	}
	for content, mapping := range mapped {
		if string(mapping) != content {
			t.Errorf("the %s now reads %q", content, mapping)
		}
		fixture.Check(t, mapping.Unmap())
	}
	fixture.Check(t, disk.Replace(disk.OS{}, name, []byte("last")))
	if diff := fixture.Snapshot(t, dir).Diff(fixture.Files{"game.gpkg": "last"}); diff != nil {
		t.Errorf("it left %q", diff)
	}
}

func TestAReaderDelaysAChangeAndNoMore(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.scene.gres")
	read := func() {
		file := fixture.Must(os.Open(name))
		time.AfterFunc(50*time.Millisecond, func() { _ = file.Close() })
	}
	fixture.Write(t, name, []byte("old"))
	read()
	fixture.Check(t, disk.Replace(disk.OS{}, name, []byte("new")))
	if now := fixture.Read(t, name); string(now) != "new" {
		t.Errorf("it holds %q", now)
	}
	read()
	fixture.Check(t, disk.OS{}.Remove(name))
}

func TestOthersCanMoveAFileThatIsBeingRead(t *testing.T) {
	name := filepath.Join(t.TempDir(), "hull.glb")
	fixture.Write(t, name, []byte("old"))
	file := fixture.Must(disk.Open(name))
	defer file.Close()
	fixture.Check(t, os.Rename(name, name+".bak"))
}
