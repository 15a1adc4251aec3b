package document

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	journalEnding = ".json"
	lockEnding    = ".lock"
)

// Unsaved is one document's unsaved changes, as a journal holds them.
type Unsaved struct {
	project.Revision
	Path, Type string
	// Nodes is set where Was and Now hold just the nodes of a scene that differ, by id.
	Nodes bool
}

func (d *Document) unsaved() Unsaved {
	now := d.draft.state
	if now.sheet != d.saved.sheet {
		return Unsaved{Revision: d.revision(), Path: d.Path, Type: d.Type()}
	}
	none := resource.Value{Kind: resource.Object}
	u := Unsaved{project.Revision{GUID: d.GUID(), Was: none, Now: none}, d.Path, d.Type(), true}
	now.differences(d.saved, func(id string) bool {
		u.Was.Members = append(u.Was.Members, resource.Member{Name: id, Value: orNull(d.saved.node(id))})
		u.Now.Members = append(u.Now.Members, resource.Member{Name: id, Value: orNull(now.node(id))})
		return true
	})
	return u
}

// orNull stands for a node that is not there, in a journal.
func orNull(node resource.Value) resource.Value {
	if node.IsZero() {
		node.Kind = resource.Null
	}
	return node
}

// laidOver returns a scene's properties with a journal's nodes in place of their own.
func laidOver(properties state, nodes resource.Value) state {
	members := slices.Clone(nodes.Members)
	for i, m := range members {
		if m.Value.Kind == resource.Null {
			members[i].Value = resource.Value{}
		}
	}
	return properties.with(members)
}

// Unsaved returns what lists the changes that are not saved now. Listing costs as
// much as there are of them, so it is left to be done later, on any goroutine.
func (s *Store) Unsaved() func() []Unsaved {
	var copies []Document
	for _, d := range s.Dirty() {
		copies = append(copies, *d)
	}
	return func() (list []Unsaved) {
		for i := range copies {
			list = append(list, copies[i].unsaved())
		}
		return list
	}
}

// Restore brings unsaved changes back, as one step. A file that has changed
// since, or is gone, puts its document in conflict.
func (s *Store) Restore(state *project.State, list []Unsaved) {
	var changes []change
	for _, u := range list {
		f, err := Read(state, u.GUID)
		nodes := u.Now
		if u.Nodes {
			disk := stateOf(resource.Value{})
			if err == nil {
				disk = stateOf(f.Header.Properties)
			}
			u.Was, u.Now = laidOver(disk, u.Was).whole(), laidOver(disk, u.Now).whole()
		}
		if err != nil {
			f = File{Path: u.Path, Header: &resource.Header{GUID: u.GUID, Type: u.Type, Properties: u.Was}}
		}
		d := s.Open(f)
		if d.missing = err != nil; d.disk.Equal(u.Now) {
			continue // The crash came between the save and the journal.
		}
		// Where two editors left changes to one file, the later lie over the earlier.
		if i := slices.IndexFunc(changes, func(c change) bool { return c.document == d }); i >= 0 {
			changes[i].after = d.merged(u.Was, u.Now, changes[i].after)
			continue
		}
		d.startFrom(u.Was)
		now := stateOf(u.Now)
		if u.Nodes { // As a patch, so that later edits still cost only what they change.
			now = laidOver(d.saved, nodes)
		}
		changes = append(changes, change{d, d.saved, now})
	}
	s.do("Recover unsaved changes", changes)
}

// Journal keeps one editor's unsaved changes on disk. Each editor has a file of
// its own, and holds a lock for as long as it lives, so a file without one was
// left by a crash. Writing happens on a goroutine of the journal's.
type Journal struct {
	disk    disk.Disk
	file    string
	lock    *flock.Flock
	pending chan func() []Unsaved
	done    chan struct{}
}

// OpenJournal starts a journal in the folder of one project's journals, and takes
// over what crashed editors left there. failed hears, on any goroutine, of a journal
// that cannot be read or written; one that cannot be read is left where it is.
func OpenJournal(d disk.Disk, dir string, failed func(error)) (*Journal, []Unsaved, error) {
	if err := d.MkdirAll(dir); err != nil {
		return nil, nil, err
	}
	j := &Journal{disk: d, file: filepath.Join(dir, resource.NewGUID().String()), pending: make(chan func() []Unsaved, 1), done: make(chan struct{})}
	j.lock = flock.New(j.file + lockEnding)
	if err := j.lock.Lock(); err != nil {
		return nil, nil, err
	}
	left, err := j.adopt(dir, failed)
	if err != nil {
		return nil, nil, errors.Join(err, j.lock.Close())
	}
	go func() {
		defer close(j.done)
		for list := range j.pending {
			if err := j.write(list()); err != nil {
				failed(diag.Errorf("journal.write", "unsaved changes would not outlive a crash: %w", err).In(j.file + journalEnding).Fix("save your work"))
			}
		}
	}()
	return j, left, nil
}

// adopt moves the changes of dead editors into this journal, the oldest first.
func (j *Journal) adopt(dir string, failed func(error)) (all []Unsaved, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int {
		x, errA := a.Info()
		y, errB := b.Info()
		if errA != nil || errB != nil {
			return 0
		}
		return x.ModTime().Compare(y.ModTime())
	})
	for _, entry := range entries {
		name, ok := strings.CutSuffix(filepath.Join(dir, entry.Name()), lockEnding)
		if !ok || name == j.file {
			continue
		}
		lock := flock.New(name + lockEnding)
		if dead, _ := lock.TryLock(); !dead {
			continue
		}
		list, err := readJournal(name + journalEnding)
		if err != nil {
			failed(errors.Join(err, lock.Close()))
			continue
		}
		all = append(all, list...)
		if err := j.write(all); err != nil {
			return nil, errors.Join(err, lock.Close())
		}
		_ = j.disk.Remove(name + journalEnding) // There is none if nothing was unsaved.
		_ = lock.Close()
		_ = j.disk.Remove(name + lockEnding)
	}
	return all, nil
}

func readJournal(file string) (list []Unsaved, err error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	var v resource.Value
	if err == nil {
		v, err = resource.ParseText(text)
	}
	if err == nil {
		err = resource.Decode(v, &list)
	}
	return list, diag.In(file, "journal.damaged", err)
}

// write replaces the file durably: the new content reaches the disk before its name does.
func (j *Journal) write(list []Unsaved) error {
	file := j.file + journalEnding
	if len(list) == 0 {
		if err := j.disk.Remove(file); !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return nil
	}
	v, err := resource.Encode(&list)
	if err == nil {
		err = disk.Write(j.disk, file+".new", v.AppendCanonical(nil))
	}
	if err == nil {
		err = j.disk.Sync(file + ".new")
	}
	if err == nil {
		err = j.disk.Rename(file+".new", file)
	}
	return err
}

// Record has the journal hold list, and returns at once. Of lists that come faster
// than the disk takes them, the last is written. It is for one goroutine.
func (j *Journal) Record(list func() []Unsaved) {
	select {
	case <-j.pending:
	default:
	}
	j.pending <- list
}

// Close waits for the last list to be written. If that is not empty, the next
// editor finds it as it would after a crash.
func (j *Journal) Close() error {
	close(j.pending)
	<-j.done
	err := j.lock.Close()
	if _, missing := os.Stat(j.file + journalEnding); missing != nil {
		_ = j.disk.Remove(j.file + lockEnding) // Otherwise the next editor does.
	}
	return err
}
