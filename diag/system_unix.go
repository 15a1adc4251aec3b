//go:build unix

package diag

import "syscall"

const (
	errDiskFull = syscall.ENOSPC
	errInUse    = syscall.ETXTBSY

	deniedRemedy = "check its permissions and those of its folder"
)
