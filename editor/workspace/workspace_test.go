package workspace_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

const (
	crate = "content/props/yard/Crate.material.gres"
	wood  = "content/props/wood.texture.gres"
)

type bench struct {
	*workspace.Workspace
	t         *testing.T
	posted    chan func()
	recovered int
}

func open(t *testing.T, path, home string) *bench {
	b := &bench{t: t, posted: make(chan func(), 1000)}
	var err error
	b.Workspace, err = workspace.Open(t.Context(), path, workspace.Options{Prefs: prefs.Folder(home), Log: new(workspace.Log), Post: func(f func()) { b.posted <- f }})
	fixture.Check(t, err)
	b.recovered = b.Start()
	return b
}

func newBench(t *testing.T) *bench {
	b := open(t, editortest.Project(t, editortest.Crates()).Root, t.TempDir())
	t.Cleanup(func() { fixture.Check(t, b.Close()) })
	return b
}

func (b *bench) until(what string, holds func() bool) {
	b.t.Helper()
	for !holds() {
		select {
		case f := <-b.posted:
			f()
		case <-time.After(time.Minute):
			b.t.Fatalf("%s never came; the log is %v", what, b.Log.Lines)
		}
	}
}

// run waits for an operation and returns its error.
func (b *bench) run(start func(workspace.Done)) (err error) {
	b.t.Helper()
	ended := false
	start(func(_ *project.Changes, failure error) { ended, err = true, failure })
	b.until("the end", func() bool { return ended })
	return err
}

func (b *bench) set(path, key string, v resource.Value) {
	f, err := document.Read(b.Listing.State, b.Listing.At(path).Ref.GUID)
	fixture.Check(b.t, err)
	fixture.Check(b.t, b.Documents.Set(key, []*document.Document{b.Documents.Open(f)}, []string{key}, func(int) resource.Value { return v }))
}

func (b *bench) cooked(c vfs.Catalog, path, key string) string {
	layout, err := listing.Layout(c, b.Listing.At(path).Ref)
	fixture.Check(b.t, err)
	return layout.Get(key).Text
}

func (b *bench) failed(path string) bool {
	_, failed := b.Failure(b.Listing.At(path))
	return failed
}

func TestUnsavedChangesAreCookedAndOutliveTheEditor(t *testing.T) {
	p, home := editortest.Project(t, editortest.Crates()), t.TempDir()
	b := open(t, p.Root, home)
	b.set(crate, "roughness", editortest.Value(t, "0.25"))
	b.set(wood, "maxSize", editortest.Value(t, "4"))
	fixture.Check(t, b.Close())

	b = open(t, p.Root, home)
	if got := b.cooked(b.Catalog, crate, "roughness") + " " + b.cooked(b.Catalog, wood, "width") + " " + b.cooked(b.Saved, wood, "width"); b.recovered != 2 || got != "0.25 4 8" {
		t.Errorf("%d documents came back, and cook to %s", b.recovered, got)
	}
	b.Save(func(err error) { fixture.Check(t, err) })
	b.set(crate, "roughness", editortest.Value(t, "0.5"))
	fixture.Check(t, b.run(func(done workspace.Done) { b.Save(func(err error) { done(nil, err) }) }))
	if got := b.cooked(b.Saved, crate, "roughness") + " " + b.cooked(b.Saved, wood, "width"); got != "0.5 4" || b.Documents.Dirty() != nil {
		t.Errorf("after saving they cook to %s", got)
	}
	fixture.Check(t, b.Close())
	if left := fixture.Snapshot(t, home); len(left) != 0 {
		t.Errorf("a clean end left %v", left)
	}
}

func TestAFailedImportKeepsTheLastGoodVersionAndIsMarked(t *testing.T) {
	b := newBench(t)
	fixture.Write(t, b.Project.Abs("source/props/wood.png"), fixture.PNG(2)[:60])
	b.until("the mark", func() bool { return b.failed(wood) })
	if b.cooked(b.Catalog, wood, "width") != "8" {
		t.Error("the last good version is gone")
	}
	fixture.Write(t, b.Project.Abs("source/props/wood.png"), fixture.PNG(2))
	b.until("the mending", func() bool { return !b.failed(wood) })

	outside := filepath.Join(t.TempDir(), "far.png")
	const far = "content/props/far.texture.gres"
	fixture.Write(t, outside, fixture.PNG(3))
	fixture.Check(t, b.run(func(done workspace.Done) { b.Import([]string{outside}, "content/props", false, done) }))
	for _, size := range []int{60, len(fixture.PNG(4))} {
		fixture.Write(t, outside, fixture.PNG(4)[:size])
		err := b.run(func(done workspace.Done) { b.Reimport([]*listing.Item{b.Listing.At(far)}, done) })
		if b.failed(far) != (size == 60) {
			t.Errorf("with %d bytes the mark is %v after %v", size, b.failed(far), err)
		}
	}
}

