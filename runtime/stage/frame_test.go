package stage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

type drifter struct{}

func (*drifter) Update(n world.Node, dt float32) {
	n.SetTranslation(n.Translation().Add(space.Vec{dt, 0, 0}))
}

// crowd returns a function that plays one frame of a tree of meshes, ten wide, of
// which every hundredth moves.
func crowd(tb testing.TB, size int) func() {
	nodes := make([]string, size)
	for i := range nodes {
		nodes[i] = fmt.Sprintf(`"n%d": {"type": "mesh", "mesh": @square, "parent": "n%d", "translation": [%[1]d, 0, 1]}`, i+1, (i+1)/10)
	}
	s := load(tb, strings.ReplaceAll(strings.Join(nodes, ","), `"n0"`, `"root"`))
	for i := 50; i <= size; i += 100 {
		world.Add(s.world.At(uint32(i)), drifter{})
	}
	var snapshot render.Snapshot
	frame := func() {
		s.world.Assets().Update()
		s.world.FixedUpdate(0.01)
		s.world.Update(0.01)
		s.AppendTo(&snapshot)
	}
	frame()
	return frame
}

func TestAFrameAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(20, crowd(t, 2000)); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func BenchmarkFrameOf100000NodesWith1000Moving(b *testing.B) {
	frame := crowd(b, 100_000)
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}

func TestMeshesFollowTheirNodesAndProperties(t *testing.T) {
	s := load(t, `"a": {"name": "A"}, "b": {"name": "B", "parent": "a", "type": "mesh", "mesh": @square}`)
	a, b := s.world.Root().Find("A"), s.world.Root().Find("B")
	m := world.Get[Mesh](b)
	check := func(what string, right float32, objects int) {
		t.Helper()
		if err := s.world.Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
		if box := s.Bounds(); len(m.objects) != objects || objects > 0 && box.Max[0] != right {
			t.Errorf("%s: %d objects in %v, want %d that reach to %v", what, len(m.objects), box, objects, right)
		}
	}
	check("at first", 1, 1)
	a.SetHidden(true)
	check("hidden", 0, 0)
	a.SetTranslation(space.Vec{4, 0, 0})
	a.SetHidden(false)
	check("shown elsewhere", 5, 1)
	m.Mesh = assettest.Ref("lost")
	world.Changed[Mesh](b)
	check("as a placeholder", 4.5, 1)
	s.world.Close()
	if s.world.Assets().Update(); len(s.looks)+s.world.Assets().Len() > 0 {
		t.Errorf("%d looks and %d assets are left", len(s.looks), s.world.Assets().Len())
	}
}
