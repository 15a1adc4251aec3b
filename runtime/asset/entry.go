package asset

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// A key is an asset as one kind loads it.
type key struct {
	ref     resource.Ref
	typ     string
	value   reflect.Type
	streams bool
}

// An entry is the life of one asset, from its first hold to its unloading.
type entry struct {
	library  *Library
	key      key
	content  content
	user     string // the path of the asset that first needed it
	refs     int
	priority Priority
	gone     bool

	state   State
	err     error  // of the last attempt
	version uint64 // the library's, when it last changed
	needs   []*entry
	opened  []resource.GUID

	attempt *attempt   // the load or reload under way
	waiters []*attempt // those that need this entry's first load
}

// An attempt makes an entry's next value: read on a worker, uploaded, and
// linked once its needs are there. It is void once its entry has another.
type attempt struct {
	task
	entry *entry
	job   Job
	draft draft
	err   error

	uploaded bool
	needs    []*entry
	lacking  int
}

// start reads an entry from the catalog, in place of any attempt under way.
func (l *Library) start(e *entry) {
	l.cancel(e)
	if l.progress.Idle() {
		l.progress = Progress{}
	}
	l.progress.Total++
	a := &attempt{entry: e, job: Job{Draws: l.Renderer() != nil, catalog: l.catalog, key: e.key, earlier: e.content.resident()}}
	a.run, a.finish, e.attempt = a.read, func() { l.receive(a) }, a
	l.queue.add(&a.task, e.priority)
}

func (a *attempt) read() {
	e := a.entry
	if a.job.Asset, a.err = find(a.job.catalog, e.key.ref, e.key.typ); a.err == nil {
		a.draft, a.err = e.content.read(&a.job)
		a.err, a.bytes = a.job.Fault(a.err), a.job.bytes
	} else if d, ok := errors.AsType[diag.Diagnostic](a.err); ok && d.File == "" {
		a.err = d.In(e.user)
	}
}

// cancel gives up an entry's attempt.
func (l *Library) cancel(e *entry) {
	a := e.attempt
	if a == nil {
		return
	}
	l.queue.remove(&a.task)
	if a.uploaded {
		a.draft.destroy()
	}
	l.release(a.needs...)
	e.attempt = nil
	l.progress.Done++
}

func (l *Library) raise(e *entry, priority Priority) {
	if priority <= e.priority {
		return
	}
	if e.priority = priority; e.attempt != nil {
		l.queue.raise(&e.attempt.task, priority)
		for _, need := range e.attempt.needs {
			l.raise(need, priority)
		}
	}
}

// receive takes over what a worker has read.
func (l *Library) receive(a *attempt) {
	e := a.entry
	if e.attempt != a {
		return
	}
	if a.err == nil {
		a.uploaded = true
		a.err = a.job.Fault(a.draft.upload())
	}
	for i := 0; i < len(a.job.needs) && a.err == nil; i++ {
		need := a.job.needs[i](l, e.priority)
		a.needs = append(a.needs, need)
		if need.reaches(e) {
			a.err = a.job.Fault(diag.Errorf("asset.cycle", "it needs itself, by way of %s", need.key.ref))
		} else if need.state == Loading {
			a.lacking++
			need.waiters = append(need.waiters, a)
		}
	}
	if a.err != nil || a.lacking == 0 {
		l.conclude(a)
	}
}

// reaches reports whether e is target or needs it by any chain.
func (e *entry) reaches(target *entry) bool {
	leads := func(need *entry) bool { return need.reaches(target) }
	return e == target || slices.ContainsFunc(e.needs, leads) || e.attempt != nil && slices.ContainsFunc(e.attempt.needs, leads)
}

// conclude ends an attempt, and then those that waited only for it.
func (l *Library) conclude(a *attempt) {
	e := a.entry
	if a.err == nil {
		a.err = a.job.Fault(a.draft.link())
	}
	if e.err = a.err; a.err == nil {
		l.replace(e, a.draft, Ready)
		delete(l.faults, e.key)
		// Cancelling the attempt now lets go of what the old value needed.
		e.needs, a.needs, a.uploaded, e.opened = a.needs, e.needs, false, nil
	} else {
		l.fail(e)
	}
	e.opened = append(e.opened, a.job.opened...)
	l.cancel(e)
	waiters := e.waiters
	e.waiters = nil
	for _, w := range waiters {
		if w.lacking--; w.lacking == 0 && w.entry.attempt == w {
			l.conclude(w)
		}
	}
}

func (l *Library) fail(e *entry) {
	switch {
	case e.state == Ready && errors.Is(e.err, fs.ErrNotExist):
		l.vanished = append(l.vanished, e)
	case e.state == Ready:
		l.report(e.key, e.err, keptOutcome)
	default:
		if l.report(e.key, e.err, e.content.outcome()); e.state == Loading {
			l.replace(e, e.content.placeholder(), Failed)
		}
	}
}

func (l *Library) replace(e *entry, next draft, state State) {
	if e.state != Loading {
		l.Retire(e.content.current().destroy)
		l.stale = true
	}
	next.publish()
	l.version++
	e.state, e.version = state, l.version
}

func (l *Library) release(entries ...*entry) {
	for _, e := range entries {
		if e.refs--; e.refs == 0 {
			l.unused = append(l.unused, e)
		}
	}
}

// sweep unloads what nobody holds, and what only that held.
func (l *Library) sweep() {
	for i := 0; i < len(l.unused); i++ { //nolint:intrange // unloading appends
		if e := l.unused[i]; e.refs == 0 && !e.gone {
			l.unload(e)
		}
	}
	l.unused = nil
}

func (l *Library) unload(e *entry) {
	l.cancel(e)
	e.content.current().destroy()
	e.content.forget()
	l.release(e.needs...)
	e.gone, e.needs, e.waiters = true, nil, nil
	delete(l.entries, e.key)
}
