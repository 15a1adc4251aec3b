package cook

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// claimOutput completes what an interrupted cook left in the build's folder.
// Outside the project, whose lock covers it, the folder needs a lock of its own.
func (r *run) claimOutput() (release func(), err error) {
	if r.project.HoldsAssets(r.out) {
		return nil, diag.Errorf("cook.output", "the project's assets are kept there").In(r.out).Fix("cook into a folder of its own")
	}
	area := gpkg.BuildArea(r.project.Disk, r.out)
	unlock := func() error { return nil }
	if _, ok := r.project.Rel(r.out); !ok {
		lock, err := r.project.LockFile(r.ctx, filepath.Join(r.out, ".gibbon-lock"))
		if err != nil {
			return nil, err
		}
		unlock = lock.Close
	}
	if err := area.Recover(); err != nil {
		return nil, errors.Join(err, unlock())
	}
	return func() { _ = unlock() }, nil // The lock ends with the process anyway.
}

// builder gets each item of a plan and hands it, in order, to the bundles.
type builder struct {
	*run
	*plan
	change  *disk.Transaction
	outputs []*output
	last    map[resource.Ref]record
	// previous holds the bundles of the last cook that have been opened, or nil for one that cannot be.
	previous map[string]*gpkg.Outgoing
	gate     *gate
	// trouble is the first failure to write, which stops the cook.
	trouble atomic.Pointer[error]
	// doomed is set once anything has failed. Items are then tried and not written.
	doomed atomic.Bool

	// mu guards the queue of steps that wait for their turn to write.
	mu       sync.Mutex
	waiting  map[int]func()
	next     int
	draining bool
}

// build makes the plan the build, unless anything fails.
func (r *run) build(p *plan) error {
	b := &builder{
		run: r, plan: p, change: gpkg.BuildArea(r.project.Disk, r.out).Begin(), last: r.ledger.records(),
		previous: map[string]*gpkg.Outgoing{}, gate: newGate(r.pool, r.project.Memory), waiting: map[int]func(){},
	}
	defer b.change.Abort()
	defer b.closeAll()
	b.doubtBuild()
	b.checkScenes()
	b.doomed.Store(r.failed())
	if err := b.layOut(); err != nil {
		return err
	}
	b.fill()
	if err := b.stopped(); err != nil {
		return err
	}
	entries := make([]*vfs.Entry, 0, len(p.items))
	for i := range p.items {
		if it := &p.items[i]; it.record.key == it.key {
			entries = append(entries, it.entry)
		}
	}
	b.checkModules()
	if r.note(r.session.Verify(r.ctx, slices.Compact(entries))...); r.failed() {
		return nil
	}
	if r.note(b.checkBudgets()...); r.options.Details {
		b.describe()
	}
	if r.failed() {
		return nil
	}
	return b.publish()
}

// checkScenes checks baked light, and also overrides and orphans unless every scene is as it was in a cook that succeeded.
func (b *builder) checkScenes() {
	var scenes, changed []*vfs.Entry
	for i := range b.items {
		if it := &b.items[i]; it.entry.Type == resource.TypeScene {
			if scenes = append(scenes, it.entry); b.last[it.ref()].key != it.key {
				changed = append(changed, it.entry)
			}
		}
	}
	if changed != nil {
		b.note(b.session.CheckScenes(scenes, changed)...)
	}
	b.note(b.session.StaleProbes(scenes)...)
}

// fill runs the jobs. A job is an item that must be cooked or read from the
// cache. The others cost only a copy, and whoever is writing gets them in passing.
func (b *builder) fill() {
	var jobs []int
	planned, due := map[cache.Key]bool{}, 0
	for i := range b.items {
		it := &b.items[i]
		if last := b.last[it.ref()]; last.key == it.key && (it.kept() || b.holder(last) != nil) {
			continue
		}
		if due++; !planned[it.key] {
			planned[it.key], jobs = true, append(jobs, i)
		}
	}
	defer b.lookAhead(jobs, due)()
	// Step 0 writes the items before the first job, and step n+1 job n and the items up to the next.
	ends := append(slices.Clip(jobs), len(b.items))
	var done atomic.Int64
	b.pool.Each(len(ends), func(step int) {
		if step < 2 && len(jobs) > 0 { // The first job starts first, and the copying goes on beside it.
			step = 1 - step
		}
		if step == 0 {
			b.inTurn(step, func() { b.pass(0, ends[0]) })
			return
		}
		n := step - 1
		it := &b.items[jobs[n]]
		var held int64
		admit := func(bytes int64) {
			held = bytes
			b.gate.admit(n, bytes)
		}
		var o outcome
		if o.err = b.stopped(); o.err != nil {
			admit(0)
		} else {
			o = b.obtain(b.ctx, &it.action, admit)
			b.project.Report(project.Progress{Verb: "cook", Done: int(done.Add(1)), Total: len(jobs), Name: it.entry.Path})
		}
		if o.err != nil {
			b.doomed.Store(true)
		}
		result := min(held, int64(cap(o.Blob.Data)))
		b.gate.leave(held - result)
		b.inTurn(step, func() {
			b.accept(it, o)
			b.gate.leave(result)
			b.pass(jobs[n]+1, ends[step])
		})
	})
}

