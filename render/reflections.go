package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// stillRays is how many rays a pixel gets before the first picture of a still. A software device traces a quarter of them.
const stillRays = 16

// reflections is what a viewport keeps to trace and denoise them.
type reflections struct {
	rays      *gpu.Image
	motions   bound
	histories [2]*gpu.Image // the latest comes first

	// These are of the last picture. Its scene is nil if it had no reflections.
	scene    *Scene
	frame    uint64
	plane    [4]float32
	exposure float32
	turn     uint32
}

// reflectionParameters is the push constants of shaders/reflections.glsl.
type reflectionParameters struct {
	earlierPlane                    [4]float32
	roughest, brightened            float32
	turn, motions, moving, denoised uint32
}

func (h *reflections) destroy(r *Renderer) {
	h.rays.Destroy()
	h.histories[0].Destroy()
	h.histories[1].Destroy()
	r.release(&h.motions)
}

func (v *Viewport) fitReflections(f *Frame) {
	h := &v.reflections
	v.need(f, &h.rays, "reflected rays", radianceFormat, computed)
	for i := range h.histories {
		v.need(f, &h.histories[i], "the history of reflections", vk.FormatR32G32B32A32Uint, computed)
	}
	if h.motions.image == nil {
		width, height := v.Size()
		h.motions = f.newBound(gpu.ImageSpec{Name: "the motion of reflections", Width: width, Height: height, Format: radianceFormat, Usage: computed})
	}
}

// addReflections adds the passes that trace the glossy light of surfaces that are smooth
// enough, in place of what the probes gave them.
func (v *Viewport) addReflections(f *Frame, view *View, record *viewRecord) {
	h, r, roughest := &v.reflections, f.renderer, f.indirect.Reflections
	if !(roughest > 0) || record.structure == 0 {
		h.scene = nil
		return
	}
	if v.fitReflections(f); f.err != nil {
		return
	}
	p := reflectionParameters{earlierPlane: h.plane, roughest: roughest, motions: h.motions.index, denoised: flag(view.Without&Denoising == 0)}
	plane := [4]float32{record.forward[0], record.forward[1], record.forward[2], -record.forward.Dot(record.origin)}
	rounds, first := 1, h.frame != r.FrameNumber()
	switch {
	case p.denoised == 0:
	case h.scene != f.scene || first && view.Still:
		if h.turn, p.earlierPlane = 0, plane; view.Still || view.Window == nil {
			rounds = stillRays >> (2 * flag(r.device.Adapter.Kind == "software"))
		}
	case h.exposure > 0:
		p.brightened, p.moving = record.exposure/h.exposure, flag(first && v.unchanged < restFrames)
	}
	h.scene, h.frame, h.plane, h.exposure = f.scene, r.FrameNumber(), plane, record.exposure

	width, height := v.Size()
	for range rounds {
		p.turn, h.turn = h.turn, h.turn+1
		pass := f.trace("reflection rays", reflectionShader, bytesOf(&p), width, height, []*gpu.Image{v.depth, v.surfaces.image, v.velocity}, []*gpu.Image{h.rays, h.motions.image})
		pass.Overwrite(h.rays, graph.ComputeWrite)
		pass.Overwrite(h.motions.image, graph.ComputeWrite)
		v.lamps.read(pass, record, graph.ComputeRead)
		if v.readProbes(pass, graph.ComputeRead); p.brightened == 0 {
			pass.Overwrite(h.histories[0], graph.ComputeWrite) // It is bound below and not read, and may never have been written.
		}

		h.histories[0], h.histories[1] = h.histories[1], h.histories[0]
		f.screen("reflection history", "reflecthistory.comp", bytesOf(&p), h.histories[0], h.rays, v.depth, v.surfaces.image, h.histories[1]).
			Read(h.motions.image, graph.ComputeRead)
		p.brightened = 1
	}
	f.dispatch("reflection blur", f.computePipeline("reflectblur.comp"), bytesOf(&p), (width+screenGroup-1)/screenGroup, (height+screenGroup-1)/screenGroup,
		h.histories[:1], []*gpu.Image{v.glossy.image}).Modify(v.glossy.image, graph.ComputeWrite)
}
