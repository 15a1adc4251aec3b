package editor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// lockTime is how long the locks count as known.
const lockTime = time.Minute

// locks is the project's Git LFS locks, and the question before a change to a file that another person holds.
// The server is asked when people do something, so that an idle editor still does not wake.
type locks struct {
	*session
	git.Locks
	// used is set where the project keeps files in Git LFS, and unknown where the server could not be asked.
	used    bool
	unknown error

	asked   time.Time
	reading task.Latest
	waiting bool
	// accepted holds the ids of others' locks that people have chosen to go past.
	accepted map[string]bool
	question *ui.Popup
	// touched holds the paths that were let through since the last answer, which may bring a lock on one.
	touched map[string]bool
	// told holds the ids of the locks that warnLate has told of.
	told map[string]bool
}

func newLocks(s *session) *locks {
	l := &locks{session: s, accepted: map[string]bool{}, touched: map[string]bool{}, told: map[string]bool{}}
	if !s.ws.ReadOnly() {
		s.ws.Documents.Allow = l.allow
	}
	s.ws.Marked.Listen(func(*workspace.Workspace) { l.freshen() })
	s.selected.Listen(func([]*listing.Item) { l.freshen() })
	return l
}

func (l *locks) freshen() {
	if time.Since(l.asked) > lockTime {
		l.read()
	}
}

func (l *locks) read() {
	if l.ws.Git.Branch == "" || l.passive {
		return
	}
	// One file of each kind tells whether any is in Git LFS.
	kinds := map[string]string{}
	for i := range l.ws.Listing.Items {
		if item := &l.ws.Listing.Items[i]; kinds[item.Type] == "" {
			kinds[item.Type] = item.Path
		}
	}
	samples := []string{"source/a.glb", "source/a.png", "content/a.mesh.gres"}
	for _, name := range kinds {
		samples = append(samples, name)
	}
	used, root := false, l.ws.Path
	l.asked, l.waiting = time.Now(), true
	task.Replace(l.ws.Tasks, &l.reading, "", func(ctx context.Context, _ *task.Task) (git.Locks, error) {
		if used = git.UsesLFS(ctx, root, samples...); !used {
			return nil, nil
		}
		return git.ReadLocks(ctx, root)
	}, func(found git.Locks, err error) {
		if found != nil || err == nil { // What was known is better than nothing.
			l.Locks = found
		}
		l.used, l.unknown, l.waiting = used, err, false
		l.ws.Marked.Emit(l.ws)
		l.warnLate()
	})
}

// warnLate tells of locks on what was changed before they were known, or came back after a crash.
func (l *locks) warnLate() {
	if l.question != nil { // The next answer will do.
		return
	}
	paths := slices.Collect(maps.Keys(l.touched))
	for _, d := range l.ws.Documents.Dirty() {
		paths = append(paths, d.Path)
	}
	if l.unknown == nil {
		clear(l.touched)
	}
	theirs := slices.DeleteFunc(l.against(paths...), func(lock git.Lock) bool { return l.told[lock.ID] })
	for _, lock := range theirs {
		l.told[lock.ID] = true
	}
	if len(theirs) > 0 {
		l.show(theirs, "You began before this was known. "+lockRisk, l.accepting(theirs, "Allow editing", func() {}), ui.Choice{Text: "Stop editing", Primary: true})
	}
}

// lockable returns the selection's files that nobody is known to hold.
func (l *locks) lockable() (files []string) {
	for _, item := range l.selection {
		files = append(files, item.Path)
	}
	return slices.DeleteFunc(l.ws.WithSources(files), func(name string) bool {
		_, held := l.At(name)
		return held
	})
}

func (l *locks) take(files []string) {
	eachLock(l, "Locking", files, func(ctx context.Context, name string) error {
		if _, err := os.Lstat(l.ws.Project.Abs(name)); errors.Is(err, os.ErrNotExist) { // A source need not be there.
			return nil
		}
		return git.Take(ctx, l.ws.Path, name)
	})
}

func (l *locks) release(mine git.Locks) {
	eachLock(l, "Unlocking", mine, func(ctx context.Context, lock git.Lock) error { return git.Release(ctx, l.ws.Path, lock) })
}

func eachLock[T any](l *locks, title string, all []T, do func(context.Context, T) error) {
	task.Start(l.ws.Tasks, title, func(ctx context.Context, _ *task.Task) (_ bool, err error) {
		for i := 0; i < len(all) && ctx.Err() == nil; i++ {
			err = errors.Join(err, do(ctx, all[i]))
		}
		return true, err
	}, func(_ bool, err error) {
		l.log.Fail(err)
		l.read()
	})
}

// against returns others' locks at or below some paths that people have not been asked about.
func (l *locks) against(paths ...string) git.Locks {
	return slices.DeleteFunc(l.Below(false, paths...), func(lock git.Lock) bool { return l.accepted[lock.ID] })
}

// unlessHeld calls do, having asked if another person holds any of some paths or their sources, or a part of one.
func (l *locks) unlessHeld(paths []string, action string, do func()) {
	l.freshen()
	paths = l.ws.WithImported(l.ws.WithSources(paths))
	if theirs := l.against(paths...); len(theirs) > 0 {
		l.warn(theirs, action, do)
		return
	}
	for i := 0; l.waiting && i < len(paths); i++ {
		l.touched[paths[i]] = true
	}
	do()
}

// allow refuses the edits of a document that another person holds, until people choose to go on.
func (l *locks) allow(d *document.Document) error {
	l.freshen()
	theirs := l.against(d.Path)
	if len(theirs) == 0 {
		l.touched[d.Path] = true
		return nil
	}
	l.ui.Post(func() { l.warn(theirs, "Allow editing", func() {}) }) // Not in the middle of a control's handler.
	return diag.Errorf("git.locked", "%s has locked it", theirs[0].Owner).In(d.Path)
}

const lockRisk = "If you both change a file, the work of one of you may be lost in the merge."

func (l *locks) warn(theirs git.Locks, action string, do func()) {
	l.show(theirs, lockRisk, l.accepting(theirs, action, do), ui.Choice{Text: "Cancel", Primary: true})
}

// accepting returns the choice to go past some locks.
func (l *locks) accepting(theirs git.Locks, action string, do func()) ui.Choice {
	return ui.Choice{Text: action, Destructive: true, Do: func() {
		for _, lock := range theirs {
			l.accepted[lock.ID] = true
		}
		do()
	}}
}

func (l *locks) show(theirs git.Locks, text string, choices ...ui.Choice) {
	if l.question != nil || l.editor.session != l.session {
		return
	}
	title := fmt.Sprintf("%s has locked %s", theirs[0].Owner, path.Base(theirs[0].Path))
	if len(theirs) > 1 {
		title = "Others have locked " + workspace.Count(len(theirs), "file")
	}
	body := listBox(theirs, func(lock git.Lock) []ui.Part {
		return []ui.Part{ui.NewIcon(ui.IconLock, ui.TextColor(ui.Warning)), ui.NewLabel(lock.Path, ui.Grow(1)), small(lock.Owner+", "+ago(time.Since(lock.Since)), ui.Shrink(0))}
	})
	l.question = l.front().ShowDialog(ui.Dialog{Title: title, Text: text, Body: body, Width: 520, Choices: choices})
	l.question.OnClose = func() { l.question = nil }
}

// lookOfLock returns a lock's colour, and who holds it.
func lookOfLock(lock git.Lock) (ui.Ink, string) {
	if lock.Mine {
		return ui.Success, "you"
	}
	return ui.Warning, lock.Owner
}
