package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Done hears how an operation ended. The listing is then up to date, and the log
// has the diagnostics. The changes are never nil.
type Done func(*project.Changes, error)

// Reporting returns the project with its progress going to a task.
func (w *Workspace) Reporting(t *task.Task) *project.Project {
	p := *w.Project
	p.Progress = t.Report
	return &p
}

// change runs an operation with the project locked.
func (w *Workspace) change(title string, do func(context.Context, *project.Session) (*project.Changes, error), done Done) {
	w.operate(title, func(ctx context.Context, p *project.Project) (changes *project.Changes, err error) {
		session, err := p.Lock(ctx)
		if err != nil {
			return nil, err
		}
		err = task.Guard(func() (err error) {
			changes, err = do(ctx, session)
			return err
		})
		return cmp.Or(changes, new(project.Changes)), errors.Join(err, session.Close())
	}, done)
}

// operate runs an operation as a task, and takes up what it changed. One that could not begin returns no changes.
func (w *Workspace) operate(title string, do func(context.Context, *project.Project) (*project.Changes, error), done Done) {
	task.Start(w.Tasks, title, func(ctx context.Context, t *task.Task) (*project.Changes, error) {
		changes, err := do(ctx, w.Reporting(t))
		if changes == nil {
			return nil, err
		}
		// A cancelled import keeps what it had finished, so this goes by the workspace's context.
		_, unread := w.live.Read(w.ctx)
		w.live.Poke()
		err = errors.Join(err, unread)
		changes.Diagnostics = diag.Sorted(append(changes.Diagnostics, diag.List(err, "failed")...))
		return changes, err
	}, func(changes *project.Changes, err error) {
		if changes == nil {
			changes = &project.Changes{Diagnostics: diag.List(err, "failed")}
		}
		if errors.Is(err, context.Canceled) {
			w.Log.Say("%s was cancelled", title)
		} else {
			w.Log.Add(changes.Diagnostics...)
		}
		done(changes, err)
	})
}

// Import is `gibbon import` of files and folders. New ones go to a folder of the listing.
func (w *Workspace) Import(files []string, folder string, replace bool, done Done) {
	options := project.ImportOptions{Paths: files, Replace: replace}
	if folder != project.ContentDir {
		options.To = folder
	}
	w.change("Importing", func(ctx context.Context, s *project.Session) (*project.Changes, error) { return s.Import(ctx, options) },
		func(c *project.Changes, err error) {
			if c.Imported > 0 {
				w.Log.Say("Imported %s: %d added, %d updated", Count(c.Imported, "source"), len(c.Added), len(c.Updated))
			}
			done(c, err)
		})
}

// Reimport imports the sources of items again, whether or not they have changed.
func (w *Workspace) Reimport(items []*listing.Item, done Done) {
	files := map[string]string{}
	for _, item := range items {
		if source := item.Entry.Source(); source.Path != "" && files[source.Path] == "" {
			if files[source.Path] = w.Project.SourceFile(source); files[source.Path] == "" {
				w.Log.Add(diag.Errorf("import.source", "its source, %s, was imported on another machine", source.Path).In(item.Path).Fix("drop the file on the editor"))
			}
		}
	}
	var paths []string
	for _, file := range files {
		if file != "" {
			paths = append(paths, file)
		}
	}
	if slices.Sort(paths); paths == nil {
		return
	}
	w.Import(paths, project.ContentDir, false, func(c *project.Changes, err error) {
		w.markOutside(files, diag.List(err, "failed"))
		done(c, err)
	})
}

// markOutside notes how the outside sources among files, which holds their places by their names, came through an import.
func (w *Workspace) markOutside(files map[string]string, failed []diag.Diagnostic) {
	if w.failures.outside == nil {
		w.failures.outside = map[resource.GUID]diag.Diagnostic{}
	}
	for i := range w.Listing.Items {
		e := w.Listing.Items[i].Entry
		if source := e.Source(); source.Outside && files[source.Path] != "" {
			delete(w.failures.outside, e.GUID)
			if n := slices.IndexFunc(failed, func(d diag.Diagnostic) bool { return d.File == files[source.Path] || d.File == source.Path }); n >= 0 {
				w.failures.outside[e.GUID] = failed[n]
			}
		}
	}
	w.Marked.Emit(w)
}

// New is `gibbon new` in a folder.
func (w *Workspace) New(typ, folder, name string, done Done) {
	w.change("Making "+name, func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.New(ctx, w.Path, typ, folder+"/"+name)
	}, done)
}

// NewFolder makes a folder in another.
func (w *Workspace) NewFolder(folder, name string, done Done) {
	w.change("Making "+name, func(_ context.Context, s *project.Session) (*project.Changes, error) {
		return nil, s.NewFolder(folder + "/" + name)
	}, done)
}

// Move is `gibbon mv`. A destination that ends in a slash is a folder to move into.
func (w *Workspace) Move(paths []string, to string, done Done) {
	w.change("Moving", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.Move(ctx, w.Path, paths, to)
	}, done)
}

