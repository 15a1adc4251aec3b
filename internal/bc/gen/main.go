// Command gen describes the BC4, BC5 and BC7 encoders over lanes, one block to a lane, and writes
// their kernels.
package main

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/internal/lanes"
)

func main() {
	lanes.Main("bc", "bc4",
		lanes.Func{Name: "bc4Blocks", Doc: "encodes the red channel of a row of blocks.", Body: channelBlocks(1)},
		lanes.Func{Name: "bc5Blocks", Doc: "encodes the red and green channels of a row of blocks.", Body: channelBlocks(2)},
	)
	lanes.Main("bc", "bc7plan",
		lanes.Func{Name: "bc7Quick", Doc: "encodes a row of blocks in mode 6, and marks those that have alpha.", Body: quick},
		lanes.Func{Name: "bc7First", Doc: "encodes a row of blocks in mode 6, measures them, and ranks modes 4 and 5.", Body: first},
		lanes.Func{Name: "bc7RankAlpha", Doc: "ranks modes 4, 5 and 6 for blocks that have alpha.", Body: rankAlpha},
		lanes.Func{Name: "bc7Split", Doc: "guesses a partition for mode 1 or 3.", Body: split(3)},
		lanes.Func{Name: "bc7SplitAlpha", Doc: "guesses a partition for mode 7.", Body: split(4)},
		lanes.Func{Name: "bc7Search2", Doc: "ranks every partition of modes 1 and 3.", Body: search(3, 1, 3)},
		lanes.Func{Name: "bc7Search3", Doc: "ranks every partition of modes 0 and 2.", Body: search(3, 0, 2)},
		lanes.Func{Name: "bc7SearchAlpha", Doc: "ranks every partition of mode 7.", Body: search(4, 7)},
	)
	var modes []lanes.Func
	for v := range variant(variants) {
		name, doc := fmt.Sprintf("bc7Mode%d", v), fmt.Sprintf("tries mode %d for each job", v)
		if v == mode4Swapped {
			name, doc = "bc7Mode4Swapped", "tries mode 4, with the finer indices for colour, for each job"
		}
		modes = append(modes, lanes.Func{Name: name, Doc: doc + ", and keeps what is better.", Body: v.try})
	}
	lanes.Main("bc", "bc7modes", modes...)
}

type (
	i32 = lanes.I32
	f32 = lanes.F32
)

// each returns f of 0 to n-1.
func each[T any](n int, f func(i int) T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

// fold combines f of 0 to n-1, in order, so that few values are live at once.
func fold[T any](n int, combine func(a, b T) T, f func(i int) T) T {
	result := f(0)
	for i := 1; i < n; i++ {
		result = combine(result, f(i))
	}
	return result
}

func sum(n int, f func(i int) f32) f32 { return fold(n, f32.Add, f) }

// bytesOf returns v in all four bytes.
func bytesOf(k *lanes.Kernel, v int) i32 { return k.I8(v, v, v, v) }

// both returns the low half of v in both halves.
func both(v i32) i32 { return v.Shuffle8(0, 1, 0, 1) }

// total returns the sum of the signed halves of v.
func total(k *lanes.Kernel, v i32) i32 { return v.MulAdd16(k.I16(1, 1)) }

// mulAdd8 is I32.MulAdd8 for sums that cannot saturate, which is much less work in Go.
func mulAdd8(a, b i32) i32 {
	return lanes.Apply[i32](lanes.Op{
		Go: "({0}&255*uint32(int8({1})) + {0}>>8&255*uint32(int8({1}>>8)))&0xffff | " +
			"({0}>>16&255*uint32(int8({1}>>16)) + {0}>>24*uint32(int8({1}>>24)))<<16",
		AVX2: "VPMADDUBSW {m1}, {0}, {d}",
	}, a, b)
}

// A plane is one byte for each texel of a block: a word for each row.
type plane []i32

// half returns texels 2i and 2i+1 as halves.
func (p plane) half(i int) i32 { return p[i/2].Shuffle8(i%2*2, -1, i%2*2+1, -1) }

// dot returns the sum of the products of p's bytes with the bytes of q, which are at most 15.
func (p plane) dot(k *lanes.Kernel, q plane) i32 {
	return total(k, fold(4, i32.Add, func(r int) i32 { return mulAdd8(p[r], q[r]) }))
}

func (p plane) sum(k *lanes.Kernel) i32 {
	return p.dot(k, each(4, func(int) i32 { return bytesOf(k, 1) }))
}

// extreme returns the byte that combine, MinU8 or MaxU8, prefers.
func (p plane) extreme(k *lanes.Kernel, combine func(a, b i32) i32) i32 {
	v := fold(4, combine, func(r int) i32 { return p[r] })
	v = combine(v, v.Shr(16))
	return combine(v, v.Shr(8)).And(k.I(255))
}

// loadPlanes returns the red, green, blue and alpha of the blocks whose rows are given.
func loadPlanes(row func(r int) lanes.Record) []plane {
	rows := each(4, func(r int) []i32 { return row(r).LoadPlanes(0) })
	return each(4, func(c int) plane { return each(4, func(r int) i32 { return rows[r][c] }) })
}

// loadRun declares the source image, and gives item i the block that is i along its top.
func loadRun(k *lanes.Kernel) []plane {
	src, stride := k.Bytes("src"), k.Int("stride")
	return loadPlanes(func(r int) lanes.Record { return src.Record(stride.Times(r), k.N(16), 16) })
}

// A bitString is fields packed into words from the lowest bit up.
type bitString struct {
	words []i32
	bits  int
}

// put appends v, which has no bit set past the first n.
func (s *bitString) put(v i32, n int) {
	switch at := s.bits % 32; {
	case n == 0:
	case at == 0:
		s.words = append(s.words, v)
	default:
		last := &s.words[len(s.words)-1]
		*last = last.Or(v.Shl(at))
		if at+n > 32 {
			s.words = append(s.words, v.Shr(32-at))
		}
	}
	s.bits += n
}

// putIndices appends the low bits of each byte of p.
func (s *bitString) putIndices(k *lanes.Kernel, p plane, bits int) {
	for _, row := range p {
		s.put(mulAdd8(row, k.I8(1, 1<<bits, 1, 1<<bits)).MulAdd16(k.I16(1, 1<<(2*bits))), 4*bits)
	}
}
