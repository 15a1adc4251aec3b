// Code generated from vk.xml and subset.txt by ./generate. DO NOT EDIT.

package vk

import "unsafe"

const maxArgs = 8

// EnumerateInstanceVersion calls vkEnumerateInstanceVersion.
func (c *Commands) EnumerateInstanceVersion(apiVersion *uint32) error {
	c.pointer(0, unsafe.Pointer(apiVersion))
	return Result(c.call(0, 1)).check("vkEnumerateInstanceVersion")
}

// EnumerateInstanceExtensionProperties calls vkEnumerateInstanceExtensionProperties.
func (c *Commands) EnumerateInstanceExtensionProperties(layerName *byte, propertyCount *uint32, properties *ExtensionProperties) (Result, error) {
	c.pointer(0, unsafe.Pointer(layerName))
	c.pointer(1, unsafe.Pointer(propertyCount))
	c.pointer(2, unsafe.Pointer(properties))
	r := Result(c.call(1, 3))
	return r, r.check("vkEnumerateInstanceExtensionProperties")
}

// CreateInstance calls vkCreateInstance.
func (c *Commands) CreateInstance(createInfo *InstanceCreateInfo, allocator *AllocationCallbacks, instance *Instance) error {
	c.pointer(0, unsafe.Pointer(createInfo))
	c.pointer(1, unsafe.Pointer(allocator))
	c.pointer(2, unsafe.Pointer(instance))
	return Result(c.call(2, 3)).check("vkCreateInstance")
}

// DestroyInstance calls vkDestroyInstance.
func (c *Commands) DestroyInstance(instance Instance, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(instance)
	c.pointer(1, unsafe.Pointer(allocator))
	c.call(3, 2)
}

// CreateDebugUtilsMessengerEXT calls vkCreateDebugUtilsMessengerEXT.
func (c *Commands) CreateDebugUtilsMessengerEXT(instance Instance, createInfo *DebugUtilsMessengerCreateInfoEXT, allocator *AllocationCallbacks, messenger *DebugUtilsMessengerEXT) error {
	c.args[0] = uintptr(instance)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(messenger))
	return Result(c.call(4, 4)).check("vkCreateDebugUtilsMessengerEXT")
}

// DestroyDebugUtilsMessengerEXT calls vkDestroyDebugUtilsMessengerEXT.
func (c *Commands) DestroyDebugUtilsMessengerEXT(instance Instance, messenger DebugUtilsMessengerEXT, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(instance)
	c.args[1] = uintptr(messenger)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(5, 3)
}

// EnumeratePhysicalDevices calls vkEnumeratePhysicalDevices.
func (c *Commands) EnumeratePhysicalDevices(instance Instance, physicalDeviceCount *uint32, physicalDevices *PhysicalDevice) (Result, error) {
	c.args[0] = uintptr(instance)
	c.pointer(1, unsafe.Pointer(physicalDeviceCount))
	c.pointer(2, unsafe.Pointer(physicalDevices))
	r := Result(c.call(6, 3))
	return r, r.check("vkEnumeratePhysicalDevices")
}

// EnumerateDeviceExtensionProperties calls vkEnumerateDeviceExtensionProperties.
func (c *Commands) EnumerateDeviceExtensionProperties(physicalDevice PhysicalDevice, layerName *byte, propertyCount *uint32, properties *ExtensionProperties) (Result, error) {
	c.args[0] = uintptr(physicalDevice)
	c.pointer(1, unsafe.Pointer(layerName))
	c.pointer(2, unsafe.Pointer(propertyCount))
	c.pointer(3, unsafe.Pointer(properties))
	r := Result(c.call(7, 4))
	return r, r.check("vkEnumerateDeviceExtensionProperties")
}

// GetPhysicalDeviceProperties2 calls vkGetPhysicalDeviceProperties2.
func (c *Commands) GetPhysicalDeviceProperties2(physicalDevice PhysicalDevice, properties *PhysicalDeviceProperties2) {
	c.args[0] = uintptr(physicalDevice)
	c.pointer(1, unsafe.Pointer(properties))
	c.call(8, 2)
}

// GetPhysicalDeviceFeatures2 calls vkGetPhysicalDeviceFeatures2.
func (c *Commands) GetPhysicalDeviceFeatures2(physicalDevice PhysicalDevice, features *PhysicalDeviceFeatures2) {
	c.args[0] = uintptr(physicalDevice)
	c.pointer(1, unsafe.Pointer(features))
	c.call(9, 2)
}

// GetPhysicalDeviceFormatProperties calls vkGetPhysicalDeviceFormatProperties.
func (c *Commands) GetPhysicalDeviceFormatProperties(physicalDevice PhysicalDevice, format Format, formatProperties *FormatProperties) {
	c.args[0] = uintptr(physicalDevice)
	c.args[1] = uintptr(format)
	c.pointer(2, unsafe.Pointer(formatProperties))
	c.call(10, 3)
}

// GetPhysicalDeviceQueueFamilyProperties calls vkGetPhysicalDeviceQueueFamilyProperties.
func (c *Commands) GetPhysicalDeviceQueueFamilyProperties(physicalDevice PhysicalDevice, queueFamilyPropertyCount *uint32, queueFamilyProperties *QueueFamilyProperties) {
	c.args[0] = uintptr(physicalDevice)
	c.pointer(1, unsafe.Pointer(queueFamilyPropertyCount))
	c.pointer(2, unsafe.Pointer(queueFamilyProperties))
	c.call(11, 3)
}

// GetPhysicalDeviceMemoryProperties calls vkGetPhysicalDeviceMemoryProperties.
func (c *Commands) GetPhysicalDeviceMemoryProperties(physicalDevice PhysicalDevice, memoryProperties *PhysicalDeviceMemoryProperties) {
	c.args[0] = uintptr(physicalDevice)
	c.pointer(1, unsafe.Pointer(memoryProperties))
	c.call(12, 2)
}