// Rename gives an item, or a folder, another name where it is.
func (w *Workspace) Rename(old, name string, done Done) {
	to := path.Dir(old) + "/" + name + w.endingOf(old)
	w.change("Renaming", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		// mv would take a slash, or the name of a folder that exists, as somewhere to move it.
		was, _ := os.Stat(s.Abs(old))
		if taken, err := os.Stat(s.Abs(to)); err == nil && !os.SameFile(was, taken) || strings.ContainsAny(name, `/\`) {
			return nil, diag.Errorf("path.destination", "%q is taken, or is not a name", name).In(old).Fix("choose another name")
		}
		return s.Move(ctx, w.Path, []string{old}, to)
	}, done)
}

// endingOf returns what follows the name in the path of an item, and nothing for a folder's.
func (w *Workspace) endingOf(name string) string {
	if item := w.Listing.At(name); item != nil {
		return strings.TrimPrefix(path.Base(name), item.Name)
	}
	return ""
}

// Duplicate is `gibbon cp` of each path to a free name beside it.
func (w *Workspace) Duplicate(paths []string, done Done) {
	endings := make([]string, len(paths))
	for i, from := range paths {
		endings[i] = w.endingOf(from)
	}
	w.change("Duplicating", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		all := new(project.Changes)
		for i, from := range paths {
			to := from
			for n := 2; ; n++ {
				if _, err := os.Lstat(s.Abs(to)); err != nil {
					break
				}
				to = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(from, endings[i]), n, endings[i])
			}
			c, err := s.Copy(ctx, w.Path, []string{from}, to)
			all.Added, all.Diagnostics = append(all.Added, c.Added...), append(all.Diagnostics, c.Diagnostics...)
			if err != nil {
				return all, err
			}
		}
		return all, nil
	}, done)
}

// covers reports whether name is one of paths, or lies below one.
func covers(paths []string, name string) bool {
	return slices.ContainsFunc(paths, func(p string) bool {
		rest, ok := strings.CutPrefix(name, p)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// Losses counts what Remove takes that the browser does not list: the sources
// that lie in its folders, and the documents with unsaved changes.
func (w *Workspace) Losses(paths []string) (sources, unsaved int) {
	folders := slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return w.Listing.At(p) != nil })
	seen := map[string]bool{}
	for i := range w.Listing.Items {
		if source := w.Listing.Items[i].Entry.Source(); !source.Outside && covers(folders, source.Path) {
			seen[source.Path] = true
		}
	}
	for _, d := range w.Documents.Dirty() {
		if covers(paths, d.Path) {
			unsaved++
		}
	}
	return len(seen), unsaved
}

// Remove is `gibbon rm`. It also refuses what only an unsaved change refers to,
// and drops the unsaved changes of what it deletes.
func (w *Workspace) Remove(paths []string, done Done) {
	for _, d := range w.Documents.Dirty() {
		_, edges, _ := w.Registry.Bind(d.Header().Type, d.Header().Properties) // The edges are whole whatever the error.
		for _, edge := range edges {
			if item := w.Listing.Get(edge.GUID); item != nil && covers(paths, item.Path) && !covers(paths, d.Path) {
				err := diag.Errorf("remove.used", "an unsaved change to %s refers to it", d.Path).In(item.Path).Fix("change or discard that first")
				w.Log.Add(err)
				done(new(project.Changes), err)
				return
			}
		}
	}
	w.change("Deleting", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.Remove(ctx, w.Path, paths)
	},
		func(c *project.Changes, err error) {
			for _, info := range c.Removed {
				if d := w.Documents.Get(info.GUID); d != nil && !info.GUID.IsZero() {
					w.Documents.Forget(d)
				}
			}
			done(c, err)
		})
}

// SetImport is `gibbon set` of import settings, for all the resources of an item's source.
func (w *Workspace) SetImport(item *listing.Item, settings []project.Assignment, done Done) {
	w.change("Applying import settings", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		for i := range s.Index.Entries {
			if e := &s.Index.Entries[i]; e.Source() == item.Entry.Source() {
				if err := s.Writable(e.Path); err != nil {
					return nil, err
				}
			}
		}
		return s.Set(ctx, w.Path, item.Ref.GUID.String(), settings)
	}, done)
}

// Check is `gibbon check`. The log gets what it finds.
func (w *Workspace) Check() {
	w.change("Checking the project", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		found, err := s.Check(ctx)
		return &project.Changes{Diagnostics: found}, err
	}, func(c *project.Changes, err error) {
		if err == nil {
			w.Log.Say("Checked the project: %s", Count(len(c.Diagnostics), "finding"))
		}
	})
}

// Save writes all unsaved changes. One save waits for another, since it starts from what that wrote.
func (w *Workspace) Save(done func(error)) {
	if w.saving != nil {
		w.saving = append(w.saving, done)
		return
	}
	revisions := w.Documents.BeginSave(w.Documents.Dirty())
	if len(revisions) == 0 {
		done(nil)
		return
	}
	var errs []error
	w.saving = []func(error){}
	w.change("Saving", func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		errs = s.Save(ctx, revisions)
		return nil, errors.Join(errs...)
	}, func(_ *project.Changes, err error) {
		if errs == nil {
			errs = slices.Repeat([]error{err}, len(revisions))
		}
		waiting := w.saving
		w.saving = nil
		w.Documents.EndSave(revisions, errs)
		if w.Documents.Refresh(w.Listing.State); err == nil {
			w.Log.Say("Saved %s", Count(len(revisions), "file"))
		}
		done(err)
		for _, next := range waiting {
			w.Save(next)
		}
	})
}

// Settings returns the document that is gibbon.json.
func (w *Workspace) Settings() *document.Document {
	f, _ := document.Read(w.Listing.State, resource.GUID{}) // The state holds the settings.
	return w.Documents.Open(f)
}

// NewScript is New for a script whose class derives from another.
func (w *Workspace) NewScript(folder, name, base string, done Done) {
	w.change("Making "+name, func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.NewScript(ctx, w.Path, folder+"/"+name, base)
	}, done)
}
