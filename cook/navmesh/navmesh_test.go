package navmesh

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/internal/navmesh/navtest"
	"github.com/gibbon-engine/gibbon/internal/standing"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// The inputs, in order of guid. The hut is a scene with a cube, which is from 0 to 1, and the hills are 14 wide.
var names = []string{"LEVEL", "HUT", "CUBE", "HILLS", "GONE"}

func parse(t *testing.T, text string) resource.Value {
	t.Helper()
	for i, name := range names {
		text = strings.ReplaceAll(text, name, fmt.Sprintf(`{"$ref": "%s"}`, resource.GUID{byte(i + 1)}))
	}
	v, err := resource.ParseValue([]byte(text))
	fixture.Check(t, err)
	return v
}

// bake cooks a level with a floor from -10 to 10.
func bake(t *testing.T, properties, nodes string) (*resource.CookedNavMesh, *cooker.Job, []byte) {
	t.Helper()
	job := &cooker.Job{Properties: parse(t, `{"level": LEVEL`+properties+`}`), Spread: cookertest.Backward}
	add := func(in cooker.Input) {
		in.GUID = resource.GUID{byte(len(job.Inputs) + 1)}
		job.Inputs = append(job.Inputs, in)
	}
	add(cooker.Input{Type: resource.TypeScene, Properties: parse(t, `{"nodes": {"floor": {"type": "mesh", "mesh": CUBE, "translation": [-10, -1, -10],
		"scale": [20, 1, 20], "components": {"collider": {"shape": "mesh"}}}, `+nodes+`}}`)})
	add(cooker.Input{Type: resource.TypeScene, Properties: parse(t, `{"nodes": {"cube": {"type": "mesh", "mesh": CUBE}}}`)})
	hills := navtest.Terrain(14, func(x, z float64) float64 { return float64(int(x*z)%7) / 16 })
	for _, s := range []navmesh.Shape{navtest.Box(0, 0, 0, 1, 1, 1), hills} {
		payload, err := resource.Pack(&resource.Geometry{Primitives: []resource.Primitive{{Topology: resource.Triangles, Positions: s.Positions, Indices: s.Indices}}})
		fixture.Check(t, err)
		add(cooker.Input{Type: resource.TypeMesh, Payload: payload})
	}
	data, err := cook(t.Context(), job)
	fixture.Check(t, err)
	mesh := new(resource.CookedNavMesh)
	_, err = resource.Unpack(data, mesh)
	fixture.Check(t, err)
	return mesh, job, data
}

// heights returns those of a mesh over a point.
func heights(m *resource.CookedNavMesh, x, z float32) string {
	var list []float64
	for t := range slices.Chunk(m.Indices, 3) {
		inside := true
		for i := range 3 {
			a, b := m.Positions[3*t[i]:], m.Positions[3*t[(i+1)%3]:]
			inside = inside && (b[2]-a[2])*(x-a[0]) > (b[0]-a[0])*(z-a[2])
		}
		if inside {
			list = append(list, math.Round(float64(m.Positions[3*t[0]+1])))
		}
	}
	slices.Sort(list)
	return strings.Trim(fmt.Sprint(list), "[]")
}

