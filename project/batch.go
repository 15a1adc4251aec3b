package project

import (
	"context"
	"maps"
	"os"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/semaphore"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// batch is the imports that go into one transaction.
type batch struct {
	*Session
	ctx context.Context
	// stop ends the whole batch, for a fault that is the disk's and no source's.
	stop    context.CancelCauseFunc
	options ImportOptions
	changes *Changes
	change  *change
	rules   rules
	// removed holds the sources that were removed whole, and missing those whose files are gone.
	removed      map[vfs.Source]bool
	removals     map[vfs.Source][]Removal
	missing      []known
	namesImages  bool
	outsidePlace map[string]string
	outsideNames map[string]string
	referred     func() map[resource.GUID]bool

	speller speller

	// mu guards what running jobs share.
	mu    sync.Mutex
	jobs  map[vfs.Source]*job
	order []*job
	dests map[string]bool
	names *namespace
	guids map[resource.GUID]bool
}

func (s *Session) newBatch(ctx context.Context, options ImportOptions, changes *Changes) (*batch, error) {
	rules, err := s.rules()
	if err == nil {
		err = s.scanSources(ctx)
	}
	if err != nil {
		return nil, err
	}
	b := &batch{
		Session: s, ctx: ctx, options: options, changes: changes, change: s.begin(), rules: rules,
		removed: map[vfs.Source]bool{}, removals: map[vfs.Source][]Removal{}, outsidePlace: s.outside(), outsideNames: s.outsideNames(),
		jobs: map[vfs.Source]*job{}, dests: map[string]bool{}, names: s.namespace(), guids: map[resource.GUID]bool{},
	}
	b.ctx, b.stop = context.WithCancelCause(ctx)
	for _, r := range s.settings.Removed {
		b.removed[r.source()] = b.removed[r.source()] || r.Type == ""
		b.removals[r.source()] = append(b.removals[r.source()], r)
	}
	// What an import alone refers to may come back under its old guid, which mends the reference.
	b.referred = sync.OnceValue(func() map[resource.GUID]bool {
		guids := map[resource.GUID]bool{}
		for _, f := range s.Graph().Faults {
			if f.From.Edited() {
				guids[f.Edge.GUID] = true
			}
		}
		return guids
	})
	return b, nil
}

// close drops what has not been committed.
func (b *batch) close() {
	b.stop(nil)
	b.change.Abort()
}

func (b *batch) stage(header, payload []byte) (disk.Staged, error) {
	staged, err := b.change.Stage(header, payload)
	if err != nil {
		b.stop(err)
	}
	return staged, err
}

// add enters a job. While jobs run, the caller holds mu.
func (b *batch) add(j *job) *job {
	if j.old = b.sources().of(j.source); j.old != nil {
		j.source = j.old.Source
	}
	b.jobs[composed(j.source)], b.order = j, append(b.order, j)
	if j.source.Outside && j.file != "" {
		b.outsideNames[realPath(j.file)] = j.source.Path
	}
	return j
}

// reserve settles where a new source goes, so that no two share a destination.
// While jobs run, the caller holds mu.
func (b *batch) reserve(j *job) {
	if j.old != nil || j.reserved {
		return
	}
	j.reserved = true
	kind := ""
	if imp := b.byExtension(j.file); imp != nil {
		kind = imp.Name
	}
	for j.dest, _ = b.names.spell(j.dest); b.dests[kind+" "+fold(j.dest)] || b.compound(j.file) && b.holdsModel(j.dest); {
		j.dest = suffixed(j.dest, j.source.Path)
	}
	b.dests[kind+" "+fold(j.dest)] = true
	b.names.claim(path.Dir(j.dest))
}

// holdsModel reports whether a folder is where a compound source's resources are.
func (b *batch) holdsModel(dir string) bool {
	return slices.ContainsFunc(b.Index.Below(dir), func(e vfs.Entry) bool {
		if e.Source().Path == "" || e.Folder() != dir {
			return false
		}
		imp := b.byName(e.Import().Importer)
		return imp != nil && imp.Compound
	})
}

// eachFile calls do for each of n files, on all workers and within the memory budget.
func (p *Project) eachFile(ctx context.Context, n int, file func(i int) string, do func(i int)) {
	const copies = 4 // The file, what is decoded from it, and the payloads made of that.
	budget := semaphore.NewWeighted(p.Memory)
	work.NewPool(p.Workers).Each(n, func(i int) {
		var need int64
		if info, err := os.Stat(file(i)); err == nil {
			need = min(copies*info.Size(), p.Memory)
		}
		if ctx.Err() == nil && budget.Acquire(ctx, need) == nil {
			defer budget.Release(need)
			do(i)
		}
	})
}

// run imports a group of sources side by side.
func (b *batch) run(jobs []*job) {
	for _, j := range jobs {
		b.reserve(j)
	}
	var done atomic.Int64
	b.eachFile(b.ctx, len(jobs), func(i int) string { return jobs[i].file }, func(i int) {
		b.do(jobs[i])
		b.Report(Progress{"import", int(done.Add(1)), len(jobs), jobs[i].source.Path})
	})
}

// commit makes the changes of the jobs that succeeded.
func (b *batch) commit() (err error) {
	if err := context.Cause(b.ctx); err != nil {
		return err
	}
	defer func(before Changes) {
		if err != nil {
			before.Diagnostics = b.changes.Diagnostics
			*b.changes = before
		}
	}(*b.changes)
	var done []*job
	places := maps.Clone(b.outsidePlace)
	for _, j := range b.order {
		if j.err != nil {
			j.notes = diag.List(j.err, "import.failed")
		}
		for _, d := range j.notes {
			if d.File == "" {
				d.File = j.name()
			}
			b.changes.note(d)
		}
		if j.err != nil || !j.finished {
			continue
		}
		if done = append(done, j); j.ran {
			b.changes.Imported++
		}
		if j.source.Outside && j.file != "" {
			places[j.source.Path] = realPath(j.file)
		}
		for _, w := range j.writes {
			if b.change.Place(w.staged, w.Path); w.added {
				b.changes.Added = append(b.changes.Added, w.Info)
			} else {
				b.changes.Updated = append(b.changes.Updated, w.Info)
			}
		}
	}
	if err := b.settleLeftovers(done); err != nil {
		return err
	}
	if err := b.updateSettings(done); err != nil {
		return err
	}
	if !maps.Equal(places, b.outsidePlace) {
		text, _ := json.Marshal(places, json.Deterministic(true), jsontext.Multiline(true), jsontext.AllowInvalidUTF8(true)) // Strings always encode.
		if err := b.change.Write(LocalDir+"/"+outsideName, text); err != nil {
			return err
		}
	}
	if err := b.Session.commit(b.ctx, b.change); err != nil {
		return err
	}
	var scenes []*vfs.Entry
	for _, j := range done {
		if j.digest != "" {
			b.local.see(j.source, j.digest)
		}
		for name, record := range j.records {
			b.local.remember(name, record)
		}
		for _, w := range j.writes {
			if e := b.Index.At(w.Path); e != nil && w.Type == resource.TypeScene && !w.added {
				scenes = append(scenes, e)
			}
		}
	}
	b.changes.note(b.scenes().orphanedNodes(scenes)...)
	return nil
}

// settleLeftovers deletes the resources that their sources no longer hold,
// unless they are edited or something that stays refers to them.
func (b *batch) settleLeftovers(done []*job) error {
	left := map[resource.GUID]*job{}
	rewritten := map[resource.GUID][]resource.Edge{}
	for _, j := range done {
		for _, e := range j.leftovers {
			left[e.GUID] = j
		}
		for _, w := range j.writes {
			rewritten[w.GUID] = w.edges
		}
	}
	if len(left) == 0 {
		return nil
	}
	keptFor := map[resource.GUID]string{}
	var keep func(g resource.GUID, why string)
	keep = func(g resource.GUID, why string) {
		if left[g] != nil && keptFor[g] == "" {
			keptFor[g] = why
			e := b.Index.Get(g)
			for edge := range e.Edges {
				keep(edge.GUID, e.Path+" refers to it")
			}
		}
	}
	for _, name := range b.settings.names {
		if e, err := b.Resolve("", name); err == nil && b.sources().of(vfs.Source{Path: clean(name)}) == nil {
			keep(e.GUID, SettingsName+" names it")
		}
	}
	for i := range b.Index.Entries {
		e := &b.Index.Entries[i]
		edges, ok := rewritten[e.GUID]
		switch {
		case left[e.GUID] != nil && e.Edited():
			keep(e.GUID, "it is edited")
		case !ok && left[e.GUID] == nil:
			edges = slices.Collect(e.Edges)
		}
		for _, edge := range edges {
			keep(edge.GUID, e.Path+" refers to it")
		}
	}
	for _, j := range done {
		for _, e := range j.leftovers {
			if keptFor[e.GUID] == "" {
				b.change.Remove(e.Path)
				b.changes.Removed = append(b.changes.Removed, InfoOf(e))
				continue
			}
			b.changes.note(orphaned(e, keptFor[e.GUID]))
			err := b.rewrite(b.change, e, e.Path, func(h *resource.Header) error {
				h.Origin.Source, h.Origin.Orphan, h.Origin.Main, h.Origin.Record = j.source.Path, true, false, resource.Record{}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func orphaned(e *vfs.Entry, why string) diag.Diagnostic {
	return diag.Warningf("import.orphan", "%s no longer holds this %s; it is kept because %s", e.Source().Path, e.Type, why).In(e.Path).
		Fix("`gibbon rm` removes it once nothing needs it")
}

// updateSettings lets gibbon.json follow renamed sources, and forgets the
// removal of what has come back.
func (b *batch) updateSettings(done []*job) (err error) {
	var removed []Removal
	renames, ran := map[string]string{}, map[vfs.Source]bool{}
	for _, j := range done {
		if j.old != nil && j.old.Source != j.source {
			renames[j.old.Path], ran[j.old.Source] = j.source.Path, j.ran
		}
		ran[j.source], removed = j.ran, append(removed, j.removals...)
	}
	for _, r := range b.settings.Removed {
		if !ran[r.source()] {
			removed = append(removed, r)
		}
	}
	slices.SortStableFunc(removed, compareRemovals)
	if b.change.settings, err = b.change.settings.withRemoved(removed); err != nil {
		return err
	}
	return b.change.follow(renames)
}
