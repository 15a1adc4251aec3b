package lanes

import (
	"fmt"
	"math/bits"
	"slices"
)

// Table is constant words. Its length is padded with zeros to a power of two, at least 8, and
// indices wrap at that length.
type Table struct {
	k      *Kernel
	values []uint32
}

// Table returns a table of values.
func (k *Kernel) Table(values ...uint32) Table {
	length := max(8, 1<<bits.Len(uint(len(values)-1)))
	return Table{k, append(slices.Clone(values), make([]uint32, length-len(values))...)}
}

func (t Table) goText() string {
	return fmt.Sprintf("%s[{0}&%d]", t.k.pool.table(t.values), len(t.values)-1)
}

func (t Table) pointer() Scalar {
	return Scalar{k: t.k, n: t.k.scalar("LEAQ " + t.k.pool.address(words(t.values...)) + ", {d}")}
}

func (t Table) wrap(i Scalar) Scalar {
	return i.apply("", fmt.Sprintf("=ANDQ $%d, {d}", len(t.values)-1))
}

// At gives every item entry i.
func (t Table) At(i Scalar) I32 {
	if t.k.portable() {
		return Apply[I32](Op{Go: t.goText()}, i)
	}
	return Apply[I32](Op{AVX2: "VPBROADCASTD ({0})({1}*4), {d}"}, t.pointer(), t.wrap(i))
}

// Lookup gives each item the entry at its own index. Up to 64 entries it permutes registers; past
// that it gathers, which takes some ten cycles.
func (t Table) Lookup(index I32) I32 {
	switch k := t.k; {
	case k.portable():
		return Apply[I32](Op{Go: t.goText()}, index)
	case len(t.values) <= k.width:
		entries := k.pattern(kindInt, "", words(slices.Repeat(t.values, k.width/len(t.values))...))
		return shuffle2("VPERMD", index, I32{entries})
	case len(t.values) <= 64:
		half := len(t.values) / 2
		lo, hi := Table{k, t.values[:half]}.Lookup(index), Table{k, t.values[half:]}.Lookup(index)
		return Apply[I32](Op{
			AVX2:   "VBLENDVPS {2}, {m1}, {0}, {d}",
			AVX512: "VPMOVD2M {2}, K1; VPBLENDMD {1}, {0}, K1, {d}",
		}, lo, hi, index.Shl(32-bits.Len(uint(half))))
	}
	return gather(t.pointer(), index.And(t.k.I(len(t.values)-1)))
}

func gather(pointer Scalar, index I32) I32 {
	k := pointer.k
	return I32{k.effect(kindInt, k.pick("",
		"VPCMPEQD {t}, {t}, {t}; VPXOR {d}, {d}, {d}; VPGATHERDD {t}, ({0})({1}*4), {d}",
		"KXNORW K0, K0, K1; VPXORD {d}, {d}, {d}; VPGATHERDD ({0})({1}*4), K1, {d}"), pointer.node(), index.n)}
}

// Gather treats the buffer as a table of length words, and gives each item the word at its own
// unsigned index. An index past the end gives the last word.
func (b Buffer) Gather(index I32, length int) I32 {
	k := b.k
	index = index.MinU(k.I(length - 1))
	if k.portable() {
		return I32{k.effect(kindInt, "*(*uint32)(unsafe.Pointer(&{0}[4*{1}]))", b.slice(k.N(0).node(), 4*length), index.n)}
	}
	b.limit(4 * length)
	return gather(b.pointer, index)
}

// Scalar returns entry i as a signed number.
func (t Table) Scalar(i Scalar) Scalar {
	if t.k.portable() {
		return i.apply("int(int32("+t.goText()+"))", "")
	}
	return t.pointer().apply("", "MOVLQSX ({0})({1}*4), {d}", t.wrap(i).n)
}
