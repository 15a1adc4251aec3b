package compose

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// The properties that operations know.
const (
	keyName        = "name"
	keyType        = "type"
	keyParent      = "parent"
	keyOrder       = "order"
	keyScene       = "scene"
	keyRemoved     = "removed"
	keyHidden      = "hidden"
	keyTranslation = "translation"
	keyRotation    = "rotation"
	keyScale       = "scale"
	keyMatrix      = "matrix"
	keyComponents  = "components"
	keyRef         = "$ref"
)

// Node is one node of the tree. Its fields are for reading, and follow the document.
type Node struct {
	ID resource.NodeID
	// Parent is nil for the root.
	Parent     *Node
	Name, Type string
	Hidden     bool
	Pose       space.Pose
	// Places is the scene that this scene's file has the node place, or zero.
	Places resource.GUID
	// Owner, for a node that comes from a placed scene, is the node that places it.
	Owner *Node

	scene  *Scene
	placed resource.Placed
	// own is what people wrote, and stored that over what was imported.
	own, stored resource.Value
	// inner is the node as its placed scene has it, and rank its position in that.
	inner resource.Placed
	rank  int
	// wants is the parent that it names.
	wants  resource.NodeID
	order  int
	matrix *space.Transform
	prefab *Prefab
	// members holds, of a node without an owner, those whose ids start with its own.
	members []*Node
	// children is in order, with the removed ones last.
	children []*Node
	// A node exists if the files have it, and is present unless it or an ancestor is removed.
	exists, removed, present, selected bool
	// changed and moving last for one sync.
	changed, moving bool
}

// Present reports whether the node is in the tree. One that was deleted comes back with an undo.
func (n *Node) Present() bool { return n != nil && n.present }

// Selected reports whether the node is in the selection.
func (n *Node) Selected() bool { return n.selected }

// Title returns its name or, for want of one, what it is.
func (n *Node) Title() string { return cmp.Or(n.Name, n.Type, "Node") }

// Children returns the nodes just below, in order. The slice is good until the next sync.
func (n *Node) Children() []*Node {
	return n.children[:sort.Search(len(n.children), func(i int) bool { return n.children[i].removed })]
}

// Index returns the node's position among its siblings.
func (n *Node) Index() int {
	if n.Parent == nil {
		return 0
	}
	i, _ := slices.BinarySearchFunc(n.Parent.children, n, bySibling)
	return i
}

// bySibling orders nodes as [resource.Expand] does.
func bySibling(a, b *Node) int {
	if a.removed != b.removed {
		return map[bool]int{true: 1, false: -1}[a.removed]
	}
	if a.order != b.order {
		return cmp.Compare(a.order, b.order)
	}
	return cmp.Or(strings.Compare(a.tie(), b.tie()), a.rank-b.rank)
}

func (n *Node) tie() string {
	if id := cmp.Or(n.Owner, n).ID; id != resource.RootID {
		return string(id)
	}
	return ""
}

// Tree yields the node and all below it, depth first.
func (n *Node) Tree() iter.Seq[*Node] { return n.walk((*Node).Children) }

// all is Tree with the nodes that are removed.
func (n *Node) all() iter.Seq[*Node] { return n.walk(func(n *Node) []*Node { return n.children }) }

func (n *Node) walk(children func(*Node) []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for stack := [][]*Node{{n}}; len(stack) > 0; {
			rest := &stack[len(stack)-1]
			if len(*rest) == 0 {
				stack = stack[:len(stack)-1]
				continue
			}
			next := (*rest)[0]
			if *rest = (*rest)[1:]; !yield(next) {
				return
			}
			stack = append(stack, children(next))
		}
	}
}

// Holds reports whether another node is this one or lies below it.
func (n *Node) Holds(other *Node) bool {
	for other.Present() && other != n {
		other = other.Parent
	}
	return other == n
}

