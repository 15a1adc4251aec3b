package project

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// operand is what an argument of mv, cp or rm names: a folder, a resource, a
// source with or without its file, or some other file of the project.
type operand struct {
	path   string
	folder bool
	// onDisk is set where a file or folder of the project has the path.
	onDisk bool
	entry  *vfs.Entry
	source *imported
}

// reserved reports whether a path is one that mv, cp and rm leave alone.
func reserved(name string) bool {
	top, _, _ := strings.Cut(fold(name), "/")
	return !fs.ValidPath(name) || slices.Contains([]string{".", ".git", LocalDir, SettingsName}, top)
}

func (s *State) operand(dir, ref string) (operand, error) {
	for _, name := range s.candidates(dir, ref) {
		name, _ = new(speller).opened(s.Root, name)
		if info, err := os.Stat(s.Abs(name)); err == nil && !reserved(name) && name != ContentDir && name != SourceDir {
			return operand{name, info.IsDir(), true, s.Index.At(name), s.sources().of(vfs.Source{Path: name})}, nil
		} else if err == nil && fs.ValidPath(name) {
			return operand{}, diag.Errorf("path.reserved", "it is a fixed part of the project").In(ref)
		}
	}
	if source := s.resolveSource(dir, ref); source != nil {
		return operand{path: source.Path, source: source}, nil
	}
	e, err := s.Resolve(dir, ref)
	if err != nil {
		return operand{}, err
	}
	if e.Module() {
		return operand{}, diag.Errorf("path.reserved", "it stands for all the %ss, and is not a file", e.Type).In(ref)
	}
	return operand{path: e.Path, onDisk: true, entry: e}, nil
}

// below reports whether name is dir or lies in it.
func below(name, dir string) bool {
	return strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// filesOf returns the files and the folders that an operand covers, each folder before those in it.
func (s *State) filesOf(o operand) (files, dirs []string, err error) {
	if !o.folder {
		if o.onDisk {
			files = []string{o.path}
		}
		return files, nil, nil
	}
	err = filepath.WalkDir(s.Abs(o.path), func(file string, d fs.DirEntry, err error) error {
		if name, _ := inside(s.Root, file); err == nil && d.IsDir() {
			dirs = append(dirs, name)
		} else if err == nil {
			files = append(files, name)
		}
		return err
	})
	return files, dirs, err
}

// transfer is one operand of mv or cp, and where it goes.
type transfer struct {
	operand
	to string
}

// transfers works out the arguments as the shell's mv and cp do. A resource's
// new name needs no ending. Nothing is ever overwritten.
func (s *State) transfers(dir string, from []string, to string) ([]transfer, error) {
	dest := s.candidates(dir, to)[0]
	info, err := os.Stat(s.Abs(dest))
	into := len(from) > 1 || err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(to), "/")
	// Where case does not matter, a folder's new spelling looks like a folder to move it into.
	if first, ferr := os.Stat(s.Abs(s.candidates(dir, from[0])[0])); len(from) == 1 && ferr == nil && err == nil && os.SameFile(first, info) {
		into = false
	}
	names := s.namespace()
	var list []transfer
	for _, ref := range from {
		o, err := s.operand(dir, ref)
		if err != nil {
			return nil, err
		}
		t := transfer{o, dest}
		switch text := o.entry != nil && o.entry.Text(); {
		case into:
			t.to = path.Join(dest, path.Base(o.path))
		case text && !strings.EqualFold(path.Ext(dest), path.Ext(o.path)):
			t.to += path.Ext(o.path)
		case !text && o.entry != nil && !resource.IsFile(dest):
			t.to = resource.FileName(strings.TrimSuffix(dest, "."+o.entry.Type), o.entry.Type)
		}
		if err := s.checkTransfer(&t, names, list); err != nil {
			return nil, diag.In(o.path, "", err)
		}
		list = append(list, t)
	}
	return list, nil
}

func (s *State) checkTransfer(t *transfer, names *namespace, earlier []transfer) error {
	refuse := func(format string, args ...any) diag.Diagnostic {
		return diag.Errorf("path.destination", format, args...)
	}
	holdsResources := t.entry != nil || t.folder && len(s.Index.Below(t.path)) > 0
	switch {
	case t.source != nil && t.source.Outside:
		return refuse("the source lies outside the project").Fix("name its resources, or their folder")
	case reserved(t.to):
		return refuse("%s is not a place in the project for it", t.to)
	case holdsResources && !strings.HasPrefix(t.to, ContentDir+"/"):
		return refuse("resources belong below %s/, and %s is not", ContentDir, t.to)
	case below(t.to, t.path):
		return refuse("%s is itself, or inside it", t.to)
	case slices.ContainsFunc(earlier, func(e transfer) bool { return below(t.path, e.path) || below(e.path, t.path) }):
		return refuse("it is named twice")
	}
	if !t.onDisk {
		return nil
	}
	for part := range strings.SplitSeq(t.to, "/") {
		if name := resource.Stem(part, ""); safeName(name) != name && !slices.Contains(strings.Split(t.path, "/"), part) {
			return refuse("%q is not a name that every system allows", part).Fix("use %q", safeName(part))
		}
	}
	got, free := names.claim(t.to)
	switch {
	case free:
		t.to = got
	case got != t.path: // A change of case alone is a rename.
		return refuse("%s exists", got).Fix("choose another name, or remove that first")
	}
	return nil
}

// moved returns where a path is after transfers, if one covers it.
func moved(list []transfer, name string) (string, bool) {
	for _, t := range list {
		if below(name, t.path) {
			return t.to + name[len(t.path):], true
		}
	}
	return name, false
}

// planTransfers returns all that a move or a copy takes along.
func (s *State) planTransfers(dir string, from []string, to string) (list, shared []transfer, err error) {
	if list, err = s.transfers(dir, from, to); err != nil {
		return nil, nil, err
	}
	return s.withBuffers(list)
}

// withBuffers adds the buffers that models need beside them. One that a model
// which stays also needs is returned apart, to be copied.
func (s *State) withBuffers(list []transfer) (all, shared []transfer, err error) {
	if !slices.ContainsFunc(list, func(t transfer) bool { return t.entry == nil }) {
		return list, nil, nil
	}
	wanted := map[string][]string{}
	var order []string
	for _, source := range s.sources().list {
		now, _ := moved(list, source.Path)
		for file := range source.main().Import().Files {
			if name := path.Join(path.Dir(source.Path), file); !source.Outside {
				wanted[name], order = append(wanted[name], path.Join(path.Dir(now), file)), append(order, name)
			}
		}
	}
	slices.Sort(order)
	all = slices.Clone(list)
	for _, name := range slices.Compact(order) {
		now, goes := moved(list, name)
		if _, err := os.Stat(s.Abs(name)); err != nil {
			continue
		}
		slices.Sort(wanted[name])
		for _, to := range slices.Compact(wanted[name]) {
			t := transfer{operand{path: name, onDisk: true}, to}
			_, err := os.Lstat(s.Abs(to))
			switch {
			case to == now:
			case to == name, reserved(to), err == nil:
				return nil, nil, diag.Errorf("path.buffer", "a model needs it at %s, where it cannot then be", to).In(name).
					Fix("name the model and its buffers together, or their folder")
			case goes || slices.Contains(wanted[name], name):
				shared = append(shared, t)
			default:
				all, goes = append(all, t), true
			}
		}
	}
	return all, shared, nil
}

// copyFile stages a copy of a file.
func (s *Session) copyFile(c *change, from, to string) error {
	data, err := os.ReadFile(s.Abs(from))
	if err != nil {
		return err
	}
	return c.Write(to, data)
}
