package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
)

const (
	journalName = "journal"
	journalTag  = "gibbon journal 1"
	// folder is how any folder looks.
	folder = "folder"
	// staged stands for how a staged file looks, since its name is its own.
	staged = "staged"
)

// Area is a folder whose files change by transactions. Names are slash-separated
// and relative to Root. Its user must keep other writers out, as with a lock.
type Area struct {
	Disk Disk
	Root string
	// Stage is a folder below Root that holds new files until they are committed.
	Stage string
}

func (a Area) abs(name string) string { return filepath.Join(a.Root, filepath.FromSlash(name)) }

// step renames from to to, or removes from where to is empty. It holds what
// both looked like, so that a late replay never undoes what someone did since.
type step struct {
	from, to       string
	fromWas, toWas string
}

// look describes a file well enough to notice that it was replaced or edited.
func (a Area) look(name string) string {
	info, err := os.Lstat(a.abs(name))
	switch {
	case err != nil:
		return ""
	case info.IsDir():
		return folder
	}
	return strconv.FormatInt(info.Size(), 36) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 36)
}

// Transaction gathers changes to an [Area]. Nothing shows until Commit, which
// applies them in the order given. Its methods are safe to call at once.
type Transaction struct {
	area   Area
	prefix string

	mu     sync.Mutex
	steps  []step
	staged []string
	// used is set once the staging folder may have been made.
	used bool
}

// Begin starts a transaction, which must end in Commit or Abort.
func (a Area) Begin() *Transaction {
	return &Transaction{area: a, prefix: path.Join(a.Stage, rand.Text()[:8])}
}

// Staged is a new file that has no place yet.
type Staged string

func (t *Transaction) stage() Staged {
	t.mu.Lock()
	defer t.mu.Unlock()
	name := t.prefix + "-" + strconv.Itoa(len(t.staged))
	t.staged, t.used = append(t.staged, name), true
	return Staged(name)
}

// Stage writes a new file, for Place. One that is never placed is dropped.
func (t *Transaction) Stage(parts ...[]byte) (Staged, error) {
	s := t.stage()
	return s, t.area.fault(Write(eagerDisk{t.area.Disk}, t.Path(s), parts...))
}

// Create is Stage for content that is streamed. Close the writer before Commit.
func (t *Transaction) Create() (Staged, io.WriteCloser, error) {
	s := t.stage()
	if err := t.area.Disk.MkdirAll(t.area.abs(t.area.Stage)); err != nil {
		return s, nil, err
	}
	w, err := eagerDisk{t.area.Disk}.Create(t.Path(s))
	return s, w, err
}

// Path returns where a staged file can be read until the transaction ends.
func (t *Transaction) Path(s Staged) string { return t.area.abs(string(s)) }

// Place gives a staged file its name, replacing what has it.
func (t *Transaction) Place(s Staged, name string) { t.Move(string(s), name) }

// Write is Stage and Place.
func (t *Transaction) Write(name string, parts ...[]byte) error {
	s, err := t.Stage(parts...)
	if err != nil {
		return err
	}
	t.Place(s, name)
	return nil
}

// Move renames a file.
func (t *Transaction) Move(from, to string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps = append(t.steps, step{from: from, to: to})
}

// Remove deletes a file, or a folder if by then it is empty.
func (t *Transaction) Remove(name string) { t.Move(name, "") }

// Names returns every name that the transaction changes.
func (t *Transaction) Names() []string {
	var names []string
	for _, s := range t.steps {
		for _, name := range []string{s.from, s.to} {
			if name != "" && path.Dir(name) != t.area.Stage {
				names = append(names, name)
			}
		}
	}
	return names
}

// Abort drops the staged files. After Commit it does nothing.
func (t *Transaction) Abort() {
	for _, name := range t.staged {
		_ = t.area.Disk.Remove(t.area.abs(name)) // What stays is cleared by the next Recover.
	}
	if t.used {
		_ = t.area.Disk.Remove(t.area.abs(t.area.Stage)) // It goes only if it is empty.
	}
	t.staged, t.steps, t.used = nil, nil, false
}

// Commit makes the changes, durably. After an error they are either not made,
// or will be completed by Recover.
//
// The order is: new files to the disk; the journal to the disk, which is the
// point of no return; the renames; those to the disk; the journal away.
func (t *Transaction) Commit() error {
	defer t.Abort()
	return t.area.fault(t.commit())
}

// fault names the area in an error about a staged file, whose own name means nothing to anyone.
func (a Area) fault(err error) error {
	_, explained := errors.AsType[diag.Diagnostic](err)
	if p, ok := errors.AsType[*fs.PathError](err); ok && !explained && strings.HasPrefix(p.Path, a.abs(a.Stage)) {
		return &fs.PathError{Op: "write to", Path: a.Root, Err: p.Err}
	}
	return err
}

// unfinished explains an error after the point of no return.
func unfinished(err error) error {
	d := diag.List(err, "io")[0]
	return d.Fix("%s; the next command then completes the change", cmp.Or(d.Remedy, "see to that")+", and close any program that has the file open")
}

