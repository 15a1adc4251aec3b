package project

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Check returns all that is wrong with the project, or worth knowing, without
// changing it. The error is for a check that could not be made.
func (s *Session) Check(ctx context.Context) ([]diag.Diagnostic, error) {
	problems := s.Damage()
	stale := new(Changes)
	b, err := s.newBatch(ctx, ImportOptions{}, stale)
	if err != nil {
		problems = append(problems, diag.List(err, "io")...)
	} else {
		defer b.close()
		for _, j := range b.stale(nil) {
			problems = append(problems, j.problem(diag.Errorf("source.stale", "%s", j.reason).Fix("run `gibbon import`")))
		}
		for i, r := range s.settings.Import {
			matches := func(source *imported) bool { return Matches(r.Match, source.Path) }
			if !r.Skip && !slices.ContainsFunc(s.sources().list, matches) {
				problems = append(problems, diag.Warningf("import.rule", "%q matches no source", r.Match).In(SettingsName).At("import.%d.match", i).
					Fix(`a glob is matched against the whole path, as in "source/**/*.ogg"`))
			}
		}
		told := len(stale.Diagnostics)
		b.noteForeign(b.Root, b.local.tree)
		b.noteMisplaced(true)
		problems = slices.Concat(problems, stale.Diagnostics[told:], b.mixtures())
		for _, k := range b.missing {
			problems = append(problems, diag.Notef("source.absent", "the source of %s is not here; its resources stand without it", k.main().Path).In(k.Path))
		}
	}
	g := s.Graph()
	for _, f := range g.Faults {
		problems = append(problems, f.Diagnostic())
	}
	for _, loop := range g.Loops() {
		problems = append(problems, loop.Diagnostic())
	}
	for _, pair := range s.caseCollisions() {
		problems = append(problems, diag.Errorf("path.case", "on Windows and macOS it is the same name as %s", pair[0]).In(pair[1]).
			Fix("rename one with `gibbon mv`, or run `gibbon check --fix`"))
	}
	_, packages, missing := s.Roots()
	problems = append(problems, missing...)
	var roots, scenes []*vfs.Entry
	for _, p := range packages {
		roots = append(roots, p.Entries...)
	}
	shipped := g.From(roots...)
	problems = slices.Grow(problems, len(s.Index.Entries)-len(shipped.Nodes))
	all := make([]*vfs.Entry, len(s.Index.Entries))
	for i := range s.Index.Entries {
		e := &s.Index.Entries[i]
		if all[i] = e; e.Type == resource.TypeScene && e.Edited() {
			scenes = append(scenes, e)
		}
		if e.Doubtful() {
			problems = append(problems, e.Problem())
		}
		if e.Orphan() {
			problems = append(problems, orphaned(e, "it was edited or in use"))
		}
		if !shipped.Has(NodeOf(e)) && !e.GUID.IsZero() {
			problems = append(problems, diag.Diagnostic{Severity: diag.Note, Code: "resource.unused", File: e.Path, Cause: "no root reaches it, so it does not ship"})
		}
	}
	c := s.scenes()
	problems = append(problems, slices.Concat(c.orphanedNodes(scenes), c.checkOverrides(scenes), c.staleProbes(scenes), s.Verify(ctx, all))...)
	return diag.Sorted(problems), ctx.Err()
}

// caseCollisions returns pairs of files or folders below content/ that differ only in case.
func (s *State) caseCollisions() (pairs [][2]string) {
	dirs, files := map[string]string{}, map[string]string{}
	meet := func(seen map[string]string, key, name string) (fresh bool) {
		first, ok := seen[key]
		if !ok {
			seen[key] = name
		} else if pair := [2]string{first, name}; first != name && path.Dir(first) == path.Dir(name) && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
		return first != name
	}
	folder := ""
	for i := range s.Index.Entries {
		name := s.Index.Entries[i].Path
		cut := strings.LastIndexByte(name, '/')
		if name[:cut] != folder {
			folder = name[:cut]
			clear(files)
			for dir := folder; dir != "." && meet(dirs, fold(dir), dir); {
				dir = path.Dir(dir)
			}
		}
		meet(files, fold(name[cut:]), name)
	}
	return pairs
}

