package reference_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const paint = "content/paint.material.gres"

// stillLife returns a game that shows Cycles' sunlit scene.
func stillLife(t *testing.T, r *render.Renderer) *game {
	g, model := newGame(t, r), fixture.Must(filepath.Abs("testdata/sun.glb"))
	g.bring(model)
	g.set(mainScene, "nodes.model.scene="+model)
	g.create(resource.TypeMaterial, "paint")
	return g
}

// The picture has both of the shaders that `gibbon new` writes, a material with
// holes that its shadow has too, and an effect that reads distances.
func TestACustomMaterialWithAPostEffect(t *testing.T) {
	g := stillLife(t, newRenderer(t))
	fixture.Check(t, os.CopyFS(g.Abs("content/shaders"), os.DirFS("testdata/shaders")))
	g.create("shader", "rim")
	g.create("effect", "vignette")
	g.create(resource.TypeMaterial, "burning")
	panorama := fixture.Must(filepath.Abs("testdata/sky.hdr"))
	g.bring(panorama)
	g.set(paint, "shader=Rim", "baseColor=0.02 0.02 0.05 1", "shader.parameters.glow=0.3 1.5 3")
	g.set("content/burning.material.gres", "shader=Dissolve", "alphaMode=mask", "doubleSided=true", "baseColor=0.3 0.3 0.3 1")
	g.set(mainScene, "nodes.Icosphere.materials.0.to=content/burning.material.gres", "nodes.Torus.materials.0.to="+paint,
		"nodes.camera.effects=Ink,Vignette", "nodes.sky.type=sky", "nodes.sky.texture="+panorama, "nodes.sky.intensity=0.4")
	g.play()
	as := func(*render.Snapshot, *render.View) {}
	picture := fixture.Must(g.draw(320, 180, as).Capture())
	fixture.Check(t, g.assets.Faults())
	rendertest.Compare(t, "custom", picture)
	if !bytes.Equal(picture.Pix, fixture.Must(g.draw(320, 180, as).Capture()).Pix) {
		t.Error("a second capture differs")
	}
}

const (
	flat = `struct Flat { bool on; Texture map; int steps; Texture unset; vec2 add; };
vec3 radiance(Flat p, Fragment f) {
    return p.on ? sampleTexture(p.map, vec2(0.5)).rgb * sampleTexture(p.unset, f.uv).rgb * p.steps + vec3(p.add, 0) + f.values.xyz * f.age : vec3(0);
}`
	add   = "struct Add { float amount; // @default(1)\n};\nvec3 effect(Add a, Pixel p) { return p.color + a.amount; }"
	scale = "struct Scale { Texture by; // @usage(data)\n};\nvec3 effect(Scale s, Pixel p) { return p.color * sampleTexture(s.by, p.uv).rgb; }"
)

func TestParametersOrderAndReloadsReachThePixels(t *testing.T) {
	g := stillLife(t, newRenderer(t))
	var file bytes.Buffer
	texels := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	texels.Set(0, 0, color.NRGBA{255, 128, 0, 255})
	fixture.Check(t, png.Encode(&file, texels))
	g.write("source/orange.png", file.String())
	g.bring(g.Abs("source/orange.png"))
	g.set("source/orange.png", "compress=false")
	g.write("content/flat.glsl", flat)
	g.write("content/add.glsl", add)
	g.write("content/scale.glsl", scale)
	g.set(paint, "shader=Flat", "shader.parameters.on=true", "shader.parameters.map=source/orange.png", "shader.parameters.steps=2", "shader.parameters.add=1 0")
	g.set(mainScene, "nodes.Plane.materials.0.to="+paint, "nodes.Plane.values=0 0 4 0")
	g.play()
	expect := func(when string, want [3]float64) {
		t.Helper()
		corner := fixture.Must(g.draw(32, 18, plain).CaptureRadiance())[0]
		for c := range want {
			if !(math.Abs(float64(corner[c])-want[c]) < 0.01) {
				t.Fatalf("%s: the floor is %v, and not %v\n%s", when, corner, want, &g.log)
			}
		}
	}
	const asColor, asData = 0.21586, 128.0 / 255
	expect("at first", [3]float64{3, 2 * asColor, 0})
	g.world.Update(0.5)
	expect("half a second old", [3]float64{3, 2 * asColor, 2})

	g.set(mainScene, "nodes.camera.effects=Add,Scale", "nodes.camera.effects.1.parameters.by=source/orange.png")
	g.reload()
	expect("with effects", [3]float64{4, (2*asColor + 1) * asData, 0})
	effects := world.Get[stage.Camera](g.stage.Eye()).Effects
	effects[0], effects[1] = effects[1], effects[0]
	expect("with the game swapping them", [3]float64{4, 2*asColor*asData + 1, 1})
	fixture.Check(t, g.assets.Faults())

	g.write("content/flat.glsl", strings.Replace(flat, "p.steps", "p.stairs", 1))
	g.write("content/add.glsl", "struct Ad")
	g.reload()
	expect("with bad saves", [3]float64{4, 2*asColor*asData + 1, 1})
	if said := fmt.Sprint(g.assets.Faults()); !strings.Contains(said, "content/flat.glsl: line 3: 'stairs'") {
		t.Errorf("the bad save gave %q", said)
	}
	g.write("content/flat.glsl", strings.Replace(flat, "Texture map;", "float first; Texture map; // @usage(data)\n", 1))
	g.write("content/add.glsl", strings.Replace(add, "(1)", "(3)", 1))
	g.reload()
	expect("with good ones", [3]float64{6, 2*asData*asData + 3, 3})
	fixture.Check(t, g.assets.Faults())
}

