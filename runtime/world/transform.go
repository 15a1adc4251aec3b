package world

import "github.com/gibbon-engine/gibbon/render/space"

// Changing a node marks its subtree stale, and stops at what already is. Reading a
// global transform mends the chain above it, and Flush mends the rest. So a frame
// costs in proportion to what moved.

// touch marks a subtree stale.
func (w *World) touch(top int32) {
	for slot := top; ; {
		was := w.flags[slot]
		if w.flags[slot] |= stale | listed; was&listed == 0 {
			w.moved = append(w.moved, slot)
		}
		if slot = w.after(slot, top, was&stale == 0); slot == none {
			return
		}
	}
}

// refresh brings a node's global transform and visibility up to date.
func (w *World) refresh(slot int32) {
	chain := w.chain[:0]
	for ; slot != 0 && w.flags[slot]&stale != 0; slot = w.links[slot].parent {
		chain = append(chain, slot)
	}
	for i := len(chain) - 1; i >= 0; i-- {
		parent := slot
		slot = chain[i]
		t, f := &w.global[slot], w.flags[slot]&^(stale|concealed)
		if t.Place(&w.global[parent], &w.local[slot]); f&sheared != 0 {
			*t = t.Mul(*w.facts[slot].stored.Matrix)
		}
		if f&hidden != 0 || w.flags[parent]&concealed != 0 {
			f |= concealed
		}
		w.flags[slot] = f
	}
	w.chain = chain
}

// OnMoved has a function called by [World.Flush] for each node that is new, or
// whose global transform or visibility may have changed, since the last one.
func (w *World) OnMoved(observer func(Node)) { w.onMoved = append(w.onMoved, observer) }

// Flush brings all global transforms up to date, and tells the observers. The end
// of a frame does so; a system that needs it sooner may call it too.
func (w *World) Flush() {
	for i := 0; i < len(w.moved); i++ { //nolint:intrange // The list grows meanwhile.
		slot := w.moved[i]
		if w.flags[slot] &^= listed; w.flags[slot]&vacant != 0 {
			continue
		}
		w.refresh(slot)
		for _, observer := range w.onMoved {
			observer(w.node(slot))
		}
	}
	w.moved = w.moved[:0]
}

// edit returns the local pose for changing, or nil for the root and a node that is gone.
func (n Node) edit() *space.Pose {
	if !n.Alive() || n.slot == 0 {
		return nil
	}
	if n.w.flags[n.slot]&stale == 0 {
		n.w.touch(n.slot)
	}
	return &n.w.local[n.slot]
}

// Pose returns the node's place relative to its parent.
func (n Node) Pose() space.Pose {
	if !n.Alive() {
		return space.Rest()
	}
	return n.w.local[n.slot]
}

// SetPose places the node relative to its parent.
func (n Node) SetPose(pose space.Pose) {
	if p := n.edit(); p != nil {
		*p = pose
	}
}

// Translation returns the node's position relative to its parent.
func (n Node) Translation() space.Vec { return n.Pose().Translation }

// Rotation returns the node's rotation relative to its parent.
func (n Node) Rotation() space.Quat { return n.Pose().Rotation }

// Scale returns the node's scale relative to its parent.
func (n Node) Scale() space.Vec { return n.Pose().Scale }

// SetTranslation moves the node.
func (n Node) SetTranslation(v space.Vec) {
	if p := n.edit(); p != nil {
		p.Translation[0], p.Translation[1], p.Translation[2] = v[0], v[1], v[2] // A wider load would wait for the stores that made v.
	}
}

// SetRotation turns the node.
func (n Node) SetRotation(q space.Quat) {
	if p := n.edit(); p != nil {
		p.Rotation = q
	}
}

// SetScale scales the node.
func (n Node) SetScale(v space.Vec) {
	if p := n.edit(); p != nil {
		p.Scale = v
	}
}

// World returns the transform from the node's space to the world's. It is never out of date.
func (n Node) World() space.Transform {
	if !n.Alive() {
		return space.Identity()
	}
	if n.w.flags[n.slot]&stale != 0 {
		n.w.refresh(n.slot)
	}
	return n.w.global[n.slot]
}

// SetWorld gives the node the pose that comes nearest to a transform into the world's space.
func (n Node) SetWorld(t space.Transform) {
	if t = n.Parent().World().Inverse().Mul(t); n.stored().Matrix != nil {
		t = t.Mul(n.stored().Matrix.Inverse())
	}
	n.SetPose(t.Pose())
}

// Hidden reports whether the node itself is hidden.
func (n Node) Hidden() bool { return n.Alive() && n.w.flags[n.slot]&hidden != 0 }

// SetHidden hides or shows the node and all below it. Its components still run.
func (n Node) SetHidden(hide bool) {
	if hide != n.Hidden() && n.edit() != nil {
		n.w.flags[n.slot] ^= hidden
	}
}

// Visible reports whether the node exists, and neither it nor an ancestor is hidden.
func (n Node) Visible() bool {
	if !n.Alive() {
		return false
	}
	n.w.refresh(n.slot)
	return n.w.flags[n.slot]&concealed == 0
}
