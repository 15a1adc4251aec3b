package gpu

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Target is an image to draw into.
type Target struct {
	Image   *Image
	Load    vk.AttachmentLoadOp // clearing gives zeros, which for depth is the far end
	Discard bool                // nothing reads it afterwards
	// Area, in the last target and if it is not empty, stands for the whole. The rest is left as it is.
	Area image.Rectangle
}

// BeginRendering starts drawing into the whole of the targets, with +Y up. They
// have one size; a depth target, if there is one, comes last.
func (f *Frame) BeginRendering(targets ...Target) {
	f.attachments = f.attachments[:0]
	for _, t := range targets {
		a := vk.RenderingAttachmentInfo{
			SType: vk.StructureTypeRenderingAttachmentInfo, ImageView: t.Image.view, ImageLayout: vk.ImageLayoutAttachmentOptimal, LoadOp: t.Load,
		}
		if t.Discard {
			a.StoreOp = vk.AttachmentStoreOpDontCare
		}
		f.attachments = append(f.attachments, a)
	}
	last, area := targets[len(targets)-1].Image, targets[len(targets)-1].Area
	if area.Empty() {
		area = last.Bounds(0)
	}
	f.rendering = vk.RenderingInfo{
		SType: vk.StructureTypeRenderingInfo, LayerCount: 1,
		RenderArea:           rectOf(area),
		ColorAttachmentCount: uint32(len(targets)), ColorAttachments: &f.attachments[0],
	}
	if last.aspect() == vk.ImageAspectDepth {
		f.rendering.ColorAttachmentCount--
		f.rendering.DepthAttachment = &f.attachments[len(targets)-1]
	}
	f.viewport = vk.Viewport{X: float32(area.Min.X), Y: float32(area.Max.Y), Width: float32(area.Dx()), Height: -float32(area.Dy()), MaxDepth: 1}
	f.vk.CmdBeginRendering(f.commands, &f.rendering)
	f.vk.CmdSetViewport(f.commands, 0, 1, &f.viewport)
	f.vk.CmdSetScissor(f.commands, 0, 1, &f.rendering.RenderArea)
}

// EndRendering ends what BeginRendering began.
func (f *Frame) EndRendering() { f.vk.CmdEndRendering(f.commands) }

// boundState is what a frame's commands have last set, so that none is set twice. All pipelines have
// one layout and the same dynamic state, so none disturbs it.
type boundState struct {
	points [3]pointState // for graphics, compute and ray tracing
	faces  faceState
	index  indexState
}

type pointState struct {
	pipeline vk.Pipeline
	sets     [3]vk.DescriptorSet
}

type faceState struct {
	set   bool
	cull  vk.CullModeFlags
	front vk.FrontFace
}

type indexState struct {
	buffer vk.Buffer
	kind   vk.IndexType
}

func (b *boundState) at(point vk.PipelineBindPoint) *pointState {
	return &b.points[min(int(point), len(b.points)-1)]
}

func (f *Frame) bindSet(point vk.PipelineBindPoint, index uint32, set vk.DescriptorSet) {
	if bound := &f.bound.at(point).sets[index]; *bound != set {
		*bound = set
		f.vk.CmdBindDescriptorSets(f.commands, point, f.device.bindings.layout, index, 1, bound, 0, nil)
	}
}

// bindPipeline binds a pipeline, with the table and the uniforms.
func (f *Frame) bindPipeline(point vk.PipelineBindPoint, p *Pipeline) {
	if bound := &f.bound.at(point).pipeline; *bound != p.handle {
		*bound = p.handle
		f.vk.CmdBindPipeline(f.commands, point, p.handle)
	}
	f.bindSet(point, 0, f.device.bindings.table)
	if f.uniforms.set != 0 {
		f.bindSet(point, 2, f.uniforms.set)
	}
}

// SetParameters gives the following shaders the address of their parameters.
func (f *Frame) SetParameters(s Span) {
	f.SetConstants(Bytes([]uint64{s.Address()}))
}

// SetConstants gives them the parameters themselves. With more than 128 bytes, submitting fails.
func (f *Frame) SetConstants(data []byte) {
	if len(data) > maxConstants {
		f.fault = fmt.Errorf("a shader's parameters take %d bytes, and the limit is %d", len(data), maxConstants)
	} else if n := copy(f.constants[:], data); n > 0 {
		words := (n + 3) &^ 3
		clear(f.constants[n:words])
		f.vk.CmdPushConstants(f.commands, f.device.bindings.layout, f.device.bindings.stages, 0, uint32(words), unsafe.Pointer(&f.constants))
	}
}

