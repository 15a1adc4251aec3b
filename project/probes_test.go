package project_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	mainProbes = "content/main.probes.gres"
	paint      = "content/paint.material.gres"
)

func (g *game) lit(ref string) *project.LitScene {
	s := g.state()
	e, err := s.Resolve("", ref)
	fixture.Check(g.t, err)
	lit, err := s.LitScene(e)
	fixture.Check(g.t, err)
	return lit
}

// saving stores one dark probe as a scene's light.
func (g *game) saving(lit *project.LitScene) operation {
	return func(s *project.Session) (*project.Changes, error) {
		return s.SaveProbes(g.t.Context(), lit, &resource.ProbeField{
			ProbeGrid: resource.ProbeGrid{Spacing: 1, Count: [3]int32{1, 1, 1}}, Exposure: 1,
			Irradiance: make([]uint16, resource.IrradianceHalves), Distances: make([]uint16, resource.DistanceHalves), Places: make([]uint16, resource.PlaceHalves),
		}, 1)
	}
}

func (g *game) staleScenes() (paths []string) {
	for _, d := range g.check() {
		if d.Code == "probes.stale" {
			paths = append(paths, d.File)
		}
	}
	return paths
}

// harbour returns a project whose main scene is baked.
func harbour(t *testing.T) *game {
	g := shipyard(t)
	g.write("source/sky.png", fixture.PNG(2))
	g.write("source/spare.png", fixture.PNG(3))
	g.sync()
	g.do(g.create("material", "paint"))
	g.do(g.create("material", "unused"))
	mesh := "content/ship/Mast.mesh.gres"
	g.do(g.set(mainScene, "nodes.bounce.type=indirect", "nodes.ship.scene=source/ship.gltf", "nodes.eye.type=camera",
		"nodes.sky.type=sky", "nodes.sky.texture=source/sky.png", "nodes.lamp.type=light", "nodes.sun.type=light", "nodes.sun.light=directional",
		"nodes.post.type=mesh", "nodes.post.mesh="+mesh, `nodes.post.materials=[{"to": {"$ref": "`+g.header(paint).GUID.String()+`"}}]`,
		"nodes.crate.type=mesh", "nodes.crate.mesh="+mesh, "nodes.crate.components."+resource.NodeDynamicBody+"={}",
		"nodes.ghost.type=mesh", "nodes.ghost.mesh="+mesh, "nodes.ghost.hidden=true"))
	g.do(g.saving(g.lit(mainScene)))
	g.sound()
	return g
}

