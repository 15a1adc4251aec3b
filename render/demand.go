package render

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
)

// demandFrames is how long a demand is remembered, at the least. It keeps scenes
// that take turns, and a camera that glances away, from undoing each other's.
const demandFrames = 16

// A demand is the most pixels that one unit of an asset has lately covered.
type demand struct {
	now, before float32 // in this run of demandFrames, and in the one before
	frame       uint64  // when it was last seen
}

func (d *demand) most() float32 { return max(d.now, d.before) }

func (d *demand) note(pixels float32, frame uint64) {
	if frame = max(frame, d.frame); frame/demandFrames != d.frame/demandFrames {
		d.now, d.before = 0, d.now
		if frame/demandFrames > d.frame/demandFrames+1 {
			d.before = 0
		}
	}
	d.now, d.frame = max(d.now, pixels), frame
}

// A report is what culling saw of a scene's groups, on its way to the CPU.
type report struct {
	buffer *gpu.Buffer
	scene  *Scene // nil once it has been read
	groups int
	frame  uint64
}

// detailBytes is the size of a group's entry in a report.
const detailBytes = uint64(unsafe.Sizeof([2]float32{}))

// addReport has the frame end by handing the CPU what its culling saw.
func (f *Frame) addReport() {
	r, s := f.renderer, f.scene
	if len(s.groups) == 0 {
		return
	}
	// Of three, one is free: two frames are in flight at most.
	to := &r.reports[0]
	for i := range r.reports {
		if r.reports[i].scene == nil {
			to = &r.reports[i]
		}
	}
	size := uint64(len(s.groups)) * detailBytes
	if f.fit(&to.buffer, size, gpu.ToHost); f.err != nil {
		return
	}
	to.scene, to.groups, to.frame = s, len(s.groups), r.FrameNumber()
	f.transfer("report", r.details.Span(0), to.buffer, size).Read(r.details, graph.CopySource)
	f.Graph.Keep(to.buffer, graph.HostRead)
}

// readReports hands the reports that have arrived to the meshes and materials.
func (r *Renderer) readReports() {
	for i := range r.reports {
		from := &r.reports[i]
		if from.scene == nil || !r.device.Done(from.frame) {
			continue
		}
		groups := from.scene.groups[:min(from.groups, len(from.scene.groups))]
		for j, pixels := range unsafe.Slice((*[2]float32)(unsafe.Pointer(&from.buffer.Bytes[0])), len(groups)) {
			g := &groups[j]
			if pixels[1] == 0 || !g.draws() || g.since > from.frame {
				continue
			}
			g.mesh.demand.note(pixels[1], from.frame)
			if g.material != nil && pixels[0] > 0 {
				g.material.demand.note(pixels[0]/g.mesh.primitives[g.primitive].uvDensity, from.frame)
			}
		}
		from.scene = nil
	}
}
