package debug

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// nodes is the panel of the tree, with the selected node's properties as they are now.
type nodes struct {
	session  *player.Session
	root     *ui.Widget
	tree     *ui.Tree[world.Node]
	title    *ui.Label
	list     *ui.List
	selected world.Node
	lines    []property
	outlined []world.Node
	// seen has the roots that have been unfolded once.
	seen []world.Node
}

func newNodes(s *player.Session) *nodes {
	v := &nodes{session: s, title: ui.NewLabel("", ui.Bold(), ui.Shrink(0), ui.Pad(8, 12, 4), ui.Name("selected"))}
	children := func(n world.Node) []world.Node { return slices.Collect(n.Children()) }
	v.tree = ui.NewTree(ui.TreeModel[world.Node]{
		Roots: func() []world.Node { return children(s.World.Root()) }, Children: children,
		HasChildren: func(n world.Node) bool { return n.FirstChild().Alive() },
	}, nodeRow, ui.Grow(1), ui.TextSize(12), ui.Margin(0, 4))
	v.tree.OnSelect = v.show
	v.list = ui.NewList(19, v.propertyRow, ui.Grow(1), ui.TextSize(12), ui.Margin(0, 4, 6), ui.Name("properties"))
	v.root = ui.Column(card(), ui.Width(310), ui.AlignSelf(flex.Stretch), ui.Clip(),
		ui.Row(ui.Pad(10, 12, 4), ui.Shrink(0), heading("NODES")), v.tree, ui.Divider(), v.title, v.list)
	return v
}

func nameOf(n world.Node) string {
	id := string(n.ID())
	return cmp.Or(n.Name(), id[strings.LastIndexByte(id, '/')+1:], "node")
}

func nodeRow() (ui.Element, func(world.Node)) {
	name, kinds := ui.NewLabel("", ui.MinWidth(30)), ui.NewLabel("", ui.Grow(1), ui.TextSize(11), ui.TextColor(ui.Faint), ui.TextAlign(flex.End))
	row := ui.Row(ui.Grow(1), ui.Gap(8), ui.Pad(0, 6, 0, 0), name, kinds)
	return row, func(n world.Node) {
		var names []string
		for typ := range n.Components() {
			if names = append(names, typ.Name); typ.Name == resource.NodeScript {
				names[len(names)-1] = world.Get[script.Script](n).Class
			}
		}
		row.SetName("node:" + nameOf(n))
		name.SetText(nameOf(n))
		kinds.SetText(strings.Join(names, ", "))
		if name.SetColor(nil); !n.Visible() {
			name.SetColor(ui.Faint)
		}
	}
}

func (v *nodes) propertyRow() (ui.Element, func(int)) {
	name, value := ui.NewLabel("", ui.Width(104), ui.Shrink(0)), ui.NewLabel("", ui.Grow(1))
	return ui.Row(ui.Gap(6), ui.Pad(0, 8), name, value), func(i int) {
		line := v.lines[i]
		name.SetText(line.name)
		value.SetText(line.value)
		value.SetName("value:" + line.name)
		if name.Add(ui.Weight(line.heading)).SetColor(ui.Muted); line.heading {
			name.SetColor(ui.Accent)
		}
	}
}

func (v *nodes) show() {
	v.seen = slices.DeleteFunc(v.seen, func(n world.Node) bool { return !n.Alive() })
	if first := v.session.World.Root().FirstChild(); !slices.Contains(v.seen, first) {
		v.seen = append(v.seen, first)
		v.tree.Reload()
		v.tree.Expand(first, true)
	}
	v.tree.Reload()
	if v.selected = (world.Node{}); len(v.tree.Selected()) > 0 {
		v.selected = v.tree.Selected()[0]
	}
	v.highlight(true)
	v.title.SetText("Select a node to watch it")
	if v.lines = nil; v.selected.Alive() {
		v.title.SetText(nameOf(v.selected))
		v.lines = properties(v.selected)
	}
	v.list.SetCount(len(v.lines))
}

// highlight outlines the meshes at and below the selected node, or none.
func (v *nodes) highlight(on bool) {
	mark := func(n world.Node, selected bool) {
		if m := world.Get[stage.Mesh](n); m != nil && m.Selected != selected {
			m.Selected = selected
			if world.Changed[stage.Mesh](n); selected {
				v.outlined = append(v.outlined, n)
			}
		}
	}
	on = on && v.selected.Alive()
	v.outlined = slices.DeleteFunc(v.outlined, func(n world.Node) bool {
		kept := on && v.selected.Holds(n)
		if !kept {
			mark(n, false)
		}
		return !kept
	})
	if on {
		for n := range v.selected.Tree() {
			mark(n, true)
		}
	}
}
