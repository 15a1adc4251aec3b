package dock

import (
	"image"
	"slices"
)

// A Layout says where the open panels are. It can be stored with encoding/json.
type Layout struct {
	Root     *Node      `json:"root,omitempty"`
	Floating []Floating `json:"floating,omitempty"`
}

// Floating is a window of panels.
type Floating struct {
	Root *Node `json:"root"`
	// X and Y are its corner on the desktop. Width and Height are in points.
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func (f *Floating) corner() *image.Point { return &image.Point{X: f.X, Y: f.Y} }

// A Node is a group of tabs, or else two nodes that share its room.
type Node struct {
	// Tabs holds panels' ids, and Active the one that shows.
	Tabs   []string `json:"tabs,omitempty"`
	Active string   `json:"active,omitempty"`

	// Stacked puts First over Second, and not to its left. Ratio is First's share.
	Stacked bool    `json:"stacked,omitempty"`
	Ratio   float32 `json:"ratio,omitempty"`
	First   *Node   `json:"first,omitempty"`
	Second  *Node   `json:"second,omitempty"`
}

// Tabs returns a group of panels, of which the first shows.
func Tabs(ids ...string) *Node { return &Node{Tabs: ids} }

// Row returns two nodes side by side.
func Row(ratio float32, left, right *Node) *Node {
	return &Node{Ratio: ratio, First: left, Second: right}
}

// Column returns one node over another.
func Column(ratio float32, top, bottom *Node) *Node {
	return &Node{Stacked: true, Ratio: ratio, First: top, Second: bottom}
}

// filter returns a copy with just the panels that keep accepts, and no empty group. It may be nil.
func (n *Node) filter(keep func(id string) bool) *Node {
	if n == nil {
		return nil
	}
	if len(n.Tabs) > 0 {
		group := &Node{Active: n.Active}
		for _, id := range n.Tabs {
			if keep(id) {
				group.Tabs = append(group.Tabs, id)
			}
		}
		if len(group.Tabs) == 0 {
			return nil
		}
		if !slices.Contains(group.Tabs, n.Active) {
			group.Active = group.Tabs[min(max(slices.Index(n.Tabs, n.Active), 0), len(group.Tabs)-1)]
		}
		return group
	}
	first, second := n.First.filter(keep), n.Second.filter(keep)
	if first == nil {
		return second
	}
	if second == nil {
		return first
	}
	ratio := n.Ratio
	if !(ratio > 0 && ratio < 1) {
		ratio = 0.5
	}
	return &Node{Stacked: n.Stacked, Ratio: ratio, First: first, Second: second}
}

// groups returns the groups at and below n, each with its share of n's area.
func (n *Node) groups(share float32, each func(group *Node, share float32)) {
	switch {
	case n == nil:
	case len(n.Tabs) > 0:
		each(n, share)
	default:
		n.First.groups(share*n.Ratio, each)
		n.Second.groups(share*(1-n.Ratio), each)
	}
}

// holding returns the group that holds a panel, or nil.
func (n *Node) holding(id string) (found *Node) {
	n.groups(1, func(group *Node, _ float32) {
		if slices.Contains(group.Tabs, id) {
			found = group
		}
	})
	return found
}

// largest returns the group with the most room, or nil.
func (n *Node) largest() (found *Node) {
	var most float32
	n.groups(1, func(group *Node, share float32) {
		if found == nil || share > most {
			found, most = group, share
		}
	})
	return found
}

// A Side is where a panel goes, beside another or among its tabs.
type Side uint8

// The sides.
const (
	Among Side = iota
	Left
	Right
	Above
	Below
)

// put adds a panel to a group: as its tab number index, or on one side, making the group a split.
func (n *Node) put(id string, side Side, index int) {
	if side == Among {
		n.Tabs, n.Active = slices.Insert(n.Tabs, min(index, len(n.Tabs)), id), id
		return
	}
	old := *n
	*n = Node{Stacked: side >= Above, Ratio: 0.5, First: &old, Second: Tabs(id)}
	if side == Left || side == Above {
		n.First, n.Second = n.Second, n.First
	}
}