// CreateDevice calls vkCreateDevice.
func (c *Commands) CreateDevice(physicalDevice PhysicalDevice, createInfo *DeviceCreateInfo, allocator *AllocationCallbacks, device *Device) error {
	c.args[0] = uintptr(physicalDevice)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(device))
	return Result(c.call(13, 4)).check("vkCreateDevice")
}

// DestroyDevice calls vkDestroyDevice.
func (c *Commands) DestroyDevice(device Device, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(allocator))
	c.call(14, 2)
}

// GetDeviceQueue calls vkGetDeviceQueue.
func (c *Commands) GetDeviceQueue(device Device, queueFamilyIndex uint32, queueIndex uint32, queue *Queue) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(queueFamilyIndex)
	c.args[2] = uintptr(queueIndex)
	c.pointer(3, unsafe.Pointer(queue))
	c.call(15, 4)
}

// DeviceWaitIdle calls vkDeviceWaitIdle.
func (c *Commands) DeviceWaitIdle(device Device) error {
	c.args[0] = uintptr(device)
	return Result(c.call(16, 1)).check("vkDeviceWaitIdle")
}

// AllocateMemory calls vkAllocateMemory.
func (c *Commands) AllocateMemory(device Device, allocateInfo *MemoryAllocateInfo, allocator *AllocationCallbacks, memory *DeviceMemory) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(allocateInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(memory))
	return Result(c.call(17, 4)).check("vkAllocateMemory")
}

// FreeMemory calls vkFreeMemory.
func (c *Commands) FreeMemory(device Device, memory DeviceMemory, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(memory)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(18, 3)
}

// MapMemory calls vkMapMemory.
func (c *Commands) MapMemory(device Device, memory DeviceMemory, offset uint64, size uint64, flags MemoryMapFlags, data *unsafe.Pointer) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(memory)
	c.args[2] = uintptr(offset)
	c.args[3] = uintptr(size)
	c.args[4] = uintptr(flags)
	c.pointer(5, unsafe.Pointer(data))
	return Result(c.call(19, 6)).check("vkMapMemory")
}

// CreateBuffer calls vkCreateBuffer.
func (c *Commands) CreateBuffer(device Device, createInfo *BufferCreateInfo, allocator *AllocationCallbacks, buffer *Buffer) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(buffer))
	return Result(c.call(20, 4)).check("vkCreateBuffer")
}

// DestroyBuffer calls vkDestroyBuffer.
func (c *Commands) DestroyBuffer(device Device, buffer Buffer, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(buffer)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(21, 3)
}

// GetBufferMemoryRequirements calls vkGetBufferMemoryRequirements.
func (c *Commands) GetBufferMemoryRequirements(device Device, buffer Buffer, memoryRequirements *MemoryRequirements) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(buffer)
	c.pointer(2, unsafe.Pointer(memoryRequirements))
	c.call(22, 3)
}

// BindBufferMemory calls vkBindBufferMemory.
func (c *Commands) BindBufferMemory(device Device, buffer Buffer, memory DeviceMemory, memoryOffset uint64) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(buffer)
	c.args[2] = uintptr(memory)
	c.args[3] = uintptr(memoryOffset)
	return Result(c.call(23, 4)).check("vkBindBufferMemory")
}

// GetBufferDeviceAddress calls vkGetBufferDeviceAddress.
func (c *Commands) GetBufferDeviceAddress(device Device, info *BufferDeviceAddressInfo) uint64 {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(info))
	return uint64(c.call(24, 2))
}

// CreateImage calls vkCreateImage.
func (c *Commands) CreateImage(device Device, createInfo *ImageCreateInfo, allocator *AllocationCallbacks, image *Image) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(image))
	return Result(c.call(25, 4)).check("vkCreateImage")
}

// DestroyImage calls vkDestroyImage.
func (c *Commands) DestroyImage(device Device, image Image, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(image)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(26, 3)
}

// GetImageMemoryRequirements calls vkGetImageMemoryRequirements.
func (c *Commands) GetImageMemoryRequirements(device Device, image Image, memoryRequirements *MemoryRequirements) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(image)
	c.pointer(2, unsafe.Pointer(memoryRequirements))
	c.call(27, 3)
}

// BindImageMemory calls vkBindImageMemory.
func (c *Commands) BindImageMemory(device Device, image Image, memory DeviceMemory, memoryOffset uint64) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(image)
	c.args[2] = uintptr(memory)
	c.args[3] = uintptr(memoryOffset)
	return Result(c.call(28, 4)).check("vkBindImageMemory")
}

// CreateImageView calls vkCreateImageView.
func (c *Commands) CreateImageView(device Device, createInfo *ImageViewCreateInfo, allocator *AllocationCallbacks, view *ImageView) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(view))
	return Result(c.call(29, 4)).check("vkCreateImageView")
}

// DestroyImageView calls vkDestroyImageView.
func (c *Commands) DestroyImageView(device Device, imageView ImageView, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(imageView)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(30, 3)
}

// CreateSampler calls vkCreateSampler.
func (c *Commands) CreateSampler(device Device, createInfo *SamplerCreateInfo, allocator *AllocationCallbacks, sampler *Sampler) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(sampler))
	return Result(c.call(31, 4)).check("vkCreateSampler")
}

// DestroySampler calls vkDestroySampler.
func (c *Commands) DestroySampler(device Device, sampler Sampler, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(sampler)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(32, 3)
}

// CreateDescriptorSetLayout calls vkCreateDescriptorSetLayout.
func (c *Commands) CreateDescriptorSetLayout(device Device, createInfo *DescriptorSetLayoutCreateInfo, allocator *AllocationCallbacks, setLayout *DescriptorSetLayout) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(setLayout))
	return Result(c.call(33, 4)).check("vkCreateDescriptorSetLayout")
}

// DestroyDescriptorSetLayout calls vkDestroyDescriptorSetLayout.
func (c *Commands) DestroyDescriptorSetLayout(device Device, descriptorSetLayout DescriptorSetLayout, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(descriptorSetLayout)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(34, 3)
}

