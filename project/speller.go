package project

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"
)

// A speller finds how files are spelled on disk. Windows and macOS open a file by its
// name in any case, and that must not make it a second file. It lists a folder once,
// and is safe for concurrent use.
type speller struct {
	folders sync.Map // of func() map[string]string, by path
}

// spell returns a slash-separated path from dir as it is on disk, and whether it is there.
func (s *speller) spell(dir, name string) (string, bool) {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if part != "." && part != ".." {
			list, _ := s.folders.LoadOrStore(dir, listing(dir))
			names := list.(func() map[string]string)()
			if _, exact := names["/"+part]; !exact {
				if parts[i] = names[fold(part)]; parts[i] == "" {
					return name, false
				}
			}
		}
		dir = filepath.Join(dir, parts[i])
	}
	return strings.Join(parts, "/"), true
}

// listing gives a folder's names by their folded forms, and each also after a slash as it is.
func listing(dir string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		entries, _ := os.ReadDir(dir) // A folder that is not there holds nothing.
		names := make(map[string]string, 2*len(entries))
		for _, e := range entries {
			names[fold(e.Name())], names["/"+e.Name()] = e.Name(), e.Name()
		}
		return names
	})
}

// opened returns the spelling of what the system opens by a path from dir, and whether
// it opens anything. It lists no folder where case matters.
func (s *speller) opened(dir, name string) (string, bool) {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name)))
		return err == nil
	}
	if !exists(name) {
		return name, false
	}
	if exists(strings.Map(otherCase, name)) {
		name, _ = s.spell(dir, name)
	}
	return name, true
}

func otherCase(r rune) rune {
	if r <= unicode.MaxASCII && unicode.IsLetter(r) {
		return r ^ ('a' - 'A')
	}
	return r
}
