package document_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	crate  = "content/props/yard/Crate.material.gres"
	barrel = "content/props/yard/Barrel.material.gres"
)

type bench struct {
	*testing.T
	*document.Store
	project *project.Project
}

func newBench(t *testing.T) *bench {
	p := editortest.Project(t, editortest.Crates())
	return &bench{t, document.NewStore(p.Registry), p}
}

func (b *bench) open(path string) *document.Document {
	b.Helper()
	state := editortest.State(b, b.project)
	var guid resource.GUID
	if path != project.SettingsName {
		e, err := state.Resolve("", path)
		fixture.Check(b, err)
		guid = e.GUID
	}
	f, err := document.Read(state, guid)
	fixture.Check(b, err)
	return b.Open(f)
}

func (b *bench) try(key, value string, documents ...*document.Document) error {
	var v resource.Value
	if value != "" {
		v = editortest.Value(b, value)
	}
	return b.Set(key, documents, strings.Split(key, "."), func(int) resource.Value { return v })
}

func (b *bench) set(key, value string, documents ...*document.Document) {
	b.Helper()
	fixture.Check(b, b.try(key, value, documents...))
}

func (b *bench) save() (codes []diag.Code) {
	revisions := b.BeginSave(b.Dirty())
	s, err := b.project.Lock(b.Context())
	fixture.Check(b, err)
	errs := s.Save(b.Context(), revisions)
	fixture.Check(b, s.Close())
	b.EndSave(revisions, errs)
	b.Refresh(s.State)
	for _, err := range errs {
		for _, d := range diag.List(err, "") {
			codes = append(codes, d.Code)
		}
	}
	return codes
}

func (b *bench) files() fixture.Files { return fixture.Snapshot(b, b.project.Root, project.LocalDir) }

func (b *bench) want(d *document.Document, key, want string) {
	b.Helper()
	if got := d.Header().Effective().Get(key).Text; got != want {
		b.Errorf("%s of %s is %q, want %q", key, d.Path, got, want)
	}
}

func exhaust(step func() []*document.Document) {
	if step() != nil {
		exhaust(step)
	}
}

func TestSavingWritesWhatTheCommandLineDoes(t *testing.T) {
	b := newBench(t)
	before := b.files()
	b.set("roughness", "0.25", b.open(crate))
	b.set("baseColorTexture.uv", "1", b.open(crate))
	if diff := before.Diff(b.files()); diff != nil {
		t.Fatalf("editing changed %v", diff)
	}
	b.save()
	saved := b.files()
	before.Restore(t, b.project.Root, project.LocalDir)
	editortest.Set(t, b.project, crate, "roughness", "0.25")
	editortest.Set(t, b.project, crate, "baseColorTexture.uv", "1")
	if diff := saved.Diff(b.files()); diff != nil || before.Diff(saved) == nil {
		t.Errorf("the two differ in %v, and saving changed %v", diff, before.Diff(saved))
	}
}

func TestUndoingAllRestoresTheBytesAndRedoingAllTheEdits(t *testing.T) {
	b := newBench(t)
	documents, settings := []*document.Document{b.open(crate), b.open(barrel)}, b.open(project.SettingsName)
	before := b.files()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		key := []string{"roughness", "metallic", "clearcoat.factor", "emissive.1", "sheen.roughness"}[random.IntN(5)]
		switch some := documents[random.IntN(2):]; random.IntN(8) {
		case 0:
			b.Undo()
		case 1:
			b.set(strings.Split(key, ".")[0], "", some...)
		case 2:
			b.set("name", fmt.Sprintf(`"Game %d"`, i), settings)
		case 3:
			b.set("emissive", "[0, 0.5, 1]", some...)
		default:
			_ = b.try(key, fmt.Sprint(float64(random.IntN(5))/4), some...) // A list that is not there refuses.
		}
		if i == 100 {
			b.save()
		}
	}
	b.set("ior", "2", documents...)
	b.save()
	edited := b.files()
	exhaust(b.Undo)
	if b.save(); before.Diff(b.files()) != nil {
		t.Errorf("undoing all left %v changed", before.Diff(b.files()))
	}
	exhaust(b.Redo)
	if b.save(); edited.Diff(b.files()) != nil || len(edited.Diff(before)) != 3 {
		t.Errorf("redoing all left %v different, of %v", edited.Diff(b.files()), edited.Diff(before))
	}
}

func TestADragOverSeveralIsOneStep(t *testing.T) {
	b := newBench(t)
	one, other := b.open(crate), b.open(barrel)
	b.BeginGesture()
	for _, x := range []string{"0.1", "0.2", "0.3"} {
		b.set("roughness", x, one, other)
	}
	b.EndGesture()
	b.want(other, "roughness", "0.3")
	b.BeginGesture()
	b.set("roughness", "0.9", one)
	b.set("roughness", "0.3", one)
	b.EndGesture()
	if changed := b.Undo(); len(changed) != 2 || b.Dirty() != nil || b.Undo() != nil {
		t.Errorf("one undo changed %d documents and left %d dirty", len(changed), len(b.Dirty()))
	}
}

