package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
)

// groupSide is the side of tonemap.comp's work group.
const groupSide = 8

// A tonemapPass resolves the samples of radiance into display colours.
type tonemapPass struct{ viewport *Viewport }

// add declares the pass and returns the picture.
func (p *tonemapPass) add(radiance graph.Handle) graph.Handle {
	g := &p.viewport.renderer.graph
	pass := g.AddPass("tonemap", p)
	pass.Read(radiance, graph.ComputeRead)
	return pass.Overwrite(g.Import("display", p.viewport.display), graph.ComputeWrite)
}

func (p *tonemapPass) Record(f *gpu.Frame) error {
	v := p.viewport
	width, height := v.Size()
	return f.Dispatch(v.renderer.pipelines.tonemap, (width+groupSide-1)/groupSide, (height+groupSide-1)/groupSide,
		[]*gpu.Image{v.radiance}, []*gpu.Image{v.display})
}
