// Package shader cooks a project's shaders: it compiles each into the engine's
// passes, with the glslang add-on.
//
// The bytes depend on the text of a shader and of what it includes, on the
// engine's GLSL and on the compiler, never on a path. Any number of cooks may run at once.
package shader

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/language"
	"github.com/gibbon-engine/gibbon/internal/spirv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/shaders"
)

// Version rises whenever the same text, engine and compiler cook to other bytes.
const Version = 3

// compilerMemory is what one run of the compiler holds, with room to spare.
const compilerMemory = 48 << 20

// Cooker returns the cooker of shaders.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:    resource.TypeShader,
		Version: Version,
		Tools:   func() string { return "engine " + shaders.Sum() + "; glslang " + compilerVersion() },
		Memory:  func(resource.Value, int64) int64 { return compilerMemory * int64(len(shaders.MaterialPasses)) },
		Cook:    cook,
	}
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	u, err := newUnit(job.Sources)
	if err != nil {
		return nil, err
	}
	compiler, err := addon.Find("glslang", "glslang")
	if err != nil {
		return nil, diag.Errorf("addon.missing", "%w", err)
	}
	dir, err := os.MkdirTemp("", "gibbon-shader-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := u.write(dir); err != nil {
		return nil, err
	}
	passes := u.passes()
	logs, errs := make([]string, len(passes)), make([]error, len(passes))
	job.Parallel(len(passes), func(i int) { logs[i], errs[i] = compile(ctx, compiler, dir, passes[i]) })

	cooked := resource.CookedShader{Declaration: u.Declaration, Engine: shaders.Sum(), Passes: map[string]resource.Array[uint8]{}}
	cooked.Steady = !slices.ContainsFunc(job.Sources, func(s resource.Source) bool { return language.ReadsTime(s.Text) })
	for i, pass := range passes {
		problems := u.explain(logs[i])
		if errs[i] != nil { // The other passes would say the same.
			if failures := diag.Failures(problems); failures != nil {
				return nil, failures
			}
			return nil, diag.Errorf("shader.compiler", "%s failed: %w: %.2000s", compiler, errs[i], logs[i]).Fix("run `gibbon setup glslang`")
		}
		for _, d := range problems {
			if i == 0 && d.File == job.Sources[0].Path { // A stored note cannot hold a path.
				job.Notes = append(job.Notes, d.In(""))
			}
		}
		if cooked.Passes[pass], err = os.ReadFile(filepath.Join(dir, pass+".spv")); err != nil {
			return nil, err
		}
		if err := spirv.Read(cooked.Passes[pass]).Check(); err != nil {
			return nil, diag.Errorf("shader.feature", "%w", err).
				In(job.Sources[0].Path).Fix("use only 32-bit numbers, so no double, no #extension, and at most 16 KiB of shared variables")
		}
	}
	return resource.Pack(&cooked)
}
