package gpu

import (
	"fmt"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

const (
	maxTextures  = 1 << 16
	maxSamplers  = 256
	passImages   = 4    // sampled images of one dispatch, and as many storage images
	maxSets      = 4096 // of dispatches and uniform blocks, in one frame
	maxConstants = 128  // bytes, which every device allows
)

// bindings is the one pipeline layout that every shader has. Set 0 is the
// bindless table: textures at binding 0, samplers at 1. Set 1 holds the images
// of one dispatch, and set 2 a uniform block. Push constants hold a shader's
// parameters, or their address.
type bindings struct {
	sets     [3]vk.DescriptorSetLayout
	layout   vk.PipelineLayout
	stages   vk.ShaderStageFlags // all that there are
	pool     vk.DescriptorPool
	table    vk.DescriptorSet
	textures uint32 // the table's size
	bound    int
	free     freeList
	samplers map[Sampler]uint32
	handles  []vk.Sampler
}

func (d *Device) createBindings() error {
	b := &d.bindings
	computing := vk.ShaderStageCompute
	if d.Adapter.Tracing == RayPipeline {
		computing |= vk.ShaderStageRaygenKHR | vk.ShaderStageAnyHitKHR
	}
	b.stages = vk.ShaderStageVertex | vk.ShaderStageFragment | computing
	b.textures = d.Adapter.capacity.textures
	b.free, b.samplers = freeList{{0, uint64(b.textures)}}, map[Sampler]uint32{}

	const bindless = vk.DescriptorBindingPartiallyBound | vk.DescriptorBindingUpdateAfterBind | vk.DescriptorBindingUpdateUnusedWhilePending
	flags := [...]vk.DescriptorBindingFlags{bindless, bindless}
	table := [...]vk.DescriptorSetLayoutBinding{
		{Binding: 0, DescriptorType: vk.DescriptorTypeSampledImage, DescriptorCount: b.textures, StageFlags: b.stages},
		{Binding: 1, DescriptorType: vk.DescriptorTypeSampler, DescriptorCount: d.Adapter.capacity.samplers, StageFlags: b.stages},
	}
	var pass [2 * passImages]vk.DescriptorSetLayoutBinding
	for i := range uint32(len(pass)) {
		pass[i] = vk.DescriptorSetLayoutBinding{Binding: i, DescriptorType: passImageType(i), DescriptorCount: 1, StageFlags: computing}
	}
	for i, info := range []vk.DescriptorSetLayoutCreateInfo{{
		Flags: vk.DescriptorSetLayoutCreateUpdateAfterBindPool, BindingCount: uint32(len(table)), Bindings: &table[0],
		Next: unsafe.Pointer(&vk.DescriptorSetLayoutBindingFlagsCreateInfo{
			SType: vk.StructureTypeDescriptorSetLayoutBindingFlagsCreateInfo, BindingCount: uint32(len(flags)), BindingFlags: &flags[0],
		}),
	}, {
		BindingCount: uint32(len(pass)), Bindings: &pass[0],
	}, {
		BindingCount: 1, Bindings: &vk.DescriptorSetLayoutBinding{DescriptorType: vk.DescriptorTypeUniformBuffer, DescriptorCount: 1, StageFlags: b.stages},
	}} {
		info.SType = vk.StructureTypeDescriptorSetLayoutCreateInfo
		if err := d.vk.CreateDescriptorSetLayout(d.handle, &info, nil, &b.sets[i]); err != nil {
			return err
		}
	}
	err := d.vk.CreatePipelineLayout(d.handle, &vk.PipelineLayoutCreateInfo{
		SType: vk.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: uint32(len(b.sets)), SetLayouts: &b.sets[0],
		PushConstantRangeCount: 1, PushConstantRanges: &vk.PushConstantRange{StageFlags: b.stages, Size: maxConstants},
	}, nil, &b.layout)
	if err != nil {
		return err
	}
	err = d.createDescriptorPool(&b.pool, vk.DescriptorPoolCreateUpdateAfterBind, 1,
		vk.DescriptorPoolSize{Type: vk.DescriptorTypeSampledImage, DescriptorCount: b.textures},
		vk.DescriptorPoolSize{Type: vk.DescriptorTypeSampler, DescriptorCount: d.Adapter.capacity.samplers})
	if err != nil {
		return err
	}
	return d.vk.AllocateDescriptorSets(d.handle, &vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: b.pool, DescriptorSetCount: 1, SetLayouts: &b.sets[0],
	}, &b.table)
}

func passImageType(binding uint32) vk.DescriptorType {
	if binding < passImages {
		return vk.DescriptorTypeSampledImage
	}
	return vk.DescriptorTypeStorageImage
}

