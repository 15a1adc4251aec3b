// Package listing is what the content browser shows of a project or a bundle:
// its assets, its folders, search over both, and the references between them.
//
// A [Listing] never changes once it is made, so any goroutine may read it. The
// items are in the index's order, a folder's own before those of its folders, so
// all that lies below a folder is one run of positions.
package listing

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Item is one resource of a project, or one cooked asset of a bundle.
type Item struct {
	// Ref has a variant only in a bundle. It is zero for a file that cannot be read.
	Ref              resource.Ref
	Type, Name, Path string
	Folder           *Folder
	// Entry is nil in a bundle.
	Entry *vfs.Entry
	// Position is its place in Listing.Items, and its node in the graph.
	Position depgraph.Node
}

// Folder is one folder of a listing.
type Folder struct {
	Name, Path string
	Parent     *Folder
	Children   []*Folder
	// Its own items are those from first to own, and all below it end at end.
	first, own, end int
	position        int
}

// Count returns how many items lie in the folder, at any depth.
func (f *Folder) Count() int { return f.end - f.first }

// Sample returns at most count items from below a folder that stand for it: the main
// resources of sources where there are any, among those that fit. It looks at few.
func (l *Listing) Sample(f *Folder, count int, fits func(*Item) bool) []*Item {
	const looks = 256
	var main, rest []*Item
	for i := f.first; i < min(f.end, f.first+looks) && len(main) < count; i++ {
		switch item := &l.Items[i]; {
		case !fits(item):
		case item.Type == resource.TypeScene || item.Entry != nil && item.Entry.Main():
			main = append(main, item)
		case len(rest) < count:
			rest = append(rest, item)
		}
	}
	if main == nil {
		return rest
	}
	return main
}

// Chain returns the folders from the root down to f.
func (f *Folder) Chain() (chain []*Folder) {
	for ; f != nil; f = f.Parent {
		chain = append(chain, f)
	}
	slices.Reverse(chain)
	return chain
}

// Listing is the assets of a project or a bundle at one moment.
type Listing struct {
	Items []Item
	Root  *Folder
	// Types lists the types that the items have, sorted.
	Types []string
	// State is nil for a bundle.
	State *project.State

	// folders holds each folder before those in it.
	folders []*Folder
	byPath  map[string]*Folder
	// byGUID is for a bundle. A project's index has its own.
	byGUID map[resource.GUID]depgraph.Node
	// keys, lengths of names by position, and the paths of folders are what search reads.
	keys    []key
	lengths []uint8
	paths   []term
	graph   func() *Graph
}

// OfProject lists a project's resources.
func OfProject(state *project.State) *Listing {
	l := &Listing{State: state, Items: make([]Item, len(state.Index.Entries))}
	for i := range l.Items {
		e := &state.Index.Entries[i]
		l.Items[i] = Item{Ref: resource.Ref{GUID: e.GUID}, Type: e.Type, Name: resource.Stem(e.Path, e.Type), Path: e.Path, Entry: e}
	}
	l.arrange(state.Index.Folders())
	state.Index.Get(resource.GUID{}) // The index makes its table of guids when first asked, which must not be in a frame.
	l.graph = sync.OnceValue(l.projectGraph)
	return l
}

// OfCatalog lists cooked assets, such as those of a bundle. It reads none of them.
func OfCatalog(c vfs.Catalog, registry *resource.Registry) (*Listing, error) {
	l := new(Listing)
	for a, err := range c.Assets("") {
		if err != nil {
			return nil, err
		}
		name := resource.Stem(a.Path, a.Type)
		if a.Ref.Variant != 0 {
			name = strings.TrimSuffix(name, "."+a.Type+"@"+a.Ref.Variant.String())
		}
		l.Items = append(l.Items, Item{Ref: a.Ref, Type: a.Type, Name: name, Path: a.Path})
	}
	slices.SortFunc(l.Items, func(a, b Item) int { return vfs.ComparePaths(a.Path, b.Path) })
	l.arrange(nil)
	l.byGUID = make(map[resource.GUID]depgraph.Node, len(l.Items))
	for i, item := range slices.Backward(l.Items) {
		l.byGUID[item.Ref.GUID] = depgraph.Node(i)
	}
	l.graph = sync.OnceValue(func() *Graph { return l.cookedGraph(c, registry) })
	return l, nil
}

// arrange makes the folders and the tables, given the items and any folders that may be empty.
func (l *Listing) arrange(folders []string) {
	l.Root = &Folder{Name: project.ContentDir, Path: project.ContentDir}
	l.folders, l.byPath = []*Folder{l.Root}, map[string]*Folder{l.Root.Path: l.Root, ".": l.Root}
	types := map[string]bool{}
	folder := l.Root
	for i := range l.Items {
		item := &l.Items[i]
		if item.Entry != nil && item.Entry.Module() { // It is in the graph, and in no folder.
			item.Name, item.Folder, item.Position = "All "+item.Type+"s", l.Root, depgraph.Node(i)
			continue
		}
		if dir := item.Path[:max(strings.LastIndexByte(item.Path, '/'), 0)]; dir != folder.Path {
			folder = l.ensure(cmp.Or(dir, "."))
		}
		item.Folder, item.Position = folder, depgraph.Node(i)
		for f := folder; f != nil; f = f.Parent {
			if f.end == 0 {
				f.first, f.own = i, i
			}
			f.end = i + 1
		}
		folder.own = i + 1
		types[item.Type] = true
	}
	for _, name := range folders {
		l.ensure(name)
	}
	delete(types, "")
	l.Types = slices.Sorted(maps.Keys(types))
	l.prepareSearch()
}

func (l *Listing) ensure(name string) *Folder {
	f := l.byPath[name]
	if f == nil {
		f = &Folder{Name: path.Base(name), Path: name, Parent: l.ensure(path.Dir(name))}
		f.position, l.byPath[name] = len(l.folders), f
		l.folders, f.Parent.Children = append(l.folders, f), append(f.Parent.Children, f)
	}
	return f
}

// Folder returns the folder at a path or, if that is gone, the nearest above it.
func (l *Listing) Folder(name string) *Folder {
	for ; l.byPath[name] == nil; name = path.Dir(name) {
		if name == "/" {
			return l.Root
		}
	}
	return l.byPath[name]
}

// Get returns the first item with a guid, or nil.
func (l *Listing) Get(guid resource.GUID) *Item {
	if i, ok := l.byGUID[guid]; ok {
		return &l.Items[i]
	}
	if l.State != nil && l.State.Index.Get(guid) != nil {
		return &l.Items[l.State.Index.Get(guid).Position]
	}
	return nil
}

// At returns the item at a path, or nil.
func (l *Listing) At(name string) *Item {
	i, ok := slices.BinarySearchFunc(l.Items[:l.Root.end], name, func(item Item, name string) int { return vfs.ComparePaths(item.Path, name) })
	if !ok {
		return nil
	}
	return &l.Items[i]
}

// Find returns the item that stands for another listing's: the one at its path
// if that has its guid still, or else any with its guid. It may be nil.
func (l *Listing) Find(old *Item) *Item {
	if item := l.At(old.Path); item != nil && item.Ref == old.Ref {
		return item
	}
	return l.Get(old.Ref.GUID)
}