// Local returns the transform from the node's space to its parent's.
func (n *Node) Local() space.Transform {
	if n.matrix != nil {
		return n.Pose.Transform().Mul(*n.matrix)
	}
	return n.Pose.Transform()
}

// World returns the transform from the node's space to the scene's. For nil it changes nothing.
func (n *Node) World() space.Transform {
	t := space.Identity()
	for ; n.Present(); n = n.Parent {
		t = n.Local().Mul(t)
	}
	return t
}

// Placed returns the node as a world takes it.
func (n *Node) Placed() resource.Placed { return n.placed }

// Values returns all its properties, with other nodes named by their ids in this scene.
func (n *Node) Values() resource.Value { return outward(n.placed) }

func outward(p resource.Placed) resource.Value {
	if p.Scope == "" {
		return resource.OpenNode(p.Properties)
	}
	return resource.OpenNode(p.Properties).RemapNodes(func(id resource.NodeID) resource.NodeID { return resource.Resolve(p.Scope, id) })
}

// Own returns the properties that people wrote in this scene's file.
func (n *Node) Own() resource.Value { return resource.OpenNode(n.own) }

// base returns the values that lie below its own.
func (n *Node) base() resource.Value { return outward(n.inner).Merge(n.scene.imported[n.ID]) }

// Inherits reports whether the node comes from an import or a placed scene, so that its own values are overrides.
func (n *Node) Inherits() bool { return !n.Places.IsZero() || n.given() }

// given reports whether the node would be there without what people wrote.
func (n *Node) given() bool { return n.Owner != nil || !n.scene.imported[n.ID].IsZero() }

// IsOverride reports whether a value of its own for a property overrides another.
// The name and the place of an instance are just where it stands.
func (n *Node) IsOverride(key string) bool {
	return n.given() || n.Inherits() && !slices.Contains([]string{keyName, keyParent, keyOrder, keyScene, keyTranslation, keyRotation, keyScale, keyMatrix}, key)
}

// Overridden reports whether it has an override. For an instance, those of its scene's nodes count.
func (n *Node) Overridden() bool {
	return slices.ContainsFunc(n.Own().Members, func(m resource.Member) bool { return n.IsOverride(m.Name) }) ||
		slices.ContainsFunc(n.members, func(m *Node) bool { return m.exists && len(m.Own().Members) > 0 })
}

// Source returns the scene that the node places or comes from, which Open Scene opens, or zero.
func (n *Node) Source() resource.GUID {
	if inner := placedBy(n.inner.Properties); n.Owner != nil && !inner.IsZero() {
		return inner
	}
	return cmp.Or(n.Owner, n).Places
}

// Unread reports whether the node places a scene that has not been supplied.
func (n *Node) Unread() bool { return n.prefab == nil && !n.Places.IsZero() }

// Orphan reports whether the parent that the node names is gone, so that it hangs from the nearest that is left.
func (n *Node) Orphan() bool {
	return n.Parent != nil && n.Parent.ID != n.wants && !n.Parent.Unread() && n.Parent.Fault() == nil
}

// Fault returns why the scene that the node places stands empty, or nil.
func (n *Node) Fault() error {
	if n.prefab == nil {
		return nil
	}
	return n.prefab.Err
}

// Components returns the names of its components, its type first.
func (n *Node) Components() (names []string) {
	if n.Type != "" {
		names = append(names, n.Type)
	}
	for _, m := range n.placed.Properties.Get(keyComponents).Members {
		if m.Value.Kind != resource.Null {
			names = append(names, m.Name)
		}
	}
	return names
}

// Has reports whether the node has a component, as its type or in its list.
func (n *Node) Has(component string) bool {
	return n.Type == component || n.placed.Properties.Get(keyComponents, component).Kind == resource.Object
}

// Keys returns the path to a component's properties and on through rest. Those of the node's type stand beside its own.
func (n *Node) Keys(component string, rest ...string) []string {
	if n.Type == component {
		return rest
	}
	return append([]string{keyComponents, component}, rest...)
}
