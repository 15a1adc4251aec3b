package gpu

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Target is an image to draw into.
type Target struct {
	Image   *Image
	Load    vk.AttachmentLoadOp // clearing gives zeros, which for depth is the far end
	Discard bool                // nothing reads it afterwards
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
	last := targets[len(targets)-1].Image
	f.rendering = vk.RenderingInfo{
		SType: vk.StructureTypeRenderingInfo, LayerCount: 1,
		RenderArea:           vk.Rect2D{Extent: vk.Extent2D{Width: uint32(last.Width), Height: uint32(last.Height)}},
		ColorAttachmentCount: uint32(len(targets)), ColorAttachments: &f.attachments[0],
	}
	if last.aspect() == vk.ImageAspectDepth {
		f.rendering.ColorAttachmentCount--
		f.rendering.DepthAttachment = &f.attachments[len(targets)-1]
	}
	f.viewport = vk.Viewport{Y: float32(last.Height), Width: float32(last.Width), Height: -float32(last.Height), MaxDepth: 1}
	f.vk.CmdBeginRendering(f.commands, &f.rendering)
	f.vk.CmdSetViewport(f.commands, 0, 1, &f.viewport)
	f.vk.CmdSetScissor(f.commands, 0, 1, &f.rendering.RenderArea)
	f.bindSet(vk.PipelineBindPointGraphics, 0, &f.device.bindings.table)
}

// EndRendering ends what BeginRendering began.
func (f *Frame) EndRendering() { f.vk.CmdEndRendering(f.commands) }

func (f *Frame) bindSet(point vk.PipelineBindPoint, index uint32, set *vk.DescriptorSet) {
	f.vk.CmdBindDescriptorSets(f.commands, point, f.device.bindings.layout, index, 1, set, 0, nil)
}

// SetParameters gives the following shaders the address of their parameters.
func (f *Frame) SetParameters(s Span) {
	f.address = s.Address()
	f.vk.CmdPushConstants(f.commands, f.device.bindings.layout, allStages, 0, 8, unsafe.Pointer(&f.address))
}

// SetPipeline chooses the graphics pipeline of the following draws, and which
// faces they drop.
func (f *Frame) SetPipeline(p *Pipeline, cull vk.CullModeFlags, front vk.FrontFace) {
	f.vk.CmdBindPipeline(f.commands, vk.PipelineBindPointGraphics, p.handle)
	f.vk.CmdSetCullMode(f.commands, cull)
	f.vk.CmdSetFrontFace(f.commands, front)
}

// Draw draws a number of vertices without indices.
func (f *Frame) Draw(vertices uint32) { f.vk.CmdDraw(f.commands, vertices, 1, 0, 0) }

// DrawIndirect runs count of the [vk.DrawIndexedIndirectCommand] values in
// commands, from the given one on.
func (f *Frame) DrawIndirect(indices *Buffer, indexType vk.IndexType, commands Span, first, count int) {
	const stride = uint64(unsafe.Sizeof(vk.DrawIndexedIndirectCommand{}))
	f.vk.CmdBindIndexBuffer(f.commands, indices.handle, 0, indexType)
	for count > 0 {
		n := min(count, int(f.device.Adapter.limits.MaxDrawIndirectCount))
		f.vk.CmdDrawIndexedIndirect(f.commands, commands.buffer.handle, commands.offset+uint64(first)*stride, uint32(n), uint32(stride))
		first, count = first+n, count-n
	}
}

// Dispatch runs x by y groups of a compute pipeline. In set 1 the shader finds
// the sampled images from binding 0 on, and the storage images from binding 4 on.
func (f *Frame) Dispatch(p *Pipeline, x, y int, sampled, storage []*Image) error {
	d := f.device
	f.allocate = vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: f.descriptors, DescriptorSetCount: 1, SetLayouts: &d.bindings.sets[1],
	}
	if err := f.vk.AllocateDescriptorSets(d.handle, &f.allocate, &f.set); err != nil {
		return err
	}
	f.writeImages(0, sampled, vk.ImageLayoutReadOnlyOptimal)
	f.writeImages(passImages, storage, vk.ImageLayoutGeneral)
	f.vk.CmdBindPipeline(f.commands, vk.PipelineBindPointCompute, p.handle)
	f.bindSet(vk.PipelineBindPointCompute, 0, &d.bindings.table)
	f.bindSet(vk.PipelineBindPointCompute, 1, &f.set)
	f.vk.CmdDispatch(f.commands, uint32(x), uint32(y), 1)
	return nil
}

func (f *Frame) writeImages(binding uint32, images []*Image, layout vk.ImageLayout) {
	for i, m := range images {
		f.imageInfo = vk.DescriptorImageInfo{ImageView: m.view, ImageLayout: layout}
		f.write = vk.WriteDescriptorSet{
			SType: vk.StructureTypeWriteDescriptorSet, DstSet: f.set, DstBinding: binding + uint32(i),
			DescriptorCount: 1, DescriptorType: passImageType(binding), ImageInfo: &f.imageInfo,
		}
		f.vk.UpdateDescriptorSets(f.device.handle, 1, &f.write, 0, nil)
	}
}

// Blit copies one image over another, converting its format and size.
func (f *Frame) Blit(from, to *Image) {
	f.blit = vk.ImageBlit{
		SrcSubresource: from.level(0), SrcOffsets: [2]vk.Offset3D{1: {X: int32(from.Width), Y: int32(from.Height), Z: 1}},
		DstSubresource: to.level(0), DstOffsets: [2]vk.Offset3D{1: {X: int32(to.Width), Y: int32(to.Height), Z: 1}},
	}
	f.vk.CmdBlitImage(f.commands, from.handle, vk.ImageLayoutTransferSrcOptimal, to.handle, vk.ImageLayoutTransferDstOptimal, 1, &f.blit, vk.FilterLinear)
}
