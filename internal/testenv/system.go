package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Symlink makes a symbolic link, which Windows lets only some users do, and Wine none.
func Symlink(tb testing.TB, target, link string) {
	tb.Helper()
	err := os.Symlink(target, link)
	if _, made := os.Readlink(link); err != nil || made != nil {
		Missing(tb, "the right to make links")
	}
}

// CaseMatters reports whether a temporary folder can hold names that differ only in case.
func CaseMatters(tb testing.TB) bool {
	tb.Helper()
	dir := tb.TempDir()
	return os.Mkdir(filepath.Join(dir, "a"), 0o777) == nil && os.Mkdir(filepath.Join(dir, "A"), 0o777) == nil
}
