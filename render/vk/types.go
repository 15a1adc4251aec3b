// Code generated from vk.xml and subset.txt by ./generate. DO NOT EDIT.

package vk

import (
	"structs"
	"unsafe"
)

// The API's constants.
const (
	MaxPhysicalDeviceNameSize                              = 256
	UuidSize                                               = 16
	LuidSize                                               = 8
	MaxExtensionNameSize                                   = 256
	MaxDescriptionSize                                     = 256
	MaxMemoryTypes                                         = 32
	MaxMemoryHeaps                                         = 16
	LodClampNone                                           = 1000.0
	RemainingMipLevels                                     = ^uint32(0)
	RemainingArrayLayers                                   = ^uint32(0)
	Remaining3DSlicesEXT                                   = ^uint32(0)
	WholeSize                                              = ^uint64(0)
	AttachmentUnused                                       = ^uint32(0)
	True                                                   = 1
	False                                                  = 0
	QueueFamilyIgnored                                     = ^uint32(0)
	QueueFamilyExternal                                    = ^uint32(1)
	QueueFamilyForeignEXT                                  = ^uint32(2)
	SubpassExternal                                        = ^uint32(0)
	MaxDeviceGroupSize                                     = 32
	MaxDriverNameSize                                      = 256
	MaxDriverInfoSize                                      = 256
	ShaderUnusedKHR                                        = ^uint32(0)
	MaxGlobalPrioritySize                                  = 16
	MaxShaderModuleIdentifierSizeEXT                       = 32
	MaxPipelineBinaryKeySizeKHR                            = 32
	MaxVideoAV1ReferencesPerFrameKHR                       = 7
	MaxVideoVP9ReferencesPerFrameKHR                       = 3
	ShaderIndexUnusedAmdx                                  = ^uint32(0)
	PartitionedAccelerationStructurePartitionIndexGlobalNv = ^uint32(0)
	CompressedTriangleFormatDGF1ByteAlignmentAmdx          = 128
	CompressedTriangleFormatDGF1ByteStrideAmdx             = 128
	MaxPhysicalDeviceDataGraphOperationSetNameSizeArm      = 128
	DataGraphModelToolchainVersionLengthQcom               = 3
	KHRSurfaceExtensionName                                = "VK_KHR_surface"
	KHRSwapchainExtensionName                              = "VK_KHR_swapchain"
	EXTDebugUtilsExtensionName                             = "VK_EXT_debug_utils"
	KHRAccelerationStructureExtensionName                  = "VK_KHR_acceleration_structure"
	KHRRayTracingPipelineExtensionName                     = "VK_KHR_ray_tracing_pipeline"
	KHRRayQueryExtensionName                               = "VK_KHR_ray_query"
	KHRPortabilitySubsetExtensionName                      = "VK_KHR_portability_subset"
	KHRDeferredHostOperationsExtensionName                 = "VK_KHR_deferred_host_operations"
	KHRSynchronization2ExtensionName                       = "VK_KHR_synchronization2"
	KHRPortabilityEnumerationExtensionName                 = "VK_KHR_portability_enumeration"
)

// AccelerationStructureBuildGeometryInfoKHR is VkAccelerationStructureBuildGeometryInfoKHR.
type AccelerationStructureBuildGeometryInfoKHR struct {
	_                        structs.HostLayout
	SType                    StructureType
	Next                     unsafe.Pointer
	Type                     AccelerationStructureTypeKHR
	Flags                    BuildAccelerationStructureFlagsKHR
	Mode                     BuildAccelerationStructureModeKHR
	SrcAccelerationStructure AccelerationStructureKHR
	DstAccelerationStructure AccelerationStructureKHR
	GeometryCount            uint32
	Geometries               *AccelerationStructureGeometryKHR
	GeometriesByPointer      **AccelerationStructureGeometryKHR
	ScratchData              DeviceOrHostAddressKHR
}

// AccelerationStructureBuildRangeInfoKHR is VkAccelerationStructureBuildRangeInfoKHR.
type AccelerationStructureBuildRangeInfoKHR struct {
	_               structs.HostLayout
	PrimitiveCount  uint32
	PrimitiveOffset uint32
	FirstVertex     uint32
	TransformOffset uint32
}

// AccelerationStructureBuildSizesInfoKHR is VkAccelerationStructureBuildSizesInfoKHR.
type AccelerationStructureBuildSizesInfoKHR struct {
	_                         structs.HostLayout
	SType                     StructureType
	Next                      unsafe.Pointer
	AccelerationStructureSize uint64
	UpdateScratchSize         uint64
	BuildScratchSize          uint64
}

// AccelerationStructureBuildTypeKHR is VkAccelerationStructureBuildTypeKHR.
type AccelerationStructureBuildTypeKHR int32

// The values of AccelerationStructureBuildTypeKHR.
const (
	AccelerationStructureBuildTypeHostKHR         AccelerationStructureBuildTypeKHR = 0
	AccelerationStructureBuildTypeDeviceKHR       AccelerationStructureBuildTypeKHR = 1
	AccelerationStructureBuildTypeHostOrDeviceKHR AccelerationStructureBuildTypeKHR = 2
)

// AccelerationStructureCreateFlagsKHR is VkAccelerationStructureCreateFlagsKHR.
type AccelerationStructureCreateFlagsKHR uint32

// The values of AccelerationStructureCreateFlagsKHR.
const (
	AccelerationStructureCreateDeviceAddressCaptureReplayKHR AccelerationStructureCreateFlagsKHR = 1 << 0
)

// AccelerationStructureCreateInfoKHR is VkAccelerationStructureCreateInfoKHR.
type AccelerationStructureCreateInfoKHR struct {
	_             structs.HostLayout
	SType         StructureType
	Next          unsafe.Pointer
	CreateFlags   AccelerationStructureCreateFlagsKHR
	Buffer        Buffer
	Offset        uint64
	Size          uint64
	Type          AccelerationStructureTypeKHR
	DeviceAddress uint64
}

// AccelerationStructureDeviceAddressInfoKHR is VkAccelerationStructureDeviceAddressInfoKHR.
type AccelerationStructureDeviceAddressInfoKHR struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	AccelerationStructure AccelerationStructureKHR
}

// AccelerationStructureGeometryDataKHR is VkAccelerationStructureGeometryDataKHR.
type AccelerationStructureGeometryDataKHR = AccelerationStructureGeometryTrianglesDataKHR

// AccelerationStructureGeometryInstancesDataKHR is VkAccelerationStructureGeometryInstancesDataKHR.
type AccelerationStructureGeometryInstancesDataKHR struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	ArrayOfPointers uint32
	Data            DeviceOrHostAddressConstKHR
}

// AccelerationStructureGeometryKHR is VkAccelerationStructureGeometryKHR.
type AccelerationStructureGeometryKHR struct {
	_            structs.HostLayout
	SType        StructureType
	Next         unsafe.Pointer
	GeometryType GeometryTypeKHR
	Geometry     AccelerationStructureGeometryDataKHR
	Flags        GeometryFlagsKHR
}

// AccelerationStructureGeometryTrianglesDataKHR is VkAccelerationStructureGeometryTrianglesDataKHR.
type AccelerationStructureGeometryTrianglesDataKHR struct {
	_             structs.HostLayout
	SType         StructureType
	Next          unsafe.Pointer
	VertexFormat  Format
	VertexData    DeviceOrHostAddressConstKHR
	VertexStride  uint64
	MaxVertex     uint32
	IndexType     IndexType
	IndexData     DeviceOrHostAddressConstKHR
	TransformData DeviceOrHostAddressConstKHR
}

// AccelerationStructureKHR is VkAccelerationStructureKHR.
type AccelerationStructureKHR uintptr

// AccelerationStructureTypeKHR is VkAccelerationStructureTypeKHR.
type AccelerationStructureTypeKHR int32

// The values of AccelerationStructureTypeKHR.
const (
	AccelerationStructureTypeTopLevelKHR    AccelerationStructureTypeKHR = 0
	AccelerationStructureTypeBottomLevelKHR AccelerationStructureTypeKHR = 1
	AccelerationStructureTypeGenericKHR     AccelerationStructureTypeKHR = 2
)

// AccessFlags2 is VkAccessFlags2.
type AccessFlags2 uint64

// The values of AccessFlags2.
const (
	Access2None                                 AccessFlags2 = 0
	Access2IndirectCommandRead                  AccessFlags2 = 1 << 0
	Access2IndexRead                            AccessFlags2 = 1 << 1
	Access2VertexAttributeRead                  AccessFlags2 = 1 << 2
	Access2UniformRead                          AccessFlags2 = 1 << 3
	Access2InputAttachmentRead                  AccessFlags2 = 1 << 4
	Access2ShaderRead                           AccessFlags2 = 1 << 5
	Access2ShaderWrite                          AccessFlags2 = 1 << 6
	Access2ColorAttachmentRead                  AccessFlags2 = 1 << 7
	Access2ColorAttachmentWrite                 AccessFlags2 = 1 << 8
	Access2DepthStencilAttachmentRead           AccessFlags2 = 1 << 9
	Access2DepthStencilAttachmentWrite          AccessFlags2 = 1 << 10
	Access2TransferRead                         AccessFlags2 = 1 << 11
	Access2TransferWrite                        AccessFlags2 = 1 << 12
	Access2HostRead                             AccessFlags2 = 1 << 13
	Access2HostWrite                            AccessFlags2 = 1 << 14
	Access2MemoryRead                           AccessFlags2 = 1 << 15
	Access2MemoryWrite                          AccessFlags2 = 1 << 16
	Access2ShaderSampledRead                    AccessFlags2 = 1 << 32
	Access2ShaderStorageRead                    AccessFlags2 = 1 << 33
	Access2ShaderStorageWrite                   AccessFlags2 = 1 << 34
	Access2TransformFeedbackWriteEXT            AccessFlags2 = 1 << 25
	Access2TransformFeedbackCounterReadEXT      AccessFlags2 = 1 << 26
	Access2TransformFeedbackCounterWriteEXT     AccessFlags2 = 1 << 27
	Access2ConditionalRenderingReadEXT          AccessFlags2 = 1 << 20
	Access2CommandPreprocessReadEXT             AccessFlags2 = 1 << 17
	Access2CommandPreprocessWriteEXT            AccessFlags2 = 1 << 18
	Access2FragmentShadingRateAttachmentReadKHR AccessFlags2 = 1 << 23
	Access2AccelerationStructureReadKHR         AccessFlags2 = 1 << 21
	Access2AccelerationStructureWriteKHR        AccessFlags2 = 1 << 22
	Access2FragmentDensityMapReadEXT            AccessFlags2 = 1 << 24
	Access2ColorAttachmentReadNoncoherentEXT    AccessFlags2 = 1 << 19
)

// AllocationCallbacks is VkAllocationCallbacks.
type AllocationCallbacks struct {
	_                  structs.HostLayout
	UserData           unsafe.Pointer
	Allocation         uintptr
	Reallocation       uintptr
	Free               uintptr
	InternalAllocation uintptr
	InternalFree       uintptr
}

// ApplicationInfo is VkApplicationInfo.
type ApplicationInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	ApplicationName    *byte
	ApplicationVersion uint32
	EngineName         *byte
	EngineVersion      uint32
	ApiVersion         uint32
}

// AttachmentLoadOp is VkAttachmentLoadOp.
type AttachmentLoadOp int32

// The values of AttachmentLoadOp.
const (
	AttachmentLoadOpLoad     AttachmentLoadOp = 0
	AttachmentLoadOpClear    AttachmentLoadOp = 1
	AttachmentLoadOpDontCare AttachmentLoadOp = 2
)

// AttachmentStoreOp is VkAttachmentStoreOp.
type AttachmentStoreOp int32

// The values of AttachmentStoreOp.
const (
	AttachmentStoreOpStore    AttachmentStoreOp = 0
	AttachmentStoreOpDontCare AttachmentStoreOp = 1
	AttachmentStoreOpNone     AttachmentStoreOp = 1000301000
)

// BlendFactor is VkBlendFactor.
type BlendFactor int32

// The values of BlendFactor.
const (
	BlendFactorZero                  BlendFactor = 0
	BlendFactorOne                   BlendFactor = 1
	BlendFactorSrcColor              BlendFactor = 2
	BlendFactorOneMinusSrcColor      BlendFactor = 3
	BlendFactorDstColor              BlendFactor = 4
	BlendFactorOneMinusDstColor      BlendFactor = 5
	BlendFactorSrcAlpha              BlendFactor = 6
	BlendFactorOneMinusSrcAlpha      BlendFactor = 7
	BlendFactorDstAlpha              BlendFactor = 8
	BlendFactorOneMinusDstAlpha      BlendFactor = 9
	BlendFactorConstantColor         BlendFactor = 10
	BlendFactorOneMinusConstantColor BlendFactor = 11
	BlendFactorConstantAlpha         BlendFactor = 12
	BlendFactorOneMinusConstantAlpha BlendFactor = 13
	BlendFactorSrcAlphaSaturate      BlendFactor = 14
	BlendFactorSRC1Color             BlendFactor = 15
	BlendFactorOneMinusSRC1Color     BlendFactor = 16
	BlendFactorSRC1Alpha             BlendFactor = 17
	BlendFactorOneMinusSRC1Alpha     BlendFactor = 18
)

// BlendOp is VkBlendOp.
type BlendOp int32

// The values of BlendOp.
const (
	BlendOpAdd             BlendOp = 0
	BlendOpSubtract        BlendOp = 1
	BlendOpReverseSubtract BlendOp = 2
	BlendOpMin             BlendOp = 3
	BlendOpMax             BlendOp = 4
)

// BorderColor is VkBorderColor.
type BorderColor int32

// The values of BorderColor.
const (
	BorderColorFloatTransparentBlack BorderColor = 0
	BorderColorIntTransparentBlack   BorderColor = 1
	BorderColorFloatOpaqueBlack      BorderColor = 2
	BorderColorIntOpaqueBlack        BorderColor = 3
	BorderColorFloatOpaqueWhite      BorderColor = 4
	BorderColorIntOpaqueWhite        BorderColor = 5
)

// Buffer is VkBuffer.
type Buffer uintptr

// BufferCopy is VkBufferCopy.
type BufferCopy struct {
	_         structs.HostLayout
	SrcOffset uint64
	DstOffset uint64
	Size      uint64
}

// BufferCreateFlags is VkBufferCreateFlags.
type BufferCreateFlags uint32

// The values of BufferCreateFlags.
const (
	BufferCreateSparseBinding              BufferCreateFlags = 1 << 0
	BufferCreateSparseResidency            BufferCreateFlags = 1 << 1
	BufferCreateSparseAliased              BufferCreateFlags = 1 << 2
	BufferCreateProtected                  BufferCreateFlags = 1 << 3
	BufferCreateDeviceAddressCaptureReplay BufferCreateFlags = 1 << 4
)

// BufferCreateInfo is VkBufferCreateInfo.
type BufferCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 BufferCreateFlags
	Size                  uint64
	Usage                 BufferUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
}

// BufferDeviceAddressInfo is VkBufferDeviceAddressInfo.
type BufferDeviceAddressInfo struct {
	_      structs.HostLayout
	SType  StructureType
	Next   unsafe.Pointer
	Buffer Buffer
}

// BufferImageCopy is VkBufferImageCopy.
type BufferImageCopy struct {
	_                 structs.HostLayout
	BufferOffset      uint64
	BufferRowLength   uint32
	BufferImageHeight uint32
	ImageSubresource  ImageSubresourceLayers
	ImageOffset       Offset3D
	ImageExtent       Extent3D
}

// BufferMemoryBarrier2 is VkBufferMemoryBarrier2.
type BufferMemoryBarrier2 struct {
	_                   structs.HostLayout
	SType               StructureType
	Next                unsafe.Pointer
	SrcStageMask        PipelineStageFlags2
	SrcAccessMask       AccessFlags2
	DstStageMask        PipelineStageFlags2
	DstAccessMask       AccessFlags2
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Buffer              Buffer
	Offset              uint64
	Size                uint64
}

// BufferUsageFlags is VkBufferUsageFlags.
type BufferUsageFlags uint32

// The values of BufferUsageFlags.
const (
	BufferUsageTransferSrc                                BufferUsageFlags = 1 << 0
	BufferUsageTransferDst                                BufferUsageFlags = 1 << 1
	BufferUsageUniformTexelBuffer                         BufferUsageFlags = 1 << 2
	BufferUsageStorageTexelBuffer                         BufferUsageFlags = 1 << 3
	BufferUsageUniformBuffer                              BufferUsageFlags = 1 << 4
	BufferUsageStorageBuffer                              BufferUsageFlags = 1 << 5
	BufferUsageIndexBuffer                                BufferUsageFlags = 1 << 6
	BufferUsageVertexBuffer                               BufferUsageFlags = 1 << 7
	BufferUsageIndirectBuffer                             BufferUsageFlags = 1 << 8
	BufferUsageShaderDeviceAddress                        BufferUsageFlags = 1 << 17
	BufferUsageAccelerationStructureBuildInputReadOnlyKHR BufferUsageFlags = 1 << 19
	BufferUsageAccelerationStructureStorageKHR            BufferUsageFlags = 1 << 20
	BufferUsageShaderBindingTableKHR                      BufferUsageFlags = 1 << 10
)

// BufferView is VkBufferView.
type BufferView uintptr

// BuildAccelerationStructureFlagsKHR is VkBuildAccelerationStructureFlagsKHR.
type BuildAccelerationStructureFlagsKHR uint32

// The values of BuildAccelerationStructureFlagsKHR.
const (
	BuildAccelerationStructureAllowUpdateKHR     BuildAccelerationStructureFlagsKHR = 1 << 0
	BuildAccelerationStructureAllowCompactionKHR BuildAccelerationStructureFlagsKHR = 1 << 1
	BuildAccelerationStructurePreferFastTraceKHR BuildAccelerationStructureFlagsKHR = 1 << 2
	BuildAccelerationStructurePreferFastBuildKHR BuildAccelerationStructureFlagsKHR = 1 << 3
	BuildAccelerationStructureLowMemoryKHR       BuildAccelerationStructureFlagsKHR = 1 << 4
)

// BuildAccelerationStructureModeKHR is VkBuildAccelerationStructureModeKHR.
type BuildAccelerationStructureModeKHR int32

// The values of BuildAccelerationStructureModeKHR.
const (
	BuildAccelerationStructureModeBuildKHR  BuildAccelerationStructureModeKHR = 0
	BuildAccelerationStructureModeUpdateKHR BuildAccelerationStructureModeKHR = 1
)

// ClearColorValue is VkClearColorValue.
type ClearColorValue = [4]float32

