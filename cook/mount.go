package cook

import (
	"context"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Mount shows a project as if every resource had been cooked, and cooks each
// asset, through the cache, when it is asked for, several at once. It gives the
// same bytes as a bundle would. Of the options it heeds the quality, the cache, the
// cookers and the team cache, which it only reads.
func Mount(ctx context.Context, state *project.State, options Options) (vfs.Mount, error) {
	c, err := newCounter(ctx, state.Project, options)
	if err != nil {
		return nil, err
	}
	return vfs.New(newOnDemand(c, state)), nil
}

// LastQuality returns the quality of the last cook into the project's own build folder.
func LastQuality(p *project.Project) cooker.Quality {
	return readLedger(p, p.Abs(project.BuildDir)).quality
}

type onDemand struct {
	*counter
	state   *project.State
	shipped func() *depgraph.Reach
	asked   func() [][]resource.Variant

	// asker ends when those who use this catalog no longer wait. whole is the catalog that it is a view of, or itself.
	asker context.Context
	whole *onDemand

	// live is set in the catalog of a round.
	live *Live
	// unreadable holds the path of each resource that a bad save has left without its guid.
	unreadable map[resource.GUID]string
}

func newOnDemand(c *counter, state *project.State) *onDemand {
	c.useTeamCache(state.Settings().RemoteCache)
	m := &onDemand{counter: c, state: state, shipped: sync.OnceValue(state.Shipped), asker: c.ctx}
	m.whole, m.asked = m, sync.OnceValue(m.findAsked)
	return m
}

// Until is for [vfs.Until].
func (m *onDemand) Until(ctx context.Context) vfs.Catalog { return m.until(ctx) }

func (m *onDemand) until(ctx context.Context) *onDemand {
	view := *m
	view.asker = ctx
	return &view
}

func (m *onDemand) asset(e *vfs.Entry, variant resource.Variant) (vfs.Asset, error) {
	a, err := m.cook(e, variant)
	if m.live == nil {
		return a, err
	}
	m.live.checkRoot(m, e)
	if e.Doubtful() { // A misspelt setting would be a save that does nothing.
		m.live.note(e.Problem())
	}
	if slices.ContainsFunc(diag.List(err, ""), func(d diag.Diagnostic) bool { return d.Code == codeChanged }) {
		return m.live.overtaken(m, resource.Ref{GUID: e.GUID, Variant: variant}, err)
	}
	return a, err
}

func (m *onDemand) cook(e *vfs.Entry, variant resource.Variant) (vfs.Asset, error) {
	if e.Broken() {
		return vfs.Asset{}, e.Problem()
	}
	a := m.action(m.state.Index, e, variant)
	payload, err := m.serve(m.asker, &a)
	if err != nil {
		return vfs.Asset{}, err
	}
	asset := vfs.Asset{Name: a.name(), Size: payload.Size(), File: a.name().Path, ReaderAt: payload}
	if m.live != nil && asset.Size > keptPayload {
		f := &fading{counter: m.counter, action: a}
		f.hold(payload)
		asset.ReaderAt = f
	}
	return asset, nil
}

func (m *onDemand) entry(guid resource.GUID) (*vfs.Entry, error) {
	if path, ok := m.unreadable[guid]; ok {
		return nil, m.state.Index.At(path).Problem()
	}
	if m.state.Index.Get(guid) == nil {
		return nil, fs.ErrNotExist
	}
	return m.state.Resolve("", guid.String())
}

// uses returns the variants that resources ask of e, or the default if none
// does. Of one that ships, only what ships asks, as in a bundle. A text file
// that is only a part of an asset has none.
func (m *onDemand) uses(e *vfs.Entry) (variants []resource.Variant) {
	if !e.Cooks() {
		return nil
	}
	if e.Type == resource.TypeMesh || project.Fits(e.Type, resource.TypeTexture) { // Nothing else has variants.
		variants = m.asked()[e.Position]
	}
	if variants == nil {
		return []resource.Variant{0}
	}
	return variants
}

// findAsked returns, for each resource, the variants that count for uses, in order. It takes
// one pass, since asking each resource's users would read a level's edges once for each mesh.
func (m *onDemand) findAsked() [][]resource.Variant {
	index, shipped := m.state.Index, m.shipped()
	asked, first := make([][]resource.Variant, len(index.Entries)), make([]resource.Variant, len(index.Entries))
	for i := range index.Entries {
		user := &index.Entries[i]
		for edge := range user.Edges {
			to := index.Get(edge.GUID)
			if to == nil || shipped.Has(project.NodeOf(to)) && !shipped.Has(project.NodeOf(user)) {
				continue
			}
			variant, variants := variantOf(to, edge.Variant), asked[to.Position]
			if variants == nil {
				variants = first[to.Position : to.Position : to.Position+1]
			}
			if at, found := slices.BinarySearch(variants, variant); !found {
				asked[to.Position] = slices.Insert(variants, at, variant)
			}
		}
	}
	return asked
}

func (m *onDemand) Find(ref resource.Ref) (vfs.Asset, error) {
	e, err := m.entry(ref.GUID)
	if err != nil {
		return vfs.Asset{}, err
	}
	// An image has a default form only if it would have one in a bundle.
	if !e.Cooks() || variantOf(e, ref.Variant) != ref.Variant || ref.Variant == 0 && e.Type != resource.TypeMesh && m.uses(e)[0] != 0 {
		return vfs.Asset{}, fs.ErrNotExist
	}
	return m.asset(e, ref.Variant)
}

func (m *onDemand) FindPath(name string) (vfs.Asset, error) {
	e := m.state.Index.At(name)
	if at := strings.LastIndexByte(name, '@'); e == nil && at >= 0 {
		e = m.state.Index.At(name[:at] + path.Ext(name))
	}
	if e != nil {
		for _, variant := range m.uses(e) {
			if resource.VariantPath(e.Path, variant) == name {
				return m.asset(e, variant)
			}
		}
	}
	return vfs.Asset{}, fs.ErrNotExist
}

func (m *onDemand) Variants(guid resource.GUID) iter.Seq2[vfs.Asset, error] {
	if m.live != nil && m.state.Index.Get(guid) == nil {
		// The usual remedy speaks of bundles.
		missing := diag.Errorf("asset.missing", "the asset %s is not in the project", guid).Wrapping(fs.ErrNotExist).
			Fix("restore that resource, or change the reference")
		faults := m.state.Graph().Faults
		if i := slices.IndexFunc(faults, func(f project.Fault) bool { return f.Edge.GUID == guid && f.Edge.Name != "" }); i >= 0 {
			missing = faults[i].Diagnostic().Wrapping(fs.ErrNotExist) // Nobody has seen the guid of a name.
		}
		return func(yield func(vfs.Asset, error) bool) { yield(vfs.Asset{}, missing) }
	}
	return m.each(m.state.Index.All(guid), "")
}

func (m *onDemand) Assets(prefix string) iter.Seq2[vfs.Asset, error] {
	return m.each(m.near(prefix), prefix)
}

// Paths is Assets without the cooking, for listing a folder.
func (m *onDemand) Paths(prefix string) (paths []string) {
	for _, e := range m.near(prefix) {
		for _, variant := range m.uses(e) {
			if name := resource.VariantPath(e.Path, variant); strings.HasPrefix(name, prefix) {
				paths = append(paths, name)
			}
		}
	}
	return paths
}

// near returns the resources whose assets' paths may begin with prefix.
func (m *onDemand) near(prefix string) []*vfs.Entry {
	pool := m.state.Index.Entries
	if at := strings.LastIndexByte(prefix, '/'); at >= 0 {
		pool = m.state.Index.Below(prefix[:at])
	}
	entries := make([]*vfs.Entry, len(pool))
	for i := range pool {
		entries[i] = &pool[i]
	}
	return entries
}

func (m *onDemand) each(entries []*vfs.Entry, prefix string) iter.Seq2[vfs.Asset, error] {
	return func(yield func(vfs.Asset, error) bool) {
		for _, e := range entries {
			for _, variant := range m.uses(e) {
				if strings.HasPrefix(resource.VariantPath(e.Path, variant), prefix) && !yield(m.asset(e, variant)) {
					return
				}
			}
		}
	}
}

func (m *onDemand) Start() resource.GUID {
	if start, _, _ := m.state.Roots(); start != nil {
		return start.GUID
	}
	return resource.GUID{}
}

func (m *onDemand) Close() error { return nil }
