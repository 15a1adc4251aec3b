package cook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// plan is what a build must hold.
type plan struct {
	start resource.GUID
	// items are in the order of the index, and then of variant. That is their
	// order in bundles: a model's parts lie together, and an edit moves nothing.
	items []item
	// first holds, for each resource, where its items begin.
	first []int32
	// groups are in mount order: the base, what packages share, each package.
	groups []*group
	// reach is what all roots lead to, and roots holds each package's.
	reach *depgraph.Reach
	roots []project.Roots
}

// item is one cooked asset.
type item struct {
	action
	group *group
	// outputs are the bundles that it is offered to, and file the one that then serves it.
	outputs []*output
	file    string
	record  record
}

// group is the assets that exactly the same packages need.
type group struct {
	packages []string
	optional bool
	limit    resource.Size
	// with holds the group of these packages and one more.
	with map[string]*group
}

// stem returns the name of the group's bundle without its extension.
func (g *group) stem() string {
	name := strings.Join(g.packages, "+")
	switch {
	case len(g.packages) == 1:
		return name
	case len(name) > 80:
		name = resource.HashOf([]byte(name)).Short()
	}
	return "shared." + name
}

// plus returns the group for assets that p needs too. The base is always there,
// so what it needs it keeps.
func (g *group) plus(p project.Package, limit resource.Size) *group {
	if slices.Contains(g.packages, p.Name) || slices.Contains(g.packages, project.BasePackage) {
		return g
	}
	if g.with[p.Name] == nil {
		if g.limit != 0 && (limit == 0 || g.limit < limit) {
			limit = g.limit
		}
		g.with[p.Name] = &group{append(slices.Clip(g.packages), p.Name), g.optional && p.Optional, limit, map[string]*group{}}
	}
	return g.with[p.Name]
}

// of returns the items of a resource.
func (p *plan) of(e *vfs.Entry) []item { return p.items[p.first[e.Position]:p.first[e.Position+1]] }

// need is one variant of a resource, and who needs it.
type need struct {
	variant resource.Variant
	group   *group
}

// planner gathers, for each resource, the variants that are needed.
type planner struct {
	*run
	graph *project.Graph
	needs [][]need
	// nobody is the group that all others grow from.
	nobody *group
	spare  []need
}

func (p *planner) add(e *vfs.Entry, variant resource.Variant, pkg project.Package) {
	needs := p.needs[e.Position]
	at, found := slices.BinarySearchFunc(needs, variant, func(n need, v resource.Variant) int { return cmp.Compare(n.variant, v) })
	if !found {
		if needs == nil {
			needs = p.spare[e.Position : e.Position : e.Position+1]
		}
		needs = slices.Insert(needs, at, need{variant, p.nobody})
		p.needs[e.Position] = needs
	}
	needs[at].group = needs[at].group.plus(pkg, p.limit(pkg))
}

func (p *planner) limit(pkg project.Package) resource.Size {
	return cmp.Or(pkg.MaxBundleSize, p.session.Settings().MaxBundleSize)
}

func (r *run) plan() *plan {
	entries := r.session.Index.Entries
	p := &planner{
		run: r, graph: r.session.Graph(), needs: make([][]need, len(entries)), spare: make([]need, len(entries)),
		nobody: &group{optional: true, with: map[string]*group{}},
	}
	out := new(plan)
	start, roots, problems := r.session.Roots()
	if r.note(problems...); start != nil && r.options.Base == "" {
		out.start = start.GUID
	}
	p.addImplicitRoots(roots)
	var all []*vfs.Entry
	for _, pkg := range roots {
		p.walk(pkg)
		all = append(all, pkg.Entries...)
	}
	// An image that is a root is cooked for the uses that it has, and by its own lights only if it has none.
	for _, pkg := range roots {
		for _, e := range pkg.Entries {
			var variant resource.Variant
			if needs := p.needs[e.Position]; needs != nil && e.Type != resource.TypeMesh {
				variant = needs[0].variant
			}
			p.add(e, variant, pkg.Package)
		}
	}
	out.roots, out.reach = roots, p.graph.From(all...)
	p.checkReferences(out.reach)
	if len(all) == 0 && !r.failed() {
		r.note(diag.Warningf("root.none", "there is no start scene and no root, so nothing ships").In(project.SettingsName).
			Fix("run `gibbon set project start=SCENE`, or cook with --all"))
	}
	if start != nil && len(out.reach.Nodes) == 1 && len(entries) > 1 && r.options.Base == "" {
		r.note(diag.Notef("root.none", "only this scene ships: it is the start scene, and refers to no other resource").
			In(start.Path).Fix("run `gibbon set project start=SCENE`, place scenes in this one, or cook with --all"))
	}
	p.list(out)
	return out
}