// ClearValue is VkClearValue.
type ClearValue = ClearColorValue

// ColorComponentFlags is VkColorComponentFlags.
type ColorComponentFlags uint32

// The values of ColorComponentFlags.
const (
	ColorComponentR ColorComponentFlags = 1 << 0
	ColorComponentG ColorComponentFlags = 1 << 1
	ColorComponentB ColorComponentFlags = 1 << 2
	ColorComponentA ColorComponentFlags = 1 << 3
)

// ColorSpaceKHR is VkColorSpaceKHR.
type ColorSpaceKHR int32

// The values of ColorSpaceKHR.
const (
	ColorSpaceSrgbNonlinearKHR ColorSpaceKHR = 0
)

// CommandBuffer is VkCommandBuffer.
type CommandBuffer uintptr

// CommandBufferAllocateInfo is VkCommandBufferAllocateInfo.
type CommandBufferAllocateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	CommandPool        CommandPool
	Level              CommandBufferLevel
	CommandBufferCount uint32
}

// CommandBufferBeginInfo is VkCommandBufferBeginInfo.
type CommandBufferBeginInfo struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	Flags           CommandBufferUsageFlags
	InheritanceInfo *CommandBufferInheritanceInfo
}

// CommandBufferInheritanceInfo is VkCommandBufferInheritanceInfo.
type CommandBufferInheritanceInfo struct {
	_                    structs.HostLayout
	SType                StructureType
	Next                 unsafe.Pointer
	RenderPass           RenderPass
	Subpass              uint32
	Framebuffer          Framebuffer
	OcclusionQueryEnable uint32
	QueryFlags           QueryControlFlags
	PipelineStatistics   QueryPipelineStatisticFlags
}

// CommandBufferLevel is VkCommandBufferLevel.
type CommandBufferLevel int32

// The values of CommandBufferLevel.
const (
	CommandBufferLevelPrimary   CommandBufferLevel = 0
	CommandBufferLevelSecondary CommandBufferLevel = 1
)

// CommandBufferSubmitInfo is VkCommandBufferSubmitInfo.
type CommandBufferSubmitInfo struct {
	_             structs.HostLayout
	SType         StructureType
	Next          unsafe.Pointer
	CommandBuffer CommandBuffer
	DeviceMask    uint32
}

// CommandBufferUsageFlags is VkCommandBufferUsageFlags.
type CommandBufferUsageFlags uint32

// The values of CommandBufferUsageFlags.
const (
	CommandBufferUsageOneTimeSubmit      CommandBufferUsageFlags = 1 << 0
	CommandBufferUsageRenderPassContinue CommandBufferUsageFlags = 1 << 1
	CommandBufferUsageSimultaneousUse    CommandBufferUsageFlags = 1 << 2
)

// CommandPool is VkCommandPool.
type CommandPool uintptr

// CommandPoolCreateFlags is VkCommandPoolCreateFlags.
type CommandPoolCreateFlags uint32

// The values of CommandPoolCreateFlags.
const (
	CommandPoolCreateTransient          CommandPoolCreateFlags = 1 << 0
	CommandPoolCreateResetCommandBuffer CommandPoolCreateFlags = 1 << 1
	CommandPoolCreateProtected          CommandPoolCreateFlags = 1 << 2
)

// CommandPoolCreateInfo is VkCommandPoolCreateInfo.
type CommandPoolCreateInfo struct {
	_                structs.HostLayout
	SType            StructureType
	Next             unsafe.Pointer
	Flags            CommandPoolCreateFlags
	QueueFamilyIndex uint32
}

// CommandPoolResetFlags is VkCommandPoolResetFlags.
type CommandPoolResetFlags uint32

// The values of CommandPoolResetFlags.
const (
	CommandPoolResetReleaseResources CommandPoolResetFlags = 1 << 0
)

// CompareOp is VkCompareOp.
type CompareOp int32

// The values of CompareOp.
const (
	CompareOpNever          CompareOp = 0
	CompareOpLess           CompareOp = 1
	CompareOpEqual          CompareOp = 2
	CompareOpLessOrEqual    CompareOp = 3
	CompareOpGreater        CompareOp = 4
	CompareOpNotEqual       CompareOp = 5
	CompareOpGreaterOrEqual CompareOp = 6
	CompareOpAlways         CompareOp = 7
)

// ComponentMapping is VkComponentMapping.
type ComponentMapping struct {
	_ structs.HostLayout
	R ComponentSwizzle
	G ComponentSwizzle
	B ComponentSwizzle
	A ComponentSwizzle
}

// ComponentSwizzle is VkComponentSwizzle.
type ComponentSwizzle int32

// The values of ComponentSwizzle.
const (
	ComponentSwizzleIdentity ComponentSwizzle = 0
	ComponentSwizzleZero     ComponentSwizzle = 1
	ComponentSwizzleOne      ComponentSwizzle = 2
	ComponentSwizzleR        ComponentSwizzle = 3
	ComponentSwizzleG        ComponentSwizzle = 4
	ComponentSwizzleB        ComponentSwizzle = 5
	ComponentSwizzleA        ComponentSwizzle = 6
)

// CompositeAlphaFlagsKHR is VkCompositeAlphaFlagsKHR.
type CompositeAlphaFlagsKHR uint32

// The values of CompositeAlphaFlagsKHR.
const (
	CompositeAlphaOpaqueKHR         CompositeAlphaFlagsKHR = 1 << 0
	CompositeAlphaPreMultipliedKHR  CompositeAlphaFlagsKHR = 1 << 1
	CompositeAlphaPostMultipliedKHR CompositeAlphaFlagsKHR = 1 << 2
	CompositeAlphaInheritKHR        CompositeAlphaFlagsKHR = 1 << 3
)

// ComputePipelineCreateInfo is VkComputePipelineCreateInfo.
type ComputePipelineCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineCreateFlags
	Stage              PipelineShaderStageCreateInfo
	Layout             PipelineLayout
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

// ConformanceVersion is VkConformanceVersion.
type ConformanceVersion struct {
	_        structs.HostLayout
	Major    uint8
	Minor    uint8
	Subminor uint8
	Patch    uint8
}

// CopyDescriptorSet is VkCopyDescriptorSet.
type CopyDescriptorSet struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	SrcSet          DescriptorSet
	SrcBinding      uint32
	SrcArrayElement uint32
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
}

// CullModeFlags is VkCullModeFlags.
type CullModeFlags uint32

// The values of CullModeFlags.
const (
	CullModeNone         CullModeFlags = 0
	CullModeFront        CullModeFlags = 1 << 0
	CullModeBack         CullModeFlags = 1 << 1
	CullModeFrontAndBack CullModeFlags = 0x00000003
)

// DebugUtilsLabelEXT is VkDebugUtilsLabelEXT.
type DebugUtilsLabelEXT struct {
	_         structs.HostLayout
	SType     StructureType
	Next      unsafe.Pointer
	LabelName *byte
	Color     [4]float32
}

// DebugUtilsMessageSeverityFlagsEXT is VkDebugUtilsMessageSeverityFlagsEXT.
type DebugUtilsMessageSeverityFlagsEXT uint32

// The values of DebugUtilsMessageSeverityFlagsEXT.
const (
	DebugUtilsMessageSeverityVerboseEXT DebugUtilsMessageSeverityFlagsEXT = 1 << 0
	DebugUtilsMessageSeverityInfoEXT    DebugUtilsMessageSeverityFlagsEXT = 1 << 4
	DebugUtilsMessageSeverityWarningEXT DebugUtilsMessageSeverityFlagsEXT = 1 << 8
	DebugUtilsMessageSeverityErrorEXT   DebugUtilsMessageSeverityFlagsEXT = 1 << 12
)

// DebugUtilsMessageTypeFlagsEXT is VkDebugUtilsMessageTypeFlagsEXT.
type DebugUtilsMessageTypeFlagsEXT uint32

// The values of DebugUtilsMessageTypeFlagsEXT.
const (
	DebugUtilsMessageTypeGeneralEXT     DebugUtilsMessageTypeFlagsEXT = 1 << 0
	DebugUtilsMessageTypeValidationEXT  DebugUtilsMessageTypeFlagsEXT = 1 << 1
	DebugUtilsMessageTypePerformanceEXT DebugUtilsMessageTypeFlagsEXT = 1 << 2
)

// DebugUtilsMessengerCallbackDataEXT is VkDebugUtilsMessengerCallbackDataEXT.
type DebugUtilsMessengerCallbackDataEXT struct {
	_                structs.HostLayout
	SType            StructureType
	Next             unsafe.Pointer
	Flags            DebugUtilsMessengerCallbackDataFlagsEXT
	MessageIdName    *byte
	MessageIdNumber  int32
	Message          *byte
	QueueLabelCount  uint32
	QueueLabels      *DebugUtilsLabelEXT
	CmdBufLabelCount uint32
	CmdBufLabels     *DebugUtilsLabelEXT
	ObjectCount      uint32
	Objects          *DebugUtilsObjectNameInfoEXT
}

// DebugUtilsMessengerCallbackDataFlagsEXT is VkDebugUtilsMessengerCallbackDataFlagsEXT.
type DebugUtilsMessengerCallbackDataFlagsEXT uint32

// DebugUtilsMessengerCreateFlagsEXT is VkDebugUtilsMessengerCreateFlagsEXT.
type DebugUtilsMessengerCreateFlagsEXT uint32

// DebugUtilsMessengerCreateInfoEXT is VkDebugUtilsMessengerCreateInfoEXT.
type DebugUtilsMessengerCreateInfoEXT struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	Flags           DebugUtilsMessengerCreateFlagsEXT
	MessageSeverity DebugUtilsMessageSeverityFlagsEXT
	MessageType     DebugUtilsMessageTypeFlagsEXT
	UserCallback    uintptr
	UserData        unsafe.Pointer
}

// DebugUtilsMessengerEXT is VkDebugUtilsMessengerEXT.
type DebugUtilsMessengerEXT uintptr

// DebugUtilsObjectNameInfoEXT is VkDebugUtilsObjectNameInfoEXT.
type DebugUtilsObjectNameInfoEXT struct {
	_            structs.HostLayout
	SType        StructureType
	Next         unsafe.Pointer
	ObjectType   ObjectType
	ObjectHandle uint64
	ObjectName   *byte
}

// DeferredOperationKHR is VkDeferredOperationKHR.
type DeferredOperationKHR uintptr

// DependencyFlags is VkDependencyFlags.
type DependencyFlags uint32

// The values of DependencyFlags.
const (
	DependencyByRegion    DependencyFlags = 1 << 0
	DependencyDeviceGroup DependencyFlags = 1 << 2
	DependencyViewLocal   DependencyFlags = 1 << 1
)

// DependencyInfo is VkDependencyInfo.
type DependencyInfo struct {
	_                        structs.HostLayout
	SType                    StructureType
	Next                     unsafe.Pointer
	DependencyFlags          DependencyFlags
	MemoryBarrierCount       uint32
	MemoryBarriers           *MemoryBarrier2
	BufferMemoryBarrierCount uint32
	BufferMemoryBarriers     *BufferMemoryBarrier2
	ImageMemoryBarrierCount  uint32
	ImageMemoryBarriers      *ImageMemoryBarrier2
}

// DescriptorBindingFlags is VkDescriptorBindingFlags.
type DescriptorBindingFlags uint32

// The values of DescriptorBindingFlags.
const (
	DescriptorBindingUpdateAfterBind          DescriptorBindingFlags = 1 << 0
	DescriptorBindingUpdateUnusedWhilePending DescriptorBindingFlags = 1 << 1
	DescriptorBindingPartiallyBound           DescriptorBindingFlags = 1 << 2
	DescriptorBindingVariableDescriptorCount  DescriptorBindingFlags = 1 << 3
)

// DescriptorBufferInfo is VkDescriptorBufferInfo.
type DescriptorBufferInfo struct {
	_      structs.HostLayout
	Buffer Buffer
	Offset uint64
	Range  uint64
}

// DescriptorImageInfo is VkDescriptorImageInfo.
type DescriptorImageInfo struct {
	_           structs.HostLayout
	Sampler     Sampler
	ImageView   ImageView
	ImageLayout ImageLayout
}

// DescriptorPool is VkDescriptorPool.
type DescriptorPool uintptr

// DescriptorPoolCreateFlags is VkDescriptorPoolCreateFlags.
type DescriptorPoolCreateFlags uint32

// The values of DescriptorPoolCreateFlags.
const (
	DescriptorPoolCreateFreeDescriptorSet DescriptorPoolCreateFlags = 1 << 0
	DescriptorPoolCreateUpdateAfterBind   DescriptorPoolCreateFlags = 1 << 1
)

// DescriptorPoolCreateInfo is VkDescriptorPoolCreateInfo.
type DescriptorPoolCreateInfo struct {
	_             structs.HostLayout
	SType         StructureType
	Next          unsafe.Pointer
	Flags         DescriptorPoolCreateFlags
	MaxSets       uint32
	PoolSizeCount uint32
	PoolSizes     *DescriptorPoolSize
}

// DescriptorPoolResetFlags is VkDescriptorPoolResetFlags.
type DescriptorPoolResetFlags uint32

// DescriptorPoolSize is VkDescriptorPoolSize.
type DescriptorPoolSize struct {
	_               structs.HostLayout
	Type            DescriptorType
	DescriptorCount uint32
}

// DescriptorSet is VkDescriptorSet.
type DescriptorSet uintptr

// DescriptorSetAllocateInfo is VkDescriptorSetAllocateInfo.
type DescriptorSetAllocateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	DescriptorPool     DescriptorPool
	DescriptorSetCount uint32
	SetLayouts         *DescriptorSetLayout
}

// DescriptorSetLayout is VkDescriptorSetLayout.
type DescriptorSetLayout uintptr

// DescriptorSetLayoutBinding is VkDescriptorSetLayoutBinding.
type DescriptorSetLayoutBinding struct {
	_                 structs.HostLayout
	Binding           uint32
	DescriptorType    DescriptorType
	DescriptorCount   uint32
	StageFlags        ShaderStageFlags
	ImmutableSamplers *Sampler
}

// DescriptorSetLayoutBindingFlagsCreateInfo is VkDescriptorSetLayoutBindingFlagsCreateInfo.
type DescriptorSetLayoutBindingFlagsCreateInfo struct {
	_            structs.HostLayout
	SType        StructureType
	Next         unsafe.Pointer
	BindingCount uint32
	BindingFlags *DescriptorBindingFlags
}

// DescriptorSetLayoutCreateFlags is VkDescriptorSetLayoutCreateFlags.
type DescriptorSetLayoutCreateFlags uint32

// The values of DescriptorSetLayoutCreateFlags.
const (
	DescriptorSetLayoutCreateUpdateAfterBindPool DescriptorSetLayoutCreateFlags = 1 << 1
)

// DescriptorSetLayoutCreateInfo is VkDescriptorSetLayoutCreateInfo.
type DescriptorSetLayoutCreateInfo struct {
	_            structs.HostLayout
	SType        StructureType
	Next         unsafe.Pointer
	Flags        DescriptorSetLayoutCreateFlags
	BindingCount uint32
	Bindings     *DescriptorSetLayoutBinding
}

// DescriptorType is VkDescriptorType.
type DescriptorType int32

// The values of DescriptorType.
const (
	DescriptorTypeSampler                  DescriptorType = 0
	DescriptorTypeCombinedImageSampler     DescriptorType = 1
	DescriptorTypeSampledImage             DescriptorType = 2
	DescriptorTypeStorageImage             DescriptorType = 3
	DescriptorTypeUniformTexelBuffer       DescriptorType = 4
	DescriptorTypeStorageTexelBuffer       DescriptorType = 5
	DescriptorTypeUniformBuffer            DescriptorType = 6
	DescriptorTypeStorageBuffer            DescriptorType = 7
	DescriptorTypeUniformBufferDynamic     DescriptorType = 8
	DescriptorTypeStorageBufferDynamic     DescriptorType = 9
	DescriptorTypeInputAttachment          DescriptorType = 10
	DescriptorTypeInlineUniformBlock       DescriptorType = 1000138000
	DescriptorTypeAccelerationStructureKHR DescriptorType = 1000150000
)

// Device is VkDevice.
type Device uintptr

// DeviceCreateFlags is VkDeviceCreateFlags.
type DeviceCreateFlags uint32

// DeviceCreateInfo is VkDeviceCreateInfo.
type DeviceCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 DeviceCreateFlags
	QueueCreateInfoCount  uint32
	QueueCreateInfos      *DeviceQueueCreateInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
	EnabledFeatures       *PhysicalDeviceFeatures
}

// DeviceMemory is VkDeviceMemory.
type DeviceMemory uintptr

// DeviceOrHostAddressConstKHR is VkDeviceOrHostAddressConstKHR.
type DeviceOrHostAddressConstKHR = uint64

// DeviceOrHostAddressKHR is VkDeviceOrHostAddressKHR.
type DeviceOrHostAddressKHR = uint64

// DeviceQueueCreateFlags is VkDeviceQueueCreateFlags.
type DeviceQueueCreateFlags uint32

// The values of DeviceQueueCreateFlags.
const (
	DeviceQueueCreateProtected DeviceQueueCreateFlags = 1 << 0
)

// DeviceQueueCreateInfo is VkDeviceQueueCreateInfo.
type DeviceQueueCreateInfo struct {
	_                structs.HostLayout
	SType            StructureType
	Next             unsafe.Pointer
	Flags            DeviceQueueCreateFlags
	QueueFamilyIndex uint32
	QueueCount       uint32
	QueuePriorities  *float32
}

// DrawIndexedIndirectCommand is VkDrawIndexedIndirectCommand.
type DrawIndexedIndirectCommand struct {
	_             structs.HostLayout
	IndexCount    uint32
	InstanceCount uint32
	FirstIndex    uint32
	VertexOffset  int32
	FirstInstance uint32
}

// DriverId is VkDriverId.
type DriverId int32

