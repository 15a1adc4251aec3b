package gpu

import "github.com/gibbon-engine/gibbon/render/vk"

// What Vulkan promises of every device, or of every one that traces rays.
const (
	maxUniforms  = 1 << 14 // bytes
	maxRays      = 1 << 30 // of one dispatch
	maxInstances = 1<<24 - 1
	maxTriangles = 1<<29 - 1
)

// capacity is how much of what the renderer would take a device allows.
type capacity struct {
	textures, samplers uint32 // in the bindless table
	buffer             uint64 // bytes, which may be as few as 1 GiB
}

// otherResources is the most that a shader stage has beside the table: the images of a
// dispatch, a uniform block and colour targets.
const otherResources = 16

func capacityOf(v11 *vk.PhysicalDeviceVulkan11Properties, v12 *vk.PhysicalDeviceVulkan12Properties, v13 *vk.PhysicalDeviceVulkan13Properties) capacity {
	less := func(limit, taken uint32) uint32 { return limit - min(limit, taken) }
	samplers := min(maxSamplers, v12.MaxPerStageDescriptorUpdateAfterBindSamplers, v12.MaxDescriptorSetUpdateAfterBindSamplers)
	// These limits count every set of a layout, also those that are not updated after binding.
	textures := min(maxTextures,
		less(min(v12.MaxPerStageDescriptorUpdateAfterBindSampledImages, v12.MaxDescriptorSetUpdateAfterBindSampledImages), passImages),
		less(v12.MaxPerStageUpdateAfterBindResources, otherResources),
		less(v12.MaxUpdateAfterBindDescriptorsInAllPools, samplers))
	return capacity{textures, samplers, min(v11.MaxMemoryAllocationSize, v13.MaxBufferSize) / alignment * alignment}
}
