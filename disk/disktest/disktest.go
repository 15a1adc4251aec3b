// Package disktest has a disk that fails, fills up or loses power on cue.
package disktest

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/disk"
)

// Fault is what happens at the chosen operation.
type Fault int

// The faults.
const (
	// Glitch fails that one operation.
	Glitch Fault = iota
	// Full fails, from then on, all that needs room.
	Full
	// Crash fails everything from then on, as if the process had died.
	Crash
	// PowerCut is a Crash after which [Disk.Restart] loses all that was not synced.
	PowerCut
	// PartialPowerCut loses some of it, in no particular order.
	PartialPowerCut
)

// Faults lists them all.
var Faults = []Fault{Glitch, Full, Crash, PowerCut, PartialPowerCut}

func (f Fault) String() string {
	return [...]string{"glitch", "full", "crash", "power cut", "partial power cut"}[f]
}

// Disk is the real disk, with a fault at one operation. It is safe for concurrent use.
type Disk struct {
	tb    testing.TB
	fault Fault
	at    int
	// attic keeps what was replaced or removed, for a power cut to bring back.
	attic string

	mu  sync.Mutex
	ops int
	// dirty holds the files whose content has not been synced, and log the
	// changes to folders that have not.
	dirty map[string]bool
	log   []change
}

// change is a rename; without from it is a creation, and without to a removal.
type change struct {
	from, to string
	// kept is where the file that it did away with is.
	kept string
}

// New returns a disk whose operation number at, counting from zero, meets fault.
func New(tb testing.TB, fault Fault, at int) *Disk {
	return &Disk{tb: tb, fault: fault, at: at, attic: tb.TempDir(), dirty: map[string]bool{}}
}

// Struck reports whether the fault has happened.
func (d *Disk) Struck() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.ops > d.at
}

// do runs one operation, unless the fault stops it.
func (d *Disk) do(op, name string, needsRoom bool, run func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	n := d.ops
	d.ops++
	switch {
	case n >= d.at && d.fault == Full && needsRoom:
		return &fs.PathError{Op: op, Path: name, Err: syscall.ENOSPC}
	case n == d.at && d.fault == Glitch, n >= d.at && d.fault >= Crash:
		return &fs.PathError{Op: op, Path: name, Err: syscall.EIO}
	}
	return run()
}

// keep links a file into the attic, and returns "" for a folder or nothing.
func (d *Disk) keep(name string) string {
	kept := filepath.Join(d.attic, strconv.Itoa(d.ops))
	if os.Link(name, kept) != nil {
		return ""
	}
	return kept
}

// Create implements disk.Disk.
func (d *Disk) Create(name string) (w io.WriteCloser, err error) {
	err = d.do("open", name, true, func() error {
		f, err := disk.OS{}.Create(name)
		if err == nil {
			w, d.dirty[name], d.log = &file{d, name, f}, true, append(d.log, change{to: name})
		}
		return err
	})
	return w, err
}

type file struct {
	disk *Disk
	name string
	io.WriteCloser
}

// Write is two operations, so that a fault can leave half of it.
func (f *file) Write(p []byte) (n int, err error) {
	for _, half := range [][]byte{p[:len(p)/2], p[len(p)/2:]} {
		if err == nil {
			err = f.disk.do("write", f.name, true, func() error {
				written, err := f.WriteCloser.Write(half)
				n += written
				return err
			})
		}
	}
	return n, err
}

// MkdirAll implements disk.Disk.
func (d *Disk) MkdirAll(name string) error {
	_, err := os.Stat(name)
	return d.do("mkdir", name, err != nil, func() error { return disk.OS{}.MkdirAll(name) })
}

// Rename implements disk.Disk.
func (d *Disk) Rename(from, to string) error {
	return d.do("rename", from, false, func() error {
		kept := d.keep(to)
		err := os.Rename(from, to)
		if err == nil {
			d.log, d.dirty[to], d.dirty[from] = append(d.log, change{from, to, kept}), d.dirty[from], false
		}
		return err
	})
}

// Remove implements disk.Disk.
func (d *Disk) Remove(name string) error {
	return d.do("remove", name, false, func() error {
		kept := d.keep(name)
		err := os.Remove(name)
		if err == nil && kept != "" {
			d.log = append(d.log, change{from: name, kept: kept})
		}
		return err
	})
}

// Touch implements disk.Disk.
func (d *Disk) Touch(name string, when time.Time) error {
	return d.do("chtimes", name, false, func() error { return disk.OS{}.Touch(name, when) })
}

// Sync implements disk.Disk. It only takes note, which keeps sweeps quick.
func (d *Disk) Sync(names ...string) error {
	return d.do("sync", "", false, func() error {
		for _, name := range names {
			if _, err := os.Lstat(name); err != nil {
				return err
			}
			delete(d.dirty, name)
		}
		// A folder that is gone has nothing left to sync.
		synced := func(name string) bool {
			_, err := os.Lstat(filepath.Dir(name))
			return name == "" || err != nil || slices.Contains(names, filepath.Dir(name))
		}
		d.log = slices.DeleteFunc(d.log, func(c change) bool { return synced(c.from) && synced(c.to) })
		return nil
	})
}

// Restart leaves the files as the next process would find them. After a power
// cut that is so even where the fault came after the last operation.
func (d *Disk) Restart() {
	if d.fault < PowerCut {
		return
	}
	random := rand.New(rand.NewPCG(uint64(d.at), 0))
	lost := func() bool { return d.fault == PowerCut || random.IntN(2) == 0 }
	check := func(err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			d.tb.Fatal(err)
		}
	}
	// A change that survives holds up the earlier ones to the same names.
	pinned := map[string]bool{}
	for _, c := range slices.Backward(d.log) {
		if c.from != "" && pinned[c.from] || c.to != "" && pinned[c.to] || !lost() {
			pinned[c.from], pinned[c.to] = true, true
			continue
		}
		switch {
		case c.from == "":
			check(os.Remove(c.to))
		case c.to == "":
			check(os.MkdirAll(filepath.Dir(c.from), 0o777))
			check(os.Rename(c.kept, c.from))
		default:
			check(os.MkdirAll(filepath.Dir(c.from), 0o777))
			check(os.Rename(c.to, c.from))
			if d.dirty[c.from], d.dirty[c.to] = d.dirty[c.to], false; c.kept != "" {
				check(os.Rename(c.kept, c.to))
			}
		}
	}
	for name, dirty := range d.dirty {
		if info, err := os.Stat(name); dirty && err == nil && lost() {
			check(os.Truncate(name, info.Size()/2))
		}
	}
}

// Quick is the real disk without syncing, for tests that are not about crashes.
type Quick struct{ disk.OS }

// Sync implements disk.Disk.
func (Quick) Sync(...string) error { return nil }
