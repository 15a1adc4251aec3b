package project

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A missing source is ordinary, since sources are optional, and taking a new
// file for it overwrites its resources. So a rename needs strong evidence.

// mostCandidates is how many missing sources are considered for one new one.
const mostCandidates = 5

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
	byHash := endings{}
	for _, k := range missing {
		byHash.add(string(k.origin.Hash[:]), k.imported)
	}
	claimed := b.adopt(fresh, func(j *job) ([]*imported, bool) {
		hash, _ := hashes.of(j.source.Path)
		return byHash.closest(string(hash[:]), j.source.Path), true
	})
	missing = slices.DeleteFunc(missing, func(k known) bool { return claimed[k.imported] })

	// An edited file is known by its name only if it was here before. Otherwise a
	// partial checkout would let one diffuse.png overwrite another.
	byName, byPart := endings{}, map[string][]*imported{}
	for _, k := range missing {
		if imp := b.byName(k.origin.Importer); imp != nil && imp.Compound {
			for _, p := range partsOf(k.imported) {
				byPart[p.name], byPart[p.content] = append(byPart[p.name], k.imported), append(byPart[p.content], k.imported)
			}
		} else if b.local.seen()[k.Path] != "" {
			byName.add(k.origin.Importer+" "+fold(stem(path.Base(k.Path))), k.imported)
		}
	}
	claimed = b.adopt(fresh, func(j *job) ([]*imported, bool) {
		switch imp := b.byExtension(j.source.Path); {
		case imp == nil || imp.Compound && len(byPart) == 0:
			return nil, false
		case imp.Compound:
			return b.resembled(j, byPart)
		default:
			return byName.closest(imp.Name+" "+fold(stem(path.Base(j.source.Path))), j.source.Path), true
		}
	})
	return slices.DeleteFunc(missing, func(k known) bool { return claimed[k.imported] })
}

// endings finds, among the sources with a key, those whose paths end most like
// a given one, as when a folder of equal files is moved.
type endings map[[2]string][]*imported

// tails yields a path, then less and less of its end, and last nothing of it.
func tails(name string, yield func(tail string) bool) {
	for yield(name) && name != "" {
		_, name, _ = strings.Cut(name, "/")
	}
}

func (e endings) add(key string, source *imported) {
	tails(source.Path, func(tail string) bool {
		if at := [2]string{key, tail}; len(e[at]) < mostCandidates {
			e[at] = append(e[at], source)
		}
		return true
	})
}

func (e endings) closest(key, name string) (found []*imported) {
	tails(name, func(tail string) bool {
		found = e[[2]string{key, tail}]
		return found == nil
	})
	return found
}

// commonEnding counts the trailing parts that two paths share.
func commonEnding(a, b string) (n int) {
	for ; a != "." && b != "." && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
		n++
	}
	return n
}

// adopt pairs jobs with the candidates that find gives them, along with whether
// the evidence would do for a lone pair. Of several jobs that want one
// candidate, one must have a path that ends more like its than all the others do.
func (b *batch) adopt(jobs []*job, find func(*job) ([]*imported, bool)) map[*imported]bool {
	candidates, sure := map[*job][]*imported{}, map[*job]bool{}
	for _, j := range jobs {
		if j.old == nil && j.err == nil && b.ctx.Err() == nil {
			candidates[j], sure[j] = find(j)
		}
	}
	type suit struct {
		job    *job // Nil after a tie.
		shared int
	}
	claimed := map[*imported]bool{}
	for range mostCandidates { // Each pair that is settled may leave another job with one candidate.
		suits := map[*imported]suit{}
		for _, j := range jobs {
			open := slices.DeleteFunc(slices.Clone(candidates[j]), func(c *imported) bool { return claimed[c] })
			if j.old != nil || !sure[j] || len(open) != 1 {
				continue
			}
			shared := commonEnding(j.source.Path, open[0].Path)
			if best, contested := suits[open[0]]; !contested || shared > best.shared {
				suits[open[0]] = suit{j, shared}
			} else if shared == best.shared {
				suits[open[0]] = suit{nil, shared}
			}
		}
		for c, s := range suits {
			if j := s.job; j != nil {
				j.old, j.reason, claimed[c] = c, "the source was renamed", true
				j.notes = append(j.notes, diag.Notef("import.renamed", "it is taken to be %s under a new name, and keeps its guids", c.Path))
			}
		}
	}
	for _, j := range jobs {
		var open []string
		for _, c := range candidates[j] {
			if !claimed[c] {
				open = append(open, c.Path)
			}
		}
		if j.old == nil && open != nil {
			j.err = diag.Errorf("import.doubt", "it may be the missing %s under a new name", strings.Join(open, " or ")).
				Fix("if so, say `gibbon mv OLD NEW`; if not, `gibbon import %s --to %s`", typedWord(j.source.Path), typedWord(path.Dir(j.dest)))
		}
	}
	return claimed
}

// part is a mesh or an animation. Only those say which model a file is: materials
// and textures are shared across a whole kit.
type part struct{ name, content string }

