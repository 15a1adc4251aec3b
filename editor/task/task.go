// Package task runs the editor's long work off the frame: each task has a title,
// shows its progress and can be cancelled.
//
// A [Runner] belongs to the goroutine that draws, and all that it calls back runs
// there, through the function that it was given. Only a task's work does not.
package task

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

// Task is work under way.
type Task struct {
	// Title is empty for work too small to show.
	Title string

	runner   *Runner
	cancel   context.CancelFunc
	progress atomic.Pointer[project.Progress]
	// posted is set while news of its progress is on the way, so that a flood is one message.
	posted atomic.Bool
}

// Report says how far the task has come. It may be called from any goroutine.
func (t *Task) Report(p project.Progress) {
	if t.progress.Store(&p); !t.posted.Swap(true) {
		t.runner.post(func() {
			t.posted.Store(false)
			t.runner.changed(t)
		})
	}
}

// Progress returns what was last reported. Its Total is zero where that is not known.
func (t *Task) Progress() project.Progress {
	if p := t.progress.Load(); p != nil {
		return *p
	}
	return project.Progress{}
}

// Cancel asks the task to stop. It still ends in its own time.
func (t *Task) Cancel() { t.cancel() }

// Runner starts tasks and lists them.
type Runner struct {
	// Changed, where set, hears when a task with a title starts, advances or ends.
	Changed func()

	ctx     context.Context
	stop    context.CancelFunc
	post    func(func())
	active  []*Task
	working sync.WaitGroup
}

// NewRunner returns a runner. post must be safe on any goroutine, must not block,
// and must have its argument called on the runner's goroutine, in order.
func NewRunner(ctx context.Context, post func(func())) *Runner {
	r := &Runner{post: post}
	r.ctx, r.stop = context.WithCancel(ctx)
	return r
}

func (r *Runner) changed(t *Task) {
	if r.Changed != nil && t.Title != "" && r.ctx.Err() == nil {
		r.Changed()
	}
}

// Start runs work on a goroutine of its own, and then done on the runner's, unless
// the runner has been closed. A panic in work is its error: it must not cost unsaved changes.
func Start[T any](r *Runner, title string, work func(context.Context, *Task) (T, error), done func(T, error)) *Task {
	ctx, cancel := context.WithCancel(r.ctx)
	t := &Task{Title: title, runner: r, cancel: cancel}
	r.active = append(r.active, t)
	r.working.Go(func() {
		var result T
		err := Guard(func() (err error) {
			result, err = work(ctx, t)
			return err
		})
		cancel()
		r.post(func() {
			r.active = slices.DeleteFunc(r.active, func(other *Task) bool { return other == t })
			if r.ctx.Err() == nil {
				done(result, err)
			}
			r.changed(t)
		})
	})
	r.changed(t)
	return t
}

// Guard calls work, and returns a panic in it as an error.
func Guard(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = diag.Errorf("editor.fault", "%s", fmt.Sprint(p, "\n", string(debug.Stack()))).Fix("this is a fault in Gibbon; please report it")
		}
	}()
	return work()
}

// Shown returns the tasks under way that have a title, the oldest first.
func (r *Runner) Shown() []*Task {
	return slices.DeleteFunc(slices.Clone(r.active), func(t *Task) bool { return t.Title == "" })
}

// Idle reports whether no task is under way.
func (r *Runner) Idle() bool { return len(r.active) == 0 }

// Close cancels every task and waits for their work to end.
func (r *Runner) Close() {
	r.stop()
	r.working.Wait()
}

// Latest is a place for tasks of which only the newest matters, such as loading
// what is selected. The zero Latest is ready.
type Latest struct{ current *Task }

// Cancel stops the task that is under way, whose done is then never called.
func (l *Latest) Cancel() {
	if l.current != nil {
		l.current.Cancel()
		l.current = nil
	}
}

// Replace is [Start] for a task that takes the place of the one before it in l.
func Replace[T any](r *Runner, l *Latest, title string, work func(context.Context, *Task) (T, error), done func(T, error)) {
	l.Cancel()
	var t *Task
	t = Start(r, title, work, func(result T, err error) {
		if l.current == t {
			l.current = nil
			done(result, err)
		}
	})
	l.current = t
}