func (b *builder) stopped() error {
	if err := b.trouble.Load(); err != nil {
		return *err
	}
	if b.team != nil && b.team.poisoned.Load() {
		return errPoisoned
	}
	return b.ctx.Err()
}

// inTurn queues a step of writing. If no one is writing, the caller writes all
// that is ready, so there is no goroutine just for that.
func (b *builder) inTurn(step int, write func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.waiting[step] = write; b.draining {
		return
	}
	b.draining = true
	for write, ok := b.waiting[b.next]; ok; write, ok = b.waiting[b.next] {
		delete(b.waiting, b.next)
		b.next++
		b.mu.Unlock()
		write()
		b.mu.Lock()
	}
	b.draining = false
}

// pass writes the items between two jobs.
func (b *builder) pass(from, to int) {
	for i := from; i < to && b.stopped() == nil; i++ {
		it := &b.items[i]
		last := b.last[it.ref()]
		if last.key == it.key && (it.kept() || b.doomed.Load() && b.holder(last) != nil) {
			it.file = last.file
			b.settle(it, last, false)
			continue
		}
		if o, ok := b.reuse(it, last); ok {
			b.accept(it, o)
			continue
		}
		// An earlier item had the same key, or the previous build is damaged.
		b.accept(it, b.obtain(b.ctx, &it.action, func(int64) {}))
	}
}

// holder returns the bundle of the previous build that a record names, or nil.
func (b *builder) holder(last record) *gpkg.Outgoing {
	bundle, tried := b.previous[last.file]
	if !tried && last.file != "" {
		bundle, _ = gpkg.OpenOutgoing(b.outPath(last.file)) // What it held is in the cache, or is cooked again.
		if bundle != nil && !slices.ContainsFunc(b.ledger.files, func(f keptFile) bool { return f.ID == bundle.ID() && !f.copied }) {
			_, bundle = bundle.Close(), nil
		}
		b.previous[last.file] = bundle
	}
	return bundle
}

// reuse returns an item's result from the previous build, checked.
func (b *builder) reuse(it *item, last record) (outcome, bool) {
	bundle := b.holder(last)
	if last.key != it.key || bundle == nil {
		return outcome{}, false
	}
	e, err := bundle.Find(it.ref())
	blob := e.Blob()
	o := outcome{Result: cache.Result{Blob: blob, Notes: last.notes, Took: last.took}, release: func() { bundle.Copied(&e) }}
	return o, err == nil && blob.Digest == last.digest && int64(len(blob.Data)) == last.stored && blob.Check() == nil
}

// accept takes an item's outcome. Items come one at a time, in order.
func (b *builder) accept(it *item, o outcome) {
	if o.release != nil {
		defer o.release()
	}
	if b.stopped() != nil {
		return
	}
	if o.err != nil {
		b.note(diag.List(o.err, "cook.failed")...)
		b.doomed.Store(true)
		return
	}
	b.settle(it, record{it.key, it.inputs, o.Blob.Digest, o.Blob.Size, int64(len(o.Blob.Data)), o.Took, "", o.Notes}, o.ran)
	for _, out := range it.outputs {
		if b.doomed.Load() {
			break
		}
		if err := out.put(it, o.Blob); errors.Is(err, errTooLarge) {
			b.note(diag.List(err, "")...)
			b.doomed.Store(true)
		} else if err != nil {
			b.trouble.CompareAndSwap(nil, &err)
		}
	}
}

// settle counts an item and replays its notes.
func (b *builder) settle(it *item, r record, ran bool) {
	it.record = r
	for _, d := range r.notes {
		if d.File == "" || !it.entry.Module() {
			d.File = it.entry.Path
		}
		b.note(d)
	}
	if !ran {
		b.result.Cached++
		return
	}
	b.session.MarkVerified(it.entry)
	last, known := b.last[it.ref()]
	b.result.Cooked++
	b.result.Ran = append(b.result.Ran, Explanation{it.entry.Path, it.entry.GUID, it.variant, explain(&it.action, last, known)})
}

// describe fills Result.Assets.
func (b *builder) describe() {
	b.result.Assets = make([]Asset, len(b.items))
	for i := range b.items {
		it := &b.items[i]
		a := Asset{
			Info: project.InfoOf(it.entry), Variant: it.variant, Bundle: it.file, Packages: it.group.packages,
			Size: it.record.size, Stored: it.record.stored, Took: it.record.took,
		}
		via := b.reach.Via(project.NodeOf(it.entry))
		for via >= 0 && !b.session.Index.Entries[via].Cooks() { // A script's file stands behind its module.
			via = b.reach.Via(via)
		}
		if via >= 0 {
			a.Via = b.session.Index.Entries[via].GUID
		}
		b.result.Assets[i] = a
	}
}

// closeAll closes what is open. Windows replaces no file that is.
func (b *builder) closeAll() {
	for name, bundle := range b.previous {
		if delete(b.previous, name); bundle != nil {
			_ = bundle.Close() // It was only read.
		}
	}
	for _, out := range b.outputs {
		out.abandon()
	}
}
