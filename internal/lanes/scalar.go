package lanes

import "fmt"

// Scalar is an int that all items share. Arithmetic on constants is done while generating.
type Scalar struct {
	k      *Kernel
	n      *node // nil for a constant
	offset int   // added to n
}

// N returns a constant, which must fit in 32 bits.
func (k *Kernel) N(v int) Scalar { return Scalar{k: k, offset: v} }

func (s Scalar) node() *node {
	switch {
	case s.n == nil:
		return s.k.scalar(fmt.Sprintf(s.k.pick("%d", "MOVQ $%d, {d}", ""), s.offset))
	case s.offset != 0:
		return s.k.scalar(fmt.Sprintf(s.k.pick("{0} + %d", "LEAQ %d({0}), {d}", ""), s.offset), s.n)
	}
	return s.n
}

func (s Scalar) apply(goText, asm string, others ...*node) Scalar {
	return Scalar{k: s.k, n: s.k.scalar(s.k.pick(goText, asm, ""), append([]*node{s.node()}, others...)...)}
}

// Plus returns s + c. It costs nothing in an index.
func (s Scalar) Plus(c int) Scalar { return Scalar{s.k, s.n, s.offset + c} }

// Times returns s × c.
func (s Scalar) Times(c int) Scalar {
	switch {
	case s.n == nil || c == 0:
		return s.k.N(s.offset * c)
	case c == 1:
		return s
	}
	return Scalar{k: s.k, n: s.n}.apply(fmt.Sprintf("{0} * %d", c), fmt.Sprintf("IMUL3Q $%d, {0}, {d}", c)).Plus(s.offset * c)
}

// Add returns s + t.
func (s Scalar) Add(t Scalar) Scalar {
	switch {
	case s.n == nil:
		return t.Plus(s.offset)
	case t.n == nil:
		return s.Plus(t.offset)
	}
	return Scalar{k: s.k, n: s.n}.apply("{0} + {1}", "LEAQ ({0})({1}*1), {d}", t.n).Plus(s.offset + t.offset)
}

// Sub returns s - t.
func (s Scalar) Sub(t Scalar) Scalar { return s.Add(t.Times(-1)) }

// Mul returns s × t.
func (s Scalar) Mul(t Scalar) Scalar {
	switch {
	case s.n == nil:
		return t.Times(s.offset)
	case t.n == nil:
		return s.Times(t.offset)
	}
	return s.apply("{0} * {1}", "=IMULQ {m1}, {d}", t.node())
}

// Sar returns s >> bits.
func (s Scalar) Sar(bits int) Scalar {
	return s.apply(fmt.Sprintf("{0} >> %d", bits), fmt.Sprintf("=SARQ $%d, {d}", bits))
}

// And returns s & t.
func (s Scalar) And(t Scalar) Scalar { return s.apply("{0} & {1}", "=ANDQ {m1}, {d}", t.node()) }

// Min returns the lesser of s and t.
func (s Scalar) Min(t Scalar) Scalar {
	return s.apply("min({0}, {1})", "=CMPQ {d}, {1}; CMOVQGT {1}, {d}", t.node())
}

// Max returns the greater of s and t.
func (s Scalar) Max(t Scalar) Scalar {
	return s.apply("max({0}, {1})", "=CMPQ {d}, {1}; CMOVQLT {1}, {d}", t.node())
}

// Splat gives every item the low 32 bits of s.
func (s Scalar) Splat() I32 {
	if s.n == nil {
		return s.k.I(s.offset)
	}
	return Apply[I32](Op{Go: "uint32({0})", AVX2: "VMOVQ {0}, {xd}; VPBROADCASTD {xd}, {d}", AVX512: "VPBROADCASTD {0}, {d}"}, s)
}
