//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// empty makes dir an empty folder.
func empty(dir string) error { return errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o777)) }

// write makes a file, and the folders above it.
func write(name string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, data, 0o666))
}

// fill copies a folder's content into dir, and waits for the disk.
func fill(dir, from string) error { return errors.Join(os.CopyFS(dir, os.DirFS(from)), settle(dir)) }

// settle writes out all that is pending on dir's file system, so that the next run does not pay for it.
func settle(dir string) error {
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer f.Close()
	return unix.Syncfs(int(f.Fd()))
}

// produced checks that count files match a pattern, and that each has at least size bytes.
func produced(pattern string, count int, size int64) error {
	names, err := filepath.Glob(pattern)
	if err != nil {
		return err
	}
	if len(names) != count {
		return fmt.Errorf("%d files match %s, and %d should", len(names), pattern, count)
	}
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return err
		}
		if info.Size() < size {
			return fmt.Errorf("%s has %d bytes, and should have at least %d", name, info.Size(), size)
		}
	}
	return nil
}

// kept returns a folder that outlives the run, which generate fills unless an earlier run did.
func (b *bench) kept(name string, generate func(dir string) error) (string, error) {
	dir := filepath.Join(b.out, name)
	done := dir + ".done"
	if _, err := os.Stat(dir); err == nil && produced(done, 1, 0) == nil {
		return dir, nil
	}
	if err := errors.Join(os.RemoveAll(done), empty(dir)); err != nil {
		return "", err
	}
	if err := generate(dir); err != nil {
		return "", err
	}
	return dir, write(done, nil)
}
