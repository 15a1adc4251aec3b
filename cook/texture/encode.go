package texture

import (
	"encoding/binary"
	"math"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/resource"
)

func byteEncoder(format resource.Format, quality cooker.Quality) encoder[uint8] {
	switch format {
	case resource.FormatBC4:
		return bc.EncodeBC4
	case resource.FormatBC5:
		return bc.EncodeBC5
	case resource.FormatBC7:
		tier := [...]bc.Quality{cooker.Fast: bc.Fast, cooker.Default: bc.Default, cooker.Best: bc.Best}[quality]
		return func(dst, rgba []byte, width, height int) { bc.EncodeBC7(dst, rgba, width, height, tier) }
	}
	return func(dst, rgba []byte, _, _ int) { copy(dst, rgba) }
}

func floatEncoder(format resource.Format) encoder[float32] {
	switch format {
	case resource.FormatBC6H:
		return bc.EncodeBC6H
	case resource.FormatRGBA16:
		return func(dst []byte, rgba []float32, _, _ int) {
			for i, v := range rgba {
				binary.LittleEndian.PutUint16(dst[2*i:], uint16(quantize(v, 0xffff)))
			}
		}
	}
	return func(dst []byte, rgba []float32, _, _ int) {
		for i, v := range rgba {
			binary.LittleEndian.PutUint16(dst[2*i:], half(v))
		}
	}
}

// maxHalf is the largest finite half float.
const maxHalf = 65504

// half returns the half float nearest to v, the even one of two. The magnitude of v must round to
// no more than maxHalf.
func half(v float32) uint16 {
	word := math.Float32bits(v)
	sign, magnitude := uint16(word>>16&0x8000), word&^(1<<31)
	if magnitude < (127-14)<<23 {
		// Floats from a half to one are spaced as subnormal halves are, so the sum does the rounding.
		return sign | uint16(math.Float32bits(math.Float32frombits(magnitude)+0.5))
	}
	return sign | uint16((magnitude-(127-15)<<23+0xfff+magnitude>>13&1)>>13)
}
