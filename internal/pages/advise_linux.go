package pages

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

func advise[T any](s []T) {
	var element T
	start := unsafe.Pointer(unsafe.SliceData(s))
	bytes := unsafe.Slice((*byte)(start), len(s)*int(unsafe.Sizeof(element)))
	if skip := int(-uintptr(start) % hugePage); len(bytes) >= skip+hugePage {
		bytes = bytes[skip:]
		_ = unix.Madvise(bytes[:len(bytes)&^(hugePage-1)], unix.MADV_HUGEPAGE) // It is only advice.
	}
}
