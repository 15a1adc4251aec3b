package cook

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/project"
)

// worthPacks is the effort from which tiny actions alone are worth a round trip.
const worthPacks = 50 * time.Millisecond

// errands are a cook's dealings with the team cache. They run beside its jobs and
// in their order, many at once, so a job seldom has to wait for its own.
//
// An action has an entry of its own unless it is tiny. Those are stored in packs
// of about 256, which are cut from their sorted keys wherever a key ends in zero,
// so that two checkouts that differ a little still agree on most packs.
type errands struct {
	*kitchen
	ctx  context.Context
	list []*errand
	// actions counts those of the list.
	actions int
	// wants holds the actions of the list that the local cache lacked.
	wants map[cache.Key]*want
	// uploads takes the errands whose results are all at hand and not in the team cache.
	uploads chan *errand
}

// errand is one entry of the team cache.
type errand struct {
	wants []*want
	// looked is closed once the cache has answered, and done once a farm has too.
	looked, done chan struct{}
	// held says that the team cache has it, and farmed that a worker put it there.
	// They may be read once it is done.
	held, farmed bool
	// pending counts what an upload waits for: the errand itself, and each missing result.
	pending atomic.Int64
}

// want is one distinct action of the plan.
type want struct {
	*action
	errand  *errand
	effort  time.Duration
	missing bool
	claimed atomic.Bool
}

func (e *errand) keys() []cache.Key {
	keys := make([]cache.Key, len(e.wants))
	for i, w := range e.wants {
		keys[i] = w.key
	}
	return keys
}

// forFarm leaves out packs, and text assets, whose cookers need the project's registry.
func (e *errand) forFarm() bool { return e.wants[0].effort >= tinyEffort && !e.wants[0].entry.Text() }

func isMissing(w *want) bool { return w.missing }

// lookAhead starts the errands for the given jobs, which serve due items. The
// function that it returns ends them, after finishing the uploads.
func (b *builder) lookAhead(jobs []int, due int) (finish func()) {
	t := b.team
	if t == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(b.ctx)
	s := &errands{kitchen: b.kitchen, ctx: ctx, wants: map[cache.Key]*want{}}
	t.ahead = s
	if !t.remote.Closed() && (t.options.Write || t.poison.Load() == nil) {
		s.plan(b.survey(jobs, due))
	}
	s.uploads = make(chan *errand, len(s.list))
	var looking, uploading sync.WaitGroup
	looking.Go(s.lookUp)
	for n := min(remote.Requests/2, len(s.list)); n > 0 && t.options.Write; n-- {
		uploading.Go(s.upload)
	}
	return func() {
		stopped := b.stopped() != nil
		if !t.options.Write || stopped {
			cancel()
		}
		done := t.remote.Waiting()
		looking.Wait()
		close(s.uploads)
		uploading.Wait()
		done()
		cancel()
		// A cook that stops early has not drawn its sample, and the next would find the downloads at hand and check none.
		if t.poisoned.Load() || t.options.Verify > 0 && stopped {
			s.forget()
		}
	}
}

// survey returns the actions that may concern the team cache, jobs first, and whether those are all of the plan's.
func (b *builder) survey(jobs []int, due int) (wants []*want, whole bool) {
	// Packs are cut from all the plan's actions, and pay only where much is missing.
	wants = make([]*want, len(jobs), len(b.items))
	var missing atomic.Int64
	b.inRuns(len(jobs), func(n int) {
		w := &want{action: &b.items[jobs[n]].action}
		if _, size := b.locate(b.team.remote, w.key); size == 0 {
			w.missing = true
			missing.Add(1)
		}
		wants[n] = w
	})
	if whole = b.team.options.Write || 2*int(missing.Load()) > len(jobs) && 2*due > len(b.items); !whole {
		wants = slices.DeleteFunc(wants, func(w *want) bool { return !w.missing })
	} else if len(jobs) < len(b.items) {
		seen := make(map[cache.Key]bool, len(b.items))
		for _, w := range wants {
			seen[w.key] = true
		}
		for i := range b.items {
			if it := &b.items[i]; !seen[it.key] {
				seen[it.key], wants = true, append(wants, &want{action: &it.action})
			}
		}
	}
	b.weigh(wants)
	return wants, whole
}

// weigh estimates each action's effort. A small resource that has to be opened for
// that is read through and kept, since opening it twice would slow a tiny action.
func (b *builder) weigh(wants []*want) {
	const smallPayload, header = 64 << 10, 2 << 10
	var held atomic.Int64
	b.inRuns(len(wants), func(n int) {
		w := wants[n]
		if b.ctx.Err() != nil {
			return
		}
		w.effort = b.effort(w.action, func(in opened) {
			size := in.PayloadSize()
			if !w.missing || size > smallPayload || held.Add(int64(size+header)) > b.project.Memory/8 {
				return
			}
			if payload := make([]byte, size); in.ReadPayload(payload) == nil {
				w.loaded = &opened{properties: in.properties, sources: in.sources, payload: payload}
				b.session.MarkVerified(w.entry)
			}
		})
		w.lacking = w.missing && w.effort < tinyEffort
	})
}

