package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	maxStride = 256
	maxBlock  = 256 // Elements.
	group     = 16  // Elements.
)

// A plane is the deltas of one byte of the elements of a block.
type plane [maxBlock]byte

// The control modes of a plane in version 1.
const (
	controlZero    = 2
	controlLiteral = 3
)

// widths holds the bits of a delta, by the two bits that a group's header has:
// for control modes 0 and 1 of version 1, and then for version 0.
var widths = [3][4]uint8{{0, 1, 2, 4}, {1, 2, 4, 8}, {0, 2, 4, 8}}

func attributes(src []byte, count, stride int) ([]byte, error) {
	if src[0]&^1 != 0xa0 {
		return nil, errHeader(src[0])
	}
	channels, versioned := stride/4, src[0] == 0xa1
	tail, padded := stride, 32
	if versioned {
		tail, padded = stride+channels, 24
	}
	end := len(src) - max(tail, padded)
	block := min(8192/stride&^(group-1), maxBlock)
	// Each block takes at least a byte for each channel.
	if end < 1 || count/block > (end-1)/channels {
		return nil, errShort
	}
	var previous [maxStride]byte
	var modes [maxStride / 4]byte
	copy(previous[:stride], src[len(src)-tail:])
	copy(modes[:], src[len(src)-tail+stride:])
	for _, mode := range modes {
		if mode > 1 && mode&15 != 2 {
			return nil, fmt.Errorf("the channel mode %#02x is unknown", mode)
		}
	}
	out, data := make([]byte, count*stride), src[1:end]
	var planes [4]plane
	for first := 0; first < count; first += block {
		n := min(block, count-first)
		var controls []byte
		if versioned {
			if len(data) < channels {
				return nil, errShort
			}
			controls, data = data[:channels], data[channels:]
		}
		for c := range channels {
			for b := range planes {
				ok := true
				if !versioned {
					data, ok = planes[b].unpack(data, n, &widths[2])
				} else if control := controls[c] >> (2 * b) & 3; control == controlZero {
					clear(planes[b][:n])
				} else if control == controlLiteral {
					ok = len(data) >= n
					data = data[copy(planes[b][:n], data):]
				} else {
					data, ok = planes[b].unpack(data, n, &widths[control])
				}
				if !ok {
					return nil, errShort
				}
			}
			last := accumulate(out[first*stride+4*c:], stride, &planes, n, binary.LittleEndian.Uint32(previous[4*c:]), modes[c])
			binary.LittleEndian.PutUint32(previous[4*c:], last)
		}
	}
	if len(data) > 0 {
		return nil, errLong
	}
	return out, nil
}

// unpack reads n deltas, in groups, and returns the data that is left.
func (p *plane) unpack(data []byte, n int, widths *[4]uint8) (rest []byte, ok bool) {
	groups := (n + group - 1) / group
	if len(data) < (groups+3)/4 {
		return nil, false
	}
	headers, data := data[:(groups+3)/4], data[(groups+3)/4:]
	for g := range groups {
		dst, width := (*[group]byte)(p[g*group:]), widths[headers[g/4]>>(g%4*2)&3]
		if len(data) < 2*int(width) {
			return nil, false
		}
		packed := data[:2*width]
		data = data[len(packed):]
		switch width {
		case 0:
			*dst = [group]byte{}
			continue
		case 8:
			copy(dst[:], packed)
			continue
		case 1:
			for i := range dst {
				dst[i] = packed[i/8] >> (i % 8) & 1
			}
		case 2:
			for i, b := range packed {
				dst[4*i], dst[4*i+1], dst[4*i+2], dst[4*i+3] = b>>6, b>>4&3, b>>2&3, b&3
			}
		case 4:
			for i, b := range packed {
				dst[2*i], dst[2*i+1] = b>>4, b&15
			}
		}
		// A delta of all ones stands for the next whole byte. Adding one to each
		// delta carries out of exactly those.
		for half := 0; half < group; half += 8 {
			const ones = 0x0101010101010101
			for escapes := (binary.LittleEndian.Uint64(dst[half:]) + ones) >> width & ones; escapes != 0; escapes &= escapes - 1 {
				if len(data) == 0 {
					return nil, false
				}
				dst[half+bits.TrailingZeros64(escapes)/8], data = data[0], data[1:]
			}
		}
	}
	return data, true
}

// accumulate turns one channel's deltas into values, all four bytes at once,
// and returns the last.
func accumulate(dst []byte, stride int, planes *[4]plane, n int, value uint32, mode byte) uint32 {
	// The lowest and the highest bit of each lane, and a lane of all ones.
	low, high, full := uint32(0x01010101), uint32(0x80808080), uint32(0xff)
	if mode == 1 {
		low, high, full = 0x00010001, 0x80008000, 0xffff
	}
	for i := range min(n, maxBlock) {
		delta := uint32(planes[0][i]) | uint32(planes[1][i])<<8 | uint32(planes[2][i])<<16 | uint32(planes[3][i])<<24
		if mode > 1 {
			value ^= bits.RotateLeft32(delta, -int(mode>>4))
		} else {
			delta = delta>>1&^high ^ delta&low*full
			value = (value&^high + delta&^high) ^ (value^delta)&high
		}
		binary.LittleEndian.PutUint32(dst[i*stride:], value)
	}
	return value
}
