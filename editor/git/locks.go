package git

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
)

// patience is how long the server has to list the locks.
const patience = 30 * time.Second

// Lock is a Git LFS lock on a file.
type Lock struct {
	ID, Path, Owner string
	Since           time.Time
	// Mine is set where the server says that it is this user's.
	Mine bool
}

// Locks is the locks on the files below a folder, sorted by path.
type Locks []Lock

func (l Locks) search(name string) (int, bool) {
	return slices.BinarySearchFunc(l, name, func(l Lock, name string) int { return strings.Compare(l.Path, name) })
}

// At returns the lock on a file.
func (l Locks) At(name string) (Lock, bool) {
	if i, ok := l.search(name); ok {
		return l[i], true
	}
	return Lock{}, false
}

// Below returns the locks at or below some paths that are this user's, or that are others'.
func (l Locks) Below(mine bool, paths ...string) (found Locks) {
	for _, name := range paths {
		if lock, ok := l.At(name); ok {
			found = append(found, lock)
		}
		for i, _ := l.search(name + "/"); i < len(l) && strings.HasPrefix(l[i].Path, name+"/"); i++ {
			found = append(found, l[i])
		}
	}
	return slices.Compact(slices.DeleteFunc(found, func(l Lock) bool { return l.Mine != mine }).sorted())
}

func (l Locks) sorted() Locks {
	slices.SortFunc(l, func(a, b Lock) int { return strings.Compare(a.Path, b.Path) })
	return l
}

// UsesLFS reports whether any of some files, which need not exist, would be kept in Git LFS or is lockable.
func UsesLFS(ctx context.Context, dir string, files ...string) bool {
	out, _ := output(ctx, dir, "check-attr", append([]string{"-z", "filter", "lockable", "--"}, files...)...) // Outside a clone, none is.
	return strings.Contains(out, "\x00filter\x00lfs\x00") || strings.Contains(out, "\x00lockable\x00set\x00")
}

// listed is a lock as git-lfs prints it.
type listed struct {
	ID, Path string
	Owner    struct{ Name string }
	LockedAt time.Time `json:"locked_at"`
}

// ReadLocks asks the server for the locks below dir. Where that fails it returns,
// with the error, those that the server last told this clone of.
func ReadLocks(ctx context.Context, dir string) (locks Locks, err error) {
	prefix, err := prefixOf(ctx, dir)
	if err != nil {
		return nil, err
	}
	brief, stop := context.WithTimeout(ctx, patience)
	defer stop()
	var all struct{ Ours, Theirs []listed }
	// Asked for JSON, git-lfs 3.3 hides a failure behind an empty list. So it is asked
	// for text, which fills its cache, and then for that.
	_, err = output(brief, dir, "lfs locks", "--verify")
	verified := err == nil
	if !verified { // Only who may push is told whose the locks are, and no other can have any.
		_, err = output(brief, dir, "lfs locks")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = diag.Errorf("git.locks", "the server of locks did not answer within %v", patience)
	}
	if verified || err != nil {
		err = cmp.Or(err, cached(ctx, dir, &all, "--verify"))
	}
	if !verified && len(all.Ours)+len(all.Theirs) == 0 {
		err = cmp.Or(err, cached(ctx, dir, &all.Theirs))
	}
	for i, l := range slices.Concat(all.Ours, all.Theirs) {
		if name, ok := strings.CutPrefix(path.Clean(l.Path), prefix); ok {
			locks = append(locks, Lock{ID: l.ID, Path: name, Owner: l.Owner.Name, Since: l.LockedAt, Mine: i < len(all.Ours)})
		}
	}
	return locks.sorted(), err
}

func cached[T any](ctx context.Context, dir string, into *T, args ...string) error {
	out, err := output(ctx, dir, "lfs locks", append(args, "--cached", "--json")...)
	if err == nil {
		err = json.Unmarshal([]byte(out), into)
	}
	return err
}

// Take locks a file for this user.
func Take(ctx context.Context, dir, name string) error {
	_, err := output(ctx, dir, "lfs lock", "--", "./"+name)
	return diag.In(name, "git.lock", err)
}

// Release ends a lock of this user's. It refuses while the file has changes that are
// not committed, which git-lfs itself overlooks below the top of a clone.
func Release(ctx context.Context, dir string, l Lock) error {
	changed, err := output(ctx, dir, "status", "--porcelain", "--", l.Path)
	if changed != "" {
		return diag.Errorf("git.unlock", "it has changes that are not committed").In(l.Path).Fix("commit or revert them first")
	} else if err == nil {
		_, err = output(ctx, dir, "lfs unlock", "--id="+l.ID)
	}
	return diag.In(l.Path, "git.unlock", err)
}
