package gpu

import (
	"fmt"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Buffer is linear memory that shaders reach by its address.
type Buffer struct {
	Address uint64
	Size    uint64
	Bytes   []byte // nil when it is OnDevice

	device *Device
	handle vk.Buffer
	memory allocation
	tracking
	// written spans the Writes since the last barrier, in the frame of that number.
	written Range
	frame   uint64
}

// NewBuffer returns a buffer for copies, shaders, indices and indirect commands.
func (d *Device) NewBuffer(size uint64, place Place) (*Buffer, error) {
	usage := vk.BufferUsageTransferSrc | vk.BufferUsageTransferDst | vk.BufferUsageStorageBuffer | vk.BufferUsageUniformBuffer |
		vk.BufferUsageIndexBuffer | vk.BufferUsageIndirectBuffer
	if d.Adapter.Tracing != NoTracing {
		usage |= vk.BufferUsageAccelerationStructureBuildInputReadOnlyKHR
	}
	if d.Adapter.Tracing == RayPipeline && place == ToDevice {
		usage |= vk.BufferUsageShaderBindingTableKHR
	}
	return d.newBuffer(size, place, usage)
}

func (d *Device) newBuffer(size uint64, place Place, usage vk.BufferUsageFlags) (*Buffer, error) {
	if most := d.Adapter.capacity.buffer; size > most {
		return nil, fmt.Errorf("a buffer of %d MiB is larger than the %d MiB that %s allows", size>>20, most>>20, d.Adapter.Name)
	}
	b := &Buffer{Size: size, device: d}
	if err := b.create(place, usage); err != nil {
		b.release()
		return nil, err
	}
	return b, nil
}

func (b *Buffer) create(place Place, usage vk.BufferUsageFlags) error {
	d := b.device
	err := d.vk.CreateBuffer(d.handle, &vk.BufferCreateInfo{
		SType: vk.StructureTypeBufferCreateInfo, Size: b.Size, Usage: usage | vk.BufferUsageShaderDeviceAddress,
	}, nil, &b.handle)
	if err != nil {
		return err
	}
	var need vk.MemoryRequirements
	d.vk.GetBufferMemoryRequirements(d.handle, b.handle, &need)
	need.Alignment = max(need.Alignment, BuildAlignment)
	if b.memory, err = d.allocate(&need, place, false); err != nil {
		return err
	}
	if err := d.vk.BindBufferMemory(d.handle, b.handle, b.memory.block.handle, b.memory.Offset); err != nil {
		return err
	}
	b.Address = d.vk.GetBufferDeviceAddress(d.handle, &vk.BufferDeviceAddressInfo{SType: vk.StructureTypeBufferDeviceAddressInfo, Buffer: b.handle})
	if place != OnDevice {
		b.Bytes = unsafe.Slice((*byte)(unsafe.Add(b.memory.block.mapped, b.memory.Offset)), b.Size)
	}
	return nil
}

// Span returns the buffer from an offset on.
func (b *Buffer) Span(offset uint64) Span { return Span{b, offset} }

// Destroy releases the buffer, if it is not nil.
func (b *Buffer) Destroy() {
	if b != nil {
		b.device.Retire(b.release)
	}
}

func (b *Buffer) release() {
	b.device.vk.DestroyBuffer(b.device.handle, b.handle, nil)
	b.device.release(b.memory)
}

// Bytes returns the memory of items, which must hold no pointers.
func Bytes[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