// The values of DriverId.
const (
	DriverIdAmdProprietary            DriverId = 1
	DriverIdAmdOpenSource             DriverId = 2
	DriverIdMesaRadv                  DriverId = 3
	DriverIdNvidiaProprietary         DriverId = 4
	DriverIdIntelProprietaryWindows   DriverId = 5
	DriverIdIntelOpenSourceMesa       DriverId = 6
	DriverIdImaginationProprietary    DriverId = 7
	DriverIdQualcommProprietary       DriverId = 8
	DriverIdArmProprietary            DriverId = 9
	DriverIdGoogleSwiftshader         DriverId = 10
	DriverIdGgpProprietary            DriverId = 11
	DriverIdBroadcomProprietary       DriverId = 12
	DriverIdMesaLlvmpipe              DriverId = 13
	DriverIdMoltenvk                  DriverId = 14
	DriverIdCoreaviProprietary        DriverId = 15
	DriverIdJuiceProprietary          DriverId = 16
	DriverIdVerisiliconProprietary    DriverId = 17
	DriverIdMesaTurnip                DriverId = 18
	DriverIdMesaV3DV                  DriverId = 19
	DriverIdMesaPanvk                 DriverId = 20
	DriverIdSamsungProprietary        DriverId = 21
	DriverIdMesaVenus                 DriverId = 22
	DriverIdMesaDozen                 DriverId = 23
	DriverIdMesaNvk                   DriverId = 24
	DriverIdImaginationOpenSourceMesa DriverId = 25
	DriverIdMesaHoneykrisp            DriverId = 26
	DriverIdVulkanScEmulationOnVulkan DriverId = 27
	DriverIdMesaKosmickrisp           DriverId = 28
)

// DynamicState is VkDynamicState.
type DynamicState int32

// The values of DynamicState.
const (
	DynamicStateViewport                       DynamicState = 0
	DynamicStateScissor                        DynamicState = 1
	DynamicStateLineWidth                      DynamicState = 2
	DynamicStateDepthBias                      DynamicState = 3
	DynamicStateBlendConstants                 DynamicState = 4
	DynamicStateDepthBounds                    DynamicState = 5
	DynamicStateStencilCompareMask             DynamicState = 6
	DynamicStateStencilWriteMask               DynamicState = 7
	DynamicStateStencilReference               DynamicState = 8
	DynamicStateCullMode                       DynamicState = 1000267000
	DynamicStateFrontFace                      DynamicState = 1000267001
	DynamicStatePrimitiveTopology              DynamicState = 1000267002
	DynamicStateViewportWithCount              DynamicState = 1000267003
	DynamicStateScissorWithCount               DynamicState = 1000267004
	DynamicStateVertexInputBindingStride       DynamicState = 1000267005
	DynamicStateDepthTestEnable                DynamicState = 1000267006
	DynamicStateDepthWriteEnable               DynamicState = 1000267007
	DynamicStateDepthCompareOp                 DynamicState = 1000267008
	DynamicStateDepthBoundsTestEnable          DynamicState = 1000267009
	DynamicStateStencilTestEnable              DynamicState = 1000267010
	DynamicStateStencilOp                      DynamicState = 1000267011
	DynamicStateRasterizerDiscardEnable        DynamicState = 1000377001
	DynamicStateDepthBiasEnable                DynamicState = 1000377002
	DynamicStatePrimitiveRestartEnable         DynamicState = 1000377004
	DynamicStateRayTracingPipelineStackSizeKHR DynamicState = 1000347000
)

// ExtensionProperties is VkExtensionProperties.
type ExtensionProperties struct {
	_             structs.HostLayout
	ExtensionName [MaxExtensionNameSize]byte
	SpecVersion   uint32
}

// Extent2D is VkExtent2D.
type Extent2D struct {
	_      structs.HostLayout
	Width  uint32
	Height uint32
}

// Extent3D is VkExtent3D.
type Extent3D struct {
	_      structs.HostLayout
	Width  uint32
	Height uint32
	Depth  uint32
}

// Fence is VkFence.
type Fence uintptr

// FenceCreateFlags is VkFenceCreateFlags.
type FenceCreateFlags uint32

// The values of FenceCreateFlags.
const (
	FenceCreateSignaled FenceCreateFlags = 1 << 0
)

// FenceCreateInfo is VkFenceCreateInfo.
type FenceCreateInfo struct {
	_     structs.HostLayout
	SType StructureType
	Next  unsafe.Pointer
	Flags FenceCreateFlags
}

// Filter is VkFilter.
type Filter int32

// The values of Filter.
const (
	FilterNearest Filter = 0
	FilterLinear  Filter = 1
)

// Format is VkFormat.
type Format int32

// The values of Format.
const (
	FormatUndefined                            Format = 0
	FormatR4G4UnormPack8                       Format = 1
	FormatR4G4B4A4UnormPack16                  Format = 2
	FormatB4G4R4A4UnormPack16                  Format = 3
	FormatR5G6B5UnormPack16                    Format = 4
	FormatB5G6R5UnormPack16                    Format = 5
	FormatR5G5B5A1UnormPack16                  Format = 6
	FormatB5G5R5A1UnormPack16                  Format = 7
	FormatA1R5G5B5UnormPack16                  Format = 8
	FormatR8Unorm                              Format = 9
	FormatR8Snorm                              Format = 10
	FormatR8Uscaled                            Format = 11
	FormatR8Sscaled                            Format = 12
	FormatR8Uint                               Format = 13
	FormatR8Sint                               Format = 14
	FormatR8Srgb                               Format = 15
	FormatR8G8Unorm                            Format = 16
	FormatR8G8Snorm                            Format = 17
	FormatR8G8Uscaled                          Format = 18
	FormatR8G8Sscaled                          Format = 19
	FormatR8G8Uint                             Format = 20
	FormatR8G8Sint                             Format = 21
	FormatR8G8Srgb                             Format = 22
	FormatR8G8B8Unorm                          Format = 23
	FormatR8G8B8Snorm                          Format = 24
	FormatR8G8B8Uscaled                        Format = 25
	FormatR8G8B8Sscaled                        Format = 26
	FormatR8G8B8Uint                           Format = 27
	FormatR8G8B8Sint                           Format = 28
	FormatR8G8B8Srgb                           Format = 29
	FormatB8G8R8Unorm                          Format = 30
	FormatB8G8R8Snorm                          Format = 31
	FormatB8G8R8Uscaled                        Format = 32
	FormatB8G8R8Sscaled                        Format = 33
	FormatB8G8R8Uint                           Format = 34
	FormatB8G8R8Sint                           Format = 35
	FormatB8G8R8Srgb                           Format = 36
	FormatR8G8B8A8Unorm                        Format = 37
	FormatR8G8B8A8Snorm                        Format = 38
	FormatR8G8B8A8Uscaled                      Format = 39
	FormatR8G8B8A8Sscaled                      Format = 40
	FormatR8G8B8A8Uint                         Format = 41
	FormatR8G8B8A8Sint                         Format = 42
	FormatR8G8B8A8Srgb                         Format = 43
	FormatB8G8R8A8Unorm                        Format = 44
	FormatB8G8R8A8Snorm                        Format = 45
	FormatB8G8R8A8Uscaled                      Format = 46
	FormatB8G8R8A8Sscaled                      Format = 47
	FormatB8G8R8A8Uint                         Format = 48
	FormatB8G8R8A8Sint                         Format = 49
	FormatB8G8R8A8Srgb                         Format = 50
	FormatA8B8G8R8UnormPack32                  Format = 51
	FormatA8B8G8R8SnormPack32                  Format = 52
	FormatA8B8G8R8UscaledPack32                Format = 53
	FormatA8B8G8R8SscaledPack32                Format = 54
	FormatA8B8G8R8UintPack32                   Format = 55
	FormatA8B8G8R8SintPack32                   Format = 56
	FormatA8B8G8R8SrgbPack32                   Format = 57
	FormatA2R10G10B10UnormPack32               Format = 58
	FormatA2R10G10B10SnormPack32               Format = 59
	FormatA2R10G10B10UscaledPack32             Format = 60
	FormatA2R10G10B10SscaledPack32             Format = 61
	FormatA2R10G10B10UintPack32                Format = 62
	FormatA2R10G10B10SintPack32                Format = 63
	FormatA2B10G10R10UnormPack32               Format = 64
	FormatA2B10G10R10SnormPack32               Format = 65
	FormatA2B10G10R10UscaledPack32             Format = 66
	FormatA2B10G10R10SscaledPack32             Format = 67
	FormatA2B10G10R10UintPack32                Format = 68
	FormatA2B10G10R10SintPack32                Format = 69
	FormatR16Unorm                             Format = 70
	FormatR16Snorm                             Format = 71
	FormatR16Uscaled                           Format = 72
	FormatR16Sscaled                           Format = 73
	FormatR16Uint                              Format = 74
	FormatR16Sint                              Format = 75
	FormatR16Sfloat                            Format = 76
	FormatR16G16Unorm                          Format = 77
	FormatR16G16Snorm                          Format = 78
	FormatR16G16Uscaled                        Format = 79
	FormatR16G16Sscaled                        Format = 80
	FormatR16G16Uint                           Format = 81
	FormatR16G16Sint                           Format = 82
	FormatR16G16Sfloat                         Format = 83
	FormatR16G16B16Unorm                       Format = 84
	FormatR16G16B16Snorm                       Format = 85
	FormatR16G16B16Uscaled                     Format = 86
	FormatR16G16B16Sscaled                     Format = 87
	FormatR16G16B16Uint                        Format = 88
	FormatR16G16B16Sint                        Format = 89
	FormatR16G16B16Sfloat                      Format = 90
	FormatR16G16B16A16Unorm                    Format = 91
	FormatR16G16B16A16Snorm                    Format = 92
	FormatR16G16B16A16Uscaled                  Format = 93
	FormatR16G16B16A16Sscaled                  Format = 94
	FormatR16G16B16A16Uint                     Format = 95
	FormatR16G16B16A16Sint                     Format = 96
	FormatR16G16B16A16Sfloat                   Format = 97
	FormatR32Uint                              Format = 98
	FormatR32Sint                              Format = 99
	FormatR32Sfloat                            Format = 100
	FormatR32G32Uint                           Format = 101
	FormatR32G32Sint                           Format = 102
	FormatR32G32Sfloat                         Format = 103
	FormatR32G32B32Uint                        Format = 104
	FormatR32G32B32Sint                        Format = 105
	FormatR32G32B32Sfloat                      Format = 106
	FormatR32G32B32A32Uint                     Format = 107
	FormatR32G32B32A32Sint                     Format = 108
	FormatR32G32B32A32Sfloat                   Format = 109
	FormatR64Uint                              Format = 110
	FormatR64Sint                              Format = 111
	FormatR64Sfloat                            Format = 112
	FormatR64G64Uint                           Format = 113
	FormatR64G64Sint                           Format = 114
	FormatR64G64Sfloat                         Format = 115
	FormatR64G64B64Uint                        Format = 116
	FormatR64G64B64Sint                        Format = 117
	FormatR64G64B64Sfloat                      Format = 118
	FormatR64G64B64A64Uint                     Format = 119
	FormatR64G64B64A64Sint                     Format = 120
	FormatR64G64B64A64Sfloat                   Format = 121
	FormatB10G11R11UfloatPack32                Format = 122
	FormatE5B9G9R9UfloatPack32                 Format = 123
	FormatD16Unorm                             Format = 124
	FormatX8D24UnormPack32                     Format = 125
	FormatD32Sfloat                            Format = 126
	FormatS8Uint                               Format = 127
	FormatD16UnormS8Uint                       Format = 128
	FormatD24UnormS8Uint                       Format = 129
	FormatD32SfloatS8Uint                      Format = 130
	FormatBC1RgbUnormBlock                     Format = 131
	FormatBC1RgbSrgbBlock                      Format = 132
	FormatBC1RgbaUnormBlock                    Format = 133
	FormatBC1RgbaSrgbBlock                     Format = 134
	FormatBC2UnormBlock                        Format = 135
	FormatBC2SrgbBlock                         Format = 136
	FormatBC3UnormBlock                        Format = 137
	FormatBC3SrgbBlock                         Format = 138
	FormatBC4UnormBlock                        Format = 139
	FormatBC4SnormBlock                        Format = 140
	FormatBC5UnormBlock                        Format = 141
	FormatBC5SnormBlock                        Format = 142
	FormatBC6HUfloatBlock                      Format = 143
	FormatBC6HSfloatBlock                      Format = 144
	FormatBC7UnormBlock                        Format = 145
	FormatBC7SrgbBlock                         Format = 146
	FormatETC2R8G8B8UnormBlock                 Format = 147
	FormatETC2R8G8B8SrgbBlock                  Format = 148
	FormatETC2R8G8B8A1UnormBlock               Format = 149
	FormatETC2R8G8B8A1SrgbBlock                Format = 150
	FormatETC2R8G8B8A8UnormBlock               Format = 151
	FormatETC2R8G8B8A8SrgbBlock                Format = 152
	FormatEacR11UnormBlock                     Format = 153
	FormatEacR11SnormBlock                     Format = 154
	FormatEacR11G11UnormBlock                  Format = 155
	FormatEacR11G11SnormBlock                  Format = 156
	FormatAstc4x4UnormBlock                    Format = 157
	FormatAstc4x4SrgbBlock                     Format = 158
	FormatAstc5x4UnormBlock                    Format = 159
	FormatAstc5x4SrgbBlock                     Format = 160
	FormatAstc5x5UnormBlock                    Format = 161
	FormatAstc5x5SrgbBlock                     Format = 162
	FormatAstc6x5UnormBlock                    Format = 163
	FormatAstc6x5SrgbBlock                     Format = 164
	FormatAstc6x6UnormBlock                    Format = 165
	FormatAstc6x6SrgbBlock                     Format = 166
	FormatAstc8x5UnormBlock                    Format = 167
	FormatAstc8x5SrgbBlock                     Format = 168
	FormatAstc8x6UnormBlock                    Format = 169
	FormatAstc8x6SrgbBlock                     Format = 170
	FormatAstc8x8UnormBlock                    Format = 171
	FormatAstc8x8SrgbBlock                     Format = 172
	FormatAstc10x5UnormBlock                   Format = 173
	FormatAstc10x5SrgbBlock                    Format = 174
	FormatAstc10x6UnormBlock                   Format = 175
	FormatAstc10x6SrgbBlock                    Format = 176
	FormatAstc10x8UnormBlock                   Format = 177
	FormatAstc10x8SrgbBlock                    Format = 178
	FormatAstc10x10UnormBlock                  Format = 179
	FormatAstc10x10SrgbBlock                   Format = 180
	FormatAstc12x10UnormBlock                  Format = 181
	FormatAstc12x10SrgbBlock                   Format = 182
	FormatAstc12x12UnormBlock                  Format = 183
	FormatAstc12x12SrgbBlock                   Format = 184
	FormatG8B8G8R8422Unorm                     Format = 1000156000
	FormatB8G8R8G8422Unorm                     Format = 1000156001
	FormatG8B8R83PLANE420Unorm                 Format = 1000156002
	FormatG8B8R82PLANE420Unorm                 Format = 1000156003
	FormatG8B8R83PLANE422Unorm                 Format = 1000156004
	FormatG8B8R82PLANE422Unorm                 Format = 1000156005
	FormatG8B8R83PLANE444Unorm                 Format = 1000156006
	FormatR10X6UnormPack16                     Format = 1000156007
	FormatR10X6G10X6Unorm2PACK16               Format = 1000156008
	FormatR10X6G10X6B10X6A10X6Unorm4PACK16     Format = 1000156009
	FormatG10X6B10X6G10X6R10X6422Unorm4PACK16  Format = 1000156010
	FormatB10X6G10X6R10X6G10X6422Unorm4PACK16  Format = 1000156011
	FormatG10X6B10X6R10X63PLANE420Unorm3PACK16 Format = 1000156012
	FormatG10X6B10X6R10X62PLANE420Unorm3PACK16 Format = 1000156013
	FormatG10X6B10X6R10X63PLANE422Unorm3PACK16 Format = 1000156014
	FormatG10X6B10X6R10X62PLANE422Unorm3PACK16 Format = 1000156015
	FormatG10X6B10X6R10X63PLANE444Unorm3PACK16 Format = 1000156016
	FormatR12X4UnormPack16                     Format = 1000156017
	FormatR12X4G12X4Unorm2PACK16               Format = 1000156018
	FormatR12X4G12X4B12X4A12X4Unorm4PACK16     Format = 1000156019
	FormatG12X4B12X4G12X4R12X4422Unorm4PACK16  Format = 1000156020
	FormatB12X4G12X4R12X4G12X4422Unorm4PACK16  Format = 1000156021
	FormatG12X4B12X4R12X43PLANE420Unorm3PACK16 Format = 1000156022
	FormatG12X4B12X4R12X42PLANE420Unorm3PACK16 Format = 1000156023
	FormatG12X4B12X4R12X43PLANE422Unorm3PACK16 Format = 1000156024
	FormatG12X4B12X4R12X42PLANE422Unorm3PACK16 Format = 1000156025
	FormatG12X4B12X4R12X43PLANE444Unorm3PACK16 Format = 1000156026
	FormatG16B16G16R16422Unorm                 Format = 1000156027
	FormatB16G16R16G16422Unorm                 Format = 1000156028
	FormatG16B16R163PLANE420Unorm              Format = 1000156029
	FormatG16B16R162PLANE420Unorm              Format = 1000156030
	FormatG16B16R163PLANE422Unorm              Format = 1000156031
	FormatG16B16R162PLANE422Unorm              Format = 1000156032
	FormatG16B16R163PLANE444Unorm              Format = 1000156033
	FormatG8B8R82PLANE444Unorm                 Format = 1000330000
	FormatG10X6B10X6R10X62PLANE444Unorm3PACK16 Format = 1000330001
	FormatG12X4B12X4R12X42PLANE444Unorm3PACK16 Format = 1000330002
	FormatG16B16R162PLANE444Unorm              Format = 1000330003
	FormatA4R4G4B4UnormPack16                  Format = 1000340000
	FormatA4B4G4R4UnormPack16                  Format = 1000340001
	FormatAstc4x4SfloatBlock                   Format = 1000066000
	FormatAstc5x4SfloatBlock                   Format = 1000066001
	FormatAstc5x5SfloatBlock                   Format = 1000066002
	FormatAstc6x5SfloatBlock                   Format = 1000066003
	FormatAstc6x6SfloatBlock                   Format = 1000066004
	FormatAstc8x5SfloatBlock                   Format = 1000066005
	FormatAstc8x6SfloatBlock                   Format = 1000066006
	FormatAstc8x8SfloatBlock                   Format = 1000066007
	FormatAstc10x5SfloatBlock                  Format = 1000066008
	FormatAstc10x6SfloatBlock                  Format = 1000066009
	FormatAstc10x8SfloatBlock                  Format = 1000066010
	FormatAstc10x10SfloatBlock                 Format = 1000066011
	FormatAstc12x10SfloatBlock                 Format = 1000066012
	FormatAstc12x12SfloatBlock                 Format = 1000066013
)

// FormatFeatureFlags is VkFormatFeatureFlags.
type FormatFeatureFlags uint32