// CreateDescriptorPool calls vkCreateDescriptorPool.
func (c *Commands) CreateDescriptorPool(device Device, createInfo *DescriptorPoolCreateInfo, allocator *AllocationCallbacks, descriptorPool *DescriptorPool) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(descriptorPool))
	return Result(c.call(35, 4)).check("vkCreateDescriptorPool")
}

// DestroyDescriptorPool calls vkDestroyDescriptorPool.
func (c *Commands) DestroyDescriptorPool(device Device, descriptorPool DescriptorPool, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(descriptorPool)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(36, 3)
}

// ResetDescriptorPool calls vkResetDescriptorPool.
func (c *Commands) ResetDescriptorPool(device Device, descriptorPool DescriptorPool, flags DescriptorPoolResetFlags) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(descriptorPool)
	c.args[2] = uintptr(flags)
	return Result(c.call(37, 3)).check("vkResetDescriptorPool")
}

// AllocateDescriptorSets calls vkAllocateDescriptorSets.
func (c *Commands) AllocateDescriptorSets(device Device, allocateInfo *DescriptorSetAllocateInfo, descriptorSets *DescriptorSet) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(allocateInfo))
	c.pointer(2, unsafe.Pointer(descriptorSets))
	return Result(c.call(38, 3)).check("vkAllocateDescriptorSets")
}

// UpdateDescriptorSets calls vkUpdateDescriptorSets.
func (c *Commands) UpdateDescriptorSets(device Device, descriptorWriteCount uint32, descriptorWrites *WriteDescriptorSet, descriptorCopyCount uint32, descriptorCopies *CopyDescriptorSet) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(descriptorWriteCount)
	c.pointer(2, unsafe.Pointer(descriptorWrites))
	c.args[3] = uintptr(descriptorCopyCount)
	c.pointer(4, unsafe.Pointer(descriptorCopies))
	c.call(39, 5)
}

// CreatePipelineLayout calls vkCreatePipelineLayout.
func (c *Commands) CreatePipelineLayout(device Device, createInfo *PipelineLayoutCreateInfo, allocator *AllocationCallbacks, pipelineLayout *PipelineLayout) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(pipelineLayout))
	return Result(c.call(40, 4)).check("vkCreatePipelineLayout")
}

// DestroyPipelineLayout calls vkDestroyPipelineLayout.
func (c *Commands) DestroyPipelineLayout(device Device, pipelineLayout PipelineLayout, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipelineLayout)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(41, 3)
}

// CreateShaderModule calls vkCreateShaderModule.
func (c *Commands) CreateShaderModule(device Device, createInfo *ShaderModuleCreateInfo, allocator *AllocationCallbacks, shaderModule *ShaderModule) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(shaderModule))
	return Result(c.call(42, 4)).check("vkCreateShaderModule")
}

// DestroyShaderModule calls vkDestroyShaderModule.
func (c *Commands) DestroyShaderModule(device Device, shaderModule ShaderModule, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(shaderModule)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(43, 3)
}

// CreateGraphicsPipelines calls vkCreateGraphicsPipelines.
func (c *Commands) CreateGraphicsPipelines(device Device, pipelineCache PipelineCache, createInfoCount uint32, createInfos *GraphicsPipelineCreateInfo, allocator *AllocationCallbacks, pipelines *Pipeline) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipelineCache)
	c.args[2] = uintptr(createInfoCount)
	c.pointer(3, unsafe.Pointer(createInfos))
	c.pointer(4, unsafe.Pointer(allocator))
	c.pointer(5, unsafe.Pointer(pipelines))
	r := Result(c.call(44, 6))
	return r, r.check("vkCreateGraphicsPipelines")
}

// CreateComputePipelines calls vkCreateComputePipelines.
func (c *Commands) CreateComputePipelines(device Device, pipelineCache PipelineCache, createInfoCount uint32, createInfos *ComputePipelineCreateInfo, allocator *AllocationCallbacks, pipelines *Pipeline) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipelineCache)
	c.args[2] = uintptr(createInfoCount)
	c.pointer(3, unsafe.Pointer(createInfos))
	c.pointer(4, unsafe.Pointer(allocator))
	c.pointer(5, unsafe.Pointer(pipelines))
	r := Result(c.call(45, 6))
	return r, r.check("vkCreateComputePipelines")
}

// DestroyPipeline calls vkDestroyPipeline.
func (c *Commands) DestroyPipeline(device Device, pipeline Pipeline, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipeline)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(46, 3)
}

// CreatePipelineCache calls vkCreatePipelineCache.
func (c *Commands) CreatePipelineCache(device Device, createInfo *PipelineCacheCreateInfo, allocator *AllocationCallbacks, pipelineCache *PipelineCache) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(pipelineCache))
	return Result(c.call(47, 4)).check("vkCreatePipelineCache")
}

// DestroyPipelineCache calls vkDestroyPipelineCache.
func (c *Commands) DestroyPipelineCache(device Device, pipelineCache PipelineCache, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipelineCache)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(48, 3)
}

// GetPipelineCacheData calls vkGetPipelineCacheData.
func (c *Commands) GetPipelineCacheData(device Device, pipelineCache PipelineCache, dataSize *uintptr, data unsafe.Pointer) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipelineCache)
	c.pointer(2, unsafe.Pointer(dataSize))
	c.pointer(3, data)
	r := Result(c.call(49, 4))
	return r, r.check("vkGetPipelineCacheData")
}

// CreateCommandPool calls vkCreateCommandPool.
func (c *Commands) CreateCommandPool(device Device, createInfo *CommandPoolCreateInfo, allocator *AllocationCallbacks, commandPool *CommandPool) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(commandPool))
	return Result(c.call(50, 4)).check("vkCreateCommandPool")
}

