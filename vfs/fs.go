package vfs

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// fileSystem shows a catalog as files. A folder exists where an asset lies below it.
type fileSystem struct{ Catalog }

func (f fileSystem) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	a, err := f.FindPath(name)
	if err == nil {
		return &file{*io.NewSectionReader(a.ReaderAt, 0, a.Size), fileInfo{name: path.Base(name), size: a.Size}}, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	err = fs.ErrNotExist
	for _, err = range f.paths(name) {
		break
	}
	if err != nil && (name != "." || !errors.Is(err, fs.ErrNotExist)) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &folder{system: f, path: name}, nil
}

// paths yields the paths of the assets below a folder, relative to it. A catalog whose
// assets are made when they are asked for has a method Paths, so that listing makes none.
func (f fileSystem) paths(dir string) iter.Seq2[string, error] {
	prefix := strings.TrimPrefix(dir+"/", "./")
	return func(yield func(string, error) bool) {
		if c, ok := f.Catalog.(interface{ Paths(prefix string) []string }); ok {
			for _, name := range c.Paths(prefix) {
				if !yield(name[len(prefix):], nil) {
					return
				}
			}
			return
		}
		for a, err := range f.Assets(prefix) {
			if (err != nil || fs.ValidPath(a.Path)) && !yield(strings.TrimPrefix(a.Path, prefix), err) {
				return
			}
		}
	}
}

func (f fileSystem) ReadFile(name string) (data []byte, err error) {
	a, err := f.FindPath(name)
	if err == nil {
		data, err = a.Read()
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

func (f fileSystem) ReadDir(name string) ([]fs.DirEntry, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	isDir := map[string]bool{}
	for rest, err := range f.paths(name) {
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
		child, _, below := strings.Cut(rest, "/")
		isDir[child] = below
	}
	if len(isDir) == 0 && name != "." {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	entries := make([]fs.DirEntry, 0, len(isDir))
	for _, child := range slices.Sorted(maps.Keys(isDir)) {
		entries = append(entries, dirEntry{fileInfo{name: child, dir: isDir[child]}, f, name})
	}
	return entries, nil
}

// A dirEntry finds its asset only when it is asked for its size.
type dirEntry struct {
	info   fileInfo
	system fileSystem
	parent string
}

func (e dirEntry) Name() string      { return e.info.name }
func (e dirEntry) IsDir() bool       { return e.info.dir }
func (e dirEntry) Type() fs.FileMode { return e.info.Mode().Type() }

func (e dirEntry) Info() (fs.FileInfo, error) {
	return fs.Stat(e.system, path.Join(e.parent, e.info.name))
}

type fileInfo struct {
	name string
	size int64
	dir  bool
}

func (i fileInfo) Name() string       { return i.name }
func (i fileInfo) Size() int64        { return i.size }
func (i fileInfo) ModTime() time.Time { return time.Time{} }
func (i fileInfo) IsDir() bool        { return i.dir }
func (i fileInfo) Sys() any           { return nil }

func (i fileInfo) Mode() fs.FileMode {
	if i.dir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type file struct {
	io.SectionReader
	info fileInfo
}

func (f *file) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *file) Close() error               { return nil }

type folder struct {
	system fileSystem
	path   string
	// rest is nil until the folder is listed.
	rest []fs.DirEntry
}

func (f *folder) Stat() (fs.FileInfo, error) {
	return fileInfo{name: path.Base(f.path), dir: true}, nil
}
func (f *folder) Close() error { return nil }

func (f *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.path, Err: fs.ErrInvalid}
}

func (f *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if f.rest == nil {
		var err error
		if f.rest, err = f.system.ReadDir(f.path); err != nil {
			return nil, err
		}
	}
	if n > 0 && len(f.rest) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.rest) {
		n = len(f.rest)
	}
	entries := f.rest[:n:n]
	f.rest = f.rest[n:]
	return entries, nil
}