// The values of FormatFeatureFlags.
const (
	FormatFeatureSampledImage                                                     FormatFeatureFlags = 1 << 0
	FormatFeatureStorageImage                                                     FormatFeatureFlags = 1 << 1
	FormatFeatureStorageImageAtomic                                               FormatFeatureFlags = 1 << 2
	FormatFeatureUniformTexelBuffer                                               FormatFeatureFlags = 1 << 3
	FormatFeatureStorageTexelBuffer                                               FormatFeatureFlags = 1 << 4
	FormatFeatureStorageTexelBufferAtomic                                         FormatFeatureFlags = 1 << 5
	FormatFeatureVertexBuffer                                                     FormatFeatureFlags = 1 << 6
	FormatFeatureColorAttachment                                                  FormatFeatureFlags = 1 << 7
	FormatFeatureColorAttachmentBlend                                             FormatFeatureFlags = 1 << 8
	FormatFeatureDepthStencilAttachment                                           FormatFeatureFlags = 1 << 9
	FormatFeatureBlitSrc                                                          FormatFeatureFlags = 1 << 10
	FormatFeatureBlitDst                                                          FormatFeatureFlags = 1 << 11
	FormatFeatureSampledImageFilterLinear                                         FormatFeatureFlags = 1 << 12
	FormatFeatureTransferSrc                                                      FormatFeatureFlags = 1 << 14
	FormatFeatureTransferDst                                                      FormatFeatureFlags = 1 << 15
	FormatFeatureMidpointChromaSamples                                            FormatFeatureFlags = 1 << 17
	FormatFeatureSampledImageYcbcrConversionLinearFilter                          FormatFeatureFlags = 1 << 18
	FormatFeatureSampledImageYcbcrConversionSeparateReconstructionFilter          FormatFeatureFlags = 1 << 19
	FormatFeatureSampledImageYcbcrConversionChromaReconstructionExplicit          FormatFeatureFlags = 1 << 20
	FormatFeatureSampledImageYcbcrConversionChromaReconstructionExplicitForceable FormatFeatureFlags = 1 << 21
	FormatFeatureDisjoint                                                         FormatFeatureFlags = 1 << 22
	FormatFeatureCositedChromaSamples                                             FormatFeatureFlags = 1 << 23
	FormatFeatureSampledImageFilterMinmax                                         FormatFeatureFlags = 1 << 16
	FormatFeatureAccelerationStructureVertexBufferKHR                             FormatFeatureFlags = 1 << 29
)

// FormatProperties is VkFormatProperties.
type FormatProperties struct {
	_                     structs.HostLayout
	LinearTilingFeatures  FormatFeatureFlags
	OptimalTilingFeatures FormatFeatureFlags
	BufferFeatures        FormatFeatureFlags
}

// Framebuffer is VkFramebuffer.
type Framebuffer uintptr

// FrontFace is VkFrontFace.
type FrontFace int32

// The values of FrontFace.
const (
	FrontFaceCounterClockwise FrontFace = 0
	FrontFaceClockwise        FrontFace = 1
)

// GeometryFlagsKHR is VkGeometryFlagsKHR.
type GeometryFlagsKHR uint32

// The values of GeometryFlagsKHR.
const (
	GeometryOpaqueKHR                      GeometryFlagsKHR = 1 << 0
	GeometryNoDuplicateAnyHitInvocationKHR GeometryFlagsKHR = 1 << 1
)

// GeometryTypeKHR is VkGeometryTypeKHR.
type GeometryTypeKHR int32

// The values of GeometryTypeKHR.
const (
	GeometryTypeTrianglesKHR GeometryTypeKHR = 0
	GeometryTypeAabbsKHR     GeometryTypeKHR = 1
	GeometryTypeInstancesKHR GeometryTypeKHR = 2
)

// GraphicsPipelineCreateInfo is VkGraphicsPipelineCreateInfo.
type GraphicsPipelineCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineCreateFlags
	StageCount         uint32
	Stages             *PipelineShaderStageCreateInfo
	VertexInputState   *PipelineVertexInputStateCreateInfo
	InputAssemblyState *PipelineInputAssemblyStateCreateInfo
	TessellationState  *PipelineTessellationStateCreateInfo
	ViewportState      *PipelineViewportStateCreateInfo
	RasterizationState *PipelineRasterizationStateCreateInfo
	MultisampleState   *PipelineMultisampleStateCreateInfo
	DepthStencilState  *PipelineDepthStencilStateCreateInfo
	ColorBlendState    *PipelineColorBlendStateCreateInfo
	DynamicState       *PipelineDynamicStateCreateInfo
	Layout             PipelineLayout
	RenderPass         RenderPass
	Subpass            uint32
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

// Image is VkImage.
type Image uintptr

// ImageAspectFlags is VkImageAspectFlags.
type ImageAspectFlags uint32

// The values of ImageAspectFlags.
const (
	ImageAspectColor    ImageAspectFlags = 1 << 0
	ImageAspectDepth    ImageAspectFlags = 1 << 1
	ImageAspectStencil  ImageAspectFlags = 1 << 2
	ImageAspectMetadata ImageAspectFlags = 1 << 3
	ImageAspectPlane0   ImageAspectFlags = 1 << 4
	ImageAspectPlane1   ImageAspectFlags = 1 << 5
	ImageAspectPlane2   ImageAspectFlags = 1 << 6
	ImageAspectNone     ImageAspectFlags = 0
)

// ImageBlit is VkImageBlit.
type ImageBlit struct {
	_              structs.HostLayout
	SrcSubresource ImageSubresourceLayers
	SrcOffsets     [2]Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffsets     [2]Offset3D
}

// ImageCopy is VkImageCopy.
type ImageCopy struct {
	_              structs.HostLayout
	SrcSubresource ImageSubresourceLayers
	SrcOffset      Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffset      Offset3D
	Extent         Extent3D
}

// ImageCreateFlags is VkImageCreateFlags.
type ImageCreateFlags uint32

// The values of ImageCreateFlags.
const (
	ImageCreateSparseBinding            ImageCreateFlags = 1 << 0
	ImageCreateSparseResidency          ImageCreateFlags = 1 << 1
	ImageCreateSparseAliased            ImageCreateFlags = 1 << 2
	ImageCreateMutableFormat            ImageCreateFlags = 1 << 3
	ImageCreateCubeCompatible           ImageCreateFlags = 1 << 4
	ImageCreateAlias                    ImageCreateFlags = 1 << 10
	ImageCreateSplitInstanceBindRegions ImageCreateFlags = 1 << 6
	ImageCreate2DArrayCompatible        ImageCreateFlags = 1 << 5
	ImageCreateBlockTexelViewCompatible ImageCreateFlags = 1 << 7
	ImageCreateExtendedUsage            ImageCreateFlags = 1 << 8
	ImageCreateProtected                ImageCreateFlags = 1 << 11
	ImageCreateDisjoint                 ImageCreateFlags = 1 << 9
)

// ImageCreateInfo is VkImageCreateInfo.
type ImageCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 ImageCreateFlags
	ImageType             ImageType
	Format                Format
	Extent                Extent3D
	MipLevels             uint32
	ArrayLayers           uint32
	Samples               SampleCountFlags
	Tiling                ImageTiling
	Usage                 ImageUsageFlags
	SharingMode           SharingMode
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
	InitialLayout         ImageLayout
}

// ImageLayout is VkImageLayout.
type ImageLayout int32

// The values of ImageLayout.
const (
	ImageLayoutUndefined                             ImageLayout = 0
	ImageLayoutGeneral                               ImageLayout = 1
	ImageLayoutColorAttachmentOptimal                ImageLayout = 2
	ImageLayoutDepthStencilAttachmentOptimal         ImageLayout = 3
	ImageLayoutDepthStencilReadOnlyOptimal           ImageLayout = 4
	ImageLayoutShaderReadOnlyOptimal                 ImageLayout = 5
	ImageLayoutTransferSrcOptimal                    ImageLayout = 6
	ImageLayoutTransferDstOptimal                    ImageLayout = 7
	ImageLayoutPreinitialized                        ImageLayout = 8
	ImageLayoutDepthReadOnlyStencilAttachmentOptimal ImageLayout = 1000117000
	ImageLayoutDepthAttachmentStencilReadOnlyOptimal ImageLayout = 1000117001
	ImageLayoutDepthAttachmentOptimal                ImageLayout = 1000241000
	ImageLayoutDepthReadOnlyOptimal                  ImageLayout = 1000241001
	ImageLayoutStencilAttachmentOptimal              ImageLayout = 1000241002
	ImageLayoutStencilReadOnlyOptimal                ImageLayout = 1000241003
	ImageLayoutReadOnlyOptimal                       ImageLayout = 1000314000
	ImageLayoutAttachmentOptimal                     ImageLayout = 1000314001
	ImageLayoutPresentSrcKHR                         ImageLayout = 1000001002
)

// ImageMemoryBarrier2 is VkImageMemoryBarrier2.
type ImageMemoryBarrier2 struct {
	_                   structs.HostLayout
	SType               StructureType
	Next                unsafe.Pointer
	SrcStageMask        PipelineStageFlags2
	SrcAccessMask       AccessFlags2
	DstStageMask        PipelineStageFlags2
	DstAccessMask       AccessFlags2
	OldLayout           ImageLayout
	NewLayout           ImageLayout
	SrcQueueFamilyIndex uint32
	DstQueueFamilyIndex uint32
	Image               Image
	SubresourceRange    ImageSubresourceRange
}

// ImageSubresourceLayers is VkImageSubresourceLayers.
type ImageSubresourceLayers struct {
	_              structs.HostLayout
	AspectMask     ImageAspectFlags
	MipLevel       uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

// ImageSubresourceRange is VkImageSubresourceRange.
type ImageSubresourceRange struct {
	_              structs.HostLayout
	AspectMask     ImageAspectFlags
	BaseMipLevel   uint32
	LevelCount     uint32
	BaseArrayLayer uint32
	LayerCount     uint32
}

// ImageTiling is VkImageTiling.
type ImageTiling int32

// The values of ImageTiling.
const (
	ImageTilingOptimal ImageTiling = 0
	ImageTilingLinear  ImageTiling = 1
)

// ImageType is VkImageType.
type ImageType int32

// The values of ImageType.
const (
	ImageType1D ImageType = 0
	ImageType2D ImageType = 1
	ImageType3D ImageType = 2
)

// ImageUsageFlags is VkImageUsageFlags.
type ImageUsageFlags uint32

// The values of ImageUsageFlags.
const (
	ImageUsageTransferSrc            ImageUsageFlags = 1 << 0
	ImageUsageTransferDst            ImageUsageFlags = 1 << 1
	ImageUsageSampled                ImageUsageFlags = 1 << 2
	ImageUsageStorage                ImageUsageFlags = 1 << 3
	ImageUsageColorAttachment        ImageUsageFlags = 1 << 4
	ImageUsageDepthStencilAttachment ImageUsageFlags = 1 << 5
	ImageUsageTransientAttachment    ImageUsageFlags = 1 << 6
	ImageUsageInputAttachment        ImageUsageFlags = 1 << 7
)

// ImageView is VkImageView.
type ImageView uintptr

// ImageViewCreateFlags is VkImageViewCreateFlags.
type ImageViewCreateFlags uint32

// ImageViewCreateInfo is VkImageViewCreateInfo.
type ImageViewCreateInfo struct {
	_                structs.HostLayout
	SType            StructureType
	Next             unsafe.Pointer
	Flags            ImageViewCreateFlags
	Image            Image
	ViewType         ImageViewType
	Format           Format
	Components       ComponentMapping
	SubresourceRange ImageSubresourceRange
}

// ImageViewType is VkImageViewType.
type ImageViewType int32

// The values of ImageViewType.
const (
	ImageViewType1D        ImageViewType = 0
	ImageViewType2D        ImageViewType = 1
	ImageViewType3D        ImageViewType = 2
	ImageViewTypeCube      ImageViewType = 3
	ImageViewType1DArray   ImageViewType = 4
	ImageViewType2DArray   ImageViewType = 5
	ImageViewTypeCubeArray ImageViewType = 6
)

// IndexType is VkIndexType.
type IndexType int32

// The values of IndexType.
const (
	IndexTypeUint16  IndexType = 0
	IndexTypeUint32  IndexType = 1
	IndexTypeNoneKHR IndexType = 1000165000
)

// Instance is VkInstance.
type Instance uintptr

// InstanceCreateFlags is VkInstanceCreateFlags.
type InstanceCreateFlags uint32

// The values of InstanceCreateFlags.
const (
	InstanceCreateEnumeratePortabilityKHR InstanceCreateFlags = 1 << 0
)

// InstanceCreateInfo is VkInstanceCreateInfo.
type InstanceCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 InstanceCreateFlags
	ApplicationInfo       *ApplicationInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
}

// LogicOp is VkLogicOp.
type LogicOp int32

// The values of LogicOp.
const (
	LogicOpClear        LogicOp = 0
	LogicOpAnd          LogicOp = 1
	LogicOpAndReverse   LogicOp = 2
	LogicOpCopy         LogicOp = 3
	LogicOpAndInverted  LogicOp = 4
	LogicOpNoOp         LogicOp = 5
	LogicOpXor          LogicOp = 6
	LogicOpOr           LogicOp = 7
	LogicOpNor          LogicOp = 8
	LogicOpEquivalent   LogicOp = 9
	LogicOpInvert       LogicOp = 10
	LogicOpOrReverse    LogicOp = 11
	LogicOpCopyInverted LogicOp = 12
	LogicOpOrInverted   LogicOp = 13
	LogicOpNand         LogicOp = 14
	LogicOpSet          LogicOp = 15
)

// MemoryAllocateFlags is VkMemoryAllocateFlags.
type MemoryAllocateFlags uint32

// The values of MemoryAllocateFlags.
const (
	MemoryAllocateDeviceMask                 MemoryAllocateFlags = 1 << 0
	MemoryAllocateDeviceAddress              MemoryAllocateFlags = 1 << 1
	MemoryAllocateDeviceAddressCaptureReplay MemoryAllocateFlags = 1 << 2
)

// MemoryAllocateFlagsInfo is VkMemoryAllocateFlagsInfo.
type MemoryAllocateFlagsInfo struct {
	_          structs.HostLayout
	SType      StructureType
	Next       unsafe.Pointer
	Flags      MemoryAllocateFlags
	DeviceMask uint32
}

// MemoryAllocateInfo is VkMemoryAllocateInfo.
type MemoryAllocateInfo struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	AllocationSize  uint64
	MemoryTypeIndex uint32
}

// MemoryBarrier2 is VkMemoryBarrier2.
type MemoryBarrier2 struct {
	_             structs.HostLayout
	SType         StructureType
	Next          unsafe.Pointer
	SrcStageMask  PipelineStageFlags2
	SrcAccessMask AccessFlags2
	DstStageMask  PipelineStageFlags2
	DstAccessMask AccessFlags2
}

// MemoryHeap is VkMemoryHeap.
type MemoryHeap struct {
	_     structs.HostLayout
	Size  uint64
	Flags MemoryHeapFlags
}

// MemoryHeapFlags is VkMemoryHeapFlags.
type MemoryHeapFlags uint32

// The values of MemoryHeapFlags.
const (
	MemoryHeapDeviceLocal   MemoryHeapFlags = 1 << 0
	MemoryHeapMultiInstance MemoryHeapFlags = 1 << 1
)

// MemoryMapFlags is VkMemoryMapFlags.
type MemoryMapFlags uint32

// MemoryPropertyFlags is VkMemoryPropertyFlags.
type MemoryPropertyFlags uint32

// The values of MemoryPropertyFlags.
const (
	MemoryPropertyDeviceLocal     MemoryPropertyFlags = 1 << 0
	MemoryPropertyHostVisible     MemoryPropertyFlags = 1 << 1
	MemoryPropertyHostCoherent    MemoryPropertyFlags = 1 << 2
	MemoryPropertyHostCached      MemoryPropertyFlags = 1 << 3
	MemoryPropertyLazilyAllocated MemoryPropertyFlags = 1 << 4
	MemoryPropertyProtected       MemoryPropertyFlags = 1 << 5
)

// MemoryRequirements is VkMemoryRequirements.
type MemoryRequirements struct {
	_              structs.HostLayout
	Size           uint64
	Alignment      uint64
	MemoryTypeBits uint32
}

// MemoryType is VkMemoryType.
type MemoryType struct {
	_             structs.HostLayout
	PropertyFlags MemoryPropertyFlags
	HeapIndex     uint32
}

// ObjectType is VkObjectType.
type ObjectType int32

// The values of ObjectType.
const (
	ObjectTypeUnknown                  ObjectType = 0
	ObjectTypeInstance                 ObjectType = 1
	ObjectTypePhysicalDevice           ObjectType = 2
	ObjectTypeDevice                   ObjectType = 3
	ObjectTypeQueue                    ObjectType = 4
	ObjectTypeSemaphore                ObjectType = 5
	ObjectTypeCommandBuffer            ObjectType = 6
	ObjectTypeFence                    ObjectType = 7
	ObjectTypeDeviceMemory             ObjectType = 8
	ObjectTypeBuffer                   ObjectType = 9
	ObjectTypeImage                    ObjectType = 10
	ObjectTypeEvent                    ObjectType = 11
	ObjectTypeQueryPool                ObjectType = 12
	ObjectTypeBufferView               ObjectType = 13
	ObjectTypeImageView                ObjectType = 14
	ObjectTypeShaderModule             ObjectType = 15
	ObjectTypePipelineCache            ObjectType = 16
	ObjectTypePipelineLayout           ObjectType = 17
	ObjectTypeRenderPass               ObjectType = 18
	ObjectTypePipeline                 ObjectType = 19
	ObjectTypeDescriptorSetLayout      ObjectType = 20
	ObjectTypeSampler                  ObjectType = 21
	ObjectTypeDescriptorPool           ObjectType = 22
	ObjectTypeDescriptorSet            ObjectType = 23
	ObjectTypeFramebuffer              ObjectType = 24
	ObjectTypeCommandPool              ObjectType = 25
	ObjectTypeDescriptorUpdateTemplate ObjectType = 1000085000
	ObjectTypeSamplerYcbcrConversion   ObjectType = 1000156000
	ObjectTypePrivateDataSlot          ObjectType = 1000295000
	ObjectTypeSurfaceKHR               ObjectType = 1000000000
	ObjectTypeSwapchainKHR             ObjectType = 1000001000
	ObjectTypeDebugUtilsMessengerEXT   ObjectType = 1000128000
	ObjectTypeAccelerationStructureKHR ObjectType = 1000150000
	ObjectTypeDeferredOperationKHR     ObjectType = 1000268000
)

// Offset2D is VkOffset2D.
type Offset2D struct {
	_ structs.HostLayout
	X int32
	Y int32
}

