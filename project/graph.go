package project

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Graph is the references between a project's resources. A node is a position
// in Index.Entries.
type Graph struct {
	*depgraph.Graph
	// Users returns the graph turned round.
	Users func() *depgraph.Graph
	// Faults are the references that lead nowhere or to the wrong type.
	Faults []Fault

	state  *State
	placed depgraph.Graph
}

// Fault is a reference that cannot be followed.
type Fault struct {
	From *vfs.Entry
	Edge resource.Edge
	// To is what has the guid, or nil.
	To *vfs.Entry
	// unread is a file of the wanted type whose guid cannot be read, and so may be the one meant.
	unread *vfs.Entry
}

// Diagnostic explains the fault.
func (f Fault) Diagnostic() diag.Diagnostic {
	if f.To != nil {
		return diag.Errorf("ref.type", "it refers to %s, of the type %s, where it needs the type %s", f.To.Path, f.To.Type, f.Edge.Type).
			In(f.From.Path).Fix("change the reference; `gibbon ls --type %s` lists what would do", f.Edge.Type)
	}
	if f.Edge.Name != "" {
		return f.unnamed()
	}
	if f.unread != nil { // One typing error would otherwise hide among the errors of all its users.
		return f.unread.Problem()
	}
	what := strings.TrimSpace(f.Edge.Type + " " + f.Edge.GUID.String())
	d := diag.Errorf("ref.dangling", "it refers to %s, which is not in the project", what).In(f.From.Path)
	if source := f.From.Source().Path; source != "" && !f.From.Edited() {
		return d.Fix("restore that resource, or import %s again", source)
	}
	return d.Fix("restore that resource, or change the reference")
}

// unread returns a resource file whose guid cannot be read, for each type that the names of such files give.
func (s *State) unread() map[string]*vfs.Entry {
	files := map[string]*vfs.Entry{}
	for i := range s.Index.Entries {
		if e := &s.Index.Entries[i]; e.Broken() && e.GUID.IsZero() && resource.IsFile(e.Path) {
			if ending := path.Ext(strings.TrimSuffix(e.Path, path.Ext(e.Path))); ending != "" {
				files[ending[1:]] = e
			}
		}
	}
	return files
}

// Graph returns the project's graph.
func (s *State) Graph() *Graph { return s.graph() }

func (s *State) buildGraph() *Graph {
	g := &Graph{Graph: new(depgraph.Graph), state: s}
	g.Users = sync.OnceValue(g.Reverse)
	unread := sync.OnceValue(s.unread)
	var targets, placed []depgraph.Node
	for i := range s.Index.Entries {
		from := &s.Index.Entries[i]
		targets, placed = targets[:0], placed[:0]
		for edge := range from.Edges {
			to := s.Index.Get(edge.GUID)
			if to == nil || !Fits(to.Type, edge.Type) {
				g.Faults = append(g.Faults, Fault{From: from, Edge: edge, To: to, unread: unread()[edge.Type]})
			}
			if to != nil {
				if targets = append(targets, NodeOf(to)); edge.Placed {
					placed = append(placed, NodeOf(to))
				}
			}
		}
		if from.Text() || from.Named() { // Their edges to one file need not be neighbours.
			slices.Sort(targets)
		}
		g.Add(slices.Compact(targets)...)
		g.placed.Add(placed...)
	}
	return g
}

// Fits reports whether a resource of one type can stand where another is wanted.
func Fits(have, want string) bool {
	return resource.Fits(have, want)
}

// NodeOf returns an entry's node.
func NodeOf(e *vfs.Entry) depgraph.Node { return depgraph.Node(e.Position) }

// Entries returns the resources of nodes.
func (g *Graph) Entries(nodes []depgraph.Node) []*vfs.Entry {
	entries := make([]*vfs.Entry, len(nodes))
	for i, n := range nodes {
		entries[i] = &g.state.Index.Entries[n]
	}
	return entries
}

// From returns what entries lead to.
func (g *Graph) From(entries ...*vfs.Entry) *depgraph.Reach { return g.Reach(nodesOf(entries)...) }

func nodesOf(entries []*vfs.Entry) []depgraph.Node {
	nodes := make([]depgraph.Node, len(entries))
	for i, e := range entries {
		nodes[i] = NodeOf(e)
	}
	return nodes
}

// Loop is scenes that are placed inside one another. It ends where it began.
type Loop []*vfs.Entry

// Diagnostic gives the chain.
func (l Loop) Diagnostic() diag.Diagnostic {
	return diag.Errorf("scene.cycle", "the scene is placed inside itself: %s", Chain(l)).In(l[0].Path).Fix("remove one of those nodes")
}

