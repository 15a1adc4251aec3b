package asset

import (
	"fmt"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
)

// BenchmarkLoad loads and unloads 1,000 meshes, each with its own material and texture, without a renderer.
func BenchmarkLoad(b *testing.B) {
	const count = 1000
	bundle := assettest.New(b)
	for i := range count {
		bundle.Paint(fmt.Sprint("paint", i), byte(i), byte(i>>8), 0)
		bundle.Square(fmt.Sprint("square", i), fmt.Sprint("paint", i))
	}
	catalog := bundle.Mount()
	b.ReportAllocs()
	for b.Loop() {
		l := New(catalog, Options{})
		for i := range count {
			Load(l, Meshes, ref(fmt.Sprint("square", i)), Normal)
		}
		fixture.Check(b, l.Wait(b.Context()))
		fixture.Check(b, l.Faults())
		l.Close()
	}
}

// still is a resident that is wanted as it is.
type still struct{ resident }

func (still) Top() int              { return 1 }
func (still) Streaming() bool       { return false }
func (still) Wanted() (int, uint64) { return 1, 1 }

// BenchmarkPlanning is what 10,000 streamed assets cost a frame in which none has to change.
func BenchmarkPlanning(b *testing.B) {
	l := New(nil, Options{})
	for range 10_000 {
		l.track(&stream{sizes: []int64{400_000, 100_000, 25_000}}, still{})
	}
	b.ReportAllocs()
	for frame := uint64(0); b.Loop(); frame++ {
		l.follow(frame % recentFrames)
	}
}