// DestroyCommandPool calls vkDestroyCommandPool.
func (c *Commands) DestroyCommandPool(device Device, commandPool CommandPool, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(commandPool)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(51, 3)
}

// ResetCommandPool calls vkResetCommandPool.
func (c *Commands) ResetCommandPool(device Device, commandPool CommandPool, flags CommandPoolResetFlags) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(commandPool)
	c.args[2] = uintptr(flags)
	return Result(c.call(52, 3)).check("vkResetCommandPool")
}

// AllocateCommandBuffers calls vkAllocateCommandBuffers.
func (c *Commands) AllocateCommandBuffers(device Device, allocateInfo *CommandBufferAllocateInfo, commandBuffers *CommandBuffer) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(allocateInfo))
	c.pointer(2, unsafe.Pointer(commandBuffers))
	return Result(c.call(53, 3)).check("vkAllocateCommandBuffers")
}

// BeginCommandBuffer calls vkBeginCommandBuffer.
func (c *Commands) BeginCommandBuffer(commandBuffer CommandBuffer, beginInfo *CommandBufferBeginInfo) error {
	c.args[0] = uintptr(commandBuffer)
	c.pointer(1, unsafe.Pointer(beginInfo))
	return Result(c.call(54, 2)).check("vkBeginCommandBuffer")
}

// EndCommandBuffer calls vkEndCommandBuffer.
func (c *Commands) EndCommandBuffer(commandBuffer CommandBuffer) error {
	c.args[0] = uintptr(commandBuffer)
	return Result(c.call(55, 1)).check("vkEndCommandBuffer")
}

// QueueSubmit2 calls vkQueueSubmit2.
func (c *Commands) QueueSubmit2(queue Queue, submitCount uint32, submits *SubmitInfo2, fence Fence) error {
	c.args[0] = uintptr(queue)
	c.args[1] = uintptr(submitCount)
	c.pointer(2, unsafe.Pointer(submits))
	c.args[3] = uintptr(fence)
	return Result(c.call(56, 4)).check("vkQueueSubmit2")
}

// CreateFence calls vkCreateFence.
func (c *Commands) CreateFence(device Device, createInfo *FenceCreateInfo, allocator *AllocationCallbacks, fence *Fence) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(fence))
	return Result(c.call(57, 4)).check("vkCreateFence")
}

// DestroyFence calls vkDestroyFence.
func (c *Commands) DestroyFence(device Device, fence Fence, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(fence)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(58, 3)
}

// WaitForFences calls vkWaitForFences.
func (c *Commands) WaitForFences(device Device, fenceCount uint32, fences *Fence, waitAll uint32, timeout uint64) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(fenceCount)
	c.pointer(2, unsafe.Pointer(fences))
	c.args[3] = uintptr(waitAll)
	c.args[4] = uintptr(timeout)
	r := Result(c.call(59, 5))
	return r, r.check("vkWaitForFences")
}

// ResetFences calls vkResetFences.
func (c *Commands) ResetFences(device Device, fenceCount uint32, fences *Fence) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(fenceCount)
	c.pointer(2, unsafe.Pointer(fences))
	return Result(c.call(60, 3)).check("vkResetFences")
}

// CreateSemaphore calls vkCreateSemaphore.
func (c *Commands) CreateSemaphore(device Device, createInfo *SemaphoreCreateInfo, allocator *AllocationCallbacks, semaphore *Semaphore) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(semaphore))
	return Result(c.call(61, 4)).check("vkCreateSemaphore")
}

// DestroySemaphore calls vkDestroySemaphore.
func (c *Commands) DestroySemaphore(device Device, semaphore Semaphore, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(semaphore)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(62, 3)
}

// CmdPipelineBarrier2 calls vkCmdPipelineBarrier2.
func (c *Commands) CmdPipelineBarrier2(commandBuffer CommandBuffer, dependencyInfo *DependencyInfo) {
	c.args[0] = uintptr(commandBuffer)
	c.pointer(1, unsafe.Pointer(dependencyInfo))
	c.call(63, 2)
}

// CmdBeginRendering calls vkCmdBeginRendering.
func (c *Commands) CmdBeginRendering(commandBuffer CommandBuffer, renderingInfo *RenderingInfo) {
	c.args[0] = uintptr(commandBuffer)
	c.pointer(1, unsafe.Pointer(renderingInfo))
	c.call(64, 2)
}

// CmdEndRendering calls vkCmdEndRendering.
func (c *Commands) CmdEndRendering(commandBuffer CommandBuffer) {
	c.args[0] = uintptr(commandBuffer)
	c.call(65, 1)
}

// CmdBindPipeline calls vkCmdBindPipeline.
func (c *Commands) CmdBindPipeline(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, pipeline Pipeline) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(pipelineBindPoint)
	c.args[2] = uintptr(pipeline)
	c.call(66, 3)
}

// CmdBindDescriptorSets calls vkCmdBindDescriptorSets.
func (c *Commands) CmdBindDescriptorSets(commandBuffer CommandBuffer, pipelineBindPoint PipelineBindPoint, layout PipelineLayout, firstSet uint32, descriptorSetCount uint32, descriptorSets *DescriptorSet, dynamicOffsetCount uint32, dynamicOffsets *uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(pipelineBindPoint)
	c.args[2] = uintptr(layout)
	c.args[3] = uintptr(firstSet)
	c.args[4] = uintptr(descriptorSetCount)
	c.pointer(5, unsafe.Pointer(descriptorSets))
	c.args[6] = uintptr(dynamicOffsetCount)
	c.pointer(7, unsafe.Pointer(dynamicOffsets))
	c.call(67, 8)
}

// CmdBindIndexBuffer calls vkCmdBindIndexBuffer.
func (c *Commands) CmdBindIndexBuffer(commandBuffer CommandBuffer, buffer Buffer, offset uint64, indexType IndexType) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(buffer)
	c.args[2] = uintptr(offset)
	c.args[3] = uintptr(indexType)
	c.call(68, 4)
}

