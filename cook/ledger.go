package cook

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// ledger is the record of the last cook into one folder. It says which action
// gave which bytes, so that a cook can take them from the previous build, skip a
// bundle that would not change, and explain itself. Nothing in it is believed
// of a file without checking that file.
type ledger struct {
	// cooked sums up the project and the options, or is zero where a file was too fresh to tell.
	cooked   resource.Hash
	manifest resource.Hash
	files    []keptFile
	actions  int
	quality  cooker.Quality
	notes    []diag.Diagnostic

	// records is the bulk, in a file of its own that a cook with nothing to do never reads.
	// It is sealed with the manifest's hash, so that it is never paired with another cook's.
	records func() map[resource.Ref]record
	items   []item
}

// keptFile is one bundle of the last cook.
type keptFile struct {
	gpkg.Listed
	stamp scan.Stamp
	// contents sums up the group that the file is a part of.
	contents resource.Hash
	// copied marks a released bundle that patches lie beside.
	copied bool
}

// record is what one action gave.
type record struct {
	key          cache.Key
	inputs       inputs
	digest       gpkg.Digest
	size, stored int64
	took         time.Duration
	file         string
	notes        []diag.Diagnostic
}

const (
	ledgerTag  = "gibbon ledger 1"
	recordsTag = "gibbon records 1"
)

// ledgerName returns the ledger's name for the build in out.
func ledgerName(p *project.Project, out string) string {
	if name, ok := p.Rel(out); ok {
		out = name
	}
	return "cook-" + resource.HashOf([]byte(out)).Short()
}

func readLedger(p *project.Project, out string) *ledger {
	l := new(ledger)
	r, _ := wire.Unseal(p.Load(ledgerName(p, out)), ledgerTag)
	r.Fixed(l.cooked[:])
	r.Fixed(l.manifest[:])
	l.actions, l.quality, l.notes = r.Int(), cooker.Quality(r.Uint()), r.Diagnostics()
	for r != "" {
		f := keptFile{Listed: gpkg.Listed{File: r.Text(), Size: int64(r.Uint())}, stamp: scan.Stamp(r.Word()), copied: r.Bool()}
		r.Fixed(f.ID[:])
		r.Fixed(f.contents[:])
		l.files = append(l.files, f)
	}
	return l
}

func (r *run) loadLedger() *ledger {
	l := readLedger(r.project, r.out)
	l.records = func() map[resource.Ref]record {
		in, _ := wire.Unseal(r.project.Load(ledgerName(r.project, r.out)+".assets"), recordsTag+l.manifest.String())
		records := make(map[resource.Ref]record, in.Int())
		for in != "" {
			var ref resource.Ref
			var x record
			for _, b := range [][]byte{ref.GUID[:], x.key[:], x.inputs.version[:], x.inputs.properties[:], x.inputs.payload[:], x.digest[:]} {
				in.Fixed(b)
			}
			ref.Variant, x.inputs.quality = resource.Variant(in.Uint()), cooker.Quality(in.Uint())
			x.size, x.stored, x.took, x.file, x.notes = int64(in.Uint()), int64(in.Uint()), time.Duration(in.Uint()), in.Text(), in.Diagnostics()
			records[ref] = x
		}
		return records
	}
	return l
}

func (r *run) saveHead() {
	l := r.ledger
	var w wire.Writer
	w.Fixed(l.cooked[:])
	w.Fixed(l.manifest[:])
	w.Int(l.actions)
	w.Uint(uint64(l.quality))
	w.Diagnostics(l.notes)
	for _, f := range l.files {
		w.Text(f.File)
		w.Uint(uint64(f.Size))
		w.Word(uint64(f.stamp))
		w.Bool(f.copied)
		w.Fixed(f.ID[:])
		w.Fixed(f.contents[:])
	}
	r.project.Keep(ledgerName(r.project, r.out), w.Seal(ledgerTag))
}