func TestAGameThatStartsWithABadShaderRecovers(t *testing.T) {
	g := stillLife(t, newRenderer(t))
	const green = "struct Green {};\nvec4 radiance(Green g, Fragment f) { return vec4(0, 1, 0, 1); }"
	g.write("content/green.glsl", green+"}")
	g.set(paint, "shader=Green")
	g.set(mainScene, "nodes.Plane.materials.0.to="+paint)
	g.play()
	for _, want := range [][3]float32{{1, 0, 1}, {0, 1, 0}} {
		if got := fixture.Must(g.draw(32, 18, plain).CaptureRadiance())[0]; got != want {
			t.Errorf("the floor is %v, and not %v", got, want)
		}
		g.write("content/green.glsl", green)
		g.reload()
	}
}

func TestAMissingShaderIsReportedByItsName(t *testing.T) {
	g := stillLife(t, newRenderer(t))
	g.create("shader", "rim")
	g.set(paint, "shader=Rim")
	g.set(mainScene, "nodes.Plane.materials.0.to="+paint)
	fixture.Check(t, os.Remove(g.Abs("content/rim.glsl")))
	g.play()
	if said := fmt.Sprint(g.assets.Faults()); !strings.Contains(said, "the shader Rim, which no file declares") {
		t.Errorf("got %q", said)
	}
}

func TestAShadersHolesAreRedrawnOnlyIfTheyCanHaveChanged(t *testing.T) {
	g := stillLife(t, newRenderer(t))
	g.write("content/edge.glsl", "float edge(Fragment f) { return 0; } // not by the time")
	g.write("content/cut.glsl", "#include \"edge.glsl\"\nstruct Cut {};\n"+
		"void surface(Cut c, Fragment f, inout Surface s) { s.alpha = step(edge(f) + f.values.x, f.position.y); }")
	g.set(paint, "shader=Cut", "alphaMode=mask")
	g.set(mainScene, "nodes.Cube.materials.0.to="+paint)
	g.play()
	viewport := g.draw(32, 18, plain)
	redraws := func() bool {
		g.world.Update(0.1)
		g.draw(1, 1, func(s *render.Snapshot, v *render.View) { plain(s, v); v.Viewport = viewport })
		fixture.Check(t, g.renderer.Finish())
		for _, pass := range g.renderer.Times().Passes {
			if pass.Name == "shadow" {
				return true
			}
		}
		return false
	}
	if redraws(); redraws() {
		t.Error("a still frame drew shadows")
	}
	for n, m := range world.Each[stage.Mesh](g.world) {
		if n.Name() == "Cube" {
			m.Values[0] = 0.5
			world.Changed[stage.Mesh](n)
		}
	}
	if !redraws() || redraws() {
		t.Error("new values did not draw shadows just once")
	}
	g.write("content/edge.glsl", "float edge(Fragment f) { return f.age; }")
	g.reload()
	if redraws(); !redraws() {
		t.Error("holes that follow the time kept their shadow")
	}
	fixture.Check(t, g.assets.Faults())
}