// CmdPushConstants calls vkCmdPushConstants.
func (c *Commands) CmdPushConstants(commandBuffer CommandBuffer, layout PipelineLayout, stageFlags ShaderStageFlags, offset uint32, size uint32, values unsafe.Pointer) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(layout)
	c.args[2] = uintptr(stageFlags)
	c.args[3] = uintptr(offset)
	c.args[4] = uintptr(size)
	c.pointer(5, values)
	c.call(69, 6)
}

// CmdSetViewport calls vkCmdSetViewport.
func (c *Commands) CmdSetViewport(commandBuffer CommandBuffer, firstViewport uint32, viewportCount uint32, viewports *Viewport) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(firstViewport)
	c.args[2] = uintptr(viewportCount)
	c.pointer(3, unsafe.Pointer(viewports))
	c.call(70, 4)
}

// CmdSetScissor calls vkCmdSetScissor.
func (c *Commands) CmdSetScissor(commandBuffer CommandBuffer, firstScissor uint32, scissorCount uint32, scissors *Rect2D) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(firstScissor)
	c.args[2] = uintptr(scissorCount)
	c.pointer(3, unsafe.Pointer(scissors))
	c.call(71, 4)
}

// CmdSetCullMode calls vkCmdSetCullMode.
func (c *Commands) CmdSetCullMode(commandBuffer CommandBuffer, cullMode CullModeFlags) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(cullMode)
	c.call(72, 2)
}

// CmdSetFrontFace calls vkCmdSetFrontFace.
func (c *Commands) CmdSetFrontFace(commandBuffer CommandBuffer, frontFace FrontFace) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(frontFace)
	c.call(73, 2)
}

// CmdDraw calls vkCmdDraw.
func (c *Commands) CmdDraw(commandBuffer CommandBuffer, vertexCount uint32, instanceCount uint32, firstVertex uint32, firstInstance uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(vertexCount)
	c.args[2] = uintptr(instanceCount)
	c.args[3] = uintptr(firstVertex)
	c.args[4] = uintptr(firstInstance)
	c.call(74, 5)
}

// CmdDrawIndexedIndirect calls vkCmdDrawIndexedIndirect.
func (c *Commands) CmdDrawIndexedIndirect(commandBuffer CommandBuffer, buffer Buffer, offset uint64, drawCount uint32, stride uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(buffer)
	c.args[2] = uintptr(offset)
	c.args[3] = uintptr(drawCount)
	c.args[4] = uintptr(stride)
	c.call(75, 5)
}

// CmdDispatch calls vkCmdDispatch.
func (c *Commands) CmdDispatch(commandBuffer CommandBuffer, groupCountX uint32, groupCountY uint32, groupCountZ uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(groupCountX)
	c.args[2] = uintptr(groupCountY)
	c.args[3] = uintptr(groupCountZ)
	c.call(76, 4)
}

// CmdCopyBuffer calls vkCmdCopyBuffer.
func (c *Commands) CmdCopyBuffer(commandBuffer CommandBuffer, srcBuffer Buffer, dstBuffer Buffer, regionCount uint32, regions *BufferCopy) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(srcBuffer)
	c.args[2] = uintptr(dstBuffer)
	c.args[3] = uintptr(regionCount)
	c.pointer(4, unsafe.Pointer(regions))
	c.call(77, 5)
}

// CmdCopyBufferToImage calls vkCmdCopyBufferToImage.
func (c *Commands) CmdCopyBufferToImage(commandBuffer CommandBuffer, srcBuffer Buffer, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, regions *BufferImageCopy) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(srcBuffer)
	c.args[2] = uintptr(dstImage)
	c.args[3] = uintptr(dstImageLayout)
	c.args[4] = uintptr(regionCount)
	c.pointer(5, unsafe.Pointer(regions))
	c.call(78, 6)
}

// CmdCopyImageToBuffer calls vkCmdCopyImageToBuffer.
func (c *Commands) CmdCopyImageToBuffer(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstBuffer Buffer, regionCount uint32, regions *BufferImageCopy) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(srcImage)
	c.args[2] = uintptr(srcImageLayout)
	c.args[3] = uintptr(dstBuffer)
	c.args[4] = uintptr(regionCount)
	c.pointer(5, unsafe.Pointer(regions))
	c.call(79, 6)
}

// CmdBlitImage calls vkCmdBlitImage.
func (c *Commands) CmdBlitImage(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, regions *ImageBlit, filter Filter) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(srcImage)
	c.args[2] = uintptr(srcImageLayout)
	c.args[3] = uintptr(dstImage)
	c.args[4] = uintptr(dstImageLayout)
	c.args[5] = uintptr(regionCount)
	c.pointer(6, unsafe.Pointer(regions))
	c.args[7] = uintptr(filter)
	c.call(80, 8)
}

// CmdCopyImage calls vkCmdCopyImage.
func (c *Commands) CmdCopyImage(commandBuffer CommandBuffer, srcImage Image, srcImageLayout ImageLayout, dstImage Image, dstImageLayout ImageLayout, regionCount uint32, regions *ImageCopy) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(srcImage)
	c.args[2] = uintptr(srcImageLayout)
	c.args[3] = uintptr(dstImage)
	c.args[4] = uintptr(dstImageLayout)
	c.args[5] = uintptr(regionCount)
	c.pointer(6, unsafe.Pointer(regions))
	c.call(81, 7)
}

// CmdFillBuffer calls vkCmdFillBuffer.
func (c *Commands) CmdFillBuffer(commandBuffer CommandBuffer, dstBuffer Buffer, dstOffset uint64, size uint64, data uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(dstBuffer)
	c.args[2] = uintptr(dstOffset)
	c.args[3] = uintptr(size)
	c.args[4] = uintptr(data)
	c.call(82, 5)
}

