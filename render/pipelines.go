package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/shaders"
)

// pipelines holds the compiled shaders. Those for meshes are made on first use.
type pipelines struct {
	device       *gpu.Device
	sky, tonemap *gpu.Pipeline
	meshes       map[pipelineKey]*gpu.Pipeline
}

func forwardSpec(vertex, fragment []byte, topology vk.PrimitiveTopology) gpu.GraphicsSpec {
	return gpu.GraphicsSpec{
		Vertex: vertex, Fragment: fragment, Topology: topology,
		Colors: []vk.Format{radianceFormat}, Depth: depthFormat, Samples: samples,
	}
}

func (p *pipelines) create(d *gpu.Device) (err error) {
	p.device, p.meshes = d, map[pipelineKey]*gpu.Pipeline{}
	if p.sky, err = d.NewGraphics(forwardSpec(shaders.SkyVertex, shaders.SkyFragment, vk.PrimitiveTopologyTriangleList)); err != nil {
		return err
	}
	p.tonemap, err = d.NewCompute(shaders.Tonemap, samples)
	return err
}

func (p *pipelines) mesh(key pipelineKey) (*gpu.Pipeline, error) {
	if pipeline, ok := p.meshes[key]; ok {
		return pipeline, nil
	}
	spec := forwardSpec(shaders.MeshVertex, shaders.ForwardFragment, key.topology)
	spec.Constants, spec.Blend, spec.WriteDepth = []uint32{uint32(key.alpha)}, key.alpha == blended, key.alpha != blended
	pipeline, err := p.device.NewGraphics(spec)
	if err == nil {
		p.meshes[key] = pipeline
	}
	return pipeline, err
}

func (p *pipelines) destroy() {
	p.sky.Destroy()
	p.tonemap.Destroy()
	for _, pipeline := range p.meshes {
		pipeline.Destroy()
	}
}
