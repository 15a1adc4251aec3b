package nav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/internal/navmesh/navtest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/nav"
)

func mapOf(mesh *resource.CookedNavMesh) *nav.Map {
	m := new(nav.Map)
	m.Add(mesh, space.Identity())
	return m
}

func at(x, y, z float32) space.Transform {
	return space.Compose(space.Vec{x, y, z}, space.NoTurn(), space.Vec{1, 1, 1})
}

func near(a, b space.Vec, within float32) bool { return a.Sub(b).Length() <= within }

type level struct {
	name   string
	shapes []navmesh.Shape
}

// levels have 50,000 triangles at a size of one.
func levels(size float64) []level {
	return []level{
		{"yard", navtest.Yard(float32(290*size), 1)}, {"hills", []navmesh.Shape{navtest.Terrain(int(207*size), navtest.Hills)}},
		{"rooms", navtest.Maze(int(144*size), 0.3, 1)}, {"maze", navtest.Maze(int(149*size), 0, 1)},
	}
}

type trip struct {
	from, to space.Vec
	shortest float64
}

// trips returns random pairs that are joined, a third of them near each other.
func trips(mesh *resource.CookedNavMesh, starts int) (list []trip) {
	g, r, count := newSightGraph(mesh), rand.New(rand.NewPCG(1, 1)), uint32(len(mesh.Indices)/3)
	for range starts {
		start := r.Uint32N(count)
		shortest := g.from(start)
		for i := range 30 {
			goal := r.Uint32N(count)
			if i%3 == 0 {
				goal = (start + goal%200) % count
			}
			if length := shortest(goal); goal != start && !math.IsInf(length, 0) {
				list = append(list, trip{g.middle(start), g.middle(goal), length})
			}
		}
	}
	return list
}

