package wasm

import (
	"encoding/binary"
	"math"
	"slices"
)

// Two rewrites make compiled C++ faster under wazero, and change no result.
//
// wazero checks an access to memory unless it has checked a farther one from the same
// address, and each check is a taken branch. Code that goes through a struct from its first
// field to its last so pays for every field. A read of the farthest byte is put ahead of such
// a run, after which the rest need no check. A run ends at any branch, label or call, so that
// read is out of bounds only where the module was about to trap. The sandbox rests on wazero's
// checks as before.
//
// A vector is written as floats and then copied eight bytes at a time. A processor cannot serve
// one load from two recent stores, and stalls until they reach its cache. So such a load
// becomes two of four bytes.

// The opcodes that are told apart, from the WebAssembly specification.
const (
	opNop, opBlock, opIf, opElse, opEnd            = 0x01, 0x02, 0x04, 0x05, 0x0b
	opBr, opBrIf, opBrTable, opReturn              = 0x0c, 0x0d, 0x0e, 0x0f
	opCall, opCallIndirect, opDrop, opSelect       = 0x10, 0x11, 0x1a, 0x1b
	opLocalGet, opLocalSet, opLocalTee             = 0x20, 0x21, 0x22
	opGlobalGet, opGlobalSet                       = 0x23, 0x24
	opLoad, opLoadByte, opStore, opSize, opGrow    = 0x28, 0x2d, 0x36, 0x3f, 0x40
	opInt32, opInt64, opFloat32, opFloat64, opLast = 0x41, 0x42, 0x43, 0x44, 0xc4
	opLoad64, opLoadHalf, opOr64, opShift64        = 0x29, 0x35, 0x84, 0x86
	opExtended, opCopy, opFill                     = 0xfc, 10, 11
)

// accessSizes holds the bytes that each load and store touches, from opLoad on.
var accessSizes = [opSize - opLoad]uint64{4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, 4, 8, 4, 8, 1, 2, 1, 2, 4}

// takesTwo reports whether a numeric opcode has two operands, and not one.
func takesTwo(op byte) bool {
	return op >= 0x46 && op <= 0x66 && op != 0x50 || op >= 0x6a && op <= 0x78 || op >= 0x7c && op <= 0x8a ||
		op >= 0x92 && op <= 0x98 || op >= 0xa0 && op <= 0xa6
}

// tune returns a module that does the same, with both rewrites. A function
// with other instructions than those above stays as it is, and so does a damaged module.
func tune(module []byte) []byte {
	const header, codeSection = 8, 10
	r := reader{data: module}
	for r.take(header); r.more(); {
		id := r.take(1)[0]
		before := r.at
		section := reader{data: r.take(r.number())}
		if id != codeSection {
			continue
		}
		var t tuner
		var body []byte
		code := binary.AppendUvarint(make([]byte, 0, len(section.data)*9/8), section.number())
		for section.more() {
			body = t.rewrite(body[:0], section.take(section.number()))
			code = append(binary.AppendUvarint(code, uint64(len(body))), body...)
		}
		if !r.failed && !section.failed {
			return slices.Concat(module[:before], binary.AppendUvarint(nil, uint64(len(code))), code, module[r.at:])
		}
	}
	return module
}

// A base is what a local holds from the offset at until it is set or the run ends.
type base struct {
	at           int
	local, bound uint64
	checks       int // how many wazero would make
}

// A wideLoad is an i64.load, from the offset at to end, of an address that a local holds.
type wideLoad struct {
	at, end       int
	local, offset uint64
}

type tuner struct {
	bases []base
	wide  []wideLoad
	// fresh is the base that the last instruction pushed, or -1.
	fresh int
	// run is where the bases of the current run begin.
	run int
	// stack has an index into bases, or -1, for each operand that the run has pushed.
	stack []int
}

// rewrite appends a function's body to out, rewritten.
func (t *tuner) rewrite(out, body []byte) []byte {
	*t = tuner{bases: t.bases[:0], wide: t.wide[:0], stack: t.stack[:0], fresh: -1}
	r := reader{data: body}
	for groups := r.number(); groups > 0 && r.more(); groups-- {
		r.number()
		r.take(1)
	}
	for r.more() {
		t.step(&r)
	}
	if r.failed {
		return append(out, body...)
	}
	from, wide := 0, t.wide
	copyTo := func(end int) {
		for ; len(wide) > 0 && wide[0].at < end; wide = wide[1:] {
			w := wide[0]
			out = instruction(append(out, body[from:w.at]...), w.offset, opLoadHalf, 0)
			out = instruction(instruction(out, w.local, opLocalGet), w.offset+4, opLoadHalf, 0)
			out, from = append(out, opInt64, 32, opShift64, opOr64), w.end
		}
		out, from = append(out, body[from:end]...), end
	}
	for _, b := range t.bases {
		if b.checks > 1 && b.bound <= math.MaxUint32 {
			copyTo(b.at)
			out = append(instruction(instruction(out, b.local, opLocalGet), b.bound-1, opLoadByte, 0), opDrop)
		}
	}
	copyTo(len(body))
	return out
}