func TestProbesAreStaleExactlyWhenTheLightChanges(t *testing.T) {
	baked := harbour(t)
	set := func(text string) func(*game) {
		ref, assignments, _ := strings.Cut(text, ": ")
		return func(g *game) { g.do(g.set(strings.Replace(ref, "MAIN", mainScene, 1), strings.Fields(assignments)...)) }
	}
	export := func(name string, data []byte) func(*game) {
		return func(g *game) { g.write(name, data); g.sync() }
	}
	moved, reshaped, renamed := mast, sail, sail
	moved.At, reshaped.Shape, renamed.Name = 9, 7, "Jib"
	stale := map[string]func(*game){
		"a model's node moves": export("source/ship.gltf", fixture.GLTF(hull, moved, sail)),
		"a mesh changes":       export("source/ship.gltf", fixture.GLTF(hull, mast, reshaped)),
		"a texture changes":    export("source/wood.png", fixture.PNG(5)),
		"the sky's image does": export("source/sky.png", fixture.PNG(5)),
	}
	for _, text := range []string{
		"MAIN: nodes.post.translation=[0,0.01,0]", "MAIN: nodes.ship.scale=[2,2,2]", "MAIN: nodes.post.hidden=true", "MAIN: nodes.ghost.hidden=false",
		"MAIN: nodes.lamp.intensity=2", "MAIN: nodes.lamp.translation=[1,0,0]", "MAIN: nodes.sun.rotation=[0,1,0,0]", "MAIN: nodes.sky.rotation=[0,1,0,0]",
		"MAIN: nodes.sky.intensity=2", "MAIN: nodes.bounce.spacing=2", "MAIN: nodes.bounce.size=[4,4,4]", "MAIN: nodes.post.shadow=false",
		"MAIN: nodes.post.components.probesurface.bake=ignore", "MAIN: nodes.crate.components.probesurface.bake=still",
		paint + ": baseColor=[1,0,0,1]", paint + ": emissive=[1,0,0]", "source/wood.png: maxSize=1", "MAIN: nodes.lamp.range=1",
	} {
		stale[text] = set(text)
	}
	fresh := map[string]func(*game){
		"a model's nodes are reordered": export("source/ship.gltf", fixture.GLTF(sail, hull, mast)),
		"one is renamed":                export("source/ship.gltf", fixture.GLTF(hull, mast, renamed)),
		"an unused image changes":       export("source/spare.png", fixture.PNG(5)),
		"a material is moved":           func(g *game) { g.do(g.mv(paint, "content/old.material.gres")) },
		"an equal material stands in": func(g *game) {
			g.do(g.set(mainScene, "nodes.post.materials.0.to=content/unused.material.gres"))
		},
	}
	for _, text := range []string{
		"MAIN: nodes.post.name=Pole", "MAIN: nodes.eye.translation=[1,2,3] nodes.eye.fov=1 nodes.eye.exposure=1", "MAIN: nodes.crate.translation=[1,0,0]",
		"MAIN: nodes.ghost.translation=[1,0,0]", "MAIN: nodes.marker.name=Spawn", "MAIN: nodes.root.translation=[5,0,0]", "MAIN: nodes.lamp.rotation=[0,1,0,0]",
		"MAIN: nodes.sun.translation=[0,9,0] nodes.sky.translation=[0,9,0] nodes.bounce.translation=[0,9,0]", "MAIN: nodes.lamp.outerCone=0.1",
		"MAIN: nodes.bounce.live=false nodes.bounce.reflections=0", "MAIN: nodes.post.components.collider={}",
		"content/unused.material.gres: baseColor=[1,0,0,1]", "source/wood.png: compress=false", "source/wood.png: maxSize=4096", "MAIN: nodes.sun.range=50",
	} {
		fresh[text] = set(text)
	}
	for want, cases := range map[bool]map[string]func(*game){true: stale, false: fresh} {
		for name, change := range cases {
			g := baked.clone()
			if change(g); slices.Contains(g.staleScenes(), mainScene) != want {
				t.Errorf("%s: stale is %v", name, !want)
			}
		}
	}
}

func TestABakeReplacesOnlyItsOwnProbes(t *testing.T) {
	g := harbour(t)
	first, lit := g.header(mainProbes).GUID, g.lit(mainScene)
	g.do(g.set(mainScene, "nodes.lamp.intensity=2"))
	g.refuse(g.saving(lit), "project.changed")
	equal(t, len(g.do(g.saving(g.lit(mainScene))).Added), 0)
	equal(t, g.header(mainProbes).GUID, first)

	// A copy, and a scene that places the first, share its probes until their light differs.
	const copied, outer = "content/copy.scene.gres", "content/outer.scene.gres"
	g.do(g.cp(mainScene, copied))
	g.do(g.create("scene", "outer"))
	g.do(g.set(outer, "nodes.inner.scene="+mainScene))
	sameList(t, g.staleScenes())
	g.do(g.set(copied, "nodes.lamp.intensity=3"))
	g.do(g.set(outer, "nodes.torch.type=light"))
	sameList(t, g.staleScenes(), copied, outer)
	before := g.read(mainProbes)
	g.do(g.saving(g.lit(copied)))
	g.do(g.saving(g.lit(outer)))
	fixture.Check(t, diag.Failures(g.check()))
	equal(t, string(g.read(mainProbes)), string(before))
	if !slices.Contains(g.needs(outer), "content/outer.probes.gres") || slices.Contains(g.needs(copied), mainProbes) {
		t.Errorf("they need %v and %v", g.needs(outer), g.needs(copied))
	}
}
