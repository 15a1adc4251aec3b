package audiofile

import (
	"errors"
	"math/bits"
)

// The most codebook entries, and vector components, in one setup header. The
// reference encoder's largest has under a tenth of each.
const (
	maxCodewords  = 1 << 18
	maxComponents = 1 << 22
)

var errVorbisSetup = errors.New("the Vorbis setup header is not valid")

// setupWalker reads a setup header, low bit first, and copies what it reads.
type setupWalker struct {
	in, out     []byte
	read, wrote int
	bad         bool
}

func (w *setupWalker) put(x, n int) {
	for i := range n {
		if w.wrote&7 == 0 {
			w.out = append(w.out, 0)
		}
		w.out[w.wrote>>3] |= byte(x>>i&1) << (w.wrote & 7)
		w.wrote++
	}
}

func (w *setupWalker) take(n int) (x int) {
	if w.bad = w.bad || w.read+n > 8*len(w.in); w.bad {
		return 0
	}
	for i := range n {
		x |= int(w.in[w.read>>3]>>(w.read&7)&1) << i
		w.read++
	}
	return x
}

func (w *setupWalker) bits(n int) int {
	x := w.take(n)
	w.put(x, n)
	return x
}

func (w *setupWalker) skip(n int) {
	for ; n > 0 && !w.bad; n -= 16 {
		w.bits(min(n, 16))
	}
}

// readVorbisSetup walks a setup header (Vorbis I, section 4.2.4) for what the
// library does not do: check sizes before allocating, and tell which modes have
// long blocks. It returns the header to give to the library, which is mended
// where that would misread it.
func readVorbisSetup(header []byte, channels int) (safe []byte, modes []bool, err error) {
	if !has(header, "\x05vorbis") {
		return nil, nil, errVorbisSetup
	}
	w := &setupWalker{in: header}
	w.skip(7 * 8)
	var codewords, components int
	for range w.bits(8) + 1 {
		sync, dimensions, entries := w.bits(24), w.bits(16), w.bits(24)
		codewords, components = codewords+entries, components+entries*dimensions
		if sync != 0x564342 || dimensions == 0 || entries == 0 || codewords > maxCodewords || components > maxComponents {
			return nil, nil, errVorbisSetup
		}
		w.codebook(dimensions, entries)
	}
	w.skip((w.bits(6) + 1) * 16)
	for range w.bits(6) + 1 {
		w.floor()
	}
	for range w.bits(6) + 1 {
		w.residue()
	}
	for range w.bits(6) + 1 {
		w.mapping(channels)
	}
	modes = make([]bool, w.bits(6)+1)
	for i := range modes {
		modes[i] = w.bits(1) == 1
		w.skip(40)
	}
	if w.bits(1) != 1 {
		return nil, nil, errVorbisSetup
	}
	return w.out, modes, nil
}

func (w *setupWalker) codebook(dimensions, entries int) {
	ordered := w.bits(1) == 1
	sparse := !ordered && w.bits(1) == 1
	switch {
	case ordered:
		length := w.bits(5)
		for left := entries; left > 0 && !w.bad; length++ {
			left -= w.bits(bits.Len(uint(left)))
			w.bad = w.bad || left < 0 || length >= 32
		}
	case sparse:
		empty := true
		for i := range entries {
			switch {
			case w.take(1) == 1:
				empty = false
				w.put(1, 1)
				w.bits(5)
			case empty && i == entries-1:
				// Encoders write books that have no codeword and that no packet uses. The
				// library would search one for ever, so it gets a codeword.
				w.put(1, 6)
			default:
				w.put(0, 1)
			}
		}
	default:
		w.skip(5 * entries)
	}
	lookup := w.bits(4)
	if lookup == 0 {
		return
	}
	w.skip(64)
	size := w.bits(4) + 1
	w.bits(1)
	values := entries * dimensions
	if lookup == 1 {
		values = integerRoot(entries, dimensions)
	}
	w.skip(values * size)
}

// integerRoot returns the greatest r whose nth power is at most x.
func integerRoot(x, n int) int {
	if n == 1 {
		return x
	}
	for r := 2; ; r++ {
		power := 1
		for range n {
			if power *= r; power > x {
				return r - 1
			}
		}
	}
}

func (w *setupWalker) floor() {
	if w.bits(16) == 0 {
		w.skip(8 + 16 + 16 + 6 + 8)
		w.skip(8 * (w.bits(4) + 1))
		return
	}
	partitions, classes := make([]int, w.bits(5)), 0
	for i := range partitions {
		partitions[i] = w.bits(4)
		classes = max(classes, partitions[i]+1)
	}
	if classes == 0 {
		// A subwoofer's floor has no class, and the library reads one all the same.
		w.put(0, 3+2+8)
	}
	var dimensions [16]int
	for i := range classes {
		dimensions[i] = w.bits(3) + 1
		subclasses := w.bits(2)
		w.skip(8*min(subclasses, 1) + 8<<subclasses)
	}
	w.bits(2)
	size := w.bits(4)
	for _, class := range partitions {
		w.skip(dimensions[class] * size)
	}
}

func (w *setupWalker) residue() {
	w.bits(16)
	begin, end := w.bits(24), w.bits(24)
	w.bad = w.bad || begin > end
	w.bits(24)
	classes, books := w.bits(6)+1, 0
	w.bits(8)
	for range classes {
		books += bits.OnesCount(uint(w.bits(3)))
		books += bits.OnesCount(uint(w.bits(5 * w.bits(1))))
	}
	w.skip(8 * books)
}

func (w *setupWalker) mapping(channels int) {
	w.bits(16)
	submaps := w.bits(4*w.bits(1)) + 1
	if w.bits(1) == 1 {
		w.skip((w.bits(8) + 1) * 2 * bits.Len(uint(channels-1)))
	}
	w.bits(2)
	if submaps > 1 {
		w.skip(4 * channels)
	}
	w.skip(24 * submaps)
}