func (d *Device) createDescriptorPool(pool *vk.DescriptorPool, flags vk.DescriptorPoolCreateFlags, sets uint32, sizes ...vk.DescriptorPoolSize) error {
	return d.vk.CreateDescriptorPool(d.handle, &vk.DescriptorPoolCreateInfo{
		SType: vk.StructureTypeDescriptorPoolCreateInfo, Flags: flags, MaxSets: sets, PoolSizeCount: uint32(len(sizes)), PoolSizes: &sizes[0],
	}, nil, pool)
}

func (d *Device) destroyBindings() {
	b := &d.bindings
	d.vk.DestroyDescriptorPool(d.handle, b.pool, nil)
	d.vk.DestroyPipelineLayout(d.handle, b.layout, nil)
	for _, set := range b.sets {
		d.vk.DestroyDescriptorSetLayout(d.handle, set, nil)
	}
	for _, s := range b.handles {
		d.vk.DestroySampler(d.handle, s, nil)
	}
}

func (d *Device) writeTable(binding, index uint32, kind vk.DescriptorType, info vk.DescriptorImageInfo) {
	d.vk.UpdateDescriptorSets(d.handle, 1, &vk.WriteDescriptorSet{
		SType: vk.StructureTypeWriteDescriptorSet, DstSet: d.bindings.table, DstBinding: binding, DstArrayElement: index,
		DescriptorCount: 1, DescriptorType: kind, ImageInfo: &info,
	}, 0, nil)
}

// Bind enters an image into the bindless table, and returns its index there.
func (d *Device) Bind(m *Image) (uint32, error) {
	slot, ok := d.bindings.free.take(1, 1)
	if !ok {
		return 0, fmt.Errorf("the limit of %d loaded textures is reached", d.bindings.textures)
	}
	d.writeTable(0, uint32(slot.Offset), vk.DescriptorTypeSampledImage, vk.DescriptorImageInfo{ImageView: m.view, ImageLayout: vk.ImageLayoutReadOnlyOptimal})
	d.bindings.bound++
	return uint32(slot.Offset), nil
}

// Bound returns how many images are in the bindless table.
func (d *Device) Bound() int { return d.bindings.bound }

// Unbind frees an index that Bind returned.
func (d *Device) Unbind(index uint32) {
	d.bindings.bound--
	d.Retire(func() { d.bindings.free.give(Range{uint64(index), 1}) })
}

// A Sampler says how a texture is filtered and wrapped.
type Sampler struct {
	Magnify, Minify vk.Filter
	Mips            vk.SamplerMipmapMode
	TopMipOnly      bool
	WrapU, WrapV    vk.SamplerAddressMode
	Isotropic       bool
	// Compare gives the share of a depth image's texels that a depth is not behind.
	Compare bool
}

// SamplerIndex returns the index of s in the bindless table. Trilinear samplers
// are anisotropic where the device can do that.
func (d *Device) SamplerIndex(s Sampler) (uint32, error) {
	b := &d.bindings
	if index, ok := b.samplers[s]; ok {
		return index, nil
	}
	index := uint32(len(b.handles))
	if index == d.Adapter.capacity.samplers {
		return 0, fmt.Errorf("the limit of %d different samplers is reached", index)
	}
	info := vk.SamplerCreateInfo{
		SType: vk.StructureTypeSamplerCreateInfo, MagFilter: s.Magnify, MinFilter: s.Minify, MipmapMode: s.Mips,
		AddressModeU: s.WrapU, AddressModeV: s.WrapV, MaxLod: vk.LodClampNone,
		CompareEnable: boolean(s.Compare), CompareOp: vk.CompareOpGreaterOrEqual,
	}
	switch {
	case s.TopMipOnly:
		// Not zero, which would always choose the filter for magnifying.
		info.MipmapMode, info.MaxLod = vk.SamplerMipmapModeNearest, 0.25
	case !s.Isotropic && s.Magnify == vk.FilterLinear && s.Minify == vk.FilterLinear && s.Mips == vk.SamplerMipmapModeLinear:
		info.AnisotropyEnable, info.MaxAnisotropy = boolean(d.Adapter.anisotropy), min(8, d.Adapter.limits.MaxSamplerAnisotropy)
	}
	var handle vk.Sampler
	if err := d.vk.CreateSampler(d.handle, &info, nil, &handle); err != nil {
		return 0, err
	}
	b.samplers[s], b.handles = index, append(b.handles, handle)
	d.writeTable(1, index, vk.DescriptorTypeSampler, vk.DescriptorImageInfo{Sampler: handle})
	return index, nil
}