// CreateQueryPool calls vkCreateQueryPool.
func (c *Commands) CreateQueryPool(device Device, createInfo *QueryPoolCreateInfo, allocator *AllocationCallbacks, queryPool *QueryPool) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(queryPool))
	return Result(c.call(83, 4)).check("vkCreateQueryPool")
}

// DestroyQueryPool calls vkDestroyQueryPool.
func (c *Commands) DestroyQueryPool(device Device, queryPool QueryPool, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(queryPool)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(84, 3)
}

// GetQueryPoolResults calls vkGetQueryPoolResults.
func (c *Commands) GetQueryPoolResults(device Device, queryPool QueryPool, firstQuery uint32, queryCount uint32, dataSize uintptr, data unsafe.Pointer, stride uint64, flags QueryResultFlags) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(queryPool)
	c.args[2] = uintptr(firstQuery)
	c.args[3] = uintptr(queryCount)
	c.args[4] = uintptr(dataSize)
	c.pointer(5, data)
	c.args[6] = uintptr(stride)
	c.args[7] = uintptr(flags)
	r := Result(c.call(85, 8))
	return r, r.check("vkGetQueryPoolResults")
}

// CmdResetQueryPool calls vkCmdResetQueryPool.
func (c *Commands) CmdResetQueryPool(commandBuffer CommandBuffer, queryPool QueryPool, firstQuery uint32, queryCount uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(queryPool)
	c.args[2] = uintptr(firstQuery)
	c.args[3] = uintptr(queryCount)
	c.call(86, 4)
}

// CmdWriteTimestamp2 calls vkCmdWriteTimestamp2.
func (c *Commands) CmdWriteTimestamp2(commandBuffer CommandBuffer, stage PipelineStageFlags2, queryPool QueryPool, query uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(stage)
	c.args[2] = uintptr(queryPool)
	c.args[3] = uintptr(query)
	c.call(87, 4)
}

// DestroySurfaceKHR calls vkDestroySurfaceKHR.
func (c *Commands) DestroySurfaceKHR(instance Instance, surface SurfaceKHR, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(instance)
	c.args[1] = uintptr(surface)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(88, 3)
}

// GetPhysicalDeviceSurfaceSupportKHR calls vkGetPhysicalDeviceSurfaceSupportKHR.
func (c *Commands) GetPhysicalDeviceSurfaceSupportKHR(physicalDevice PhysicalDevice, queueFamilyIndex uint32, surface SurfaceKHR, supported *uint32) error {
	c.args[0] = uintptr(physicalDevice)
	c.args[1] = uintptr(queueFamilyIndex)
	c.args[2] = uintptr(surface)
	c.pointer(3, unsafe.Pointer(supported))
	return Result(c.call(89, 4)).check("vkGetPhysicalDeviceSurfaceSupportKHR")
}

// GetPhysicalDeviceSurfaceCapabilitiesKHR calls vkGetPhysicalDeviceSurfaceCapabilitiesKHR.
func (c *Commands) GetPhysicalDeviceSurfaceCapabilitiesKHR(physicalDevice PhysicalDevice, surface SurfaceKHR, surfaceCapabilities *SurfaceCapabilitiesKHR) error {
	c.args[0] = uintptr(physicalDevice)
	c.args[1] = uintptr(surface)
	c.pointer(2, unsafe.Pointer(surfaceCapabilities))
	return Result(c.call(90, 3)).check("vkGetPhysicalDeviceSurfaceCapabilitiesKHR")
}

// GetPhysicalDeviceSurfaceFormatsKHR calls vkGetPhysicalDeviceSurfaceFormatsKHR.
func (c *Commands) GetPhysicalDeviceSurfaceFormatsKHR(physicalDevice PhysicalDevice, surface SurfaceKHR, surfaceFormatCount *uint32, surfaceFormats *SurfaceFormatKHR) (Result, error) {
	c.args[0] = uintptr(physicalDevice)
	c.args[1] = uintptr(surface)
	c.pointer(2, unsafe.Pointer(surfaceFormatCount))
	c.pointer(3, unsafe.Pointer(surfaceFormats))
	r := Result(c.call(91, 4))
	return r, r.check("vkGetPhysicalDeviceSurfaceFormatsKHR")
}

// CreateSwapchainKHR calls vkCreateSwapchainKHR.
func (c *Commands) CreateSwapchainKHR(device Device, createInfo *SwapchainCreateInfoKHR, allocator *AllocationCallbacks, swapchain *SwapchainKHR) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(swapchain))
	return Result(c.call(92, 4)).check("vkCreateSwapchainKHR")
}

// DestroySwapchainKHR calls vkDestroySwapchainKHR.
func (c *Commands) DestroySwapchainKHR(device Device, swapchain SwapchainKHR, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(swapchain)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(93, 3)
}

// GetSwapchainImagesKHR calls vkGetSwapchainImagesKHR.
func (c *Commands) GetSwapchainImagesKHR(device Device, swapchain SwapchainKHR, swapchainImageCount *uint32, swapchainImages *Image) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(swapchain)
	c.pointer(2, unsafe.Pointer(swapchainImageCount))
	c.pointer(3, unsafe.Pointer(swapchainImages))
	r := Result(c.call(94, 4))
	return r, r.check("vkGetSwapchainImagesKHR")
}

// AcquireNextImageKHR calls vkAcquireNextImageKHR.
func (c *Commands) AcquireNextImageKHR(device Device, swapchain SwapchainKHR, timeout uint64, semaphore Semaphore, fence Fence, imageIndex *uint32) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(swapchain)
	c.args[2] = uintptr(timeout)
	c.args[3] = uintptr(semaphore)
	c.args[4] = uintptr(fence)
	c.pointer(5, unsafe.Pointer(imageIndex))
	r := Result(c.call(95, 6))
	return r, r.check("vkAcquireNextImageKHR")
}

// QueuePresentKHR calls vkQueuePresentKHR.
func (c *Commands) QueuePresentKHR(queue Queue, presentInfo *PresentInfoKHR) (Result, error) {
	c.args[0] = uintptr(queue)
	c.pointer(1, unsafe.Pointer(presentInfo))
	r := Result(c.call(96, 2))
	return r, r.check("vkQueuePresentKHR")
}