// Loops returns the cycles between scene instances. Other references may loop freely.
func (g *Graph) Loops() (loops []Loop) {
	for _, cycle := range g.placed.Cycles() {
		loops = append(loops, g.Entries(cycle))
	}
	return loops
}

// Chain writes a chain of references on one line.
func Chain(entries []*vfs.Entry) string {
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.Path
	}
	return strings.Join(paths, " -> ")
}

// Roots is what one package ships for its own sake.
type Roots struct {
	Package
	Entries []*vfs.Entry
}

// Roots returns the start scene, or nil, and the roots of each package, the base
// first. The diagnostics name the settings that lead nowhere.
func (s *State) Roots() (start *vfs.Entry, packages []Roots, problems []diag.Diagnostic) {
	settings := s.Settings()
	problem := func(err error, place, name string) {
		d := diag.List(err, "")[0]
		if unread := slices.IndexFunc(s.Index.Entries, func(e vfs.Entry) bool { return e.GUID.IsZero() }); d.Code == "ref.unknown" && unread >= 0 {
			d = s.Index.Entries[unread].Problem() // It may well be the one that is meant.
		} else if d.Code == "ref.unknown" {
			d = diag.Errorf("root.missing", "%q names no resource", name).In(SettingsName).At("%s", place).
				Fix("restore it, or change the setting; `gibbon ls` lists the resources")
		}
		problems = append(problems, d)
	}
	for _, p := range slices.Concat([]Package{{Name: BasePackage, Roots: settings.Roots}}, settings.Packages) {
		roots := Roots{Package: p}
		place := "roots"
		if p.Name != BasePackage {
			place = "roots of " + p.Name
		}
		for _, root := range p.Roots {
			found, err := s.Select(root)
			if err != nil {
				problem(err, place, root)
			} else if len(found) == 0 {
				problems = append(problems, diag.Warningf("root.empty", "%q matches nothing", root).In(SettingsName).At("%s", place).
					Fix("correct it or remove it; `gibbon ls` lists the paths, and `**` crosses folders"))
			}
			roots.Entries = append(roots.Entries, found...)
		}
		packages = append(packages, roots)
	}
	for i := len(s.Index.Entries) - 1; i >= 0 && s.Index.Entries[i].Module(); i-- {
		packages[0].Entries = append(packages[0].Entries, &s.Index.Entries[i])
	}
	if settings.Start != "" {
		var err error
		if start, err = s.startScene("", settings.Start); err != nil {
			problem(err, "start", settings.Start)
		} else {
			packages[0].Entries = slices.Insert(packages[0].Entries, 0, start)
		}
	}
	return start, packages, problems
}

func (s *State) startScene(dir, ref string) (*vfs.Entry, error) {
	e, err := s.Resolve(dir, ref)
	if err != nil {
		switch scenes := s.scenesIn(dir, ref); {
		case len(scenes) == 1:
			return scenes[0], nil
		case scenes != nil:
			return nil, diag.Errorf("ref.ambiguous", "the folder has %d scenes", len(scenes)).In(ref).Fix("name one, such as %s", scenes[0].Path)
		}
	} else if e.Type != resource.TypeScene {
		return nil, diag.Errorf("ref.type", "%s is a %s, not a scene", e.Path, e.Type).In(SettingsName).At("start").
			Fix("`gibbon ls --type scene` lists the scenes")
	}
	return e, err
}

// Shipped returns what the roots of all packages reach.
func (s *State) Shipped() *depgraph.Reach {
	_, packages, _ := s.Roots()
	var roots []*vfs.Entry
	for _, p := range packages {
		roots = append(roots, p.Entries...)
	}
	return s.Graph().From(roots...)
}

// Why returns a shortest chain from a root to e and the package that has that
// root, or nil if e does not ship.
func (s *State) Why(e *vfs.Entry) (chain []*vfs.Entry, pkg string) {
	_, packages, _ := s.Roots()
	for _, p := range packages {
		if nodes := s.Graph().From(p.Entries...).Chain(NodeOf(e)); nodes != nil {
			return s.Graph().Entries(nodes), p.Name
		}
	}
	return nil, ""
}

// Damage returns the faults that stop any cook, whatever it reaches: resources
// that cannot be read, and guids and names that several have.
func (s *State) Damage() (problems []diag.Diagnostic) {
	for i := range s.Index.Entries {
		if e := &s.Index.Entries[i]; e.Broken() {
			problems = append(problems, e.Problem())
		}
	}
	for _, g := range s.Index.Duplicates() {
		problems = append(problems, duplicate(g, s.Index.All(g)))
	}
	return problems
}