// inRuns spreads many small steps over the workers.
func (b *builder) inRuns(n int, do func(i int)) {
	const run = 32
	b.pool.Each((n+run-1)/run, func(r int) {
		for i := r * run; i < min((r+1)*run, n); i++ {
			do(i)
		}
	})
}

// doubtBuild makes a job of each action that a writer has only in its previous
// build. That may have come with the checkout, or from a cache that nobody vouches
// for, and so is never uploaded.
func (b *builder) doubtBuild() {
	if b.team == nil || !b.team.options.Write {
		return
	}
	for ref, last := range b.last {
		if _, size := b.locate(b.team.remote, last.key); size == 0 {
			last.key = cache.Key{}
			b.last[ref] = last
		}
	}
}

// plan makes the errands: first the packs, since they are few and serve many jobs.
func (s *errands) plan(wants []*want, whole bool) {
	var tiny, large []*want
	var effort time.Duration
	for _, w := range wants {
		if w.effort < tinyEffort {
			tiny = append(tiny, w)
		} else {
			large = append(large, w)
		}
		if w.missing {
			effort += w.effort
		}
	}
	if whole && (s.team.options.Write || effort >= worthPacks || slices.ContainsFunc(large, isMissing)) {
		slices.SortFunc(tiny, func(a, b *want) int { return bytes.Compare(a.key[:], b.key[:]) })
		start := 0
		for i, w := range tiny {
			if w.key[len(w.key)-1] == 0 || i == len(tiny)-1 {
				s.add(tiny[start : i+1])
				start = i + 1
			}
		}
	}
	for i := range large {
		s.add(large[i : i+1])
	}
}

func (s *errands) add(wants []*want) {
	if !s.team.options.Write && !slices.ContainsFunc(wants, isMissing) {
		return
	}
	e := &errand{wants: wants, looked: make(chan struct{}), done: make(chan struct{})}
	e.pending.Add(1)
	for _, w := range wants {
		if w.errand = e; w.missing {
			s.wants[w.key] = w
			e.pending.Add(1)
		}
	}
	s.list, s.actions = append(s.list, e), s.actions+len(wants)
}

// lookUp asks the cache for every errand, and passes what it lacks to the farm.
func (s *errands) lookUp() {
	t := s.team
	believed := t.poison.Load() == nil
	forFarm := make(chan *errand, len(s.list))
	var next atomic.Int64
	var asking, farming sync.WaitGroup
	farming.Go(func() { s.dispatch(forFarm) })
	for range min(remote.Requests, len(s.list)) {
		asking.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(s.list); i = int(next.Add(1)) - 1 {
				e := s.list[i]
				missing := slices.ContainsFunc(e.wants, isMissing)
				if believed && missing {
					e.held = s.bring(e)
				} else if believed {
					e.held = t.remote.Holds(s.ctx, e.keys())
				}
				if close(e.looked); believed && missing && !e.held && t.farm != nil && e.forFarm() {
					forFarm <- e
				} else {
					s.end(e)
				}
			}
		})
	}
	asking.Wait()
	close(forFarm)
	farming.Wait()
}

func (s *errands) bring(e *errand) bool {
	return s.fetch(s.ctx, s.team.remote, e.keys(), func(i int) bool { return e.wants[i].missing })
}

func (s *errands) end(e *errand) {
	close(e.done)
	s.arrived(e)
}

// claim returns what is under way for a key, to the first who asks, who must then call arrived.
func (s *errands) claim(key cache.Key) *want {
	if w := s.wants[key]; w != nil && w.claimed.CompareAndSwap(false, true) {
		return w
	}
	return nil
}

// await waits for an errand, lending the caller's worker meanwhile. Only the wait
// for the cache is charged to it; a farm has limits of its own.
func (s *errands) await(e *errand) {
	select {
	case <-e.done:
	default:
		s.pool.Wait(func() {
			done := s.team.remote.Waiting()
			<-e.looked
			done()
			<-e.done
		})
	}
}

func (s *errands) arrived(e *errand) {
	if e.pending.Add(-1) == 0 && !e.held && s.team.options.Write {
		s.uploads <- e
	}
}

func (s *errands) upload() {
	for e := range s.uploads {
		keys, places, total := e.keys(), e.keys(), int64(0)
		for i, key := range keys {
			var size int64
			places[i], size = s.locate(s.team.remote, key)
			total += size
		}
		kept := s.buffers.arena()
		stored := s.team.remote.Put(s.ctx, keys, total, func() (results []cache.Result) {
			for _, at := range places {
				r, ok := s.cache.Get(at, kept.alloc)
				if !ok { // Its action failed.
					return nil
				}
				results = append(results, r)
			}
			return results
		})
		if stored {
			kept.release() // After a failure, the transport may still be reading.
			done := s.team.uploaded.Add(int64(len(keys)))
			s.project.Report(project.Progress{Verb: "upload", Done: int(done), Total: max(s.actions, int(done)), Name: e.wants[0].entry.Path})
		}
	}
}

// forget takes all that was fetched out of the local cache.
func (s *errands) forget() {
	for key, w := range s.wants {
		if w.errand.held {
			_ = s.cache.Remove(place(s.team.remote, key)) // It may never have been kept.
		}
	}
	s.team.downloaded.Store(0)
	s.team.farmed.Store(0)
}
