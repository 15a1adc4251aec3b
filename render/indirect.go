package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
)

// Indirect asks for light that has bounced. With the zero value, the sky gives it all.
type Indirect struct {
	// Live traces probes around each camera, where the device can.
	Live bool
	// Spacing is how far apart the nearest live probes are. Zero is 1 m.
	Spacing float32
	// Reflections is the greatest roughness whose reflections are traced, where the device can.
	Reflections float32
	// Baked, if not nil, lights the scene where live probes do not. Offset moves it.
	Baked  *Probes
	Offset space.Vec
}

// An IndirectSource is where indirect light comes from.
type IndirectSource uint8

// The sources.
const (
	SkyOnly IndirectSource = iota
	BakedProbes
	LiveProbes
)

func (s IndirectSource) String() string {
	return [...]string{"image-based light", "baked probes", "live probes"}[s]
}

// Source returns the best source that was asked for and that the device can give.
func (r *Renderer) Source(asked Indirect) IndirectSource {
	switch {
	case asked.Live && r.CanTrace():
		return LiveProbes
	case asked.Baked != nil && asked.Baked.places.image != nil:
		return BakedProbes
	}
	return SkyOnly
}

// startIndirect starts all pipelines of the frame's indirect light at once. With noWait
// it leaves out the reflections, and then the live probes and the baked ones, until the rest is ready.
func (f *Frame) startIndirect(noWait bool) {
	r, asked := f.renderer, &f.indirect
	for !r.PrepareIndirect(*asked) && noWait {
		switch r.waiting = true; {
		case asked.Reflections > 0:
			asked.Reflections = 0
		case asked.Live:
			asked.Live = false
		default:
			asked.Baked = nil
		}
	}
}

// prepareIndirect enters a view's indirect light in its record, and adds the passes that update live probes.
func (v *Viewport) prepareIndirect(f *Frame, view *View, record *viewRecord) {
	source := f.renderer.Source(f.indirect)
	if v.lit = nil; source != LiveProbes {
		v.probes.destroy()
	}
	switch source {
	case LiveProbes:
		v.lit = &v.probes.atlas
		v.probes.update(f, view, record)
	case BakedProbes:
		v.lit = &f.indirect.Baked.atlas
		f.indirect.Baked.describe(record, f.indirect.Offset)
	case SkyOnly:
		if record.structure == 0 {
			return
		}
	}
	if record.probes.windowCount == 0 {
		v.lit = nil
	}
	if v.diffuse.image == nil {
		width, height := v.Size()
		v.diffuse = f.newBound(gpu.ImageSpec{Name: "diffuse light", Width: width, Height: height, Format: radianceFormat, Usage: computed})
		v.glossy = f.newBound(gpu.ImageSpec{Name: "glossy light", Width: width, Height: height, Format: radianceFormat, Usage: computed})
	}
	record.diffuse, record.glossy = v.diffuse.index, v.glossy.index
}

// addIndirect adds the pass that finds the indirect light of the solid surfaces.
func (v *Viewport) addIndirect(f *Frame) {
	v.readProbes(f.Compute("indirect", f.computePipeline("indirect.comp"), nil,
		[]*gpu.Image{v.depth, v.surfaces.image}, []*gpu.Image{v.diffuse.image, v.glossy.image}), graph.ComputeRead)
}

// readProbes declares that a pass samples the probes that light the view, if there are any.
func (v *Viewport) readProbes(pass gpu.Pass, u graph.Usage) {
	if v.lit != nil {
		v.lit.read(pass, u)
	}
}
