package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A forwardPass draws and lights the solid objects, the sky behind them, and the
// blended objects over both.
type forwardPass struct {
	viewport   *Viewport
	parameters gpu.Span
	blended    commandList
	commands   gpu.Span // of blended
}

// add declares the pass and returns the radiance.
func (p *forwardPass) add(f *gpu.Frame, camera *Camera) (radiance graph.Handle, err error) {
	v := p.viewport
	g, frame := &v.renderer.graph, &v.renderer.frame

	view := frame.view
	camera.describe(&view, float32(v.radiance.Width)/float32(v.radiance.Height))
	if p.parameters, err = f.Push(bytesOf(&view)); err != nil {
		return 0, err
	}
	frame.draws.sortBlended(&p.blended, view.forward)
	if p.commands, err = f.Push(gpu.Bytes(p.blended.commands)); err != nil {
		return 0, err
	}

	pass := g.AddPass("forward", p)
	pass.Read(frame.vertices, graph.VertexRead)
	pass.Read(frame.indices, graph.IndexRead)
	pass.Read(frame.records, graph.VertexRead|graph.FragmentRead)
	pass.Overwrite(g.Import("depth", v.depth), graph.DepthTarget)
	return pass.Overwrite(g.Import("radiance", v.radiance), graph.ColorTarget), nil
}

func (p *forwardPass) Record(f *gpu.Frame) error {
	v, r := p.viewport, p.viewport.renderer
	f.BeginRendering(
		gpu.Target{Image: v.radiance, Load: vk.AttachmentLoadOpClear},
		gpu.Target{Image: v.depth, Load: vk.AttachmentLoadOpClear, Discard: true})
	defer f.EndRendering()
	f.SetParameters(p.parameters)
	if err := r.drawBatches(f, r.frame.draws.solid.batches, r.frame.solid); err != nil {
		return err
	}
	f.SetPipeline(r.pipelines.sky, vk.CullModeNone, vk.FrontFaceCounterClockwise)
	f.Draw(3)
	return r.drawBatches(f, p.blended.batches, p.commands)
}

func (r *Renderer) drawBatches(f *gpu.Frame, batches []batch, commands gpu.Span) error {
	for _, b := range batches {
		pipeline, err := r.pipelines.mesh(b.pipelineKey)
		if err != nil {
			return err
		}
		f.SetPipeline(pipeline, b.cull, b.front)
		f.DrawIndirect(r.indices.Buffer, b.indexType, commands, b.first, b.count)
	}
	return nil
}
