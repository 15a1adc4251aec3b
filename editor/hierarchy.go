package editor

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// hierarchy is the panel that shows the open scene's nodes as a tree.
type hierarchy struct {
	*composer
	root    *ui.Widget
	tree    *ui.Tree[*compose.Node]
	filter  *ui.TextField
	nothing *notice
	// found holds the nodes that match the filter, while there is one.
	found []*compose.Node
	// pressed is set while the button is down. The selection waits for it to come
	// up, so that a node can be dragged to a field of the one that is inspected.
	pressed, deferred bool
	// over and side say where what is dragged would go: before the node, into it or after it. marker said so.
	over   *compose.Node
	side   int
	marker *ui.Widget
}

func newHierarchy(c *composer) *hierarchy {
	h := &hierarchy{composer: c, filter: ui.NewTextField("", ui.Grow(1), ui.WithIcon(ui.IconSearch), ui.Name("find-node")), nothing: newNotice(ui.Hidden())}
	h.filter.SetPlaceholder("Find a node")
	h.filter.OnChange = func(string) {
		h.reload()
		h.showSelection()
	}
	h.tree = ui.NewTree(ui.TreeModel[*compose.Node]{Roots: h.roots, Children: h.children}, h.newRow, ui.Grow(1), ui.Name("nodes"), c.keys())
	h.tree.List.Multi = true
	h.tree.OnSelect = func() {
		if h.deferred = h.pressed; !h.deferred {
			h.heedTree()
		}
	}
	h.tree.OnActivate = func(*compose.Node) { c.frameSelection() }
	h.tree.List.OnMenu = func(int) []ui.MenuItem { return c.items(menuScene) }
	h.tree.Add(ui.Preview(ui.PointerDown, func(e *ui.Event) { h.pressed = e.Button == input.ButtonLeft }), ui.Preview(ui.PointerUp, func(*ui.Event) {
		if h.pressed = false; h.deferred {
			h.heedTree()
		} else if len(c.nodes()) > 0 {
			c.picked.Emit(c) // The inspector may have gone over to an asset.
		}
	}), h.takesDrops(func(e *ui.Event) (*compose.Node, int) {
		if n, ok := h.tree.NodeAt(e.Pos); ok {
			return n, 0
		}
		return c.scene.Root(), 0
	}))
	add := ui.NewIconButton(ui.IconPlus, "Add a node (Ctrl+Shift+A)", func() { c.command("Add node…").try() }, ui.Name("add-node"))
	back := ui.NewButton("", c.goBack, ui.WithIcon(ui.IconChevronLeft), ui.Flat(), ui.Name("scene-back"), ui.Margin(0, 8, 2, 8))
	notes := ui.Column(ui.Shrink(0), ui.Pad(0, 8))
	body := ui.Column(ui.Grow(1), ui.Hidden(), toolbar(h.filter, add), back, notes, ui.Column(ui.Grow(1), h.tree, h.nothing))
	h.root = ui.Column(ui.Grow(1), body, c.noScene())

	var conflict [2]bool // Whether there is one, and whether the file is missing.
	note := func() {
		if now := [2]bool{c.scene != nil && c.scene.Document.Conflict(), c.scene != nil && c.scene.Document.Missing()}; now != conflict {
			if notes.Clear(); now[0] {
				notes.Add(c.conflictBanner(c.scene.Document))
			}
			conflict = now
		}
	}
	c.ws.Edited.Listen(func([]*document.Document) { note() })
	c.ws.Listed.Listen(func(*workspace.Workspace) { h.tree.List.Refresh() })
	c.opened.Listen(func(*composer) {
		body.SetVisible(c.scene != nil)
		if back.SetVisible(len(c.trail) > 0); len(c.trail) > 0 {
			if item := c.ws.Listing.Get(c.trail[len(c.trail)-1]); item != nil {
				back.SetText("Back to " + item.Name)
			}
		}
		h.filter.SetText("")
		h.tree.Collapse()
		if h.reload(); c.scene != nil {
			h.tree.Expand(c.scene.Root(), true)
		}
		conflict = [2]bool{}
		notes.Clear()
		note()
	})
	c.changed.Listen(func(change compose.Change) {
		if h.tree.List.Refresh(); change.Shape {
			h.reload()
			h.showSelection()
		}
	})
	c.picked.Listen(func(*composer) { h.showSelection() })
	return h
}

