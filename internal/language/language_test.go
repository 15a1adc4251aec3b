package language_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/language"
	"github.com/gibbon-engine/gibbon/resource"
)

const script = `class A : B { string s = "class NotThis {"; }
/* class NorThis {} "content/no.scene.gres" */ external shared class Elsewhere;
namespace x::y { namespace z { class C {} } class D { void f() { g('content/a.scene.gres', "content/dir/", """ "}" """); } } }
class E {}`

func TestAScriptDeclaresItsClassesAndMentionsResources(t *testing.T) {
	o := language.AngelScript().Outline(script)
	if got := fmt.Sprint(o.Declares, o.Mentions); got != "[{A  []} {x::y::z::C  []} {x::y::D  []} {E  []}] [{content/a.scene.gres 3}]" {
		t.Error(got)
	}
}

const shader = `#include "a.glsl"
// #include "b.glsl"
struct Helper { mat4 m; };
struct Water {
    vec3 tint;   // Mail me@example.com. @color @default(0.5)
    float speed; /* @range(0.1, 0.3) */
    bool foam;   // @default(true)
    // @default(9) belongs to nothing
    int waves;
    Texture ripples; // @usage(normal)
    vec2 flow; // @default(1.0f, -2e-7)
};
vec3 radiance(const in Water w, Fragment f);
vec3 radiance(const in Water w, Fragment f) { return vec3(0); }`

func TestAShaderDeclaresTheStructThatItsFunctionTakes(t *testing.T) {
	s := language.ParseShader(shader)
	if s.Name != "Water" || s.Kind != resource.ShaderMaterial || s.Function != language.Radiance || len(s.Includes) != 1 || s.Problems != nil {
		t.Fatalf("%+v", s)
	}
	a, err := s.Arguments(resource.Value{})
	want := "0000003f0000003f0000003f" + "cdcccc3d" + "01000000" + "00000000" + "0000000000000000" + "0000803f95bf56b4"
	if got := fmt.Sprintf("%x", a.Data); err != nil || got != want || len(a.Textures) != 1 || a.Textures[0].Offset != 24 {
		t.Errorf("got %s and %v: %v", got, a.Textures, err)
	}
}

func TestABadParameterIsReportedOnItsLineAndKeepsTheRest(t *testing.T) {
	for member, says := range map[string]string{
		"mat4 m;": "cannot be a mat4", "float a, b;": "a type and a name", "float a[2];": "a type and a name", "float a = 1;": "@default",
		"float a; // @initial(1)": "@initial", "float a; // @default(x)": "not a number", "float a; // @default(1e99)": "not a number",
		"vec3 a; // @default(1, 2)": "list of 3", "int a; // @default(0.5)": "whole", "uint a; // @default(-1)": "range",
		"float a; // @default(3) @range(0, 1)": "between", "float a; // @range(2)": "least", "float a; // @color": "colour",
		"Texture a; // @usage(sky)": "usage", "float good;": "two parameters", "float é;": "cannot name", "float a": "semicolon",
	} {
		s := language.ParseShader("struct S {\nfloat good;\n" + member + "\n};\nvec3 effect(S s, Pixel p) {}")
		if len(s.Problems) != 1 || s.Problems[0].Place != "line 3" || !strings.Contains(s.Problems[0].Cause, says) || s.Name != "S" || len(s.Parameters) != 1 {
			t.Errorf("%s gave %v", member, s.Problems)
		}
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(script)
	f.Add(shader)
	f.Fuzz(func(t *testing.T, text string) {
		for _, l := range []resource.Language{language.GLSL(), language.AngelScript()} {
			if l.Rename(text, nil) != text {
				t.Error("renaming nothing changed the text")
			}
			for _, d := range l.Outline(text).Declares {
				if _, err := d.Arguments(resource.Value{}); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