// instruction appends some bytes and then a last operand.
func instruction(out []byte, operand uint64, start ...byte) []byte {
	return binary.AppendUvarint(append(out, start...), operand)
}

// step follows one instruction.
func (t *tuner) step(r *reader) {
	at, fresh := r.at, t.fresh
	t.fresh = -1
	switch op := r.take(1)[0]; {
	case op == opLocalGet:
		local, i := r.number(), len(t.bases)-1
		for i >= t.run && t.bases[i].local != local {
			i--
		}
		if i < t.run {
			i, t.bases = len(t.bases), append(t.bases, base{at: at, local: local})
		}
		t.stack, t.fresh = append(t.stack, i), i
	case op == opLocalSet || op == opLocalTee:
		local := r.number()
		if t.pop(); op == opLocalTee {
			t.stack, t.fresh = append(t.stack, len(t.bases)), len(t.bases)
		}
		t.bases = append(t.bases, base{at: r.at, local: local})
	case op >= opLoad && op < opSize:
		r.number() // the alignment
		bound := r.number() + accessSizes[op-opLoad]
		if op == opLoad64 && fresh >= 0 && bound <= math.MaxUint32 {
			t.wide = append(t.wide, wideLoad{at, r.at, t.bases[fresh].local, bound - 8})
			t.bases[fresh].checks++
		}
		if op >= opStore {
			t.pop()
		}
		if i := t.pop(); i >= 0 && bound > t.bases[i].bound {
			t.bases[i].bound = bound
			t.bases[i].checks++
		}
		if op < opStore {
			t.compute(0)
		}
	case op == opGlobalGet || op == opSize || op == opInt32 || op == opInt64:
		r.number()
		t.compute(0)
	case op == opFloat32 || op == opFloat64:
		r.take(4 << (op - opFloat32))
		t.compute(0)
	case takesTwo(op):
		t.compute(2)
	case op > opFloat64 && op <= opLast:
		t.compute(1)
	case op == opSelect:
		t.compute(3)
	case op == opGlobalSet:
		r.number()
		t.pop()
	case op == opDrop:
		t.pop()
	default:
		r.skipOperands(op)
		t.run, t.stack = len(t.bases), t.stack[:0]
	}
}

func (t *tuner) pop() int {
	n := len(t.stack) - 1
	if n < 0 {
		return -1
	}
	top := t.stack[n]
	t.stack = t.stack[:n]
	return top
}

// compute replaces some operands with a result that is no base.
func (t *tuner) compute(operands int) {
	t.stack = append(t.stack[:max(0, len(t.stack)-operands)], -1)
}

// A reader gives zeros once it has failed.
type reader struct {
	data   []byte
	at     int
	failed bool
}

func (r *reader) more() bool { return !r.failed && r.at < len(r.data) }

func (r *reader) take(n uint64) []byte {
	if n > uint64(len(r.data)-r.at) {
		r.failed = true
		return []byte{0}
	}
	r.at += int(n)
	return r.data[r.at-int(n) : r.at]
}

// number reads LEB128. Of a signed one, only the length is right.
func (r *reader) number() (x uint64) {
	for shift := 0; ; shift += 7 {
		b := r.take(1)[0]
		if x |= uint64(b&0x7f) << shift; b < 0x80 {
			return x
		}
	}
}

// skipOperands passes the rest of an instruction that ends a run.
func (r *reader) skipOperands(op byte) {
	var count uint64
	switch {
	case op <= opNop || op == opElse || op == opEnd || op == opReturn:
	case op >= opBlock && op <= opIf || op == opBr || op == opBrIf || op == opCall || op == opGrow:
		count = 1
	case op == opCallIndirect:
		count = 2
	case op == opBrTable:
		count = r.number() + 1
	case op == opExtended:
		switch which := r.number(); {
		case which == opCopy:
			count = 2
		case which == opFill:
			count = 1
		case which > 7: // Those up to 7 convert a number.
			r.failed = true
		}
	default:
		r.failed = true
	}
	for ; count > 0 && r.more(); count-- {
		r.number()
	}
}
