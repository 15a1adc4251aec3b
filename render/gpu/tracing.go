package gpu

import (
	"fmt"
	"os"
	"slices"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// Tracing is a way to trace rays.
type Tracing string

// The ways. A device that has both uses ray queries.
const (
	NoTracing   Tracing = ""
	RayQueries  Tracing = "queries"
	RayPipeline Tracing = "pipeline"
)

// allowedTracing returns the ways that GIBBON_TRACING leaves, best first.
func allowedTracing() ([]Tracing, error) {
	switch way := Tracing(os.Getenv("GIBBON_TRACING")); way {
	case "":
		return []Tracing{RayQueries, RayPipeline}, nil
	case RayQueries, RayPipeline:
		return []Tracing{way}, nil
	case "off":
		return nil, nil
	default:
		return nil, fmt.Errorf("GIBBON_TRACING is %q; want queries, pipeline or off", way)
	}
}

// addTracing chains the features of a way to f, and returns the extensions and the flags that it needs.
func (f *features) addTracing(way Tracing) (extensions []string, flags []*uint32) {
	structures := &vk.PhysicalDeviceAccelerationStructureFeaturesKHR{SType: vk.StructureTypePhysicalDeviceAccelerationStructureFeaturesKHR, Next: f.v10.Next}
	extensions = []string{vk.KHRAccelerationStructureExtensionName, vk.KHRDeferredHostOperationsExtensionName}
	flags = []*uint32{&structures.AccelerationStructure, &f.v10.Features.ShaderStorageImageExtendedFormats}
	if way == RayQueries {
		queries := &vk.PhysicalDeviceRayQueryFeaturesKHR{SType: vk.StructureTypePhysicalDeviceRayQueryFeaturesKHR, Next: unsafe.Pointer(structures)}
		f.v10.Next = unsafe.Pointer(queries)
		return append(extensions, vk.KHRRayQueryExtensionName), append(flags, &queries.RayQuery)
	}
	pipeline := &vk.PhysicalDeviceRayTracingPipelineFeaturesKHR{SType: vk.StructureTypePhysicalDeviceRayTracingPipelineFeaturesKHR, Next: unsafe.Pointer(structures)}
	f.v10.Next = unsafe.Pointer(pipeline)
	return append(extensions, vk.KHRRayTracingPipelineExtensionName), append(flags, &pipeline.RayTracingPipeline)
}

func (in *instance) chooseTracing(a *Adapter, offered []vk.ExtensionProperties) {
	ways, _ := allowedTracing() // adapters has checked it
	for _, way := range ways {
		f := newFeatures(false)
		extensions, flags := f.addTracing(way)
		if slices.ContainsFunc(extensions, func(name string) bool { return !hasExtension(offered, name) }) {
			continue
		}
		if in.vk.GetPhysicalDeviceFeatures2(a.handle, &f.v10); !slices.ContainsFunc(flags, func(flag *uint32) bool { return *flag == vk.False }) {
			a.Tracing = way
			break
		}
	}
	if a.Tracing == RayPipeline {
		p := vk.PhysicalDeviceRayTracingPipelinePropertiesKHR{SType: vk.StructureTypePhysicalDeviceRayTracingPipelinePropertiesKHR}
		in.vk.GetPhysicalDeviceProperties2(a.handle, &vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2, Next: unsafe.Pointer(&p)})
		a.groupBytes, a.groupAlignment = p.ShaderGroupHandleSize, max(p.ShaderGroupBaseAlignment, p.ShaderGroupHandleAlignment)
	}
}

// A TracingSpec is the SPIR-V of a ray-tracing pipeline, in which only Generate traces.
type TracingSpec struct{ Generate, Miss, ClosestHit, AnyHit []byte }

// The shader groups of a ray-tracing pipeline are those of generating, missing and hitting.
const shaderGroups = 3

// StartTracing compiles a ray-tracing pipeline in the background, as [Device.StartGraphics] does.
func (d *Device) StartTracing(spec TracingSpec) *Pending {
	return d.start(func(c *vk.Commands) (*Pipeline, error) { return d.newTracing(c, spec) })
}

func (d *Device) newTracing(c *vk.Commands, spec TracingSpec) (p *Pipeline, err error) {
	var stages [4]vk.PipelineShaderStageCreateInfo
	for i, kind := range [...]vk.ShaderStageFlags{vk.ShaderStageRaygenKHR, vk.ShaderStageMissKHR, vk.ShaderStageClosestHitKHR, vk.ShaderStageAnyHitKHR} {
		if stages[i], err = d.shaderStage(c, kind, [...][]byte{spec.Generate, spec.Miss, spec.ClosestHit, spec.AnyHit}[i], nil); err != nil {
			return nil, err
		}
		defer c.DestroyShaderModule(d.handle, stages[i].Module, nil)
	}
	const unused = vk.ShaderUnusedKHR
	var groups [shaderGroups]vk.RayTracingShaderGroupCreateInfoKHR
	for i := range groups {
		groups[i] = vk.RayTracingShaderGroupCreateInfoKHR{
			SType: vk.StructureTypeRayTracingShaderGroupCreateInfoKHR, GeneralShader: uint32(i), ClosestHitShader: unused, AnyHitShader: unused, IntersectionShader: unused,
		}
	}
	hit := &groups[2]
	hit.Type, hit.GeneralShader, hit.ClosestHitShader, hit.AnyHitShader = vk.RayTracingShaderGroupTypeTrianglesHitGroupKHR, unused, 2, 3
	p = &Pipeline{device: d, groups: make([]byte, shaderGroups*d.Adapter.groupBytes)}
	if _, err := c.CreateRayTracingPipelinesKHR(d.handle, 0, d.cache.handle, 1, &vk.RayTracingPipelineCreateInfoKHR{
		SType: vk.StructureTypeRayTracingPipelineCreateInfoKHR, Layout: d.bindings.layout, MaxPipelineRayRecursionDepth: 1,
		StageCount: uint32(len(stages)), Stages: &stages[0], GroupCount: shaderGroups, Groups: &groups[0],
	}, nil, &p.handle); err != nil {
		return nil, err
	}
	if err := c.GetRayTracingShaderGroupHandlesKHR(d.handle, p.handle, 0, shaderGroups, uintptr(len(p.groups)), unsafe.Pointer(&p.groups[0])); err != nil {
		c.DestroyPipeline(d.handle, p.handle, nil)
		return nil, err
	}
	return p, nil
}

// traceRays pushes a pipeline's binding table, and runs it.
func (f *Frame) traceRays(p *Pipeline, width, height int) error {
	size := uint64(f.device.Adapter.groupBytes)
	stride := alignUp(size, uint64(f.device.Adapter.groupAlignment))
	span, table, err := f.Reserve(int((shaderGroups + 1) * stride))
	if err != nil {
		return err
	}
	for i := range uint64(shaderGroups) {
		at := alignUp(span.Address(), uint64(f.device.Adapter.groupAlignment)) + i*stride
		copy(table[at-span.Address():], p.groups[i*size:][:size])
		f.regions[i] = vk.StridedDeviceAddressRegionKHR{DeviceAddress: at, Stride: stride, Size: stride}
	}
	f.vk.CmdTraceRaysKHR(f.commands, &f.regions[0], &f.regions[1], &f.regions[2], &f.regions[3], uint32(width), uint32(height), 1)
	return nil
}
