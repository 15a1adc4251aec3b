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
	e0, e1 := int(block[0]), int(block[1])
	palette := [8]uint8{block[0], block[1], 7: 255}
	steps := 5
	if e0 > e1 {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		palette[i+1] = uint8((e0*(steps-i) + e1*i + steps/2) / steps)
	}
	indices := binary.LittleEndian.Uint64(block) >> 16
	for i := range values {
		values[i] = palette[indices>>(3*i)&7]
	}
	return values
}

func decodeRed(rgba, blocks []byte, width, height int, channel func([]byte) [16]uint8) {
	decodeImage(rgba, blocks, width, height, 8, func(block []byte) (t texels) {
		for i, v := range channel(block) {
			t[i] = [4]uint8{v, 0, 0, 255}
		}
		return t
	})
}

func decodeRedGreen(rgba, blocks []byte, width, height int, channel func([]byte) [16]uint8) {
	decodeImage(rgba, blocks, width, height, 16, func(block []byte) (t texels) {
		green := channel(block[8:])
		for i, v := range channel(block) {
			t[i] = [4]uint8{v, green[i], 0, 255}
		}
		return t
	})
}
