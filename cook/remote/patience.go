package remote

import (
	"sync"
	"time"
)

// patience is the one account that all waits for a cache are paid from. It runs
// down while anyone waits, however many do, and is refilled, up to its limit, by
// what the cache delivers. So a cache that stops answering costs at most the
// limit, and a slow one at most the limit more than it has saved.
type patience struct {
	limit time.Duration

	mu      sync.Mutex
	left    time.Duration
	waiters int
	since   time.Time
	timer   *time.Timer
}

func newPatience(limit time.Duration, spent func()) *patience {
	p := &patience{limit: limit, left: limit, timer: time.AfterFunc(time.Hour, spent)}
	p.timer.Stop()
	return p
}

// change settles the account, and then adds waiters and time to it.
func (p *patience) change(waiters int, earned time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.waiters > 0 {
		p.left -= now.Sub(p.since)
	}
	p.since, p.waiters, p.left = now, p.waiters+waiters, min(p.left+earned, p.limit)
	if p.waiters > 0 {
		p.timer.Reset(p.left)
	} else {
		p.timer.Stop()
	}
}
