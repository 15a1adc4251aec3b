package project

import (
	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/vfs"
)

// imported is one source and the resources that came from it.
type imported struct {
	vfs.Source
	entries []*vfs.Entry
}

// main returns the resource that stands for the source, and holds its record.
func (i *imported) main() *vfs.Entry {
	best, most := i.entries[0], 0
	for _, e := range i.entries {
		score := 1
		switch {
		case e.Orphan():
			continue
		case e.Main():
			return e
		case e.HoldsRecord():
			score = 2
		}
		if score > most {
			best, most = e, score
		}
	}
	return best
}

// sourceTable groups a project's resources by their sources.
type sourceTable struct {
	list []*imported
	by   map[vfs.Source]*imported
}

// of returns a source's resources, or nil. A name is the same whether its
// accents are composed or not, since macOS and git each change that.
func (t *sourceTable) of(source vfs.Source) *imported { return t.by[composed(source)] }

func composed(source vfs.Source) vfs.Source {
	source.Path = norm.NFC.String(source.Path)
	return source
}

func (s *State) tabulateSources() *sourceTable {
	t := &sourceTable{by: map[vfs.Source]*imported{}}
	last := new(imported)
	for i := range s.Index.Entries {
		e := &s.Index.Entries[i]
		source := e.Source()
		if source.Path == "" {
			continue
		}
		if source != last.Source {
			if last = t.of(source); last == nil {
				last = &imported{Source: source}
				t.list, t.by[composed(source)] = append(t.list, last), last
			}
		}
		last.entries = append(last.entries, e)
	}
	return t
}
