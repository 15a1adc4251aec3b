package stage

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

func tryLoad(t testing.TB, nodes string) (*Stage, error) {
	b := assettest.New(t)
	b.Paint("red", 255, 0, 0)
	b.Square("square", "red")
	assettest.Add(b, "skin", resource.TypeSkin, resource.Skin{
		Joints: []resource.NodeID{"joint"}, InverseBinds: [][16]float32{{0: 1, 5: 1, 10: 1, 13: -3, 15: 1}},
	})
	b.Scene("figure", `"joint": {"translation": [0, 4, 0]}, "body": {"type": "mesh", "mesh": @square, "skin": @skin, "translation": [50, 0, 0]}`)
	b.Scene("start", nodes)
	assets, types := asset.New(b.Mount(), asset.Options{}), world.NewTypes(resource.NewRegistry())
	t.Cleanup(assets.Close)
	Register(types)
	s := New(world.New(types, assets))
	if _, err := s.world.Load(t.Context(), assettest.Ref("start"), world.LoadOptions{}); err != nil {
		return nil, err
	}
	return s, s.world.Wait(t.Context())
}

func load(t testing.TB, nodes string) *Stage {
	t.Helper()
	s, err := tryLoad(t, nodes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWhereMeshesAreDrawn(t *testing.T) {
	for name, c := range map[string]struct {
		nodes    string
		min, max space.Vec
	}{
		"under a parent": {`"a": {"translation": [5, 0, 0], "scale": [2, 2, 2]}, "b": {"parent": "a", "type": "mesh", "mesh": @square, "translation": [0, 0, 1]}`,
			space.Vec{3, -2, 2}, space.Vec{7, 2, 2}},
		"only at its instances": {`"a": {"type": "mesh", "mesh": @square, "translation": [0, 0, 1], "instances": [[5,0,0, 0,0,0,1, 1,1,1], [9,0,0, 0,0,0,1, 1,3,1]]}`,
			space.Vec{4, -3, 1}, space.Vec{10, 3, 1}},
		"skinned, by its joints in a placed scene": {`"a": {"scene": @figure, "translation": [0, 0, 7]}`,
			space.Vec{-1, 0, 7}, space.Vec{1, 2, 7}},
	} {
		if got := load(t, c.nodes).Bounds(); got != (space.Box{Min: c.min, Max: c.max}) {
			t.Errorf("%s: bounds %v, want %v to %v", name, got, c.min, c.max)
		}
	}
}

func TestBadNodeIsNamed(t *testing.T) {
	_, err := tryLoad(t, `"lamp": {"type": "light", "intensity": "high"}`)
	for _, want := range []string{"test.gpkg", "start.scene.gres", "nodes.lamp.intensity"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}

func TestDefaultCameraShowsAllOfAnyScene(t *testing.T) {
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 0))
		unit := math.Pow(10, rng.Float64()*8-4)
		var nodes []string
		for i := range 1 + rng.IntN(4) {
			sin, cos := math.Sincos(rng.Float64() * 3)
			nodes = append(nodes, fmt.Sprintf(`"n%d": {"type": "mesh", "mesh": @square, "translation": [%g, %g, %g], "rotation": [0, %g, 0, %g], "scale": [%g, %[7]g, 1]}`,
				i, 9*unit*rng.Float64(), 3*unit*rng.Float64(), 9*unit*rng.Float64(), sin, cos, unit))
		}
		s, aspect := load(t, strings.Join(nodes, ",")), 0.5+2*rng.Float32()
		c := s.Camera(aspect)
		var widest float32
		s.points(nil, func(p space.Vec) {
			p = p.Sub(c.Transform.Origin())
			depth := -p.Dot(c.Transform.Axis(2))
			if depth < c.Near {
				t.Errorf("seed %d: a corner is too near", seed)
			}
			half := depth * float32(math.Tan(float64(c.FOV/2)))
			x, y := p.Dot(c.Transform.Axis(0))/half/aspect, p.Dot(c.Transform.Axis(1))/half
			widest = max(widest, x, -x, y, -y)
		})
		if !(widest > 0.7 && widest < 1) {
			t.Errorf("seed %d: the scene reaches %v of the view", seed, widest)
		}
	}
}

func TestTheDefaultCameraLooksPastASeaButNotAWall(t *testing.T) {
	for rotation, near := range map[string]bool{"-0.7071068, 0, 0, 0.7071068": true, "0, 0, 0, 1": false} {
		s := load(t, `"a": {"type": "mesh", "mesh": @square}, "b": {"type": "mesh", "mesh": @square, "scale": [500, 500, 500], "rotation": [`+rotation+`]}`)
		if far := s.Frame(1).Transform.Origin().Length(); far < 20 != near {
			t.Errorf("turned by %s, the camera is %v away", rotation, far)
		}
	}
}

func TestEmptySceneHasACamera(t *testing.T) {
	c := load(t, "").Camera(1)
	if d := c.Transform.Origin().Length(); !(d > 1 && d < 10) {
		t.Errorf("the camera is at %v", c.Transform.Origin())
	}
}

func TestOwnCameraAndLightReplaceTheDefaults(t *testing.T) {
	s := load(t, `"a": {"type": "mesh", "mesh": @square},
		"eye": {"type": "camera", "fov": 1, "exposure": -2, "toneMap": "neutral", "translation": [0, 0, 9]},
		"sun": {"type": "light", "light": "directional", "intensity": 683}`)
	c := s.Camera(1)
	if c.FOV != 1 || c.Exposure != 0.25 || c.ToneMap != render.Neutral || c.Transform.Origin() != (space.Vec{0, 0, 9}) || c.Pivot != (space.Vec{}) {
		t.Errorf("camera %+v", c)
	}
	var snapshot render.Snapshot
	s.AppendTo(&snapshot)
	l := s.Lighting(c.Transform)
	if len(l.Lights) != 0 || len(snapshot.Lights) != 1 || snapshot.Lights[0].Direction != (space.Vec{0, 0, -1}) {
		t.Errorf("default lights %v, own lights %v", l.Lights, snapshot.Lights)
	}
	if white := 683 * l.Exposure / math.Pi; white < 0.9 || white > 1.1 {
		t.Errorf("white under the sun is shown as %v", white)
	}
}

func TestOrbit(t *testing.T) {
	o := Orbit{Camera: render.Camera{FOV: 1, Near: 0.1, Transform: space.Compose(space.Vec{1, 0, 4}, [4]float32{3: 1}, space.Vec{1, 1, 1})}, Pivot: space.Vec{1, 0, 0}}
	o.Turn(math.Pi/2, 0)
	o.Zoom(0.5)
	if o.Transform.Origin().Sub(space.Vec{3, 0, 0}).Length() > 1e-5 {
		t.Errorf("the camera is at %v", o.Transform.Origin())
	}
	o.Turn(0, 10)
	if y := o.Transform.Origin()[1]; y < 1.99 || o.Transform.Axis(1)[1] <= 0 {
		t.Errorf("turned far up, the camera is at height %v with up %v", y, o.Transform.Axis(1))
	}
}

func TestAHiddenCameraIsUsedOnlyIfItSaysSo(t *testing.T) {
	s := load(t, `"a": {"type": "camera", "fov": 1, "hidden": true}, "b": {"type": "camera", "fov": 2, "hidden": true, "evenHidden": true, "order": 1}`)
	if c := s.Camera(1); c.FOV != 2 {
		t.Errorf("camera %+v", c)
	}
}
