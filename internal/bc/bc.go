// Package bc encodes and decodes the block-compressed texture formats BC1 to BC7.
//
// An image is tightly packed RGBA8 of any size. Its blocks cover 4×4 texels each and follow
// one another row by row; a partial block repeats the texels at the image's edge. Decoders
// give what a GPU samples.
//
// The bytes of a block depend only on its own texels and the quality, never on its neighbours
// or on the CPU. So a caller may split an image into strips of whole block rows and encode them
// on as many goroutines as it likes. Each call runs on the calling goroutine and is safe to run
// beside any other, and encoders allocate nothing in steady state. Slices that are too short for the
// stated size are the caller's fault and panic.
package bc

// Quality trades encoding time for fidelity.
type Quality uint8

// The qualities, from the quickest to the most faithful.
const (
	Fast Quality = iota
	Default
	Best
)

// Blocks returns the number of 4×4 blocks that cover an image.
func Blocks(width, height int) int {
	return ((width + 3) / 4) * ((height + 3) / 4)
}

// texels is one block of RGBA8, row by row.
type texels [16][4]uint8

// decodeImage fills rgba from blocks of size bytes each.
func decodeImage(rgba, blocks []byte, width, height, size int, decode func(t *texels, block []byte)) {
	t := new(texels)
	for y := 0; y < height; y += 4 {
		for x := 0; x < width; x += 4 {
			decode(t, blocks[:size])
			blocks = blocks[size:]
			for j := range min(4, height-y) {
				from, to := t[4*j:][:4], rgba[((y+j)*width+x)*4:]
				if width-x >= 4 {
					row := (*[16]uint8)(to)
					*(*[4]uint8)(row[:]), *(*[4]uint8)(row[4:]), *(*[4]uint8)(row[8:]), *(*[4]uint8)(row[12:]) = from[0], from[1], from[2], from[3]
					continue
				}
				for i := range width - x {
					*(*[4]uint8)(to[i*4:]) = from[i]
				}
			}
		}
	}
}
