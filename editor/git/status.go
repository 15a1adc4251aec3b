package git

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// State is how a file differs from the last commit. A greater one matters more.
type State uint8

// The states.
const (
	Clean State = iota
	Untracked
	Added
	Renamed
	Deleted
	Modified
	Conflicted
)

func (s State) String() string {
	return [...]string{"unchanged", "untracked", "added", "renamed", "deleted", "modified", "conflicted"}[s]
}

// Change is a file that differs from the last commit.
type Change struct {
	// From is the path that a renamed one had.
	Path, From string
	State      State
	// Staged is set where the next commit would hold it just as it is.
	Staged bool
}

// Addable reports whether [Add] would do anything for it.
func (c Change) Addable() bool { return !c.Staged && c.State != Conflicted }

// Revertible reports whether [Revert] would do anything for it.
func (c Change) Revertible() bool { return c.State != Untracked && c.State != Conflicted }

// Overwritten reports whether [Revert] would replace or remove its file.
func (c Change) Overwritten() bool { return c.State == Modified || c.State == Renamed }

// Status is how the files below a folder stand. The zero Status is that outside a clone.
type Status struct {
	// Branch is empty outside a clone, and "(detached)" on no branch.
	Branch string
	// Changes is sorted by path, and Paths holds the state of each, and of each
	// folder above them the greatest state in it.
	Changes []Change
	Paths   map[string]State
}

// Below returns the changes at or below some paths.
func (s Status) Below(paths ...string) (changes []Change) {
	wanted := map[string]bool{}
	for _, name := range paths {
		if s.Paths[name] != Clean {
			wanted[name] = true
		}
	}
	for i := 0; i < len(s.Changes) && len(wanted) > 0; i++ {
		for name := s.Changes[i].Path; name != "."; name = path.Dir(name) {
			if wanted[name] {
				changes = append(changes, s.Changes[i])
				break
			}
		}
	}
	return changes
}

// Read returns the status of the files below dir. Without git, or outside a clone, it is zero.
func Read(ctx context.Context, dir string) (Status, error) {
	prefix, err := prefixOf(ctx, dir)
	if err != nil {
		return Status{}, ctx.Err()
	}
	out, err := output(ctx, dir, "status", "--porcelain=v2", "--branch", "--untracked-files=all", "-z", "--", ".")
	if d, ok := errors.AsType[diag.Diagnostic](err); ok {
		d.Severity = diag.Warning
		return Status{}, d.In(dir)
	} else if err != nil {
		return Status{}, err
	}
	return parse(out, prefix), nil
}

