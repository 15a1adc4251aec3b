package render

import (
	"fmt"
	"strings"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/shaders"
)

// A meshPass is a pass that draws meshes. The order is that of [shaders.MaterialPasses].
type meshPass uint8

const (
	prepass meshPass = iota
	forwardPass
	shadowPass
	idPass
	lampPass // is shadowPass, but clips what is too near
)

func (p meshPass) casts() bool { return p == shadowPass || p == lampPass }

// A Shader is the engine's mesh passes, compiled with one material function. Its
// pipelines are made when they are first needed.
type Shader struct {
	// Steady promises that it does not read the time, so that its shadows can be kept. Set it before the first use.
	Steady bool

	renderer  *Renderer
	fragments [len(shaders.MaterialPasses)][]byte
	pipelines map[pipelineKey]*gpu.Pending // nil once it is destroyed
}

type pipelineKey struct {
	pass     meshPass
	features features
	topology vk.PrimitiveTopology
}

// NewShader takes the SPIR-V of each of [shaders.MaterialPasses], by its name.
func (r *Renderer) NewShader(passes map[string][]byte) (*Shader, error) {
	s := &Shader{renderer: r, pipelines: map[pipelineKey]*gpu.Pending{}}
	for i, name := range shaders.MaterialPasses {
		if s.fragments[i] = passes[name]; len(s.fragments[i]) == 0 {
			return nil, fmt.Errorf("the shader lacks the pass %s", name)
		}
	}
	return s, nil
}

// Destroy releases the shader, if it is not nil. What uses it is then drawn with the default material.
func (s *Shader) Destroy() {
	if s == nil {
		return
	}
	for _, pending := range s.pipelines {
		pipeline, _ := pending.Wait() // a failure was reported by the frame that needed it
		pipeline.Destroy()
	}
	s.pipelines = nil
	s.renderer.removals++
}

func (r *Renderer) createStock() (err error) {
	passes := map[string][]byte{}
	for _, name := range shaders.MaterialPasses {
		if passes[name], err = shaders.SPIRV(name); err != nil {
			return err
		}
	}
	if r.meshVertex, err = shaders.SPIRV("mesh.vert"); err != nil {
		return err
	}
	r.stock, err = r.NewShader(passes)
	return err
}

// takes reports whether a pass draws what has this state.
func (p meshPass) takes(state *drawState) bool {
	switch p {
	case prepass:
		return state.features&ordered == 0
	case shadowPass, lampPass:
		return state.features&transmissive == 0 && state.topology == vk.PrimitiveTopologyTriangleList
	}
	return true
}

// meshPipeline returns a pass's pipeline for a state, which starts to compile if it
// is new. States that differ only in what the pass does not look at share one.
func (r *Renderer) meshPipeline(pass meshPass, state *drawState) *gpu.Pending {
	shader, key := state.shader, pipelineKey{pass, state.features, state.topology}
	switch {
	case pass != forwardPass:
		if key.features &= holed; key.features == 0 && pass != prepass {
			shader = r.stock
		}
	case key.features&ordered == 0:
		key.features &^= masked // the prepass has cut the holes
	}
	pending := shader.pipelines[key]
	if pending == nil {
		if pass == lampPass {
			pass = shadowPass
		}
		pending = r.device.StartGraphics(key.spec(r.meshVertex, shader.fragments[pass]))
		shader.pipelines[key] = pending
	}
	return pending
}

func (k pipelineKey) spec(vertex, fragment []byte) gpu.GraphicsSpec {
	spec := gpu.GraphicsSpec{
		Vertex: vertex, Fragment: fragment, Constants: []uint32{uint32(k.features)}, Topology: k.topology, Depth: depthFormat, WriteDepth: true,
	}
	switch k.pass {
	case prepass:
		spec.Colors = []vk.Format{surfacesFormat, velocityFormat}
	case forwardPass:
		spec.Colors, spec.Blend, spec.EqualDepth = []vk.Format{radianceFormat}, k.features&blended != 0, k.features&ordered == 0
		spec.WriteDepth = k.features&ordered == transmissive
	case shadowPass, lampPass:
		if spec.Depth, spec.ClampDepth = shadowFormat, k.pass == shadowPass; k.features == 0 {
			spec.Fragment = nil
		}
	case idPass:
		spec.Colors = []vk.Format{idFormat}
	}
	return spec
}

// Prepare starts to compile the compute passes that scenes are drawn with, and reports
// whether they are done. Until then, the first frame of a scene would wait for them.
func (r *Renderer) Prepare() (ready bool) {
	return r.startComputes("albedo.comp", "scatter.comp", "deform.comp", "cull.comp", "clusters.comp", "occlusion.comp", "visibility.comp", "resolve.comp", "tonemap.comp")
}

// PrepareIndirect is [Renderer.Prepare] for the passes that some indirect light adds on this device.
func (r *Renderer) PrepareIndirect(asked Indirect) (ready bool) {
	live, reflects := asked.Live && r.CanTrace(), asked.Reflections > 0 && r.CanTrace()
	ready = !live && !reflects && asked.Baked == nil || r.startComputes("indirect.comp")
	if live || reflects {
		ready = r.startComputes("positions.comp", "instances.comp", "slabs.comp") && ready
	}
	if live {
		ready = r.startComputes(r.formOf(probeShader), "probeclear.comp", "probeblend.comp") && ready
	}
	if reflects {
		ready = r.startComputes(r.formOf(reflectionShader), "reflecthistory.comp", "reflectblur.comp") && ready
	}
	return ready
}

func (r *Renderer) startComputes(names ...string) (ready bool) {
	ready = true
	for _, name := range names {
		if p, err := r.startCompute(name); err == nil && !p.Ready() { // The frame that needs it reports a failure.
			ready = false
		}
	}
	return ready
}

func (r *Renderer) startCompute(name string) (*gpu.Pending, error) {
	if r.computes[name] == nil && strings.HasSuffix(name, ".rgen") {
		var spec gpu.TracingSpec
		for name, code := range map[string]*[]byte{name: &spec.Generate, "ray.rmiss": &spec.Miss, "ray.rchit": &spec.ClosestHit, "ray.rahit": &spec.AnyHit} {
			var err error
			if *code, err = shaders.SPIRV(name); err != nil {
				return nil, err
			}
		}
		r.computes[name] = r.device.StartTracing(spec)
	} else if r.computes[name] == nil {
		code, err := shaders.SPIRV(name)
		if err != nil {
			return nil, err
		}
		r.computes[name] = r.device.StartCompute(code)
	}
	return r.computes[name], nil
}

// computePipeline returns one of the engine's compute shaders, waiting for it to compile the first time.
func (f *Frame) computePipeline(name string) (p *gpu.Pipeline) {
	pending, err := f.renderer.startCompute(name)
	if err == nil {
		p, err = pending.Wait()
	}
	f.fail(err)
	return p
}
