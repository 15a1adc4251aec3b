package scan

import (
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/internal/wire"
)

// File is one regular file.
type File struct {
	// Path is slash-separated and relative to the root.
	Path  string
	Stamp Stamp
	// Record is what the owner knows of the content. It is emptied, or read
	// again, when the stamp changes.
	Record string
	// Born is the generation of the tree that first had this path.
	Born int
}

// Dir is one folder.
type Dir struct {
	Path  string
	stamp Stamp
	// Files are its own, in order of name.
	Files []File
	// subs indexes Tree.Dirs, and others holds the links that lead nowhere yet.
	subs   []int
	others []string
}

// Tree is a folder and all below it. Each folder comes before those in it.
type Tree struct {
	Dirs []Dir
	// Generation counts the scans that led to this tree.
	Generation int
	// Changed is set where the tree differs from the one that it was made from.
	Changed bool
}

func (d *Dir) find(name string) *File {
	if d == nil {
		return nil
	}
	i, ok := slices.BinarySearchFunc(d.Files, name, func(f File, name string) int { return strings.Compare(f.Path, name) })
	if !ok {
		return nil
	}
	return &d.Files[i]
}

// Len returns the number of files.
func (t *Tree) Len() (n int) {
	for i := range t.Dirs {
		n += len(t.Dirs[i].Files)
	}
	return n
}

// Fingerprint changes whenever a file does. It is zero where that cannot be
// told, because one changed a moment ago.
func (t *Tree) Fingerprint() uint64 {
	var sum uint64
	for f := range t.Files {
		if f.Stamp == Unsure {
			return 0
		}
		sum = sum*31 + (xxh3.HashString(f.Path) ^ uint64(f.Stamp))
	}
	return sum | 1
}

// Files yields every file, a folder's own before those of the folders in it.
func (t *Tree) Files(yield func(*File) bool) {
	for i := range t.Dirs {
		for j := range t.Dirs[i].Files {
			if !yield(&t.Dirs[i].Files[j]) {
				return
			}
		}
	}
}

// Dir returns the folder at a path, or nil.
func (t *Tree) Dir(name string) *Dir {
	if len(t.Dirs) == 0 {
		return nil
	}
	d := &t.Dirs[0]
	for d.Path != name {
		next := name
		skip := len(d.Path) + 1
		if d.Path == "." {
			skip = 0
		}
		if skip < len(name) {
			if end := strings.IndexByte(name[skip:], '/'); end >= 0 {
				next = name[:skip+end]
			}
		}
		i, ok := slices.BinarySearchFunc(d.subs, next, func(sub int, name string) int { return strings.Compare(t.Dirs[sub].Path, name) })
		if !ok {
			return nil
		}
		d = &t.Dirs[d.subs[i]]
	}
	return d
}

// Find returns the file at a path, or nil.
func (t *Tree) Find(name string) *File { return t.Dir(path.Dir(name)).find(name) }

// Encode appends the tree to w.
func (t *Tree) Encode(w *wire.Writer) {
	size := 0
	for f := range t.Files {
		size += len(f.Path) + len(f.Record) + 16
	}
	*w = append(pages.Make[byte](len(*w) + size + 64*len(t.Dirs))[:0], *w...)
	w.Int(len(t.Dirs))
	w.Int(t.Generation)
	w.Int(t.Len())
	for i := range t.Dirs {
		d := &t.Dirs[i]
		w.Text(d.Path)
		if len(d.others) > 0 {
			w.Word(uint64(Unsure))
		} else {
			w.Word(uint64(d.stamp))
		}
		w.Int(len(d.subs))
		for _, sub := range d.subs {
			w.Int(sub)
		}
		w.Int(len(d.Files))
		for _, f := range d.Files {
			w.Text(f.Path)
			w.Word(uint64(f.Stamp))
			w.Text(f.Record)
			w.Int(f.Born)
		}
	}
}

// Decode reads what Encode wrote.
func Decode(r *wire.Reader) *Tree {
	t := &Tree{Dirs: make([]Dir, r.Int()), Generation: r.Int()}
	files := pages.Make[File](r.Int())
	for i := range t.Dirs {
		d := &t.Dirs[i]
		d.Path, d.stamp = r.Text(), Stamp(r.Word())
		for range r.Int() {
			d.subs = append(d.subs, r.Int())
		}
		n := r.Int()
		d.Files, files = files[:n:n], files[n:]
		for j := range d.Files {
			d.Files[j] = File{r.Text(), Stamp(r.Word()), r.Text(), r.Int()}
		}
	}
	return t
}
