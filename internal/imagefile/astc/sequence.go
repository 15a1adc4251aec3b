package astc

// A valueRange is a set of digit<<bits values, where digit is 1, 3 or 5. Each
// value's low bits are stored as they are, and the digits of a group together.
type valueRange struct{ digit, bits int }

// ranges is in rising order.
var ranges = [...]valueRange{
	{1, 1}, {3, 0}, {1, 2}, {5, 0}, {3, 1}, {1, 3}, {5, 1}, {3, 2}, {1, 4}, {5, 2}, {3, 3},
	{1, 5}, {5, 3}, {3, 4}, {1, 6}, {5, 4}, {3, 5}, {1, 7}, {5, 5}, {3, 6}, {1, 8},
}

// coarsestColour is the first of ranges that endpoints may have.
const coarsestColour = 4

// size returns the bits that count values take.
func (r valueRange) size(count int) int {
	switch r.digit {
	case 3:
		return count*r.bits + (8*count+4)/5
	case 5:
		return count*r.bits + (7*count+2)/3
	}
	return count * r.bits
}

// read fills values from bit at of w.
func (r valueRange) read(values []int, w word, at int) {
	shares := []int{0} // of the group's digit code, after each value
	switch r.digit {
	case 3:
		shares = []int{2, 2, 1, 2, 1}
	case 5:
		shares = []int{3, 2, 2}
	}
	for len(values) > 0 {
		group := values[:min(len(shares), len(values))]
		code, filled := 0, 0
		for i := range group {
			group[i] = w.field(at, r.bits)
			code |= w.field(at+r.bits, shares[i]) << filled
			at, filled = at+r.bits+shares[i], filled+shares[i]
		}
		digits := trits(code)
		if r.digit == 5 {
			digits = quints(code)
		}
		for i := range group {
			group[i] |= digits[i] << r.bits
		}
		values = values[len(group):]
	}
}

func trits(code int) (d [5]int) {
	c := code & 31
	switch {
	case code>>2&7 == 7:
		c, d[3], d[4] = code>>5<<2|code&3, 2, 2
	case code>>5&3 == 3:
		d[3], d[4] = code>>7, 2
	default:
		d[3], d[4] = code>>5&3, code>>7
	}
	switch {
	case c&3 == 3:
		d[0], d[1], d[2] = min(c>>2&3, 2), c>>4, 2
	case c>>2&3 == 3:
		d[0], d[1], d[2] = c&3, 2, 2
	default:
		d[0], d[1], d[2] = c&3, c>>2&3, c>>4
	}
	return d
}

func quints(code int) [5]int {
	c, last := code&31, code>>5
	if code&6 == 6 {
		if last == 0 {
			return [5]int{4, 4, max(code&1<<2, code>>3&3)}
		}
		c, last = code&0x19|(3-last)<<1, 4
	}
	if c&7 == 5 {
		return [5]int{c >> 3, 4, last}
	}
	return [5]int{c & 7, c >> 3, last}
}

// colour returns a stored endpoint value on the scale of 0 to 255.
func (r valueRange) colour(v int) int {
	high := v & (1<<r.bits - 1) >> 1
	switch r.digit {
	case 3:
		spread := [...]int{2: high * 0x116, 3: high * 0x85, 4: high * 0x41, 5: high<<5 | high>>2, 6: high<<4 | high>>4}
		return r.unfold(v, 8, [...]int{1: 204, 93, 44, 22, 11, 5}[r.bits], spread[r.bits])
	case 5:
		spread := [...]int{2: high * 0x10c, 3: high*0x82 | high>>1, 4: high<<6 | high>>1, 5: high<<5 | high>>3}
		return r.unfold(v, 8, [...]int{1: 113, 54, 26, 13, 6}[r.bits], spread[r.bits])
	}
	return r.repeat(v, 8)
}

// weight returns a stored weight on the scale of 0 to 64.
func (r valueRange) weight(v int) int {
	switch high := v & (1<<r.bits - 1) >> 1; {
	case r.bits == 0:
		return v * 64 / (r.digit - 1)
	case r.digit == 3:
		v = r.unfold(v, 6, [...]int{1: 50, 23, 11}[r.bits], high*[...]int{2: 0x45, 3: 0x21}[r.bits])
	case r.digit == 5:
		v = r.unfold(v, 6, [...]int{1: 28, 13}[r.bits], high*0x42)
	default:
		v = r.repeat(v, 6)
	}
	if v > 32 {
		v++
	}
	return v
}

// unfold widens a value whose lowest bit mirrors the scale.
func (r valueRange) unfold(v, width, step, spread int) int {
	t := (v>>r.bits*step + spread) >> 2
	if v&1 != 0 {
		return 1<<width - 1 - t
	}
	return t
}

// repeat widens a value by repeating its bits.
func (r valueRange) repeat(v, width int) int {
	v <<= width - r.bits
	for n := r.bits; n < width; n *= 2 {
		v |= v >> n
	}
	return v
}