func TestPathsAreWalkableAndWithin5PercentOfTheShortest(t *testing.T) {
	size := 0.23
	if testenv.Sweeping() {
		size = 1
	}
	for _, l := range append(levels(size), level{"tower", navtest.Tower(6)}) {
		mesh := navtest.Bake(t, l.shapes...)
		m, list := mapOf(mesh), trips(mesh, 20)
		// Before, while and after the landmarks are measured.
		for _, steps := range []int{0, 5 * m.Len(), math.MaxInt} {
			m.Prepare(steps)
			worst, sum := 0.0, 0.0
			for _, trip := range list {
				path, complete := m.Path(nil, trip.from, trip.to)
				ratio := float64(nav.Length(path)) / trip.shortest
				if !complete || !near(path[0], trip.from, 1e-2) || !near(path[len(path)-1], trip.to, 1e-2) || ratio < 0.9999 || ratio > 1.05 {
					t.Fatalf("%s: for %v the path is %v, %v times the shortest", l.name, trip, path, ratio)
				}
				for i := 1; i < len(path) && l.name != "tower"; i++ {
					if p, _ := m.Nearest(path[i-1].Lerp(path[i], 0.37)); l.name != "hills" && !near(p, path[i-1].Lerp(path[i], 0.37), 1e-2) {
						t.Fatalf("%s: the leg from %v to %v leaves the mesh", l.name, path[i-1], path[i])
					}
				}
				// The line is clear just where the shortest path is straight.
				if bent := trip.shortest - planar(trip.from).distance(planar(trip.to)); (bent > 1e-3 || bent == 0) && m.Clear(trip.from, trip.to) != (bent == 0) {
					t.Fatalf("%s: Clear is wrong for %v", l.name, trip)
				}
				worst, sum = max(worst, ratio), sum+ratio
			}
			if t.Logf("%s, %d triangles, %d trips: mean %.4f, worst %.4f", l.name, m.Len(), len(list), sum/float64(len(list)), worst); len(list) < 400 {
				t.Errorf("%s has only %d trips", l.name, len(list))
			}
		}
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	m := mapOf(navtest.Bake(t, navtest.Maze(10, 0.2, 1)...))
	path := make([]space.Vec, 0, 256)
	if n := testing.AllocsPerRun(5, func() {
		path, _ = m.Path(path[:0], space.Vec{1, 0, 1}, space.Vec{19, 0, 19})
		m.Nearest(space.Vec{-50, 3, 9})
		m.Clear(path[0], path[1])
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAQueryPicksTheFloorThatOneStandsOn(t *testing.T) {
	m := mapOf(navtest.Bake(t, navtest.Floor(-5, -5, 15, 15, 0), navtest.Floor(0, 0, 10, 10, 2.2), navtest.Floor(0, 0, 10, 10, 4.4)))
	for _, c := range []struct{ from, want space.Vec }{
		{space.Vec{5, 0, 5}, space.Vec{5, 0, 5}},
		{space.Vec{5, 1.75, 5}, space.Vec{5, 0, 5}}, // A head is nearer to the floor above.
		{space.Vec{5, 2.1, 5}, space.Vec{5, 2.2, 5}},
		{space.Vec{5, 3.9, 5}, space.Vec{5, 2.2, 5}},
		{space.Vec{5, 90, 5}, space.Vec{5, 4.4, 5}},
		{space.Vec{5, -9, 5}, space.Vec{5, 0, 5}},
		{space.Vec{0, 2.2, 5}, space.Vec{0.4, 2.2, 5}}, // On the brink, with the ground straight below.
		{space.Vec{-3, 2.2, 5}, space.Vec{-3, 0, 5}},
		{space.Vec{-900, 0, 5}, space.Vec{-4.6, 0, 5}},
	} {
		if got, ok := m.Nearest(c.from); !ok || !near(got, c.want, 1e-2) {
			t.Errorf("from %v: got %v, want %v", c.from, got, c.want)
		}
	}
	if path, complete := m.Path(nil, space.Vec{-3, 0, 5}, space.Vec{5, 2.2, 5}); complete || !near(path[len(path)-1], space.Vec{5, 0, 5}, 1e-2) {
		t.Errorf("the path to a floor without stairs is %v, %v", path, complete)
	}
	if m.Clear(space.Vec{2, 0, 5}, space.Vec{5, 2.2, 5}) {
		t.Error("there is a straight way through the ceiling")
	}
}

func TestBadPointsAndEmptyMapsGiveNoPath(t *testing.T) {
	floor := navtest.Bake(t, navtest.Floor(0, 0, 5, 5, 0))
	bad := float32(math.NaN())
	var lost nav.Map
	lost.Add(floor, at(bad, 0, 0))
	lost.Add(new(resource.CookedNavMesh), space.Identity())
	for m, from := range map[*nav.Map]space.Vec{new(nav.Map): {}, &lost: {}, mapOf(floor): {bad}, mapOf(floor): {1e38}} {
		if path, complete := m.Path(nil, from, space.Vec{1, 0, 1}); complete || path != nil || m.Clear(from, from) || !m.Prepare(1) {
			t.Errorf("from %v: got %v", from, path)
		}
	}
}

func TestLevelsAreStitchedWhereOneCouldWalk(t *testing.T) {
	square := navtest.Floor(0, 0, 10, 10, 0)
	plain, walled := navtest.Bake(t, square), navtest.Bake(t, square, navtest.Box(0, 0, 0, 0.1, 3, 10))
	door := navtest.Bake(t, square, navtest.Box(0, 0, 0, 0.1, 3, 7), navtest.Box(0, 0, 8.5, 0.1, 3, 10))
	ramp := navtest.Bake(t, navtest.Ramp(0, 0, 10, 10, 0, 8))
	one, halfTurn := space.Vec{1, 1, 1}, space.Turn(space.Vec{1: 1}, math.Pi)
	for name, c := range map[string]struct {
		first, second *resource.CookedNavMesh
		place         space.Transform
		length        float32 // or zero for no way
	}{
		"side by side":        {plain, plain, at(10, 0, 0), 10},
		"shifted":             {plain, plain, at(10, 0, -3.33), 10},
		"overlapping a bit":   {plain, plain, at(9.5, 0, 0), 10},
		"a step up":           {plain, plain, at(10, 0.3, 0), 10},
		"a ledge":             {plain, plain, at(10, 0.6, 0), 0},
		"a storey down":       {plain, plain, at(10, -3, 0), 0},
		"a chasm":             {plain, plain, at(10.5, 0, 0), 0},
		"a wall":              {plain, walled, at(10, 0, 0), 0},
		"the wall turned off": {plain, walled, space.Compose(space.Vec{20, 0, 10}, halfTurn, one), 10},
		"mirrored":            {plain, walled, space.Compose(space.Vec{20, 0, 0}, space.NoTurn(), space.Vec{-1, 1, 1}), 10},
		"a door":              {plain, door, at(10, 0, 0), 11.2},
		"on a slope":          {ramp, ramp, at(10, 8, 0), 10},
	} {
		m := mapOf(c.first)
		alone := m.Len()
		from, _ := m.Nearest(space.Vec{5, 4, 5})
		second, to := m.Add(c.second, c.place), space.Vec{15, c.place[1][3] + from[1], 5}
		for range 2 {
			if path, complete := m.Path(nil, from, to); complete != (c.length > 0) || complete && math.Abs(float64(nav.Length(path)-c.length)) > 0.15 {
				t.Errorf("%s: got %v, %v", name, path, complete)
			}
			from, to = to, from
		}
		m.Remove(second)
		if _, complete := m.Path(nil, from, to); complete || m.Len() != alone {
			t.Errorf("%s: %d triangles are left of %d", name, m.Len(), alone)
		}
	}
}

func TestLevelsAreStitchedAlongALineAtAnyAngle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		// The second is baked about another origin, so their cells do not line up.
		angle, dx, dz := 7*r.Float64(), r.Float64(), r.Float64()
		m := mapOf(navtest.Bake(t, navtest.Turned(navtest.Floor(-6, -7, 0, 7, 0), angle, 0, 0)))
		m.Add(navtest.Bake(t, navtest.Turned(navtest.Floor(0, -7, 6, 7, 0), angle, -dx, -dz)), at(float32(dx), 0, float32(dz)))
		turn := space.Turn(space.Vec{1: 1}, float32(angle))
		for z := float32(-6); z <= 6; z += 0.25 {
			from, to := turn.Rotate(space.Vec{-2, 0, z}), turn.Rotate(space.Vec{2, 0, -z / 2})
			if path, complete := m.Path(nil, from, to); !complete || nav.Length(path) > 1.02*to.Sub(from).Length() {
				t.Fatalf("at an angle of %v the path is %v, %v", angle, path, complete)
			}
		}
	}
}

func TestDamagedMeshesAreRefusedOrHarmless(t *testing.T) {
	data, err := resource.Pack(navtest.Bake(t, navtest.Yard(12, 1)...))
	fixture.Check(t, err)
	r, refused := rand.New(rand.NewPCG(1, 1)), 0
	for range 3000 {
		damaged := slices.Clone(data)
		damaged[r.IntN(len(data))] ^= 1 << r.IntN(8)
		mesh := new(resource.CookedNavMesh)
		if _, err := resource.Unpack(damaged, mesh); err != nil {
			refused++
			continue
		}
		m := mapOf(mesh)
		m.Add(mesh, at(12, 0, 0))
		m.Clear(space.Vec{1, 0, 1}, space.Vec{23, 0, 11})
		if path, _ := m.Path(nil, space.Vec{1, 0, 1}, space.Vec{23, 0, 11}); len(path) == 1 {
			t.Fatalf("the path is %v", path)
		}
	}
	if refused < 1000 {
		t.Errorf("only %d were refused", refused)
	}
}

func TestManyStitchedLevelsAreLikeOne(t *testing.T) {
	var m nav.Map
	square := navtest.Bake(t, navtest.Floor(0, 0, 15, 15, 0))
	for i := range 16 {
		m.Add(square, at(float32(15*(i%4)), 0, float32(15*(i/4))))
	}
	var area, border float32
	for c := range m.Triangles() {
		area += c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))[1] / 2
	}
	for line := range m.Lines() {
		if line.Kind == nav.Border {
			border += line.To.Sub(line.From).Length()
		}
	}
	path, _ := m.Path(nil, space.Vec{1, 0, 1.5}, space.Vec{59, 0, 58.5})
	if math.Abs(float64(area-59.2*59.2)) > 0.1 || math.Abs(float64(border-4*59.2)) > 0.1 || len(path) != 2 {
		t.Errorf("the area is %v, the border %v and the diagonal %v", area, border, path)
	}
}

