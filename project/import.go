package project

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// ImportOptions say what to import.
type ImportOptions struct {
	// Paths are files or folders on disk. With none, all that is new or changed
	// among the project's own sources is imported.
	Paths []string
	// To is a folder below content/ for new sources, in place of the usual one.
	To string
	// Replace takes a file as the new version of the outside source that has its
	// name, and brings back what was removed from it.
	Replace bool
	// Set holds import settings. They are remembered for later imports.
	Set resource.Value
	// Frozen changes nothing, and fails for each source that would be imported.
	Frozen bool
	// Cooking leaves out the notes that would be the same at every cook, once anything has been imported.
	Cooking bool

	// fresh says that no path is a missing source under a new name.
	fresh bool
}

// Import turns sources into resources. A source that fails does not stop the
// others: they are imported, and the error joins all the failures.
func (s *Session) Import(ctx context.Context, options ImportOptions) (*Changes, error) {
	changes := new(Changes)
	if err := s.checkSettings(withoutEmpty(options.Set)); err != nil {
		return changes.finish(err)
	}
	// A model is stale when an image that it names has become another texture,
	// which shows only once the images are in.
	tried := map[vfs.Source]bool{}
	for round := 0; ; round++ {
		before := len(changes.Added)
		b, err := s.newBatch(ctx, options, changes)
		if err == nil {
			err = b.importAll(tried)
		}
		if err != nil || len(options.Paths) > 0 || round > 0 || !b.addedImages(changes.Added[before:]) {
			return changes.finish(err)
		}
	}
}

// Current is Resolve after importing what has changed, for commands that show
// one resource and must not show it stale. Only a failure of a source that it
// needs is an error.
func (s *Session) Current(ctx context.Context, dir, ref string) (*vfs.Entry, error) {
	changes, failure := s.Import(ctx, ImportOptions{})
	e, err := s.Resolve(dir, ref)
	if err != nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), errors.Join(failure, err))
	}
	if failure == nil {
		return e, nil
	}
	needed := map[string]bool{SettingsName: true}
	for _, e := range s.Graph().Entries(s.Graph().From(e).Nodes) {
		needed[e.Source().Path], needed[e.Path] = true, true
	}
	return e, diag.Failures(slices.DeleteFunc(changes.Diagnostics, func(d diag.Diagnostic) bool { return !needed[d.File] }))
}

func (b *batch) importAll(tried map[vfs.Source]bool) error {
	defer b.close()
	groups, err := b.gather()
	if err != nil {
		return err
	}
	for _, jobs := range groups {
		jobs = slices.DeleteFunc(jobs, func(j *job) bool { return tried[j.source] })
		if b.options.Frozen {
			for _, j := range jobs {
				b.changes.note(j.problem(diag.Errorf("cook.frozen", "%s, and the project may not be changed", j.reason).Fix("run `gibbon import` and commit the result")))
			}
			continue
		}
		b.run(jobs)
		b.spareLocked()
		for _, j := range jobs {
			tried[j.source] = j.err != nil
		}
	}
	return b.commit()
}

// spareLocked fails each source that would replace or delete a read-only resource.
// Left to the transaction, one locked file would stop the import of all the others.
func (b *batch) spareLocked() {
	for _, j := range b.order {
		var names []string
		for _, w := range j.writes {
			if !w.added {
				names = append(names, w.Path)
			}
		}
		for _, e := range j.leftovers {
			if !e.Import().Orphan {
				names = append(names, e.Path)
			}
		}
		for _, name := range names {
			if j.err == nil && errors.Is(b.Writable(name), fs.ErrPermission) {
				j.err = diag.Errorf("io", "it is not imported, because %s is read-only and would have to change", name).Wrapping(fs.ErrPermission).
					Fix("check that out or make it writable, and import again")
			}
		}
	}
}

// addedImages reports whether a model that was not imported just now may name one of added.
func (b *batch) addedImages(added []Info) bool {
	return b.namesImages && slices.ContainsFunc(added, func(i Info) bool { return i.Type == resource.TypeTexture })
}

// gather returns the jobs in groups. Groups run one after another, so that an
// image which two of them share always goes with the first.
func (b *batch) gather() ([][]*job, error) {
	if len(b.options.Paths) == 0 {
		if !b.options.Cooking || len(b.sources().list) == 0 {
			b.noteForeign(b.Root, b.local.tree)
			b.noteMisplaced(false)
		}
		return [][]*job{b.stale(nil)}, b.ctx.Err()
	}
	to, err := b.destination()
	if err != nil {
		return nil, err
	}
	groups := [][]*job{nil}
	named := map[string]bool{}
	for _, arg := range b.options.Paths {
		file, err := filepath.Abs(arg)
		var files []string
		if name, ok := b.Rel(file); ok {
			if spelled, _ := b.speller.opened(b.Root, name); spelled != name {
				file = b.Abs(spelled)
			}
		}
		if err == nil {
			files, err = b.assetsAt(file)
		}
		if err != nil {
			b.changes.note(diag.List(diag.In(arg, "io", err), "")...)
			continue
		}
		var group []*job
		for _, j := range b.jobsFor(files, file, to) {
			if j.source.Outside {
				group = append(group, j)
			} else {
				groups[0], named[j.source.Path] = append(groups[0], j), true
			}
		}
		// Single files that name no others can run together.
		if last := len(groups) - 1; len(files) == 1 && !b.compound(files[0]) {
			groups[last] = append(groups[last], group...)
		} else {
			groups = append(groups, group)
		}
	}
	if len(named) > 0 && to == "" && !b.options.fresh {
		b.stale(named)
	}
	return groups, b.ctx.Err()
}