// addImplicitRoots gives the base, with All, whatever no package reaches, and in
// a mod whatever replaces an asset of the game, in every variant that the game has.
func (p *planner) addImplicitRoots(roots []project.Roots) {
	if !p.options.All && p.options.Base == "" {
		return
	}
	var named []*vfs.Entry
	for _, pkg := range roots {
		named = append(named, pkg.Entries...)
	}
	reached := p.graph.From(named...)
	for i := range p.session.Index.Entries {
		e := &p.session.Index.Entries[i]
		root := p.options.All && !reached.Has(project.NodeOf(e))
		if p.options.Base != "" {
			for _, variant := range p.released.variants(e.GUID) {
				p.add(e, variantOf(e, variant), roots[0].Package)
				root = true
			}
		}
		if root && !e.GUID.IsZero() {
			roots[0].Entries = append(roots[0].Entries, e)
		}
	}
}

// walk adds what a package's roots refer to, at any distance.
func (p *planner) walk(pkg project.Roots) {
	for _, e := range p.graph.Entries(p.graph.From(pkg.Entries...).Nodes) {
		for edge := range e.Edges {
			if to := p.session.Index.Get(edge.GUID); to != nil {
				p.add(to, variantOf(to, edge.Variant), pkg.Package)
			}
		}
	}
}

func (p *planner) checkReferences(reach *depgraph.Reach) {
	for _, f := range p.graph.Faults {
		if !reach.Has(project.NodeOf(f.From)) {
			continue
		}
		var variants []resource.Variant
		if f.To == nil && p.options.Base != "" {
			variants = p.released.variants(f.Edge.GUID)
		}
		if variants == nil {
			p.note(f.Diagnostic())
		} else if f.Edge.Variant != 0 && !slices.Contains(variants, f.Edge.Variant) {
			d := diag.Warningf("mod.variant", "it uses the game's texture %s as %s, and the game has it only as %s", f.Edge.GUID, f.Edge.Variant, variants[0])
			// Another usage has another colour space or other channels. A texture that is only a root has no variant to tell.
			if !slices.ContainsFunc(variants, func(v resource.Variant) bool { return v == 0 || v.Usage() == f.Edge.Variant.Usage() }) {
				d.Severity = diag.Error
			}
			p.note(d.In(f.From.Path).Fix("give the mod a texture of its own for that use"))
		}
	}
	for _, e := range p.graph.Entries(reach.Nodes) {
		if e.Doubtful() { // A misspelt setting would ship its default.
			p.note(e.Problem())
		}
	}
	for _, loop := range p.graph.Loops() {
		if reach.Has(project.NodeOf(loop[0])) {
			p.note(loop.Diagnostic())
		}
	}
}

// list turns the needs into items, and orders the groups.
func (p *planner) list(out *plan) {
	entries := p.session.Index.Entries
	out.first = make([]int32, len(entries)+1)
	out.items = pages.Make[item](len(out.reach.Nodes) + len(out.reach.Nodes)/8)[:0]
	shared := map[*group]bool{}
	for i, needs := range p.needs {
		for _, n := range needs {
			if entries[i].Broken() || !entries[i].Cooks() {
				break
			}
			out.items = append(out.items, item{action: p.action(p.session.Index, &entries[i], n.variant), group: n.group})
			if len(n.group.packages) > 1 && !shared[n.group] {
				shared[n.group], out.groups = true, append(out.groups, n.group)
			}
		}
		out.first[i+1] = int32(len(out.items))
	}
	slices.SortFunc(out.groups, func(a, b *group) int {
		return cmp.Or(len(b.packages)-len(a.packages), slices.Compare(a.packages, b.packages))
	})
	for i, pkg := range out.roots {
		at := len(out.groups)
		if i == 0 {
			at = 0
		}
		out.groups = slices.Insert(out.groups, at, p.nobody.plus(pkg.Package, p.limit(pkg.Package)))
	}
}
