package vfs

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/resource"
)

// A record holds what one file says, so that it lasts until that file changes.
// What depends on several files is worked out here after each scan, for the text
// files and the resources that name what they declare. A folder without those
// pays nothing.

// scope is what the entries of one Refresh share.
type scope struct {
	// registry knows declared.
	registry *resource.Registry
	declared map[resource.GUID]declared
	// aliases holds the names that are not the first of their file.
	aliases []alias
	sources map[int32][]*Entry
}

type declared struct {
	digest uint64
	decode func() *resource.Declaration
}

type alias struct {
	guid     resource.GUID
	position int32
}

func newScope(registry *resource.Registry) *scope {
	s := &scope{declared: map[resource.GUID]declared{}, sources: map[int32][]*Entry{}}
	s.registry = registry.Declaring(func(g resource.GUID) *resource.Declaration {
		if d, ok := s.declared[g]; ok {
			return d.decode()
		}
		return nil
	})
	return s
}

func (s *scope) declare(e *Entry) {
	first := true
	for name, text := range e.declarations {
		guid := e.GUID
		if !first {
			guid = resource.NameGUID(e.Type, name)
			s.aliases = append(s.aliases, alias{guid, e.Position})
		}
		if _, taken := s.declared[guid]; !taken {
			s.declared[guid] = declared{xxh3.HashString(text), sync.OnceValue(func() *resource.Declaration {
				d := new(resource.Declaration)
				if v, err := resource.ParseValue([]byte(text)); err != nil || resource.Decode(v, d) != nil {
					return nil
				}
				return d
			})}
		}
		first = false
	}
}

// digest sums up the declarations that a resource with these edges is checked against.
func (s *scope) digest(edges func(func(resource.Edge) bool)) (sum uint64) {
	for edge := range edges {
		if edge.Name != "" {
			sum = sum*31 + s.declared[edge.GUID].digest
		}
	}
	return sum
}

// link completes the entries at the positions in texts and named.
func (x *Index) link(texts, named []int32) {
	for _, i := range texts {
		x.scope.declare(&x.Entries[i])
	}
	// A declaration decides how the resources that name it are checked, and their textures cooked.
	named = slices.DeleteFunc(named, func(i int32) bool {
		digest := x.Entries[i].part(partDeclares)
		return digest.Word() == x.scope.digest(x.Entries[i].Edges)
	})
	if len(named) > 0 {
		x.changed = true
		work.NewPool(0).Each(len(named), func(n int) {
			e := &x.Entries[named[n]]
			var keep bool
			if e.file.Record, keep = x.read(e.Path); !keep {
				e.file.Stamp = scan.Unsure
			}
			*e = decodeEntry(e.file, int(e.Position), x.scope)
		})
	}
	byType := map[string][]*Entry{}
	for _, i := range texts {
		byType[x.Entries[i].Type] = append(byType[x.Entries[i].Type], &x.Entries[i])
	}
	var modules []record
	for _, l := range x.languages {
		if files := byType[l.Type]; l.Module && files != nil {
			x.scope.sources[int32(len(x.Entries)+len(modules))] = files
			modules = append(modules, x.linkModule(l.Type, files))
		} else {
			x.linkIncludes(files)
		}
	}
	for _, r := range modules { // Refresh has left room for them, so no entry moves.
		file := &scan.File{Path: ModulePath(r.typ), Record: r.encode()}
		x.Entries = append(x.Entries, decodeEntry(file, len(x.Entries), x.scope))
	}
}

// follow points a text file's edges at what find gives, and returns those targets.
func follow(e *Entry, find func(path string) *Entry) (targets []*Entry) {
	if e.part(partEdges) == "" {
		return nil
	}
	var r record
	for edge := range e.Edges {
		to := find(edge.Name)
		if to != nil {
			edge.GUID, edge.Type = to.GUID, to.Type
		}
		targets = append(targets, to)
		r.addEdge(edge)
	}
	e.replace(partEdges, r.parts[partEdges])
	return targets
}

// linkModule returns the record of a module. Its content includes its files'
// paths, which it reports at run time, and the types that it can use.
func (x *Index) linkModule(typ string, files []*Entry) record {
	module := record{guid: resource.ModuleGUID(typ), typ: typ, flags: flagText | flagModule}
	module.parts[partName] = wire.Writer(typ + "s")
	var texts, links wire.Writer
	links.Fixed(x.signature[:])
	for _, e := range files {
		follow(e, x.At)
		hash := e.Content().Payload.Hash
		texts.Text(e.Path)
		texts.Fixed(hash[:])
		links.Text(string(e.part(partEdges)))
		module.addEdge(resource.Edge{Ref: resource.Ref{GUID: e.GUID}, Type: typ})
	}
	module.setContent(Content{resource.HashOf(links), resource.Payload{Size: int64(len(texts)), Hash: resource.HashOf(texts)}})
	return module
}

// linkIncludes gives each file that is cooked the content of all that it includes.
func (x *Index) linkIncludes(files []*Entry) {
	byName := map[string][]*Entry{}
	for _, e := range files {
		byName[path.Base(e.Path)] = append(byName[path.Base(e.Path)], e)
	}
	includes := map[*Entry][]*Entry{}
	for _, e := range files {
		includes[e] = follow(e, func(name string) *Entry { return included(e, name, byName) })
	}
	for _, e := range files {
		if !e.Cooks() {
			continue
		}
		sources, at := []*Entry{e}, map[*Entry]int{nil: 0, e: 1}
		var w wire.Writer
		for i := 0; i < len(sources); i++ {
			hash := sources[i].Content().Payload.Hash
			w.Fixed(hash[:])
			for _, to := range includes[sources[i]] {
				if _, ok := at[to]; !ok {
					sources, at[to] = append(sources, to), len(sources)+1
				}
				w.Int(at[to])
			}
		}
		var r record
		r.setContent(Content{resource.HashOf(w), e.Content().Payload})
		e.replace(partContent, r.parts[partContent])
		x.scope.sources[e.Position] = sources
	}
}

// included returns the file that a path in from means: the one that it leads to
// from there, or else the only one whose path ends with it.
func included(from *Entry, name string, byName map[string][]*Entry) *Entry {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	var only *Entry
	count := 0
	for _, e := range byName[path.Base(name)] {
		if e.Path == path.Join(from.Folder(), name) {
			return e
		}
		if strings.HasSuffix("/"+e.Path, "/"+name) {
			only, count = cmp.Or(only, e), count+1
		}
	}
	if count > 1 {
		return nil
	}
	return only
}
