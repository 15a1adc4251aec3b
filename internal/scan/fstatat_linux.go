//go:build amd64 || arm64

package scan

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fstatat is unix.Fstatat without its allocation and without telling the
// scheduler, which together are a fifth of a cook that has nothing to do.
func fstatat(dir int, name string, st *unix.Stat_t) error {
	var path [256]byte
	if len(name) >= len(path) || strings.IndexByte(name, 0) >= 0 {
		return unix.Fstatat(dir, name, st, 0)
	}
	copy(path[:], name)
	if _, _, errno := unix.RawSyscall6(unix.SYS_NEWFSTATAT, uintptr(dir), uintptr(unsafe.Pointer(&path)), uintptr(unsafe.Pointer(st)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
