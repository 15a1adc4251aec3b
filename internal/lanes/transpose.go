package lanes

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// Records reach lanes through the 128-bit quarters of registers. To move a group of 4, 2 or 1 words
// for each item, as many registers are filled so that quarter q holds only items 4q to 4q+3, and
// are then transposed within quarters, which is cheap on every CPU.

func groupOf(words int) int {
	if words >= 4 {
		return 4
	}
	return min(words, 2)
}

// suffixes names the width of an element, by its size in bytes, in a mnemonic.
var suffixes = map[int]string{1: "B", 2: "W", 4: "D", 8: "Q"}

// move is the mnemonic that copies a whole register.
func (k *Kernel) move() string { return k.pick("", "VMOVDQU", "VMOVDQU32") }

func (k *Kernel) insertQuarter(q int, from string) string {
	return fmt.Sprintf("%s $%d, %s, {0}, {d}", k.pick("", "VINSERTI128", "VINSERTI32X4"), q, from)
}

func (k *Kernel) extractQuarter(q int, to string) string {
	return fmt.Sprintf("%s $%d, {0}, %s", k.pick("", "VEXTRACTI128", "VEXTRACTI32X4"), q, to)
}

// loadPieces fills a register with size bytes from each of count items for each quarter, starting
// with the quarter's item number first. The pieces are spaced evenly, with zeros between them.
func (r Record) loadPieces(offset, size, first, count int) I32 {
	k := r.k
	var whole *node
	for q := range k.width / 4 {
		lane := 4*q + first
		if size == 16 || size >= 4 && size == r.stride {
			if q == 0 {
				whole = r.at(kindInt, k.move()+" %s, {xd}", lane, offset)
			} else {
				whole = r.at(kindInt, k.insertQuarter(q, "%s"), lane, offset, whole)
			}
			continue
		}
		quarter := k.I(0).n
		for i := range count {
			if i == 0 && size >= 4 {
				quarter = r.at(kindInt, "VMOV"+suffixes[size]+" %s, {xd}", lane, offset)
				continue
			}
			text := fmt.Sprintf("VPINSR%s $%d, %%s, {x0}, {xd}", suffixes[size], i*16/count/size)
			quarter = r.at(kindInt, text, lane+i, offset, quarter)
		}
		if q == 0 {
			whole = quarter
		} else {
			whole = k.pure(kindInt, k.insertQuarter(q, "{x1}"), whole, quarter)
		}
	}
	return I32{whole}
}

// storePieces is the inverse of loadPieces.
func (r Record) storePieces(offset, size, first, count int, v I32) {
	k := r.k
	for q := range k.width / 4 {
		lane := 4*q + first
		if size == 16 || size >= 4 && size == r.stride {
			if q == 0 {
				r.at(kindNone, k.move()+" {x0}, %s", lane, offset, v.n)
			} else {
				r.at(kindNone, k.extractQuarter(q, "%s"), lane, offset, v.n)
			}
			continue
		}
		quarter := v.n
		if q > 0 {
			quarter = k.pure(kindInt, k.extractQuarter(q, "{xd}"), v.n)
		}
		for i := range count {
			r.at(kindNone, fmt.Sprintf("VPEXTR%s $%d, {x0}, %%s", suffixes[size], i*16/count/size), lane+i, offset, quarter)
		}
	}
}

func shuffle2(mnemonic string, a, b I32) I32 {
	return Apply[I32](Op{AVX2: mnemonic + " {m1}, {0}, {d}"}, a, b)
}

// transpose4 transposes the 4×4 words in each quarter of four registers.
func transpose4(v []I32) []I32 {
	lo01, hi01 := shuffle2("VPUNPCKLDQ", v[0], v[1]), shuffle2("VPUNPCKHDQ", v[0], v[1])
	lo23, hi23 := shuffle2("VPUNPCKLDQ", v[2], v[3]), shuffle2("VPUNPCKHDQ", v[2], v[3])
	return []I32{
		shuffle2("VPUNPCKLQDQ", lo01, lo23), shuffle2("VPUNPCKHQDQ", lo01, lo23),
		shuffle2("VPUNPCKLQDQ", hi01, hi23), shuffle2("VPUNPCKHQDQ", hi01, hi23),
	}
}

func (r Record) loadGroup(offset, group int) []I32 {
	v := make([]I32, group)
	for i := range v {
		v[i] = r.loadPieces(offset, 4*group, i*4/group, 4/group)
	}
	switch group {
	case 4:
		return transpose4(v)
	case 2:
		return []I32{shuffle2("VSHUFPS $0x88,", v[0], v[1]), shuffle2("VSHUFPS $0xdd,", v[0], v[1])}
	}
	return v
}

func (r Record) storeGroup(offset int, v []I32) {
	group := len(v)
	switch group {
	case 4:
		v = transpose4(v)
	case 2:
		v = []I32{shuffle2("VPUNPCKLDQ", v[0], v[1]), shuffle2("VPUNPCKHDQ", v[0], v[1])}
	}
	for i := range v {
		r.storePieces(offset, 4*group, i*4/group, 4/group, v[i])
	}
}

func (r Record) loadNarrow(offset, size int) I32 {
	r.touch(offset, size, false)
	switch {
	case r.k.portable():
		return I32{r.k.effect(kindInt, "uint32("+element(offset, size)+")", r.bytes)}
	case r.stride == size:
		return I32{r.at(kindInt, "VPMOVZX"+suffixes[size]+"D %s, {d}", 0, offset)}
	}
	return r.loadPieces(offset, size, 0, 4)
}

func (r Record) storeNarrow(offset, size int, v I32) {
	r.touch(offset, size, true)
	switch k := r.k; {
	case k.portable():
		k.effect(kindNone, fmt.Sprintf("%s = uint%d({1})", element(offset, size), 8*size), r.bytes, v.n)
	case r.stride != size:
		r.storePieces(offset, size, 0, 4, v)
	case k.level == simd.AVX512:
		r.at(kindNone, "VPMOVD"+suffixes[size]+" {0}, %s", 0, offset, v.n)
	default:
		text := "VEXTRACTI128 $1, {0}, {xt}; VPACKUSDW {xt}, {x0}, {xt}; "
		if size == 1 {
			text += "VPACKUSWB {xt}, {xt}, {xt}; VMOVQ {xt}, %s"
		} else {
			text += "VMOVDQU {xt}, %s"
		}
		r.at(kindNone, text, 0, offset, v.And(k.I(1<<(8*size)-1)).n)
	}
}
