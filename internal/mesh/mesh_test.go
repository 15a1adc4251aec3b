package mesh

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/simd"
)

func TestWeldAgreesWithAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	choices := []float32{0, float32(math.Copysign(0, -1)), 1, -1, float32(math.NaN())}
	for width := 1; width <= 7; width++ {
		n := r.IntN(3000)
		a, b := Attribute{nil, width}, Attribute{nil, 1}
		seen, want := map[string]uint32{}, []uint32{}
		for v := range uint32(n) {
			var key []float32
			for range width + 1 {
				key = append(key, choices[r.IntN(len(choices))])
			}
			a.Values, b.Values = append(a.Values, key[1:]...), append(b.Values, key[0])
			for i, x := range key {
				if x == 0 {
					key[i] = 0
				}
			}
			if _, ok := seen[fmt.Sprint(key)]; !ok {
				seen[fmt.Sprint(key)] = v
			}
			want = append(want, seen[fmt.Sprint(key)])
		}
		if !slices.Equal(fixture.Must(Weld(t.Context(), n, a, b)), want) {
			t.Errorf("width %d differs", width)
		}
	}
}

func TestOrderedTrianglesReuseTheCache(t *testing.T) {
	const n = 101
	var indices []uint32
	for _, quad := range rand.New(rand.NewPCG(1, 2)).Perm((n - 1) * (n - 1)) {
		a := uint32(quad/(n-1)*n + quad%(n-1))
		indices = append(indices, a, a+1, a+n, a+1, a+n+1, a+n)
	}
	ordered := fixture.Must(OrderTriangles(t.Context(), indices, n*n))
	var shaded []uint32
	for _, v := range ordered {
		if !slices.Contains(shaded[max(len(shaded)-cacheSize, 0):], v) {
			shaded = append(shaded, v)
		}
	}
	if ratio := float64(len(shaded)) / float64(len(indices)/3); ratio > 0.65 || len(shaded) < n*n {
		t.Errorf("%v vertices are shaded for each triangle", ratio)
	}
	batched := 0
	for batch := range slices.Chunk(ordered, 3*32) {
		batched += len(slices.Compact(slices.Sorted(slices.Values(batch))))
	}
	if ratio := float64(batched) / float64(len(indices)/3); ratio > 0.83 {
		t.Errorf("in batches of 32, %v vertices are shaded for each triangle", ratio)
	}
}

func TestOrderingKeepsEveryTriangleOfATangle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sorted := func(indices []uint32) [][3]uint32 {
		return slices.SortedFunc(slices.Values(triples(indices)), func(a, b [3]uint32) int { return slices.Compare(a[:], b[:]) })
	}
	for range 500 { // Few vertices give repeated corners, repeated triangles and high valences.
		vertices, indices := 1+r.IntN(100), make([]uint32, 3*r.IntN(200))
		for c := range indices {
			indices[c] = uint32(r.IntN(vertices))
		}
		if got := fixture.Must(OrderTriangles(t.Context(), indices, vertices)); !slices.Equal(sorted(got), sorted(indices)) {
			t.Fatalf("%v became %v", indices, got)
		}
	}
}

func TestRoundCoordinatesLieOnTheAlignedGrid(t *testing.T) {
	a := Attribute{[]float32{-0.3, 0, 0.5, 1, 2.75, 3.1}, 1}
	g := a.Box().AlignedGrid()
	for i, q := range fixture.Must(Unorms[uint16](t.Context(), a, g, 1)) {
		gap := math.Abs(float64(g.Offset[0]) + float64(g.Step())*float64(q) - float64(a.Values[i]))
		if round := i > 0 && i < 5; round && gap != 0 || gap > float64(g.Step())/2 {
			t.Errorf("%v moved by %v", a.Values[i], gap)
		}
	}
}

func TestEveryVectorPathGivesTheSameShares(t *testing.T) {
	const n = 1000
	r, faces := rand.New(rand.NewPCG(1, 2)), make([]float32, 21*n)
	for i := range faces {
		if faces[i] = r.Float32() - 0.5; i > len(faces)/2 {
			faces[i] *= []float32{0, 0, 1, 1, 1, 1e-30, 1e30}[r.IntN(7)]
		}
	}
	var want []float32
	for _, level := range simd.Levels() {
		got := make([]float32, 9*n)
		if cornerShares(level, n, got, faces); want == nil {
			want = got
		}
		if !slices.Equal(simd.Bytes(got), simd.Bytes(want)) {
			t.Errorf("%s differs", level)
		}
	}
}
