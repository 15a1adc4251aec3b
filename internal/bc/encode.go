package bc

import "encoding/binary"

// EncodeBC7 writes 16 bytes for each block to dst.
func EncodeBC7(dst, rgba []byte, width, height int, _ Quality) {
	eachBlock(rgba, width, height, func(n int, t texels) {
		a, b, far := t[0], t[0], 0
		for _, p := range t {
			for _, q := range t {
				if d := along(p, q, q); d > far {
					a, b, far = p, q, d
				}
			}
		}
		if far > 0 && 2*along(a, b, t[0]) >= far {
			a, b = b, a
		}
		lo := uint64(64) | uint64(a[3]&1)<<63
		for c := range 4 {
			lo |= uint64(a[c]>>1)<<(7+14*c) | uint64(b[c]>>1)<<(14+14*c)
		}
		hi := uint64(b[3] & 1)
		for i, p := range t {
			k := min(max((30*along(a, b, p)+far)/max(2*far, 1), 0), 15)
			if i == 0 {
				k = min(k, 7) << 1
			}
			hi |= uint64(k) << (4 * i)
		}
		binary.LittleEndian.PutUint64(dst[16*n:], lo)
		binary.LittleEndian.PutUint64(dst[16*n+8:], hi)
	})
}

func along(a, b, p [4]uint8) (d int) {
	for c := range 4 {
		d += (int(b[c]) - int(a[c])) * (int(p[c]) - int(a[c]))
	}
	return d
}

// EncodeBC4 writes 8 bytes for each block to dst, from the red channel.
func EncodeBC4(dst, rgba []byte, width, height int) {
	eachBlock(rgba, width, height, func(n int, t texels) { encodeChannel(dst[8*n:], &t, 0) })
}

// EncodeBC5 writes 16 bytes for each block to dst, from the red and green channels.
func EncodeBC5(dst, rgba []byte, width, height int) {
	eachBlock(rgba, width, height, func(n int, t texels) {
		encodeChannel(dst[16*n:], &t, 0)
		encodeChannel(dst[16*n+8:], &t, 1)
	})
}

func encodeChannel(dst []byte, t *texels, c int) {
	lo, hi := 255, 0
	for _, p := range t {
		lo, hi = min(lo, int(p[c])), max(hi, int(p[c]))
	}
	v := uint64(hi) | uint64(lo)<<8
	for i, p := range t {
		k := (14*(hi-int(p[c])) + hi - lo) / max(2*(hi-lo), 1)
		v |= [8]uint64{0, 2, 3, 4, 5, 6, 7, 1}[k] << (16 + 3*i)
	}
	binary.LittleEndian.PutUint64(dst, v)
}

func eachBlock(rgba []byte, width, height int, f func(n int, t texels)) {
	across := (width + 3) / 4
	for n := range Blocks(width, height) {
		var t texels
		for i := range t {
			x, y := min(n%across*4+i%4, width-1), min(n/across*4+i/4, height-1)
			t[i] = [4]uint8(rgba[(y*width+x)*4:])
		}
		f(n, t)
	}
}
