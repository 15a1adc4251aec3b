package fastpng

import "github.com/gibbon-engine/gibbon/internal/simd"

// adler is a running Adler-32 (RFC 1950). The standard library's takes a fifth as long as inflating.
type adler struct{ a, b uint64 }

const (
	adlerModulus = 65521
	adlerTile    = 256
	// adlerRun keeps the kernel's sums within 32 bits.
	adlerRun = 512 * adlerTile
)

func (s *adler) add(level simd.Level, data []byte) {
	for len(data) >= adlerTile && level != simd.Portable {
		n := min(len(data), adlerRun) / adlerTile * adlerTile
		var sums [3 * 16]uint32
		sumBytes(level, 16, sums[:], data, n/adlerTile)
		// Each byte adds to b as many times as there are bytes from it to the end.
		s.b += s.a * uint64(n)
		for i := range uint64(16) {
			plain, running, placed := uint64(sums[i]), uint64(sums[16+i]), uint64(sums[32+i])
			s.a += plain
			s.b += 64*running + (64-4*i)*plain - placed
		}
		s.a, s.b, data = s.a%adlerModulus, s.b%adlerModulus, data[n:]
	}
	a, b := s.a, s.b
	for _, v := range data {
		a += uint64(v)
		b += a
	}
	s.a, s.b = a%adlerModulus, b%adlerModulus
}

func (s *adler) sum() uint32 { return uint32(s.b<<16 | s.a) }
