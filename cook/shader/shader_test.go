package shader

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/shaders"
)

// sources returns a shader in a folder, and a file that it may include as lib.glsl, as that may itself.
func sources(dir, text, lib string) []resource.Source {
	links := map[string]resource.Link{"lib.glsl": {GUID: resource.GUID{2}}}
	return []resource.Source{
		{GUID: resource.GUID{1}, Path: dir + "/main.glsl", Text: text, Links: links},
		{GUID: resource.GUID{2}, Path: dir + "/lib.glsl", Text: lib, Links: links},
	}
}

// clashing uses names that the engine has before and after the place where a material goes.
const clashing = `#include "lib.glsl"
#include "lib.glsl"
#define ggx 2
struct Sky {
    vec3 color; bool on; Texture map; vec2 uv; int n; float shade; vec4 last;
};
float shade(Sky sky) { return sky.shade * PI * ggx; }
vec3 radiance(Sky sky, Fragment f) { return sky.color * shade(sky) * f.color.rgb * color; }`

const clashingLib = "#include \"lib.glsl\"\nconst float PI = 3, color = 1;"

func TestAShaderNeedNotKnowTheEnginesNamesAndItsPathDoesNotShow(t *testing.T) {
	testenv.UseAddOns(t)
	data, err := cook(t.Context(), &cooker.Job{Sources: sources("content", clashing, clashingLib)})
	fixture.Check(t, err)
	var cooked resource.CookedShader
	_, err = resource.Unpack(data, &cooked)
	if err != nil || len(cooked.Passes) != len(shaders.MaterialPasses) || cooked.Name != "Sky" {
		t.Fatalf("%d passes of %s: %v", len(cooked.Passes), cooked.Name, err)
	}
	moved, err := cook(t.Context(), &cooker.Job{Sources: sources("content/é \"x\"", clashing, clashingLib)})
	if err != nil || !bytes.Equal(data, moved) {
		t.Errorf("a moved shader gave other bytes: %v", err)
	}
}

func TestParametersLieWhereTheCompilerPutsThem(t *testing.T) {
	testenv.UseAddOns(t)
	u, err := newUnit(sources("content", clashing, clashingLib))
	fixture.Check(t, err)
	dir := t.TempDir()
	fixture.Check(t, u.write(dir))
	compiler, err := addon.Find("glslang", "glslang")
	fixture.Check(t, err)
	cmd := exec.CommandContext(t.Context(), compiler, "--target-env", "vulkan1.3", "-o", "named.spv", "cutout.frag")
	cmd.Dir = dir
	fixture.Check(t, cmd.Run())
	const opName, opMemberDecorate, offsetDecoration = 5, 72, 35
	var got, want []string
	names := map[uint32]string{}
	for code := fixture.Read(t, filepath.Join(dir, "named.spv"))[20:]; len(code) > 0; {
		word := func(i int) uint32 { return binary.LittleEndian.Uint32(code[4*i:]) }
		switch op := word(0) & 0xffff; {
		case op == opName:
			names[word(1)], _, _ = strings.Cut(string(code[8:]), "\x00")
		case op == opMemberDecorate && word(3) == offsetDecoration && names[word(1)] == ownPrefix+"Sky":
			got = append(got, fmt.Sprint(word(4)))
		}
		code = code[4*(word(0)>>16):]
	}
	offset := 0
	for _, p := range u.Parameters {
		want, offset = append(want, fmt.Sprint(offset)), offset+p.Size()
	}
	if len(want) != 7 || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the compiler has %v, and we have %v", got, want)
	}
}

