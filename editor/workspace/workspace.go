// Package workspace is an open project, or a bundle that is open for reading, as
// the editor's panels see it: the listing, the cooked assets with unsaved changes
// laid over them, the marks on assets, and the operations, which run as tasks on
// the code of the command line. It knows no widget.
//
// [Open] may be called on any goroutine. From [Workspace.Start] on, a workspace
// belongs to the goroutine of its task runner, and no method waits for long.
package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Options are a workspace's collaborators.
type Options struct {
	Project project.Options
	Cook    cook.Options
	Prefs   prefs.Folder
	// Post has a function called on the workspace's goroutine, as task.NewRunner describes.
	Post func(func())
	Log  *Log
	// Passive leaves the project and the journals alone: nothing is imported or recovered.
	Passive bool
}

// Signal calls those who listen to it, in the order in which they began to.
type Signal[T any] []func(T)

// Listen adds a listener.
func (s *Signal[T]) Listen(f func(T)) { *s = append(*s, f) }

// Emit calls the listeners.
func (s *Signal[T]) Emit(x T) {
	for _, f := range *s {
		f(x)
	}
}

// Workspace is an open project or bundle.
type Workspace struct {
	// Name is for people, and Path is the project's root or the bundle.
	Name, Path string
	// Project and Documents are nil for a bundle.
	Project   *project.Project
	Documents *document.Store
	Registry  *resource.Registry
	Tasks     *task.Runner
	Listing   *listing.Listing
	// Graph is Listing's, or nil while that is being worked out.
	Graph *listing.Graph
	// Saved holds the cooked assets as their files are, and Catalog as they are being edited.
	Saved, Catalog vfs.Catalog
	Git            git.Status

	// Listed tells of a new Listing, and Marked of a change in Graph, Git, failures or what is unsaved.
	Listed, Marked Signal[*Workspace]
	// Edited tells of documents that changed, and Recooked of guids that Catalog now cooks to something else.
	Edited   Signal[[]*document.Document]
	Recooked Signal[[]resource.GUID]

	Options
	ctx     context.Context
	stop    context.CancelFunc
	live    *cook.Live
	journal *document.Journal
	// opened passes the first round to Start. left is what crashed editors had not saved.
	opened sync.Once
	first  *cook.Round
	left   []document.Unsaved

	failures      failures
	drafts        map[resource.GUID]*document.Draft
	graph, status task.Latest
	// saving is not nil during a save, and holds those that wait for it.
	saving []func(error)
	watcher
	watching sync.WaitGroup
}

// IsBundle reports whether a path names cooked assets, and not a project.
func IsBundle(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() && gpkg.IsBuild(path) || !info.IsDir() && filepath.Base(path) != project.SettingsName)
}

// Open reads the project that path lies in, or the bundle or build at path. It
// imports nothing, and gives up when ctx ends. Close the workspace when done.
func Open(ctx context.Context, path string, options Options) (*Workspace, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Name: filepath.Base(path), Path: path, Options: options}
	w.ctx, w.stop = context.WithCancel(context.WithoutCancel(ctx))
	w.Tasks = task.NewRunner(w.ctx, options.Post)
	if IsBundle(path) {
		err = w.openBundle()
	} else {
		err = w.openProject(ctx)
	}
	if err != nil {
		return nil, errors.Join(diag.In(path, "io", err), w.Close())
	}
	return w, nil
}

func (w *Workspace) openBundle() error {
	mount, err := vfs.Open(w.Path)
	if err != nil {
		return err
	}
	if w.Saved, w.Catalog, w.Registry = mount, mount, w.Options.Project.Registry; w.Registry == nil {
		w.Registry = resource.NewRegistry()
	}
	w.Listing, err = listing.OfCatalog(mount, w.Registry)
	return err
}

