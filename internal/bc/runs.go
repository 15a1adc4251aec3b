package bc

import (
	"sync"

	"github.com/gibbon-engine/gibbon/internal/bc/bptc"
	"github.com/gibbon-engine/gibbon/internal/simd"
)

//go:generate go run ./gen

// A run is consecutive blocks whose texels lie side by side in four rows, as kernels want them.
type run struct {
	level  simd.Level
	blocks int
	dst    []byte
	src    []byte
	stride int // of src, in bytes
}

// stagedStride keeps the four rows of a stage out of each other's cache sets.
const stagedStride = 16*bptc.Batch + 64

// A stage gathers the blocks that cannot be encoded where they lie: those of short rows and of edges.
type stage struct {
	src [4 * stagedStride]byte
	dst [16 * bptc.Batch]byte
}

var stages = sync.Pool{New: func() any { return new(stage) }}

// padded rounds a number of items up so that none is left to a slower level.
func padded(level simd.Level, n int) int {
	if level == simd.Portable {
		return n
	}
	return (n + 7) &^ 7
}

// eachRun has encode fill dst, with size bytes for each block. A run has at most bptc.Batch blocks.
// Rows of fewer than least blocks are copied together into longer runs.
func eachRun(level simd.Level, dst, rgba []byte, width, height, size, least int, encode func(run)) {
	across := (width + 3) / 4
	dst, rgba = dst[:size*Blocks(width, height):len(dst)], rgba[:4*width*height:len(rgba)]
	s, _ := stages.Get().(*stage)
	defer stages.Put(s)
	staged := 0
	flush := func() {
		encode(run{level, padded(level, staged), s.dst[:], s.src[:], stagedStride})
		dst, staged = dst[copy(dst, s.dst[:size*staged]):], 0
	}
	for y := 0; y < height; y += 4 {
		for x := 0; x < across; {
			if n := min((width/4-x)&^7, bptc.Batch); n >= least && y+4 <= height {
				if staged > 0 {
					flush()
				}
				encode(run{level, n, dst, rgba[4*(y*width+4*x):], 4 * width})
				dst, x = dst[size*n:], x+n
				continue
			}
			n := min(across-x, bptc.Batch-staged)
			for r := range 4 {
				row := rgba[4*width*min(y+r, height-1):][:4*width]
				to := s.src[r*stagedStride+16*staged:][:16*n]
				for i := copy(to, row[16*x:]); i < len(to); i += 4 {
					copy(to[i:], row[len(row)-4:])
				}
			}
			if x, staged = x+n, staged+n; staged == bptc.Batch {
				flush()
			}
		}
	}
	if staged > 0 {
		flush()
	}
}
