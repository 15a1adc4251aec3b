// Package shaders holds the engine's GLSL, and embeds the SPIR-V that `go generate`
// compiles from it into the spirv folder. So building Gibbon needs no shader
// compiler. The variables are never written.
//
// records.glsl declares what shaders read from memory; render/records.go is its
// other half.
package shaders

import _ "embed" // for the SPIR-V

//go:generate -command glslang ../.tools/conda/bin/glslang --quiet --target-env vulkan1.3 -g0
//go:generate glslang -o spirv/mesh.vert.spv mesh.vert
//go:generate glslang -o spirv/forward.frag.spv forward.frag
//go:generate glslang -o spirv/sky.vert.spv sky.vert
//go:generate glslang -o spirv/sky.frag.spv sky.frag
//go:generate glslang -o spirv/tonemap.comp.spv tonemap.comp

// The compiled shaders.
var (
	//go:embed spirv/mesh.vert.spv
	MeshVertex []byte
	//go:embed spirv/forward.frag.spv
	ForwardFragment []byte
	//go:embed spirv/sky.vert.spv
	SkyVertex []byte
	//go:embed spirv/sky.frag.spv
	SkyFragment []byte
	//go:embed spirv/tonemap.comp.spv
	Tonemap []byte
)