// Offset3D is VkOffset3D.
type Offset3D struct {
	_ structs.HostLayout
	X int32
	Y int32
	Z int32
}

// PhysicalDevice is VkPhysicalDevice.
type PhysicalDevice uintptr

// PhysicalDeviceAccelerationStructureFeaturesKHR is VkPhysicalDeviceAccelerationStructureFeaturesKHR.
type PhysicalDeviceAccelerationStructureFeaturesKHR struct {
	_                                                     structs.HostLayout
	SType                                                 StructureType
	Next                                                  unsafe.Pointer
	AccelerationStructure                                 uint32
	AccelerationStructureCaptureReplay                    uint32
	AccelerationStructureIndirectBuild                    uint32
	AccelerationStructureHostCommands                     uint32
	DescriptorBindingAccelerationStructureUpdateAfterBind uint32
}

// PhysicalDeviceFeatures is VkPhysicalDeviceFeatures.
type PhysicalDeviceFeatures struct {
	_                                       structs.HostLayout
	RobustBufferAccess                      uint32
	FullDrawIndexUint32                     uint32
	ImageCubeArray                          uint32
	IndependentBlend                        uint32
	GeometryShader                          uint32
	TessellationShader                      uint32
	SampleRateShading                       uint32
	DualSrcBlend                            uint32
	LogicOp                                 uint32
	MultiDrawIndirect                       uint32
	DrawIndirectFirstInstance               uint32
	DepthClamp                              uint32
	DepthBiasClamp                          uint32
	FillModeNonSolid                        uint32
	DepthBounds                             uint32
	WideLines                               uint32
	LargePoints                             uint32
	AlphaToOne                              uint32
	MultiViewport                           uint32
	SamplerAnisotropy                       uint32
	TextureCompressionETC2                  uint32
	TextureCompressionASTC_LDR              uint32
	TextureCompressionBC                    uint32
	OcclusionQueryPrecise                   uint32
	PipelineStatisticsQuery                 uint32
	VertexPipelineStoresAndAtomics          uint32
	FragmentStoresAndAtomics                uint32
	ShaderTessellationAndGeometryPointSize  uint32
	ShaderImageGatherExtended               uint32
	ShaderStorageImageExtendedFormats       uint32
	ShaderStorageImageMultisample           uint32
	ShaderStorageImageReadWithoutFormat     uint32
	ShaderStorageImageWriteWithoutFormat    uint32
	ShaderUniformBufferArrayDynamicIndexing uint32
	ShaderSampledImageArrayDynamicIndexing  uint32
	ShaderStorageBufferArrayDynamicIndexing uint32
	ShaderStorageImageArrayDynamicIndexing  uint32
	ShaderClipDistance                      uint32
	ShaderCullDistance                      uint32
	ShaderFloat64                           uint32
	ShaderInt64                             uint32
	ShaderInt16                             uint32
	ShaderResourceResidency                 uint32
	ShaderResourceMinLod                    uint32
	SparseBinding                           uint32
	SparseResidencyBuffer                   uint32
	SparseResidencyImage2D                  uint32
	SparseResidencyImage3D                  uint32
	SparseResidency2Samples                 uint32
	SparseResidency4Samples                 uint32
	SparseResidency8Samples                 uint32
	SparseResidency16Samples                uint32
	SparseResidencyAliased                  uint32
	VariableMultisampleRate                 uint32
	InheritedQueries                        uint32
}

// PhysicalDeviceFeatures2 is VkPhysicalDeviceFeatures2.
type PhysicalDeviceFeatures2 struct {
	_        structs.HostLayout
	SType    StructureType
	Next     unsafe.Pointer
	Features PhysicalDeviceFeatures
}

// PhysicalDeviceLimits is VkPhysicalDeviceLimits.
type PhysicalDeviceLimits struct {
	_                                               structs.HostLayout
	MaxImageDimension1D                             uint32
	MaxImageDimension2D                             uint32
	MaxImageDimension3D                             uint32
	MaxImageDimensionCube                           uint32
	MaxImageArrayLayers                             uint32
	MaxTexelBufferElements                          uint32
	MaxUniformBufferRange                           uint32
	MaxStorageBufferRange                           uint32
	MaxPushConstantsSize                            uint32
	MaxMemoryAllocationCount                        uint32
	MaxSamplerAllocationCount                       uint32
	BufferImageGranularity                          uint64
	SparseAddressSpaceSize                          uint64
	MaxBoundDescriptorSets                          uint32
	MaxPerStageDescriptorSamplers                   uint32
	MaxPerStageDescriptorUniformBuffers             uint32
	MaxPerStageDescriptorStorageBuffers             uint32
	MaxPerStageDescriptorSampledImages              uint32
	MaxPerStageDescriptorStorageImages              uint32
	MaxPerStageDescriptorInputAttachments           uint32
	MaxPerStageResources                            uint32
	MaxDescriptorSetSamplers                        uint32
	MaxDescriptorSetUniformBuffers                  uint32
	MaxDescriptorSetUniformBuffersDynamic           uint32
	MaxDescriptorSetStorageBuffers                  uint32
	MaxDescriptorSetStorageBuffersDynamic           uint32
	MaxDescriptorSetSampledImages                   uint32
	MaxDescriptorSetStorageImages                   uint32
	MaxDescriptorSetInputAttachments                uint32
	MaxVertexInputAttributes                        uint32
	MaxVertexInputBindings                          uint32
	MaxVertexInputAttributeOffset                   uint32
	MaxVertexInputBindingStride                     uint32
	MaxVertexOutputComponents                       uint32
	MaxTessellationGenerationLevel                  uint32
	MaxTessellationPatchSize                        uint32
	MaxTessellationControlPerVertexInputComponents  uint32
	MaxTessellationControlPerVertexOutputComponents uint32
	MaxTessellationControlPerPatchOutputComponents  uint32
	MaxTessellationControlTotalOutputComponents     uint32
	MaxTessellationEvaluationInputComponents        uint32
	MaxTessellationEvaluationOutputComponents       uint32
	MaxGeometryShaderInvocations                    uint32
	MaxGeometryInputComponents                      uint32
	MaxGeometryOutputComponents                     uint32
	MaxGeometryOutputVertices                       uint32
	MaxGeometryTotalOutputComponents                uint32
	MaxFragmentInputComponents                      uint32
	MaxFragmentOutputAttachments                    uint32
	MaxFragmentDualSrcAttachments                   uint32
	MaxFragmentCombinedOutputResources              uint32
	MaxComputeSharedMemorySize                      uint32
	MaxComputeWorkGroupCount                        [3]uint32
	MaxComputeWorkGroupInvocations                  uint32
	MaxComputeWorkGroupSize                         [3]uint32
	SubPixelPrecisionBits                           uint32
	SubTexelPrecisionBits                           uint32
	MipmapPrecisionBits                             uint32
	MaxDrawIndexedIndexValue                        uint32
	MaxDrawIndirectCount                            uint32
	MaxSamplerLodBias                               float32
	MaxSamplerAnisotropy                            float32
	MaxViewports                                    uint32
	MaxViewportDimensions                           [2]uint32
	ViewportBoundsRange                             [2]float32
	ViewportSubPixelBits                            uint32
	MinMemoryMapAlignment                           uintptr
	MinTexelBufferOffsetAlignment                   uint64
	MinUniformBufferOffsetAlignment                 uint64
	MinStorageBufferOffsetAlignment                 uint64
	MinTexelOffset                                  int32
	MaxTexelOffset                                  uint32
	MinTexelGatherOffset                            int32
	MaxTexelGatherOffset                            uint32
	MinInterpolationOffset                          float32
	MaxInterpolationOffset                          float32
	SubPixelInterpolationOffsetBits                 uint32
	MaxFramebufferWidth                             uint32
	MaxFramebufferHeight                            uint32
	MaxFramebufferLayers                            uint32
	FramebufferColorSampleCounts                    SampleCountFlags
	FramebufferDepthSampleCounts                    SampleCountFlags
	FramebufferStencilSampleCounts                  SampleCountFlags
	FramebufferNoAttachmentsSampleCounts            SampleCountFlags
	MaxColorAttachments                             uint32
	SampledImageColorSampleCounts                   SampleCountFlags
	SampledImageIntegerSampleCounts                 SampleCountFlags
	SampledImageDepthSampleCounts                   SampleCountFlags
	SampledImageStencilSampleCounts                 SampleCountFlags
	StorageImageSampleCounts                        SampleCountFlags
	MaxSampleMaskWords                              uint32
	TimestampComputeAndGraphics                     uint32
	TimestampPeriod                                 float32
	MaxClipDistances                                uint32
	MaxCullDistances                                uint32
	MaxCombinedClipAndCullDistances                 uint32
	DiscreteQueuePriorities                         uint32
	PointSizeRange                                  [2]float32
	LineWidthRange                                  [2]float32
	PointSizeGranularity                            float32
	LineWidthGranularity                            float32
	StrictLines                                     uint32
	StandardSampleLocations                         uint32
	OptimalBufferCopyOffsetAlignment                uint64
	OptimalBufferCopyRowPitchAlignment              uint64
	NonCoherentAtomSize                             uint64
}

// PhysicalDeviceMemoryProperties is VkPhysicalDeviceMemoryProperties.
type PhysicalDeviceMemoryProperties struct {
	_               structs.HostLayout
	MemoryTypeCount uint32
	MemoryTypes     [MaxMemoryTypes]MemoryType
	MemoryHeapCount uint32
	MemoryHeaps     [MaxMemoryHeaps]MemoryHeap
}

// PhysicalDevicePortabilitySubsetFeaturesKHR is VkPhysicalDevicePortabilitySubsetFeaturesKHR.
type PhysicalDevicePortabilitySubsetFeaturesKHR struct {
	_                                      structs.HostLayout
	SType                                  StructureType
	Next                                   unsafe.Pointer
	ConstantAlphaColorBlendFactors         uint32
	Events                                 uint32
	ImageViewFormatReinterpretation        uint32
	ImageViewFormatSwizzle                 uint32
	ImageView2DOn3DImage                   uint32
	MultisampleArrayImage                  uint32
	MutableComparisonSamplers              uint32
	PointPolygons                          uint32
	SamplerMipLodBias                      uint32
	SeparateStencilMaskRef                 uint32
	ShaderSampleRateInterpolationFunctions uint32
	TessellationIsolines                   uint32
	TessellationPointMode                  uint32
	TriangleFans                           uint32
	VertexAttributeAccessBeyondStride      uint32
}

// PhysicalDeviceProperties is VkPhysicalDeviceProperties.
type PhysicalDeviceProperties struct {
	_                 structs.HostLayout
	ApiVersion        uint32
	DriverVersion     uint32
	VendorID          uint32
	DeviceID          uint32
	DeviceType        PhysicalDeviceType
	DeviceName        [MaxPhysicalDeviceNameSize]byte
	PipelineCacheUUID [UuidSize]uint8
	Limits            PhysicalDeviceLimits
	SparseProperties  PhysicalDeviceSparseProperties
}

// PhysicalDeviceProperties2 is VkPhysicalDeviceProperties2.
type PhysicalDeviceProperties2 struct {
	_          structs.HostLayout
	SType      StructureType
	Next       unsafe.Pointer
	Properties PhysicalDeviceProperties
}

// PhysicalDeviceRayQueryFeaturesKHR is VkPhysicalDeviceRayQueryFeaturesKHR.
type PhysicalDeviceRayQueryFeaturesKHR struct {
	_        structs.HostLayout
	SType    StructureType
	Next     unsafe.Pointer
	RayQuery uint32
}

// PhysicalDeviceRayTracingPipelineFeaturesKHR is VkPhysicalDeviceRayTracingPipelineFeaturesKHR.
type PhysicalDeviceRayTracingPipelineFeaturesKHR struct {
	_                                                     structs.HostLayout
	SType                                                 StructureType
	Next                                                  unsafe.Pointer
	RayTracingPipeline                                    uint32
	RayTracingPipelineShaderGroupHandleCaptureReplay      uint32
	RayTracingPipelineShaderGroupHandleCaptureReplayMixed uint32
	RayTracingPipelineTraceRaysIndirect                   uint32
	RayTraversalPrimitiveCulling                          uint32
}

// PhysicalDeviceRayTracingPipelinePropertiesKHR is VkPhysicalDeviceRayTracingPipelinePropertiesKHR.
type PhysicalDeviceRayTracingPipelinePropertiesKHR struct {
	_                                  structs.HostLayout
	SType                              StructureType
	Next                               unsafe.Pointer
	ShaderGroupHandleSize              uint32
	MaxRayRecursionDepth               uint32
	MaxShaderGroupStride               uint32
	ShaderGroupBaseAlignment           uint32
	ShaderGroupHandleCaptureReplaySize uint32
	MaxRayDispatchInvocationCount      uint32
	ShaderGroupHandleAlignment         uint32
	MaxRayHitAttributeSize             uint32
}

// PhysicalDeviceSparseProperties is VkPhysicalDeviceSparseProperties.
type PhysicalDeviceSparseProperties struct {
	_                                        structs.HostLayout
	ResidencyStandard2DBlockShape            uint32
	ResidencyStandard2DMultisampleBlockShape uint32
	ResidencyStandard3DBlockShape            uint32
	ResidencyAlignedMipSize                  uint32
	ResidencyNonResidentStrict               uint32
}

// PhysicalDeviceType is VkPhysicalDeviceType.
type PhysicalDeviceType int32

// The values of PhysicalDeviceType.
const (
	PhysicalDeviceTypeOther         PhysicalDeviceType = 0
	PhysicalDeviceTypeIntegratedGpu PhysicalDeviceType = 1
	PhysicalDeviceTypeDiscreteGpu   PhysicalDeviceType = 2
	PhysicalDeviceTypeVirtualGpu    PhysicalDeviceType = 3
	PhysicalDeviceTypeCpu           PhysicalDeviceType = 4
)

// PhysicalDeviceVulkan11Properties is VkPhysicalDeviceVulkan11Properties.
type PhysicalDeviceVulkan11Properties struct {
	_                                 structs.HostLayout
	SType                             StructureType
	Next                              unsafe.Pointer
	DeviceUUID                        [UuidSize]uint8
	DriverUUID                        [UuidSize]uint8
	DeviceLUID                        [LuidSize]uint8
	DeviceNodeMask                    uint32
	DeviceLUIDValid                   uint32
	SubgroupSize                      uint32
	SubgroupSupportedStages           ShaderStageFlags
	SubgroupSupportedOperations       SubgroupFeatureFlags
	SubgroupQuadOperationsInAllStages uint32
	PointClippingBehavior             PointClippingBehavior
	MaxMultiviewViewCount             uint32
	MaxMultiviewInstanceIndex         uint32
	ProtectedNoFault                  uint32
	MaxPerSetDescriptors              uint32
	MaxMemoryAllocationSize           uint64
}

// PhysicalDeviceVulkan12Features is VkPhysicalDeviceVulkan12Features.
type PhysicalDeviceVulkan12Features struct {
	_                                                  structs.HostLayout
	SType                                              StructureType
	Next                                               unsafe.Pointer
	SamplerMirrorClampToEdge                           uint32
	DrawIndirectCount                                  uint32
	StorageBuffer8BitAccess                            uint32
	UniformAndStorageBuffer8BitAccess                  uint32
	StoragePushConstant8                               uint32
	ShaderBufferInt64Atomics                           uint32
	ShaderSharedInt64Atomics                           uint32
	ShaderFloat16                                      uint32
	ShaderInt8                                         uint32
	DescriptorIndexing                                 uint32
	ShaderInputAttachmentArrayDynamicIndexing          uint32
	ShaderUniformTexelBufferArrayDynamicIndexing       uint32
	ShaderStorageTexelBufferArrayDynamicIndexing       uint32
	ShaderUniformBufferArrayNonUniformIndexing         uint32
	ShaderSampledImageArrayNonUniformIndexing          uint32
	ShaderStorageBufferArrayNonUniformIndexing         uint32
	ShaderStorageImageArrayNonUniformIndexing          uint32
	ShaderInputAttachmentArrayNonUniformIndexing       uint32
	ShaderUniformTexelBufferArrayNonUniformIndexing    uint32
	ShaderStorageTexelBufferArrayNonUniformIndexing    uint32
	DescriptorBindingUniformBufferUpdateAfterBind      uint32
	DescriptorBindingSampledImageUpdateAfterBind       uint32
	DescriptorBindingStorageImageUpdateAfterBind       uint32
	DescriptorBindingStorageBufferUpdateAfterBind      uint32
	DescriptorBindingUniformTexelBufferUpdateAfterBind uint32
	DescriptorBindingStorageTexelBufferUpdateAfterBind uint32
	DescriptorBindingUpdateUnusedWhilePending          uint32
	DescriptorBindingPartiallyBound                    uint32
	DescriptorBindingVariableDescriptorCount           uint32
	RuntimeDescriptorArray                             uint32
	SamplerFilterMinmax                                uint32
	ScalarBlockLayout                                  uint32
	ImagelessFramebuffer                               uint32
	UniformBufferStandardLayout                        uint32
	ShaderSubgroupExtendedTypes                        uint32
	SeparateDepthStencilLayouts                        uint32
	HostQueryReset                                     uint32
	TimelineSemaphore                                  uint32
	BufferDeviceAddress                                uint32
	BufferDeviceAddressCaptureReplay                   uint32
	BufferDeviceAddressMultiDevice                     uint32
	VulkanMemoryModel                                  uint32
	VulkanMemoryModelDeviceScope                       uint32
	VulkanMemoryModelAvailabilityVisibilityChains      uint32
	ShaderOutputViewportIndex                          uint32
	ShaderOutputLayer                                  uint32
	SubgroupBroadcastDynamicId                         uint32
}

