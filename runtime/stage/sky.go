package stage

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Sky is the component that surrounds the scene with a panorama. The first visible one is used.
type Sky struct {
	resource.SkyNode

	image       asset.Handle[asset.Sky]
	environment render.Environment
}

// Init begins to load the panorama.
func (p *Sky) Init(n world.Node) {
	p.image = asset.Handle[asset.Sky]{}
	p.follow(n)
}

// Stop releases it.
func (p *Sky) Stop(world.Node) { p.image.Release() }

func (p *Sky) follow(n world.Node) {
	ref := resource.Ref{GUID: p.Texture.GUID, Variant: resource.TextureVariant(resource.UsageSky, resource.AlphaBlend, 0)}
	if p.image.Ref().GUID != ref.GUID {
		p.image.Release()
		p.image = asset.Load(n.Owner().Assets(), asset.Skies, ref, asset.High)
	}
}

// sky returns the first visible sky that names a panorama, or nil.
func (s *Stage) sky() (world.Node, *Sky) {
	for n, p := range world.Each[Sky](s.world) {
		if n.Visible() && !p.Texture.IsZero() {
			return n, p
		}
	}
	return world.Node{}, nil
}

// environment returns the sky for a snapshot, or nil if none is loaded.
func (s *Stage) environment() *render.Environment {
	n, p := s.sky()
	if p == nil {
		return nil
	}
	p.follow(n)
	image := p.image.Get()
	if image == nil || image.Loaded == nil {
		return nil
	}
	p.environment = render.Environment{Panorama: image.Loaded, Intensity: space.Vec(p.Color).Scale(p.Intensity), Transform: n.World()}
	return &p.environment
}