func (w *Workspace) openProject(ctx context.Context) (err error) {
	options := w.Options.Project
	options.Progress = w.hearProgress
	if w.Project, err = project.Open(w.Path, options); err != nil {
		return err
	}
	w.Path, w.Registry, w.Documents = w.Project.Root, w.Project.Registry, document.NewStore(w.Project.Registry)
	w.live, err = cook.NewLive(w.ctx, w.Project, cook.LiveOptions{
		Options: w.Cook, Round: w.hearRound, Note: func(d diag.Diagnostic) { w.post(func() { w.Log.Add(d) }) },
	})
	if err == nil {
		_, err = w.live.Read(ctx)
	}
	if err != nil || w.Passive {
		return err
	}
	failed := func(err error) { w.post(func() { w.Log.Fail(err) }) }
	if w.journal, w.left, err = document.OpenJournal(w.Project.Disk, w.Prefs.Journals(w.Path), failed); err != nil {
		failed(diag.Warningf("journal.write", "unsaved changes will not outlive a crash: %v", err).Fix("set GIBBON_HOME to a folder that can be written"))
	}
	return nil
}

// post is Post for what must not run once the workspace is closed.
func (w *Workspace) post(f func()) {
	w.Post(func() {
		if w.ctx.Err() == nil {
			f()
		}
	})
}

// hearRound runs on the goroutine that made the round, which also makes its listing.
func (w *Workspace) hearRound(r *cook.Round) {
	l := listing.OfProject(r.State)
	later := true
	w.opened.Do(func() {
		w.first, w.Listing, w.Saved, w.Catalog, w.Name, later = r, l, r.Catalog, r.Catalog, nameOf(r.State), false
	})
	if later {
		w.post(func() { w.take(r, l) })
	}
}

func nameOf(state *project.State) string {
	if name := state.Settings().Name; name != "" {
		return name
	}
	return filepath.Base(state.Root)
}

// Start begins to follow the project, and brings back what a crash left unsaved.
// It returns how many documents that was.
func (w *Workspace) Start() (recovered int) {
	if w.ReadOnly() {
		w.findGraph()
		return 0
	}
	w.Documents.Changed = w.documentsChanged
	w.take(w.first, w.Listing)
	w.Documents.Restore(w.first.State, w.left)
	if w.record(); !w.Passive {
		w.watch()
	}
	w.first, w.left = nil, nil
	return len(w.Documents.Dirty())
}

// ReadOnly reports whether this is a bundle.
func (w *Workspace) ReadOnly() bool { return w.Project == nil }

func (w *Workspace) take(r *cook.Round, l *listing.Listing) {
	w.Listing, w.Saved, w.Graph, w.Name, w.Registry = l, r.Catalog, nil, nameOf(r.State), r.State.Registry
	w.failures.ofRound(r.Diagnostics)
	w.endImport()
	if r.Imported > 0 {
		w.Log.Say("Imported %s that changed", Count(r.Imported, "source"))
	}
	w.Log.Add(r.New...)
	w.layDrafts()
	w.Listed.Emit(w) // First, since whoever hears of anything else may take their items for this listing's.
	w.Documents.Refresh(r.State)
	w.Recooked.Emit(r.Changed)
	w.findGraph()
	w.ReadGit()
}

func (w *Workspace) findGraph() {
	l := w.Listing
	task.Replace(w.Tasks, &w.graph, "", func(context.Context, *task.Task) (*listing.Graph, error) { return l.Graph(), nil },
		func(g *listing.Graph, err error) {
			w.Log.Fail(err)
			w.Graph = g
			w.Marked.Emit(w)
		})
}

// ReadGit asks git again. A commit changes no file of the project, so the editor does when its window comes to the front.
func (w *Workspace) ReadGit() {
	if w.ReadOnly() {
		return
	}
	task.Replace(w.Tasks, &w.status, "", func(ctx context.Context, _ *task.Task) (git.Status, error) { return git.Read(ctx, w.Path) },
		func(status git.Status, err error) {
			w.Log.Fail(err)
			w.Git = status
			w.Marked.Emit(w)
		})
}

// Stop cancels all work, cooking too, so that those who read the catalogs can end promptly. Close must follow.
func (w *Workspace) Stop() { w.stop() }

// Close stops all work and waits for it. Changes that are still unsaved stay in
// the journal, for the next editor: discard them first to drop them.
func (w *Workspace) Close() (err error) {
	w.stop()
	w.Tasks.Close()
	w.watching.Wait()
	if w.journal != nil {
		err = w.journal.Close()
	}
	if w.Saved != nil {
		err = errors.Join(err, w.Saved.Close())
	}
	return err
}