func TestErrorsNameTheProjectsFileAndLine(t *testing.T) {
	testenv.UseAddOns(t)
	const head = "struct A {};\n#include \"lib.glsl\"\n"
	for _, c := range []struct{ text, lib, says string }{
		{head + "vec3 effect(A a, Pixel p) {\n  return nothing;\n}", "", "content/main.glsl: line 4: 'nothing': undeclared identifier"},
		{head + "vec3 effect(A a, Pixel p) { return p.color; }", "\n\nfloat PI = vec2(1);", "content/lib.glsl: line 3: "},
		{head + "vec3 effect(A a) { return vec3(0); }", "", "content/main.glsl: line 3: 'effect': no matching overloaded function found (close every brace and #if, and define `vec3 effect(A parameters, Pixel p)`)"},
		{head + "vec3 effect(A a, Pixel p) { return p.color;", "", "content/main.glsl: line 3: "},
		{head + "vec3 effect(A a, Pixel p) { return p.color; }", "#include <lib.glsl>", "content/lib.glsl: line 1: an #include takes"},
		{"#version 450\n" + head + "vec3 effect(A a, Pixel p) {}", "", "content/main.glsl: line 1: the engine gives"},
		{head + "vec3 effect(A a, Pixel p) { return shade(p.color); }", "// shade()\nvec3 shade(vec3 c) { return shade(c); }", "content/main.glsl: line 3: 'shade': Recursion detected"},
		{head + "vec3 effect(A a, Pixel p) { return f(); }", "// g()\nvec3 g();\nvec3 f() { return g(); }", "content/lib.glsl: line 2: 'g': No function definition"},
		{head + "vec3 effect(A a, Pixel p) { return fwidth(p.color); }", "", "content/main.glsl: line 3: 'fwidth' is not available"},
		{head + "vec3 effect(A a, Pixel p) { return vec3(dvec3(p.color) * 0.1lf); }", "", "content/main.glsl: it needs what the renderer does not ask of a device (SPIR-V capability 10)"},
		{head + "vec3 effect(A a, Pixel p) { return tile[3]; }", "shared vec3 tile[1025];", "content/main.glsl: its shared variables take 16400 bytes"},
		{head + "vec3 effect(A a, Pixel p) { return texture(t, p.uv).rgb; }", "\nlayout(binding = 0) uniform sampler2D t;", "content/lib.glsl: line 2: a shader has no uniforms"},
		{head + "void surface(A a, Fragment f,\nSurface s) {}", "", "content/main.glsl: line 4: surface changes what it is given"},
		{head + "void surface(A a, Fragment f, out Surface s) {}", "", "content/main.glsl: line 3: surface changes what it is given"},
		{"struct Surface {};\nvoid surface(inout Surface s) {}", "", "content/main.glsl: Surface is one of the engine's types"},
	} {
		_, err := cook(t.Context(), &cooker.Job{Sources: sources("content", c.text, c.lib)})
		if list := diag.List(err, ""); len(list) == 0 || !strings.HasPrefix(list[0].Error(), c.says) {
			t.Errorf("got %v, want %s", err, c.says)
		}
	}
}

func TestAFaultInAnIncludeIsNotBlamedOnWhatIncludesIt(t *testing.T) {
	testenv.UseAddOns(t)
	const text = "#include \"lib.glsl\"\nstruct A {};\nvoid surface(A a, Fragment f, inout Surface s) {}"
	_, err := cook(t.Context(), &cooker.Job{Sources: sources("content", text, "float f() { return x; }")})
	if list := diag.List(err, ""); len(list) != 1 || list[0].File != "content/lib.glsl" {
		t.Errorf("got %v", list)
	}
}

func TestTheKeyFollowsTheCompilerThatIsFound(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIBBON_HOME", dir)
	t.Setenv("PATH", dir)
	pinned := Cooker().Tools()
	if _, err := cook(t.Context(), &cooker.Job{Sources: sources("content", clashing, clashingLib)}); err == nil || !strings.Contains(err.Error(), "gibbon setup glslang") {
		t.Errorf("without a compiler: %v", err)
	}
	if runtime.GOOS == "windows" {
		t.Skip("the other compiler is a shell script")
	}
	fixture.Check(t, os.WriteFile(filepath.Join(dir, "glslang"), []byte("#!/bin/sh\necho Glslang Version: 11:15.1.0"), 0o777))
	if other := Cooker().Tools(); !strings.HasSuffix(other, "15.1.0") || !strings.HasSuffix(pinned, addon.Version("glslang")) {
		t.Errorf("the tools are %q, and %q with another compiler", pinned, other)
	}
}

// The engine's GLSL and the compiler have versions of their own in the key, so this pins the rest.
func TestWhatTheCompilerIsGivenIsPinnedToTheVersion(t *testing.T) {
	outputs := map[string][]byte{}
	for function := range call {
		u, err := newUnit(sources("content", "#include \"lib.glsl\"\nstruct A { float view; };\nvoid "+function+"(A a) {}", "#define B\nconst int view = 1;"))
		fixture.Check(t, err)
		outputs[function] = []byte(u.files[fileName(0)] + u.files[fileName(1)] + u.files[u.hook()])
	}
	cookertest.Pin(t, Version, outputs)
}
