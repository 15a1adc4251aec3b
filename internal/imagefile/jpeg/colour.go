package jpeg

import (
	"encoding/binary"
	"image"

	"github.com/gibbon-engine/gibbon/internal/pixel"
)

func fromYCbCr(src *image.YCbCr) *pixel.Image {
	width, height := src.Rect.Dx(), src.Rect.Dy()
	m := pixel.New(width, height, pixel.U8)
	ratio := [...]struct{ h, v int }{
		image.YCbCrSubsampleRatio444: {1, 1}, image.YCbCrSubsampleRatio422: {2, 1}, image.YCbCrSubsampleRatio420: {2, 2},
		image.YCbCrSubsampleRatio440: {1, 2}, image.YCbCrSubsampleRatio411: {4, 1}, image.YCbCrSubsampleRatio410: {4, 2},
	}[src.SubsampleRatio]
	blue, red := newChroma(m, src.Cb, src.CStride, ratio.h, ratio.v), newChroma(m, src.Cr, src.CStride, ratio.h, ratio.v)
	for y := range height {
		convertRow(m.U8[4*width*y:], src.Y[y*src.YStride:][:width], blue.row(y), red.row(y))
	}
	return m
}

// convertRow applies JFIF's matrix with 16 bits of fraction.
func convertRow(dst, luma, blue, red []uint8) {
	const half = 1 << 15
	blue, red = blue[:len(luma)], red[:len(luma)]
	for x, l := range luma {
		y, cb, cr := int32(l), int32(blue[x])-128, int32(red[x])-128
		r := y + (91881*cr+half)>>16
		g := y + (half-22554*cb-46802*cr)>>16
		b := y + (116130*cb+half)>>16
		if uint32(r|g|b) > 255 {
			r, g, b = min(max(r, 0), 255), min(max(g, 0), 255), min(max(b, 0), 255)
		}
		binary.LittleEndian.PutUint32(dst[4*x:], uint32(r|g<<8|b<<16)|255<<24)
	}
}

// chroma brings one subsampled plane to full size, a row at a time. Halved axes
// get a triangle filter; other ratios repeat samples.
type chroma struct {
	plane                 []uint8
	stride, width, height int
	h, v                  int // pixels to a sample
	out                   []uint8
}

func newChroma(m *pixel.Image, plane []uint8, stride, h, v int) *chroma {
	width := divUp(m.Width, h)
	return &chroma{plane, stride, width, divUp(m.Height, v), h, v, make([]uint8, width*h)}
}

// row returns the samples of pixel row y, valid until the next call. The
// rounding alternates between neighbours so that it adds no bias.
func (c *chroma) row(y int) []uint8 {
	near := c.plane[y/c.v*c.stride:][:c.width]
	far := near
	if c.v == 2 {
		far = c.plane[min(max(y/2+y&1*2-1, 0), c.height-1)*c.stride:][:c.width]
	}
	switch {
	case c.h == 1 && c.v == 1:
		return near
	case c.h == 1 && c.v == 2:
		for x := range near {
			c.out[x] = uint8((3*int(near[x]) + int(far[x]) + 1 + y&1) >> 2)
		}
	case c.h == 2 && c.v <= 2 && c.width > 2:
		even, odd := 8, 7
		if c.v == 1 {
			even, odd = 4, 8
		}
		left := 3*int(near[0]) + int(far[0])
		c.out[0] = uint8((4*left + even) >> 4)
		for x := 1; x < len(near); x++ {
			right := 3*int(near[x]) + int(far[x])
			c.out[2*x-1], c.out[2*x] = uint8((3*left+right+odd)>>4), uint8((3*right+left+even)>>4)
			left = right
		}
		c.out[len(c.out)-1] = uint8((4*left + odd) >> 4)
	default:
		for x := range c.out {
			c.out[x] = near[x/c.h]
		}
	}
	return c.out
}
