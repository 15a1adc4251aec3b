package cook

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// LiveOptions configure a [Live]. Both functions are optional, are called on any
// goroutine, and must not wait for the Live or its catalogs.
type LiveOptions struct {
	// Options gives the quality, the cache and the cookers.
	Options
	// Round hears of every round, one at a time and in order.
	Round func(*Round)
	// Note hears, once each, the warnings about what is loaded and those of [Live.CheckRoots].
	Note func(diag.Diagnostic)
}

// A Round is a live project as it was at one moment. It never changes.
type Round struct {
	State *project.State
	// Catalog cooks State's assets on demand. It needs no closing.
	Catalog vfs.Mount
	// Changed lists the resources that cook to something else than in the round
	// before, are new, or are gone. One that has become unreadable is in
	// Diagnostics and not here, so whoever has loaded it keeps the last good version.
	Changed []resource.GUID
	// Imported counts the sources that were imported for this round.
	Imported int
	// Diagnostics is all that the import said and the resources that cannot be
	// read. New is the part that the round before did not have.
	Diagnostics, New []diag.Diagnostic

	mount *onDemand
}

// Live follows a project while people work on it. Each round imports the sources
// that changed, and gives a new state, a new catalog and the guids that differ.
// It holds the project's lock only while it imports, and cooks nothing until a
// catalog is asked. Its methods are safe to call at once.
type Live struct {
	counter *counter
	options LiveOptions
	pokes   chan struct{}
	round   atomic.Pointer[Round]
	// turn is held for the length of a round.
	turn sync.Mutex

	mu    sync.Mutex
	noted map[string]bool
	// covered is nil unless roots are checked. It holds what needs no more warning.
	covered map[resource.GUID]bool
}

// NewLive returns a live project before its first round. Its cooking ends with ctx.
func NewLive(ctx context.Context, p *project.Project, options LiveOptions) (*Live, error) {
	c, err := newCounter(ctx, p, options.Options)
	if err != nil {
		return nil, err
	}
	l := &Live{counter: c, options: options, pokes: make(chan struct{}, 1), noted: map[string]bool{}}
	c.hear = l.note
	return l, nil
}

// Current returns the last round, or nil.
func (l *Live) Current() *Round { return l.round.Load() }

// Read makes a round without importing, so it waits for no other process. It
// keeps the diagnostics of the round before, and is for showing a project at once.
func (l *Live) Read(ctx context.Context) (*Round, error) {
	l.turn.Lock()
	defer l.turn.Unlock()
	state, err := l.counter.project.Read(ctx)
	if err != nil {
		return nil, err
	}
	r := &Round{State: state, Diagnostics: state.Damage()}
	if last := l.Current(); last != nil {
		r.Diagnostics = append(r.Diagnostics, last.Diagnostics...)
	}
	return l.publish(r), nil
}

// Refresh imports what has changed and makes a round. Sources that fail are in
// its diagnostics. So is a project that can no longer be read, whose last state
// then stays; before the first round that is an error.
func (l *Live) Refresh(ctx context.Context) (*Round, error) {
	return l.refresh(ctx, func() bool { return false })
}

// refresh starts again for as long as there are new failures and more says that files are still changing.
func (l *Live) refresh(ctx context.Context, more func() bool) (*Round, error) {
	l.turn.Lock()
	defer l.turn.Unlock()
	last, r := l.Current(), new(Round)
	for {
		err := l.importAll(ctx, r)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if r.State == nil && last == nil {
			return nil, err
		}
		if r.Diagnostics = append(r.Diagnostics, diag.List(err, "io")...); r.State == nil {
			r.State = last.State
		}
		if last == nil || diag.Failures(novel(r.Diagnostics, last.Diagnostics)) == nil || !more() {
			return l.publish(r), nil
		}
	}
}

func (l *Live) importAll(ctx context.Context, r *Round) error {
	r.State, r.Diagnostics = nil, nil
	session, err := l.counter.project.Lock(ctx)
	if err != nil {
		return err
	}
	changes, _ := session.Import(ctx, project.ImportOptions{Cooking: true}) // Its failures are among its diagnostics.
	r.State, r.Diagnostics = session.State, slices.Concat(changes.Diagnostics, session.Damage())
	r.Imported += changes.Imported
	return session.Close()
}

// novel returns the diagnostics of list that old does not have.
func novel(list, old []diag.Diagnostic) []diag.Diagnostic {
	known := map[string]bool{}
	for _, d := range old {
		known[d.Report()] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(d diag.Diagnostic) bool { return known[d.Report()] })
}

func (l *Live) publish(r *Round) *Round {
	r.mount = newOnDemand(l.counter, r.State)
	r.mount.live, r.Catalog = l, vfs.New(r.mount)
	r.Diagnostics = diag.Sorted(r.Diagnostics)
	r.New = r.Diagnostics
	if last := l.Current(); last != nil {
		r.Changed, r.New = r.mount.changesSince(last.mount), novel(r.Diagnostics, last.Diagnostics)
	}
	if l.round.Store(r); l.options.Round != nil {
		l.options.Round(r)
	}
	return r
}

