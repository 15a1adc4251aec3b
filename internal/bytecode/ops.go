package bytecode

// Instr is one instruction. A is usually the destination.
type Instr struct {
	Op      Op
	A, B, C uint16
	K       int32
}

// Immediate returns the 32 bits that B and C hold together.
func (i *Instr) Immediate() int32 { return int32(uint32(i.B) | uint32(i.C)<<16) }

// WithImmediate returns i with n in B and C.
func (i Instr) WithImmediate(n int32) Instr {
	i.B, i.C = uint16(n), uint16(n>>16)
	return i
}

// Op is an operation. Its suffix names its operands: none for 32-bit integers,
// U unsigned, 64, F float, D double, 3 a vector, R a reference, K a constant.
type Op uint16

// The operations; [Op.Format] gives their operands. A comparison that jumps has
// its opposite beside it, so that [Op.Negated] flips one bit.
const (
	Halt Op = iota // The machine's own, and never in a module.
	Jump
	JumpEq
	JumpNe
	JumpLt
	JumpGe
	JumpLe
	JumpGt
	JumpLtU
	JumpGeU
	JumpLeU
	JumpGtU
	JumpEqK
	JumpNeK
	JumpLtK
	JumpGeK
	JumpLeK
	JumpGtK
	JumpEqF
	JumpNeF
	JumpLtF
	JumpGeF // As in AngelScript, NaN is greater than anything.
	JumpLeF
	JumpGtF
	JumpEqD
	JumpNeD
	JumpLtD
	JumpGeD
	JumpLeD
	JumpGtD
	JumpNull
	JumpNotNull
	JumpSame
	JumpNotSame
	JumpEqText
	JumpNeText
	Loop   // A++, and jump if A < B.
	LoopK  // The same, with an immediate.
	Switch // Skip A-K instructions, or B if that is not below B.

	Move
	Move3
	MoveR
	Const
	Const64 // K is the low half, and the immediate the high.
	Null    // Which is also the empty string.
	Text

	Add
	Sub
	Mul
	Div
	Mod
	DivU
	ModU
	Shl
	Shr
	Sar
	And
	Or
	Xor
	AddK
	MulK
	DivK
	ModK
	ShlK
	ShrK
	SarK
	AndK
	XorK
	Add64
	Sub64
	Mul64
	Div64
	Mod64
	DivU64
	ModU64
	Shl64
	Shr64
	Sar64
	AddF
	SubF
	MulF
	DivF
	AddFK
	MulFK
	NegF
	SqrtF
	AddD
	SubD
	MulD
	DivD
	NegD
	Remainder // Of reals of the kind K.
	Power     // Of numbers of the kind K.
	Add3
	Sub3
	Mul3
	Scale3
	AddScaled3 // A = B + C * the word K.
	Dot3

	Extend // By the sign, from the low 64-K bits.
	ZeroExtend
	IntToFloat
	IntToDouble
	FloatToDouble
	DoubleToFloat
	FloatToInt
	Convert // From the kind C to the kind K.

	Get // A = slot K of the object B.
	Get3
	GetR
	Set
	Set3
	SetR
	GetGlobal
	GetGlobalR
	SetGlobal
	SetGlobalR
	Globals // A = the object that holds the globals.
	Index   // A = element C of the array B.
	IndexR
	IndexPart // Of elements of several words; see [Part].
	SetIndex
	SetIndexR
	SetIndexPart
	Length // Of an array whose elements have K words.
	LengthR
	Push // Append A to the array B.
	PushR
	Byte // A = byte C of the string B.
	TextLength
	Concat
	ConcatNumber // A = B, and then the word C as the kind K.

	New
	Cast
	Func
	Delegate // Of the object B and the method in slot K.

	Call        // The frame begins at word A and reference B.
	CallMethod  // The same, after copying the receiver C to B.
	CallVirtual // The same, by slot.
	CallHandle  // The same, of the function handle C.
	CallNative
	CallNativeMethod
	Return
	ReturnWord
	ReturnR
	// Ops is how many there are.
	Ops
)

