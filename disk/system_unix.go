//go:build unix

package disk

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// mayChange reports why this process could not add to or remove from a folder.
func mayChange(dir string) error { return unix.Access(dir, unix.W_OK) }

func sameDevice(a, b string) bool {
	var x, y unix.Stat_t
	return unix.Stat(a, &x) != nil || unix.Stat(b, &y) != nil || x.Dev == y.Dev
}

const errOtherDevice = unix.EXDEV

// rename is os.Rename without the look at the destination that it takes first.
func rename(from, to string) error {
	err := unix.Rename(from, to)
	if errors.Is(err, unix.EINTR) {
		return os.Rename(from, to)
	}
	if err != nil {
		return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
	}
	return nil
}

func remove(name string) error { return os.Remove(name) }

func open(name string, flag int) (*os.File, error) { return os.OpenFile(name, flag|noPoll, 0) }

func realPath(name string) (string, error) { return filepath.EvalSymlinks(name) }
