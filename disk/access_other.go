//go:build !unix

package disk

import "syscall"

func mayChange(string) error { return nil }

func sameDevice(string, string) bool { return true }

const errOtherDevice = syscall.Errno(17) // ERROR_NOT_SAME_DEVICE