func TestFileOperations(t *testing.T) {
	b := newBench(t)
	guid := b.Listing.At(wood).Ref.GUID
	b.set(crate, "roughness", editortest.Value(t, "0.25"))
	for _, step := range []struct {
		start         func(workspace.Done)
		fails, exists string
	}{
		{func(d workspace.Done) { b.NewFolder("content", "art", d) }, "", "content/art"},
		{func(d workspace.Done) { b.NewFolder("content", "ART", d) }, "exists", ""},
		{func(d workspace.Done) { b.NewFolder("content", "../out", d) }, "not a name", ""},
		{func(d workspace.Done) { b.New("material", "content/art", "gold", d) }, "", "content/art/gold.material.gres"},
		{func(d workspace.Done) { b.Duplicate([]string{"content/art/gold.material.gres"}, d) }, "", "content/art/gold-2.material.gres"},
		{func(d workspace.Done) { b.Rename("content/art/gold-2.material.gres", "brass", d) }, "", "content/art/brass.material.gres"},
		{func(d workspace.Done) { b.Rename("content/art", "props", d) }, "taken", ""},
		{func(d workspace.Done) { b.Move([]string{wood, crate}, "content/art/", d) }, "", "content/art/wood.texture.gres"},
		{func(d workspace.Done) { b.Remove([]string{"content/art/wood.texture.gres"}, d) }, "Crate", ""},
		{func(d workspace.Done) { b.Remove([]string{"content/art/brass.material.gres"}, d) }, "", ""},
	} {
		err := b.run(step.start)
		if _, missing := os.Stat(b.Project.Abs(step.exists)); missing != nil || (err == nil) != (step.fails == "") || err != nil && !strings.Contains(err.Error(), step.fails) {
			t.Fatalf("want %q and the error %q; got %v and %v", step.exists, step.fails, missing, err)
		}
	}
	if d := b.Documents.Dirty(); b.Listing.Get(guid).Path != "content/art/wood.texture.gres" || b.Listing.Folder("content/art").Count() != 3 || d[0].Path != "content/art/Crate.material.gres" {
		t.Errorf("the texture is at %s, and the unsaved material at %s", b.Listing.Get(guid).Path, d[0].Path)
	}
}

// The PSNR comes from two cooks. Here it is worked out from the pixels that the preview shows.
func TestAnImagesPSNRIsThatOfItsPixels(t *testing.T) {
	source := fixture.Image(1, 64, 32)
	b := open(t, editortest.Project(t, map[string][]byte{"source/a.png": fixture.Encode(source, 0)}).Root, t.TempDir())
	defer b.Close()
	item := b.Listing.At("content/a.texture.gres")
	m, err := b.ImageReader(item, workspace.ImageChoice{WithSource: true})(t.Context())
	fixture.Check(t, err)
	var sum float64
	for i, want := range source.Pix {
		if d := float64(want) - float64(m.Cooked.Pix[i]); i%4 < 3 {
			sum += d * d
		}
	}
	if want := 10 * math.Log10(255*255*3*64*32/sum); math.Abs(m.PSNR-want) > 0.02 || !slices.Equal(m.Source.Pix, source.Pix) {
		t.Errorf("the PSNR is %v, want %v", m.PSNR, want)
	}
	b.set(item.Path, "compress", resource.Text("false"))
	m, err = b.ImageReader(item, workspace.ImageChoice{Mip: 99})(t.Context())
	if err != nil || !m.Measured || m.PSNR != 0 || m.Mip != 6 || m.Cooked.Rect.Dx() != 1 {
		t.Errorf("the last mip, uncompressed and unsaved: %+v, %v", m, err)
	}
}

func TestCancellingAnImportThatWaitsChangesNothing(t *testing.T) {
	b := newBench(t)
	other, err := b.Project.Lock(t.Context())
	fixture.Check(t, err)
	file := filepath.Join(t.TempDir(), "late.png")
	fixture.Write(t, file, fixture.PNG(7))
	b.Tasks.Changed = func() {
		for _, running := range b.Tasks.Shown() {
			if running.Progress().Verb == "wait" {
				running.Cancel()
			}
		}
	}
	err = b.run(func(done workspace.Done) { b.Import([]string{file}, "content", false, done) })
	if fixture.Check(t, other.Close()); !errors.Is(err, context.Canceled) || b.Listing.At("content/late.texture.gres") != nil {
		t.Errorf("it ended with %v", err)
	}
}

