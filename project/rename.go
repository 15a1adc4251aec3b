package project

import (
	"path"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

// findRenames gives each new source that is a missing one under another name
// that one's resources, and returns those still missing. Doubt fails the job.
func (b *batch) findRenames(missing []known, fresh []*job) []known {
	if len(missing) == 0 || len(fresh) == 0 {
		return missing
	}
	slices.SortFunc(fresh, func(a, b *job) int { return strings.Compare(a.source.Path, b.source.Path) })
	names := make([]string, len(fresh))
	for i, j := range fresh {
		names[i] = j.source.Path
	}
	hashes := b.hash(b.ctx, names)
	byHash := map[resource.Hash][]*imported{}
	for _, k := range missing {
		byHash[k.origin.Hash] = append(byHash[k.origin.Hash], k.imported)
	}
	claimed := b.adopt(fresh, func(j *job) ([]*imported, bool) {
		hash, _ := hashes.of(j.source.Path)
		return byHash[hash], true
	})
	missing = slices.DeleteFunc(missing, func(k known) bool { return claimed[k.imported] })

	// An edited file is known by its name only if it was here before. Otherwise a
	// partial checkout would let one diffuse.png overwrite another.
	byName := map[string][]*imported{}
	for _, k := range missing {
		imp := b.byName(k.origin.Importer)
		if imp != nil && imp.Compound {
			for key := range partNames(k.imported) {
				byName[key] = append(byName[key], k.imported)
			}
		} else if b.local.seen()[k.Path] != "" {
			key := k.origin.Importer + " " + fold(stem(path.Base(k.Path)))
			byName[key] = append(byName[key], k.imported)
		}
	}
	claimed = b.adopt(fresh, func(j *job) ([]*imported, bool) {
		imp := b.byExtension(j.source.Path)
		if imp == nil || len(byName) == 0 {
			return nil, false
		}
		if imp.Compound {
			return b.resembled(j, byName)
		}
		return byName[imp.Name+" "+fold(stem(path.Base(j.source.Path)))], true
	})
	return slices.DeleteFunc(missing, func(k known) bool { return claimed[k.imported] })
}

// adopt pairs jobs with the candidates that find gives them, along with whether
// the evidence would do for a lone pair. Among several, the longest common
// ending of the paths decides, as when a folder of equal files is moved.
func (b *batch) adopt(jobs []*job, find func(*job) ([]*imported, bool)) map[*imported]bool {
	candidates := map[*job][]*imported{}
	suitors := map[*imported][]*job{}
	sure := map[*job]bool{}
	for _, j := range jobs {
		if j.old == nil && j.err == nil {
			candidates[j], sure[j] = find(j)
			for _, c := range candidates[j] {
				suitors[c] = append(suitors[c], j)
			}
		}
	}
	claimed := map[*imported]bool{}
	for _, j := range jobs {
		c, ok := closest(candidates[j], j.source.Path, func(c *imported) string { return c.Path })
		if !ok || !sure[j] {
			continue
		}
		if winner, _ := closest(suitors[c], c.Path, func(j *job) string { return j.source.Path }); winner == j {
			j.old, j.reason, claimed[c] = c, "the source was renamed", true
			j.notes = append(j.notes, diag.Notef("import.renamed", "it is taken to be %s under a new name, and keeps its guids", c.Path))
		}
	}
	for _, j := range jobs {
		var open []string
		for _, c := range candidates[j] {
			if !claimed[c] && len(open) < 5 {
				open = append(open, c.Path)
			}
		}
		if j.old == nil && open != nil {
			j.err = diag.Errorf("import.doubt", "it may be the missing %s under a new name", strings.Join(open, " or ")).
				Fix("if so, say `gibbon mv OLD NEW`; if not, import it with --to DIR, or `gibbon rm` the missing source")
		}
	}
	return claimed
}

// closest returns the one item whose path shares the most trailing parts with name.
func closest[T comparable](items []T, name string, pathOf func(T) string) (best T, ok bool) {
	most := -1
	for _, item := range items {
		shared := 0
		for a, b := name, pathOf(item); a != "." && b != "." && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
			shared++
		}
		if shared > most {
			best, ok, most = item, true, shared
		} else if shared == most {
			best, ok = *new(T), false
		}
	}
	return best, ok
}

// partNames returns the named parts of a source, leaving out its scenes, which
// tools name after the file or all alike.
func partNames(source *imported) map[string]bool {
	names := map[string]bool{}
	for _, e := range source.entries {
		if e.Type != resource.TypeScene && !e.Orphan() {
			names[e.Type+"/"+e.Name()] = true
		}
	}
	return names
}

// resembled returns the missing sources that share most of a new model's names,
// and whether that is more than the chance of two files with a Cube in each.
func (b *batch) resembled(j *job, byName map[string][]*imported) (found []*imported, sure bool) {
	data, err := b.readSource(j.file)
	if err != nil {
		return nil, false
	}
	imp, err := b.chooseImporter(j.file, data)
	if err != nil {
		return nil, false
	}
	h := b.newHost(j, nil)
	h.dry = true
	result, err := imp.Import(b.ctx, importer.Source{Name: stem(path.Base(j.source.Path)), Data: data, Host: h})
	if err != nil {
		return nil, false // The import proper reports it.
	}
	names, contents := map[string]bool{}, map[string]bool{}
	shared := map[*imported]int{}
	for _, a := range result.Assets {
		if key := a.Type + "/" + a.Name; a.Type != resource.TypeScene && !names[key] {
			names[key], contents[h.keys[a.GUID].Content] = true, true
			for _, c := range byName[key] {
				shared[c]++
			}
		}
	}
	for c, n := range shared {
		if 2*n < max(len(names), len(partNames(c))) {
			continue
		}
		found = append(found, c)
		sure = sure || n >= 3 || slices.ContainsFunc(b.previous(c), func(p *previous) bool { return contents[p.Origin.Key.Content] })
	}
	slices.SortFunc(found, func(a, b *imported) int { return strings.Compare(a.Path, b.Path) })
	return found, sure
}
