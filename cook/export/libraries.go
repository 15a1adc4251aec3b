package export

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
)

// LibrariesDir is the project's folder that holds, in a folder for each target,
// the files that go beside the player.
const LibrariesDir = "libraries"

// addLibraries adds the user's files for the target, and sees that those that the
// player needs are there.
func (j *job) addLibraries() error {
	dir := cmp.Or(j.Libraries, j.project.Abs(path.Join(LibrariesDir, j.target.String())))
	if _, err := os.Stat(dir); err != nil && j.Libraries != "" {
		return diag.In(dir, "export.library", err)
	} else if err == nil {
		if err := j.addFolder(dir); err != nil {
			return diag.In(dir, "export.library", err)
		}
	}
	if j.Headless {
		return nil
	}
	var err error
	sdl := addon.SDLLibrary(j.target.GOOS)
	if pinned, missing := addon.Ship("sdl3"); j.files[sdl] != "" || pinned.Platform != j.target.GOOS+"/"+j.target.GOARCH {
		err = j.need(dir, sdl, "SDL3", "https://libsdl.org")
	} else if missing != nil {
		err = diag.Errorf("export.library", "%s needs SDL3: %w", j.target, missing).Fix("install it so, or put %s in %s", sdl, dir)
	} else {
		err = j.addCopy(pinned)
	}
	if j.target.GOOS == "darwin" {
		err = errors.Join(err, j.need(dir, "libMoltenVK.dylib", "MoltenVK", "https://github.com/KhronosGroup/MoltenVK"))
	}
	return err
}

// addCopy adds an add-on, with its notice.
func (j *job) addCopy(pinned addon.Copy) (err error) {
	j.notices = append(j.notices, pinned.Notice)
	for name, from := range pinned.Files {
		err = errors.Join(err, j.add(name, from))
	}
	return err
}

func (j *job) addFolder(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil, hidden, entry.IsDir():
			return err
		}
		return j.add(name, filepath.Join(dir, filepath.FromSlash(name)))
	})
}

// need checks that the user's folder gave a library that the target can load.
func (j *job) need(dir, file, library, home string) error {
	from := j.files[file]
	if from == "" {
		return diag.Errorf("export.library", "%s needs %s, and %s is missing", j.target, library, file).In(dir).
			Fix("get it from %s and put it in that folder with its licence; a game that only runs with --no-render can use --headless", home)
	}
	if ok, err := j.target.runs(from); err != nil || ok {
		return err
	}
	return diag.Errorf("export.library", "this is not a library for %s", j.target).In(from).Fix("get that build of %s from %s", library, home)
}
