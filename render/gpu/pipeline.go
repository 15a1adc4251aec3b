package gpu

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Pipeline is a compiled graphics or compute program.
type Pipeline struct {
	device *Device
	handle vk.Pipeline
}

// Destroy releases the pipeline, if it is not nil.
func (p *Pipeline) Destroy() {
	if p != nil {
		p.device.Retire(func() { p.device.vk.DestroyPipeline(p.device.handle, p.handle, nil) })
	}
}

// A GraphicsSpec describes a graphics pipeline. It has no vertex inputs, since
// shaders fetch their own, and its depth is reversed: greater is nearer.
type GraphicsSpec struct {
	Vertex, Fragment []byte   // SPIR-V
	Constants        []uint32 // specialization constants, by id
	Topology         vk.PrimitiveTopology
	Colors           []vk.Format
	Depth            vk.Format
	Samples          int
	WriteDepth       bool
	Blend            bool // with premultiplied alpha
}

// shaderStage returns a shader stage, whose module the caller destroys.
func (d *Device) shaderStage(stage vk.ShaderStageFlags, code []byte, constants []uint32) (vk.PipelineShaderStageCreateInfo, error) {
	info := vk.PipelineShaderStageCreateInfo{SType: vk.StructureTypePipelineShaderStageCreateInfo, Stage: stage, Name: dynlib.CString("main")}
	if len(constants) > 0 {
		entries := make([]vk.SpecializationMapEntry, len(constants))
		for i := range uint32(len(entries)) {
			entries[i] = vk.SpecializationMapEntry{ConstantID: i, Offset: 4 * i, Size: 4}
		}
		info.SpecializationInfo = &vk.SpecializationInfo{
			MapEntryCount: uint32(len(entries)), MapEntries: &entries[0], DataSize: uintptr(4 * len(constants)), Data: unsafe.Pointer(&constants[0]),
		}
	}
	words := make([]uint32, len(code)/4) // embedded bytes have no alignment
	copy(Bytes(words), code)
	err := d.vk.CreateShaderModule(d.handle, &vk.ShaderModuleCreateInfo{
		SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uintptr(4 * len(words)), Code: unsafe.SliceData(words),
	}, nil, &info.Module)
	return info, err
}

// NewCompute compiles a compute pipeline from SPIR-V.
func (d *Device) NewCompute(code []byte, constants ...uint32) (*Pipeline, error) {
	stage, err := d.shaderStage(vk.ShaderStageCompute, code, constants)
	if err != nil {
		return nil, err
	}
	defer d.vk.DestroyShaderModule(d.handle, stage.Module, nil)
	p := &Pipeline{device: d}
	info := vk.ComputePipelineCreateInfo{SType: vk.StructureTypeComputePipelineCreateInfo, Stage: stage, Layout: d.bindings.layout}
	if _, err := d.vk.CreateComputePipelines(d.handle, 0, 1, &info, nil, &p.handle); err != nil {
		return nil, err
	}
	return p, nil
}

// NewGraphics compiles a graphics pipeline.
func (d *Device) NewGraphics(spec GraphicsSpec) (*Pipeline, error) {
	vertex, err := d.shaderStage(vk.ShaderStageVertex, spec.Vertex, spec.Constants)
	if err != nil {
		return nil, err
	}
	defer d.vk.DestroyShaderModule(d.handle, vertex.Module, nil)
	fragment, err := d.shaderStage(vk.ShaderStageFragment, spec.Fragment, spec.Constants)
	if err != nil {
		return nil, err
	}
	defer d.vk.DestroyShaderModule(d.handle, fragment.Module, nil)

	stages := [...]vk.PipelineShaderStageCreateInfo{vertex, fragment}
	dynamic := [...]vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor, vk.DynamicStateCullMode, vk.DynamicStateFrontFace}
	blends := make([]vk.PipelineColorBlendAttachmentState, len(spec.Colors))
	for i := range blends {
		blends[i] = vk.PipelineColorBlendAttachmentState{
			BlendEnable:         boolean(spec.Blend),
			SrcColorBlendFactor: vk.BlendFactorOne, DstColorBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
			SrcAlphaBlendFactor: vk.BlendFactorOne, DstAlphaBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
			ColorWriteMask: vk.ColorComponentR | vk.ColorComponentG | vk.ColorComponentB | vk.ColorComponentA,
		}
	}
	info := vk.GraphicsPipelineCreateInfo{
		SType: vk.StructureTypeGraphicsPipelineCreateInfo, Layout: d.bindings.layout, StageCount: uint32(len(stages)), Stages: &stages[0],
		Next: unsafe.Pointer(&vk.PipelineRenderingCreateInfo{
			SType:                vk.StructureTypePipelineRenderingCreateInfo,
			ColorAttachmentCount: uint32(len(spec.Colors)), ColorAttachmentFormats: unsafe.SliceData(spec.Colors), DepthAttachmentFormat: spec.Depth,
		}),
		VertexInputState:   &vk.PipelineVertexInputStateCreateInfo{SType: vk.StructureTypePipelineVertexInputStateCreateInfo},
		InputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{SType: vk.StructureTypePipelineInputAssemblyStateCreateInfo, Topology: spec.Topology},
		ViewportState:      &vk.PipelineViewportStateCreateInfo{SType: vk.StructureTypePipelineViewportStateCreateInfo, ViewportCount: 1, ScissorCount: 1},
		RasterizationState: &vk.PipelineRasterizationStateCreateInfo{SType: vk.StructureTypePipelineRasterizationStateCreateInfo, LineWidth: 1},
		MultisampleState: &vk.PipelineMultisampleStateCreateInfo{
			SType: vk.StructureTypePipelineMultisampleStateCreateInfo, RasterizationSamples: vk.SampleCountFlags(max(spec.Samples, 1)),
		},
		DepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			SType:           vk.StructureTypePipelineDepthStencilStateCreateInfo,
			DepthTestEnable: vk.True, DepthWriteEnable: boolean(spec.WriteDepth), DepthCompareOp: vk.CompareOpGreaterOrEqual,
		},
		ColorBlendState: &vk.PipelineColorBlendStateCreateInfo{
			SType: vk.StructureTypePipelineColorBlendStateCreateInfo, AttachmentCount: uint32(len(blends)), Attachments: unsafe.SliceData(blends),
		},
		DynamicState: &vk.PipelineDynamicStateCreateInfo{
			SType: vk.StructureTypePipelineDynamicStateCreateInfo, DynamicStateCount: uint32(len(dynamic)), DynamicStates: &dynamic[0],
		},
	}
	p := &Pipeline{device: d}
	if _, err := d.vk.CreateGraphicsPipelines(d.handle, 0, 1, &info, nil, &p.handle); err != nil {
		return nil, err
	}
	return p, nil
}