func TestAnEditThatOneRefusesChangesNone(t *testing.T) {
	b := newBench(t)
	err := b.try("roughness", "7", b.open(crate), b.open(barrel))
	if err == nil || !strings.Contains(err.Error(), "between 0 and 1") || b.Dirty() != nil {
		t.Errorf("got %v, with %d dirty", err, len(b.Dirty()))
	}
	if err := b.try("roots", "3", b.open(project.SettingsName)); err == nil {
		t.Error("the settings took a number for a list")
	}
}

func TestAReadOnlyFileIsKeptAndDoesNotStopTheOthers(t *testing.T) {
	b := newBench(t)
	b.set("roughness", "0.25", b.open(crate), b.open(barrel))
	fixture.Check(t, os.Chmod(b.project.Abs(crate), 0o444))
	before := b.files()
	codes := b.save()
	if fmt.Sprint(codes, before.Diff(b.files())) != fmt.Sprint([]diag.Code{project.CodeReadOnly}, []string{barrel}) || !b.open(crate).Dirty() {
		t.Errorf("saving gave %v and changed %v", codes, before.Diff(b.files()))
	}
}

func TestAFileChangedOutsideIsKeptUntilMerged(t *testing.T) {
	b := newBench(t)
	d := b.open(crate)
	b.set("roughness", "0.25", d)
	editortest.Set(t, b.project, crate, "metallic", "0.75")
	before := b.files()
	if codes := b.save(); len(codes) != 1 || codes[0] != project.CodeChangedOutside || before.Diff(b.files()) != nil || !d.Conflict() {
		t.Fatalf("saving gave %v and changed %v", codes, before.Diff(b.files()))
	}
	b.Merge(d)
	if codes := b.save(); codes != nil || d.Dirty() {
		t.Fatalf("saving the merge gave %v", codes)
	}
	b.want(d, "roughness", "0.25")
	exhaust(b.Undo)
	b.want(d, "metallic", "0.75")
}

func TestACleanDocumentFollowsItsFileAndADirtyOneItsImport(t *testing.T) {
	b := newBench(t)
	clean, dirty := b.open(crate), b.open(barrel)
	b.set("roughness", "0.25", dirty)
	editortest.Set(t, b.project, crate, "metallic", "0.75")
	fixture.Write(t, b.project.Abs("source/props/yard.gltf"), fixture.GLTF(fixture.Object{Name: "Crate"}, fixture.Object{Name: "Barrel", Shape: 1, At: 2, Image: "wood.png"}))
	editortest.Change(t, b.project, func(s *project.Session) (*project.Changes, error) {
		return s.Import(t.Context(), project.ImportOptions{})
	})
	b.Refresh(editortest.State(t, b.project))
	b.want(clean, "metallic", "0.75")
	if codes := b.save(); codes != nil || dirty.Header().Effective().Get("baseColorTexture").IsZero() {
		t.Errorf("saving gave %v, and %s", codes, dirty.Header().Effective())
	}
	b.want(dirty, "roughness", "0.25")
}

func TestSavingSettingsKeepsComments(t *testing.T) {
	b := newBench(t)
	file := b.project.Abs(project.SettingsName)
	fixture.Write(t, file, []byte(strings.Replace(string(fixture.Read(t, file)), "{", "{\n// Ours.", 1)))
	d := b.open(project.SettingsName)
	b.set("budgets", `[{"max": "1 MiB"}]`, d)
	b.set("packages", `[{"name": "dlc"}]`, d)
	b.set("budgets.0.package", `"dlc"`, d)
	codes := b.save()
	if s := editortest.State(t, b.project).Settings(); codes != nil || len(s.Budgets) != 1 || s.Budgets[0].Package != "dlc" || !strings.Contains(string(fixture.Read(t, file)), "// Ours.") {
		t.Errorf("saving gave %v and\n%s", codes, fixture.Read(t, file))
	}
}

func TestAJournalIsTakenOverOnlyOnceItsEditorIsGone(t *testing.T) {
	b := newBench(t)
	dir := t.TempDir()
	var failures []error
	open := func() (*document.Journal, []document.Unsaved) {
		j, left, err := document.OpenJournal(disk.OS{}, dir, func(err error) { failures = append(failures, err) })
		fixture.Check(t, err)
		return j, left
	}
	first, _ := open()
	b.set("roughness", "0.25", b.open(crate), b.open(barrel))
	first.Record(b.Unsaved())
	second, left := open()
	if fixture.Check(t, second.Close()); left != nil {
		t.Fatal("a living editor's changes were taken")
	}
	fixture.Check(t, first.Close())
	editortest.Set(t, b.project, barrel, "metallic", "0.75")
	fixture.Write(t, filepath.Join(dir, "torn.lock"), nil)
	fixture.Write(t, filepath.Join(dir, "torn.json"), []byte("[{"))

	third, left := open()
	b.Store = document.NewStore(b.project.Registry)
	b.Restore(editortest.State(t, b.project), left)
	b.want(b.open(crate), "roughness", "0.25")
	if len(b.Dirty()) != 2 || b.open(crate).Conflict() || !b.open(barrel).Conflict() || len(failures) != 1 {
		t.Errorf("%d documents came back, with the failures %v", len(b.Dirty()), failures)
	}
	third.Record(func() []document.Unsaved { return nil })
	fixture.Check(t, third.Close())
	if files := fixture.Snapshot(t, dir); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}
