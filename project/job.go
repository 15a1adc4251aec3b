package project

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// job is the import of one source.
type job struct {
	source vfs.Source
	// file is the source on disk. A job without one only changes settings.
	file string
	// limit is a folder, besides the project and its own, that its buffers may lie in.
	limit string
	// dest is where a new source goes: a folder, or a path without an extension.
	// images is the folder for the images that an outside model names.
	dest, images string
	reserved     bool
	// old is what the source gave before, perhaps under another name.
	old   *imported
	given resource.Value
	// forced is set for a file named on the command line, and needed for one that a model names.
	forced, needed bool
	reason         string

	once sync.Once
	// What doing it gave.
	err           error
	finished, ran bool
	notes         []diag.Diagnostic
	main          Info
	writes        []write
	leftovers     []*vfs.Entry
	removals      []Removal
	digest        string
	records       map[string]string
}

// write is one resource file, staged.
type write struct {
	Info
	staged disk.Staged
	added  bool
	edges  []resource.Edge
}

// name is what messages call the source.
func (j *job) name() string {
	if j.source.Outside && j.file != "" {
		return j.file
	}
	return j.source.Path
}

// problem returns why a job that is not run would fail, if that is known, or else d.
func (j *job) problem(d diag.Diagnostic) diag.Diagnostic {
	return append(diag.List(j.err, ""), d)[0].In(j.source.Path)
}

// previous is a resource that the source gave before.
type previous struct {
	*resource.Header
	entry *vfs.Entry
	err   error
}

// previous reads the headers of a source's resources, passing over none: one
// that cannot be read has an empty origin and its error.
func (b *batch) previous(source *imported) (list []*previous) {
	if source == nil {
		return nil
	}
	for _, e := range source.entries {
		p := &previous{entry: e}
		f, err := b.openFile(e.Path)
		if err == nil {
			f.Close()
		}
		if f != nil && f.Header != nil && f.Origin != nil {
			p.Header = f.Header
		} else {
			p.Header, p.err = &resource.Header{Origin: new(resource.Origin)}, cmp.Or(err, changedMeanwhile(e.Path))
		}
		if all := b.Index.All(e.GUID); len(all) > 1 {
			p.err = duplicate(e.GUID, all)
		}
		list = append(list, p)
	}
	return list
}

func changedMeanwhile(name string) error {
	return diag.Errorf("project.changed", "the file changed while the command ran, and is left as it is").In(name).Fix("run the command again")
}

// do runs a job, once, whoever asks.
func (b *batch) do(j *job) {
	j.once.Do(func() {
		if j.err == nil {
			j.err = b.convert(j)
		}
		if j.finished = b.ctx.Err() == nil; !j.finished {
			j.err = nil
		}
	})
}

func (b *batch) convert(j *job) error {
	old := b.previous(j.old)
	var before resource.Origin
	for _, p := range old {
		if p.err != nil {
			return p.err
		}
		if p.entry == j.old.main() {
			before, j.main = *p.Origin, InfoOf(p.entry)
		}
	}
	given := withoutEmpty(before.Given.Merge(j.given).Sorted())
	if j.file == "" {
		return b.keepContent(j, old, given)
	}
	if !utf8.ValidString(j.source.Path) {
		return diag.Errorf("source.name", "its name is not valid UTF-8, so other systems could not check it out").Fix("rename it")
	}
	data, err := b.readSource(j.file)
	if err != nil {
		return err
	}
	origin := resource.Origin{Source: j.source.Path, Outside: j.source.Outside, Record: resource.Record{Hash: resource.HashOf(data)}}
	j.records = map[string]string{}
	if !j.source.Outside {
		j.records[j.source.Path] = record(data, origin.Hash)
	}
	if old != nil && !j.forced && resource.IsLFSPointer(data) {
		return b.keepContent(j, old, given)
	}
	if old != nil && j.source.Outside && origin.Hash != before.Hash && !b.options.Replace && b.outsidePlace[j.source.Path] != realPath(j.file) {
		return nameTaken(j.source)
	}
	imp, err := b.chooseImporter(j.file, data)
	if err != nil {
		return err
	}
	if imp.Compound && (j.needed || !b.compound(j.file)) {
		return diag.Errorf("source.format", "it holds a model, which its name or its use says that it does not").
			Fix("give it the ending %s", strings.Join(imp.Extensions, " or "))
	}
	if old != nil && !j.forced && j.reason == "" && b.current(j, &before, origin.Hash, imp) {
		return b.keepContent(j, old, given)
	}
	h := b.newHost(j, old)
	h.data = data
	result, err := imp.Import(b.ctx, importer.Source{Name: stem(path.Base(j.source.Path)), Data: data, Host: h})
	if err != nil {
		return cmp.Or(resource.VersionControlFault(data), err)
	}
	j.ran, j.notes = true, append(j.notes, result.Notes...)
	origin.Importer, origin.Version, origin.Files, origin.Images = imp.Name, imp.Version, h.files, h.images
	j.digest = digestOf(&origin.Record)
	if old != nil {
		if origin.Earlier, err = b.history(j, &before.Record, j.digest); err != nil {
			return err
		}
	}
	return b.store(j, h, imp, result.Assets, origin, &before.Record, given)
}

// current reports whether a source is just what its resources were made from.
func (b *batch) current(j *job, before *resource.Origin, hash resource.Hash, imp *importer.Importer) bool {
	if hash != before.Hash || imp.Version > before.Version || len(before.Images) > 0 || b.options.Replace {
		return false
	}
	h := b.newHost(j, nil)
	for file, want := range before.Files {
		if _, err := h.ReadFile(file); err != nil || h.files[file] != want {
			return false
		}
	}
	return !slices.ContainsFunc(j.old.entries, (*vfs.Entry).Broken)
}

// chooseImporter goes by the content, and by the extension where no signature fits.
func (p *Project) chooseImporter(file string, data []byte) (*importer.Importer, error) {
	if len(data) == 0 {
		return nil, diag.Errorf("source.empty", "the file is empty").Fix("export it again")
	}
	if resource.IsLFSPointer(data) {
		return nil, resource.VersionControlFault(data)
	}
	named := p.byExtension(file)
	if named != nil && named.Sniff(data) {
		return named, nil
	}
	for i := range p.Importers {
		if p.Importers[i].Sniff(data) {
			return &p.Importers[i], nil
		}
	}
	if named == nil {
		return nil, diag.Errorf("source.format", "it is not in a format that Gibbon imports").
			Fix("export it as glTF, an image, a font, SVG or a sound")
	}
	return named, nil
}
