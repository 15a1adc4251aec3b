package spirv_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/spirv"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/shaders"
)

func TestEachLimitIsHeldToTheByte(t *testing.T) {
	testenv.UseAddOns(t)
	compiler, err := addon.Find("glslang", "glslang")
	fixture.Check(t, err)
	for text, want := range map[string]string{
		"layout(local_size_x = 16, local_size_y = 8) in; shared vec3 a[1024]; layout(push_constant) uniform P { mat4 m; float f[16]; };": "<nil>",

		"layout(local_size_x = 43, local_size_y = 3) in;":                        "work groups are [43 3 1]",
		"struct S { bool b; vec3 v; }; shared S a[512]; shared float f;":         "take 16388 bytes",
		"layout(push_constant) uniform P { mat4 m; float f[16]; uint more; };":   "take 132 bytes",
		"layout(push_constant) uniform P { layout(offset = 120) double wide; };": "capability 10",
	} {
		source := filepath.Join(t.TempDir(), "a.comp")
		fixture.Check(t, os.WriteFile(source, []byte("#version 460\n"+text+"\nvoid main() {}"), 0o666))
		if out, err := exec.CommandContext(t.Context(), compiler, "--target-env", "vulkan1.3", "-o", source+".spv", source).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		code, err := os.ReadFile(source + ".spv")
		fixture.Check(t, err)
		if got := fmt.Sprint(spirv.Read(code).Check()); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// The validation layer knows only the limits of the device in hand, which are mostly higher.
func TestTheEnginesShadersFitEveryDevice(t *testing.T) {
	const rayQuery, rayTracing = 4472, 4479
	for _, pattern := range []string{"shaders/spirv/*.spv.zst", "render/canvas/shaders/spirv/*.spv", "editor/*/*.spv"} {
		paths, err := filepath.Glob("../../" + pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("nothing is at %s: %v", pattern, err)
		}
		for _, path := range paths {
			code, err := os.ReadFile(path)
			if name, packed := strings.CutSuffix(filepath.Base(path), ".spv.zst"); packed {
				code, err = shaders.SPIRV(name)
			}
			fixture.Check(t, err)
			n := spirv.Read(code)
			if err := n.Check(rayQuery, rayTracing); err != nil || strings.Contains(path, ".comp.") != (n.Group[0] > 0) {
				t.Errorf("%s needs %+v: %v", path, n, err)
			}
			t.Logf("%s: %+v", filepath.Base(path), n)
		}
	}
}
