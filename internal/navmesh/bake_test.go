package navmesh_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/internal/navmesh/navtest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

type mesh struct{ *resource.CookedNavMesh }

func bake(t *testing.T, shapes ...navmesh.Shape) mesh {
	t.Helper()
	m := mesh{navtest.Bake(t, shapes...)}
	for i := range len(m.Indices) / 3 {
		if a, b, c := m.triangle(i); !(area(a, b, c) > 0) {
			t.Fatalf("the triangle %v %v %v does not face up", a, b, c)
		}
	}
	return m
}

func (m mesh) triangle(i int) (a, b, c [3]float64) {
	at := func(e int) [3]float64 {
		p := m.Positions[3*m.Indices[e]:]
		return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	return at(3 * i), at(3*i + 1), at(3*i + 2)
}

func area(a, b, c [3]float64) float64 { return ((b[2]-a[2])*(c[0]-a[0]) - (b[0]-a[0])*(c[2]-a[2])) / 2 }

// heights returns those of the mesh over a point.
func (m mesh) heights(x, z float64) (list []float64) {
	for i := range len(m.Indices) / 3 {
		a, b, c := m.triangle(i)
		p := [3]float64{x, 0, z}
		if u, v, w := area(b, c, p), area(c, a, p), area(a, b, p); u >= 0 && v >= 0 && w >= 0 {
			list = append(list, (u*a[1]+v*b[1]+w*c[1])/(u+v+w))
		}
	}
	return list
}

// islands returns the area of each, the largest first.
func (m mesh) islands() (areas []float64) {
	seen := map[uint32]bool{}
	var flood func(t uint32) float64
	flood = func(t uint32) float64 {
		if int(t) >= len(m.Indices)/3 || seen[t] {
			return 0
		}
		seen[t] = true
		return area(m.triangle(int(t))) + flood(m.Across[3*t]/3) + flood(m.Across[3*t+1]/3) + flood(m.Across[3*t+2]/3)
	}
	for t := range uint32(len(m.Indices) / 3) {
		if !seen[t] {
			areas = append(areas, flood(t))
		}
	}
	slices.Sort(areas)
	slices.Reverse(areas)
	return areas
}

func TestTheAgentsMeasuresDecideWhatIsJoined(t *testing.T) {
	left, right := navtest.Floor(-5, 0, 0, 5, 0), navtest.Floor(0, 0, 5, 5, 0)
	slope := func(degrees float64) []navmesh.Shape {
		rise := float32(3 * math.Tan(degrees*math.Pi/180))
		return []navmesh.Shape{left, navtest.Ramp(0, 0, 3, 5, 0, rise), navtest.Floor(3, 0, 8, 5, rise)}
	}
	door := func(width, height float32) []navmesh.Shape {
		return []navmesh.Shape{left, right, navtest.Box(0, 0, 0, 0.2, 3, 2.03), navtest.Box(0, 0, 2.03+width, 0.2, 3, 5), navtest.Box(0, height, 0, 0.2, 3, 5)}
	}
	stairs := []navmesh.Shape{left, navtest.Floor(3, 0, 8, 5, 2)}
	for i := range 10 {
		stairs = append(stairs, navtest.Box(0.3*float32(i), 0, 0, 3, 0.2*float32(i+1), 5))
	}
	obstacle, mirrored, upsideDown := navtest.Box(0, 0, 0, 3, 1, 5), right, right
	obstacle.Obstacle, mirrored.Transform[0][0], mirrored.Transform[0][3] = true, -1, 5
	upsideDown.Indices, upsideDown.Solid = upsideDown.Indices[:6], false
	for name, c := range map[string]struct {
		shapes  []navmesh.Shape
		islands int
	}{
		"two floors that meet":      {[]navmesh.Shape{left, right}, 1},
		"one of them mirrored":      {[]navmesh.Shape{left, mirrored, navtest.Floor(5, 0, 9, 5, 0)}, 1},
		"a face that looks down":    {[]navmesh.Shape{upsideDown}, 0},
		"a gap":                     {[]navmesh.Shape{left, navtest.Floor(0.2, 0, 5, 5, 0)}, 2},
		"a step":                    {[]navmesh.Shape{left, navtest.Box(0, 0, 0, 5, 0.35, 5)}, 1},
		"a ledge":                   {[]navmesh.Shape{left, navtest.Box(0, 0, 0, 5, 0.37, 5)}, 2},
		"stairs":                    {stairs, 1},
		"the steepest slope":        {slope(50), 1},
		"a steeper one":             {slope(51), 2},
		"a door":                    {door(1, 1.81), 1},
		"a narrow door":             {door(0.79, 2), 2},
		"a low door":                {door(2, 1.79), 2},
		"an obstacle":               {[]navmesh.Shape{left, obstacle}, 1},
		"a block, and not its hold": {[]navmesh.Shape{navtest.Floor(-5, -5, 9, 9, 0), navtest.Box(0, -1, 0, 4, 4, 4)}, 2},
		"a table too small to keep": {[]navmesh.Shape{left, navtest.Box(-3, 0, 2, -1.5, 1, 3.5)}, 1},
		"a tower":                   {navtest.Tower(4), 1},
		"nothing":                   {nil, 0},
	} {
		if got := bake(t, c.shapes...).islands(); len(got) != c.islands {
			t.Errorf("%s: the islands are %.1f, want %d", name, got, c.islands)
		}
	}
}

func TestAFloorIsNarrowedByJustTheRadius(t *testing.T) {
	m := bake(t, navtest.Floor(-15, -10, 15, 10, 2))
	if got, want := m.islands()[0], 29.2*19.2; math.Abs(got-want) > 1e-3 || len(m.Indices) > 3*12 {
		t.Errorf("%d triangles cover %v, want %v", len(m.Indices)/3, got, want)
	}
	if slices.Contains(m.Across, resource.NavWall) || math.Abs(m.heights(1, 1)[0]-2) > 1e-3 {
		t.Errorf("it has a wall, or lies at %v", m.heights(1, 1))
	}
}

// The distance to a turned box is known exactly.
func TestGroundIsCoveredOnceWhereTheAgentFitsAndNotElsewhere(t *testing.T) {
	const side = 30
	shapes, r := navtest.Yard(side, 3), rand.New(rand.NewPCG(1, 1))
	o := navtest.Options()
	o.Island = 0
	baked, err := navmesh.Bake(t.Context(), shapes, o)
	fixture.Check(t, err)
	m := mesh{&resource.CookedNavMesh{Positions: baked.Positions, Indices: baked.Indices}}
	for range 8000 {
		x, z := side*r.Float64(), side*r.Float64()
		room := min(x, z, side-x, side-z)
		for _, crate := range shapes[1:] {
			to := crate.Transform
			u, v := to[0][0]*(x-to[0][3])+to[2][0]*(z-to[2][3]), to[0][2]*(x-to[0][3])+to[2][2]*(z-to[2][3])
			room = min(room, math.Hypot(max(-u, 0, u-float64(crate.Positions[18])), max(-v, 0, v-float64(crate.Positions[20]))))
		}
		n := len(slices.DeleteFunc(m.heights(x, z), func(y float64) bool { return y > 0.5 }))
		if n > 1 || n == 1 && room < o.Radius-o.Cell || n == 0 && room > o.Radius+4*o.Cell {
			t.Fatalf("%d triangles cover %.2f, %.2f, which has %.3f of room", n, x, z, room)
		}
	}
}

func TestTheMeshFollowsHills(t *testing.T) {
	gentle := func(x, z float64) float64 { return 2 * math.Sin(x/5) * math.Cos(z/4) }
	m, r := bake(t, navtest.Terrain(30, gentle)), rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		// Besides the detail, there are the columns' tops and the terrain's own triangles.
		x, z := 0.5+29*r.Float64(), 0.5+29*r.Float64()
		if ys := m.heights(x, z); len(ys) != 1 || math.Abs(ys[0]-gentle(x, z)) > 0.15+0.07 {
			t.Fatalf("at %.2f, %.2f it lies at %.2f, and the ground at %.2f", x, z, ys, gentle(x, z))
		}
	}
}

