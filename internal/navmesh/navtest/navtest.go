// Package navtest makes levels for the tests and benchmarks of navigation.
package navtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/resource"
)

// Options returns the defaults of a navmesh resource.
func Options() navmesh.Options {
	return navmesh.Options{Radius: 0.4, Height: 1.8, Slope: 50 * math.Pi / 180, Step: 0.35, Cell: 0.1, Detail: 0.15, Island: 1}
}

// Bake bakes with those, and checks that the result is valid.
func Bake(tb testing.TB, shapes ...navmesh.Shape) *resource.CookedNavMesh {
	tb.Helper()
	o := Options()
	m, err := navmesh.Bake(tb.Context(), shapes, o)
	fixture.Check(tb, err)
	cooked := &resource.CookedNavMesh{
		Radius: float32(o.Radius), Height: float32(o.Height), Step: float32(o.Step), Cell: float32(o.Cell),
		Positions: m.Positions, Indices: m.Indices, Across: m.Across,
	}
	fixture.Check(tb, cooked.Validate())
	return cooked
}

// Box returns a solid box between two corners.
func Box(x0, y0, z0, x1, y1, z1 float32) navmesh.Shape {
	return navmesh.Shape{
		Positions: []float32{x0, y0, z0, x1, y0, z0, x1, y0, z1, x0, y0, z1, x0, y1, z0, x1, y1, z0, x1, y1, z1, x0, y1, z1},
		Indices:   []uint32{0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6, 0, 5, 1, 0, 4, 5, 1, 6, 2, 1, 5, 6, 2, 7, 3, 2, 6, 7, 3, 4, 0, 3, 7, 4},
		Transform: [3][4]float64{{0: 1}, {1: 1}, {2: 1}}, Solid: true,
	}
}

// Floor returns a slab whose top is at a height.
func Floor(x0, z0, x1, z1, y float32) navmesh.Shape { return Box(x0, y-0.2, z0, x1, y, z1) }

// Ramp returns a slab whose top goes from one height at x0 to another at x1.
func Ramp(x0, z0, x1, z1, from, to float32) navmesh.Shape {
	s := Floor(x0, z0, x1, z1, from)
	for _, corner := range []int{1, 2, 5, 6} {
		s.Positions[3*corner+1] += to - from
	}
	return s
}

// Turned returns a shape turned about Y and then moved.
func Turned(s navmesh.Shape, angle, x, z float64) navmesh.Shape {
	sin, cos := math.Sincos(angle)
	s.Transform = [3][4]float64{{cos, 0, sin, x}, {1: 1}, {-sin, 0, cos, z}}
	return s
}

// Terrain returns a square of ground with a vertex at each whole number.
func Terrain(side int, height func(x, z float64) float64) navmesh.Shape {
	s := navmesh.Shape{Transform: [3][4]float64{{0: 1}, {1: 1}, {2: 1}}}
	for z := range side + 1 {
		for x := range side + 1 {
			s.Positions = append(s.Positions, float32(x), float32(height(float64(x), float64(z))), float32(z))
			if at, row := uint32(z*(side+1)+x), uint32(side+1); x < side && z < side {
				s.Indices = append(s.Indices, at, at+row, at+1, at+1, at+row, at+row+1)
			}
		}
	}
	return s
}

// Hills is a height for [Terrain] that is too steep in places.
func Hills(x, z float64) float64 {
	return 3*math.Sin(x/5)*math.Cos(z/7) + 1.2*math.Sin(x/2.3+z/1.9) + 0.3*math.Cos(x-z/2)
}

// Yard returns a square floor with a crate, of any size and angle, to each 12 square metres.
func Yard(side float32, seed uint64) []navmesh.Shape {
	r := rand.New(rand.NewPCG(seed, 1))
	shapes := []navmesh.Shape{Floor(0, 0, side, side, 0)}
	for range int(side * side / 12) {
		crate := Box(0, 0, 0, 0.3+1.5*r.Float32(), 1+2*r.Float32(), 0.3+1.5*r.Float32())
		shapes = append(shapes, Turned(crate, 7*r.Float64(), float64(side)*r.Float64(), float64(side)*r.Float64()))
	}
	return shapes
}

// Maze returns a square of rooms 2 metres wide, with just one way between any two,
// and then a share of the remaining walls taken out.
func Maze(rooms int, open float64, seed uint64) []navmesh.Shape {
	r, side := rand.New(rand.NewPCG(seed, 2)), 2*float32(rooms)
	shapes, sets := []navmesh.Shape{Floor(0, 0, side, side, 0)}, make([]int, rooms*rooms)
	set := func(room int) int {
		for sets[room] != 0 {
			room = sets[room] - 1
		}
		return room
	}
	for _, wall := range r.Perm(2 * rooms * rooms) {
		room, x, z := wall/2, float32(wall/2%rooms), float32(wall/2/rooms)
		other, box := room+1, Box(2*x+1.9, 0, 2*z-0.1, 2*x+2.1, 2.5, 2*z+2.1)
		if wall%2 == 1 {
			other, box = room+rooms, Box(2*x-0.1, 0, 2*z+1.9, 2*x+2.1, 2.5, 2*z+2.1)
		}
		if other >= len(sets) || wall%2 == 0 && other%rooms == 0 {
			continue
		}
		if a, b := set(room), set(other); a != b {
			sets[max(a, b)] = min(a, b) + 1
		} else if r.Float64() >= open {
			shapes = append(shapes, box)
		}
	}
	return shapes
}

// Tower returns storeys of 20 by 10 metres, 3 apart, with a ramp from each to the next.
// The ramps climb along X, by turns at z below 0 and above 10, and so do not meet.
func Tower(storeys int) (shapes []navmesh.Shape) {
	for i := range storeys {
		y, z := 3*float32(i), float32(-3+13*(i%2))
		if shapes = append(shapes, Floor(0, 0, 20, 10, y)); i+1 < storeys {
			shapes = append(shapes, Floor(0, z, 3, z+3, y), Ramp(3, z, 17, z+3, y, y+3), Floor(17, z, 20, z+3, y+3))
		}
	}
	return shapes
}
