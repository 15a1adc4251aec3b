package anim_test

import (
	"cmp"
	"encoding/json"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/anim"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// cooked imports a model of the corpus, and returns its scene and a mount that has it.
func cooked(tb testing.TB, file string) (vfs.Mount, resource.Ref) {
	p, err := project.Init(tb.TempDir(), project.Options{Disk: disktest.Quick{}}, project.InitOptions{})
	fixture.Check(tb, err)
	s, err := p.Lock(tb.Context())
	fixture.Check(tb, err)
	defer s.Close()
	_, err = s.Import(tb.Context(), project.ImportOptions{Paths: []string{file}})
	fixture.Check(tb, err)
	scene, err := s.Resolve("", filepath.Base(file))
	fixture.Check(tb, err)
	mount, err := cook.Mount(tb.Context(), s.State, cook.Options{Cache: cache.New(tb.TempDir())})
	fixture.Check(tb, err)
	return mount, resource.Ref{GUID: scene.GUID}
}

type pose struct {
	Clips []string
	Time  float32
	Nodes []posedNode
}

type posedNode struct {
	Name    string
	Depth   int
	Matrix  [16]float32
	Weights []float32
}

// The poses come through import and cook, which drops keys, so they may differ by its tolerance at each joint.
func TestPosesMatchThreeJS(t *testing.T) {
	var files []string
	for _, name := range []string{
		"gltf/models/Fox/Fox.glb", "gltf/models/Mannequiny/mannequiny.glb", "kit/models/character.glb",
		"gltf/features/InterpolationTest/InterpolationTest.gltf", "gltf/features/CubicSplineMorph/01_cs_morph.gltf",
		"gltf/features/AnimatedMorphCube/AnimatedMorphCube.gltf", "gltf/features/SimpleMorph/SimpleMorph.gltf",
		"gltf/features/RiggedSimple/RiggedSimple.gltf", "gltf/features/SimpleSkin/SimpleSkin.gltf",
	} {
		files = append(files, testenv.Corpus(t, name))
	}
	args := append([]string{"testdata/poses.mjs", testenv.Tool(t, "npm", "node_modules", "three")}, files...)
	out, err := exec.CommandContext(t.Context(), testenv.Program(t, "node"), args...).Output()
	fixture.Check(t, err)
	var expected [][]pose
	fixture.Check(t, json.Unmarshal(out, &expected))
	for i, file := range files {
		mount, scene := cooked(t, file)
		w := newWorld(t, mount)
		var worst float64
		for _, p := range expected[i] {
			root := load(t, w, scene)
			a := world.Add(root, anim.Animator{Animator: resource.Animator{Speed: 1}})
			fixture.Check(t, w.Wait(t.Context()))
			a.Play(cmp.Or(p.Clips[0], a.Names()[0]))
			if a.Advance(0); len(p.Clips) > 1 { // Half way through a fade.
				a.Fade = 2 * p.Time
				a.Play(p.Clips[1])
			}
			w.Update(p.Time)
			off := difference(t, root, p)
			if worst = max(worst, off); !(off < 1e-3) {
				t.Errorf("%s, clips %v at %v: off by %g", filepath.Base(file), p.Clips, p.Time, off)
			}
			root.Remove()
		}
		if t.Logf("%s: %d poses, off by at most %.1e", filepath.Base(file), len(expected[i]), worst); len(expected[i]) == 0 {
			t.Fail()
		}
	}
}

// difference returns the largest error of a weight, of an axis relative to its
// length, or of a position relative to the size of the whole.
func difference(t *testing.T, root world.Node, p pose) (worst float64) {
	nodes, size := slices.Collect(root.Tree())[1:], float32(1e-3)
	if len(nodes) != len(p.Nodes) {
		t.Fatalf("%d nodes, want %d", len(nodes), len(p.Nodes))
	}
	for _, n := range p.Nodes {
		size = max(size, space.FromMatrix(n.Matrix).Origin().Length())
	}
	depths := map[world.Node]int{}
	for _, n := range nodes {
		depths[n] = depths[n.Parent()] + 1
	}
	for _, want := range p.Nodes {
		// Siblings have no order, so a node without a name may be any of its depth.
		best := math.Inf(1)
		for _, n := range nodes {
			if depths[n] == want.Depth && (want.Name == "" || want.Name == n.Name()) {
				best = min(best, want.distance(n, size))
			}
		}
		worst = max(worst, best)
	}
	return worst
}

func (p *posedNode) distance(n world.Node, size float32) (worst float64) {
	want := space.FromMatrix(p.Matrix)
	for axis := range 4 {
		unit := max(want.Axis(axis).Length(), 1)
		if axis == 3 {
			unit = size
		}
		worst = max(worst, float64(n.World().Axis(axis).Sub(want.Axis(axis)).Length()/unit))
	}
	if m := world.Get[stage.Mesh](n); m != nil {
		for j, weight := range p.Weights {
			worst = max(worst, math.Abs(float64(m.Weights[j]-weight)))
		}
	}
	return worst
}

func BenchmarkHundredMannequins(b *testing.B) {
	mount, scene := cooked(b, testenv.Corpus(b, "gltf/models/Mannequiny/mannequiny.glb"))
	w := newWorld(b, mount)
	for range 100 {
		anim.Preview(load(b, w, scene), "run_root.001")
	}
	fixture.Check(b, w.Wait(b.Context()))
	b.ReportAllocs()
	for frame(w); b.Loop(); {
		frame(w)
	}
}
