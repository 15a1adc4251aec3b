package audiofile

import (
	"math"

	"github.com/gibbon-engine/gibbon/resource"
)

// decodePCM fills dst from the samples at the start of src.
func decodePCM(dst []float32, src []byte, a *resource.CookedAudio) {
	switch {
	case a.Bits == 64:
		for i := range dst {
			dst[i] = float32(math.Float64frombits(le.Uint64(src[8*i:])))
		}
	case a.Float:
		copy(resource.Array[float32](dst).Bytes(), src)
	case a.Bits == 32:
		for i := range dst {
			dst[i] = float32(int32(le.Uint32(src[4*i:]))) / (1 << 31)
		}
	case a.Bits == 24:
		for i := range dst {
			dst[i] = float32(int32(le.Uint16(src[3*i:]))|int32(int8(src[3*i+2]))<<16) / (1 << 23)
		}
	case a.Bits == 16:
		for i := range dst {
			dst[i] = float32(int16(le.Uint16(src[2*i:]))) / (1 << 15)
		}
	default:
		for i := range dst {
			dst[i] = float32(int(src[i])-128) / (1 << 7)
		}
	}
}

// quantize returns the integer of up to 24 bits that is nearest to x.
func quantize(x float32, bits int) int32 {
	if math.IsNaN(float64(x)) {
		return 0
	}
	full := float64(int(1) << (bits - 1))
	return int32(min(max(math.RoundToEven(float64(x)*full), -full), full-1))
}

// appendSamples appends samples as integers of size bytes, at most 3.
func appendSamples(out []byte, samples []float32, size int) []byte {
	for _, x := range samples {
		switch n := quantize(x, 8*size); size {
		case 1:
			out = append(out, byte(n+128))
		case 2:
			out = append(out, byte(n), byte(n>>8))
		default:
			out = append(out, byte(n), byte(n>>8), byte(n>>16))
		}
	}
	return out
}
