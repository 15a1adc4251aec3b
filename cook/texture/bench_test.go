package texture

import (
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
)

// reuse gives a job the buffers of its previous run, as the cook does, and returns what starts a run.
func reuse(job *cooker.Job) (rewind func()) {
	var buffers [][]byte
	next := 0
	job.Alloc = func(size int) []byte {
		if next == len(buffers) {
			buffers = append(buffers, make([]byte, size))
		}
		next++
		return buffers[next-1]
	}
	return func() { next = 0 }
}

// BenchmarkCook runs from the file's bytes to the cooked asset.
func BenchmarkCook(b *testing.B) {
	corpus := func(name string) func() []byte { return func() []byte { return corpusFile(b, "textures", name) } }
	painted := func(side int) func() []byte { return func() []byte { return pngOf(b, mottled(side, side)) } }
	for _, test := range []struct {
		name, use string
		file      func() []byte
	}{
		{"color", "color", corpus("FlightHelmet_baseColor3.png")},
		{"normal", "normal", corpus("FlightHelmet_normal3.png")},
		{"data", "data", corpus("FlightHelmet_occlusionRoughnessMetallic3.png")},
		{"jpeg", "color", corpus("dutch_ship_medium_hull_diff_1k.jpg")},
		{"cutout", "color.mask128", painted(2048)},
		{"tiny", "color.opaque", painted(64)},
		{"tiny-cutout", "color", painted(64)},
	} {
		for count, name := range []string{"serial", "two-workers"} {
			b.Run(test.name+"/"+name, func(b *testing.B) {
				job := fileJob(b, test.file(), test.use)
				if count > 0 {
					job.Spread = workers(2)
				}
				rewind := reuse(job)
				b.ReportAllocs()
				for b.Loop() {
					rewind()
					if _, err := cook(b.Context(), job); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
