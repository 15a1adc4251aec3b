package gpu

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A Pipeline is a compiled graphics, compute or ray-tracing program.
type Pipeline struct {
	device *Device
	handle vk.Pipeline
	groups []byte // the handles of a ray-tracing pipeline's shader groups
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
	Vertex, Fragment []byte   // SPIR-V; a pipeline that writes only depth needs no Fragment
	Constants        []uint32 // specialization constants, by id
	Topology         vk.PrimitiveTopology
	Colors           []vk.Format
	Depth            vk.Format // zero for no depth test
	Samples          int
	WriteDepth       bool
	EqualDepth       bool // draws only what an earlier pass left in front
	ClampDepth       bool // flattens what is too near, and does not clip it
	Blend            bool // with premultiplied alpha
}

// shaderStage returns a shader stage, whose module the caller destroys.
func (d *Device) shaderStage(c *vk.Commands, stage vk.ShaderStageFlags, code []byte, constants []uint32) (vk.PipelineShaderStageCreateInfo, error) {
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
	err := c.CreateShaderModule(d.handle, &vk.ShaderModuleCreateInfo{
		SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uintptr(4 * len(words)), Code: unsafe.SliceData(words),
	}, nil, &info.Module)
	return info, err
}

// NewCompute compiles a compute pipeline from SPIR-V.
func (d *Device) NewCompute(code []byte, constants ...uint32) (*Pipeline, error) {
	return d.newCompute(d.vk, code, constants)
}

// StartCompute is NewCompute in the background, as [Device.StartGraphics] is.
func (d *Device) StartCompute(code []byte) *Pending {
	return d.start(func(c *vk.Commands) (*Pipeline, error) { return d.newCompute(c, code, nil) })
}

func (d *Device) newCompute(c *vk.Commands, code []byte, constants []uint32) (*Pipeline, error) {
	stage, err := d.shaderStage(c, vk.ShaderStageCompute, code, constants)
	if err != nil {
		return nil, err
	}
	defer c.DestroyShaderModule(d.handle, stage.Module, nil)
	p := &Pipeline{device: d}
	info := vk.ComputePipelineCreateInfo{SType: vk.StructureTypeComputePipelineCreateInfo, Stage: stage, Layout: d.bindings.layout}
	if _, err := c.CreateComputePipelines(d.handle, d.cache.handle, 1, &info, nil, &p.handle); err != nil {
		return nil, err
	}
	return p, nil
}

// NewGraphics compiles a graphics pipeline.
func (d *Device) NewGraphics(spec GraphicsSpec) (*Pipeline, error) { return d.newGraphics(d.vk, spec) }

// A Pending is a pipeline that another goroutine is compiling.
type Pending struct {
	done     chan struct{}
	pipeline *Pipeline
	err      error
}

// StartGraphics is NewGraphics in the background. Wait for the result before
// closing the device.
func (d *Device) StartGraphics(spec GraphicsSpec) *Pending {
	return d.start(func(c *vk.Commands) (*Pipeline, error) { return d.newGraphics(c, spec) })
}

func (d *Device) start(compile func(*vk.Commands) (*Pipeline, error)) *Pending {
	p, commands := &Pending{done: make(chan struct{})}, *d.vk
	go func() {
		defer close(p.done)
		p.pipeline, p.err = compile(&commands)
	}()
	return p
}

// Ready reports whether Wait would return at once.
func (p *Pending) Ready() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait returns the pipeline, any number of times.
func (p *Pending) Wait() (*Pipeline, error) {
	<-p.done
	return p.pipeline, p.err
}

func (d *Device) newGraphics(c *vk.Commands, spec GraphicsSpec) (*Pipeline, error) {
	var stages []vk.PipelineShaderStageCreateInfo
	for i, code := range [...][]byte{spec.Vertex, spec.Fragment} {
		if code == nil {
			continue
		}
		stage, err := d.shaderStage(c, [...]vk.ShaderStageFlags{vk.ShaderStageVertex, vk.ShaderStageFragment}[i], code, spec.Constants)
		if err != nil {
			return nil, err
		}
		defer c.DestroyShaderModule(d.handle, stage.Module, nil)
		stages = append(stages, stage)
	}
	compare := vk.CompareOpGreaterOrEqual
	if spec.EqualDepth {
		compare = vk.CompareOpEqual
	}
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
		RasterizationState: &vk.PipelineRasterizationStateCreateInfo{SType: vk.StructureTypePipelineRasterizationStateCreateInfo, LineWidth: 1, DepthClampEnable: boolean(spec.ClampDepth)},
		MultisampleState: &vk.PipelineMultisampleStateCreateInfo{
			SType: vk.StructureTypePipelineMultisampleStateCreateInfo, RasterizationSamples: vk.SampleCountFlags(max(spec.Samples, 1)),
		},
		DepthStencilState: &vk.PipelineDepthStencilStateCreateInfo{
			SType:           vk.StructureTypePipelineDepthStencilStateCreateInfo,
			DepthTestEnable: boolean(spec.Depth != 0), DepthWriteEnable: boolean(spec.WriteDepth), DepthCompareOp: compare,
		},
		ColorBlendState: &vk.PipelineColorBlendStateCreateInfo{
			SType: vk.StructureTypePipelineColorBlendStateCreateInfo, AttachmentCount: uint32(len(blends)), Attachments: unsafe.SliceData(blends),
		},
		DynamicState: &vk.PipelineDynamicStateCreateInfo{
			SType: vk.StructureTypePipelineDynamicStateCreateInfo, DynamicStateCount: uint32(len(dynamic)), DynamicStates: &dynamic[0],
		},
	}
	p := &Pipeline{device: d}
	if _, err := c.CreateGraphicsPipelines(d.handle, d.cache.handle, 1, &info, nil, &p.handle); err != nil {
		return nil, err
	}
	return p, nil
}
