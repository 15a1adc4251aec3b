//go:build !unix

package disk

import (
	"os"
	"syscall"
)

func mayChange(string) error { return nil }

func sameDevice(string, string) bool { return true }

const errOtherDevice = syscall.Errno(17) // ERROR_NOT_SAME_DEVICE

func rename(from, to string) error { return os.Rename(from, to) }
