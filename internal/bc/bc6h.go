package bc

import "github.com/gibbon-engine/gibbon/internal/simd"

//go:generate go run ./bc6hgen

// EncodeBC6H writes 16 bytes of unsigned BC6H for each block to dst, from the first three of four
// floats a texel. NaN and negative values count as 0, and those past the largest half as that.
func EncodeBC6H(dst []byte, rgba []float32, width, height int) {
	encodeBC6H(simd.Best(), dst, rgba, width, height)
}

func encodeBC6H(level simd.Level, dst []byte, rgba []float32, width, height int) {
	var rest floatBatch
	across := (width + 3) / 4
	for y := 0; y < height; y += 4 {
		row, direct := dst[y/4*across*16:], 0
		if y+4 <= height {
			direct = width / 4 &^ (floatBatchSize - 1)
			encodeBC6HBlocks(level, direct, row, rgba[4*y*width:], 16*width)
		}
		for x := direct; x < across; x++ {
			for i := range 16 {
				from := min(y+i/4, height-1)*width + min(4*x+i%4, width-1)
				*(*[4]float32)(rest.texels[4*(4*(i/4*floatBatchSize+rest.count)+i%4):]) = [4]float32(rgba[4*from:])
			}
			rest.places[rest.count] = y/4*across + x
			if rest.count++; rest.count == floatBatchSize {
				rest.flush(level, dst)
			}
		}
	}
	rest.flush(level, dst)
}

// floatBatchSize is the lanes of the widest vector path.
const floatBatchSize = 16

// A floatBatch gathers the blocks at an image's edges into a row that fills the lanes.
type floatBatch struct {
	texels [floatBatchSize * 64]float32
	places [floatBatchSize]int
	count  int
}

func (b *floatBatch) flush(level simd.Level, dst []byte) {
	var blocks [floatBatchSize * 16]byte
	n := b.count
	if level != simd.Portable {
		n = (n + 7) &^ 7
	}
	encodeBC6HBlocks(level, n, blocks[:], b.texels[:], floatBatchSize*64)
	for i, place := range b.places[:b.count] {
		*(*[16]byte)(dst[16*place:]) = [16]byte(blocks[16*i:])
	}
	b.count = 0
}
