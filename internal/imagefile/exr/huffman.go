package exr

import (
	"encoding/binary"
	"errors"
)

const (
	longestCode = 58
	quickBits   = 12
)

var errCode = errors.New("the Huffman code is not valid")

// huffman decodes the canonical code of PIZ and DWA, in which longer codes are
// numerically smaller. A symbol is a word, or the mark of a run.
type huffman struct {
	// symbols lists those of each length in the order of their codes, which start at first.
	symbols [longestCode + 1][]uint32
	first   [longestCode + 1]uint64
	// quick has symbol<<8 | length for each prefix that holds a whole code, and otherwise 0.
	quick [1 << quickBits]uint32
}

// peek returns at least 57 bits of data from bit at, the first one highest, and zeros past the end.
func peek(data []byte, at int) uint64 {
	if at>>3+8 <= len(data) {
		return binary.BigEndian.Uint64(data[at>>3:]) << (at & 7)
	}
	var last [8]byte
	copy(last[:], data[min(at>>3, len(data)):])
	return binary.BigEndian.Uint64(last[:]) << (at & 7)
}

// readTable reads the lengths of the symbols from low to high, and returns what follows them.
func (h *huffman) readTable(data []byte, low, high int) ([]byte, error) {
	for n := range h.symbols {
		h.symbols[n] = h.symbols[n][:0]
	}
	at := 0
	for s := low; s <= high && at <= 8*len(data); at += 6 {
		switch n := int(peek(data, at) >> 58); {
		case n == 63:
			s += 6 + int(peek(data, at+6)>>56)
			at += 8
		case n > longestCode:
			s += n - longestCode + 1
		default:
			h.symbols[n] = append(h.symbols[n], uint32(s))
			s++
		}
	}
	if at > 8*len(data) {
		return nil, errSize
	}
	clear(h.quick[:])
	next := uint64(0)
	for n := longestCode; n > 0; n-- {
		h.first[n], next = next, next+uint64(len(h.symbols[n]))
		if next > 1<<n {
			return nil, errCode
		}
		for i := 0; n <= quickBits && i < len(h.symbols[n])<<(quickBits-n); i++ {
			h.quick[int(h.first[n])<<(quickBits-n)+i] = h.symbols[n][i>>(quickBits-n)]<<8 | uint32(n)
		}
		next >>= 1
	}
	return data[(at+7)/8:], nil
}

// decode returns the count words in data, in buffer if it has room.
func (h *huffman) decode(buffer []uint16, data []byte, count int) ([]uint16, error) {
	c := cursor{rest: data}
	low, run, _, end, _ := c.unsigned(4), c.unsigned(4), c.unsigned(4), c.unsigned(4), c.unsigned(4)
	if c.short || run > 1<<16 {
		return nil, errCode
	}
	data, err := h.readTable(c.rest, low, run)
	if err != nil {
		return nil, err
	}
	if end > 8*len(data) || 2*count > huffmanInflation*len(data) {
		return nil, errSize
	}
	out, at := sized(buffer, count), 0
	for i := 0; i < count; {
		window := peek(data, at)
		entry := h.quick[window>>(64-quickBits)]
		for n := quickBits + 1; entry == 0; n++ {
			if n >= longestCode { // No chunk has the 2³⁹ words that so long a code takes.
				return nil, errCode
			}
			if k := window>>(64-n) - h.first[n]; k < uint64(len(h.symbols[n])) {
				entry = h.symbols[n][k]<<8 | uint32(n)
			}
		}
		if at += int(entry & 0xff); int(entry>>8) != run {
			out[i] = uint16(entry >> 8)
			i++
		} else {
			repeats := int(peek(data, at) >> 56)
			if at += 8; i == 0 || repeats > count-i {
				return nil, errCode
			}
			for ; repeats > 0; repeats, i = repeats-1, i+1 {
				out[i] = out[i-1]
			}
		}
		if at > end {
			return nil, errSize
		}
	}
	return out, nil
}
