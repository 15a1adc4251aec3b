package bc

import "encoding/binary"

// DecodeBC1 decodes 8-byte BC1 blocks. The spare index of a three-colour block gives clear black.
func DecodeBC1(rgba, blocks []byte, width, height int) {
	decodeImage(rgba, blocks, width, height, 8, func(t *texels, block []byte) { decodeColour(t, block, true) })
}

// DecodeBC2 decodes 16-byte BC2 blocks.
func DecodeBC2(rgba, blocks []byte, width, height int) {
	decodeImage(rgba, blocks, width, height, 16, func(t *texels, block []byte) {
		decodeColour(t, block[8:], false)
		alpha := binary.LittleEndian.Uint64(block)
		for i := range t {
			t[i][3] = uint8(alpha>>(4*i)&15) * 17
		}
	})
}

// DecodeBC3 decodes 16-byte BC3 blocks.
func DecodeBC3(rgba, blocks []byte, width, height int) {
	decodeImage(rgba, blocks, width, height, 16, func(t *texels, block []byte) {
		decodeColour(t, block[8:], false)
		for i, a := range decodeChannel(block) {
			t[i][3] = a
		}
	})
}

// DecodeSignedBC4 decodes 8-byte signed BC4 blocks to (red, 0, 0, 255), with -1 as 0 and 1 as 255.
func DecodeSignedBC4(rgba, blocks []byte, width, height int) {
	decodeRed(rgba, blocks, width, height, decodeSignedChannel)
}

// DecodeSignedBC5 decodes 16-byte signed BC5 blocks to (red, green, 0, 255), with -1 as 0 and 1 as 255.
func DecodeSignedBC5(rgba, blocks []byte, width, height int) {
	decodeRedGreen(rgba, blocks, width, height, decodeSignedChannel)
}

// decodeColour decodes the eight bytes that hold colour in BC1, BC2 and BC3. Only BC1 has
// three-colour blocks.
func decodeColour(t *texels, block []byte, allowThree bool) {
	e0, e1 := binary.LittleEndian.Uint16(block), binary.LittleEndian.Uint16(block[2:])
	widen := func(e uint16) [4]uint8 {
		r, g, b := uint8(e>>11), uint8(e>>5&63), uint8(e&31)
		return [4]uint8{r<<3 | r>>2, g<<2 | g>>4, b<<3 | b>>2, 255}
	}
	palette := [4][4]uint8{widen(e0), widen(e1)}
	for c := range 4 {
		a, b := int(palette[0][c]), int(palette[1][c])
		if allowThree && e0 <= e1 {
			palette[2][c] = uint8((a + b + 1) / 2)
		} else {
			palette[2][c], palette[3][c] = uint8((2*a+b+1)/3), uint8((a+2*b+1)/3)
		}
	}
	indices := binary.LittleEndian.Uint32(block[4:])
	for i := range t {
		t[i] = palette[indices>>(2*i)&3]
	}
}

// decodeSignedChannel moves the endpoints to the unsigned range, where both -128 and -127 are 0.
// Their order, which chooses the palette, is kept.
func decodeSignedChannel(block []byte) [16]uint8 {
	moved := [8]byte(block)
	for i := range 2 {
		moved[i] = uint8(((max(int(int8(block[i])), -127)+127)*255 + 127) / 254)
	}
	if int8(block[0]) == -127 && int8(block[1]) == -128 {
		return [16]uint8{}
	}
	return decodeChannel(moved[:])
}
