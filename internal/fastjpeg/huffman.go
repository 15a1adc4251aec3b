package fastjpeg

import (
	"bytes"
	"encoding/binary"
	"math"
)

// An entry says all about one symbol. Its low byte is the number of bits in its code and its value
// together, the next is how far it moves along the zigzag, and the high half is the mask of the
// value's bits. Zero stands for a code that is longer than the table's index, or not ordinary.
type entry uint32

const (
	shortBits  = 10
	endOfBlock = 128 // as a move
	// maxValueBits is the most that eight-bit samples need. With it two symbols fit one refill.
	maxValueBits = 11
)

// code is a Huffman code.
type code struct {
	short   [1 << shortBits]entry
	long    []entry // by the next 16 bits, less base
	base    int
	defined bool
}

// build makes the tables of a code whose counts are known not to exceed the codes there are.
func (c *code) build(counts *[16]uint8, symbols []uint8, ac bool) {
	c.short, c.long, c.defined = [1 << shortBits]entry{}, c.long[:0], true
	next := 0 // the next code, with zeros after it to make 16 bits
	for i, count := range counts {
		length := i + 1
		if length == shortBits+1 {
			c.base = next
		}
		for _, symbol := range symbols[:count] {
			e, span := newEntry(symbol, length, ac), 1<<(16-length)
			var slots []entry
			if length <= shortBits {
				slots = c.short[next>>(16-shortBits):][:span>>(16-shortBits)]
			} else {
				c.long = append(c.long, make([]entry, span)...)
				slots = c.long[next-c.base:]
			}
			for j := range slots {
				slots[j] = e
			}
			next += span
		}
		symbols = symbols[count:]
	}
}

func newEntry(symbol uint8, length int, ac bool) entry {
	move, size := 1, int(symbol)
	if ac {
		move, size = int(symbol>>4)+1, int(symbol&15)
	}
	switch {
	case size > maxValueBits, size == 0 && move > 1 && move < 16:
		return 0
	case ac && symbol == 0:
		move = endOfBlock
	}
	return entry(length + size | move<<8 | (1<<size-1)<<16)
}

// lookUp returns the entry of the code at the top of bits.
func (c *code) lookUp(bits uint64) entry {
	e := c.short[bits>>(64-shortBits)]
	if e == 0 {
		if i := uint(bits>>48) - uint(c.base); i < uint(len(c.long)) {
			return c.long[i]
		}
	}
	return e
}

// value returns the number that follows e's code at the top of bits. One whose first bit is zero is
// negative, and stored plus its mask.
func (e entry) value(bits uint64) int {
	mask := int(e >> 16)
	v := int(bits>>(-e&63)) & mask
	return v - mask&((2*v-mask)>>63)
}

const (
	windowSize = 1 << 14
	// unitBytes is more than the six blocks of a unit can take, or peek at.
	unitBytes = 6*64*(16+maxValueBits)/8 + 32
)

// A stream reads a scan's codes through a window, from which the stuffed zeros have been removed.
type stream struct {
	rest     []byte // of the file, past what the window has held
	window   [windowSize + 8]byte
	at       uint // in bits
	length   int  // of the window's data, in bytes; whatever lies past it is never accepted
	marked   bool // rest starts with a marker, or is empty
	restarts uint8
}

func (s *stream) reset(scan []byte) {
	s.rest, s.at, s.length, s.marked, s.restarts = scan, 0, 0, false, 0
}

// fill makes sure that a unit can be read, and reports whether all read so far was really there.
func (s *stream) fill() bool {
	if int(s.at/8)+unitBytes > s.length && !s.marked {
		s.slide()
	}
	return int(s.at) <= 8*s.length
}

func (s *stream) slide() {
	const limit = windowSize - unitBytes
	s.length, s.at = copy(s.window[:], s.window[s.at/8:s.length]), s.at%8
	for s.length < limit && !s.marked {
		run := s.rest[:min(len(s.rest), limit-s.length)]
		stuffed := 0
		if i := bytes.IndexByte(run, 0xff); i < 0 {
			s.marked = len(run) == 0
		} else if i+1 < len(s.rest) && s.rest[i+1] == 0 {
			run, stuffed = run[:i+1], 1
		} else {
			run, s.marked = run[:i], true
		}
		s.length += copy(s.window[s.length:], run)
		s.rest = s.rest[len(run)+stuffed:]
	}
}

// end reports whether the data ends within the byte that was read last, and marker comes next.
func (s *stream) end(marker uint8) bool {
	return s.fill() && s.marked && int(s.at+7)/8 == s.length && bytes.HasPrefix(s.rest, []byte{0xff, marker})
}

// restart passes the next restart marker.
func (s *stream) restart() bool {
	if !s.end(markerRST0 + s.restarts%8) {
		return false
	}
	s.rest, s.at, s.length, s.marked, s.restarts = s.rest[2:], 0, 0, false, s.restarts+1
	return true
}

// peek returns at least 57 bits, from bit at on.
func (s *stream) peek(at uint) uint64 {
	return binary.BigEndian.Uint64(s.window[at/8%windowSize:]) << (at % 8)
}

// block decodes the coefficients of one block into zeros. It updates last, the DC coefficient.
func (s *stream) block(block *[64]int16, last *int, dc, ac *code) bool {
	at := s.at
	bits := s.peek(at)
	e := dc.lookUp(bits)
	*last += e.value(bits)
	if e == 0 || *last < math.MinInt16 || *last > math.MaxInt16 {
		return false
	}
	block[0] = int16(*last)

	// The bits for the next symbol are loaded from before this one and then shifted past it, so that
	// no look-up waits for a load that waited for the previous look-up.
	at += uint(uint8(e))
	bits <<= e & 63
	k := uint(0)
	for {
		ahead := s.peek(at)
		e = ac.lookUp(bits)
		at += uint(uint8(e))
		if k += uint(uint8(e >> 8)); k >= 63 || e == 0 {
			break
		}
		block[natural[k]%64] = int16(e.value(bits))
		bits = ahead << (e & 63)
	}
	s.at = at
	if k == 63 {
		block[63] = int16(e.value(bits))
	}
	return k == 63 || k >= endOfBlock
}
