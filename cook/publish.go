package cook

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

func (r *run) outPath(file string) string { return filepath.Join(r.out, file) }

// publish replaces the previous build, the manifest last.
func (b *builder) publish() error {
	var files []keptFile
	for _, out := range b.outputs {
		if err := out.finish(); err != nil {
			return err
		}
		if out.patched != nil {
			copies, err := b.copyReleased(out.patched)
			if err != nil {
				return err
			}
			files = append(files, copies...)
		}
		for i, f := range out.files {
			if f.Packages, f.Optional = out.group.packages, out.group.optional; out.patched != nil {
				f.Patches = files[len(files)-1].File
			}
			if files = append(files, f); !out.kept {
				b.change.Place(out.staged[i], f.File)
			}
		}
	}
	b.findNeeds(files)
	var manifest gpkg.Manifest
	for _, f := range files {
		manifest.Bundles = append(manifest.Bundles, f.Listed)
	}
	text, err := manifest.Marshal()
	if err == nil {
		err = b.replaceManifest(manifest, text)
	}
	if err = cmp.Or(err, b.ctx.Err()); err != nil {
		return err
	}
	b.closeAll()
	b.released.close()
	changed := len(b.change.Names()) > 0
	if err := b.change.Commit(); err != nil {
		return err
	}
	b.result.Changed = changed
	b.ledger.files, b.ledger.manifest, b.ledger.items = files, resource.HashOf(text), b.items
	b.listPackages()
	return nil
}

// replaceManifest stages the manifest, and the removal of the bundles that only
// the old one lists.
func (b *builder) replaceManifest(manifest gpkg.Manifest, text []byte) error {
	name := b.outPath(gpkg.ManifestName)
	before, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A folder given with -o may have a manifest.json of another program's.
	if v, err := resource.ParseText(before); err == nil && v.Get("manifest").IsZero() && v.Get("bundles").IsZero() {
		return diag.Errorf("cook.output", "this is not a manifest that a cook wrote, so it is not replaced").In(name).Fix("cook into another folder with -o")
	}
	old, err := gpkg.ReadManifest(name)
	if err != nil && b.released == nil {
		old.Bundles = b.leftovers()
	}
	for _, l := range old.Bundles {
		if !slices.ContainsFunc(manifest.Bundles, func(now gpkg.Listed) bool { return now.File == l.File }) && filepath.Ext(l.File) == gpkg.Extension {
			b.change.Remove(l.File)
		}
	}
	if bytes.Equal(before, text) && len(b.change.Names()) == 0 {
		return nil
	}
	return b.change.Write(gpkg.ManifestName, text)
}

// leftovers returns the bundles of an earlier cook whose manifest is lost: those
// in the ledger and, in the project's own build folder, any that still has the
// name that a cook gave it.
func (b *builder) leftovers() (found []gpkg.Listed) {
	entries, _ := os.ReadDir(b.out) // There may be no folder yet.
	for _, e := range entries {
		if filepath.Ext(e.Name()) != gpkg.Extension {
			continue
		}
		bundle, err := gpkg.Open(b.outPath(e.Name()))
		if err != nil {
			continue
		}
		if b.out == b.project.Abs(project.BuildDir) && bundle.Info().Label == labelOf(e.Name()) ||
			slices.ContainsFunc(b.ledger.files, func(f keptFile) bool { return f.File == e.Name() && f.ID == bundle.ID() }) {
			found = append(found, gpkg.Listed{File: e.Name()})
		}
		_ = bundle.Close() // It was only read.
	}
	return found
}

// findNeeds records, for each bundle, the others that hold what its assets refer
// to. A package's first bundle also needs those that hold its roots.
func (b *builder) findNeeds(files []keptFile) {
	if len(files) == 1 {
		return
	}
	needs := map[string]map[string]bool{}
	for _, f := range files {
		needs[f.File] = map[string]bool{}
	}
	need := func(from string, to *vfs.Entry, wanted func(*item) bool) {
		items := b.of(to)
		for i := range items {
			if it := &items[i]; from != "" && it.file != "" && it.file != from && wanted(it) {
				needs[from][it.file] = true
			}
		}
	}
	first, packages := map[string]string{}, map[string][]string{}
	for _, f := range slices.Backward(files) {
		if packages[f.File] = f.Packages; len(f.Packages) == 1 {
			first[f.Packages[0]] = f.File
		}
	}
	for i := range b.items {
		it := &b.items[i]
		// After a patch, an asset may lie in the bundle of a package that no longer
		// needs it. What it refers to is then no need of that bundle's.
		charged := []string{it.file}
		if !slices.Equal(packages[it.file], it.group.packages) {
			charged = nil
			for _, name := range it.group.packages {
				charged = append(charged, first[name])
			}
		}
		for edge := range it.entry.Edges {
			for i := 0; i < len(charged) && b.session.Index.Get(edge.GUID) != nil; i++ {
				to := b.session.Index.Get(edge.GUID)
				need(charged[i], to, func(it *item) bool { return it.variant == variantOf(to, edge.Variant) })
			}
		}
	}
	for _, pkg := range b.roots {
		for _, e := range pkg.Entries {
			need(first[pkg.Name], e, func(it *item) bool {
				return slices.Contains(it.group.packages, pkg.Name) || slices.Contains(it.group.packages, project.BasePackage)
			})
		}
	}
	for i := range files {
		files[i].Needs = slices.Sorted(maps.Keys(needs[files[i].File]))
	}
}
