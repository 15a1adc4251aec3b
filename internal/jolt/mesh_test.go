package jolt_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/space"
)

// Built whole, this terrain of 720,000 triangles would not fit the simulation's memory.
func TestALargeMeshIsSolidEverywhere(t *testing.T) {
	testenv.UseAddOns(t)
	const side = 600
	height := func(x, z float32) float32 { return float32(math.Sin(float64(x)/9) * math.Cos(float64(z)/7)) }
	var positions []float32
	var indices []uint32
	for i := range uint32((side + 1) * (side + 1)) {
		x, z := i%(side+1), i/(side+1)
		positions = append(positions, float32(x), height(float32(x), float32(z)), float32(z))
		if next := i + side + 1; x < side && z < side {
			indices = append(indices, i, next, i+1, i+1, next, next+1)
		}
	}
	s := fixture.Must(jolt.New())
	defer s.Close()
	if _, err := s.Mesh(positions, make([]uint32, 3*2_500_001)); err == nil || !strings.Contains(err.Error(), "the limit is") {
		t.Errorf("too many triangles give %v", err)
	}
	all := jolt.Filter{Group: 1, Mask: math.MaxUint16}
	shape := s.Scaled(fixture.Must(s.Mesh(positions, indices)), space.Vec{2, 3, 1})
	fixture.Must(s.AddBody(shape, jolt.Pose{Rotation: space.NoTurn()}, jolt.BodySettings{Filter: all}))
	for i := range 40 * side {
		x, z := float32(i%side)+0.3, float32(i*7/40%side)+0.4
		hit, ok := s.Ray(space.Vec{2 * x, 9, z}, space.Vec{0, -18, 0}, jolt.Query{Filter: all})
		if want := 3 * height(x, z); !ok || math.Abs(float64(hit.Point[1]-want)) > 0.05 || hit.Normal[1] < 0.8 {
			t.Fatalf("a ray at %v, %v gives %+v, %v, and the ground is at %v", x, z, hit, ok, want)
		}
	}
	fixture.Check(t, s.Err())
}
