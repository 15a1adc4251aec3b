package svg

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/gibbon-engine/gibbon/resource"
)

// An rgba is a premultiplied sRGB pixel, with red in the low byte.
type rgba = uint32

// A layer is a part of the picture.
type layer struct {
	pix  []rgba
	rect image.Rectangle
}

func newLayer(width, height int) layer {
	return layer{make([]rgba, width*height), image.Rect(0, 0, width, height)}
}

// row returns the pixels from x0 up to x1 of row y.
func (l *layer) row(y, x0, x1 int) []rgba {
	at := (y-l.rect.Min.Y)*(l.rect.Max.X-l.rect.Min.X) - l.rect.Min.X
	return l.pix[at+x0 : at+x1]
}

// pixelBox returns the pixels that r reaches into by more than a trace.
func pixelBox(r rect) image.Rectangle {
	const far, trace = 1 << 24, 1.0 / 512
	if !r.Valid() {
		return image.Rectangle{}
	}
	lo := func(x float64) int { return int(math.Floor(clamp(x+trace, -far, far))) }
	hi := func(x float64) int { return int(math.Ceil(clamp(x-trace, -far, far))) }
	return image.Rectangle{Min: image.Pt(lo(r.Min.X), lo(r.Min.Y)), Max: image.Pt(hi(r.Max.X), hi(r.Max.Y))}
}

// The four channels are worked on at once, in the 16-bit lanes of a uint64.
const (
	eachLane = 0x0001_0001_0001_0001
	lowBytes = 0xff * eachLane
)

func widen(c rgba) uint64 { return (uint64(c) | uint64(c)<<24) & lowBytes }

func narrow(v uint64) rgba {
	v &= lowBytes
	return rgba(v | v>>24)
}

// scale returns c·a/255, rounded.
func scale(c rgba, a uint32) rgba {
	v := widen(c)*uint64(a) + 0x80*eachLane
	return narrow((v + v>>8&lowBytes) >> 8)
}

func over(src, dst rgba) rgba { return src + scale(dst, 255-src>>24) }

func premultiply(r, g, b, a uint8) rgba {
	return scale(rgba(r)|rgba(g)<<8|rgba(b)<<16|0xff<<24, uint32(a))
}

// fillRow paints one colour over dst.
func fillRow(dst []rgba, c rgba) {
	switch {
	case c < 0xff<<24:
		was, now := rgba(0), c
		for i, d := range dst {
			if d != was {
				was, now = d, over(c, d)
			}
			dst[i] = now
		}
	default:
		for ; len(dst) >= 8; dst = dst[8:] {
			dst[0], dst[1], dst[2], dst[3], dst[4], dst[5], dst[6], dst[7] = c, c, c, c, c, c, c, c
		}
		for i := range dst {
			dst[i] = c
		}
	}
}

// overRow paints src over dst with an opacity.
func overRow(dst, src []rgba, opacity uint32) {
	dst = dst[:len(src)]
	for i, c := range src {
		if c == 0 {
			continue
		}
		if opacity != 255 {
			c = scale(c, opacity)
		}
		if c < 0xff<<24 {
			c = over(c, dst[i])
		}
		dst[i] = c
	}
}

// maskRow multiplies dst by the alpha or the luminance of mask.
func maskRow(dst, mask []rgba, luminance bool) {
	dst = dst[:len(mask)]
	for i, m := range mask {
		keep := m >> 24
		if luminance {
			keep = (m&0xff*13926 + m>>8&0xff*46885 + m>>16&0xff*4725 + 1<<15) >> 16
		}
		if keep != 255 {
			dst[i] = scale(dst[i], keep)
		}
	}
}

// unpremultiply stores src in dst as bytes with straight alpha.
func unpremultiply(dst []byte, src []rgba) {
	// Every supported target is little-endian, so only what is translucent changes.
	copy(dst, resource.Array[rgba](src).Bytes())
	for i := 0; i < len(src); i++ {
		for s := src[i:]; len(s) > 4 && (s[0]|s[1]|s[2]|s[3] == 0 || s[0]&s[1]&s[2]&s[3] >= 0xff<<24); s = s[4:] {
			i += 4
		}
		if c, a := src[i], src[i]>>24; a-1 < 254 {
			k := (255<<16 + a/2) / a
			c = min((c&0xff*k+1<<15)>>16, 255) | min((c>>8&0xff*k+1<<15)>>16, 255)<<8 | min((c>>16&0xff*k+1<<15)>>16, 255)<<16 | a<<24
			binary.LittleEndian.PutUint32(dst[4*i:], c)
		}
	}
}
