package bc

import (
	"encoding/binary"

	"github.com/gibbon-engine/gibbon/internal/half"
)

// EncodeBC6H writes 16 bytes of unsigned BC6H for each block to dst, from the first three of four
// floats a texel. NaN and negative values count as 0, and those past the largest half as that.
func EncodeBC6H(dst []byte, rgba []float32, width, height int) {
	across := (width + 3) / 4
	for n := range Blocks(width, height) {
		var t [16][3]int
		for i := range t {
			x, y := min(n%across*4+i%4, width-1), min(n/across*4+i/4, height-1)
			for c, f := range rgba[(y*width+x)*4:][:3] {
				if f > 0 {
					t[i][c] = int(half.FromFloat32(min(f, half.Max)))
				}
			}
		}
		project := func(a, b, p [3]int) int {
			return (b[0]-a[0])*(p[0]-a[0]) + (b[1]-a[1])*(p[1]-a[1]) + (b[2]-a[2])*(p[2]-a[2])
		}
		a, b, far := t[0], t[0], 0
		for i, p := range t {
			for _, q := range t[:i] {
				if d := project(p, q, q); d > far {
					a, b, far = p, q, d
				}
			}
		}
		if 2*project(a, b, t[0]) > far {
			a, b = b, a
		}
		lo, hi := uint64(3), uint64(min(b[2]/31, 1023)>>9)
		for c := range 3 {
			lo |= uint64(min(a[c]/31, 1023))<<(5+10*c) | uint64(min(b[c]/31, 1023))<<(35+10*c)
		}
		for i, p := range t {
			k := min(max((30*project(a, b, p)+far)/max(2*far, 1), 0), 15)
			if i == 0 {
				k = min(k, 7) << 1
			}
			hi |= uint64(k) << (4 * i)
		}
		binary.LittleEndian.PutUint64(dst[16*n:], lo)
		binary.LittleEndian.PutUint64(dst[16*n+8:], hi)
	}
}
