package workspace

import (
	"context"
	"errors"

	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/project"
)

// watcher is the following of the project's files.
type watcher struct {
	// pause is nil while nothing is watched.
	pause context.CancelFunc
	// importing stands for the import that a changed source began, until imported is closed.
	importing *task.Task
	imported  chan struct{}
}

// Paused reports whether changed sources are being left alone, as after an import was cancelled.
func (w *Workspace) Paused() bool { return !w.ReadOnly() && !w.Passive && w.pause == nil }

func (w *Workspace) watch() {
	ctx, pause := context.WithCancel(w.ctx)
	w.pause = pause
	w.watching.Go(func() {
		if err := task.Guard(func() error { return w.live.Watch(ctx) }); ctx.Err() == nil {
			w.post(func() {
				w.Log.Fail(err)
				w.stopWatching()
			})
		}
	})
}

func (w *Workspace) stopWatching() {
	if w.pause != nil {
		w.pause()
	}
	w.pause = nil
	w.endImport()
	w.Log.Say("Changed sources are not imported until you refresh")
	w.Marked.Emit(w)
}

// Refresh imports what has changed, and follows the project again if that was paused.
func (w *Workspace) Refresh() {
	switch {
	case w.Paused():
		w.watch()
	case !w.ReadOnly():
		w.live.Poke()
	}
}

// hearProgress shows the watcher's imports as a task. Cancelling that pauses the
// watcher, which would otherwise start again at once.
func (w *Workspace) hearProgress(p project.Progress) {
	if p.Verb != "import" {
		return
	}
	w.post(func() {
		if w.pause == nil {
			return
		}
		if w.importing == nil {
			imported := make(chan struct{})
			w.imported = imported
			w.importing = task.Start(w.Tasks, "Importing changed sources", func(ctx context.Context, _ *task.Task) (bool, error) {
				select {
				case <-imported:
					return true, nil
				case <-ctx.Done():
					return false, ctx.Err()
				}
			}, func(_ bool, err error) {
				if errors.Is(err, context.Canceled) {
					w.stopWatching()
				}
			})
		}
		w.importing.Report(p)
	})
}

func (w *Workspace) endImport() {
	if w.importing != nil {
		close(w.imported)
		w.importing = nil
	}
}
