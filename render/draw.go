package render

import (
	"cmp"
	"slices"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// cullParameters is the Parameters of shaders/cull.comp.
type cullParameters struct {
	parts, groups, commands, details, order         uint64
	count, ordered, orderedCommand, orderedInstance uint32
	pixels, reach                                   float32
	level, shadow, mask, flags                      uint32
}

// zeroedAhead is how many bytes of commands are zeroed at once, so that a frame's many small culls share that pass.
const zeroedAhead = 64 << 10

// A commandRange is where the last cull's commands lie in the renderer's buffer, and up to where zeros follow them.
type commandRange struct{ start, end, zeroed uint64 }

// addCull adds the passes that fill the renderer's commands for the current view.
// One unit at a distance of 1 covers so many pixels. Order lists parts that get a
// command each, after those of the groups.
func (f *Frame) addCull(name string, p cullParameters, order []uint32) {
	r, s := f.renderer, f.scene
	if len(s.batches) == 0 {
		return
	}
	size, at := (uint64(s.commands)+uint64(len(order)))*commandBytes, &f.culled
	if at.start = (at.end + 15) &^ 15; at.start+size > at.zeroed {
		at.start, at.zeroed = 0, max(size, zeroedAhead)
		f.zero(name, r.commands, at.zeroed)
	}
	at.end = at.start + size
	p.parts, p.groups, p.commands, p.details = s.parts.buffer.Address, s.rows.buffer.Address, r.commands.Address+at.start, r.details.Address
	p.count, p.orderedCommand, p.orderedInstance = uint32(len(s.parts.rows)), s.commands, s.instances
	p.order, p.ordered = f.Push(gpu.Bytes(order)), uint32(len(order))
	pass := f.linear(name, "cull.comp", bytesOf(&p), int(p.count+p.ordered))
	for _, b := range [...]*gpu.Buffer{s.parts.buffer, s.rows.buffer, s.objects.buffer, r.records.Buffer, r.vertices.Buffer} {
		pass.Read(b, graph.ComputeRead)
	}
	pass.Modify(r.commands, graph.ComputeWrite)
	pass.Modify(r.details, graph.ComputeWrite)
	pass.Overwrite(r.instances, graph.ComputeWrite)
}

// mostTargets is how many images the prepass draws into.
const mostTargets = 3

// A draw is a pass that draws batches of the commands that were last culled.
type draw struct {
	renderer *Renderer
	pass     meshPass
	uniforms gpu.Uniforms
	commands uint64 // their offset
	batches  []batch
	skip     features
	targets  []gpu.Target
}

// addDraw adds a draw of the batches that have none of the features in skip.
func (f *Frame) addDraw(name string, pass meshPass, batches []batch, skip features, targets ...gpu.Target) gpu.Pass {
	r, d := f.renderer, f.draws.next()
	*d = draw{r, pass, f.uniforms, f.culled.start, batches, skip, append(slices.Grow(d.targets[:0], mostTargets), targets...)}
	p := f.Graph.AddPass(name, d)
	for _, t := range targets {
		usage := graph.ColorTarget
		if t.Image.Usage&vk.ImageUsageDepthStencilAttachment != 0 {
			usage = graph.DepthTarget
		}
		if t.Load == vk.AttachmentLoadOpLoad || !t.Area.Empty() {
			p.Modify(t.Image, usage)
		} else {
			p.Overwrite(t.Image, usage)
		}
	}
	if len(batches) > 0 {
		p.Read(r.commands, graph.IndirectRead)
		p.Read(r.indices.Buffer, graph.IndexRead)
		p.Read(r.instances, graph.VertexRead)
		p.Read(r.vertices.Buffer, graph.VertexRead)
		p.Read(r.records.Buffer, graph.VertexRead|graph.FragmentRead)
		p.Read(f.scene.objects.buffer, graph.VertexRead|graph.FragmentRead)
	}
	return p
}

func cleared(m *gpu.Image) gpu.Target { return gpu.Target{Image: m, Load: vk.AttachmentLoadOpClear} }
func loaded(m *gpu.Image) gpu.Target  { return gpu.Target{Image: m, Load: vk.AttachmentLoadOpLoad} }

func (d *draw) Record(f *gpu.Frame) error {
	r := d.renderer
	f.BeginRendering(d.targets...)
	defer f.EndRendering()
	f.SetUniforms(d.uniforms)
	// What has holes comes last, since it must be shaded before it is known to be hidden.
	for _, holes := range [...]bool{false, true} {
		for i := range d.batches {
			b := &d.batches[i]
			if b.waiting || b.features&d.skip != 0 || !d.pass.takes(&b.drawState) || holes != (b.features&(masked|ordered) != 0) {
				continue
			}
			pipeline, err := r.meshPipeline(d.pass, &b.drawState).Wait()
			if err != nil {
				return err
			}
			cull := b.cull
			if d.pass.casts() {
				cull = vk.CullModeNone // a wall with one side still stops the light
			}
			f.SetPipeline(pipeline, cull, b.front)
			f.DrawIndirect(r.indices.Buffer, b.indexType, r.commands.Span(d.commands), b.first, b.count)
		}
	}
	return nil
}

// startPipelines has the pipelines that the scene needs for some passes compile side
// by side. With noWait it marks the batches that still lack one.
func (f *Frame) startPipelines(noWait bool, passes ...meshPass) {
	r, batches := f.renderer, f.scene.batches
	for i := range batches {
		b := &batches[i]
		b.waiting = false
		for _, pass := range passes {
			if pass.takes(&b.drawState) && !r.meshPipeline(pass, &b.drawState).Ready() && noWait {
				b.waiting = true
			}
		}
		r.waiting = r.waiting || b.waiting
	}
}

// startPass has the pipelines of one pass compile, and reports whether all are ready. No batch waits for them.
func (f *Frame) startPass(pass meshPass) (ready bool) {
	ready = true
	for i := range f.scene.batches {
		if state := &f.scene.batches[i].drawState; pass.takes(state) && !f.renderer.meshPipeline(pass, state).Ready() {
			ready = false
		}
	}
	return ready
}

// An ordering is a view's blended and transmissive parts, from back to front.
type ordering struct {
	depths    []partDepth
	parts     []uint32
	batches   []batch // of their commands
	transmits bool
}

type partDepth struct {
	depth float32
	rank  uint64 // decides between equal depths: the object, and then the primitive
	part  uint32
}

func (o *ordering) sort(s *Scene, forward space.Vec) {
	o.depths, o.parts, o.batches, o.transmits = o.depths[:0], o.parts[:0], o.batches[:0], false
	for _, i := range s.ordered {
		part := &s.parts.rows[i]
		g, center := &s.groups[part.group], s.entries[part.object].box.Center()
		if part.deformed == none {
			center = s.objects.rows[part.object].transform.Point(g.mesh.primitives[g.primitive].record.center)
		}
		o.depths = append(o.depths, partDepth{center.Dot(forward), uint64(part.object)<<32 | uint64(g.primitive), i})
	}
	slices.SortFunc(o.depths, func(a, b partDepth) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), cmp.Compare(a.rank, b.rank))
	})
	for _, d := range o.depths {
		b := s.batches[s.groups[s.parts.rows[d.part].group].batch]
		b.first, b.count = int(s.commands)+len(o.parts), 1
		o.parts, o.transmits = append(o.parts, d.part), o.transmits || b.features&transmissive != 0
		if b.features&blended != 0 && b.cull == vk.CullModeNone && b.topology == vk.PrimitiveTopologyTriangleList {
			// The far side of a closed shape goes under its near side.
			b.cull = vk.CullModeFront
			o.batches = append(o.batches, b)
			b.cull = vk.CullModeBack
		}
		if n := len(o.batches); n > 0 && o.batches[n-1].drawState == b.drawState {
			o.batches[n-1].count++
		} else {
			o.batches = append(o.batches, b)
		}
	}
}
