package workspace

import (
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/vfs"
)

// standing returns the entries at or below some paths that stand for a source.
func (w *Workspace) standing(paths []string) (entries []*vfs.Entry) {
	var folders []string
	take := func(item *listing.Item) {
		if item.Entry != nil && item.Entry.Main() {
			entries = append(entries, item.Entry)
		}
	}
	for _, name := range paths {
		if item := w.Listing.At(name); item != nil {
			take(item)
		} else if covers([]string{project.ContentDir}, name) {
			folders = append(folders, name)
		}
	}
	for i := 0; folders != nil && i < len(w.Listing.Items); i++ {
		if item := &w.Listing.Items[i]; covers(folders, item.Path) {
			take(item)
		}
	}
	return entries
}

// WithSources returns paths, and the sources in the project of the items at or below
// them that stand for one, each with the files that it needs beside it.
func (w *Workspace) WithSources(paths []string) []string {
	all := slices.Clone(paths)
	for _, e := range w.standing(paths) {
		if source := e.Source(); source.Path != "" && !source.Outside {
			all = append(all, source.Path)
			for _, file := range slices.Sorted(maps.Keys(e.Import().Files)) {
				all = append(all, path.Join(path.Dir(source.Path), file))
			}
		}
	}
	return all
}

// WithImages returns paths, and the textures of the image files that the models at or below them name.
func (w *Workspace) WithImages(paths []string) []string {
	all := slices.Clone(paths)
	for _, e := range w.standing(paths) {
		for _, guid := range e.Import().Images {
			if item := w.Listing.Get(guid); item != nil {
				all = append(all, item.Path)
			}
		}
	}
	return all
}

// WithImported returns paths, and all that was imported from the sources among them. Without that, a model would be committed in part.
func (w *Workspace) WithImported(paths []string) []string {
	all, among := slices.Clone(paths), map[string]bool{}
	for _, name := range paths {
		among[name] = true
	}
	for i := range w.Listing.Items {
		if item := &w.Listing.Items[i]; item.Entry != nil && among[item.Entry.Source().Path] && !item.Entry.Source().Outside {
			all = append(all, item.Path)
		}
	}
	return all
}

// Add is `git add`.
func (w *Workspace) Add(changes []git.Change) {
	var added []git.Change
	w.change("Adding to git", func(ctx context.Context, _ *project.Session) (_ *project.Changes, err error) {
		added, err = git.Add(ctx, w.Path, changes)
		return nil, err
	}, func(_ *project.Changes, err error) {
		if w.ReadGit(); err == nil {
			w.Log.Say("Added %s to the next commit", Count(len(added), "file"))
		}
	})
}

// Revert gives files what the last commit has, having copied them to the user's
// folder. Unsaved changes stay, as they do when any other program changes a file.
func (w *Workspace) Revert(changes []git.Change) {
	var reverted []git.Change
	copies := w.Prefs.Reverted(w.Path, time.Now())
	w.change("Reverting", func(ctx context.Context, _ *project.Session) (_ *project.Changes, err error) {
		reverted, err = git.Revert(ctx, w.Path, changes, copies)
		return nil, err
	}, func(*project.Changes, error) {
		if w.ReadGit(); slices.ContainsFunc(reverted, git.Change.Overwritten) {
			w.Log.Say("Reverted %s. What was there is kept in %s", Count(len(reverted), "file"), copies)
		} else if len(reverted) > 0 {
			w.Log.Say("Reverted %s", Count(len(reverted), "file"))
		}
	})
}
