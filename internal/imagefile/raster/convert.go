package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// FromImage converts what one of Go's decoders returned, and may take over its
// memory. It takes the channels of RGBA and RGBA64 as they are: where they can
// be premultiplied, call [Unpremultiply].
func FromImage(src image.Image) (*pixel.Image, error) {
	width, height := src.Bounds().Dx(), src.Bounds().Dy()
	switch s := src.(type) {
	case *image.NRGBA:
		return adopt(s.Pix, s.Stride, width, height), nil
	case *image.RGBA:
		return adopt(s.Pix, s.Stride, width, height), nil
	case *image.NRGBA64:
		return widen(s.Pix, s.Stride, width, height), nil
	case *image.RGBA64:
		return widen(s.Pix, s.Stride, width, height), nil
	case *image.Gray:
		return lookUp(s.Pix, s.Stride, width, height, GrayPalette()), nil
	case *image.Paletted:
		var palette Palette
		for i, c := range s.Palette[:min(len(s.Palette), len(palette))] {
			n, _ := color.NRGBAModel.Convert(c).(color.NRGBA) // the model gives nothing else
			palette[i] = [4]uint8{n.R, n.G, n.B, n.A}
		}
		return lookUp(s.Pix, s.Stride, width, height, &palette), nil
	case *image.Gray16:
		m := pixel.New(width, height, pixel.U16)
		for y := range height {
			in, out := s.Pix[y*s.Stride:], m.U16[4*width*y:]
			for x := range width {
				v := binary.BigEndian.Uint16(in[2*x:])
				*(*[4]uint16)(out[4*x:]) = [4]uint16{v, v, v, 0xffff}
			}
		}
		return m, nil
	case *image.CMYK:
		m := adopt(s.Pix, s.Stride, width, height)
		FromCMYK(m.U8)
		return m, nil
	}
	return nil, Unsupported("the pixel layout %T", src)
}

// FromCMYK turns CMYK into opaque RGB in place, without a colour profile.
func FromCMYK[T uint8 | uint16](pix []T) {
	full := uint32(^T(0))
	for ; len(pix) >= 4; pix = pix[4:] {
		light := full - uint32(pix[3])
		for c := range 3 {
			pix[c] = T(((full-uint32(pix[c]))*light + full/2) / full)
		}
		pix[3] = T(full)
	}
}

// Palette is the colour of each index.
type Palette [256][4]uint8

// GrayPalette returns the palette whose colours are their indices.
func GrayPalette() *Palette {
	p := new(Palette)
	for i := range p {
		p[i] = [4]uint8{uint8(i), uint8(i), uint8(i), 255}
	}
	return p
}

// Expand writes the colour of each index to dst.
func (p *Palette) Expand(dst, indices []uint8) {
	for x, i := range indices {
		*(*[4]uint8)(dst[4*x:]) = p[i]
	}
}

func lookUp(pix []uint8, stride, width, height int, palette *Palette) *pixel.Image {
	m := pixel.New(width, height, pixel.U8)
	for y := range height {
		palette.Expand(m.U8[4*width*y:], pix[y*stride:][:width])
	}
	return m
}

func adopt(pix []uint8, stride, width, height int) *pixel.Image {
	if stride != 4*width {
		for y := range height {
			copy(pix[4*width*y:], pix[y*stride:][:4*width])
		}
	}
	return &pixel.Image{Width: width, Height: height, U8: pix[:4*width*height]}
}

func widen(pix []uint8, stride, width, height int) *pixel.Image {
	m := pixel.New(width, height, pixel.U16)
	for y := range height {
		in, out := pix[y*stride:], m.U16[4*width*y:]
		for x := range width {
			v := binary.BigEndian.Uint64(in[8*x:])
			*(*[4]uint16)(out[4*x:]) = [4]uint16{uint16(v >> 48), uint16(v >> 32), uint16(v >> 16), uint16(v)}
		}
	}
	return m
}

// Unpremultiply divides colour by alpha. A clear texel keeps its colour.
func Unpremultiply(m *pixel.Image) {
	unpremultiply(m.U8)
	unpremultiply(m.U16)
	for p := m.F32; len(p) >= 4; p = p[4:] {
		if a := p[3]; a > 0 && a < 1 {
			p[0], p[1], p[2] = p[0]/a, p[1]/a, p[2]/a
		}
	}
}

func unpremultiply[T uint8 | uint16](pix []T) {
	full := uint32(^T(0))
	for ; len(pix) >= 4; pix = pix[4:] {
		if a := uint32(pix[3]); a != 0 && a != full {
			for c := range 3 {
				pix[c] = T(min((uint32(pix[c])*full+a/2)/a, full))
			}
		}
	}
}

// OpaqueIfClear makes an 8-bit image opaque if its alpha is zero throughout,
// which is how many programs fill a fourth channel that they do not use.
func OpaqueIfClear(m *pixel.Image) {
	for i := 3; i < len(m.U8); i += 4 {
		if m.U8[i] != 0 {
			return
		}
	}
	for i := 3; i < len(m.U8); i += 4 {
		m.U8[i] = 255
	}
}

// Swizzle rearranges m's channels. The pattern gives the source of each of the
// four as one of "rgba01".
func Swizzle(m *pixel.Image, pattern string) {
	if pattern != "rgba" {
		swizzle(m.U8, pattern, 0xff)
		swizzle(m.U16, pattern, 0xffff)
		swizzle(m.F32, pattern, 1)
	}
}

func swizzle[T uint8 | uint16 | float32](pix []T, pattern string, one T) {
	var from [4]int
	for c := range from {
		from[c] = strings.IndexByte("rgba01", pattern[c])
	}
	source := [6]T{5: one}
	for ; len(pix) >= 4; pix = pix[4:] {
		*(*[4]T)(source[:]) = [4]T(pix)
		*(*[4]T)(pix) = [4]T{source[from[0]], source[from[1]], source[from[2]], source[from[3]]}
	}
}
