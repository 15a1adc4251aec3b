package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// MaxSourceSize is the size of the largest file that can be imported.
const MaxSourceSize = 16 << 30

// local is what this machine remembers of the project's sources.
type local struct {
	// tree lists source/. A file's record is its hash, once that has been needed.
	tree *scan.Tree
	// seen holds the digest that each source had when it last agreed with its
	// resources here. It tells a source that went back from one that lags.
	seen func() map[string]string
	// settled is the fingerprint of the project when an import last found nothing to do.
	settled resource.Hash
	// changed holds the paths changed since the tree was scanned.
	changed []string
	dirty   bool
}

const (
	localTag  = "gibbon sources 2"
	lfsRecord = "lfs"
)

// scanSources brings the listing of source/ up to date.
func (s *Session) scanSources(ctx context.Context) (err error) {
	scanner := scan.Scanner{Root: s.Root, Top: SourceDir}
	l := s.local
	if l == nil {
		l = new(local)
		r, ok := wire.Unseal(s.Load("sources"), localTag)
		if r.Fixed(l.settled[:]); ok {
			l.tree = scan.Decode(&r)
		}
		l.seen = sync.OnceValue(func() map[string]string {
			seen := map[string]string{}
			for r != "" {
				name := r.Text()
				seen[name] = r.Text()
			}
			return seen
		})
	} else {
		scanner.Only = scan.Above(l.changed)
	}
	s.local, l.changed = nil, nil
	if l.tree, err = scanner.Scan(ctx, l.tree); err == nil {
		s.local, l.dirty = l, l.dirty || l.tree.Changed
	}
	return err
}

func (l *local) save() []byte {
	if !l.dirty {
		return nil
	}
	var w wire.Writer
	w.Fixed(l.settled[:])
	l.tree.Encode(&w)
	for name, digest := range l.seen() {
		w.Text(name)
		w.Text(digest)
	}
	return w.Seal(localTag)
}

// find returns a file of source/, however the accents in its name are spelled on disk.
func (l *local) find(name string) *scan.File {
	if f := l.tree.Find(name); f != nil {
		return f
	}
	return cmp.Or(l.tree.Find(norm.NFC.String(name)), l.tree.Find(norm.NFD.String(name)))
}

// sourceFile returns the path on disk of a source in the project.
func (s *Session) sourceFile(name string) string {
	if f := s.local.find(name); f != nil {
		name = f.Path
	}
	return s.Abs(name)
}

func (l *local) see(source vfs.Source, digest string) {
	if !source.Outside && l.seen()[source.Path] != digest {
		l.seen()[source.Path], l.dirty = digest, true
	}
}

// fingerprint sums up all that decides whether a source in source/ is stale. It
// is zero where a file changed too recently to tell.
func (s *Session) fingerprint() resource.Hash {
	resources, sources := s.Index.Fingerprint(), s.local.tree.Fingerprint()
	if resources == 0 || sources == 0 {
		return resource.Hash{}
	}
	text := fmt.Appendln(slices.Clone(s.settings.text), resources, sources)
	for _, imp := range s.Importers {
		text = fmt.Appendln(text, imp.Name, imp.Version, imp.Extensions)
	}
	return resource.HashOf(text)
}

// digestOf sums up all the files of one import.
func digestOf(o *resource.Record) string {
	if len(o.Files) == 0 {
		return o.Hash.Short()
	}
	all := slices.Clone(o.Hash[:])
	for _, name := range slices.Sorted(maps.Keys(o.Files)) {
		h := o.Files[name]
		all = append(all, h[:]...)
	}
	return resource.HashOf(all).Short()
}

// byExtension returns the importer for a file's name, or nil.
func (p *Project) byExtension(name string) *importer.Importer {
	ext := strings.ToLower(path.Ext(name))
	for i := range p.Importers {
		if slices.Contains(p.Importers[i].Extensions, ext) {
			return &p.Importers[i]
		}
	}
	return nil
}

// byName returns the importer that has a name, or nil.
func (p *Project) byName(name string) *importer.Importer {
	if i := slices.IndexFunc(p.Importers, func(imp importer.Importer) bool { return imp.Name == name }); i >= 0 {
		return &p.Importers[i]
	}
	return nil
}

// readSource reads a source or a part of one. Text comes back with LF line
// ends, so that it hashes alike however git checked it out.
func (p *Project) readSource(file string) ([]byte, error) {
	f, err := disk.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, diag.Errorf("source.kind", "it is not an ordinary file")
	case info.Size() > MaxSourceSize:
		return nil, diag.Errorf("limit.source", "it is larger than %s", resource.Size(MaxSourceSize))
	}
	// If the file is being saved, its stamp moves, and it is read again next time.
	data := pages.Make[byte](int(info.Size()))
	n, err := io.ReadFull(f, data)
	if data = data[:n]; err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// Like git, take a file with no early NUL for text.
	if imp := p.byExtension(file); imp != nil && imp.Text && bytes.IndexByte(data[:min(len(data), 8000)], 0) < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return data, nil
}

// presence is whether a file in the project can be imported.
type presence uint8

const (
	present presence = iota
	absent
	// pointer is a Git LFS pointer, which stands for a file that is not here.
	pointer
)

// record returns what the tree keeps of a file that has been read.
func record(data []byte, hash resource.Hash) string {
	if resource.IsLFSPointer(data) {
		return lfsRecord
	}
	return string(hash[:])
}

// hashes finds the hashes of files in the project, reading only those that have changed.
type hashes struct {
	session *Session
	// fresh holds the records of the files that had to be read.
	fresh map[string]string
}

// hash reads those of names that the tree has no record of.
func (s *Session) hash(ctx context.Context, names []string) hashes {
	h := hashes{s, map[string]string{}}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		f := s.local.find(name)
		return f != nil && f.Record != ""
	})
	slices.Sort(names)
	names = slices.Compact(names)
	records := make([]string, len(names))
	s.eachFile(ctx, len(names), func(i int) string { return s.sourceFile(names[i]) }, func(i int) {
		if data, err := s.readSource(s.sourceFile(names[i])); err == nil {
			records[i] = record(data, resource.HashOf(data))
		} else if _, err := os.Stat(s.sourceFile(names[i])); err == nil {
			records[i] = "unreadable" // It matches no hash, and importing it gives the reason.
		}
	})
	for i, name := range names {
		h.fresh[name] = records[i]
		s.local.remember(name, records[i])
	}
	return h
}

// remember keeps the record of a file that was read after the tree was scanned.
func (l *local) remember(name, record string) {
	if f := l.find(name); f != nil && f.Record != record && (record == lfsRecord || len(record) == len(resource.Hash{})) {
		f.Record, l.dirty = record, true
	}
}

func (h hashes) of(name string) (hash resource.Hash, p presence) {
	record, ok := h.fresh[name]
	if !ok {
		record = h.session.local.find(name).Record
	}
	switch record {
	case "":
		return hash, absent
	case lfsRecord:
		return hash, pointer
	}
	copy(hash[:], record)
	return hash, present
}
