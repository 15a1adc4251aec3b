package navmesh_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/internal/navmesh/navtest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// recast returns the mesh that Recast bakes under Node, and the CPU time that it took.
func recast(tb testing.TB, shapes []navmesh.Shape) (mesh, time.Duration) {
	tb.Helper()
	var soup struct {
		Positions    []float32
		Indices      []uint32
		Microseconds int
	}
	for _, s := range shapes {
		for _, i := range s.Indices {
			soup.Indices = append(soup.Indices, uint32(len(soup.Positions)/3)+i)
		}
		for p := range slices.Chunk(s.Positions, 3) {
			for _, row := range s.Transform {
				soup.Positions = append(soup.Positions, float32(row[0]*float64(p[0])+row[1]*float64(p[1])+row[2]*float64(p[2])+row[3]))
			}
		}
	}
	input, err := json.Marshal(soup)
	fixture.Check(tb, err)
	node := exec.CommandContext(tb.Context(), testenv.Program(tb, "node"), "testdata/recast.mjs", testenv.Tool(tb, "recast", "node_modules", "@recast-navigation"))
	node.Stdin, node.Stderr = bytes.NewReader(input), tb.Output()
	output, err := node.Output()
	fixture.Check(tb, err)
	fixture.Check(tb, json.Unmarshal(output, &soup))
	return mesh{&resource.CookedNavMesh{Positions: soup.Positions, Indices: soup.Indices}}, time.Duration(soup.Microseconds) * time.Microsecond
}

// has reports whether a mesh has ground at about a height, at a point or some way to a side of it.
func (m mesh) has(x, y, z, aside float64) bool {
	for i := range 9 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		far := aside * float64(min(i, 1))
		if slices.ContainsFunc(m.heights(x+far*cos, z+far*sin), func(other float64) bool { return math.Abs(other-y) < 0.5 }) {
			return true
		}
	}
	return false
}

// Each rounds borders in its own way, by two cells or so. Nothing else should differ.
func TestTheGroundIsThatWhichRecastFinds(t *testing.T) {
	for name, shapes := range map[string][]navmesh.Shape{
		"yard": navtest.Yard(30, 1), "hills": {navtest.Terrain(30, navtest.Hills)}, "tower": navtest.Tower(4), "rubble": rubble(1),
	} {
		theirs, _ := recast(t, shapes)
		meshes, r := [2]mesh{bake(t, shapes...), theirs}, rand.New(rand.NewPCG(1, 1))
		for i, whose := range []string{"our", "Recast's"} {
			var shared, all float64
			for range 1000 {
				x, z := 36*r.Float64()-3, 36*r.Float64()-3
				for _, y := range meshes[i].heights(x, z) {
					if all++; meshes[1-i].has(x, y, z, 0.25) {
						shared++
					}
				}
			}
			if t.Logf("%s: the other has %.1f%% of %s ground", name, 100*shared/all, whose); !(shared/all > 0.99) {
				t.Fail()
			}
		}
	}
}

// BenchmarkBake bakes a hectare on one core, and has Recast do the same once.
func BenchmarkBake(b *testing.B) {
	for name, shapes := range map[string][]navmesh.Shape{"yard": navtest.Yard(100, 1), "hills": {navtest.Terrain(100, navtest.Hills)}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				navtest.Bake(b, shapes...)
			}
			_, took := recast(b, shapes)
			b.ReportMetric(float64(took), "recast-ns")
		})
	}
}
