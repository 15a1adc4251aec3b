package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/rarely"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// An Adapter describes a graphics device of this machine.
type Adapter struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`   // discrete, integrated, virtual, software or other
	Vulkan  string   `json:"vulkan"` // the version that it supports
	Driver  string   `json:"driver,omitempty"`
	Missing []string `json:"missing,omitempty"` // what the renderer needs and it lacks
	Tracing Tracing  `json:"tracing,omitempty"`

	handle                     vk.PhysicalDevice
	rank                       int // lower is better
	family                     uint32
	limits                     vk.PhysicalDeviceLimits
	capacity                   capacity
	portable                   bool // it is a layer over another API, such as MoltenVK
	anisotropy                 bool
	clockBits                  uint32 // of a timestamp; zero where the queue has no clock
	groupBytes, groupAlignment uint32 // of a shader group of a ray-tracing pipeline
	cacheID                    [16]byte
}

// String describes the adapter in one line.
func (a Adapter) String() string {
	s := fmt.Sprintf("%s (%s, Vulkan %s)", a.Name, strings.TrimSuffix(a.Kind+", "+a.Driver, ", "), a.Vulkan)
	if len(a.Missing) > 0 {
		s += " lacks " + strings.Join(a.Missing, ", ")
	}
	return s
}

// Probe lists this machine's adapters, starting with the one that [Open] takes.
// If none will do, the error says why and what to install.
func Probe() ([]Adapter, error) {
	in, err := openInstance(nil)
	if err != nil {
		return nil, err
	}
	defer in.close()
	return in.adapters(0)
}

// features is the chain of feature structures that the renderer cares about.
type features struct {
	v10 vk.PhysicalDeviceFeatures2
	v12 vk.PhysicalDeviceVulkan12Features
	v13 vk.PhysicalDeviceVulkan13Features
	// subset is in the chain for a portable device, on which parts of core Vulkan are off until asked for.
	subset vk.PhysicalDevicePortabilitySubsetFeaturesKHR
}

func newFeatures(portable bool) *features {
	f := new(features)
	f.v10.SType, f.v10.Next = vk.StructureTypePhysicalDeviceFeatures2, unsafe.Pointer(&f.v12)
	f.v12.SType, f.v12.Next = vk.StructureTypePhysicalDeviceVulkan12Features, unsafe.Pointer(&f.v13)
	f.v13.SType = vk.StructureTypePhysicalDeviceVulkan13Features
	if portable {
		f.subset.SType, f.subset.Next = vk.StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR, f.v10.Next
		f.v10.Next = unsafe.Pointer(&f.subset)
	}
	return f
}

// required returns the flags in f that the renderer needs, by their Vulkan names.
func (f *features) required() map[string]*uint32 {
	flags := map[string]*uint32{
		"fullDrawIndexUint32":                          &f.v10.Features.FullDrawIndexUint32,
		"shaderSampledImageArrayDynamicIndexing":       &f.v10.Features.ShaderSampledImageArrayDynamicIndexing,
		"multiDrawIndirect":                            &f.v10.Features.MultiDrawIndirect,
		"depthClamp":                                   &f.v10.Features.DepthClamp,
		"drawIndirectFirstInstance":                    &f.v10.Features.DrawIndirectFirstInstance,
		"textureCompressionBC":                         &f.v10.Features.TextureCompressionBC,
		"bufferDeviceAddress":                          &f.v12.BufferDeviceAddress,
		"scalarBlockLayout":                            &f.v12.ScalarBlockLayout,
		"runtimeDescriptorArray":                       &f.v12.RuntimeDescriptorArray,
		"descriptorBindingPartiallyBound":              &f.v12.DescriptorBindingPartiallyBound,
		"descriptorBindingSampledImageUpdateAfterBind": &f.v12.DescriptorBindingSampledImageUpdateAfterBind,
		"descriptorBindingUpdateUnusedWhilePending":    &f.v12.DescriptorBindingUpdateUnusedWhilePending,
		"shaderSampledImageArrayNonUniformIndexing":    &f.v12.ShaderSampledImageArrayNonUniformIndexing,
		"dynamicRendering":                             &f.v13.DynamicRendering,
		"synchronization2":                             &f.v13.Synchronization2,
		"shaderDemoteToHelperInvocation":               &f.v13.ShaderDemoteToHelperInvocation,
		"maintenance4":                                 &f.v13.Maintenance4,
	}
	if f.subset.SType != 0 {
		flags["imageViewFormatSwizzle"], flags["mutableComparisonSamplers"] = &f.subset.ImageViewFormatSwizzle, &f.subset.MutableComparisonSamplers
	}
	return flags
}

// adapters is Probe for an open instance. Unless surface is zero, an adapter
// has to be able to present to it.
func (in *instance) adapters(surface vk.SurfaceKHR) ([]Adapter, error) {
	handles, err := vk.List(func(n *uint32, p *vk.PhysicalDevice) (vk.Result, error) {
		return in.vk.EnumeratePhysicalDevices(in.handle, n, p)
	})
	if len(handles) == 0 && (err == nil || errors.Is(err, vk.ErrorInitializationFailed)) {
		return nil, errNoDriver()
	} else if err != nil {
		return nil, err
	}
	if _, err := allowedTracing(); err != nil {
		return nil, err
	}
	var list []Adapter
	for _, h := range handles {
		list = append(list, in.describe(h, surface))
	}
	return list, rank(list)
}

// rank sorts adapters best first, and explains if even the best will not do.
func rank(list []Adapter) error {
	rarely.SortStable(list, func(a, b Adapter) int {
		return cmp.Or(cmp.Compare(len(a.Missing), len(b.Missing)), cmp.Compare(a.rank, b.rank))
	})
	if len(list[0].Missing) > 0 {
		return fmt.Errorf("no graphics device can run the renderer: %v; %s", list[0], driverRemedy())
	}
	return nil
}

func (in *instance) describe(h vk.PhysicalDevice, surface vk.SurfaceKHR) Adapter {
	all := vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2}
	in.vk.GetPhysicalDeviceProperties2(h, &all)
	p := &all.Properties
	a := Adapter{Name: vk.Text(p.DeviceName[:]), Vulkan: vk.Version(p.ApiVersion).String(), handle: h, limits: p.Limits, cacheID: p.PipelineCacheUUID}
	switch p.DeviceType {
	case vk.PhysicalDeviceTypeDiscreteGpu:
		a.Kind, a.rank = "discrete", 0
	case vk.PhysicalDeviceTypeIntegratedGpu:
		a.Kind, a.rank = "integrated", 1
	case vk.PhysicalDeviceTypeVirtualGpu:
		a.Kind, a.rank = "virtual", 2
	case vk.PhysicalDeviceTypeCpu:
		a.Kind, a.rank = "software", 4
	default:
		a.Kind, a.rank = "other", 3
	}
	if vk.Version(p.ApiVersion) < vk.Version13 {
		a.Missing = []string{"Vulkan 1.3"}
		return a
	}
	v13 := vk.PhysicalDeviceVulkan13Properties{SType: vk.StructureTypePhysicalDeviceVulkan13Properties}
	v12 := vk.PhysicalDeviceVulkan12Properties{SType: vk.StructureTypePhysicalDeviceVulkan12Properties, Next: unsafe.Pointer(&v13)}
	v11 := vk.PhysicalDeviceVulkan11Properties{SType: vk.StructureTypePhysicalDeviceVulkan11Properties, Next: unsafe.Pointer(&v12)}
	all.Next = unsafe.Pointer(&v11)
	in.vk.GetPhysicalDeviceProperties2(h, &all)
	a.Driver = strings.TrimSpace(vk.Text(v12.DriverName[:]) + " " + vk.Text(v12.DriverInfo[:]))
	a.capacity = capacityOf(&v11, &v12, &v13)
	extensions, _ := vk.List(func(n *uint32, p *vk.ExtensionProperties) (vk.Result, error) { // Only a lack of memory fails it.
		return in.vk.EnumerateDeviceExtensionProperties(h, nil, n, p)
	})
	a.portable = hasExtension(extensions, vk.KHRPortabilitySubsetExtensionName)

	f := newFeatures(a.portable)
	in.vk.GetPhysicalDeviceFeatures2(h, &f.v10)
	for name, flag := range f.required() {
		if *flag == vk.False {
			a.Missing = append(a.Missing, name)
		}
	}
	// Vulkan promises the renderer's other formats.
	for name, need := range map[string]struct {
		format vk.Format
		uses   vk.FormatFeatureFlags
	}{
		"drawing to R16G16B16A16_SNORM": {vk.FormatR16G16B16A16Snorm, vk.FormatFeatureColorAttachment},
		"sampling R16G16B16A16_SNORM":   {vk.FormatR16G16B16A16Snorm, vk.FormatFeatureSampledImage},
		"filtering R16G16B16A16_UNORM":  {vk.FormatR16G16B16A16Unorm, vk.FormatFeatureSampledImageFilterLinear},
		"copying R16G16B16A16_UNORM":    {vk.FormatR16G16B16A16Unorm, vk.FormatFeatureTransferSrc | vk.FormatFeatureTransferDst},
		"drawing to D32_SFLOAT":         {vk.FormatD32Sfloat, vk.FormatFeatureDepthStencilAttachment},
	} {
		var has vk.FormatProperties
		if in.vk.GetPhysicalDeviceFormatProperties(h, need.format, &has); has.OptimalTilingFeatures&need.uses != need.uses {
			a.Missing = append(a.Missing, name)
		}
	}
	slices.Sort(a.Missing)
	a.anisotropy = f.v10.Features.SamplerAnisotropy == vk.True

	in.chooseTracing(&a, extensions)

	if !in.chooseQueue(&a, surface) {
		a.Missing = append(a.Missing, "a queue that can draw, compute and present")
	}
	return a
}

func (in *instance) chooseQueue(a *Adapter, surface vk.SurfaceKHR) bool {
	h := a.handle
	families, _ := vk.List(func(n *uint32, p *vk.QueueFamilyProperties) (vk.Result, error) {
		in.vk.GetPhysicalDeviceQueueFamilyProperties(h, n, p)
		return vk.Success, nil
	})
	const needed = vk.QueueGraphics | vk.QueueCompute
	for i, f := range families {
		if f.QueueFlags&needed == needed && (surface == 0 || in.presents(h, uint32(i), surface)) {
			a.family, a.clockBits = uint32(i), f.TimestampValidBits
			return true
		}
	}
	return false
}

func (in *instance) presents(h vk.PhysicalDevice, family uint32, surface vk.SurfaceKHR) bool {
	var supported uint32
	return in.vk.GetPhysicalDeviceSurfaceSupportKHR(h, family, surface, &supported) == nil && supported == vk.True
}
