// Package work shares a fixed number of workers between jobs and the loops inside them.
package work

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Pool bounds how many goroutines compute at once. Whoever makes it counts as
// its first worker. Its methods are safe to call at once, and to nest.
type Pool struct {
	idle chan struct{}
}

// NewPool returns a pool of n workers, or of one for each core where n is zero.
func NewPool(n int) *Pool {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	p := &Pool{idle: make(chan struct{}, n)}
	for range n - 1 {
		p.idle <- struct{}{}
	}
	return p
}

// Size returns the number of workers.
func (p *Pool) Size() int { return cap(p.idle) }

// Each calls do for every i below n, starting the calls in order, on the
// caller's goroutine and on each worker that is or becomes idle meanwhile. No
// more calls are under way at once than the pool has workers, even if some Wait.
func (p *Pool) Each(n int, do func(i int)) {
	if n == 1 || p.Size() == 1 {
		for i := range n {
			do(i)
		}
		return
	}
	var next, helping atomic.Int64
	var helpers sync.WaitGroup
	taken := make(chan struct{})
	var recruit func()
	run := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if i == n-1 {
				close(taken)
			}
			do(i)
		}
	}
	// One goroutine at a time waits for a worker, so a loop inside a long job
	// gains the workers that other jobs give up.
	recruit = func() {
		select {
		case <-p.idle:
			if helping.Add(1) < int64(p.Size()-1) {
				helpers.Go(recruit)
			}
			run()
			helping.Add(-1)
			p.idle <- struct{}{}
		case <-taken:
		}
	}
	if n == 0 {
		return
	}
	helpers.Go(recruit)
	if run(); helping.Load() > 0 {
		p.Wait(helpers.Wait)
	} else {
		helpers.Wait() // Lending the worker here would only start another job early.
	}
}

// Wait lends the caller's worker to the others while block runs.
func (p *Pool) Wait(block func()) {
	p.idle <- struct{}{}
	block()
	<-p.idle
}
