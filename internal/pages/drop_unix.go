//go:build unix

package pages

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Drop takes part of a read-only mapping of a file out of the process's resident
// memory. It can still be read. Any other memory would be lost.
func Drop(mapped []byte) {
	page := os.Getpagesize()
	if skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(mapped)))) & (page - 1); len(mapped) >= skip+page {
		mapped = mapped[skip:]
		_ = unix.Madvise(mapped[:len(mapped)&^(page-1)], unix.MADV_DONTNEED) // It is only advice.
	}
}
