package project

import (
	"bytes"
	"cmp"
	"maps"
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

// maxEarlier is how many of a source's past versions are known to be past.
const maxEarlier = 64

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

// owns reports whether a removal is of this job's source.
func (j *job) owns(r Removal) bool {
	source := vfs.Source{Path: r.Source, Outside: r.Outside}
	return source == j.source || j.old != nil && source == j.old.Source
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
			p.err = duplicate(all)
		}
		list = append(list, p)
	}
	return list
}

func changedMeanwhile(name string) error {
	return diag.Errorf("project.changed", "the file changed while it was being read").In(name).Fix("run the command again")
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
	origin := resource.Origin{Source: j.source.Path, Outside: j.source.Outside, Hash: resource.HashOf(data)}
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
	j.digest = digestOf(&origin)
	if old != nil {
		if origin.Earlier, err = b.history(j, &before); err != nil {
			return err
		}
	}
	return b.store(j, h, imp, result.Assets, origin, given)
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

// history returns the digests that the source has had before this one. It
// refuses a source that is one of them because its resources have moved on
// without it, as when a teammate commits an import and not the file.
func (b *batch) history(j *job, before *resource.Origin) ([]string, error) {
	last := digestOf(before)
	if last == j.digest {
		return before.Earlier, nil
	}
	wentBack := b.local.seen()[j.old.Path] == last
	if slices.Contains(before.Earlier, j.digest) && !wentBack && !j.forced {
		return nil, diag.Errorf("source.lags", "it is an older version than the one that %s was imported from", j.main.Path).
			Fix("get the newer source, or go back to this one with `gibbon import %s`", j.name())
	}
	earlier := slices.DeleteFunc(slices.Concat([]string{last}, before.Earlier), func(d string) bool { return d == j.digest })
	return earlier[:min(len(earlier), maxEarlier)], nil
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

// keepContent applies a source's settings to the resources that it has.
func (b *batch) keepContent(j *job, old []*previous, given resource.Value) error {
	var headers []*resource.Header
	before := make([][]byte, len(old))
	for i, p := range old {
		var err error
		if before[i], err = p.Marshal(); err != nil {
			return err
		}
		p.Origin.Source, headers = j.source.Path, append(headers, p.Header)
	}
	b.tune(headers, b.rules.of(j.source), given, j.given)
	for i, p := range old {
		text, edges, err := b.encode(p.entry.Path, p.Header)
		if err != nil {
			return err
		}
		if bytes.Equal(text, before[i]) {
			continue
		}
		w := write{Info: InfoOf(p.entry), edges: edges}
		_, payload, err := b.Resource(p.entry)
		if err == nil {
			w.staged, err = b.stage(text, payload)
		}
		if err != nil {
			return err
		}
		j.writes = append(j.writes, w)
	}
	return nil
}

// store stages the resources of an import.
func (b *batch) store(j *job, h *host, imp *importer.Importer, assets []importer.Asset, origin resource.Origin, given resource.Value) error {
	paths, err := h.place(assets, imp.Compound)
	if err != nil {
		return err
	}
	headers := make([]*resource.Header, len(assets))
	for i, a := range assets {
		header := &resource.Header{GUID: a.GUID, Type: a.Type}
		if p := h.matched[a.GUID]; p != nil {
			*header = *p.Header
		}
		o := origin
		o.Main, o.Key, o.Nodes = i == 0, h.keys[a.GUID], h.nodeKeys(a)
		if o.Key.Name != a.Name {
			o.Name = a.Name
		}
		header.Origin, header.Imported, header.Payload = &o, pruned(a.Properties), nil
		if len(a.Payload) == len(h.data) && &a.Payload[0] == &h.data[0] { // The file as it came is hashed once.
			header.Payload = &resource.Payload{Size: int64(len(a.Payload)), Hash: origin.Hash}
		} else {
			header.SetPayload(a.Payload)
		}
		headers[i] = header
	}
	b.tune(headers, b.rules.of(j.source), given, j.given)
	if err := b.checkGiven(j, headers); err != nil {
		return err
	}
	texts, edges := make([][]byte, len(assets)), make([][]resource.Edge, len(assets))
	for i, header := range headers {
		if texts[i], edges[i], err = b.encode(cmp.Or(paths[i], j.name()), header); err != nil {
			return err
		}
	}
	wanted := h.wanted(assets, edges)
	for i, a := range assets {
		if !wanted[a.GUID] {
			j.removals = append(j.removals, Removal{j.source.Path, j.source.Outside, a.Type, h.keys[a.GUID]})
			continue
		}
		p := h.matched[a.GUID]
		w := write{Info: Info{a.GUID, a.Type, a.Name, paths[i], j.source.Path}, added: p == nil, edges: edges[i]}
		if i == 0 {
			j.main = w.Info
		}
		if p != nil && b.intact(j, p, texts[i]) {
			continue
		}
		if w.staged, err = b.stage(texts[i], a.Payload); err != nil {
			return err
		}
		j.writes = append(j.writes, w)
	}
	for _, p := range h.old {
		if h.matched[p.GUID] == nil {
			j.leftovers = append(j.leftovers, p.entry)
		}
	}
	return nil
}

// intact reports whether a resource's file has this header already. For a source
// that was asked for by name it also checks the payload, so that importing mends it.
func (b *batch) intact(j *job, p *previous, text []byte) bool {
	if before, err := p.Marshal(); err != nil || p.entry.Broken() || !bytes.Equal(before, text) {
		return false
	}
	if j.forced {
		_, _, err := b.Resource(p.entry)
		return err == nil
	}
	return true
}

// checkGiven refuses a setting, given for a named file, that none of its resources has.
func (b *batch) checkGiven(j *job, headers []*resource.Header) error {
	for _, m := range withoutEmpty(j.given).Members {
		if !j.forced || len(b.options.Paths) > 1 || len(headers[0].Origin.Images) > 0 ||
			slices.ContainsFunc(headers, func(h *resource.Header) bool { return !h.Settings.Get(strings.Split(m.Name, ".")...).IsZero() }) {
			continue
		}
		names := map[string]bool{}
		for _, h := range headers {
			for _, name := range b.Registry.FieldNames(h.Type) {
				names[name] = true
			}
		}
		return diag.Errorf("import.setting", "the setting %q does not apply to it", m.Name).
			Fix("its settings are %s", strings.Join(slices.Sorted(maps.Keys(names)), ", "))
	}
	return nil
}
