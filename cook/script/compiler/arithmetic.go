package compiler

import (
	"cmp"
	"math"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// commonType returns the type in which two numbers are added or compared. A
// constant gives way: it makes no float a double, and no uint an int.
func (b *body) commonType(x, y *expr) *typ {
	l, r := x.typ.kind, y.typ.kind
	variable := func(e *expr, is bool) bool { return is && e.kind != constant }
	switch {
	case l == bytecode.Double && x.kind == constant && variable(y, r == bytecode.Float),
		r == bytecode.Double && y.kind == constant && variable(x, l == bytecode.Float):
		return b.float
	case l == bytecode.Double || r == bytecode.Double:
		return b.double
	case l == bytecode.Float || r == bytecode.Float:
		return b.float
	}
	unsigned := (l.IsUnsigned() || r.IsUnsigned()) && !variable(x, !l.IsUnsigned()) && !variable(y, !r.IsUnsigned())
	return b.promoted(max(l.Bits(), r.Bits()), unsigned)
}

// promoted returns the integer type in which one of some size is computed.
func (b *body) promoted(bits int, unsigned bool) *typ {
	return [2][2]*typ{{b.int32, b.uint32}, {b.int64, b.uint64}}[bits/64][bytecode.BoolWord(unsigned)]
}

// instructions returns those of an operator for int, uint, int64, uint64, float and double.
func instructions(op string) [6]bytecode.Op {
	switch op {
	case "+":
		return [...]bytecode.Op{bytecode.Add, bytecode.Add, bytecode.Add64, bytecode.Add64, bytecode.AddF, bytecode.AddD}
	case "-":
		return [...]bytecode.Op{bytecode.Sub, bytecode.Sub, bytecode.Sub64, bytecode.Sub64, bytecode.SubF, bytecode.SubD}
	case "*":
		return [...]bytecode.Op{bytecode.Mul, bytecode.Mul, bytecode.Mul64, bytecode.Mul64, bytecode.MulF, bytecode.MulD}
	case "/":
		return [...]bytecode.Op{bytecode.Div, bytecode.DivU, bytecode.Div64, bytecode.DivU64, bytecode.DivF, bytecode.DivD}
	case "%":
		return [...]bytecode.Op{bytecode.Mod, bytecode.ModU, bytecode.Mod64, bytecode.ModU64, bytecode.Remainder, bytecode.Remainder}
	case "&":
		return [6]bytecode.Op{bytecode.And, bytecode.And, bytecode.And, bytecode.And}
	case "|":
		return [6]bytecode.Op{bytecode.Or, bytecode.Or, bytecode.Or, bytecode.Or}
	case "^":
		return [6]bytecode.Op{bytecode.Xor, bytecode.Xor, bytecode.Xor, bytecode.Xor}
	case "<<":
		return [6]bytecode.Op{bytecode.Shl, bytecode.Shl, bytecode.Shl64, bytecode.Shl64}
	case ">>":
		return [6]bytecode.Op{bytecode.Shr, bytecode.Shr, bytecode.Shr64, bytecode.Shr64}
	case ">>>":
		return [6]bytecode.Op{bytecode.Sar, bytecode.Sar, bytecode.Sar64, bytecode.Sar64}
	}
	return [...]bytecode.Op{bytecode.Power, bytecode.Power, bytecode.Power, bytecode.Power, bytecode.Power, bytecode.Power}
}

func (b *body) arithmetic(at place, op string, x, y *expr) *expr {
	l, r, t := x.typ.kind, y.typ.kind, b.commonType(x, y)
	right := t
	switch op {
	case "&", "|", "^", "<<", ">>", ">>>":
		if t.kind.IsReal() {
			b.fail(at, "%s needs integers", op)
		}
		if t = b.promoted(max(l.Bits(), r.Bits()), l.IsUnsigned()); len(op) > 1 {
			t, right = b.promoted(l.Bits(), l.IsUnsigned()), b.uint32
		} else {
			right = t
		}
	}
	x, y = b.convertNumber(x, t), b.convertNumber(y, right)
	if jump := relation(op); jump != 0 {
		return b.comparison(at, jump, x, y)
	}
	column := 2*(t.kind.Bits()/64) + int(bytecode.BoolWord(t.kind.IsUnsigned()))
	if t.kind.IsReal() {
		column = 4 + t.kind.Bits()/64
	}
	if x.kind == constant && y.kind == constant {
		word, err := fold(op, t.kind, x.word, y.word)
		if err != nil {
			b.fail(at, "%v", err)
		}
		if op == "-" && t.kind.IsUnsigned() && x.word < y.word { // A difference of constants may be negative.
			t = b.promoted(t.kind.Bits(), false)
		}
		return b.constant(at, t, word)
	}
	return b.withConstant(b.operation(at, t, instructions(op)[column], x, y, int(t.kind)))
}

// withConstant turns an operation into the one that holds its constant operand, if there is one.
func (b *body) withConstant(e *expr) *expr {
	x, y := e.x, e.y
	switch e.op {
	case bytecode.Add, bytecode.Mul, bytecode.And, bytecode.Xor, bytecode.AddF, bytecode.MulF:
		if x.kind == constant {
			x, y = y, x
		}
	}
	if y.kind != constant {
		return e
	}
	op, k := bytecode.Halt, int32(y.word)
	switch e.op {
	case bytecode.Add:
		op = bytecode.AddK
	case bytecode.Sub:
		op, k = bytecode.AddK, -k
	case bytecode.Mul:
		op = bytecode.MulK
	case bytecode.Div, bytecode.Mod:
		if k > 0 {
			op = e.op - bytecode.Div + bytecode.DivK
		}
	case bytecode.Shl, bytecode.Shr, bytecode.Sar:
		op = e.op - bytecode.Shl + bytecode.ShlK
	case bytecode.And:
		op = bytecode.AndK
	case bytecode.Xor:
		op = bytecode.XorK
	case bytecode.AddF:
		op = bytecode.AddFK
	case bytecode.SubF:
		op, k = bytecode.AddFK, k^math.MinInt32
	case bytecode.MulF:
		op = bytecode.MulFK
	}
	if op != bytecode.Halt && (e.typ.kind.Bits() == 32 || uint64(k) == y.word) {
		e.op, e.x, e.y, e.k = op, x, nil, int(k)
	}
	return e
}

// fold computes an operator as the machine would.
func fold(op string, k bytecode.Kind, x, y uint64) (uint64, error) {
	quotient, remainder, err := k.Divide(x, y)
	a, b, shift := k.Real(x), k.Real(y), y&uint64(k.Bits()-1)
	either := func(integer uint64, fractional float64) (uint64, error) {
		if k.IsReal() {
			return k.Word(fractional), nil
		}
		return k.Wrap(integer), nil
	}
	switch op {
	case "+":
		return either(x+y, a+b)
	case "-":
		return either(x-y, a-b)
	case "*":
		return either(x*y, a*b)
	case "/":
		return quotient, err
	case "%":
		return remainder, err
	case "&":
		return x & y, nil
	case "|":
		return x | y, nil
	case "^":
		return x ^ y, nil
	case "<<":
		return k.Wrap(x << shift), nil
	case ">>":
		return k.Wrap(x << (64 - k.Bits()) >> (64 - k.Bits()) >> shift), nil
	case ">>>":
		return uint64(int64(x) >> shift), nil
	}
	return k.Power(x, y)
}

// comparison compares two values of one type, given the jump for signed integers.
func (b *body) comparison(at place, jump bytecode.Op, x, y *expr) *expr {
	k, which := x.typ.kind, jump-bytecode.JumpEq
	if x.kind == constant && y.kind == constant {
		order := cmp.Compare(int64(x.word), int64(y.word))
		if k.IsUnsigned() {
			order = cmp.Compare(x.word, y.word)
		} else if k.IsReal() {
			order = -cmp.Compare(-k.Real(x.word), -k.Real(y.word))
		}
		return b.constant(at, b.boolean, bytecode.BoolWord([]bool{order == 0, order != 0, order < 0, order >= 0, order <= 0, order > 0}[which]))
	}
	switch {
	case k == bytecode.Float:
		jump = bytecode.JumpEqF + which
	case k == bytecode.Double:
		jump = bytecode.JumpEqD + which
	case k.IsUnsigned() && jump >= bytecode.JumpLt:
		jump += bytecode.JumpLtU - bytecode.JumpLt
	case y.kind == constant && uint64(int32(y.word)) == y.word:
		return b.node(expr{kind: compare, at: at, typ: b.boolean, op: bytecode.JumpEqK + which, x: x, k: int(int32(y.word))})
	}
	return b.node(expr{kind: compare, at: at, typ: b.boolean, op: jump, x: x, y: y})
}
