// Package shaders holds the engine's GLSL, and embeds the SPIR-V that `go generate`
// compiles from it into the spirv folder. So building Gibbon needs no shader
// compiler. The variables are never written.
//
// records.glsl declares what shaders read from memory; render/records.go is its
// other half. surface.glsl is what materials are written against.
package shaders

import (
	"embed"
	"sync"

	"github.com/klauspost/compress/zstd"
)

//go:generate -command glslang go run ./generate
//go:generate glslang -o spirv/mesh.vert.spv.zst mesh.vert
//go:generate glslang -o spirv/prepass.frag.spv.zst prepass.frag
//go:generate glslang -o spirv/forward.frag.spv.zst forward.frag
//go:generate glslang -o spirv/cutout.frag.spv.zst cutout.frag
//go:generate glslang -o spirv/id.frag.spv.zst id.frag
//go:generate glslang -o spirv/albedo.comp.spv.zst albedo.comp
//go:generate glslang -o spirv/scatter.comp.spv.zst scatter.comp
//go:generate glslang -o spirv/deform.comp.spv.zst deform.comp
//go:generate glslang -o spirv/cull.comp.spv.zst cull.comp
//go:generate glslang -o spirv/clusters.comp.spv.zst clusters.comp
//go:generate glslang -o spirv/occlusion.comp.spv.zst occlusion.comp
//go:generate glslang -o spirv/visibility.comp.spv.zst visibility.comp
//go:generate glslang -o spirv/resolve.comp.spv.zst resolve.comp
//go:generate glslang -o spirv/tonemap.comp.spv.zst tonemap.comp
//go:generate glslang -o spirv/outline.comp.spv.zst outline.comp
//go:generate glslang -o spirv/debug.comp.spv.zst debug.comp
//go:generate glslang -o spirv/indirect.comp.spv.zst indirect.comp
//go:generate glslang -o spirv/positions.comp.spv.zst positions.comp
//go:generate glslang -o spirv/instances.comp.spv.zst instances.comp
//go:generate glslang -o spirv/slabs.comp.spv.zst slabs.comp
//go:generate glslang -o spirv/probeclear.comp.spv.zst probeclear.comp
//go:generate glslang -o spirv/probeblend.comp.spv.zst probeblend.comp
//go:generate glslang -o spirv/reflecthistory.comp.spv.zst reflecthistory.comp
//go:generate glslang -o spirv/reflectblur.comp.spv.zst reflectblur.comp
//go:generate glslang -o spirv/ray.rmiss.spv.zst ray.rmiss
//go:generate glslang -o spirv/ray.rchit.spv.zst ray.rchit
//go:generate glslang -o spirv/ray.rahit.spv.zst ray.rahit

// What traces rays is compiled twice: for ray queries, and for a ray-tracing pipeline.
//go:generate glslang -o spirv/proberays.comp.spv.zst proberays.comp
//go:generate glslang -o spirv/proberays.rgen.spv.zst -S rgen -DRAY_PIPELINE proberays.comp
//go:generate glslang -o spirv/reflect.comp.spv.zst reflect.comp
//go:generate glslang -o spirv/reflect.rgen.spv.zst -S rgen -DRAY_PIPELINE reflect.comp

//go:generate go run ./generate -version version.go

// Source is the GLSL, against which a project's shaders are compiled.
//
//go:embed *.glsl *.vert *.frag *.comp
var Source embed.FS

// MaterialPasses names the files of Source that are compiled once for each
// material, with a material.glsl of its own.
var MaterialPasses = [...]string{"prepass.frag", "forward.frag", "cutout.frag", "id.frag"}

//go:embed spirv
var compiled embed.FS

var decoder = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)) })

// SPIRV returns the compiled form of one of the engine's shaders, such as "mesh.vert".
func SPIRV(name string) ([]byte, error) {
	packed, err := compiled.ReadFile("spirv/" + name + ".spv.zst")
	if err != nil {
		return nil, err
	}
	d, err := decoder()
	if err != nil {
		return nil, err
	}
	return d.DecodeAll(packed, nil)
}
