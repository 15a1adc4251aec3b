package task_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/project"
)

func newRunner(t *testing.T) (r *task.Runner, posted chan func(), finish func()) {
	posted = make(chan func(), 100)
	r = task.NewRunner(t.Context(), func(f func()) { posted <- f })
	t.Cleanup(r.Close)
	return r, posted, func() {
		for !r.Idle() {
			(<-posted)()
		}
	}
}

func TestAFloodOfProgressIsOneMessageAndCancellingEndsTheTask(t *testing.T) {
	r, posted, finish := newRunner(t)
	reported := make(chan struct{})
	var got error
	running := task.Start(r, "Count", func(ctx context.Context, me *task.Task) (int, error) {
		for i := range 1000 {
			me.Report(project.Progress{Done: i + 1, Total: 1000})
		}
		close(reported)
		<-ctx.Done()
		return 0, ctx.Err()
	}, func(_ int, err error) { got = err })
	if <-reported; len(posted) != 1 || running.Progress().Done != 1000 || len(r.Shown()) != 1 {
		t.Errorf("%d messages, progress %v", len(posted), running.Progress())
	}
	running.Cancel()
	if finish(); !errors.Is(got, context.Canceled) {
		t.Errorf("it ended with %v", got)
	}
}

func TestOnlyTheLatestIsHeardAndAPanicIsAnError(t *testing.T) {
	r, _, finish := newRunner(t)
	var latest task.Latest
	var heard []error
	for _, word := range []string{"first", "second"} {
		task.Replace(r, &latest, "", func(context.Context, *task.Task) (int, error) { panic(word) }, func(_ int, err error) { heard = append(heard, err) })
	}
	if finish(); len(heard) != 1 || !strings.HasPrefix(heard[0].Error(), "second") {
		t.Errorf("heard %v", heard)
	}
}
