package cook

import (
	"sync"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

// retryAfter is how long a mount leaves a cache alone that it has given up on.
const retryAfter = 5 * time.Minute

// borrower is a mount's use of the team cache. It reads one result at a time, as
// each is needed, and never writes.
type borrower struct {
	options remote.Options

	mu sync.Mutex
	// ofProject is the address that cache was opened with.
	ofProject string
	opened    bool
	cache     *remote.Cache
	// retry is when to open the cache again, once it has been found closed.
	retry time.Time
	// fault is one of the settings. The first fault of any kind is told, and no other.
	fault error
	told  bool
}

// useTeamCache follows the project's settings, which may change while it is mounted.
func (c *counter) useTeamCache(ofProject string) {
	b := &c.borrower
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.opened || ofProject != b.ofProject {
		b.ofProject, b.told = ofProject, false
		b.open(c.pool.Size())
	}
}

func (b *borrower) open(cores int) {
	b.cache, b.fault = remote.Open(b.options, b.ofProject, cores)
	b.opened, b.retry = true, time.Time{}
}

// borrow fetches an action's result if that is worth it, and returns where the local cache may hold it.
func (c *counter) borrow(a *action) cache.Key {
	b := &c.borrower
	b.mu.Lock()
	switch {
	case b.cache == nil || !b.cache.Closed():
	case b.retry.IsZero():
		b.retry = time.Now().Add(retryAfter)
	case time.Now().After(b.retry):
		b.open(c.pool.Size())
	}
	from, fault := b.cache, b.fault
	b.mu.Unlock()
	if from == nil {
		c.tellOnce(fault)
		return a.key
	}
	at, size := c.locate(from, a.key)
	if size == 0 && !from.Closed() && c.effort(a, func(opened) {}) >= tinyEffort {
		done := from.Waiting()
		c.fetch(c.ctx, from, []cache.Key{a.key}, func(int) bool { return true })
		done()
		if d, ok := from.Fault(); ok {
			c.tellOnce(d)
		}
	}
	return at
}

func (c *counter) tellOnce(fault error) {
	if fault == nil {
		return
	}
	b := &c.borrower
	b.mu.Lock()
	told := b.told
	b.told = true
	b.mu.Unlock()
	d := diag.List(fault, "")[0]
	switch d.Severity = diag.Warning; {
	case told:
	case c.hear != nil:
		c.hear(d)
	default:
		c.project.Report(project.Progress{Verb: "warning", Name: d.Error()})
	}
}