// saveLedger records a cook that succeeded, with the diagnostics to show again.
func (r *run) saveLedger(notes []diag.Diagnostic) {
	l := r.ledger
	l.cooked, l.actions, l.quality, l.notes = r.fingerprint(), len(l.items), r.quality, notes
	w := make(wire.Writer, 0, 128*len(l.items))
	w.Int(len(l.items))
	for i := range l.items {
		it := &l.items[i]
		x := &it.record
		for _, b := range [][]byte{it.entry.GUID[:], x.key[:], x.inputs.version[:], x.inputs.properties[:], x.inputs.payload[:], x.digest[:]} {
			w.Fixed(b)
		}
		for _, n := range []int64{int64(it.variant), int64(x.inputs.quality), x.size, x.stored, int64(x.took)} {
			w.Uint(uint64(n))
		}
		w.Text(it.file)
		w.Diagnostics(x.notes)
	}
	r.project.Keep(ledgerName(r.project, r.out)+".assets", w.Seal(recordsTag+l.manifest.String()))
	r.saveHead()
}

// fingerprint sums up all that a build is made from, or is zero if that cannot be told.
func (r *run) fingerprint() resource.Hash {
	files := r.session.Index.Fingerprint()
	if files == 0 {
		return resource.Hash{}
	}
	text := fmt.Appendln(nil, layoutVersion, files, r.session.SettingsHash(), r.options.All, r.quality, r.options.Base != "", r.released.identity())
	for _, typ := range slices.Sorted(maps.Keys(r.recipes)) {
		if text = append(text, r.recipes[typ].version[:]...); r.session.Index.CooksText(typ) {
			text = append(text, r.recipe(typ).version[:]...)
		}
	}
	return resource.HashOf(text)
}

// intact reports whether a bundle of the last cook is still what was written,
// reading it through if it may have been touched since.
func (r *run) intact(f *keptFile) bool {
	name := filepath.Join(r.out, f.File)
	stamp := scan.StampOf(name)
	if f.stamp.Same(stamp) {
		return true
	}
	b, err := gpkg.Open(name)
	if err != nil {
		return false
	}
	defer b.Close()
	if b.ID() != f.ID || b.Check() != nil {
		return false
	}
	f.stamp = stamp
	return true
}

// upToDate reports whether neither the project nor the build has changed since
// the last cook, and if so gives that cook's result again.
func (r *run) upToDate() bool {
	l := r.ledger
	if l.cooked.IsZero() || l.cooked != r.fingerprint() {
		return false
	}
	if text, err := os.ReadFile(filepath.Join(r.out, gpkg.ManifestName)); err != nil || resource.HashOf(text) != l.manifest {
		return false
	}
	restamped := false
	for i := range l.files {
		before := l.files[i].stamp
		if !r.intact(&l.files[i]) {
			return false
		}
		restamped = restamped || l.files[i].stamp != before
	}
	if restamped {
		r.saveHead()
	}
	r.result.Cached = l.actions
	r.note(l.notes...)
	r.listPackages()
	return true
}

func (r *run) listPackages() {
	r.result.Packages = []string{}
	for _, f := range r.ledger.files {
		name := filepath.Join(r.out, f.File)
		if rel, ok := r.project.Rel(name); ok {
			name = rel
		}
		if !f.copied {
			r.result.Packages, r.result.Bytes = append(r.result.Packages, name), r.result.Bytes+f.Size
		}
	}
}

// explain says why an action had to run, given what the last cook recorded for its asset.
func explain(a *action, last record, known bool) string {
	if !known {
		return "the last cook did not have it"
	}
	var reasons []string
	add := func(differs bool, reason string) {
		if differs {
			reasons = append(reasons, reason)
		}
	}
	add(last.inputs.payload != a.inputs.payload && a.reads == nil, "its data changed")
	add(last.inputs.payload != a.inputs.payload && a.reads != nil, "a resource that it is made from changed")
	add(last.inputs.properties != a.inputs.properties, "its properties or settings changed")
	add(last.inputs.quality != a.inputs.quality, fmt.Sprintf("the quality changed from %s to %s", last.inputs.quality, a.inputs.quality))
	add(last.inputs.version != a.inputs.version, "its cooker or a codec changed")
	add(reasons == nil, "its result is no longer in the build or the cache")
	return strings.Join(reasons, "; ")
}
