package vfs

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
)

// Index holds what the headers of the resource files below a folder say, and
// the outlines of its text assets. It reads no payload, and reads a file again
// only when that has changed, or a declaration that it names has.
// Between calls of Refresh it is safe to read from many goroutines.
type Index struct {
	// Entries are in a fixed order: by name, a folder's files before its folders.
	// The modules of languages come last. Refresh replaces them.
	Entries []Entry

	scanner   scan.Scanner
	registry  *resource.Registry
	signature resource.Hash
	languages Languages
	scope     *scope
	tag       string
	tree      *scan.Tree
	changed   bool

	guids       func() guidTable
	fingerprint func() uint64
}

// guidTable holds the position of the first entry with each guid, and of all
// where there are several.
type guidTable struct {
	first map[resource.GUID]int32
	many  map[resource.GUID][]int32
}

// NewIndex returns the index of the folder top below root, empty until Refresh.
// saved is what Save once returned, or nil; if it is damaged it only costs time.
func NewIndex(root, top string, registry *resource.Registry, saved []byte, languages ...resource.Language) *Index {
	// What a header gives depends on code, so an index serves only the program that made it.
	program, _ := os.Executable() // Without a path, the stamp is unsure.
	x := &Index{registry: registry, signature: registry.Signature(), languages: languages, scope: newScope(registry)}
	x.tag = fmt.Sprint("gibbon index ", top, scan.StampOf(program), x.signature)
	for _, l := range languages {
		x.tag += fmt.Sprint(" ", l.Type, l.Extension, l.Module)
	}
	keep := func(name string) bool { return resource.IsFile(name) || x.languages.Of(name) != nil }
	x.scanner = scan.Scanner{Root: root, Top: top, Keep: keep, Read: x.read}
	if r, ok := wire.Unseal(saved, x.tag); ok {
		x.tree = scan.Decode(&r)
		x.recall()
	}
	return x
}

// recall has the first scan check files against what the saved tree declares.
// That is mostly still so, and link then need not read them again.
func (x *Index) recall() {
	for f := range x.tree.Files {
		if !strings.HasSuffix(f.Path, resource.Extension) {
			e := decodeEntry(f, 0, x.scope)
			x.scope.declare(&e)
		}
	}
}

// Refresh brings the index up to date. Where changed is not nil, the caller
// knows that only those paths have changed since the last Refresh.
func (x *Index) Refresh(ctx context.Context, changed []string) error {
	s := x.scanner
	if changed != nil {
		s.Only = scan.Above(changed)
	}
	tree, err := s.Scan(ctx, x.tree)
	if x.tree = nil; err != nil {
		return err
	}
	x.tree, x.changed = tree, x.changed || tree.Changed
	x.Entries, x.scope = pages.Make[Entry](tree.Len() + len(x.languages))[:0], newScope(x.registry)
	var texts, named []int32
	for f := range tree.Files {
		e := decodeEntry(f, len(x.Entries), x.scope)
		if x.Entries = append(x.Entries, e); e.Text() {
			texts = append(texts, e.Position)
		} else if e.Named() {
			named = append(named, e.Position)
		}
	}
	x.link(texts, named)
	x.guids = sync.OnceValue(x.tabulate)
	x.fingerprint = sync.OnceValue(func() uint64 { return tree.Fingerprint() * (xxh3.HashString(x.tag) | 1) })
	return nil
}

// Registry returns the index's registry, which also knows what its text files declare.
func (x *Index) Registry() *resource.Registry { return x.scope.registry }

// Save returns the index for a later NewIndex, or nil if it has not changed.
func (x *Index) Save() []byte {
	if !x.changed || x.tree == nil {
		return nil
	}
	x.changed = false
	var w wire.Writer
	x.tree.Encode(&w)
	return w.Seal(x.tag)
}

// Fingerprint changes whenever a file does. It is zero where that cannot be
// told, because one changed a moment ago.
func (x *Index) Fingerprint() uint64 { return x.fingerprint() }