// Negated returns the jump that is taken when op is not.
func (op Op) Negated() Op { return op ^ 1 }

// Part is the K of IndexPart and SetIndexPart: count words from offset on, in
// elements of stride words.
func Part(stride, offset, count int) int32 { return int32(stride | offset<<8 | count<<16) }

// Format returns a letter for each of A, B, C and K:
//
//	w  a word        v  three words     n  the words of a Part      r  a reference
//	b  the word at which a frame begins                             -  anything
//	j  an instruction of this function  f  a function               i  an import
//	t  a type        s  a string        g, G  a global word or reference
//	p  a number above 0                 o  an offset or a slot      k  a kind of number
func (op Op) Format() string {
	switch op {
	case Jump:
		return "---j"
	case JumpEq, JumpNe, JumpLt, JumpGe, JumpLe, JumpGt, JumpLtU, JumpGeU, JumpLeU, JumpGtU, Loop,
		JumpEqF, JumpNeF, JumpLtF, JumpGeF, JumpLeF, JumpGtF, JumpEqD, JumpNeD, JumpLtD, JumpGeD, JumpLeD, JumpGtD:
		return "ww-j"
	case JumpEqK, JumpNeK, JumpLtK, JumpGeK, JumpLeK, JumpGtK, LoopK:
		return "w--j"
	case JumpNull, JumpNotNull:
		return "r--j"
	case JumpSame, JumpNotSame, JumpEqText, JumpNeText:
		return "rr-j"
	case Switch, Const, Const64, ReturnWord:
		return "w---"
	case Move, AddK, MulK, ShlK, ShrK, SarK, AndK, XorK, AddFK, MulFK, NegF, SqrtF, NegD,
		Extend, ZeroExtend, IntToFloat, IntToDouble, FloatToDouble, DoubleToFloat, FloatToInt:
		return "ww--"
	case DivK, ModK:
		return "ww-p"
	case Convert:
		return "wwkk"
	case Add, Sub, Mul, Div, Mod, DivU, ModU, Shl, Shr, Sar, And, Or, Xor, Add64, Sub64, Mul64, Div64, Mod64,
		DivU64, ModU64, Shl64, Shr64, Sar64, AddF, SubF, MulF, DivF, AddD, SubD, MulD, DivD:
		return "www-"
	case Remainder, Power:
		return "wwwk"
	case Move3:
		return "vv--"
	case Add3, Sub3, Mul3:
		return "vvv-"
	case Scale3:
		return "vvw-"
	case AddScaled3:
		return "vvvw"
	case Dot3:
		return "wvv-"
	case MoveR, PushR:
		return "rr--"
	case Null, Globals, ReturnR:
		return "r---"
	case Text:
		return "r--s"
	case Get, Set:
		return "wr-o"
	case Get3, Set3:
		return "vr-o"
	case GetR, SetR, Delegate:
		return "rr-o"
	case GetGlobal, SetGlobal:
		return "w--g"
	case GetGlobalR, SetGlobalR:
		return "r--G"
	case Index, SetIndex, Byte:
		return "wrw-"
	case IndexR, SetIndexR:
		return "rrw-"
	case IndexPart, SetIndexPart:
		return "nrw-"
	case Length:
		return "wr-p"
	case LengthR, TextLength, Push:
		return "wr--"
	case Concat:
		return "rrr-"
	case ConcatNumber:
		return "rrwk"
	case New:
		return "r--t"
	case Cast:
		return "rr-t"
	case Func:
		return "r--f"
	case Call:
		return "br-f"
	case CallMethod:
		return "brrf"
	case CallVirtual:
		return "brro"
	case CallHandle:
		return "brr-"
	case CallNative:
		return "br-i"
	case CallNativeMethod:
		return "brri"
	case Return:
		return "----"
	}
	return ""
}

// formats is Format as a table, which the verifier and the linker read for each instruction.
var formats = func() (table [Ops][4]byte) {
	for op := range Ops {
		copy(table[op][:], op.Format())
	}
	return table
}()

// Jumps reports whether K is an instruction of the same function.
func (op Op) Jumps() bool { return formats[op][3] == 'j' }
