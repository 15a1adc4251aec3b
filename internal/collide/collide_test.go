package collide

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/resource"
)

// volume also checks that each edge has a triangle on either side.
func volume(t *testing.T, positions []float32, indices []uint32) (sum float64) {
	t.Helper()
	at := func(i uint32) vec {
		return vec{float64(positions[3*i]), float64(positions[3*i+1]), float64(positions[3*i+2])}
	}
	edges := map[[2]uint32]int{}
	for c := range slices.Chunk(indices, 3) {
		sum += at(c[0]).dot(at(c[1]).cross(at(c[2]))) / 6
		for i := range c {
			edges[[2]uint32{c[i], c[(i+1)%3]}]++
		}
	}
	for e, count := range edges {
		if count != 1 || edges[[2]uint32{e[1], e[0]}] != 1 {
			t.Fatalf("the surface is open at %v", e)
		}
	}
	return sum
}

func TestHulls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var grid, ball, flat []float32
	for i := range 1000 {
		grid = append(grid, float32(i%10), float32(i/10%10), float32(i/100))
		flat = append(flat, float32(i%10), 2, float32(i/100))
		p := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		ball = append(ball, float32(p[0]/p.length()), float32(p[1]/p.length()), float32(p[2]/p.length()))
	}
	if v := volume(t, grid, Hull(grid)); math.Abs(v-729) > 1e-6 {
		t.Errorf("a grid's hull holds %v", v)
	}
	if h := Hull(ball); len(h) != 3*(2*MaxHullPoints-4) || volume(t, ball, h) < 0.87*4*math.Pi/3 {
		t.Errorf("a ball's hull has %d triangles and holds %v", len(h)/3, volume(t, ball, h))
	}
	if polygon, line := Hull(flat), Hull(grid[:30]); len(polygon) != 6 || line != nil {
		t.Errorf("a plane gives %v, and a line %v", polygon, line)
	}
}

func TestSimpleShapesAreClosed(t *testing.T) {
	for shape, want := range map[string]float64{resource.ShapeBox: 1, resource.ShapeSphere: math.Pi / 6, resource.ShapeCapsule: math.Pi/6 + math.Pi/4} {
		c := resource.Default[resource.Collider]()
		c.Shape, c.Center = shape, [3]float32{1, 2, 3}
		positions, indices := Triangles(&c)
		if v := volume(t, positions, indices); v > want+1e-6 || v < 0.88*want {
			t.Errorf("a %s holds %v of %v", shape, v, want)
		}
	}
}