// PhysicalDeviceVulkan12Properties is VkPhysicalDeviceVulkan12Properties.
type PhysicalDeviceVulkan12Properties struct {
	_                                                    structs.HostLayout
	SType                                                StructureType
	Next                                                 unsafe.Pointer
	DriverID                                             DriverId
	DriverName                                           [MaxDriverNameSize]byte
	DriverInfo                                           [MaxDriverInfoSize]byte
	ConformanceVersion                                   ConformanceVersion
	DenormBehaviorIndependence                           ShaderFloatControlsIndependence
	RoundingModeIndependence                             ShaderFloatControlsIndependence
	ShaderSignedZeroInfNanPreserveFloat16                uint32
	ShaderSignedZeroInfNanPreserveFloat32                uint32
	ShaderSignedZeroInfNanPreserveFloat64                uint32
	ShaderDenormPreserveFloat16                          uint32
	ShaderDenormPreserveFloat32                          uint32
	ShaderDenormPreserveFloat64                          uint32
	ShaderDenormFlushToZeroFloat16                       uint32
	ShaderDenormFlushToZeroFloat32                       uint32
	ShaderDenormFlushToZeroFloat64                       uint32
	ShaderRoundingModeRTEFloat16                         uint32
	ShaderRoundingModeRTEFloat32                         uint32
	ShaderRoundingModeRTEFloat64                         uint32
	ShaderRoundingModeRTZFloat16                         uint32
	ShaderRoundingModeRTZFloat32                         uint32
	ShaderRoundingModeRTZFloat64                         uint32
	MaxUpdateAfterBindDescriptorsInAllPools              uint32
	ShaderUniformBufferArrayNonUniformIndexingNative     uint32
	ShaderSampledImageArrayNonUniformIndexingNative      uint32
	ShaderStorageBufferArrayNonUniformIndexingNative     uint32
	ShaderStorageImageArrayNonUniformIndexingNative      uint32
	ShaderInputAttachmentArrayNonUniformIndexingNative   uint32
	RobustBufferAccessUpdateAfterBind                    uint32
	QuadDivergentImplicitLod                             uint32
	MaxPerStageDescriptorUpdateAfterBindSamplers         uint32
	MaxPerStageDescriptorUpdateAfterBindUniformBuffers   uint32
	MaxPerStageDescriptorUpdateAfterBindStorageBuffers   uint32
	MaxPerStageDescriptorUpdateAfterBindSampledImages    uint32
	MaxPerStageDescriptorUpdateAfterBindStorageImages    uint32
	MaxPerStageDescriptorUpdateAfterBindInputAttachments uint32
	MaxPerStageUpdateAfterBindResources                  uint32
	MaxDescriptorSetUpdateAfterBindSamplers              uint32
	MaxDescriptorSetUpdateAfterBindUniformBuffers        uint32
	MaxDescriptorSetUpdateAfterBindUniformBuffersDynamic uint32
	MaxDescriptorSetUpdateAfterBindStorageBuffers        uint32
	MaxDescriptorSetUpdateAfterBindStorageBuffersDynamic uint32
	MaxDescriptorSetUpdateAfterBindSampledImages         uint32
	MaxDescriptorSetUpdateAfterBindStorageImages         uint32
	MaxDescriptorSetUpdateAfterBindInputAttachments      uint32
	SupportedDepthResolveModes                           ResolveModeFlags
	SupportedStencilResolveModes                         ResolveModeFlags
	IndependentResolveNone                               uint32
	IndependentResolve                                   uint32
	FilterMinmaxSingleComponentFormats                   uint32
	FilterMinmaxImageComponentMapping                    uint32
	MaxTimelineSemaphoreValueDifference                  uint64
	FramebufferIntegerColorSampleCounts                  SampleCountFlags
}

// PhysicalDeviceVulkan13Features is VkPhysicalDeviceVulkan13Features.
type PhysicalDeviceVulkan13Features struct {
	_                                                  structs.HostLayout
	SType                                              StructureType
	Next                                               unsafe.Pointer
	RobustImageAccess                                  uint32
	InlineUniformBlock                                 uint32
	DescriptorBindingInlineUniformBlockUpdateAfterBind uint32
	PipelineCreationCacheControl                       uint32
	PrivateData                                        uint32
	ShaderDemoteToHelperInvocation                     uint32
	ShaderTerminateInvocation                          uint32
	SubgroupSizeControl                                uint32
	ComputeFullSubgroups                               uint32
	Synchronization2                                   uint32
	TextureCompressionASTC_HDR                         uint32
	ShaderZeroInitializeWorkgroupMemory                uint32
	DynamicRendering                                   uint32
	ShaderIntegerDotProduct                            uint32
	Maintenance4                                       uint32
}

// PhysicalDeviceVulkan13Properties is VkPhysicalDeviceVulkan13Properties.
type PhysicalDeviceVulkan13Properties struct {
	_                                                                             structs.HostLayout
	SType                                                                         StructureType
	Next                                                                          unsafe.Pointer
	MinSubgroupSize                                                               uint32
	MaxSubgroupSize                                                               uint32
	MaxComputeWorkgroupSubgroups                                                  uint32
	RequiredSubgroupSizeStages                                                    ShaderStageFlags
	MaxInlineUniformBlockSize                                                     uint32
	MaxPerStageDescriptorInlineUniformBlocks                                      uint32
	MaxPerStageDescriptorUpdateAfterBindInlineUniformBlocks                       uint32
	MaxDescriptorSetInlineUniformBlocks                                           uint32
	MaxDescriptorSetUpdateAfterBindInlineUniformBlocks                            uint32
	MaxInlineUniformTotalSize                                                     uint32
	IntegerDotProduct8BitUnsignedAccelerated                                      uint32
	IntegerDotProduct8BitSignedAccelerated                                        uint32
	IntegerDotProduct8BitMixedSignednessAccelerated                               uint32
	IntegerDotProduct4x8BitPackedUnsignedAccelerated                              uint32
	IntegerDotProduct4x8BitPackedSignedAccelerated                                uint32
	IntegerDotProduct4x8BitPackedMixedSignednessAccelerated                       uint32
	IntegerDotProduct16BitUnsignedAccelerated                                     uint32
	IntegerDotProduct16BitSignedAccelerated                                       uint32
	IntegerDotProduct16BitMixedSignednessAccelerated                              uint32
	IntegerDotProduct32BitUnsignedAccelerated                                     uint32
	IntegerDotProduct32BitSignedAccelerated                                       uint32
	IntegerDotProduct32BitMixedSignednessAccelerated                              uint32
	IntegerDotProduct64BitUnsignedAccelerated                                     uint32
	IntegerDotProduct64BitSignedAccelerated                                       uint32
	IntegerDotProduct64BitMixedSignednessAccelerated                              uint32
	IntegerDotProductAccumulatingSaturating8BitUnsignedAccelerated                uint32
	IntegerDotProductAccumulatingSaturating8BitSignedAccelerated                  uint32
	IntegerDotProductAccumulatingSaturating8BitMixedSignednessAccelerated         uint32
	IntegerDotProductAccumulatingSaturating4x8BitPackedUnsignedAccelerated        uint32
	IntegerDotProductAccumulatingSaturating4x8BitPackedSignedAccelerated          uint32
	IntegerDotProductAccumulatingSaturating4x8BitPackedMixedSignednessAccelerated uint32
	IntegerDotProductAccumulatingSaturating16BitUnsignedAccelerated               uint32
	IntegerDotProductAccumulatingSaturating16BitSignedAccelerated                 uint32
	IntegerDotProductAccumulatingSaturating16BitMixedSignednessAccelerated        uint32
	IntegerDotProductAccumulatingSaturating32BitUnsignedAccelerated               uint32
	IntegerDotProductAccumulatingSaturating32BitSignedAccelerated                 uint32
	IntegerDotProductAccumulatingSaturating32BitMixedSignednessAccelerated        uint32
	IntegerDotProductAccumulatingSaturating64BitUnsignedAccelerated               uint32
	IntegerDotProductAccumulatingSaturating64BitSignedAccelerated                 uint32
	IntegerDotProductAccumulatingSaturating64BitMixedSignednessAccelerated        uint32
	StorageTexelBufferOffsetAlignmentBytes                                        uint64
	StorageTexelBufferOffsetSingleTexelAlignment                                  uint32
	UniformTexelBufferOffsetAlignmentBytes                                        uint64
	UniformTexelBufferOffsetSingleTexelAlignment                                  uint32
	MaxBufferSize                                                                 uint64
}

// Pipeline is VkPipeline.
type Pipeline uintptr

// PipelineBindPoint is VkPipelineBindPoint.
type PipelineBindPoint int32

// The values of PipelineBindPoint.
const (
	PipelineBindPointGraphics      PipelineBindPoint = 0
	PipelineBindPointCompute       PipelineBindPoint = 1
	PipelineBindPointRayTracingKHR PipelineBindPoint = 1000165000
)

// PipelineCache is VkPipelineCache.
type PipelineCache uintptr

// PipelineCacheCreateFlags is VkPipelineCacheCreateFlags.
type PipelineCacheCreateFlags uint32

// The values of PipelineCacheCreateFlags.
const (
	PipelineCacheCreateExternallySynchronized PipelineCacheCreateFlags = 1 << 0
)

// PipelineCacheCreateInfo is VkPipelineCacheCreateInfo.
type PipelineCacheCreateInfo struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	Flags           PipelineCacheCreateFlags
	InitialDataSize uintptr
	InitialData     unsafe.Pointer
}

// PipelineColorBlendAttachmentState is VkPipelineColorBlendAttachmentState.
type PipelineColorBlendAttachmentState struct {
	_                   structs.HostLayout
	BlendEnable         uint32
	SrcColorBlendFactor BlendFactor
	DstColorBlendFactor BlendFactor
	ColorBlendOp        BlendOp
	SrcAlphaBlendFactor BlendFactor
	DstAlphaBlendFactor BlendFactor
	AlphaBlendOp        BlendOp
	ColorWriteMask      ColorComponentFlags
}

// PipelineColorBlendStateCreateFlags is VkPipelineColorBlendStateCreateFlags.
type PipelineColorBlendStateCreateFlags uint32

// PipelineColorBlendStateCreateInfo is VkPipelineColorBlendStateCreateInfo.
type PipelineColorBlendStateCreateInfo struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	Flags           PipelineColorBlendStateCreateFlags
	LogicOpEnable   uint32
	LogicOp         LogicOp
	AttachmentCount uint32
	Attachments     *PipelineColorBlendAttachmentState
	BlendConstants  [4]float32
}

// PipelineCreateFlags is VkPipelineCreateFlags.
type PipelineCreateFlags uint32

// The values of PipelineCreateFlags.
const (
	PipelineCreateDisableOptimization                         PipelineCreateFlags = 1 << 0
	PipelineCreateAllowDerivatives                            PipelineCreateFlags = 1 << 1
	PipelineCreateDerivative                                  PipelineCreateFlags = 1 << 2
	PipelineCreateDispatchBase                                PipelineCreateFlags = 1 << 4
	PipelineCreateViewIndexFromDeviceIndex                    PipelineCreateFlags = 1 << 3
	PipelineCreateFailOnPipelineCompileRequired               PipelineCreateFlags = 1 << 8
	PipelineCreateEarlyReturnOnFailure                        PipelineCreateFlags = 1 << 9
	PipelineCreateRayTracingNoNullAnyHitShadersKHR            PipelineCreateFlags = 1 << 14
	PipelineCreateRayTracingNoNullClosestHitShadersKHR        PipelineCreateFlags = 1 << 15
	PipelineCreateRayTracingNoNullMissShadersKHR              PipelineCreateFlags = 1 << 16
	PipelineCreateRayTracingNoNullIntersectionShadersKHR      PipelineCreateFlags = 1 << 17
	PipelineCreateRayTracingSkipTrianglesKHR                  PipelineCreateFlags = 1 << 12
	PipelineCreateRayTracingSkipAabbsKHR                      PipelineCreateFlags = 1 << 13
	PipelineCreateRayTracingShaderGroupHandleCaptureReplayKHR PipelineCreateFlags = 1 << 19
)

// PipelineDepthStencilStateCreateFlags is VkPipelineDepthStencilStateCreateFlags.
type PipelineDepthStencilStateCreateFlags uint32

// PipelineDepthStencilStateCreateInfo is VkPipelineDepthStencilStateCreateInfo.
type PipelineDepthStencilStateCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 PipelineDepthStencilStateCreateFlags
	DepthTestEnable       uint32
	DepthWriteEnable      uint32
	DepthCompareOp        CompareOp
	DepthBoundsTestEnable uint32
	StencilTestEnable     uint32
	Front                 StencilOpState
	Back                  StencilOpState
	MinDepthBounds        float32
	MaxDepthBounds        float32
}

// PipelineDynamicStateCreateFlags is VkPipelineDynamicStateCreateFlags.
type PipelineDynamicStateCreateFlags uint32

// PipelineDynamicStateCreateInfo is VkPipelineDynamicStateCreateInfo.
type PipelineDynamicStateCreateInfo struct {
	_                 structs.HostLayout
	SType             StructureType
	Next              unsafe.Pointer
	Flags             PipelineDynamicStateCreateFlags
	DynamicStateCount uint32
	DynamicStates     *DynamicState
}

// PipelineInputAssemblyStateCreateFlags is VkPipelineInputAssemblyStateCreateFlags.
type PipelineInputAssemblyStateCreateFlags uint32

// PipelineInputAssemblyStateCreateInfo is VkPipelineInputAssemblyStateCreateInfo.
type PipelineInputAssemblyStateCreateInfo struct {
	_                      structs.HostLayout
	SType                  StructureType
	Next                   unsafe.Pointer
	Flags                  PipelineInputAssemblyStateCreateFlags
	Topology               PrimitiveTopology
	PrimitiveRestartEnable uint32
}

// PipelineLayout is VkPipelineLayout.
type PipelineLayout uintptr

// PipelineLayoutCreateFlags is VkPipelineLayoutCreateFlags.
type PipelineLayoutCreateFlags uint32

// PipelineLayoutCreateInfo is VkPipelineLayoutCreateInfo.
type PipelineLayoutCreateInfo struct {
	_                      structs.HostLayout
	SType                  StructureType
	Next                   unsafe.Pointer
	Flags                  PipelineLayoutCreateFlags
	SetLayoutCount         uint32
	SetLayouts             *DescriptorSetLayout
	PushConstantRangeCount uint32
	PushConstantRanges     *PushConstantRange
}

// PipelineLibraryCreateInfoKHR is VkPipelineLibraryCreateInfoKHR.
type PipelineLibraryCreateInfoKHR struct {
	_            structs.HostLayout
	SType        StructureType
	Next         unsafe.Pointer
	LibraryCount uint32
	Libraries    *Pipeline
}

// PipelineMultisampleStateCreateFlags is VkPipelineMultisampleStateCreateFlags.
type PipelineMultisampleStateCreateFlags uint32

// PipelineMultisampleStateCreateInfo is VkPipelineMultisampleStateCreateInfo.
type PipelineMultisampleStateCreateInfo struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 PipelineMultisampleStateCreateFlags
	RasterizationSamples  SampleCountFlags
	SampleShadingEnable   uint32
	MinSampleShading      float32
	SampleMask            *uint32
	AlphaToCoverageEnable uint32
	AlphaToOneEnable      uint32
}

// PipelineRasterizationStateCreateFlags is VkPipelineRasterizationStateCreateFlags.
type PipelineRasterizationStateCreateFlags uint32

// PipelineRasterizationStateCreateInfo is VkPipelineRasterizationStateCreateInfo.
type PipelineRasterizationStateCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	Next                    unsafe.Pointer
	Flags                   PipelineRasterizationStateCreateFlags
	DepthClampEnable        uint32
	RasterizerDiscardEnable uint32
	PolygonMode             PolygonMode
	CullMode                CullModeFlags
	FrontFace               FrontFace
	DepthBiasEnable         uint32
	DepthBiasConstantFactor float32
	DepthBiasClamp          float32
	DepthBiasSlopeFactor    float32
	LineWidth               float32
}

// PipelineRenderingCreateInfo is VkPipelineRenderingCreateInfo.
type PipelineRenderingCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	Next                    unsafe.Pointer
	ViewMask                uint32
	ColorAttachmentCount    uint32
	ColorAttachmentFormats  *Format
	DepthAttachmentFormat   Format
	StencilAttachmentFormat Format
}

// PipelineShaderStageCreateFlags is VkPipelineShaderStageCreateFlags.
type PipelineShaderStageCreateFlags uint32

// The values of PipelineShaderStageCreateFlags.
const (
	PipelineShaderStageCreateAllowVaryingSubgroupSize PipelineShaderStageCreateFlags = 1 << 0
	PipelineShaderStageCreateRequireFullSubgroups     PipelineShaderStageCreateFlags = 1 << 1
)

// PipelineShaderStageCreateInfo is VkPipelineShaderStageCreateInfo.
type PipelineShaderStageCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineShaderStageCreateFlags
	Stage              ShaderStageFlags
	Module             ShaderModule
	Name               *byte
	SpecializationInfo *SpecializationInfo
}

// PipelineStageFlags2 is VkPipelineStageFlags2.
type PipelineStageFlags2 uint64

// The values of PipelineStageFlags2.
const (
	PipelineStage2None                             PipelineStageFlags2 = 0
	PipelineStage2TopOfPipe                        PipelineStageFlags2 = 1 << 0
	PipelineStage2DrawIndirect                     PipelineStageFlags2 = 1 << 1
	PipelineStage2VertexInput                      PipelineStageFlags2 = 1 << 2
	PipelineStage2VertexShader                     PipelineStageFlags2 = 1 << 3
	PipelineStage2TessellationControlShader        PipelineStageFlags2 = 1 << 4
	PipelineStage2TessellationEvaluationShader     PipelineStageFlags2 = 1 << 5
	PipelineStage2GeometryShader                   PipelineStageFlags2 = 1 << 6
	PipelineStage2FragmentShader                   PipelineStageFlags2 = 1 << 7
	PipelineStage2EarlyFragmentTests               PipelineStageFlags2 = 1 << 8
	PipelineStage2LateFragmentTests                PipelineStageFlags2 = 1 << 9
	PipelineStage2ColorAttachmentOutput            PipelineStageFlags2 = 1 << 10
	PipelineStage2ComputeShader                    PipelineStageFlags2 = 1 << 11
	PipelineStage2AllTransfer                      PipelineStageFlags2 = 1 << 12
	PipelineStage2BottomOfPipe                     PipelineStageFlags2 = 1 << 13
	PipelineStage2Host                             PipelineStageFlags2 = 1 << 14
	PipelineStage2AllGraphics                      PipelineStageFlags2 = 1 << 15
	PipelineStage2AllCommands                      PipelineStageFlags2 = 1 << 16
	PipelineStage2Copy                             PipelineStageFlags2 = 1 << 32
	PipelineStage2Resolve                          PipelineStageFlags2 = 1 << 33
	PipelineStage2Blit                             PipelineStageFlags2 = 1 << 34
	PipelineStage2Clear                            PipelineStageFlags2 = 1 << 35
	PipelineStage2IndexInput                       PipelineStageFlags2 = 1 << 36
	PipelineStage2VertexAttributeInput             PipelineStageFlags2 = 1 << 37
	PipelineStage2PreRasterizationShaders          PipelineStageFlags2 = 1 << 38
	PipelineStage2TransformFeedbackEXT             PipelineStageFlags2 = 1 << 24
	PipelineStage2ConditionalRenderingEXT          PipelineStageFlags2 = 1 << 18
	PipelineStage2CommandPreprocessEXT             PipelineStageFlags2 = 1 << 17
	PipelineStage2FragmentShadingRateAttachmentKHR PipelineStageFlags2 = 1 << 22
	PipelineStage2AccelerationStructureBuildKHR    PipelineStageFlags2 = 1 << 25
	PipelineStage2RayTracingShaderKHR              PipelineStageFlags2 = 1 << 21
	PipelineStage2FragmentDensityProcessEXT        PipelineStageFlags2 = 1 << 23
	PipelineStage2TaskShaderEXT                    PipelineStageFlags2 = 1 << 19
	PipelineStage2MeshShaderEXT                    PipelineStageFlags2 = 1 << 20
)

