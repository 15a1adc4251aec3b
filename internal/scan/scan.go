// Package scan keeps a listing of a folder up to date for the price of one stat
// a file. A folder is listed again, and a file read again, only where its
// [Stamp] differs, so the result is always that of a scan from nothing.
//
// Hidden names, which begin with a dot, are passed over. Links are followed,
// except back into a folder above. A Tree is not safe for concurrent change.
package scan

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gibbon-engine/gibbon/internal/work"
)

// Scanner says what to list and what to remember.
type Scanner struct {
	// Root is the folder that paths are relative to, and Top the one below it to list.
	Root, Top string
	// Keep, where set, picks files by name.
	Keep func(name string) bool
	// Read, where set, gives the record of a new or changed file, and whether it
	// may be kept until the file changes. It is called from many goroutines.
	Read func(path string) (record string, keep bool)
	// Only, where set, holds all the folders that may have changed, and their
	// parents. Scan adds the new folders that it finds below them.
	Only map[string]bool
}

// Scan returns the tree as it is now. It takes old, which may be nil, apart. A
// missing Top gives an empty tree.
func (s Scanner) Scan(ctx context.Context, old *Tree) (*Tree, error) {
	root, err := openFolder(s.Root)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: s.Root, Err: err}
	}
	defer root.close()
	w := walker{Scanner: s, root: root, now: time.Now(), old: old, tree: new(Tree)}
	var top *Dir
	if old != nil && len(old.Dirs) > 0 {
		top, w.tree.Generation = &old.Dirs[0], old.Generation+1
		w.tree.Dirs = make([]Dir, 0, len(old.Dirs))
	}
	if _, err := w.walk(s.Top, top, nil); err != nil {
		return nil, err
	}
	w.tree.Changed = w.tree.Changed || top != nil && len(w.tree.Dirs) == 0
	return w.tree, w.statFiles(ctx)
}

type walker struct {
	Scanner
	root      folder
	now       time.Time
	old, tree *Tree
}

func gone(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}

// walk adds a folder and those below it, and reports whether it exists.
func (w *walker) walk(name string, old *Dir, above []uint64) (bool, error) {
	var st status
	trusted := old != nil && w.Only != nil && !w.Only[name]
	if !trusted {
		var err error
		if st, err = w.root.stat(name); err != nil && !gone(err) {
			return false, &fs.PathError{Op: "read", Path: filepath.Join(w.Root, name), Err: err}
		}
		if err != nil || !st.dir || st.inode != 0 && slices.Contains(above, st.inode) && w.isLink(name) {
			w.tree.Changed = w.tree.Changed || old != nil
			return false, nil
		}
		trusted = foldersTell && old != nil && old.stamp.Same(st.stamp(w.now)) && len(old.others) == 0
	}
	var dir Dir
	var subs []string
	var oldSubs []*Dir
	if old != nil {
		for _, i := range old.subs {
			subs, oldSubs = append(subs, w.old.Dirs[i].Path), append(oldSubs, &w.old.Dirs[i])
		}
	}
	if trusted {
		dir = Dir{Path: name, stamp: old.stamp, Files: old.Files, others: old.others}
	} else {
		dir = Dir{Path: name, stamp: st.stamp(w.now)}
		now, err := w.list(&dir, old)
		if err != nil {
			return false, err
		}
		before := oldSubs
		oldSubs = make([]*Dir, len(now))
		for i, sub := range now {
			if j, ok := slices.BinarySearch(subs, sub); ok {
				oldSubs[i] = before[j]
			}
		}
		if subs, w.tree.Changed = now, true; w.Only != nil {
			w.Only[name] = true
		}
	}
	at := len(w.tree.Dirs)
	w.tree.Dirs = append(w.tree.Dirs, dir)
	above = append(above, st.inode)
	for i, sub := range subs {
		next := len(w.tree.Dirs)
		exists, err := w.walk(sub, oldSubs[i], above)
		if err != nil {
			return false, err
		}
		if d := &w.tree.Dirs[at]; exists {
			d.subs = append(d.subs, next)
		} else {
			d.stamp = Unsure
		}
	}
	return true, nil
}

func (w *walker) isLink(name string) bool {
	info, err := os.Lstat(filepath.Join(w.Root, name))
	return err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 // The latter is a junction.
}

// list fills dir's files, with what old knew of them, and returns its folders.
func (w *walker) list(dir, old *Dir) (subs []string, err error) {
	entries, err := os.ReadDir(filepath.Join(w.Root, dir.Path))
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") {
			continue
		}
		name := path.Join(dir.Path, e.Name())
		st := status{dir: e.IsDir(), regular: e.Type().IsRegular()}
		if e.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			if st, err = w.root.stat(name); err != nil {
				dir.others = append(dir.others, name)
				continue
			}
		}
		switch {
		case st.dir:
			subs = append(subs, name)
		case st.regular && (w.Keep == nil || w.Keep(e.Name())):
			file := File{Path: name, Born: w.tree.Generation}
			if known := old.find(name); known != nil {
				file = *known
			}
			dir.Files = append(dir.Files, file)
		}
	}
	return subs, nil
}

// statFiles brings each file's stamp and record up to date.
func (w *walker) statFiles(ctx context.Context) error {
	const batch = 128
	files := make([]*File, 0, w.tree.Len())
	for i := range w.tree.Dirs {
		if d := &w.tree.Dirs[i]; w.Only == nil || w.Only[d.Path] {
			for j := range d.Files {
				files = append(files, &d.Files[j])
			}
		}
	}
	outcomes := make([]struct{ changed, lost bool }, (len(files)+batch-1)/batch)
	work.NewPool(0).Each(len(outcomes), func(i int) {
		for _, f := range files[i*batch : min((i+1)*batch, len(files))] {
			st, err := w.root.stat(f.Path)
			stamp := st.stamp(w.now)
			if err == nil && f.Stamp.Same(stamp) || ctx.Err() != nil {
				continue
			}
			outcomes[i].changed = true
			f.Stamp, f.Record = stamp, ""
			if err != nil && gone(err) {
				f.Path, outcomes[i].lost = "", true
			} else if w.Read != nil {
				var keep bool
				if f.Record, keep = w.Read(f.Path); !keep || err != nil {
					f.Stamp = Unsure
				}
			}
		}
	})
	lost := false
	for _, o := range outcomes {
		w.tree.Changed, lost = w.tree.Changed || o.changed, lost || o.lost
	}
	for i := 0; lost && i < len(w.tree.Dirs); i++ {
		d := &w.tree.Dirs[i]
		if kept := slices.DeleteFunc(d.Files, func(f File) bool { return f.Path == "" }); len(kept) < len(d.Files) {
			d.Files, d.stamp = kept, Unsure
		}
	}
	return ctx.Err()
}

// Above returns the folders above paths, for Scanner.Only.
func Above(paths []string) map[string]bool {
	dirs := map[string]bool{".": true}
	for _, name := range paths {
		for dir := path.Dir(name); !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	return dirs
}
