//go:build !windows

package player

import "io"

// alert does nothing: only on Windows may a program have no standard error.
func alert(io.Writer, string) {}