// PipelineTessellationStateCreateFlags is VkPipelineTessellationStateCreateFlags.
type PipelineTessellationStateCreateFlags uint32

// PipelineTessellationStateCreateInfo is VkPipelineTessellationStateCreateInfo.
type PipelineTessellationStateCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	Flags              PipelineTessellationStateCreateFlags
	PatchControlPoints uint32
}

// PipelineVertexInputStateCreateFlags is VkPipelineVertexInputStateCreateFlags.
type PipelineVertexInputStateCreateFlags uint32

// PipelineVertexInputStateCreateInfo is VkPipelineVertexInputStateCreateInfo.
type PipelineVertexInputStateCreateInfo struct {
	_                               structs.HostLayout
	SType                           StructureType
	Next                            unsafe.Pointer
	Flags                           PipelineVertexInputStateCreateFlags
	VertexBindingDescriptionCount   uint32
	VertexBindingDescriptions       *VertexInputBindingDescription
	VertexAttributeDescriptionCount uint32
	VertexAttributeDescriptions     *VertexInputAttributeDescription
}

// PipelineViewportStateCreateFlags is VkPipelineViewportStateCreateFlags.
type PipelineViewportStateCreateFlags uint32

// PipelineViewportStateCreateInfo is VkPipelineViewportStateCreateInfo.
type PipelineViewportStateCreateInfo struct {
	_             structs.HostLayout
	SType         StructureType
	Next          unsafe.Pointer
	Flags         PipelineViewportStateCreateFlags
	ViewportCount uint32
	Viewports     *Viewport
	ScissorCount  uint32
	Scissors      *Rect2D
}

// PointClippingBehavior is VkPointClippingBehavior.
type PointClippingBehavior int32

// The values of PointClippingBehavior.
const (
	PointClippingBehaviorAllClipPlanes      PointClippingBehavior = 0
	PointClippingBehaviorUserClipPlanesOnly PointClippingBehavior = 1
)

// PolygonMode is VkPolygonMode.
type PolygonMode int32

// The values of PolygonMode.
const (
	PolygonModeFill  PolygonMode = 0
	PolygonModeLine  PolygonMode = 1
	PolygonModePoint PolygonMode = 2
)

// PresentInfoKHR is VkPresentInfoKHR.
type PresentInfoKHR struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	WaitSemaphoreCount uint32
	WaitSemaphores     *Semaphore
	SwapchainCount     uint32
	Swapchains         *SwapchainKHR
	ImageIndices       *uint32
	Results            *Result
}

// PresentModeKHR is VkPresentModeKHR.
type PresentModeKHR int32

// The values of PresentModeKHR.
const (
	PresentModeImmediateKHR   PresentModeKHR = 0
	PresentModeMailboxKHR     PresentModeKHR = 1
	PresentModeFifoKHR        PresentModeKHR = 2
	PresentModeFifoRelaxedKHR PresentModeKHR = 3
)

// PrimitiveTopology is VkPrimitiveTopology.
type PrimitiveTopology int32

// The values of PrimitiveTopology.
const (
	PrimitiveTopologyPointList                  PrimitiveTopology = 0
	PrimitiveTopologyLineList                   PrimitiveTopology = 1
	PrimitiveTopologyLineStrip                  PrimitiveTopology = 2
	PrimitiveTopologyTriangleList               PrimitiveTopology = 3
	PrimitiveTopologyTriangleStrip              PrimitiveTopology = 4
	PrimitiveTopologyTriangleFan                PrimitiveTopology = 5
	PrimitiveTopologyLineListWithAdjacency      PrimitiveTopology = 6
	PrimitiveTopologyLineStripWithAdjacency     PrimitiveTopology = 7
	PrimitiveTopologyTriangleListWithAdjacency  PrimitiveTopology = 8
	PrimitiveTopologyTriangleStripWithAdjacency PrimitiveTopology = 9
	PrimitiveTopologyPatchList                  PrimitiveTopology = 10
)

// PushConstantRange is VkPushConstantRange.
type PushConstantRange struct {
	_          structs.HostLayout
	StageFlags ShaderStageFlags
	Offset     uint32
	Size       uint32
}

// QueryControlFlags is VkQueryControlFlags.
type QueryControlFlags uint32

// The values of QueryControlFlags.
const (
	QueryControlPrecise QueryControlFlags = 1 << 0
)

// QueryPipelineStatisticFlags is VkQueryPipelineStatisticFlags.
type QueryPipelineStatisticFlags uint32

// The values of QueryPipelineStatisticFlags.
const (
	QueryPipelineStatisticInputAssemblyVertices                   QueryPipelineStatisticFlags = 1 << 0
	QueryPipelineStatisticInputAssemblyPrimitives                 QueryPipelineStatisticFlags = 1 << 1
	QueryPipelineStatisticVertexShaderInvocations                 QueryPipelineStatisticFlags = 1 << 2
	QueryPipelineStatisticGeometryShaderInvocations               QueryPipelineStatisticFlags = 1 << 3
	QueryPipelineStatisticGeometryShaderPrimitives                QueryPipelineStatisticFlags = 1 << 4
	QueryPipelineStatisticClippingInvocations                     QueryPipelineStatisticFlags = 1 << 5
	QueryPipelineStatisticClippingPrimitives                      QueryPipelineStatisticFlags = 1 << 6
	QueryPipelineStatisticFragmentShaderInvocations               QueryPipelineStatisticFlags = 1 << 7
	QueryPipelineStatisticTessellationControlShaderPatches        QueryPipelineStatisticFlags = 1 << 8
	QueryPipelineStatisticTessellationEvaluationShaderInvocations QueryPipelineStatisticFlags = 1 << 9
	QueryPipelineStatisticComputeShaderInvocations                QueryPipelineStatisticFlags = 1 << 10
)

// QueryPool is VkQueryPool.
type QueryPool uintptr

// QueryPoolCreateFlags is VkQueryPoolCreateFlags.
type QueryPoolCreateFlags uint32

// QueryPoolCreateInfo is VkQueryPoolCreateInfo.
type QueryPoolCreateInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	Flags              QueryPoolCreateFlags
	QueryType          QueryType
	QueryCount         uint32
	PipelineStatistics QueryPipelineStatisticFlags
}

// QueryResultFlags is VkQueryResultFlags.
type QueryResultFlags uint32

// The values of QueryResultFlags.
const (
	QueryResult64               QueryResultFlags = 1 << 0
	QueryResultWait             QueryResultFlags = 1 << 1
	QueryResultWithAvailability QueryResultFlags = 1 << 2
	QueryResultPartial          QueryResultFlags = 1 << 3
)

// QueryType is VkQueryType.
type QueryType int32

// The values of QueryType.
const (
	QueryTypeOcclusion                                 QueryType = 0
	QueryTypePipelineStatistics                        QueryType = 1
	QueryTypeTimestamp                                 QueryType = 2
	QueryTypeAccelerationStructureCompactedSizeKHR     QueryType = 1000150000
	QueryTypeAccelerationStructureSerializationSizeKHR QueryType = 1000150001
)

// Queue is VkQueue.
type Queue uintptr

// QueueFamilyProperties is VkQueueFamilyProperties.
type QueueFamilyProperties struct {
	_                           structs.HostLayout
	QueueFlags                  QueueFlags
	QueueCount                  uint32
	TimestampValidBits          uint32
	MinImageTransferGranularity Extent3D
}

// QueueFlags is VkQueueFlags.
type QueueFlags uint32

// The values of QueueFlags.
const (
	QueueGraphics      QueueFlags = 1 << 0
	QueueCompute       QueueFlags = 1 << 1
	QueueTransfer      QueueFlags = 1 << 2
	QueueSparseBinding QueueFlags = 1 << 3
	QueueProtected     QueueFlags = 1 << 4
)

// RayTracingPipelineCreateInfoKHR is VkRayTracingPipelineCreateInfoKHR.
type RayTracingPipelineCreateInfoKHR struct {
	_                            structs.HostLayout
	SType                        StructureType
	Next                         unsafe.Pointer
	Flags                        PipelineCreateFlags
	StageCount                   uint32
	Stages                       *PipelineShaderStageCreateInfo
	GroupCount                   uint32
	Groups                       *RayTracingShaderGroupCreateInfoKHR
	MaxPipelineRayRecursionDepth uint32
	LibraryInfo                  *PipelineLibraryCreateInfoKHR
	LibraryInterface             *RayTracingPipelineInterfaceCreateInfoKHR
	DynamicState                 *PipelineDynamicStateCreateInfo
	Layout                       PipelineLayout
	BasePipelineHandle           Pipeline
	BasePipelineIndex            int32
}

// RayTracingPipelineInterfaceCreateInfoKHR is VkRayTracingPipelineInterfaceCreateInfoKHR.
type RayTracingPipelineInterfaceCreateInfoKHR struct {
	_                              structs.HostLayout
	SType                          StructureType
	Next                           unsafe.Pointer
	MaxPipelineRayPayloadSize      uint32
	MaxPipelineRayHitAttributeSize uint32
}

// RayTracingShaderGroupCreateInfoKHR is VkRayTracingShaderGroupCreateInfoKHR.
type RayTracingShaderGroupCreateInfoKHR struct {
	_                              structs.HostLayout
	SType                          StructureType
	Next                           unsafe.Pointer
	Type                           RayTracingShaderGroupTypeKHR
	GeneralShader                  uint32
	ClosestHitShader               uint32
	AnyHitShader                   uint32
	IntersectionShader             uint32
	ShaderGroupCaptureReplayHandle unsafe.Pointer
}

// RayTracingShaderGroupTypeKHR is VkRayTracingShaderGroupTypeKHR.
type RayTracingShaderGroupTypeKHR int32

// The values of RayTracingShaderGroupTypeKHR.
const (
	RayTracingShaderGroupTypeGeneralKHR            RayTracingShaderGroupTypeKHR = 0
	RayTracingShaderGroupTypeTrianglesHitGroupKHR  RayTracingShaderGroupTypeKHR = 1
	RayTracingShaderGroupTypeProceduralHitGroupKHR RayTracingShaderGroupTypeKHR = 2
)

// Rect2D is VkRect2D.
type Rect2D struct {
	_      structs.HostLayout
	Offset Offset2D
	Extent Extent2D
}

// RenderPass is VkRenderPass.
type RenderPass uintptr

// RenderingAttachmentInfo is VkRenderingAttachmentInfo.
type RenderingAttachmentInfo struct {
	_                  structs.HostLayout
	SType              StructureType
	Next               unsafe.Pointer
	ImageView          ImageView
	ImageLayout        ImageLayout
	ResolveMode        ResolveModeFlags
	ResolveImageView   ImageView
	ResolveImageLayout ImageLayout
	LoadOp             AttachmentLoadOp
	StoreOp            AttachmentStoreOp
	ClearValue         ClearValue
}

// RenderingFlags is VkRenderingFlags.
type RenderingFlags uint32

// The values of RenderingFlags.
const (
	RenderingContentsSecondaryCommandBuffers RenderingFlags = 1 << 0
	RenderingSuspending                      RenderingFlags = 1 << 1
	RenderingResuming                        RenderingFlags = 1 << 2
)

// RenderingInfo is VkRenderingInfo.
type RenderingInfo struct {
	_                    structs.HostLayout
	SType                StructureType
	Next                 unsafe.Pointer
	Flags                RenderingFlags
	RenderArea           Rect2D
	LayerCount           uint32
	ViewMask             uint32
	ColorAttachmentCount uint32
	ColorAttachments     *RenderingAttachmentInfo
	DepthAttachment      *RenderingAttachmentInfo
	StencilAttachment    *RenderingAttachmentInfo
}

// ResolveModeFlags is VkResolveModeFlags.
type ResolveModeFlags uint32

// The values of ResolveModeFlags.
const (
	ResolveModeNone       ResolveModeFlags = 0
	ResolveModeSampleZero ResolveModeFlags = 1 << 0
	ResolveModeAverage    ResolveModeFlags = 1 << 1
	ResolveModeMin        ResolveModeFlags = 1 << 2
	ResolveModeMax        ResolveModeFlags = 1 << 3
)

// Result is VkResult.
type Result int32

// The values of Result.
const (
	Success                          Result = 0
	NotReady                         Result = 1
	Timeout                          Result = 2
	EventSet                         Result = 3
	EventReset                       Result = 4
	Incomplete                       Result = 5
	ErrorOutOfHostMemory             Result = -1
	ErrorOutOfDeviceMemory           Result = -2
	ErrorInitializationFailed        Result = -3
	ErrorDeviceLost                  Result = -4
	ErrorMemoryMapFailed             Result = -5
	ErrorLayerNotPresent             Result = -6
	ErrorExtensionNotPresent         Result = -7
	ErrorFeatureNotPresent           Result = -8
	ErrorIncompatibleDriver          Result = -9
	ErrorTooManyObjects              Result = -10
	ErrorFormatNotSupported          Result = -11
	ErrorFragmentedPool              Result = -12
	ErrorUnknown                     Result = -13
	ErrorValidationFailed            Result = -1000011001
	ErrorOutOfPoolMemory             Result = -1000069000
	ErrorInvalidExternalHandle       Result = -1000072003
	ErrorInvalidOpaqueCaptureAddress Result = -1000257000
	ErrorFragmentation               Result = -1000161000
	PipelineCompileRequired          Result = 1000297000
	ErrorSurfaceLostKHR              Result = -1000000000
	ErrorNativeWindowInUseKHR        Result = -1000000001
	SuboptimalKHR                    Result = 1000001003
	ErrorOutOfDateKHR                Result = -1000001004
	ThreadIdleKHR                    Result = 1000268000
	ThreadDoneKHR                    Result = 1000268001
	OperationDeferredKHR             Result = 1000268002
	OperationNotDeferredKHR          Result = 1000268003
)

// SampleCountFlags is VkSampleCountFlags.
type SampleCountFlags uint32

// The values of SampleCountFlags.
const (
	SampleCount1  SampleCountFlags = 1 << 0
	SampleCount2  SampleCountFlags = 1 << 1
	SampleCount4  SampleCountFlags = 1 << 2
	SampleCount8  SampleCountFlags = 1 << 3
	SampleCount16 SampleCountFlags = 1 << 4
	SampleCount32 SampleCountFlags = 1 << 5
	SampleCount64 SampleCountFlags = 1 << 6
)

// Sampler is VkSampler.
type Sampler uintptr

// SamplerAddressMode is VkSamplerAddressMode.
type SamplerAddressMode int32

// The values of SamplerAddressMode.
const (
	SamplerAddressModeRepeat            SamplerAddressMode = 0
	SamplerAddressModeMirroredRepeat    SamplerAddressMode = 1
	SamplerAddressModeClampToEdge       SamplerAddressMode = 2
	SamplerAddressModeClampToBorder     SamplerAddressMode = 3
	SamplerAddressModeMirrorClampToEdge SamplerAddressMode = 4
)

// SamplerCreateFlags is VkSamplerCreateFlags.
type SamplerCreateFlags uint32

// SamplerCreateInfo is VkSamplerCreateInfo.
type SamplerCreateInfo struct {
	_                       structs.HostLayout
	SType                   StructureType
	Next                    unsafe.Pointer
	Flags                   SamplerCreateFlags
	MagFilter               Filter
	MinFilter               Filter
	MipmapMode              SamplerMipmapMode
	AddressModeU            SamplerAddressMode
	AddressModeV            SamplerAddressMode
	AddressModeW            SamplerAddressMode
	MipLodBias              float32
	AnisotropyEnable        uint32
	MaxAnisotropy           float32
	CompareEnable           uint32
	CompareOp               CompareOp
	MinLod                  float32
	MaxLod                  float32
	BorderColor             BorderColor
	UnnormalizedCoordinates uint32
}

// SamplerMipmapMode is VkSamplerMipmapMode.
type SamplerMipmapMode int32

// The values of SamplerMipmapMode.
const (
	SamplerMipmapModeNearest SamplerMipmapMode = 0
	SamplerMipmapModeLinear  SamplerMipmapMode = 1
)

// Semaphore is VkSemaphore.
type Semaphore uintptr

// SemaphoreCreateFlags is VkSemaphoreCreateFlags.
type SemaphoreCreateFlags uint32

// SemaphoreCreateInfo is VkSemaphoreCreateInfo.
type SemaphoreCreateInfo struct {
	_     structs.HostLayout
	SType StructureType
	Next  unsafe.Pointer
	Flags SemaphoreCreateFlags
}

// SemaphoreSubmitInfo is VkSemaphoreSubmitInfo.
type SemaphoreSubmitInfo struct {
	_           structs.HostLayout
	SType       StructureType
	Next        unsafe.Pointer
	Semaphore   Semaphore
	Value       uint64
	StageMask   PipelineStageFlags2
	DeviceIndex uint32
}

// ShaderFloatControlsIndependence is VkShaderFloatControlsIndependence.
type ShaderFloatControlsIndependence int32

// The values of ShaderFloatControlsIndependence.
const (
	ShaderFloatControlsIndependence32Only ShaderFloatControlsIndependence = 0
	ShaderFloatControlsIndependenceAll    ShaderFloatControlsIndependence = 1
	ShaderFloatControlsIndependenceNone   ShaderFloatControlsIndependence = 2
)

// ShaderModule is VkShaderModule.
type ShaderModule uintptr

// ShaderModuleCreateFlags is VkShaderModuleCreateFlags.
type ShaderModuleCreateFlags uint32

// ShaderModuleCreateInfo is VkShaderModuleCreateInfo.
type ShaderModuleCreateInfo struct {
	_        structs.HostLayout
	SType    StructureType
	Next     unsafe.Pointer
	Flags    ShaderModuleCreateFlags
	CodeSize uintptr
	Code     *uint32
}

// ShaderStageFlags is VkShaderStageFlags.
type ShaderStageFlags uint32

