package gpu

import (
	"cmp"
	"time"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

const (
	framesInFlight = 2
	alignment      = 16 // of pushed data and arena ranges: a vec4, or a compressed block
	chunkSize      = 4 << 20
	forever        = ^uint64(0)
)

// A Frame is one submission being recorded, with the memory that lives as long
// as it does. Recording a frame like an earlier one allocates nothing.
type Frame struct {
	device      *Device
	vk          *vk.Commands
	pool        vk.CommandPool
	commands    vk.CommandBuffer
	descriptors vk.DescriptorPool
	fence       vk.Fence

	recording, submitted bool
	fault                error // of a command that returns none

	chunks   []*Buffer // for Push
	chunk    int       // the one being filled
	used     uint64    // of that chunk
	pushed   uint64    // in all
	presents []*Swapchain
	retired  []func()
	bound    boundState
	uniforms Uniforms
	clock

	arguments
}

// arguments holds what commands take by pointer, which would otherwise escape
// to the heap on every call.
type arguments struct {
	begin          vk.CommandBufferBeginInfo
	submit         vk.SubmitInfo2
	submitCommands vk.CommandBufferSubmitInfo
	waits, signals []vk.SemaphoreSubmitInfo
	dependency     vk.DependencyInfo
	memoryBarriers []vk.MemoryBarrier2
	imageBarriers  []vk.ImageMemoryBarrier2
	rendering      vk.RenderingInfo
	attachments    []vk.RenderingAttachmentInfo
	viewport       vk.Viewport
	allocate       vk.DescriptorSetAllocateInfo
	set            vk.DescriptorSet
	writes         [2 * passImages]vk.WriteDescriptorSet
	imageInfos     [2 * passImages]vk.DescriptorImageInfo
	blit           vk.ImageBlit
	bufferInfo     vk.DescriptorBufferInfo
	bufferCopy     vk.BufferCopy
	scissor        vk.Rect2D
	constants      [maxConstants]byte
	regions        [4]vk.StridedDeviceAddressRegionKHR
	builds         []vk.AccelerationStructureBuildGeometryInfoKHR
	geometries     []vk.AccelerationStructureGeometryKHR
	ranges         []vk.AccelerationStructureBuildRangeInfoKHR
	rangesOf       []*vk.AccelerationStructureBuildRangeInfoKHR
}

func (f *Frame) create(d *Device) error {
	f.device, f.vk = d, d.vk
	err := d.vk.CreateCommandPool(d.handle, &vk.CommandPoolCreateInfo{
		SType: vk.StructureTypeCommandPoolCreateInfo, Flags: vk.CommandPoolCreateTransient, QueueFamilyIndex: d.Adapter.family,
	}, nil, &f.pool)
	if err != nil {
		return err
	}
	err = d.vk.AllocateCommandBuffers(d.handle, &vk.CommandBufferAllocateInfo{
		SType: vk.StructureTypeCommandBufferAllocateInfo, CommandPool: f.pool, CommandBufferCount: 1,
	}, &f.commands)
	if err != nil {
		return err
	}
	err = d.createDescriptorPool(&f.descriptors, 0, maxSets,
		vk.DescriptorPoolSize{Type: vk.DescriptorTypeUniformBuffer, DescriptorCount: maxSets},
		vk.DescriptorPoolSize{Type: vk.DescriptorTypeSampledImage, DescriptorCount: maxSets * passImages},
		vk.DescriptorPoolSize{Type: vk.DescriptorTypeStorageImage, DescriptorCount: maxSets * passImages})
	if err != nil {
		return err
	}
	if err := f.createClock(); err != nil {
		return err
	}
	return d.vk.CreateFence(d.handle, &vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo}, nil, &f.fence)
}

func (f *Frame) destroy() {
	d := f.device
	if d == nil {
		return
	}
	d.vk.DestroyCommandPool(d.handle, f.pool, nil)
	d.vk.DestroyDescriptorPool(d.handle, f.descriptors, nil)
	d.vk.DestroyFence(d.handle, f.fence, nil)
	d.vk.DestroyQueryPool(d.handle, f.queries, nil)
	for _, c := range f.chunks {
		c.release()
	}
	runAll(&f.retired)
}