// SetPipeline chooses the graphics pipeline of the following draws, and which
// faces they drop.
func (f *Frame) SetPipeline(p *Pipeline, cull vk.CullModeFlags, front vk.FrontFace) {
	f.bindPipeline(vk.PipelineBindPointGraphics, p)
	if faces := (faceState{true, cull, front}); f.bound.faces != faces {
		f.bound.faces = faces
		f.vk.CmdSetCullMode(f.commands, cull)
		f.vk.CmdSetFrontFace(f.commands, front)
	}
}

// Draw draws a number of vertices without indices.
func (f *Frame) Draw(vertices uint32) { f.vk.CmdDraw(f.commands, vertices, 1, 0, 0) }

// DrawInstances draws count instances of them, from the given one on.
func (f *Frame) DrawInstances(vertices, first, count uint32) {
	f.vk.CmdDraw(f.commands, vertices, count, 0, first)
}

// SetScissor limits the following draws to some pixels, counted from the top left.
func (f *Frame) SetScissor(r image.Rectangle) {
	at, size := f.rendering.RenderArea.Offset, f.rendering.RenderArea.Extent
	f.scissor = rectOf(r.Intersect(image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(at.X), int(at.Y)))))
	f.vk.CmdSetScissor(f.commands, 0, 1, &f.scissor)
}

func rectOf(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
}

// DrawIndirect runs count of the [vk.DrawIndexedIndirectCommand] values in
// commands, from the given one on.
func (f *Frame) DrawIndirect(indices *Buffer, indexType vk.IndexType, commands Span, first, count int) {
	const stride = uint64(unsafe.Sizeof(vk.DrawIndexedIndirectCommand{}))
	if index := (indexState{indices.handle, indexType}); f.bound.index != index {
		f.bound.index = index
		f.vk.CmdBindIndexBuffer(f.commands, indices.handle, 0, indexType)
	}
	for count > 0 {
		n := min(count, int(f.device.Adapter.limits.MaxDrawIndirectCount))
		f.vk.CmdDrawIndexedIndirect(f.commands, commands.buffer.handle, commands.offset+uint64(first)*stride, uint32(n), uint32(stride))
		first, count = first+n, count-n
	}
}

// Dispatch runs x by y groups of a compute pipeline, or invocations of a ray-tracing one.
// In set 1 the shader finds the sampled images from binding 0 on, and the storage images from binding 4 on.
func (f *Frame) Dispatch(p *Pipeline, x, y int, sampled, storage []*Image) error {
	point, l := vk.PipelineBindPointCompute, &f.device.Adapter.limits
	most := [2]int{int(l.MaxComputeWorkGroupCount[0]), int(l.MaxComputeWorkGroupCount[1])}
	if p.groups != nil {
		point, most = vk.PipelineBindPointRayTracingKHR, [2]int{most[0] * int(l.MaxComputeWorkGroupSize[0]), min(most[1]*int(l.MaxComputeWorkGroupSize[1]), maxRays/max(x, 1))}
	}
	if min(x, y) < 0 || x > most[0] || y > most[1] {
		return fmt.Errorf("a dispatch of %d×%d is outside the %d×%d that %s allows", x, y, most[0], most[1], f.device.Adapter.Name)
	}
	f.bindPipeline(point, p)
	if len(sampled)+len(storage) > 0 {
		if len(sampled) > passImages || len(storage) > passImages {
			return fmt.Errorf("a dispatch can have %d sampled images and as many storage images", passImages)
		}
		if err := f.newSet(1); err != nil {
			return err
		}
		n := f.describeImages(0, 0, sampled, vk.ImageLayoutReadOnlyOptimal)
		n = f.describeImages(n, passImages, storage, vk.ImageLayoutGeneral)
		f.vk.UpdateDescriptorSets(f.device.handle, n, &f.writes[0], 0, nil)
		f.bindSet(point, 1, f.set)
	}
	if p.groups != nil {
		return f.traceRays(p, x, y)
	}
	f.vk.CmdDispatch(f.commands, uint32(x), uint32(y), 1)
	return nil
}

func (f *Frame) newSet(index int) error {
	f.allocate = vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: f.descriptors, DescriptorSetCount: 1, SetLayouts: &f.device.bindings.sets[index],
	}
	return f.vk.AllocateDescriptorSets(f.device.handle, &f.allocate, &f.set)
}

