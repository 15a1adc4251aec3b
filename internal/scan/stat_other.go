//go:build !unix

package scan

import (
	"os"
	"path/filepath"
)

// folder is a directory's path.
type folder string

const workingFolder folder = ""

func openFolder(name string) (folder, error) {
	_, err := os.Stat(name)
	return folder(name), err
}

func (folder) close() {}

func (f folder) stat(name string) (status, error) {
	info, err := os.Stat(filepath.Join(string(f), name))
	if err != nil {
		return status{}, err
	}
	modified := info.ModTime().UnixNano()
	return status{info.IsDir(), info.Mode().IsRegular(), info.Size(), modified, modified, 0}, nil
}
