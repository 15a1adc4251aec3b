package project

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Remove deletes resources, sources with their resources, and folders of
// either. Paths are relative to dir. It refuses, and deletes nothing, if any is
// in use. It never deletes a file outside the project, nor one in a folder that
// Gibbon has not imported.
func (s *Session) Remove(ctx context.Context, dir string, refs []string) (*Changes, error) {
	changes, c := new(Changes), s.begin()
	defer c.Abort()
	doomed, err := s.doom(dir, refs)
	if err != nil {
		return changes.finish(err)
	}
	if changes.note(s.inUse(doomed.entries)...); changes.Diagnostics != nil {
		return changes.finish(nil)
	}
	removed, err := s.removals(doomed)
	if err == nil {
		c.settings, err = c.settings.withRemoved(removed)
	}
	if err != nil {
		return changes.finish(err)
	}
	if err := s.passRecords(c, doomed); err != nil {
		return changes.finish(err)
	}
	var infos []Info
	var others []FileChange
	for _, file := range slices.Sorted(maps.Keys(doomed.files)) {
		others = append(others, FileChange{From: file})
	}
	for e := range doomed.entries {
		doomed.files[e.Path], infos = true, append(infos, InfoOf(e))
	}
	for _, file := range slices.Sorted(maps.Keys(doomed.files)) {
		c.Remove(file)
	}
	for _, name := range slices.Backward(doomed.dirs) {
		c.Remove(name)
	}
	if err := s.commit(ctx, c); err != nil {
		return changes.finish(err)
	}
	changes.Removed, changes.Files = infos, others
	for _, file := range doomed.others {
		if !doomed.files[file] {
			changes.note(diag.Notef("rm.kept", "it is left where it is: Gibbon has not imported it, or a link leads out of the project to it").In(file))
		}
	}
	return changes.finish(nil)
}

// doomed is what a removal covers.
type doomed struct {
	entries map[*vfs.Entry]bool
	sources map[*imported]bool
	files   map[string]bool
	dirs    []string
	others  []string
}

func (s *State) doom(dir string, refs []string) (*doomed, error) {
	d := &doomed{entries: map[*vfs.Entry]bool{}, sources: map[*imported]bool{}, files: map[string]bool{}}
	for _, ref := range refs {
		o, err := s.operand(dir, ref)
		if err != nil {
			return nil, err
		}
		files, dirs, err := s.filesOf(o)
		if err != nil {
			return nil, err
		}
		if d.dirs = append(d.dirs, dirs...); o.source != nil {
			d.sources[o.source] = true
		}
		for _, file := range files {
			if e := s.Index.At(file); e != nil {
				d.entries[e] = true
			} else if source := s.sources().of(vfs.Source{Path: file}); source != nil || !o.folder && s.byExtension(file) != nil {
				d.files[file] = true
				if source != nil {
					d.sources[source] = true
				}
			} else if o.folder {
				d.others = append(d.others, file)
			} else {
				return nil, diag.Errorf("ref.unknown", "it is neither a resource nor a source").In(file)
			}
		}
	}
	defer maps.DeleteFunc(d.files, func(name string, _ bool) bool {
		_, own := inside(s.Root, realPath(s.Abs(path.Dir(name))))
		if !own {
			d.others = append(d.others, name)
		}
		return !own
	})
	if len(d.sources) == 0 {
		return d, nil
	}
	// A buffer goes with the last model that needs it.
	needed := map[string]bool{}
	for _, source := range s.sources().list {
		for _, e := range source.entries {
			if d.sources[source] {
				d.entries[e] = true
			}
		}
		for file := range source.main().Import().Files {
			if name := path.Join(path.Dir(source.Path), file); !source.Outside && !reserved(name) {
				needed[name] = needed[name] || !d.sources[source]
			}
		}
	}
	for name, needed := range needed {
		if !needed {
			d.files[name] = true
		}
	}
	return d, nil
}

// inUse names what, outside a set of resources, refers to one in it.
func (s *State) inUse(set map[*vfs.Entry]bool) (problems []diag.Diagnostic) {
	users := map[*vfs.Entry][]string{}
	// Of two files with one guid, either may go.
	last := func(e *vfs.Entry) bool {
		return set[e] && !slices.ContainsFunc(s.Index.All(e.GUID), func(twin *vfs.Entry) bool { return !set[twin] })
	}
	for _, name := range s.settings.names {
		if e, err := s.Resolve("", name); err == nil && set[e] {
			users[e] = append(users[e], SettingsName)
		}
	}
	g := s.Graph()
	for e := range set {
		for _, user := range g.Entries(g.Users().Edges(NodeOf(e))) {
			if !set[user] && !user.Module() && last(e) {
				users[e] = append(users[e], user.Path)
			}
		}
	}
	for e, names := range users {
		problems = append(problems, diag.Errorf("rm.used", "it is used by %s", strings.Join(slices.Compact(names), ", ")).In(e.Path).
			Fix("remove those too, or change what they refer to"))
	}
	return problems
}

// passRecords hands the record of a doomed resource to one of its source's that stays.
func (s *Session) passRecords(c *change, d *doomed) error {
	for e := range d.entries {
		source := s.sources().of(e.Source())
		if source == nil || e != source.main() {
			continue
		}
		at := slices.IndexFunc(source.entries, func(e *vfs.Entry) bool { return !d.entries[e] && !e.Orphan() })
		if at < 0 || source.entries[at].HoldsRecord() {
			continue
		}
		from, err := s.Header(e)
		if err == nil {
			err = s.rewrite(c, source.entries[at], source.entries[at].Path, func(h *resource.Header) error {
				h.Origin.Record = from.Origin.Record
				return nil
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Removal) source() vfs.Source { return vfs.Source{Path: r.Source, Outside: r.Outside} }

// removals returns the list that keeps what is doomed from being imported again.
func (s *State) removals(d *doomed) ([]Removal, error) {
	var list []Removal
	whole := map[vfs.Source]bool{}
	for e := range d.entries {
		source := s.sources().of(e.Source())
		if source == nil || whole[source.Source] || e.Orphan() || len(s.Index.All(e.GUID)) > 1 {
			continue
		}
		if slices.ContainsFunc(source.entries, func(e *vfs.Entry) bool { return !d.entries[e] && !e.Orphan() }) {
			h, err := s.Header(e)
			if err != nil {
				return nil, err
			}
			list = append(list, Removal{source.Path, source.Outside, e.Type, h.Origin.Key})
			continue
		}
		whole[source.Source] = true
		if _, err := os.Stat(s.Abs(source.Path)); source.Outside && !d.sources[source] || !source.Outside && err == nil && !d.files[source.Path] {
			list = append(list, Removal{Source: source.Path, Outside: source.Outside})
		}
	}
	for _, r := range s.settings.Removed {
		if !whole[r.source()] && (r.Outside || !d.files[r.Source]) {
			list = append(list, r)
		}
	}
	slices.SortStableFunc(list, compareRemovals)
	return list, nil
}

func compareRemovals(a, b Removal) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Key.Name, b.Key.Name), cmp.Compare(a.Key.Content, b.Key.Content))
}