// Uniforms is a uniform block that lasts for one frame. The zero value is none.
type Uniforms struct{ set vk.DescriptorSet }

// PushUniforms is Push for a uniform block, of at most 16 KiB.
func (f *Frame) PushUniforms(data []byte) (Uniforms, error) {
	if len(data) == 0 || len(data) > maxUniforms {
		return Uniforms{}, fmt.Errorf("a uniform block of %d bytes is outside the 1 to %d that every device allows", len(data), maxUniforms)
	}
	f.used = alignUp(f.used, f.device.Adapter.limits.MinUniformBufferOffsetAlignment)
	s, err := f.Push(data)
	if err == nil {
		err = f.newSet(2)
	}
	if err != nil {
		return Uniforms{}, err
	}
	f.bufferInfo = vk.DescriptorBufferInfo{Buffer: s.buffer.handle, Offset: s.offset, Range: uint64(len(data))}
	f.writes[0] = vk.WriteDescriptorSet{
		SType: vk.StructureTypeWriteDescriptorSet, DstSet: f.set, DescriptorCount: 1, DescriptorType: vk.DescriptorTypeUniformBuffer, BufferInfo: &f.bufferInfo,
	}
	f.vk.UpdateDescriptorSets(f.device.handle, 1, &f.writes[0], 0, nil)
	return Uniforms{f.set}, nil
}

// SetUniforms gives the following dispatches, and the draws after the next SetPipeline,
// a uniform block at binding 0 of set 2.
func (f *Frame) SetUniforms(u Uniforms) { f.uniforms = u }

// describeImages adds to the first n of the frame's descriptor writes, and returns their new number.
func (f *Frame) describeImages(n, binding uint32, images []*Image, layout vk.ImageLayout) uint32 {
	for i, m := range images {
		f.imageInfos[n] = vk.DescriptorImageInfo{ImageView: m.view, ImageLayout: layout}
		f.writes[n] = vk.WriteDescriptorSet{
			SType: vk.StructureTypeWriteDescriptorSet, DstSet: f.set, DstBinding: binding + uint32(i),
			DescriptorCount: 1, DescriptorType: passImageType(binding), ImageInfo: &f.imageInfos[n],
		}
		n++
	}
	return n
}

// Blit copies one image over another, converting its format and size.
func (f *Frame) Blit(from, to *Image) {
	f.blitMip(from, 0, vk.ImageLayoutTransferSrcOptimal, to, 0, vk.ImageLayoutTransferDstOptimal)
}

// BlitWithMips is Blit that also fills the mips of to, each from the one before.
// The pass declares to as both the source and the destination of copies.
func (f *Frame) BlitWithMips(from, to *Image) {
	f.blitMip(from, 0, vk.ImageLayoutTransferSrcOptimal, to, 0, vk.ImageLayoutGeneral)
	for mip := 1; mip < to.Mips; mip++ {
		f.addBarrier(to, graph.Barrier{From: graph.CopyDestination, To: graph.CopySource | graph.CopyDestination, OldLayout: graph.General, NewLayout: graph.General})
		f.flushBarriers()
		f.blitMip(to, mip-1, vk.ImageLayoutGeneral, to, mip, vk.ImageLayoutGeneral)
	}
}

func (f *Frame) blitMip(from *Image, fromMip int, fromLayout vk.ImageLayout, to *Image, toMip int, toLayout vk.ImageLayout) {
	corners := func(e vk.Extent3D) [2]vk.Offset3D {
		return [2]vk.Offset3D{1: {X: int32(e.Width), Y: int32(e.Height), Z: 1}}
	}
	f.blit = vk.ImageBlit{
		SrcSubresource: from.level(fromMip), SrcOffsets: corners(from.extent(fromMip)),
		DstSubresource: to.level(toMip), DstOffsets: corners(to.extent(toMip)),
	}
	f.vk.CmdBlitImage(f.commands, from.handle, fromLayout, to.handle, toLayout, 1, &f.blit, vk.FilterLinear)
}

// Copy copies bytes from one buffer to another.
func (f *Frame) Copy(from, to Span, size uint64) {
	f.bufferCopy = vk.BufferCopy{SrcOffset: from.offset, DstOffset: to.offset, Size: size}
	f.vk.CmdCopyBuffer(f.commands, from.buffer.handle, to.buffer.handle, 1, &f.bufferCopy)
}

// Zero clears a whole number of words in a buffer.
func (f *Frame) Zero(at Span, size uint64) {
	f.vk.CmdFillBuffer(f.commands, at.buffer.handle, at.offset, size, 0)
}