func (h *hierarchy) filtered() bool { return h.filter.Text() != "" }

func (h *hierarchy) roots() []*compose.Node {
	if h.scene == nil || h.filtered() {
		return h.found
	}
	return []*compose.Node{h.scene.Root()}
}

func (h *hierarchy) children(n *compose.Node) []*compose.Node {
	if h.filtered() {
		return nil
	}
	return n.Children()
}

func (h *hierarchy) reload() {
	if h.found = nil; h.scene != nil && h.filtered() {
		word := strings.ToLower(h.filter.Text())
		for n := range h.scene.Root().Tree() {
			if strings.Contains(strings.ToLower(n.Title()), word) || n.Has(word) {
				h.found = append(h.found, n)
			}
		}
	}
	if h.nothing.SetVisible(false); h.filtered() && h.found == nil {
		h.nothing.say(ui.IconSearch, "No node matches", "Type part of a name, or a component.")
	}
	h.tree.Reload()
}

func (h *hierarchy) heedTree() {
	if h.deferred = false; h.scene != nil {
		h.scene.Select(h.tree.Selected()...)
	}
}

// showSelection selects in the tree what is selected in the scene, and unfolds the way to it.
func (h *hierarchy) showSelection() {
	shown := h.tree.Selected()
	if len(shown) == len(h.nodes()) && !slices.ContainsFunc(shown, func(n *compose.Node) bool { return !n.Selected() }) {
		return
	}
	var above []*compose.Node
	for _, n := range h.nodes() {
		for n = n.Parent; n != nil; n = n.Parent {
			if !h.tree.Expanded(n) {
				above = append(above, n)
			}
		}
	}
	h.tree.ExpandAll(above...)
	h.tree.Select(h.nodes()...)
}