// The values of ShaderStageFlags.
const (
	ShaderStageVertex                 ShaderStageFlags = 1 << 0
	ShaderStageTessellationControl    ShaderStageFlags = 1 << 1
	ShaderStageTessellationEvaluation ShaderStageFlags = 1 << 2
	ShaderStageGeometry               ShaderStageFlags = 1 << 3
	ShaderStageFragment               ShaderStageFlags = 1 << 4
	ShaderStageCompute                ShaderStageFlags = 1 << 5
	ShaderStageAllGraphics            ShaderStageFlags = 0x0000001F
	ShaderStageAll                    ShaderStageFlags = 0x7FFFFFFF
	ShaderStageRaygenKHR              ShaderStageFlags = 1 << 8
	ShaderStageAnyHitKHR              ShaderStageFlags = 1 << 9
	ShaderStageClosestHitKHR          ShaderStageFlags = 1 << 10
	ShaderStageMissKHR                ShaderStageFlags = 1 << 11
	ShaderStageIntersectionKHR        ShaderStageFlags = 1 << 12
	ShaderStageCallableKHR            ShaderStageFlags = 1 << 13
)

// SharingMode is VkSharingMode.
type SharingMode int32

// The values of SharingMode.
const (
	SharingModeExclusive  SharingMode = 0
	SharingModeConcurrent SharingMode = 1
)

// SpecializationInfo is VkSpecializationInfo.
type SpecializationInfo struct {
	_             structs.HostLayout
	MapEntryCount uint32
	MapEntries    *SpecializationMapEntry
	DataSize      uintptr
	Data          unsafe.Pointer
}

// SpecializationMapEntry is VkSpecializationMapEntry.
type SpecializationMapEntry struct {
	_          structs.HostLayout
	ConstantID uint32
	Offset     uint32
	Size       uintptr
}

// StencilOp is VkStencilOp.
type StencilOp int32

// The values of StencilOp.
const (
	StencilOpKeep              StencilOp = 0
	StencilOpZero              StencilOp = 1
	StencilOpReplace           StencilOp = 2
	StencilOpIncrementAndClamp StencilOp = 3
	StencilOpDecrementAndClamp StencilOp = 4
	StencilOpInvert            StencilOp = 5
	StencilOpIncrementAndWrap  StencilOp = 6
	StencilOpDecrementAndWrap  StencilOp = 7
)

// StencilOpState is VkStencilOpState.
type StencilOpState struct {
	_           structs.HostLayout
	FailOp      StencilOp
	PassOp      StencilOp
	DepthFailOp StencilOp
	CompareOp   CompareOp
	CompareMask uint32
	WriteMask   uint32
	Reference   uint32
}

// StridedDeviceAddressRegionKHR is VkStridedDeviceAddressRegionKHR.
type StridedDeviceAddressRegionKHR struct {
	_             structs.HostLayout
	DeviceAddress uint64
	Stride        uint64
	Size          uint64
}

// StructureType is VkStructureType.
type StructureType int32

// The values of StructureType.
const (
	StructureTypeApplicationInfo                                StructureType = 0
	StructureTypeInstanceCreateInfo                             StructureType = 1
	StructureTypeDeviceQueueCreateInfo                          StructureType = 2
	StructureTypeDeviceCreateInfo                               StructureType = 3
	StructureTypeMemoryAllocateInfo                             StructureType = 5
	StructureTypeFenceCreateInfo                                StructureType = 8
	StructureTypeSemaphoreCreateInfo                            StructureType = 9
	StructureTypeQueryPoolCreateInfo                            StructureType = 11
	StructureTypeBufferCreateInfo                               StructureType = 12
	StructureTypeImageCreateInfo                                StructureType = 14
	StructureTypeImageViewCreateInfo                            StructureType = 15
	StructureTypeShaderModuleCreateInfo                         StructureType = 16
	StructureTypePipelineCacheCreateInfo                        StructureType = 17
	StructureTypePipelineShaderStageCreateInfo                  StructureType = 18
	StructureTypePipelineVertexInputStateCreateInfo             StructureType = 19
	StructureTypePipelineInputAssemblyStateCreateInfo           StructureType = 20
	StructureTypePipelineTessellationStateCreateInfo            StructureType = 21
	StructureTypePipelineViewportStateCreateInfo                StructureType = 22
	StructureTypePipelineRasterizationStateCreateInfo           StructureType = 23
	StructureTypePipelineMultisampleStateCreateInfo             StructureType = 24
	StructureTypePipelineDepthStencilStateCreateInfo            StructureType = 25
	StructureTypePipelineColorBlendStateCreateInfo              StructureType = 26
	StructureTypePipelineDynamicStateCreateInfo                 StructureType = 27
	StructureTypeGraphicsPipelineCreateInfo                     StructureType = 28
	StructureTypeComputePipelineCreateInfo                      StructureType = 29
	StructureTypePipelineLayoutCreateInfo                       StructureType = 30
	StructureTypeSamplerCreateInfo                              StructureType = 31
	StructureTypeDescriptorSetLayoutCreateInfo                  StructureType = 32
	StructureTypeDescriptorPoolCreateInfo                       StructureType = 33
	StructureTypeDescriptorSetAllocateInfo                      StructureType = 34
	StructureTypeWriteDescriptorSet                             StructureType = 35
	StructureTypeCopyDescriptorSet                              StructureType = 36
	StructureTypeCommandPoolCreateInfo                          StructureType = 39
	StructureTypeCommandBufferAllocateInfo                      StructureType = 40
	StructureTypeCommandBufferInheritanceInfo                   StructureType = 41
	StructureTypeCommandBufferBeginInfo                         StructureType = 42
	StructureTypeMemoryAllocateFlagsInfo                        StructureType = 1000060000
	StructureTypePhysicalDeviceFeatures2                        StructureType = 1000059000
	StructureTypePhysicalDeviceProperties2                      StructureType = 1000059001
	StructureTypePhysicalDeviceVulkan11Properties               StructureType = 50
	StructureTypePhysicalDeviceVulkan12Features                 StructureType = 51
	StructureTypePhysicalDeviceVulkan12Properties               StructureType = 52
	StructureTypeBufferDeviceAddressInfo                        StructureType = 1000244001
	StructureTypeDescriptorSetLayoutBindingFlagsCreateInfo      StructureType = 1000161000
	StructureTypePhysicalDeviceVulkan13Features                 StructureType = 53
	StructureTypePhysicalDeviceVulkan13Properties               StructureType = 54
	StructureTypeMemoryBarrier2                                 StructureType = 1000314000
	StructureTypeBufferMemoryBarrier2                           StructureType = 1000314001
	StructureTypeImageMemoryBarrier2                            StructureType = 1000314002
	StructureTypeDependencyInfo                                 StructureType = 1000314003
	StructureTypeSubmitInfo2                                    StructureType = 1000314004
	StructureTypeSemaphoreSubmitInfo                            StructureType = 1000314005
	StructureTypeCommandBufferSubmitInfo                        StructureType = 1000314006
	StructureTypeRenderingInfo                                  StructureType = 1000044000
	StructureTypeRenderingAttachmentInfo                        StructureType = 1000044001
	StructureTypePipelineRenderingCreateInfo                    StructureType = 1000044002
	StructureTypeSwapchainCreateInfoKHR                         StructureType = 1000001000
	StructureTypePresentInfoKHR                                 StructureType = 1000001001
	StructureTypeDebugUtilsObjectNameInfoEXT                    StructureType = 1000128000
	StructureTypeDebugUtilsLabelEXT                             StructureType = 1000128002
	StructureTypeDebugUtilsMessengerCallbackDataEXT             StructureType = 1000128003
	StructureTypeDebugUtilsMessengerCreateInfoEXT               StructureType = 1000128004
	StructureTypeAccelerationStructureBuildGeometryInfoKHR      StructureType = 1000150000
	StructureTypeAccelerationStructureDeviceAddressInfoKHR      StructureType = 1000150002
	StructureTypeAccelerationStructureGeometryInstancesDataKHR  StructureType = 1000150004
	StructureTypeAccelerationStructureGeometryTrianglesDataKHR  StructureType = 1000150005
	StructureTypeAccelerationStructureGeometryKHR               StructureType = 1000150006
	StructureTypePhysicalDeviceAccelerationStructureFeaturesKHR StructureType = 1000150013
	StructureTypeAccelerationStructureCreateInfoKHR             StructureType = 1000150017
	StructureTypeAccelerationStructureBuildSizesInfoKHR         StructureType = 1000150020
	StructureTypePhysicalDeviceRayTracingPipelineFeaturesKHR    StructureType = 1000347000
	StructureTypePhysicalDeviceRayTracingPipelinePropertiesKHR  StructureType = 1000347001
	StructureTypeRayTracingPipelineCreateInfoKHR                StructureType = 1000150015
	StructureTypeRayTracingShaderGroupCreateInfoKHR             StructureType = 1000150016
	StructureTypeRayTracingPipelineInterfaceCreateInfoKHR       StructureType = 1000150018
	StructureTypePhysicalDeviceRayQueryFeaturesKHR              StructureType = 1000348013
	StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR     StructureType = 1000163000
)

// SubgroupFeatureFlags is VkSubgroupFeatureFlags.
type SubgroupFeatureFlags uint32

// The values of SubgroupFeatureFlags.
const (
	SubgroupFeatureBasic           SubgroupFeatureFlags = 1 << 0
	SubgroupFeatureVote            SubgroupFeatureFlags = 1 << 1
	SubgroupFeatureArithmetic      SubgroupFeatureFlags = 1 << 2
	SubgroupFeatureBallot          SubgroupFeatureFlags = 1 << 3
	SubgroupFeatureShuffle         SubgroupFeatureFlags = 1 << 4
	SubgroupFeatureShuffleRelative SubgroupFeatureFlags = 1 << 5
	SubgroupFeatureClustered       SubgroupFeatureFlags = 1 << 6
	SubgroupFeatureQuad            SubgroupFeatureFlags = 1 << 7
)

// SubmitFlags is VkSubmitFlags.
type SubmitFlags uint32

// The values of SubmitFlags.
const (
	SubmitProtected SubmitFlags = 1 << 0
)

// SubmitInfo2 is VkSubmitInfo2.
type SubmitInfo2 struct {
	_                        structs.HostLayout
	SType                    StructureType
	Next                     unsafe.Pointer
	Flags                    SubmitFlags
	WaitSemaphoreInfoCount   uint32
	WaitSemaphoreInfos       *SemaphoreSubmitInfo
	CommandBufferInfoCount   uint32
	CommandBufferInfos       *CommandBufferSubmitInfo
	SignalSemaphoreInfoCount uint32
	SignalSemaphoreInfos     *SemaphoreSubmitInfo
}

// SurfaceCapabilitiesKHR is VkSurfaceCapabilitiesKHR.
type SurfaceCapabilitiesKHR struct {
	_                       structs.HostLayout
	MinImageCount           uint32
	MaxImageCount           uint32
	CurrentExtent           Extent2D
	MinImageExtent          Extent2D
	MaxImageExtent          Extent2D
	MaxImageArrayLayers     uint32
	SupportedTransforms     SurfaceTransformFlagsKHR
	CurrentTransform        SurfaceTransformFlagsKHR
	SupportedCompositeAlpha CompositeAlphaFlagsKHR
	SupportedUsageFlags     ImageUsageFlags
}

// SurfaceFormatKHR is VkSurfaceFormatKHR.
type SurfaceFormatKHR struct {
	_          structs.HostLayout
	Format     Format
	ColorSpace ColorSpaceKHR
}

// SurfaceKHR is VkSurfaceKHR.
type SurfaceKHR uintptr

// SurfaceTransformFlagsKHR is VkSurfaceTransformFlagsKHR.
type SurfaceTransformFlagsKHR uint32

// The values of SurfaceTransformFlagsKHR.
const (
	SurfaceTransformIdentityKHR                  SurfaceTransformFlagsKHR = 1 << 0
	SurfaceTransformRotate90KHR                  SurfaceTransformFlagsKHR = 1 << 1
	SurfaceTransformRotate180KHR                 SurfaceTransformFlagsKHR = 1 << 2
	SurfaceTransformRotate270KHR                 SurfaceTransformFlagsKHR = 1 << 3
	SurfaceTransformHorizontalMirrorKHR          SurfaceTransformFlagsKHR = 1 << 4
	SurfaceTransformHorizontalMirrorRotate90KHR  SurfaceTransformFlagsKHR = 1 << 5
	SurfaceTransformHorizontalMirrorRotate180KHR SurfaceTransformFlagsKHR = 1 << 6
	SurfaceTransformHorizontalMirrorRotate270KHR SurfaceTransformFlagsKHR = 1 << 7
	SurfaceTransformInheritKHR                   SurfaceTransformFlagsKHR = 1 << 8
)

// SwapchainCreateFlagsKHR is VkSwapchainCreateFlagsKHR.
type SwapchainCreateFlagsKHR uint32

// The values of SwapchainCreateFlagsKHR.
const (
	SwapchainCreateSplitInstanceBindRegionsKHR SwapchainCreateFlagsKHR = 1 << 0
	SwapchainCreateProtectedKHR                SwapchainCreateFlagsKHR = 1 << 1
)

// SwapchainCreateInfoKHR is VkSwapchainCreateInfoKHR.
type SwapchainCreateInfoKHR struct {
	_                     structs.HostLayout
	SType                 StructureType
	Next                  unsafe.Pointer
	Flags                 SwapchainCreateFlagsKHR
	Surface               SurfaceKHR
	MinImageCount         uint32
	ImageFormat           Format
	ImageColorSpace       ColorSpaceKHR
	ImageExtent           Extent2D
	ImageArrayLayers      uint32
	ImageUsage            ImageUsageFlags
	ImageSharingMode      SharingMode
	QueueFamilyIndexCount uint32
	QueueFamilyIndices    *uint32
	PreTransform          SurfaceTransformFlagsKHR
	CompositeAlpha        CompositeAlphaFlagsKHR
	PresentMode           PresentModeKHR
	Clipped               uint32
	OldSwapchain          SwapchainKHR
}

// SwapchainKHR is VkSwapchainKHR.
type SwapchainKHR uintptr

// VertexInputAttributeDescription is VkVertexInputAttributeDescription.
type VertexInputAttributeDescription struct {
	_        structs.HostLayout
	Location uint32
	Binding  uint32
	Format   Format
	Offset   uint32
}

// VertexInputBindingDescription is VkVertexInputBindingDescription.
type VertexInputBindingDescription struct {
	_         structs.HostLayout
	Binding   uint32
	Stride    uint32
	InputRate VertexInputRate
}

// VertexInputRate is VkVertexInputRate.
type VertexInputRate int32

// The values of VertexInputRate.
const (
	VertexInputRateVertex   VertexInputRate = 0
	VertexInputRateInstance VertexInputRate = 1
)

// Viewport is VkViewport.
type Viewport struct {
	_        structs.HostLayout
	X        float32
	Y        float32
	Width    float32
	Height   float32
	MinDepth float32
	MaxDepth float32
}

// WriteDescriptorSet is VkWriteDescriptorSet.
type WriteDescriptorSet struct {
	_               structs.HostLayout
	SType           StructureType
	Next            unsafe.Pointer
	DstSet          DescriptorSet
	DstBinding      uint32
	DstArrayElement uint32
	DescriptorCount uint32
	DescriptorType  DescriptorType
	ImageInfo       *DescriptorImageInfo
	BufferInfo      *DescriptorBufferInfo
	TexelBufferView *BufferView
}

func (r Result) name() string {
	switch r {
	case Success:
		return "VK_SUCCESS"
	case NotReady:
		return "VK_NOT_READY"
	case Timeout:
		return "VK_TIMEOUT"
	case EventSet:
		return "VK_EVENT_SET"
	case EventReset:
		return "VK_EVENT_RESET"
	case Incomplete:
		return "VK_INCOMPLETE"
	case ErrorOutOfHostMemory:
		return "VK_ERROR_OUT_OF_HOST_MEMORY"
	case ErrorOutOfDeviceMemory:
		return "VK_ERROR_OUT_OF_DEVICE_MEMORY"
	case ErrorInitializationFailed:
		return "VK_ERROR_INITIALIZATION_FAILED"
	case ErrorDeviceLost:
		return "VK_ERROR_DEVICE_LOST"
	case ErrorMemoryMapFailed:
		return "VK_ERROR_MEMORY_MAP_FAILED"
	case ErrorLayerNotPresent:
		return "VK_ERROR_LAYER_NOT_PRESENT"
	case ErrorExtensionNotPresent:
		return "VK_ERROR_EXTENSION_NOT_PRESENT"
	case ErrorFeatureNotPresent:
		return "VK_ERROR_FEATURE_NOT_PRESENT"
	case ErrorIncompatibleDriver:
		return "VK_ERROR_INCOMPATIBLE_DRIVER"
	case ErrorTooManyObjects:
		return "VK_ERROR_TOO_MANY_OBJECTS"
	case ErrorFormatNotSupported:
		return "VK_ERROR_FORMAT_NOT_SUPPORTED"
	case ErrorFragmentedPool:
		return "VK_ERROR_FRAGMENTED_POOL"
	case ErrorUnknown:
		return "VK_ERROR_UNKNOWN"
	case ErrorValidationFailed:
		return "VK_ERROR_VALIDATION_FAILED"
	case ErrorOutOfPoolMemory:
		return "VK_ERROR_OUT_OF_POOL_MEMORY"
	case ErrorInvalidExternalHandle:
		return "VK_ERROR_INVALID_EXTERNAL_HANDLE"
	case ErrorInvalidOpaqueCaptureAddress:
		return "VK_ERROR_INVALID_OPAQUE_CAPTURE_ADDRESS"
	case ErrorFragmentation:
		return "VK_ERROR_FRAGMENTATION"
	case PipelineCompileRequired:
		return "VK_PIPELINE_COMPILE_REQUIRED"
	case ErrorSurfaceLostKHR:
		return "VK_ERROR_SURFACE_LOST_KHR"
	case ErrorNativeWindowInUseKHR:
		return "VK_ERROR_NATIVE_WINDOW_IN_USE_KHR"
	case SuboptimalKHR:
		return "VK_SUBOPTIMAL_KHR"
	case ErrorOutOfDateKHR:
		return "VK_ERROR_OUT_OF_DATE_KHR"
	case ThreadIdleKHR:
		return "VK_THREAD_IDLE_KHR"
	case ThreadDoneKHR:
		return "VK_THREAD_DONE_KHR"
	case OperationDeferredKHR:
		return "VK_OPERATION_DEFERRED_KHR"
	case OperationNotDeferredKHR:
		return "VK_OPERATION_NOT_DEFERRED_KHR"
	}
	return ""
}