func TestWhatStandsStillIsBaked(t *testing.T) {
	const (
		block = `"translation": [2, 0, 2], "scale": [3, 3, 3]`
		hut   = `"a": {"scene": HUT, ` + block
		box   = `"a": {"type": "collider", "center": [0.5, 0.5, 0.5], ` + block
	)
	for _, c := range []struct{ from, nodes, want string }{
		{"all", hut + `}`, "3"},
		{"meshes", hut + `}`, "3"},
		{"colliders", hut + `}`, "0"},
		{"all", hut + `}, "a/cube": {"removed": true}`, "0"},
		{"all", hut + `}, "a/cube": {"translation": [0, 1, 0]}`, "0 6"},
		{"all", hut + `, "hidden": true}`, "0"},
		{"all", hut + `, "hidden": true, "components": {"collider": {"shape": "mesh"}}}`, "3"},
		{"colliders", hut + `, "components": {"collider": {"shape": "convex", "center": [0, 1, 0]}}}`, "0 6"},
		{"all", hut + `, "components": {"navsurface": {}}}`, "0"},
		{"all", hut + `, "components": {"navsurface": {"bake": "obstacle"}}}`, ""},
		{"all", hut + `, "components": {"animator": {}}}`, "0"},
		{"all", hut + `, "components": {"animator": {}, "navsurface": {"bake": "ground"}}}`, "3"},
		{"all", hut + `, "components": {"tweens": {"list": [{"to": [1, 0, 0]}]}}}`, "0"},
		{"all", hut + `, "components": {"tweens": {"list": [{"property": "light.intensity", "to": [1]}]}}}`, "3"},
		{"all", hut + `, "type": "agent"}`, "0"},
		{"all", hut + `}, "root": {"components": {"animator": {}}, "translation": [50, 0, 0]}`, "3"},
		{"all", box + `}`, "3"},
		{"meshes", box + `}`, "0"},
		{"all", box + `, "components": {"static-body": {}}}`, "3"},
		{"all", box + `, "components": {"trigger": {}}}`, "0"},
		{"all", box + `, "parent": "b"}, "b": {"type": "dynamic-body"}`, "0"},
		{"all", `"a": {"type": "collider", "shape": "convex", "mesh": CUBE, ` + block + `}`, "3"},
		{"all", `"a": {"type": "mesh", "mesh": CUBE, "instances": [[-9, 0, 0, 0, 0, 0, 1, 1, 1, 1], [5, 0, 5, 0, 1, 0, 0, 3, 4, 3]]}`, "4"},
		{"all", `"a": {"type": "mesh", "mesh": CUBE, "matrix": [-3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 3, 0, 5, 0, 2, 1]}`, "5"},
	} {
		m, job, _ := bake(t, `, "from": "`+c.from+`"`, c.nodes)
		if got := heights(m, 3.41, 3.73); got != c.want || job.Notes != nil {
			t.Errorf("from %s of %s: the ground is at %q, want %q; %v", c.from, c.nodes, got, c.want, job.Notes)
		}
	}
}

func TestWarnings(t *testing.T) {
	for nodes, want := range map[string]string{
		`"a": {"type": "mesh", "mesh": GONE}, "b": {"scene": GONE}`: "navmesh.missing navmesh.missing",
		`"root": {"components": {"navsurface": {}}}`:                "navmesh.empty",
		`"root": {"scale": [2, 2, 2]}`:                              "navmesh.scale",
	} {
		if _, job, _ := bake(t, "", nodes); cookertest.Codes(job.Notes) != want {
			t.Errorf("%s: got %v", nodes, job.Notes)
		}
	}
}

func TestTransformsAreTheRenderers(t *testing.T) {
	q := space.FromEuler(space.Vec{0.3, -1.1, 2})
	got, want := standing.Compose([3]float32{1, 2, 3}, q, [3]float32{2, -3, 4}), space.Compose(space.Vec{1, 2, 3}, q, space.Vec{2, -3, 4})
	got, want = got.Times(got), want.Mul(want)
	for i := range 12 {
		if math.Abs(got[i/4][i%4]-float64(want[i/4][i%4])) > 1e-4 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestTheOutputIsPinnedToTheVersion(t *testing.T) {
	const nodes = `"a": {"type": "mesh", "mesh": HILLS, "translation": [-3, -0.3, -4], "rotation": [0.1, 0.3, 0.05, 0.95]},
		"b": {"type": "collider", "shape": "capsule", "translation": [-6, 1, 3]},
		"c": {"scene": HUT, "translation": [-7, 0, -7], "scale": [3, 2, 4], "rotation": [0, 0.38, 0, 0.92], "components": {"collider": {"shape": "convex"}}}`
	_, _, usual := bake(t, "", nodes)
	_, _, small := bake(t, `, "radius": 0.17, "height": 0.6, "step": 0.1, "cell": 0.07, "detail": 0.05, "slope": 0.5`, nodes)
	cookertest.Pin(t, Cooker().Version, map[string][]byte{"usual": usual, "small": small})
}
