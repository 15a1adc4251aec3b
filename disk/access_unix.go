//go:build unix

package disk

import "golang.org/x/sys/unix"

// mayChange reports why this process could not add to or remove from a folder.
func mayChange(dir string) error { return unix.Access(dir, unix.W_OK) }

func sameDevice(a, b string) bool {
	var x, y unix.Stat_t
	return unix.Stat(a, &x) != nil || unix.Stat(b, &y) != nil || x.Dev == y.Dev
}

const errOtherDevice = unix.EXDEV
