package addon

import (
	"fmt"
	"path/filepath"
)

// A Copy is an intact installation of an add-on, to pass on to others.
type Copy struct {
	// Platform is the one GOOS/GOARCH that it serves, or empty for all.
	Platform string
	// Notice is a line that names the add-on, its licence and its source.
	Notice string
	// Files maps slash paths, at which an executable in the same folder finds the
	// add-on, to where the files are now. Licence texts are among them.
	Files map[string]string
}

// Ship returns the pinned copy of an add-on, from beside the executable or the
// user's Gibbon folder. The system's is never taken, since it may need anything
// else of that system. Platform is set even if there is an error.
func Ship(name string) (Copy, error) {
	p, err := lookup(name)
	if err != nil {
		return Copy{}, err
	}
	c := Copy{Platform: p.platform, Notice: fmt.Sprintf("%s %s: %s", p.name, p.version, p.terms), Files: map[string]string{}}
	dir := p.installed()
	if dir == "" {
		return c, &MissingError{Name: p.name, File: "an intact " + p.dir(""), Remedy: p.remedy()}
	}
	for _, f := range p.files {
		c.Files[filepath.ToSlash(p.dir(""))+"/"+f.to] = filepath.Join(dir, filepath.FromSlash(f.to))
	}
	return c, nil
}