func (x *Index) tabulate() guidTable {
	t := guidTable{first: make(map[resource.GUID]int32, len(x.Entries)), many: map[resource.GUID][]int32{}}
	add := func(g resource.GUID, position int32) {
		if first, ok := t.first[g]; ok {
			if t.many[g] == nil {
				t.many[g] = []int32{first}
			}
			t.many[g] = append(t.many[g], position)
		} else if !g.IsZero() {
			t.first[g] = position
		}
	}
	for i := range x.Entries {
		add(x.Entries[i].GUID, int32(i))
	}
	for _, a := range x.scope.aliases {
		add(a.guid, a.position)
	}
	return t
}

// Get returns the first entry that has a guid or declares the name that it stands for, or nil.
func (x *Index) Get(guid resource.GUID) *Entry {
	if i, ok := x.guids().first[guid]; ok {
		return &x.Entries[i]
	}
	return nil
}

// All returns every entry with a guid.
func (x *Index) All(guid resource.GUID) []*Entry {
	var all []*Entry
	for _, i := range x.guids().many[guid] {
		all = append(all, &x.Entries[i])
	}
	if e := x.Get(guid); all == nil && e != nil {
		return []*Entry{e}
	}
	return all
}

// Duplicates returns the guids that several files have, in order.
func (x *Index) Duplicates() []resource.GUID {
	var guids []resource.GUID
	for g := range x.guids().many {
		guids = append(guids, g)
	}
	slices.SortFunc(guids, resource.GUID.Compare)
	return guids
}

// order compares paths as Entries has them.
func order(a, b string) int {
	for {
		headA, restA, inA := strings.Cut(a, "/")
		headB, restB, inB := strings.Cut(b, "/")
		switch {
		case inA != inB && inA:
			return 1
		case inA != inB:
			return -1
		case headA != headB || !inA:
			return strings.Compare(headA, headB)
		}
		a, b = restA, restB
	}
}

func (x *Index) seek(path string) (int, bool) {
	return slices.BinarySearchFunc(x.Entries, path, func(e Entry, path string) int { return order(e.Path, path) })
}

// At returns the entry at a path, or nil.
func (x *Index) At(path string) *Entry {
	for i := len(x.Entries) - 1; i >= 0 && x.Entries[i].Module(); i-- {
		if x.Entries[i].Path == path {
			return &x.Entries[i]
		}
	}
	if i, ok := x.seek(path); ok {
		return &x.Entries[i]
	}
	return nil
}

// Below returns the entries in a folder, at any depth.
func (x *Index) Below(dir string) []Entry {
	prefix := dir + "/"
	start, _ := x.seek(prefix)
	rest := x.Entries[start:]
	end, _ := slices.BinarySearchFunc(rest, prefix, func(e Entry, prefix string) int {
		if strings.HasPrefix(e.Path, prefix) {
			return -1
		}
		return 1
	})
	return rest[:end]
}

// Current reports whether an entry's file still says what the index has of it.
func (x *Index) Current(e *Entry) bool {
	if e.file.Stamp.Same(scan.StampOf(filepath.Join(x.scanner.Root, filepath.FromSlash(e.Path)))) {
		return true
	}
	record, _ := x.read(e.Path)
	return record == e.file.Record
}

// read is the scanner's Read. A file that cannot be opened now is tried again next time.
func (x *Index) read(name string) (record string, keep bool) {
	if l := x.languages.Of(name); l != nil {
		text, err := ReadText(filepath.Join(x.scanner.Root, filepath.FromSlash(name)))
		return encodeText(l, name, text, err), err == nil || diag.List(err, "io")[0].Code != "io"
	}
	f, err := disk.Open(filepath.Join(x.scanner.Root, filepath.FromSlash(name)))
	if err != nil {
		return encodeEntry(nil, x.scope, err), false
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return encodeEntry(nil, x.scope, err), false
	}
	h, _, err := resource.ReadHeader(f, info.Size())
	if err != nil {
		return encodeEntry(h, x.scope, err), diag.List(err, "io")[0].Code != "io"
	}
	return encodeEntry(h, x.scope, nil), true
}

// Folder returns the folder that holds an entry.
func (e *Entry) Folder() string { return path.Dir(e.Path) }
