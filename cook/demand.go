package cook

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
	"weak"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

// A counter runs actions as any goroutine asks for them: in parallel, within
// the project's workers and memory, and once where several ask for the same.
type counter struct {
	*kitchen
	ctx    context.Context
	memory *semaphore.Weighted
	flight singleflight.Group
	// hear, where set, is told the warnings of each action that gives a result.
	hear     func(diag.Diagnostic)
	borrower borrower

	mu          sync.Mutex
	done, total int // actions since none was under way
}

func newCounter(ctx context.Context, p *project.Project, options Options) (*counter, error) {
	k, err := newKitchen(p, options)
	if err != nil {
		return nil, err
	}
	k.pool.Share()
	return &counter{kitchen: k, ctx: ctx, memory: semaphore.NewWeighted(p.Memory), borrower: borrower{options: options.Remote}}, nil
}

// errAbandoned tells those who joined an action that the one who began it has left.
var errAbandoned = errors.New("the cook was abandoned")

// serve returns an action's payload, which callers share. The action ends with the
// context of the caller that began it, and any other that waits then begins it anew.
func (c *counter) serve(asker context.Context, a *action) (*bytes.Reader, error) {
	for asker.Err() == nil {
		// Equal keys of two resources are not joined, since a failure names one of them.
		payload, err, _ := c.flight.Do(string(a.key[:])+a.entry.Path, func() (any, error) {
			ctx, cancel := context.WithCancel(c.ctx)
			defer cancel()
			defer context.AfterFunc(asker, cancel)()
			payload, err := c.run(ctx, a)
			if err != nil && asker.Err() != nil {
				err = errAbandoned
			}
			return payload, err
		})
		if !errors.Is(err, errAbandoned) {
			return bytes.NewReader(payload.([]byte)), err
		}
	}
	return nil, asker.Err()
}

func (c *counter) run(ctx context.Context, a *action) ([]byte, error) {
	c.mu.Lock()
	if c.done == c.total {
		c.done, c.total = 0, 0
	}
	c.total++
	c.mu.Unlock()

	var held int64
	entered := false
	o := c.obtainAt(ctx, a, c.borrow(a), func(bytes int64) {
		// A job that is larger than the whole budget runs alone. Neither wait fails unless ctx has ended, which stops the job.
		if bytes = min(bytes, c.project.Memory); c.memory.Acquire(ctx, bytes) == nil {
			held, entered = bytes, c.pool.Enter(ctx) == nil
		}
	})
	if entered {
		c.pool.Leave()
	}
	defer c.memory.Release(held)
	defer o.release()

	c.mu.Lock()
	c.done++
	progress := project.Progress{Verb: "cook", Done: c.done, Total: c.total, Name: a.entry.Path}
	c.mu.Unlock()
	if o.ran {
		c.project.Report(progress)
	}
	if o.err != nil {
		return nil, o.err
	}
	for _, note := range o.Notes {
		if note.File == "" {
			note.File = a.entry.Path
		}
		if c.hear != nil {
			c.hear(note)
		}
	}
	return o.Blob.Payload()
}

const (
	// keptPayload is the largest payload that an asset holds for as long as it lives.
	keptPayload = 64 << 10
	// warmTime is how long a larger one is held for the reads that are about to come.
	warmTime = time.Second
)

// A fading payload is in memory for a moment, and comes from the cache again if
// it is read later, as when a finer mip is wanted. So a game that keeps its
// assets open does not keep a copy of each.
type fading struct {
	counter *counter
	action  action

	mu      sync.Mutex
	payload weak.Pointer[bytes.Reader]
}

func (f *fading) hold(payload *bytes.Reader) {
	f.payload = weak.Make(payload)
	time.AfterFunc(warmTime, func() { runtime.KeepAlive(payload) })
}

func (f *fading) ReadAt(p []byte, offset int64) (n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	payload := f.payload.Value()
	if payload == nil {
		if payload, err = f.counter.serve(f.counter.ctx, &f.action); err != nil {
			return 0, err
		}
		f.hold(payload)
	}
	return payload.ReadAt(p, offset)
}
