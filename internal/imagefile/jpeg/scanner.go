package jpeg

import "bytes"

// A scanner decodes the Huffman codes of one scan, as in annexes F and G of
// ITU-T T.81. After a failure it gives zeros.
type scanner struct {
	coded  []byte
	held   uint8 // the byte being read
	left   int   // its unread bits
	failed bool

	members    []member
	across     int // units in a row
	sequential bool
	from, to   int   // the band of coefficients
	refining   bool  // it adds one bit to what earlier scans gave
	shift      uint8 // the place of its lowest bit
	ended      int   // blocks still to come whose band has no new coefficient
}

func (s *scanner) bit() int {
	if s.left == 0 {
		size := 1
		if len(s.coded) > 0 && s.coded[0] == 0xff {
			size = 2 // with a zero, unless it is a marker
		}
		if len(s.coded) < size || size == 2 && s.coded[1] != 0 {
			s.failed = true
			return 0
		}
		s.held, s.left, s.coded = s.coded[0], 8, s.coded[size:]
	}
	s.left--
	return int(s.held >> s.left & 1)
}

func (s *scanner) bits(n int) (v int) {
	for range n {
		v = v<<1 | s.bit()
	}
	return v
}

// signed reads a value whose magnitude has n bits.
func (s *scanner) signed(n int) int {
	v := s.bits(n)
	if v < 1<<n>>1 {
		v -= 1<<n - 1
	}
	return v
}

// symbol reads a code, given the number of codes of each length and then their symbols.
func (s *scanner) symbol(table []byte) (high, low int) {
	code, first := 0, 16
	for _, count := range table[:min(16, len(table))] {
		if code = code<<1 | s.bit(); code < int(count) {
			return int(table[first+code] >> 4), int(table[first+code] & 15)
		}
		code, first = code-int(count), first+int(count)
	}
	s.failed = true
	return 0, 0
}

// restart passes the next restart marker. The walk has checked their order.
func (s *scanner) restart() {
	for i := range len(s.coded) - 1 {
		if s.coded[i] == 0xff && s.coded[i+1]&^7 == markerRST0 {
			s.leave(i)
			s.coded, s.left, s.ended = s.coded[2:], 0, 0
			return
		}
	}
	s.failed = true
}

// leave passes the n bytes that follow the last code. Encoders put padding there, a needless restart
// marker, or junk. Damage leaves the image's own last units there, and all after it out of place.
func (s *scanner) leave(n int) {
	const slack = 2
	rest := s.coded[:n]
	if !s.failed && len(rest)-bytes.Count(rest, []byte{0})-bytes.Count(rest, []byte{0xff}) > slack {
		s.failed = !s.padded() || s.unitsIn(rest)%s.across != 0 // Whole rows are an image that was cropped by its header.
	}
	s.coded = s.coded[n:]
}

// padded reports whether the unread bits of a byte are all ones, as is due after the last code, or all zeros.
func (s *scanner) padded() bool {
	mask := uint8(1<<s.left - 1)
	return s.held&mask == mask || s.held&mask == 0
}

// unitsIn returns the number of units that the codes go on for, if they end with coded. Otherwise it is zero.
func (s *scanner) unitsIn(coded []byte) (units int) {
	further := *s
	for further.coded = coded; len(further.coded) > 0 && !further.failed; units++ {
		for _, m := range s.members {
			for range m.h * m.v {
				further.ended = 0
				further.read(new(block), &m)
			}
		}
	}
	if further.failed || !further.padded() {
		return 0
	}
	return units
}

// read adds the scan's share to b.
func (s *scanner) read(b *block, m *member) {
	if s.from == 0 && s.refining {
		b[0] |= int16(s.bit() << s.shift)
	} else if s.from == 0 {
		_, size := s.symbol(m.dc)
		m.last += s.signed(size)
		b[0] = int16(m.last << s.shift)
	}
	k := max(s.from, 1)
	for ; k <= s.to && s.ended == 0; k++ {
		zeros, size := s.symbol(m.ac)
		if size == 0 && zeros < 15 {
			if s.ended = 1; !s.sequential {
				s.ended = 1<<zeros + s.bits(zeros)
			}
			break
		}
		v := s.signed(size)
		if k = s.pass(b, k, zeros); k <= s.to {
			b[k] = int16(v << s.shift)
		} else if size > 0 {
			s.failed = true
		}
	}
	if s.ended > 0 {
		s.pass(b, k, len(b))
		s.ended--
	}
}

// pass moves from coefficient k over a run of zeros to the next zero, refining the others on its way.
func (s *scanner) pass(b *block, k, zeros int) int {
	if !s.refining {
		return k + zeros
	}
	for ; k <= s.to && (b[k] != 0 || zeros > 0); k++ {
		switch {
		case b[k] == 0:
			zeros--
		case b[k] > 0:
			b[k] += int16(s.bit() << s.shift)
		default:
			b[k] -= int16(s.bit() << s.shift)
		}
	}
	return k
}
