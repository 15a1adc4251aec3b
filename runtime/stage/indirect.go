package stage

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Indirect is the component that turns on bounce light and reflections. The first visible one is used.
type Indirect struct {
	resource.IndirectNode

	baked asset.Handle[asset.BakedLight]
}

// Init begins to compile what traces, and to load the baked probes, if this device needs them.
func (p *Indirect) Init(n world.Node) {
	p.baked = asset.Handle[asset.BakedLight]{}
	p.follow(n)
	if r := n.Owner().Assets().Renderer(); r != nil && n.Visible() {
		r.PrepareIndirect(render.Indirect{Live: p.Live, Reflections: p.Reflections})
	}
}

// Stop releases them.
func (p *Indirect) Stop(world.Node) { p.baked.Release() }

// follow holds the probes unless the light is traced live.
func (p *Indirect) follow(n world.Node) {
	assets, ref := n.Owner().Assets(), p.Probes
	if p.Live && assets.Renderer() != nil && assets.Renderer().CanTrace() {
		ref = resource.Ref{}
	}
	if p.baked.Ref().GUID != ref.GUID {
		p.baked.Release()
		p.baked = asset.Load(assets, asset.Probes, ref, asset.High)
	}
}

// Bounces reports whether the world asks for bounce light, and waits for no probes.
func (s *Stage) Bounces() bool {
	_, p := s.firstIndirect()
	return p != nil && (p.baked.Ref().IsZero() || p.baked.State() != asset.Loading)
}

func (s *Stage) firstIndirect() (world.Node, *Indirect) {
	for n, p := range world.Each[Indirect](s.world) {
		if n.Visible() {
			return n, p
		}
	}
	return world.Node{}, nil
}

// indirect returns the settings for a snapshot.
func (s *Stage) indirect() render.Indirect {
	n, p := s.firstIndirect()
	if p == nil {
		return render.Indirect{}
	}
	p.follow(n)
	settings := render.Indirect{Live: p.Live, Spacing: p.Spacing, Reflections: p.Reflections}
	if baked := p.baked.Get(); baked != nil {
		settings.Baked, settings.Offset = baked.Loaded, n.Level().World().Origin()
	}
	return settings
}
