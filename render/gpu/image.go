package gpu

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// An ImageSpec describes a two-dimensional image.
type ImageSpec struct {
	Name          string // for messages
	Width, Height int
	Format        vk.Format
	Usage         vk.ImageUsageFlags
	Mips, Samples int // zero means one
	Swizzle       vk.ComponentMapping
}

// An Image is a texture or a render target, with a view of all of it.
type Image struct {
	ImageSpec

	device *Device
	handle vk.Image
	view   vk.ImageView
	memory allocation
	tracking
}

// MaxImageSize returns the greatest width and height of an image.
func (d *Device) MaxImageSize() int {
	l := &d.Adapter.limits
	return int(min(l.MaxImageDimension2D, l.MaxFramebufferWidth, l.MaxFramebufferHeight))
}

// NewImage returns an image with undefined contents.
func (d *Device) NewImage(spec ImageSpec) (*Image, error) {
	if limit := d.MaxImageSize(); min(spec.Width, spec.Height) < 1 || max(spec.Width, spec.Height) > limit {
		return nil, fmt.Errorf("an image of %d×%d is outside the 1 to %d pixels a side that %s allows", spec.Width, spec.Height, limit, d.Adapter.Name)
	}
	spec.Mips, spec.Samples = max(spec.Mips, 1), max(spec.Samples, 1)
	m := &Image{ImageSpec: spec, device: d, tracking: tracking{state: graph.State{Image: true}}}
	if err := m.create(); err != nil {
		m.release()
		return nil, fmt.Errorf("cannot make an image of %d×%d: %w", spec.Width, spec.Height, err)
	}
	return m, nil
}

func (m *Image) create() error {
	d := m.device
	err := d.vk.CreateImage(d.handle, &vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, ImageType: vk.ImageType2D, Format: m.Format, Extent: m.extent(0),
		MipLevels: uint32(m.Mips), ArrayLayers: 1, Samples: vk.SampleCountFlags(m.Samples), Usage: m.Usage,
	}, nil, &m.handle)
	if err != nil {
		return err
	}
	var need vk.MemoryRequirements
	d.vk.GetImageMemoryRequirements(d.handle, m.handle, &need)
	if m.memory, err = d.allocate(&need, OnDevice, true); err != nil {
		return err
	}
	if err := d.vk.BindImageMemory(d.handle, m.handle, m.memory.block.handle, m.memory.Offset); err != nil {
		return err
	}
	return d.vk.CreateImageView(d.handle, &vk.ImageViewCreateInfo{
		SType: vk.StructureTypeImageViewCreateInfo, Image: m.handle, ViewType: vk.ImageViewType2D,
		Format: m.Format, Components: m.Swizzle, SubresourceRange: m.whole(),
	}, nil, &m.view)
}

// Destroy releases the image, if it is not nil.
func (m *Image) Destroy() {
	if m != nil {
		m.device.Retire(m.release)
	}
}

func (m *Image) release() {
	d := m.device
	d.vk.DestroyImageView(d.handle, m.view, nil)
	d.vk.DestroyImage(d.handle, m.handle, nil)
	d.release(m.memory)
}

// Bytes returns how much memory the image takes.
func (m *Image) Bytes() uint64 { return m.memory.Size }

// Filled reports whether any frame has written to the image.
func (m *Image) Filled() bool { return m.state.Layout != graph.Undefined }

func (m *Image) extent(mip int) vk.Extent3D {
	return vk.Extent3D{Width: uint32(max(m.Width>>mip, 1)), Height: uint32(max(m.Height>>mip, 1)), Depth: 1}
}

func (m *Image) aspect() vk.ImageAspectFlags {
	if m.Usage&vk.ImageUsageDepthStencilAttachment != 0 {
		return vk.ImageAspectDepth
	}
	return vk.ImageAspectColor
}

func (m *Image) whole() vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: m.aspect(), LevelCount: vk.RemainingMipLevels, LayerCount: 1}
}

func (m *Image) level(mip int) vk.ImageSubresourceLayers {
	return vk.ImageSubresourceLayers{AspectMask: m.aspect(), MipLevel: uint32(mip), LayerCount: 1}
}