// rubble returns slabs and loose triangles at all angles and heights.
func rubble(seed uint64) []navmesh.Shape {
	r := rand.New(rand.NewPCG(seed, 9))
	shapes := []navmesh.Shape{navtest.Floor(0, 0, 20, 20, 0)}
	for i := range 40 {
		y := float32(r.IntN(3)*r.IntN(3)) * (0.2 + r.Float32())
		s := navtest.Ramp(0, 0, 1+9*r.Float32(), 0.1+4*r.Float32(), y, y+3*r.Float32()*r.Float32())
		if i%3 == 0 {
			s.Indices, s.Solid = s.Indices[6:9], false
		}
		shapes = append(shapes, navtest.Turned(s, 7*r.Float64(), 20*r.Float64(), 20*r.Float64()))
	}
	return shapes
}

// A speck far to one side moves the tiles, and so every seam. A seam that was not joined would part an island.
func TestSeamsLeaveNoTrace(t *testing.T) {
	seeds := uint64(12)
	if testenv.Sweeping() {
		seeds = 300
	}
	for seed := range seeds {
		a, b := bake(t, rubble(seed)...).islands(), bake(t, append(rubble(seed), navtest.Floor(-33.3, -17.7, -33.2, -17.6, 0))...).islands()
		for i := 0; i < len(a) && a[i] > 3; i++ {
			if i >= len(b) || math.Abs(a[i]-b[i]) > 0.6+a[i]/30 {
				t.Fatalf("seed %d: the islands are %.1f, and with other tiles %.1f", seed, a, b)
			}
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	o := navtest.Options()
	want, err := navmesh.Bake(t.Context(), rubble(1), o)
	fixture.Check(t, err)
	o.Parallel = cookertest.Backward
	got, err := navmesh.Bake(t.Context(), rubble(1), o)
	if fixture.Check(t, err); !reflect.DeepEqual(got, want) {
		t.Error("the meshes differ")
	}
}

func TestRecallingTilesChangesNothing(t *testing.T) {
	kept := map[[sha256.Size]byte][]byte{}
	recall := func(tile [sha256.Size]byte, bake func() ([]byte, error)) ([]byte, error) {
		if data, ok := kept[tile]; ok {
			return data, nil
		}
		data, err := bake()
		if err == nil {
			kept[tile] = data
		}
		return data, err
	}
	o, hill := navtest.Options(), navtest.Terrain(20, navtest.Hills)
	low, high := navtest.Floor(-9, -9, -4, -4, -6), navtest.Floor(-9, -9, -4, -4, -2)
	shapes := []navmesh.Shape{hill, navtest.Floor(-12, -12, 0, 0, -8), low, high}
	var before *navmesh.Mesh
	for i, edit := range []func(){
		func() {},
		func() { shapes[2].Obstacle = true },
		func() { shapes[2].Obstacle, shapes[3].Transform[1][3] = false, 1 },
		func() { // The same faces, as one solid.
			shapes[3].Transform[1][3] = 0
			shapes[2].Positions, shapes[2].Indices = slices.Concat(low.Positions, high.Positions), slices.Clone(low.Indices)
			for _, v := range high.Indices {
				shapes[2].Indices = append(shapes[2].Indices, v+uint32(len(low.Positions)/3))
			}
			shapes = shapes[:3]
		},
		func() { shapes[2].Solid = false },
		func() { shapes[1] = navtest.Floor(-13, -12, 0, 0, -8) },
		func() { o.Radius *= 1.2 },
		func() { o.Height = 3 },
		func() { o.Slope /= 2 },
		func() { shapes = append(shapes, navtest.Floor(-3, -9, 0, -4, -7.2)) },
		func() { o.Step = 1 },
		func() { o.Detail /= 4 },
		func() { o.Cell *= 1.1 },
		func() { o.Island = 50 },
	} {
		edit()
		want, recalling := fixture.Must(navmesh.Bake(t.Context(), shapes, o)), o
		ctx, cancel := context.WithCancel(t.Context())
		recalling.Recall = func(tile [sha256.Size]byte, bake func() ([]byte, error)) ([]byte, error) {
			cancel()
			return recall(tile, bake)
		}
		if _, err := navmesh.Bake(ctx, shapes, recalling); !errors.Is(err, context.Canceled) {
			t.Errorf("edit %d: a cancelled bake gave %v", i, err)
		}
		cancel()
		recalling.Recall = recall
		if reflect.DeepEqual(want, before) {
			t.Errorf("edit %d changes nothing", i)
		}
		if before = want; !reflect.DeepEqual(fixture.Must(navmesh.Bake(t.Context(), shapes, recalling)), want) {
			t.Errorf("after edit %d the meshes differ", i)
		}
	}
}

func TestLimitsAndCancelling(t *testing.T) {
	nan := float32(math.NaN())
	for _, s := range []navmesh.Shape{navtest.Floor(0, 0, 2000, 2000, 0), navtest.Floor(2e5, 0, 2e5+1, 1, 0), navtest.Box(0, 0, 0, 1, nan, 1)} {
		if _, err := navmesh.Bake(t.Context(), []navmesh.Shape{s}, navtest.Options()); !errors.Is(err, navmesh.ErrLimit) {
			t.Errorf("%v gives %v", s.Positions, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	o := navtest.Options()
	o.Parallel = func(n int, do func(int)) { cancel(); cookertest.Backward(n, do) }
	if _, err := navmesh.Bake(ctx, rubble(1), o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	cancel()
}

func TestConvex(t *testing.T) {
	box := navtest.Ramp(0, 0, 2, 3, 0, 1)
	room := slices.Clone(box.Indices)
	slices.Reverse(room)
	if !navmesh.Convex(box.Positions, box.Indices) || navmesh.Convex(box.Positions, room) {
		t.Error("a box is convex, and a room is not")
	}
}
