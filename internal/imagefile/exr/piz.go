package exr

import (
	"encoding/binary"
	"math/bits"
)

// expandPIZ undoes Huffman coding, a Haar wavelet on each 16-bit plane of each
// channel, and the numbering of just those values that occur.
func (d *decoder) expandPIZ(stored []byte) error {
	c := cursor{rest: stored}
	first, last := c.unsigned(2), c.unsigned(2)
	values := []uint16{0}
	for i, set := range c.bytes(max(last-first+1, 0)) {
		for ; set != 0; set &= set - 1 {
			if v := 8*(first+i) + bits.TrailingZeros8(set); v != 0 {
				values = append(values, uint16(v))
			}
		}
	}
	coded := c.bytes(c.int32())
	if c.short || last >= 1<<13 {
		return errSize
	}
	var err error
	if d.words, err = d.huffman.decode(d.words, coded, d.rawSize()/2); err != nil {
		return err
	}
	d.raw = sized(d.raw, d.rawSize())
	words := d.words
	for _, ch := range d.channels {
		planes := ch.size / 2
		for p := range planes {
			unwavelet(words[p:], d.size.X, d.size.Y, planes, len(values) > 1<<14)
		}
		for y := range d.size.Y {
			out := d.line(d.raw, &ch, y)
			for x, n := range words[:len(out)/2] {
				if int(n) >= len(values) {
					n = 0
				}
				binary.LittleEndian.PutUint16(out[2*x:], values[n])
			}
			words = words[len(out)/2:]
		}
	}
	return nil
}

// unwavelet works in place on samples that are step words apart, from the coarsest level down.
func unwavelet(w []uint16, width, height, step int, wide bool) {
	// pair turns a mean and a difference back into two values. Past 14 bits the
	// difference can overflow, and is kept modulo 2¹⁶.
	pair := func(mean, difference uint16) (a, b uint16) {
		if wide {
			b = mean - difference>>1
			return difference + b - 0x8000, b
		}
		a = mean + difference&1 + uint16(int16(difference)>>1)
		return a, a - difference
	}
	for p := 1 << bits.Len(uint(min(width, height))) >> 2; p >= 1; p >>= 1 {
		right, below := p*step, p*width*step
		y := 0
		for ; y+2*p <= height; y += 2 * p {
			i := y * width * step
			for range width / (2 * p) {
				a, c := pair(w[i], w[i+below])
				b, d := pair(w[i+right], w[i+right+below])
				w[i], w[i+right] = pair(a, b)
				w[i+below], w[i+right+below] = pair(c, d)
				i += 2 * right
			}
			if width&p != 0 {
				w[i], w[i+below] = pair(w[i], w[i+below])
			}
		}
		if height&p != 0 {
			for x := range width / (2 * p) {
				i := y*width*step + 2*x*right
				w[i], w[i+right] = pair(w[i], w[i+right])
			}
		}
	}
}
