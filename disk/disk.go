// Package disk is the one layer through which Gibbon writes files.
//
// A [Disk] is a few operations, so that tests can fail each in turn (see
// disktest). [Replace] changes one file atomically, and a [Transaction] any
// number: after a crash or a power cut, [Recover] leaves all of the change or
// none of it. Reads go straight to the operating system.
package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Disk changes files. Its methods are safe to call at once.
type Disk interface {
	// Create makes or empties a file.
	Create(name string) (io.WriteCloser, error)
	// MkdirAll makes a folder and its parents.
	MkdirAll(name string) error
	// Rename moves a file or folder, replacing a file at to in one step.
	Rename(from, to string) error
	// Remove deletes a file or an empty folder.
	Remove(name string) error
	// Touch sets when a file was last modified.
	Touch(name string, when time.Time) error
	// Sync returns once the content of these files and the entries of these
	// folders, all on one file system, would survive a power cut.
	Sync(names ...string) error
}

// OS is the real disk.
type OS struct{}

// Create implements [Disk].
func (OS) Create(name string) (io.WriteCloser, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|noPoll, 0o666)
}

// MkdirAll implements [Disk].
func (OS) MkdirAll(name string) error { return os.MkdirAll(name, 0o777) }

// Rename implements [Disk].
// A file that goes to another drive, as through a link, is copied there first.
func (d OS) Rename(from, to string) error {
	err := rename(from, to)
	if !errors.Is(err, errOtherDevice) {
		return err
	}
	data, err := os.ReadFile(from)
	if err == nil {
		err = Replace(d, to, data)
	}
	if err == nil {
		err = d.Sync(to, filepath.Dir(to))
	}
	if err != nil {
		return err
	}
	return d.Remove(from)
}

// Remove implements [Disk].
func (OS) Remove(name string) error { return remove(name) }

// Touch implements [Disk].
func (OS) Touch(name string, when time.Time) error { return os.Chtimes(name, when, when) }

// Sync implements [Disk].
func (OS) Sync(names ...string) error { return syncAll(names) }

// Open opens a file for reading.
func Open(name string) (*os.File, error) { return open(name, os.O_RDONLY) }

// RealPath returns the absolute path of a file or folder without links or junctions. name is absolute.
func RealPath(name string) (string, error) { return realPath(name) }

// Write makes a file that holds parts, one after another. It is neither atomic nor durable.
func Write(d Disk, name string, parts ...[]byte) error {
	f, err := d.Create(name)
	if errors.Is(err, fs.ErrNotExist) {
		if err = d.MkdirAll(filepath.Dir(name)); err == nil {
			f, err = d.Create(name)
		}
	}
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil && len(part) > 0 {
			_, err = f.Write(part)
		}
	}
	return cmp.Or(err, f.Close())
}

// Replace writes a file so that readers see the old content or the new. It does
// not wait for the disk, so it suits only files that are checked when read or
// can be made again.
func Replace(d Disk, name string, parts ...[]byte) error {
	temp := name + "." + rand.Text()[:8] + ".gibbon-tmp"
	err := Write(d, temp, parts...)
	if err == nil {
		err = d.Rename(temp, name)
	}
	if err != nil {
		_ = d.Remove(temp) // It may never have been made.
		if p, ok := errors.AsType[*fs.PathError](err); ok && p.Path == temp {
			p.Path = name
		}
	}
	return err
}