// changesSince returns the guids that differ from old's, and notes the files
// that had a guid and can no longer be read.
func (m *onDemand) changesSince(old *onDemand) (changed []resource.GUID) {
	now, before := m.state.Index, old.state.Index
	m.unreadable = map[resource.GUID]string{}
	gone := func(guid resource.GUID, path string) {
		if guid.IsZero() || now.Get(guid) != nil {
			return
		}
		if e := now.At(path); e != nil && e.GUID.IsZero() {
			m.unreadable[guid] = path
		} else {
			changed = append(changed, guid)
		}
	}
	for i := range before.Entries {
		gone(before.Entries[i].GUID, before.Entries[i].Path)
	}
	for guid, path := range old.unreadable {
		gone(guid, path)
	}
	// A guid that two files have cannot be loaded until one of them goes.
	twice, wereTwice := now.Duplicates(), before.Duplicates()
	for i := range now.Entries {
		e := &now.Entries[i]
		if e.Broken() || holds(twice, e.GUID) {
			continue
		}
		if was := before.Get(e.GUID); was == nil || was.Broken() || was.Type != e.Type || was.Content() != e.Content() || holds(wereTwice, e.GUID) {
			changed = append(changed, e.GUID)
		}
	}
	slices.SortFunc(changed, resource.GUID.Compare)
	changed = append(changed, m.readers(changed)...)
	slices.SortFunc(changed, resource.GUID.Compare)
	return slices.Compact(changed)
}

// Poke makes [Live.Watch] look at once, as after one's own change to the project.
func (l *Live) Poke() {
	select {
	case l.pokes <- struct{}{}:
	default:
	}
}

const (
	// liveSettle and liveGrace are settleTime and graceTime for someone who is looking at the result.
	liveSettle = 10 * time.Millisecond
	liveGrace  = 250 * time.Millisecond
)

// Watch makes a round at once, and another whenever files have changed, until ctx ends.
func (l *Live) Watch(ctx context.Context) error {
	w, err := newWatcher(l.counter.project, &l.options.Options)
	if err != nil {
		return err
	}
	defer w.events.Close()
	w.pokes, w.known = l.pokes, l.known
	more := func() bool { return w.changes(ctx, liveGrace) && w.settle(ctx, liveSettle) }
	for {
		if err := w.watchFolders(ctx); err != nil {
			return err
		}
		if _, err := l.refresh(ctx, more); err != nil {
			return err
		}
		_ = l.counter.cache.Maintain(ctx) // An untrimmed cache costs only room, and the next cook says so.
		// A folder that appeared during the round has not been looked at with a watch on it.
		if w.unlisted || w.changes(ctx, forever) {
			w.settle(ctx, liveSettle)
		}
	}
}

// known reports whether a file is a resource as the last round has it, so that
// an import's own writes start no other round.
func (l *Live) known(file string) bool {
	r := l.Current()
	name, ok := l.counter.project.Rel(file)
	if r == nil || !ok {
		return false
	}
	e := r.State.Index.At(name)
	return e != nil && r.State.Index.Current(e)
}

func (l *Live) note(d diag.Diagnostic) {
	l.mu.Lock()
	fresh := !l.noted[d.Report()]
	l.noted[d.Report()] = true
	l.mu.Unlock()
	if fresh && l.options.Note != nil {
		l.options.Note(d)
	}
}

// CheckRoots asks for a warning about each load of an asset that would not ship,
// with the root to add. What played leads to is exempt.
func (l *Live) CheckRoots(played ...resource.GUID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.covered = map[resource.GUID]bool{}
	for _, guid := range played {
		l.covered[guid] = true
	}
}

// checkRoot warns of a load outside the cooked set, unless something that leads to it has had its warning.
func (l *Live) checkRoot(m *onDemand, e *vfs.Entry) {
	l.mu.Lock()
	outside := l.covered != nil && !l.covered[e.GUID] && !m.shipped().Has(project.NodeOf(e))
	if outside {
		g := m.state.Graph()
		users := g.Entries(g.Users().Reach(project.NodeOf(e)).Nodes)
		if outside = !slices.ContainsFunc(users, func(user *vfs.Entry) bool { return l.covered[user.GUID] }); outside {
			l.covered[e.GUID] = true
		}
	}
	l.mu.Unlock()
	if outside {
		l.note(diag.Warningf("root.outside", "the game loads it, but no root leads to it, so an export would lack it").In(e.Path).
			Fix("add %q to \"roots\" in %s, or refer to it from something that ships", e.Path, project.SettingsName))
	}
}

// overtaken gives an asset whose file changed after m's round from a newer one.
func (l *Live) overtaken(m *onDemand, ref resource.Ref, failure error) (vfs.Asset, error) {
	if l.Current().mount == m.whole {
		if _, err := l.Refresh(l.counter.ctx); err != nil {
			return vfs.Asset{}, err
		}
	}
	next := l.Current().mount
	if next.state == m.state { // The project cannot be read just now.
		return vfs.Asset{}, failure
	}
	e, err := next.entry(ref.GUID)
	if err != nil {
		return vfs.Asset{}, err
	}
	return next.until(m.asker).cook(e, ref.Variant)
}
