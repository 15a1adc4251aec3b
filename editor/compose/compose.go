// Package compose is a scene as it is being edited: its tree of nodes with all that
// it places, the selection, and the operations on them. It knows no widget.
//
// The document is the only truth. An operation writes what people wrote of some
// nodes as one step of the store's history, and [Scene.Sync] makes the tree follow
// the document, so undo, redo, a merge and a recovery need no code here. Both cost
// what they change and not what the scene holds. The tree is always the one that
// [resource.Expand] makes of the saved file. An operation that fails changes nothing.
//
// A [Scene] belongs to the goroutine of its store. A [Prefab] may be read on any.
package compose

import (
	"maps"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/resource"
)

// Scene is one scene's document, as a tree.
type Scene struct {
	Document *document.Document
	// Registry checks the values that are set.
	Registry *resource.Registry
	// Changed, where set, hears of what a sync changed, and then Selected of another selection.
	Changed  func(Change)
	Selected func()
	// NewID makes the ids of new nodes.
	NewID func() resource.NodeID

	store   *document.Store
	release func()
	// draft is what the tree was last made of.
	draft    *document.Draft
	imported map[resource.NodeID]resource.Value
	prefabs  map[resource.GUID]*Prefab
	// nodes holds all that ever were, so that one which an undo brings back is the same.
	nodes map[resource.NodeID]*Node
	// orphans are the nodes whose parent does not exist, and instances those that place a scene.
	orphans, instances map[*Node]bool
	// grafts are the nodes that were added below a node of a placed scene.
	grafts    map[*Node]bool
	count     int
	selection []*Node
}

// Change is what a sync did to the tree.
type Change struct {
	// Set holds the nodes that are new or differ, each after its parent.
	Set []*Node
	// New holds those among them that were not there before, and Gone the nodes that no longer are.
	New, Gone []*Node
	// Shape is set where any node came, went or took another place.
	Shape bool
}

// Open returns the tree of a scene's document. The scenes that it places stand
// empty until they are supplied, unless they are among prefabs. Close it when done.
func Open(store *document.Store, d *document.Document, registry *resource.Registry, prefabs ...*Prefab) *Scene {
	s := &Scene{
		Document: d, Registry: registry, NewID: resource.NewNodeID, store: store, release: d.Hold(),
		prefabs: map[resource.GUID]*Prefab{}, nodes: map[resource.NodeID]*Node{}, orphans: map[*Node]bool{}, instances: map[*Node]bool{}, grafts: map[*Node]bool{},
	}
	for _, p := range prefabs {
		s.prefabs[p.GUID] = p
	}
	s.Sync()
	return s
}

// Close lets go of the document. Its unsaved changes and its history stay in the store.
func (s *Scene) Close() { s.release() }

// Root returns the node that all others are below.
func (s *Scene) Root() *Node { return s.nodes[resource.RootID] }

// Node returns the node with an id, or nil if that is not in the tree.
func (s *Scene) Node(id resource.NodeID) *Node {
	if n := s.nodes[id]; n != nil && n.present {
		return n
	}
	return nil
}

// Len returns the number of nodes in the tree.
func (s *Scene) Len() int { return s.count }

// Wanted returns the scenes that nodes place and that have not been supplied.
func (s *Scene) Wanted() []resource.GUID {
	wanted := map[resource.GUID]bool{}
	for n := range s.instances {
		if s.prefabs[n.Places] == nil {
			wanted[n.Places] = true
		}
	}
	return slices.Collect(maps.Keys(wanted))
}

// Outdated returns the supplied scenes that were read from any of some others.
func (s *Scene) Outdated(changed []resource.GUID) (list []resource.GUID) {
	for guid, p := range s.prefabs {
		if slices.ContainsFunc(changed, func(g resource.GUID) bool {
			_, used := p.scenes[g]
			return used && g != s.Document.GUID()
		}) {
			list = append(list, guid)
		}
	}
	return list
}

// Supply gives the scenes that nodes place, or newer versions of them.
func (s *Scene) Supply(prefabs ...*Prefab) {
	for _, p := range prefabs {
		s.prefabs[p.GUID] = p
	}
	var ids []resource.NodeID
	for n := range s.instances {
		if n.prefab != s.prefabs[n.Places] {
			ids = append(ids, n.ID)
		}
	}
	s.follow(ids)
}