func newPart(typ, name string, payload resource.Hash) (part, bool) {
	return part{typ + "/" + name, string(payload[:])}, typ == resource.TypeMesh || typ == resource.TypeAnimation
}

func partsOf(source *imported) (parts []part) {
	for _, e := range source.entries {
		if p, ok := newPart(e.Type, e.Name(), e.Content().Payload.Hash); ok && !e.Orphan() {
			parts = append(parts, p)
		}
	}
	return parts
}

// stockName matches the names that modelling tools give by themselves.
var stockName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)/p?(cube|box|plane|(uv|ico)?sphere|cylinder|cone|torus|circle|grid|suzanne|mesh|object|node|geometry|default|body|polysurface|(armature)?action|animation|take|mixamo\.com|)(shape)?[\W_\d]*$`)
})

// resembled returns the missing sources that a new model shares most of its parts
// with, and whether that is enough: the source was here before and most are equal
// or have names that someone chose, or all are equal and look the same.
func (b *batch) resembled(j *job, byPart map[string][]*imported) (found []*imported, sure bool) {
	assets := b.lookInto(j)
	var parts []part
	for _, a := range assets {
		if p, ok := newPart(a.Type, a.Name, resource.HashOf(a.Payload)); ok {
			parts = append(parts, p)
		}
	}
	type evidence struct{ equal, chosen, any int }
	shared := map[*imported]*evidence{}
	for _, p := range parts {
		strength := map[*imported]int{}
		for _, c := range byPart[p.name] {
			if strength[c] = 2; stockName().MatchString(p.name) {
				strength[c] = 1
			}
		}
		for _, c := range byPart[p.content] {
			strength[c] = 3
		}
		for c, n := range strength {
			if shared[c] == nil {
				shared[c] = new(evidence)
			}
			e := shared[c]
			e.any, e.chosen, e.equal = e.any+1, e.chosen+n/2, e.equal+n/3
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(shared), func(a, b *imported) int { return strings.Compare(a.Path, b.Path) }) {
		e, seen := shared[c], b.local.seen()[c.Path] != ""
		most := func(n int) bool { return 2*n > len(parts) && 2*n > len(partsOf(c)) }
		if len(found) < mostCandidates && (most(e.chosen) || seen && most(e.any)) {
			found, sure = append(found, c), seen && most(e.chosen) || e.equal == len(parts) && most(e.equal) && b.looksLike(assets, c)
		}
	}
	return found, sure
}

// looksLike reports whether a source had each of a model's materials and
// textures, on the same meshes. A colour variant shares only the meshes.
func (b *batch) looksLike(assets []importer.Asset, source *imported) bool {
	before, now := map[string]look{}, map[string]look{}
	for _, p := range b.previous(source) {
		if !p.Origin.Orphan {
			before[p.GUID.String()] = look{p.Imported, p.entry.Content().Payload.Hash}
		}
	}
	for _, a := range assets {
		if a.Type == resource.TypeMesh || a.Type == resource.TypeMaterial || a.Type == resource.TypeTexture {
			l := look{properties: pruned(a.Properties)}
			if len(a.Payload) > 0 {
				l.payload = resource.HashOf(a.Payload)
			}
			now[a.GUID.String()] = l
		}
	}
	had := map[string]bool{}
	for _, l := range before {
		had[l.digest(before, 2)] = true
	}
	for _, l := range now {
		if !had[l.digest(now, 2)] {
			return false
		}
	}
	return true
}

// look is what was imported as one resource.
type look struct {
	properties resource.Value
	payload    resource.Hash
}

// digest sums it up without the guids of its siblings, which it follows to a
// depth: two steps lead from a mesh to its textures.
func (l look) digest(siblings map[string]look, depth int) string {
	words := strings.Split(string(l.properties.Sorted().AppendCompact(nil)), `"`)
	for i, word := range words {
		if sibling, ok := siblings[word]; ok && depth > 0 {
			words[i] = sibling.digest(siblings, depth-1)
		}
	}
	return resource.HashOf(append([]byte(strings.Join(words, `"`)), l.payload[:]...)).Short()
}

// looker is a dry host that knows which images are textures already.
type looker struct{ *host }

// Image implements importer.Host.
func (l looker) Image(name string) (resource.GUID, error) {
	image := vfs.Source{Path: path.Join(path.Dir(l.job.source.Path), clean(name))}
	if j := l.jobs[composed(image)]; j != nil && j.old != nil { // It may have moved along with the model.
		return j.old.main().GUID, nil
	}
	if e := l.formerImage(name); e != nil {
		return e.GUID, nil
	}
	return l.host.Image(name)
}

// lookInto returns a model's assets without importing it. The import proper reports any failure.
func (b *batch) lookInto(j *job) []importer.Asset {
	data, err := b.readSource(j.file)
	if err != nil {
		return nil
	}
	imp, err := b.chooseImporter(j.file, data)
	if err != nil {
		return nil
	}
	h := b.newHost(j, nil)
	h.dry = true
	result, _ := imp.Import(b.ctx, importer.Source{Name: stem(path.Base(j.source.Path)), Data: data, Host: looker{h}})
	return result.Assets
}
