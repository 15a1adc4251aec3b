package audiofile

import (
	"math/bits"
	"sync"
)

// crc is the table of a check that takes the high bit first and starts from
// zero, as those of Ogg and FLAC do. The sum is kept at the top of 32 bits.
type crc [4][256]uint32

func newCRC(polynomial uint32) *crc {
	t := new(crc)
	for i := range t[0] {
		x := uint32(i) << 24
		for slice := range t {
			for range 8 {
				x = x<<1 ^ x>>31*polynomial
			}
			t[slice][i] = x
		}
	}
	return t
}

func (t *crc) update(sum uint32, data []byte) uint32 {
	for ; len(data) >= 4; data = data[4:] {
		sum ^= bits.ReverseBytes32(le.Uint32(data))
		sum = t[3][sum>>24] ^ t[2][sum>>16&255] ^ t[1][sum>>8&255] ^ t[0][sum&255]
	}
	for _, b := range data {
		sum = sum<<8 ^ t[0][byte(sum>>24)^b]
	}
	return sum
}

var (
	crc8  = sync.OnceValue(func() *crc { return newCRC(0x07 << 24) })
	crc16 = sync.OnceValue(func() *crc { return newCRC(0x8005 << 16) })
	crc32 = sync.OnceValue(func() *crc { return newCRC(0x04c11db7) })
)

// lameCRC is the check of a LAME tag: crc16 with the low bit first.
func lameCRC(data []byte) uint16 {
	var reversed [512]byte
	var sum uint32
	for len(data) > 0 {
		n := min(len(data), len(reversed))
		for i, b := range data[:n] {
			reversed[i] = bits.Reverse8(b)
		}
		sum, data = crc16().update(sum, reversed[:n]), data[n:]
	}
	return uint16(bits.Reverse32(sum))
}
