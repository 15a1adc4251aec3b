package project

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

const outsideName = "outside.json"

// outside returns where on this machine each source outside the project lies, by its name.
func (p *Project) outside() map[string]string {
	places := map[string]string{}
	_ = json.Unmarshal(p.Load(outsideName), &places) // Without the file, none is known.
	return places
}

// clean returns a name in the project as the index spells it.
func clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Resolve returns the resource that ref names: a guid, a resource's path, a
// source's path, which means its main resource, or a name that a shader or a script
// declares. Where dir is given, a relative path is tried from there before the project's
// root, and a model's folder means its scene.
func (s *State) Resolve(dir, ref string) (*vfs.Entry, error) {
	if g, err := resource.ParseGUID(ref); err == nil {
		switch all := s.Index.All(g); len(all) {
		case 0:
		case 1:
			return all[0], nil
		default:
			return nil, duplicate(g, all)
		}
	}
	for _, name := range s.candidates(dir, ref) {
		if e := cmp.Or(s.Index.At(name), s.Index.At(norm.NFC.String(name))); e != nil && e.GUID.IsZero() {
			return nil, e.Problem()
		} else if e != nil {
			return e, nil
		}
	}
	if source := s.resolveSource(dir, ref); source != nil {
		return source.main(), nil
	}
	for _, l := range s.Languages {
		if g := resource.NameGUID(l.Type, ref); s.Index.Get(g) != nil {
			return s.Resolve("", g.String())
		}
	}
	unknown := diag.Errorf("ref.unknown", "no resource has this guid or path, and none came from this source").In(ref)
	if dir != "" { // Someone typed it. Settings try names that are meant to fail, as folders do.
		for _, name := range s.candidates(dir, ref) {
			if e := s.ModelIn(name); e != nil {
				return e, nil
			}
		}
		if s.byExtension(ref) != nil && s.exists(dir, ref) {
			return nil, diag.Errorf("ref.unknown", "it has not been imported").In(ref).Fix("run `gibbon import` on it first")
		}
		if like := s.namedLike(ref); len(like) > 0 {
			return nil, unknown.Fix("did you mean %s?", strings.Join(like, " or "))
		}
	}
	return nil, unknown.Fix("`gibbon ls` lists the resources")
}

// ModelIn returns the scene of the one model whose resources a folder of the project holds, or nil.
func (s *State) ModelIn(folder string) (scene *vfs.Entry) {
	entries := s.Index.Below(folder)
	for i := range entries {
		if e := &entries[i]; e.Type == resource.TypeScene && e.Main() && path.Dir(e.Path) == folder {
			if scene != nil {
				return nil
			}
			scene = e
		}
	}
	return scene
}

// exists reports whether a path, as [State.Resolve] takes it, leads to something on disk.
func (s *State) exists(dir, ref string) bool {
	files := []string{filepath.Join(dir, ref), s.Abs(clean(ref))}
	if filepath.IsAbs(ref) {
		files = []string{ref}
	}
	return slices.ContainsFunc(files, func(file string) bool {
		_, err := os.Stat(file)
		return err == nil
	})
}