// CreateAccelerationStructureKHR calls vkCreateAccelerationStructureKHR.
func (c *Commands) CreateAccelerationStructureKHR(device Device, createInfo *AccelerationStructureCreateInfoKHR, allocator *AllocationCallbacks, accelerationStructure *AccelerationStructureKHR) error {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(createInfo))
	c.pointer(2, unsafe.Pointer(allocator))
	c.pointer(3, unsafe.Pointer(accelerationStructure))
	return Result(c.call(97, 4)).check("vkCreateAccelerationStructureKHR")
}

// DestroyAccelerationStructureKHR calls vkDestroyAccelerationStructureKHR.
func (c *Commands) DestroyAccelerationStructureKHR(device Device, accelerationStructure AccelerationStructureKHR, allocator *AllocationCallbacks) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(accelerationStructure)
	c.pointer(2, unsafe.Pointer(allocator))
	c.call(98, 3)
}

// GetAccelerationStructureBuildSizesKHR calls vkGetAccelerationStructureBuildSizesKHR.
func (c *Commands) GetAccelerationStructureBuildSizesKHR(device Device, buildType AccelerationStructureBuildTypeKHR, buildInfo *AccelerationStructureBuildGeometryInfoKHR, maxPrimitiveCounts *uint32, sizeInfo *AccelerationStructureBuildSizesInfoKHR) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(buildType)
	c.pointer(2, unsafe.Pointer(buildInfo))
	c.pointer(3, unsafe.Pointer(maxPrimitiveCounts))
	c.pointer(4, unsafe.Pointer(sizeInfo))
	c.call(99, 5)
}

// GetAccelerationStructureDeviceAddressKHR calls vkGetAccelerationStructureDeviceAddressKHR.
func (c *Commands) GetAccelerationStructureDeviceAddressKHR(device Device, info *AccelerationStructureDeviceAddressInfoKHR) uint64 {
	c.args[0] = uintptr(device)
	c.pointer(1, unsafe.Pointer(info))
	return uint64(c.call(100, 2))
}

// CmdBuildAccelerationStructuresKHR calls vkCmdBuildAccelerationStructuresKHR.
func (c *Commands) CmdBuildAccelerationStructuresKHR(commandBuffer CommandBuffer, infoCount uint32, infos *AccelerationStructureBuildGeometryInfoKHR, buildRangeInfos **AccelerationStructureBuildRangeInfoKHR) {
	c.args[0] = uintptr(commandBuffer)
	c.args[1] = uintptr(infoCount)
	c.pointer(2, unsafe.Pointer(infos))
	c.pointer(3, unsafe.Pointer(buildRangeInfos))
	c.call(101, 4)
}

// CreateRayTracingPipelinesKHR calls vkCreateRayTracingPipelinesKHR.
func (c *Commands) CreateRayTracingPipelinesKHR(device Device, deferredOperation DeferredOperationKHR, pipelineCache PipelineCache, createInfoCount uint32, createInfos *RayTracingPipelineCreateInfoKHR, allocator *AllocationCallbacks, pipelines *Pipeline) (Result, error) {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(deferredOperation)
	c.args[2] = uintptr(pipelineCache)
	c.args[3] = uintptr(createInfoCount)
	c.pointer(4, unsafe.Pointer(createInfos))
	c.pointer(5, unsafe.Pointer(allocator))
	c.pointer(6, unsafe.Pointer(pipelines))
	r := Result(c.call(102, 7))
	return r, r.check("vkCreateRayTracingPipelinesKHR")
}

// GetRayTracingShaderGroupHandlesKHR calls vkGetRayTracingShaderGroupHandlesKHR.
func (c *Commands) GetRayTracingShaderGroupHandlesKHR(device Device, pipeline Pipeline, firstGroup uint32, groupCount uint32, dataSize uintptr, data unsafe.Pointer) error {
	c.args[0] = uintptr(device)
	c.args[1] = uintptr(pipeline)
	c.args[2] = uintptr(firstGroup)
	c.args[3] = uintptr(groupCount)
	c.args[4] = uintptr(dataSize)
	c.pointer(5, data)
	return Result(c.call(103, 6)).check("vkGetRayTracingShaderGroupHandlesKHR")
}

// CmdTraceRaysKHR calls vkCmdTraceRaysKHR.
func (c *Commands) CmdTraceRaysKHR(commandBuffer CommandBuffer, raygenShaderBindingTable *StridedDeviceAddressRegionKHR, missShaderBindingTable *StridedDeviceAddressRegionKHR, hitShaderBindingTable *StridedDeviceAddressRegionKHR, callableShaderBindingTable *StridedDeviceAddressRegionKHR, width uint32, height uint32, depth uint32) {
	c.args[0] = uintptr(commandBuffer)
	c.pointer(1, unsafe.Pointer(raygenShaderBindingTable))
	c.pointer(2, unsafe.Pointer(missShaderBindingTable))
	c.pointer(3, unsafe.Pointer(hitShaderBindingTable))
	c.pointer(4, unsafe.Pointer(callableShaderBindingTable))
	c.args[5] = uintptr(width)
	c.args[6] = uintptr(height)
	c.args[7] = uintptr(depth)
	c.call(104, 8)
}

