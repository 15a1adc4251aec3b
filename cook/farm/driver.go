package farm

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	enums "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// driver is the cook's side of a farm.
type driver struct {
	// turn is held while a shift is being started.
	turn   sync.Mutex
	client client.Client
	shift  *shift
}

// shift is a spell of work. It ends, for all of its orders, when the farm is
// found to be unreachable or idle.
type shift struct {
	client client.Client
	ctx    context.Context
	end    context.CancelCauseFunc

	mu sync.Mutex
	// open holds the ids of the workflows under way, oldest first.
	open []string
	// sign is when the farm was last known to be at work, or had nothing to do.
	sign  time.Time
	ended time.Time
}

// retryAfter is how long a farm that has failed is left alone, as between the cooks of --watch.
const retryAfter = 5 * time.Minute

func (t *Temporal) wait() time.Duration { return cmp.Or(t.Wait, DefaultWait) }

// Ready implements [cook.Dispatcher]. It connects, and waits for a worker to appear.
func (t *Temporal) Ready(ctx context.Context, versions resource.Hash) error {
	return context.Cause(t.begin(ctx, versions).ctx)
}

func (t *Temporal) begin(ctx context.Context, versions resource.Hash) *shift {
	d := &t.driver
	d.turn.Lock()
	defer d.turn.Unlock()
	if d.shift != nil && !d.shift.expired() {
		return d.shift
	}
	s := new(shift)
	s.ctx, s.end = context.WithCancelCause(context.Background())
	limited, cancel := context.WithTimeout(ctx, t.wait())
	defer cancel()
	var err error
	if d.client == nil {
		d.client, err = t.dial(limited, slog.DiscardHandler)
	}
	if s.client = d.client; err == nil {
		err = awaitWorker(limited, s.client, Queue(versions))
	}
	if err != nil {
		s.fail(err)
	} else {
		go s.watch(t.wait())
	}
	if err == nil || ctx.Err() == nil {
		d.shift = s
	}
	return s
}

func awaitWorker(ctx context.Context, c client.Client, queue string) error {
	for answered := false; ; answered = true {
		// A busy worker stops asking for activities, and never for workflow tasks.
		state, err := c.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
		if err != nil && !answered {
			return diag.Errorf("farm.unavailable", "Temporal does not describe the queue: %w", err).Fix("check the namespace and the credentials")
		}
		if len(state.GetPollers()) > 0 {
			return nil
		}
		select {
		case <-time.After(200 * time.Millisecond):
		case <-ctx.Done():
			return diag.Errorf("farm.idle", "no worker has this program's cookers, whose queue is %s", queue).
				Fix("run `gibbon-farm worker` from the same release; each worker logs its queue")
		}
	}
}

func (s *shift) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended.IsZero() {
		s.ended = time.Now()
		s.end(err)
	}
}

func (s *shift) expired() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.ended.IsZero() && time.Since(s.ended) > retryAfter
}

// watch ends the shift once orders have been open for so long with no worker at any.
// Temporal would keep them until one came.
func (s *shift) watch(limit time.Duration) {
	ticks := time.NewTicker(max(limit/8, time.Millisecond))
	defer ticks.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-ticks.C:
		}
		s.mu.Lock()
		open, sign := slices.Clone(s.open), s.sign
		s.mu.Unlock()
		switch quiet := time.Since(sign); {
		case len(open) == 0 || quiet < limit/4:
		case s.atWork(open, max(limit-quiet, limit/4)):
			s.mu.Lock()
			s.sign = time.Now()
			s.mu.Unlock()
		case quiet >= limit:
			s.fail(diag.Errorf("farm.idle", "no worker has been at this cook's orders for %s", limit).
				Fix("check Temporal and the workers; if other cooks keep them busy, raise --farm-wait"))
		}
	}
}

func (s *shift) atWork(open []string, limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(s.ctx, limit)
	defer cancel()
	return slices.ContainsFunc(open, func(id string) bool {
		state, err := s.client.DescribeWorkflow(ctx, id, "")
		if err != nil { // Without an answer there is no sign of work.
			return false
		}
		pending := state.RawResponse.GetPendingActivities()
		return len(pending) > 0 && pending[0].GetState() == enums.PENDING_ACTIVITY_STATE_STARTED
	})
}

// enter notes an open order, until leave is called with whether a worker filled it.
func (s *shift) enter(id string) (leave func(filled bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open = append(s.open, id); len(s.open) == 1 {
		s.sign = time.Now()
	}
	return func(filled bool) {
		s.mu.Lock()
		defer s.mu.Unlock()
		at := slices.Index(s.open, id)
		if s.open = slices.Delete(s.open, at, at+1); filled {
			s.sign = time.Now()
		}
	}
}

// Run implements [cook.Dispatcher]. Cooks that send the same order at once share its workflow.
func (t *Temporal) Run(ctx context.Context, versions resource.Hash, order remote.Digest) error {
	s := t.begin(ctx, versions)
	if err := context.Cause(s.ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	id, heartbeat := Queue(versions)+"-"+order.Hash.String()[:32], cmp.Or(t.Heartbeat, DefaultHeartbeat)
	leave := s.enter(id)
	run, err := s.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: id, TaskQueue: Queue(versions), WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowExecutionTimeout: longestOrder, WorkflowTaskTimeout: min(heartbeat, time.Minute),
	}, workflowName, assignment{order, heartbeat})
	if err == nil {
		err = run.Get(ctx, nil)
	}
	if leave(err == nil); err == nil {
		return nil
	}
	if ctx.Err() != nil {
		// Nobody waits for the result any more. Unless this is heard, a worker only warms the cache.
		brief, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		_ = s.client.TerminateWorkflow(brief, id, "", "the cook went on without it")
		return cmp.Or(context.Cause(s.ctx), ctx.Err())
	}
	for errors.Unwrap(err) != nil { // The outer ones only repeat the workflow's id.
		err = errors.Unwrap(err)
	}
	return diag.Errorf("farm.failed", "an order failed: %.400s", err.Error()).Fix("see the workers' logs, and the workflow %s", id)
}

// Close ends a cook's connection.
func (t *Temporal) Close() {
	d := &t.driver
	d.turn.Lock()
	defer d.turn.Unlock()
	if d.shift != nil {
		d.shift.fail(context.Canceled)
	}
	if d.client != nil {
		d.client.Close()
	}
	d.client, d.shift = nil, nil
}
