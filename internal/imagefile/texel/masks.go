package texel

import (
	"encoding/binary"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Masks selects the bits of red, green, blue and alpha in a little-endian
// texel. A missing colour is 0 and a missing alpha opaque.
type Masks [4]uint64

// BGR returns the masks of blue, green, red and alpha with the given widths,
// from the lowest bit up.
func BGR(b, g, r, a int) Masks {
	m := RGB(b, g, r, a)
	m[0], m[2] = m[2], m[0]
	return m
}

// RGB is [BGR] with red lowest.
func RGB(r, g, b, a int) (m Masks) {
	at := 0
	for c, width := range [4]int{r, g, b, a} {
		m[c] = (1<<width - 1) << at
		at += width
	}
	return m
}

// Valid reports whether each mask is one run of at most 16 bits inside a texel
// of size bytes, and not all are empty.
func (m Masks) Valid(size int) bool {
	for _, mask := range m {
		run := mask >> bits.TrailingZeros64(mask)
		if run&(run+1) != 0 || run > 0xffff || bits.Len64(mask) > 8*size {
			return false
		}
	}
	return m != Masks{}
}

// Bits returns the size of an unpacked channel: 8, or 16 if any mask is wider.
func (m Masks) Bits() int {
	return either(max(bits.OnesCount64(m[0]), bits.OnesCount64(m[1]), bits.OnesCount64(m[2]), bits.OnesCount64(m[3])) > 8, 16, 8)
}

// An Unpacker unpacks texels of one masked layout.
type Unpacker struct {
	masks  Masks
	size   int
	signed bool
	shifts [4]uint8
	// scaled maps a channel's stored value to the full range of 8 or 16 bits.
	scaled [4][]uint16
}

// Unpacker returns the unpacker for texels of size bytes. The masks must be valid.
func (m Masks) Unpacker(size int, signed bool) *Unpacker {
	if m[1]|m[2] == 0 {
		m[1], m[2] = m[0], m[0]
	}
	u := &Unpacker{masks: m, size: size, signed: signed}
	full := 1<<m.Bits() - 1
	for c, mask := range m {
		top := 1<<bits.OnesCount64(mask) - 1
		u.shifts[c] = uint8(bits.TrailingZeros64(mask) & 63)
		if top == full && !signed {
			continue
		}
		u.scaled[c] = make([]uint16, top+1)
		for v := range u.scaled[c] {
			switch {
			case top == 0:
				u.scaled[c][v] = uint16(full * (c / 3))
			case signed && top > 1:
				u.scaled[c][v] = uint16((max((v+top/2+1)&top-1, 0)*full + top/2) / (top - 1))
			default:
				u.scaled[c][v] = uint16((v*full + top/2) / top)
			}
		}
	}
	return u
}

// Unpack writes the texels of src to dst, starting at the texel with index at.
func (u *Unpacker) Unpack(dst *pixel.Image, at int, src []byte) {
	switch {
	case dst.Depth == pixel.U16:
		unpack(u, dst.U16[4*at:], src)
	case u.signed || u.size > 4:
		unpack(u, dst.U8[4*at:], src)
	case u.masks == RGB(8, 8, 8, 8):
		copy(dst.U8[4*at:], src)
	case u.masks == BGR(8, 8, 8, 8), u.masks == BGR(8, 8, 8, 0):
		alpha := ^uint32(u.masks[3]) & 0xff000000
		out := dst.U8[4*at:]
		for ; len(src) >= 4 && len(out) >= 4; src, out = src[u.size:], out[4:] {
			binary.LittleEndian.PutUint32(out, bits.RotateLeft32(binary.BigEndian.Uint32(src), -8)|alpha)
		}
		unpack(u, out, src)
	default:
		unpack(u, dst.U8[4*at:], src)
	}
}

func unpack[T uint8 | uint16](u *Unpacker, dst []T, src []byte) {
	for ; len(src) >= u.size; src, dst = src[u.size:], dst[4:] {
		var v uint64
		if len(src) >= 8 {
			v = binary.LittleEndian.Uint64(src)
		} else {
			var last [8]byte
			copy(last[:], src)
			v = binary.LittleEndian.Uint64(last[:])
		}
		for c, mask := range &u.masks {
			x := v & mask >> (u.shifts[c] & 63)
			if u.scaled[c] != nil {
				x = uint64(u.scaled[c][x])
			}
			dst[c] = T(x)
		}
	}
}
