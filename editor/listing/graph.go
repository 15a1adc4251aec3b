package listing

import (
	"slices"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Graph is the references between a listing's items.
type Graph struct {
	// Needs leads from an item to what it refers to, and Users the other way.
	Needs, Users *depgraph.Graph
	// Shipped is what the roots reach. In a bundle the roots are the start scene
	// and whatever nothing else needs.
	Shipped *depgraph.Reach
	// Packages gives each root's package, in a project.
	Packages map[depgraph.Node]string
	// Start is the scene that plays first, or depgraph.None.
	Start depgraph.Node
}

// Graph returns the references. The first call takes time in proportion to the
// listing, and in a bundle reads every asset's layout.
func (l *Listing) Graph() *Graph { return l.graph() }

func (l *Listing) projectGraph() *Graph {
	all := l.State.Graph()
	g := &Graph{Needs: all.Graph, Users: all.Users(), Shipped: l.State.Shipped(), Packages: map[depgraph.Node]string{}, Start: depgraph.None}
	start, packages, _ := l.State.Roots()
	for _, p := range packages {
		for _, e := range p.Entries {
			if g.Packages[project.NodeOf(e)] == "" {
				g.Packages[project.NodeOf(e)] = p.Name
			}
		}
	}
	if start != nil {
		g.Start = project.NodeOf(start)
	}
	return g
}

func (l *Listing) cookedGraph(c vfs.Catalog, registry *resource.Registry) *Graph {
	exact := make(map[resource.Ref]depgraph.Node, len(l.Items))
	for i := range l.Items {
		exact[l.Items[i].Ref] = depgraph.Node(i)
	}
	g := &Graph{Needs: new(depgraph.Graph), Start: depgraph.None}
	for i := range l.Items {
		var targets []depgraph.Node
		// An asset that cannot be read has no edges, and says why when it is opened.
		layout, _ := Layout(c, l.Items[i].Ref)
		_, edges, _ := registry.Bind("", layout)
		for _, edge := range edges {
			if n, ok := exact[edge.Ref]; ok {
				targets = append(targets, n)
			} else if item := l.Get(edge.GUID); item != nil {
				targets = append(targets, item.Position)
			}
		}
		g.Needs.Add(targets...)
	}
	g.Users = g.Needs.Reverse()
	var roots []depgraph.Node
	if start := l.Get(c.Start()); start != nil {
		g.Start, roots = start.Position, append(roots, start.Position)
	}
	for n := range depgraph.Node(len(l.Items)) {
		if len(g.Users.Edges(n)) == 0 && n != g.Start {
			roots = append(roots, n)
		}
	}
	g.Shipped = g.Needs.Reach(roots...)
	return g
}

// Layout reads the part of a cooked asset that describes it, and not its body.
func Layout(c vfs.Catalog, ref resource.Ref) (resource.Value, error) {
	a, err := vfs.Load(c, ref)
	if err != nil {
		return resource.Value{}, err
	}
	layout, _, err := resource.ReadLayout(a, a.Size)
	return layout, a.Fault(err)
}

// Below returns the items that n needs, at any depth, itself first. It costs no
// more than the answer's size, however large the listing.
func (g *Graph) Below(n depgraph.Node) []depgraph.Node {
	nodes, seen := []depgraph.Node{n}, map[depgraph.Node]bool{n: true}
	for i := 0; i < len(nodes); i++ {
		for _, to := range g.Needs.Edges(nodes[i]) {
			if !seen[to] {
				nodes, seen[to] = append(nodes, to), true
			}
		}
	}
	return nodes
}

// Uses returns the cooked forms of an item that other assets ask for, or its own
// if none does. Only an image has more than one. It may have to work out the graph.
func (l *Listing) Uses(item *Item) (refs []resource.Ref) {
	if item.Entry != nil && project.Fits(item.Type, resource.TypeTexture) {
		for _, n := range l.Graph().Users.Edges(item.Position) {
			for edge := range l.Items[n].Entry.Edges {
				if edge.GUID == item.Ref.GUID {
					refs = append(refs, edge.Ref)
				}
			}
		}
	}
	if slices.SortFunc(refs, resource.Ref.Compare); refs == nil {
		return []resource.Ref{item.Ref}
	}
	return slices.Compact(refs)
}
