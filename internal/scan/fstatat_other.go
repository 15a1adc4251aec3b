//go:build unix && !(linux && (amd64 || arm64))

package scan

import "golang.org/x/sys/unix"

func fstatat(dir int, name string, st *unix.Stat_t) error { return unix.Fstatat(dir, name, st, 0) }