func (t *Transaction) commit() error {
	if len(t.steps) == 0 {
		return nil
	}
	a, steps := t.area, t.steps
	placed := map[string]bool{}
	var fresh []string
	for _, s := range steps {
		if path.Dir(s.from) == a.Stage {
			placed[s.from], fresh = true, append(fresh, a.abs(s.from))
		}
	}
	newFolder, err := a.prepare(steps)
	if err != nil {
		return err
	}
	if len(steps) == 1 && !newFolder {
		if err := a.Disk.Sync(fresh...); err != nil {
			return err
		}
		return a.apply(steps)
	}
	t.used = true
	if err := a.Disk.MkdirAll(a.abs(a.Stage)); err != nil {
		return err
	}
	if err := a.Disk.Sync(append(fresh, a.folders([]step{{from: t.prefix}})...)...); err != nil {
		return err
	}
	journal := a.journal()
	err = Write(a.Disk, journal, a.encode(steps))
	if err == nil {
		err = a.Disk.Sync(journal, a.abs(a.Stage))
	}
	// Unless the journal is known to be gone, it may name the staged files.
	if err == nil || !errors.Is(cmp.Or(a.Disk.Remove(journal), fs.ErrNotExist), fs.ErrNotExist) {
		t.staged = slices.DeleteFunc(t.staged, func(name string) bool { return placed[name] })
	}
	if err != nil {
		return err
	}
	if err := a.apply(steps); err != nil {
		return unfinished(err)
	}
	return a.Disk.Remove(journal)
}

// prepare notes what the files look like, and looks for what would stop the
// steps, such as a lack of permission, before the point of no return. It reports
// whether a folder will have to be made.
func (a Area) prepare(steps []step) (newFolder bool, err error) {
	checked := map[string]bool{a.Stage: true}
	for i := range steps {
		s := &steps[i]
		if s.fromWas = staged; path.Dir(s.from) != a.Stage {
			s.fromWas = a.look(s.from)
		}
		if s.to != "" {
			s.toWas = a.look(s.to)
		}
		if err := a.mayReplace(s); err != nil {
			return false, err
		}
		for _, name := range []string{s.from, s.to} {
			for dir := path.Dir(name); name != "" && !checked[dir]; dir = path.Dir(dir) {
				checked[dir] = true
				info, err := os.Stat(a.abs(dir))
				switch {
				case errors.Is(err, fs.ErrNotExist):
					newFolder = true
					continue
				case err == nil && !info.IsDir():
					err = errors.New("it is not a folder")
				case err == nil:
					err = mayChange(a.abs(dir))
				}
				if err == nil && s.to != "" && s.fromWas == folder && !sameDevice(a.abs(dir), a.abs(path.Dir(s.from))) {
					err = errors.New("a folder cannot be moved to another drive")
				}
				if err != nil {
					return false, &fs.PathError{Op: "write to", Path: a.abs(dir), Err: err}
				}
				break
			}
		}
	}
	return newFolder, nil
}

// mayReplace refuses to replace a folder, or a file that is read-only, which is
// how version control marks one that someone else has locked.
func (a Area) mayReplace(s *step) error {
	if s.toWas == "" {
		return nil
	}
	info, err := os.Lstat(a.abs(s.to))
	switch {
	case err != nil:
		return err
	case info.IsDir() && strings.EqualFold(s.from, s.to):
	case info.IsDir():
		return diag.Errorf("io", "a folder has the name that a file needs").In(a.abs(s.to)).Fix("move or remove the folder")
	case info.Mode()&0o200 == 0:
		return diag.Errorf("io", "it is read-only, and has to change").Wrapping(fs.ErrPermission).In(a.abs(s.to)).Fix("check it out, or make it writable")
	}
	return nil
}

func (a Area) apply(steps []step) error {
	made := map[string]bool{}
	for _, s := range steps {
		var err error
		switch {
		case s.to != "":
			if dir := path.Dir(s.to); !made[dir] {
				made[dir], err = true, a.Disk.MkdirAll(a.abs(dir))
			}
			if err == nil {
				err = a.Disk.Rename(a.abs(s.from), a.abs(s.to))
			}
		case s.fromWas == folder:
			if entries, _ := os.ReadDir(a.abs(s.from)); len(entries) == 0 {
				_ = a.Disk.Remove(a.abs(s.from)) // An empty folder that stays does no harm.
			}
		case s.fromWas != "" && a.look(s.from) == s.fromWas:
			err = a.Disk.Remove(a.abs(s.from))
		}
		if err != nil {
			return err
		}
	}
	return a.Disk.Sync(a.folders(steps)...)
}

// folders returns those that exist above the names in steps.
func (a Area) folders(steps []step) []string {
	dirs := map[string]bool{".": true}
	for _, s := range steps {
		for _, name := range []string{s.from, s.to} {
			for dir := path.Dir(name); !dirs[dir]; dir = path.Dir(dir) {
				dirs[dir] = true
			}
		}
	}
	var names []string
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		if a.look(dir) != "" {
			names = append(names, a.abs(dir))
		}
	}
	return names
}
