package bc

import "encoding/binary"

// DecodeBC4 decodes 8-byte unsigned BC4 blocks to (red, 0, 0, 255).
func DecodeBC4(rgba, blocks []byte, width, height int) {
	decodeRed(rgba, blocks, width, height, decodeChannel)
}

// DecodeBC5 decodes 16-byte unsigned BC5 blocks to (red, green, 0, 255).
func DecodeBC5(rgba, blocks []byte, width, height int) {
	decodeRedGreen(rgba, blocks, width, height, decodeChannel)
}

// decodeChannel decodes the eight bytes that hold one channel in BC3, BC4 and BC5. The format
// defines the values between the endpoints as fractions; they are rounded to the nearest byte.
func decodeChannel(block []byte) (values [16]uint8) {
	e0, e1 := uint(block[0]), uint(block[1])
	palette := [8]uint8{block[0], block[1], 7: 255}
	if e0 > e1 { // Apart, since dividing by a constant is several times as quick.
		for i := uint(1); i < 7; i++ {
			palette[i+1] = uint8((e0*(7-i) + e1*i + 3) / 7)
		}
	} else {
		for i := uint(1); i < 5; i++ {
			palette[i+1] = uint8((e0*(5-i) + e1*i + 2) / 5)
		}
	}
	indices := binary.LittleEndian.Uint64(block) >> 16
	for i := range values {
		values[i], indices = palette[indices&7], indices>>3
	}
	return values
}

func decodeRed(rgba, blocks []byte, width, height int, channel func([]byte) [16]uint8) {
	decodeImage(rgba, blocks, width, height, 8, func(t *texels, block []byte) {
		for i, v := range channel(block) {
			binary.LittleEndian.PutUint32(t[i][:], uint32(v)|0xff<<24)
		}
	})
}

func decodeRedGreen(rgba, blocks []byte, width, height int, channel func([]byte) [16]uint8) {
	decodeImage(rgba, blocks, width, height, 16, func(t *texels, block []byte) {
		green := channel(block[8:])
		for i, v := range channel(block) {
			binary.LittleEndian.PutUint32(t[i][:], uint32(v)|uint32(green[i])<<8|0xff<<24)
		}
	})
}