// namedLike returns the paths of the first few resources with ref's name, in any
// folder, in any case and with any ending.
func (s *State) namedLike(ref string) (paths []string) {
	stem := func(name string) string {
		name, _, _ = strings.Cut(path.Base(name), ".")
		return name
	}
	want := stem(norm.NFC.String(clean(ref)))
	for i := 0; i < len(s.Index.Entries) && len(paths) < 3; i++ {
		if e := &s.Index.Entries[i]; !e.Module() && strings.EqualFold(stem(norm.NFC.String(e.Path)), want) {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// candidates returns the names in the project that a path may mean.
func (s *State) candidates(dir, ref string) (names []string) {
	if filepath.IsAbs(ref) {
		dir = ""
	}
	if filepath.IsAbs(ref) || dir != "" {
		if name, ok := s.Rel(filepath.Join(dir, ref)); ok {
			names = append(names, name)
		}
	}
	return append(names, clean(ref))
}

func (s *State) resolveSource(dir, ref string) *imported {
	sources := s.sources()
	for _, name := range s.candidates(dir, ref) {
		if source := cmp.Or(sources.of(vfs.Source{Path: name}), sources.of(vfs.Source{Path: name, Outside: true})); source != nil {
			return source
		}
	}
	if dir == "" {
		return nil
	}
	file := ref
	if !filepath.IsAbs(ref) {
		file = filepath.Join(dir, ref)
	}
	return sources.of(vfs.Source{Path: s.outsideNames()[realPath(file)], Outside: true})
}

// scenesIn returns the scenes in a folder, or the default scenes of the models there.
func (s *State) scenesIn(dir, folder string) (scenes []*vfs.Entry) {
	names, places := s.candidates(dir, folder), s.outside()
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(cmp.Or(dir, s.Root), folder)
	}
	folder = realPath(folder)
	for i := range s.Index.Entries {
		e := &s.Index.Entries[i]
		if e.Type != resource.TypeScene {
			continue
		}
		source := e.Source()
		_, within := inside(folder, places[source.Path])
		if within && source.Outside && e.Main() || slices.ContainsFunc(names, func(name string) bool { return below(e.Path, name) || e.Main() && below(source.Path, name) }) {
			scenes = append(scenes, e)
		}
	}
	return scenes
}

// HoldsAssets reports whether a folder on disk is content/ or source/, or lies in one.
func (p *Project) HoldsAssets(folder string) bool {
	name, ok := p.Rel(folder)
	top, _, _ := strings.Cut(strings.ToLower(name), "/")
	return ok && (top == ContentDir || top == SourceDir)
}

// IsSource reports whether a file on disk is one that the project imports from,
// or would: one in source/, or an outside source.
func (p *Project) IsSource(file string) bool {
	if _, err := os.Stat(file); err != nil {
		return false
	}
	name, ok := p.Rel(file)
	return ok && below(name, SourceDir) || slices.Contains(slices.Collect(maps.Values(p.outside())), realPath(file))
}

// outsideNames returns the name of each outside source that has or had resources, by its place.
func (s *State) outsideNames() map[string]string {
	names := map[string]string{}
	for name, file := range s.outside() {
		removed := slices.ContainsFunc(s.settings.Removed, func(r Removal) bool { return r.Outside && r.Source == name })
		if (removed || s.sources().of(vfs.Source{Path: name, Outside: true}) != nil) && (names[file] == "" || name < names[file]) {
			names[file] = name
		}
	}
	return names
}

// Select returns the resources that a root in gibbon.json names: what Resolve
// takes, a folder, or a glob over the paths of resources and of sources.
func (s *State) Select(root string) ([]*vfs.Entry, error) {
	e, err := s.Resolve("", root)
	if err == nil {
		return []*vfs.Entry{e}, nil
	}
	if _, isGUID := resource.ParseGUID(root); isGUID == nil {
		return nil, err
	}
	name := clean(root)
	var found []*vfs.Entry
	base := name
	if doublestar.ValidatePattern(name) {
		base, _ = doublestar.SplitPattern(name)
	}
	matches := covers(name)
	pool := s.Index.Entries
	if top, _, _ := strings.Cut(fold(name), "/"); top == SourceDir {
		pool = nil
	} else if exact := s.Index.Below(base); base != "." && len(exact) > 0 {
		pool = exact
	}
	for i := range pool {
		if e := &pool[i]; !e.GUID.IsZero() && matches(e.Path) {
			found = append(found, e)
		}
	}
	if top, _, _ := strings.Cut(name, "/"); top != ContentDir {
		for _, source := range s.sources().list {
			if matches(source.Path) {
				found = append(found, source.main())
			}
		}
	}
	if found == nil && !strings.ContainsAny(name, "*?") {
		return nil, err
	}
	return found, nil
}

// covers returns a test of whether a path lies in the folder, or matches the glob, that a root is.
func covers(root string) func(file string) bool {
	folder, glob := strings.TrimSuffix(root, "/**"), validGlob(root)
	foldedFolder, matches := fold(folder), globTest(root)
	return func(file string) bool {
		folded := fold(file)
		return below(file, folder) || below(folded, foldedFolder) || glob && matches(folded)
	}
}

func duplicate(g resource.GUID, all []*vfs.Entry) diag.Diagnostic {
	var others []string
	for _, e := range all[1:] {
		others = append(others, e.Path)
	}
	for name := range all[0].Declares {
		if resource.NameGUID(all[0].Type, name) == g {
			return diag.Errorf("name.duplicate", "it declares the %s %s, and so does %s", all[0].Type, name, strings.Join(others, " and ")).
				In(all[0].Path).Fix("rename one of them")
		}
	}
	return diag.Errorf("guid.duplicate", "it has the same guid, %s, as %s", all[0].GUID, strings.Join(others, " and ")).In(all[0].Path).
		Fix("`gibbon check --fix` gives the copy a new guid")
}

// Info is what `gibbon ls` shows of a resource.
type Info struct {
	GUID resource.GUID `json:"guid"`
	Type string        `json:"type"`
	Name string        `json:"name"`
	Path string        `json:"path"`
	// Source is empty for what people made, and a name for a source outside the project.
	Source string `json:"source"`
}

// InfoOf describes an entry.
func InfoOf(e *vfs.Entry) Info { return Info{e.GUID, e.Type, e.Name(), e.Path, e.Source().Path} }
