package farm

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
)

// grace is how long a worker that is told to stop has to finish its orders.
const grace = 5 * time.Second

// Serve fills orders, so many at once, until ctx ends. It outlives a restart of Temporal.
func (t *Temporal) Serve(ctx context.Context, cooks *cook.Worker, slots int, log *slog.Logger) error {
	c, err := t.dial(ctx, atLeast{log.Handler(), slog.LevelWarn})
	if err != nil {
		return err
	}
	defer c.Close()
	queue, fatal := Queue(cooks.Versions()), make(chan error, 1)
	w := worker.New(c, queue, worker.Options{
		MaxConcurrentActivityExecutionSize: slots, MaxHeartbeatThrottleInterval: beat, WorkerStopTimeout: grace,
		StickyScheduleToStartTimeout: time.Second,
		// An order goes to a worker that asks for one, in turn, and not to whichever ran its workflow.
		DisableEagerActivities: true,
		OnFatalError:           func(err error) { fatal <- err },
	})
	w.RegisterWorkflowWithOptions(orderWorkflow, workflow.RegisterOptions{Name: workflowName})
	w.RegisterActivityWithOptions(func(ctx context.Context, order remote.Digest) (cook.Filled, error) {
		return fill(ctx, cooks, order, log.With("order", order.Hash.Short(), "attempt", activity.GetInfo(ctx).Attempt))
	}, activity.RegisterOptions{Name: activityName})
	if err = w.Start(); err == nil {
		defer w.Stop()
		log.Info("waiting for orders", "queue", queue, "slots", slots)
		select {
		case <-ctx.Done():
			return nil
		case err = <-fatal:
		}
	}
	return diag.Errorf("farm.unavailable", "Temporal refuses the worker: %w", err).Fix("check the namespace and the credentials")
}

func fill(ctx context.Context, cooks *cook.Worker, order remote.Digest, log *slog.Logger) (cook.Filled, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for ticks := time.Tick(beat); ; {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	log.Info("took an order", "bytes", order.Size)
	start := time.Now()
	filled, err := cooks.Fill(ctx, order)
	for _, failure := range filled.Failures {
		log.Warn("a cooker failed", "error", failure.Error())
	}
	if err == nil {
		log.Info("filled an order", "cooked", filled.Cooked, "took", time.Since(start).Round(time.Millisecond))
		return filled, nil
	}
	// Only the text goes into the history, and the team cache has taken any credential out of that.
	return filled, temporal.NewApplicationErrorWithOptions(err.Error(), "", temporal.ApplicationErrorOptions{NonRetryable: errors.Is(err, cook.ErrBadOrder)})
}

// atLeast passes on the records of a level or above.
type atLeast struct {
	slog.Handler
	level slog.Level
}

func (h atLeast) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h atLeast) WithAttrs(attrs []slog.Attr) slog.Handler {
	return atLeast{h.Handler.WithAttrs(attrs), h.level}
}
