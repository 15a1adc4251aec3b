//go:build !linux

package pages

import "os"

// Evict does nothing here, where the system takes no such advice.
func Evict(*os.File, int64, int64) {}
