package texture

import (
	"bytes"
	"context"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// promptBytes is the decoded size up to which any decoder ends soon enough to be waited for.
const promptBytes = 4 << 20

// decode is imagefile.Decode, except that it returns as soon as ctx ends. The decoders cannot be
// interrupted, so a large image's is left to finish by itself, on a copy of the data.
func decode(ctx context.Context, data []byte) (*imagefile.Picture, error) {
	info, err := imagefile.Probe(data)
	if err != nil {
		return nil, err
	}
	if info.Bytes() <= promptBytes || ctx.Done() == nil {
		return imagefile.Decode(data)
	}
	var picture *imagefile.Picture
	done, data := make(chan error, 1), bytes.Clone(data)
	go func() {
		var err error
		picture, err = imagefile.Decode(data)
		done <- err
	}()
	select {
	case err := <-done:
		return picture, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func shapeOf(p *imagefile.Picture) shape {
	s := shape{width: p.Width, height: p.Height, faces: p.Faces, layers: p.Layers, mips: p.Mips, depth: p.Depth(), opaque: true}
	for _, m := range p.Images {
		s.opaque = s.opaque && mip.Count(m.U8, 255) == len(m.U8)/4 && allAlpha(m.U16, 0xffff) && allAlpha(m.F32, 1)
	}
	return s
}

func allAlpha[T uint16 | float32](pix []T, want T) bool {
	for i := 3; i < len(pix); i += 4 {
		if pix[i] != want {
			return false
		}
	}
	return true
}

// convertRows returns the reader that passes pix, a piece at a time, through convert.
func convertRows[T mip.Channel, S uint8 | uint16 | float32](pix []S, convert func(dst []T, src []S)) rowReader[T] {
	return rowReader[T]{read: func(rows []T) error {
		convert(rows, pix[:len(rows)])
		pix = pix[len(rows):]
		return nil
	}}
}

// byteRows reads an image as the nearest bytes.
func byteRows(m *pixel.Image) rowReader[uint8] {
	switch m.Depth {
	case pixel.U16:
		return convertRows(m.U16, nearestBytes)
	case pixel.F32:
		return convertRows(m.F32, func(dst []uint8, src []float32) {
			for i, v := range src {
				dst[i] = uint8(quantize(v, 255))
			}
		})
	}
	return convertRows(m.U8, func(dst, src []uint8) { copy(dst, src) })
}

func nearestBytes(dst []uint8, src []uint16) {
	for i, v := range src {
		dst[i] = uint8((uint32(v) + 128) / 257)
	}
}

// floatRows reads a 16-bit or float image as floats that a half can hold.
func (p *plan) floatRows(m *pixel.Image) rowReader[float32] {
	if m.Depth == pixel.F32 {
		return convertRows(m.F32, func(dst, src []float32) {
			for i, v := range src {
				dst[i] = clamp(v, -half.Max, half.Max)
			}
			for i := 3; i < len(dst) && p.filter == mip.Cutout; i += 4 {
				dst[i] = clamp(dst[i], 0, 1)
			}
		})
	}
	return convertRows(m.U16, p.fractions)
}

// fractions turns 16-bit channels into floats.
func (p *plan) fractions(dst []float32, src []uint16) {
	for i, v := range src {
		dst[i] = float32(v) / 0xffff
	}
	if p.linearize {
		light := linearLight()
		for i := 0; i < len(src); i += 4 {
			dst[i], dst[i+1], dst[i+2] = light[src[i]], light[src[i+1]], light[src[i+2]]
		}
	}
}

// linearLight decodes 16-bit sRGB.
var linearLight = sync.OnceValue(func() *[1 << 16]float32 {
	table := new([1 << 16]float32)
	for i := range table {
		if v := float64(i) / 0xffff; v <= 0.04045 {
			table[i] = float32(v / 12.92)
		} else {
			table[i] = float32(exact.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
})

// clamp also turns NaN into zero.
func clamp(v, low, high float32) float32 {
	switch {
	case v >= low && v <= high:
		return v
	case v > high:
		return high
	case v < low:
		return low
	}
	return 0
}

// quantize returns the integer from 0 to one that is nearest to v, a fraction.
func quantize(v, one float32) uint32 {
	switch {
	case v >= 1:
		return uint32(one)
	case v > 0:
		return uint32(float32(v*one) + 0.5)
	}
	return 0 // also for NaN
}
