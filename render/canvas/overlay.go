package canvas

import (
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// An Overlay draws a list over the picture of one viewport. It is a [render.Overlay].
type Overlay struct {
	compositor *Compositor
	list       *List
	viewport   *render.Viewport
	passes     []layerPass
	// The backdrop is blurred from the first to the second and back.
	small [2]bound
}

// batchRecord comes before a batch's quads, as shaders/canvas.glsl reads it.
type batchRecord struct {
	targetSize                       Point
	backdropScale                    Point // from pixels to the blurred image; zero for any other
	image, filtering, flags, channel uint32
	mip                              float32 // negative to let the size choose
}

// NewOverlay returns an overlay. Destroy it before the compositor.
func (c *Compositor) NewOverlay() *Overlay { return &Overlay{compositor: c} }

// Destroy releases the overlay.
func (o *Overlay) Destroy() {
	for i := range o.small {
		o.compositor.unbind(&o.small[i])
	}
}

// Set readies a list for drawing into a viewport, which the same frame must have
// a view of. Call it before each frame, and leave the list alone until that is rendered.
func (o *Overlay) Set(l *List, v *render.Viewport) error {
	c := o.compositor
	c.sweep()
	o.list, o.viewport = l, v
	for i := range l.batches {
		b := &l.batches[i]
		if err := c.needPipeline(b.kind); err != nil {
			return err
		}
		if p, ok := b.source.(*Pixels); ok {
			if err := c.upload(p); err != nil {
				return err
			}
		}
	}
	if len(l.layers) > 1 {
		return o.prepareBlur()
	}
	return nil
}

// A layerPass draws the batches of one layer.
type layerPass struct {
	overlay *Overlay
	draws   []call
	blurs   [3]blurPass
}

// A call is one draw.
type call struct {
	kind     kind
	data     gpu.Span
	vertices uint32
}

// AddPasses implements [render.Overlay].
func (o *Overlay) AddPasses(f *render.Frame) error {
	layers, target := o.list.layers, o.viewport.Picture()
	o.passes = slices.Grow(o.passes[:0], len(layers))[:len(layers)]
	for i, l := range layers {
		batches, p := o.list.batches[l.first:], &o.passes[i]
		if i+1 < len(layers) {
			batches = batches[:layers[i+1].first-l.first]
		}
		if len(batches) == 0 {
			continue
		}
		p.overlay, p.draws = o, p.draws[:0]
		if i > 0 {
			if err := o.addBlur(f, &p.blurs, l); err != nil {
				return err
			}
		}
		pass := f.Graph.AddPass("canvas", p)
		for k := range batches {
			if err := p.add(f.GPU, pass, &batches[k]); err != nil {
				return err
			}
		}
		pass.Modify(target, graph.ColorTarget)
	}
	return nil
}

// add copies a batch to the frame's memory.
func (p *layerPass) add(f *gpu.Frame, pass gpu.Pass, b *batch) error {
	o := p.overlay
	target := o.viewport.Picture()
	record := [1]batchRecord{{targetSize: Point{float32(target.Width), float32(target.Height)}, channel: uint32(b.view.Channel), mip: -1}}
	r := &record[0]
	var image binding
	if b.source != nil {
		var ok bool
		if image, ok = b.source.binding(o.compositor); !ok || image.target == target {
			return nil
		}
	} else if small := o.small[0]; b.kind == imageKind {
		image = binding{small.index, opaqueFlag, small.Image}
		r.backdropScale = Point{1 / float32(shrink*small.Width), 1 / float32(shrink*small.Height)}
	}
	if r.image, r.flags = image.index, image.flags; image.target != nil {
		pass.Read(image.target, graph.FragmentRead)
		r.mip = 0
	}
	if b.view.OneMip {
		r.mip = float32(max(b.view.Mip, 0))
	}
	if b.view.Checker {
		r.flags |= checkerFlag
	}
	var err error
	if r.filtering, err = o.compositor.sampler(b.view); err != nil {
		return err
	}
	quads := gpu.Bytes(b.quads)
	span, memory, err := f.Reserve(int(unsafe.Sizeof(record)) + len(quads))
	if err != nil {
		return err
	}
	copy(memory[copy(memory, gpu.Bytes(record[:])):], quads)
	p.draws = append(p.draws, call{b.kind, span, uint32(6 * len(b.quads))})
	return nil
}

func (p *layerPass) Record(f *gpu.Frame) error {
	f.BeginRendering(gpu.Target{Image: p.overlay.viewport.Picture(), Load: vk.AttachmentLoadOpLoad})
	defer f.EndRendering()
	for i, d := range p.draws {
		if i == 0 || d.kind != p.draws[i-1].kind {
			f.SetPipeline(p.overlay.compositor.pipelines[d.kind], vk.CullModeNone, vk.FrontFaceCounterClockwise)
		}
		f.SetParameters(d.data)
		f.Draw(d.vertices)
	}
	return nil
}
