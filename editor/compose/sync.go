package compose

import (
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// Sync makes the tree follow the document. Operations call it; so must whoever undoes, redoes or merges.
func (s *Scene) Sync() {
	draft := s.Document.Draft()
	if draft == s.draft {
		return
	}
	ids, only := draft.Since(s.draft)
	if s.draft = draft; !only {
		s.imported = map[resource.NodeID]resource.Value{}
		for _, m := range draft.Imported().Get("nodes").Members {
			s.imported[resource.NodeID(m.Name)] = m.Value
		}
		ids = slices.AppendSeq(slices.AppendSeq([]resource.NodeID{resource.RootID}, maps.Keys(s.imported)), maps.Keys(s.nodes))
		for _, m := range draft.Header().Properties.Get("nodes").Members {
			ids = append(ids, resource.NodeID(m.Name))
		}
	}
	s.follow(ids)
}

// pass is one sync.
type pass struct {
	*Scene
	out             Change
	changed, moving []*Node
	// census is set where a node began or ceased to exist.
	census bool
	// pruning is set where a node of a placed scene may have been removed or brought back.
	pruning bool
}

func (s *Scene) follow(ids []resource.NodeID) {
	p := pass{Scene: s}
	for _, id := range ids {
		p.resolve(s.node(id))
	}
	p.link()
	p.settle()
	kept := slices.DeleteFunc(slices.Clone(s.selection), func(n *Node) bool { return !n.present })
	lost := s.choose(kept)
	if s.Changed != nil && (p.out.Set != nil || p.out.Gone != nil) {
		s.Changed(p.out)
	}
	if lost && s.Selected != nil {
		s.Selected()
	}
}

// node returns the node with an id, whether or not it exists.
func (s *Scene) node(id resource.NodeID) *Node {
	n := s.nodes[id]
	if n == nil {
		n = &Node{ID: id, scene: s}
		if owner, _, inside := strings.Cut(string(id), "/"); inside {
			n.Owner = s.node(resource.NodeID(owner))
			n.Owner.members = append(n.Owner.members, n)
		}
		s.nodes[id] = n
	}
	return n
}

// resolve reads a node anew, and the nodes of the scene that it places if that is another.
func (p *pass) resolve(n *Node) {
	was := n.own
	n.own = p.draft.Node(n.ID)
	n.stored = p.imported[n.ID].Merge(n.own)
	if !was.Equal(n.own) {
		p.touch(n)
		p.pruning = p.pruning || n.Owner != nil && resource.Removed(was) != resource.Removed(n.own)
	}
	if n.Owner != nil {
		p.take(n, n.inner.ID != "", n.inner.Override(n.stored.With(keyParent, resource.Value{})), n.wants)
		return
	}
	if n.Places = placedBy(n.stored); n.Places.IsZero() {
		delete(p.instances, n)
	} else {
		p.instances[n] = true
	}
	if prefab := p.prefabs[n.Places]; prefab != n.prefab {
		p.instantiate(n, prefab)
	}
	placed, parent := resource.Placed{ID: n.ID, Properties: n.stored}, resource.NodeID(n.stored.Get(keyParent).Text)
	if n.inner.ID != "" {
		placed = n.inner.Override(n.stored)
	}
	if parent == "" {
		parent = resource.RootID
	}
	p.take(n, !n.stored.IsZero() || n.ID == resource.RootID, placed, parent)
}

func (p *pass) instantiate(owner *Node, prefab *Prefab) {
	owner.prefab, owner.inner, p.pruning = prefab, resource.Placed{}, true
	p.touch(owner)
	for _, m := range owner.members {
		m.inner = resource.Placed{}
	}
	var made []*Node
	for i := 0; prefab != nil && i < len(prefab.nodes); i++ {
		n, inner := owner, prefab.nodes[i]
		if i > 0 {
			n = p.node(owner.ID + "/" + inner.ID)
			n.wants, n.rank = made[inner.Parent].ID, i
			p.move(n)
		}
		inner.ID, inner.Scope = n.ID, owner.ID+"/"+inner.Scope
		n.inner, made = inner, append(made, n)
	}
	for _, m := range owner.members {
		p.resolve(m)
	}
}

// take gives a node its properties.
func (p *pass) take(n *Node, exists bool, placed resource.Placed, parent resource.NodeID) {
	if exists == n.exists && parent == n.wants && placed.Scope == n.placed.Scope && placed.Properties.Equal(n.placed.Properties) {
		return
	}
	var stored resource.Node
	_ = resource.Decode(placed.Properties, &stored) // The cook reports a bad field, and the node has those before it.
	removed := stored.Removed && n.ID != resource.RootID
	if exists != n.exists || parent != n.wants || stored.Order != n.order || removed != n.removed {
		p.move(n)
	}
	p.pruning = p.pruning || n.Owner != nil && removed != n.removed
	if exists != n.exists {
		p.census = true
		for _, child := range n.children {
			p.move(child)
		}
	}
	n.exists, n.placed, n.wants, n.order, n.removed = exists, placed, parent, stored.Order, removed
	n.Name, n.Type, n.Hidden, n.matrix = stored.Name, stored.Type, stored.Hidden, nil
	n.Pose = space.Pose{Translation: stored.Translation, Rotation: space.Quat(stored.Rotation).Unit(), Scale: stored.Scale}
	if stored.Matrix != nil {
		n.matrix = new(space.FromMatrix(*stored.Matrix))
	}
	p.touch(n)
}

func (p *pass) touch(n *Node) {
	if !n.changed {
		n.changed, p.changed = true, append(p.changed, n)
	}
}

func (p *pass) move(n *Node) {
	if !n.moving && n.ID != resource.RootID {
		n.moving, p.moving = true, append(p.moving, n)
	}
}

// link puts the nodes that move among their parents' children.
func (p *pass) link() {
	if p.census {
		for n := range p.orphans {
			p.move(n)
		}
	}
	if p.pruning {
		for n := range p.grafts {
			if p.parentOf(n) != n.Parent {
				p.move(n)
			}
		}
	}
	left, arriving := map[*Node]bool{}, map[*Node][]*Node{}
	for _, n := range p.moving {
		if n.Parent != nil {
			left[n.Parent] = true
		}
		delete(p.orphans, n)
		delete(p.grafts, n)
		if n.Parent = nil; n.exists {
			n.Parent = p.parentOf(n)
			arriving[n.Parent] = append(arriving[n.Parent], n)
		}
		p.touch(n)
	}
	for parent := range left {
		parent.children = slices.DeleteFunc(parent.children, func(n *Node) bool { return n.moving })
	}
	for parent, nodes := range arriving {
		slices.SortFunc(nodes, bySibling)
		merged, rest := make([]*Node, 0, len(parent.children)+len(nodes)), parent.children
		for _, n := range nodes {
			i, _ := slices.BinarySearchFunc(rest, n, bySibling)
			merged, rest = append(append(merged, rest[:i]...), n), rest[i:]
		}
		merged = append(merged, rest...)
		parent.children = merged
	}
	for _, n := range p.moving {
		n.moving = false
	}
	p.out.Shape = p.moving != nil
}

// parentOf returns the parent that a node names or, for an orphan, the nearest that is left.
func (p *pass) parentOf(n *Node) *Node {
	for id := n.wants; ; {
		parent := p.nodes[id]
		if parent != nil && parent.Owner != nil && n.Owner == nil {
			p.grafts[n] = true
		}
		if parent != nil && parent.exists && (n.Owner != nil || !p.takenOut(parent)) {
			return parent
		}
		p.orphans[n] = true
		i := strings.LastIndexByte(string(id), '/')
		if i < 0 {
			return p.Root()
		}
		id = id[:i]
	}
}

// takenOut reports whether a node is removed by the scene that it comes from, and not by this one.
func (p *pass) takenOut(n *Node) (out bool) {
	for ; n.Owner != nil; n = p.nodes[n.wants] {
		if n.removed && resource.Removed(n.stored) {
			return false
		}
		out = out || n.removed
	}
	return out
}

// settle works out which nodes are present, and lists the changes.
func (p *pass) settle() {
	// Whether each is reached from the root. Parents that form a loop never are.
	reached := map[*Node]bool{}
	var reach func(n *Node) bool
	reach = func(n *Node) bool {
		is, known := reached[n]
		if !known {
			reached[n] = false
			is = n.ID == resource.RootID || n.exists && !n.removed && reach(n.Parent)
			reached[n] = is
			p.visit(n, is)
		}
		return is
	}
	for i := 0; i < len(p.changed); i++ { //nolint:intrange // The list grows meanwhile.
		reach(p.changed[i])
	}
	for _, n := range p.changed {
		n.changed = false
	}
}

func (p *pass) visit(n *Node, present bool) {
	if present != n.present {
		p.touch(n)
		for _, child := range n.children {
			p.touch(child)
		}
		if n.present, p.out.Shape = present, true; present {
			p.out.New, p.count = append(p.out.New, n), p.count+1
		} else {
			p.out.Gone, p.count = append(p.out.Gone, n), p.count-1
		}
	}
	if present && n.changed {
		p.out.Set = append(p.out.Set, n)
	}
}
