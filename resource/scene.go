package resource

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// NodeID names a node for life within its scene. Ids joined by slashes reach
// into placed scenes: "a/b" is node b of the scene that node a places.
type NodeID string

// RootID is the id of every scene's root.
const RootID NodeID = "root"

// NewNodeID returns a random id, so that ids made on two branches do not clash.
func NewNodeID() NodeID { return NewGUID().NodeID() }

// NodeID shortens a guid to 48 bits, which is plenty within one scene.
func (g GUID) NodeID() NodeID { return NodeID(g.String()[:12]) }

const (
	nodesKey = "nodes"
	sceneKey = "scene"
	nodeKey  = "$node"

	removedKey = "removed"
)

// Scene is a tree of nodes. It has no payload, and is cooked as its properties.
// Placed scenes stay references; [Expand] reads them in.
type Scene struct {
	Nodes Nodes
	// Animations are the clips that move these nodes.
	Animations []Ref `gibbon:",asset=animation"`
	// Variants names the material variants that its meshes have.
	Variants []string
	Extras   Value
}

// Nodes holds each node's properties: a [Node], or a [Typed] one.
// An id with a slash holds the differences from a node of a placed scene.
type Nodes map[NodeID]Value

// Components holds a node's components by the name of their type.
type Components map[string]Value

// Node is what all nodes have. Start from Default[Node]().
type Node struct {
	Name string
	Type string
	// Parent is the root where empty. It may be a node of a placed scene.
	Parent NodeID
	// Order sorts siblings; ties go by id.
	Order int
	// Scene makes this node the root of that scene, with the properties given
	// here laid over that root's.
	Scene Ref `gibbon:",asset=scene"`
	// Removed takes an imported or placed node out, with all below it.
	Removed bool
	// Hidden keeps the node, and all below it, from being drawn.
	Hidden bool

	Translation [3]float32
	Rotation    [4]float32 `gibbon:",default=0 0 0 1"`
	Scale       [3]float32 `gibbon:",default=1 1 1"`
	// Matrix, column-major, applies before the three above. It is set only for
	// a transform that they cannot express.
	Matrix *[16]float32

	Components Components
	// Signals holds the node's connections, each under a name that is only there
	// for a scene that places this one to change it by.
	Signals map[string]Connection
	Extras  Value
}

// Typed is a node whose Type names T. The properties of T stand beside the node's.
type Typed[T any] struct {
	Node
	Own T `gibbon:",inline"`
}

// Validate applies the rules of T.
func (n *Typed[T]) Validate() error {
	if validator, ok := any(&n.Own).(Validator); ok {
		return validator.Validate()
	}
	return nil
}

// NodeRef refers to a node, as the scene in whose file it stands knows it. It is
// stored as {"$node": "ID"}.
type NodeRef struct {
	ID NodeID `gibbon:"$node"`
}

// Connection has a node told of another's signal.
type Connection struct {
	// Signal is the name that the sender emits.
	Signal string
	// To is the receiver; without it, that is the sender.
	To NodeRef
	// Call is what the receiver is asked to do.
	Call string
	// Argument, if given, replaces the signal's text.
	Argument string
}

// parentOf returns the parent that a node's properties name.
func parentOf(node Value) NodeID {
	if parent := node.Get("parent").Text; parent != "" {
		return NodeID(parent)
	}
	return RootID
}

// Validate refuses parents that form a loop. A parent that is gone is no error:
// see [Orphan].
func (s *Scene) Validate() error {
	if root := s.Nodes[RootID]; root.Get("parent").Text != "" {
		return errors.New("the root node cannot have a parent")
	}
	if _, ok := s.Nodes[""]; ok {
		return errors.New("a node's id cannot be empty")
	}
	var below []NodeID
	for id, node := range s.Nodes {
		if parentOf(node) != RootID {
			below = append(below, id)
		}
	}
	slices.Sort(below)
	walk := make(map[NodeID]NodeID, len(below))
	for _, start := range below {
		id := start
		for id != RootID && walk[id] == "" {
			walk[id] = start
			owner, _, _ := strings.Cut(string(parentOf(s.Nodes[id])), "/")
			id = NodeID(owner)
		}
		if id != RootID && walk[id] == start {
			return fmt.Errorf("node %q is its own ancestor", id)
		}
	}
	return nil
}
