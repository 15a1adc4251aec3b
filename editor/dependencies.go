package editor

import (
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// The questions that the dependency view answers.
const (
	askNeeds = iota
	askUsers
	askWhy
)

// dependencies is the panel that shows what the selected asset needs, what needs it, and why it ships.
type dependencies struct {
	*session
	root, bar *ui.Widget
	tabs      []*ui.Button
	tree      *ui.Tree[link]
	empty     *notice

	question int
	chosen   bool
	// The listing and the graph are those of the rows, which outlast a change of the project until its graph is known.
	listing *listing.Listing
	graph   *listing.Graph
	roots   []link
}

// link is a row of the tree. One item may have many, so each has the way to it.
type link struct {
	node depgraph.Node
	way  string
}

func newDependencies(s *session) *dependencies {
	d := &dependencies{session: s, empty: newNotice(), bar: toolbar(ui.Gap(2))}
	for i, name := range []string{"needs", "needed-by", "why"} {
		d.tabs = append(d.tabs, ui.NewButton("", func() {
			d.question, d.chosen = i, true
			d.refresh()
		}, ui.Flat(), ui.Shrink(1), ui.Pad(0, 8), ui.Name(name)))
		d.bar.Add(d.tabs[i])
	}
	d.tree = ui.NewTree(ui.TreeModel[link]{
		Roots:       func() []link { return d.roots },
		Children:    func(l link) []link { return d.links(d.edges(l.node), fmt.Sprint(l.way, "/", l.node)) },
		HasChildren: func(l link) bool { return len(d.edges(l.node)) > 0 },
	}, d.newRow, ui.Grow(1), ui.Name("dependencies"))
	d.tree.OnActivate = func(l link) { s.reveal(&d.listing.Items[l.node]) }
	d.root = ui.Column(ui.Grow(1), d.bar, ui.Column(ui.Grow(1), d.tree, d.empty))
	s.selected.Listen(func([]*listing.Item) { d.refresh() })
	s.ws.Marked.Listen(func(w *workspace.Workspace) {
		if w.Graph != nil && w.Graph != d.graph {
			d.refresh()
		}
	})
	d.refresh()
	return d
}

func (d *dependencies) edges(n depgraph.Node) []depgraph.Node {
	switch d.question {
	case askNeeds:
		return d.graph.Needs.Edges(n)
	case askUsers:
		return d.graph.Users.Edges(n)
	}
	return nil
}

func (d *dependencies) links(nodes []depgraph.Node, way string) []link {
	links := make([]link, len(nodes))
	for i, n := range nodes {
		links[i] = link{n, way}
	}
	return links
}

func distinct(nodes []depgraph.Node) []depgraph.Node {
	return slices.Compact(slices.Sorted(slices.Values(nodes)))
}

func (d *dependencies) refresh() {
	item := d.current()
	d.listing, d.graph, d.roots = d.ws.Listing, d.ws.Graph, nil
	d.bar.SetVisible(item != nil && d.graph != nil)
	switch {
	case item == nil:
		d.empty.say(ui.IconLink, "No dependencies to show", "Select an asset to see what it needs, what needs it, and why it ships.")
	case d.graph == nil:
		d.empty.say(ui.IconLink, "Following references…", "")
	default:
		d.answer(item)
	}
	d.tree.Reload()
}

func (d *dependencies) answer(item *listing.Item) {
	answers := [][]depgraph.Node{distinct(d.graph.Needs.Edges(item.Position)), distinct(d.graph.Users.Edges(item.Position)), d.graph.Shipped.Chain(item.Position)}
	d.tabs[askNeeds].SetText("Needs " + workspace.Digits(int64(len(answers[askNeeds]))))
	d.tabs[askUsers].SetText("Needed by " + workspace.Digits(int64(len(answers[askUsers]))))
	d.tabs[askWhy].SetText(map[bool]string{false: "Why it ships", true: "Does not ship"}[answers[askWhy] == nil])
	// Until people choose a question, the first that has an answer shows.
	if !d.chosen {
		d.question = askNeeds
		for d.question < askWhy && len(answers[d.question]) == 0 {
			d.question++
		}
	}
	for i, tab := range d.tabs {
		tab.SetActive(i == d.question)
	}
	d.roots = d.links(answers[d.question], fmt.Sprint(d.question, item.Position))
	if d.empty.SetVisible(false); len(d.roots) > 0 {
		return
	}
	why := [][2]string{{"It needs nothing else", ""}, {"Nothing needs it", ""}, {"It does not ship", "Use it in something that ships, or add it to the roots in the project settings."}}[d.question]
	d.empty.say(ui.IconLink, why[0], why[1])
}

func (d *dependencies) newRow() (ui.Element, func(link)) {
	arrow := ui.NewIcon(glyphLeadsTo, ui.Size(14, 14), ui.TextColor(ui.Faint))
	icon, name, note := ui.NewIcon("", ui.Size(15, 15)), ui.NewLabel("", ui.Grow(1)), small("", ui.TextColor(ui.Faint))
	row := ui.Row(ui.Gap(6), arrow, icon, name, note)
	return row, func(l link) {
		item := &d.listing.Items[l.node]
		step := 0
		if d.question == askWhy {
			step = slices.Index(d.roots, l)
		}
		arrow.SetVisible(step > 0)
		row.Add(ui.Pad(0, 8, 0, float32(12*min(max(step-1, 0), 8))), ui.Tip(item.Path), ui.Name("link:"+item.Path))
		showType(icon, item.Type)
		name.SetText(item.Name)
		switch note.SetText(kindOf(item)); {
		case l.node == d.graph.Start:
			note.SetText("Start scene")
		case d.graph.Packages[l.node] != "":
			note.SetText("Root of " + d.graph.Packages[l.node])
		}
	}
}
