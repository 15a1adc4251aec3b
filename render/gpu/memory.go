package gpu

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// blockSize keeps the number of allocations far below the 4096 that a driver
// may limit it to.
const blockSize = 64 << 20

// A Place says where a buffer's memory lies.
type Place int

// The places.
const (
	OnDevice Place = iota
	ToDevice       // mapped, for the CPU to write
	ToHost         // mapped, for the CPU to read
)

// A heap shares out a few large allocations.
type heap struct {
	properties vk.PhysicalDeviceMemoryProperties
	blocks     []*block
}

// A block holds either buffers or images, so that the device's granularity
// between the two never matters.
type block struct {
	handle     vk.DeviceMemory
	memoryType uint32
	place      Place
	images     bool
	mapped     unsafe.Pointer
	size       uint64
	free       freeList
}

type allocation struct {
	block *block
	Range
}

func (h *heap) memoryType(allowed uint32, place Place) (uint32, bool) {
	const mappable = vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent
	choices := [...][2]vk.MemoryPropertyFlags{
		OnDevice: {vk.MemoryPropertyDeviceLocal, 0},
		ToDevice: {mappable, mappable},
		ToHost:   {mappable | vk.MemoryPropertyHostCached, mappable},
	}
	for _, want := range choices[place] {
		for i := range h.properties.MemoryTypeCount {
			if allowed>>i&1 != 0 && h.properties.MemoryTypes[i].PropertyFlags&want == want {
				return i, true
			}
		}
	}
	return 0, false
}

func (d *Device) allocate(need *vk.MemoryRequirements, place Place, image bool) (allocation, error) {
	memoryType, ok := d.memory.memoryType(need.MemoryTypeBits, place)
	if !ok {
		return allocation{}, fmt.Errorf("%s has no suitable kind of memory", d.Adapter.Name)
	}
	for _, b := range d.memory.blocks {
		if b.memoryType == memoryType && b.place == place && b.images == image {
			if r, ok := b.free.take(need.Size, need.Alignment); ok {
				return allocation{b, r}, nil
			}
		}
	}
	room := d.memory.properties.MemoryHeaps[d.memory.properties.MemoryTypes[memoryType].HeapIndex].Size
	if need.Size > room { // Asking would be invalid, and not merely fail.
		return allocation{}, fmt.Errorf("%s cannot spare %d MiB: it has %d MiB of that kind of memory", d.Adapter.Name, need.Size>>20, room>>20)
	}
	b := &block{memoryType: memoryType, place: place, images: image, size: min(max(need.Size, blockSize), room)}
	err := d.vk.AllocateMemory(d.handle, &vk.MemoryAllocateInfo{
		SType: vk.StructureTypeMemoryAllocateInfo, AllocationSize: b.size, MemoryTypeIndex: memoryType,
		Next: unsafe.Pointer(&vk.MemoryAllocateFlagsInfo{
			SType: vk.StructureTypeMemoryAllocateFlagsInfo, Flags: vk.MemoryAllocateDeviceAddress,
		}),
	}, nil, &b.handle)
	if err != nil {
		return allocation{}, fmt.Errorf("%s cannot spare %d MiB more memory: %w", d.Adapter.Name, b.size>>20, err)
	}
	if place != OnDevice {
		if err := d.vk.MapMemory(d.handle, b.handle, 0, vk.WholeSize, 0, &b.mapped); err != nil {
			d.vk.FreeMemory(d.handle, b.handle, nil)
			return allocation{}, err
		}
	}
	d.memory.blocks = append(d.memory.blocks, b)
	b.free.give(Range{0, b.size})
	r, _ := b.free.take(need.Size, need.Alignment) // the block was made to fit
	return allocation{b, r}, nil
}

// release returns an allocation, if it is one, and frees a block that it leaves empty.
func (d *Device) release(a allocation) {
	b := a.block
	if b == nil {
		return
	}
	b.free.give(a.Range)
	if b.free[0].Size == b.size {
		d.vk.FreeMemory(d.handle, b.handle, nil)
		d.memory.blocks = slices.DeleteFunc(d.memory.blocks, func(other *block) bool { return other == b })
	}
}