var entries = [...]entry{
	{"vkEnumerateInstanceVersion", globalLevel},
	{"vkEnumerateInstanceExtensionProperties", globalLevel},
	{"vkCreateInstance", globalLevel},
	{"vkDestroyInstance", instanceLevel},
	{"vkCreateDebugUtilsMessengerEXT", instanceLevel},
	{"vkDestroyDebugUtilsMessengerEXT", instanceLevel},
	{"vkEnumeratePhysicalDevices", instanceLevel},
	{"vkEnumerateDeviceExtensionProperties", instanceLevel},
	{"vkGetPhysicalDeviceProperties2", instanceLevel},
	{"vkGetPhysicalDeviceFeatures2", instanceLevel},
	{"vkGetPhysicalDeviceFormatProperties", instanceLevel},
	{"vkGetPhysicalDeviceQueueFamilyProperties", instanceLevel},
	{"vkGetPhysicalDeviceMemoryProperties", instanceLevel},
	{"vkCreateDevice", instanceLevel},
	{"vkDestroyDevice", deviceLevel},
	{"vkGetDeviceQueue", deviceLevel},
	{"vkDeviceWaitIdle", deviceLevel},
	{"vkAllocateMemory", deviceLevel},
	{"vkFreeMemory", deviceLevel},
	{"vkMapMemory", deviceLevel},
	{"vkCreateBuffer", deviceLevel},
	{"vkDestroyBuffer", deviceLevel},
	{"vkGetBufferMemoryRequirements", deviceLevel},
	{"vkBindBufferMemory", deviceLevel},
	{"vkGetBufferDeviceAddress", deviceLevel},
	{"vkCreateImage", deviceLevel},
	{"vkDestroyImage", deviceLevel},
	{"vkGetImageMemoryRequirements", deviceLevel},
	{"vkBindImageMemory", deviceLevel},
	{"vkCreateImageView", deviceLevel},
	{"vkDestroyImageView", deviceLevel},
	{"vkCreateSampler", deviceLevel},
	{"vkDestroySampler", deviceLevel},
	{"vkCreateDescriptorSetLayout", deviceLevel},
	{"vkDestroyDescriptorSetLayout", deviceLevel},
	{"vkCreateDescriptorPool", deviceLevel},
	{"vkDestroyDescriptorPool", deviceLevel},
	{"vkResetDescriptorPool", deviceLevel},
	{"vkAllocateDescriptorSets", deviceLevel},
	{"vkUpdateDescriptorSets", deviceLevel},
	{"vkCreatePipelineLayout", deviceLevel},
	{"vkDestroyPipelineLayout", deviceLevel},
	{"vkCreateShaderModule", deviceLevel},
	{"vkDestroyShaderModule", deviceLevel},
	{"vkCreateGraphicsPipelines", deviceLevel},
	{"vkCreateComputePipelines", deviceLevel},
	{"vkDestroyPipeline", deviceLevel},
	{"vkCreatePipelineCache", deviceLevel},
	{"vkDestroyPipelineCache", deviceLevel},
	{"vkGetPipelineCacheData", deviceLevel},
	{"vkCreateCommandPool", deviceLevel},
	{"vkDestroyCommandPool", deviceLevel},
	{"vkResetCommandPool", deviceLevel},
	{"vkAllocateCommandBuffers", deviceLevel},
	{"vkBeginCommandBuffer", deviceLevel},
	{"vkEndCommandBuffer", deviceLevel},
	{"vkQueueSubmit2", deviceLevel},
	{"vkCreateFence", deviceLevel},
	{"vkDestroyFence", deviceLevel},
	{"vkWaitForFences", deviceLevel},
	{"vkResetFences", deviceLevel},
	{"vkCreateSemaphore", deviceLevel},
	{"vkDestroySemaphore", deviceLevel},
	{"vkCmdPipelineBarrier2", deviceLevel},
	{"vkCmdBeginRendering", deviceLevel},
	{"vkCmdEndRendering", deviceLevel},
	{"vkCmdBindPipeline", deviceLevel},
	{"vkCmdBindDescriptorSets", deviceLevel},
	{"vkCmdBindIndexBuffer", deviceLevel},
	{"vkCmdPushConstants", deviceLevel},
	{"vkCmdSetViewport", deviceLevel},
	{"vkCmdSetScissor", deviceLevel},
	{"vkCmdSetCullMode", deviceLevel},
	{"vkCmdSetFrontFace", deviceLevel},
	{"vkCmdDraw", deviceLevel},
	{"vkCmdDrawIndexedIndirect", deviceLevel},
	{"vkCmdDispatch", deviceLevel},
	{"vkCmdCopyBuffer", deviceLevel},
	{"vkCmdCopyBufferToImage", deviceLevel},
	{"vkCmdCopyImageToBuffer", deviceLevel},
	{"vkCmdBlitImage", deviceLevel},
	{"vkCmdCopyImage", deviceLevel},
	{"vkCmdFillBuffer", deviceLevel},
	{"vkCreateQueryPool", deviceLevel},
	{"vkDestroyQueryPool", deviceLevel},
	{"vkGetQueryPoolResults", deviceLevel},
	{"vkCmdResetQueryPool", deviceLevel},
	{"vkCmdWriteTimestamp2", deviceLevel},
	{"vkDestroySurfaceKHR", instanceLevel},
	{"vkGetPhysicalDeviceSurfaceSupportKHR", instanceLevel},
	{"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", instanceLevel},
	{"vkGetPhysicalDeviceSurfaceFormatsKHR", instanceLevel},
	{"vkCreateSwapchainKHR", deviceLevel},
	{"vkDestroySwapchainKHR", deviceLevel},
	{"vkGetSwapchainImagesKHR", deviceLevel},
	{"vkAcquireNextImageKHR", deviceLevel},
	{"vkQueuePresentKHR", deviceLevel},
	{"vkCreateAccelerationStructureKHR", deviceLevel},
	{"vkDestroyAccelerationStructureKHR", deviceLevel},
	{"vkGetAccelerationStructureBuildSizesKHR", deviceLevel},
	{"vkGetAccelerationStructureDeviceAddressKHR", deviceLevel},
	{"vkCmdBuildAccelerationStructuresKHR", deviceLevel},
	{"vkCreateRayTracingPipelinesKHR", deviceLevel},
	{"vkGetRayTracingShaderGroupHandlesKHR", deviceLevel},
	{"vkCmdTraceRaysKHR", deviceLevel},
}
