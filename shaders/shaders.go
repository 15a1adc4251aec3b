// Package shaders holds the engine's GLSL, and embeds the SPIR-V that `go generate`
// compiles from it into the spirv folder. So building Gibbon needs no shader
// compiler. The variables are never written.
//
// records.glsl declares what shaders read from memory; render/records.go is its
// other half. surface.glsl is what materials are written against.
package shaders

import "embed"

//go:generate -command glslang ../.tools/conda/bin/glslang --quiet --target-env vulkan1.3 -g0
//go:generate glslang -o spirv/mesh.vert.spv mesh.vert
//go:generate glslang -o spirv/prepass.frag.spv prepass.frag
//go:generate glslang -o spirv/forward.frag.spv forward.frag
//go:generate glslang -o spirv/cutout.frag.spv cutout.frag
//go:generate glslang -o spirv/id.frag.spv id.frag
//go:generate glslang -o spirv/albedo.comp.spv albedo.comp
//go:generate glslang -o spirv/scatter.comp.spv scatter.comp
//go:generate glslang -o spirv/deform.comp.spv deform.comp
//go:generate glslang -o spirv/cull.comp.spv cull.comp
//go:generate glslang -o spirv/clusters.comp.spv clusters.comp
//go:generate glslang -o spirv/occlusion.comp.spv occlusion.comp
//go:generate glslang -o spirv/visibility.comp.spv visibility.comp
//go:generate glslang -o spirv/resolve.comp.spv resolve.comp
//go:generate glslang -o spirv/tonemap.comp.spv tonemap.comp
//go:generate glslang -o spirv/outline.comp.spv outline.comp
//go:generate glslang -o spirv/debug.comp.spv debug.comp

// Source is the GLSL, against which a project's shaders are compiled.
//
//go:embed *.glsl *.vert *.frag *.comp
var Source embed.FS

// MaterialPasses names the files of Source that are compiled once for each
// material, with a material.glsl of its own.
var MaterialPasses = [...]string{"prepass.frag", "forward.frag", "cutout.frag", "id.frag"}

//go:embed spirv
var compiled embed.FS

// SPIRV returns the compiled form of one of the engine's shaders, such as "mesh.vert".
func SPIRV(name string) ([]byte, error) { return compiled.ReadFile("spirv/" + name + ".spv") }