func TestAnImportLeavesAReadOnlyResourceAndMarksIt(t *testing.T) {
	b := newBench(t)
	before := fixture.Read(t, b.Project.Abs(wood))
	fixture.Check(t, os.Chmod(b.Project.Abs(wood), 0o444))
	fixture.Write(t, b.Project.Abs("source/props/wood.png"), fixture.PNG(2))
	fixture.Write(t, b.Project.Abs("source/props/moss.png"), fixture.PNG(3))
	b.until("the mark, and the other import", func() bool { return b.failed(wood) && b.Listing.At("content/props/moss.texture.gres") != nil })
	err := b.run(func(done workspace.Done) { b.Reimport([]*listing.Item{b.Listing.At(wood)}, done) })
	if err == nil || !strings.Contains(err.Error(), wood+" is read-only") || !slices.Equal(before, fixture.Read(t, b.Project.Abs(wood))) {
		t.Errorf("importing again gave %v", err)
	}
}

func TestUndoDoesNotEditWhatWasDeleted(t *testing.T) {
	b := newBench(t)
	const gold = "content/gold.material.gres"
	fixture.Check(t, b.run(func(done workspace.Done) { b.New("material", "content", "gold", done) }))
	b.set(gold, "roughness", editortest.Value(t, "0.25"))
	fixture.Check(t, b.run(func(done workspace.Done) { b.Save(func(err error) { done(nil, err) }) }))
	fixture.Check(t, b.run(func(done workspace.Done) { b.Remove([]string{gold}, done) }))
	if b.Documents.Undo(); b.Documents.Dirty() != nil {
		t.Error("the deleted material has changes that cannot be saved")
	}
}

func TestUnsavedChangesComeBackThroughALink(t *testing.T) {
	p, home, link := editortest.Project(t, editortest.Crates()), t.TempDir(), filepath.Join(t.TempDir(), "link")
	testenv.Symlink(t, p.Root, link)
	b := open(t, link, home)
	b.set(crate, "roughness", editortest.Value(t, "0.25"))
	fixture.Check(t, b.Close())
	b = open(t, p.Root, home)
	if fixture.Check(t, b.Close()); b.recovered != 1 {
		t.Errorf("%d documents came back", b.recovered)
	}
}

func TestDiscardingInAConflictCanBeUndoneAndKeepsWhatOthersWrote(t *testing.T) {
	b := newBench(t)
	b.set(crate, "roughness", editortest.Value(t, "0.25"))
	d := b.Documents.Dirty()[0]
	editortest.Set(t, b.Project, crate, "metallic", "0.75")
	b.until("the conflict", d.Conflict)
	if b.Documents.Undo(); !d.Conflict() {
		t.Error("after an undo it shows old values, and does not say so")
	}
	b.Documents.Redo()
	b.Documents.Discard(d)
	discarded := string(d.Header().Properties.AppendCompact(nil))
	b.Documents.Undo()
	if got := discarded + string(d.Header().Properties.AppendCompact(nil)); got != `{"metallic":0.75}{"metallic":0.75,"roughness":0.25}` || d.Conflict() {
		t.Errorf("discarded and undone, it holds %s", got)
	}
}

func TestWhatDeletingAFolderLosesIsCounted(t *testing.T) {
	p := editortest.Project(t, map[string][]byte{"content/art/a.png": fixture.PNG(1), "content/arts/b.png": fixture.PNG(2), "source/art/c.png": fixture.PNG(3)})
	// A file outside source/ is a source only once it has been imported by name.
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
		return s.Import(t.Context(), project.ImportOptions{Paths: []string{p.Abs("content/art/a.png"), p.Abs("content/arts/b.png")}})
	})
	b := open(t, p.Root, t.TempDir())
	defer b.Close()
	b.set("content/art/c.texture.gres", "maxSize", editortest.Value(t, "4"))
	sources, unsaved := b.Losses([]string{"content/art"})
	var deleted []project.FileChange
	fixture.Check(t, b.run(func(done workspace.Done) {
		b.Remove([]string{"content/art"}, func(c *project.Changes, err error) {
			deleted = c.Files
			done(c, err)
		})
	}))
	if sources != 1 || len(deleted) != 1 || unsaved != 1 {
		t.Errorf("it counted %d sources and %d unsaved, and deleted %v", sources, unsaved, deleted)
	}
}