// BenchmarkPath finds paths between random triangles of meshes of 50,000, before and after
// the landmarks are measured. It gives the median and the slowest of the pairs, each at its best.
func BenchmarkPath(b *testing.B) {
	for _, l := range levels(1) {
		b.Run(l.name, func(b *testing.B) {
			m, r := mapOf(navtest.Bake(b, l.shapes...)), rand.New(rand.NewPCG(1, 1))
			triangles, points := slices.Collect(m.Triangles()), make([]space.Vec, 501)
			for i := range points {
				c := triangles[r.IntN(len(triangles))]
				points[i] = c[0].Add(c[1]).Add(c[2]).Scale(1. / 3)
			}
			walk := func(b *testing.B) {
				path, best := make([]space.Vec, 0, 4096), slices.Repeat([]time.Duration{time.Hour}, len(points)-1)
				b.ReportAllocs()
				for i := 0; b.Loop(); i = (i + 1) % len(best) {
					start := time.Now()
					path, _ = m.Path(path[:0], points[i], points[i+1])
					best[i] = min(best[i], time.Since(start))
				}
				best = best[:min(b.N, len(best))]
				slices.Sort(best)
				b.ReportMetric(float64(best[len(best)/2]), "median-ns")
				b.ReportMetric(float64(best[len(best)-1]), "slowest-ns")
				b.ReportMetric(float64(m.Len()), "triangles")
			}
			b.Run("unprepared", walk)
			m.Prepare(math.MaxInt)
			b.Run("prepared", walk)
		})
	}
}
