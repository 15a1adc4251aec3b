package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
)

// slabCount is SLABS of shaders/slabs.glsl.
const slabCount = 64

// A tracer is what all scenes and views that trace rays share.
type tracer struct {
	// structures is a small buffer that stands in the graph for all of them, and for
	// the scratch memory. A buffer's barrier covers all memory.
	structures                              *gpu.Buffer
	scratch, positions, placed, shapeBuffer *gpu.Buffer
	blank                                   *gpu.Structure // of one triangle without size
	shapes                                  []shapeRecord
	filling                                 *buildPass
	renewals                                uint64 // counts the structures made for primitives
	budget                                  int    // a frame that must not wait starts no more of those once it has so many triangles

	slabs                 *gpu.Buffer
	slabOrigin, slabScale space.Vec
	lightsHash            uint64 // of what the slabs hold

	jobList    []uint32 // the probes to update
	jobs, rays *gpu.Buffer
}

func (t *tracer) destroy() {
	t.blank.Destroy()
	for _, b := range [...]*gpu.Buffer{t.structures, t.scratch, t.positions, t.placed, t.shapeBuffer, t.slabs, t.jobs, t.rays} {
		b.Destroy()
	}
}

// CanTrace reports whether the device traces rays.
func (r *Renderer) CanTrace() bool { return r.device.Adapter.Tracing != gpu.NoTracing }

// addTracing readies the scene and the lights for rays, and enters them in the record that views start as.
func (f *Frame) addTracing(common *viewRecord, noWait bool) {
	r, t := f.renderer, &f.renderer.tracer
	lamps := r.lighting.lamps()
	common.slabQuads = uint32(len(lamps)+127) / 128
	words := 3 * slabCount * 4 * int(common.slabQuads)
	stale := t.slabs == nil || t.lightsHash != r.lightsHash
	f.fit(&t.slabs, 4*uint64(words), gpu.OnDevice)
	if f.fit(&t.structures, 0, gpu.OnDevice); f.err != nil {
		return
	}
	if f.addStructures(noWait); f.err != nil {
		return
	}
	if stale {
		box := space.EmptyBox()
		for i := range lamps {
			grow(&box, &space.Box{Min: lamps[i].position, Max: lamps[i].position})
		}
		t.lightsHash, t.slabOrigin = r.lightsHash, box.Min
		for axis, size := range box.Size() {
			t.slabScale[axis] = slabCount / max(size, 1)
		}
	}
	common.structure, common.traced, common.indices = f.scene.structures.top.Address, f.scene.structures.traced.Address, r.indices.Buffer.Address
	common.slabs, common.slabOrigin, common.slabScale = t.slabs.Address, t.slabOrigin, t.slabScale
	if stale && words > 0 {
		f.setView(common)
		pass := f.linear("slabs", "slabs.comp", nil, words)
		pass.Read(r.lighting.buffer, graph.ComputeRead)
		pass.Overwrite(t.slabs, graph.ComputeWrite)
		f.Graph.Keep(t.slabs, 0)
	}
}

// A rayShader names the two forms of a shader that includes shaders/rays.glsl.
type rayShader struct{ queries, pipeline string }

var probeShader, reflectionShader = rayShader{"proberays.comp", "proberays.rgen"}, rayShader{"reflect.comp", "reflect.rgen"}

// formOf returns the form of a shader that the device runs.
func (r *Renderer) formOf(shader rayShader) string {
	if r.device.Adapter.Tracing == gpu.RayQueries {
		return shader.queries
	}
	return shader.pipeline
}

// trace adds a pass that runs a shader at least width by height times, in a frame that has had addTracing.
// The caller declares the probes that it reads, and what it writes.
func (f *Frame) trace(name string, shader rayShader, parameters []byte, width, height int, sampled, storage []*gpu.Image) gpu.Pass {
	r := f.renderer
	if r.device.Adapter.Tracing == gpu.RayQueries {
		width, height = (width+screenGroup-1)/screenGroup, (height+screenGroup-1)/screenGroup
	}
	pass := f.dispatch(name, f.computePipeline(r.formOf(shader)), parameters, width, height, sampled, storage)
	pass.Read(r.tracer.structures, graph.TraceRead)
	pass.Read(r.albedos.image, graph.ComputeRead)
	for _, b := range [...]*gpu.Buffer{
		f.scene.structures.traced, f.scene.objects.buffer, r.records.Buffer, r.vertices.Buffer, r.indices.Buffer, r.lighting.buffer, r.tracer.slabs,
	} {
		pass.Read(b, graph.ComputeRead)
	}
	return pass
}