func (h *hierarchy) newRow() (ui.Element, func(*compose.Node)) {
	var node *compose.Node
	icon, name := ui.NewIcon("", ui.Size(15, 15), ui.Shrink(0)), ui.NewLabel("", ui.Grow(1))
	overridden := ui.Column(ui.Size(7, 7), ui.Shrink(0), ui.Radius(4), ui.Background(ui.Accent), ui.Name("overridden"), ui.Tip("It has overrides"))
	eye := ui.NewIcon("", ui.Size(22, 22), ui.Pad(4), ui.Shrink(0), ui.TextColor(ui.Muted), ui.Name("eye"), ui.Tip("Hide or show (H)"),
		ui.On(ui.PointerDown, (*ui.Event).Accept), ui.On(ui.Click, func(e *ui.Event) {
			e.Accept()
			h.log.Fail(h.scene.SetHidden([]*compose.Node{node}, !node.Hidden))
		}))
	row := ui.Row(ui.Gap(6), ui.Pad(0, 4, 0, 0), icon, name, overridden, eye)
	showEye := func(hovered bool) {
		if eye.SetGlyph(""); node.Hidden {
			eye.SetGlyph(glyphHidden)
		} else if hovered {
			eye.SetGlyph(ui.IconEye)
		}
	}
	row.Add(ui.On(ui.PointerEnter, func(*ui.Event) { showEye(true) }), ui.On(ui.PointerLeave, func(*ui.Event) { showEye(false) }),
		ui.Draggable(func() (draggedNodes, string, bool) {
			nodes := h.tree.Selected()
			if !slices.Contains(nodes, node) {
				nodes = []*compose.Node{node}
			}
			return draggedNodes{nodes}, describeNodes(nodes), true
		}),
		ui.On(ui.DragEnd, func(*ui.Event) {
			h.pressed, h.deferred = false, false
			h.showSelection()
		}),
		h.takesDrops(func(e *ui.Event) (*compose.Node, int) {
			switch share := (e.Pos.Y - row.Rect().Y) / row.Rect().H; {
			case node.Parent == nil || h.filtered():
			case share < 0.27:
				return node, -1
			case share > 0.73:
				return node, 1
			}
			return node, 0
		}),
		ui.OnPaintOver(func(p *ui.Painter) {
			switch r := p.Bounds(); {
			case h.over != node:
			case h.side == 0:
				p.Outline(ui.Rect{X: -3, W: r.W + 3, H: r.H}, 4, 1.5, ui.Accent)
			default:
				p.RoundRect(ui.Rect{Y: float32(h.side+1)/2*r.H - 1, W: r.W, H: 2}, 1, ui.Accent)
			}
		}))
	return row, func(n *compose.Node) {
		node = n
		glyph, ink := lookOfNode(n)
		title := n.Title()
		if n.Parent == nil && n.Name == "" {
			title = h.name()
		}
		if row.SetTip(""); n.Fault() != nil {
			glyph, ink = ui.IconWarning, h.ui.Theme().Colors[ui.Warning]
			row.SetTip("The scene that it places cannot be read: see the console")
		} else if n.Orphan() {
			glyph, ink = ui.IconWarning, h.ui.Theme().Colors[ui.Warning]
			row.SetTip("Its parent is gone: restore that, or move this node")
		}
		_, visible := h.scenery.Stands(n)
		switch {
		case !visible:
			name.SetColor(ui.Faint)
			ink = ink.Fade(0.45)
		case n.Owner != nil:
			name.SetColor(ui.Muted)
		default:
			name.SetColor(nil)
		}
		icon.SetGlyph(glyph)
		icon.SetColor(ink)
		name.SetText(title)
		row.SetName("node:" + title)
		overridden.SetVisible(n.Overridden())
		showEye(row.Hovered())
	}
}

// takesDrops lets nodes and assets be dropped where locate says.
func (h *hierarchy) takesDrops(locate func(*ui.Event) (*compose.Node, int)) ui.Option {
	mark := func(e *ui.Event, n *compose.Node, side int, ok bool) bool {
		if h.marker, h.over, h.side = e.Current, n, side; !ok {
			h.over = nil
		}
		h.tree.Redraw()
		return ok
	}
	// seat returns the parent and the next sibling that a place means. Just after an unfolded node is its first child.
	seat := func(n *compose.Node, side int) (parent, before *compose.Node) {
		switch children := n.Children(); {
		case side == 0:
			return n, nil
		case side < 0:
			return n.Parent, n
		case h.tree.Expanded(n) && len(children) > 0:
			return n, children[0]
		case n.Index()+1 < len(n.Parent.Children()):
			return n.Parent, n.Parent.Children()[n.Index()+1]
		}
		return n.Parent, nil
	}
	return ui.Parts(
		ui.DropZone(func(d draggedNodes, e *ui.Event) bool {
			n, side := locate(e)
			parent, _ := seat(n, side)
			// Dropping a part of an instance where it cannot go says why.
			return mark(e, n, side, !slices.ContainsFunc(d.nodes, func(n *compose.Node) bool { return n.Holds(parent) }))
		}, func(d draggedNodes, e *ui.Event) {
			parent, before := seat(locate(e))
			h.log.Fail(h.scene.Move(d.nodes, parent, before))
			h.scene.Select(d.nodes...)
		}),
		ui.DropZone(func(d dragged, e *ui.Event) bool {
			n, _ := locate(e)
			return mark(e, n, 0, h.placeable(d))
		}, func(d dragged, e *ui.Event) {
			n, _ := locate(e)
			h.place(d.item, n, n.World().Origin())
			h.tree.Focus()
		}),
		ui.On(ui.DragLeave, func(e *ui.Event) {
			if e.Current == h.marker {
				mark(e, nil, 0, false)
			}
		}))
}
