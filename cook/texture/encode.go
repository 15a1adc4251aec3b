package texture

import (
	"encoding/binary"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/half"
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
			binary.LittleEndian.PutUint16(dst[2*i:], half.FromFloat32(v))
		}
	}
}
