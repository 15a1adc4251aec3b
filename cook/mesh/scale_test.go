package mesh

import (
	"bytes"
	"math"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

// awkward returns meshes of n triangles on which a step that is quadratic in a
// vertex's valence, or in the vertices at one position, would take minutes.
func awkward(n int) map[string]resource.Primitive {
	build := func(corner func(i, k int) (at [3]float32, uv [2]float32)) resource.Primitive {
		p := resource.Primitive{Topology: resource.Triangles, UVs: sets{nil}}
		for i := range 3 * n {
			at, uv := corner(i/3, i%3)
			p.Indices, p.Positions, p.UVs[0] = append(p.Indices, uint32(i)), append(p.Positions, at[:]...), append(p.UVs[0], uv[:]...)
		}
		return p
	}
	disc := func(height float32) resource.Primitive {
		return build(func(i, k int) ([3]float32, [2]float32) {
			if k == 0 {
				return [3]float32{0, 0, height}, [2]float32{}
			}
			sin, cos := math.Sincos(2 * math.Pi * float64((i*7919+k)%n) / float64(n)) // In no order.
			return [3]float32{float32(cos), float32(sin)}, [2]float32{float32(cos), float32(sin)}
		})
	}
	return map[string]resource.Primitive{
		"fan": disc(0), "cone": disc(1),
		"one point": build(func(i, k int) ([3]float32, [2]float32) { return [3]float32{}, [2]float32{float32(i), float32(k)} }),
		"one triangle": build(func(_, k int) ([3]float32, [2]float32) {
			return [3]float32{float32(k % 2), float32(k / 2)}, [2]float32{float32(k % 2), float32(k / 2)}
		}),
		"one triangle, mapped in many ways": build(func(i, k int) ([3]float32, [2]float32) {
			return [3]float32{float32(k % 2), float32(k / 2)}, [2]float32{float32(i + k%2), float32(k / 2)}
		}),
		"pages of a book": build(func(i, k int) ([3]float32, [2]float32) {
			return [3]float32{float32(k % 2), float32(k / 2), float32(k / 2 * i)}, [2]float32{float32(k % 2), float32(k / 2)}
		}),
	}
}

func TestHugeValencesAndCoincidentVerticesCook(t *testing.T) {
	const n = 60_000
	for name, source := range awkward(n) {
		p := cookOne(t, defaults(), source)
		if p.LODs[0].Len() != 3*n || name == "fan" && len(p.LODs) != 5 {
			t.Errorf("%s: %d indices in the first of %d levels", name, p.LODs[0].Len(), len(p.LODs))
		}
	}
}

// The simplifier sweeps so many points in blocks.
func TestAHugePrimitiveIsSharedOutAndStaysWhole(t *testing.T) {
	job := fixture.Must(meshtest.Job(resource.Mesh{LODs: 4}, meshtest.Torus(800, 400)))
	alone := fixture.Must(Cooker().Cook(t.Context(), job))
	var sweeps atomic.Int64
	job.Spread = func(n int, do func(int)) {
		if cookertest.Backward(n, do); n == 3 {
			sweeps.Add(1)
		}
	}
	if !bytes.Equal(alone, fixture.Must(Cooker().Cook(t.Context(), job))) || sweeps.Load() < 4 {
		t.Errorf("the bytes changed, or only %d sweeps were shared out", sweeps.Load())
	}
	var cooked resource.CookedMesh
	fixture.Must(resource.Unpack(alone, &cooked))
	p := &cooked.Primitives[0]
	positions := p.Positions.Floats(3)
	for i, lod := range simplified(t, p, 4) {
		if half := p.LODs[i].Len() / 2; lod.Len() > half || lod.Len() < half-100 {
			t.Errorf("level %d has %d indices, after %d", i+1, lod.Len(), p.LODs[i].Len())
		}
	}
	last := p.LODs[4]
	distance, _ := meshtest.Distance(positions, p.LODs[0].Indices(), last.Indices())
	if open := openEdges(positions, last.Indices()); len(open) > 0 || distance > float64(last.Error) {
		t.Errorf("the last level has %d open edges, stores %v, and is %v away", len(open), last.Error, distance)
	}
}

func TestMemoryEstimateCoversWhatIsHeld(t *testing.T) {
	flat, morphing := meshtest.Torus(100, 50), rich(60, 40)
	flat.Normals, morphing.Normals = nil, nil
	for name, source := range map[string]resource.Primitive{"smooth": meshtest.Torus(100, 50), "flat": flat, "flat and morphing": morphing} {
		job := fixture.Must(meshtest.Job(resource.Mesh{LODs: 4, Weights: make([]float32, len(source.Targets))}, source))
		live := func() int64 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		live() // What earlier tests left may take two collections to go.
		var most int64
		result := fixture.Must(Cooker().Cook(watcher{t.Context(), func() error { most = max(most, live()); return nil }}, job))
		held := most - live() + int64(len(job.Payload)+len(result))
		runtime.KeepAlive(job)
		estimate := Cooker().Memory(job.Properties, int64(len(job.Payload)))
		t.Logf("%s: held %d, estimated %d", name, held, estimate)
		if estimate < held || name != "smooth" && estimate > 2*held {
			t.Errorf("%s: %d bytes were held, and %d estimated", name, held, estimate)
		}
	}
}

func BenchmarkCook(b *testing.B) {
	job := fixture.Must(meshtest.Job(defaults(), meshtest.Torus(320, 160)))
	for b.Loop() {
		fixture.Must(Cooker().Cook(b.Context(), job))
	}
}