// Fix mends what has one safe remedy: it gives copied resources new guids,
// renames what collides by case, and imports stale sources. Where it cannot
// tell a copy from its original, copies must name the copy or its folder.
func (s *Session) Fix(ctx context.Context, dir string, copies []string) (*Changes, error) {
	changes := new(Changes)
	if err := s.fixDuplicates(ctx, dir, copies, changes); err != nil {
		return changes.finish(err)
	}
	for pairs := s.caseCollisions(); len(pairs) > 0; pairs = s.caseCollisions() {
		from := pairs[0][1]
		to := suffixed(from, from)
		if e := s.Index.At(from); e != nil && e.Text() {
			to = suffixed(stem(from), from) + path.Ext(from)
		} else if e != nil {
			to = path.Join(e.Folder(), resource.FileName(suffixed(safeName(resource.Stem(from, e.Type)), from), e.Type))
		}
		moved, err := s.Move(ctx, "", []string{from}, to)
		if err != nil {
			return changes.finish(err)
		}
		changes.Updated = append(changes.Updated, moved.Updated...)
	}
	imported, _ := s.Import(ctx, ImportOptions{}) // Its failures are among its diagnostics.
	imported.Updated = append(imported.Updated, changes.Updated...)
	imported.note(changes.Diagnostics...)
	return imported.finish(ctx.Err())
}

func (s *Session) fixDuplicates(ctx context.Context, dir string, named []string, changes *Changes) error {
	var marked []string
	for _, ref := range named {
		o, err := s.operand(dir, ref)
		if err != nil {
			return err
		}
		marked = append(marked, o.path)
	}
	// Files that were copied together are mended together, so that their references follow.
	sets := map[string]map[*vfs.Entry]string{}
	for _, g := range s.Index.Duplicates() {
		all := s.Index.All(g)
		if slices.ContainsFunc(all, (*vfs.Entry).Text) {
			continue // A name is its author's to change.
		}
		original := s.original(all, marked)
		if original == nil {
			changes.note(duplicate(g, all).Fix("nothing tells which is the original: name the copy, or its folder, with `gibbon check --fix COPY`"))
			continue
		}
		count := map[string]int{}
		for _, e := range all {
			if e == original {
				continue
			}
			top := copiedFolder(original.Path, e.Path)
			key := top + "\x00" + strconv.Itoa(count[top])
			if count[top]++; sets[key] == nil {
				sets[key] = map[*vfs.Entry]string{}
			}
			sets[key][e] = e.Path
		}
	}
	c := s.begin()
	defer c.Abort()
	var renewed []Info
	for _, key := range slices.Sorted(maps.Keys(sets)) {
		infos, err := s.renew(c, sets[key], nil)
		if err != nil {
			return err
		}
		renewed = append(renewed, infos...)
	}
	err := s.commit(ctx, c)
	if err == nil {
		changes.Updated = renewed
	}
	return err
}

// copiedFolder returns the folder of a copy that is left once the folders that
// both paths end in are taken away.
func copiedFolder(original, duplicate string) string {
	a, b := path.Dir(original), path.Dir(duplicate)
	for a != "." && b != "." && path.Base(a) == path.Base(b) {
		a, b = path.Dir(a), path.Dir(b)
	}
	return b
}

// original returns the one of several files with a guid that had it first, or
// nil. The evidence is what the user says, then which the index met first, then
// which lies where the guid was derived from.
func (s *State) original(all []*vfs.Entry, copies []string) *vfs.Entry {
	all = slices.DeleteFunc(slices.Clone(all), func(e *vfs.Entry) bool {
		return slices.ContainsFunc(copies, func(name string) bool { return below(e.Path, name) })
	})
	if len(all) == 0 {
		return nil
	}
	oldest := s.Index.Age(slices.MaxFunc(all, func(a, b *vfs.Entry) int { return cmp.Compare(s.Index.Age(a), s.Index.Age(b)) }))
	if all = slices.DeleteFunc(all, func(e *vfs.Entry) bool { return s.Index.Age(e) < oldest }); len(all) > 1 {
		all = slices.DeleteFunc(all, func(e *vfs.Entry) bool { return !s.atHome(e) })
	}
	if len(all) != 1 {
		return nil
	}
	return all[0]
}

// atHome reports whether a resource lies where its import put it.
func (s *State) atHome(e *vfs.Entry) bool {
	h, err := s.Header(e)
	if err != nil || h.Origin == nil {
		return false
	}
	if s.firstGUID(e.Path, e.Type, "") == e.GUID {
		return true
	}
	key, name := h.Origin.Key, safeName(e.Name())
	derived := slices.ContainsFunc(seedsOf(key), func(seed string) bool { return s.firstGUID(e.Folder(), e.Type, seed) == e.GUID })
	return derived && slices.Contains([]string{name, suffixed(name, e.GUID.String())}, resource.Stem(e.Path, e.Type))
}
