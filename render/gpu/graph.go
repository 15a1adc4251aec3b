package gpu

import (
	"cmp"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Resource is a [*Buffer] or an [*Image].
type Resource interface{ tracked() *tracking }

// tracking is what a resource's next use must wait for, and its latest version
// in the graph that is being declared.
type tracking struct {
	state  graph.State
	graph  *Graph
	reset  uint64 // of that graph
	handle graph.Handle
	writer graph.Pass // that made that version, from the one before
	before graph.Handle
}

func (t *tracking) tracked() *tracking { return t }

// A Recorder records the commands of one pass.
type Recorder interface{ Record(f *Frame) error }

// A Graph is a render graph whose resources and passes are real. A pass finds
// each resource as the passes declared before it leave it.
type Graph struct {
	graph     graph.Graph
	resets    uint64
	resources []Resource
	recorders []Recorder
	names     []string
}

// Reset forgets all declarations, and keeps the memory.
func (g *Graph) Reset() {
	g.graph.Reset()
	g.resets++
	clear(g.resources)
	g.resources, g.recorders, g.names = g.resources[:0], g.recorders[:0], g.names[:0]
}

func (g *Graph) track(r Resource) *tracking {
	t := r.tracked()
	if t.graph != g || t.reset != g.resets {
		name := "a buffer"
		if m, ok := r.(*Image); ok {
			name = cmp.Or(m.Name, "an image")
		}
		g.resources = append(g.resources, r)
		t.graph, t.reset, t.handle, t.writer = g, g.resets, g.graph.Import(name, t.state), graph.Pass{}
	}
	return t
}

// A Pass declares what one pass reads and writes.
type Pass struct {
	graph *Graph
	pass  graph.Pass
}

// AddPass adds a pass, which the caller goes on to declare.
func (g *Graph) AddPass(name string, r Recorder) Pass {
	g.recorders, g.names = append(g.recorders, r), append(g.names, name)
	return Pass{g, g.graph.AddPass(name)}
}

// Read declares that the pass reads r, as it finds it.
func (p Pass) Read(r Resource, u graph.Usage) {
	if t := p.graph.track(r); t.writer == p.pass {
		p.pass.Read(t.before, u)
	} else {
		p.pass.Read(t.handle, u)
	}
}

// Modify declares that the pass changes r, building on its contents.
func (p Pass) Modify(r Resource, u graph.Usage) {
	t := p.graph.track(r)
	t.writer, t.before, t.handle = p.pass, t.handle, p.pass.Modify(t.handle, u)
}

// Overwrite declares that the pass replaces all of r.
func (p Pass) Overwrite(r Resource, u graph.Usage) {
	t := p.graph.track(r)
	t.writer, t.before, t.handle = p.pass, t.handle, p.pass.Overwrite(t.handle, u)
}

// Keep declares that r, as it is now, is wanted after the frame. Unless u is zero,
// it is left ready for that usage. Passes that lead to nothing kept do not run.
func (g *Graph) Keep(r Resource, u graph.Usage) { g.graph.Output(g.track(r).handle, u) }

// Run records the passes that are needed, with their barriers, and times them. Those of one name in a row are timed as one.
func (g *Graph) Run(f *Frame) error {
	steps, err := g.graph.Compile()
	if err != nil {
		return err
	}
	f.lap("upload")
	for i, step := range steps {
		for _, b := range step.Barriers {
			f.addBarrier(g.resources[b.Resource], b)
		}
		f.flushBarriers()
		if step.Pass == graph.NoPass {
			continue
		}
		if err := g.recorders[step.Pass].Record(f); err != nil {
			return fmt.Errorf("the %s pass: %w", g.names[step.Pass], err)
		}
		if rest := steps[i+1:]; len(rest) == 0 || rest[0].Pass == graph.NoPass || g.names[rest[0].Pass] != g.names[step.Pass] {
			f.lap(g.names[step.Pass])
		}
	}
	for i, r := range g.resources {
		r.tracked().state = g.graph.Final(i)
	}
	return nil
}

// use readies a resource for one command outside any graph.
func (f *Frame) use(r Resource, u graph.Usage, discard bool) {
	if b, needed := r.tracked().state.Use(u, discard); needed {
		f.addBarrier(r, b)
		f.flushBarriers()
	}
}

var layouts = [...]vk.ImageLayout{
	graph.Undefined:   vk.ImageLayoutUndefined,
	graph.Attachment:  vk.ImageLayoutAttachmentOptimal,
	graph.ReadOnly:    vk.ImageLayoutReadOnlyOptimal,
	graph.General:     vk.ImageLayoutGeneral,
	graph.CopyFrom:    vk.ImageLayoutTransferSrcOptimal,
	graph.CopyTo:      vk.ImageLayoutTransferDstOptimal,
	graph.Presentable: vk.ImageLayoutPresentSrcKHR,
}

// scopeOf returns the stages and accesses of a single usage, given the stage that traces rays.
func scopeOf(u graph.Usage, tracing vk.PipelineStageFlags2) (vk.PipelineStageFlags2, vk.AccessFlags2) {
	switch u {
	case graph.ColorTarget:
		return vk.PipelineStage2ColorAttachmentOutput, vk.Access2ColorAttachmentRead | vk.Access2ColorAttachmentWrite
	case graph.DepthTarget:
		return vk.PipelineStage2EarlyFragmentTests | vk.PipelineStage2LateFragmentTests,
			vk.Access2DepthStencilAttachmentRead | vk.Access2DepthStencilAttachmentWrite
	case graph.ComputeWrite:
		return vk.PipelineStage2ComputeShader | tracing, vk.Access2ShaderStorageRead | vk.Access2ShaderStorageWrite
	case graph.CopyDestination:
		return vk.PipelineStage2AllTransfer, vk.Access2TransferWrite
	case graph.IndirectRead:
		return vk.PipelineStage2DrawIndirect, vk.Access2IndirectCommandRead
	case graph.IndexRead:
		return vk.PipelineStage2IndexInput, vk.Access2IndexRead
	case graph.VertexRead:
		return vk.PipelineStage2VertexShader, vk.Access2ShaderRead
	case graph.FragmentRead:
		return vk.PipelineStage2FragmentShader, vk.Access2ShaderRead
	case graph.ComputeRead:
		return vk.PipelineStage2ComputeShader | tracing, vk.Access2ShaderRead
	case graph.CopySource:
		return vk.PipelineStage2AllTransfer, vk.Access2TransferRead
	case graph.HostRead:
		return vk.PipelineStage2Host, vk.Access2HostRead
	case graph.BuildWrite:
		return vk.PipelineStage2AccelerationStructureBuildKHR, vk.Access2AccelerationStructureReadKHR | vk.Access2AccelerationStructureWriteKHR
	case graph.BuildRead:
		return vk.PipelineStage2AccelerationStructureBuildKHR, vk.Access2ShaderRead
	case graph.TraceRead:
		return tracing, vk.Access2AccelerationStructureReadKHR
	case graph.Present:
		return presentStage, vk.Access2None
	}
	panic(fmt.Sprintf("gpu: no scope for the usage %#x", uint32(u)))
}

func scope(u graph.Usage, tracing vk.PipelineStageFlags2) (stages vk.PipelineStageFlags2, accesses vk.AccessFlags2) {
	for ; u != 0; u &= u - 1 {
		s, a := scopeOf(1<<bits.TrailingZeros32(uint32(u)), tracing)
		stages, accesses = stages|s, accesses|a
	}
	return stages, accesses
}

func (f *Frame) addBarrier(r Resource, b graph.Barrier) {
	tracing := vk.PipelineStage2ComputeShader
	if f.device.Adapter.Tracing == RayPipeline {
		tracing = vk.PipelineStage2RayTracingShaderKHR
	}
	fromStages, _ := scope(b.From, tracing)
	_, fromAccesses := scope(b.From.Writes(), tracing)
	toStages, toAccesses := scope(b.To, tracing)
	if m, ok := r.(*Image); ok {
		f.imageBarriers = append(f.imageBarriers, vk.ImageMemoryBarrier2{
			SType:        vk.StructureTypeImageMemoryBarrier2,
			SrcStageMask: fromStages, SrcAccessMask: fromAccesses, DstStageMask: toStages, DstAccessMask: toAccesses,
			OldLayout: layouts[b.OldLayout], NewLayout: layouts[b.NewLayout], Image: m.handle, SubresourceRange: m.whole(),
			SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		})
		return
	}
	f.memoryBarriers = append(f.memoryBarriers, vk.MemoryBarrier2{
		SType:        vk.StructureTypeMemoryBarrier2,
		SrcStageMask: fromStages, SrcAccessMask: fromAccesses, DstStageMask: toStages, DstAccessMask: toAccesses,
	})
}

func (f *Frame) flushBarriers() {
	if len(f.imageBarriers)+len(f.memoryBarriers) == 0 {
		return
	}
	f.dependency = vk.DependencyInfo{
		SType:              vk.StructureTypeDependencyInfo,
		MemoryBarrierCount: uint32(len(f.memoryBarriers)), MemoryBarriers: unsafe.SliceData(f.memoryBarriers),
		ImageMemoryBarrierCount: uint32(len(f.imageBarriers)), ImageMemoryBarriers: unsafe.SliceData(f.imageBarriers),
	}
	f.vk.CmdPipelineBarrier2(f.commands, &f.dependency)
	f.imageBarriers, f.memoryBarriers = f.imageBarriers[:0], f.memoryBarriers[:0]
}
