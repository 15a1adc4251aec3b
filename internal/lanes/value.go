package lanes

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// I32 is 32 bits for each item: an integer that wraps, two 16-bit halves, or four bytes.
type I32 struct{ n *node }

// F32 is a float32 for each item.
type F32 struct{ n *node }

// Mask is a truth value for each item.
type Mask struct{ n *node }

// Value is any type that holds one value for each item.
type Value interface {
	I32 | F32 | Mask
	Operand
}

// Operand is a [Value] or a [Scalar].
type Operand interface{ node() *node }

func (a I32) node() *node  { return a.n }
func (a F32) node() *node  { return a.n }
func (a Mask) node() *node { return a.n }

func kindOf[T Value]() kind {
	var zero T
	switch Operand(zero).(type) {
	case F32:
		return kindFloat
	case Mask:
		return kindMask
	}
	return kindInt
}

// Op is an operation with its three lowerings. In each, {0}, {1} and so on are the arguments, and
// {d} is the result.
type Op struct {
	// Go is an expression, or statements that declare {d}. An I32 is a uint32, a Mask a bool and a
	// Scalar an int. It may use the packages math and math/bits, but Go inlines next to nothing
	// else into a function as large as a kernel.
	Go string
	// AVX2 and AVX512 are instructions in Go's syntax, separated by "; ". An empty AVX512 means the
	// same text as AVX2. A Mask is all ones or all zeros in each lane.
	//
	// One argument may be written as {m1}, which lets it stay in memory. {t} is a spare register,
	// as is K1. {x0} and {y0} are a register's lower parts. A leading "=" makes {d} start as a copy
	// of argument 0. Otherwise, if only the last instruction names {d}, it may be an argument's register.
	AVX2, AVX512 string
	// Commutes allows arguments 0 and 1 to be exchanged.
	Commutes bool
}

// With returns op with a number in place of each {i}.
func (op Op) With(i int) Op {
	r := strings.NewReplacer("{i}", strconv.Itoa(i))
	return Op{r.Replace(op.Go), r.Replace(op.AVX2), r.Replace(op.AVX512), op.Commutes}
}

// Apply performs op, which must depend only on its arguments. There must be at least one.
func Apply[T Value](op Op, args ...Operand) T {
	k := args[0].node().k
	text := k.pick(op.Go, op.AVX2, op.AVX512)
	nodes := make([]*node, len(args))
	for i, a := range args {
		nodes[i] = a.node()
	}
	if text == "" { // the same bits under another type
		return T{nodes[0]}
	}
	n := k.pure(kindOf[T](), text, nodes...)
	n.commutes = op.Commutes
	return T{n}
}

func words(values ...uint32) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, v)
	}
	return data
}

// pattern returns a constant that repeats data across a register, and is goText in Go.
func (k *Kernel) pattern(kind kind, goText string, data []byte) *node {
	key := k.pick(goText, "", "") + string(data)
	if k.constants[key] == nil {
		n := k.pure(kind, goText)
		n.role, n.data = roleConstant, data
		k.constants[key] = n
	}
	return k.constants[key]
}

// I returns the low 32 bits of v as a constant.
func (k *Kernel) I(v int) I32 {
	return I32{k.pattern(kindInt, fmt.Sprintf("uint32(%#x)", uint32(v)), words(uint32(v)))}
}

// I16 returns a constant of two halves.
func (k *Kernel) I16(lo, hi int) I32 { return k.I(lo&0xffff | hi<<16) }

// I8 returns a constant of four bytes, the lowest first.
func (k *Kernel) I8(b0, b1, b2, b3 int) I32 { return k.I16(b0&0xff|b1<<8, b2&0xff|b3<<8) }

// F returns a float constant.
func (k *Kernel) F(v float32) F32 {
	b := math.Float32bits(v)
	return F32{k.pattern(kindFloat, fmt.Sprintf("math.Float32frombits(%#x)", b), words(b))}
}

// True returns the mask that holds for every item.
func (k *Kernel) True() Mask { return Mask{k.pattern(kindMask, "true", words(1<<32-1))} }

// A pool holds the constant data of one generated file.
type pool struct {
	symbol  string
	entries [][]byte       // for the assembly; each is a multiple of 32 bytes
	tables  map[string]int // for Go: a table's literal, and its number
}

// address returns the operand for data, which is repeated to fill an AVX2 register.
func (p *pool) address(data []byte) string {
	if len(data) < 32 {
		data = bytes.Repeat(data, 32/len(data))
	}
	offset := 0
	for _, e := range p.entries {
		if bytes.Equal(e, data) {
			return fmt.Sprintf("%s<>+%d(SB)", p.symbol, offset)
		}
		offset += len(e)
	}
	p.entries = append(p.entries, data)
	return p.address(data)
}

// table returns the name of a Go array that holds values.
func (p *pool) table(values []uint32) string {
	literal := fmt.Sprintf("[%d]uint32%s", len(values), strings.TrimPrefix(fmt.Sprintf("%#v", values), "[]uint32"))
	if _, ok := p.tables[literal]; !ok {
		p.tables[literal] = len(p.tables)
	}
	return p.symbol + strconv.Itoa(p.tables[literal])
}
