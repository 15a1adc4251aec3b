package cook

import (
	"bytes"
	"context"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Mount shows a project as if every resource had been cooked, and cooks each
// asset, through the cache, when it is asked for. It gives the same bytes as a
// bundle would. Of the options it heeds the quality, the cache and the cookers.
func Mount(ctx context.Context, state *project.State, options Options) (vfs.Mount, error) {
	k, err := newKitchen(state.Project, options)
	if err != nil {
		return nil, err
	}
	return vfs.New(&onDemand{kitchen: k, ctx: ctx, state: state, shipped: sync.OnceValue(state.Shipped)}), nil
}

// LastQuality returns the quality of the last cook into the project's own build folder.
func LastQuality(p *project.Project) cooker.Quality {
	return readLedger(p, p.Abs(project.BuildDir)).quality
}

type onDemand struct {
	*kitchen
	ctx     context.Context
	state   *project.State
	shipped func() *depgraph.Reach
	// mu runs one action at a time, each spread over all the workers.
	mu sync.Mutex
}

func (m *onDemand) asset(e *vfs.Entry, variant resource.Variant) (vfs.Asset, error) {
	if e.Broken() {
		return vfs.Asset{}, e.Problem()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	a := m.action(e, variant)
	o := m.obtain(m.ctx, &a, func(int64) {})
	defer o.release()
	if o.err != nil {
		return vfs.Asset{}, o.err
	}
	data, err := o.Blob.Payload()
	return vfs.Asset{Name: a.name(), Size: int64(len(data)), File: a.name().Path, ReaderAt: bytes.NewReader(data)}, err
}

// uses returns the variants that resources ask of e, or the default if none
// does. Of one that ships, only what ships asks, as in a bundle.
func (m *onDemand) uses(e *vfs.Entry) (variants []resource.Variant) {
	g := m.state.Graph()
	for _, user := range g.Entries(g.Users().Edges(project.NodeOf(e))) {
		for edge := range user.Edges {
			if edge.GUID == e.GUID && (m.shipped().Has(project.NodeOf(user)) || !m.shipped().Has(project.NodeOf(e))) {
				variants = append(variants, variantOf(e, edge.Variant))
			}
		}
	}
	if slices.Sort(variants); variants == nil {
		return []resource.Variant{0}
	}
	return slices.Compact(variants)
}

func (m *onDemand) Find(ref resource.Ref) (vfs.Asset, error) {
	if m.state.Index.Get(ref.GUID) == nil {
		return vfs.Asset{}, fs.ErrNotExist
	}
	e, err := m.state.Resolve("", ref.GUID.String())
	if err != nil {
		return vfs.Asset{}, err
	}
	// An image has a default form only if it would have one in a bundle.
	if variantOf(e, ref.Variant) != ref.Variant || ref.Variant == 0 && m.uses(e)[0] != 0 {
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
	return m.each(m.state.Index.All(guid), "")
}

func (m *onDemand) Assets(prefix string) iter.Seq2[vfs.Asset, error] {
	pool := m.state.Index.Entries
	if at := strings.LastIndexByte(prefix, '/'); at >= 0 {
		pool = m.state.Index.Below(prefix[:at])
	}
	entries := make([]*vfs.Entry, len(pool))
	for i := range pool {
		entries[i] = &pool[i]
	}
	return m.each(entries, prefix)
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