// Frame returns the frame being recorded. If there is none it begins one, after
// waiting for the frame before the last.
func (d *Device) Frame() (*Frame, error) {
	f := &d.frames[d.current]
	if f.recording {
		return f, nil
	}
	if err := f.wait(); err != nil {
		return nil, err
	}
	if err := d.vk.ResetCommandPool(d.handle, f.pool, 0); err != nil {
		return nil, err
	}
	if err := d.vk.ResetDescriptorPool(d.handle, f.descriptors, 0); err != nil {
		return nil, err
	}
	f.begin = vk.CommandBufferBeginInfo{SType: vk.StructureTypeCommandBufferBeginInfo, Flags: vk.CommandBufferUsageOneTimeSubmit}
	if err := d.vk.BeginCommandBuffer(f.commands, &f.begin); err != nil {
		return nil, err
	}
	// Chunks that the last use of this frame did not reach were for a load that is over.
	for len(f.chunks) > f.chunk+1 {
		last := len(f.chunks) - 1
		f.chunks[last].release()
		f.chunks = f.chunks[:last]
	}
	f.recording, f.chunk, f.used, f.pushed = true, 0, 0, 0
	f.waits, f.signals, f.presents = f.waits[:0], f.signals[:0], f.presents[:0]
	f.bound, f.uniforms = boundState{}, Uniforms{}
	f.startClock()
	return f, nil
}

func (f *Frame) wait() error {
	if !f.submitted {
		return nil
	}
	if _, err := f.vk.WaitForFences(f.device.handle, 1, &f.fence, vk.True, forever); err != nil {
		return err
	}
	f.submitted = false
	runAll(&f.retired)
	if err := f.readClock(); err != nil {
		return err
	}
	return f.vk.ResetFences(f.device.handle, 1, &f.fence)
}

// Submit hands the current frame to the GPU, and presents the swapchain images
// that it acquired.
func (d *Device) Submit() error {
	f, err := d.Frame()
	if err != nil {
		return err
	}
	if err := cmp.Or(f.fault, d.vk.EndCommandBuffer(f.commands)); err != nil {
		return err
	}
	f.submitCommands = vk.CommandBufferSubmitInfo{SType: vk.StructureTypeCommandBufferSubmitInfo, CommandBuffer: f.commands}
	f.submit = vk.SubmitInfo2{
		SType: vk.StructureTypeSubmitInfo2, CommandBufferInfoCount: 1, CommandBufferInfos: &f.submitCommands,
		WaitSemaphoreInfoCount: uint32(len(f.waits)), WaitSemaphoreInfos: unsafe.SliceData(f.waits),
		SignalSemaphoreInfoCount: uint32(len(f.signals)), SignalSemaphoreInfos: unsafe.SliceData(f.signals),
	}
	if err := d.vk.QueueSubmit2(d.queue, 1, &f.submit, f.fence); err != nil {
		return err
	}
	d.submitted++
	f.recording, f.submitted, f.number, f.sent = false, true, d.submitted, time.Now()
	f.retired, d.retired = d.retired, f.retired
	d.current = (d.current + 1) % framesInFlight
	for _, s := range f.presents {
		if err := s.present(); err != nil {
			return err
		}
	}
	return nil
}

// Finish submits the current frame and waits until the GPU has done all frames.
func (d *Device) Finish() error {
	if err := d.Submit(); err != nil {
		return err
	}
	for i := range framesInFlight {
		if err := d.frames[(d.current+i)%framesInFlight].wait(); err != nil {
			return err
		}
	}
	return nil
}

// Number returns the number of the frame being recorded. The first is 1.
func (d *Device) Number() uint64 { return d.submitted + 1 }

// Done reports whether the GPU is known to have finished the frame of that number.
func (d *Device) Done(number uint64) bool {
	for i := range d.frames {
		if f := &d.frames[i]; f.submitted && f.number <= number {
			return false
		}
	}
	return number <= d.submitted
}

// A Span is a place in a buffer, such as data that was pushed for one frame.
type Span struct {
	buffer *Buffer
	offset uint64
}

// Address returns where shaders find the data.
func (s Span) Address() uint64 { return s.buffer.Address + s.offset }

// Push copies data into memory that this frame's commands can read.
func (f *Frame) Push(data []byte) (Span, error) {
	s, to, err := f.Reserve(len(data))
	copy(to, data)
	return s, err
}

// Reserve is Push for data that the caller writes in place, and never reads.
func (f *Frame) Reserve(length int) (Span, []byte, error) {
	size := alignUp(max(uint64(length), 1), alignment)
	for f.chunk < len(f.chunks) && f.used+size > f.chunks[f.chunk].Size {
		f.chunk, f.used = f.chunk+1, 0
	}
	if f.chunk == len(f.chunks) {
		c, err := f.device.NewBuffer(alignUp(size, chunkSize), ToDevice)
		if err != nil {
			return Span{}, nil, err
		}
		f.chunks = append(f.chunks, c)
	}
	s := Span{f.chunks[f.chunk], f.used}
	f.used += size
	f.pushed += size
	return s, s.buffer.Bytes[s.offset:][:length], nil
}