func (b *batch) compound(file string) bool {
	imp := b.byExtension(file)
	return imp == nil || imp.Compound
}

// destination returns the folder that To names, relative to content/.
func (b *batch) destination() (string, error) {
	to := b.options.To
	if to == "" {
		return "", nil
	}
	name, ok := clean(to), !filepath.IsAbs(to)
	if !ok {
		name, ok = b.Rel(to)
		ok = ok && strings.HasPrefix(name+"/", ContentDir+"/")
	}
	if !ok || !fs.ValidPath(name) {
		return "", diag.Errorf("import.destination", "the destination is not inside %s/", ContentDir).In(to)
	}
	return path.Clean(strings.TrimPrefix(name+"/", ContentDir+"/")), nil
}

// assetsAt returns a file, or the files below a folder that look like assets.
func (b *batch) assetsAt(file string) ([]string, error) {
	info, err := os.Stat(file)
	if err != nil || !info.IsDir() {
		return []string{file}, err
	}
	tree, err := scan.Scanner{Root: file, Top: ".", Keep: func(name string) bool { return b.byExtension(name) != nil || isForeign(name) }}.Scan(b.ctx, nil)
	if err != nil {
		return nil, err
	}
	b.noteForeign(file, tree)
	var files []string
	for f := range tree.Files {
		full := filepath.Join(file, filepath.FromSlash(f.Path))
		// Archives made on a Mac carry a folder of metadata, and a project holds its own output.
		name, _ := inside(b.Root, full)
		if b.byExtension(f.Path) != nil && !strings.Contains("/"+f.Path, "/__MACOSX/") && !strings.HasPrefix(name, BuildDir+"/") {
			files = append(files, full)
		}
	}
	if files == nil {
		b.changes.note(diag.Warningf("import.empty", "the folder holds nothing that can be imported").In(file))
	}
	return files, nil
}

// jobsFor returns the jobs that the files at or below the argument arg need.
// What was removed on purpose stays out, unless it is all that was asked for.
func (b *batch) jobsFor(files []string, arg, to string) (jobs []*job) {
	all := make([]*job, len(files))
	for i, file := range files {
		all[i] = b.jobFor(file, arg, to)
	}
	restore := b.options.Replace || !slices.ContainsFunc(all, func(j *job) bool { return !b.removed[j.source] })
	for _, j := range all {
		switch other := b.jobs[composed(j.source)]; {
		case !j.forced && b.skipped(j.source):
		case b.removed[j.source] && !restore:
			b.changes.note(diag.Notef("import.removed", "it is left out, since its resources were removed").In(j.name()).
				Fix("name the file itself, or add --replace"))
		case other == nil:
			if jobs = append(jobs, b.add(j)); to != "" && j.old != nil && j.forced && !below(j.old.main().Path, path.Join(ContentDir, to)) {
				b.changes.note(diag.Notef("import.placed", "it is imported already, as %s, and stays there", j.old.main().Path).In(j.name()).Fix("`gibbon mv` moves resources"))
			}
		case realPath(other.file) != realPath(j.file):
			b.changes.note(nameTaken(j.source).In(j.file))
		}
	}
	return jobs
}

// jobFor says what a file at or below the argument arg is called, and where it goes.
func (b *batch) jobFor(file, arg, to string) *job {
	j := &job{file: file, limit: filepath.Dir(file), forced: file == arg, given: b.options.Set}
	if !j.forced {
		j.limit = arg
	}
	own, _ := inside(filepath.Dir(arg), file)
	if name, ok := b.Rel(file); ok {
		j.source, j.file = vfs.Source{Path: name}, b.Abs(name)
		if j.dest = mirror(name); to != "" {
			j.dest = path.Join(ContentDir, safePath(stem(path.Join(to, own))))
		}
	} else {
		name := path.Join(to, own)
		if to == "" {
			name = cmp.Or(b.outsideNames[realPath(file)], name)
		}
		j.source, j.dest = vfs.Source{Path: name, Outside: true}, path.Join(ContentDir, safePath(stem(name)))
		if j.images = j.dest; !j.forced {
			j.images = path.Join(ContentDir, safePath(path.Join(to, filepath.Base(arg))))
		}
	}
	return j
}

// mirror returns where a source in the project imports to, without an extension.
func mirror(name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, SourceDir+"/"), ContentDir+"/")
	return path.Join(ContentDir, safePath(stem(name)))
}

func nameTaken(source vfs.Source) diag.Diagnostic {
	return diag.Errorf("import.clash", "another file has been imported as %s", source.Path).
		Fix("add --to DIR to import it beside that one, or --replace if it is a new version of it")
}
