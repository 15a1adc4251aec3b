package pages

import (
	"os"

	"golang.org/x/sys/unix"
)

// Evict lets the system reuse the memory that caches part of a file, unless some
// process has it mapped. It can still be read, from the disk.
func Evict(f *os.File, offset, size int64) {
	_ = unix.Fadvise(int(f.Fd()), offset, size, unix.FADV_DONTNEED) // It is only advice.
}
