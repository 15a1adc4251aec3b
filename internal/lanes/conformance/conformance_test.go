package conformance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// items is enough for the 16-lane, the 8-lane and the portable path to share a call.
const items = 16*20 + 8 + 3

func eachLevel(t *testing.T, test func(t *testing.T, level simd.Level)) {
	t.Helper()
	for _, level := range simd.Levels() {
		t.Run(level.String(), func(t *testing.T) { test(t, level) })
	}
}

func equal[E comparable](t *testing.T, got, want []E, perItem int) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("item %d, value %d: got %v, want %v", i/perItem, i%perItem, got[i], want[i])
		}
	}
}

func randomWords(n int) []uint32 {
	random, words := rand.New(rand.NewPCG(3, 4)), make([]uint32, n)
	for i := range words {
		words[i] = random.Uint32()
	}
	return words
}

func TestEveryOperationAgreesOnEdgeAndRandomValues(t *testing.T) {
	edges := []uint32{0, 1, 31, 32, 255, 0x7fff, 0x8000, 0x80008000, 0x7fff7fff, 0x80808080, 0x7f7f7f7f, 1 << 31, 1<<31 - 1, 1<<32 - 1}
	for _, f := range []float64{0.5, -0.5, 1.5, 2.5, -2.5, 1 << 23, 1 << 31, -(1 << 31), 1<<31 - 128, 3e38, math.Inf(1), math.Inf(-1)} {
		edges = append(edges, math.Float32bits(float32(f)))
	}
	src := randomWords(3 * 2000)
	for i, w := range src[:3000] {
		src[i] = math.Float32bits(float32(int32(w)) / 65536)
	}
	for i, a := range edges {
		for j, b := range edges {
			src = append(src, a, b, edges[(i+j)%len(edges)])
		}
	}
	src = append(src, make([]uint32, 3*16)...) // keeps the edges out of the portable tail
	n := len(src) / 3
	want := make([]uint32, 256*n)
	EveryOp(simd.Portable, n, want, src)
	eachLevel(t, func(t *testing.T, level simd.Level) {
		got := make([]uint32, len(want))
		EveryOp(level, n, got, src)
		equal(t, got, want, 256)
	})
}

func TestRecordsOfEveryShapeMoveOnlyTheirBytes(t *testing.T) {
	const span, stride = 64 * items, 37
	src := simd.Bytes(randomWords(18 * span / 4))
	want, shape := make([]byte, len(src)), 0
	for _, size := range []int{1, 2, 4, 8, 16, 28} {
		for _, step := range []int{size, size + 3, stride} {
			for i := range items {
				at := shape*span + i*step
				copy(want[at:at+size], src[at:])
			}
			shape++
		}
	}
	eachLevel(t, func(t *testing.T, level simd.Level) {
		got := make([]byte, len(src))
		Copy(level, items, got, src, span, stride)
		equal(t, got, want, span)
	})
}

func TestRecordsGatherAndScatter(t *testing.T) {
	src, want := simd.Bytes(randomWords(7*items)), make([]byte, 28*items)
	var offsets []uint32
	for i, to := range rand.New(rand.NewPCG(5, 6)).Perm(items) {
		from := i * 13 % (len(src) - 27)
		offsets = append(offsets, uint32(28*to), uint32(from))
		copy(want[28*to:28*to+28], src[from:])
	}
	eachLevel(t, func(t *testing.T, level simd.Level) {
		got := make([]byte, len(want))
		Permute(level, items, got, src, offsets)
		equal(t, got, want, 28)
	})
}

func TestRecordsOutsideTheirSlicePanic(t *testing.T) {
	far := make([]uint32, 32)
	far[11] = 73
	eachLevel(t, func(t *testing.T, level simd.Level) {
		for name, call := range map[string]func(){
			"short":     func() { Collatz(level, 16, make([]uint32, 31), 1) },
			"empty":     func() { Collatz(level, 16, nil, 1) },
			"backwards": func() { Copy(level, 16, make([]byte, 4096), make([]byte, 4096), 0, -1) },
			"gathered":  func() { Permute(level, 16, make([]byte, 100), make([]byte, 100), far) },
			"table":     func() { Lookups(level, 16, make([]uint32, 7*16), make([]uint32, 99), 0) },
			"in a loop": func() { Taps(level, 16, make([]float32, 16), make([]float32, 16), []int32{0, 1}, 0, 16, 1, 2) },
		} {
			t.Run(name, func(t *testing.T) {
				defer func() {
					if recover() == nil {
						t.Error("no panic")
					}
				}()
				call()
			})
		}
	})
}

func TestTablesWrapAndGathersClamp(t *testing.T) {
	table := randomWords(100)
	var want []uint32
	for i := range uint32(items) {
		for _, length := range []uint32{8, 16, 32, 64, 256} {
			want = append(want, i%length*(i%length))
		}
		want = append(want, 49*49, table[min(i, 99)])
	}
	eachLevel(t, func(t *testing.T, level simd.Level) {
		got := make([]uint32, len(want))
		Lookups(level, items, got, table, 256+7)
		equal(t, got, want, 7)
	})
}

func TestConditionsLeaveOtherItemsAlone(t *testing.T) {
	for _, limit := range []int{0, 1, 60} {
		want := make([]uint32, 2*items)
		for i := range items {
			for x, step := i+1, 0; x > 1 && step < limit; step++ {
				want[2*i+1-x%2]++
				x = []int{x / 2, 3*x + 1}[x%2]
			}
		}
		eachLevel(t, func(t *testing.T, level simd.Level) {
			got := slices.Repeat([]uint32{9}, len(want))
			Collatz(level, items, got, limit)
			equal(t, got, want, 2)
		})
	}
}

func TestSharedValuesSteerLoadsAndProductsAreNotFused(t *testing.T) {
	src, want := make([]float32, 3*items), make([]float32, items)
	for i, w := range randomWords(len(src)) {
		src[i] = float32(w) / 1e9
	}
	for i := range want {
		want[i] = 0.25 + float32(src[i]*3) + float32(src[items+i]*-7) + float32(src[2*items+i]*11)
	}
	eachLevel(t, func(t *testing.T, level simd.Level) {
		got := make([]float32, items)
		Taps(level, items, got, src, []int32{-4, 3, 1, -7, 9, 11}, 0.25, items, 3, 3)
		equal(t, got, want, 1)
	})
}

func TestSpillingKeepsEveryValue(t *testing.T) {
	src, want := randomWords(40*items), make([]uint32, 8*items)
	Tangle(simd.Portable, items, want, src)
	eachLevel(t, func(t *testing.T, level simd.Level) {
		got := make([]uint32, len(want))
		Tangle(level, items, got, src)
		equal(t, got, want, 8)
	})
}
