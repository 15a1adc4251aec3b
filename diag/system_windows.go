package diag

import "syscall"

const (
	errDiskFull = syscall.Errno(112) // ERROR_DISK_FULL
	errInUse    = syscall.Errno(32)  // ERROR_SHARING_VIOLATION

	// Replacing a file that is open is refused in the same words as a lack of permission.
	deniedRemedy = "close any program that has it open, and check its permissions and those of its folder"
)
