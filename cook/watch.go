package cook

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/notify"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/project"
)

const (
	// settleTime is how long no file may change before a cook starts.
	settleTime = 80 * time.Millisecond
	// graceTime is how long a failure is held back. An exporter that pauses
	// between writes leaves files that look broken until it goes on.
	graceTime = time.Second
	// patience is how many times its quiet a settle waits at most.
	patience = 50
	forever  = time.Duration(math.MaxInt64)
)

// Watch cooks, and cooks again whenever the project's files have changed and
// settled, until ctx ends. It calls done for the first cook, and then for each
// that changed something or has something else to say.
//
// Events only say when to look. Each cook reads the project afresh and hashes
// the very bytes that it imports, so a missed or early event is mended by the next.
func Watch(ctx context.Context, p *project.Project, options Options, done func(*Result, error)) error {
	w, err := newWatcher(p, &options)
	if err != nil {
		return err
	}
	defer w.events.Close()
	var last *Result
	for {
		if err := w.watchFolders(ctx); err != nil {
			return err
		}
		result, err := Cook(ctx, p, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil || last == nil || !w.changes(ctx, graceTime) {
			if last == nil || result.Changed || !slices.EqualFunc(result.Diagnostics, last.Diagnostics, sameText) {
				done(result, err)
			}
			last = result
			w.changes(ctx, forever)
		}
		w.settle(ctx, settleTime)
	}
}

func sameText(a, b diag.Diagnostic) bool { return a.Report() == b.Report() }

type watcher struct {
	project *project.Project
	events  *notify.Watcher
	out     string
	tree    *scan.Tree
	// unlisted is set while there may be a folder without a watch.
	unlisted bool
	// Where set, pokes count as changes, and events of files that are known do not.
	pokes <-chan struct{}
	known func(file string) bool
}

func newWatcher(p *project.Project, options *Options) (*watcher, error) {
	events, err := notify.New()
	if err != nil {
		return nil, watchFault(p.Root, err)
	}
	return &watcher{project: p, events: events, out: options.outputFolder(p), unlisted: true}, nil
}

// ignored reports whether a path is hidden or is the cook's own output.
func (w *watcher) ignored(name string) bool {
	const slash = string(filepath.Separator)
	inOutput := w.out != w.project.Root && strings.HasPrefix(name+slash, w.out+slash)
	return inOutput || strings.Contains(slash+strings.TrimPrefix(name, w.project.Root), slash+".")
}

// watchFolders watches every folder of the project. It lists them until no new
// one turns up, since one made inside a folder not yet watched gives no event.
func (w *watcher) watchFolders(ctx context.Context) (err error) {
	if !w.unlisted {
		return nil
	}
	w.unlisted = false
	scanner := scan.Scanner{Root: w.project.Root, Top: ".", Keep: func(string) bool { return false }}
	watched := map[string]bool{}
	for _, name := range w.events.WatchList() {
		watched[name] = true
	}
	for added := true; added; {
		if w.tree, err = scanner.Scan(ctx, w.tree); err != nil {
			return err
		}
		added = false
		for _, dir := range w.tree.Dirs {
			name := w.project.Abs(dir.Path)
			if watched[name] || w.ignored(name) {
				continue
			}
			watched[name], added = true, true
			if err := w.events.Add(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return watchFault(name, err)
			}
		}
	}
	return nil
}

func watchFault(name string, err error) error {
	return diag.Errorf("watch.limit", "it cannot be watched: %w", err).In(name).
		Fix("on Linux, raise fs.inotify.max_user_watches and max_user_instances; elsewhere, the limit on open files")
}

// settle waits until no file has changed for the time quiet, and reports whether
// ctx goes on. It gives up on a file that never rests, such as a game's log.
func (w *watcher) settle(ctx context.Context, quiet time.Duration) bool {
	for start := time.Now(); time.Since(start) < patience*quiet; {
		if !w.changes(ctx, quiet) {
			break
		}
	}
	return ctx.Err() == nil
}

// changes waits up to limit for a change, and reports whether one came.
func (w *watcher) changes(ctx context.Context, limit time.Duration) bool {
	timeout := time.After(limit)
	for {
		select {
		case event := <-w.events.Events:
			if w.ignored(event.Name) || w.known != nil && w.known(event.Name) {
				continue
			}
			if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
				w.unlisted = true
			}
			return true
		case <-w.pokes:
			return true
		case <-w.events.Errors: // Events were lost.
			w.unlisted = true
			return true
		case <-timeout:
			return false
		case <-ctx.Done():
			return false
		}
	}
}
