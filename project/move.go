package project

import (
	"context"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Move moves or renames resources, sources and folders. Paths are relative to
// dir. Guids stay, so no reference changes; a moved source's resources and the
// paths in gibbon.json follow it, and the paths in scripts and shaders that no
// longer do are listed. Moving a source that is already gone onto a
// file that exists records a rename that was made by other means.
func (s *Session) Move(ctx context.Context, dir string, from []string, to string) (*Changes, error) {
	changes, c := new(Changes), s.begin()
	defer c.Abort()
	list, shared, err := s.planTransfers(dir, from, to)
	if err != nil {
		return changes.finish(err)
	}
	paths := map[resource.GUID]string{} // The path, its own or its source's, that each resource leaves.
	if err := s.moveOrigins(c, list, changes, paths); err != nil {
		return changes.finish(err)
	}
	for _, t := range shared {
		if err := s.copyFile(c, t.path, t.to); err != nil {
			return changes.finish(err)
		}
	}
	renames := map[string]string{}
	for _, t := range list {
		if renames[t.path] = t.to; t.onDisk {
			c.Move(t.path, t.to)
		}
		if t.onDisk && t.entry == nil {
			changes.Files = append(changes.Files, FileChange{From: t.path, To: t.to})
		}
		for _, e := range s.entriesOf(t.operand) {
			info := InfoOf(e)
			info.Path, _ = moved(list, e.Path)
			paths[e.GUID] = e.Path
			changes.Updated = append(changes.Updated, info)
		}
	}
	before, mentions := s.settings.Settings, s.mentions(list)
	if err = c.follow(renames); err == nil {
		err = s.commit(ctx, c)
	}
	if err != nil {
		return new(Changes).finish(err)
	}
	changes.note(s.brokenMentions(mentions)...)
	wasRoot, isRoot := before.rootTest(), s.settings.rootTest()
	shipped := sync.OnceValue(s.Shipped)
	for _, info := range changes.Updated {
		was, ok := paths[info.GUID]
		if e := s.Index.Get(info.GUID); ok && e != nil && wasRoot(was) && !isRoot(info.Path) && !shipped().Has(NodeOf(e)) {
			changes.note(diag.Warningf("root.lost", "a root in %s matched it before, and it no longer ships", SettingsName).In(info.Path).
				Fix("add it to the roots if it should still ship"))
		}
	}
	return changes.finish(nil)
}

// entriesOf returns the resources that an operand is or holds.
func (s *State) entriesOf(o operand) (entries []*vfs.Entry) {
	if o.entry != nil {
		return []*vfs.Entry{o.entry}
	}
	inside := s.Index.Below(o.path)
	for i := range inside {
		entries = append(entries, &inside[i])
	}
	return entries
}

// rootTest returns a test of whether a resource's path makes it a root.
func (s *Settings) rootTest() func(file string) bool {
	var tests []func(string) bool
	for _, p := range append([]Package{{Roots: s.Roots}}, s.Packages...) {
		for _, root := range p.Roots {
			tests = append(tests, covers(clean(root)))
		}
	}
	return func(file string) bool {
		return slices.ContainsFunc(tests, func(test func(string) bool) bool { return test(file) })
	}
}

// moveOrigins tells the resources of moved sources, and the removals, where those went.
func (s *Session) moveOrigins(c *change, list []transfer, changes *Changes, paths map[resource.GUID]string) (err error) {
	if !slices.ContainsFunc(list, func(t transfer) bool { return t.entry == nil }) {
		return nil
	}
	for _, source := range s.sources().list {
		now, ok := moved(list, source.Path)
		if !source.Outside {
			changes.note(s.strandedImages(source, now, list)...)
		}
		if !ok || source.Outside {
			continue
		}
		if other := s.sources().of(vfs.Source{Path: now}); other != nil {
			return diag.Errorf("path.destination", "%s is already the source of %s", now, other.main().Path).In(source.Path).
				Fix("remove that resource first")
		}
		paths[source.main().GUID] = source.Path
		for _, e := range source.entries {
			if err := s.rewrite(c, e, e.Path, func(h *resource.Header) error { h.Origin.Source = now; return nil }); err != nil {
				return err
			}
			info := InfoOf(e)
			info.Source = now
			changes.Updated = append(changes.Updated, info)
		}
	}
	removed := slices.Clone(s.settings.Removed)
	for i, r := range removed {
		if !r.Outside {
			removed[i].Source, _ = moved(list, r.Source)
		}
	}
	c.settings, err = c.settings.withRemoved(removed)
	return err
}

// strandedImages warns of the images that a model, going to now, will no longer find by the paths in it.
func (s *State) strandedImages(model *imported, now string, list []transfer) (warnings []diag.Diagnostic) {
	for name := range model.main().Import().Images {
		was := path.Join(path.Dir(model.Path), clean(name))
		if at, _ := moved(list, was); at != path.Join(path.Dir(now), clean(name)) && s.sources().of(vfs.Source{Path: was}) != nil {
			warnings = append(warnings, diag.Warningf("source.stranded", "it names the image %q, which is now %s; its resources keep their texture, but other tools will not find it", name, at).
				In(now).Fix("export the model again with the new path"))
		}
	}
	return warnings
}

// follow rewrites the paths and globs in gibbon.json that begin with a renamed path.
func (c *change) follow(renames map[string]string) (err error) {
	if len(renames) == 0 {
		return nil
	}
	old := c.settings.Settings
	follow := func(pointer, name string) bool {
		name = clean(name)
		for end := len(name); end > 0 && err == nil; end-- {
			if to, ok := renames[name[:end]]; ok && below(name, name[:end]) {
				c.settings, err = c.settings.with(pointer, resource.Text(to+name[end:]))
				break
			}
		}
		return err == nil
	}
	old.names(follow)
	for i, r := range old.Import {
		follow(fmt.Sprintf("/import/%d/match", i), r.Match)
	}
	for i, b := range old.Budgets {
		follow(fmt.Sprintf("/budgets/%d/match", i), b.Match)
	}
	return err
}