func parse(out, prefix string) Status {
	s := Status{Paths: map[string]State{}}
	deleted := map[string]int{}
	records := strings.Split(out, "\x00")
	for i := 0; i < len(records); i++ {
		kind, rest, _ := strings.Cut(records[i], " ")
		// The letters are for the index and for the file, and before is how many fields precede the path.
		letters, before := rest[:min(len(rest), 2)], 7
		c := Change{State: Modified, Staged: kind != "?" && strings.HasSuffix(letters, ".")}
		switch kind {
		case "#":
			if branch, ok := strings.CutPrefix(rest, "branch.head "); ok {
				s.Branch = branch
			}
			continue
		case "1":
			if strings.Contains(letters, "A") {
				c.State = Added
			} else if strings.Contains(letters, "D") {
				c.State = Deleted
			}
		case "2":
			i++
			if c.State, before = Added, 8; strings.Contains(letters, "R") { // or else it is a copy
				c.State, c.From = Renamed, strings.TrimPrefix(records[i], prefix)
			}
		case "u":
			c.State, before = Conflicted, 9
		case "?":
			c.State, before = Untracked, 0
		default:
			continue
		}
		fields := strings.SplitN(rest, " ", before+1)
		c.Path = strings.TrimSuffix(strings.TrimPrefix(fields[len(fields)-1], prefix), "/")
		if at, ok := deleted[c.Path]; ok { // It left the index, and the file stayed.
			c.State = Modified
			s.Changes[at] = c
		} else if s.Changes = append(s.Changes, c); c.State == Deleted {
			deleted[c.Path] = len(s.Changes) - 1
		}
		for name := c.Path; name != "." && s.Paths[name] < c.State; name = path.Dir(name) {
			s.Paths[name] = c.State
		}
	}
	slices.SortFunc(s.Changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return s
}

// still returns those of changes that stand as they did, since people chose them by that.
func still(ctx context.Context, dir string, changes []Change) ([]Change, error) {
	now, err := Read(ctx, dir)
	seen := map[Change]bool{}
	for _, c := range changes {
		c.Staged = false
		seen[c] = true
	}
	return slices.DeleteFunc(now.Changes, func(c Change) bool {
		c.Staged = false
		return !seen[c]
	}), err
}

// Add has the next commit hold changes as their files now are, and returns those
// that it did not hold yet. A conflict is never marked as resolved.
func Add(ctx context.Context, dir string, changes []Change) ([]Change, error) {
	changes, err := still(ctx, dir, changes)
	changes = slices.DeleteFunc(changes, func(c Change) bool { return !c.Addable() })
	var files []string
	for _, c := range changes {
		files = append(files, c.Path)
	}
	return changes, errors.Join(err, onFiles(ctx, dir, files, "add"))
}

// Revert gives files what the last commit has, and returns those that it did. One
// that was added stays, untracked. Untracked and conflicted ones are left alone, and
// so is a renamed one whose old path has been taken. Each file that is replaced is
// first copied below the folder copies, and if that fails nothing is reverted.
func Revert(ctx context.Context, dir string, changes []Change, copies string) ([]Change, error) {
	changes, err := still(ctx, dir, changes)
	if err != nil {
		return nil, err
	}
	var done []Change
	var restore, forget []string
	var refused []error
	for _, c := range changes {
		switch {
		case !c.Revertible():
			continue
		case c.State == Added:
			forget = append(forget, c.Path)
		case c.State == Deleted && inTheWay(dir, c.Path), c.State == Renamed && inTheWay(dir, c.From):
			refused = append(refused, diag.Errorf("git.revert", "something else now lies where it was").In(c.Path).Fix("move that away first"))
			continue
		case c.State == Renamed:
			restore = append(restore, c.From, c.Path)
		default:
			restore = append(restore, c.Path)
		}
		if done = append(done, c); c.Overwritten() {
			if err := keep(filepath.Join(dir, c.Path), filepath.Join(copies, c.Path)); err != nil {
				return nil, diag.In(c.Path, "git.revert", err)
			}
		}
	}
	if err := onFiles(ctx, dir, forget, "update-index", "--force-remove"); err != nil {
		return nil, err
	}
	if err := onFiles(ctx, dir, restore, "restore", "--source=HEAD", "--staged", "--worktree"); err != nil {
		return nil, err
	}
	return done, errors.Join(refused...)
}

// keep copies a file, or where a link leads, if it is there. It replaces no earlier copy.
func keep(file, to string) error {
	info, err := os.Lstat(file)
	if errors.Is(err, os.ErrNotExist) || err == nil && info.IsDir() { // git leaves what is in a submodule.
		return nil
	} else if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o700)); err != nil {
		return err
	}
	if target, err := os.Readlink(file); err == nil {
		return os.Symlink(target, to)
	}
	from, err := os.Open(file)
	if err != nil {
		return err
	}
	defer from.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, from)
	return errors.Join(err, out.Sync(), out.Close())
}

// inTheWay reports whether git would remove something to bring a file back: anything
// at its path, or what is no folder above it.
func inTheWay(dir, file string) bool {
	for name := file; name != "."; name = path.Dir(name) {
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return name == file || !info.IsDir()
		}
	}
	return false
}
