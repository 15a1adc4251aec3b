// Package texel describes the layouts in which files store texels, above all
// the formats of graphics APIs, and unpacks them.
//
// A lone red channel unpacks as grey, signed integers move to the unsigned
// range, and BC5 gets the blue of a unit normal. All functions may be called
// concurrently.
package texel

import (
	"encoding/binary"
	"math"

	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile/astc"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Codec is a family of layouts.
type Codec uint8

// The codecs. All are little-endian.
const (
	Masked         Codec = iota // integers in the bits that Masks select
	Half                        // one half float a channel
	Float                       // one float a channel
	SmallFloats                 // floats of 11, 11 and 10 bits
	SharedExponent              // three 9-bit mantissas and an exponent
	BC1Opaque
	BC1
	BC2
	BC3
	BC4
	BC5
	BC6H
	BC7
	ASTC
)

// Format is one layout.
type Format struct {
	Codec Codec
	// Size is the bytes of a block, which is one texel if the format is not compressed.
	Size      int
	Masks     Masks
	Footprint astc.Footprint
	Signed    bool
	SRGB      bool
}

// Block returns the texels that a block covers.
func (f Format) Block() (width, height int) {
	switch {
	case f.Codec == ASTC:
		return f.Footprint.Width, f.Footprint.Height
	case f.Codec >= BC1Opaque:
		return 4, 4
	}
	return 1, 1
}

// Bytes returns the size of a tightly packed image.
func (f Format) Bytes(width, height int) int {
	w, h := f.Block()
	return (width + w - 1) / w * ((height + h - 1) / h) * f.Size
}

// Describe returns the description of a file of one image in this format.
func (f Format) Describe(width, height int) raster.Info {
	info := raster.Flat(width, height, 8)
	switch f.Codec {
	case Masked:
		info.Bits = f.Masks.Bits()
		info.Linear = !f.SRGB && (f.Signed || f.Masks[0] != 0 && f.Masks[2] == 0)
	case Half, Float, SmallFloats, SharedExponent, BC6H:
		info.Bits = 32
	case BC4, BC5:
		info.Linear, info.Normal = true, f.Codec == BC5
	}
	return info
}

// Decode unpacks a tightly packed image from the start of data.
func (f Format) Decode(data []byte, width, height int) (*pixel.Image, error) {
	if len(data) < f.Bytes(width, height) {
		return nil, raster.Short("its texels")
	}
	m := pixel.New(width, height, f.Describe(width, height).Depth())
	switch f.Codec {
	case Masked:
		f.Masks.Unpacker(f.Size, f.Signed).Unpack(m, 0, data[:f.Bytes(width, height)])
	case Half, Float, SmallFloats, SharedExponent:
		for i := range width * height {
			*(*[4]float32)(m.F32[4*i:]) = f.floats(data[i*f.Size:][:f.Size])
		}
	case BC6H:
		either(f.Signed, bc.DecodeSignedBC6H, bc.DecodeBC6H)(m.F32, data, width, height)
	case ASTC:
		return m, astc.Decode(m, data, f.Footprint, f.SRGB)
	default:
		f.decodeBC(m, data)
	}
	return m, nil
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func (f Format) decodeBC(m *pixel.Image, data []byte) {
	[...]func(rgba, blocks []byte, width, height int){
		BC1Opaque: bc.DecodeBC1,
		BC1:       bc.DecodeBC1,
		BC2:       bc.DecodeBC2,
		BC3:       bc.DecodeBC3,
		BC4:       either(f.Signed, bc.DecodeSignedBC4, bc.DecodeBC4),
		BC5:       either(f.Signed, bc.DecodeSignedBC5, bc.DecodeBC5),
		BC7:       bc.DecodeBC7,
	}[f.Codec](m.U8, data, m.Width, m.Height)
	switch f.Codec {
	case BC1Opaque:
		raster.Swizzle(m, "rgb1")
	case BC4:
		raster.Swizzle(m, "rrr1")
	case BC5:
		for p := m.U8; len(p) >= 4; p = p[4:] {
			x, y := 2*int(p[0])-255, 2*int(p[1])-255
			p[2] = uint8((int(math.Sqrt(float64(max(255*255-x*x-y*y, 0)))) + 256) / 2)
		}
	}
}

func (f Format) floats(b []byte) [4]float32 {
	t := [4]float32{3: 1}
	switch f.Codec {
	case SmallFloats:
		v := binary.LittleEndian.Uint32(b)
		return [4]float32{half.ToFloat32(uint16(v & 0x7ff << 4)), half.ToFloat32(uint16(v >> 11 & 0x7ff << 4)), half.ToFloat32(uint16(v >> 22 << 5)), 1}
	case SharedExponent:
		v := binary.LittleEndian.Uint32(b)
		scale := math.Float32frombits((v>>27 + 127 - 24) << 23)
		return [4]float32{float32(v&511) * scale, float32(v>>9&511) * scale, float32(v>>18&511) * scale, 1}
	case Half:
		for c := range len(b) / 2 {
			t[c] = half.ToFloat32(binary.LittleEndian.Uint16(b[2*c:]))
		}
	default:
		for c := range len(b) / 4 {
			t[c] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*c:]))
		}
	}
	if len(b) == either(f.Codec == Half, 2, 4) {
		t[1], t[2] = t[0], t[0]
	}
	return t
}
