package project

import (
	"path"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// known is a source in the project that has resources, and how they were imported.
type known struct {
	*imported
	origin resource.Origin
}

// stale makes the jobs that bring the project's own sources up to date. Given
// named, whose jobs exist, it only looks for what those were called before.
func (b *batch) stale(named map[string]bool) (jobs []*job) {
	fingerprint := b.fingerprint()
	if !fingerprint.IsZero() && fingerprint == b.local.settled {
		return nil
	}
	var own []known
	var names []string
	for _, source := range b.sources().list {
		k := known{source, source.main().Import()}
		if b.removed[source.Source] { // Only orphans are left of it.
			continue
		}
		if source.Outside {
			if named == nil && !k.origin.Rules.Equal(b.rules.of(source.Source)) {
				jobs = append(jobs, b.retune(source))
			}
			continue
		}
		own = append(own, k)
		if named == nil || b.local.find(k.Path) == nil {
			names = append(names, k.Path)
		}
		for file := range k.origin.Files {
			if named == nil {
				names = append(names, path.Join(path.Dir(k.Path), file))
			}
		}
	}
	hashes := b.hash(b.ctx, names)
	var missing []known
	for _, k := range own {
		if named != nil && b.local.find(k.Path) != nil {
			continue
		}
		if _, p := hashes.of(k.Path); p == absent {
			missing = append(missing, k)
		} else if named == nil {
			if j := b.refresh(k, hashes); j != nil {
				jobs = append(jobs, j)
			}
		}
	}
	var fresh []*job
	for name := range named {
		if j := b.jobs[composed(vfs.Source{Path: name})]; j.old == nil {
			fresh = append(fresh, j)
		}
	}
	if named == nil {
		fresh = b.unknown()
	}
	missing = b.findRenames(missing, fresh)
	b.missing = missing
	for _, k := range missing {
		if named == nil && !k.origin.Rules.Equal(b.rules.of(k.Source)) {
			jobs = append(jobs, b.retune(k.imported))
		}
	}
	// A file that the tree does not list could change, or come back, unseen.
	listed := !slices.ContainsFunc(names, func(name string) bool { return b.local.find(name) == nil })
	if jobs = append(jobs, fresh...); len(jobs) == 0 && named == nil && listed && b.ctx.Err() == nil {
		b.local.settled, b.local.dirty = fingerprint, true
	}
	return jobs
}

// unknown makes jobs for the assets in source/ that have no resources.
func (b *batch) unknown() (jobs []*job) {
	for f := range b.local.tree.Files {
		source := vfs.Source{Path: f.Path}
		if b.sources().of(source) == nil && b.byExtension(f.Path) != nil && !b.removed[source] && !b.skipped(source) {
			j := b.ownJob(source)
			j.reason, j.given = "the source is new", b.options.Set
			jobs = append(jobs, b.add(j))
		}
	}
	return jobs
}

func (b *batch) ownJob(source vfs.Source) *job {
	return &job{source: source, file: b.sourceFile(source.Path), limit: b.Root, dest: mirror(source.Path)}
}

// retune makes a job that changes a source's settings without reading it.
func (b *batch) retune(source *imported) *job {
	return b.add(&job{source: source.Source, reason: "its import rules have changed"})
}

// refresh returns the job that a source needs, or nil.
func (b *batch) refresh(k known, hashes hashes) *job {
	reason, readable := b.staleness(k, hashes)
	switch {
	case reason != "" && readable:
		j := b.ownJob(k.Source)
		j.reason, j.given = reason, b.options.Set
		b.add(j).err = b.lag(j, k, hashes)
		return j
	case !k.origin.Rules.Equal(b.rules.of(k.Source)):
		return b.retune(k.imported)
	case readable:
		b.local.see(k.Source, digestOf(&k.origin.Record))
	}
	return nil
}

// staleness says why a source's resources are out of date, if they are, and
// whether its files are here to be read.
func (b *batch) staleness(k known, hashes hashes) (reason string, readable bool) {
	dir := path.Dir(k.Path)
	hash, p := hashes.of(k.Path)
	if readable = p == present; hash != k.origin.Hash {
		reason = "the source has changed"
	}
	for file, want := range k.origin.Files {
		hash, p := hashes.of(path.Join(dir, file))
		if readable = readable && p != pointer; hash != want {
			reason = "the source has changed"
		}
	}
	for file, want := range k.origin.Images {
		b.namesImages = true
		if image := b.sources().of(vfs.Source{Path: path.Join(dir, clean(file))}); image != nil && image.main().GUID != want {
			reason = "an image that it names is now another texture"
		}
	}
	if k.stray() != nil {
		reason = "its resources come from different imports"
	}
	if imp := b.byName(k.origin.Importer); imp != nil && imp.Version > k.origin.Version {
		reason = "its importer has changed"
	}
	return reason, readable
}
